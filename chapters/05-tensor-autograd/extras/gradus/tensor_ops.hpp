// Chapter 03's ops again, for tensors. Each gives the same numbers, and records its gradient.
#pragma once

#include <gradus/ops.hpp>
#include <gradus/tensor.hpp>

namespace gradus {

/// Arithmetic, with broadcasting and promotion. A plain number may stand on either side.
Tensor operator+(const Tensor& a, const Tensor& b);
Tensor operator-(const Tensor& a, const Tensor& b);
Tensor operator*(const Tensor& a, const Tensor& b);
Tensor operator/(const Tensor& a, const Tensor& b);
Tensor operator-(const Tensor& x);
Tensor pow(const Tensor& a, const Tensor& b);
Tensor floor_divide(const Tensor& a, const Tensor& b);
Tensor remainder(const Tensor& a, const Tensor& b);

/// Smooth functions of each element.
Tensor exp(const Tensor& x);
Tensor log(const Tensor& x);
Tensor sqrt(const Tensor& x);
Tensor sin(const Tensor& x);
Tensor cos(const Tensor& x);
Tensor tanh(const Tensor& x);
Tensor erf(const Tensor& x);
Tensor norm_cdf(const Tensor& x);
Tensor sigmoid(const Tensor& x);
Tensor silu(const Tensor& x);
Tensor gelu(const Tensor& x, Gelu form = Gelu::exact);

/// Below `safe_floor`, these keep the slope that they have there.
Tensor safe_log(const Tensor& x);
Tensor safe_sqrt(const Tensor& x);

/// At a kink, these have slope 0.
Tensor abs(const Tensor& x);
Tensor sign(const Tensor& x);
Tensor relu(const Tensor& x);
Tensor maximum(const Tensor& x, Scalar low);
Tensor minimum(const Tensor& x, Scalar high);
inline Tensor maximum(Scalar low, const Tensor& x) { return maximum(x, low); }
inline Tensor minimum(Scalar high, const Tensor& x) { return minimum(x, high); }

/// Where the two are equal, each gets half of the gradient.
Tensor maximum(const Tensor& a, const Tensor& b);
Tensor minimum(const Tensor& a, const Tensor& b);

/// The slope is 1 from `low` to `high`, both included.
Tensor clip(const Tensor& x, Scalar low, Scalar high);
/// The gradient goes to the side that was chosen.
Tensor where(const Tensor& condition, const Tensor& a, const Tensor& b);

/// Each of these two is the other's gradient.
Tensor broadcast_to(const Tensor& x, const Shape& shape);
Tensor sum_to(const Tensor& x, const Shape& shape);

/// The matrix product, with vectors and broadcast batches.
Tensor matmul(const Tensor& a, const Tensor& b);

/// These have no gradient: their results are constants.
inline Tensor operator==(const Tensor& a, const Tensor& b) { return a.data() == b.data(); }
inline Tensor operator!=(const Tensor& a, const Tensor& b) { return a.data() != b.data(); }
inline Tensor operator<(const Tensor& a, const Tensor& b) { return a.data() < b.data(); }
inline Tensor operator<=(const Tensor& a, const Tensor& b) { return a.data() <= b.data(); }
inline Tensor operator>(const Tensor& a, const Tensor& b) { return a.data() > b.data(); }
inline Tensor operator>=(const Tensor& a, const Tensor& b) { return a.data() >= b.data(); }
inline Tensor isnan(const Tensor& x) { return isnan(x.data()); }
inline Tensor logical_not(const Tensor& x) { return logical_not(x.data()); }
inline Tensor logical_and(const Tensor& a, const Tensor& b) {
  return logical_and(a.data(), b.data());
}
inline Tensor logical_or(const Tensor& a, const Tensor& b) {
  return logical_or(a.data(), b.data());
}
inline Tensor logical_xor(const Tensor& a, const Tensor& b) {
  return logical_xor(a.data(), b.data());
}
inline Tensor one_hot(const Tensor& indices, int64_t classes, DType dtype = int64) {
  return one_hot(indices.data(), classes, dtype);
}
inline bool allclose(const Tensor& a, const Tensor& b, double rtol = 1e-5, double atol = 1e-8) {
  return allclose(a.data(), b.data(), rtol, atol);
}

namespace slots {

/// `relu` of a tensor. The default's gradient takes two simpler ops.
extern Slot<Tensor(const Tensor& x)> tensor_relu;
/// `gelu` of a tensor. The default puts it together from simpler ops.
extern Slot<Tensor(const Tensor& x, Gelu form)> tensor_gelu;

}  // namespace slots

}  // namespace gradus
