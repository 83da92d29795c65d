#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>

namespace gradus {

Tensor exp(const Tensor& x) {
  return record("exp", exp(x.data()),
                wrt(x, [](const Tensor& grad, const Tensor& y) { return grad * y; }));
}

Tensor log(const Tensor& x) {
  return record("log", log(x.data()),
                wrt(x, [x = saved(x)](const Tensor& grad) { return grad / x; }));
}

Tensor sqrt(const Tensor& x) {
  return record("sqrt", sqrt(x.data()),
                wrt(x, [](const Tensor& grad, const Tensor& y) { return grad / (2 * y); }));
}

Tensor sin(const Tensor& x) {
  return record("sin", sin(x.data()),
                wrt(x, [x = saved(x)](const Tensor& grad) { return grad * cos(x); }));
}

Tensor cos(const Tensor& x) {
  return record("cos", cos(x.data()),
                wrt(x, [x = saved(x)](const Tensor& grad) { return -grad * sin(x); }));
}

Tensor tanh(const Tensor& x) {
  // d tanh(x) = 1 - tanh(x)^2, and y already holds tanh(x).
  return record("tanh", tanh(x.data()),
                wrt(x, [](const Tensor& grad, const Tensor& y) { return grad * (1 - y * y); }));
}

}  // namespace gradus
