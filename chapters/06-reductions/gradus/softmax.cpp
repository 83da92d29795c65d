#include <gradus/probability.hpp>
#include <gradus/reduce.hpp>

namespace gradus {
namespace {

Tensor composed_softmax(const Tensor& x, int64_t axis) {
  // EXERCISE: exp(x), scaled to add up to 1 along `axis`. Scores of 1000 must not overflow.
  // Taking one number off all the scores changes no probability, so it needs no gradient either.
  // With the largest taken off, no exp exceeds 1.
  const Tensor weights = exp(x - max(x.detach(), axis, keepdims));
  return weights / sum(weights, axis, keepdims);
  // END EXERCISE
}

Tensor composed_log_softmax(const Tensor& x, int64_t axis) {
  // EXERCISE: The log of that, which must stay finite where the probability itself rounds to 0.
  const Tensor shifted = x - max(x.detach(), axis, keepdims);
  return shifted - log(sum(exp(shifted), axis, keepdims));
  // END EXERCISE
}

}  // namespace

constinit Slot<Tensor(const Tensor&, int64_t)> slots::softmax = composed_softmax;
constinit Slot<Tensor(const Tensor&, int64_t)> slots::log_softmax = composed_log_softmax;

Tensor softmax(const Tensor& x, int64_t axis) {
  if (x.ndim() == 0) return softmax(x.unsqueeze(0), axis).squeeze();
  axis = wrap_axis(axis, x.ndim(), "softmax");
  const Tensor scores = x.to(floating_type(x.dtype()));
  return x.numel() == 0 ? scores.copy() : slots::softmax(scores, axis);
}

Tensor log_softmax(const Tensor& x, int64_t axis) {
  if (x.ndim() == 0) return log_softmax(x.unsqueeze(0), axis).squeeze();
  axis = wrap_axis(axis, x.ndim(), "log_softmax");
  const Tensor scores = x.to(floating_type(x.dtype()));
  return x.numel() == 0 ? scores.copy() : slots::log_softmax(scores, axis);
}

}  // namespace gradus
