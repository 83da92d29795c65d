#include <gradus/functional.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

Tensor dropout(const Tensor& x, double p) {
  if (!(p >= 0 && p <= 1)) throw ValueError("dropout: p is a chance from 0 to 1, not {}", p);
  if (p == 0) return x;
  // EXERCISE: Set each element to 0 with chance p, which may be 1. Scale the others up to match.
  const double scale = p < 1 ? 1 / (1 - p) : 0;
  return where(rand(x.shape(), default_dtype(), x.device()) < p, 0, x * scale);
  // END EXERCISE
}

}  // namespace gradus
