#include <tests/as_in_pytorch.hpp>
#include <tests/overwriting.hpp>
#include <tests/random_views.hpp>

namespace gradus {
namespace {

using test::expect_as_in_pytorch;
using test::leaf;
using test::random_leaf;

Tensor mean_entropy(const Tensors& x) { return cross_entropy(x[0], x[1].to(int64)); }
Tensor each_entropy(const Tensors& x) {
  return cross_entropy(x[0], x[1].to(int64), {.reduction = Reduce::each});
}
Tensor mean_square(const Tensors& x) { return mse_loss(x[0], x[1]); }
Tensor mean_binary(const Tensors& x) { return binary_cross_entropy(x[0], x[1]); }
Tensor each_with_logits(const Tensors& x) {
  return binary_cross_entropy_with_logits(x[0], x[1], Reduce::each);
}

TEST(CrossEntropy, IsMinusTheLogOfTheChanceOfTheRightClass) {
  SCOPED_TRACE("logits [[1, 2, 3], [1, 2, 3]], targets [2, 0]");
  const Tensor logits = leaf({{1, 2, 3}, {1, 2, 3}});
  const Tensor targets = tensor({2, 0});
  EXPECT_CLOSE(each_entropy({logits, targets}), {0.407605964, 2.407605964})
      << "Pick one element from each row: index by the rows' numbers and the classes together.";
  EXPECT_CLOSE(cross_entropy(logits, targets), 1.407605964);
  EXPECT_CLOSE(cross_entropy(logits, targets, {.reduction = Reduce::sum}), 2.815211929);
  EXPECT_CLOSE(cross_entropy(logits[0], tensor(1)), 1.407605964);
}

TEST(CrossEntropy, AnIgnoredTargetDoesNotCountInTheMean) {
  SCOPED_TRACE("logits [[0, 0, 0, 0], [9, 1, 2, 3]], targets [2, ignored]");
  for (const int64_t ignored : {-100, 0, 3}) {
    const Tensor logits = leaf({{0, 0, 0, 0}, {9, 1, 2, 3}});
    const Tensor loss = cross_entropy(logits, tensor({2, ignored}), {.ignore_index = ignored});
    ASSERT_CLOSE(loss, 1.3862944) << "Divide by the number of targets that are not ignored.";
    loss.backward();
    EXPECT_CLOSE(logits.grad(), {{0.25, 0.25, -0.75, 0.25}, {0, 0, 0, 0}});
  }
}

TEST(CrossEntropy, StaysFiniteWhenTheModelIsSureAndWrong) {
  EXPECT_CLOSE(cross_entropy(tensor({{0.0, 200.0}}), tensor({0})), 200)
      << "The chance itself rounds to 0. Use log_softmax.";
}

TEST(CrossEntropy, AnIgnoredRowMayHaveAnInfiniteLoss) {
  const Tensor logits = leaf({{0, 0}, {-INFINITY, 0}, {0, -INFINITY}});
  EXPECT_CLOSE(cross_entropy(logits, tensor({1, -100, -100})), std::log(2))
      << "0 times infinity is NaN. Choose with where.";
}

TEST(CrossEntropy, AWrongClassMayHaveNoChanceAtAll) {
  EXPECT_CLOSE(cross_entropy(leaf({{0, -INFINITY, 0}}), tensor({2})), std::log(2))
      << "A one-hot row multiplies that infinity by 0. Pick the right class by indexing.";
}

TEST(CrossEntropy, AgreesWithPyTorch) {
  expect_as_in_pytorch("cross_entropy", mean_entropy);
  expect_as_in_pytorch("cross_entropy, all ignored", mean_entropy);
  expect_as_in_pytorch("cross_entropy of a grid", each_entropy);
  expect_as_in_pytorch("cross_entropy, extreme", each_entropy);
}

TEST(CrossEntropy, HasGradientsOfBothOrders) {
  EXPECT_GRADIENTS(mean_entropy, {random_leaf({3, 3}), tensor({2, -100, 0})});
}

TEST(CrossEntropy, TheChancesOfAllTheClassesAddUpToOne) {
  test::for_random_views(2, [](const Array& logits, Generator&) {
    const Shape shape = Tensor(logits).sum(1).shape();
    Tensor total = zeros(shape);
    for (int64_t c = 0; c < logits.size(1); ++c) {
      total =
          total + exp(-cross_entropy(logits, full(shape, c, int32), {.reduction = Reduce::each}));
    }
    EXPECT_CLOSE(total, ones(shape), 1e-5);
  });
}

TEST(CrossEntropy, NeedsNoLoopOverTheRows) {
  const auto nodes_for = [](int64_t rows) {
    const Tensor loss = cross_entropy(random_leaf({rows, 3}), zeros({rows}, int64));
    return loss.requires_grad() ? topological_order(*loss.node()).size() : 0;
  };
  EXPECT_EQ(nodes_for(12), nodes_for(3))
      << "These are the nodes of the graph for 12 rows and for 3. Index all the rows at once.";
}

TEST(CrossEntropy, GivesBackTheChanceOfAnyTarget) {
  test::for_random_cases(
      [](Generator& random) {
        manual_seed(random.next());
        const Tensor logits = random_leaf({random.integer(1, 6), random.integer(2, 6)});
        const Array targets = randint(0, logits.size(1), {logits.size(0)});
        SCOPED_TRACE(test::with_shape(logits.data(), "logits ") + ", targets " +
                     to_string(targets));
        EXPECT_CLOSE(exp(-each_entropy({logits, targets})),
                     sum(softmax(logits) * one_hot(targets, logits.size(1)), 1))
            << "Index by the rows' numbers and the classes together.";
      },
      50);
}

TEST(CrossEntropy, IgnoringRowsIsLikeLeavingThemOut) {
  test::for_random_cases(
      [](Generator& random) {
        manual_seed(random.next());
        const Tensor logits = random_leaf({random.integer(2, 8), random.integer(2, 6)});
        const int64_t rows = logits.size(0), kept = random.integer(1, rows);
        const Array targets = where(arange(rows) < kept, randint(0, logits.size(1), {rows}), -100);
        SCOPED_TRACE(test::with_shape(logits.data(), "logits ") + ", targets " +
                     to_string(targets));
        const Tensor losses = each_entropy({logits[slice(0, kept)], targets[slice(0, kept)]});
        ASSERT_GT(losses.min().item(), 0) << "No class is certain here, so every row has a loss.";
        EXPECT_CLOSE(cross_entropy(logits, targets, {.reduction = Reduce::sum}), losses.sum());
        EXPECT_CLOSE(cross_entropy(logits, targets), losses.mean())
            << "Divide by the number of targets that are not ignored.";
      },
      50);
}

TEST(CrossEntropyArguments, MayHoldNoExamples) {
  EXPECT_SAME(cross_entropy(zeros({0, 3}), zeros({0}, int64)), NAN);
  EXPECT_SAME(cross_entropy(zeros({0, 3}), zeros({0}, int64), {.reduction = Reduce::sum}), 0);
}

TEST(CrossEntropyArguments, AreChecked) {
  const Tensor logits = zeros({2, 3});
  const auto with = [&](const Tensor& targets) {
    return [=] { return cross_entropy(logits, targets); };
  };
  EXPECT_TRUE(
      throws_with<IndexError>("target 3 is not one of the 3 classes", with(tensor({0, 3}))));
  EXPECT_TRUE(throws_with<IndexError>("target -1", with(tensor({0, -1}))));
  EXPECT_TRUE(throws_with<ShapeError>("[2, 3] and [2, 1]", with(tensor({{0}, {1}}))));
  EXPECT_TRUE(throws_with<DTypeError>("class numbers", with(tensor({0.0, 1.0}))));
  EXPECT_THROW(cross_entropy(tensor(1.0), tensor(0)), ShapeError);
  EXPECT_EQ(cross_entropy(logits, tensor({0, 1}, uint8)).dtype(), float32);
}

TEST(Losses, TheSquaredErrorIsReducedAsAsked) {
  EXPECT_SAME(mse_loss(leaf({1, 5}), leaf({2, 2})), 5);
  EXPECT_SAME(mse_loss(leaf({1, 5}), leaf({2, 2}), Reduce::sum), 10);
  EXPECT_SAME(mse_loss(tensor({0, 200}, uint8), tensor({3, 0}, uint8), Reduce::each), {9, 40000});
  EXPECT_SAME(mse_loss(zeros({0}), zeros({0})), NAN);
}

TEST(Losses, AgreeWithPyTorch) {
  expect_as_in_pytorch("mse", mean_square);
  expect_as_in_pytorch("bce", mean_binary);
  expect_as_in_pytorch("bce with logits", each_with_logits);
  // PyTorch rounds its floor of 1e-12 to a float32, even here.
  expect_as_in_pytorch(
      "bce, extreme",
      [](const Tensors& x) { return binary_cross_entropy(x[0], x[1], Reduce::each); }, 1e-8);
}

TEST(Losses, HaveGradientsOfBothOrders) {
  for (const auto loss : {mean_square, mean_binary, each_with_logits}) {
    const Tensors inputs = {random_leaf({2, 2}, 0.1, 0.9), random_leaf({2, 2}, 0.1, 0.9)};
    EXPECT_GRADIENTS(loss, inputs);
    EXPECT_TRUE(test::safe_from_overwriting(loss, inputs));
  }
  EXPECT_GRADIENTS(each_with_logits, {leaf({0, 0}), leaf({0, 1})}) << "There is no kink at 0.";
}

TEST(Losses, StayFiniteInFloat32AndTakeBoolsForTargets) {
  const Tensor yes = tensor({true, true, false});
  const Tensor p = tensor({0.0, 1e-40, 1.0}, requires_grad);
  const Tensor capped = binary_cross_entropy(p, yes, Reduce::sum);
  capped.backward();
  EXPECT_CLOSE(capped, 200 + 40 * std::log(10));
  EXPECT_CLOSE(p.grad(), {-1e12, -1e12, 1e12});

  const Tensor logits = tensor({-800.0, 800.0, 800.0}, requires_grad);
  const Tensor loss = binary_cross_entropy_with_logits(logits, yes, Reduce::sum);
  loss.backward();
  EXPECT_SAME(loss, 1600);
  EXPECT_SAME(logits.grad(), {-1, 0, 1});
}

TEST(Losses, RefuseToBroadcast) {
  for (const auto loss : {mean_square, mean_binary, each_with_logits}) {
    EXPECT_TRUE(throws_with<ShapeError>("[3, 1], but the target [3]", [&] {
      return loss({ones({3, 1}), ones({3})});
    }));
  }
}

TEST(Losses, AChanceLiesFromZeroToOne) {
  for (const double bad : {-0.5, 2.0, std::nan("")}) {
    EXPECT_TRUE(throws_with<ValueError>("with_logits", [&] {
      return mean_binary({leaf(bad), leaf(1)});
    }));
    EXPECT_TRUE(throws_with<ValueError>("a target", [&] {
      return mean_binary({leaf(1), leaf(bad)});
    }));
  }
}

}  // namespace
}  // namespace gradus
