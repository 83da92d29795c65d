#include <tests/costs.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

TEST(Index, APositionDropsItsAxis) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(a[1], {4, 5, 6}) << "a[1]: move the offset, and keep the later axes whole.";
  EXPECT_SAME(a[{1, 2}], 6) << "a[1, 2]: two positions leave no axes.";
  EXPECT_SAME(a[{slice(), 1}], {2, 5}) << "a[:, 1]: the axis that stays keeps its stride.";
  EXPECT_SAME(a[{-1, -3}], 4) << "a[-1, -3]: negative positions count from the end.";
  EXPECT_SAME(a.index({}), a) << "No indices at all pick everything.";
}

TEST(Index, ASliceKeepsItsAxis) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(a[{slice(), slice(1, none)}], {{2, 3}, {5, 6}})
      << "a[:, 1:]: the slice's first position moves the offset.";
  EXPECT_SAME(a[{slice(), slice(none, none, 2)}], {{1, 3}, {4, 6}})
      << "a[:, ::2]: the step multiplies the stride.";
  EXPECT_SAME(a[slice(1, 2)], {{4, 5, 6}}) << "a[1:2]: a slice of one row is still a matrix.";
  EXPECT_EQ(a[slice(1, 1)].shape(), Shape({0, 3})) << "a[1:1]: a slice may be empty.";
}

TEST(Index, ANegativeStepWalksBackwards) {
  EXPECT_SAME(counting({5})[slice(9, 0, -2)], {4, 2}) << "[9:0:-2]: resolve() knows the rules.";
  EXPECT_SAME(counting({3, 2})[slice(none, none, -1)], {{4, 5}, {2, 3}, {0, 1}})
      << "[::-1]: start at the last row, with a negative stride.";
}

TEST(Index, AViewOfAViewStartsWhereTheFirstOneDid) {
  const Array a = array({{1, 2}, {3, 4}, {5, 6}});
  EXPECT_SAME(a[2][1], 6) << "a[2][1]: add to the input's offset; do not start from 0.";
  EXPECT_SAME(a.T()[1], {2, 4, 6}) << "a.T()[1]: use the input's strides, not contiguous ones.";
}

TEST(Index, TheResultSharesItsNumbersWithTheInput) {
  const Array a = zeros({2, 3});
  a[{slice(), slice(none, none, 2)}].set({1, 1}, 9);
  a[{0, 1}].set({}, 8);
  a.narrow(1, 0, 2).set({1, 0}, 7);
  EXPECT_SAME(a, {{0, 8, 0}, {7, 0, 9}}) << "Writes to a view must reach `a`: do not copy.";
}

TEST(Index, NarrowTakesACountAlongOneAxis) {
  const Array a = counting({2, 4});
  EXPECT_SAME(a.narrow(1, 1, 2), {{1, 2}, {5, 6}}) << "The last argument is a count, not a stop.";
  EXPECT_SAME(a.narrow(0, 1, 1), {{4, 5, 6, 7}}) << "The axis stays, even with a count of 1.";
  EXPECT_SAME(a.narrow(-1, 2, 2), {{2, 3}, {6, 7}}) << "Axis -1 is the last.";
  EXPECT_EQ(a.narrow(1, 4, 0).shape(), Shape({2, 0})) << "A count of 0 fits even at the end.";
}

TEST(Index, WhatLiesOutsideTheArrayIsRefused) {
  const Array a = counting({2, 3});
  EXPECT_THROW(a[2], Error) << "Axis 0 has positions 0 and 1: see wrap_index.";
  EXPECT_TRUE(throws_with<IndexError>("axis 1, of extent 3", [&] {
    return a[{0, -4}];
  })) << "Axis 1 counts back only as far as -3. Give wrap_index the extent and the axis.";
  EXPECT_THROW(a.index({0, 0, 0}), Error) << "Three indices are too many for two axes.";
  EXPECT_THROW(a.narrow(1, 2, 2), Error) << "Only 1 position is left; a slice would not say so.";
  EXPECT_THROW(a.narrow(1, 1, -1), Error) << "A count cannot be negative.";
  EXPECT_THROW(a.narrow(2, 0, 1), Error) << "There is no axis 2.";
}

TEST(Index, LargeArraysNeed64Bits) {
  const int64_t billion = 1'000'000'000;
  const Array a = layout_only({10, 5 * billion}, {5 * billion, 1});
  ASSERT_EQ(a[3].offset(), 15 * billion) << "Row 3 of " << layout(a) << ". Is your offset an int?";
  const Array part = a[{slice(1, none, 2), slice(billion, none)}];
  EXPECT_EQ(part.offset(), 6 * billion) << "a[1::2, 1000000000:]. Is your offset an int?";
  EXPECT_EQ(part.shape(), Shape({5, 4 * billion})) << "Is an extent or a count an int?";
  EXPECT_EQ(part.strides(), Strides({10 * billion, 1})) << "Is a stride an int?";
  EXPECT_EQ(a[0][-1].offset(), 5 * billion - 1) << "a[0][-1]. Is a position an int?";
}

TEST(Index, APositionOnEveryAxisOfAnyViewLeavesOneElement) {
  for_random_views(1, [](const Array& a, Generator& random) {
    Ints index;
    for (const int64_t extent : a.shape()) index.push_back(random.integer(-extent, extent));
    EXPECT_SAME(a.index(std::vector<Index>(index.begin(), index.end())), a.at(index))
        << "At " << index << ". Each position drops its axis, and moves the input's offset.";
  });
}

TEST(Index, AnyViewGivesTheElementsThatWereAskedFor) {
  for_random_views(1, [](const Array& a, Generator& random) {
    // Choose an element, and ask for it on each axis by position or by a slice that begins there.
    std::vector<Index> picks;
    Ints first;
    Ints steps;  // 0 for a position
    testing::Message asked;
    for (const int64_t extent : a.shape()) {
      const int64_t start = random.integer(0, extent);
      const int64_t step = random.integer(-2, 3);
      picks.push_back(step == 0 ? Index(start) : Index(slice(start, none, step)));
      first.push_back(start);
      steps.push_back(step);
      asked << " " << start << (step == 0 ? "" : "::" + std::to_string(step));
    }
    SCOPED_TRACE("the indices are" + asked.GetString());
    const Array view = a.index(picks);
    ASSERT_EQ(view.ndim(), a.ndim() - std::count(steps.begin(), steps.end(), 0))
        << "Each slice keeps an axis.";
    ASSERT_GT(view.numel(), 0) << "Each of these slices picks at least its start.";
    for (const Ints& index : every_index(view.shape())) {
      Ints source = first;
      for (int64_t axis = 0, kept = 0; axis < a.ndim(); ++axis) {
        if (steps[axis] != 0) source[axis] += steps[axis] * index[kept++];
      }
      ASSERT_EQ(view.at(index), a.at(source))
          << "Element " << index << " should be the input's " << source
          << ". The offset moves by the input's stride, before the step scales it.";
    }
  });
}

TEST(Slices, EndsFollowPythonsRules) {
  const Array a = counting({5});
  EXPECT_SAME(a[slice(-3, -1)], {2, 3});
  EXPECT_SAME(a[slice(-99, 99, 3)], {0, 3});
  EXPECT_SAME(a[slice(2, -99, -1)], {2, 1, 0});
  EXPECT_SAME(a[slice(none, 1, -2)], {4, 2});
  EXPECT_EQ(resolve(slice(3, 1), 5).count, 0);
  EXPECT_EQ(resolve(slice(none, -1, -1), 5).count, 0) << "A stop of -1 is the last element.";
  EXPECT_EQ(resolve(slice(none, none, -1), 0).count, 0);
  EXPECT_SAME(a.narrow(0, -2, 2), {3, 4});
}

TEST(Slices, ExtremeNumbersDoNotOverflow) {
  const Array a = counting({3, 2});
  EXPECT_SAME(a[slice(INT64_MIN, INT64_MAX, INT64_MAX)], {{0, 1}});
  EXPECT_SAME(a[slice(INT64_MAX, INT64_MIN, INT64_MIN)], {{4, 5}});
  EXPECT_THROW(a.narrow(0, 1, INT64_MAX), IndexError);
}

TEST(Slices, ARefusalNamesTheCause) {
  const Array a = counting({2, 3});
  EXPECT_TRUE(throws_with<ValueError>("step cannot be 0", [&] { return a[slice(0, 2, 0)]; }));
  EXPECT_TRUE(throws_with<IndexError>("axis 1, of extent 3", [&] { return a[{0, 3}]; }));
  EXPECT_TRUE(throws_with<IndexError>("too many for shape [2, 3]", [&] { return a[{0, 0, 0}]; }));
  EXPECT_TRUE(throws_with<IndexError>("narrow: axis 1 of shape [2, 3] does not have 2 positions",
                                      [&] { return a.narrow(1, 2, 2); }));
}

// `a[0] = b` would only change a temporary handle.
static_assert(!std::is_assignable_v<decltype(Array()[0]), Array>);

}  // namespace
}  // namespace gradus::test
