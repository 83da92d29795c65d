// Keeping one bad batch from throwing the weights far off.
#pragma once

#include <gradus/slot.hpp>
#include <gradus/tensor.hpp>

namespace gradus::optim {

/// Finds the `norm`, or length, of all the gradients of `params` as one long vector, and scales
/// them by `max_norm / (norm + 1e-6)` if that is below 1. Returns the norm. A tied weight counts
/// once. If the norm is NaN or infinite, the gradients are left alone.
double clip_grad_norm_(const Tensors& params, double max_norm);

}  // namespace gradus::optim

namespace gradus::slots {

/// The sum of the squares of the constant `x`, worked out in `dtype`.
extern Slot<Tensor(const Tensor& x, DType dtype)> sum_of_squares;

}  // namespace gradus::slots
