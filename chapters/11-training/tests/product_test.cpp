#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <gradus/product.hpp>
#include <vector>

namespace gradus {
namespace {

TEST(RawMatrix, ABlockStopsAtTheEdgesAndATransposeSwapsTheSteps) {
  float memory[] = {1, 2, 3, 4, 5, 6};
  const Matrix<float> matrix = {memory, 2, 3, 3, 1};
  const Matrix<const float> corner = matrix.block(1, 1, 5, 5);
  EXPECT_EQ(corner.rows, 1);
  EXPECT_EQ(corner.columns, 2);
  EXPECT_EQ(corner(0, 1), 6);
  EXPECT_EQ(matrix.block(0, 0, 1, 2).columns, 2);
  EXPECT_EQ(matrix.transposed().rows, 3);
  EXPECT_EQ(matrix.transposed()(2, 0), 3);
}

TEST(RawMatrix, EveryBlockIsWhatWasAskedForOrWhatIsLeft) {
  float memory[12] = {};
  const Matrix<float> matrix = {memory, 3, 4, 4, 1};
  for (int64_t i = 0; i < 3; ++i) {
    for (int64_t j = 0; j < 4; ++j) {
      for (int64_t side = 1; side <= 5; ++side) {
        SCOPED_TRACE(testing::Message() << "up to " << side << " from " << i << ", " << j);
        const Matrix<float> block = matrix.block(i, j, side, side);
        ASSERT_EQ(block.rows, std::min(side, 3 - i));
        ASSERT_EQ(block.columns, std::min(side, 4 - j));
      }
    }
  }
}

template <class T>
void expect_overwritten() {
  const T a[] = {1, 2, 3, 4, 5, 6}, b[] = {7, 8, 9, 10, 11, 12};
  std::vector<T> out(4, NAN);
  compute(Product<T>{{out.data(), 2, 2, 2, 1}, {a, 2, 3, 3, 1}, {b, 3, 2, 2, 1}});
  EXPECT_EQ(out, (std::vector<T>{58, 64, 139, 154})) << "What out held must not be read.";
}

TEST(RawProduct, OverwritesUnlessToldOtherwise) {
  expect_overwritten<float>();
  expect_overwritten<double>();
}

TEST(RawProduct, TouchesNothingBetweenTheRowsOfItsOutput) {
  const float a[] = {1, 2, 3, 4}, b[] = {5, 6, 7, 8};
  std::vector<float> out(7, 100);
  Product<float> product = {{&out[1], 2, 2, 3, 1}, {a, 2, 2, 2, 1}, {b, 2, 2, 2, 1}};
  product.output = Output::add_to;
  compute(product);
  EXPECT_EQ(out, (std::vector<float>{100, 119, 122, 100, 143, 150, 100}));
  product.output = Output::overwrite;
  compute(product);
  EXPECT_EQ(out, (std::vector<float>{100, 19, 22, 100, 43, 50, 100}));
}

TEST(RawProduct, AFactorMayHaveAnySteps) {
  const double numbers[] = {1, 2, 3, 4};
  const auto squared = [](Matrix<const double> matrix) {
    std::vector<double> out(4);
    compute(Product<double>{{out.data(), 2, 2, 2, 1}, matrix, matrix});
    return out;
  };
  using Numbers = std::vector<double>;
  EXPECT_EQ(squared({numbers, 2, 2, 1, 2}), (Numbers{7, 15, 10, 22})) << "[[1, 3], [2, 4]]";
  EXPECT_EQ(squared({numbers + 3, 2, 2, -2, -1}), (Numbers{22, 15, 10, 7})) << "[[4, 3], [2, 1]]";
  EXPECT_EQ(squared({numbers, 2, 2, 0, 1}), (Numbers{3, 6, 3, 6})) << "[[1, 2], [1, 2]]";
  EXPECT_EQ(squared({numbers, 2, 2, 1, 1}), (Numbers{5, 8, 8, 13})) << "[[1, 2], [2, 3]]";
}

TEST(RawProduct, ZeroTimesInfinityIsNotSkipped) {
  const float zero = 0, infinity = INFINITY;
  float out = 0;
  compute(Product<float>{{&out, 1, 1, 1, 1}, {&zero, 1, 1, 1, 1}, {&infinity, 1, 1, 1, 1}});
  EXPECT_TRUE(std::isnan(out));
}

}  // namespace
}  // namespace gradus
