#include <gradus/broadcast.hpp>
#include <tests/random_broadcasts.hpp>

namespace gradus::test {
namespace {

TEST(BroadcastTo, ANewAxisHasStrideZero) {
  const Array row = array({1, 2, 3}, float32);
  const Array rows = broadcast_to(row, {2, 3});
  ASSERT_EQ(rows.byte_strides(), Strides({0, 4})) << "[3] to [2, 3]: every row is the same row.";
  EXPECT_TRUE(shares_storage(rows, row)) << "Broadcasting copies nothing.";
  EXPECT_SAME(rows, {{1, 2, 3}, {1, 2, 3}});
  EXPECT_SAME(broadcast_to(array(7), {2}), {7, 7}) << "A single number fills any shape.";
}

TEST(BroadcastTo, AStretchedAxisHasStrideZero) {
  const Array columns = broadcast_to(array({{1}, {2}}), {2, 3});
  ASSERT_EQ(columns.strides(), Strides({1, 0}))
      << "[2, 1] to [2, 3]: an axis that was there already stretches too.";
  EXPECT_SAME(columns, {{1, 1, 1}, {2, 2, 2}});
}

TEST(BroadcastTo, AViewKeepsItsOwnStridesAndOffset) {
  const Array column = counting({2, 3})[{slice(), 1}];
  EXPECT_SAME(broadcast_to(column, {2, 2}), {{1, 4}, {1, 4}})
      << "The input has " << layout(column) << ". Line it up from the right, and keep both.";
}

TEST(BroadcastTo, OnlyTheFirstShapeMayStretch) {
  EXPECT_TRUE(broadcasts_to({3, 1}, {2, 3, 4})) << "Line the shapes up from the right.";
  EXPECT_TRUE(broadcasts_to({}, {})) << "Every shape stretches to itself.";
  EXPECT_TRUE(broadcasts_to({1}, {0})) << "1 stretches to any extent, even 0.";
  EXPECT_FALSE(broadcasts_to({3}, {3, 4})) << "From the right, 3 meets 4.";
  EXPECT_FALSE(broadcasts_to({2, 4}, {4, 4})) << "Only 1 stretches. Check the leftmost axis too.";
  EXPECT_FALSE(broadcasts_to({3}, {1})) << "The two broadcast together, but 3 cannot shrink to 1.";
  EXPECT_FALSE(broadcasts_to({1, 3}, {3})) << "Stretching never drops an axis.";
  EXPECT_FALSE(broadcasts_to({0}, {2})) << "There is no element to repeat.";
}

TEST(BroadcastTo, AnAxisThatIsAskedForIsAddedEvenWhileBroadcastingIsStrict) {
  const Scope strict = strict_broadcasting();
  ASSERT_TRUE(broadcasts_to({4}, {3, 4}))
      << "Compare the extents yourself: broadcast_shapes refuses these while it is strict.";
  EXPECT_EQ(broadcast_to(ones({4}), {3, 4}).shape(), Shape({3, 4}));
}

TEST(BroadcastTo, AShapeThatCannotBeReachedIsRefused) {
  EXPECT_THROW(broadcast_to(ones({3}), {3, 4}), Error) << "From the right, 3 meets 4.";
  EXPECT_THROW(broadcast_to(ones({2, 3}), {1, 3}), Error) << "2 cannot shrink to 1.";
  EXPECT_THROW(broadcast_to(ones({1, 3}), {3}), Error) << "Stretching never drops an axis.";
  EXPECT_EQ(broadcast_to(ones({2, 1}), {2, 0}).shape(), Shape({2, 0})) << "1 stretches to 0.";
}

TEST(BroadcastTo, AnyShapeStretchesUntilOneOfItsExtentsIsTooLarge) {
  for_random_cases([](Generator& random) {
    Shape to(random.integer(1, 7), 0);
    for (int64_t& extent : to) extent = random.integer(1, 10);
    Shape from(to.begin() + random.integer(0, std::ssize(to)), to.end());
    for (int64_t& extent : from) extent = random.integer(0, 3) == 0 ? 1 : extent;
    ASSERT_TRUE(broadcasts_to(from, to)) << from << " to " << to << ". Line up from the right.";
    const int64_t back = random.integer(0, std::ssize(from)) + 1;
    from[from.size() - back] = to[to.size() - back] + 1;
    EXPECT_FALSE(broadcasts_to(from, to)) << from << " to " << to << ". No extent may shrink.";
  });
}

TEST(BroadcastTo, AnyViewRepeatsAlongItsStretchedAxes) {
  for_random_cases([](Generator& random) {
    const Shape shape = random_shape(random, 1);
    const Array small = random_view_within(random, shape);
    SCOPED_TRACE("the input has " + layout(small) + ", and goes to " + to_string(shape));
    const Array big = broadcast_to(small, shape);
    ASSERT_EQ(big.shape(), shape);
    EXPECT_TRUE(shares_storage(big, small)) << "Broadcasting copies nothing.";
    for (const Ints& index : every_index(shape)) {
      ASSERT_EQ(big.at(index), stretched_at(small, index))
          << "At " << index << " of the result, which has " << layout(big) << ".";
    }
  });
}

TEST(BroadcastViews, ARefusalDrawsBothShapes) {
  EXPECT_TRUE(throws_with<ShapeError>("cannot stretch [3] to [3, 4]\n    [   3]\n    [3, 4]\n", [] {
    return broadcast_to(ones({3}), {3, 4});
  }));
  EXPECT_TRUE(throws_with<ShapeError>("negative", [] { return broadcast_to(ones({1}), {-1}); }));
}

TEST(BroadcastViews, AHugeViewIsFreeButItsCopyIsNot) {
  const Array huge = broadcast_to(array(7), {100'000'000, 100'000'000});
  EXPECT_EQ(huge.at({-1, -1}), 7);
  EXPECT_NE(to_string(huge).find("7, ..., 7"), std::string::npos);
  EXPECT_TRUE(
      throws_with<MemoryError>("does not fit in memory", [&] { return huge.copy().realize(); }));
}

TEST(BroadcastViews, TheyReshapeLikeAnyOtherView) {
  const Array rows = broadcast_to(array({1, 2}), {4, 2});
  EXPECT_SAME(rows.flatten(), {1, 2, 1, 2, 1, 2, 1, 2});
  EXPECT_EQ(rows.reshape({2, 2, 2}).strides(), Strides({0, 0, 1}));
}

}  // namespace
}  // namespace gradus::test
