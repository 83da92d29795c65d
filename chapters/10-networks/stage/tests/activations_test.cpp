#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Activations, ReluKeepsWhatIsAboveZero) {
  EXPECT_HOLDS(relu(leaf({3}, {-2, 0, 3})), {3}, {0, 0, 3});
  ASSERT_GRADIENTS(relu(x[0]), ripples({2, 3}, 1)) << "Its slope is 1 above 0, and 0 below.";
}

TEST(Activations, LayerNormGivesEachRowMeanZeroAndVarianceOne) {
  const Doubles in_pytorch = {-0.4561227, 1.3872666, -0.9311438, -1.3946948, 0.4948295, 0.8998653};
  EXPECT_HOLDS(layer_norm(leaf(ripples({2, 3}, 0))), {2, 3}, in_pytorch)
      << "Divide by the root of (variance + 1e-5), where the variance is a mean: over n, not n - "
         "1.";
  EXPECT_HOLDS(layer_norm(leaf(ripples({2, 1, 3}, 0))), {2, 1, 3}, in_pytorch)
      << "It works along the last axis, whatever the rank.";
  EXPECT_HOLDS(layer_norm(leaf({2}, {5, 5})), {2}, {0, 0})
      << "The 1e-5 keeps this from being 0 / 0.";
}

TEST(Activations, LayerNormHasAGradient) {
  ASSERT_GRADIENTS(layer_norm(x[0]), ripples({2, 3}, 0))
      << "The mean and the variance depend on x too. Are they part of the graph?";
}

TEST(Activations, ReluKeepsAnyNumberAboveZero) {
  const auto check = [](Random& random) {
    const Grid sizes = random.grid(random.shape(1, 1));
    const Grid a = tabulate(sizes.shape, [&](const Ints& i) {
      return random.integer(0, 1) == 0 ? sizes.at(i) : -sizes.at(i);
    });
    ASSERT_HOLDS(relu(leaf(a)),
                 tabulate(a.shape, [&](const Ints& i) { return (a.at(i) + sizes.at(i)) / 2; }))
        << "What is below 0 becomes 0, and the rest stays.";
    ASSERT_GRADIENTS(relu(x[0]), a) << "Its slope is 1 above 0, and 0 below.";
  };
  for_random_cases(check, 10);
}

TEST(Activations, LayerNormUndoesAnyShiftAndScaleOfARow) {
  const auto check = [](Random& random) {
    // Each row is its mean plus a spread times 1, -1, 1, -1, ..., so its variance is spread^2.
    const Grid means = random.grid({random.integer(1, 3), 1}), spreads = random.grid(means.shape);
    const Ints shape = {means.shape[0], 2 * random.integer(1, 3)};
    const auto gap = [&](const Ints& i) {
      return stretched_at(spreads, i) * (i[1] % 2 == 0 ? 1 : -1);
    };
    const Grid a = tabulate(shape, [&](const Ints& i) { return stretched_at(means, i) + gap(i); });
    const auto normal = [&](const Ints& i) { return gap(i) / std::sqrt(gap(i) * gap(i) + 1e-5); };
    ASSERT_HOLDS(layer_norm(leaf(a)), tabulate(shape, normal))
        << "Take off each row's own mean, and divide by the root of (its variance + 1e-5).";
    ASSERT_GRADIENTS(layer_norm(x[0]), a) << "Are the mean and the variance part of the graph?";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
