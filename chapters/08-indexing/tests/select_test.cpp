#include <tests/random_indices.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {
namespace {

TEST(IndexSelect, PutsTheShapeOfTheIndicesInPlaceOfTheAxis) {
  const Tensor a = tensor({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(index_select(a, 0, tensor({1, 1, 0})), {{4, 5, 6}, {4, 5, 6}, {1, 2, 3}});
  EXPECT_SAME(index_select(a, -1, tensor({2, 0})), {{3, 1}, {6, 4}});
  EXPECT_SAME(index_select(a, 1, tensor({{2}, {0}})), {{{3}, {1}}, {{6}, {4}}});
  EXPECT_SAME(index_select(a, 1, tensor(1)), {2, 5});
  EXPECT_FALSE(shares_storage(index_select(a, 0, tensor({0, 1})), a));
}

TEST(IndexSelect, ReadsAnyViewAlongAnyAxis) {
  for_random_views(1, [](const Array& x, Generator& random) {
    const int64_t axis = random.integer(0, x.ndim());
    const Array indices = random_indices(random, {3}, x.size(axis))[slice(none, none, -1)];
    const Tensor y = index_select(x, axis, indices);
    for (int64_t i = 0; i < 3; ++i) {
      EXPECT_SAME(y.narrow(axis, i, 1), x.narrow(axis, indices.at<int64_t>({i}), 1));
    }
  });
}

TEST(IndexSelect, KeepsEveryDtypeAndTakesIndicesOfAnyInteger) {
  for (const DType dtype : {boolean, uint8, int32, int64, float32, float64}) {
    for (const DType index : {uint8, int32, int64}) {
      const Tensor y = index_select(tensor({0, 1}, dtype), 0, tensor({1, 1, 0}, index));
      EXPECT_SAME(y, {1, 1, 0});
      EXPECT_EQ(y.dtype(), dtype);
    }
  }
  const int64_t large = (int64_t{1} << 60) + 1;
  EXPECT_EQ(index_select(tensor({large}), 0, tensor({0})).item<int64_t>(), large);
}

TEST(IndexSelect, AllowsEmptyAxes) {
  const Tensor x = leaf({{1, 2}, {3, 4}});
  const Tensor nothing = index_select(x, 1, zeros({0}, int64));
  EXPECT_EQ(nothing.shape(), Shape({2, 0}));
  EXPECT_SAME(grad_through(x, nothing), zeros({2, 2}));
  EXPECT_EQ(index_select(zeros({2, 0}), 0, tensor({1, 1, 1})).shape(), Shape({3, 0}));
  EXPECT_EQ(index_select(zeros({0, 2}), 0, zeros({0}, int64)).shape(), Shape({0, 2}));
}

TEST(IndexSelect, SharesItsWorkThroughParallelFor) {
  static int chunks = 0;
  const ToyKernels toy("last-chunk-first", [] {
    slots::parallel_for.fill([](int64_t count, int64_t grain, ChunkFunction body) {
      for (int64_t begin = (count - 1) / grain * grain; begin >= 0; begin -= grain, ++chunks) {
        body(begin, std::min(begin + grain, count));
      }
    });
  });
  const Array x = counting({3, grain_for(1)});
  const Array indices = array({2, 1, 0});
  chunks = 0;
  const Tensor y = index_select(x, 0, indices);
  EXPECT_GT(chunks, 1);
  EXPECT_SAME(y, x[slice(none, none, -1)]);
}

TEST(SelectErrors, NameTheIndexThatIsOutOfRange) {
  const Tensor x = ones({2, 3});
  EXPECT_TRUE(
      throws_with<IndexError>("index_select: index 3 is out of range for axis 1, of extent 3", [&] {
        return index_select(x, -1, tensor({0, 3}));
      }));
  EXPECT_TRUE(
      throws_with<IndexError>("embedding: index -1", [&] { return embedding(tensor({-1}), x); }));
  EXPECT_TRUE(throws_with<IndexError>("index_add: index 2", [&] {
    return index_add(x, 0, tensor({2}), ones({1, 3}));
  }));
  EXPECT_TRUE(throws_with<IndexError>("of extent 0",
                                      [] { return index_select(ones({0}), 0, tensor({0})); }));
  EXPECT_TRUE(
      throws_with<IndexError>("index_select", [&] { return index_select(x, 2, tensor({0})); }));
}

TEST(SelectErrors, IncludeWrongDtypesAndShapes) {
  const Tensor x = ones({2, 3});
  for (const DType dtype : {float32, boolean}) {
    EXPECT_TRUE(throws_with<DTypeError>("indices must be integers",
                                        [&] { return index_select(x, 0, ones({2}, dtype)); }));
  }
  EXPECT_TRUE(
      throws_with<ShapeError>("the indices come first", [&] { return embedding(x, tensor({0})); }));
  EXPECT_TRUE(throws_with<ShapeError>("the source has shape [3], but these indices pick [1, 3]",
                                      [&] { return index_add(x, 0, tensor({0}), ones({3})); }));
  EXPECT_TRUE(throws_with<ValueError>("undefined", [&] { return index_select(x, 0, Tensor()); }));
}

TEST(Spread, PutsEachSliceAtItsIndex) {
  EXPECT_SAME(index_add(zeros({3}), 0, tensor({2, 0}), tensor({5.0, 7.0})), {7, 0, 5})
      << "Slice i goes to position indices[i], and the rest stay 0.";
  EXPECT_SAME(index_add(ones({3, 2}), 0, tensor({2, 0}), tensor({{1, 2}, {3, 4}})),
              {{4, 5}, {1, 1}, {2, 3}})
      << "A slice is `inner` elements long.";
  EXPECT_SAME(index_add(zeros({2, 3}), 1, tensor({2, 0}), tensor({{1, 2}, {3, 4}})),
              {{2, 0, 1}, {4, 0, 3}})
      << "There are outer * count slices in all.";
}

TEST(Spread, AddsUpRepeatedIndices) {
  const Tensor x = leaf({1, 2, 3});
  EXPECT_SAME(grad_through(x, index_select(x, 0, tensor({2, 0, 2, 2})), {1, 10, 100, 1000}),
              {10, 0, 1101})
      << "Position 2 was picked three times. Do its gradients add up, or overwrite each other?";
}

TEST(Spread, ReadsAnyView) {
  for_random_views(1, [](const Array& source, Generator& random) {
    const int64_t axis = random.integer(0, source.ndim());
    const Array indices = random_indices(random, {source.size(axis)}, 3);
    SCOPED_TRACE(to_string(indices) + " along axis " + std::to_string(axis));
    Shape shape = source.shape();
    shape[axis] = 3;
    EXPECT_SAME(index_add(zeros(shape, int64), axis, indices, source).transpose(axis, -1),
                matmul(source.transpose(axis, -1), one_hot(indices, 3)))
        << "What is spread may be a view. Is it made contiguous before it is read?";
  });
}

TEST(Spread, HasPickForItsGradient) {
  const Tensor indices = tensor({{2, 0}, {2, 1}});
  for (const int64_t axis : {0, 1}) {
    const Shape picked = axis == 0 ? Shape{2, 2, 3} : Shape{3, 2, 2};
    const auto add = [&](const Tensors& in) { return index_add(in[0], axis, indices, in[1]); };
    EXPECT_GRADIENTS(add, {random_leaf({3, 3}), random_leaf(picked)})
        << "Is the result recorded, with a rule that picks along the same axis?";
    const auto select = [&](const Tensors& in) {
      return index_select(in[0] * in[0], axis, indices);
    };
    EXPECT_GRADIENTS(select, {random_leaf({3, 3})});
  }
}

TEST(Spread, EachSliceGetsTheGradientOfItsHome) {
  for_random_cases(
      [](Generator& random) {
        Shape shape = random_shape(random, 1);
        const int64_t axis = random.integer(0, std::ssize(shape));
        const Tensor source = random_leaf(shape);
        shape[axis] = random.integer(1, 6);
        const Array indices = random_indices(random, {source.size(axis)}, shape[axis]);
        SCOPED_TRACE(to_string(indices) + " along axis " + std::to_string(axis) + " of " +
                     to_string(shape));
        const Tensor whole = index_add(zeros(shape, float64), axis, indices, source);
        ASSERT_TRUE(whole.requires_grad()) << "Is the result recorded?";
        const Array upstream = random_leaf(shape).data();
        whole.backward(upstream);
        EXPECT_SAME(source.grad(), index_select(upstream, axis, indices))
            << "The rule picks along the same axis, with the same indices.";
      },
      50);
}

TEST(IndexAdd, PromotesAndLeavesItsInputAlone) {
  const Tensor x = tensor({1, 2});
  EXPECT_SAME(index_add(x, 0, tensor({0, 0}), tensor({0.25, 0.5})), {1.75, 2});
  EXPECT_SAME(x, {1, 2});
  EXPECT_SAME(index_add(x, 0, tensor({0, 0}), tensor({200, 200}, uint8)), {401, 2});
  EXPECT_SAME(index_add(x, 0, tensor({1, 1}), tensor({true, true})), {1, 4});
  EXPECT_SAME(index_add(x, 0, zeros({0}, int64), zeros({0})), {1, 2});
}

TEST(Embedding, IsAOneHotProductInValueAndGradient) {
  const Tensor table = random_leaf({27, 27});
  const Tensor symbols = tensor({{5, 13}, {1, 5}});
  const Tensor product = matmul(one_hot(symbols, 27, float64), table);
  EXPECT_SAME(embedding(symbols, table), product);
  const Tensor expected = grad_through(table, product);
  EXPECT_SAME(grad_through(table, embedding(symbols, table)), expected);
  EXPECT_SAME(expected[5], full({27}, 2));
}

TEST(Embedding, HasAnIndexForEachRowAndNotForEachColumn) {
  const Tensor tall = leaf({{1, 2}, {3, 4}, {5, 6}});
  EXPECT_SAME(embedding(tensor({2}), tall), {{5, 6}});
  EXPECT_TRUE(
      throws_with<IndexError>("extent 2", [&] { return embedding(tensor({2}), tall.T()); }));
}

TEST(Embedding, RemembersTheIndicesAsTheyWere) {
  const Tensor table = leaf({{1}, {2}});
  const Tensor symbols = tensor({0, 0});
  const Tensor rows = embedding(symbols, table);
  symbols.assign_(99);
  table.assign_(0);
  EXPECT_SAME(grad_through(table, rows), {{2}, {0}});
}

}  // namespace
}  // namespace gradus::test
