#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Reshape, KeepsTheOrderOfTheElements) {
  EXPECT_HOLDS(array(counting({2, 3})).reshape(Ints{3, 1, 2}), counting({3, 1, 2}));
  EXPECT_HOLDS(array({1, 1}, {7}).reshape(Ints()), Ints(), {7});
  EXPECT_HOLDS(array(counting({2, 0})).reshape(Ints{0, 5}), {0, 5}, {});
}

TEST(Reshape, SharesTheNumbersOfAContiguousArray) {
  Array a = array(counting({3, 2}));
  a.reshape(Ints{6}).set(Ints{1}, 10);
  EXPECT_EQ(a.at(Ints{0, 1}), 10)
      << "These numbers are already in order, so there is no need to copy.";
  a.narrow(0, 1, 2).reshape(Ints{4}).set(Ints{3}, 50);
  EXPECT_HOLDS(a, {3, 2}, {0, 10, 2, 3, 4, 50}) << "Whole rows are contiguous too, from an offset.";
}

TEST(Reshape, ReadsAViewInItsOwnOrder) {
  const char* cause = "New strides cannot describe this. If it is not contiguous, copy it first.";
  Array a = array(counting({2, 3}));
  EXPECT_HOLDS(a.transpose(0, 1).reshape(Ints{6}), {6}, {0, 3, 1, 4, 2, 5}) << cause;
  EXPECT_HOLDS(a.narrow(1, 0, 2).reshape(Ints{4}), {4}, {0, 1, 3, 4}) << cause;
}

TEST(Reshape, RefusesAnotherNumberOfElements) {
  EXPECT_REFUSED(array(counting({2, 3})).reshape(Ints{4, 2}));
  EXPECT_REFUSED(array(counting({2, 3})).reshape(Ints{5}));
}

TEST(Reshape, OfAnyContiguousArrayIsAView) {
  for_random_cases([](Random& random) {
    Grid grid = random.grid(random.shape(2, 1));
    const Ints flat = {std::ssize(grid.values)};
    Array a = array(grid);
    Array row = a.reshape(flat);
    ASSERT_HOLDS(row, flat, grid.values) << "The order stays row after row.";
    row.set(Ints{0}, grid.values[0] = -1);
    ASSERT_HOLDS(a, grid) << "These numbers are already in order, so there is no need to copy.";
  });
}

TEST(Reshape, ReadsAnyViewInItsOwnOrder) {
  for_random_cases([](Random& random) {
    const Grid grid = random.grid(random.shape(1, 0));
    const Ints reversed(grid.shape.rbegin(), grid.shape.rend());
    ASSERT_HOLDS(awkward(grid).reshape(reversed), reversed, grid.values)
        << "From a view of shape " << text(grid.shape)
        << ". If it is not contiguous, copy it first.";
  });
}

}  // namespace
}  // namespace stage
