#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Strides, CountTheElementsBetweenNeighbours) {
  const char* cause = "The last stride is 1. Each other is the next stride times the next extent.";
  EXPECT_EQ(text(array(counting({2, 3})).strides()), "[3, 1]") << cause;
  EXPECT_EQ(text(array(counting({2, 3, 4})).strides()), "[12, 4, 1]") << cause;
  EXPECT_EQ(text(array(counting({})).strides()), "[]");
}

TEST(Strides, LeadSetToOneElement) {
  Array a = array(counting({2, 3}));
  a.set(Ints{1, 0}, 9);
  EXPECT_HOLDS(a, {2, 3}, {0, 1, 2, 9, 4, 5});
}

TEST(Strides, AnIndexThatNamesNoElementIsRefused) {
  Array a = array(counting({2, 3}));
  const char* cause = "Check each position against its own extent, and not only the total.";
  EXPECT_REFUSED(a.at(Ints{0, 3})) << cause;
  EXPECT_REFUSED(a.at(Ints{1, -1})) << cause;
  EXPECT_REFUSED(a.set(Ints{2, 0}, 9)) << cause;
  EXPECT_REFUSED(a.at(Ints{1})) << "An index has one position for each axis.";
}

TEST(Strides, LeadAtToEachElement) {
  for_random_cases([](Random& random) {
    const Grid grid = random.grid(random.shape(0, 1));
    Array a = array(grid);
    for (const Ints& index : every_index(grid.shape)) {
      ASSERT_EQ(a.at(index), grid.at(index))
          << "At " << text(index) << " of shape " << text(grid.shape)
          << ". Add up each position times the stride of its axis.";
    }
  });
}

TEST(Strides, LeadSetToAnyElement) {
  for_random_cases([](Random& random) {
    Grid grid = random.grid(random.shape(1, 1));
    Array a = array(grid);
    const int64_t place = random.integer(0, std::ssize(grid.values) - 1);
    const Ints index = every_index(grid.shape)[place], strides = a.strides();
    ASSERT_EQ(strides.size(), index.size()) << "There is one stride for each axis.";
    EXPECT_EQ(std::inner_product(index.begin(), index.end(), strides.begin(), int64_t{0}), place)
        << "Strides " << text(strides) << " do not lead to " << text(index) << " of shape "
        << text(grid.shape) << ".";
    a.set(index, grid.values[place] = -1);
    EXPECT_HOLDS(a, grid) << "Setting " << text(index) << " changes that element alone.";
  });
}

}  // namespace
}  // namespace stage
