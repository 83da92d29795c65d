#include <practice/fused_rms_norm.hpp>
#include <tests/every_set.hpp>
#include <tests/fenced_row.hpp>
#include <tests/heap.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

using practice::fused_rms_norm;

// The kernel's answer for one row. Each buffer has spare room behind it, which must stay as it is.
Array rms_normed(const Array& x, const Array& weight, float eps, bool in_place = false) {
  const int64_t count = x.numel();
  std::vector<float> in = x.to_vector<float>(), w = weight.to_vector<float>(), separate(count);
  for (std::vector<float>* row : {&in, &w, &separate}) row->resize(count + 64, 777);
  std::vector<float>& y = in_place ? in : separate;
  fused_rms_norm(in.data(), w.data(), eps, y.data(), count);
  EXPECT_EQ(y[count], 777) << "Something was written past the end. Store only n lanes there.";
  return generate({count}, float32, cpu, [&](int64_t i) { return y[i]; });
}

TEST(FusedRmsNorm, DividesByTheRootOfTheMeanSquare) {
  EXPECT_CLOSE(rms_normed(array({1, -7, 5, 5}), array({1, 1, 2, -3}), 0), {0.2, -1.4, 2, -3})
      << "The squares add up to 100, so their mean is 25 and its root is 5.";
}

TEST(FusedRmsNorm, EpsIsAddedToTheMeanSquare) {
  EXPECT_CLOSE(rms_normed(full({4}, 3), ones({4}), 16), full({4}, 0.6))
      << "3 / sqrt(9 + 16) is 0.6: eps goes under the root, after the division.";
}

// Calls `check(x, weight, eps, expected)` for a row of any length, and what the ops make of it.
void for_random_rows(const auto& check) {
  test::for_random_cases(
      [&](Generator& random) {
        const int64_t count = random.integer(1, 70);
        const auto eps = static_cast<float>(random.uniform());
        SCOPED_TRACE(testing::Message() << "count = " << count << ", eps = " << eps);
        const Array x = test::spread(random, {count}), weight = test::spread(random, {count});
        const Tensor exact = x.to(float64);
        check(x, weight, eps, exact / sqrt(mean(exact * exact) + eps) * weight);
      },
      100);
}

TEST(FusedRmsNorm, AnyLengthAgreesWithTheOps) {
  for_random_rows([](const Array& x, const Array& weight, float eps, const Tensor& expected) {
    EXPECT_CLOSE(rms_normed(x, weight, eps), expected, 1e-5)
        << "Does the tail count towards the mean, and nothing beyond it?";
  });
}

TEST(FusedRmsNorm, TheResultMayOverwriteTheRow) {
  for_random_rows([](const Array& x, const Array& weight, float eps, const Tensor& expected) {
    EXPECT_CLOSE(rms_normed(x, weight, eps, true), expected, 1e-5)
        << "Here y is x itself, so it cannot be used as scratch space.";
  });
}

TEST(FusedRmsNorm, AllocatesNothing) {
  std::vector<float> row(4096, 2);
  const int64_t bytes =
      test::heap_bytes_in([&] { fused_rms_norm(row.data(), row.data(), 0, row.data(), 4096); });
  EXPECT_EQ(bytes, 0) << "A fused kernel needs no temporary. Read the row twice instead.";
}

TEST(FusedRmsNorm, TheSquaresAreAddedInLanes) {
  // A running total of 4096^2 rounds away every 1 that is added to it. Other lanes keep theirs.
  test::for_random_cases(
      [](Generator& random) {
        const int64_t count = random.integer(1000, 3000);
        const Array x = ones({count}, float32);
        x.set({0}, 4096);
        const double total = count / std::pow(rms_normed(x, ones({count}), 0).at({1}), 2);
        EXPECT_NEAR(total - 0x1p24, count, count / 2.0)
            << "Beside 4096, " << count - 1
            << " ones round like one running total. Use a vector of them.";
      },
      10);
}

TEST(FusedRmsNorm, ReadsNothingPastTheEnd) {
  ASSERT_CLOSE(rms_normed(ones({4}), ones({4}), 0), ones({4}));
  EXPECT_TRUE(test::stops_at_the_fence([](float* end) {
    for (int n = 1; n <= 40; ++n) fused_rms_norm(end - n, end - n, 0, end - n, n);
  })) << "The tail of the weight needs the same care as that of x.";
}

// It takes many calls to show a local that has no value: see VectorDot.EachCallStartsFromZero.
TEST(FusedRmsNorm, EachCallStartsFromZero) {
  const std::vector<float> twos(4, 2);
  std::vector<float> y(4);
  for (int call = 0; call < 20'000; ++call)
    fused_rms_norm(twos.data(), twos.data(), 0, y.data(), 4);
  EXPECT_NEAR(y[0], 2, 1e-5) << "An earlier call's squares got in. Start the total as zeros: = {}.";
}

}  // namespace
}  // namespace gradus
