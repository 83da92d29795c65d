#include <tests/random_reduction.hpp>
#include <tests/random_views.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus {
namespace {

using test::leaf;

constexpr double ln2 = 0.6931471805599453;

TEST(Softmax, TurnsScoresIntoProbabilities) {
  const Tensor x = leaf({1, 2, 3});
  EXPECT_CLOSE(softmax(x), {0.090030573, 0.244728471, 0.665240956});
  EXPECT_CLOSE(log_softmax(x), {-2.407605964, -1.407605964, -0.407605964});
  softmax(x)[0].backward();
  EXPECT_CLOSE(x.grad(), {0.081925069, -0.022033045, -0.059892025})
      << "The total depends on x too. Was it detached?";
}

TEST(Softmax, WorksAlongOneAxisAndByDefaultTheLast) {
  const Tensor x = log(leaf({{1, 3}, {4, 4}}));
  const char* cause = "On a square, a missing keepdims lines the totals up with the wrong axis.";
  EXPECT_CLOSE(softmax(x), {{0.25, 0.75}, {0.5, 0.5}}) << cause;
  EXPECT_CLOSE(exp(log_softmax(x)), {{0.25, 0.75}, {0.5, 0.5}}) << cause;
  EXPECT_CLOSE(softmax(x, 0), {{0.2, 3.0 / 7}, {0.8, 4.0 / 7}}) << "Is `axis` used?";
  EXPECT_CLOSE(exp(log_softmax(x, -2)), {{0.2, 3.0 / 7}, {0.8, 4.0 / 7}}) << "Is `axis` used?";
}

TEST(Softmax, NeitherOverflowsNorUnderflows) {
  EXPECT_CLOSE(softmax(leaf({1001, 1002, 1003})), {0.090030573, 0.244728471, 0.665240956})
      << "exp(1001) is infinite. Take the largest score off first.";
  const Tensor x = leaf({{1000, 1000}, {-1000, -1000}, {-1000, 1000}});
  const char* cause = "Take off each row its own largest score: not the mean, nor one for all.";
  EXPECT_CLOSE(softmax(x), {{0.5, 0.5}, {0.5, 0.5}, {0, 1}}) << cause;
  EXPECT_CLOSE(softmax(x.T(), 0), {{0.5, 0.5, 0}, {0.5, 0.5, 1}}) << cause;
  EXPECT_CLOSE(log_softmax(x)[slice(0, 2)], {{-ln2, -ln2}, {-ln2, -ln2}}) << cause;
  EXPECT_CLOSE(log_softmax(x.T(), 0)[{0, slice(0, 2)}], {-ln2, -ln2}) << cause;
}

TEST(Softmax, TheLogStaysFiniteWhereTheProbabilityRoundsToZero) {
  const Tensor x = leaf({-1000, 1000});
  EXPECT_CLOSE(log_softmax(x), {-2000, 0}) << "log(softmax(x)) is log(0). Cancel log against exp.";
  log_softmax(x)[0].backward();
  EXPECT_CLOSE(x.grad(), {1, -1});
}

TEST(Softmax, TheLogKeepsItsDigitsWhenTheScoresAreLarge) {
  EXPECT_CLOSE(log_softmax(tensor({1e8, 1e8}, float32)), {-ln2, -ln2})
      << "In float32, 1e8 + log(2) is 1e8. Subtract from the shifted scores, and not from x.";
}

TEST(Softmax, MinusInfinityMasksAScore) {
  const Tensor x = leaf({-INFINITY, 2, 2});
  EXPECT_CLOSE(softmax(x), {0, 0.5, 0.5});
  EXPECT_CLOSE(log_softmax(x), {-INFINITY, -ln2, -ln2});
  softmax(x)[1].backward();
  EXPECT_CLOSE(x.grad(), {0, 0.25, -0.25}) << "Is the infinity multiplied by 0 somewhere?";
  x.zero_grad();
  log_softmax(x)[1].backward();
  EXPECT_CLOSE(x.grad(), {0, 0.5, -0.5});
}

TEST(Softmax, GradientsAgreeWithNudgingAlongEachAxis) {
  const Tensor x = test::random_leaf({3, 3, 2});
  for (const int64_t axis : {0, 1, -1}) {
    SCOPED_TRACE("axis " + std::to_string(axis));
    EXPECT_GRADIENTS([&](const Tensors& in) { return softmax(in[0], axis); }, {x})
        << "Only the shift may be detached, and then everywhere that it is used.";
    EXPECT_GRADIENTS([&](const Tensors& in) { return log_softmax(in[0], axis); }, {x})
        << "Only the shift may be detached, and then everywhere that it is used.";
  }
}

// Calls `check(scores, axis, p)`. The scores are the logs of probabilities `p` along `axis`, and
// each row of them is shifted by up to `reach`.
void for_random_scores(double reach,
                       FunctionRef<void(const Tensor&, int64_t, const Tensor&)> check) {
  const auto one_case = [&](Generator& random) {
    const Tensor weights = exp(test::random_view(test::random_extents(1)));
    const int64_t axis = random.integer(-weights.ndim(), weights.ndim());
    const Tensor totals = sum(weights, axis, keepdims);
    const Tensor scores = log(weights) + test::random_leaf(totals.shape(), -reach, reach).detach();
    SCOPED_TRACE("axis " + std::to_string(axis) + " of " + test::with_shape(scores.data(), "x "));
    check(scores, axis, weights / totals);
  };
  test::for_random_cases(one_case, 10);
}

TEST(Softmax, FindsAnyProbabilitiesFromTheirLogs) {
  for_random_scores(3, [](const Tensor& x, int64_t axis, const Tensor& p) {
    ASSERT_CLOSE(softmax(x, axis), p, 1e-12)
        << "Divide by the plain total along `axis`, with keepdims.";
    EXPECT_GRADIENTS([&](const Tensors& in) { return softmax(in[0], axis); }, {x})
        << "Only the shift may be detached.";
  });
}

TEST(Softmax, TheLogTakesTheShiftOffAnyLogs) {
  for_random_scores(3, [](const Tensor& x, int64_t axis, const Tensor& p) {
    ASSERT_CLOSE(log_softmax(x, axis), log(p)) << "Subtract the log of the total along `axis`.";
    EXPECT_GRADIENTS([&](const Tensors& in) { return log_softmax(in[0], axis); }, {x})
        << "Only the shift may be detached.";
  });
}

TEST(Softmax, IgnoresAnyLargeShift) {
  for_random_scores(5000, [](const Tensor& x, int64_t axis, const Tensor& p) {
    EXPECT_CLOSE(softmax(x, axis), p) << "Take off each row its own largest score.";
    EXPECT_CLOSE(log_softmax(x, axis), log(p)) << "Take off each row its own largest score.";
  });
}

TEST(SoftmaxInputs, MayHaveAnyDtypeOrBeEmpty) {
  for (const auto function : {softmax, log_softmax}) {
    for (const DType dtype : {boolean, uint8, int32, int64, float32, float64}) {
      const Tensor y = function(tensor({0, 1}, dtype), 0);
      EXPECT_EQ(y.dtype(), floating_type(dtype));
      EXPECT_CLOSE(y, function(leaf({0, 1}), 0)) << dtype << ": was the shift made in integers?";
    }
    const Tensor nothing = test::random_leaf({2, 0});
    sum(function(nothing, -1)).backward();
    EXPECT_SAME(nothing.grad(), zeros({2, 0}));
  }
}

TEST(SoftmaxInputs, ARowWithNoAnswerIsNaNAndLeavesTheOthersAlone) {
  const Tensor x = leaf({{-INFINITY, -INFINITY}, {INFINITY, 0}, {NAN, 0}, {0, 0}});
  const Scope strict = strict_broadcasting();
  EXPECT_CLOSE(softmax(x), {{NAN, NAN}, {NAN, NAN}, {NAN, NAN}, {0.5, 0.5}});
  EXPECT_SAME(any(isnan(log_softmax(x)), 1), {1, 1, 1, 0});
  EXPECT_CLOSE(log_softmax(x)[3], {-ln2, -ln2});
}

TEST(SoftmaxInputs, NeedAnAxisThatExists) {
  EXPECT_TRUE(throws_with<IndexError>("softmax: axis 2", [] { return softmax(ones({2, 0}), 2); }));
  EXPECT_TRUE(
      throws_with<IndexError>("log_softmax: axis 1", [] { return log_softmax(leaf(1), 1); }));
}

TEST(SoftmaxSlots, AreGivenFloatsAndAnAxisThatIsNotNegative) {
  const Tensor x = tensor({{0, 0}});
  {
    const test::ToyKernels toy("toy-softmax", [] {
      slots::softmax.fill([](const Tensor& scores, int64_t axis) { return scores + axis; });
      slots::log_softmax.fill([](const Tensor& scores, int64_t axis) { return scores - axis; });
    });
    EXPECT_SAME(softmax(x), {{1, 1}});
    EXPECT_SAME(log_softmax(x), {{-1, -1}});
    EXPECT_EQ(softmax(x).dtype(), float32);
  }
  EXPECT_CLOSE(softmax(x), {{0.5, 0.5}});
  EXPECT_CLOSE(log_softmax(x), {{-ln2, -ln2}});
}

TEST(Logsumexp, DoesNotOverflow) {
  EXPECT_CLOSE(logsumexp(leaf({1, 2, 3})), 3.407605964);
  EXPECT_CLOSE(logsumexp(leaf({{1000, 1000}, {-1000, -1000}}), 1), {1000 + ln2, -1000 + ln2}, 1e-9);
}

TEST(Logsumexp, PassesInfinitiesOn) {
  const Tensor x = leaf({{-INFINITY, -INFINITY}, {INFINITY, 1}, {-INFINITY, 1}, {NAN, 1}});
  EXPECT_SAME(logsumexp(x, 1), {-INFINITY, INFINITY, 1, NAN});
}

TEST(Logsumexp, HasSoftmaxForItsGradient) {
  const Tensor x = leaf({1001, 1002, -INFINITY, 1003});
  logsumexp(x).backward();
  EXPECT_CLOSE(x.grad(), {0.090030573, 0.244728471, 0, 0.665240956});
  const auto check = [](const Tensor& y, const Ints& axes) {
    EXPECT_CLOSE(exp(logsumexp(y, axes)), sum(exp(y), axes));
    EXPECT_GRADIENTS([&](const Tensors& in) { return logsumexp(in[0], axes); }, {y});
  };
  test::for_random_reductions(check, 6);
}

TEST(Categorical, DrawsInProportionToTheWeightsOfEachRow) {
  manual_seed(test::seed());
  const Tensor weights = tensor({{0, 1, 0, 3, 0}, {5, 3, 2, 0, 10}});
  const Tensor drawn = categorical(broadcast_to(weights, {20000, 2, 5}));
  const Tensor shares = mean(one_hot(drawn, 5), 0);
  // A share has a standard deviation of at most 0.5 / sqrt(20000), so 0.025 is seven of them.
  EXPECT_CLOSE(shares, {{0, 0.25, 0, 0.75, 0}, {0.25, 0.15, 0.1, 0, 0.5}}, 0.025);
  EXPECT_SAME(shares == 0, weights == 0) << "A weight of 0 must never be drawn.";
}

TEST(Categorical, GivesConstantPositionsWithoutTheLastAxis) {
  const Tensor drawn = categorical(leaf({{0, 1e300}, {0, 0}, {5e-324, 0}}).T());
  EXPECT_SAME(drawn, {2, 0});
  EXPECT_EQ(drawn.dtype(), int64);
  EXPECT_FALSE(drawn.requires_grad());
  EXPECT_SAME(categorical(tensor({false, true})), 1);
  EXPECT_SAME(categorical(ones({0, 3})), zeros({0}));
}

TEST(Categorical, RepeatsOnlyAfterTheSameSeed) {
  const Tensor weights = ones({100, 10});
  manual_seed(test::seed());
  const Tensor first = categorical(weights);
  EXPECT_NE(categorical(weights).to_vector(), first.to_vector());
  manual_seed(test::seed());
  EXPECT_SAME(categorical(weights), first);
}

TEST(Categorical, RefusesWeightsThatAreNoDistribution) {
  const auto refuses = [](const Tensor& weights, const std::string& message) {
    return throws_with<ValueError>("categorical: " + message, [&] { return categorical(weights); });
  };
  EXPECT_TRUE(refuses(leaf({2, -1}), "a weight is -1"));
  EXPECT_TRUE(refuses(leaf({2, NAN}), "a weight is nan"));
  EXPECT_TRUE(refuses(leaf({2, INFINITY}), "the weights of a row add up to inf"));
  EXPECT_TRUE(refuses(leaf({{1, 1}, {0, 0}}), "the weights of a row add up to 0"));
  EXPECT_TRUE(refuses(ones({2, 0}), "the weights of a row add up to 0"));
  EXPECT_TRUE(throws_with<ShapeError>("need an axis", [] { return categorical(leaf(1)); }));
}

}  // namespace
}  // namespace gradus
