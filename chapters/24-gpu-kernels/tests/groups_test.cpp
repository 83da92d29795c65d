// Shaders whose threads work together.
#include <tests/fenced_buffers.hpp>

namespace gradus::test {
namespace {

void expect_reversed(const Array& x) {
  const Array found = written_by(x.shape(), [&](const gpu::Buffer& result) {
    gpu::dispatch(shaders::reverse, {x.size(0)}, {result, fenced(x)}, {});
  });
  const Array expected = x[{slice(), slice({}, {}, -1)}];
  EXPECT_EQ(sum(found != expected).item(), 0)
      << "That is how many of " << x.numel() << " are wrong. "
      << cause_in(shaders::reverse, 1,
                  "The barrier must come after the write and before the read.");
}

TEST(Reverse, EachGroupTurnsItsOwnNumbersRound) {
  NEEDS_GPU();
  expect_reversed(arange(512).reshape({2, 256}));
  EXPECT_GE(barriers_in(shaders::reverse), 1) << "A barrier() is missing. Keep to the board: only "
                                                 "that makes threads wait for it on every card.";
}

TEST(Reverse, AnyNumbers) {
  NEEDS_GPU();
  for_random_cases(
      [](Generator& random) {
        expect_reversed(whole_numbers(random, {random.integer(1, 5), 256}));
      },
      10);
}

Array sums_of(const Array& x) {
  const int64_t groups = gpu::groups_for(x.numel(), 256);
  return written_by({groups}, [&](const gpu::Buffer& sums) {
    gpu::dispatch(shaders::tree_sum, {groups}, {sums, fenced(x)}, {static_cast<int>(x.numel())});
  });
}

TEST(TreeSum, AGroupAddsUpItsNumbers) {
  NEEDS_GPU();
  EXPECT_SAME(sums_of(arange(512)), {32640, 98176})
      << cause_in(shaders::tree_sum, 1,
                  "The reach goes 128, 64, ... 1. Each round needs a barrier() of its own, which "
                  "every thread must come to, so it stands outside the `if`.");
}

TEST(TreeSum, AThreadWithNoNumberBringsZero) {
  NEEDS_GPU();
  EXPECT_SAME(sums_of(ones({259})), {256, 3})
      << "A thread beyond the end must not read x, and must not return either: it puts 0 on the "
         "board.";
}

TEST(TreeSum, ItIsATreeAndNotOneLongSum) {
  NEEDS_GPU();
  // Beside 2^24 a float cannot hold a single 1, so a running total would lose them all.
  const Array x = ones({256});
  x.set({0}, 0x1p24);
  EXPECT_GE(sums_of(x).item(), 0x1p24 + 250)
      << "Do not let one thread add up the whole board. Fold it in half, eight times.";
}

TEST(TreeSum, AnyCount) {
  NEEDS_GPU();
  for_random_cases(
      [](Generator& random) {
        const Array x = whole_numbers(random, {random.integer(2, 3000)});
        EXPECT_EQ(gpu::total(fenced(x), x.numel()), sum(x).item());
      },
      20);
}

TEST(Total, OfAMillionOnes) {
  NEEDS_GPU();
  EXPECT_EQ(gpu::total(gpu::upload(ones({1'000'000})), 1'000'000), 1e6);
}

Array softmax_of(const Array& x) {
  return written_by(x.shape(), [&](const gpu::Buffer& result) {
    gpu::dispatch(shaders::softmax, {x.size(0)}, {result, fenced(x)},
                  {static_cast<int>(x.size(1))});
  });
}

TEST(GroupSoftmax, EachRowIsSharedOut) {
  NEEDS_GPU();
  EXPECT_CLOSE(softmax_of(log(array({{1.0, 3.0}, {4.0, 1.0}}))), {{0.25, 0.75}, {0.8, 0.2}}, 1e-5)
      << "A thread has seen only its own columns. fold_group gives it the answer for the whole "
         "row, if every thread calls it.";
}

TEST(GroupSoftmax, ScoresFarFromZeroDoNoHarm) {
  NEEDS_GPU();
  EXPECT_CLOSE(softmax_of(array({{1000, 1000}, {-1000, -1000}})), full({2, 2}, 0.5), 1e-5)
      << "Take the row's largest number off each. It may be negative, so start from `lowest`.";
}

TEST(GroupSoftmax, ARowMayBeWiderThanTheGroup) {
  NEEDS_GPU();
  EXPECT_CLOSE(softmax_of(zeros({2, 1000})) * 1000, ones({2, 1000}), 1e-5)
      << "A thread may have several columns, 256 apart.";
}

TEST(GroupSoftmax, AnyRows) {
  NEEDS_GPU();
  for_random_cases(
      [](Generator& random) {
        const Array x = 20 * whole_numbers(random, {random.integer(1, 4), random.integer(1, 700)});
        x.set({0, random.integer(0, x.size(1))}, 300);
        EXPECT_CLOSE(softmax_of(x), softmax(x.to(float64), 1), 1e-5);
      },
      20);
}

}  // namespace
}  // namespace gradus::test
