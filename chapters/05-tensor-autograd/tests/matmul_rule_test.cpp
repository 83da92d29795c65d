#include <tests/overwriting.hpp>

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

TEST(MatmulRule, AVectorIsARowOnTheLeftAndAColumnOnTheRight) {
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

TEST(MatmulRule, OnlyTheLastTwoAxesOfABatchAreTransposed) {
  const char* cause = "permute() reverses the batch axes too; T() does not.";
  const Tensor a = tensor(arange(0, 8, 1, float64).reshape({2, 2, 2}), requires_grad);
  differentiated(a, tensor(a.data(), requires_grad));
  EXPECT_SAME(a.grad(), {{{1, 5}, {1, 5}}, {{9, 13}, {9, 13}}}) << cause;
  EXPECT_GRADIENTS(product, factors({2, 2, 2}, {2, 2, 2})) << cause;
}

TEST(MatmulRule, AMatrixSharedByABatchCollectsAllItsGradients) {
  const char* cause = "Leave the batch axes in the gradient: the engine sums them.";
  EXPECT_GRADIENTS(product, factors({2, 2, 2}, {2, 2})) << cause;
  EXPECT_GRADIENTS(product, factors({2, 2}, {2, 2, 2})) << cause;
  EXPECT_GRADIENTS(product, factors({2, 1, 2, 3}, {3, 3, 2})) << cause;
  EXPECT_GRADIENTS(product, factors({3}, {3, 3, 3})) << cause;
  EXPECT_GRADIENTS(product, factors({3, 3, 3}, {3})) << cause;
}

TEST(MatmulRule, OperandsMayBeViewsTemporariesOrConstants) {
  const auto chained = [](const Tensors& in) {
    return matmul(matmul(in[0].T(), in[0]), in[1][slice(none, none, -1)]);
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

}  // namespace
}  // namespace gradus::test
