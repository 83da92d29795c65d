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

TEST(ManySteps, CoastOnAfterAnyOneGradient) {
  for_random_cases([](Random& random) {
    const Grid start = random.grid(random.shape(0, 1));
    const double rate = random.integer(1, 500) / 1000.0;
    const int64_t steps = random.integer(2, 6);
    Tensor w = leaf(start);
    mine::Adam adam(Tensors{w});
    double moved = 0;
    for (int64_t t = 1; t <= steps; ++t) {
      adam.zero_grad();
      sum_to(w * leaf(Ints(), {t == 1 ? 1.0 : 0.0}), Ints()).backward();
      adam.step(rate);
      // The share of that first gradient in a corrected average.
      const auto share = [&](double b) {
        return (1 - b) * std::pow(b, t - 1) / (1 - std::pow(b, t));
      };
      moved += rate * share(0.9) / std::sqrt(share(0.999));
    }
    ASSERT_HOLDS(w, tabulate(start.shape, [&](const Ints& i) { return start.at(i) - moved; }))
        << steps << " steps at rate " << rate
        << ", with a gradient of 1 and then of 0. Do m and v last from step to step?";
  });
}

}  // namespace
}  // namespace stage
