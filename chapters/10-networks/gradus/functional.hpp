// What the layers compute, as plain functions of their inputs and their weights.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus {

/// `x` [..., in] times the transpose of `weight` [out, in], plus `bias` [out] if that is defined.
Tensor linear(const Tensor& x, const Tensor& weight, const Tensor& bias = {});

/// Shifts and scales `x` to mean 0 and variance 1 over its last axes, which must have `shape`. The
/// variance divides by n, and has `eps` added. Then come `weight` and `bias`, if they are defined.
Tensor layer_norm(const Tensor& x, const Shape& shape, const Tensor& weight = {},
                  const Tensor& bias = {}, double eps = 1e-5);

/// Sets each element to 0 with chance `p`, and scales up the others so that the mean is unchanged.
Tensor dropout(const Tensor& x, double p = 0.5);

namespace slots {

/// `linear`, once the shapes are known to fit.
extern Slot<Tensor(const Tensor& x, const Tensor& weight, const Tensor& bias)> linear;
/// `layer_norm` of each row of the floats `x` [N, D]. `weight` and `bias` are [D] or undefined.
extern Slot<Tensor(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps)>
    layer_norm;

}  // namespace slots

}  // namespace gradus
