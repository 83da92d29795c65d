#include <gradus/ops.hpp>
#include <numeric>
#include <tests/random_broadcasts.hpp>

namespace gradus {
namespace {

TEST(SumTo, SumsWhereTheShapeHasExtentOne) {
  const Array a = array({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(sum_to(a, {1, 3}), {{5, 7, 9}}) << "The axis stays, with extent 1.";
  EXPECT_SAME(sum_to(a, {2, 1}), {{6}, {15}}) << "The axis stays, with extent 1.";
  EXPECT_SAME(sum_to(a, {2, 3}), a) << "Nothing was stretched, so nothing is summed.";
  EXPECT_SAME(sum_to(arange(24).reshape({2, 3, 4}), {1, 3, 1}), {{{60}, {92}, {124}}})
      << "Several axes may need summing.";
}

TEST(SumTo, MissingAxesAreThoseOnTheLeft) {
  const Array square = array({{1, 2}, {3, 4}});
  EXPECT_SAME(sum_to(square, {2}), {4, 6})
      << "Shapes line up from the right, and the result has exactly the shape asked for.";
  EXPECT_SAME(sum_to(square, {}), 10) << "Rank 0 takes the sum of everything.";
  EXPECT_SAME(sum_to(arange(8).reshape({2, 2, 2}), {2, 1}), {{10}, {18}})
      << "Axes may be both added and stretched.";
}

TEST(SumTo, IntegersAddUpAsInt64AndFloatsAsThemselves) {
  EXPECT_SAME(sum_to(array({200, 200}, uint8), {}), 400) << "Convert before summing, not after.";
  EXPECT_SAME(sum_to(array({true, true}), {}), 2) << "Bools are counted.";
  for (const Shape& from : {Shape{1}, Shape{2}, Shape{0}}) {
    SCOPED_TRACE("from " + to_string(from) + " to [1]");
    EXPECT_EQ(sum_to(ones(from, int32), {1}).dtype(), int64) << "Even with nothing to sum.";
    EXPECT_EQ(sum_to(ones(from, float32), {1}).dtype(), float32);
    EXPECT_EQ(sum_to(ones(from, float64), {1}).dtype(), float64);
  }
}

TEST(SumTo, ASumOfNothingIsZero) {
  EXPECT_SAME(sum_to(ones({0, 3}), {3}), {0, 0, 0}) << "add_up takes no empty axis.";
  EXPECT_SAME(sum_to(ones({2, 0}), {2, 1}), {{0}, {0}}) << "1 stretches to 0 as well.";
  EXPECT_SAME(sum_to(ones({0, 3}), {0, 1}), zeros({0, 1}));
}

TEST(SumTo, FloatSumsDoNotDriftOnAnyAxis) {
  const char* cause = "One float32 running total rounds away what is added; add_up does not.";
  EXPECT_CLOSE(sum_to(full({200000, 2}, 0.1), {2}), {20000, 20000}, 1e-5) << cause;
  EXPECT_CLOSE(sum_to(full({2, 200000}, 0.1), {2, 1}), {{20000}, {20000}}, 1e-5) << cause;
}

TEST(SumTo, RefusesAShapeThatDoesNotBroadcastBack) {
  for (const Shape& shape : {Shape{2}, Shape{3, 2}, Shape{1, 2, 3}, Shape{0}}) {
    EXPECT_TRUE(throws_with<ShapeError>("sum_to",
                                        [&] {
                                          return sum_to(ones({2, 3}), shape);
                                        }))
        << shape << " does not broadcast to [2, 3].";
  }
  EXPECT_TRUE(throws_with<ShapeError>("sum_to", [] {
    return sum_to(ones({2, 1}), {2, 3});
  })) << "Only the shape may stretch, never x.";
  EXPECT_TRUE(throws_with<ShapeError>("sum_to", [] {
    return sum_to(ones({0, 3}), {2});
  })) << "An empty array has a shape to check too.";
}

TEST(SumTo, TheCopiesOfAnyViewAddUpToAMultipleOfIt) {
  test::for_random_views(1, [](const Array& x, Generator& random) {
    const int64_t axis = random.integer(0, x.ndim() + 1);
    const Array once = x.unsqueeze(axis);
    Shape shape = once.shape();
    shape[axis] = random.integer(2, 5);
    std::vector<double> totals = once.to_vector();
    for (double& total : totals) total *= shape[axis];
    EXPECT_SAME(sum_to(broadcast_to(once, shape), once.shape()),
                array(totals).reshape(once.shape()))
        << "From " << shape << " to " << once.shape() << ". The axis stays, with extent 1.";
  });
}

TEST(SumTo, IsBroadcastingInReverse) {
  const auto dot = [](const Array& a, const Array& b) {
    const std::vector<double> left = a.to_vector(), right = b.to_vector();
    return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
  };
  test::for_random_views(0, [&](const Array& x, Generator& random) {
    const Array weights = test::random_view_within(random, x.shape());
    SCOPED_TRACE(describe(x, "x") + "\nsummed to " + to_string(weights.shape()));
    const Array sums = sum_to(x, weights.shape());
    ASSERT_EQ(sums.shape(), weights.shape());
    EXPECT_EQ(dot(sums, weights), dot(x, broadcast_to(weights, x.shape())))
        << "Weighting the sums must equal weighting each element. x may not be contiguous.";
  });
}

constexpr FoldLoops largest = fold_with([](auto a, auto b) { return a > b ? a : b; });

TEST(Fold, TakesAnyWayOfCombining) {
  EXPECT_SAME(fold(largest, array({{-7, -2}, {3, 1}}), {2, 1}), {{-2}, {3}});
  EXPECT_SAME(fold(largest, arange(100), {1}), {99});
  EXPECT_SAME(fold(largest, ones({0, 3}), {0, 1}), zeros({0, 1}));
}

TEST(Fold, KeepsNanAndSharesNoStorage) {
  const Array x = array({1, NAN, 2});
  EXPECT_SAME(fold(slots::sum, x, {1}), {NAN});
  EXPECT_FALSE(shares_storage(fold(slots::sum, x, {3}), x));
}

TEST(Fold, RefusesAnEmptyAxisAndAShapeThatDoesNotFit) {
  EXPECT_TRUE(throws_with<ShapeError>("empty", [] { return fold(largest, ones({0}), {1}); }));
  EXPECT_TRUE(throws_with<ShapeError>("[4] to [2]", [] { return fold(largest, ones({4}), {2}); }));
  EXPECT_TRUE(throws_with<ShapeError>("[4] to []", [] { return fold(largest, ones({4}), {}); }));
}

}  // namespace
}  // namespace gradus
