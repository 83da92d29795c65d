#include <gradus/sampling.hpp>
#include <numeric>
#include <tests/random_views.hpp>
#include <tests/small_gpts.hpp>

namespace gradus::test {
namespace {

Array chances_for(const Nested& logits, const SamplingOptions& options = {}) {
  return array(next_token_chances(tensor(logits, float64), options));
}

// For logits whose plain chances are 0.1, 0.4, 0.2 and 0.3.
Array tenths_with(const SamplingOptions& options) {
  return array(next_token_chances(log(tensor({1, 4, 2, 3}, float64)), options));
}

TEST(Chances, ByDefaultTheyAreTheSoftmax) {
  EXPECT_CLOSE(chances_for({1, 2, 3}), {0.090030573, 0.244728471, 0.665240956});
  EXPECT_CLOSE(chances_for({1001, 1002, 1003}), {0.090030573, 0.244728471, 0.665240956})
      << "exp overflows, unless the largest logit is taken off first.";
  EXPECT_CLOSE(chances_for({-INFINITY, 2, 2}), {0, 0.5, 0.5});
  EXPECT_SAME(chances_for({-7}), ones({1}));
}

TEST(DefaultSampling, LeavesEvenTheLeastLikelyTokenItsChance) {
  EXPECT_CLOSE(log(chances_for({0, -50, -100})), {0, -50, -100})
      << "A running total reaches 1 by rounding before the tail, so a top_p of 1 must cut nothing.";
}

TEST(Chances, TheTemperatureDividesTheLogits) {
  EXPECT_CLOSE(tenths_with({.temperature = 0.5}), array({1, 16, 4, 9}, float64) / 30)
      << "Divide the logits, before exp. A temperature of 0.5 squares the odds.";
  EXPECT_SAME(chances_for({1, 3, 2}, {.temperature = 1e-320}), {0, 1, 0})
      << "Take off the largest logit before dividing, or the quotient overflows.";
  EXPECT_SAME(chances_for({1, 3, 3, 2}, {.temperature = 0}), {0, 1, 0, 0})
      << "A temperature of 0 takes the likeliest, and the lower of equals.";
}

TEST(Chances, TopKKeepsTheLikeliestAndTheyShareTheWhole) {
  EXPECT_CLOSE(tenths_with({.top_k = 2}), {0, 4.0 / 7, 0, 3.0 / 7})
      << "What is kept must add up to 1 again.";
  EXPECT_SAME(tenths_with({.top_k = 1}), {0, 1, 0, 0});
  EXPECT_CLOSE(tenths_with({.top_k = 99}), {0.1, 0.4, 0.2, 0.3});
  EXPECT_CLOSE(chances_for({0, 1, 1, 1}, {.top_k = 2}), {0, 0.5, 0.5, 0})
      << "Keep exactly top_k, and the lower of equals.";
}

TEST(Chances, TopPKeepsTheFewestThatReachIt) {
  EXPECT_CLOSE(tenths_with({.top_p = 0.75}), {0, 4.0 / 9, 2.0 / 9, 3.0 / 9})
      << "Keep the token that takes the total past top_p.";
  EXPECT_SAME(tenths_with({.top_p = 1e-9}), {0, 1, 0, 0});
  EXPECT_CLOSE(chances_for({0, 0, 0, 0}, {.top_p = 0.5}), {0.5, 0.5, 0, 0})
      << "To reach top_p exactly is enough.";
}

TEST(Chances, TheThreeApplyInOrder) {
  EXPECT_SAME(tenths_with({.temperature = 0.5, .top_p = 0.5}), {0, 1, 0, 0})
      << "The temperature comes first, and gives the likeliest token 16/30.";
  EXPECT_CLOSE(tenths_with({.top_k = 3, .top_p = 0.75}), {0, 4.0 / 7, 0, 3.0 / 7})
      << "top_p is a share of what top_k has left: here 0.7 of 0.9 is enough.";
}

TEST(Chances, TheTokensThatAreKeptKeepTheirOdds) {
  for_random_cases([](Generator& random) {
    const Tensor logits = sin(random_view(random, {random.integer(1, 40)}).to(float64));
    const int64_t k = random.integer(1, logits.numel() + 1);
    const double temperature = 0.2 + 2 * random.uniform();
    SCOPED_TRACE(with_shape(logits.data(), "logits ") + ", top_k " + std::to_string(k));
    const Tensor chances = array(next_token_chances(logits, {temperature, k}));
    const Tensor kept = chances > 0;
    ASSERT_EQ(sum(kept).item<int64_t>(), k);
    EXPECT_CLOSE(chances[kept], softmax(logits[kept] / temperature), 1e-12);
    EXPECT_EQ(sum(logits >= min(logits[kept])).item<int64_t>(), k);
  });
}

TEST(Chances, WithNothingCutTheyAreASoftmaxAtAnyTemperature) {
  for_random_cases(
      [](Generator& random) {
        const Tensor logits = generate({random.integer(2, 20)}, float64, cpu,
                                       [&](int64_t) { return random.normal(); });
        const double temperature = 0.2 + 2 * random.uniform();
        SCOPED_TRACE(with_shape(logits.data(), "logits ") + ", temperature " +
                     std::to_string(temperature));
        EXPECT_CLOSE(array(next_token_chances(logits, {temperature})),
                     softmax(logits / temperature))
            << "Divide the logits, before exp.";
      },
      50);
}

TEST(Chances, AnyTopPKeepsTheTokenThatTakesTheTotalPastIt) {
  for_random_cases(
      [](Generator& random) {
        const Ints order = random_order(random, random.integer(2, 20));
        const Tensor odds =
            generate({std::ssize(order)}, float64, cpu, [&](int64_t i) { return order[i] + 1; });
        const Tensor kept = where(odds > random.integer(0, odds.numel()), odds, 0);
        const double top_p = (kept.sum().item() - 0.5) / odds.sum().item();
        SCOPED_TRACE(with_shape(odds.data(), "exp(logits) ") + ", top_p " + std::to_string(top_p));
        EXPECT_CLOSE(array(next_token_chances(log(odds), {.top_p = top_p})), kept / kept.sum())
            << "Keep the fewest of the likeliest that reach top_p, and make them add up to 1 "
               "again.";
      },
      50);
}

TEST(Picking, EachTokenHasAStretchAsLongAsItsChance) {
  const std::vector<double> chances = {0.25, 0.5, 0.25};
  for (const double u : {0.0, 0.24}) EXPECT_EQ(pick_token(chances, u), 0) << "u is " << u;
  for (const double u : {0.25, 0.74}) EXPECT_EQ(pick_token(chances, u), 1) << "u is " << u;
  for (const double u : {0.75, 0.99}) EXPECT_EQ(pick_token(chances, u), 2) << "u is " << u;
}

TEST(Picking, ATokenWithNoChanceIsNeverPicked) {
  EXPECT_EQ(pick_token({0, 0, 1}, 0), 2);
  EXPECT_EQ(pick_token({0.5, 0, 0.5}, 0.5), 2);
  EXPECT_EQ(pick_token({0.5, 0.4999, 0}, 0.99999), 1)
      << "If the total falls short of u, take the last token that has a chance.";
}

TEST(Picking, AnyPointOfAStretchPicksItsToken) {
  for_random_cases(
      [](Generator& random) {
        std::vector<double> ends(random.integer(2, 20), 1), chances(ends.size());
        std::generate(ends.begin() + 1, ends.end(), [&] { return random.uniform(); });
        std::sort(ends.begin(), ends.end());
        std::adjacent_difference(ends.begin(), ends.end(), chances.begin());
        const int64_t token = random.integer(0, std::ssize(chances));
        const double u = ends[token] - chances[token] * (0.01 + 0.98 * random.uniform());
        EXPECT_EQ(pick_token(chances, u), token)
            << "u is " << u << ", and the stretches end at " << testing::PrintToString(ends) << '.';
      },
      100);
}

TEST(SamplingErrors, EachNamesItsCause) {
  const auto asking = [](const Tensor& logits, const SamplingOptions& options = {}) {
    return [=] { return next_token_chances(logits, options); };
  };
  EXPECT_TRUE(throws_with<ShapeError>("[1, 2]", asking(zeros({1, 2}))));
  EXPECT_TRUE(throws_with<ShapeError>("[0]", asking(zeros({0}))));
  EXPECT_TRUE(throws_with<ValueError>("token 1 is NaN", asking(tensor({0.0, NAN}))));
  EXPECT_TRUE(throws_with<ValueError>("token 0 is infinite", asking(tensor({INFINITY, 0.0}))));
  EXPECT_TRUE(throws_with<ValueError>("every logit", asking(full({2}, -INFINITY))));
  for (const double bad : {-0.1F, NAN, INFINITY}) {
    EXPECT_TRUE(throws_with<ValueError>("temperature", asking(zeros({2}), {.temperature = bad})));
  }
  for (const double bad : {0.0F, 1.01F, NAN}) {
    EXPECT_TRUE(throws_with<ValueError>("top_p", asking(zeros({2}), {.top_p = bad})));
  }
  EXPECT_TRUE(throws_with<ValueError>("top_k", asking(zeros({2}), {.top_k = -1})));
  for (const double bad : {-0.1F, 1.0F, NAN}) EXPECT_THROW(pick_token({1}, bad), ValueError);
  EXPECT_THROW(pick_token({0, 0}, 0.5), ValueError);
  EXPECT_THROW(pick_token({}, 0.5), ValueError);
}

}  // namespace
}  // namespace gradus::test
