#include <gradus/ops.hpp>
#include <tests/random_broadcasts.hpp>

namespace gradus {
namespace {

constexpr int64_t least = std::numeric_limits<int64_t>::min();

TEST(Arithmetic, WorksElementByElement) {
  const Array a = array({1, 2}, float64);
  const Array b = array({4, -8}, float64);
  EXPECT_SAME(a + b, {5, -6});
  EXPECT_SAME(a - b, {-3, 10});
  EXPECT_SAME(a * b, {4, -16});
  EXPECT_SAME(a / b, {0.25, -0.25});
  EXPECT_SAME(-b, {-4, 8});
  EXPECT_SAME(pow(b, a), {4, 64});
}

TEST(Arithmetic, ANumberMayStandOnEitherSide) {
  const Array x = array({1, 2}, float64);
  EXPECT_SAME(x + 2, {3, 4});
  EXPECT_SAME(2 + x, {3, 4});
  EXPECT_SAME(x * 2, {2, 4});
  EXPECT_SAME(2 * x, {2, 4});
  EXPECT_SAME(x - 2, {-1, 0});
  EXPECT_SAME(2 - x, {1, 0}) << "Are the operands swapped?";
  EXPECT_SAME(x / 2, {0.5, 1});
  EXPECT_SAME(2 / x, {2, 1}) << "Are the operands swapped?";
  EXPECT_SAME(pow(x, 3), {1, 8});
  EXPECT_SAME(pow(3, x), {3, 9});
  EXPECT_SAME(floor_divide(5, x), {5, 2});
  EXPECT_SAME(remainder(5, x), {0, 1});
}

TEST(Arithmetic, OperandsBroadcast) {
  const Array sum = array({{1, 2, 3}, {4, 5, 6}}) + array({10, 20, 30});
  EXPECT_SAME(sum, {{11, 22, 33}, {14, 25, 36}});
  EXPECT_EQ(sum.dtype(), int64);
  EXPECT_EQ((ones({3, 4}) + ones({3, 1})).shape(), Shape({3, 4}));
  EXPECT_EQ((ones({3, 1}) + ones({1, 4})).shape(), Shape({3, 4}));
  EXPECT_EQ((ones({2, 3, 4}) + ones({4})).shape(), Shape({2, 3, 4}));
  EXPECT_EQ((ones({2, 1}) + ones({0})).shape(), Shape({2, 0})) << "1 stretches to 0 as well.";
}

TEST(Arithmetic, ShapesThatClashAreRefusedInTheNameOfTheOp) {
  EXPECT_TRUE(throws_with<ShapeError>("add: cannot broadcast [3, 4] with [3]", [] {
    return ones({3, 4}) + ones({3});
  }));
  EXPECT_TRUE(throws_with<ShapeError>("mul: cannot broadcast [3, 4] with [2, 4]", [] {
    return ones({3, 4}) * ones({2, 4});
  }));
  EXPECT_TRUE(throws_with<ShapeError>("[2] with [0]", [] { return ones({2}) + ones({0}); }));
  EXPECT_TRUE(throws_with<ValueError>("undefined", [] { return ones({2}) + Array(); }));
  const Scope strict = strict_broadcasting();
  EXPECT_TRUE(throws_with<ShapeError>("div: strict", [] { return ones({2, 2}) / ones({2}); }));
  EXPECT_SAME(ones({2}) + 1, {2, 2}) << "A number meets any rank, even when strict.";
}

TEST(Arithmetic, IntegersWrapRoundAndFloatsFollowIeee) {
  EXPECT_SAME(array({250}, uint8) + 10, {4});
  EXPECT_SAME(array({2147483647}, int32) + 1, {-2147483648});
  EXPECT_SAME(array({1, -1, 0}) / 0, {INFINITY, -INFINITY, NAN});
  EXPECT_SAME(array({INFINITY, NAN, 1.0}) * 0, {NAN, NAN, 0});
}

TEST(Arithmetic, BoolsAddAndMultiplyButDoNotSubtract) {
  const Array a = array({true, true, false});
  const Array b = array({true, false, false});
  EXPECT_SAME(a + b, {1, 1, 0});
  EXPECT_SAME(a * b, {1, 0, 0});
  EXPECT_TRUE(throws_with<DTypeError>("sub: does not work on bool", [&] { return a - b; }));
  EXPECT_TRUE(throws_with<DTypeError>("neg: does not work on bool", [&] { return -a; }));
}

TEST(Arithmetic, ANumberIsNeverNarrowed) {
  EXPECT_SAME(ones({1}, float64) * 0.7, {0.7}) << "Did 0.7 pass through a float32?";
  EXPECT_SAME(array({3, 5}) * 0.5, {1.5, 2.5}) << "Did 0.5 become an integer?";
  EXPECT_SAME(array({128}, uint8) / 256, {0.5});
  EXPECT_TRUE(
      throws_with<ValueError>("300 does not fit in uint8", [] { return ones({1}, uint8) + 300; }));
}

TEST(Arithmetic, ResultsHaveTheDtypesThatPyTorchGives) {
  EXPECT_EQ((ones({1}, int64) + ones({1}, float32)).dtype(), float32);
  EXPECT_EQ((ones({1}, float32) + ones({}, float64)).dtype(), float32);
  EXPECT_EQ((ones({1}, uint8) * 2).dtype(), uint8);
  EXPECT_EQ((ones({1}, boolean) + 1).dtype(), int64);
  EXPECT_EQ((ones({1}, int64) / ones({1}, int64)).dtype(), float32);
  EXPECT_EQ(exp(ones({1}, int32)).dtype(), float32);
  EXPECT_EQ(abs(ones({1}, int32)).dtype(), int32);
  EXPECT_EQ((ones({1}) < 2).dtype(), boolean);
}

TEST(Pow, IntegerPowersAreExact) {
  EXPECT_EQ(pow(array(3), 39).item<int64_t>(), 4052555153018976267) << "A double would round it.";
  EXPECT_SAME(pow(array({0, 0, -2}), array({0, 1, 3})), {1, 0, -8});
  EXPECT_SAME(pow(array({4, -1}), 0.5), {2, NAN});
  EXPECT_TRUE(
      throws_with<ValueError>("negative power", [] { return pow(array({2}), -1).realize(); }));
}

TEST(FloorDivide, RoundsDownAndLeavesTheSignOfTheDivisor) {
  for (const DType dtype : {int32, int64, float32, float64}) {
    const Array a = array({-9, 9, -9, 9, -8}, dtype);
    const Array b = array({4, 4, -4, -4, 4}, dtype);
    EXPECT_SAME(floor_divide(a, b), {-3, 2, 2, -3, -2}) << "C++ rounds towards zero.";
    EXPECT_SAME(remainder(a, b), {3, 1, -1, -3, 0});
  }
  EXPECT_SAME(floor_divide(array(1, float64), 0.1), 9) << "0.1 is a little over a tenth.";
  EXPECT_SAME(floor_divide(array({254, 255}, uint8), 255), {0, 1}) << "255 is not -1.";
}

TEST(FloorDivide, NeverTraps) {
  EXPECT_TRUE(
      throws_with<ValueError>("by zero", [] { return floor_divide(array({1}), 0).realize(); }));
  EXPECT_TRUE(
      throws_with<ValueError>("by zero", [] { return remainder(array({1}), 0).realize(); }));
  EXPECT_EQ(floor_divide(array(least), -1).item<int64_t>(), least);
  EXPECT_SAME(remainder(array(least), -1), 0);
  EXPECT_SAME(floor_divide(array({1.0, -1.0, 0.0}), 0), {INFINITY, -INFINITY, NAN});
  EXPECT_SAME(remainder(array({1.0, -1.0}), INFINITY), {1, INFINITY});
}

TEST(Compare, EachOperatorTakesArraysAndNumbers) {
  const Array x = array({1, 2, 3});
  const auto check = [&](const auto& two) {
    EXPECT_SAME(x == two, {0, 1, 0});
    EXPECT_SAME(x != two, {1, 0, 1});
    EXPECT_SAME(x < two, {1, 0, 0});
    EXPECT_SAME(x <= two, {1, 1, 0});
    EXPECT_SAME(x > two, {0, 0, 1});
    EXPECT_SAME(x >= two, {0, 1, 1});
  };
  check(array({2}));
  check(2);
  EXPECT_SAME(2 == x, x == 2);
  EXPECT_SAME(2 != x, x != 2);
  EXPECT_SAME(2 < x, x > 2);
  EXPECT_SAME(2 <= x, x >= 2);
  EXPECT_SAME(2 > x, x < 2);
  EXPECT_SAME(2 >= x, x <= 2);
}

TEST(Compare, ANumberNeedNotFitTheDtype) {
  const Array bytes = array({0, 44, 255}, uint8);
  EXPECT_SAME(bytes < 300, {1, 1, 1}) << "As a uint8, 300 is 44.";
  EXPECT_SAME(bytes < array(300), {1, 1, 1}) << "As a uint8, 300 is 44.";
  EXPECT_SAME(bytes == -1, {0, 0, 0}) << "As a uint8, -1 is 255.";
  EXPECT_SAME(-1 < bytes, {1, 1, 1});
  EXPECT_SAME(bytes < 44.5, {1, 1, 0});
  EXPECT_SAME(array({0}, int32) != int64_t{1} << 32, {1});
  EXPECT_SAME(array({0.1}, float32) == 0.1, {1}) << "A float32 meets the float32 nearest 0.1.";
}

TEST(Compare, NanEqualsNothing) {
  const Array x = array({NAN, 1.0, INFINITY});
  EXPECT_SAME(x == x, {0, 1, 1});
  EXPECT_SAME(x >= 0, {0, 1, 1});
  EXPECT_SAME(isnan(x), {1, 0, 0});
}

TEST(Logic, AnyNumberButZeroIsTrue) {
  const Array a = array({0.0, 0.0, 0.5, NAN});
  const Array b = array({0, 256, 0, -1});
  EXPECT_SAME(logical_and(a, b), {0, 0, 0, 1});
  EXPECT_SAME(logical_or(a, b), {0, 1, 1, 1});
  EXPECT_SAME(logical_xor(a, b), {0, 1, 1, 0});
  EXPECT_SAME(logical_not(a), {1, 1, 0, 0});
}

}  // namespace
}  // namespace gradus
