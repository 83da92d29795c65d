#include <gradus/record.hpp>
#include <gradus/tensor_ops.hpp>
#include <numbers>

namespace gradus {
namespace {

Tensor plain_relu(const Tensor& x) {
  return record("relu", relu(x.data()),
                wrt(x, [](const Tensor& grad, const Tensor& y) { return where(y == 0, 0, grad); }));
}

// Made of recorded ops, so it needs no rule of its own.
Tensor composed_gelu(const Tensor& x, Gelu form) {
  if (form == Gelu::exact) return x * norm_cdf(x);
  const double scale = std::sqrt(2 / std::numbers::pi);
  return x * (1 + tanh(scale * (x + 0.044715 * x * x * x))) / 2;
}

}  // namespace

Tensor sigmoid(const Tensor& x) {
  return record("sigmoid", sigmoid(x.data()),
                wrt(x, [](const Tensor& grad, const Tensor& y) { return grad * y * (1 - y); }));
}

Tensor silu(const Tensor& x) {
  return record("silu", silu(x.data()), wrt(x, [x = saved(x)](const Tensor& grad) {
                  const Tensor s = sigmoid(x);
                  return grad * s * (1 + x * (1 - s));
                }));
}

constinit Slot<Tensor(const Tensor&)> slots::tensor_relu = plain_relu;
constinit Slot<Tensor(const Tensor&, Gelu)> slots::tensor_gelu = composed_gelu;

Tensor relu(const Tensor& x) { return slots::tensor_relu(x); }
Tensor gelu(const Tensor& x, Gelu form) { return slots::tensor_gelu(x, form); }

}  // namespace gradus
