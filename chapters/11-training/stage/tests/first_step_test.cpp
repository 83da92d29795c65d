#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(FirstStep, MovesEachWeightDownhillByTheRate) {
  Tensor a = leaf({2}, {1, 1}), b = leaf(Ints(), {1});
  mine::Adam adam(Tensors{a, b});
  sum_to(a * leaf({2}, {1000, -0.5}) * b, Ints()).backward();
  adam.step(0.1);
  EXPECT_HOLDS(a, {2}, {0.9, 1.1})
      << "At first, the corrected m is the gradient and the corrected v its square, so each weight "
         "moves by the rate, against the gradient. Are both averages corrected?";
  EXPECT_HOLDS(b, Ints(), {0.9})
      << "Every parameter moves, and t rises once a step, not once a parameter.";
}

TEST(FirstStep, IsTheFirstForEachOptimiser) {
  for (int optimiser = 0; optimiser < 2; ++optimiser) {
    Tensor w = leaf(Ints(), {1});
    mine::Adam adam(Tensors{w});
    (w * w).backward();
    adam.step(0.1);
    EXPECT_HOLDS(w, Ints(), {0.9}) << "Each Adam counts its own steps. Is the count static?";
  }
}

TEST(FirstStep, AddsEpsilonAfterTheRoot) {
  Tensor w = leaf({2}, {1, 1});
  mine::Adam adam(Tensors{w});
  sum_to(w * leaf({2}, {1e-8, 0}), Ints()).backward();
  adam.step(0.1);
  EXPECT_HOLDS(w, {2}, {0.95, 1})
      << "Divide by sqrt(corrected v) + 1e-8, with 1e-8 outside the root.";
}

TEST(FirstStep, ZeroGradClearsEveryParameter) {
  Tensor a = leaf(Ints(), {2}), b = leaf(Ints(), {3});
  mine::Adam adam(Tensors{a, b});
  (a * b).backward();
  adam.zero_grad();
  EXPECT_HOLDS(a.grad(), Ints(), {0});
  EXPECT_HOLDS(b.grad(), Ints(), {0});
}

TEST(FirstStep, MovesAnyWeightsByAnyRate) {
  for_random_cases([](Random& random) {
    const Grid start = random.grid(random.shape(0, 1));
    const Grid signs =
        tabulate(start.shape, [&](const Ints&) { return 2 * random.integer(0, 1) - 1; });
    const double rate = random.integer(1, 500) / 1000.0;
    Tensor w = leaf(start);
    mine::Adam adam(Tensors{w});
    sum_to(w * leaf(signs) * leaf(random.grid(start.shape)), Ints()).backward();
    adam.step(rate);
    ASSERT_HOLDS(
        w, tabulate(start.shape, [&](const Ints& i) { return start.at(i) - rate * signs.at(i); }))
        << "Each weight moves by the rate, " << rate << ", against its gradient.";
    adam.zero_grad();
    ASSERT_HOLDS(w.grad(), start.shape, Doubles(start.values.size(), 0.0))
        << "This is after zero_grad.";
  });
}

}  // namespace
}  // namespace stage
