#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Attention, WithEqualScoresAveragesThePast) {
  Tensor zeros = leaf({1, 3, 1}, {0, 0, 0});
  EXPECT_HOLDS(attention(zeros, zeros, leaf({1, 3, 1}, {3, 6, 9})), {1, 3, 1}, {3, 4.5, 6})
      << "A position sees itself and the earlier ones. Hide the later ones before the softmax, "
         "which goes along the keys.";
}

TEST(Attention, NoScoreIsLargeEnoughToShowTheFuture) {
  EXPECT_HOLDS(
      attention(leaf({1, 2, 1}, {1, 1}), leaf({1, 2, 1}, {0, 1e5}), leaf({1, 2, 1}, {1, 2})),
      {1, 2, 1}, {1, 2})
      << "Position 1 has a score of 100,000 here. Hide it with minus infinity, or with -1e9.";
}

TEST(Attention, ScoresAreProductsOverTheRootOfTheWidth) {
  const auto wide = [](double phase) {
    return leaf(ripples({1, 3, 2}, phase)) * leaf(Ints(), {4});
  };
  EXPECT_HOLDS(attention(wide(0), wide(1), wide(2)), {1, 3, 2},
               {1.8185949, -1.0596723, -1.3687668, 1.3256545, 1.5870429, -1.2203201})
      << "The scores are q k^T divided by sqrt(D), where D is the last extent.";
}

TEST(Attention, HasGradients) {
  Random random;
  ASSERT_GRADIENTS(attention(x[0], x[1], x[2]), random.grid({2, 3, 2}), random.grid({2, 3, 2}),
                   random.grid({2, 3, 2}))
      << "If they are NaN, did a hidden score meet 0 times infinity? Add -1e9 in place of "
         "infinity.";
}

}  // namespace
}  // namespace stage
