#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Sums, DropTheirAxisOrKeepItAsOne) {
  Tensor x = leaf({2, 3}, {1, 2, 3, 4, 5, 6});
  EXPECT_HOLDS(sum(x, 1, true), {2, 1}, {6, 15}) << "With keepdims the axis stays, with extent 1.";
  EXPECT_HOLDS(sum(x, 0, false), {3}, {5, 7, 9}) << "Without keepdims the axis goes.";
  EXPECT_HOLDS(sum(leaf(counting({1, 3})), 1, false), {1}, {3}) << "Only that axis goes.";
  EXPECT_HOLDS(sum(leaf(counting({2, 0})), 1, false), {2}, {0, 0}) << "A sum of nothing is 0.";
  if_stopped("Check an axis before you use it as an index.");
  EXPECT_REFUSED(sum(x, 2, false));
}

TEST(Sums, AMeanDividesByTheExtentOfItsAxis) {
  const char* cause = "Divide by the extent of that one axis.";
  Tensor x = leaf({2, 3}, {1, 2, 3, 4, 5, 6});
  EXPECT_HOLDS(mean(x, 0, false), {3}, {2.5, 3.5, 4.5}) << cause;
  EXPECT_HOLDS(mean(x, 1, true), {2, 1}, {2, 5}) << cause;
}

TEST(Sums, HaveGradientsAlongEveryAxis) {
  const Grid cube = Random().grid({2, 2, 2});
  for (const int64_t axis : {0, 1, 2}) {
    for (const bool keep : {true, false}) {
      const char* cause = "Put the axis back before you stretch the gradient along it.";
      ASSERT_GRADIENTS(sum(x[0], axis, keep), cube) << cause;
      ASSERT_GRADIENTS(mean(x[0], axis, keep), cube) << cause;
    }
  }
}

TEST(Sums, AlongAnyAxisAreThoseOfSumTo) {
  const auto check = [](Random& random) {
    const Grid a = random.grid(random.shape(1, 1));
    const int64_t axis = random.integer(0, std::ssize(a.shape) - 1);
    SCOPED_TRACE("axis " + std::to_string(axis) + " of shape " + text(a.shape));
    Ints kept = a.shape, dropped = a.shape;
    kept[axis] = 1;
    dropped.erase(dropped.begin() + axis);
    const Doubles totals = grid_of(sum_to(array(a), kept)).values;
    ASSERT_HOLDS(sum(leaf(a), axis, true), kept, totals) << "With keepdims the axis stays.";
    ASSERT_HOLDS(sum(leaf(a), axis, false), dropped, totals) << "Without keepdims the axis goes.";
    ASSERT_GRADIENTS(sum(x[0], axis, false), a)
        << "Put the axis back before you stretch the gradient.";
  };
  for_random_cases(check, 10);
}

TEST(Sums, TheMeanOfAnyAxisTimesItsExtentIsItsSum) {
  const auto check = [](Random& random) {
    const Grid a = random.grid(random.shape(1, 1));
    const int64_t axis = random.integer(0, std::ssize(a.shape) - 1);
    SCOPED_TRACE("axis " + std::to_string(axis) + " of shape " + text(a.shape));
    const bool keep = random.integer(0, 1) == 0;
    Ints kept = a.shape;
    kept[axis] = 1;
    Grid means = grid_of(sum_to(array(a), kept));
    for (double& value : means.values) value /= a.shape[axis];
    if (!keep) means.shape.erase(means.shape.begin() + axis);
    ASSERT_HOLDS(mean(leaf(a), axis, keep), means) << "Divide by the extent of that one axis.";
    ASSERT_GRADIENTS(mean(x[0], axis, keep), a) << "Is the division part of the graph?";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
