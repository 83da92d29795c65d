#include <gradus/ops.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_broadcasts.hpp>

namespace gradus {
namespace {

// Calls multiply_matrices on two contiguous matrices. A spare row after the result must stay 0.
template <class T = double>
Array product(const Array& left, const Array& right) {
  const std::vector<T> a = left.to_vector<T>();
  const std::vector<T> b = right.to_vector<T>();
  const int64_t n = left.size(0);
  const int64_t m = right.size(1);
  const Array out = zeros({n + 1, m}, dtype_of<T>());
  multiply_matrices(a.data(), b.data(), out.write<T>(), n, left.size(1), m);
  EXPECT_SAME(out[n], zeros({m})) << "Something was written past the end of out.";
  return out[slice(0, n)];
}

TEST(MultiplyMatrices, EachElementIsARowTimesAColumn) {
  EXPECT_SAME(product(array({{1, 2}, {3, 4}}), array({{5, 6}, {7, 8}})), {{19, 22}, {43, 50}})
      << "Element (i, j) adds up row i of a times column j of b: all k products of them.";
}

TEST(MultiplyMatrices, TheThreeExtentsMayDiffer) {
  EXPECT_SAME(product(array({{1, 2, 3}, {4, 5, 6}}), arange(12).reshape({3, 4})),
              {{32, 38, 44, 50}, {68, 83, 98, 113}})
      << "A row of a has k elements. A row of b, or of out, has m.";
}

TEST(MultiplyMatrices, AnExtentMayBeZero) {
  EXPECT_SAME(product(ones({2, 0}), ones({0, 3})), zeros({2, 3})) << "A sum of nothing is 0.";
  EXPECT_SAME(product(ones({0, 2}), ones({2, 3})), zeros({0, 3}));
  EXPECT_SAME(product(ones({3, 2}), ones({2, 0})), zeros({3, 0}));
}

TEST(MultiplyMatrices, ComputesInTheTypeOfItsElements) {
  const int64_t large = (int64_t{1} << 53) + 1;
  EXPECT_EQ(product<int64_t>(array({{large}}), array({{1}})).item<int64_t>(), large)
      << "Keep the running total in a T: a double rounds this.";
  EXPECT_SAME(product(array({{0.1}}, float64), array({{1}})), {{0.1}}) << "Is the total a T?";
  EXPECT_SAME(product<float>(array({{0.5, 0.25}}), array({{1}, {1}})), {{0.75}});
  EXPECT_SAME(product<int32_t>(array({{-2, 3}}), array({{4}, {1}})), {{-5}});
  EXPECT_SAME(product<uint8_t>(array({{2, 3}}), array({{4}, {1}})), {{11}});
}

TEST(MultiplyMatrices, ZeroTimesNanIsStillNan) {
  EXPECT_SAME(product(array({{0, 1}}), array({{NAN, INFINITY}, {1, 1}})), {{NAN, NAN}})
      << "Skipping the zeros of a hides a NaN in b.";
}

TEST(MultiplyMatrices, ObeysTheLawsOfMatrixProducts) {
  test::for_random_cases([](Generator& random) {
    const Array a = test::random_view(random, {random.integer(1, 10), random.integer(1, 10)});
    const Array b = test::random_view(random, {a.size(1), random.integer(1, 10)});
    const Array c = test::random_view(random, {b.size(1), random.integer(1, 10)});
    SCOPED_TRACE(describe(a, "a") + "\n" + describe(b, "b") + "\n" + describe(c, "c"));
    ASSERT_SAME(product(a, eye(a.size(1))), a) << "a times the identity is a.";
    ASSERT_SAME(product(eye(b.size(0)), b), b) << "The identity times b is b.";
    ASSERT_SAME(product(a, b).T(), product(b.T(), a.T())) << "Are n, k and m mixed up?";
    ASSERT_SAME(product(product(a, b), c), product(a, product(b, c))) << "(ab)c is a(bc).";
  });
}

TEST(MatmulShape, TheInnerExtentIsSummedAway) {
  EXPECT_EQ(matmul_shape({2, 3}, {3, 4}), Shape({2, 4})) << "The rows of a, by the columns of b.";
  EXPECT_EQ(matmul_shape({1, 3}, {3, 1}), Shape({1, 1})) << "A matrix keeps an axis of extent 1.";
  EXPECT_EQ(matmul_shape({2, 0}, {0, 4}), Shape({2, 4})) << "An extent may be 0.";
}

TEST(MatmulShape, AVectorAddsNoAxisToTheResult) {
  test::if_stopped("A vector has only one axis, which is its inner one on either side.");
  const char* cause = "The axis that made the vector a matrix is dropped again.";
  EXPECT_EQ(matmul_shape({3}, {3, 4}), Shape({4})) << "[3] by [3, 4]. " << cause;
  EXPECT_EQ(matmul_shape({2, 3}, {3}), Shape({2})) << "[2, 3] by [3]. " << cause;
  EXPECT_EQ(matmul_shape({3}, {3}), Shape()) << "[3] by [3]. " << cause;
}

TEST(MatmulShape, TheAxesBeforeTheLastTwoBroadcast) {
  test::if_stopped("The inner extent of a stack on the right is its last but one, not its first.");
  EXPECT_EQ(matmul_shape({5, 2, 3}, {3, 4}), Shape({5, 2, 4})) << "[5, 2, 3] by [3, 4].";
  EXPECT_EQ(matmul_shape({5, 1, 2, 3}, {7, 3, 4}), Shape({5, 7, 2, 4}))
      << "The batches are [5, 1] and [7], and both have a say: broadcast them.";
  EXPECT_EQ(matmul_shape({3}, {5, 3, 4}), Shape({5, 4})) << "[3] by [5, 3, 4] keeps the batch.";
  EXPECT_THROW(matmul_shape({2, 1, 1}, {3, 1, 1}), ShapeError) << "The batches [2] and [3] clash.";
}

TEST(MatmulShape, TheInnerExtentsMustBeEqual) {
  const auto refused = [](const Shape& a, const Shape& b) {
    return throws_with<ShapeError>(to_string(a) + " by " + to_string(b) + ": the inner extents",
                                   [&] { return matmul_shape(a, b); });
  };
  EXPECT_TRUE(refused({2, 3}, {2, 3})) << "3 columns meet 2 rows.";
  EXPECT_TRUE(refused({2, 3}, {2})) << "3 columns meet a vector of 2.";
  EXPECT_TRUE(refused({2, 3}, {1, 4})) << "The inner axis does not broadcast.";
  EXPECT_TRUE(refused({2, 1}, {3, 4})) << "The inner axis does not broadcast.";
}

Shape ending_in(Shape batch, const Shape& last) {
  for (const int64_t extent : last) batch.push_back(extent);
  return batch;
}

TEST(MatmulShape, AnyStackMultipliesAnyThatStretchesToIt) {
  test::for_random_cases([](Generator& random) {
    const int64_t n = random.integer(1, 20), k = random.integer(1, 20), m = random.integer(1, 20);
    const Shape batch = test::random_shape(random);
    Shape left = batch, right = test::random_view_within(random, batch).shape();
    if (random.integer(0, 2) == 0) std::swap(left, right);
    const Shape a = ending_in(left, {n, k}), b = ending_in(right, {k, m});
    EXPECT_EQ(matmul_shape(a, b), ending_in(batch, {n, m}))
        << a << " by " << b << ". Broadcast the batches, then add the rows and the columns.";
  });
}

TEST(MatmulShape, AVectorMultipliesAnyStackFromEitherSide) {
  test::for_random_cases([](Generator& random) {
    const int64_t n = random.integer(1, 20), m = random.integer(1, 20);
    const Shape batch = test::random_shape(random), stack = ending_in(batch, {n, m});
    SCOPED_TRACE("the stack is " + to_string(stack));
    EXPECT_EQ(matmul_shape({n}, stack), ending_in(batch, {m})) << "A vector on the left is a row.";
    EXPECT_EQ(matmul_shape(stack, {m}), ending_in(batch, {n})) << "On the right it is a column.";
  });
}

TEST(Matmul, AVectorIsARowOnTheLeftAndAColumnOnTheRight) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(matmul(a, array({1, 0, -1})), {-2, -2});
  EXPECT_SAME(matmul(array({1, 2}), a), {9, 12, 15});
  EXPECT_SAME(matmul(a[0], a[1]), 32);
}

TEST(Matmul, LeadingAxesAreBatches) {
  const Array x = arange(8).reshape({2, 2, 2});
  EXPECT_SAME(matmul(x, x), {{{2, 3}, {6, 11}}, {{46, 55}, {66, 79}}});
  EXPECT_SAME(matmul(array({1, 1}), x), {{2, 4}, {10, 12}});
  EXPECT_SAME(matmul(x, array({1, 1})), {{1, 5}, {9, 13}});
}

TEST(Matmul, BatchesOfViewsBroadcast) {
  test::for_random_cases([](Generator& random) {
    const auto extent = [&] { return random.integer(1, 5); };
    const Shape batch = {extent(), extent()};
    const auto matrices = [&](int64_t rows, int64_t columns) {
      Shape shape = test::random_view_within(random, batch).shape();
      shape.push_back(rows);
      shape.push_back(columns);
      return test::random_view(random, shape);
    };
    const Array a = matrices(extent(), extent());
    const Array b = matrices(a.size(-1), extent());
    SCOPED_TRACE(describe(a, "a") + "\n" + describe(b, "b"));
    const Array terms = a.unsqueeze(-1) * b.unsqueeze(-3);  // [..., n, k, m]
    const Array result = matmul(a, b).unsqueeze(-2);
    EXPECT_SAME(result, sum_to(terms, result.shape())) << "Do the batches pair up?";
  });
}

TEST(Matmul, AxesMayBeEmpty) {
  EXPECT_SAME(matmul(ones({4, 2, 0}), ones({0, 3})), zeros({4, 2, 3}));
  EXPECT_SAME(matmul(ones({0, 2, 3}), ones({3, 4})), zeros({0, 2, 4}));
  EXPECT_SAME(matmul(ones({0, 2, 3}), ones({1, 3, 4})), zeros({0, 2, 4}));
  EXPECT_SAME(matmul(ones({0}), ones({0})), 0);
}

TEST(Matmul, PromotesItsOperands) {
  EXPECT_EQ(matmul(ones({2}, int64), ones({2}, float32)).dtype(), float32);
  EXPECT_EQ(matmul(ones({2}, boolean), ones({2}, int32)).dtype(), int32);
}

TEST(Matmul, SaysWhyThereIsNoProduct) {
  const auto refuses = [](const Shape& a, const Shape& b, const std::string& reason) {
    return throws_with<ShapeError>(reason, [&] { return matmul(ones(a), ones(b)); });
  };
  EXPECT_TRUE(refuses({2, 3}, {2, 3}, "[2, 3] by [2, 3]: the inner extents 3 and 2 differ"));
  EXPECT_TRUE(refuses({2}, {1, 2}, "2 and 1 differ")) << "The inner axis does not broadcast.";
  EXPECT_TRUE(refuses({}, {2}, "to scale by a number, use *"));
  EXPECT_TRUE(refuses({2, 1, 1}, {3, 1, 1}, "matmul (batch axes): cannot broadcast [2] with [3]"));
  const Array bools = ones({2}, boolean);
  EXPECT_TRUE(throws_with<DTypeError>("not work on bool", [&] { return matmul(bools, bools); }));
}

}  // namespace
}  // namespace gradus
