#include <algorithm>
#include <cmath>
#include <gradus/weight_blocks.hpp>

namespace gradus {

float plain_scale(const Weights& weights, const Levels& levels) {
  const auto is_smaller = [](float a, float b) { return std::abs(a) < std::abs(b); };
  return *std::max_element(weights.begin(), weights.end(), is_smaller) / levels[0];
}

float best_scale(const Weights& weights, const Levels& levels) {
  const float plain = plain_scale(weights, levels);
  Fit best{plain, INFINITY};
  for (int nudge = -7; nudge <= 7; ++nudge) {
    const auto numbers = nearest_levels(weights, plain * (1 + nudge / 100.0f), levels);
    Weights whole_numbers{};
    for (int i = 0; i < block_size; ++i) whole_numbers[i] = levels[numbers[i]];
    const Fit fit = fit_scale(weights, whole_numbers);
    if (fit.error < best.error) best = fit;
  }
  return best.scale;
}

}  // namespace gradus
