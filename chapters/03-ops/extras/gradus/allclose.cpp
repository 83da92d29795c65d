#include <gradus/ops.hpp>

namespace gradus {

bool allclose(const Array& a, const Array& b, double rtol, double atol) {
  broadcast_shapes(a.shape(), b.shape(), "allclose");
  const Array x = a.to(float64);
  const Array y = b.to(float64);
  // An infinity is close only to itself: the tolerance around it would be infinite too.
  const Array close = where(abs(y) == INFINITY, x == y, abs(x - y) <= atol + rtol * abs(y));
  return sum_to(close, {}).item<int64_t>() == close.numel();
}

}  // namespace gradus
