#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Softmax, GivesChancesThatAddUpToOneAlongItsAxis) {
  const char* cause = "Divide exp(x) by its sum along the axis, with keepdims.";
  Tensor x = leaf({2, 2}, {1, 2, 0, 0});
  EXPECT_HOLDS(softmax(x, 1), {2, 2}, {0.2689414, 0.7310586, 0.5, 0.5}) << cause;
  EXPECT_HOLDS(softmax(x, 0), {2, 2}, {0.7310586, 0.8807971, 0.2689414, 0.1192029}) << cause;
  EXPECT_HOLDS(log_softmax(x, 1), {2, 2}, {-1.3132617, -0.3132617, -0.6931472, -0.6931472})
      << cause;
}

TEST(Softmax, SurvivesLargeScores) {
  EXPECT_HOLDS(softmax(leaf({2}, {1001, 1002}), 0), {2}, {0.2689414, 0.7310586})
      << "exp(1001) overflows. Take the largest score off first.";
  EXPECT_HOLDS(softmax(leaf({2, 2}, {0, 0, -1000, -1000}), 1), {2, 2}, {0.5, 0.5, 0.5, 0.5})
      << "The second row is -1000 twice, and exp of that is 0. Take off each row's own largest.";
  EXPECT_HOLDS(log_softmax(leaf({2}, {1000, 0}), 0), {2}, {0, -1000})
      << "This chance rounds to 0, so do not take the log of softmax. Subtract the log of the sum.";
}

TEST(Softmax, HasGradients) {
  const Grid square = Random().grid({3, 3});
  for (const int64_t axis : {0, 1}) {
    const char* cause = "Each score is in the sum too. Is the sum part of the graph?";
    ASSERT_GRADIENTS(softmax(x[0], axis), square) << cause;
    ASSERT_GRADIENTS(log_softmax(x[0], axis), square) << cause;
  }
}

TEST(Softmax, FindsAnyChancesFromTheirLogs) {
  const auto check = [](Random& random) {
    const Grid a = random.grid(random.shape(1, 1));
    const int64_t axis = random.integer(0, std::ssize(a.shape) - 1);
    SCOPED_TRACE("axis " + std::to_string(axis) + " of shape " + text(a.shape));
    Tensor scores = log(leaf(a)) + leaf(Ints(), {random.integer(-20, 20) / 10.0});
    Tensor chances = leaf(a) / sum(leaf(a), axis, true);
    ASSERT_HOLDS(softmax(scores, axis), grid_of(chances)) << "Divide by the sum along the axis.";
    ASSERT_GRADIENTS(softmax(x[0], axis), a) << "Is the sum part of the graph?";
  };
  for_random_cases(check, 10);
}

TEST(Softmax, ItsLogTakesAnyShiftOffTheLogsOfChances) {
  const auto check = [](Random& random) {
    const Grid a = random.grid(random.shape(1, 1));
    const int64_t axis = random.integer(0, std::ssize(a.shape) - 1);
    SCOPED_TRACE("axis " + std::to_string(axis) + " of shape " + text(a.shape));
    Tensor scores = log(leaf(a)) + leaf(Ints(), {random.integer(-20000, 20000) / 10.0});
    Tensor chances = leaf(a) / sum(leaf(a), axis, true);
    ASSERT_HOLDS(log_softmax(scores, axis), grid_of(log(chances)))
        << "Take off the largest score, and then the log of the sum.";
    ASSERT_GRADIENTS(log_softmax(x[0], axis), a) << "Is the sum part of the graph?";
  };
  for_random_cases(check, 10);
}

}  // namespace
}  // namespace stage
