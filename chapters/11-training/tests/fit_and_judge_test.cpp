#include <practice/fit_and_judge.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

// Always answers w, and notes whether it was training when it was last asked, and each batch's
// size.
struct Stubborn : nn::Module {
  Tensor forward(const Tensor& x) override {
    was_training = is_training();
    sizes.push_back(x.size(0));
    return w + 0 * x;
  }

  Tensor& w = register_parameter("w", zeros({}, float64));
  bool was_training = false;
  Ints sizes;
};

// Stands in for SGD, which is a later exercise.
struct Descent : optim::Optimizer {
  Descent(const nn::Module& model, double lr)
      : Optimizer({{.params = model.parameters()}}, lr, 0, {}) {}

  void update(const Tensor& weight, StateDict& /*memory*/, double lr, double /*decay*/) override {
    weight.assign_(weight - lr * weight.grad());
  }
};

Dataset with_targets(const Array& targets) { return {zeros(targets.shape()), targets}; }

TEST(FitAndJudge, EachStepFollowsTheGradientOfItsOwnBatch) {
  SCOPED_TRACE("w starts at 0, the rate is 0.25, and the target is 8 three times");
  Stubborn model;
  Descent descent(model, 0.25);
  practice::fit(model, descent, with_targets(array({8.0, 8.0, 8.0})).in_order(1));
  EXPECT_CLOSE(model.w, 7)
      << "Each step should go half of the way: 4, 6, 7. Gradients add up until "
         "they are cleared, but step() needs them.";
}

TEST(FitAndJudge, TheModelIsInTheRightModeForEach) {
  Stubborn model;
  Descent descent(model, 0.25);
  const Dataset data = with_targets(array({1.0}));
  practice::judge(model, data, 1);
  EXPECT_FALSE(model.was_training) << "no_grad() does not turn dropout off.";
  practice::fit(model, descent, {data});
  EXPECT_TRUE(model.was_training) << "Training after judging must turn dropout on again.";
}

TEST(FitAndJudge, EveryExampleCountsEqually) {
  Stubborn model;
  EXPECT_NEAR(practice::judge(model, with_targets(array({1.0, 1.0, 4.0})), 2), 6, 1e-9)
      << "The squared errors are 1, 1 and 16, in batches of 2: the last batch may be short, and "
         "must count for less.";
}

TEST(FitAndJudge, TheModelIsJudgedABatchAtATime) {
  Stubborn model;
  practice::judge(model, with_targets(zeros({7})), 3);
  EXPECT_EQ(model.sizes, Ints({3, 3, 1})) << "All the examples at once might not fit in memory.";
}

TEST(FitAndJudge, EachStepClosesTheSameShareOfTheGap) {
  test::for_random_cases(
      [](Generator& random) {
        const double target = 1 + 9 * random.uniform(), lr = 0.05 + 0.3 * random.uniform();
        const int64_t steps = random.integer(2, 7);
        SCOPED_TRACE(testing::Message()
                     << steps << " steps from 0 towards " << target << ", at a rate of " << lr);
        Stubborn model;
        Descent descent(model, lr);
        practice::fit(model, descent, with_targets(full({steps}, target, float64)).in_order(1));
        EXPECT_CLOSE(target - model.w, target * std::pow(1 - 2 * lr, steps))
            << "Gradients add up until they are cleared, but step() needs them.";
      },
      30);
}

TEST(FitAndJudge, TheModeBeforehandDoesNotMatter) {
  test::for_random_cases(
      [](Generator& random) {
        Stubborn model;
        Descent descent(model, 0.25);
        const Dataset data = with_targets(full({random.integer(1, 9)}, random.normal()));
        model.eval();
        practice::fit(model, descent, data.in_order(random.integer(1, 9)));
        EXPECT_TRUE(model.was_training) << "Training after eval() must turn dropout on again.";
        model.train();
        practice::judge(model, data, random.integer(1, 9));
        EXPECT_FALSE(model.was_training) << "no_grad() does not turn dropout off.";
      },
      10);
}

TEST(FitAndJudge, TheVerdictDoesNotDependOnTheBatchSize) {
  test::for_random_cases(
      [](Generator& random) {
        manual_seed(random.next());
        const Array targets = randn({random.integer(7, 30)}, float64);
        Stubborn model;
        for (const int64_t size : {random.integer(1, 40), targets.numel() - 1}) {
          EXPECT_NEAR(practice::judge(model, with_targets(targets), size),
                      mean(Tensor(targets * targets)).item(), 1e-9)
              << targets.numel() << " examples in batches of " << size
              << ": the last batch may be short, and must count for less.";
        }
      },
      30);
}

}  // namespace
}  // namespace gradus
