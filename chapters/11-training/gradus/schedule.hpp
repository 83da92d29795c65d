// A rate that changes as training goes on.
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

}  // namespace gradus::optim
