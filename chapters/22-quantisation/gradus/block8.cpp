#include <algorithm>
#include <cmath>
#include <gradus/weight_blocks.hpp>

namespace gradus {

Block8 pack8(const Weights& weights) {
  // EXERCISE: Find the scale, and round each weight with std::round. to_float16 makes the bits
  // | of the scale.
  float largest = 0;
  for (const float weight : weights) largest = std::max(largest, std::abs(weight));
  Block8 block{to_float16(largest / 127), {}};
  for (int i = 0; i < block_size && largest > 0; ++i) {
    block.steps[i] = static_cast<std::int8_t>(std::round(weights[i] / largest * 127));
  }
  return block;
  // END EXERCISE
}

Weights unpack8(const Block8& block) {
  // EXERCISE: Chapter 12's from_float16 reads the scale.
  const float scale = from_float16(block.scale);
  Weights weights{};
  for (int i = 0; i < block_size; ++i) weights[i] = scale * block.steps[i];
  return weights;
  // END EXERCISE
}

}  // namespace gradus
