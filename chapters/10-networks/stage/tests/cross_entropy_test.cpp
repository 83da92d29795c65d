#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(CrossEntropy, OfEvenChancesIsTheLogOfTheirNumber) {
  EXPECT_HOLDS(cross_entropy(leaf({2, 4}, Doubles(8, 0.0)), Ints{1, 3}), Ints(), {std::log(4.0)})
      << "It is the mean over the rows, and not the sum, of minus the log of the target's chance.";
}

TEST(CrossEntropy, TakesOneTargetFromEachRow) {
  EXPECT_HOLDS(cross_entropy(leaf(ripples({3, 4}, 0)), Ints{3, 0, 3}), Ints(), {1.5368076})
      << "Take log_softmax along axis 1, and from row i the element targets[i].";
}

TEST(CrossEntropy, SurvivesLargeLogits) {
  EXPECT_HOLDS(cross_entropy(leaf({1, 2}, {1000, 0}), Ints{1}), Ints(), {1000})
      << "This chance rounds to 0. Use log_softmax, and not the log of softmax.";
}

TEST(CrossEntropy, HasAGradient) {
  ASSERT_GRADIENTS(cross_entropy(x[0], Ints{2, 0, 2}), Random().grid({3, 3}))
      << "Reading numbers out with at() leaves the graph. Multiply by a mask, or write a rule.";
}

TEST(CrossEntropy, RefusesTargetsThatDoNotFit) {
  const char* cause = "Each row needs one target, which is the number of a column.";
  if_stopped(cause);
  EXPECT_REFUSED(cross_entropy(leaf(counting({2, 3})), Ints{0})) << cause;
  EXPECT_REFUSED(cross_entropy(leaf(counting({2, 3})), Ints{3, 0})) << cause;
}

TEST(CrossEntropy, OfTheLogsOfAnyChancesIsTheMeanSurprise) {
  const auto check = [](Random& random) {
    const Grid weights = random.grid({random.integer(1, 4), random.integer(2, 4)});
    const Grid totals = grid_of(sum(leaf(weights), 1, false));
    Ints targets;
    double surprise = 0;
    for (int64_t row = 0; row < weights.shape[0]; ++row) {
      targets.push_back(random.integer(0, weights.shape[1] - 1));
      surprise -= std::log(weights.at({row, targets.back()}) / totals.at({row}));
    }
    SCOPED_TRACE("targets " + text(targets) + " in logits of shape " + text(weights.shape));
    ASSERT_HOLDS(cross_entropy(log(leaf(weights)), targets), Ints(), {surprise / weights.shape[0]})
        << "It is the mean over the rows of minus the log of the target's chance.";
    ASSERT_GRADIENTS(cross_entropy(x[0], targets), weights)
        << "Reading with at() leaves the graph.";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
