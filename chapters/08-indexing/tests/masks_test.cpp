#include <tests/random_indices.hpp>

namespace gradus::test {
namespace {

TEST(MaskedFill, ReplacesWhatIsMaskedAndGivesItNoGradient) {
  const Tensor x = leaf({{1, std::nan("")}, {3, 4}});
  const Tensor y = masked_fill(x, tensor({false, true}), 0.7);
  EXPECT_SAME(y, {{1, 0.7}, {3, 0.7}});
  EXPECT_SAME(grad_through(x, y, {2.0, std::numeric_limits<double>::infinity()}), {{2, 0}, {2, 0}});
  EXPECT_EQ(masked_fill(ones({2}, uint8), tensor(true), 3).dtype(), uint8);
}

TEST(MaskedFill, TakesScoresOutOfASoftmax) {
  const auto masked = [](const Tensors& in) {
    return softmax(masked_fill(in[0], in[1], -std::numeric_limits<double>::infinity()));
  };
  const Tensors inputs = {leaf({9, 2, 2}), tensor({true, false, false})};
  EXPECT_SAME(masked(inputs), {0, 0.5, 0.5});
  EXPECT_GRADIENTS(masked, inputs);
  EXPECT_TRUE(safe_from_overwriting(masked, inputs));
}

TEST(MaskedFill, RefusesAMaskOrAValueThatDoesNotFit) {
  const Tensor x = ones({2, 2}, int64);
  EXPECT_TRUE(throws_with<DTypeError>("masked_fill: the mask is int64",
                                      [&] { return masked_fill(x, x, 0); }));
  EXPECT_TRUE(throws_with<ShapeError>("masked_fill: cannot stretch a mask of [2, 2] to [2]",
                                      [&] { return masked_fill(x[0], x > 0, 0); }));
  EXPECT_TRUE(throws_with<ValueError>("does not fit in int64",
                                      [&] { return masked_fill(x, x > 0, 1e30); }));
  const Scope strict = strict_broadcasting();
  EXPECT_TRUE(throws_with<ShapeError>("masked_fill", [&] { return masked_fill(x, x[0] > 0, 0); }));
}

TEST(Triangles, AreCutAlongTheMainDiagonal) {
  const Tensor x = tensor({{1, 2}, {3, 4}});
  EXPECT_SAME(tril(x), {{1, 0}, {3, 4}}) << "Diagonals above the main one have positive numbers.";
  EXPECT_SAME(triu(x), {{1, 2}, {0, 4}});
}

TEST(Triangles, CanBeCutAlongAnyOther) {
  const Tensor x = tensor({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
  EXPECT_SAME(tril(x, 1), {{1, 2, 0}, {4, 5, 6}, {7, 8, 9}});
  EXPECT_SAME(tril(x, -1), {{0, 0, 0}, {4, 0, 0}, {7, 8, 0}});
  EXPECT_SAME(triu(x, 2), {{0, 0, 3}, {0, 0, 0}, {0, 0, 0}});
  EXPECT_SAME(triu(x, std::numeric_limits<int64_t>::min()), x);
}

TEST(Triangles, AreCutFromEachMatrixOfABatch) {
  const Scope strict = strict_broadcasting();
  const Tensor x = counting({3, 2, 3});
  Tensor y;
  ASSERT_NO_THROW(y = tril(x)) << "The matrices are the last two axes, and need not be square.";
  EXPECT_SAME(y[1], {{6, 0, 0}, {9, 10, 0}});
  EXPECT_EQ(triu(zeros({0, 3})).shape(), Shape({0, 3}));
  EXPECT_GRADIENTS([](const Tensors& in) { return tril(exp(in[0])); }, {random_leaf({2, 2, 2})});
}

TEST(Triangles, KeepWhatLiesOnTheirSide) {
  for_random_cases(
      [](Generator& random) {
        const int64_t rows = random.integer(1, 16), columns = random.integer(1, 16);
        const int64_t diagonal = random.integer(-rows, columns + 1);
        Shape shape(random.integer(0, 3), 2);
        for (const int64_t extent : {rows, columns}) shape.push_back(extent);
        const Array x = random_view(random, shape);
        SCOPED_TRACE("the input has " + layout(x));
        const Tensor lower = tril(x, diagonal);
        EXPECT_SAME(lower + triu(x, diagonal + 1), x);
        for (const Ints& index : every_index(shape)) {
          const bool above = index.back() > index[x.ndim() - 2] + diagonal;
          ASSERT_EQ(lower.at(index), above ? 0 : x.at(index))
              << index << " in tril(x, " << diagonal << ")";
        }
      },
      40);
}

TEST(TriangleErrors, IncludeAVector) {
  EXPECT_TRUE(throws_with<ShapeError>("tril: needs a matrix, not shape [3]",
                                      [] { return tril(ones({3})); }));
}

TEST(Nonzero, ListsIndicesRowAfterRow) {
  const Tensor x = tensor({{0.0, 0.25}, {std::nan(""), -1.0}});
  EXPECT_SAME(nonzero(x), {{0, 1}, {1, 0}, {1, 1}});
  EXPECT_SAME(nonzero(x[{slice(), slice(none, none, -1)}]), {{0, 0}, {1, 0}, {1, 1}});
  EXPECT_EQ(nonzero(x).dtype(), int64);
  EXPECT_EQ(nonzero(zeros({2, 3})).shape(), Shape({0, 2}));
  EXPECT_EQ(nonzero(zeros({0})).shape(), Shape({0, 1}));
  EXPECT_EQ(nonzero(tensor(5)).shape(), Shape({1, 0}));
}

}  // namespace
}  // namespace gradus::test
