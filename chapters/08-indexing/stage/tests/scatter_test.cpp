#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Scatter, EachGradientGoesBackToItsRow) {
  if_stopped("The list of rows has gone by the time of backward. Capture it by value.");
  ASSERT_GRADIENTS(lookup(x[0], Ints{2, 0}), Random().grid({3, 2}))
      << "Row i of the gradient belongs to row rows[i] of the table, and the rest get zeros.";
}

TEST(Scatter, ARowThatWasPickedTwiceGetsBoth) {
  Random random;
  Ints rows(8);
  for (int64_t& row : rows) row = random.integer(0, 2);
  ASSERT_GRADIENTS(lookup(x[0], rows), random.grid({4, 2}))
      << "With rows " << text(rows) << ". Do the gradients of a repeated row add up, or overwrite?";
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

}  // namespace
}  // namespace stage
