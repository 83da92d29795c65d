#include <gradus/map.hpp>
#include <gradus/more_maths.hpp>
#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>
#include <numbers>

namespace gradus {
namespace {

Tensor staircase(const Kernel& kernel, const Tensor& x) {
  if (x.dtype() == boolean) throw DTypeError("{}: works on numbers, not on bool", kernel.name);
  if (!is_floating(x.dtype())) return x.copy();
  return record(kernel.name, map(kernel, x.data()), wrt(x, [](const Tensor& grad) -> Tensor {
                  return zeros(grad.shape(), grad.dtype(), grad.device());
                }));
}

Tensor logarithm(const Kernel& kernel, const Tensor& x, double log_of_base) {
  return record(kernel.name, map(kernel, x.data()),
                wrt(x, [x = saved(x), log_of_base](const Tensor& grad) {
                  return grad / (*x * log_of_base);
                }));
}

}  // namespace

Tensor floor(const Tensor& x) {
  static constexpr Kernel kernel =
      kernel_on<Domain::floats>("floor", [](auto t) { return std::floor(t); });
  return staircase(kernel, x);
}

Tensor ceil(const Tensor& x) {
  static constexpr Kernel kernel =
      kernel_on<Domain::floats>("ceil", [](auto t) { return std::ceil(t); });
  return staircase(kernel, x);
}

Tensor round(const Tensor& x) {
  static constexpr Kernel kernel =
      kernel_on<Domain::floats>("round", [](auto t) { return std::nearbyint(t); });
  return staircase(kernel, x);
}

Tensor log1p(const Tensor& x) {
  static constexpr Kernel kernel =
      kernel_on<Domain::floats>("log1p", [](auto t) { return std::log1p(t); });
  return record("log1p", map(kernel, x.data()),
                wrt(x, [x = saved(x)](const Tensor& grad) { return grad / (1 + *x); }));
}

Tensor expm1(const Tensor& x) {
  static constexpr Kernel kernel =
      kernel_on<Domain::floats>("expm1", [](auto t) { return std::expm1(t); });
  return record("expm1", map(kernel, x.data()),
                wrt(x, [](const Tensor& grad, const Tensor& y) { return grad * (y + 1); }));
}

Tensor log2(const Tensor& x) {
  static constexpr Kernel kernel =
      kernel_on<Domain::floats>("log2", [](auto t) { return std::log2(t); });
  return logarithm(kernel, x, std::numbers::ln2);
}

Tensor log10(const Tensor& x) {
  static constexpr Kernel kernel =
      kernel_on<Domain::floats>("log10", [](auto t) { return std::log10(t); });
  return logarithm(kernel, x, std::numbers::ln10);
}

}  // namespace gradus
