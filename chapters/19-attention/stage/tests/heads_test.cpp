#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Heads, HaveFourLinearLayers) {
  Random random;
  mine::SelfAttention layer(4, 2, random.engine);
  EXPECT_EQ(parameter_shapes(layer), "[4, 4] [4] [4, 4] [4] [4, 4] [4] [4, 4] [4]")
      << "Those of the query, the key, the value and the output, in that order.";
  EXPECT_REFUSED(mine::SelfAttention(4, 3, random.engine))
      << "Three heads cannot share a width of 4.";
}

TEST(Heads, EachAttendWithTheirOwnPartOfTheWidth) {
  Random random;
  mine::SelfAttention layer(4, 2, random.engine);
  set_ripples(layer);
  EXPECT_HOLDS(layer(leaf(ripples({2, 2, 4}, 9)) * leaf(Ints(), {4})), {2, 2, 4},
               {0.1290966, 0.4997734, -0.2578827, -0.4333199, 0.0563475, 0.5542107, -0.1991615,
                -0.5028890, -0.0875221, 0.6604084, -0.0826579, -0.6391084, -0.0432740, 0.6302076,
                -0.1191235, -0.5995107})
      << "Reshape to [B, T, H, D] and then transpose to [B, H, T, D]: reshaping alone mixes the "
         "positions. Undo both before the output layer.";
}

TEST(Heads, PassGradientsToTheInputAndTheWeights) {
  Random random;
  mine::SelfAttention layer(4, 2, random.engine);
  // The keys' bias adds one number to all of a query's scores, which softmax does not notice.
  EXPECT_SO(trains_all(layer, layer(leaf(random.grid({1, 3, 4}))), {3}));
  ASSERT_GRADIENTS(layer(x[0]), random.grid({1, 3, 4}));
}

TEST(Heads, EachOfAnyNumberAttendsWithItsOwnColumns) {
  const auto check = [](Random& random) {
    const int64_t heads = random.integer(2, 3), each = random.integer(1, 3), width = heads * each;
    mine::SelfAttention layer(width, heads, random.engine);
    // The query, key, value and output layers only multiply by these four numbers.
    const Doubles scales = random.grid({4}).values;
    Tensors parameters = layer.parameters();
    for (size_t n = 0; n < 4; ++n) {
      const auto diagonal = [&](const Ints& i) { return i[0] == i[1] ? scales[n] : 0; };
      assign(parameters.at(2 * n), array(tabulate({width, width}, diagonal)));
    }
    Tensor x = leaf(random.grid({random.integer(1, 2), random.integer(2, 4), width}));
    const int64_t head = random.integer(0, heads - 1);
    const auto part = [&](double scale) {
      return x.narrow(2, head * each, each) * leaf(Ints(), {scale});
    };
    ASSERT_HOLDS(layer(x).narrow(2, head * each, each),
                 grid_of(attention(part(scales[0]), part(scales[1]), part(scales[2] * scales[3]))))
        << "Head " << head << " of " << heads << ", in a width of " << width
        << ". Transpose to [B, H, T, D], and back again.";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
