#include <tests/random_reduction.hpp>

namespace gradus {
namespace {

using test::leaf;

TEST(Sum, AddsAlongTheGivenAxes) {
  const Tensor a = leaf({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(sum(a), 21) << "With no axes given, all go, and the result has rank 0.";
  EXPECT_SAME(sum(a, 0), {5, 7, 9}) << "The axis that is named is the one that disappears.";
  EXPECT_SAME(sum(a, -1), {6, 15}) << "sum_to lines shapes up from the right: give it `kept`.";
  EXPECT_SAME(sum(a, 1, keepdims), {{6}, {15}});
  EXPECT_SAME(sum(a, Ints()), a) << "An empty list reduces nothing.";
  EXPECT_SAME(sum(ones({1, 3}), 1), {3}) << "An axis of extent 1 that is not reduced must stay.";
}

TEST(Sum, KeepsItsLawsOnRandomViews) {
  const auto check = [](const Tensor& x, const Ints& axes) {
    Tensor stepwise = x;
    for (const int64_t axis : axes) stepwise = sum(stepwise, axis, keepdims);
    EXPECT_CLOSE(sum(x, axes, keepdims), stepwise) << "Several axes at once, or one at a time.";
    EXPECT_CLOSE(sum(sum(x, axes)), sum_to(x, {})) << "Every element is in exactly one sum.";
    EXPECT_GRADIENTS([&](const Tensors& in) { return sum(in[0], axes); }, {x});
  };
  test::for_random_reductions(check, 20);
}

TEST(Sums, MeanDividesByTheNumberOfElementsInEachSum) {
  const Tensor x = tensor(arange(0, 24, 1, float64).reshape({2, 3, 4}), requires_grad);
  EXPECT_CLOSE(mean(x, {0, 2}), {7.5, 11.5, 15.5}) << "Each is the mean of 8 elements, not 24.";
  EXPECT_EQ(mean(x, {0, 2}, keepdims).shape(), Shape({1, 3, 1})) << "Is `keep` passed on?";
  sum(mean(x, {0, 2})).backward();
  EXPECT_CLOSE(x.grad(), full({2, 3, 4}, 0.125));
}

TEST(Sums, VarianceDividesByTheCountLessTheCorrection) {
  const Tensor x = leaf({{1, 2, 6}, {3, 3, 3}, {2, 4, 6}});
  EXPECT_CLOSE(var(x, 1), {7, 0, 4})
      << "Divide by n - 1, and take from each row its own mean, which needs keepdims.";
  EXPECT_CLOSE(var(x, 0, keepdims), {{1, 1, 3}});
  EXPECT_CLOSE(var(x), 3);
  EXPECT_CLOSE(var(x[0], all_axes, {}, Correction{0}), 14.0 / 3) << "Is the correction used?";
  EXPECT_CLOSE(var(x[0], all_axes, {}, Correction{0.5}), 5.6) << "It need not be an integer.";
}

TEST(Sums, StayAccurateInFloat32) {
  const Tensor tenths = full({200000, 2}, 0.1, float32);
  EXPECT_CLOSE(sum(tenths, 0), {20000, 20000}, 1e-5) << "One running total drifts; use sum_to.";
  EXPECT_CLOSE(mean(tenths.T(), 1), {0.1, 0.1}, 1e-5);
  EXPECT_CLOSE(var(tensor({10000, 10001, 10002}, float32)), 1)
      << "In mean(x * x) - mean(x)^2 the digits cancel. Subtract the mean before squaring.";
}

TEST(Sums, IntegersAddUpAsInt64AndAverageAsFloats) {
  for (const DType dtype : {boolean, uint8, int32, int64, float32, float64}) {
    SCOPED_TRACE(to_string(dtype));
    const Tensor x = tensor({1, 0, 1, 1}, dtype);
    EXPECT_EQ(sum(x).dtype(), is_floating(dtype) ? dtype : int64);
    EXPECT_EQ(mean(x).dtype(), is_floating(dtype) ? dtype : float32);
    EXPECT_EQ(var(x).dtype(), is_floating(dtype) ? dtype : float32);
    EXPECT_SAME(sum(x), 3);
    EXPECT_CLOSE(mean(x), 0.75) << "Was the division done in integers?";
    EXPECT_CLOSE(var(x), 0.25);
  }
  EXPECT_SAME(sum(tensor({200, 200}, uint8)), 400);
}

TEST(Sums, TooFewElementsGiveZeroOrNaN) {
  const Tensor nothing = zeros({0, 3});
  EXPECT_SAME(sum(nothing, 0), {0, 0, 0});
  EXPECT_SAME(mean(nothing, 0), {NAN, NAN, NAN}) << "The mean of nothing is 0 / 0.";
  EXPECT_SAME(mean(nothing, 1), zeros({0})) << "No rows have no means.";
  EXPECT_SAME(var(nothing, 0), {NAN, NAN, NAN}) << "n - correction is negative: divide by 0.";
  EXPECT_SAME(var(tensor({5.0})), NAN);
  EXPECT_SAME(var(tensor({1.0, 3.0}), all_axes, {}, Correction{3}), INFINITY)
      << "A variance is never negative.";
}

TEST(Sums, GradientsReachEveryElement) {
  const Tensor a = leaf({{1, 2, 3}, {4, 5, 6}});
  sum(a).backward();
  EXPECT_SAME(a.grad(), ones({2, 3}));
  const Tensor cube = test::random_leaf({2, 2, 2});
  sum(sum(cube, {-1, -2}) * tensor({1, 2})).backward();
  EXPECT_SAME(cube.grad(), {{{1, 1}, {1, 1}}, {{2, 2}, {2, 2}}});
}

constexpr const char* keep_the_history =
    "Use Tensor ops throughout: data() and detach() cut the history.";

TEST(Sums, TheDistancesFromAnyMeanAddUpToZero) {
  const auto check = [](const Tensor& x, const Ints& axes) {
    const Tensor means = mean(x, axes, keepdims);
    ASSERT_EQ(means.shape(), sum(x, axes, keepdims).shape()) << "There is one mean for each sum.";
    ASSERT_CLOSE(sum(x - means, axes, keepdims), zeros(means.shape()))
        << "Is each sum divided by the number of its own elements?";
    EXPECT_GRADIENTS([&](const Tensors& in) { return mean(in[0], axes); }, {x}) << keep_the_history;
  };
  test::for_random_reductions(check, 10);
}

TEST(Sums, AnyVarianceIsTheMeanSquareLessTheSquaredMean) {
  const auto check = [](const Tensor& x, const Ints& axes) {
    const Tensor total = sum(x, axes), squares = sum(x * x, axes);
    const int64_t n = x.numel() / total.numel();
    const Correction correction{test::random_below(10) / 10.0};
    ASSERT_CLOSE(var(x, axes, {}, correction) * (n - correction.amount),
                 squares - total * total / n)
        << "The correction is " << correction.amount << ". Does the inner mean keep its axes?";
    EXPECT_GRADIENTS([&](const Tensors& in) { return var(in[0], axes, {}, correction); }, {x})
        << keep_the_history;
  };
  test::for_random_reductions(check, 10);
}

TEST(Std, IsTheRootOfTheVariance) {
  const Tensor x = leaf({{2, 4, 6}, {1, 4, 7}});
  EXPECT_CLOSE(gradus::std(x, 1), {2, 3});
  EXPECT_CLOSE(x.std(0, keepdims, Correction{0}), {{0.5, 0, 0.5}});
  EXPECT_CLOSE(x.var(0, keepdims, Correction{0}), {{0.25, 0, 0.25}});
  EXPECT_SAME(gradus::std(leaf({5})), NAN);
  EXPECT_GRADIENTS([](const Tensors& in) { return gradus::std(in[0], -1); }, {x});
}

TEST(Std, HasSlopeZeroWhereAllElementsAreEqual) {
  const Tensor x = leaf({{3, 3, 3}, {2, 4, 6}});
  sum(gradus::std(x, 1)).backward();
  EXPECT_CLOSE(x.grad(), {{0, 0, 0}, {-0.5, 0, 0.5}}) << "The root's slope at 0 is infinite.";
}

TEST(Keepdims, LinesTheSumsUpWithTheirRows) {
  const Tensor a = leaf({{1, 2, 3}, {4, 5, 6}});
  EXPECT_CLOSE(a / a.sum(1, keepdims), {{1.0 / 6, 1.0 / 3, 0.5}, {4.0 / 15, 1.0 / 3, 0.4}});
  EXPECT_TRUE(throws_with<ShapeError>("keepdims", [&] { return a / a.sum(1); }));
}

TEST(Keepdims, ForgettingItIsSilentOnASquareUnlessBroadcastingIsStrict) {
  const Tensor square = leaf({{1, 2}, {3, 4}});
  EXPECT_CLOSE(square / square.sum(1), {{1.0 / 3, 2.0 / 7}, {1, 4.0 / 7}});
  const Scope strict = strict_broadcasting();
  EXPECT_TRUE(throws_with<ShapeError>("keepdims", [&] { return square / square.sum(1); }));
}

static_assert(!std::is_constructible_v<Axes, bool>, "sum(x, true) must not mean axis 1");
static_assert(!std::is_convertible_v<bool, KeepDims>, "the tag keepdims is the only spelling");

}  // namespace
}  // namespace gradus
