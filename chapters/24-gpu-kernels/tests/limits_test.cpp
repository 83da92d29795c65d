// What the card refuses, and the last thing that it accepts.
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <tests/fenced_buffers.hpp>

namespace gradus::test {
namespace {

TEST(CardLimits, ABufferHasAtLeastOneByte) {
  NEEDS_GPU();
  EXPECT_EQ(gpu::Buffer(1).size(), 1);
  EXPECT_TRUE(throws_with<ValueError>("cannot have 0 bytes", [] { return gpu::Buffer(0); }));
}

TEST(CardLimits, ACopyIsWholeWordsThatFit) {
  NEEDS_GPU();
  const gpu::Buffer x(8);
  for (const size_t size : {6, 12}) {
    std::vector<std::byte> bytes(size);
    EXPECT_TRUE(throws_with<ValueError>("cannot copy", [&] { x.upload(bytes); })) << size;
    EXPECT_TRUE(throws_with<ValueError>("cannot copy", [&] { x.download(bytes); })) << size;
  }
}

TEST(CardLimits, EachAxisHasFromNoGroupsToTheMost) {
  NEEDS_GPU();
  const gpu::Buffer x(4);
  const auto start = [&](gpu::Groups groups) {
    gpu::dispatch(shaders::add, groups, {x, x, x}, {0});
  };
  EXPECT_NO_THROW(start({gpu::most_groups, 0, gpu::most_groups}));
  for (const gpu::Groups groups : {gpu::Groups{-1}, {1, 65'536}, {1, 1, 65'536}}) {
    EXPECT_TRUE(throws_with<ValueError>("from 0 to 65535 groups", [&] { start(groups); }));
  }
}

TEST(CardLimits, AShaderGetsUpTo8ArraysAnd32Constants) {
  NEEDS_GPU();
  const gpu::Buffer x = gpu::upload(array({3}));
  const auto start = [&](size_t arrays, size_t constants) {
    gpu::dispatch(shaders::add, {}, std::vector<gpu::Binding>(arrays, x),
                  std::vector<int32_t>(constants, 1));
  };
  start(8, 32);
  EXPECT_SAME(gpu::download(x, {}), 6);
  EXPECT_TRUE(throws_with<ValueError>("not 9 and 32", [&] { start(9, 32); }));
  EXPECT_TRUE(throws_with<ValueError>("not 8 and 33", [&] { start(8, 33); }));
}

TEST(CardLimits, ABindingIsAnAlignedStretchWithinItsBuffer) {
  NEEDS_GPU();
  const int64_t step = std::max<int64_t>(gpu::card().alignment, 4);
  const gpu::Buffer x = gpu::upload(arange(step / 2)), sum(4);
  const auto doubled = [&](int64_t start, int64_t size) {
    gpu::dispatch(shaders::add, {}, {sum, {x, start, size}, {x, start, size}}, {1});
    return gpu::download(sum, {});
  };
  EXPECT_SAME(doubled(step, step), step / 2);
  EXPECT_NO_THROW(gpu::dispatch(shaders::add, {0}, {sum, x, {x, 0, 1}}, {0}));
  EXPECT_TRUE(throws_with<ValueError>("cannot bind", [&] { return doubled(-step, 4); }));
  EXPECT_TRUE(throws_with<ValueError>("cannot bind", [&] { return doubled(0, 0); }));
  EXPECT_TRUE(throws_with<ValueError>("cannot bind", [&] { return doubled(step, step + 1); }));
  if (gpu::card().alignment == 1) return;
  EXPECT_TRUE(throws_with<ValueError>("cannot bind", [&] { return doubled(step / 2, 4); }));
}

TEST(CardMemory, ABufferCountsForAsLongAsItOrItsWorkLasts) {
  NEEDS_GPU();
  gpu::wait();
  const int64_t before = gpu::memory_in_use();
  {
    const gpu::Buffer idle(100), busy = gpu::upload(ones({5}));
    EXPECT_EQ(gpu::memory_in_use(), before + 120);
  }
  EXPECT_EQ(gpu::memory_in_use(), before + 20);
  gpu::wait();
  EXPECT_EQ(gpu::memory_in_use(), before);
}

TEST(CardMemory, TheLimitMayBeReachedButNotPassed) {
  NEEDS_GPU();
  gpu::wait();
  const gpu::Buffer held(1 << 20);
  gpu::limit_memory(gpu::memory_in_use() + (2 << 20));
  EXPECT_NO_THROW(gpu::Buffer(2 << 20));
  EXPECT_TRUE(throws_with<MemoryError>("no room for 2 MiB more",
                                       [] { return gpu::Buffer((2 << 20) + 1); }));
  gpu::limit_memory(INT64_MAX);
}

TEST(CardMemory, WhatIsLetGoOfCanBeHadAgain) {
  NEEDS_GPU();
  for (int i = 0; i < 80; ++i) ASSERT_NO_THROW(gpu::Buffer(64 << 20)) << i;
}

// A card in software draws on the program's own memory, which a limit can make scarce.
TEST(CardMemory, ADriversRefusalIsAMemoryErrorAndTheCardGoesOn) {
  NEEDS_GPU();
  gpu::wait();
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t taken = pages * sysconf(_SC_PAGESIZE);
  const bool is_sanitized = taken > rlim_t{1} << 40;
  if (!gpu::card().is_software || pages == 0 || is_sanitized) return;
  rlimit usual{};
  getrlimit(RLIMIT_AS, &usual);
  const rlimit scarce = {std::min(usual.rlim_cur, taken + (128 << 20)), usual.rlim_max};
  setrlimit(RLIMIT_AS, &scarce);
  EXPECT_THROW(gpu::Buffer(512 << 20), MemoryError);
  setrlimit(RLIMIT_AS, &usual);
  EXPECT_SAME(gpu::download(gpu::upload(array({7})), {1}), {7});
}

}  // namespace
}  // namespace gradus::test
