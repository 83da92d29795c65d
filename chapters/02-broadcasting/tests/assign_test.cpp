#include <gradus/broadcast.hpp>
#include <gradus/loop.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_broadcasts.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus::test {
namespace {

TEST(Assign, TheSourceIsBroadcastAndConverted) {
  if_stopped("copy_run reads and writes one type. Convert the source to the target's dtype.");
  for (const DType dtype : {boolean, uint8, int32, int64, float32, float64}) {
    const Array a = ones({2, 3}, dtype);
    assign_(a, array({0.0, 1.0, 0.0}));
    EXPECT_SAME(a, {{0, 1, 0}, {0, 1, 0}})
        << "From float32 to " << dtype
        << ". Convert the source to the target's dtype, and copy in that type.";
  }
}

TEST(Assign, WritingToAViewChangesOnlyThatPartOfItsBase) {
  const Array a = zeros({2, 3}, float64);
  const int64_t version = a.storage()->version();
  assign_(a[{slice(), 1}], 0.7);
  EXPECT_SAME(a, {{0, 0.7, 0}, {0, 0.7, 0}}) << "0.7 must not pass through a float32.";
  EXPECT_GT(a.storage()->version(), version);
  assign_(a[slice(1, 1)], 9);
  EXPECT_SAME(a, {{0, 0.7, 0}, {0, 0.7, 0}}) << "An empty view has nothing to overwrite.";
}

TEST(Assign, AnOverlappingSourceIsReadBeforeItIsOverwritten) {
  const Array b = arange(5);
  assign_(b[slice(1, none)], b[slice(none, -1)]);
  EXPECT_SAME(b, {0, 0, 1, 2, 3})
      << "Did the loop read what it had just written? Copy a source that shares the storage.";
  assign_(b, b[slice(none, none, -1)]);
  EXPECT_SAME(b, {3, 2, 1, 0, 0}) << "b was given its own reverse. Copy the source first.";
  const Array square = counting({2, 2});
  assign_(square, square.T());
  EXPECT_SAME(square, {{0, 2}, {1, 3}}) << "A transpose overlaps too, though it is not contiguous.";
}

TEST(AssignArguments, ARefusedWriteLeavesTheTargetAlone) {
  const Array a = zeros({2, 1}, uint8);
  const int64_t version = a.storage()->version();
  EXPECT_TRUE(
      throws_with<ShapeError>("assign_: cannot stretch [2, 3] to the target's shape [2, 1]", [&] {
        assign_(a, ones({2, 3}));
      }));
  EXPECT_TRUE(throws_with<ValueError>("broadcast view, whose elements along axis 1", [&] {
    assign_(broadcast_to(a, {2, 3}), 1);
  }));
  EXPECT_TRUE(throws_with<ValueError>("300 does not fit in uint8", [&] { assign_(a, 300); }));
  EXPECT_TRUE(throws_with<ValueError>("undefined", [&] { assign_(a, Array()); }));
  EXPECT_EQ(a.storage()->version(), version);
}

TEST(Assign, ATargetThatRepeatsAlongAnyAxisIsRefused) {
  for (const int64_t axis : {0, 1, 2}) {
    const Array target = broadcast_to(zeros({2, 2}).unsqueeze(axis), {2, 2, 2});
    EXPECT_TRUE(throws_with<ValueError>("along axis " + std::to_string(axis), [&] {
      assign_(target, 1);
    })) << "Is every axis checked, the first and the last too?";
  }
}

TEST(Assign, AStrideOfZeroIsHarmlessWhereNothingRepeats) {
  const Array a = zeros({2});
  EXPECT_NO_THROW(assign_(broadcast_to(a, {1, 2}), 1))
      << "Shape [1, 2], strides [0, 1]: nobody steps along an axis of extent 1.";
  EXPECT_SAME(a, {1, 1});
  EXPECT_NO_THROW(assign_(zeros({3, 0}), 1))
      << "Shape [3, 0] has the strides [0, 1], but no elements that could repeat.";
}

TEST(Assign, AnyViewTakesAnySourceThatStretchesToIt) {
  for_random_views(0, [](const Array& target, Generator& random) {
    const Array source = random_view_within(random, target.shape());
    assign_(target, source);
    EXPECT_SAME(target, broadcast_to(source, target.shape()))
        << "The source has " << layout(source) << ". for_each_run does the stretching.";
  });
}

TEST(Assign, AnyViewCanBeReversedInPlace) {
  for_random_views(2, [](const Array& target, Generator& /*random*/) {
    const Array reversed = target[slice(none, none, -1)];
    const Array expected = reversed.copy();
    assign_(target, reversed);
    EXPECT_SAME(target, expected) << "The source is the target with axis 0 reversed: they overlap.";
  });
}

TEST(Assign, AnyViewIsRefusedOnceItIsStretched) {
  for_random_views(1, [](const Array& a, Generator& random) {
    const int64_t axis = random.integer(0, a.ndim() + 1);
    Shape shape = a.unsqueeze(axis).shape();
    shape[axis] = random.integer(2, 9);
    const Array target = broadcast_to(a.unsqueeze(axis), shape);
    EXPECT_TRUE(
        throws_with<ValueError>("along axis " + std::to_string(axis), [&] { assign_(target, 1); }))
        << "The target has " << layout(target) << ". Name the axis that repeats.";
  });
}

TEST(Slots, AssignHandsOnValuesThatAreReadyToWrite) {
  const Array target = arange(3);
  const ToyKernels toy("checking", [] {
    slots::assign.fill([](const Array& to, const Array& values) {
      EXPECT_EQ(values.dtype(), to.dtype());
      EXPECT_FALSE(shares_storage(values, to));
      to.set({0}, 7);
    });
  });
  assign_(target, array({0.5}));
  assign_(target, target);
  EXPECT_SAME(target, {7, 1, 2});
}

}  // namespace
}  // namespace gradus::test
