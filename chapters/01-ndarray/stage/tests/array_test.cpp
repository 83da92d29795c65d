#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Array, GivesBackItsShapeAndItsValues) {
  EXPECT_HOLDS(array({2, 3}, {1, 2, 3, 4, 5, 6}), {2, 3}, {1, 2, 3, 4, 5, 6});
}

TEST(Array, WithNoAxesHoldsOneNumber) {
  EXPECT_HOLDS(array(Ints(), {7}), Ints(), {7}) << "The product of no extents is 1.";
}

TEST(Array, WithAnEmptyAxisHoldsNone) { EXPECT_HOLDS(array({2, 0}, Doubles()), {2, 0}, {}); }

TEST(Array, RefusesValuesThatDoNotFillTheShape) {
  const char* cause = "The number of values must be the product of the extents.";
  EXPECT_REFUSED(array({2, 3}, {1, 2, 3, 4, 5})) << cause;
  EXPECT_REFUSED(array({2}, {1, 2, 3})) << cause;
  EXPECT_REFUSED(array(Ints(), Doubles())) << cause;
}

TEST(Array, RefusesANegativeExtent) {
  EXPECT_REFUSED(array({-1, -2}, {1, 2})) << "Two negative extents have a positive product.";
}

TEST(Array, OfAnyShapeTakesJustTheValuesThatFillIt) {
  for_random_cases([](Random& random) {
    Grid grid = random.grid(random.shape(0, 1));
    ASSERT_HOLDS(array(grid), grid) << "Keep the shape and the values as they came.";
    grid.values.push_back(1);
    EXPECT_REFUSED(array(grid)) << "That is one value too many for shape " << text(grid.shape)
                                << ".";
  });
}

}  // namespace
}  // namespace stage
