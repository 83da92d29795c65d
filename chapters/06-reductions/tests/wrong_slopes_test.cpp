#include <practice/wrong_slopes.hpp>
#include <tests/overwriting.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

using test::leaf;

TEST(WrongSlopes, AMirroredElementTakesItsGradientBackWithIt) {
  const Tensor x = leaf({{1, 2, 3}, {4, 5, 6}}), y = practice::mirrored(x);
  ASSERT_SAME(y, {{3, 2, 1}, {6, 5, 4}}) << "The numbers were right as they came.";
  y.backward(leaf({{10, 0, 0}, {0, 20, 0}}));
  EXPECT_SAME(x.grad(), {{0, 0, 10}, {0, 20, 0}})
      << "The seed is [[10, 0, 0], [0, 20, 0]]. Which element of x became the first of y?";
}

TEST(WrongSlopes, EachRowGetsTheGradientOfItsOwnLength) {
  const Tensor x = leaf({{3, 4}, {0, 2}}), y = practice::lengths(x);
  ASSERT_SAME(y, {5, 2}) << "The numbers were right as they came, and so was the shape, [rows].";
  y.backward(leaf({10, 1}));
  EXPECT_CLOSE(x.grad(), {{6, 8}, {0, 1}}) << "x is [[3, 4], [0, 2]] and the seed [10, 1]. Is what "
                                              "belongs to a row laid along that row?";
  const auto lengths = [](const Tensors& in) { return practice::lengths(in[0]); };
  EXPECT_TRUE(test::safe_from_overwriting(lengths, {x}));
}

TEST(WrongSlopes, AGradientFlowsThroughWhateverTheResultDependsOn) {
  const Tensor x = leaf({{1, 2, 3}}), y = practice::standardised(x);
  ASSERT_CLOSE(y, {{-1, 0, 1}}) << "The numbers were right as they came.";
  y.backward(leaf({{6, 0, 0}}));
  EXPECT_CLOSE(x.grad(), {{1, -2, 1}}) << "A nudge to [1, 2, 3] moves its mean and its std, and "
                                          "both move the result. Detach neither.";

  const Tensor scores = leaf({{1000, 1000}}), peak = practice::smooth_peak(scores);
  ASSERT_CLOSE(peak, {{1000}}) << "smooth_peak needs its shift, or exp overflows.";
  peak.backward();
  EXPECT_CLOSE(scores.grad(), {{0.5, 0.5}})
      << "The shift of smooth_peak cancels, if what is added back is just what was taken off.";
}

// Calls `check(x)` on leaves of 2 or 3 rows and 3 or 4 columns, with no two elements close.
void for_random_rows(FunctionRef<void(const Tensor&)> check) {
  const auto one_case = [&](Generator& random) {
    const Shape shape = {random.integer(2, 4), random.integer(3, 5)};
    const Ints ranks = test::random_order(random, numel(shape));
    const auto draw = [&](int64_t i) { return (ranks[i] + random.uniform() / 2) / 4 - 1; };
    check(tensor(generate(shape, float64, cpu, draw), requires_grad));
  };
  test::for_random_cases(one_case, 5);
}

TEST(WrongSlopes, AnyMirrorAgreesWithNudging) {
  for_random_rows([](const Tensor& x) {
    ASSERT_SAME(practice::mirrored(x), (x[{slice(), slice(none, none, -1)}]));
    EXPECT_GRADIENTS([](const Tensors& in) { return practice::mirrored(in[0]); }, {x})
        << "Each gradient goes back to where its element came from.";
  });
}

TEST(WrongSlopes, AnyLengthsAgreeWithNudging) {
  for_random_rows([](const Tensor& x) {
    ASSERT_CLOSE(pow(practice::lengths(x), 2), sum(x * x, 1));
    EXPECT_GRADIENTS([](const Tensors& in) { return practice::lengths(in[0]); }, {x})
        << "grad and y are [rows], and x is [rows, columns].";
  });
}

TEST(WrongSlopes, AnyScaleOrShiftAgreesWithNudging) {
  for_random_rows([](const Tensor& x) {
    ASSERT_CLOSE(var(practice::standardised(x), 1), ones({x.size(0)}));
    EXPECT_GRADIENTS([](const Tensors& in) { return practice::standardised(in[0]); }, {x})
        << "In standardised. Only what cannot change the result may be detached.";
    ASSERT_CLOSE(exp(practice::smooth_peak(x)), mean(exp(x), 1, keepdims));
    EXPECT_GRADIENTS([](const Tensors& in) { return practice::smooth_peak(in[0]); }, {x})
        << "In smooth_peak, which was right as it came.";
  });
}

}  // namespace
}  // namespace gradus
