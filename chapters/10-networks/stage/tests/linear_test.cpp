#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Linear, AssignChangesALeafForEveryCopyOfIt) {
  Tensor x = leaf({2}, {1, 2});
  Tensor copy = x;
  assign(copy, array({2}, {3, 4}));
  EXPECT_HOLDS(x, {2}, {3, 4}) << "Change the numbers that the handles share, and not one handle.";
  sum_to(x * x, Ints()).backward();
  EXPECT_HOLDS(copy.grad(), {2}, {6, 8}) << "It is still the same leaf.";
  EXPECT_REFUSED(assign(x, array(counting({3})))) << "The shapes must be equal.";
}

TEST(Linear, StartsWithSmallWeightsOfItsOwnAndNoBias) {
  Random random;
  mine::Linear layer(100, 25, random.engine), other(100, 25, random.engine);
  ASSERT_EQ(parameter_shapes(layer), "[100, 25] [25]")
      << "The weight [inputs, outputs], then the bias.";
  EXPECT_HOLDS(layer.parameters()[1], {25}, Doubles(25, 0.0));
  const Doubles weights = grid_of(layer.parameters()[0]).values;
  const double squares = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
  EXPECT_NEAR(std::sqrt(squares / 2500), 0.1, 0.015) << "Their deviation is 1 / sqrt(inputs).";
  EXPECT_NEAR(std::accumulate(weights.begin(), weights.end(), 0.0) / 2500, 0, 0.015)
      << "Their mean is 0.";
  EXPECT_SO(Verdict(weights != grid_of(other.parameters()[0]).values))
      << "Two layers got the same weights. Take the generator by reference, so that it moves on.";
}

TEST(Linear, MultipliesTheLastAxisAndAddsTheBias) {
  Random random;
  mine::Linear layer(3, 2, random.engine);
  set_ripples(layer);
  const Doubles in_pytorch = {0.4613936, 0.5042193, 0.3060895, 0.2879509};
  EXPECT_HOLDS(layer(leaf(ripples({2, 3}, 9))), {2, 2}, in_pytorch)
      << "It is matmul(x, weight) + bias, with the very tensors that parameters() lists.";
  EXPECT_HOLDS(layer(leaf(ripples({2, 1, 3}, 9))), {2, 1, 2}, in_pytorch)
      << "Fold the leading axes into one for matmul, and unfold them afterwards.";
  EXPECT_SO(trains_all(layer, layer(leaf(ripples({2, 3}, 9)))));
  ASSERT_GRADIENTS(layer(x[0]), random.grid({2, 2, 3}))
      << "Reshape the Tensor, and not its data().";
}

TEST(Linear, AssignGivesALeafAnyNumbers) {
  for_random_cases([](Random& random) {
    const Grid before = random.grid(random.shape(0, 1)), after = random.grid(before.shape);
    Tensor x = leaf(before);
    Tensor copy = x;
    assign(copy, array(after));
    ASSERT_HOLDS(x, after) << "Change the numbers that the handles share, and not one handle.";
  });
}

TEST(Linear, TurnsEachOneHotRowIntoThatRowOfAnyWeightPlusTheBias) {
  const auto check = [](Random& random) {
    const int64_t inputs = random.integer(1, 4), outputs = random.integer(1, 4);
    mine::Linear layer(inputs, outputs, random.engine);
    const Grid weight = random.grid({inputs, outputs}), bias = random.grid({outputs});
    Tensors parameters = layer.parameters();
    assign(parameters.at(0), array(weight));
    assign(parameters.at(1), array(bias));
    const Grid rows = tabulate({1, inputs, inputs}, [](const Ints& i) { return i[1] == i[2]; });
    ASSERT_HOLDS(layer(leaf(rows)), {1, inputs, outputs},
                 grid_of(array(weight) + array(bias)).values)
        << "It is matmul(x, weight) + bias, along the last axis of x.";
    ASSERT_GRADIENTS(layer(x[0]), rows) << "Reshape the Tensor, and not its data().";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
