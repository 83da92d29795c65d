// The micro-kernel: one tile of the result, kept in registers from its first term to its last.
#pragma once

#include <gradus/product.hpp>
#include <simd/vec.hpp>

namespace gradus::simd {
namespace {

// A tile takes 24 registers of 32, or 12 of 16. The others hold a row of b and a number of a.
constexpr int tile_rows = 6;
#if defined(__AVX512F__) || defined(__aarch64__)
constexpr int tile_vectors = 4;
#else
constexpr int tile_vectors = 2;
#endif

// Puts the sums into `out`, which at the edges is smaller than they are.
template <class T, int vectors>
void write_tile(const Vec<T> (&sums)[tile_rows][vectors], Matrix<T> out, Output output) {
#pragma GCC unroll 6
  for (int i = 0; i < tile_rows; ++i) {
    if (i >= out.rows) break;
#pragma GCC unroll 4
    for (int v = 0; v < vectors; ++v) {
      T* to = out.first + i * out.row_step + v * lanes<T>;
      const int64_t n = v + 1 < vectors ? lanes<T> : out.columns - v * lanes<T>;
      store(to, output == Output::add_to ? load(to, n) + sums[i][v] : sums[i][v], n);
    }
  }
}

// The rows of b must be contiguous, and readable up to a whole number of vectors.
template <class T, int vectors>
[[gnu::flatten, gnu::noinline]] void multiply_tile(const Product<T>& p) {
  // A tile that is short of rows computes its last one again, which is quicker than asking.
  const T* a[tile_rows];
#pragma GCC unroll 6
  for (int i = 0; i < tile_rows; ++i) a[i] = &p.a(i < p.a.rows ? i : p.a.rows - 1, 0);

  Vec<T> sums[tile_rows][vectors] = {};
#pragma GCC unroll 2
  for (int64_t k = 0; k < p.a.columns; ++k) {
    const T* b = p.b.first + k * p.b.row_step;
#pragma GCC unroll 6
    for (int i = 0; i < tile_rows; ++i) {
      const T amount = a[i][k * p.a.column_step];
#pragma GCC unroll 4
      for (int v = 0; v < vectors; ++v) sums[i][v] += amount * load(b + v * lanes<T>);
    }
  }
  write_tile<T, vectors>(sums, p.out, p.output);
}

// Picks the narrowest tile that covers the columns.
template <class T, int vectors = tile_vectors>
void multiply_any_tile(const Product<T>& p) {
  if constexpr (vectors > 1) {
    if (p.out.columns <= (vectors - 1) * lanes<T>) return multiply_any_tile<T, vectors - 1>(p);
  }
  multiply_tile<T, vectors>(p);
}

}  // namespace
}  // namespace gradus::simd
