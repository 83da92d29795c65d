#include <practice/no_copies.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

using practice::main_diagonal;
using practice::quarter_turn;
using practice::sliding_windows;

// Calls `check(matrix)` on views of two axes.
template <class Check>
void for_random_matrices(const Check& check) {
  for_random_cases([&](Generator& random) {
    const Array matrix = random_view(random, {random.integer(1, 8), random.integer(1, 8)});
    SCOPED_TRACE("the input has " + layout(matrix));
    check(matrix);
  });
}

TEST(NoCopies, AQuarterTurnStandsTheBottomRowOnTheLeft) {
  EXPECT_SAME(quarter_turn(array({{1, 2, 3}, {4, 5, 6}})), {{4, 1}, {5, 2}, {6, 3}})
      << "Turning {{1, 2, 3}, {4, 5, 6}} clockwise takes the bottom row to the left column.";
}

TEST(NoCopies, TheDiagonalEndsWithTheShorterAxis) {
  EXPECT_SAME(main_diagonal(counting({3, 3})), {0, 4, 8}) << "Each step is one down and one right.";
  EXPECT_SAME(main_diagonal(counting({2, 4})), {0, 5}) << "In [2, 4] the rows run out first.";
  EXPECT_EQ(main_diagonal(counting({4, 2})).shape(), Shape({2})) << "In [4, 2] the columns do.";
  EXPECT_EQ(main_diagonal(zeros({2, 2}, float32)).dtype(), float32) << "A view keeps the dtype.";
}

TEST(NoCopies, WindowsOverlap) {
  const Array numbers = array({1, 2, 3, 4}, float32);
  ASSERT_EQ(sliding_windows(numbers, 3).shape(), Shape({2, 3}))
      << "4 elements have 2 windows of width 3: the last window ends on the last element.";
  EXPECT_SAME(sliding_windows(numbers, 3), {{1, 2, 3}, {2, 3, 4}})
      << "The next window begins only one element further on.";
  EXPECT_SAME(sliding_windows(numbers, 4), {{1, 2, 3, 4}}) << "A window may be the whole vector.";
  EXPECT_THROW(sliding_windows(numbers, 5), ValueError);
  EXPECT_THROW(sliding_windows(zeros({2, 2}), 1), ShapeError);
}

TEST(NoCopies, AQuarterTurnOfAnyViewIsAView) {
  for_random_matrices([](const Array& matrix) {
    const Array turned = quarter_turn(matrix);
    ASSERT_TRUE(shares_storage(turned, matrix)) << "No number may be copied.";
    ASSERT_EQ(turned.shape(), Shape({matrix.size(1), matrix.size(0)})) << "Rows become columns.";
    for (const Ints& index : every_index(matrix.shape())) {
      ASSERT_EQ(turned.at({index[1], -1 - index[0]}), matrix.at(index))
          << "The top row becomes the last column, and so on down.";
    }
  });
}

TEST(NoCopies, TheDiagonalOfAnyViewIsAView) {
  for_random_matrices([](const Array& matrix) {
    const Array diagonal = main_diagonal(matrix);
    ASSERT_TRUE(shares_storage(diagonal, matrix)) << "No number may be copied.";
    ASSERT_EQ(diagonal.shape(), Shape({std::min(matrix.size(0), matrix.size(1))}))
        << "The diagonal ends with the shorter axis.";
    const std::string cause = "The input may be a view: use its own strides and offset.";
    ASSERT_EQ(diagonal.offset(), matrix.offset()) << cause;
    for (int64_t i = 0; i < diagonal.size(0); ++i) {
      ASSERT_EQ(offset_of({i}, diagonal.strides()), offset_of({i, i}, matrix.strides())) << cause;
    }
  });
}

TEST(NoCopies, TheWindowsOfAnyViewAreAView) {
  for_random_cases([](Generator& random) {
    const Array vector = random_view(random, {random.integer(1, 20)});
    const int64_t width = random.integer(1, vector.size(0) + 1);
    SCOPED_TRACE("the input has " + layout(vector) + "; the width is " + std::to_string(width));
    const Array windows = sliding_windows(vector, width);
    ASSERT_TRUE(shares_storage(windows, vector)) << "No number may be copied.";
    ASSERT_EQ(windows.shape(), Shape({vector.size(0) - width + 1, width}))
        << "The last window ends on the last element.";
    for (const Ints& index : every_index(windows.shape())) {
      ASSERT_EQ(windows.at(index), vector.at({index[0] + index[1]}))
          << "The input may be a view: use its own stride and offset.";
    }
  });
}

}  // namespace
}  // namespace gradus::test
