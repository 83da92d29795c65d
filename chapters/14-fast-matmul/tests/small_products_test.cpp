#include <gradus/ops.hpp>
#include <practice/small_products.hpp>
#include <tests/random_views.hpp>

namespace gradus::practice {
namespace {

Array whole_numbers(Generator& random, int64_t rows, int64_t columns) {
  return generate({rows, columns}, float32, cpu, [&](int64_t) { return random.integer(-4, 5); });
}

// Three watched matrices, and what `out` should hold once the product has been added to it.
struct WatchedProduct {
  WatchedProduct(Generator& random, const Array& left, const Array& right, int64_t lines = 4)
      : result(whole_numbers(random, left.size(0), right.size(1))),
        expected(result + slots::matmul.plain()(left, right)),
        cache(lines),
        out(cache, result),
        a(cache, left),
        b(cache, right) {}

  Array result, expected;
  ToyCache cache;
  Watched out, a, b;
};

TEST(ToyCache, KeepsTheLinesThatWereUsedLast) {
  ToyCache cache(2);
  for (const int64_t address : {0, 15, 16, 1, 32, 2}) cache.touch(address);
  EXPECT_EQ(cache.misses(), 3) << "Line 0 stays, because line 1 has been idle for longer.";
  cache.touch(17);
  EXPECT_EQ(cache.misses(), 4);
}

TEST(ToyCache, GivesEachMatrixWholeLinesAndNoMore) {
  ToyCache cache(2);
  Ints firsts;
  for (const int64_t count : {1, 15, 16, 17, 1}) firsts.push_back(cache.reserve(count));
  EXPECT_EQ(firsts, Ints({0, 16, 32, 48, 80})) << "Round each count up to a multiple of 16.";
}

TEST(LoopOrder, AddsTheProductHoweverBLies) {
  test::for_random_cases([](Generator& random) {
    const int64_t n = random.integer(1, 6), k = random.integer(1, 6), m = random.integer(1, 6);
    const Array b =
        random.integer(0, 2) == 0 ? whole_numbers(random, k, m) : whole_numbers(random, m, k).T();
    SCOPED_TRACE("b has " + test::layout(b));
    WatchedProduct p(random, whole_numbers(random, n, k), b);
    add_in_order(p.out, p.a, p.b);
    EXPECT_SAME(p.result, p.expected) << "out(i, j) gains a(i, k) * b(k, j), once for every k.";
  });
}

// b is 256 lines, and is read once for each of 4 rows. Half as much again allows for a and out.
void expect_b_read_by_lines(bool transposed, std::string_view cause) {
  Generator random(test::seed());
  const Array b = whole_numbers(random, 64, 64);
  WatchedProduct p(random, whole_numbers(random, 4, 64), transposed ? b.T() : b, 16);
  add_in_order(p.out, p.a, p.b);
  ASSERT_SAME(p.result, p.expected);
  EXPECT_LE(p.cache.misses(), 4 * 256 * 3 / 2) << cause;
}

TEST(LoopOrder, ContiguousRowsAreReadAlongTheirLength) {
  expect_b_read_by_lines(false, "Does the innermost loop walk down a column of b?");
}

TEST(LoopOrder, ContiguousColumnsAreReadAlongTheirLength) {
  expect_b_read_by_lines(true, "Here b is transposed, so its neighbours in memory differ in k.");
}

TEST(LoopOrder, ALineOfBIsFetchedOnceForEachRowOfA) {
  test::for_random_cases(
      [](Generator& random) {
        const int64_t side = 16 * random.integer(2, 4);
        const Array numbers = whole_numbers(random, side, side);
        for (const Array& b : {numbers, numbers.T()}) {
          SCOPED_TRACE("b has " + test::layout(b));
          WatchedProduct p(random, whole_numbers(random, 1, side), b, 16);
          add_in_order(p.out, p.a, p.b);
          ASSERT_SAME(p.result, p.expected);
          EXPECT_LE(p.cache.misses(), b.numel() / 16 * 3 / 2)
              << "Does the innermost loop read b as it lies?";
        }
      },
      10);
}

// Calls `check(p, depth)` after add_tile has had a product of any depth.
void for_random_tiles(const auto& check) {
  test::for_random_cases(
      [&](Generator& random) {
        const int64_t depth = random.integer(1, 12);
        SCOPED_TRACE("the depth is " + std::to_string(depth));
        const Array a = whole_numbers(random, tile_height, depth);
        WatchedProduct p(random, a, whole_numbers(random, depth, vectors_across * lanes));
        add_tile(p.out, p.a, p.b);
        check(p, depth);
      },
      20);
}

TEST(MicroKernel, AddsTheProductAtAnyDepth) {
  for_random_tiles([](const WatchedProduct& p, int64_t /*depth*/) {
    EXPECT_SAME(p.result, p.expected)
        << "The sums start as zeros, and vector v of a row starts at column v * lanes.";
  });
}

TEST(MicroKernel, UsesEachNumberOnce) {
  for_random_tiles([](const WatchedProduct& p, int64_t depth) {
    EXPECT_EQ(p.out.uses(), tile_height * vectors_across)
        << "Keep the sums in local vectors, and add each to out after the last term.";
    EXPECT_EQ(p.b.uses(), depth * vectors_across)
        << "Read a row of b as vectors, and keep it: it serves all the rows of the tile.";
    EXPECT_EQ(p.a.uses(), depth * tile_height) << "One number of a serves a whole row of the tile.";
  });
}

// A local that is given no value holds whatever was in its place: often zeros at first, and in time
// what an earlier call left. Under AddressSanitizer a place comes round again in thousands of
// calls.
TEST(MicroKernel, EachCallStartsFromZero) {
  constexpr int calls = 5000;
  ToyCache cache(1);
  const Array result = zeros({tile_height, vectors_across * lanes}, float32);
  Watched out(cache, result);
  const Watched a(cache, ones({tile_height, 1}, float32));
  const Watched b(cache, ones({1, vectors_across * lanes}, float32));
  for (int call = 0; call < calls; ++call) add_tile(out, a, b);
  EXPECT_SAME(result, full(result.shape(), calls))
      << "Each of these calls should add 1. The sums start as zeros only if you say so: = {}.";
}

TEST(CacheBlocks, AddsTheProductWhetherOrNotTheSideDividesTheExtents) {
  test::for_random_cases([](Generator& random) {
    const int64_t n = random.integer(1, 8), k = random.integer(1, 8), m = random.integer(1, 8);
    const int64_t side = random.integer(1, 5);
    SCOPED_TRACE(testing::Message()
                 << "n " << n << ", k " << k << ", m " << m << ", side " << side);
    WatchedProduct p(random, whole_numbers(random, n, k), whole_numbers(random, k, m));
    add_in_blocks(p.out, p.a, p.b, side);
    EXPECT_SAME(p.result, p.expected) << "Is a block left out at an edge, or a term added twice?";
  });
}

TEST(CacheBlocks, FetchesEachBlockOnceForEachProductOfBlocks) {
  Generator random(test::seed());
  WatchedProduct p(random, whole_numbers(random, 32, 64), whole_numbers(random, 64, 64), 56);
  add_in_blocks(p.out, p.a, p.b, 16);
  ASSERT_SAME(p.result, p.expected);
  // There are 2 * 4 * 4 products of blocks, and each has three blocks of 16 lines.
  EXPECT_LE(p.cache.misses(), 32 * 3 * 16)
      << "The cache holds only three blocks. Are all three extents cut, the depth too?";
}

TEST(CacheBlocks, ABlockOfBServesSeveralRowsWhileItIsInTheCache) {
  test::for_random_cases(
      [](Generator& random) {
        const int64_t n = random.integer(3, 6), k = 16 * random.integer(2, 4), m = 32;
        SCOPED_TRACE(testing::Message() << "n " << n << ", k " << k << ", m " << m << ", side 16");
        const Array a = whole_numbers(random, n, k);
        WatchedProduct p(random, a, whole_numbers(random, k, m), 56);
        add_in_blocks(p.out, p.a, p.b, 16);
        ASSERT_SAME(p.result, p.expected);
        // Each block of b has 16 lines, and meets n lines of a and n of out.
        EXPECT_LE(p.cache.misses(), k / 16 * m / 16 * (16 + 2 * n))
            << "b does not fit in the cache. Finish with one block of it before you start on the "
               "next.";
      },
      10);
}

TEST(Watched, AStepOverAnyEdgeIsAnError) {
  ToyCache cache(4);
  const Watched matrix(cache, zeros({2, 3}, float32));
  for (const auto& [i, j] : {std::pair(-1, 0), {2, 0}, {1, -1}, {0, 3}}) {
    EXPECT_THROW(matrix.get(i, j), IndexError) << "at " << i << ", " << j;
  }
}

std::vector<float> panels(const Array& b, int64_t width) {
  ToyCache cache(4);
  return pack_panels(Watched(cache, b), width);
}

TEST(PackPanels, APanelIsFinishedBeforeTheNextBegins) {
  EXPECT_EQ(panels(array({{1, 2, 3, 4}, {5, 6, 7, 8}}, float32), 2),
            (std::vector<float>{1, 2, 5, 6, 3, 4, 7, 8}))
      << "The order is panels, then the rows of a panel, then the columns of a row.";
}

TEST(PackPanels, TheLastPanelIsAsWideAsTheOthers) {
  EXPECT_EQ(panels(array({{1, 2, 3}, {4, 5, 6}}, float32), 2),
            (std::vector<float>{1, 2, 4, 5, 3, 0, 6, 0}))
      << "The columns that are left over get a panel too, and zeros fill each of its rows.";
}

TEST(PackPanels, ATransposedMatrixIsPackedLikeAnyOther) {
  test::for_random_cases([](Generator& random) {
    const int64_t rows = random.integer(1, 6), columns = random.integer(1, 12);
    const int64_t width = random.integer(1, 6), count = (columns + width - 1) / width;
    const Array b = whole_numbers(random, columns, rows).T();
    SCOPED_TRACE("the width is " + std::to_string(width) + ", and b has " + test::layout(b));
    const Array padded = zeros({rows, count * width}, float32);
    assign_(padded[{slice(), slice(0, columns)}], b);
    EXPECT_EQ(panels(b, width),
              padded.reshape({rows, count, width}).permute({1, 0, 2}).to_vector<float>())
        << "Each panel has every row of b, and `width` numbers in each.";
  });
}

}  // namespace
}  // namespace gradus::practice
