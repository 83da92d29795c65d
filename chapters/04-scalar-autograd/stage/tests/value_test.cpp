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

}  // namespace
}  // namespace stage
