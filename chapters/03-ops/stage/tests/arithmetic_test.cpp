#include <stage/arrays.hpp>

namespace stage {
namespace {

TEST(Arithmetic, GoesElementByElement) {
  Array a = array({2}, {6, 8}), b = array({2}, {3, 2});
  EXPECT_HOLDS(a + b, {2}, {9, 10});
  EXPECT_HOLDS(a - b, {2}, {3, 6}) << "It is the left minus the right, and a is still [6, 8].";
  EXPECT_HOLDS(a * b, {2}, {18, 16});
  EXPECT_HOLDS(a / b, {2}, {2, 4}) << "It is the left over the right.";
}

TEST(Arithmetic, StretchesEitherSide) {
  EXPECT_HOLDS(array({2, 1}, {10, 20}) - array({3}, {1, 2, 3}), {2, 3}, {9, 8, 7, 19, 18, 17})
      << "Stretch both operands to their common shape.";
  EXPECT_REFUSED(array(counting({2, 3})) + array(counting({2})));
}

TEST(Arithmetic, GivesNumbersOfItsOwn) {
  Array a = array({2}, {1, 2}), zero = array(Ints(), {0});
  (a + zero).set(Ints{0}, 9);
  EXPECT_HOLDS(a, {2}, {1, 2}) << "A result must not share its numbers with an operand.";
}

TEST(Arithmetic, WorksOnAnyViews) {
  const auto check = [](Random& random) {
    const Ints largest = random.shape(0, 0);
    const Grid a = random.grid(random.stretching_to(largest));
    const Grid b = random.grid(random.stretching_to(largest));
    const auto difference = [&](const Ints& i) { return stretched_at(a, i) - stretched_at(b, i); };
    ASSERT_HOLDS(awkward(a) - awkward(b),
                 tabulate(mine::broadcast_shapes(a.shape, b.shape), difference))
        << of_views;
  };
  for_random_cases(check, 60);
}

TEST(Arithmetic, EachOpUndoesItsOppositeOnAnyNumbers) {
  for_random_cases([](Random& random) {
    const Grid a = random.grid(random.shape(0, 1)), b = random.grid(a.shape);
    const Grid sum = tabulate(a.shape, [&](const Ints& i) { return a.at(i) + b.at(i); });
    const Grid product = tabulate(a.shape, [&](const Ints& i) { return a.at(i) * b.at(i); });
    ASSERT_HOLDS(array(a) + array(b), sum) << "In a + b.";
    ASSERT_HOLDS(array(sum) - array(b), a) << "It is the left minus the right.";
    ASSERT_HOLDS(array(a) * array(b), product) << "In a * b.";
    ASSERT_HOLDS(array(product) / array(b), a) << "It is the left over the right.";
  });
}

}  // namespace
}  // namespace stage
