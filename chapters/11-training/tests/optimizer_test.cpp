#include <tests/random_views.hpp>
#include <tests/toy_kernels.hpp>
#include <tests/twenty_steps.hpp>

namespace gradus::optim {
namespace {

using test::ends_as_in_pytorch;
using test::first_weights;
using test::for_random_cases;
using test::leaf;
using test::random_leaf;
using test::step_with;

TEST(Momentum, WithNoneAStepIsTheRateTimesTheGradient) {
  const Tensor w = leaf({1, 2});
  SGD sgd({w}, {.lr = 0.25});
  step_with(sgd, {4, -8});
  EXPECT_SAME(w, {0, 4}) << "Overwrite the weight with assign_, against its gradient.";
  EXPECT_SAME(w.grad(), {4, -8}) << "A step leaves the gradient as it is.";
}

TEST(Momentum, TheVelocityIsAFadingSumOfTheGradients) {
  SCOPED_TRACE("w 0, rate 1, momentum 0.5, and gradients of 8");
  const Tensor w = leaf(0);
  SGD sgd({w}, {.lr = 1, .momentum = 0.5});
  for (const double expected : {-8, -20, -34}) {
    step_with(sgd, 8);
    ASSERT_SAME(w, expected) << "The velocities are 8, 12 and 14. Is each kept in `memory` for the "
                                "next step? The gradient goes in whole, not times 1 - momentum.";
  }
}

TEST(Momentum, NesterovLooksOneStepAhead) {
  const Tensor w = leaf(0);
  SGD sgd({w}, {.lr = 1, .momentum = 0.5, .nesterov = true});
  step_with(sgd, 8);
  EXPECT_SAME(w, -12) << "Follow the gradient plus momentum times the new velocity: 8 + 0.5 * 8.";
}

TEST(Momentum, DecayIsPartOfTheGradient) {
  const Tensor w = leaf(8);
  SGD sgd({w}, {.lr = 0.5, .momentum = 0.5, .weight_decay = 0.5});
  step_with(sgd, 0);
  step_with(sgd, 0);
  EXPECT_SAME(w, 3.5) << "Add the decay before the velocity is updated: that is 4, and then 2 + 3.";
}

TEST(Momentum, TheVelocityHasNumbersOfItsOwn) {
  const Tensor w = leaf(0);
  SGD sgd({w}, {.lr = 1, .momentum = 0.5});
  step_with(sgd, 8);
  w.grad().assign_(0);
  sgd.step();
  EXPECT_SAME(w, -12)
      << "Overwriting the gradient changed the velocity. Keep a copy(), not the handle.";
}

TEST(Momentum, TwentyStepsEndWherePyTorchsDo) {
  EXPECT_TRUE(ends_as_in_pytorch("SGD", SGD(first_weights(), {.lr = 0.1})));
  EXPECT_TRUE(ends_as_in_pytorch("momentum", SGD(first_weights(), {.lr = 0.1, .momentum = 0.9})));
  EXPECT_TRUE(ends_as_in_pytorch(
      "Nesterov", SGD(first_weights(), {.lr = 0.1, .momentum = 0.9, .nesterov = true})));
  EXPECT_TRUE(
      ends_as_in_pytorch("weight decay", SGD(first_weights(), {.lr = 0.1, .weight_decay = 0.1})));
  EXPECT_TRUE(ends_as_in_pytorch(
      "all of SGD",
      SGD(first_weights(), {.lr = 0.1, .momentum = 0.8, .weight_decay = 0.1, .nesterov = true})));
}

TEST(Momentum, EachWeightHasTheRateAndTheDecayOfItsGroup) {
  const Tensor w = leaf(8);
  SGD sgd(ParamGroups{{.params = {w}, .lr = 0.25, .weight_decay = 0.5}}, {.lr = 1});
  step_with(sgd, 4);
  EXPECT_SAME(w, 6) << "Use the arguments lr and weight_decay. Those in options_ know nothing of "
                       "groups or schedules.";
}

// How far one step with the gradient `grad` lowers the optimiser's only weight.
Array fall_with(Optimizer& optimizer, const Array& grad) {
  const Tensor w = optimizer.parameters()[0];
  const Array before = w.data().copy();
  optimizer.zero_grad();
  w.backward(grad);
  optimizer.step();
  return before - w.data();
}

// If the gradient and the decay always add up to g, the velocity is g (1 + m + m^2 + ...).
void expect_geometric_series(Generator& random, const SGDOptions& options) {
  const Tensor w = random_leaf({random.integer(1, 5)});
  const Array g = random_leaf(w.shape()).data();
  const double m = options.momentum;
  SCOPED_TRACE(testing::Message() << "rate " << options.lr << ", momentum " << m << ", decay "
                                  << options.weight_decay << ", gradient and decay "
                                  << to_string(g));
  SGD sgd({w}, options);
  for (int t = 1; t <= 4; ++t) {
    const int terms = options.nesterov ? t + 1 : t;
    ASSERT_CLOSE(fall_with(sgd, g - options.weight_decay * w.data()),
                 options.lr * g * (1 - std::pow(m, terms)) / (1 - m))
        << "That is how far step " << t << " lowered the weight. Add the decay first, then update "
        << "the velocity in `memory`, and only then look ahead.";
  }
}

double random_share(Generator& random) { return 0.1 + 0.8 * random.uniform(); }

TEST(Momentum, WithNoneASteadyGradientGivesEqualSteps) {
  for_random_cases(
      [](Generator& random) { expect_geometric_series(random, {.lr = random_share(random)}); }, 20);
}

TEST(Momentum, ASteadyGradientGivesAGeometricSeries) {
  for_random_cases(
      [](Generator& random) {
        expect_geometric_series(random,
                                {.lr = random_share(random), .momentum = random_share(random)});
      },
      20);
}

TEST(Momentum, NesterovIsOneTermFurtherOn) {
  for_random_cases(
      [](Generator& random) {
        expect_geometric_series(
            random,
            {.lr = random_share(random), .momentum = random_share(random), .nesterov = true});
      },
      20);
}

TEST(Momentum, AnyDecayJoinsTheSeries) {
  for_random_cases(
      [](Generator& random) {
        expect_geometric_series(random, {.lr = random_share(random),
                                         .momentum = random_share(random),
                                         .weight_decay = random_share(random)});
      },
      20);
}

TEST(AdamSteps, ASteadyGradientOfAnySizeMovesAWeightByTheRate) {
  SCOPED_TRACE("w [1, 1], rate 0.1, gradient [1000, -0.1]");
  const Tensor w = leaf({1, 1});
  Adam adam({w}, {.lr = 0.1});
  for (const int t : {1, 2, 3}) {
    step_with(adam, {1000, -0.1});
    ASSERT_CLOSE(w, {1 - 0.1 * t, 1 + 0.1 * t})
        << "This is step " << t << ". Overwrite m and v, and divide copies of them by 1 - beta^t.";
  }
}

TEST(AdamSteps, EpsilonIsAddedAfterTheCorrectionAndTheRoot) {
  const Tensor w = leaf(1);
  Adam adam({w}, {.lr = 0.1});
  step_with(adam, 1e-8);
  EXPECT_CLOSE(w, 0.95, 1e-12)
      << "The gradient and eps are both 1e-8. Add eps last, outside the root.";
}

TEST(AdamSteps, AdamWShrinksAWeightThatHasNoSlope) {
  const Tensor w = leaf({10, -20});
  AdamW adam({w}, {.lr = 0.1, .weight_decay = 0.5});
  step_with(adam, {0, 0});
  EXPECT_CLOSE(w, {9.5, -19}) << "A weight loses lr * weight_decay of itself.";
}

TEST(AdamSteps, TwentyEndWherePyTorchsDo) {
  EXPECT_TRUE(ends_as_in_pytorch("Adam", Adam(first_weights())));
  EXPECT_TRUE(ends_as_in_pytorch(
      "Adam with decay",
      Adam(first_weights(), {.lr = 0.05, .betas = {0.8, 0.9}, .eps = 1e-3, .weight_decay = 0.1})));
  EXPECT_TRUE(ends_as_in_pytorch("AdamW", AdamW(first_weights(), {.lr = 0.05})))
      << "The decay is of the weight as it was before this step.";
}

// Calls `check(w, g, options)` for a weight, a gradient of its shape, and a rate and betas.
void for_random_adams(const auto& check) {
  for_random_cases(
      [&](Generator& random) {
        const Tensor w = random_leaf({random.integer(1, 5)});
        const Array g = random_leaf(w.shape()).data();
        const double lr = random_share(random), beta1 = random_share(random),
                     beta2 = random_share(random);
        SCOPED_TRACE(testing::Message() << "rate " << lr << ", betas " << beta1 << " and " << beta2
                                        << ", gradient " << to_string(g));
        check(w, g, AdamOptions{.lr = lr, .betas = {beta1, beta2}, .eps = 0});
      },
      20);
}

TEST(AdamSteps, TheBetasMakeNoDifferenceToASteadyGradient) {
  for_random_adams([](const Tensor& w, const Array& g, AdamOptions options) {
    options.eps = 0.5;
    Adam adam({w}, options);
    for (const int t : {1, 2, 3}) {
      ASSERT_CLOSE(fall_with(adam, g), options.lr * g / (abs(g) + 0.5))
          << "This is step " << t << ". Correct both means by 1 - beta^t, and add eps, 0.5, last.";
    }
  });
}

TEST(AdamSteps, OneGradientFadesFromEachMeanByItsOwnBeta) {
  for_random_adams([](const Tensor& w, const Array& g, const AdamOptions& options) {
    Adam adam({w}, options);
    fall_with(adam, g);
    // Each mean now weighs g and then 0 in the ratio of its beta to 1.
    const auto [beta1, beta2] = options.betas;
    EXPECT_CLOSE(fall_with(adam, 0 * g),
                 options.lr * sign(g) * (beta1 / (1 + beta1)) / std::sqrt(beta2 / (1 + beta2)))
        << "That is a second step, with no gradient. Are s.m and s.v overwritten, uncorrected?";
  });
}

TEST(AdamSteps, AnyDecayComesOnTopOfTheStep) {
  for_random_adams([](const Tensor& w, const Array& g, AdamOptions options) {
    options.weight_decay = random_leaf({}, 0.1, 0.9).item();
    AdamW adam({w}, options);
    const Array decay = *options.weight_decay * w.data();
    EXPECT_CLOSE(fall_with(adam, g), options.lr * (decay + sign(g)))
        << "A weight loses lr * weight_decay of what it was before the step.";
  });
}

TEST(Optimizers, GroupsAndClippingEndWherePyTorchsDo) {
  const Tensors w = first_weights();
  const ParamGroups groups = {{.params = {w[0], w[1]}, .lr = 0.01},
                              {.params = {w[2], w[3]}, .weight_decay = 0.5}};
  EXPECT_TRUE(ends_as_in_pytorch("groups, clipped", AdamW(groups, {.lr = 0.05}), 20, 0.3));
}

TEST(Optimizers, AWeightListedTwiceIsUpdatedOnce) {
  const Tensor w = leaf(1);
  SGD sgd({w, w}, {.lr = 0.25});
  w.backward();
  sgd.step();
  EXPECT_SAME(w, 0.75);
}

TEST(Optimizers, AWeightWithNoGradientIsLeftAlone) {
  const Tensor used = leaf(1), idle = leaf(1), frozen = tensor(1.0);
  AdamW adam({used, idle, frozen}, {.lr = 0.1, .weight_decay = 1});
  used.backward();
  adam.step();
  EXPECT_CLOSE(stack({used, idle, frozen}), {0.8, 1, 1});
  adam.zero_grad();
  EXPECT_FALSE(used.grad().defined());
}

TEST(Optimizers, TakeViewsAndEmptyWeightsUnderStrictBroadcasting) {
  const Scope scope = strict_broadcasting();
  const Tensor view = zeros({2, 3}, float32).T(), nothing = tensor(zeros({0}), requires_grad);
  view.set_requires_grad(requires_grad);
  Adam adam({view, nothing}, {.lr = 1});
  (sum(view * tensor({{1, -1}, {1, 1}, {-1, 1}})) + sum(nothing)).backward();
  adam.step();
  EXPECT_CLOSE(view, {{-1, 1}, {-1, -1}, {1, -1}});
  EXPECT_EQ(adam.state_dict().at("0.exp_avg").dtype(), float32);
}

TEST(Optimizers, TheFactorScalesTheRateAndDoesNotCompound) {
  const Tensor w = leaf(0);
  SGD sgd({w}, {.lr = 4});
  sgd.set_lr_factor(0.5);
  sgd.set_lr_factor(0.5);
  step_with(sgd, 1);
  EXPECT_SAME(w, -2);
  sgd.param_groups()[0].lr = 20;
  step_with(sgd, 1);
  EXPECT_SAME(w, -12);
  sgd.param_groups()[0].lr = -1;
  EXPECT_TRUE(throws_with<ValueError>("lr must be", [&] { sgd.step(); }));
  EXPECT_THROW(sgd.set_lr_factor(NAN), ValueError);
}

TEST(Optimizers, AGraphFromBeforeTheStepIsRefused) {
  const Tensor w = leaf(3);
  SGD sgd({w});
  const Tensor loss = w * w;
  loss.backward();
  sgd.step();
  EXPECT_THROW(loss.backward(), GradError);
}

TEST(Optimizers, RefuseWeightsAndSettingsThatMakeNoSense) {
  const Tensors w = {leaf(1)};
  EXPECT_TRUE(throws_with<ValueError>("no weights", [] { return SGD(Tensors()); }));
  EXPECT_TRUE(throws_with<ValueError>("undefined", [] { return SGD(Tensors(1)); }));
  EXPECT_TRUE(throws_with<GradError>("not a leaf", [&] { return SGD(Tensors{w[0] * 2}); }));
  EXPECT_TRUE(throws_with<ValueError>("two groups", [&] { return SGD(ParamGroups{{w}, {w}}); }));
  EXPECT_TRUE(throws_with<ValueError>("lr must be", [&] { return SGD(w, {.lr = INFINITY}); }));
  EXPECT_TRUE(
      throws_with<ValueError>("weight_decay", [&] { return AdamW(w, {.weight_decay = -1}); }));
  EXPECT_TRUE(throws_with<ValueError>("momentum", [&] { return SGD(w, {.momentum = -1}); }));
  EXPECT_TRUE(throws_with<ValueError>("nesterov", [&] { return SGD(w, {.nesterov = true}); }));
  EXPECT_TRUE(throws_with<ValueError>("beta", [&] { return Adam(w, {.betas = {0.9, 1}}); }));
  EXPECT_TRUE(throws_with<ValueError>("eps", [&] { return Adam(w, {.eps = -1}); }));
}

TEST(Optimizers, TakeZeroForAnySetting) {
  const Tensor w = leaf({1, 1});
  Adam forgetful({w}, {.lr = 0.5, .betas = {0, 0}, .eps = 0, .weight_decay = 0});
  step_with(forgetful, {4, -16});
  step_with(forgetful, {0.25, -2});
  EXPECT_CLOSE(w, {0, 2}) << "With no memory, each step is the rate times the gradient's sign.";
  SGD still({w}, {.lr = 0});
  step_with(still, {1, 1});
  EXPECT_CLOSE(w, {0, 2}) << "A rate of 0 moves nothing.";
  EXPECT_CLOSE(clip_grad_norm_({w}, 0), std::sqrt(2));
  EXPECT_SAME(w.grad(), {0, 0}) << "A limit of 0 leaves no gradient.";
}

TEST(Optimizers, AdamStepsThroughASlot) {
  const test::ToyKernels toy("toy-adamw", [] {
    slots::adamw.fill([](const AdamStep& s) { assign_(s.weight, s.grad * s.t + s.weight_decay); });
  });
  const Tensor w = leaf(0);
  AdamW adam({w}, {.weight_decay = 0.5});
  step_with(adam, 3);
  step_with(adam, 3);
  EXPECT_SAME(w, 6.5);
}

template <class Kind, class Options>
void expect_to_resume(const std::string& name, const Options& options) {
  Kind first(first_weights(), options), second(first_weights(), options);
  test::train_mlp(first, 8);
  const StateDict state = first.state_dict();
  for (size_t i = 0; i < 4; ++i) second.parameters()[i].assign_(first.parameters()[i]);
  test::train_mlp(first, 12);  // which must not change `state`
  second.load_state_dict(state);
  test::train_mlp(second, 12);
  for (size_t i = 0; i < 4; ++i) EXPECT_SAME(second.parameters()[i], first.parameters()[i]);
  EXPECT_TRUE(ends_as_in_pytorch(name, std::move(second), 0));
}

TEST(OptimizerState, LetsARunResumeBitForBit) {
  expect_to_resume<SGD>("momentum", SGDOptions{.lr = 0.1, .momentum = 0.9});
  expect_to_resume<AdamW>("AdamW", AdamOptions{.lr = 0.05});
}

TEST(OptimizerState, HasTheSettings) {
  const Tensor w = leaf(0);
  SGD lowered({w}, {.lr = 8, .momentum = 0.5, .nesterov = true}), sgd({w});
  lowered.param_groups()[0].lr = 2;
  lowered.set_lr_factor(0.5);
  sgd.load_state_dict(lowered.state_dict());
  step_with(sgd, 8);
  EXPECT_SAME(w, -12) << "The rate is 2 * 0.5, and the direction 8 + 0.5 * 8.";

  Adam adam(first_weights());
  const AdamOptions options{.lr = 0.05, .betas = {0.8, 0.9}, .eps = 1e-3, .weight_decay = 0.1};
  adam.load_state_dict(Adam(first_weights(), options).state_dict());
  EXPECT_TRUE(ends_as_in_pytorch("Adam with decay", std::move(adam)));
}

TEST(OptimizerState, ASettingThatIsLeftOutStays) {
  const Tensor w = leaf(0);
  SGD sgd({w}, {.lr = 2, .momentum = 0.5});
  sgd.load_state_dict({{"0.momentum_buffer", tensor(6.0)}});
  step_with(sgd, 1);
  EXPECT_SAME(w, -8);
}

TEST(OptimizerState, OneThatDoesNotFitChangesNothing) {
  Adam adam({leaf({1, 2})});
  step_with(adam, {1, 1});
  const auto with = [&](const std::string& key, const Tensor& value) {
    StateDict state = adam.state_dict();
    state[key] = value;
    if (!value.defined()) state.erase(key);
    return [&adam, state] { adam.load_state_dict(state); };
  };
  EXPECT_TRUE(throws_with<ShapeError>("'0.exp_avg' has shape [3]", with("0.exp_avg", ones({3}))));
  EXPECT_TRUE(throws_with<ValueError>("no '1.step'", with("1.step", tensor(1))));
  EXPECT_TRUE(throws_with<ValueError>("weight 0 is missing", with("0.step", {})));
  EXPECT_TRUE(throws_with<ValueError>("cannot be -1", with("0.step", tensor(-1))));
  EXPECT_TRUE(throws_with<ValueError>("lr must be", with("group.0.lr", tensor(-1.0))));
  EXPECT_TRUE(throws_with<ValueError>("a beta", with("beta2", tensor(1.0))));
  EXPECT_TRUE(throws_with<ValueError>("had 2 weights", with("group.0.size", tensor(2))));
  EXPECT_TRUE(throws_with<ShapeError>("one number", with("eps", ones({2}))));
  EXPECT_SAME(adam.state_dict().at("group.0.lr"), 1e-3);
  EXPECT_SAME(adam.state_dict().at("0.step"), 1);
  EXPECT_CLOSE(adam.state_dict().at("0.exp_avg"), {0.1, 0.1});
}

}  // namespace
}  // namespace gradus::optim
