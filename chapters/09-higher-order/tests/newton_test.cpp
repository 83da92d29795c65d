#include <practice/newton.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

using practice::newton;
using practice::taylor;

TEST(Newton, TaylorFindsTheKnownSeries) {
  const auto sine = [](const Tensor& x) { return sin(x); };
  EXPECT_CLOSE(array(taylor(sine, 0, 6)), {0, 1, 0, -1.0 / 6, 0, 1.0 / 120}, 1e-12)
      << "Coefficient k is the k-th derivative over k!.";
  const double at = random_leaf({}).item();
  EXPECT_CLOSE(array(taylor([](const Tensor& x) { return exp(2 * x); }, at, 4)) / std::exp(2 * at),
               {1, 2, 2, 4.0 / 3}, 1e-12)
      << "Is the leaf float64?";
  EXPECT_TRUE(taylor(sine, 0, 0).empty());
}

TEST(Newton, TaylorGoesOnPastTheDegreeOfAPolynomial) {
  std::vector<double> found;
  ASSERT_NO_THROW(found = taylor([](const Tensor& x) { return x * x; }, 3, 5))
      << "The second derivative of x * x is a constant, and grad refuses a constant.";
  EXPECT_SAME(array(found), {9, 6, 1, 0, 0});
}

TEST(Newton, ReachesTheBottomOfAParabolaInOneStep) {
  const double bottom = random_leaf({}).item();
  const auto parabola = [&](const Tensor& x) { return 7 * (x - bottom) * (x - bottom) + 1; };
  EXPECT_NEAR(newton(parabola, 40, 1), bottom, 1e-12) << "Divide the slope by the curvature.";
  EXPECT_EQ(newton(parabola, 40, 0), 40);
}

TEST(Newton, LooksAfreshAtEachStep) {
  // The slope is 1 - 1 / x and the curvature 1 / x^2, so a step takes x to 2x - x^2.
  const auto f = [](const Tensor& x) { return x - log(x); };
  EXPECT_NEAR(newton(f, 0.5, 2), 0.9375, 1e-12) << "Find both derivatives again at the new x.";
  EXPECT_NEAR(newton(f, 0.5, 6), 1, 1e-12);
}

TEST(Newton, TaylorGoesOnWhereAFactorialOutgrowsTheIntegers) {
  const std::vector<double> found = taylor([](const Tensor& x) { return exp(x); }, 0, 23);
  EXPECT_NEAR(found.at(22) * std::tgamma(23), 1, 1e-9)
      << "That is coefficient 22 of exp, times 22!. An int holds 12! at most, and an int64_t 20!.";
}

TEST(Newton, TaylorFindsTheSeriesOfAnyExponential) {
  for_random_cases(
      [](Generator& random) {
        const double rate = 1 + random.uniform(), at = random.normal();
        const auto count = static_cast<int>(random.integer(1, 7));
        SCOPED_TRACE(testing::Message() << "exp(" << rate << " x) about " << at);
        const auto coefficient = [&](int64_t k) {
          return std::exp(rate * at) * std::pow(rate, k) / std::tgamma(k + 1);
        };
        EXPECT_CLOSE(array(taylor([&](const Tensor& x) { return exp(rate * x); }, at, count)),
                     generate({count}, float64, cpu, coefficient))
            << "Coefficient k is the k-th derivative over k!.";
      },
      30);
}

TEST(Newton, EachStepSquaresTheError) {
  // The bottom of x - c log(x) is at c, and a step takes c (1 - e) to c (1 - e^2).
  for_random_cases(
      [](Generator& random) {
        const double c = 1 + 9 * random.uniform(), e = 0.5 + 0.4 * random.uniform();
        const auto steps = static_cast<int>(random.integer(1, 5));
        SCOPED_TRACE(testing::Message()
                     << steps << " steps on x - " << c << " log(x), from " << c * (1 - e));
        EXPECT_NEAR(newton([&](const Tensor& x) { return x - c * log(x); }, c * (1 - e), steps),
                    c * (1 - std::pow(e, 1 << steps)), 1e-9)
            << "Divide the slope by the curvature, and find both again at each new x.";
      },
      30);
}

}  // namespace
}  // namespace gradus::test
