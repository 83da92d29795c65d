#include <gradus/plan_reduction.hpp>
#include <tests/if_stopped.hpp>
#include <tests/random_reduction.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

Reduction plan(const Shape& shape, const Axes& axes, KeepDims keep = {}) {
  return plan_reduction("my_op", shape, axes, keep);
}

TEST(PlanReduction, AReducedAxisIsDroppedUnlessItIsKept) {
  const Reduction middle = plan({2, 3, 4}, 1);
  EXPECT_EQ(middle.axes, Ints({1}));
  EXPECT_EQ(middle.kept, Shape({2, 1, 4})) << "`kept` has the 1 even without keepdims.";
  EXPECT_EQ(middle.result, Shape({2, 4}));
  EXPECT_EQ(middle.count, 3) << "`count` is the product of the reduced extents.";
  EXPECT_EQ(plan({2, 3, 4}, 1, keepdims).result, Shape({2, 1, 4})) << "Is `keep` looked at?";
  EXPECT_EQ(plan({1, 3, 1}, 1).result, Shape({1, 1}))
      << "Drop the axes that are reduced, not all those of extent 1.";
}

TEST(PlanReduction, AxesComeOutRisingAndNotNegative) {
  const Reduction outer = plan({2, 3, 4}, {-1, 0});
  EXPECT_EQ(outer.axes, Ints({0, 2})) << "Wrap the negative axes first, then put them in order.";
  EXPECT_EQ(outer.result, Shape({3})) << "Dropping one axis renumbers those after it.";
  EXPECT_EQ(outer.count, 8) << "The reduced extents multiply.";
}

TEST(PlanReduction, NoListMeansEveryAxisButAnEmptyListMeansNone) {
  const Reduction every = plan({2, 3}, all_axes);
  EXPECT_EQ(every.axes, Ints({0, 1})) << "`axes.list` has no value here.";
  EXPECT_EQ(every.kept, Shape({1, 1}));
  EXPECT_EQ(every.result, Shape());
  EXPECT_EQ(every.count, 6);
  const Reduction nothing = plan({2, 3}, Ints());
  EXPECT_EQ(nothing.result, Shape({2, 3})) << "`axes.list` has a value here: a list of no axes.";
  EXPECT_EQ(nothing.count, 1);
  EXPECT_EQ(plan({}, all_axes, keepdims).result, Shape()) << "Rank 0 has no axis to keep.";
  EXPECT_EQ(plan({}, 0).axes, Ints()) << "A lone number has one flag, but no axis to walk along.";
}

TEST(PlanReduction, CountsOnlyTheReducedAxesEvenIfOneIsEmpty) {
  EXPECT_EQ(plan({0, 3}, 0).count, 0);
  EXPECT_EQ(plan({0, 3}, 0).kept, Shape({1, 3})) << "An empty axis reduces to extent 1 as well.";
  EXPECT_EQ(plan({0, 3}, 1).count, 3) << "Multiply the extents; a quotient of counts is 0 / 0.";
}

TEST(PlanReduction, RefusesAnAxisThatIsOutOfRangeOrRepeated) {
  for (const int64_t axis : {2, -3}) {
    EXPECT_TRUE(throws_with<IndexError>("my_op",
                                        [&] {
                                          return plan({2, 3}, axis);
                                        }))
        << "Axis " << axis << " of two. Does it go through wrap_axis, with `op`?";
  }
  EXPECT_TRUE(throws_with<IndexError>("my_op", [] { return plan({}, 1); }));
  EXPECT_TRUE(throws_with<ValueError>("my_op", [] {
    return plan({2, 3}, {1, 0, 1});
  })) << "Axis 1 is named twice, though not side by side.";
  EXPECT_TRUE(throws_with<ValueError>("my_op", [] {
    return plan({2, 3}, {1, -1});
  })) << "1 and -1 are the same axis here. Wrap them before comparing.";
}

TEST(PlanReduction, AsRowsPutsTheReducedAxesLast) {
  const Tensor x = tensor(arange(0, 8, 1, float64).reshape({2, 2, 2}), requires_grad);
  const Tensor rows = as_rows(x, plan(x.shape(), {2, 0}, keepdims));
  EXPECT_SAME(rows, {{0, 1, 4, 5}, {2, 3, 6, 7}})
      << "Row i holds all of x[:, i, :]. reshape never reorders elements, so permute first.";
  EXPECT_TRUE(rows.requires_grad()) << "Use the views of the Tensor, and no data().";
  EXPECT_SAME(as_rows(x, plan(x.shape(), 0)), {{0, 4}, {1, 5}, {2, 6}, {3, 7}})
      << "The axes that stay keep their order.";
  test::if_stopped("With no elements, reshape cannot work out a -1. Give it both extents.");
  EXPECT_EQ(as_rows(zeros({0, 3}), plan({0, 3}, 0)).shape(), Shape({3, 0})) << "3 rows of nothing.";
}

TEST(PlanReduction, AccountsForEveryElementOfAnyShape) {
  test::for_random_cases([](Generator& random) {
    Shape shape = test::random_shape(random, 1);
    for (int64_t& extent : shape) extent = random.integer(1, 1000);
    Ints axes = test::random_order(random, std::ssize(shape));
    for (int64_t left = random.integer(0, std::ssize(axes)); left > 0; --left) axes.pop_back();
    Shape kept = shape;
    for (int64_t& axis : axes) {
      kept[axis] = 1;
      axis -= random.integer(0, 2) * std::ssize(shape);
    }
    SCOPED_TRACE("axes " + to_string(axes) + " of " + to_string(shape));
    const Reduction found = plan(shape, axes);
    ASSERT_EQ(found.axes.size(), axes.size());
    EXPECT_TRUE(std::is_sorted(found.axes.begin(), found.axes.end()) && found.axes[0] >= 0)
        << found.axes << " must rise, and none may be negative.";
    EXPECT_EQ(found.kept, kept) << "`kept` has a 1 in the place of each reduced axis.";
    EXPECT_EQ(found.result.size(), shape.size() - axes.size()) << "Drop just the reduced axes.";
    EXPECT_EQ(numel(found.result) * found.count, numel(shape)) << "The reduced extents multiply.";
    EXPECT_EQ(plan(shape, axes, keepdims).result, kept) << "Is `keep` looked at?";
  });
}

TEST(PlanReduction, EachRowOfAnyTensorHoldsWhatGoesIntoOneResult) {
  test::for_random_reductions([](const Tensor& view, const Ints& axes) {
    const Tensor x = view + test::random_leaf({});
    const Reduction found = plan(x.shape(), axes);
    const Tensor rows = as_rows(x, found);
    ASSERT_EQ(rows.shape(), Shape({numel(found.kept), found.count}));
    EXPECT_CLOSE(sum_to(rows, {rows.size(0), 1}), sum_to(x, found.kept).reshape({-1, 1}))
        << "Each row must add up to its own element of the sum. Are the reduced axes last?";
  });
}

}  // namespace
}  // namespace gradus
