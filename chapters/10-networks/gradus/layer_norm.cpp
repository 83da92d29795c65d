#include <gradus/functional.hpp>
#include <gradus/reduce.hpp>

namespace gradus {
namespace {

Tensor composed_layer_norm(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps) {
  // EXERCISE: Normalise each row of x [N, D]. Then apply whichever of weight and bias is defined.
  const Tensor rough = x - x.mean(1, keepdims);
  // The mean was rounded, and in a row that hardly varies the division would magnify the error.
  const Tensor centred = rough - rough.detach().mean(1, keepdims);
  Tensor y = centred / sqrt(mean(centred * centred, 1, keepdims) + eps);
  if (weight.defined()) y = y * weight;
  if (bias.defined()) y = y + bias;
  return y;
  // END EXERCISE
}

// A weight or a bias as one row.
Tensor checked_row(const Tensor& weight, const Shape& shape) {
  if (weight.defined() && weight.shape() != shape) {
    throw ShapeError("layer_norm: the weight and the bias must have shape {}, not {}", shape,
                     weight.shape());
  }
  return weight.defined() && weight.ndim() != 1 ? weight.flatten() : weight;
}

}  // namespace

constinit Slot<Tensor(const Tensor&, const Tensor&, const Tensor&, double)> slots::layer_norm =
    composed_layer_norm;

Tensor layer_norm(const Tensor& x, const Shape& shape, const Tensor& weight, const Tensor& bias,
                  double eps) {
  const int64_t leading = x.ndim() - std::ssize(shape);
  if (shape.empty() || leading < 0 ||
      Shape(x.shape().begin() + leading, x.shape().end()) != shape) {
    throw ShapeError("layer_norm: shape {} does not end in {}", x.shape(), shape);
  }
  if (!(eps >= 0)) throw ValueError("layer_norm: eps cannot be {}", eps);
  const Scope scope = lenient_broadcasting();
  const int64_t count = numel(Shape(x.shape().begin(), x.shape().begin() + leading));
  const Tensor rows = x.to(floating_type(x.dtype())).reshape({count, numel(shape)});
  return slots::layer_norm(rows, checked_row(weight, shape), checked_row(bias, shape), eps)
      .reshape(x.shape());
}

}  // namespace gradus
