// How work is cut into groups and batches, and how it is counted.
#include <tests/fenced_buffers.hpp>

namespace gradus::test {
namespace {

Ints all_counts(const gpu::Traffic& t) {
  return {t.uploads, t.bytes_up, t.downloads, t.bytes_down, t.dispatches, t.batches, t.buffers};
}

// From an empty queue to an empty queue.
gpu::Traffic cost_of(FunctionRef<void()> work) {
  gpu::wait();
  const gpu::Traffic before = gpu::traffic();
  work();
  gpu::wait();
  return gpu::traffic() - before;
}

TEST(Traffic, ADifferenceIsTakenCountByCount) {
  const gpu::Traffic later = {10, 20, 30, 40, 50, 60, 70}, earlier = {1, 2, 3, 4, 5, 6, 7};
  EXPECT_EQ(all_counts(later - earlier), (Ints{9, 18, 27, 36, 45, 54, 63}));
}

TEST(Traffic, EveryCopyAddsToTheCounts) {
  NEEDS_GPU();
  const auto there_and_back = [] {
    const gpu::Buffer a = gpu::upload(ones({3})), b = gpu::upload(ones({5}));
    gpu::dispatch(shaders::add, {}, {a, a, b}, {3});
    EXPECT_SAME(gpu::download(a, {2}), {2, 2});
    EXPECT_SAME(gpu::download(b, {1}), {1});
  };
  EXPECT_EQ(all_counts(cost_of(there_and_back)), (Ints{2, 32, 2, 12, 1, 2, 2}));
}

TEST(Traffic, ACopyOfNothingHandsNothingOver) {
  NEEDS_GPU();
  const gpu::Buffer x(4);
  EXPECT_EQ(cost_of([&] { x.upload({}), x.download({}); }).batches, 0);
}

TEST(Traffic, ABatchHolds64Commands) {
  NEEDS_GPU();
  const gpu::Buffer x(4);
  for (const int count : {1, 64, 65, 256, 257}) {
    const auto work = [&] {
      for (int i = 0; i < count; ++i) gpu::dispatch(shaders::add, {}, {x, x, x}, {0});
    };
    EXPECT_EQ(cost_of(work).batches, (count + 63) / 64) << count;
  }
}

TEST(Traffic, ABatchCarries4MiB) {
  NEEDS_GPU();
  const gpu::Buffer x(8 << 20);
  std::vector<std::byte> bytes(8 << 20);
  const auto first = [&](size_t count) { return std::span(bytes).first(count); };
  EXPECT_EQ(cost_of([&] { x.upload(bytes); }).batches, 2);
  EXPECT_EQ(cost_of([&] { x.download(bytes); }).batches, 2);
  EXPECT_EQ(cost_of([&] { x.upload(first(3 << 20)), x.upload(first(1 << 20)); }).batches, 1);
  EXPECT_EQ(cost_of([&] { x.upload(first(4 << 20)), x.upload(first(4)); }).batches, 2);
}

TEST(Traffic, TheHostWaitsOnlyWhenTheCardIsThreeBatchesBehind) {
  NEEDS_GPU();
  gpu::wait();
  const gpu::Buffer x(4);
  const int64_t before = gpu::memory_in_use();
  gpu::upload(ones({1}));  // whose buffer lasts until its batch has been waited for
  for (int i = 1; i < 3 * 64; ++i) gpu::dispatch(shaders::add, {}, {x, x, x}, {0});
  EXPECT_EQ(gpu::memory_in_use(), before + 4);
  gpu::dispatch(shaders::add, {}, {x, x, x}, {0});
  EXPECT_EQ(gpu::memory_in_use(), before);
}

TEST(GroupCounts, ThereAreJustEnoughToCoverEverything) {
  EXPECT_EQ(gpu::groups_for(0, 256), 0);
  EXPECT_EQ(gpu::groups_for(1, 256), 1);
  EXPECT_EQ(gpu::groups_for(256, 256), 1);
  EXPECT_EQ(gpu::groups_for(257, 256), 2);
}

TEST(GroupCounts, ATotalTakesADispatchForEachFactorOf256) {
  NEEDS_GPU();
  const gpu::Buffer x = gpu::upload(ones({257}));
  Ints dispatches;
  for (const int count : {1, 2, 256, 257}) {
    dispatches.push_back(cost_of([&] { EXPECT_EQ(gpu::total(x, count), count); }).dispatches);
  }
  EXPECT_EQ(dispatches, (Ints{0, 1, 1, 2}));
}

}  // namespace
}  // namespace gradus::test
