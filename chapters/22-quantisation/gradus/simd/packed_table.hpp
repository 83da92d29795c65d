// What the vector code of this chapter shows to the rest of the library.
#pragma once

#include <gradus/instruction_sets.hpp>
#include <gradus/packing.hpp>

namespace gradus::simd {

struct PackedTable {
  // These two are for rows that are a multiple of 32 long.
  void (*dots)(PackedRows w, const float* x, float* out);
  void (*unpack)(PackedRows w, float* out);
  void (*rms_norm)(const float* x, const float* gain, double eps, float* y, int64_t count);
  void (*rms_norm_rule)(const float* x, const float* gain, double eps, const float* grad,
                        float* x_grad, int64_t count);
  void (*turn_row)(const float* x, const float* cos, const float* sin, float* y, int64_t pairs);
};

}  // namespace gradus::simd
