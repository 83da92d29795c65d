#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Stretch, RepeatsARowAndAColumn) {
  if_stopped("A step along a stretched axis must go nowhere. Is its stride 0?");
  EXPECT_HOLDS(broadcast_to(array({3}, {1, 2, 3}), Ints{2, 3}), {2, 3}, {1, 2, 3, 1, 2, 3})
      << "A new axis goes on the left, with stride 0.";
  EXPECT_HOLDS(broadcast_to(array({2, 1}, {1, 2}), Ints{2, 3}), {2, 3}, {1, 1, 1, 2, 2, 2})
      << "An axis of extent 1 gets stride 0.";
}

TEST(Stretch, CopiesNothing) {
  const char* cause = "It is a view: the same numbers, read with a stride of 0.";
  Array row = array({3}, {1, 2, 3});
  Array rows = broadcast_to(row, Ints{2, 3});
  row.set(Ints{0}, 9);
  EXPECT_HOLDS(rows, {2, 3}, {9, 2, 3, 9, 2, 3}) << cause;
  EXPECT_EQ(text(rows.strides()), "[0, 1]") << cause;
}

TEST(Stretch, NeverShrinks) {
  const char* cause = "Only the array may stretch. The shape that is asked for is fixed.";
  if_stopped(cause);
  EXPECT_REFUSED(broadcast_to(array(counting({3})), Ints{1})) << cause;
  EXPECT_REFUSED(broadcast_to(array(counting({2, 3})), Ints{3})) << cause;
  EXPECT_REFUSED(broadcast_to(array(counting({2})), Ints{2, 4})) << cause;
}

TEST(Stretch, WorksOnAnyView) {
  const auto check = [](Random& random) {
    const Ints shape = random.shape(0, 0);
    const Grid grid = random.grid(random.stretching_to(shape));
    const Grid expected = tabulate(shape, [&](const Ints& i) { return stretched_at(grid, i); });
    ASSERT_HOLDS(broadcast_to(awkward(grid), shape), expected) << of_views;
    const Ints flat = {std::ssize(expected.values)};
    ASSERT_HOLDS(broadcast_to(array(grid), shape).reshape(flat), flat, expected.values)
        << "A stretched array is not contiguous, so reshape must copy it.";
  };
  for_random_cases(check, 60);
}

}  // namespace
}  // namespace stage
