#include <gradus/reductions.hpp>
#include <tests/watching_work.hpp>

namespace gradus::test {
namespace {

// Adds `part(batch)` to a total for each of 200 batches of 1 MiB, and reads nothing meanwhile.
// Returns how many of the batches were ever alive at once.
int64_t most_batches_alive(Tensor& total, Tensor (*part)(const Tensor&)) {
  const Scope scope = lazy();
  std::vector<std::weak_ptr<Storage>> batches;
  int64_t most = 0;
  for (int step = 0; step < 200; ++step) {
    const Array batch = ones({1 << 18}, float32);
    batches.push_back(batch.storage());
    total = total + part(batch);
    std::erase_if(batches, [](const auto& old) { return old.expired(); });
    most = std::max<int64_t>(most, std::ssize(batches));
  }
  return most;
}

TEST(Backlog, ARunningTotalDoesNotKeepEveryStepAlive) {
  Tensor of_means = tensor(0.0), of_wholes = tensor(0.0);
  EXPECT_LT(most_batches_alive(of_means, [](const Tensor& x) { return mean(x * 2); }), 30);
  EXPECT_LT(most_batches_alive(of_wholes, [](const Tensor& x) { return x; }), 30);
  EXPECT_SAME(of_means, 400);
  EXPECT_SAME(of_wholes, full({1 << 18}, 200));
}

TEST(Backlog, AMillionOpsDoNotKeepAMillionNotes) {
  const Scope scope = lazy();
  Array x = ones({2}) * 3;
  const std::weak_ptr<Storage> first = x.storage();
  for (int i = 0; i < 1'000'000; ++i) x = -x;
  EXPECT_TRUE(first.expired());
  EXPECT_SAME(x, {3, 3});
}

TEST(Backlog, AFewLargeArraysAreStillFused) {
  const Scope scope = lazy();
  const Shape large = {3 << 20};  // 12 MiB each
  const Array product = ones(large, float32) * ones(large, float32);
  const Array result = (product + ones(large, float32)) * 2 + 1;
  EXPECT_TRUE(is_pending(product));
  EXPECT_EQ(result.at({0}), 5);
  EXPECT_TRUE(is_pending(product)) << "A fused step is never stored.";
}

TEST(Backlog, OneNumberFromInputsAtHandIsNotWorthANote) {
  const Scope scope = lazy();
  EXPECT_EQ(detail::deferred_in(ones({1}) + 1), nullptr);
  EXPECT_NE(detail::deferred_in(sum_to(ones({2}), {}) + 1), nullptr);
}

TEST(Backlog, ReadingAChainBackwardsComputesEachLinkAtMostThreeTimes) {
  const Scope scope = lazy();
  std::vector<Array> chain = {ones({2})};
  for (int i = 0; i < 200; ++i) chain.push_back(tallied(chain.back()));
  tally = 0;
  for (; !chain.empty(); chain.pop_back()) EXPECT_SAME(chain.back(), {1, 1});
  EXPECT_LE(tally, 3 * 2 * 200);
}

TEST(Backlog, AnErrorStillWaitsForItsReader) {
  const Scope scope = lazy();
  const Array faulty = floor_divide(array({1, 1}), array({1, 0}));
  Tensor total = tensor(0.0);
  EXPECT_NO_THROW(most_batches_alive(total, [](const Tensor& x) { return x; }));
  EXPECT_TRUE(throws_with<ValueError>("division by zero", [&] { faulty.realize(); }));
}

}  // namespace
}  // namespace gradus::test
