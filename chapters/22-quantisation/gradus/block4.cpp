#include <gradus/weight_blocks.hpp>

namespace gradus {

std::array<int, block_size> nearest_levels(const Weights& weights, float scale,
                                           const Levels& levels) {
  Weights wanted{};
  for (int i = 0; i < block_size && scale != 0; ++i) wanted[i] = weights[i] / scale;
  // EXERCISE: The number, from 0 to 15, of the level that is nearest to each of `wanted`.
  // A level's number is how many of the boundaries between levels lie below it. Counting them
  // needs no branch, so the compiler can do several weights at once.
  std::array<int, block_size> numbers{};
  for (int level = 1; level < 16; ++level) {
    const float boundary = (levels[level - 1] + levels[level]) / 2.0f;
    for (int i = 0; i < block_size; ++i) numbers[i] += wanted[i] > boundary;
  }
  return numbers;
  // END EXERCISE
}

Block4 pack4(const Weights& weights, float scale, const Levels& levels) {
  // EXERCISE: Put two of the nearest_levels in each byte, as gradus/weight_blocks.hpp says.
  const std::array<int, block_size> numbers = nearest_levels(weights, scale, levels);
  Block4 block{to_float16(scale), {}};
  for (int i = 0; i < 16; ++i) block.pairs[i] = numbers[i] | (numbers[i + 16] << 4);
  return block;
  // END EXERCISE
}

Weights unpack4(const Block4& block, const Levels& levels) {
  // EXERCISE: Take each byte apart, and look its halves up.
  const float scale = from_float16(block.scale);
  Weights weights{};
  for (int i = 0; i < 16; ++i) {
    weights[i] = scale * levels[block.pairs[i] & 15];
    weights[i + 16] = scale * levels[block.pairs[i] >> 4];
  }
  return weights;
  // END EXERCISE
}

}  // namespace gradus
