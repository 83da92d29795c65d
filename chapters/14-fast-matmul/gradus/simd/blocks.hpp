// The loops around the micro-kernel, which see to it that what it reads is in the cache.
#pragma once

#include <simd/copy_matrix.hpp>
#include <simd/matmul_table.hpp>
#include <simd/tile.hpp>

namespace gradus::simd {
namespace {

template <class T>
constexpr int64_t panel_width = int64_t{tile_vectors} * lanes<T>;

// A block of b, cut into panels that are each one tile wide.
template <class T>
struct Panels {
  const T* first;
  int64_t depth;
  int64_t row_step;    // within a panel
  int64_t panel_step;  // from one to the next

  Matrix<const T> from_column(int64_t j) const {
    return {first + j / panel_width<T> * panel_step, depth, panel_width<T>, row_step, 1};
  }
};

// Copies b so that the micro-kernel reads each panel straight through, from its start to its end.
template <class T>
Panels<T> pack(const Matrix<const T>& b, T* scratch) {
  constexpr int64_t width = panel_width<T>;
  for (int64_t j = 0; j < b.columns; j += width) {
    T* panel = scratch + j * b.rows;
    if (b.columns - j < width) std::memset(panel, 0, b.rows * width * sizeof(T));
    copy_matrix(b.block(0, j, b.rows, width), panel, width);
  }
  return {scratch, b.rows, width, b.rows * width};
}

// A small block of whole vectors is as good as packed.
template <class T>
Panels<T> panels_of(const Matrix<const T>& b, T* scratch) {
  const bool is_small = b.row_step > 0 && b.rows * b.row_step * sizeof(T) <= 32768;
  if (b.column_step != 1 || b.columns % lanes<T> != 0 || !is_small) return pack(b, scratch);
  return {b.first, b.rows, b.row_step, panel_width<T>};
}

// Six rows of a stay in the nearest cache while all the panels go by.
template <class T>
void multiply_tiles(Matrix<T> out, Matrix<const T> a, const Panels<T>& b, Output output) {
  for (int64_t i = 0; i < out.rows; i += tile_rows) {
    for (int64_t j = 0; j < out.columns; j += panel_width<T>) {
      multiply_any_tile<T>({out.block(i, j, tile_rows, panel_width<T>),
                            a.block(i, 0, tile_rows, a.columns), b.from_column(j), output});
    }
  }
}

// A product whose b is one block.
template <class T>
void multiply_block(const Product<T>& p, T* scratch) {
  const Panels<T> b = panels_of(p.b, scratch);
  T* packed_a = scratch + block_depth * block_bytes_across / sizeof(T);
  for (int64_t i = 0; i < p.out.rows; i += block_height) {
    Matrix<const T> a = p.a.block(i, 0, block_height, p.a.columns);
    // The rows of a are read where they lie, unless the numbers in them are far apart.
    if (a.column_step * int64_t{sizeof(T)} >= 1024) {
      copy_matrix(a.transposed(), packed_a, block_height);
      a = {packed_a, a.rows, a.columns, 1, block_height};
    }
    multiply_tiles(p.out.block(i, 0, block_height, p.out.columns), a, b, p.output);
  }
}

template <class T>
[[gnu::flatten]] void multiply_blocked(const Product<T>& p, T* scratch) {
  constexpr int64_t width = block_bytes_across / sizeof(T);
  // Slabs of equal depth, so that the last is not a sliver.
  const int64_t slabs = (p.a.columns + block_depth - 1) / block_depth;
  const int64_t depth = (p.a.columns + slabs - 1) / slabs;
  for (int64_t j = 0; j < p.out.columns; j += width) {
    for (int64_t k = 0; k < p.a.columns; k += depth) {
      multiply_block<T>({p.out.block(0, j, p.out.rows, width), p.a.block(0, k, p.a.rows, depth),
                         p.b.block(k, j, depth, width), k == 0 ? p.output : Output::add_to},
                        scratch);
    }
  }
}

}  // namespace
}  // namespace gradus::simd
