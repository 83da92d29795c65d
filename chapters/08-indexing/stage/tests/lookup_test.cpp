#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Lookup, CopiesTheRowsInTheOrderAskedFor) {
  const char* cause = "Row i of the result is row rows[i] of the table.";
  EXPECT_HOLDS(lookup(leaf(counting({3, 2})), Ints{2, 0, 2}), {3, 2}, {4, 5, 0, 1, 4, 5}) << cause;
  EXPECT_HOLDS(lookup(Tensor(awkward(counting({3, 2}))), Ints{1}), {1, 2}, {2, 3}) << of_views;
  EXPECT_HOLDS(lookup(leaf(counting({3, 2})), Ints()), {0, 2}, {});
}

TEST(Lookup, RefusesARowThatIsNotThere) {
  const char* cause = "A row's number is at least 0, and less than the number of rows.";
  if_stopped(cause);
  EXPECT_REFUSED(lookup(leaf(counting({3, 2})), Ints{3})) << cause;
  EXPECT_REFUSED(lookup(leaf(counting({3, 2})), Ints{-1})) << cause;
}

}  // namespace
}  // namespace stage
