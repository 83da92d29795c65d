#include <tests/fenced_buffers.hpp>

namespace gradus::test {
namespace {

TEST(Buffers, CopiesOfEverySizeComeBackWhole) {
  NEEDS_GPU();
  for (const int64_t count : {1, 16'384, 16'385, 4'200'000}) {
    const Array x = arange(0, count, 1, float32);
    const Array back = gpu::download(gpu::upload(x), {count});
    EXPECT_TRUE(std::equal(x.read<float>(), x.read<float>() + count, back.read<float>())) << count;
  }
}

TEST(Buffers, CopiesThatWaitTogetherAreKeptApart) {
  NEEDS_GPU();
  std::vector<gpu::Buffer> buffers;
  for (int i = 0; i < 20; ++i) buffers.push_back(gpu::upload(full({50'000 * i + 1}, i, float32)));
  for (int i = 19; i >= 0; --i) {
    EXPECT_EQ(max(abs(gpu::download(buffers[i], {50'000 * i + 1}) - i)).item(), 0) << i;
  }
}

TEST(Buffers, OneThatCannotFitIsRefusedAndTheCardGoesOn) {
  NEEDS_GPU();
  EXPECT_TRUE(
      throws_with<MemoryError>("no room", [] { return gpu::Buffer(gpu::card().memory + 4); }));
  EXPECT_SAME(gpu::download(gpu::upload(array({7})), {1}), {7});
}

TEST(Buffers, ACopyMustFit) {
  NEEDS_GPU();
  EXPECT_TRUE(throws_with<ValueError>("the buffer has 8 bytes",
                                      [] { return gpu::download(gpu::Buffer(8), {3}); }));
}

TEST(Queue, WorkIsDoneInOrderAndHandedOverInBatches) {
  NEEDS_GPU();
  const gpu::Buffer one = gpu::upload(ones({1}));
  gpu::Buffer x = one;
  const gpu::Traffic before = gpu::traffic();
  for (int i = 0; i < 500; ++i) {
    const gpu::Buffer next(4);  // whose handle is dropped while the work that reads it waits
    gpu::dispatch(shaders::add, {}, {next, x, one}, {1});
    x = next;
  }
  EXPECT_SAME(gpu::download(x, {}), 501);
  const gpu::Traffic used = gpu::traffic() - before;
  EXPECT_EQ(used.dispatches, 500);
  EXPECT_LT(used.batches, 10);
  EXPECT_EQ(used.bytes_down, 4);
}

TEST(Queue, WhatTheCardCannotDoIsRefused) {
  NEEDS_GPU();
  const gpu::Buffer x(16);
  EXPECT_TRUE(throws_with<ValueError>("not 65536", [&] {
    gpu::dispatch(shaders::add, {65'536}, {x, x, x}, {1});
  }));
  EXPECT_TRUE(throws_with<ValueError>("cannot bind 32 bytes", [&] {
    gpu::dispatch(shaders::add, {}, {x, x, {x, 0, 32}}, {1});
  }));
}

}  // namespace
}  // namespace gradus::test
