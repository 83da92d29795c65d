#include <gradus/dispatch_floats.hpp>
#include <gradus/plan_reduction.hpp>
#include <gradus/probability.hpp>
#include <gradus/reduce.hpp>

namespace gradus {

Tensor logsumexp(const Tensor& x, const Axes& axes, KeepDims keep) {
  const Reduction plan = plan_reduction("logsumexp", x.shape(), axes, keep);
  const Tensor scores = x.to(floating_type(x.dtype()));
  if (plan.count == 0) return log(sum(scores, axes, keep));

  // An infinite shift would give infinity minus infinity, so the nearest finite one stands in.
  const double most = dispatch_floats(
      scores.dtype(), []<class T>() -> double { return std::numeric_limits<T>::max(); });
  const Tensor shift = clip(max(scores.detach(), axes, keepdims), -most, most);
  return (shift + log(sum(exp(scores - shift), axes, keepdims))).reshape(plan.result);
}

}  // namespace gradus
