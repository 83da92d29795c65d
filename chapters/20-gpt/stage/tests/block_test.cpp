#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Block, HasAttentionAndTwoLinearLayers) {
  Random random;
  mine::Block block(2, 1, random.engine);
  EXPECT_EQ(parameter_shapes(block),
            "[2, 2] [2] [2, 2] [2] [2, 2] [2] [2, 2] [2] [2, 8] [8] [8, 2] [2]")
      << "The attention's, then the layer up to four times the width, then the one back down.";
}

TEST(Block, OfZeroWeightsChangesNothing) {
  Random random;
  mine::Block block(4, 2, random.engine);
  for (Tensor& weight : Tensors(block.parameters())) {
    assign(weight, array(tabulate(grid_of(weight).shape, [](const Ints&) { return 0.0; })));
  }
  const Grid x = random.grid({2, 3, 4});
  EXPECT_HOLDS(block(leaf(x)), x)
      << "Each half adds to what came in, and leaves that unnormalised.";
}

TEST(Block, AddsEachHalfToTheSumSoFar) {
  Random random;
  mine::Block block(4, 2, random.engine);
  set_ripples(block);
  EXPECT_HOLDS(block(leaf(ripples({1, 3, 4}, 9))), {1, 3, 4},
               {-1.4420548, -0.1346734, 1.4767587, -0.2458711, -1.4779417, -0.1624799, 1.5198110,
                -0.2291587, -0.9915923, 0.1542804, 0.9518360, -0.3995580})
      << "Each half reads the layer_norm of the sum so far, and is added to that sum. The second "
         "has a relu in its middle.";
}

TEST(Block, WithItsReluShutAddsAnyAttentionAndTheLastBias) {
  const auto check = [](Random& random) {
    const int64_t heads = random.integer(1, 2), width = heads * random.integer(2, 3);
    mine::Block block(width, heads, random.engine);
    mine::SelfAttention twin(width, heads, random.engine);
    Tensors own = block.parameters(), twins = twin.parameters();
    for (size_t i = 0; i < twins.size(); ++i) assign(twins[i], own.at(i).data());
    const Grid bias = random.grid({width});
    assign(own.at(9), array({4 * width}, Doubles(4 * width, -100.0)));
    assign(own.at(11), array(bias));
    Tensor x = leaf(random.grid({1, random.integer(1, 3), width}));
    ASSERT_HOLDS(block(x), grid_of(x + twin(layer_norm(x)) + leaf(bias)))
        << "The bias of `up` is -100 here, so relu gives 0. Does each half add to what came in?";
  };
  for_random_cases(check, 10);
}

TEST(Block, FeedsItsSecondHalfWhateverTheFirstAdded) {
  const auto check = [](Random& random) {
    const int64_t width = random.integer(3, 5);
    mine::Block block(width, 1, random.engine);
    Tensors own = block.parameters();
    // With no output weight, the attention adds only its output bias.
    assign(own.at(6), array({width, width}, Doubles(width * width, 0.0)));
    const Grid x = random.grid({1, random.integer(1, 3), width}), bias = random.grid({width});
    const Grid added_before = grid_of(block(leaf(x) + leaf(bias)));
    assign(own.at(7), array(bias));
    ASSERT_HOLDS(block(leaf(x)), added_before) << "The second half reads the sum so far.";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
