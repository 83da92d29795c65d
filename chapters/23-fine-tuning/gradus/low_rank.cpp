#include <gradus/functional.hpp>
#include <gradus/lora.hpp>

namespace gradus::nn {

Tensor LowRank::forward(const Tensor& x) {
  // EXERCISE: What `frozen` makes of x [..., in], plus the correction. Chapter 10's linear(x, w)
  // | multiplies by the transpose of w.
  return frozen->forward(x) + linear(scale * linear(x, a), b);
  // END EXERCISE
}

Tensor LowRank::numbers() const {
  // EXERCISE: The one matrix [out, in] that does the same.
  return frozen->numbers() + scale * matmul(b, a);
  // END EXERCISE
}

}  // namespace gradus::nn
