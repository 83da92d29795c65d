#include <tests/overwriting.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

Tensor product(const Tensors& in) { return matmul(in[0], in[1]); }

Tensors factors(const Shape& a, const Shape& b) { return {random_leaf(a), random_leaf(b)}; }

// The product, after a backward pass from the sum of its elements.
Tensor differentiated(const Tensor& a, const Tensor& b) {
  const Tensor y = matmul(a, b);
  y.backward(ones(y.shape()));
  return y;
}

TEST(MatmulRule, EachSideGetsTheGradientTimesTheOtherTransposed) {
  const Tensor a = leaf({{1, 2}, {3, 4}}), b = leaf({{5, 6}, {7, 8}});
  ASSERT_SAME(differentiated(a, b), {{19, 22}, {43, 50}});
  EXPECT_SAME(a.grad(), {{11, 15}, {11, 15}})
      << "a[i, k] meets row k of b. On squares, shapes do not show a missing transpose.";
  EXPECT_SAME(b.grad(), {{4, 4}, {6, 6}})
      << "b[k, j] meets column k of a. Check the transpose, and which factor is on the left.";
  EXPECT_GRADIENTS(product, factors({3, 3}, {3, 3})) << "Is grad used, and not transposed?";
}

TEST(MatmulRule, TheThreeExtentsMayDiffer) {
  EXPECT_GRADIENTS(product, factors({2, 3}, {3, 4}))
      << "grad is [n, m]. Only one product with b gives [n, k], and only one with a gives [k, m].";
  EXPECT_GRADIENTS(product, factors({1, 3}, {3, 1}));
  EXPECT_GRADIENTS(product, factors({2, 0}, {0, 3}));
  EXPECT_THROW(product(factors({2}, {1, 2})), ShapeError) << "The inner axis never broadcasts.";
}

TEST(MatmulRule, OnlyTheLastTwoAxesOfABatchAreTransposed) {
  const char* cause = "permute() reverses the batch axes too; T() does not.";
  const Tensor a = tensor(arange(0, 8, 1, float64).reshape({2, 2, 2}), requires_grad);
  differentiated(a, tensor(a.data(), requires_grad));
  EXPECT_SAME(a.grad(), {{{1, 5}, {1, 5}}, {{9, 13}, {9, 13}}}) << cause;
  EXPECT_GRADIENTS(product, factors({2, 2, 2}, {2, 2, 2})) << cause;
}

TEST(MatmulRule, AMatrixSharedByABatchCollectsAllItsGradients) {
  const char* cause = "Leave the batch axes in the gradient: the engine sums them.";
  EXPECT_GRADIENTS(product, factors({2, 2}, {2, 2, 2})) << cause;
  EXPECT_GRADIENTS(product, factors({2, 1, 2, 3}, {3, 3, 2})) << cause;
}

TEST(MatmulRule, OperandsMayBeViewsTemporariesOrConstants) {
  const Tensor upside_down = random_leaf({3, 3}).data()[slice(none, none, -1)];
  const auto chained = [&](const Tensors& in) {
    return matmul(matmul(in[0].T(), in[0]), matmul(upside_down, in[1]));
  };
  EXPECT_GRADIENTS(chained, factors({3, 3}, {3, 3})) << "Do the rules capture by value?";
  const Tensor integers = tensor({{1, 2}, {3, 5}});
  EXPECT_GRADIENTS(product, {integers, random_leaf({2, 2})}) << "Only b needs a gradient.";
  EXPECT_GRADIENTS(product, {random_leaf({2, 2}), integers}) << "Only a needs a gradient.";
}

TEST(MatmulRule, AnOverwrittenOperandNeverGivesAWrongGradient) {
  EXPECT_TRUE(safe_from_overwriting(product, factors({3, 3}, {3, 3})))
      << "A transpose taken in the forward pass still shares the operand's numbers.";
}

// Random factors [..., n, k] and [..., k, m], whose product must be that of their arrays.
Tensors random_factors(Generator& random, const Shape& batch = {}) {
  const int64_t n = random.integer(1, 4), k = random.integer(1, 4), m = random.integer(1, 4);
  Shape a = batch, b = batch;
  for (const int64_t extent : {n, k}) a.push_back(extent);
  for (const int64_t extent : {k, m}) b.push_back(extent);
  const Tensors in = factors(a, b);
  EXPECT_CLOSE(product(in), matmul(in[0].data(), in[1].data())) << a << " times " << b << ".";
  return in;
}

TEST(MatmulRule, AnyLeftFactorAgreesWithNudging) {
  const auto check = [](Generator& random) {
    const Tensors both = random_factors(random);
    EXPECT_GRADIENTS([&](const Tensors& in) { return matmul(in[0], both[1].detach()); }, {both[0]})
        << "Which product of grad and b has the shape of a?";
  };
  for_random_cases(check, 10);
}

TEST(MatmulRule, AnyRightFactorAgreesWithNudging) {
  const auto check = [](Generator& random) {
    const Tensors both = random_factors(random);
    EXPECT_GRADIENTS([&](const Tensors& in) { return matmul(both[0].detach(), in[0]); }, {both[1]})
        << "Which product of grad and a has the shape of b?";
  };
  for_random_cases(check, 10);
}

TEST(MatmulRule, EachFactorOfAnyBatchAccountsForTheWholeProduct) {
  const auto check = [](Generator& random) {
    const Tensors in = random_factors(random, {random.integer(2, 4)});
    const Tensor y = product(in), grad = random_leaf(y.shape());
    y.backward(grad);
    // Scaling either factor scales the product by as much.
    for (const Tensor& x : in) {
      EXPECT_CLOSE(sum_to(x.data() * x.grad().data(), {}), sum_to(y.data() * grad.data(), {}))
          << in[0].shape() << " times " << in[1].shape() << ". Swap only the last two axes.";
    }
  };
  for_random_cases(check, 30);
}

// These reach the rules of reshape and its kin as well.
TEST(MatmulThroughViews, AVectorIsARowOnTheLeftAndAColumnOnTheRight) {
  const char* cause = "T() leaves a vector as it is. Does the rule see only matrices?";
  const Tensor matrix = leaf({{1, 2, 3}, {4, 5, 6}}), column = leaf({1, 0, -1});
  EXPECT_SAME(differentiated(matrix, column), {-2, -2});
  EXPECT_SAME(matrix.grad(), {{1, 0, -1}, {1, 0, -1}}) << cause;
  EXPECT_SAME(column.grad(), {5, 7, 9}) << cause;

  matrix.zero_grad();
  const Tensor row = leaf({1, 2});
  EXPECT_SAME(differentiated(row, matrix), {9, 12, 15});
  EXPECT_SAME(row.grad(), {6, 15}) << cause;
  EXPECT_SAME(matrix.grad(), {{1, 1, 1}, {2, 2, 2}}) << cause;

  const Tensor u = leaf({1, 2, 3}), v = leaf({4, 5, 6});
  EXPECT_SAME(differentiated(u, v), 32);
  EXPECT_SAME(u.grad(), {4, 5, 6}) << cause;
  EXPECT_SAME(v.grad(), {1, 2, 3}) << cause;
}

TEST(MatmulThroughViews, ABatchMayMeetOneMatrixOrVector) {
  const char* cause = "The batch is flattened, or the vector unsqueezed, by a recorded view.";
  EXPECT_GRADIENTS(product, factors({2, 2, 2}, {2, 2})) << cause;
  EXPECT_GRADIENTS(product, factors({3}, {3, 3, 3})) << cause;
  EXPECT_GRADIENTS(product, factors({3, 3, 3}, {3})) << cause;
}

}  // namespace
}  // namespace gradus::test
