#include <practice/vector_dot.hpp>
#include <simd/vec.hpp>
#include <tests/fenced_row.hpp>
#include <tests/random_views.hpp>
#include <tests/ulps.hpp>

namespace gradus {
namespace {

using practice::vector_dot;

TEST(VectorDot, MultipliesPairsAndAddsThemUp) {
  std::vector<float> a(256), b(256, 2);
  for (int i = 0; i < 256; ++i) a[i] = static_cast<float>(i);
  EXPECT_EQ(vector_dot(a.data(), b.data(), 256), 255 * 256)
      << "Do all the totals start at 0, and does every lane of each reach the answer?";
  EXPECT_EQ(vector_dot(a.data(), b.data(), 0), 0) << "The sum of nothing is 0.";
}

TEST(VectorDot, AnyLengthIsRight) {
  test::for_random_cases([](Generator& random) {
    const int64_t count = random.integer(1, 150);
    SCOPED_TRACE("count = " + std::to_string(count));
    std::vector<float> a(count + 100, test::float_nan), b = a;
    int64_t expected = 0;
    for (int64_t i = 1; i <= count; ++i) {  // from place 1, so that the rows are not aligned
      const int64_t left = random.integer(1, 10), right = random.integer(1, 10);
      a[i] = static_cast<float>(left);
      b[i] = static_cast<float>(right);
      expected += left * right;
    }
    const float actual = vector_dot(&a[1], &b[1], count);
    ASSERT_FALSE(std::isnan(actual)) << "A NaN from past the end got in. Load only n lanes there.";
    ASSERT_EQ(actual, expected) << "Are the last elements, which do not fill a vector, added once?";
  });
}

TEST(VectorDot, TouchesNothingPastTheEnd) {
  const std::vector<float> ones(200, 1);
  ASSERT_EQ(vector_dot(ones.data(), ones.data(), 64), 64);
  EXPECT_TRUE(test::stops_at_the_fence([](const float* end) {
    for (int count = 0; count <= 100; ++count) vector_dot(end - count, end - count, count);
  })) << "Reading past the end is a fault even if those lanes are then ignored.";
}

// The rounding gives away the method: 2^24 + 1 is 2^24 again, so the ones that share a running
// total with 2^24 are lost, and the others are not.
TEST(VectorDot, FourVectorsShareTheWork) {
  constexpr int count = 15360, width = simd::lanes<float>;
  const std::vector<float> ones(count, 1);
  std::vector<float> a = ones;
  a[0] = 0x1p24f;
  const double lost = 0x1p24 + (count - 1) - vector_dot(a.data(), ones.data(), count);
  ASSERT_LT(lost, count / 2) << "This rounds like a loop with one running total. Use the lanes.";
  ASSERT_LT(lost, count / (4 * width) + 64) << "Each addition waits for the one before. Keep four "
                                               "vectors of totals, and use each in turn.";

  std::fill(a.begin(), a.end(), 0);
  a[0] = 0x1p30f;
  a[count / 4] = 1;
  a[count / 2] = -0x1p30f;
  EXPECT_EQ(vector_dot(a.data(), ones.data(), count), 0)
      << "In floats, 2^30 + 1 - 2^30 is 0. Keep the totals in Floats: doubles have half the lanes.";
}

// A local that is given no value holds whatever was in its place: often zeros at first, and in time
// what an earlier call left. Under AddressSanitizer a place comes round again in thousands of
// calls.
TEST(VectorDot, EachCallStartsFromZero) {
  const std::vector<float> ones(64, 1);
  float last = 0;
  for (int call = 0; call < 20'000; ++call) last = vector_dot(ones.data(), ones.data(), 64);
  EXPECT_EQ(last, 64) << "An earlier call's totals got in. Do all the totals start at 0?";
}

TEST(VectorDot, FourVectorsShareARowOfAnyLength) {
  test::for_random_cases(
      [](Generator& random) {
        const int64_t count = random.integer(8000, 16000);
        const std::vector<float> ones(count, 1);
        std::vector<float> a = ones;
        a[random.integer(0, 64)] = 0x1p24f;
        const double lost = 0x1p24 + (count - 1) - vector_dot(a.data(), ones.data(), count);
        EXPECT_LT(std::abs(lost), count / (4 * simd::lanes<float>)+128)
            << "Too many of " << count
            << " ones were rounded away beside 2^24. Keep four vectors of "
            << "totals, and use each in turn.";
      },
      20);
}

}  // namespace
}  // namespace gradus
