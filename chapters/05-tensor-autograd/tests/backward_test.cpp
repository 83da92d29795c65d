#include <gradus/broadcast.hpp>
#include <tests/gradients.hpp>
#include <tests/random_views.hpp>

namespace gradus::test {
namespace {

Tensor total(const Tensor& x) { return sum_to(x, Shape()); }

testing::AssertionResult backward_fails(const Tensor& y, const std::string& part) {
  return throws_with<GradError>(part, [&] { y.backward(ones(y.shape())); });
}

TEST(TensorBackward, ASecondCallAddsTheSameGradientAgain) {
  const Tensor x = leaf({1, 2, 3}), y = total(pow(x, 2));
  EXPECT_SAME(y, 14);
  y.backward();
  ASSERT_SAME(x.grad(), {2, 4, 6}) << "The seed is 1. Is what was found stored in the node's grad?";
  y.backward();
  EXPECT_SAME(x.grad(), {4, 8, 12}) << "A leaf adds the new gradient to the one that it has.";
}

TEST(TensorBackward, ASharedNodePassesItsGradientOnOnce) {
  const Tensor x = leaf(3), u = x * x;
  EXPECT_SAME(u + u, 18);
  (u + u).backward();
  EXPECT_SAME(x.grad(), 12);
  const Tensor z = leaf(2), h = 3 * z;
  (h * h + (h + 1) * h).backward();
  EXPECT_SAME(z.grad(), 75) << "h must collect all four gradients before it passes any on.";
}

TEST(TensorBackward, NeedsOneElementOrASeedOfTheSameShape) {
  const Tensor x = leaf({1, 2}), y = x * x;
  EXPECT_THROW(y.backward(), GradError) << "Two elements are no loss, and need a seed.";
  EXPECT_THROW((leaf({1}) + zeros({0})).backward(), GradError) << "No elements are no loss either.";
  EXPECT_TRUE(throws_with<ShapeError>("[1, 2]", [&] {
    y.backward(ones({1, 2}));
  })) << "Does the order come from plan_backward, which checks the seed?";
  y.backward(tensor({10, -1}));
  EXPECT_SAME(x.grad(), {20, -4}) << "Does the pass start from the seed?";
  const Tensor boxed = leaf({{3}});
  ASSERT_NO_THROW((boxed * boxed).backward()) << "[1, 1] is one element, and its seed is [1, 1].";
  EXPECT_SAME(boxed.grad(), full({1, 1}, 6));
  EXPECT_TRUE(backward_fails(tensor(1.0), "requires_grad"));
}

TEST(TensorBackward, AGradIsUndefinedBeforeBackwardAndAfterZeroGrad) {
  const Tensor x = leaf(3), constant = tensor(2.0), y = x * constant;
  EXPECT_FALSE(x.grad().defined());
  y.backward();
  EXPECT_FALSE(constant.grad().defined());
  x.zero_grad();
  EXPECT_FALSE(x.grad().defined());
  y.backward();
  EXPECT_SAME(x.grad(), 2);
}

TEST(TensorBackward, AGradIsContiguousUnsharedAndWithoutHistory) {
  const Tensor a = random_leaf({2, 3}), b = random_leaf({2, 3}), seed = random_leaf({3, 2});
  for (const int calls : {1, 2}) {
    (a + b).T().backward(seed);
    EXPECT_SAME(a.grad(), seed.T() * calls);
    EXPECT_FALSE(shares_storage(a.grad(), b.grad()) || shares_storage(a.grad(), seed))
        << "Addition hands one tensor to both sides. Start each grad from a copy.";
    EXPECT_TRUE(a.grad().is_contiguous()) << "A copy is contiguous.";
    EXPECT_FALSE(a.grad().requires_grad()) << "A grad has no history, even if the seed has.";
  }
  const Tensor x = leaf({1, 2}), contiguous_seed = leaf({3, 4});
  x.backward(contiguous_seed);
  EXPECT_FALSE(shares_storage(x.grad(), contiguous_seed)) << "Copy it even if it is contiguous.";
}

TEST(TensorBackward, AnInnerNodeKeepsItsGradientOnlyOnRequest) {
  const Tensor x = leaf(2), kept = x * 3, dropped = kept * kept;
  kept.retain_grad();
  (dropped + 1).backward();
  EXPECT_SAME(kept.grad(), 12) << "retain_grad() sets keeps_grad in a node that is not a leaf.";
  EXPECT_FALSE(dropped.grad().defined()) << "Only the nodes with keeps_grad are wanted.";
  EXPECT_SAME(x.grad(), 36);
  EXPECT_THROW(tensor(1.0).retain_grad(), GradError);
}

TEST(TensorBackward, BroadcastingToAnEmptyAxisGivesAZeroGradient) {
  const Tensor x = leaf({{1}, {2}}), y = x + zeros({0});
  EXPECT_EQ(y.shape(), (Shape{2, 0}));
  total(y).backward();
  EXPECT_SAME(x.grad(), {{0}, {0}});
  EXPECT_THROW(leaf({1, 2}) + zeros({0}), ShapeError);
}

TEST(TensorBackward, StrictBroadcastingJudgesTheUsersOpsAndNotTheRules) {
  const Tensor row = leaf({1, 2}), y = total(row * leaf({{1, 2}, {3, 4}}));
  const Scope strict = strict_broadcasting();
  y.backward();
  EXPECT_SAME(row.grad(), {4, 6});
  EXPECT_THROW(row * ones({2, 2}), ShapeError);
}

TEST(TensorBackward, AFailureChangesNoGradAndLeavesNothingBehind) {
  const Tensor a = leaf(1), b = leaf(2), w = leaf(3), c = tensor(4.0), h = a * 5;
  h.retain_grad();
  h.backward();
  const Tensor y = h + w * c + b;
  c.assign_(0);
  EXPECT_TRUE(backward_fails(y, "mul"));
  EXPECT_SAME(a.grad(), 5) << "Change no grad until the whole pass has succeeded.";
  EXPECT_SAME(h.grad(), 1);
  EXPECT_FALSE(b.grad().defined() || w.grad().defined());
  EXPECT_TRUE(is_grad_enabled());
  h.backward();
  EXPECT_SAME(a.grad(), 10) << "Did a gradient of the failed pass stay in h?";
}

TEST(TensorBackward, TheRulesRunWithRecordingOff) {
  const Tensor x = leaf(1);
  bool recording = true;
  const auto spy = [&](const Tensor& grad) {
    recording = is_grad_enabled();
    return grad;
  };
  record("spy", x.data(), wrt(x, spy)).backward();
  EXPECT_FALSE(recording) << "The rules would build a second graph. Keep no_grad() in a variable.";
  EXPECT_TRUE(is_grad_enabled());
}

TEST(TensorBackward, TheSeedTakesTheDtypeOfTheTensor) {
  const Tensor x = leaf({1, 2});
  x.backward(tensor({3, 4}));
  ASSERT_SAME(x.grad(), {3, 4}) << "The tensor that backward starts from may be a leaf itself.";
  EXPECT_EQ(x.grad().dtype(), float64) << "This seed was of integers. Convert it with to().";
}

TEST(TensorBackward, AnySeedsAddUpInTheLeaves) {
  const auto check = [](Generator& random) {
    const Tensor a = random_leaf(random_shape(random)), b = random_leaf(a.shape());
    const Tensor y = a * b + a;
    Array seeds = zeros(a.shape(), float64);
    for (int64_t left = random.integer(1, 4); left > 0; --left) {
      const Array seed = random_leaf(a.shape()).data();
      y.backward(seed);
      seeds = seeds + seed;
      EXPECT_CLOSE(a.grad(), seeds * (b.data() + 1)) << "Each call adds to what the others found.";
      EXPECT_CLOSE(b.grad(), seeds * a.data()) << "Does every leaf get its gradient?";
    }
  };
  for_random_cases(check, 30);
}

TEST(TensorBackward, AnyOneNumberStartsFromOne) {
  const auto check = [](Generator& random) {
    const Tensor x = random_leaf(Shape(random.integer(0, 4), 1)), inner = x * x;
    const bool retained = random.integer(0, 2) == 0;
    if (retained) inner.retain_grad();
    (inner * 3).backward();
    EXPECT_CLOSE(x.grad(), 6 * x.data()) << "The seed is 1, in the shape " << x.shape() << ".";
    EXPECT_EQ(inner.grad().defined(), retained) << "Just the nodes with keeps_grad are wanted.";
  };
  for_random_cases(check, 30);
}

TEST(BackwardErrors, SayHowToMakeOneNumber) {
  EXPECT_TRUE(throws_with<GradError>("sum", [] { leaf({1, 2}).backward(); }));
}

TEST(Overwriting, ASavedOperandIsCaughtHoweverItIsReached) {
  const std::vector<void (*)(const Tensor&)> writes = {
      [](const Tensor& c) { c.assign_(0); }, [](const Tensor& c) { c[slice(1, none)].assign_(0); },
      [](const Tensor& c) { c.detach().assign_(0); },
      [](const Tensor& c) {
        c.reshape({3, 1}).T().assign_(0);
      },
      [](const Tensor& c) { c.data().set({0}, 0); }};
  for (const auto write : writes) {
    const Tensor c = tensor({4.0, 5.0, 6.0}), y = leaf({1, 2, 3}) * c;
    write(c);
    EXPECT_TRUE(backward_fails(y, "mul"));
  }
}

TEST(Overwriting, ASavedResultIsCaughtToo) {
  const Tensor y = exp(leaf({1, 2}));
  y.detach().assign_(0);
  EXPECT_TRUE(backward_fails(y, "exp"));
}

TEST(Overwriting, WhatNoRuleReadsMayChange) {
  const Tensor w = leaf({1, 2}), c = tensor({3.0, 4.0}), y = total(w * c + w[slice()]);
  const Tensor twin = c.copy();
  twin.assign_(0);
  w.assign_(0);
  y.backward();
  EXPECT_SAME(w.grad(), {4, 5}) << "c needs no gradient, so no rule reads w.";
}

TEST(GraphLifetime, AMillionOpsOverflowNoStack) {
  const Tensor x = leaf(3), one = leaf(1);
  Tensor y = x;
  // Each product holds the one before twice: as an input, and saved in a rule.
  for (int i = 0; i < 1'000'000; ++i) y = y * one;
  y.backward();
  EXPECT_SAME(one.grad(), 3e6);
  y = Tensor();
  EXPECT_EQ(x.node().use_count(), 1);
}

TEST(GraphLifetime, AnEdgeKeepsNoNumbers) {
  Tensor inner = leaf({1, 2}) + 1;
  const std::weak_ptr<Storage> numbers = inner.data().storage();
  const Tensor y = (inner * 2).realize();
  inner = Tensor();
  EXPECT_TRUE(numbers.expired()) << "Only the rule for the constant 2 would read them.";
}

TEST(GraphLifetime, FreeGraphReleasesWhatWasSavedAndKeepsValuesAndGrads) {
  const Tensor x = leaf(0);
  Tensor inner = exp(x);
  const std::weak_ptr<Storage> numbers = inner.data().storage();
  const Tensor y = (inner * inner).realize();
  inner = Tensor();
  y.backward();
  x.grad().realize();
  EXPECT_FALSE(numbers.expired());
  y.free_graph();
  y.free_graph();
  EXPECT_TRUE(numbers.expired());
  EXPECT_SAME(y, 1);
  (x * 5).backward();
  EXPECT_SAME(x.grad(), 7) << "A leaf outlives the graphs that use it.";
}

TEST(GraphLifetime, BackwardThroughAFreedGraphIsAnError) {
  const Tensor x = leaf(1), shared = exp(x), y = shared * 2, sibling = shared + x;
  y.free_graph();
  EXPECT_TRUE(backward_fails(y, "free_graph"));
  EXPECT_TRUE(backward_fails(sibling, "free_graph"));
  EXPECT_TRUE(backward_fails(y + x, "free_graph"));
  EXPECT_FALSE(x.grad().defined());
}

TEST(DetectNan, NamesTheFirstOpForward) {
  const auto compute = [] { return exp(log(leaf({1, -1}) * 2)); };
  EXPECT_SAME(isnan(compute()), {0, 1});
  const Scope scope = detect_nan();
  EXPECT_TRUE(throws_with<Error>("detect_nan: log", compute));
  EXPECT_TRUE(throws_with<Error>("detect_nan: sqrt", [] { return sqrt(tensor(-1.0)); }));
  EXPECT_NO_THROW(log(leaf(0)).backward()) << "An infinity is not a NaN.";
  const Scope suspended = allow_nan();
  EXPECT_NO_THROW(compute());
}

TEST(DetectNan, NamesTheOpWhoseRuleMadeItAndNotAnOpInsideTheRule) {
  const Scope scope = detect_nan();
  const Tensor x = leaf(0);
  EXPECT_TRUE(backward_fails(sqrt(sin(x)) * 0, "gradient of sqrt"));
  EXPECT_FALSE(x.grad().defined());
  EXPECT_TRUE(is_detecting_nan());
}

TEST(DetectNan, CatchesOppositeInfinitiesThatMeet) {
  const Scope scope = detect_nan();
  const Tensor x = leaf(0), h = sin(x);
  EXPECT_TRUE(backward_fails(sqrt(x) - sqrt(x), "NaN at a leaf"));
  EXPECT_TRUE(backward_fails(sqrt(h) - sqrt(h), "NaN at sin"));
  EXPECT_TRUE(backward_fails(sqrt(x * tensor({1.0, -1.0}) + 0), "gradient of mul"))
      << "The NaN appears when the gradient is summed to the shape of x.";
}

}  // namespace
}  // namespace gradus::test
