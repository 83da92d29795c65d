#include <gradus/plan_reduction.hpp>
#include <gradus/record.hpp>
#include <gradus/reduce.hpp>

namespace gradus {
namespace {

constexpr auto larger = [](auto a, auto b) { return a > b || std::isnan(a) ? a : b; };
constexpr auto smaller = [](auto a, auto b) { return a < b || std::isnan(a) ? a : b; };

// The gradient of x, given that of `best`, which holds its extremes in the kept shape.
Tensor share_among_winners(const Tensor& grad, const Tensor& x, const Tensor& best) {
  // EXERCISE: An element wins if it equals its extreme or is NaN. The winners share `grad`, which
  // | has the shape of `best`, evenly. All the others get exactly 0. You are not told the
  // | axes, but the shape of `best` is enough to count the winners.
  const Tensor won = logical_or(x == best, isnan(x));
  return where(won, grad / sum_to(won, best.shape()), 0);
  // END EXERCISE
}

Tensor extreme(std::string_view op, const FoldLoops& loops, const Tensor& x, const Axes& axes,
               KeepDims keep) {
  const Reduction plan = plan_choice(op, x.shape(), axes, keep);
  const Tensor best = record(op, fold(loops, x.data(), plan.kept),
                             wrt(x, [x = saved(x)](const Tensor& grad, const Tensor& y) {
                               return share_among_winners(grad, x, y);
                             }));
  return keep == keepdims ? best : best.reshape(plan.result);
}

}  // namespace

constinit FoldLoops slots::max = fold_with(larger, "max");
constinit FoldLoops slots::min = fold_with(smaller, "min");

Tensor max(const Tensor& x, const Axes& axes, KeepDims keep) {
  return extreme("max", slots::max, x, axes, keep);
}

Tensor min(const Tensor& x, const Axes& axes, KeepDims keep) {
  return extreme("min", slots::min, x, axes, keep);
}

}  // namespace gradus
