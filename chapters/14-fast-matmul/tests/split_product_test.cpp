#include <gradus/split_product.hpp>
#include <tests/random_views.hpp>

namespace gradus::detail {
namespace {

constexpr int64_t unit_rows = cutting_unit.rows;
constexpr int64_t unit_columns = cutting_unit.columns;

// The piece for a result whose whole work is `times` worth_halving, or barely more.
Shape piece_for(int64_t rows, int64_t columns, int64_t times) {
  const Piece piece = split_product(rows, columns, times * worth_halving / (rows * columns) + 1);
  return {piece.rows, piece.columns};
}

TEST(SplitProduct, LittleWorkStaysInOnePiece) {
  const Piece piece = split_product(100, 200, (worth_halving - 1) / (100 * 200));
  EXPECT_EQ(Shape({piece.rows, piece.columns}), Shape({100, 200}))
      << "A piece that is not cut is not rounded either.";
}

TEST(SplitProduct, JustEnoughWorkIsHalved) {
  EXPECT_LT(split_product(1, worth_halving, 1).columns, worth_halving)
      << "The rule says `worth_halving` steps or more.";
}

TEST(SplitProduct, TheLongerSideIsHalved) {
  EXPECT_EQ(piece_for(10, 4 * unit_columns, 1), Shape({10, 2 * unit_columns}));
  EXPECT_EQ(piece_for(100 * unit_rows, 70, 1), Shape({50 * unit_rows, 70}));
  const int64_t side = 2 * unit_rows * unit_columns;
  EXPECT_EQ(piece_for(side, side, 1), Shape({side, side / 2})) << "In a tie, cut the columns.";
}

TEST(SplitProduct, AHalfIsAWholeNumberOfUnits) {
  EXPECT_EQ(piece_for(1, 2 * unit_columns + 1, 1), Shape({1, 2 * unit_columns}))
      << "A half is rounded up, or two pieces would not cover the whole.";
  EXPECT_EQ(piece_for(3 * unit_rows, 1, 1), Shape({2 * unit_rows, 1}))
      << "A half is rounded up, and rows have a unit of their own.";
}

TEST(SplitProduct, PiecesGrowAsTheCubeRootOfTheWork) {
  const int64_t side = 4 * unit_rows * unit_columns;
  const char* cause = "It takes eight times the work to earn one more halving.";
  EXPECT_EQ(piece_for(side, side, 6), Shape({side, side / 2})) << cause;
  EXPECT_EQ(piece_for(side, side, 8), Shape({side / 2, side / 2})) << cause;
  EXPECT_EQ(piece_for(side, side, 64), Shape({side / 2, side / 4})) << cause;
}

TEST(SplitProduct, ASideOfOneUnitOrLessIsLeftAlone) {
  EXPECT_EQ(piece_for(2, 3, 512), Shape({2, 3})) << "Rounding up must not make a piece grow.";
  EXPECT_EQ(piece_for(2 * unit_rows, unit_columns, 1), Shape({unit_rows, unit_columns}))
      << "If the columns cannot be cut, the rows may be.";
}

TEST(SplitProduct, EveryCutFallsBetweenUnits) {
  test::for_random_cases([](Generator& random) {
    const int64_t rows = random.integer(1, 5000), columns = unit_columns + random.integer(1, 5000);
    const int64_t cost = random.integer(1, 5000);
    SCOPED_TRACE(testing::Message() << rows << " by " << columns << ", at a cost of " << cost);
    const Piece piece = split_product(rows, columns, cost);
    const auto fits = [](int64_t part, int64_t whole, int64_t unit) {
      return part == whole || (part > 0 && part < whole && part % unit == 0);
    };
    EXPECT_TRUE(fits(piece.rows, rows, unit_rows)) << "A piece has " << piece.rows << " rows.";
    EXPECT_TRUE(fits(piece.columns, columns, unit_columns))
        << "A piece has " << piece.columns << " columns.";
    EXPECT_EQ(piece.rows < rows || piece.columns < columns, rows * columns * cost >= worth_halving)
        << "A result is cut if its work is `worth_halving` steps or more, and only then.";
  });
}

TEST(SplitProduct, OneCutShortensOnlyTheLongerSide) {
  test::for_random_cases([](Generator& random) {
    const int64_t least = std::max(unit_rows, unit_columns) + 1;
    const int64_t rows = random.integer(least, 600), columns = random.integer(least, 600);
    SCOPED_TRACE(testing::Message() << rows << " by " << columns << ", worth halving once");
    const Shape piece = piece_for(rows, columns, 1);
    EXPECT_EQ(piece[0]<rows, rows> columns) << "Cut the rows only if they are the longer side.";
    EXPECT_EQ(piece[1] < columns, columns >= rows) << "In a tie, cut the columns.";
    EXPECT_GE(2 * numel(piece), rows * columns) << "A half is rounded up.";
  });
}

TEST(SplitProduct, AStripIsHalvedAgainForEachEightfoldOfWork) {
  test::for_random_cases([](Generator& random) {
    const int64_t rows = random.integer(1, unit_rows + 1), halvings = random.integer(1, 5);
    const int64_t wanted = random.integer(2, 20) * unit_columns;
    const int64_t columns = (wanted - random.integer(0, unit_columns)) << halvings;
    const int64_t times = random.integer(1, 7) << (3 * (halvings - 1));
    EXPECT_EQ(piece_for(rows, columns, times), Shape({rows, wanted}))
        << rows << " by " << columns << ", with " << times << " times `worth_halving` steps. "
        << "It takes eight times the work to earn one more halving, and a half is rounded up.";
  });
}

}  // namespace
}  // namespace gradus::detail
