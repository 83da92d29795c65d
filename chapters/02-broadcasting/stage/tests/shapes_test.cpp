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
  const auto check = [](Random& random) {
    Ints shape(random.integer(0, 5));
    for (int64_t& extent : shape) extent = random.integer(0, 9);
    const Ints smaller = random.stretching_to(shape);
    ASSERT_EQ(common(shape, smaller), text(shape)) << "With " << text(smaller) << " second.";
    ASSERT_EQ(common(smaller, shape), text(shape)) << "With " << text(smaller) << " first.";
  };
  for_random_cases(check, 60);
}

TEST(Shapes, OneExtentThatDiffersSpoilsAnyPair) {
  for_random_cases([](Random& random) {
    const Ints a = random.shape(1, 2);
    Ints b(a.begin() + random.integer(0, std::ssize(a) - 1), a.end());
    ASSERT_EQ(common(b, a), text(a)) << text(b) << " is the end of this shape, so the two agree.";
    b[random.integer(0, std::ssize(b) - 1)] += random.integer(1, 50);
    EXPECT_REFUSED(common(a, b)) << text(a) << " with " << text(b) << ". Check every axis.";
  });
}

}  // namespace
}  // namespace stage
