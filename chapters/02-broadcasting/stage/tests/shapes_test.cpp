#include <stage/arrays.hpp>

namespace stage {
namespace {

std::string common(const Ints& a, const Ints& b) { return text(mine::broadcast_shapes(a, b)); }

TEST(Shapes, AnExtentOfOneStretches) {
  EXPECT_EQ(common({3, 4}, {3, 4}), "[3, 4]");
  EXPECT_EQ(common({3, 1}, {1, 4}), "[3, 4]") << "Either side may be the one that stretches.";
}

TEST(Shapes, LineUpFromTheRight) {
  const char* cause = "The missing axes are on the left, and count as 1.";
  EXPECT_EQ(common({4, 1}, {4}), "[4, 4]") << cause;
  EXPECT_EQ(common({4}, {2, 3, 1}), "[2, 3, 4]") << cause;
  EXPECT_EQ(common({}, {2}), "[2]") << cause;
  EXPECT_EQ(common({}, {}), "[]");
}

TEST(Shapes, OneStretchesToZeroToo) {
  EXPECT_EQ(common({2, 1}, {0}), "[2, 0]") << "Take the extent that is not 1, and not the larger.";
  EXPECT_EQ(common({0}, {2, 1}), "[2, 0]") << "Take the extent that is not 1, and not the larger.";
}

TEST(Shapes, ThatDifferOtherwiseAreRefused) {
  const char* cause = "Two extents must be equal, or one of them 1.";
  EXPECT_REFUSED(common({3, 4}, {3})) << cause;
  EXPECT_REFUSED(common({2}, {4})) << cause;
  EXPECT_REFUSED(common({2}, {0})) << cause;
}

TEST(Shapes, WhatStretchesToAShapeLeavesItAsItIs) {
  Random random;
  for (int trial = 0; trial < 60; ++trial) {
    const Ints shape = random.shape(0, 0), smaller = random.stretching_to(shape);
    ASSERT_EQ(common(shape, smaller), text(shape)) << "With " << text(smaller) << " second.";
    ASSERT_EQ(common(smaller, shape), text(shape)) << "With " << text(smaller) << " first.";
  }
}

}  // namespace
}  // namespace stage
