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

TEST(Attention, AveragesThePastWithAnyWeights) {
  const auto check = [](Random& random) {
    const Ints shape = {random.integer(1, 2), random.integer(2, 3), random.integer(1, 3)};
    const Grid weights = random.grid({shape[0], shape[1]}), v = random.grid(shape);
    // With these, every position's score for position j is the log of weight j.
    const Grid q = tabulate(shape, [&](const Ints&) { return 1 / std::sqrt(shape[2]); });
    const Grid k = tabulate(shape, [&](const Ints& i) {
      return std::log(weights.at({i[0], i[1]}));
    });
    const Grid averages = tabulate(shape, [&](const Ints& i) {
      double weighted = 0, all = 0;
      for (int64_t j = 0; j <= i[1]; ++j) {
        weighted += weights.at({i[0], j}) * v.at({i[0], j, i[2]});
        all += weights.at({i[0], j});
      }
      return weighted / all;
    });
    ASSERT_HOLDS(attention(leaf(q), leaf(k), leaf(v)), averages)
        << "Divide the scores by sqrt(D), and hide the later positions before the softmax.";
    ASSERT_GRADIENTS(attention(x[0], x[1], x[2]), q, k, v) << "Is all of it one graph?";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
