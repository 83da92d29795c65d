#include <set>
#include <tests/expect.hpp>

namespace gradus::test {
namespace {

TEST(Create, FilledArraysHoldOneValue) {
  EXPECT_SAME(zeros({2}), {0, 0});
  EXPECT_SAME(ones({2, 1}, uint8), {{1}, {1}});
  EXPECT_SAME(full({2}, 0.7, float64), {0.7, 0.7});
  EXPECT_EQ(zeros({2}).dtype(), float32);
  EXPECT_EQ(full({}, 7).dtype(), int64);
  EXPECT_EQ(full({}, true).dtype(), boolean);
}

TEST(Create, EyeHasOnesOnItsDiagonal) {
  EXPECT_SAME(eye(3), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  EXPECT_EQ(eye(0).shape(), Shape({0, 0}));
}

TEST(Create, GenerateCountsRowAfterRow) {
  EXPECT_SAME(generate({2, 2}, int32, cpu, [](int64_t i) { return i * i; }), {{0, 1}, {4, 9}});
}

TEST(Create, ArangeStopsBeforeItsEnd) {
  EXPECT_SAME(arange(3), {0, 1, 2});
  EXPECT_SAME(arange(1, 8, 3), {1, 4, 7});
  EXPECT_SAME(arange(4, 0, -2), {4, 2});
  EXPECT_SAME(arange(0, 1, 0.25), {0, 0.25, 0.5, 0.75});
  EXPECT_EQ(arange(3, 1).numel(), 0);
  EXPECT_EQ(arange(3).dtype(), int64);
  EXPECT_EQ(arange(3.0).dtype(), float32);
  EXPECT_EQ(arange(0, 3, 1, uint8).dtype(), uint8);
  EXPECT_EQ(arange(INT64_MIN, INT64_MAX, INT64_MAX).to_vector<int64_t>(),
            (std::vector<int64_t>{INT64_MIN, -1, INT64_MAX - 1}));
}

TEST(Create, ArangeRefusesAWalkThatCannotEnd) {
  EXPECT_TRUE(throws_with<ValueError>("step cannot be 0", [] { return arange(0, 1, 0); }));
  EXPECT_TRUE(throws_with<ValueError>("step cannot be nan", [] { return arange(0, 1, NAN); }));
  EXPECT_TRUE(throws_with<ValueError>("step cannot be inf", [] { return arange(0, 1, INFINITY); }));
  EXPECT_TRUE(throws_with<ValueError>("0 to inf never ends", [] { return arange(INFINITY); }));
}

TEST(Create, LinspaceIncludesBothEnds) {
  EXPECT_SAME(linspace(1, 0, 5), {1, 0.75, 0.5, 0.25, 0});
  EXPECT_SAME(linspace(2, 9, 1), array({2}));
  EXPECT_EQ(linspace(0, 1, 0).numel(), 0);
  EXPECT_EQ(linspace(0, 1, 50, float64).at({-1}), 1) << "49 times 1/49 falls just short of 1.";
  EXPECT_TRUE(throws_with<ShapeError>("negative", [] { return linspace(0, 1, -1); }));
}

TEST(Create, AShapeTooLargeForMemoryIsAnError) {
  const std::string cause = "does not fit in memory";
  EXPECT_TRUE(throws_with<MemoryError>(cause, [] { return zeros({100'000'000, 100'000'000}); }));
  EXPECT_TRUE(throws_with<MemoryError>(cause, [] { return arange(1e17); }));
  EXPECT_TRUE(throws_with<ShapeError>("too many elements", [] { return eye(INT64_MAX); }));
}

// The mean of the `power`-th powers.
double moment(const Array& sample, int power) {
  double sum = 0;
  for (const double x : sample.to_vector()) sum += std::pow(x, power);
  return sum / static_cast<double>(sample.numel());
}

TEST(Random, TheStreamIsSplitMix64) {
  Generator generator(0);
  EXPECT_EQ(generator.next(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(generator.next(), 0x6e789e6aa1b965f4);
  EXPECT_EQ(generator.next(), 0x06c45d188009454f);
}

TEST(Random, ASeedOrASavedStateRepeatsTheNumbers) {
  manual_seed(seed());
  const Array first = randn({8});
  const std::uint64_t state = random_state();
  const Array second = randn({8});
  EXPECT_NE(first.to_vector(), second.to_vector()) << "Each call moves the stream on.";
  manual_seed(seed());
  EXPECT_SAME(randn({8}), first);
  EXPECT_NE(next_generator().next(), next_generator().next());
  manual_seed(state);
  EXPECT_SAME(randn({8}), second);
}

// Each tolerance below is more than 7 standard errors, so no seed fails by bad luck.
TEST(Random, RandIsEvenFromZeroUpToOne) {
  manual_seed(seed());
  for (const DType dtype : {float32, float64}) {
    const Array sample = rand({50'000}, dtype);
    for (const double x : sample.to_vector()) ASSERT_TRUE(x >= 0 && x < 1) << x;
    EXPECT_NEAR(moment(sample, 1), 1.0 / 2, 0.01);
    EXPECT_NEAR(moment(sample, 2), 1.0 / 3, 0.01);
  }
}

TEST(Random, RandnHasTheMomentsOfTheBellCurve) {
  manual_seed(seed());
  const Array sample = randn({50'000});
  EXPECT_NEAR(moment(sample, 1), 0, 0.04);
  EXPECT_NEAR(moment(sample, 2), 1, 0.05);
  EXPECT_NEAR(moment(sample, 4), 3, 0.4);
}

TEST(Random, RandintIncludesLowAndLeavesOutHigh) {
  manual_seed(seed());
  const std::vector<int> drawn = randint(-2, 2, {1000}).to_vector<int>();
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()), std::set({-2, -1, 0, 1}));
  EXPECT_SAME(randint(255, 256, {2}, uint8), {255, 255});
}

TEST(Random, AWideRangeFavoursNoPart) {
  // The range is three quarters of 2^64, so a plain remainder would hit its first third twice.
  constexpr int64_t third = int64_t{1} << 62;
  Generator generator(seed());
  int in_first_third = 0;
  for (int i = 0; i < 9000; ++i) in_first_third += generator.integer(INT64_MIN, third) < -third;
  EXPECT_NEAR(in_first_third, 3000, 350);
}

TEST(Random, ImpossibleRequestsAreRefused) {
  EXPECT_TRUE(throws_with<DTypeError>("rand: makes floats", [] { return rand({1}, int64); }));
  EXPECT_TRUE(throws_with<DTypeError>("see randint", [] { return randn({1}, boolean); }));
  EXPECT_TRUE(throws_with<ValueError>("no integer is from 3", [] { return randint(3, 3, {1}); }));
  EXPECT_TRUE(throws_with<ValueError>("in uint8", [] { return randint(0, 257, {1}, uint8); }));
  EXPECT_TRUE(throws_with<ValueError>("in bool", [] { return randint(0, 3, {1}, boolean); }));
}

TEST(Create, EyeNeedNotBeSquare) {
  EXPECT_SAME(eye(2, 3), {{1, 0, 0}, {0, 1, 0}});
  EXPECT_SAME(eye(3, 1), {{1}, {0}, {0}});
}

TEST(Create, IntegersDoNotStepThroughFractions) {
  EXPECT_TRUE(throws_with<ValueError>("-1.5", [] { arange(-1.5, 2, 1, int64); }));
  EXPECT_TRUE(throws_with<ValueError>("0.5", [] { arange(0, 2, 0.5, int32); }));
  EXPECT_TRUE(throws_with<ValueError>("-1.5", [] { linspace(-1.5, 1.5, 4, int64); }));
  EXPECT_TRUE(throws_with<ValueError>("0.5", [] { linspace(0, 1, 3, int64); }));
  EXPECT_SAME(arange(-1.0, 2, 1, int64), {-1, 0, 1});
  EXPECT_SAME(linspace(0, 10, 3, int64), {0, 5, 10});
}

}  // namespace
}  // namespace gradus::test
