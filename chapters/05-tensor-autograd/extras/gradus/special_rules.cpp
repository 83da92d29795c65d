#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>
#include <numbers>

namespace gradus {

Tensor safe_log(const Tensor& x) {
  return record("safe_log", safe_log(x.data()), wrt(x, [x = saved(x)](const Tensor& grad) {
                  return grad / maximum(*x, safe_floor);
                }));
}

Tensor safe_sqrt(const Tensor& x) {
  return record("safe_sqrt", safe_sqrt(x.data()), wrt(x, [](const Tensor& grad, const Tensor& y) {
                  return grad / (2 * maximum(y, safe_floor));
                }));
}

Tensor erf(const Tensor& x) {
  return record("erf", erf(x.data()), wrt(x, [x = saved(x)](const Tensor& grad) {
                  return grad * exp(-x * x) * (2 * std::numbers::inv_sqrtpi);
                }));
}

Tensor norm_cdf(const Tensor& x) {
  // The slope is the bell curve.
  return record("norm_cdf", norm_cdf(x.data()), wrt(x, [x = saved(x)](const Tensor& grad) {
                  return grad * exp(x * x / -2) / std::sqrt(2 * std::numbers::pi);
                }));
}

}  // namespace gradus
