#include <gradus/buffer_stock.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

// The stock goes by the size that it is told, so one byte can stand for any buffer.
Memory some_buffer() { return std::make_shared<std::byte>(); }

TEST(BufferStock, ASizeRoundsUpToItsClass) {
  EXPECT_EQ(size_class(0), 64) << "The least class is 64.";
  EXPECT_EQ(size_class(65), 72);
  EXPECT_EQ(size_class(72), 72) << "72 is already a class.";
  EXPECT_EQ(size_class(128), 128) << "128 is already a class.";
  EXPECT_EQ(size_class(129), 144) << "From 128 to 256 the steps are 16.";
  EXPECT_EQ(size_class(4'000'000), 4'194'304);
}

TEST(BufferStock, ABufferIsHandedOutOnceAndOnlyForItsSize) {
  BufferStock stock(1000);
  EXPECT_EQ(stock.take(64), nullptr) << "An empty stock has nothing to give.";
  const Memory buffer = some_buffer();
  stock.keep(128, buffer);
  EXPECT_EQ(stock.take(64), nullptr) << "Only a buffer of exactly that size will do.";
  EXPECT_EQ(stock.idle_bytes(), 128);
  EXPECT_EQ(stock.take(128), buffer);
  ASSERT_EQ(stock.take(128), nullptr) << "Two arrays would share it. Take it off its shelf.";
  EXPECT_EQ(stock.idle_bytes(), 0) << "A buffer that has been taken is no longer idle.";
}

TEST(BufferStock, TheNewestBufferGoesFirst) {
  BufferStock stock(1000);
  const Memory older = some_buffer(), newer = some_buffer();
  stock.keep(64, older);
  stock.keep(64, newer);
  EXPECT_EQ(stock.take(64), newer) << "The one kept last is the likeliest to be in the cache.";
  EXPECT_EQ(stock.take(64), older) << "A shelf holds any number of buffers.";
}

TEST(BufferStock, WhenThereIsNoRoomTheOlderBuffersAreFreed) {
  BufferStock stock(256);
  const Memory older = some_buffer(), newer = some_buffer();
  stock.keep(128, older);
  stock.keep(128, some_buffer());
  EXPECT_EQ(stock.idle_bytes(), 256) << "The stock may be exactly full.";
  stock.keep(64, newer);
  EXPECT_EQ(older.use_count(), 1) << "The stock still has a handle to an older buffer.";
  EXPECT_EQ(stock.idle_bytes(), 64) << "With the shelves cleared, the count starts again from 0.";
  EXPECT_EQ(stock.take(64), newer) << "The buffer that made the room is kept.";
}

TEST(BufferStock, ABufferOverTheLimitChangesNothing) {
  BufferStock stock(256);
  stock.keep(64, some_buffer());
  stock.keep(288, some_buffer());
  EXPECT_EQ(stock.idle_bytes(), 64) << "It can never fit, so do not clear the shelves for it.";
  EXPECT_EQ(stock.take(288), nullptr);
}

TEST(BufferStock, EachDoublingHasEightClasses) {
  test::for_random_cases([](Generator& random) {
    const int64_t step = int64_t{1} << random.integer(3, 40), wanted = random.integer(9, 17) * step;
    for (const int64_t size : {wanted - step + 1, wanted - random.integer(0, step), wanted}) {
      ASSERT_EQ(size_class(size), wanted)
          << "size = " << size << ". The step here is " << step << ". Is everything an int64_t?";
    }
  });
}

TEST(BufferStock, AnyBuffersComeBackNewestFirst) {
  test::for_random_cases([](Generator& random) {
    BufferStock stock(1'000'000);
    const int64_t unit = 8 * random.integer(8, 1000);
    std::vector<std::pair<int64_t, Memory>> kept(random.integer(1, 10));
    for (auto& [size, buffer] : kept) {
      size = unit * random.integer(1, 4);
      buffer = some_buffer();
      stock.keep(size, buffer);
    }
    for (; !kept.empty(); kept.pop_back()) {
      const auto& [size, buffer] = kept.back();
      ASSERT_EQ(stock.take(size), buffer)
          << "Take the newest of " << size << " bytes off its shelf.";
    }
    EXPECT_EQ(stock.idle_bytes(), 0) << "A buffer that has been taken is no longer idle.";
  });
}

TEST(BufferStock, AnyStockIsClearedWhenItOverflows) {
  test::for_random_cases([](Generator& random) {
    const int64_t size = 8 * random.integer(8, 1000), room = random.integer(1, 9);
    const int64_t limit = room * size + random.integer(0, size);
    SCOPED_TRACE(testing::Message() << "buffers of " << size << " bytes, and a limit of " << limit);
    BufferStock stock(limit);
    for (int64_t i = 0; i < room; ++i) stock.keep(size, some_buffer());
    stock.keep(limit + 1, some_buffer());
    ASSERT_EQ(stock.idle_bytes(), room * size)
        << "Keep all that fit, and ignore one that never can.";
    stock.keep(size, some_buffer());
    EXPECT_EQ(stock.idle_bytes(), size)
        << "With the shelves cleared, the count starts again from 0.";
  });
}

}  // namespace
}  // namespace gradus
