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

TEST(Lookup, CopiesAnyRowsOfAnyTable) {
  for_random_cases([](Random& random) {
    const Grid table = random.grid({random.integer(2, 5), random.integer(1, 4)});
    Ints rows(random.integer(1, 6));
    for (int64_t& row : rows) row = random.integer(0, table.shape[0] - 1);
    const auto picked = [&](const Ints& i) { return table.at({rows[i[0]], i[1]}); };
    ASSERT_HOLDS(lookup(Tensor(awkward(table)), rows),
                 tabulate({std::ssize(rows), table.shape[1]}, picked))
        << "With rows " << text(rows) << ". " << of_views;
  });
}

}  // namespace
}  // namespace stage
