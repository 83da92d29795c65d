#include <gradus/weight_blocks.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

Weights bell_weights(Generator& random) {
  Weights weights{};
  const double size = std::exp(random.normal());
  for (float& weight : weights) weight = size * random.normal();
  return weights;
}

TEST(EightBits, TheLargestSizeBecomes127) {
  const Block8 block = pack8({10, -63.5, 0.2, 0.3, -0.3});
  EXPECT_EQ(from_float16(block.scale), 0.5)
      << "The scale is 63.5 / 127. The largest size may be that of a negative weight.";
  EXPECT_EQ((Ints{block.steps[0], block.steps[1], block.steps[2], block.steps[3], block.steps[4]}),
            (Ints{20, -127, 0, 1, -1}))
      << "Round to the nearest step. A conversion alone cuts towards 0.";
}

TEST(EightBits, AWeightIsItsStepsTimesTheScale) {
  EXPECT_EQ(unpack8({to_float16(0.25), {4, -127}}), (Weights{1, -31.75}))
      << "The scale is the bits of a float16, and not its value.";
}

TEST(EightBits, TheStepsAreFoundBeforeTheScaleIsRounded) {
  // In 16 bits, a scale of 1.0004 is 1.
  EXPECT_EQ(pack8({127 * 1.0004F, 100.52}).steps[1], 100)
      << "100.52 is 100.48 steps. Divide by the scale as it is before to_float16.";
}

TEST(EightBits, ZerosStayZeros) {
  const Block8 block = pack8({});
  EXPECT_EQ(block.scale, 0);
  EXPECT_EQ(std::count(block.steps, block.steps + 32, 0), 32) << "Do not divide by a scale of 0.";
}

TEST(EightBits, AnyWeightComesBackWithinHalfAStep) {
  for_random_cases(
      [](Generator& random) {
        const Weights weights = bell_weights(random);
        const Block8 block = pack8(weights);
        const Weights back = unpack8(block);
        int most = 0;
        for (int i = 0; i < block_size; ++i) {
          most = std::max(most, std::abs(block.steps[i]));
          EXPECT_NEAR(back[i], weights[i], 0.6 * from_float16(block.scale));
        }
        EXPECT_EQ(most, 127);
      },
      100);
}

TEST(FourBits, EachWeightGoesToItsNearestLevel) {
  const auto numbers = nearest_levels({-300, 2, 13, 15, 300}, 2, bell_levels);
  EXPECT_EQ(Ints(numbers.begin(), numbers.begin() + 5), (Ints{0, 8, 8, 9, 15}))
      << "The boundary between the levels 1 and 13 is half way, at 7. Beyond either end, take the "
         "last level.";
}

TEST(FourBits, AByteHoldsWeightsThatAre16Apart) {
  Weights weights{-7, 3};
  weights[16] = 2;
  const Block4 block = pack4(weights, 1, even_levels);
  EXPECT_EQ(block.pairs[0], 0xA1)
      << "Weight 0 is level number 1, in the low half. Weight 16 is number 10, in the high half.";
  EXPECT_EQ(block.pairs[1], 0x8B);
  EXPECT_EQ(block.scale, to_float16(1));
}

TEST(FourBits, TheBitsAreANumberToLookUp) {
  const Weights weights = unpack4({to_float16(-0.5), {0xF9}}, bell_levels);
  EXPECT_EQ(weights[0], -0.5 * 13)
      << "The four bits are not the whole number itself: look them up in the levels.";
  EXPECT_EQ(weights[16], -0.5 * 113);
}

TEST(FourBits, AnyWeightComesBackAsItsNearestLevel) {
  for_random_cases(
      [](Generator& random) {
        const Levels& levels = random.uniform() < 0.5 ? even_levels : bell_levels;
        const Weights weights = bell_weights(random);
        const float scale = from_float16(to_float16(plain_scale(weights, levels)));
        const Weights back = unpack4(pack4(weights, scale, levels), levels);
        for (int i = 0; i < block_size; ++i) {
          float least = INFINITY;
          for (const float level : levels)
            least = std::min(least, std::abs(level * scale - weights[i]));
          EXPECT_NEAR(std::abs(back[i] - weights[i]), least, 1e-3 * std::abs(scale));
        }
      },
      100);
}

TEST(FitScale, WeightsThatFitExactlyLeaveNoError) {
  const Fit fit = fit_scale({3, -6}, {-2, 4});
  EXPECT_FLOAT_EQ(fit.scale, -1.5);
  EXPECT_NEAR(fit.error, 0, 1e-9);
}

TEST(FitScale, ALargeWeightCountsForMore) {
  const Fit fit = fit_scale({1, 2}, {1, 1});
  EXPECT_FLOAT_EQ(fit.scale, 1.8)
      << "Each squared miss is multiplied by w², so 2 pulls four times as hard as 1.";
  EXPECT_NEAR(fit.error, 0.8, 1e-6) << "The error is weighted too: 1 × 0.8² + 4 × 0.2².";
}

TEST(FitScale, WithNothingToFitTheScaleIs0) {
  EXPECT_EQ(fit_scale({}, {1, 2}).scale, 0) << "0 / 0 is NaN.";
  EXPECT_EQ(fit_scale({2}, {}).error, 16);
}

TEST(FitScale, AnyFitIsTheBottomOfTheValley) {
  for_random_cases(
      [](Generator& random) {
        const Weights w = bell_weights(random);
        Weights q{};
        for (float& number : q) number = random.integer(-8, 8);
        const auto error_at = [&](double s) {
          double total = 0;
          for (int i = 0; i < block_size; ++i) total += std::pow(w[i] * (w[i] - s * q[i]), 2);
          return total;
        };
        const Fit fit = fit_scale(w, q);
        EXPECT_NEAR(fit.error, error_at(fit.scale), 1e-4 * error_at(0));
        const double nudge = std::abs(plain_scale(w, bell_levels)) / 100;
        EXPECT_LT(error_at(fit.scale),
                  std::min(error_at(fit.scale - nudge), error_at(fit.scale + nudge)));
      },
      100);
}

TEST(BestScale, BeatsThePlainOne) {
  Generator random(seed());
  double plain = 0, best = 0;
  for (int block = 0; block < 200; ++block) {
    Weights w{};
    for (float& weight : w) weight = random.normal();
    const Weights a = unpack4(pack4(w, plain_scale(w, bell_levels), bell_levels), bell_levels);
    const Weights b = unpack4(pack4(w, best_scale(w, bell_levels), bell_levels), bell_levels);
    for (int i = 0; i < block_size; ++i) {
      plain += std::pow(w[i] * (a[i] - w[i]), 2);
      best += std::pow(w[i] * (b[i] - w[i]), 2);
    }
  }
  EXPECT_LT(best, 0.9 * plain);
}

TEST(BlockDot, EightBits) {
  const Weights x = {10, 1};
  EXPECT_EQ(block_dot({to_float16(0.5), {3, -8}}, x.data()), 11)
      << "The sum of steps times x is 22, and the scale is 0.5.";
}

TEST(BlockDot, TheScaleIsAppliedOnceAtTheEnd) {
  const Weights x = {0x1p126, 0x1p126};  // so large that 4 times either is infinite
  EXPECT_EQ(block_dot({to_float16(4), {1, -1}}, x.data()), 0)
      << "Do not unpack the weights. Add up steps times x, and multiply by the scale once.";
}

TEST(BlockDot, FourBits) {
  Weights x = {1, 1000};
  x[16] = 10;
  EXPECT_EQ(block_dot({to_float16(2), {0xF9, 0x88}}, even_levels, x.data()), 2 * (1 + 70))
      << "The high half of byte i belongs with x[i + 16].";
}

TEST(BlockDot, AnyOneWeightCanBePickedOut) {
  for_random_cases([](Generator& random) {
    const int64_t place = random.integer(0, 32), step = random.integer(-127, 128),
                  number = random.integer(0, 16);
    const float scale = random.integer(-64, 64) / 16.0F;
    Weights x{};
    x[place] = random.integer(1, 9);
    Block8 eight{to_float16(scale), {}};
    eight.steps[place] = step;
    EXPECT_EQ(block_dot(eight, x.data()), scale * step * x[place]);
    Block4 four{eight.scale, {}};
    four.pairs[place % 16] = number * (place < 16 ? 1 : 16);
    EXPECT_EQ(block_dot(four, bell_levels, x.data()), scale * bell_levels[number] * x[place]);
  });
}

}  // namespace
}  // namespace gradus::test
