// Floats of 16 bits. Chapter 12 reads them, and here we make them.
//
// With this chapter, arrays can have the dtypes `float16` and `bfloat16`. They can be made, viewed,
// copied and saved. Arithmetic widens them, and its result is `float32`.
#pragma once

#include <gradus/bytes.hpp>

namespace gradus {

/// The nearest bfloat16, or of two that are as near, the one whose last bit is 0. NaN stays NaN.
std::uint16_t to_bfloat16(float x);

/// The same for a float16. From 65,520 on, the nearest is infinity.
std::uint16_t to_float16(float x);

}  // namespace gradus
