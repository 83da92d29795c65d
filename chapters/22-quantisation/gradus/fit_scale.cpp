#include <gradus/weight_blocks.hpp>

namespace gradus {

Fit fit_scale(const Weights& weights, const Weights& whole_numbers) {
  // EXERCISE: Find where the error's slope with respect to the scale is 0, and the error there.
  float above = 0;
  float below = 0;
  for (int i = 0; i < block_size; ++i) {
    const float w = weights[i], q = whole_numbers[i];
    above += w * w * w * q;
    below += w * w * q * q;
  }
  Fit fit{below > 0 ? above / below : 0, 0};
  for (int i = 0; i < block_size; ++i) {
    const float miss = weights[i] * (weights[i] - fit.scale * whole_numbers[i]);
    fit.error += miss * miss;
  }
  return fit;
  // END EXERCISE
}

}  // namespace gradus
