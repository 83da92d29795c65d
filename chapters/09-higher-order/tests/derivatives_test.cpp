#include <gradus/higher_order.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

// From [a, b]. Its Jacobian is [[b, a], [2a, 0], [0, 3]].
Tensor three_of_two(const Tensor& x) { return stack({x[0] * x[1], x[0] * x[0], 3 * x[1]}); }

// a^2 b, whose Hessian is [[2b, 2a], [2a, 0]].
Tensor one_of_two(const Tensor& x) { return x[0] * x[0] * x[1]; }

// Calls `check(a, x)` for a matrix of any layout, and a vector that it can multiply.
void for_random_matrices(const auto& check) {
  for_random_cases(
      [&](Generator& random) {
        const Array view = random_view(random, {random.integer(1, 5), random.integer(1, 5)});
        const Tensor a = view.to(float64) * random_leaf({}).item(), x = random_leaf({a.size(1)});
        SCOPED_TRACE("a is " + to_string(a.data()) + "\nand x is " + to_string(x.data()));
        check(a, x);
      },
      30);
}

// Half the squared length of a x. Its Hessian is a^T a.
UnaryFunction bowl(const Tensor& a) {
  return [a](const Tensor& x) { return sum(pow(matmul(a, x), 2)) / 2; };
}

const char* const pass_it_on =
    "Under create_graph the result needs a history. Is `recorded` passed on?";

TEST(Jacobian, HasARowForEachOutput) {
  EXPECT_SAME(jacobian(three_of_two, leaf({2, 5})), {{5, 2}, {4, 0}, {0, 3}})
      << "Row i is the gradient of output i alone.";
}

TEST(Jacobian, HasTheShapeOfTheOutputAndThenOfTheInput) {
  const Tensor j = jacobian([](const Tensor& x) { return x.T(); }, ones({2, 3}));
  ASSERT_EQ(j.shape(), Shape({3, 2, 2, 3})) << "Reshape the rows at the end.";
  EXPECT_SAME(j[{2, 0}], {{0, 0, 1}, {0, 0, 0}});
  EXPECT_EQ(j.dtype(), float32);
  EXPECT_SAME(jacobian(one_of_two, leaf({2, 5})), {20, 4});
  EXPECT_SAME(jacobian([](const Tensor& x) { return x * x; }, leaf(3)), 6);
}

TEST(Jacobian, IsZeroWhereNothingDependsOnTheInput) {
  EXPECT_SAME(jacobian([](const Tensor&) { return ones({3}); }, ones({2})), zeros({3, 2}));
  EXPECT_SAME(jacobian([](const Tensor& x) { return x > 0; }, ones({2})), zeros({2, 2}));
  EXPECT_EQ(jacobian([](const Tensor& x) { return sum(x, 1); }, ones({2, 0})).shape(),
            Shape({2, 2, 0}));
  EXPECT_EQ(jacobian([](const Tensor& x) { return x; }, ones({0})).shape(), Shape({0, 0}));
}

TEST(Jacobian, VariesOnlyTheArgument) {
  const Tensor x = leaf({2, 3});
  for (const CreateGraph recorded : {CreateGraph::no, create_graph}) {
    EXPECT_SAME(jacobian([&](const Tensor& t) { return t * x; }, x, recorded), {{2, 0}, {0, 3}})
        << "Differentiate with respect to `input`, not `x`.";
  }
  EXPECT_FALSE(x.grad().defined());
}

TEST(Jacobian, HasAHistoryOnlyUnderCreateGraph) {
  EXPECT_FALSE(jacobian(three_of_two, leaf({2, 5})).requires_grad());
  const auto of = [](const Tensors& in) {
    return jacobian(three_of_two, exp(in[0]), create_graph);
  };
  EXPECT_GRADIENTS(of, {random_leaf({2})}) << pass_it_on;
}

TEST(Jacobian, OfAProductWithAMatrixIsThatMatrix) {
  for_random_matrices([](const Tensor& a, const Tensor& x) {
    EXPECT_SAME(jacobian([&](const Tensor& t) { return matmul(a, t); }, x), a)
        << "f(x) is matmul(a, x). Row i is the gradient of output i alone.";
  });
}

TEST(Jacobian, OfASineIsDiagonalAndCanBeDifferentiated) {
  for_random_cases(
      [](Generator& random) {
        const int64_t rows = random.integer(1, 4), columns = random.integer(1, 4);
        const Tensor x = random_leaf({rows, columns});
        SCOPED_TRACE(with_shape(x.data(), "x "));
        const Tensor j = jacobian([](const Tensor& t) { return sin(t); }, x, create_graph);
        ASSERT_CLOSE(j, eye(x.numel()).reshape({rows, columns, rows, columns}) * cos(x))
            << "The shape is that of the output, and then that of the input.";
        ASSERT_TRUE(j.requires_grad()) << pass_it_on;
        EXPECT_CLOSE(grad(sum(j), x), -sin(x)) << pass_it_on;
      },
      30);
}

TEST(Hessian, HoldsEverySecondDerivative) {
  EXPECT_SAME(hessian(one_of_two, leaf({2, 5})), {{10, 4}, {4, 0}})
      << "The Hessian is the Jacobian of the gradient, not of f.";
  EXPECT_SAME(hessian([](const Tensor& x) { return sum(x); }, ones({1, 2})), zeros({1, 2, 1, 2}));
  // That of logsumexp is diag(p) - p p^T, where p is the softmax.
  const Tensor x = random_leaf({4}), p = softmax(x);
  EXPECT_CLOSE(hessian([](const Tensor& t) { return logsumexp(t); }, x),
               eye(4) * p - p.unsqueeze(1) * p, 1e-12);
}

TEST(Hessian, TimesAVectorCostsFewRules) {
  EXPECT_SAME(hvp(one_of_two, leaf({2, 5}), leaf({1, 10})), {50, 4});
  int rules = 0;
  const auto cubes = [&](const Tensor& x) {
    const auto count = [&](const Tensor& g) { return ++rules, g; };
    return sum(pow(record("counted", x.data(), wrt(x, count)), 3));
  };
  const Tensor x = random_leaf({20}), v = random_leaf({20});
  EXPECT_CLOSE(hvp(cubes, x, v), 6 * x * v);
  EXPECT_LE(rules, 3) << "That is a backward pass for each element. Do not make the matrix.";
}

TEST(Hessian, HasAHistoryOnlyUnderCreateGraph) {
  const auto f = [](const Tensor& x) { return sin(one_of_two(x)); };
  const Tensor x = random_leaf({2}, -1, 1), v = random_leaf({2});
  EXPECT_FALSE(hessian(f, x).requires_grad());
  EXPECT_FALSE(hvp(f, x, v).requires_grad());
  EXPECT_GRADIENTS([&](const Tensors& in) { return hessian(f, in[0], create_graph); }, {x})
      << pass_it_on;
  EXPECT_GRADIENTS([&](const Tensors& in) { return hvp(f, in[0], in[1], create_graph); }, {x, v})
      << pass_it_on;
}

TEST(Hessian, OfABowlIsTheSameEverywhere) {
  for_random_matrices([](const Tensor& a, const Tensor& x) {
    EXPECT_CLOSE(hessian(bowl(a), x), matmul(a.T(), a))
        << "f(x) is half the sum of (a x)^2. The Hessian is the Jacobian of its gradient.";
  });
}

TEST(Hessian, OfABowlMultipliesAnyVector) {
  for_random_matrices([](const Tensor& a, const Tensor& x) {
    const Tensor v = random_leaf(x.shape());
    EXPECT_CLOSE(hvp(bowl(a), x, v), matmul(a.T(), matmul(a, v)))
        << "f(x) is half the sum of (a x)^2, and v is " << to_string(v.data())
        << ". Multiply v by the Jacobian of the gradient.";
  });
}

TEST(Vjp, WeighsTheRows) {
  EXPECT_SAME(vjp(three_of_two, leaf({2, 5}), tensor({1, 10, 100})), {45, 302});
  const auto of = [](const Tensors& in) { return vjp(three_of_two, in[0], in[1], create_graph); };
  EXPECT_GRADIENTS(of, {random_leaf({2}), random_leaf({3})});
}

TEST(Jvp, WeighsTheColumns) {
  const auto shear = [](const Tensor& x) { return matmul(tensor({{1, 2}, {0, 1}}), x); };
  ASSERT_SAME(jvp(shear, leaf({2, 5}), leaf({1, 10})), {21, 10})
      << "Zeros mean that the first pass was not recorded. [1, 12] is v J, where J v is wanted.";
  EXPECT_SAME(jvp(three_of_two, leaf({2, 5}), leaf({1, 10})), {25, 4, 30});
  EXPECT_CLOSE(jvp([](const Tensor& x) { return x / 3; }, leaf(1), leaf(1)), 1.0 / 3, 1e-12)
      << "Does the leaf have the dtype of y?";
}

TEST(Jvp, IsTheChangeAlongV) {
  const auto f = [](const Tensor& x) { return softmax(matmul(x, tanh(x).T())); };
  const Tensor x = random_leaf({2, 3}), v = random_leaf({2, 3});
  EXPECT_CLOSE(jvp(f, x, v), (f(x + 1e-6 * v) - f(x - 1e-6 * v)) / 2e-6);
  EXPECT_SAME(jvp([](const Tensor& t) { return sign(t); }, x, v), zeros({2, 3}));
  EXPECT_SAME(jvp([](const Tensor& t) { return argmax(t); }, x, v), 0);
}

TEST(Jvp, HasAHistoryOnlyUnderCreateGraph) {
  const Tensors inputs = {random_leaf({2}), random_leaf({2})};
  EXPECT_FALSE(jvp(three_of_two, inputs[0], inputs[1]).requires_grad())
      << "Only the first pass is always recorded.";
  const auto of = [](const Tensors& in) { return jvp(three_of_two, in[0], in[1], create_graph); };
  EXPECT_GRADIENTS(of, inputs) << pass_it_on;
}

TEST(Jvp, OfAProductWithAMatrixIsThatMatrixTimesV) {
  for_random_matrices([](const Tensor& a, const Tensor& x) {
    const Tensor v = random_leaf(x.shape());
    EXPECT_CLOSE(jvp([&](const Tensor& t) { return matmul(a, t); }, x, v), matmul(a, v), 1e-12)
        << "f(x) is matmul(a, x), and v is " << to_string(v.data())
        << ". Does the leaf have the dtype of y?";
  });
}

TEST(Jvp, OfASineCanBeDifferentiated) {
  for_random_cases(
      [](Generator& random) {
        const Tensor x = random_leaf(random_shape(random)), v = random_leaf(x.shape());
        SCOPED_TRACE(with_shape(x.data(), "x ") + '\n' + with_shape(v.data(), "v "));
        const Tensor change = jvp([](const Tensor& t) { return sin(t); }, x, v, create_graph);
        ASSERT_CLOSE(change, cos(x) * v) << "Zeros mean that the first pass was not recorded.";
        ASSERT_TRUE(change.requires_grad()) << pass_it_on;
        EXPECT_CLOSE(grad(sum(change), x), -sin(x) * v) << pass_it_on;
      },
      30);
}

TEST(Derivatives, RecordForThemselvesUnderAnyMode) {
  const Scope quiet = no_grad();
  const Scope strict = strict_broadcasting();
  const Tensor x = tensor({5.0, 0.0, 2.0})[slice(none, none, -2)];
  EXPECT_SAME(hessian(one_of_two, x), {{10, 4}, {4, 0}});
  EXPECT_SAME(hvp(one_of_two, x, ones({2})), {14, 4});
  EXPECT_SAME(jvp(one_of_two, x, ones({2})), 24);
  EXPECT_THROW(hessian(three_of_two, x), ShapeError);
  EXPECT_FALSE(is_grad_enabled());
}

TEST(Derivatives, RefuseWhatDoesNotFit) {
  const Tensor x = ones({2}), v = ones({3});
  EXPECT_TRUE(throws_with<ShapeError>("vjp: v must have shape [3], not [2]",
                                      [&] { return vjp(three_of_two, x, x); }));
  EXPECT_TRUE(throws_with<ShapeError>("jvp: v must have shape [2], not [3]",
                                      [&] { return jvp(three_of_two, x, v); }));
  EXPECT_TRUE(
      throws_with<ShapeError>("hvp: v must have shape [2]", [&] { return hvp(one_of_two, x, v); }));
  EXPECT_TRUE(throws_with<ShapeError>("gives one number, not shape [3]",
                                      [&] { return hessian(three_of_two, x); }));
  EXPECT_TRUE(throws_with<DTypeError>("only floats", [&] {
    return jacobian(one_of_two, tensor({1, 2}));
  }));
}

}  // namespace
}  // namespace gradus::test
