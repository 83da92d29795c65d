// The slower products that the demo climbs past on its way to the library's.
#pragma once

#include <gradus/instruction_sets.hpp>
#include <gradus/product.hpp>

namespace gradus::simd {

// Each adds a product to `out`. The rows of b are contiguous, and a whole number of vectors long.
struct ProductRungs {
  using Rung = void (*)(const Product<float>& product);
  Rung dot_products, mixed_rows, mixed_vectors, bare_tiles;
};

}  // namespace gradus::simd
