#include <gradus/broadcast.hpp>
#include <gradus/loop.hpp>
#include <gradus/parallel.hpp>
#include <tests/if_stopped.hpp>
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

void expect_products(const Array& out, const Array& a, const Array& b, const char* cause = "") {
  SCOPED_TRACE("out has " + layout(out) + "; a has " + layout(a) + "; b has " + layout(b));
  const Array before = out.copy();
  add_products(out, a, b);
  for (const Ints& index : every_index(out.shape())) {
    ASSERT_EQ(out.at(index), before.at(index) + stretched_at(a, index) * stretched_at(b, index))
        << "At " << index << ". " << cause;
  }
}

TEST(Loop, APositionBecomesAnIndexFromTheLastAxis) {
  EXPECT_EQ(index_at(0, {2, 3}), Ints({0, 0})) << "There is one number for each axis.";
  EXPECT_EQ(index_at(4, {2, 3}), Ints({1, 1})) << "Number 4 of [2, 3] is a whole row and one more.";
  EXPECT_EQ(index_at(14, {2, 3, 4}), Ints({1, 0, 2}))
      << "Number 14 of [2, 3, 4]. The last axis takes the remainder, and passes on the quotient.";
  EXPECT_EQ(index_at(10'000'000'001, {200'000, 100'000}), Ints({100'000, 1})) << "Is it an int?";
}

TEST(Loop, EachRowIsARun) {
  if_stopped("After each run, move both `begin` and the index past it.");
  static std::vector<gradus::Run> runs;
  runs.clear();
  const Array out = zeros({2, 3}, float64), row = zeros({3}, float32);
  for_each_run(out, std::array{row}, [](gradus::Run run) { runs.push_back(run); });
  SCOPED_TRACE("out is [2, 3] of float64, and the input is [3] of float32");
  ASSERT_EQ(runs.size(), 2U) << "The input starts afresh on each row, so each row is a run.";
  EXPECT_EQ(runs[1].count, 3) << "A run goes to the end of its row.";
  EXPECT_EQ(runs[1].start[0] - out.read<std::byte>(), 24)
      << "Row 1 is 3 elements on, but a start counts bytes: multiply by the item size.";
  EXPECT_EQ(runs[1].start[1] - row.read<std::byte>(), 0) << "Use the input's stretched strides.";
  EXPECT_EQ(runs[1].step[1], 1) << "A step counts elements, not bytes.";
}

TEST(Loop, EachOperandHasItsOwnStridesAndItemSize) {
  const Array out = zeros({2, 3}, float64), bytes = array({{1, 2}, {3, 4}, {5, 6}}, uint8);
  for_each_run(out, std::array{bytes.T()}, [](gradus::Run run) {
    for (int64_t i = 0; i < run.count; ++i) {
      run.data<double>(0)[i * run.step[0]] = run.data<uint8_t>(1)[i * run.step[1]];
    }
  });
  EXPECT_SAME(out, {{1, 3, 5}, {2, 4, 6}})
      << "From a transpose of uint8 to float64. Take operand k's own strides and item size.";
}

TEST(Loop, OnlyTheOutputIsWrittenTo) {
  const Array out = counting({3}), input = counting({3});
  const int64_t outs = out.storage()->version(), inputs = input.storage()->version();
  add_products(out, input, input);
  EXPECT_GT(out.storage()->version(), outs) << "A storage counts its writes: reach `out` by write.";
  EXPECT_EQ(input.storage()->version(), inputs) << "Reach the inputs by read, not by write.";
}

TEST(Loop, ASingleElementIsARunOfOne) {
  if_stopped("merge_axes leaves a single element no axis to walk along. Call `loop` yourself.");
  expect_products(array(1), array(2), array(3), "A scalar is one run, with a count of 1.");
  expect_products(array({{1}}), array({2}), array(3), "[1, 1] is one run, with a count of 1.");
}

TEST(Loop, RunsAreAsLongAsTheStridesAllow) {
  const Array a = counting({2, 3, 4});
  add_products(a.copy(), a, array(2));
  EXPECT_EQ(run_lengths, std::vector<int64_t>({24}))
      << "[2, 3, 4] with a scalar is one run. Does the plan go through merge_axes?";
  add_products(a.copy(), a, counting({2, 1, 1}));
  EXPECT_EQ(run_lengths, std::vector<int64_t>({12, 12})) << "[2, 3, 4] with [2, 1, 1].";
  add_products(counting({3, 0}), counting({3, 1}), array(2));
  EXPECT_TRUE(run_lengths.empty()) << "An empty array has no runs.";
}

TEST(Loop, AChunkMayEndInTheMiddleOfARow) {
  const int64_t length = grain_for(1) / 5;
  expect_products(counting({2, 4, length}), counting({2, 1, length}), counting({4, 1}),
                  "A chunk ends in this row. A run must stop at `end`. The next starts at "
                  "index_at(begin), and has only the rest of its row to go.");
  EXPECT_GT(run_lengths.size(), 8U)
      << "Let parallel_for cut the walk, with a grain of grain_for(1).";
}

TEST(Loop, TheIndexOfAnyPositionLeadsBackToIt) {
  for_random_cases([](Generator& random) {
    Shape shape(random.integer(1, 6), 0);
    for (int64_t& extent : shape) extent = random.integer(1, 20);
    const int64_t position = random.integer(0, numel(shape));
    const Ints index = index_at(position, shape);
    SCOPED_TRACE(testing::Message() << "number " << position << " of " << shape << " is " << index);
    ASSERT_EQ(index.size(), shape.size()) << "There is one number for each axis.";
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      ASSERT_LT(index[axis], shape[axis]) << "Each position is a remainder, below its extent.";
    }
    EXPECT_EQ(offset_of(index, contiguous_strides(shape)), position) << "Count row after row.";
  });
}

TEST(Loop, ItVisitsEveryElementOfAnyViewsOnce) {
  for_random_cases([](Generator& random) {
    const Shape shape = random_shape(random);
    const Array a = random_view_within(random, shape);
    const Array b = random_view_within(random, shape);
    expect_products(random_view(random, shape), a, b, "The output may be any view too.");
  });
}

TEST(LoopArguments, InputsThatDoNotFitAreRefused) {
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
