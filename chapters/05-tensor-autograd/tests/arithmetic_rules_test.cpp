#include <tests/overwriting.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

// What the rule of `y` makes of `grad` for its input `x`. A backward pass would need unbroadcast.
Tensor part_for(const Tensor& x, const Tensor& y, const Tensor& grad) {
  for (size_t i = 0; y.requires_grad() && i < y.node()->inputs.size(); ++i) {
    if (y.node()->inputs[i] == x.node()) return y.node()->rule(grad, y)[i];
  }
  throw GradError("the result has no rule for this input. Does each input have a wrt of its own?");
}

TEST(ArithmeticRules, AdditionPassesTheGradientToBothSides) {
  const Tensor a = leaf({1, 2}), b = leaf({10, 20}), grad = leaf({3, -5});
  ASSERT_SAME(a + b, {11, 22});
  const char* cause = "The slope is 1, but a rule returns the slope times grad.";
  EXPECT_SAME(part_for(a, a + b, grad), {3, -5}) << cause;
  EXPECT_SAME(part_for(b, a + b, grad), {3, -5}) << cause;
}

TEST(ArithmeticRules, WhatIsSubtractedOrNegatedGetsTheNegatedGradient) {
  const Tensor a = leaf({1, 2}), b = leaf({10, 20}), grad = leaf({3, -5});
  ASSERT_SAME(-a, {-1, -2});
  EXPECT_SAME(part_for(a, -a, grad), {-3, 5}) << "Raising a lowers -a.";
  ASSERT_SAME(a - b, {-9, -18});
  EXPECT_SAME(part_for(a, a - b, grad), {3, -5}) << "Raising a raises a - b by as much.";
  EXPECT_SAME(part_for(b, a - b, grad), {-3, 5})
      << "Raising b lowers a - b. Is the minus sign there?";
}

TEST(ArithmeticRules, AQuotientFallsWithTheSquareOfItsDivisor) {
  const Tensor a = leaf({1, 2, 0}), b = leaf({3, 4, 2});
  const Tensor y = a / b;
  ASSERT_CLOSE(y, {1.0 / 3, 0.5, 0});
  ASSERT_CLOSE(part_for(a, y, leaf({1, 1, 1})), {1.0 / 3, 0.25, 0.5})
      << "The slope of a / b in a is 1 / b, even where a is 0.";
  ASSERT_CLOSE(part_for(b, y, leaf({1, 1, 1})), {-1.0 / 9, -1.0 / 8, 0})
      << "Check the sign, and the power of b.";
  EXPECT_CLOSE(part_for(a, y, leaf({9, 8, 2})), {3, 2, 1}) << "Is each slope multiplied by grad?";
  EXPECT_CLOSE(part_for(b, y, leaf({9, 8, 2})), {-1, -1, 0}) << "Is each slope multiplied by grad?";
}

TEST(ArithmeticRules, RulesOutliveTheirOperands) {
  const Tensor a = leaf({6});
  const Tensor y = a / leaf({2});
  EXPECT_SAME(part_for(a, y, leaf({1})), {0.5})
      << "A rule runs after its op has returned. Does it capture by value, not by reference?";
}

TEST(ArithmeticRules, WhatARuleGivesHasAHistory) {
  const char* cause = "Is the rule written in Tensor ops, with no data() or detach()?";
  const Tensor a = leaf({1}), b = leaf({2}), grad = leaf({3});
  for (const Tensor& y : {a + b, -b, a - b, a / b}) {
    EXPECT_TRUE(part_for(b, y, grad).requires_grad()) << "In " << y.node()->op << ". " << cause;
  }
  EXPECT_TRUE(part_for(a, a / b, grad.detach()).requires_grad()) << "1 / b depends on b. " << cause;
}

TEST(ArithmeticRules, AnOverwrittenOperandNeverGivesAWrongGradient) {
  for (const int victim : {0, 1}) {
    for (const int asked : {0, 1}) {
      const Tensors in = {leaf({6}), leaf({2})};
      const Tensor y = asked == 0 ? in[0] / in[1].detach() : in[0].detach() / in[1];
      in[victim].assign_(5);
      try {
        EXPECT_CLOSE(part_for(in[asked], y, leaf({1})), {asked == 0 ? 0.5 : -1.5})
            << "Operand " << victim << " of 6 / 2 was overwritten. Does the rule for operand "
            << asked << " capture what it reads through saved()?";
      } catch (const Overwritten&) {
        continue;  // to refuse is right too
      }
    }
  }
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

// Checks an elementwise `op` on random operands against the same op on arrays, and against nudging.
void expect_slopes(Generator& random, const auto& op) {
  const Shape shape = random_shape(random);
  const Tensor a = random_leaf(shape), b = random_leaf(shape, 0.5, 2), grad = random_leaf(shape);
  SCOPED_TRACE(with_shape(a.data(), "a ") + "\n" + with_shape(b.data(), "b ") + "\n" +
               with_shape(grad.data(), "grad "));
  const Tensor y = op(a, b);
  ASSERT_CLOSE(y, op(a.data(), b.data()));
  const auto nudged = [&](double da, double db) {
    return grad.data() * (op(a.data() + da, b.data() + db) - op(a.data() - da, b.data() - db)) /
           2e-6;
  };
  EXPECT_CLOSE(part_for(a, y, grad), nudged(1e-6, 0)) << "Is that grad times the slope in a?";
  EXPECT_CLOSE(part_for(b, y, grad), nudged(0, 1e-6)) << "Is that grad times the slope in b?";
}

TEST(ArithmeticRules, AnySumAgreesWithNudging) {
  for_random_cases([](Generator& random) { expect_slopes(random, std::plus()); }, 30);
}

TEST(ArithmeticRules, AnyNegativeNegatesItsGradient) {
  const auto check = [](Generator& random) {
    const Tensor x = random_leaf(random_shape(random)), grad = random_leaf(x.shape());
    ASSERT_SAME(-x, -x.data());
    EXPECT_SAME(part_for(x, -x, grad), -grad.data()) << "The slope of -x is -1.";
  };
  for_random_cases(check, 30);
}

TEST(ArithmeticRules, AnyDifferenceAgreesWithNudging) {
  for_random_cases([](Generator& random) { expect_slopes(random, std::minus()); }, 30);
}

TEST(ArithmeticRules, AnyQuotientAgreesWithNudging) {
  for_random_cases([](Generator& random) { expect_slopes(random, std::divides()); }, 30);
}

Tensor add(const Tensors& in) { return in[0] + in[1]; }
Tensor subtract(const Tensors& in) { return in[0] - in[1]; }
Tensor multiply(const Tensors& in) { return in[0] * in[1]; }
Tensor divide(const Tensors& in) { return in[0] / in[1]; }

// The second stays clear of 0, so that it can be a divisor.
Tensors operands(const Shape& a = {3, 3}, const Shape& b = {3, 3}) {
  return {random_leaf(a), random_leaf(b, -2, -0.5)};
}

TEST(ArithmeticInAGraph, EachOpAgreesWithNudging) {
  for (const auto op : {add, subtract, multiply, divide}) EXPECT_GRADIENTS(op, operands());
  EXPECT_GRADIENTS([](const Tensors& in) { return -in[0]; }, {random_leaf({3})}) << "In -x.";
  EXPECT_GRADIENTS(divide, {leaf({0, 1}), leaf({2, 3})}) << "The numerator may be 0.";
}

TEST(ArithmeticInAGraph, EachFactorGetsTheGradientTimesTheOther) {
  const Tensor a = leaf({1, 2}), b = leaf({10, 20});
  const Tensor y = a * b;
  ASSERT_SAME(y, {10, 40});
  y.backward(leaf({3, -5}));
  EXPECT_SAME(a.grad(), {30, -100}) << "The slope of a * b in a is b. Is it multiplied by grad?";
  EXPECT_SAME(b.grad(), {3, -10}) << "The slope of a * b in b is a. Is it multiplied by grad?";
  EXPECT_GRADIENTS(multiply, {leaf({0, 2, 0}), leaf({3, 0, 0})})
      << "A factor may be 0, so the other cannot be found by dividing the result.";
}

TEST(ArithmeticInAGraph, OperandsMayBroadcastOrBeConstants) {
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

TEST(ArithmeticInAGraph, RulesOutliveTheirOperandsAndCanBeDifferentiatedAgain) {
  const auto formula = [](const Tensors& in) {
    Tensor y = in[0];
    for (int i = 0; i < 2; ++i) y = (y * in[0] - in[1]) / (in[1] * in[1] + 1) + -y;
    return y;
  };
  EXPECT_GRADIENTS(formula, operands({2}, {2}))
      << "A rule runs after its op has returned. Does it capture by value, not by reference?";
}

TEST(ArithmeticInAGraph, AnOverwrittenOperandNeverGivesAWrongGradient) {
  EXPECT_TRUE(safe_from_overwriting(multiply, operands())) << "In a * b.";
  EXPECT_TRUE(safe_from_overwriting(divide, operands())) << "In a / b.";
  const auto over_constant = [](const Tensors& in) { return in[0] / in[1].detach(); };
  EXPECT_TRUE(safe_from_overwriting(over_constant, operands())) << "In the rule for a in a / b.";
  const auto constant_over = [](const Tensors& in) { return in[0].detach() / in[1]; };
  EXPECT_TRUE(safe_from_overwriting(constant_over, operands())) << "In the rule for b in a / b.";
}

}  // namespace
}  // namespace gradus::test
