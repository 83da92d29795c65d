#include <tests/random_reduction.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus {
namespace {

using test::leaf;

// The gradient that `x` gets from `y`, when that of `y` is `seed`.
Tensor gradient(const Tensor& x, const Tensor& y, const Nested& seed) {
  x.zero_grad();
  y.backward(tensor(seed));
  return x.grad();
}

TEST(Extremes, TheGradientGoesToTheWinnerAlone) {
  const Tensor x = leaf({{1, 9, 3}, {8, 5, 6}, {4, 2, 7}});
  EXPECT_SAME(gradient(x, max(x), 10), {{0, 10, 0}, {0, 0, 0}, {0, 0, 0}})
      << "The winner gets `grad`, not 1.";
  EXPECT_SAME(gradient(x, max(x, 1), {10, 20, 30}), {{0, 10, 0}, {20, 0, 0}, {0, 0, 30}})
      << "Each row has a winner of its own.";
  EXPECT_SAME(gradient(x, min(x, 0), {10, 20, 30}), {{10, 0, 30}, {0, 0, 0}, {0, 20, 0}})
      << "The rule serves min too: a winner is equal to the result, not at least as large.";
}

TEST(Extremes, TiesShareTheGradientEvenly) {
  const Tensor x = leaf({{7, 7, 1}, {2, 7, 2}, {5, 5, 5}});
  EXPECT_CLOSE(gradient(x, max(x), 6), {{2, 2, 0}, {0, 2, 0}, {0, 0, 0}})
      << "Divide by the number of winners.";
  EXPECT_CLOSE(gradient(x, max(x, 1), {6, 6, 6}), {{3, 3, 0}, {0, 6, 0}, {2, 2, 2}})
      << "Count the winners of each row apart, not those of the whole tensor.";
  EXPECT_CLOSE(gradient(x, min(x, -1, keepdims), {{6}, {6}, {6}}),
               {{0, 0, 6}, {3, 0, 3}, {2, 2, 2}});
  const Tensor near = leaf({1, 1 + 1e-12});
  EXPECT_SAME(gradient(near, max(near), 1), {0, 1}) << "Nearly equal is not a tie.";
}

TEST(Extremes, NaNAndInfinityCanWin) {
  const Tensor x = leaf({{1, NAN, 2}, {NAN, 3, NAN}, {1, 3, 2}});
  EXPECT_SAME(gradient(x, max(x, 1), {4, 4, 4}), {{0, 4, 0}, {2, 0, 2}, {0, 4, 0}})
      << "NaN is not equal to NaN, so == alone finds no winner.";
  const Tensor masked = leaf({-INFINITY, -INFINITY});
  EXPECT_SAME(gradient(masked, max(masked), 4), {2, 2})
      << "Compare; do not subtract. Infinity minus infinity is NaN.";
}

TEST(Extremes, LosersGetZeroEvenFromAnInfiniteGradient) {
  const Tensor x = leaf({1, 3, 2});
  EXPECT_SAME(gradient(x, max(x), INFINITY), {0, INFINITY, 0})
      << "0 times infinity is NaN. Choose with where, instead of multiplying by a mask.";
}

void expect_gradients_of_extremes(const Tensor& x, const Ints& axes) {
  const char* cause = "Nudging a loser changes nothing. Is the rule written in Tensor ops?";
  EXPECT_GRADIENTS([&](const Tensors& in) { return max(in[0], axes); }, {x}) << cause;
  EXPECT_GRADIENTS([&](const Tensors& in) { return min(in[0], axes, keepdims); }, {x}) << cause;
}

TEST(Extremes, SeveralAxesMayBeReducedAtOnce) {
  expect_gradients_of_extremes(test::random_view({3, 2, 3}), {0, -1});
}

TEST(Extremes, GradientsAgreeWithNudgingOnRandomTensors) {
  test::for_random_reductions(expect_gradients_of_extremes, 10);
}

TEST(Extremes, TheSharesOfRandomTiesAddUpToTheWholeGradient) {
  test::for_random_reductions([](const Tensor& x, const Ints& axes) {
    const Tensor signs = tensor(sign(x.data()), requires_grad);
    const Tensor best = max(signs, axes, keepdims);
    const Tensor seed = test::random_leaf(best.shape()).detach();
    best.backward(seed);
    EXPECT_CLOSE(sum_to(signs.grad(), best.shape()), seed) << "The input is sign(x), full of ties.";
    EXPECT_SAME(where(signs < best, signs.grad(), 0), zeros(x.shape())) << "A loser gets 0.";
  });
}

TEST(MaxAndMin, PickAlongTheGivenAxes) {
  const Tensor a = leaf({{1, 2, 3}, {4, 5, 6}});
  EXPECT_SAME(max(a), 6);
  EXPECT_SAME(max(a, 0), {4, 5, 6});
  EXPECT_SAME(min(a, 1), {1, 4});
  EXPECT_SAME(amax(a, -1, keepdims), {{3}, {6}});
  EXPECT_SAME(amin(a, 0, keepdims), {{1, 2, 3}});
}

TEST(MaxAndMin, StartFromAnElementAndLetNaNWin) {
  EXPECT_SAME(max(tensor({-7, -2})), -2) << "Does the search start from 0?";
  EXPECT_SAME(min(tensor({7, 2})), 2);
  EXPECT_SAME(max(leaf({-INFINITY, -INFINITY})), -INFINITY);
  EXPECT_SAME(min(leaf({INFINITY, INFINITY})), INFINITY);
  for (int64_t place = 0; place < 40; ++place) {
    const Array row = arange(40.0);
    row.set({place}, NAN);
    EXPECT_SAME(max(row), NAN) << "NaN at " << place;
    EXPECT_SAME(min(row), NAN) << "NaN at " << place;
    EXPECT_SAME(argmax(row), place);
    EXPECT_SAME(argmin(row), place);
  }
}

TEST(MaxAndMin, CompareLargeIntegersExactly) {
  const int64_t large = int64_t{1} << 60;
  const Tensor x = tensor({large, large + 1});
  EXPECT_EQ(max(x).item<int64_t>(), large + 1) << "A double cannot tell these apart.";
  EXPECT_SAME(argmax(x), 1);
}

TEST(MaxAndMin, RefuseABackwardPassOverOverwrittenNumbers) {
  const Tensor x = leaf({1, 2});
  const Tensor y = max(x);
  x[0].detach().assign_(5);
  EXPECT_TRUE(throws_with<GradError>("gradient of max", [&] { y.backward(); }));
}

TEST(MaxAndMin, DieWithTheirResult) {
  const std::weak_ptr<TensorNode> node = max(leaf({1, 2}), 0, keepdims).node();
  EXPECT_TRUE(node.expired()) << "Does the node hold its own result?";
}

TEST(MaxAndMin, RunTheLoopsInTheirSlots) {
  const Tensor x = leaf({2, 5, 3});
  {
    const test::ToyKernels toy("toy-extremes", [] {
      slots::max.loop(float64).fill(
          fold_with([](auto a, auto) { return a; }).loop(float64).plain());
      slots::min.loop(float64).fill(
          fold_with([](auto, auto b) { return b; }).loop(float64).plain());
    });
    EXPECT_SAME(max(x), 2) << "The toy picks the first element.";
    EXPECT_SAME(min(x), 3) << "The toy picks the last element.";
    EXPECT_SAME(max(x.to(float32)), 5) << "Each dtype has a slot of its own.";
  }
  EXPECT_SAME(max(x), 5);
  EXPECT_SAME(min(x), 2);
}

TEST(Argmax, GivesTheFirstWinnerCountingRowAfterRow) {
  const Tensor x = leaf({{1, 9, 9}, {9, 0, 0}});
  EXPECT_SAME(argmax(x, 1), {1, 0});
  EXPECT_SAME(argmin(x, -1, keepdims), {{0}, {1}});
  EXPECT_SAME(argmin(x), 4);
  EXPECT_SAME(argmin(x, {1, 0}), 4) << "The order in which the axes are named does not matter.";
  EXPECT_SAME(argmin(x.T()), 3) << "Positions follow the view, not the storage.";
  EXPECT_SAME(argmax(leaf({1, NAN, NAN})), 1);
  EXPECT_SAME(argmax(tensor({{{1, 2}, {8, 3}}, {{4, 9}, {5, 6}}}), {0, 2}), {3, 0});
  EXPECT_FALSE(argmax(x).requires_grad());
}

TEST(Argmax, PointsAtTheExtremeOfARandomView) {
  test::for_random_reductions([](const Tensor& x, const Ints& axes) {
    const Tensor best = max(x, axes, keepdims);
    EXPECT_SAME(all(x <= best), 1);
    EXPECT_SAME(all(any(x == best, axes)), 1);
    EXPECT_SAME(min(x, axes), -max(-x, axes));
    EXPECT_SAME(argmin(x, axes), argmax(-x, axes));
    EXPECT_SAME(max(x), x.to_vector().at(argmax(x).item<int64_t>()));
  });
}

}  // namespace
}  // namespace gradus
