// Keeping steps the right size.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus::optim {

/// A factor for the rate, as a function of the step alone, so that a resumed run needs no state.
struct Schedule {
  int64_t warmup = 0;  ///< over these first steps it rises in equal steps, from 1/warmup to 1
  int64_t total = 0;   ///< from step `warmup` to this it falls along half a cosine; 0 for never
  double floor = 0;    ///< what it falls to, and then stays at

  /// The factor for step number `step`, counting from 0.
  double operator()(int64_t step) const;
};

/// Finds the `norm`, or length, of all the gradients of `params` as one long vector, and scales
/// them by `max_norm / (norm + 1e-6)` if that is below 1. Returns the norm. A tied weight counts
/// once. If the norm is NaN or infinite, the gradients are left alone.
double clip_grad_norm_(const Tensors& params, double max_norm);

}  // namespace gradus::optim
