#include <stage/tensors.hpp>

namespace stage {
namespace {

Tensor total(Tensor x) { return sum_to(x, Ints()); }

TEST(Graph, EachElementGetsItsOwnGradient) {
  Tensor a = leaf({2}, {1, 2}), b = leaf({2}, {30, 40});
  Tensor loss = stage::total(a * b + b);
  EXPECT_HOLDS(loss, Ints(), {180});
  loss.backward();
  const char* cause =
      "A sum gives each term its gradient. A factor gets that times the other factor.";
  EXPECT_HOLDS(a.grad(), {2}, {30, 40}) << cause;
  EXPECT_HOLDS(b.grad(), {2}, {2, 3}) << "b is used twice. Do its gradients add up?";
}

TEST(Graph, BackwardStartsFromOneElement) {
  Tensor x = leaf({1, 1}, {3});
  (x * x).backward();
  EXPECT_HOLDS(x.grad(), {1, 1}, {6}) << "One element will do, whatever its shape.";
  EXPECT_REFUSED(leaf({2}, {1, 2}).backward()) << "Two numbers have no one slope.";
}

TEST(Graph, ALeafAddsUpUntilZeroGrad) {
  Tensor x = leaf({2}, {1, 2});
  Tensor copy = x;
  stage::total(x * x).backward();
  stage::total(copy).backward();
  EXPECT_HOLDS(x.grad(), {2}, {3, 5}) << "Each call adds to the leaf, through any copy of it.";
  copy.zero_grad();
  EXPECT_HOLDS(x.grad(), {2}, {0, 0});
  stage::total(x).backward();
  EXPECT_HOLDS(x.grad(), {2}, {1, 1});
}

TEST(Graph, TwoLeavesNeverShareOneGradient) {
  Tensor a = leaf({2}, {1, 2}), b = leaf({2}, {3, 4});
  stage::total(a + b).backward();
  stage::total(a).backward();
  EXPECT_HOLDS(b.grad(), {2}, {1, 1})
      << "A sum gives both the same array. Did you then add into it?";
}

TEST(Graph, TwoResultsNeverShareOneGradient) {
  for (const bool sum_first : {true, false}) {
    Tensor x = leaf(Ints(), {1}), y = leaf(Ints(), {1});
    Tensor u = x * x, v = y * y;
    Tensor again = u * leaf(Ints(), {1}), both = u + v;
    (sum_first ? (u + v) + u : again + both).backward();
    EXPECT_HOLDS(y.grad(), Ints(), {2})
        << "A sum gives u and v the same array. Did you then add into it, for u?";
  }
}

TEST(Graph, DetachStopsTheGradient) {
  Tensor x = leaf(Ints(), {3});
  Tensor square = x * x;
  (square.detach() * x).backward();
  EXPECT_HOLDS(x.grad(), Ints(), {9}) << "A detached tensor is a new leaf with the same numbers.";
}

TEST(Graph, ANodeWaitsForAllThatUseIt) {
  ASSERT_GRADIENTS(([h = x[0] * x[0]]() mutable { return h + (h + h) * h; }()), Random().grid({2}))
      << "A node must pass its gradient on once, and only after all of it has come in.";
}

TEST(Graph, SixtyDiamondsAndALongChainTakeAStepEach) {
  if_stopped("There are 2^60 paths through these nodes. Do you visit a node once for each path?");
  Tensor x = leaf(Ints(), {1}), zero = leaf(Ints(), {0});
  Tensor y = x;
  for (int i = 0; i < 2000; ++i) y = y + (i < 60 ? y : zero);
  y.backward();
  EXPECT_HOLDS(x.grad(), Ints(), {std::pow(2.0, 60)});
}

TEST(Graph, EachOfAnyFactorsGetsTheOtherUntilZeroGrad) {
  for_random_cases([](Random& random) {
    const Grid a = random.grid(random.shape(0, 1)), b = random.grid(a.shape);
    Tensor x = leaf(a), y = leaf(b);
    stage::total(x * y + y.detach()).backward();
    ASSERT_HOLDS(x.grad(), b) << "A factor gets the other factor.";
    ASSERT_HOLDS(y.grad(), a) << "A factor gets the other factor, and nothing through detach.";
    x.zero_grad();
    ASSERT_HOLDS(x.grad(), a.shape, Doubles(a.values.size(), 0.0)) << "This is after zero_grad.";
  });
}

TEST(Graph, AnySharedNodePassesItsTotalOnOnce) {
  for_random_cases([](Random& random) {
    const Grid a = random.grid(random.shape(0, 1));
    Tensor x = leaf(a);
    Tensor h = x * x;
    stage::total(h + h * h).backward();
    const auto slope = [&](const Ints& i) { return 2 * a.at(i) + 4 * std::pow(a.at(i), 3); };
    ASSERT_HOLDS(x.grad(), tabulate(a.shape, slope))
        << "In h + h * h, h = x * x must wait for all three of its uses.";
  });
}

}  // namespace
}  // namespace stage
