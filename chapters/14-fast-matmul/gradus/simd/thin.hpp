// A vector times a matrix. Each number of the matrix is used once, so packing could never pay:
// all that matters is to read it in the order in which it lies.
#pragma once

#include <gradus/product.hpp>
#include <simd/fold_loops.hpp>

namespace gradus::simd {
namespace {

// out += x times `count` contiguous rows of b.
template <int count, class T>
void mix_rows(T* out, Matrix<const T> x, Matrix<const T> b) {
  T amounts[count];
#pragma GCC unroll 8
  for (int k = 0; k < count; ++k) amounts[k] = x(0, k);
  for_each_vector<T>(b.columns, [&](int64_t j, int64_t n) {
    Vec<T> sum = load(out + j, n);
#pragma GCC unroll 8
    for (int k = 0; k < count; ++k) sum += amounts[k] * load(b.first + k * b.row_step + j, n);
    store(out + j, sum, n);
  });
}

// out += the dot products of a contiguous x with `count` contiguous columns of b.
template <int count, class T>
void dot_columns(T* out, const T* x, Matrix<const T> b) {
  Vec<T> sums[count] = {};
  for_each_vector<T>(b.rows, [&](int64_t k, int64_t n) {
#pragma GCC unroll 8
    for (int j = 0; j < count; ++j) {
      sums[j] += load(x + k, n) * load(b.first + j * b.column_step + k, n);
    }
  });
#pragma GCC unroll 8
  for (int j = 0; j < count; ++j) out[j] += across<T>(sums[j], plus);
}

// Several rows or columns at once keep several reads from memory under way.
template <class T>
[[gnu::flatten]] void multiply_thin(const Product<T>& p) {
  constexpr int several = 8;
  const int64_t depth = p.b.rows;
  const int64_t width = p.b.columns;
  for (int64_t i = 0; i < p.out.rows; ++i) {
    T* out = &p.out(i, 0);
    if (p.output == Output::overwrite) std::memset(out, 0, width * sizeof(T));
    if (p.b.row_step == 1 && p.a.column_step == 1) {
      int64_t j = 0;
      for (; j + several <= width; j += several) {
        dot_columns<several>(out + j, &p.a(i, 0), p.b.block(0, j, depth, several));
      }
      for (; j < width; ++j) dot_columns<1>(out + j, &p.a(i, 0), p.b.block(0, j, depth, 1));
    } else {
      int64_t k = 0;
      for (; k + several <= depth; k += several) {
        mix_rows<several>(out, p.a.block(i, k, 1, several), p.b.block(k, 0, several, width));
      }
      for (; k < depth; ++k) mix_rows<1>(out, p.a.block(i, k, 1, 1), p.b.block(k, 0, 1, width));
    }
  }
}

}  // namespace
}  // namespace gradus::simd
