#include <practice/tallies.hpp>
#include <tests/no_loop.hpp>
#include <tests/random_indices.hpp>

namespace gradus::test {
namespace {

using practice::group_means;
using practice::keep_best;
using practice::pair_counts;

TEST(Tallies, PairsAreCountedByRowAndColumn) {
  const Tensor counts = pair_counts(tensor({0, 0, 1, 0}), tensor({1, 1, 1, 0}), 2);
  EXPECT_SAME(counts, {{1, 2}, {0, 1}}) << "The first symbol gives the row. Repeats add up.";
  EXPECT_EQ(counts.dtype(), int64);
}

TEST(Tallies, EachGroupIsDividedByItsOwnSize) {
  const Tensor rows = leaf({{1, 2}, {10, 20}, {3, 6}});
  EXPECT_SAME(group_means(rows, tensor({1, 0, 1}), 2), {{10, 20}, {2, 4}})
      << "There is one size for each row of the result, so the sizes must be a column.";
  const Tensor others = random_leaf({5, 3});
  EXPECT_CLOSE(group_means(others, tensor({0, 0, 0, 1, 1}), 2)[1], others[slice(3, 5)].mean(0));
}

TEST(Tallies, AnEmptyGroupGivesZeros) {
  const auto means = [](const Tensors& in) { return group_means(in[0], tensor({2, 2}), 3); };
  EXPECT_SAME(means({leaf({{1}, {3}})}), {{0}, {0}, {2}}) << "An empty group must not give 0 / 0.";
  EXPECT_GRADIENTS(means, {random_leaf({2, 2})});
}

TEST(Tallies, TheBestScoresAreKeptWhereTheyAre) {
  const double out = -std::numeric_limits<double>::infinity();
  EXPECT_SAME(keep_best(leaf({{1, 3, 2}, {9, 7, 8}, {5, 4, 4}}), 2),
              {{out, 3, 2}, {9, out, 8}, {5, 4, 4}})
      << "Each row has its own bar, and a score that equals the bar stays.";
}

TEST(Tallies, NoneNeedsALoop) {
  EXPECT_TRUE(has_no_loop([](int64_t n) { pair_counts(arange(n), arange(n), n); }))
      << "In pair_counts, one index_add counts all the pairs.";
  EXPECT_TRUE(has_no_loop([](int64_t n) { group_means(eye(n), arange(n), n); }))
      << "In group_means, one index_add adds up all the groups.";
  EXPECT_TRUE(has_no_loop([](int64_t n) { keep_best(eye(n), n - 1); }))
      << "In keep_best, topk finds the bars of all the rows.";
}

TEST(Tallies, AnyPairsAreCounted) {
  for_random_cases(
      [](Generator& random) {
        const int64_t symbols = random.integer(1, 5), count = random.integer(1, 20);
        const Array first = random_indices(random, {count}, symbols);
        const Array second = random_indices(random, {count}, symbols);
        SCOPED_TRACE(to_string(first) + " and " + to_string(second));
        EXPECT_SAME(pair_counts(first, second, symbols),
                    matmul(one_hot(first, symbols).T(), one_hot(second, symbols)))
            << "The first symbol gives the row. Repeats add up.";
      },
      100);
}

TEST(Tallies, AnyGroupGetsTheMeanOfItsRows) {
  for_random_cases(
      [](Generator& random) {
        const Tensor rows = random_leaf({random.integer(1, 9), random.integer(1, 4)});
        const int64_t count = random.integer(1, 5);
        const Array groups = random_indices(random, {rows.size(0)}, count);
        SCOPED_TRACE(with_shape(rows.data(), "rows ") + "\nin the groups " + to_string(groups));
        const Tensor means = group_means(rows, groups, count);
        ASSERT_EQ(means.shape(), Shape({count, rows.size(1)}));
        for (int64_t group = 0; group < count; ++group) {
          const Tensor members = rows[groups == group];
          EXPECT_CLOSE(means[group], members.size(0) > 0 ? members.mean(0) : members.sum(0))
              << "Group " << group << " is divided by its own size, unless that is 0.";
        }
      },
      50);
}

TEST(Tallies, AnyRowKeepsItsBestScores) {
  for_random_cases(
      [](Generator& random) {
        const Tensor scores = random_leaf(random_shape(random, 1));
        const int64_t k = random.integer(1, scores.size(-1) + 1);
        SCOPED_TRACE(with_shape(scores.data(), "scores "));
        const Tensor kept = keep_best(scores, k);
        const Tensor stays = kept > -std::numeric_limits<double>::infinity();
        EXPECT_TRUE(all(sum(stays, -1) == k).item<bool>()) << "Keep " << k << " in each row.";
        EXPECT_SAME(kept[stays], scores[stays]) << "A score that is kept stays where it was.";
        EXPECT_SAME(topk(kept, k).values, topk(scores, k).values);
      },
      50);
}

}  // namespace
}  // namespace gradus::test
