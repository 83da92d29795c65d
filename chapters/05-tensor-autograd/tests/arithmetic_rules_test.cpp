#include <tests/overwriting.hpp>

namespace gradus::test {
namespace {

Tensor add(const Tensors& in) { return in[0] + in[1]; }
Tensor subtract(const Tensors& in) { return in[0] - in[1]; }
Tensor multiply(const Tensors& in) { return in[0] * in[1]; }
Tensor divide(const Tensors& in) { return in[0] / in[1]; }

// The second stays clear of 0, so that it can be a divisor.
Tensors operands(const Shape& a = {3, 3}, const Shape& b = {3, 3}) {
  return {random_leaf(a), random_leaf(b, -2, -0.5)};
}

TEST(ArithmeticRules, AdditionPassesTheGradientToBothSides) {
  const Tensor a = leaf({1, 2}), b = leaf({10, 20});
  const Tensor y = a + b;
  ASSERT_SAME(y, {11, 22});
  y.backward(leaf({3, -5}));
  EXPECT_SAME(a.grad(), {3, -5}) << "The slope is 1, but a rule returns the slope times grad.";
  EXPECT_SAME(b.grad(), {3, -5}) << "Does b have a wrt of its own?";
  EXPECT_GRADIENTS(add, operands());
}

TEST(ArithmeticRules, WhatIsSubtractedOrNegatedGetsTheNegatedGradient) {
  const Tensor a = leaf({1, 2}), b = leaf({10, 20});
  const Tensor y = a - b;
  ASSERT_SAME(y, {-9, -18});
  y.backward(leaf({3, -5}));
  EXPECT_SAME(a.grad(), {3, -5}) << "Raising a raises a - b by as much.";
  EXPECT_SAME(b.grad(), {-3, 5}) << "Raising b lowers a - b. Is the minus sign there?";
  EXPECT_GRADIENTS(subtract, operands());
  EXPECT_SAME(-a, {-1, -2});
  EXPECT_GRADIENTS([](const Tensors& in) { return -in[0]; }, {random_leaf({3})}) << "In -x.";
}

TEST(ArithmeticRules, EachFactorGetsTheGradientTimesTheOther) {
  const Tensor a = leaf({1, 2}), b = leaf({10, 20});
  const Tensor y = a * b;
  ASSERT_SAME(y, {10, 40});
  y.backward(leaf({3, -5}));
  EXPECT_SAME(a.grad(), {30, -100}) << "The slope of a * b in a is b. Is it multiplied by grad?";
  EXPECT_SAME(b.grad(), {3, -10}) << "The slope of a * b in b is a. Is it multiplied by grad?";
  EXPECT_GRADIENTS(multiply, operands());
  EXPECT_GRADIENTS(multiply, {leaf({0, 2, 0}), leaf({3, 0, 0})})
      << "A factor may be 0, so the other cannot be found by dividing the result.";
}

TEST(ArithmeticRules, AQuotientFallsWithTheSquareOfItsDivisor) {
  const Tensor a = leaf({1, 2}), b = leaf({3, 4});
  const Tensor y = a / b;
  ASSERT_CLOSE(y, {1.0 / 3, 0.5});
  y.backward(leaf({1, 1}));
  EXPECT_CLOSE(a.grad(), {1.0 / 3, 0.25}) << "The slope of a / b in a is 1 / b.";
  EXPECT_CLOSE(b.grad(), {-1.0 / 9, -1.0 / 8}) << "Check the sign, and the power of b.";
  EXPECT_GRADIENTS(divide, operands()) << "Is each slope multiplied by grad?";
  EXPECT_GRADIENTS(divide, {leaf({0, 1}), leaf({2, 3})}) << "The numerator may be 0.";
}

TEST(ArithmeticRules, OperandsMayBroadcastOrBeConstants) {
  const Tensor integers = tensor({2, -3, 5});
  for (const auto op : {add, subtract, multiply, divide}) {
    EXPECT_GRADIENTS(op, operands({3, 1}, {1, 3}))
        << "A rule may answer in the broadcast shape: the engine sums it.";
    EXPECT_GRADIENTS(op, operands({}, {2, 3}));
    EXPECT_GRADIENTS(op, {random_leaf({3}), integers}) << "Only the left needs a gradient.";
    EXPECT_GRADIENTS(op, {integers, random_leaf({3}, 0.5, 2)})
        << "Only the right needs a gradient. Is each rule in the wrt of its own input?";
  }
}

TEST(ArithmeticRules, RulesOutliveTheirOperandsAndCanBeDifferentiatedAgain) {
  const auto formula = [](const Tensors& in) {
    Tensor y = in[0];
    for (int i = 0; i < 2; ++i) y = (y * in[0] - in[1]) / (in[1] * in[1] + 1) + -y;
    return y;
  };
  EXPECT_GRADIENTS(formula, operands({2}, {2}))
      << "A rule runs after its op has returned. Does it capture by value, not by reference?";
}

TEST(ArithmeticRules, AnOverwrittenOperandNeverGivesAWrongGradient) {
  EXPECT_TRUE(safe_from_overwriting(multiply, operands())) << "In a * b.";
  EXPECT_TRUE(safe_from_overwriting(divide, operands())) << "In a / b.";
  const auto over_constant = [](const Tensors& in) { return in[0] / in[1].detach(); };
  EXPECT_TRUE(safe_from_overwriting(over_constant, operands())) << "In the rule for a in a / b.";
  const auto constant_over = [](const Tensors& in) { return in[0].detach() / in[1]; };
  EXPECT_TRUE(safe_from_overwriting(constant_over, operands())) << "In the rule for b in a / b.";
}

TEST(ArithmeticRules, EachResultKnowsWhichOpMadeIt) {
  const Tensor x = leaf({1, 2});
  std::string ops;
  for (const Tensor& y : {x + 1, -x, x - 1, x / 2}) {
    ASSERT_TRUE(y.requires_grad()) << "Is the result recorded?";
    ops += (ops.empty() ? "" : " ") + y.node()->op;
  }
  EXPECT_EQ(ops, "add neg sub div") << "Errors name the op by the first argument of record.";
}

}  // namespace
}  // namespace gradus::test
