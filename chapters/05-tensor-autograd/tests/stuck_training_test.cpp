#include <practice/stuck_training.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

using practice::LinearModel;
using practice::penalised_loss;
using practice::step_downhill;

// With w = 1 and b = 0 the two points are missed by -2 and -3.
Tensor loss_on_two_points(const LinearModel& model, double penalty) {
  return penalised_loss(model, tensor({{1}, {2}}, float64), tensor({{3}, {5}}, float64), penalty);
}

TEST(StuckTraining, ThePenaltyHasAGradient) {
  const LinearModel model{leaf({{1}}), leaf({0})};
  const Tensor loss = loss_on_two_points(model, 0.5);
  ASSERT_CLOSE(loss, 7) << "The mean of 4 and 9, plus 0.5 times 1.";
  loss.backward();
  ASSERT_CLOSE(model.w.grad(), {{-7}})
      << "The error gives -8 and the penalty 1. Has a term of the loss lost its history?";
  EXPECT_CLOSE(model.b.grad(), {-5}) << "Only w is penalised.";
  const Tensor x = random_leaf({4, 3}).detach(), y = random_leaf({4, 1}).detach();
  const auto of_weights = [&](const Tensors& in) {
    return penalised_loss({in[0], in[1]}, x, y, 0.3);
  };
  EXPECT_GRADIENTS(of_weights, {random_leaf({3, 1}), random_leaf({1})});
}

TEST(StuckTraining, AStepChangesTheModelsOwnWeights) {
  const LinearModel model{leaf({{1}}), leaf({0})};
  step_downhill(model, loss_on_two_points(model, 0), 0.1);
  const char* cause = "Is the new value written into the model's numbers, or only into a handle?";
  EXPECT_CLOSE(model.w, {{1.8}}) << "The gradient is -8. " << cause;
  EXPECT_CLOSE(model.b, {0.5}) << "The gradient is -5. " << cause;
}

TEST(StuckTraining, TheSecondStepUsesOnlyItsOwnGradient) {
  const LinearModel model{leaf({{1}}), leaf({0})};
  for (int step = 0; step < 2; ++step) step_downhill(model, loss_on_two_points(model, 0), 0.1);
  const char* cause = "backward() adds to grad(). Is the first step's gradient still there?";
  EXPECT_CLOSE(model.w, {{2.05}}) << "From 1.8 the gradient is -2.5. " << cause;
  EXPECT_CLOSE(model.b, {0.66}) << "From 0.5 the gradient is -1.6. " << cause;
}

TEST(StuckTraining, TrainingSettlesWhereTheLossIsLeast) {
  const double slope = random_leaf({}, 1, 3).item(), height = random_leaf({}).item();
  SCOPED_TRACE(testing::Message() << "y = " << slope << " x + " << height << " at x = -1 and 1");
  const Tensor x = tensor({{-1}, {1}}, float64), y = slope * x + height;
  const LinearModel model{leaf({{0}}), leaf({0})};
  for (int step = 0; step < 100; ++step) step_downhill(model, penalised_loss(model, x, y, 1), 0.2);
  // The loss is (w - slope)^2 + (b - height)^2 + w^2.
  EXPECT_NEAR(model.w.item(), slope / 2, 1e-9) << "A penalty of 1 halves the slope.";
  EXPECT_NEAR(model.b.item(), height, 1e-9) << "Only w is penalised.";
}

LinearModel random_model(Generator& random) {
  return {random_leaf({random.integer(1, 6), 1}), random_leaf({1})};
}

TEST(StuckTraining, OnlyThePenaltyPullsAtAnyPerfectFit) {
  const auto check = [](Generator& random) {
    const LinearModel model = random_model(random);
    const Array x = random_leaf({random.integer(1, 6), model.w.size(0)}).data();
    const double penalty = 0.1 + random.uniform();
    penalised_loss(model, x, matmul(x, model.w.data()) + model.b.data(), penalty).backward();
    EXPECT_CLOSE(model.w.grad(), 2 * penalty * model.w.data())
        << "The penalty is " << penalty << ", and " << with_shape(model.w.data(), "w ")
        << ". Has a term of the loss lost its history?";
  };
  for_random_cases(check, 30);
}

// After `steps` steps on a loss whose every slope is `slope`, each weight is that much lower.
void expect_steady_descent(Generator& random, int64_t steps) {
  const LinearModel model = random_model(random);
  const double slope = 0.5 + random.uniform(), rate = 0.1 + random.uniform();
  SCOPED_TRACE(testing::Message() << steps << " steps down a slope of " << slope << " at rate "
                                  << rate);
  const Array w = model.w.data() - steps * rate * slope, b = model.b.data() - steps * rate * slope;
  for (int64_t step = 0; step < steps; ++step) {
    step_downhill(model, slope * (sum_to(model.w, {}) + model.b), rate);
  }
  EXPECT_CLOSE(model.w, w);
  EXPECT_CLOSE(model.b, b);
}

TEST(StuckTraining, AStepMovesAnyModel) {
  SCOPED_TRACE("Is the new value written into the model's numbers, or only into a handle?");
  for_random_cases([](Generator& random) { expect_steady_descent(random, 1); }, 30);
}

TEST(StuckTraining, StepsDownAnyEvenSlopeAreAllAlike) {
  SCOPED_TRACE("backward() adds to grad(). Is the last step's gradient still there?");
  for_random_cases([](Generator& random) { expect_steady_descent(random, random.integer(2, 5)); },
                   30);
}

}  // namespace
}  // namespace gradus::test
