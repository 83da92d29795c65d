// What all reductions have in common, and the ones that are put together from the others.
#include <gradus/plan_reduction.hpp>
#include <tests/random_reduction.hpp>

namespace gradus {
namespace {

using test::leaf;

enum class Gives { same, total, floating, position, truth };

struct Op {
  std::string name;
  Tensor (*function)(const Tensor&, const Axes&, KeepDims);
  Gives gives;
  double of_four;                    // its result for 1, 0, 1, 1
  std::optional<double> of_nothing;  // none if it refuses

  Tensor operator()(const Tensor& x, const Axes& axes = {}, KeepDims keep = {}) const {
    return function(x, axes, keep);
  }

  DType dtype_for(DType input) const {
    if (gives == Gives::total) return is_floating(input) ? input : int64;
    if (gives == Gives::floating) return floating_type(input);
    if (gives == Gives::same) return input;
    return gives == Gives::position ? int64 : boolean;
  }
};

Tensor variance(const Tensor& x, const Axes& axes, KeepDims keep) { return var(x, axes, keep); }
Tensor spread(const Tensor& x, const Axes& axes, KeepDims keep) { return x.std(axes, keep); }

void for_each_op(const std::function<void(const Op&)>& check) {
  const std::vector<Op> ops = {{"sum", sum, Gives::total, 3, 0},
                               {"prod", prod, Gives::total, 0, 1},
                               {"mean", mean, Gives::floating, 0.75, NAN},
                               {"var", variance, Gives::floating, 0.25, NAN},
                               {"std", spread, Gives::floating, 0.5, NAN},
                               {"logsumexp", logsumexp, Gives::floating, 2.214283300, -INFINITY},
                               {"max", max, Gives::same, 1, none},
                               {"min", min, Gives::same, 0, none},
                               {"argmax", argmax, Gives::position, 0, none},
                               {"argmin", argmin, Gives::position, 1, none},
                               {"any", any, Gives::truth, 1, 0},
                               {"all", all, Gives::truth, 0, 1}};
  for (const Op& op : ops) {
    SCOPED_TRACE(op.name);
    check(op);
  }
}

TEST(EveryReduction, DropsOrKeepsItsAxesEvenUnderStrictBroadcasting) {
  const Tensor x = test::random_leaf({2, 3, 4});
  const Scope strict = strict_broadcasting();
  for_each_op([&](const Op& op) {
    EXPECT_EQ(op(x).shape(), Shape());
    EXPECT_EQ(op(x, all_axes, keepdims).shape(), Shape({1, 1, 1}));
    EXPECT_EQ(op(x, Ints()).shape(), x.shape());
    EXPECT_EQ(op(x, -2).shape(), Shape({2, 4}));
    EXPECT_EQ(op(x, {-1, 0}).shape(), Shape({3}));
    EXPECT_EQ(op(x, {-1, 0}, keepdims).shape(), Shape({1, 3, 1}));
    EXPECT_EQ(op(leaf(2)).shape(), Shape());
    EXPECT_EQ(op(ones(Shape(32, 1)), 31).shape(), Shape(31, 1));
  });
}

TEST(EveryReduction, TakesEveryDtype) {
  for_each_op([](const Op& op) {
    for (const DType dtype : {boolean, uint8, int32, int64, float32, float64}) {
      SCOPED_TRACE(to_string(dtype));
      const Tensor x = tensor({1, 0, 1, 1}, dtype);
      EXPECT_CLOSE(op(x), op.of_four);
      EXPECT_EQ(op(x).dtype(), op.dtype_for(dtype));
      EXPECT_EQ(op(x[0]).dtype(), op.dtype_for(dtype)) << "Rank 0 promotes by rules of its own.";
    }
  });
}

TEST(EveryReduction, HasAnAnswerForAnEmptyAxisOrRefusesIt) {
  for_each_op([](const Op& op) {
    const Tensor x = test::random_leaf({0, 3});
    EXPECT_SAME(op(x, 1), zeros({0}));
    if (op.of_nothing) {
      EXPECT_SAME(op(x, 0), full({3}, *op.of_nothing));
    } else {
      EXPECT_TRUE(throws_with<ShapeError>(op.name + ": axes [0] of shape [0, 3] hold nothing",
                                          [&] { return op(x, 0); }));
    }
    if (!op(x, 1).requires_grad()) return;
    sum(op(x, op.of_nothing ? 0 : 1)).backward();
    EXPECT_SAME(x.grad(), zeros({0, 3}));
  });
}

TEST(EveryReduction, NamesItselfWhenAnAxisIsWrong) {
  const Tensor x = ones({2, 3});
  for_each_op([&](const Op& op) {
    EXPECT_TRUE(throws_with<IndexError>(op.name + ": axis 2 is out of range for 2 axes",
                                        [&] { return op(x, 2); }));
    EXPECT_TRUE(throws_with<ValueError>(op.name + ": [1, -1] names axis 1 twice", [&] {
      return op(x, {1, -1});
    }));
    EXPECT_TRUE(throws_with<ValueError>("undefined", [&] { return op(Tensor()); }));
  });
}

TEST(EveryReduction, IsRecordedOnlyIfItsResultIsFloating) {
  const Tensor x = leaf({1, 2});
  for_each_op([&](const Op& op) {
    EXPECT_EQ(op(x).requires_grad(), is_floating(op(x).dtype()));
    EXPECT_FALSE(shares_storage(op(x, Ints()), x)) << "A result has numbers of its own.";
    const Scope scope = no_grad();
    EXPECT_FALSE(op(x).requires_grad());
  });
}

TEST(EveryReduction, LetsNaNSpoilItsOwnRowOnly) {
  const Tensor x = leaf({{1, NAN, INFINITY}, {1, 2, 3}});
  for_each_op([&](const Op& op) {
    if (!is_floating(op(x).dtype())) return;
    EXPECT_SAME(isnan(op(x, 1)), {1, 0});
  });
  EXPECT_SAME(sum(leaf({{INFINITY, 1}, {INFINITY, -INFINITY}}), 1), {INFINITY, NAN});
}

TEST(EveryReduction, TreatsARandomViewAsRowsThatAreReducedOneByOne) {
  test::for_random_reductions([](const Tensor& x, const Ints& axes) {
    const Tensor rows = as_rows(x, plan_reduction("test", x.shape(), axes, {})).copy();
    for_each_op([&](const Op& op) {
      const Tensor results = op(x, axes).reshape({-1});
      const int64_t row = test::random_below(rows.size(0));
      EXPECT_CLOSE(results[row], op(rows[row])) << "element " << row << " of the result";
    });
  });
}

TEST(EveryReduction, ReadsABroadcastViewAsItsCopy) {
  const Tensor x = broadcast_to(leaf({{1}, {2}}), {3, 2, 4});
  for_each_op([&](const Op& op) { EXPECT_CLOSE(op(x, {0, 1}), op(x.copy(), {0, 1})); });
}

TEST(Shorthands, PassOnTheirAxesAndKeepdims) {
  const Tensor x = tensor({{2, 0, 4}, {5, 1, 3}});
  EXPECT_SAME(x.sum(1, keepdims), {{6}, {9}});
  EXPECT_SAME(x.mean(1, keepdims), {{2}, {3}});
  EXPECT_SAME(x.prod(1, keepdims), {{0}, {15}});
  EXPECT_SAME(x.max(1, keepdims), {{4}, {5}});
  EXPECT_SAME(x.min(1, keepdims), {{0}, {1}});
  EXPECT_SAME(x.argmax(1, keepdims), {{2}, {0}});
  EXPECT_SAME(x.argmin(0, keepdims), {{0, 0, 1}});
  EXPECT_SAME(x.any(1, keepdims), {{1}, {1}});
  EXPECT_SAME(x.all(1, keepdims), {{0}, {1}});
  EXPECT_CLOSE(x.var(1, keepdims), {{4}, {4}});
  EXPECT_CLOSE(x.std(1, keepdims), {{2}, {2}});
}

TEST(Prod, MultipliesAnyNumberOfFactors) {
  int64_t factorial = 1;
  for (int64_t n = 1; n <= 20; ++n) {
    factorial *= n;
    EXPECT_EQ(prod(arange(1, n + 1, 1, uint8)).item<int64_t>(), factorial) << n << " factors";
  }
}

TEST(Prod, HasAGradientWhereAFactorIsZero) {
  const Tensor x = leaf({{5, 0, 7}, {0, 0, 7}, {2, 3, 4}});
  sum(prod(x, 1)).backward();
  EXPECT_SAME(x.grad(), {{0, 35, 0}, {0, 0, 0}, {12, 8, 6}}) << "product / x is 0 / 0 there.";
  for (const Axes& axes : {Axes(0), Axes(-1), all_axes, Axes(Ints())}) {
    EXPECT_GRADIENTS([&](const Tensors& in) { return prod(in[0] / 4, axes); }, {x});
  }
}

TEST(AnyAndAll, CountWhateverIsNotZeroAsTrue) {
  const Tensor x = leaf({{0.25, -0.25}, {NAN, INFINITY}, {0, 256}, {0, -0.0}});
  EXPECT_SAME(any(x, 1), {1, 1, 1, 0});
  EXPECT_SAME(all(x, 1), {1, 1, 0, 0});
  EXPECT_SAME(all(ones({256}, uint8)), 1) << "The count must not wrap round.";
}

TEST(EveryReduction, TakesALoneNumberForARowOfOne) {
  for (const int64_t axis : {0, -1}) {
    EXPECT_SAME(sum(tensor(3.0), axis, keepdims), 3);
    EXPECT_SAME(argmax(tensor(3.0), axis), 0);
  }
  EXPECT_THROW(sum(tensor(3.0), 1), IndexError);
}

}  // namespace
}  // namespace gradus
