#include <cerrno>
#include <practice/vector_exp2.hpp>
#include <tests/random_views.hpp>
#include <tests/ulps.hpp>

namespace gradus {
namespace {

using simd::Floats;
using simd::splat;

// Calls `check(x)` with a different number from -limit to limit in each lane.
void for_random_lanes(double limit, const auto& check) {
  test::for_random_cases(
      [&](Generator& random) {
        Floats x = {};
        for (int lane = 0; lane < simd::lanes<float>; ++lane) {
          x[lane] = static_cast<float>(limit * (2 * random.uniform() - 1));
        }
        check(x);
      },
      2000);
}

testing::AssertionResult is_exp2_of(Floats x, Floats y) {
  for (int lane = 0; lane < simd::lanes<float>; ++lane) {
    const double error = test::ulps_between(y[lane], std::exp2(double{x[lane]}));
    if (error <= 4) continue;
    return testing::AssertionFailure() << "2^" << float{x[lane]} << " came out as "
                                       << float{y[lane]} << ", off by " << error << " ulp.";
  }
  return testing::AssertionSuccess();
}

float exp2_in_a_lane(float x) { return practice::vector_exp2(splat(x))[1]; }

TEST(VectorExp2, RoundsToTheNearestWholeNumber) {
  for (const float x : {0.f, 3.f, 2.25f, 2.75f, -0.25f, -0.75f, -2.25f, -126.875f, 999999.75f}) {
    const int actual = practice::nearest_whole(splat(x))[1];
    ASSERT_EQ(actual, std::lround(x)) << "x = " << x << ". A plain conversion rounds towards 0.";
  }
}

TEST(VectorExp2, WholePowersGoStraightIntoTheExponent) {
  const auto power = [](int n) -> float { return practice::exp2_of_whole(splat(n))[1]; };
  for (int n = -126; n <= 127; ++n) {
    ASSERT_EQ(power(n), std::ldexp(1.f, n))
        << "n = " << n << ". Add 127, shift past the 23 bits of the fraction, and bit_cast.";
  }
  EXPECT_EQ(power(-127), 0) << "A float with no bit set is 0.";
  EXPECT_EQ(power(128), test::float_infinity) << "An exponent of all ones means infinity.";
}

TEST(VectorExp2, ThePolynomialIsAsGoodAsAFloat) {
  for_random_lanes(0.5, [](Floats f) {
    EXPECT_TRUE(is_exp2_of(f, practice::exp2_of_fraction(f)))
        << "If that is close, take more terms. If it is far off, is the series in r = f ln 2?";
  });
}

TEST(VectorExp2, IsWithinFourUlp) {
  for_random_lanes(126, [](Floats x) {
    EXPECT_TRUE(is_exp2_of(x, practice::vector_exp2(x)))
        << "The fraction is x less the value of n, which takes a conversion and not a bit_cast.";
  });
}

TEST(VectorExp2, HugeInputsGiveZeroAndInfinity) {
  for (const float x : {128.f, 128.75f, 129.f, 1000.f, 1e30f, test::float_infinity}) {
    ASSERT_EQ(exp2_in_a_lane(x), test::float_infinity)
        << "x = " << x << ". The exponent has only 8 bits, so limit x before you split it.";
    ASSERT_EQ(exp2_in_a_lane(1 - x), 0) << "x = " << 1 - x << ". Limit x from below too.";
  }
}

TEST(VectorExp2, NanStaysInItsOwnLane) {
  Floats x = splat(3.f);
  x[2] = test::float_nan;
  const Floats y = practice::vector_exp2(x);
  EXPECT_TRUE(std::isnan(y[2])) << "Any comparison with NaN is false. Which side of ?: is x on?";
  EXPECT_FLOAT_EQ(y[3], 8) << "Each lane must choose for itself.";
}

TEST(VectorExp2, LeavesTheCLibraryAlone) {
  errno = 0;
  exp2_in_a_lane(1e6f);
  practice::exp2_of_fraction(splat(1000.f));
  EXPECT_EQ(errno, 0)
      << "The C library reported an overflow. Its functions take one lane at a time.";
}

TEST(VectorExp2, EachLaneIsRoundedByAtMostAHalf) {
  for_random_lanes(1e5, [](Floats x) {
    const simd::Bits n = practice::nearest_whole(x);
    for (int lane = 0; lane < simd::lanes<float>; ++lane) {
      ASSERT_NEAR(int{n[lane]}, float{x[lane]}, 0.5) << "A plain conversion rounds towards 0.";
    }
  });
}

TEST(VectorExp2, EachLaneGetsItsOwnWholePower) {
  for_random_lanes(126, [](Floats x) {
    const simd::Bits n = __builtin_convertvector(x, simd::Bits);
    EXPECT_TRUE(is_exp2_of(__builtin_convertvector(n, Floats), practice::exp2_of_whole(n)))
        << "Add 127, shift past the 23 bits of the fraction, and bit_cast.";
  });
}

TEST(VectorExp2, EachLaneIsLimitedByItself) {
  for_random_lanes(1000, [](Floats x) {
    const Floats y = practice::vector_exp2(x);
    for (int lane = 0; lane < simd::lanes<float>; ++lane) {
      if (std::abs(x[lane]) < 128) continue;
      ASSERT_EQ(float{y[lane]}, x[lane] < 0 ? 0 : test::float_infinity)
          << "x = " << float{x[lane]} << ". The exponent has only 8 bits, so limit x at both ends.";
    }
  });
}

}  // namespace
}  // namespace gradus
