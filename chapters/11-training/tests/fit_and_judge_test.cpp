#include <practice/fit_and_judge.hpp>
#include <tests/expect.hpp>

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

Dataset with_targets(const Array& targets) { return {zeros(targets.shape()), targets}; }

TEST(FitAndJudge, EachStepFollowsTheGradientOfItsOwnBatch) {
  SCOPED_TRACE("w starts at 0, the rate is 0.25, and the target is 8 three times");
  Stubborn model;
  optim::SGD sgd(model.parameters(), {.lr = 0.25});
  practice::fit(model, sgd, with_targets(array({8.0, 8.0, 8.0})).in_order(1));
  EXPECT_CLOSE(model.w, 7)
      << "Each step should go half of the way: 4, 6, 7. Gradients add up until "
         "they are cleared, but step() needs them.";
}

TEST(FitAndJudge, TheModelIsInTheRightModeForEach) {
  Stubborn model;
  optim::SGD sgd(model.parameters());
  const Dataset data = with_targets(array({1.0}));
  practice::judge(model, data, 1);
  EXPECT_FALSE(model.was_training) << "no_grad() does not turn dropout off.";
  practice::fit(model, sgd, {data});
  EXPECT_TRUE(model.was_training) << "Training after judging must turn dropout on again.";
}

TEST(FitAndJudge, TheVerdictDoesNotDependOnTheBatchSize) {
  manual_seed(test::seed());
  Stubborn model;
  const Tensor targets = randn({7}, float64);
  for (const int64_t size : {1, 3, 5, 100}) {
    EXPECT_NEAR(practice::judge(model, with_targets(targets.data()), size),
                mean(targets * targets).item(), 1e-9)
        << "Seven examples in batches of " << size
        << ": the last batch may be short, and must count for less.";
  }
}

TEST(FitAndJudge, TheModelIsJudgedABatchAtATime) {
  Stubborn model;
  practice::judge(model, with_targets(zeros({7})), 3);
  EXPECT_EQ(model.sizes, Ints({3, 3, 1})) << "All the examples at once might not fit in memory.";
}

}  // namespace
}  // namespace gradus
