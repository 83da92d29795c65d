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

}  // namespace
}  // namespace stage
