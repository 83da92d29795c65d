#include <gradus/weight_blocks.hpp>

namespace gradus {

float block_dot(const Block8& block, const float* x) {
  // EXERCISE: Make no array of weights.
  float sum = 0;
  for (int i = 0; i < block_size; ++i) sum += block.steps[i] * x[i];
  return from_float16(block.scale) * sum;
  // END EXERCISE
}

float block_dot(const Block4& block, const Levels& levels, const float* x) {
  // EXERCISE: The same, with two weights from each byte.
  float sum = 0;
  for (int i = 0; i < 16; ++i) {
    sum += levels[block.pairs[i] & 15] * x[i] + levels[block.pairs[i] >> 4] * x[i + 16];
  }
  return from_float16(block.scale) * sum;
  // END EXERCISE
}

}  // namespace gradus
