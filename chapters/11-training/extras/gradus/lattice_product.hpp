// The product at the heart of chapter 17's convolution, which Part III makes fast.
#pragma once

#include <gradus/product.hpp>
#include <span>

namespace gradus {

/// A matrix that is never laid out: its element (i, k) is `first[rows[i] + columns[k]]`.
struct Lattice {
  const float* first;                ///< where the offsets count from
  std::span<const int64_t> rows;     ///< an offset for each row
  std::span<const int64_t> columns;  ///< and one for each column
};

/// `count` products of a lattice [n, k] and the same `b` [k, m]. No extent is 0.
struct LatticeProduct {
  float* out;                         ///< gets each product, transposed
  Lattice a;                          ///< the first
  Matrix<const float> b;              ///< with any steps
  int64_t out_step;                   ///< from one of the m rows of `out` to the next
  Output output = Output::overwrite;  ///< what becomes of the numbers there
  int64_t count = 1;                  ///< how many
  int64_t next_a = 0;                 ///< how far each lattice's `first` is from the last one's
  int64_t next_out = 0;               ///< and each product
};

namespace slots {

/// Computes those products.
extern Slot<void(const LatticeProduct&)> lattice_product;

}  // namespace slots

}  // namespace gradus
