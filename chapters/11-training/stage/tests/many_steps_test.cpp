#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(ManySteps, EndWherePyTorchsDo) {
  Tensor a = leaf(Ints(), {1}), b = leaf(Ints(), {-2});
  mine::Adam adam(Tensors{a, b});
  for (int step = 0; step < 10; ++step) {
    adam.zero_grad();
    (a * a + b * b).backward();
    adam.step(0.3);
  }
  const char* cause =
      "Each parameter keeps its own m and v from step to step, uncorrected. The count of steps "
      "rises once a step, and not once a parameter.";
  EXPECT_HOLDS(a, Ints(), {-0.3553282}) << cause;
  EXPECT_HOLDS(b, Ints(), {0.4918470}) << cause;
}

TEST(ManySteps, LeaveNoGraphBehind) {
  Tensor w = leaf({2}, {1, 2});
  mine::Adam adam(Tensors{w});
  EXPECT_SO(frees_its_memory([&] {
    adam.zero_grad();
    sum_to(w * w, Ints()).backward();
    adam.step(0.01);
  })) << "Are m and v Tensors, each remembering the one before? They need only be Arrays.";
}

}  // namespace
}  // namespace stage
