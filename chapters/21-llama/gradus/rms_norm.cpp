#include <gradus/broadcast.hpp>
#include <gradus/llama_ops.hpp>
#include <gradus/promote.hpp>
#include <gradus/reductions.hpp>

namespace gradus {
namespace {

Tensor composed_rms_norm(const Tensor& x, const Tensor& gain, double eps) {
  const Scope scope = lenient_broadcasting();  // one gain serves every row
  // EXERCISE: Bring each row of x [..., C] to a size of 1, and then apply the gain [C].
  const Tensor size = sqrt(mean(x * x, -1, keepdims) + eps);  // [..., 1]
  return x / size * gain;
  // END EXERCISE
}

}  // namespace

constinit decltype(slots::rms_norm) slots::rms_norm = composed_rms_norm;

Tensor rms_norm(const Tensor& x, const Tensor& gain, double eps) {
  if (x.ndim() == 0 || gain.shape() != Shape{x.size(-1)}) {
    throw ShapeError("rms_norm: an input [..., C] needs a gain [C], but they are {} and {}",
                     x.shape(), gain.shape());
  }
  return slots::rms_norm(x.to(floating_type(x.dtype())), gain, eps);
}

}  // namespace gradus
