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
  for_random_cases([](Generator& random) {
    const int64_t symbols = random.integer(1, 5);
    const Array first = random_indices(random, {9}, symbols);
    const Array second = random_indices(random, {9}, symbols);
    SCOPED_TRACE(to_string(first) + " and " + to_string(second));
    EXPECT_SAME(pair_counts(first, second, symbols),
                matmul(one_hot(first, symbols).T(), one_hot(second, symbols)));
  });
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
  for_random_views(1, [&](const Array& view, Generator& random) {
    const int64_t k = random.integer(1, view.size(-1) + 1);
    const Tensor kept = keep_best(view.to(float64), k);
    EXPECT_TRUE(all(sum(kept > out, -1) == k).item<bool>()) << "Keep " << k << " in each row.";
    EXPECT_SAME(topk(kept, k).values, topk(view, k).values);
  });
}

TEST(Tallies, NoneNeedsALoop) {
  EXPECT_TRUE(has_no_loop([](int64_t n) { pair_counts(arange(n), arange(n), n); }))
      << "In pair_counts, one index_add counts all the pairs.";
  EXPECT_TRUE(has_no_loop([](int64_t n) { group_means(eye(n), arange(n), n); }))
      << "In group_means, one index_add adds up all the groups.";
  EXPECT_TRUE(has_no_loop([](int64_t n) { keep_best(eye(n), n - 1); }))
      << "In keep_best, topk finds the bars of all the rows.";
}

}  // namespace
}  // namespace gradus::test
