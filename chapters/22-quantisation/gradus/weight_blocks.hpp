// 32 weights that share a scale. Each is kept as a small whole number, and is worth that times
// the scale. The layouts are those of a GGUF file.
#pragma once

#include <array>
#include <gradus/halves.hpp>

namespace gradus {

/// How many weights share a scale.
inline constexpr int block_size = 32;

/// So many floats.
using Weights = std::array<float, block_size>;

/// Eight bits a weight, in 34 bytes.
struct Block8 {
  std::uint16_t scale;            ///< a float16
  std::int8_t steps[block_size];  ///< from -127 to 127
};

/// The scale is the largest size of any weight, over 127. Each weight becomes the nearest whole
/// number of those, before the scale is rounded to 16 bits. If all are 0, so are all the steps.
Block8 pack8(const Weights& weights);
/// What a block stands for.
Weights unpack8(const Block8& block);

/// The sixteen whole numbers that four bits can stand for, from the least up.
using Levels = std::array<std::int8_t, 16>;
/// Evenly spaced.
inline constexpr Levels even_levels = {-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7};
/// Close together near 0, where most weights are.
inline constexpr Levels bell_levels = {-127, -104, -83, -65, -49, -35, -22, -10,
                                       1,    13,   25,  38,  53,  69,  89,  113};

/// Four bits a weight, in 18 bytes. The bits are the number of a level, from 0 to 15.
struct Block4 {
  std::uint16_t scale;  ///< a float16, which may be negative
  std::uint8_t
      pairs[block_size / 2];  ///< byte i has weight i in its low half, and i + 16 in its high
};

/// For each weight, the number of the level that is nearest to weight / `scale`. With a scale of 0,
/// every weight counts as 0.
std::array<int, block_size> nearest_levels(const Weights& weights, float scale,
                                           const Levels& levels);

/// A block with this scale, and the `nearest_levels`.
Block4 pack4(const Weights& weights, float scale, const Levels& levels);
/// What a block stands for.
Weights unpack4(const Block4& block, const Levels& levels);

/// The scale that puts the weight of the largest size exactly on the first level.
float plain_scale(const Weights& weights, const Levels& levels);

/// A scale, and the error that it leaves.
struct Fit {
  float scale, error;
};

/// Given the whole number q that each weight w has become, the scale s with the least error, which
/// is the sum of w² (w - s q)². If every scale leaves the same error, it is 0.
Fit fit_scale(const Weights& weights, const Weights& whole_numbers);

/// The best `fit_scale` among the roundings that `plain_scale` and some scales near it give.
float best_scale(const Weights& weights, const Levels& levels);

/// The dot product of what a block stands for with 32 floats, which multiplies by the scale once.
float block_dot(const Block8& block, const float* x);
float block_dot(const Block4& block, const Levels& levels, const float* x);

}  // namespace gradus
