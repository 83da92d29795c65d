#include <tests/as_in_pytorch.hpp>
#include <tests/overwriting.hpp>
#include <tests/random_views.hpp>
#include <tests/toy_kernels.hpp>

namespace gradus {
namespace {

using test::expect_as_in_pytorch;
using test::leaf;
using test::random_leaf;

Tensor linear_of(const Tensors& x) { return linear(x[0], x[1], x[2]); }
Tensor layer_norm_of(const Tensors& x) { return layer_norm(x[0], x[1].shape(), x[1], x[2]); }

TEST(LinearFunction, HasOneRowOfWeightsForEachOutput) {
  const Tensor weight = leaf({{1, 0, -1}, {2, 2, 2}});
  EXPECT_SAME(linear(leaf({{1, 2, 3}}), weight, leaf({10, 20})), {{8, 32}});
  EXPECT_SAME(linear(leaf({1, 2, 3}), weight), {-2, 12});
  expect_as_in_pytorch("linear", linear_of);
  expect_as_in_pytorch("linear of a vector", linear_of);
}

TEST(LinearFunction, HasGradientsOfBothOrders) {
  const Tensors inputs = {random_leaf({2, 3, 3}), random_leaf({3, 3}), random_leaf({3})};
  EXPECT_GRADIENTS(linear_of, inputs);
  EXPECT_TRUE(test::safe_from_overwriting(linear_of, inputs));
}

TEST(LinearFunction, TakesEmptyAxes) {
  EXPECT_EQ(linear(zeros({0, 3}), ones({2, 3}), ones({2})).shape(), (Shape{0, 2}));
  EXPECT_SAME(linear(zeros({1, 0}), ones({2, 0}), tensor({4.0, 5.0})), {{4, 5}});
}

TEST(LinearFunction, RefusesShapesThatDoNotFit) {
  EXPECT_TRUE(throws_with<ShapeError>("[5, 3] and [3, 2]", [] {
    return linear(ones({5, 3}), ones({3, 2}));
  }));
  EXPECT_THROW(linear(ones({}), ones({1, 1})), ShapeError);
  EXPECT_TRUE(throws_with<ShapeError>("bias of [2], not [1]", [] {
    return linear(ones({3}), ones({2, 3}), ones({1}));
  }));
}

TEST(Normalising, EachRowGetsMeanZeroAndVarianceOne) {
  SCOPED_TRACE("x [[1, 3], [10, 30]], eps 0");
  EXPECT_CLOSE(layer_norm(leaf({{1, 3}, {10, 30}}), {2}, {}, {}, 0), {{-1, 1}, {-1, 1}})
      << "Work along each row, with keepdims. This variance divides by n, where var's default is n "
         "- 1.";
}

TEST(Normalising, EpsIsAddedToTheVariance) {
  EXPECT_CLOSE(layer_norm(leaf({{1, 3}, {7, 7}}), {2}, {}, {}, 3), {{-0.5, 0.5}, {0, 0}})
      << "The variances are 1 and 0, and eps is 3. It belongs under the root.";
}

TEST(Normalising, TheWeightComesBeforeTheBiasAndEitherMayBeMissing) {
  const Tensor x = leaf({{1, 3}});
  EXPECT_CLOSE(layer_norm(x, {2}, leaf({2, 3}), leaf({10, 20}), 0), {{8, 23}})
      << "Multiply first, then add.";
  EXPECT_CLOSE(layer_norm(x, {2}, leaf({2, 3}), {}, 0), {{-2, 3}});
  EXPECT_CLOSE(layer_norm(x, {2}, {}, leaf({10, 20}), 0), {{9, 21}});
}

TEST(Normalising, LargeNumbersDoNotCancel) {
  EXPECT_CLOSE(layer_norm(tensor({10000, 10002}, float32), {2}), {-1, 1}, 1e-4)
      << "Take the mean off before squaring, as in chapter 6.";
}

TEST(Normalising, AgreesWithPyTorch) {
  expect_as_in_pytorch("layer_norm", layer_norm_of);
  expect_as_in_pytorch("layer_norm of two axes", layer_norm_of);
  expect_as_in_pytorch("layer_norm, extreme", layer_norm_of);
}

TEST(Normalising, HasGradientsOfBothOrders) {
  const Tensors inputs = {(random_leaf({4, 4}) + 5 * arange(4)).detach(), random_leaf({4}),
                          random_leaf({4})};
  EXPECT_GRADIENTS(layer_norm_of, inputs)
      << "The mean and the variance depend on x too: detach nothing.";
}

TEST(Normalising, TakesAnyViewOfIntegers) {
  test::for_random_views(1, [](const Array& x, Generator&) {
    if (x.size(-1) == 1) return;
    const Tensor y = layer_norm(x, {x.size(-1)});
    EXPECT_CLOSE(y.mean(-1), zeros(y.mean(-1).shape()), 1e-4);
    EXPECT_CLOSE((y * y).mean(-1), ones(y.mean(-1).shape()), 1e-4);
  });
}

TEST(Normalising, CanBeUndoneWithTheMeanAndTheVariance) {
  test::for_random_cases(
      [](Generator& random) {
        const int64_t rows = random.integer(1, 5), width = random.integer(2, 7);
        const Tensor x = random_leaf({rows, width});
        const Tensor weight = random_leaf({width}, 1, 2), bias = random_leaf({width});
        const double eps = 0.01 + random.uniform();
        SCOPED_TRACE(test::with_shape(x.data(), "x ") + ", eps " + std::to_string(eps));
        const Tensor plain = (layer_norm(x, {width}, weight, bias, eps) - bias) / weight;
        EXPECT_CLOSE(plain * sqrt(x.var(1, keepdims, Correction{0}) + eps) + x.mean(1, keepdims), x)
            << "Is eps under the root, and does the weight come before the bias?";
      },
      50);
}

TEST(LayerNormFunction, ARowThatDoesNotVaryBecomesZeros) {
  for (const double level : {1234.567, -0.1, 9.87e9}) {
    EXPECT_CLOSE(layer_norm(full({768}, level, float32), {768}), zeros({768}), 1e-6) << level;
  }
}

TEST(LayerNormFunction, TakesEmptyAxes) {
  EXPECT_EQ(layer_norm(zeros({0, 3}), {3}).shape(), (Shape{0, 3}));
  EXPECT_EQ(layer_norm(zeros({2, 0}), {0}).shape(), (Shape{2, 0}));
}

TEST(LayerNormFunction, RefusesWhatDoesNotFit) {
  const Tensor x = ones({2, 3});
  EXPECT_TRUE(
      throws_with<ShapeError>("[2, 3] does not end in [2]", [&] { return layer_norm(x, {2}); }));
  EXPECT_THROW(layer_norm(x, {1, 2, 3}), ShapeError);
  EXPECT_THROW(layer_norm(x, Shape()), ShapeError);
  EXPECT_TRUE(
      throws_with<ShapeError>("[3], not [1]", [&] { return layer_norm(x, {3}, {}, ones({1})); }));
  EXPECT_TRUE(
      throws_with<ValueError>("eps cannot be -1", [&] { return layer_norm(x, {3}, {}, {}, -1); }));
}

TEST(Dropping, EachElementIsDroppedWithChanceP) {
  manual_seed(test::seed());
  const Tensor dropped = dropout(ones({200, 200}), 0.2) == 0;
  EXPECT_NEAR(dropped.mean().item(), 0.2, 0.015)
      << "p is the chance of being dropped, not of being kept.";
  EXPECT_TRUE(dropped.any(0).all().item<bool>() && dropped.any(1).all().item<bool>())
      << "Draw one random number for each element.";
}

TEST(Dropping, TheSurvivorsAreScaledUpAndGetTheGradient) {
  const Tensor x = random_leaf({200}, 1, 2);
  const Tensor y = dropout(x, 0.75);
  const Tensor factors = y / x;
  ASSERT_CLOSE(factors.max(), 4) << "One in four survives, so each must count four times.";
  EXPECT_CLOSE(where(y == 0, 4, factors).min(), 4) << "Every survivor is scaled alike.";
  y.sum().backward();
  EXPECT_CLOSE(x.grad(), y / x);
}

TEST(Dropping, AChanceOfOneLeavesZeros) {
  const Tensor x = leaf({1, 2, 3});
  const Tensor y = dropout(x, 1);
  EXPECT_SAME(y, {0, 0, 0}) << "1 / (1 - p) is infinite here, and 0 times that is NaN.";
  y.sum().backward();
  EXPECT_SAME(x.grad(), {0, 0, 0}) << "1 / (1 - p) is infinite here, and 0 times that is NaN.";
}

TEST(Dropping, TheSeedDecidesWhatIsDropped) {
  const Tensor x = ones({100}, float32);
  manual_seed(test::seed());
  const Tensor first = dropout(x);
  EXPECT_FALSE(allclose(dropout(x), first)) << "Each call draws afresh.";
  manual_seed(test::seed());
  EXPECT_SAME(dropout(x), first) << "Draw with rand, which manual_seed restarts.";
  EXPECT_EQ(first.dtype(), float32);
}

TEST(Dropping, TheShareThatIsDroppedIsNearAnyP) {
  test::for_random_cases(
      [](Generator& random) {
        manual_seed(random.next());
        const Shape shape = {random.integer(50, 70), random.integer(50, 70)};
        const double p = 0.1 + 0.8 * random.uniform();
        EXPECT_NEAR((dropout(ones(shape), p) == 0).mean().item(), p, 0.06)
            << "Each of " << numel(shape) << " elements is dropped, not kept, with chance " << p
            << '.';
      },
      20);
}

TEST(Dropping, TheSurvivorsMakeUpForAnyP) {
  test::for_random_cases(
      [](Generator& random) {
        manual_seed(random.next());
        const Tensor x = random_leaf({random.integer(300, 400)}, 1, 2);
        const double p = 0.1 + 0.8 * random.uniform();
        const Tensor factors = dropout(x, p) / x;
        EXPECT_CLOSE(factors.max(), 1 / (1 - p)) << "The share that survives is 1 - " << p << '.';
        EXPECT_CLOSE(factors.min(), 0) << "Nothing was dropped, though p is " << p << '.';
      },
      20);
}

TEST(DropoutFunction, TakesOnlyAChance) {
  EXPECT_SAME(dropout(leaf({1, 2}), 0), {1, 2});
  EXPECT_EQ(dropout(zeros({0, 2})).shape(), (Shape{0, 2}));
  for (const double p : {-0.1, 1.5, std::nan("")}) {
    EXPECT_TRUE(throws_with<ValueError>("from 0 to 1", [&] { return dropout(ones({2}), p); }));
  }
}

TEST(NetworkFunctions, WorkUnderStrictBroadcasting) {
  const Scope scope = strict_broadcasting();
  const Tensor x = random_leaf({2, 3});
  const Tensor h =
      dropout(layer_norm(linear(x, ones({4, 3}), ones({4})), {4}, ones({4}), ones({4})));
  const Tensor loss = cross_entropy(h, tensor({0, 3})) + mse_loss(h, h) +
                      binary_cross_entropy(sigmoid(h), ones({2, 4})) +
                      binary_cross_entropy_with_logits(h, ones({2, 4}));
  loss.backward();
  EXPECT_EQ(x.grad().shape(), x.shape());
}

TEST(NetworkSlots, AreGivenCheckedRows) {
  const test::ToyKernels toy("toy-networks", [] {
    slots::layer_norm.fill([](const Tensor& x, const Tensor& weight, const Tensor&, double eps) {
      return x * weight + eps + x.ndim();
    });
    slots::cross_entropy.fill(
        [](const Tensor& logits, const Array& classes) { return logits.sum(1) + classes; });
  });
  EXPECT_SAME(layer_norm(ones({1, 1, 2}), {1, 2}, tensor({{3.0, 4.0}}), {}, 10), {{{15, 16}}});
  EXPECT_SAME(cross_entropy(ones({2, 3}), tensor({2, -100})), 5);
}

}  // namespace
}  // namespace gradus
