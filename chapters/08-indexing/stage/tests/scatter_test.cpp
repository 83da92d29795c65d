#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Scatter, EachGradientGoesBackToItsRow) {
  if_stopped("The list of rows has gone by the time of backward. Capture it by value.");
  ASSERT_GRADIENTS(lookup(x[0], Ints{2, 0}), Random().grid({3, 2}))
      << "Row i of the gradient belongs to row rows[i] of the table, and the rest get zeros.";
}

TEST(Scatter, ARowThatWasPickedTwiceGetsBoth) {
  ASSERT_GRADIENTS(lookup(x[0], Ints{1, 0, 1}), counting({3, 2}))
      << "With rows [1, 0, 1]. Do the gradients of a repeated row add up, or overwrite?";
}

TEST(Scatter, TheRuleHasItsOwnCopyOfTheRows) {
  const char* cause = "The caller's list may change before backward. Capture it by value.";
  Tensor table = leaf(counting({2, 1}));
  Ints rows = {1};
  Tensor picked = lookup(table, rows);
  rows[0] = 0;
  picked.backward();
  EXPECT_HOLDS(table.grad(), {2, 1}, {0, 1}) << cause;
}

TEST(Scatter, AnyRowsAgreeWithNudging) {
  const auto check = [](Random& random) {
    const Grid table = random.grid({random.integer(2, 5), random.integer(1, 4)});
    Ints rows(random.integer(6, 9));
    for (int64_t& row : rows) row = random.integer(0, table.shape[0] - 1);
    ASSERT_EQ(grid_of(lookup(leaf(table), rows)).shape.at(0), std::ssize(rows));
    ASSERT_GRADIENTS(lookup(x[0], rows), table)
        << "With rows " << text(rows) << ". Each gradient adds to the row that it came from.";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
