// What the vector code of this chapter shows to the rest of the library.
#pragma once

#include <gradus/instruction_sets.hpp>
#include <gradus/packed.hpp>

namespace gradus::simd {

// Both are for rows that are a multiple of 32 long.
struct PackedTable {
  void (*dots)(PackedRows w, const float* x, float* out);
  void (*unpack)(PackedRows w, float* out);
};

}  // namespace gradus::simd
