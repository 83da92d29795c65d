#include <gradus/clip.hpp>
#include <gradus/module.hpp>
#include <gradus/reduce.hpp>

namespace gradus {

constinit decltype(slots::sum_of_squares) slots::sum_of_squares =
    +[](const Tensor& x, DType dtype) {
      const Tensor wide = x.to(dtype);
      return (wide * wide).sum().realize();
    };

}  // namespace gradus

namespace gradus::optim {
namespace {

// Those that are defined, each once.
Tensors gradients_of(const Tensors& params) {
  Tensors grads;
  for (const Tensor& weight : params) {
    const auto is_own = [&](const Tensor& grad) { return is_same(grad, weight.grad()); };
    if (weight.grad().defined() && std::none_of(grads.begin(), grads.end(), is_own)) {
      grads.push_back(weight.grad());
    }
  }
  return grads;
}

// The sum of the squares of all their numbers, each taken as a multiple of `unit`.
double squares_of(const Tensors& grads, DType dtype, double unit) {
  Tensor squares = zeros({}, dtype);
  for (const Tensor& grad : grads) {
    squares = squares + slots::sum_of_squares(unit == 1 ? grad : grad.to(dtype) / unit, dtype);
  }
  return squares.item();
}

// The length of all of them as one vector. A GPU has no float64, so there we first try without.
double length_of(const Tensors& grads, double unit) {
  const auto is_on_gpu = [](const Tensor& x) { return x.device() != cpu && x.dtype() == float32; };
  if (unit == 1 && std::all_of(grads.begin(), grads.end(), is_on_gpu)) {
    const double squares = squares_of(grads, float32, 1);
    if (squares > 1e-20 && std::isfinite(squares)) return std::sqrt(squares);
  }
  return unit * std::sqrt(squares_of(grads, float64, unit));
}

}  // namespace

double clip_grad_norm_(const Tensors& params, double max_norm) {
  if (!(max_norm >= 0)) throw ValueError("clip_grad_norm_: the limit cannot be {}", max_norm);
  const Tensors grads = gradients_of(params);
  double norm = length_of(grads, 1);
  if (std::isinf(norm)) norm = length_of(grads, 0x1p600);  // perhaps only the squares overflowed
  if (!std::isfinite(norm)) return norm;                   // no factor can mend that
  // One factor for all, so that the direction stays as it was.
  const double factor = max_norm / (norm + 1e-6);
  if (factor < 1) {
    for (const Tensor& grad : grads) grad.assign_(grad * factor);
  }
  return norm;
}

}  // namespace gradus::optim
