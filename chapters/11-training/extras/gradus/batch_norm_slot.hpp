// Where Part III can do chapter 17's batch norm as one op.
#pragma once

#include <gradus/slot.hpp>
#include <gradus/tensor.hpp>

namespace gradus {

/// A batch norm's result in training, and each channel's mean and variance.
struct Normalised {
  Tensor y;        ///< with its history
  Array mean;      ///< [C]
  Array variance;  ///< [C], which divides by n
};

namespace slots {

/// A batch norm of `x` [N, C, H, W] as one op. It may decline with an undefined `y`, and by default
/// always does.
extern Slot<Normalised(const Tensor& x, const Tensor& weight, const Tensor& bias, double eps)>
    batch_norm;

}  // namespace slots

}  // namespace gradus
