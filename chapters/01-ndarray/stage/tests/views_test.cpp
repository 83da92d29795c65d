#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Views, TransposeSwapsTwoAxes) {
  Array a = array(counting({2, 3}));
  const char* cause = "Swap the strides as well as the extents, and let to_vector go by them.";
  if_stopped(cause);
  EXPECT_HOLDS(a.transpose(0, 1), {3, 2}, {0, 3, 1, 4, 2, 5}) << cause;
  EXPECT_EQ(text(a.transpose(0, 1).strides()), "[1, 3]") << "A view moves no number.";
  EXPECT_HOLDS(a, counting({2, 3})) << "The array itself stays as it was.";
}

TEST(Views, NarrowKeepsSomePositionsOfOneAxis) {
  Array a = array(counting({2, 3}));
  const char* cause = "The view begins `start` strides of that axis further on.";
  EXPECT_HOLDS(a.narrow(1, 1, 2), {2, 2}, {1, 2, 4, 5}) << cause;
  EXPECT_HOLDS(a.narrow(0, 1, 1), {1, 3}, {3, 4, 5}) << cause;
  EXPECT_HOLDS(a.narrow(1, 3, 0), {2, 0}, {}) << "An empty part may start at the very end.";
}

TEST(Views, ShareTheirNumbersWithTheArray) {
  const char* cause = "A view copies no number. Does it hold the same block as its array?";
  Array a = array(counting({2, 3}));
  Array turned = a.transpose(0, 1), part = a.narrow(1, 1, 2);
  turned.set(Ints{2, 0}, 20);
  part.set(Ints{1, 0}, 40);
  EXPECT_HOLDS(a, {2, 3}, {0, 1, 20, 3, 40, 5}) << cause;
  a.set(Ints{0, 1}, 10);
  EXPECT_HOLDS(part, {2, 2}, {10, 20, 40, 5}) << cause;
}

TEST(Views, OutliveTheArrayThatTheyCameFrom) {
  if_stopped("The array has gone. Does a view own the numbers too, or only point at them?");
  Array view = array(counting({2, 2})).transpose(0, 1);
  EXPECT_HOLDS(view, {2, 2}, {0, 2, 1, 3});
}

TEST(Views, RefuseWhatIsNotThere) {
  Array a = array(counting({2, 3}));
  if_stopped("Check an axis before you use it as an index.");
  EXPECT_REFUSED(a.transpose(0, 2));
  EXPECT_REFUSED(a.narrow(2, 0, 1));
  EXPECT_REFUSED(a.narrow(1, 2, 2)) << "It is start + count that must not pass the extent.";
  EXPECT_REFUSED(a.narrow(1, -1, 1));
  EXPECT_REFUSED(a.narrow(1, 1, -1));
}

TEST(Views, TransposeSwapsAnyTwoAxes) {
  for_random_cases([](Random& random) {
    const Grid grid = random.grid(random.shape(2, 2));
    const int64_t i = random.integer(1, std::ssize(grid.shape) - 1), j = random.integer(0, i - 1);
    const auto swapped = [&](Ints list) {
      std::swap(list[i], list[j]);
      return list;
    };
    ASSERT_HOLDS(
        array(grid).transpose(i, j),
        tabulate(swapped(grid.shape), [&](const Ints& index) { return grid.at(swapped(index)); }))
        << "Axes " << i << " and " << j << " of " << text(grid.shape) << ". Swap the strides too.";
  });
}

TEST(Views, CanBeTakenOfViews) {
  const auto check = [](Random& random) {
    const Grid whole = random.grid(random.shape(1, 1));
    const int64_t axis = random.integer(0, std::ssize(whole.shape) - 1);
    const int64_t start = random.integer(0, whole.shape[axis]);
    Ints shape = whole.shape;
    shape[axis] = random.integer(0, shape[axis] - start);
    const Grid part = tabulate(shape, [&](Ints index) {
      index[axis] += start;
      return whole.at(index);
    });
    Array view = awkward(whole).narrow(axis, start, shape[axis]);
    const char* cause = "A view of a view starts from that view's offset and strides.";
    ASSERT_HOLDS(view, part) << cause;
    for (const Ints& index : every_index(shape)) ASSERT_EQ(view.at(index), part.at(index)) << cause;
  };
  for_random_cases(check, 60);
}

}  // namespace
}  // namespace stage
