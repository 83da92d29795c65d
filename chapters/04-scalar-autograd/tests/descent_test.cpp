#include <practice/descent.hpp>
#include <tests/random_views.hpp>

namespace gradus::practice {
namespace {

using Weights = std::vector<Value>;

Value bowl(const Weights& w) { return w[0] * w[0]; }

TEST(Descent, TheLossIsTheMeanOfTheSquaredMisses) {
  EXPECT_NEAR(line_loss(Value(2), Value(1), {{1, 2}, {2, 8}}).data(), 5, 1e-12)
      << "2x + 1 misses (1, 2) by 1 and (2, 8) by -3. Square each, then take the mean.";
}

TEST(Descent, TheLossRemembersBothWeights) {
  const Value w(2), b(1);
  line_loss(w, b, {{1, 2}, {2, 8}}).backward();
  const char* cause = "Compute with values throughout: data() is a number with no history.";
  EXPECT_NEAR(w.grad(), -5, 1e-12) << cause;
  EXPECT_NEAR(b.grad(), -2, 1e-12) << cause;
}

TEST(Descent, AStepGoesAgainstTheGradient) {
  EXPECT_CLOSE(array(descend(bowl, {3}, 0.25, 1)), {1.5})
      << "w * w has the gradient 6 at 3, which points uphill. Subtract 0.25 times that.";
  EXPECT_CLOSE(array(descend(bowl, {3}, 0.25, 0)), {3}) << "No steps, no change.";
}

TEST(Descent, EachStepHasAFreshGradient) {
  EXPECT_CLOSE(array(descend(bowl, {3}, 0.25, 3)), {0.375})
      << "Each step should halve w. Is the gradient found anew, from 0, at the new weight?";
}

TEST(Descent, AllTheWeightsMoveTogether) {
  const auto product = [](const Weights& w) { return w[0] * w[1]; };
  EXPECT_CLOSE(array(descend(product, {2, 4, 7}, 0.25, 1)), {1, 3.5, 7})
      << "Find every gradient before moving any weight. One that is not used stays put.";
}

TEST(Descent, FindsTheLineThatThePointsLieOn) {
  const auto loss = [](const Weights& line) {
    return line_loss(line[0], line[1], {{-1, -5}, {0, -2}, {2, 4}});
  };
  EXPECT_CLOSE(array(descend(loss, {0, 0}, 0.25, 100)), {3, -2}) << "The points lie on 3x - 2.";
}

TEST(Descent, PointsAtAnyDistanceFromALineCostItsSquare) {
  const auto check = [](Generator& random) {
    const Value w(random.normal()), b(random.normal());
    const double miss = random.normal();
    std::vector<Sample> samples(random.integer(1, 7));
    double mean_x = 0;
    for (Sample& sample : samples) {
      sample.x = random.normal();
      sample.y = w.data() * sample.x + b.data() - miss;
      mean_x += sample.x / samples.size();
    }
    SCOPED_TRACE(testing::Message()
                 << "the line misses each of " << samples.size() << " points by " << miss);
    const Value loss = line_loss(w, b, samples);
    ASSERT_NEAR(loss.data(), miss * miss, 1e-9) << "Square each miss, then take the mean.";
    loss.backward();
    EXPECT_NEAR(w.grad(), 2 * miss * mean_x, 1e-9) << "Does the loss remember w?";
    EXPECT_NEAR(b.grad(), 2 * miss, 1e-9) << "Does the loss remember b?";
  };
  test::for_random_cases(check, 100);
}

TEST(Descent, EachStepInAnyBowlShrinksTheWeightsByOneFactor) {
  const auto check = [](Generator& random) {
    std::vector<double> start(random.integer(1, 5));
    for (double& weight : start) weight = 3 * random.normal();
    const double rate = 0.05 + 0.3 * random.uniform();
    const int steps = static_cast<int>(random.integer(1, 6));
    const auto squares = [](const Weights& weights) {
      Value total(0);
      for (const Value& w : weights) total = total + w * w;
      return total;
    };
    std::vector<double> end = start;
    for (double& weight : end) weight *= std::pow(1 - 2 * rate, steps);
    EXPECT_CLOSE(array(descend(squares, start, rate, steps)), array(end))
        << steps << " steps at rate " << rate << " from " << testing::PrintToString(start)
        << ". Does each move every weight against a fresh gradient?";
  };
  test::for_random_cases(check, 100);
}

TEST(DescentArguments, NoSamplesAndNegativeStepsAreRefused) {
  EXPECT_TRUE(throws_with<ValueError>("one sample", [] { line_loss(Value(1), Value(1), {}); }));
  EXPECT_TRUE(throws_with<ValueError>("-1 steps", [] { descend(bowl, {1}, 0.1, -1); }));
}

}  // namespace
}  // namespace gradus::practice
