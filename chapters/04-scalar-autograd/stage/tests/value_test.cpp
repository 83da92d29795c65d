#include <stage/library.hpp>

namespace stage {
namespace {

using mine::Value;

TEST(Value, HoldsItsNumber) { EXPECT_EQ(Value(2.5).data(), 2.5); }

TEST(Value, ComputesAsADoubleDoes) {
  Value a(6.0), b(4.0);
  EXPECT_EQ((a + b).data(), 10);
  EXPECT_EQ((a - b).data(), 2);
  EXPECT_EQ((a * b).data(), 24);
  EXPECT_EQ((a / b).data(), 1.5);
  EXPECT_NEAR(exp(Value(1.0)).data(), 2.7182818, 1e-6);
  EXPECT_NEAR(log(b).data(), 1.3862944, 1e-6);
  EXPECT_NEAR(tanh(Value(1.0)).data(), 0.7615942, 1e-6);
}

TEST(Value, DoesArithmeticOnAnyNumbers) {
  for_random_cases([](Random& random) {
    const double a = random.grid({}).values[0], b = random.grid({}).values[0];
    SCOPED_TRACE(testing::Message() << "a is " << a << " and b is " << b);
    EXPECT_NEAR((Value(a) + Value(b)).data(), a + b, 1e-9);
    EXPECT_NEAR((Value(a) - Value(b)).data(), a - b, 1e-9) << "It is the left minus the right.";
    EXPECT_NEAR((Value(a) * Value(b)).data(), a * b, 1e-9);
    EXPECT_NEAR((Value(a) / Value(b)).data(), a / b, 1e-9) << "It is the left over the right.";
  });
}

TEST(Value, TakesExpLogAndTanhOfAnyNumber) {
  for_random_cases([](Random& random) {
    const double x = random.grid({}).values[0];
    SCOPED_TRACE(testing::Message() << "x is " << x);
    EXPECT_NEAR(exp(Value(x)).data(), std::exp(x), 1e-9);
    EXPECT_NEAR(log(Value(x)).data(), std::log(x), 1e-9) << "It is the natural logarithm.";
    EXPECT_NEAR(tanh(Value(x)).data(), std::tanh(x), 1e-9);
  });
}

}  // namespace
}  // namespace stage
