#include <bit>
#include <tests/if_stopped.hpp>
#include <tests/on_card.hpp>

namespace gradus::test {
namespace {

// A keeper of three floats, by itself.
struct Kept {
  void write_on_host(int i, float x) {
    keeper.before_write(memory);
    reinterpret_cast<float*>(memory.get())[i] = x;
  }
  void write_on_card(const std::array<float, 3>& x) {
    keeper.before_shader(float32).upload(std::as_bytes(std::span(x)));
    keeper.after_shader_wrote();
  }
  Array on_host() {
    keeper.before_read(memory);
    return Array(std::make_shared<Storage>(12, memory), float32, {3}, {1}, 0).copy();
  }
  Array on_card() { return gpu::download(keeper.before_shader(float32), {3}); }

  gpu::CardKeeper keeper{12};
  Memory memory;
};

TEST(CardKeeper, EachSideSeesWhatTheOtherWrote) {
  NEEDS_GPU();
  Kept x;
  x.write_on_card({1, 2, 3});
  ASSERT_SAME(x.on_host(), {1, 2, 3}) << "After a shader's write, the card has the newest numbers.";
  x.write_on_host(0, 7);
  EXPECT_SAME(x.on_card(), {7, 2, 3}) << "After the host's write, the host has.";
}

TEST(CardKeeper, AWriteToOneNumberKeepsTheOthers) {
  NEEDS_GPU();
  Kept x;
  x.write_on_card({4, 5, 6});
  x.write_on_host(1, 0);
  EXPECT_SAME(x.on_host(), {4, 0, 6}) << "Before the host writes, it needs the newest numbers too.";
}

TEST(CardKeeper, NothingIsCopiedTwice) {
  NEEDS_GPU();
  Kept x;
  x.write_on_card({1, 2, 3});
  EXPECT_EQ(traffic_of([&] { x.on_host(), x.on_host(); }).downloads, 1)
      << "After a copy, both sides have the newest numbers.";
  EXPECT_EQ(traffic_of([&] { x.on_card(); }).uploads, 0) << "Reading changes nothing.";
  x.write_on_host(0, 7);
  EXPECT_EQ(traffic_of([&] { x.on_card(), x.on_card(); }).uploads, 1)
      << "After a copy, both sides have the newest numbers.";
}

TEST(CardKeeper, AnyOrderOfReadsAndWrites) {
  NEEDS_GPU();
  for_random_cases(
      [](Generator& random) {
        Kept x;
        x.write_on_card({0, 0, 0});
        Array truth = zeros({3});
        for (int step = 1; step < 12; ++step) {
          const int64_t event = random.integer(0, 6);
          const auto value = static_cast<float>(step);
          if (event < 3) x.write_on_host(event, value), truth.set({event}, value);
          if (event == 3) x.write_on_card({value, value, value}), truth = full({3}, value);
          if (event > 3) {
            ASSERT_SAME(event == 4 ? x.on_host() : x.on_card(), truth);
          }
        }
      },
      20);
}

TEST(BufferPool, ThereAreFourClassesForEachDoubling) {
  EXPECT_EQ(gpu::size_class(0), 256);
  EXPECT_EQ(gpu::size_class(1024), 1024) << "A size that is a class already stays as it is.";
  EXPECT_EQ(gpu::size_class(1025), 1280) << "Round up, to a multiple of a quarter of 1024.";
  EXPECT_EQ(gpu::size_class((int64_t{6} << 30) - 1), int64_t{6} << 30);
}

TEST(BufferPool, AnyRequestFitsAndWastesLittle) {
  for_random_cases([](Generator& random) {
    const int64_t bytes = random.integer(256, int64_t{1} << random.integer(9, 40));
    const int64_t size = gpu::size_class(bytes);
    EXPECT_TRUE(size >= bytes && size <= bytes * 1.25) << bytes << " gets " << size;
    EXPECT_LE(size >> std::countr_zero(static_cast<uint64_t>(size)), 7)
        << bytes << " gets " << size;
  });
}

TEST(BufferPool, ABufferIsUsedAgainButNeverLentTwice) {
  NEEDS_GPU();
  gpu::Pool pool;
  for_random_cases(
      [&](Generator& random) {
        const int64_t bytes = int64_t{1024} << random.integer(0, 6);
        pool.give_back(pool.take(bytes - 4));
        gpu::Buffer first, second;
        EXPECT_EQ(traffic_of([&] { first = pool.take(bytes - 8); }).buffers, 0)
            << "A spare buffer of the same class will do. Make each one the size of its class.";
        EXPECT_EQ(traffic_of([&] { second = pool.take(bytes); }).buffers, 1)
            << "Take the buffer off the list when you hand it out.";
      },
      10);
}

TEST(BufferPool, AFullCardIsGivenTheSpareBuffersBack) {
  NEEDS_GPU();
  if_stopped("If a Buffer throws, clear the spare ones, wait(), and try again.");
  gpu::Pool pool;
  gpu::wait();
  gpu::limit_memory(gpu::memory_in_use() + (3 << 20));
  {
    const gpu::Buffer busy = pool.take(2 << 20);
    busy.upload(std::array<std::byte, 4>{});
    pool.give_back(busy);
  }
  EXPECT_EQ(pool.take(3 << 19).size(), 3 << 19);
  EXPECT_TRUE(throws_with<MemoryError>("no room", [&] { return pool.take(4 << 20); }));
  gpu::limit_memory(INT64_MAX);
}

}  // namespace
}  // namespace gradus::test
