// What the vector code of this chapter shows to the rest of the library.
#pragma once

#include <gradus/instruction_sets.hpp>
#include <gradus/lattice_product.hpp>

namespace gradus::simd {

// The extents of a block: a slab of `b` this deep and this wide stays in the second-level cache.
inline constexpr int64_t block_depth = 256;
inline constexpr int64_t block_bytes_across = 2048;
// This many rows of `a` are packed at a time, if they need it.
inline constexpr int64_t block_height = 48;

inline constexpr int64_t scratch_bytes =
    block_depth * (block_bytes_across + block_height * int64_t{sizeof(double)});

template <class T>
struct ProductLoops {
  // Any product, given `scratch_bytes` of room to pack in.
  void (*blocked)(const Product<T>& product, T* scratch);
  // One whose `b` has contiguous rows, or whose `b` has contiguous columns and `a` contiguous rows.
  void (*thin)(const Product<T>& product);
};

struct MatmulTable {
  ProductLoops<float> floats;
  ProductLoops<double> doubles;
  // Given room for 64 floats for each row of `b`.
  void (*lattice)(const LatticeProduct& product, float* scratch);
};

}  // namespace gradus::simd
