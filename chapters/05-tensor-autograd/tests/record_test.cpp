// Ops as a user writes them, and the checker that judges them.
#include <tests/overwriting.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {
namespace {

Tensor cube(const Tensors& in) {
  const Tensor& x = in[0];
  return record("cube", pow(x.data(), 3),
                wrt(x, [x = saved(x)](const Tensor& grad) { return 3 * grad * x * x; }));
}

Tensor reciprocal(const Tensors& in) {
  return record("reciprocal", 1 / in[0].data(),
                wrt(in[0], [](const Tensor& grad, const Tensor& y) { return -grad * y * y; }));
}

Tensor multiply_add(const Tensors& in) {
  return record("multiply_add", in[0].data() * in[1].data() + in[2].data(), in,
                [a = saved(in[0]), b = saved(in[1])](const Tensor& grad) {
                  return Tensors{grad * b, grad * a, grad};
                });
}

// The function x * x, with a rule that may be wrong.
TensorFunction square_with(Tensor (*rule)(const Tensor& grad, const Tensor& x)) {
  return [rule](const Tensors& in) {
    const Tensor& x = in.back();
    return record("square", x.data() * x.data(),
                  wrt(x, [rule, kept = saved(x)](const Tensor& grad) { return rule(grad, kept); }));
  };
}

#define SQUARE_WITH(expression)                       \
  square_with([]([[maybe_unused]] const Tensor& grad, \
                 [[maybe_unused]] const Tensor& x) -> Tensor { return expression; })

TEST(RecordInAGraph, ARuleMayReadAnOperandOrTheResult) {
  EXPECT_EQ(cube({leaf(2)}).node()->op, "cube");
  for (const auto op : {cube, reciprocal}) {
    EXPECT_GRADIENTS(op, {random_leaf({2, 2}, 0.5, 2)});
    EXPECT_TRUE(safe_from_overwriting(op, {random_leaf({2}, 0.5, 2)}));
  }
}

TEST(RecordInAGraph, OneRuleMayServeAllInputs) {
  const Tensors inputs = {random_leaf({2, 1}), random_leaf({2}), random_leaf({})};
  EXPECT_GRADIENTS(multiply_add, inputs);
  EXPECT_GRADIENTS(multiply_add, {tensor({2, 3}), inputs[1], inputs[2]})
      << "The gradient of a constant is skipped, not handed to the next input.";
  EXPECT_TRUE(safe_from_overwriting(multiply_add, inputs));
  const Scope scope = no_grad();
  EXPECT_FALSE(multiply_add(inputs).requires_grad());
}

TEST(RecordInAGraph, ARuleThatGivesTheWrongThingIsNamed) {
  const auto run = [](const TensorFunction& op) {
    return [=] { op({leaf({1, 2})}).backward(ones({2})); };
  };
  EXPECT_TRUE(throws_with<GradError>("square gave no gradient", run(SQUARE_WITH(Tensor()))));
  EXPECT_TRUE(
      throws_with<GradError>("square gave a gradient of shape [3]", run(SQUARE_WITH(ones({3})))));
  const auto twice = [](const Tensors& in) {
    return record("twice", in[0].data(), in, [](const Tensor& grad) { return Tensors(2, grad); });
  };
  EXPECT_TRUE(throws_with<GradError>("twice gave 2 gradients for 1", run(twice)));
  EXPECT_TRUE(throws_with<ValueError>("name", [] { return record("", ones({2})); }));
}

TEST(Gradcheck, RejectsWrongRules) {
  const Tensors inputs = {random_leaf({3, 3}, 0.5, 2)};
  EXPECT_NO_THROW(gradcheck(SQUARE_WITH(2 * grad * x), inputs));
  EXPECT_THROW(gradcheck(SQUARE_WITH(-2 * grad * x), inputs), GradError) << "A wrong sign.";
  EXPECT_THROW(gradcheck(SQUARE_WITH(2 * x), inputs), GradError) << "grad is ignored.";
  EXPECT_THROW(gradcheck(SQUARE_WITH(2 * x), {leaf(1)}), GradError) << "Also for one number.";
  EXPECT_THROW(gradcheck(SQUARE_WITH(2 * grad.T() * x), inputs), GradError) << "A wrong axis.";
  EXPECT_THROW(gradcheck(SQUARE_WITH(2 * abs(grad) * x), inputs), GradError) << "grad's sign.";
  EXPECT_THROW(gradcheck(SQUARE_WITH(log(-x)), inputs), GradError) << "NaN agrees with nothing.";
  EXPECT_THROW(gradcheck([](const Tensors& in) { return in[0].detach(); }, inputs), GradError);
}

TEST(Gradcheck, FindsASmallErrorUnlessTheToleranceAllowsIt) {
  const TensorFunction slightly_off = SQUARE_WITH(2.00002 * grad * x);
  EXPECT_THROW(gradcheck(slightly_off, {leaf(1)}), GradError) << "Is the weight close to 0?";
  EXPECT_NO_THROW(gradcheck(slightly_off, {leaf(1)}, 1e-3));
  EXPECT_NO_THROW(gradcheck([](const Tensors& in) { return in[0] * 0; }, {leaf(1)}, 0))
      << "An error equal to the tolerance is within it.";
}

TEST(Gradcheck, AnInfiniteSlopeAgreesWithNothing) {
  const auto cliff = [](const Tensors& in) { return where(in[0] > 0, HUGE_VAL, in[0]); };
  EXPECT_THROW(gradcheck(cliff, {leaf(0)}), GradError);
}

TEST(Gradcheck, NamesTheInputAndTheElement) {
  const Tensors inputs = {leaf(1), leaf({{1, 2}, {-3, 4}})};
  EXPECT_TRUE(throws_with<GradError>("element [1, 0] of input 1, which is -3",
                                     [&] { gradcheck(SQUARE_WITH(2 * grad * abs(x)), inputs); }));
}

TEST(Gradcheck, WorksOnPreciseCopiesInAnyMode) {
  const Tensor x = tensor({0.1, 300.0}, requires_grad);
  const int64_t version = x.data().storage()->version();
  const Scope scope = no_grad();
  EXPECT_GRADIENTS(reciprocal, {x});
  EXPECT_FALSE(x.grad().defined());
  EXPECT_EQ(x.data().storage()->version(), version);
}

TEST(Gradcheck, RefusesToCheckNothing) {
  EXPECT_THROW(gradcheck(cube, {tensor({1, 2})}), DTypeError);
  EXPECT_THROW(gradgradcheck(cube, {tensor({1, 2})}), DTypeError);
}

TEST(Gradcheck, OnlyTheSecondOrderFindsARuleThatLeavesTheGraph) {
  const Tensors inputs = {random_leaf({3}, 0.5, 2)};
  for (const TensorFunction& op :
       {SQUARE_WITH(2 * grad * x.detach()), SQUARE_WITH(2 * grad.detach() * x)}) {
    EXPECT_NO_THROW(gradcheck(op, inputs));
    EXPECT_THROW(gradgradcheck(op, inputs), GradError);
    EXPECT_FALSE(gradients_agree(op, inputs));
  }
}

// One recorded op, as a fast kernel would be, but with numbers that give it away.
Tensor toy_gelu(const Tensor& x, Gelu form) {
  const int slope = form == Gelu::exact ? 7 : 9;
  return record("toy_gelu", x.data() * slope,
                wrt(x, [slope](const Tensor& grad) { return grad * slope; }));
}

TEST(CompositeSlot, ALaterChapterCanReplaceGeluAndPutItBack) {
  const Tensor x = leaf(1);
  {
    const ToyKernels toy("toy-gelu", [] { slots::tensor_gelu.fill(toy_gelu); });
    gelu(x).backward();
    EXPECT_SAME(x.grad(), 7);
    EXPECT_SAME(gelu(x, Gelu::tanh), 9);
    EXPECT_CLOSE(slots::tensor_gelu.plain()(x, Gelu::exact), 0.841344746);
  }
  EXPECT_CLOSE(gelu(x), 0.841344746);
}

}  // namespace
}  // namespace gradus::test
