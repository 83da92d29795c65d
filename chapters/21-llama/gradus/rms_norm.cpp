#include <gradus/broadcast.hpp>
#include <gradus/llama_ops.hpp>
#include <gradus/reductions.hpp>

namespace gradus {

Tensor rms_norm(const Tensor& x, const Tensor& gain, double eps) {
  if (x.ndim() == 0 || gain.shape() != Shape{x.size(-1)}) {
    throw ShapeError("rms_norm: an input [..., C] needs a gain [C], but they are {} and {}",
                     x.shape(), gain.shape());
  }
  const Scope scope = lenient_broadcasting();  // one gain serves every row
  // EXERCISE: Bring each row to a size of 1, and then apply the gain.
  const Tensor size = sqrt(mean(x * x, -1, keepdims) + eps);  // [..., 1]
  return x / size * gain;
  // END EXERCISE
}

}  // namespace gradus
