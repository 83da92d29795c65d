#include <fmt/ranges.h>

#include <gradus/print.hpp>
#include <sstream>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

TEST(Print, RowsLineUpAndBlocksStandApart) {
  EXPECT_EQ(to_string(array(7)), "array(7)");
  EXPECT_EQ(to_string(array({{1, -20}, {300, 4}}).T()),
            "array([[  1, 300],\n"
            "       [-20,   4]])");
  EXPECT_EQ(to_string(counting({2, 2, 2})),
            "array([[[0, 1],\n"
            "        [2, 3]],\n"
            "\n"
            "       [[4, 5],\n"
            "        [6, 7]]])");
}

TEST(Print, AllTheNumbersShareOneNotation) {
  EXPECT_EQ(to_string(array({1.0, 20.0})), "array([ 1., 20.])");
  EXPECT_EQ(to_string(array({1.0, 0.25})), "array([1.0000, 0.2500])");
  EXPECT_EQ(to_string(array({1.0, 1e-6})), "array([1.0000e+00, 1.0000e-06])");
  EXPECT_EQ(to_string(array({NAN, -INFINITY, 1.0})), "array([ nan, -inf,   1.])");
  EXPECT_EQ(to_string(array({true, false})), "array([ true, false])");
  EXPECT_EQ(to_string(array(INT64_MAX)), "array(9223372036854775807)");
}

TEST(Print, ItSaysWhatTheNumbersAloneDoNot) {
  EXPECT_EQ(to_string(array({1, 65}, uint8)), "array([ 1, 65], dtype=uint8)");
  EXPECT_EQ(to_string(zeros({0, 3})), "array([], shape=[0, 3], dtype=float32)");
  EXPECT_EQ(to_string(Array()), "array(undefined)");
  EXPECT_EQ(describe(counting({2, 1}), "w", "note"), "w([[0],\n   [1]], note)");
}

TEST(Print, MoreThanAThousandElementsAreShortened) {
  EXPECT_EQ(to_string(arange(1000)).find("..."), std::string::npos);
  EXPECT_EQ(to_string(arange(1001)),
            "array([   0,    1,    2, ...,  998,  999, 1000], shape=[1001])");
  EXPECT_EQ(to_string(ones({1000, 2}, int64)),
            "array([[1, 1],\n       [1, 1],\n       [1, 1],\n       ...,\n"
            "       [1, 1],\n       [1, 1],\n       [1, 1]], shape=[1000, 2])");
}

TEST(Print, LongRowsWrapWithinEightyColumns) {
  for (Shape shape = {1}; shape.size() <= 4; shape.push_back(1)) {
    for (shape.back() = 1; shape.back() <= 60; ++shape.back()) {
      std::istringstream text(to_string(ones(shape, int64)));
      for (std::string line; std::getline(text, line);) ASSERT_LE(line.size(), 80U) << line;
    }
    shape.back() = 1;
  }
}

TEST(Print, APrecisionIsThatOfEachNumber) {
  EXPECT_EQ(fmt::format("{:.4}", array({1.23456, 20.0})), "[1.235,    20]");
  EXPECT_EQ(fmt::format("{:.1f}", array({{0.26}, {-1.0}})), "[[ 0.3],\n [-1.0]]");
  EXPECT_EQ(fmt::format("{:6.2f}|{:.2}|{:.2}", array(0.5), array({123}), zeros({0})),
            "  0.50|[123]|[]");
  EXPECT_EQ(fmt::format("{:.2}", float32), "float32") << "A precision must not cut a text short.";
}

TEST(Print, FmtAndStreamsAgree) {
  const Array a = array({1, 2});
  const std::string expected = "array([1, 2]) [2] int64 cpu";
  EXPECT_EQ(fmt::format("{} {} {} {}", a, a.shape(), a.dtype(), a.device()), expected);
  std::ostringstream stream;
  stream << a << ' ' << a.shape() << ' ' << a.dtype() << ' ' << a.device();
  EXPECT_EQ(stream.str(), expected);
  EXPECT_EQ(fmt::format("{:>8}|{:<4}|", Shape{2, 3}, Shape()), "  [2, 3]|[]  |");
}

}  // namespace
}  // namespace gradus::test
