#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

TEST(Strides, EachAxisStepsOverEverythingToItsRight) {
  EXPECT_EQ(contiguous_strides({5}), Strides({1})) << "Strides count elements, not bytes.";
  EXPECT_EQ(contiguous_strides({2, 3}), Strides({3, 1}))
      << "Shape [2, 3]: the next row is 3 elements on. Do you start from the last axis?";
  EXPECT_EQ(contiguous_strides({2, 3, 4}), Strides({12, 4, 1}))
      << "Shape [2, 3, 4]: a step along axis 0 passes a whole 3 by 4 block.";
  EXPECT_EQ(contiguous_strides({}), Strides()) << "No axes, no strides.";
}

TEST(Strides, AnOffsetAddsOneStrideForEachStep) {
  EXPECT_EQ(offset_of({1, 2}, {3, 1}), 5) << "One row down (3) and two columns right (1 each).";
  EXPECT_EQ(offset_of({1, 2}, {1, 3}), 7) << "The last stride need not be 1.";
  EXPECT_EQ(offset_of({2, 1, 3}, {-4, 0, 2}), -2) << "A stride may be negative or 0.";
  EXPECT_EQ(offset_of({}, {}), 0) << "An array with no axes has one element, the first.";
}

TEST(Strides, LargeArraysNeed64Bits) {
  EXPECT_EQ(contiguous_strides({2, 100'000, 100'000}), Strides({10'000'000'000, 100'000, 1}))
      << "Is your running product an int?";
  EXPECT_EQ(offset_of({100'000, 1}, {100'000, 1}), 10'000'000'001) << "Is your sum an int?";
}

TEST(Strides, GapsRepeatsAndSwapsAreNotContiguous) {
  EXPECT_TRUE(is_contiguous({2, 3}, {3, 1})) << "These are the row-after-row strides of [2, 3].";
  EXPECT_FALSE(is_contiguous({3, 2}, {1, 3})) << "A transpose has no gaps, but is out of order.";
  EXPECT_FALSE(is_contiguous({2, 2}, {3, 1})) << "There is a gap between the rows: check all axes.";
  EXPECT_FALSE(is_contiguous({3}, {2})) << "Stride 2 skips elements: check the last axis too.";
  EXPECT_FALSE(is_contiguous({3}, {-1})) << "Stride -1 walks backwards.";
  EXPECT_FALSE(is_contiguous({2, 3}, {0, 1})) << "Stride 0 reads the same row twice.";
}

TEST(Strides, AStrideThatIsNeverUsedDoesNotMatter) {
  EXPECT_TRUE(is_contiguous({2, 1, 3}, {3, 99, 1})) << "Nobody steps along an axis of extent 1.";
  EXPECT_TRUE(is_contiguous({3, 1}, {1, 3})) << "Nobody steps along an axis of extent 1.";
  EXPECT_TRUE(is_contiguous({}, {})) << "One element cannot be out of order.";
  EXPECT_TRUE(is_contiguous({0, 3}, {7, 2})) << "An array with no elements takes no step at all.";
  EXPECT_TRUE(is_contiguous({3, 0}, {7, 2})) << "An array with no elements takes no step at all.";
}

TEST(Strides, EachStepOfAnyWalkMovesTheOffsetByOneStride) {
  for_random_cases([](Generator& random) {
    Strides strides(random.integer(1, 6), 0);
    for (int64_t& stride : strides) stride = random.integer(-1000, 1000);
    Ints index(strides.size(), 0);
    int64_t walked = 0;
    for (int64_t steps = random.integer(1, 20); steps > 0; --steps) {
      const int64_t axis = random.integer(0, std::ssize(index));
      ++index[axis];
      walked += strides[axis];
    }
    EXPECT_EQ(offset_of(index, strides), walked)
        << "Index " << index << ", strides " << strides << ". Does every axis add its part?";
  });
}

TEST(Strides, AStrideOfAnyShapeCountsTheElementsToItsRight) {
  for_random_cases([](Generator& random) {
    Shape shape(random.integer(1, 6), 0);
    for (int64_t& extent : shape) extent = random.integer(1, 50);
    const Strides strides = contiguous_strides(shape);
    SCOPED_TRACE("shape " + to_string(shape) + " was given strides " + to_string(strides));
    ASSERT_EQ(strides.size(), shape.size()) << "There is one stride for each axis.";
    for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
      ASSERT_EQ(strides[axis], numel(Shape(shape.begin() + axis + 1, shape.end())))
          << "A step along axis " << axis << " passes over all the later axes.";
    }
  });
}

TEST(Shapes, ContiguousMeansThatReadingInOrderMovesOneElementAtATime) {
  for_random_cases([](Generator& random) {
    const Shape shape = random_shape(random);
    const Strides strides = random_view(random, shape).strides();
    bool in_order = true;
    int64_t position = 0;
    for (const Ints& index : every_index(shape)) {
      if (offset_of(index, strides) != position++) in_order = false;
    }
    EXPECT_EQ(is_contiguous(shape, strides), in_order)
        << "Shape " << shape << ", strides " << strides << ": are the offsets 0, 1, 2, ...?";
  });
}

TEST(Shapes, TheElementCountIsTheProductOfTheExtents) {
  EXPECT_EQ(numel({2, 3, 4}), 24);
  EXPECT_EQ(numel({}), 1) << "A product of no extents is 1: a single number.";
  EXPECT_EQ(numel({2, 0, 4}), 0);
}

TEST(Shapes, ImpossibleShapesAreRefused) {
  constexpr int64_t huge = int64_t{1} << 32;
  EXPECT_TRUE(throws_with<ShapeError>("[2, -3] has a negative", [] { return numel({2, -3}); }));
  EXPECT_TRUE(
      throws_with<ShapeError>("at most 32 axes, not 33", [] { return ones(Shape(33, 1)); }));
  EXPECT_TRUE(throws_with<ShapeError>("too many elements", [] {
    return numel({huge, huge});
  })) << "2^64 must not wrap round to 0.";
  EXPECT_EQ(numel({int64_t{1} << 58, 2}), int64_t{1} << 59) << "That is the most, and is allowed.";
  EXPECT_TRUE(throws_with<ShapeError>("too many", [] {
    return numel({0, huge, huge});
  })) << "There are no elements, but the strides would overflow.";
}

TEST(Shapes, NegativeAxesAndIndicesCountFromTheEnd) {
  EXPECT_EQ(wrap_axis(2, 3, "sum"), 2);
  EXPECT_EQ(wrap_axis(-3, 3, "sum"), 0);
  EXPECT_EQ(wrap_index(-1, 3, 0), 2);
  for (const int64_t bad : {3, -4}) {
    const std::string out_of_range = std::to_string(bad) + " is out of range for ";
    EXPECT_TRUE(throws_with<IndexError>("sum: axis " + out_of_range + "3 axes",
                                        [&] { return wrap_axis(bad, 3, "sum"); }));
    EXPECT_TRUE(throws_with<IndexError>("index " + out_of_range + "axis 1, of extent 3",
                                        [&] { return wrap_index(bad, 3, 1); }));
  }
}

}  // namespace
}  // namespace gradus::test
