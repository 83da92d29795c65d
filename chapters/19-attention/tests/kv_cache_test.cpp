#include <gradus/join.hpp>
#include <gradus/kv_cache.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

static_assert(!std::is_copy_constructible_v<KVCache> && std::is_move_constructible_v<KVCache>);

// One head of width 1, with these numbers at its positions.
Tensor one_head(const Nested& numbers) { return tensor(numbers, float32).reshape({1, 1, -1, 1}); }

TEST(Cache, NewPositionsGoAfterTheOldOnes) {
  KVCache cache;
  EXPECT_EQ(cache.length(), 0);
  cache.append(one_head({1, 2}), one_head({10, 20}));
  cache.append(one_head({3}), one_head({30}));
  EXPECT_EQ(cache.length(), 3);
  EXPECT_SAME(cache.keys(), one_head({1, 2, 3})) << "The new ones start at position `length`.";
  EXPECT_SAME(cache.values(), one_head({10, 20, 30}));
}

TEST(Cache, HoldsEverythingHoweverItArrives) {
  test::for_random_cases(
      [](Generator& random) {
        const DType dtype = random.integer(0, 2) == 0 ? float32 : float64;
        const int64_t batch = random.integer(1, 3), heads = random.integer(1, 3),
                      width = random.integer(1, 4);
        KVCache cache;
        Tensors pieces;
        for (int i = 0; i < 6; ++i) {
          const int64_t count = random.integer(0, random.integer(0, 3) == 0 ? 30 : 3);
          SCOPED_TRACE(testing::Message() << count << " positions after " << cache.length());
          const auto draw = [&](int64_t) { return random.normal(); };
          pieces.emplace_back(
              generate({batch, count, heads, width}, dtype, cpu, draw).transpose(1, 2));
          cache.append(pieces.back(), -pieces.back());
          ASSERT_EQ(cache.keys().dtype(), dtype) << "The room needs the dtype of what goes in it.";
          ASSERT_SAME(cache.keys(), cat(pieces, 2))
              << "Do the old positions move to the larger room?";
          ASSERT_SAME(cache.values(), -cat(pieces, 2));
        }
      },
      30);
}

TEST(Cache, SeldomMoves) {
  KVCache cache;
  const Tensor one = one_head({1});
  cache.append(one, one);
  int moves = 0;
  while (cache.length() < 200) {
    const Tensor before = cache.keys();
    cache.append(one, one);
    moves += shares_storage(cache.keys(), before) ? 0 : 1;
  }
  EXPECT_LE(moves, 8) << "Double the room, or nearly every append copies all that came before.";
}

TEST(Cache, FillsItsRoomBeforeItMoves) {
  KVCache cache;
  for (const int64_t count : {1, 9}) cache.append(ones({1, 1, count, 1}), ones({1, 1, count, 1}));
  const Tensor ten = cache.keys();
  cache.append(ten, ten);
  EXPECT_TRUE(shares_storage(cache.keys(), ten))
      << "It grew to twice the 10 that it needed, and a room of 20 is not too small for 20.";
}

TEST(Cache, KeepsNumbersOfItsOwn) {
  KVCache cache;
  const Tensor given = one_head({1, 2});
  cache.append(given, given);
  given.assign_(0);
  EXPECT_SAME(cache.keys(), one_head({1, 2})) << "Copy the first positions too.";
}

TEST(Cache, HasNothingToShowBeforeTheFirstAppend) {
  EXPECT_TRUE(throws_with<ValueError>("nothing has been", [] { return KVCache().keys(); }));
  EXPECT_TRUE(throws_with<ValueError>("nothing has been", [] { return KVCache().values(); }));
}

TEST(Cache, RefusesWhatDoesNotFitAndStaysAsItWas) {
  KVCache cache;
  const Tensor held = ones({2, 3, 1, 4}), wide = held.to(float64);
  const Tensor learning = tensor(held.data(), requires_grad);
  cache.append(held, held);
  const auto adding = [&](const Tensor& k, const Tensor& v) {
    return [&cache, k, v] { cache.append(k, v); };
  };
  EXPECT_TRUE(throws_with<GradError>("no_grad", adding(learning, held)));
  EXPECT_TRUE(throws_with<GradError>("no_grad", adding(held, learning)));
  EXPECT_TRUE(throws_with<ShapeError>("one shape", adding(held[0], held[0])));
  EXPECT_TRUE(throws_with<ShapeError>("one shape", adding(held, ones({2, 3, 2, 4}))));
  for (const Shape& other : {Shape{1, 3, 1, 4}, Shape{2, 1, 1, 4}, Shape{2, 3, 1, 1}}) {
    EXPECT_TRUE(throws_with<ShapeError>("holds [2, 3, 1, 4]", adding(ones(other), ones(other))));
  }
  EXPECT_TRUE(throws_with<DTypeError>("not float32 and float64", adding(held, wide)));
  EXPECT_TRUE(throws_with<DTypeError>("holds float32, and not float64", adding(wide, wide)));
  EXPECT_SAME(cache.keys(), held);
}

TEST(Cache, AfterGrowingItHasRoomForAsManyAgain) {
  test::for_random_cases(
      [](Generator& random) {
        const int64_t held = random.integer(3, 50), more = random.integer(1, held + 1);
        const Tensor all = test::random_leaf({1, 2, held + more, 1}).detach();
        const Tensors pieces = split(all, {1, held - 1, more}, 2);
        KVCache cache;
        for (const Tensor& piece : {pieces[0], pieces[1]}) cache.append(piece, piece);
        const Tensor before = cache.keys();
        cache.append(pieces[2], pieces[2]);
        EXPECT_TRUE(shares_storage(cache.keys(), before))
            << "It grew to hold " << held << ", and moved for " << more
            << " more. Double the room.";
        EXPECT_SAME(cache.keys(), all) << "The new ones start at position `length`.";
      },
      30);
}

}  // namespace
}  // namespace gradus
