// The ops that are not exercises: worked values first, then what must hold for all of them.
#include <numbers>
#include <tests/overwriting.hpp>

namespace gradus::test {
namespace {

using std::numbers::pi;
constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

#define OF_X(expression) [](const Tensor& x) -> Tensor { return expression; }

// Checks a value and the gradient of its sum, in both floats.
void expect_worked(Tensor (*op)(const Tensor&), const Nested& at, const Numbers& value,
                   const Numbers& grad) {
  for (const DType dtype : {float64, float32}) {
    const Tensor x = tensor(at, dtype, requires_grad);
    const Tensor y = op(x);
    SCOPED_TRACE(to_string(y) + " from " + to_string(x));
    y.backward(ones(y.shape()));
    const double tolerance = dtype == float64 ? 1e-9 : 1e-6;
    EXPECT_CLOSE(y, value, tolerance);
    EXPECT_CLOSE(x.grad(), grad, tolerance);
    EXPECT_EQ(y.dtype(), dtype);
    EXPECT_EQ(x.grad().dtype(), dtype);
  }
}

TEST(WorkedGradients, APlainNumberMayStandOnEitherSide) {
  expect_worked(OF_X(2 - x), {1, 2}, {1, 0}, {-1, -1});
  expect_worked(OF_X(2 / x), {1, 2}, {2, 1}, {-2, -0.5});
  expect_worked(OF_X(pow(x, 3)), {-2, 0, 1}, {-8, 0, 1}, {12, 0, 3});
  expect_worked(OF_X(pow(2, x)), {0, 3}, {1, 8}, {0.693147181, 5.545177444});
  EXPECT_SAME(leaf(1) * 0.7, 0.7) << "Did the number pass through a float32?";
}

TEST(WorkedGradients, SmoothFunctionsHaveTheirTextbookSlopes) {
  expect_worked(log, {1, std::numbers::e}, {0, 1}, {1, 0.367879441});
  expect_worked(sqrt, {4, 9}, {2, 3}, {0.25, 0.166666667});
  expect_worked(sin, {0, pi / 2}, {0, 1}, {1, 0});
  expect_worked(cos, {0, pi}, {1, -1}, {0, 0});
  expect_worked(tanh, {0, 1}, {0, 0.761594156}, {1, 0.419974342});
  expect_worked(norm_cdf, {0, 1, -1.96}, {0.5, 0.841344746, 0.024997895},
                {0.398942280, 0.241970725, 0.058440944});
}

TEST(WorkedGradients, ActivationsMatchPyTorch) {
  expect_worked(sigmoid, {-1, 0, 1}, {0.268941421, 0.5, 0.731058579},
                {0.196611933, 0.25, 0.196611933});
  expect_worked(silu, {-1, 0, 1}, {-0.268941421, 0, 0.731058579}, {0.072329488, 0.5, 0.927670512});
  expect_worked(OF_X(gelu(x)), {-1, 1}, {-0.158655254, 0.841344746}, {-0.083315471, 1.083315471});
  expect_worked(OF_X(gelu(x, Gelu::tanh)), {-1, 1}, {-0.158808009, 0.841191991},
                {-0.082964084, 1.082964084});
}

TEST(WorkedGradients, SaturatedActivationsStayFinite) {
  expect_worked(sigmoid, {-800, 800}, {0, 1}, {0, 0});
  expect_worked(tanh, {-800, 800}, {-1, 1}, {0, 0});
  expect_worked(silu, {-800, 800}, {0, 800}, {0, 1});
  expect_worked(OF_X(gelu(x)), {-800, 800}, {0, 800}, {0, 1});
  expect_worked(OF_X(gelu(x, Gelu::tanh)), {-800, 800}, {0, 800}, {0, 1});
}

TEST(WorkedGradients, LogAndSqrtAreIeeeAndTheSafeOnesKeepTheSlopeAtTheFloor) {
  expect_worked(log, {0, -1}, {-inf, nan}, {inf, -1});
  expect_worked(sqrt, {0, -1}, {0, nan}, {inf, nan});
  expect_worked(safe_log, {0, -1, 1}, {-27.631021116, -27.631021116, 0}, {1e12, 1e12, 1});
  expect_worked(safe_sqrt, 0, 0, 5e11);
}

TEST(WorkedGradients, AKinkHasSlopeZeroButClipsBoundsHaveSlopeOne) {
  expect_worked(abs, {-3, 0, 5}, {3, 0, 5}, {-1, 0, 1});
  expect_worked(relu, {-1, 0, 2}, {0, 0, 2}, {0, 0, 1});
  expect_worked(OF_X(maximum(x, 0)), {-1, 0, 2}, {0, 0, 2}, {0, 0, 1});
  expect_worked(OF_X(maximum(0, x)), {-1, 0, 2}, {0, 0, 2}, {0, 0, 1});
  expect_worked(OF_X(minimum(x, 0.1)), {-1, 0.1, 2}, {-1, 0.1, 0.1}, {1, 0, 0});
  expect_worked(OF_X(minimum(0, x)), {-1, 0, 2}, {-1, 0, 0}, {1, 0, 0});
  expect_worked(OF_X(clip(x, 0, 1)), {-1, 0, 0.5, 1, 2}, {0, 0, 0.5, 1, 1}, {0, 1, 1, 1, 0});
}

// The next three take two operands as the rows of x.
TEST(WorkedGradients, TiesShareEvenlyAndNanWins) {
  expect_worked(OF_X(maximum(x[0], x[1])), {{1, 2, 3, nan}, {3, 2, 1, 0}}, {3, 2, 3, nan},
                {{0, 0.5, 1, 1}, {1, 0.5, 0, 1}});
  expect_worked(OF_X(minimum(x[0], x[1])), {{1, 2, 3}, {3, 2, 1}}, {1, 2, 1},
                {{1, 0.5, 0}, {0, 0.5, 1}});
}

TEST(WorkedGradients, WhereChoosesAndNeverMultipliesByAMask) {
  expect_worked(OF_X(where(tensor({true, false, true}), x[0], x[1])), {{1, 2, 3}, {10, 20, 30}},
                {1, 20, 3}, {{1, 0, 1}, {0, 1, 0}});
  expect_worked(OF_X(where(tensor({false, true}), x[0], x[1])), {{nan, 2}, {3, inf}}, {3, 2},
                {{0, 1}, {1, 0}});
  // sqrt sends an infinite gradient back to the side that was not chosen.
  expect_worked(OF_X(sqrt(where(x > 0, x, 0))), {-1, 4}, {0, 2}, {0, 0.25});
  expect_worked(OF_X(sqrt(relu(x))), {-1, 4}, {0, 2}, {0, 0.25});
  expect_worked(OF_X(sqrt(clip(x, 0, 9))), {-1, 4}, {0, 2}, {0, 0.25});
}

TEST(WorkedGradients, PowersOfZeroHaveFiniteSlopes) {
  expect_worked(OF_X(pow(x[0], x[1])), {{0, 0, 0}, {0, 1, 3}}, {1, 0, 0}, {{0, 1, 0}, {0, 0, 0}});
}

TEST(WorkedGradients, OneHotTimesAMatrixTouchesOnlyTheRowsLookedUp) {
  const Tensor w = random_leaf({27, 27});
  const Tensor rows = matmul(one_hot(tensor({5, 13, 1}), 27, float64), w);
  EXPECT_SAME(rows[1], w[13]);
  rows.backward(ones({3, 27}));
  for (int64_t row = 0; row < 27; ++row) {
    EXPECT_SAME(w.grad()[row], full({27}, row == 5 || row == 13 || row == 1)) << "In row " << row;
  }
}

struct Op {
  const char* name;
  TensorFunction function;
};

#define OP(...)                                    \
  Op {                                             \
#__VA_ARGS__, [](const Tensors& in) -> Tensor {  \
      [[maybe_unused]] const Tensor &a = in[0], &b = in[1]; \
      return __VA_ARGS__;                            \
    } \
  }

// Smooth wherever `operands` puts a and b.
const std::vector<Op> elementwise_ops = {OP(a + b),
                                         OP(a - b),
                                         OP(a* b),
                                         OP(a / b),
                                         OP(-a),
                                         OP(pow(b, a)),
                                         OP(pow(a, 3)),
                                         OP(pow(2, a)),
                                         OP(floor_divide(b, a)),
                                         OP(remainder(b, a)),
                                         OP(exp(a)),
                                         OP(log(b)),
                                         OP(sqrt(b)),
                                         OP(safe_log(b)),
                                         OP(safe_sqrt(b)),
                                         OP(sin(a)),
                                         OP(cos(a)),
                                         OP(tanh(a)),
                                         OP(erf(a)),
                                         OP(norm_cdf(a)),
                                         OP(sigmoid(a)),
                                         OP(silu(a)),
                                         OP(gelu(a)),
                                         OP(gelu(a, Gelu::tanh)),
                                         OP(abs(a)),
                                         OP(sign(a)),
                                         OP(relu(a)),
                                         OP(maximum(a, 0)),
                                         OP(minimum(a, 0)),
                                         OP(maximum(a, b)),
                                         OP(minimum(a, b)),
                                         OP(clip(a, -2, 0)),
                                         OP(where(a > 0, a, b))};

// The elements of a are near 1 and -1 by turns, and those of b near 0.5.
Tensors apart(const Shape& a, const Shape& b) {
  const Array signs = generate(a, float64, cpu, [](int64_t i) { return i % 2 == 0 ? 1 : -1; });
  return {tensor(random_leaf(a, 0.8, 1.5).data() * signs, requires_grad), random_leaf(b, 0.3, 0.7)};
}

TEST(EveryOp, AgreesWithNudgingToSecondOrder) {
  for (const Op& op : elementwise_ops) {
    EXPECT_GRADIENTS(op.function, apart({2, 2}, {2, 2})) << "In " << op.name;
    EXPECT_GRADIENTS(op.function, apart({}, {})) << "At rank 0, in " << op.name;
  }
}

TEST(EveryOp, Broadcasts) {
  for (const Op& op : elementwise_ops) {
    EXPECT_GRADIENTS(op.function, apart({2, 1}, {2})) << "In " << op.name;
    EXPECT_GRADIENTS(op.function, apart({2, 1}, {0})) << "With an empty axis, in " << op.name;
  }
}

TEST(EveryOp, TakesViews) {
  for (const Op& op : elementwise_ops) {
    const auto on_views = [&](const Tensors& in) {
      return op.function({in[0][slice(2, 0, -1)].T(), broadcast_to(in[1], {2, 2})});
    };
    EXPECT_GRADIENTS(on_views, apart({3, 2}, {2, 1})) << "In " << op.name;
  }
}

TEST(EveryOp, GivesEachOfTwoDTypesItsOwnGradient) {
  for (const Op& op : elementwise_ops) {
    for (const size_t narrow : {0, 1}) {
      const Tensors wide = apart({2, 2}, {2});
      Tensors mixed = {tensor(wide[0].data(), requires_grad),
                       tensor(wide[1].data(), requires_grad)};
      mixed[narrow] = tensor(wide[narrow].data().to(float32), requires_grad);
      for (const Tensors& in : {wide, mixed}) {
        sum_to(op.function(in) + in[0] + in[1], Shape()).backward();
      }
      for (const size_t i : {0, 1}) {
        EXPECT_EQ(mixed[i].grad().dtype(), mixed[i].dtype()) << "In " << op.name;
        EXPECT_CLOSE(mixed[i].grad(), wide[i].grad(), 1e-4) << "In " << op.name;
      }
    }
  }
}

TEST(EveryOp, TakesAnIntegerAsTheOtherOperand) {
  for (const Op& op : {OP(pow(a, b)), OP(pow(b, a)), OP(remainder(a, b)), OP(maximum(a, b)),
                       OP(where(b > 0, a, b))}) {
    for (const DType dtype : {boolean, uint8, int64}) {
      EXPECT_GRADIENTS(op.function, {random_leaf({3}, 0.3, 0.7), tensor({1, 2, 3}, dtype)})
          << "With " << dtype << ", in " << op.name;
    }
  }
  EXPECT_GRADIENTS(OP(pow(a, b)).function, {random_leaf({2}, 1, 2), tensor({0, 1}, uint8)})
      << "In a uint8, 0 - 1 is 255.";
}

TEST(EveryOp, SavesWhatItsRuleReads) {
  for (const Op& op : elementwise_ops) {
    EXPECT_TRUE(safe_from_overwriting(op.function, apart({2, 2}, {2}))) << "In " << op.name;
  }
  const Tensors with_mask = {random_leaf({2}), tensor({true, false})};
  EXPECT_TRUE(safe_from_overwriting(OP(where(b, a, 0)).function, with_mask));
  EXPECT_TRUE(safe_from_overwriting(OP(where(b, 0, a)).function, with_mask));
}

TEST(EveryOp, LetsItsResultDieAtOnce) {
  for (const Op& op : elementwise_ops) {
    Tensor y = op.function(apart({2}, {2}));
    y.backward(ones({2}));
    const std::weak_ptr<TensorNode> node = y.node();
    const std::weak_ptr<Storage> numbers = y.data().storage();
    y = Tensor();
    EXPECT_TRUE(node.expired() && numbers.expired()) << "Does its node hold itself? " << op.name;
  }
}

TEST(EveryOp, RecordsNothingForConstantsOrUnderNoGrad) {
  const Tensors in = apart({2}, {2});
  for (const Op& op : elementwise_ops) {
    EXPECT_FALSE(op.function({in[0].detach(), in[1].detach()}).requires_grad()) << op.name;
    const Scope scope = no_grad();
    EXPECT_FALSE(op.function(in).requires_grad()) << op.name;
  }
}

TEST(ConstantOps, ComparisonsAndLogicGiveConstants) {
  const Tensor a = leaf({0, 2, 3}), b = leaf({0, 0, 4});
  const std::vector<std::pair<Tensor, Numbers>> cases = {{a == b, {1, 0, 0}},
                                                         {a != b, {0, 1, 1}},
                                                         {a < b, {0, 0, 1}},
                                                         {a <= b, {1, 0, 1}},
                                                         {a > b, {0, 1, 0}},
                                                         {a >= b, {1, 1, 0}},
                                                         {logical_and(a, b), {0, 0, 1}},
                                                         {logical_or(a, b), {0, 1, 1}},
                                                         {logical_xor(a, b), {0, 1, 0}},
                                                         {logical_not(a), {1, 0, 0}},
                                                         {isnan(a / b), {1, 0, 0}}};
  for (const auto& [result, expected] : cases) {
    EXPECT_SAME(result, expected);
    EXPECT_EQ(result.dtype(), boolean);
    EXPECT_FALSE(result.requires_grad());
  }
  EXPECT_TRUE(allclose(a, a + 1e-9));
  EXPECT_FALSE(allclose(a, b));
}

}  // namespace
}  // namespace gradus::test
