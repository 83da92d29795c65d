#include <gradus/broadcast.hpp>
#include <tests/random_views.hpp>
#include <thread>

namespace gradus::test {
namespace {

TEST(BroadcastShapes, AnExtentOfOneStretchesOnEitherSide) {
  EXPECT_EQ(broadcast_shapes({3, 4}, {3, 4}), Shape({3, 4})) << "Equal shapes need no stretching.";
  EXPECT_EQ(broadcast_shapes({3, 4}, {3, 1}), Shape({3, 4})) << "[3, 4] with [3, 1].";
  EXPECT_EQ(broadcast_shapes({3, 1}, {1, 4}), Shape({3, 4}))
      << "[3, 1] with [1, 4]: both stretch, each along its own axis.";
}

TEST(BroadcastShapes, ShapesLineUpFromTheRight) {
  ASSERT_EQ(broadcast_shapes({1, 1}, {4}), Shape({1, 4})) << "[4] counts as [1, 4], not [4, 1].";
  EXPECT_EQ(broadcast_shapes({3, 4}, {4}), Shape({3, 4})) << "A missing axis counts as 1.";
  EXPECT_EQ(broadcast_shapes({2, 3, 4}, {4}), Shape({2, 3, 4})) << "Two axes may be missing.";
  EXPECT_EQ(broadcast_shapes({4}, {1, 3, 1}), Shape({1, 3, 4})) << "The first may be the shorter.";
  EXPECT_EQ(broadcast_shapes({}, {2, 3}), Shape({2, 3})) << "A single number fits any shape.";
  EXPECT_EQ(broadcast_shapes({}, {}), Shape()) << "Two single numbers make a single number.";
}

TEST(BroadcastShapes, ExtentsThatDifferClashUnlessOneIsOne) {
  EXPECT_THROW(broadcast_shapes({3, 4}, {3}), Error) << "From the right, 3 meets 4.";
  EXPECT_THROW(broadcast_shapes({3, 4}, {2, 4}), Error) << "Check the leftmost axis too.";
  EXPECT_THROW(broadcast_shapes({2}, {4}), Error) << "2 divides 4, but only 1 stretches.";
}

TEST(BroadcastShapes, OneStretchesToZero) {
  EXPECT_EQ(broadcast_shapes({2, 1}, {0}), Shape({2, 0}))
      << "[2, 1] with [0]: take the extent that is not 1, which need not be the larger.";
  EXPECT_EQ(broadcast_shapes({0}, {2, 1}), Shape({2, 0})) << "The same with the shapes swapped.";
  EXPECT_THROW(broadcast_shapes({2}, {0}), Error) << "2 and 0 differ, and neither is 1.";
  EXPECT_THROW(broadcast_shapes({0}, {2}), Error) << "0 and 2 differ, and neither is 1.";
}

TEST(BroadcastShapes, AnErrorNamesTheOperationAndTheExtents) {
  EXPECT_TRUE(throws_with<Error>("my_op", [] { return broadcast_shapes({2}, {3}, "my_op"); }))
      << "Hand `op` on to shape_clash.";
  EXPECT_TRUE(throws_with<ShapeError>("^ 3 and 7 differ", [] {
    return broadcast_shapes({2, 3, 4, 5}, {7, 4, 5});
  })) << "Give shape_clash `a`, `b` and the axis of the longer shape at which they clash.";
}

TEST(BroadcastShapes, ItPutsTogetherAnyShapeThatWasSharedOut) {
  for_random_cases([](Generator& random) {
    // Each extent goes to one shape or to both, and `b` has none of the first few.
    Shape whole(random.integer(0, 9), 0);
    const int64_t missing = random.integer(0, std::ssize(whole) + 1);
    Shape a;
    Shape b;
    for (int64_t& extent : whole) {
      extent = random.integer(0, 6);
      const bool b_has_axis = std::ssize(a) >= missing;
      const int64_t owner = b_has_axis ? random.integer(0, 3) : 0;
      a.push_back(owner == 1 ? 1 : extent);
      if (b_has_axis) b.push_back(owner == 0 ? 1 : extent);
    }
    SCOPED_TRACE("the shapes are " + to_string(a) + " and " + to_string(b));
    EXPECT_EQ(broadcast_shapes(a, b), whole);
    EXPECT_EQ(broadcast_shapes(b, a), whole) << "The order of the two must not matter.";
  });
}

TEST(BroadcastShapes, OneExtentThatDiffersSpoilsAnyPair) {
  for_random_cases([](Generator& random) {
    Shape a(random.integer(1, 7), 0);
    for (int64_t& extent : a) extent = random.integer(2, 20);
    Shape b(a.begin() + random.integer(0, std::ssize(a)), a.end());
    ASSERT_EQ(broadcast_shapes(b, a), a) << b << " is the end of " << a << ", so the two agree.";
    b[random.integer(0, std::ssize(b))] += random.integer(1, 9);
    EXPECT_THROW(broadcast_shapes(a, b), Error) << a << " with " << b << ". Check every axis.";
    EXPECT_THROW(broadcast_shapes(b, a), Error) << b << " with " << a << ". Check every axis.";
  });
}

std::string clash(const Shape& a, const Shape& b) {
  try {
    return to_string(broadcast_shapes(a, b, "add"));
  } catch (const ShapeError& error) {
    return error.what();
  }
}

TEST(Explain, AClashIsDrawnWithItsLikelyMend) {
  EXPECT_EQ(clash({3, 4}, {3}),
            "add: cannot broadcast [3, 4] with [3]\n"
            "    [3, 4]\n"
            "    [   3]\n"
            "        ^ 4 and 3 differ, and neither is 1\n"
            "Shapes line up from the right. For one value per row, make the second [3, 1]:\n"
            "unsqueeze(-1), or keepdims in the reduction that produced it.");
  EXPECT_NE(clash({3}, {3, 4}).find("make the first [3, 1]"), std::string::npos);
}

TEST(Explain, TheAxisOfAClashCountsFromEitherEnd) {
  EXPECT_STREQ(shape_clash("add", {3, 4}, {3}, 1).what(), clash({3, 4}, {3}).c_str());
  EXPECT_THROW(shape_clash("add", {3, 4}, {3}, 2), IndexError);
}

TEST(Explain, ColumnsAreAsWideAsTheirWidestExtent) {
  EXPECT_EQ(clash({2, 1}, {64, 300, 10}),
            "add: cannot broadcast [2, 1] with [64, 300, 10]\n"
            "    [      2,  1]\n"
            "    [64, 300, 10]\n"
            "           ^ 2 and 300 differ, and neither is 1\n"
            "Shapes line up from the right.");
  EXPECT_EQ(draw_shapes({}, {5, 10}), "    [     ]\n    [5, 10]\n");
}

TEST(Strict, ItCatchesTheKeepdimsTrap) {
  EXPECT_EQ(broadcast_shapes({3, 3}, {3}), Shape({3, 3})) << "On a square, the trap is silent.";
  const Scope strict = strict_broadcasting();
  EXPECT_TRUE(clash({3, 3}, {3}).starts_with("add: strict broadcasting adds no axes"));
  EXPECT_NE(clash({3, 3}, {3}).find("keepdims"), std::string::npos);
  EXPECT_NE(clash({4}, {3, 4}).find("unsqueeze(0)"), std::string::npos);
  EXPECT_THROW(assign_(zeros({3, 3}), ones({3})), ShapeError);
}

TEST(Strict, OnesNumbersAndExplicitRequestsStillStretch) {
  const Scope strict = strict_broadcasting();
  EXPECT_EQ(broadcast_shapes({3, 1}, {1, 4}), Shape({3, 4}));
  EXPECT_EQ(broadcast_shapes({}, {3, 4}), Shape({3, 4}));
  EXPECT_EQ(broadcast_to(ones({4}), {3, 4}).shape(), Shape({3, 4}));
}

TEST(Strict, ItNestsAndBelongsToOneThread) {
  const auto mix_ranks = [] { check_strictness("add", {3, 3}, {3}); };
  {
    const Scope strict = strict_broadcasting();
    {
      const Scope lenient = lenient_broadcasting();
      EXPECT_NO_THROW(mix_ranks());
    }
    EXPECT_THROW(mix_ranks(), ShapeError);
    std::thread([&] { EXPECT_NO_THROW(mix_ranks()); }).join();
  }
  EXPECT_NO_THROW(mix_ranks());
}

}  // namespace
}  // namespace gradus::test
