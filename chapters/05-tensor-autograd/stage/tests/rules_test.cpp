#include <stage/tensors.hpp>

namespace stage {
namespace {

TEST(Rules, GiveTheNumbersThatArraysDo) {
  Tensor a = leaf({2}, {1, 0.5}), b = leaf(Ints(), {2});
  EXPECT_HOLDS((a - b) / b, {2}, {-0.5, -0.75});
  EXPECT_HOLDS(exp(a), {2}, {2.7182818, 1.6487213});
  EXPECT_HOLDS(log(a), {2}, {0, -0.6931472});
  EXPECT_HOLDS(tanh(a), {2}, {0.7615942, 0.4621172});
  EXPECT_HOLDS(broadcast_to(a, Ints{2, 2}), {2, 2}, {1, 0.5, 1, 0.5});
}

TEST(Rules, AreTheSlopesOfStageFour) {
  Random random;
  const Grid a = random.grid({2, 3}), b = random.grid({2, 3});
  ASSERT_GRADIENTS(x[0] - x[1], a, b) << "As b rises, a - b falls.";
  ASSERT_GRADIENTS(x[0] / x[1], a, b) << "The slopes of a / b are 1 / b and -a / b^2.";
  ASSERT_GRADIENTS(exp(x[0]), a) << "The slope of exp is its result.";
  ASSERT_GRADIENTS(log(x[0]), a) << "The slope of log(x) is 1 / x.";
  ASSERT_GRADIENTS(tanh(x[0]), a) << "The slope of y = tanh(x) is 1 - y^2.";
}

TEST(Rules, SumWhatWasStretched) {
  const char* cause = "An element that was stretched was used many times. sum_to its own shape.";
  if_stopped(cause);
  Tensor column = leaf({2, 1}, {1, 2}), row = leaf({3}, {1, 2, 3});
  sum_to(column + row, Ints()).backward();
  ASSERT_HOLDS(column.grad(), {2, 1}, {3, 3}) << cause;
  ASSERT_HOLDS(row.grad(), {3}, {2, 2, 2}) << cause;
}

TEST(Rules, WorkOnEmptyArrays) {
  const Grid nothing = counting({2, 0}), column = counting({2, 1});
  ASSERT_GRADIENTS(x[0] * x[1] - x[0], nothing, column) << "A sum of nothing is 0.";
  ASSERT_GRADIENTS(sum_to(x[0], column.shape), nothing) << "An empty array has an empty gradient.";
}

TEST(Rules, AGraphIsFreedOnceItHasBeenUsedAndDropped) {
  Tensor x = leaf({2}, {1, 2});
  EXPECT_SO(frees_its_memory([&] { sum_to(tanh(exp(x) * x - log(x) / x + x), Ints()).backward(); }))
      << "A graph is never freed. Does a rule capture the result's Tensor, where its Array would "
         "do? Does a list of all the nodes only grow?";
}

TEST(Rules, OfArithmeticSumWhateverWasStretched) {
  const auto check = [](Random& random) {
    const Ints largest = random.shape(0, 1);
    const Grid a = random.grid(random.stretching_to(largest));
    const Grid b = random.grid(random.stretching_to(largest));
    ASSERT_HOLDS(leaf(a) / leaf(b) - leaf(b), grid_of(array(a) / array(b) - array(b)));
    ASSERT_GRADIENTS((x[0] + x[1]) * x[0] - x[1] - x[0] / x[1], a, b)
        << "An element that was stretched was used many times. sum_to its own shape.";
  };
  for_random_cases(check, 12);
}

TEST(Rules, OfExpLogAndTanhAgreeWithNudgingAnywhere) {
  const auto check = [](Random& random) {
    const Grid a = random.grid(random.shape(0, 1));
    ASSERT_HOLDS(exp(tanh(log(leaf(a)))), grid_of(exp(tanh(log(array(a))))));
    ASSERT_GRADIENTS(exp(tanh(log(x[0]))), a)
        << "Is each slope multiplied by the gradient from above?";
  };
  for_random_cases(check, 10);
}

TEST(Rules, OfAnyBroadcastAndSumMirrorEachOther) {
  const auto check = [](Random& random) {
    const Grid whole = random.grid(random.shape(1, 1));
    const Grid a = random.grid(random.stretching_to(whole.shape));
    ASSERT_HOLDS(broadcast_to(leaf(a), whole.shape), grid_of(broadcast_to(array(a), whole.shape)));
    ASSERT_GRADIENTS(broadcast_to(x[0], whole.shape), a) << "The gradients of copies add up.";
    ASSERT_GRADIENTS(sum_to(x[0], a.shape), whole)
        << "Each term of a sum gets that sum's gradient.";
  };
  for_random_cases(check, 12);
}

}  // namespace
}  // namespace stage
