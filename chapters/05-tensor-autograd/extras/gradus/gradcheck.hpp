// Checking gradient rules against nudging.
#pragma once

#include <functional>
#include <gradus/tensor.hpp>

namespace gradus {

/// A function of several tensors.
using TensorFunction = std::function<Tensor(const Tensors&)>;

/// Throws a `GradError` unless the gradients of `function` at `inputs` agree with finite
/// differences. It works on float64 copies of the floating inputs, and passes the others as they
/// are. Stay away from kinks, where nudging finds the mean of two slopes.
void gradcheck(const TensorFunction& function, const Tensors& inputs, double tolerance = 1e-6);

/// The same for the gradients of its gradients.
void gradgradcheck(const TensorFunction& function, const Tensors& inputs, double tolerance = 1e-6);

namespace detail {

// What `output.backward(seed)` would add to each of `leaves`. The pass is itself recorded, unless
// that is switched off.
Tensors slopes_at(const Tensors& leaves, const Tensor& output, const Tensor& seed);

}  // namespace detail

}  // namespace gradus
