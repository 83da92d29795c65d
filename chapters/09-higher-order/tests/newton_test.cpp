#include <practice/newton.hpp>
#include <tests/gradients.hpp>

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

}  // namespace
}  // namespace gradus::test
