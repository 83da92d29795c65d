#include <tests/costs.hpp>
#include <tests/heap.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

TEST(Permute, TransposingSwapsRowsAndColumnsWithoutMovingANumber) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}}, float32);
  const Array t = a.transpose();
  ASSERT_EQ(t.shape(), Shape({3, 2})) << "Transposing [2, 3] swaps the two extents.";
  ASSERT_EQ(t.strides(), Strides({1, 3})) << "Each stride travels with its extent.";
  EXPECT_TRUE(shares_storage(t, a)) << "A transpose is a view: keep the storage.";
  EXPECT_SAME(t, {{1, 4}, {2, 5}, {3, 6}}) << "Keep the dtype and the offset.";
}

TEST(Permute, TransposeSwapsOnlyTheTwoAxesThatItIsGiven) {
  const Array a = counting({2, 3, 4});
  EXPECT_EQ(a.transpose(0, 2).shape(), Shape({4, 3, 2})) << "Axes 0 and 2 of [2, 3, 4].";
  EXPECT_EQ(a.transpose(1, 0).shape(), Shape({3, 2, 4})) << "Axis 2 of [2, 3, 4] stays put.";
  EXPECT_EQ(a.transpose(1, 1).shape(), a.shape()) << "An axis may be swapped with itself.";
  EXPECT_EQ(a.T().shape(), Shape({2, 4, 3})) << "T swaps the last two axes of [2, 3, 4].";
}

TEST(Permute, AxisIOfTheResultIsAxisOrderIOfTheInput) {
  const Array p = counting({2, 3, 4}).permute({2, 0, 1});
  EXPECT_EQ(p.shape(), Shape({4, 2, 3}))
      << "[2, 3, 4] in order [2, 0, 1]: the order says where each axis comes from, not where it "
         "goes. Read from the input, never from the half-written result.";
  EXPECT_EQ(p.strides(), Strides({1, 12, 4})) << "Each stride travels with its extent.";
}

TEST(Permute, NegativeAxesCountFromTheEnd) {
  const Array p = counting({2, 3, 4}).permute({-1, 0, -2});
  EXPECT_EQ(p.shape(), Shape({4, 2, 3})) << "[-1, 0, -2] means [2, 0, 1]: use `axes`.";
  EXPECT_EQ(p.strides(), Strides({1, 12, 4})) << "Use the wrapped axes for the strides too.";
}

TEST(Permute, WithNoOrderItReversesAllTheAxes) {
  EXPECT_EQ(counting({2, 3, 4}).permute().shape(), Shape({4, 3, 2}));
  EXPECT_EQ(counting({2, 3, 4, 5}).permute().strides(), Strides({1, 5, 20, 60}))
      << "All four axes of [2, 3, 4, 5] turn round, not only the outer two.";
  EXPECT_SAME(array(7).permute(), 7) << "With no axes there is nothing to reverse.";
}

TEST(Views, AnOrderMustNameEachAxisOnce) {
  const Array a = counting({2, 3, 4});
  EXPECT_THROW(a.permute({0, 1}), Error) << "Axis 2 is missing.";
  EXPECT_THROW(a.permute({0, 1, 2, 0}), Error) << "There are only three axes.";
  EXPECT_THROW(a.permute({1, 1, 1}), Error) << "Axis 1 is repeated.";
  EXPECT_THROW(a.permute({0, 2, -1}), Error) << "2 and -1 are one axis: wrap before you check.";
  EXPECT_THROW(a.permute({0, 1, 3}), Error) << "There is no axis 3.";
  EXPECT_THROW(a.transpose(0, 3), Error) << "There is no axis 3.";
  EXPECT_THROW(a.transpose(-4, 0), Error) << "There is no axis -4.";
}

TEST(Permute, EveryElementOfAnyViewMovesWithItsIndex) {
  for_random_views(0, [](const Array& a, Generator& random) {
    const Ints order = random_order(random, a.ndim());
    SCOPED_TRACE("the order is " + to_string(order));
    const Array p = a.permute(order);
    ASSERT_TRUE(shares_storage(p, a)) << "A permutation is a view: keep the storage.";
    ASSERT_EQ(p.numel(), a.numel());
    for (const Ints& index : every_index(p.shape())) {
      Ints source = index;
      for (int64_t i = 0; i < a.ndim(); ++i) source[order[i]] = index[i];
      ASSERT_EQ(p.at(index), a.at(source)) << "Did you keep the input's own strides and offset?";
    }
  });
}

TEST(Permute, TransposingAnyViewTwiceGivesItBack) {
  for_random_views(2, [](const Array& a, Generator& random) {
    const int64_t i = random.integer(-a.ndim(), a.ndim());
    const int64_t j = random.integer(-a.ndim(), a.ndim());
    SCOPED_TRACE(testing::Message() << "the axes are " << i << " and " << j);
    EXPECT_EQ(a.transpose(i, j).size(i), a.size(j));
    EXPECT_EQ(a.transpose(i, j).strides()[wrap_axis(i, a.ndim(), "i")],
              a.strides()[wrap_axis(j, a.ndim(), "j")])
        << "Each stride travels with its extent.";
    EXPECT_SAME(a.transpose(i, j).transpose(j, i), a) << "Keep the input's strides and offset.";
  });
}

// Whether the numbers are evenly spaced along every axis of `shape`, as strides would space them.
bool evenly_spaced(const std::vector<double>& numbers, const Shape& shape) {
  const Array grid = generate(shape, float64, cpu, [&](int64_t i) { return numbers[i]; });
  for (const Ints& index : every_index(shape)) {
    for (int64_t axis = 0; axis < grid.ndim(); ++axis) {
      if (index[axis] == 0) continue;
      Ints before = index;
      --before[axis];
      Ints second(shape.size(), 0);
      second[axis] = 1;
      if (grid.at(index) - grid.at(before) != grid.at(second) - numbers[0]) return false;
    }
  }
  return true;
}

Shape random_factors(Generator& random, int64_t count) {
  Shape shape;
  while (count > 1) {
    const int64_t extent = random.integer(shape.size() < 6 ? 1 : 2, count + 1);
    if (count % extent != 0) continue;
    shape.push_back(extent);
    count /= extent;
  }
  return shape;
}

TEST(Reshape, AContiguousArrayIsReadAnewFromTheSameStorage) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(a.reshape({3, 2}), {{1, 2}, {3, 4}, {5, 6}}) << "The order stays row after row.";
  EXPECT_TRUE(shares_storage(a.reshape({3, 2}), a)) << "New strides are enough: do not copy.";
  EXPECT_SAME(a[1].view({3, 1}), {{4}, {5}, {6}}) << "A row by itself is contiguous too.";
  EXPECT_SAME(array({{7}}).reshape({}), 7) << "Shape [] holds one element.";
  EXPECT_EQ(zeros({0, 3}).reshape({5, 0}).shape(), Shape({5, 0})) << "Both hold no elements.";
}

TEST(Reshape, MinusOneMeansWhateverFits) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(a.reshape({-1, 2}), {{1, 2}, {3, 4}, {5, 6}}) << "6 elements make 3 rows of 2.";
  EXPECT_TRUE(shares_storage(a.reshape({-1, 2}), a));
  EXPECT_EQ(counting({24}).reshape({2, -1, 3}).shape(), Shape({2, 4, 3}))
      << "Divide 24 by all the other extents.";
  EXPECT_EQ(zeros({0, 3}).reshape({-1, 2}).shape(), Shape({0, 2})) << "0 elements make 0 rows.";
}

TEST(Views, AShapeThatDoesNotFitIsRefused) {
  const Array a = counting({2, 3});
  EXPECT_THROW(a.reshape({4, 2}), Error) << "6 elements cannot fill 8 places.";
  EXPECT_THROW(a.reshape({2, 2}), Error) << "6 elements do not fit in 4 places.";
  EXPECT_THROW(a.reshape({4, -1}), Error) << "4 does not divide 6.";
  EXPECT_THROW(a.reshape({-1, -1}), Error) << "Only one extent can be worked out.";
  EXPECT_THROW(a.reshape({-2, -3}), Error) << "The product is 6, but extents are not negative.";
  EXPECT_THROW(zeros({0, 3}).reshape({0, -1}), Error) << "0 times anything is 0.";
}

TEST(Reshape, ItCopiesWhenNoStridesCanReadTheNewShape) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  const Array flat = a.T().reshape({6});
  ASSERT_FALSE(shares_storage(flat, a))
      << "Shape [3, 2], strides [1, 3] as [6]: no single stride visits 0, 3, 1, 4, 2, 5.";
  EXPECT_SAME(flat, {1, 4, 2, 5, 3, 6}) << "Follow the transpose's rows, not the order in memory.";
}

TEST(Reshape, ItIsAViewWheneverStridesAllow) {
  const Array left_half = counting({2, 8})[{slice(), slice(0, 4)}];
  EXPECT_TRUE(shares_storage(left_half.reshape({2, 2, 2}), left_half))
      << "Shape [2, 4], strides [8, 1] is not contiguous, yet splitting an axis needs no copy.";
  const Array evens(left_half.storage(), int64, {2, 1, 3}, {6, 99, 2}, 0);
  EXPECT_TRUE(shares_storage(evens.reshape({6}), evens))
      << "Shape [2, 1, 3], strides [6, 99, 2]: the 99 is never used, so stride 2 reads it all.";
  const Array repeated(left_half.storage(), int64, {2, 3}, {0, 0}, 5);
  EXPECT_SAME(repeated.reshape({6}), {5, 5, 5, 5, 5, 5}) << "A stride may be 0.";
}

TEST(Reshape, FlattenJoinsTheAxesFromFirstToLast) {
  const Array a = counting({2, 3, 4, 5});
  EXPECT_SAME(a.flatten(), counting({120}));
  EXPECT_SAME(a.flatten(1, 2), counting({2, 12, 5})) << "Both ends are included.";
  EXPECT_EQ(a.flatten(-2).shape(), Shape({2, 3, 20})) << "Negative axes count from the end.";
  EXPECT_EQ(a.flatten(2, 2).shape(), a.shape()) << "One axis is already flat.";
  EXPECT_EQ(zeros({0, 3, 2}).flatten(1).shape(), Shape({0, 6})) << "A -1 cannot find this 6.";
  EXPECT_THROW(a.flatten(2, 1), Error) << "The first axis comes after the last.";
  EXPECT_THROW(a.flatten(0, 4), Error) << "There is no axis 4.";
}

TEST(Reshape, TheStridesAreFoundWithoutVisitingTheElements) {
  const char* cause = "Work from the extents and the strides alone, and list no offsets.";
  const Array left_half = zeros({100, 200})[{slice(), slice(0, 100)}];
  const int64_t bytes = heap_bytes_in([&] { left_half.reshape({10, 10, 100}); });
  ASSERT_LT(bytes, 10'000) << "That is the memory used for a view of 10,000 elements. " << cause;

  if_stopped(cause);
  const int64_t billion = 1'000'000'000;
  const Array vast = layout_only({100, 5 * billion}, {10 * billion, 1});
  EXPECT_EQ(vast.reshape({10, 10, 5 * billion}).strides(),
            Strides({100 * billion, 10 * billion, 1}))
      << "The input has " << layout(vast) << ". Is a count or a stride an int?";
}

TEST(Reshape, AnyContiguousArrayGivesAView) {
  for_random_cases([](Generator& random) {
    const Array a = counting(random_shape(random, 3));
    const Shape shape = random_factors(random, a.numel());
    SCOPED_TRACE("from " + to_string(a.shape()) + " to " + to_string(shape));
    ASSERT_TRUE(shares_storage(a.reshape(shape), a)) << "New strides are enough: do not copy.";
    EXPECT_SAME(a.reshape(shape), counting(shape)) << "The order stays row after row.";
  });
}

TEST(Reshape, TheAxesOfAnyViewCanBeSplit) {
  const auto check = [](Generator& random) {
    const Shape shape = random_shape(random, 4);
    const Array a = random_view(random, {shape[0] * shape[1], shape[2] * shape[3]});
    const Array b = a.reshape(shape);
    SCOPED_TRACE("the input has " + layout(a) + ", and the result " + layout(b));
    ASSERT_TRUE(shares_storage(b, a)) << "Splitting an axis needs no copy.";
    EXPECT_EQ(b.to_vector(), a.to_vector()) << "Do those strides visit the same places?";
  };
  for_random_cases(check, 100);
}

TEST(Reshape, AnyViewKeepsItsOrderAndIsCopiedOnlyIfItMustBe) {
  for_random_views(0, [](const Array& a, Generator& random) {
    const Shape shape = random_factors(random, a.numel());
    const Array b = a.reshape(shape);
    ASSERT_EQ(b.shape(), shape);
    ASSERT_EQ(b.to_vector(), a.to_vector())
        << "As " << shape << " it has " << layout(b) << ". Do those strides visit the same places?";
    EXPECT_EQ(shares_storage(b, a), evenly_spaced(a.to_vector(), shape))
        << "As " << shape << ": axes can be joined if a lap of one is a step of the one before. "
        << "The stride of an axis of extent 1 does not matter.";
  });
}

TEST(Views, FewerThanTwoAxesAreNoObstacleToTOrFlatten) {
  EXPECT_SAME(array({1, 2}).T(), {1, 2});
  EXPECT_SAME(array(7).T(), 7);
  EXPECT_SAME(array(7).flatten(), array({7}));
}

TEST(Views, SqueezeAndUnsqueezeDropAndAddAxesOfExtentOne) {
  const Array a = counting({1, 2, 1, 3});
  EXPECT_SAME(a.squeeze(), counting({2, 3}));
  EXPECT_SAME(a.squeeze(-2), counting({1, 2, 3}));
  EXPECT_SAME(counting({3}).unsqueeze(0), counting({1, 3}));
  EXPECT_SAME(counting({3}).unsqueeze(-1), counting({3, 1})) << "-1 is the result's last axis.";
}

TEST(Views, SqueezeUndoesUnsqueezeOnAnyView) {
  for_random_views(0, [](const Array& a, Generator& random) {
    const int64_t axis = random.integer(-a.ndim() - 1, a.ndim() + 1);
    const Array back = a.unsqueeze(axis).squeeze(axis);
    EXPECT_SAME(back, a) << "The axis is " << axis << ".";
    EXPECT_TRUE(shares_storage(back, a));
  });
}

TEST(Views, ARefusalNamesTheOperationAndTheCause) {
  const Array a = counting({2, 3});
  EXPECT_TRUE(
      throws_with<ValueError>("permute: [1, -1] must name each axis of shape [2, 3] once", [&] {
        return a.permute({1, -1});
      }));
  EXPECT_TRUE(throws_with<IndexError>("transpose: axis 2", [&] { return a.transpose(0, 2); }));
  EXPECT_TRUE(
      throws_with<ShapeError>("the 6 elements of shape [2, 3] do not fit shape [4, -1]", [&] {
        return a.reshape({4, -1});
      }));
  EXPECT_TRUE(throws_with<ShapeError>("only one extent", [&] { return a.reshape({-1, -1}); }));
  EXPECT_TRUE(throws_with<ShapeError>("could be anything", [&] { return a.reshape({0, -1}); }));
  EXPECT_TRUE(throws_with<ValueError>("1 comes after axis 0", [&] { return a.flatten(1, 0); }));
  EXPECT_TRUE(throws_with<ShapeError>("squeeze: axis 1 of shape [2, 3] does not have extent 1",
                                      [&] { return a.squeeze(1); }));
  EXPECT_TRUE(throws_with<IndexError>("unsqueeze: axis 3", [&] { return a.unsqueeze(3); }));
  EXPECT_TRUE(throws_with<ShapeError>("32 axes", [] { return ones(Shape(32, 1)).unsqueeze(0); }));
}

}  // namespace
}  // namespace gradus::test
