#include <gtest/gtest.h>

#include <cmath>
#include <gradus/value.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

using Values = std::vector<Value>;

// The slope of `node` for `leaf`, route by route, so that the ops can be tested without the engine.
double slope_for(const Node& node, const Value& leaf) {
  if (&node == &leaf.node()) return 1;
  const auto& slopes = static_cast<const ValueNode&>(node).slopes;
  double total = 0;
  for (size_t i = 0; i < slopes.size(); ++i) total += slopes[i] * slope_for(*node.inputs[i], leaf);
  return total;
}

// Whether `function` has this value and these gradients at `point`.
testing::AssertionResult gives(const ValueFunction& function, const std::vector<double>& point,
                               double value, const std::vector<double>& gradients,
                               double tolerance = 1e-8) {
  const auto differ = [&](double a, double b) { return !(std::abs(a - b) <= tolerance); };
  const Values inputs(point.begin(), point.end());
  const Value result = function(inputs);
  auto failure = testing::AssertionFailure() << "at " << testing::PrintToString(point);
  if (differ(result.data(), value)) {
    return failure << " the value is " << result.data() << ", not " << value;
  }
  for (size_t i = 0; i < point.size(); ++i) {
    const double slope = slope_for(result.node(), inputs[i]);
    if (differ(slope, gradients[i])) {
      return failure << " slope " << i << " is " << slope << ", not " << gradients[i];
    }
  }
  return testing::AssertionSuccess();
}

TEST(ValueOps, SumsAndDifferencesHaveSlopesOfOneOrMinusOne) {
  EXPECT_TRUE(gives([](const Values& x) { return x[0] + x[1]; }, {5, 3}, 8, {1, 1}));
  EXPECT_TRUE(gives([](const Values& x) { return x[0] - x[1]; }, {5, 3}, 2, {1, -1}))
      << "Raising b lowers a - b.";
  EXPECT_TRUE(gives([](const Values& x) { return -x[0]; }, {5}, -5, {-1}));
}

TEST(ValueOps, TheSlopeOfAProductIsTheOtherFactor) {
  const auto product = [](const Values& x) { return x[0] * x[1]; };
  EXPECT_TRUE(gives(product, {5, -3}, -15, {-3, 5})) << "Are the two slopes swapped?";
  EXPECT_TRUE(gives(product, {0, 7}, 0, {7, 0})) << "Dividing the result by a fails at a = 0.";
}

TEST(ValueOps, AQuotientFallsAsItsDivisorGrows) {
  const auto quotient = [](const Values& x) { return x[0] / x[1]; };
  EXPECT_TRUE(gives(quotient, {2, 4}, 0.5, {0.25, -0.125})) << "1/b has the slope -1/b^2.";
  EXPECT_TRUE(gives(quotient, {0, -2}, 0, {-0.5, 0})) << "Dividing the result by a fails at a = 0.";
}

TEST(ValueOps, PowBringsItsExponentDown) {
  const auto to_the = [](double n) { return [n](const Values& x) { return pow(x[0], n); }; };
  EXPECT_TRUE(gives(to_the(3), {-2}, -8, {12})) << "The exponent drops by one.";
  EXPECT_TRUE(gives(to_the(0.5), {9}, 3, {1.0 / 6})) << "The exponent need not be whole.";
  EXPECT_TRUE(gives(to_the(-1), {2}, 0.5, {-0.25}));
  EXPECT_TRUE(gives(to_the(3), {0}, 0, {0})) << "Dividing the result by x fails at x = 0.";
  EXPECT_TRUE(gives(to_the(1), {0}, 0, {1}));
  EXPECT_TRUE(gives(to_the(0), {0}, 1, {0})) << "x^0 is constant; 0 times infinity is NaN.";
}

TEST(ValueOps, ExpLogAndTanhHaveTheirKnownSlopes) {
  EXPECT_TRUE(gives([](const Values& x) { return exp(x[0]); }, {2}, 7.389056099, {7.389056099}))
      << "exp is its own slope.";
  EXPECT_TRUE(gives([](const Values& x) { return log(x[0]); }, {4}, 1.386294361, {0.25}))
      << "The slope of log comes from its input, not its result.";
  EXPECT_TRUE(gives([](const Values& x) { return tanh(x[0]); }, {1}, 0.761594156, {0.419974342}))
      << "The slope of tanh comes from its result, not its input.";
}

TEST(ValueOps, TanhFlattensOutWithoutOverflowing) {
  for (const double sign : {-1.0, 1.0}) {
    EXPECT_TRUE(gives([](const Values& x) { return tanh(x[0]); }, {800 * sign}, sign, {0}))
        << "exp(800) is infinite. Use std::tanh.";
  }
}

TEST(ValueOps, ReluPassesOnlyWhatIsAboveZero) {
  const auto rectify = [](const Values& x) { return relu(x[0]); };
  EXPECT_TRUE(gives(rectify, {3}, 3, {1}));
  EXPECT_TRUE(gives(rectify, {-3}, 0, {0}));
  EXPECT_TRUE(gives(rectify, {0}, 0, {0})) << "At the kink the slope is 0.";
  EXPECT_TRUE(std::isnan(relu(Value(NAN)).data())) << "A NaN must not be hidden as 0.";
}

TEST(ValueOps, EachResultKnowsWhichOpMadeIt) {
  const Value x(2);
  std::string ops;
  for (const Value& y : {x - 1, x * x, x / 2, -x, pow(x, 3), log(x), tanh(x), relu(x)}) {
    ops += (ops.empty() ? "" : " ") + y.node().op;
  }
  EXPECT_EQ(ops, "- * / neg pow log tanh relu") << "The first argument names the op.";
}

// Whether `function` has this value at `point`, and slopes that foretell a small step from there.
// It does without finite_differences, which is a later exercise.
testing::AssertionResult agrees(const ValueFunction& function, const std::vector<double>& point,
                                double value) {
  std::vector<double> rises;
  for (size_t i = 0; i < point.size(); ++i) {
    Values stepped(point.begin(), point.end());
    stepped[i] = Value(point[i] + 1e-8);
    rises.push_back((function(stepped).data() - value) / 1e-8);
  }
  return gives(function, point, value, rises, 2e-5);
}

TEST(ValueOps, AllTogetherAgreeWithFiniteDifferences) {
  const auto mixture = [](const Values& x) {
    return tanh(x[0] * x[1] - 1) / exp(-x[2]) + log(x[0] + x[2]) * pow(relu(x[1]), 1.5);
  };
  EXPECT_TRUE(agrees(mixture, {0.5, 4, 1.5}, std::tanh(1) * std::exp(1.5) + 8 * std::log(2)));
}

// From 0.5 to 3 in size, and so clear of the kinks and the poles at 0.
double away_from_zero(Generator& random) {
  const double size = 0.5 + 2.5 * random.uniform();
  return random.integer(0, 2) == 0 ? size : -size;
}

TEST(ValueOps, AnyDifferenceOrNegativeAgreesWithNudging) {
  test::for_random_cases([](Generator& random) {
    const double a = away_from_zero(random), b = away_from_zero(random);
    EXPECT_TRUE(agrees([](const Values& x) { return x[0] - x[1]; }, {a, b}, a - b)) << "In a - b.";
    EXPECT_TRUE(agrees([](const Values& x) { return -x[0]; }, {a}, -a)) << "In -x.";
  });
}

TEST(ValueOps, AnyProductOrQuotientAgreesWithNudging) {
  test::for_random_cases([](Generator& random) {
    const double a = away_from_zero(random), b = away_from_zero(random);
    EXPECT_TRUE(agrees([](const Values& x) { return x[0] * x[1]; }, {a, b}, a * b)) << "In a * b.";
    EXPECT_TRUE(agrees([](const Values& x) { return x[0] / x[1]; }, {a, b}, a / b)) << "In a / b.";
  });
}

TEST(ValueOps, AnyPowerOrLogarithmAgreesWithNudging) {
  test::for_random_cases([](Generator& random) {
    const double a = std::abs(away_from_zero(random)), n = away_from_zero(random);
    EXPECT_TRUE(agrees([=](const Values& x) { return pow(x[0], n); }, {a}, std::pow(a, n)))
        << "In pow, with the exponent " << n << ".";
    EXPECT_TRUE(agrees([](const Values& x) { return log(x[0]); }, {a}, std::log(a))) << "In log.";
  });
}

TEST(ValueOps, AnyTanhOrReluAgreesWithNudging) {
  test::for_random_cases([](Generator& random) {
    const double a = away_from_zero(random);
    EXPECT_TRUE(agrees([](const Values& x) { return tanh(x[0]); }, {a}, std::tanh(a)))
        << "In tanh.";
    EXPECT_TRUE(agrees([](const Values& x) { return relu(x[0]); }, {a}, (a + std::abs(a)) / 2))
        << "In relu.";
  });
}

}  // namespace
}  // namespace gradus
