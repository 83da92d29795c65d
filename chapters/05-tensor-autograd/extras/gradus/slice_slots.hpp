// Where chapter 16 spares a small slice's gradient its array of zeros.
#pragma once

#include <functional>
#include <gradus/slot.hpp>
#include <gradus/tensor.hpp>

namespace gradus {

/// Gives a view of the same part of any array of the right shape.
using Pick = std::function<Array(const Array&)>;

namespace slots {

/// The view that `pick` takes of `x`, with its history.
extern Slot<Tensor(const Tensor& x, const Pick& pick)> take_part;
/// The sum of two gradients of one node.
extern Slot<Tensor(Tensor total, const Tensor& part)> add_gradients;

}  // namespace slots

}  // namespace gradus
