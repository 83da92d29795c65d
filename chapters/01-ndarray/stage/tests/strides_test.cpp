#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Strides, CountTheElementsBetweenNeighbours) {
  const char* cause = "The last stride is 1. Each other is the next stride times the next extent.";
  EXPECT_EQ(text(array(counting({2, 3})).strides()), "[3, 1]") << cause;
  EXPECT_EQ(text(array(counting({2, 3, 4})).strides()), "[12, 4, 1]") << cause;
  EXPECT_EQ(text(array(counting({})).strides()), "[]");
}

TEST(Strides, LeadAtToEachElement) {
  Random random;
  for (int trial = 0; trial < 30; ++trial) {
    const Grid grid = random.grid(random.shape(0, 1));
    Array a = array(grid);
    for (const Ints& index : every_index(grid.shape)) {
      ASSERT_EQ(a.at(index), grid.at(index))
          << "At " << text(index) << " of shape " << text(grid.shape)
          << ". Add up each position times the stride of its axis.";
    }
  }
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

}  // namespace
}  // namespace stage
