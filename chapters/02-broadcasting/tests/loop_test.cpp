#include <gradus/broadcast.hpp>
#include <gradus/loop.hpp>
#include <gradus/parallel.hpp>
#include <tests/random_broadcasts.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {
namespace {

std::vector<int64_t> run_lengths;

// out += a * b, so an element that is visited twice comes out wrong.
void add_products(Run run) {
  run_lengths.push_back(run.count);
  for (int64_t i = 0; i < run.count; ++i) {
    run.data<int64_t>(0)[i * run.step[0]] +=
        run.data<int64_t>(1)[i * run.step[1]] * run.data<int64_t>(2)[i * run.step[2]];
  }
}

Array add_products(const Array& out, const Array& a, const Array& b) {
  run_lengths.clear();
  for_each_run(out, std::array{a, b}, add_products);
  return out;
}

void expect_products(const Array& out, const Array& a, const Array& b) {
  SCOPED_TRACE("out has " + layout(out) + "; a has " + layout(a) + "; b has " + layout(b));
  const Array before = out.copy();
  add_products(out, a, b);
  for (const Ints& index : every_index(out.shape())) {
    ASSERT_EQ(out.at(index), before.at(index) + stretched_at(a, index) * stretched_at(b, index))
        << "At " << index << ".";
  }
}

TEST(Loop, ItVisitsEveryElementOfAnyViewsOnce) {
  for_random_cases([](Generator& random) {
    const Shape shape = random_shape(random);
    const Array a = random_view_within(random, shape);
    const Array b = random_view_within(random, shape);
    expect_products(random_view(random, shape), a, b);
  });
}

TEST(Loop, RunsAreAsLongAsTheStridesAllow) {
  const Array a = counting({2, 3, 4});
  add_products(a.copy(), a, array(2));
  EXPECT_EQ(run_lengths, std::vector<int64_t>({24}));
  add_products(a.copy(), a, counting({2, 1, 1}));
  EXPECT_EQ(run_lengths, std::vector<int64_t>({12, 12}));
  add_products(counting({3, 0}), counting({3, 1}), array(2));
  EXPECT_TRUE(run_lengths.empty()) << "An empty array has no runs.";
}

TEST(Loop, AChunkMayEndInTheMiddleOfARow) {
  const int64_t length = grain_for(1) / 5;
  expect_products(counting({2, 4, length}), counting({2, 1, length}), counting({4, 1}));
  EXPECT_GT(run_lengths.size(), 8U) << "This test needs a row that is cut in two.";
}

TEST(Loop, InputsThatDoNotFitAreRefused) {
  const Array one = counting({1});
  for (const Array& out : {one, counting({3})}) {
    for (const Array& bad : {counting({0}), counting({2})}) {
      EXPECT_TRUE(throws_with<ShapeError>("cannot stretch", [&] { add_products(out, one, bad); }));
    }
  }
  const std::vector<Array> many(max_operands, one);
  EXPECT_TRUE(throws_with<ValueError>("at most 3", [&] { for_each_run(one, many, add_products); }));
}

// The bounds of each chunk, one after another.
Ints chunks(int64_t count, int64_t grain) {
  Ints bounds;
  parallel_for(count, grain, [&](int64_t begin, int64_t end) {
    bounds.push_back(begin);
    bounds.push_back(end);
  });
  return bounds;
}

TEST(Parallel, ChunksDependOnCountAndGrainAlone) {
  EXPECT_EQ(chunks(10, 4), Ints({0, 4, 4, 8, 8, 10}));
  EXPECT_EQ(chunks(8, 4), Ints({0, 4, 4, 8}));
  EXPECT_EQ(chunks(3, 4), Ints({0, 3}));
  EXPECT_EQ(chunks(0, 4), Ints());
  EXPECT_TRUE(throws_with<ValueError>("at least 1, not 0", [] { return chunks(3, 0); }));
  EXPECT_EQ(chunks(2, 1), Ints({0, 1, 1, 2})) << "A chunk may be a single item.";
}

TEST(Parallel, CostlierItemsMakeSmallerChunks) {
  EXPECT_EQ(grain_for(16) * 16, grain_for(1));
  EXPECT_EQ(grain_for(0), grain_for(1));
  EXPECT_EQ(grain_for(INT64_MAX), 1);
}

void last_chunk_first(int64_t count, int64_t grain, ChunkFunction body) {
  for (int64_t begin = (count - 1) / grain * grain; begin >= 0; begin -= grain) {
    body(begin, std::min(begin + grain, count));
  }
}

TEST(Slots, ParallelForCanBeReplaced) {
  {
    const ToyKernels toy("backwards", [] { slots::parallel_for.fill(last_chunk_first); });
    EXPECT_EQ(chunks(10, 4), Ints({8, 10, 4, 8, 0, 4}));
    const Array a = counting({grain_for(1) + 5});
    expect_products(a.copy(), a, array(3));
    EXPECT_EQ(run_lengths.front(), 5) << "The loop must go through the slot.";
  }
  EXPECT_EQ(chunks(8, 4), Ints({0, 4, 4, 8}));
}

TEST(Slots, ASingleChunkRunsOnTheSpot) {
  const ToyKernels toy("idle", [] { slots::parallel_for.fill([](auto, auto, auto) {}); });
  EXPECT_EQ(chunks(4, 4), Ints({0, 4})) << "One chunk has nothing to gain from the slot.";
}

}  // namespace
}  // namespace gradus::test
