// Reductions that are put together from the others, and so need no loop and no rule of their own.
#include <gradus/plan_reduction.hpp>
#include <gradus/reduce.hpp>

namespace gradus {
namespace {

// Multiplies one half of each row by the other, again and again. The well-known rule, product / x,
// fails where x is 0; the product rule does not.
Tensor multiply_out(const Tensor& rows) {
  const int64_t count = rows.size(1);
  if (count == 0) return sum(rows, 1, keepdims) + 1;
  if (count == 1) return rows.copy();
  const int64_t half = count / 2;
  const Tensor product = multiply_out(rows.narrow(1, 0, half) * rows.narrow(1, half, half));
  return count % 2 == 0 ? product : product * rows.narrow(1, -1, 1);
}

// Where in its row of the reduction each element of `best` first occurs.
Tensor first_position(const Tensor& x, const Tensor& best, const Reduction& plan) {
  const Tensor won = as_rows(logical_or(x == best, isnan(x)), plan);
  return min(where(won, arange(plan.count).unsqueeze(0), plan.count), 1).reshape(plan.result);
}

}  // namespace

Tensor prod(const Tensor& x, const Axes& axes, KeepDims keep) {
  const Reduction plan = plan_reduction("prod", x.shape(), axes, keep);
  const Tensor factors = is_floating(x.dtype()) ? x : x.to(int64);
  return multiply_out(as_rows(factors, plan)).reshape(plan.result);
}

Tensor argmax(const Tensor& x, const Axes& axes, KeepDims keep) {
  const Reduction plan = plan_choice("argmax", x.shape(), axes, keep);
  return first_position(x, max(x.detach(), axes, keepdims), plan);
}

Tensor argmin(const Tensor& x, const Axes& axes, KeepDims keep) {
  const Reduction plan = plan_choice("argmin", x.shape(), axes, keep);
  return first_position(x, min(x.detach(), axes, keepdims), plan);
}

Tensor any(const Tensor& x, const Axes& axes, KeepDims keep) {
  const Reduction plan = plan_reduction("any", x.shape(), axes, keep);
  return sum(x.to(boolean), plan.axes, keep) > 0;
}

Tensor all(const Tensor& x, const Axes& axes, KeepDims keep) {
  const Reduction plan = plan_reduction("all", x.shape(), axes, keep);
  return sum(x.to(boolean), plan.axes, keep) == plan.count;
}

}  // namespace gradus
