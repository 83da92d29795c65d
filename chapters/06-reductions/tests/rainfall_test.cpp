#include <practice/rainfall.hpp>
#include <tests/random_reduction.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

Tensor three_towns() { return tensor({{10, 30, 60}, {50, 20, 10}, {40, 50, 30}}, float64); }

constexpr const char* three_towns_text = "rain [[10, 30, 60], [50, 20, 10], [40, 50, 30]]";

TEST(Rainfall, EachTownIsMeasuredFromItsOwnDriestMonth) {
  SCOPED_TRACE(three_towns_text);
  EXPECT_SAME(practice::above_driest(three_towns()), {{0, 20, 50}, {40, 10, 0}, {10, 20, 0}})
      << "A town is a row, so its least value must stand in a column, of shape [towns, 1].";
}

TEST(Rainfall, EachTownHasAWettestMonth) {
  SCOPED_TRACE(three_towns_text);
  EXPECT_SAME(practice::is_wettest(three_towns()), {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}})
      << "== broadcasts too. Which way does it lay the towns' largest values?";
}

TEST(Rainfall, ThePeakIsOneNumberForEachTown) {
  SCOPED_TRACE(three_towns_text);
  EXPECT_CLOSE(practice::peak_share(three_towns()), {0.6, 0.625, 5.0 / 12})
      << "The result is [towns], so neither side keeps its axis. [3] with [3, 1] makes [3, 3].";
}

TEST(Rainfall, TheTownsShareEachMonth) {
  EXPECT_CLOSE(practice::share_of_month(tensor({{10, 30}, {30, 20}}, float64)),
               {{0.25, 0.6}, {0.75, 0.4}})
      << "Rain [[10, 30], [30, 20]]. A month is a column, and its shares add up to 1.";
}

// Calls `check(rain)` on tables of 2 to 5 towns and 2 to 5 months.
void for_random_rain(FunctionRef<void(const Tensor&)> check) {
  const auto one_case = [&](Generator& random) {
    const Tensor rain =
        test::random_leaf({random.integer(2, 6), random.integer(2, 6)}, 1, 100).detach();
    SCOPED_TRACE(test::with_shape(rain.data(), "rain "));
    check(rain);
  };
  test::for_random_cases(one_case, 40);
}

TEST(Rainfall, AnyTownsDriestMonthBecomesZero) {
  for_random_rain([](const Tensor& rain) {
    const Tensor above = practice::above_driest(rain);
    ASSERT_SAME(above.min(1), zeros({rain.size(0)})) << "A town is a row.";
    EXPECT_CLOSE(above.max(1), rain.max(1) - rain.min(1)) << "All of a row falls by one amount.";
  });
}

TEST(Rainfall, AnyTownsWettestMonthIsMarked) {
  for_random_rain([](const Tensor& rain) {
    EXPECT_SAME(practice::is_wettest(rain), one_hot(argmax(rain, 1), rain.size(1)))
        << "A town is a row, so its largest value must stand in a column.";
  });
}

TEST(Rainfall, TheSharesOfAnyTableGiveBackItsRain) {
  for_random_rain([](const Tensor& rain) {
    const Tensor peaks = practice::peak_share(rain);
    ASSERT_EQ(peaks.shape(), Shape({rain.size(0)})) << "Neither side keeps its axis.";
    EXPECT_CLOSE(peaks * rain.sum(1), rain.max(1)) << "In peak_share, a town is a row.";
    EXPECT_CLOSE(practice::share_of_month(rain) * rain.sum(0), rain) << "A month is a column.";
  });
}

}  // namespace
}  // namespace gradus
