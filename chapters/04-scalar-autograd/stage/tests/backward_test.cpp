#include <stage/library.hpp>

namespace stage {
namespace {

using mine::Value;

TEST(Backward, AGradientStartsAtZero) { EXPECT_EQ(Value(3.0).grad(), 0); }

TEST(Backward, EachFactorGetsTheOther) {
  if_stopped("Does a result keep its inputs alive? They may have been temporaries.");
  Value a(2.0), b(3.0), c(4.0);
  Value y = a * b * c + a * Value(0.0);
  y.backward();
  const char* cause = "Start from 1 at the result, and multiply by each slope on the way down.";
  EXPECT_EQ(c.grad(), 6) << cause;
  EXPECT_EQ(b.grad(), 8) << cause;
}

TEST(Backward, ACopyIsTheSameValue) {
  Value x(3.0);
  std::vector<Value> copies = {x};
  (copies[0] * Value(2.0)).backward();
  EXPECT_EQ(x.grad(), 2) << "Every copy of a Value must lead to the same gradient.";
}

TEST(Backward, AValueUsedTwiceReceivesBothGradients) {
  Value x(3.0);
  (x * x + x).backward();
  EXPECT_EQ(x.grad(), 7)
      << "x feeds three edges. Do their gradients add up, or overwrite each other?";
}

TEST(Backward, ANodeWaitsForAllThatUseIt) {
  const char* cause = "h must pass its gradient on once, and only after all of it has come in.";
  for (const bool near_use_first : {true, false}) {
    Value x(2.0);
    Value h = x * Value(3.0);
    Value far = (h + Value(1.0)) * h;
    (near_use_first ? h + far : far + h).backward();
    EXPECT_EQ(x.grad(), 42) << cause;
  }
}

TEST(Backward, ALeafAddsUpWhatEachCallFinds) {
  Value x(3.0);
  (x * x).backward();
  (x * Value(10.0)).backward();
  EXPECT_EQ(x.grad(), 16) << "A second graph adds its gradient to the leaf, and only its own.";
}

TEST(Backward, SixtyDiamondsTakeSixtySteps) {
  if_stopped(
      "There are 2^60 paths through these 60 nodes. Do you visit a node once for each path?");
  Value x(1.0);
  Value y = x;
  for (int i = 0; i < 60; ++i) y = y + y;
  y.backward();
  EXPECT_EQ(x.grad(), std::pow(2.0, 60));
}

TEST(Backward, GoesDownALongChain) {
  Value x(1.0);
  Value y = x;
  for (int i = 0; i < 2000; ++i) y = y + x;
  y.backward();
  EXPECT_EQ(x.grad(), 2001);
}

TEST(Backward, EachOfAnyFactorsGetsTheOthers) {
  for_random_cases([](Random& random) {
    const Doubles at = random.grid({4}).values;
    SCOPED_TRACE("(a * b + c) * d at " + testing::PrintToString(at));
    Value a(at[0]), b(at[1]), c(at[2]), d(at[3]);
    ((a * b + c) * d).backward();
    const char* cause = "Start from 1 at the result, and multiply by each slope on the way down.";
    EXPECT_NEAR(a.grad(), at[1] * at[3], 1e-9) << cause;
    EXPECT_NEAR(c.grad(), at[3], 1e-9) << cause;
    EXPECT_NEAR(d.grad(), at[0] * at[1] + at[2], 1e-9) << cause;
  });
}

TEST(Backward, AnyPowerOfASharedNodeBringsItsExponentDown) {
  for_random_cases([](Random& random) {
    const double start = random.grid({}).values[0];
    const int64_t n = random.integer(2, 6);
    Value x(start);
    Value h = x + x;
    Value power = h;
    for (int64_t i = 1; i < n; ++i) power = random.integer(0, 1) == 0 ? power * h : h * power;
    power.backward();
    EXPECT_NEAR(x.grad(), 2 * n * std::pow(2 * start, n - 1), 1e-6)
        << "h = x + x to the power " << n << " at " << start
        << ". Does h wait for all its gradient?";
  });
}

}  // namespace
}  // namespace stage
