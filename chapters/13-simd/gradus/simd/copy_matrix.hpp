// Copying a matrix into rows, however it lies in memory.
#pragma once

#include <gradus/product.hpp>
#include <simd/vec.hpp>
#include <utility>

namespace gradus::simd {
namespace {

// Lanes from a and b in turn, starting at lane `first` of each: a0 b0 a1 b1 ...
template <int first, class V, int... lane>
V interleave(V a, V b, std::integer_sequence<int, lane...> /*lanes*/) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, (first + lane / 2 + lane % 2 * sizeof...(lane))...);
#else
  return __builtin_shuffle(a, b,
                           decltype(a < b){first + lane / 2 + lane % 2 * int{sizeof...(lane)}...});
#endif
}

// Transposes a square of n by n numbers in the registers. Like a perfect shuffle of cards, a round
// rotates the bits of every number's position by one, so log2(n) rounds swap row and column.
template <class T>
void transpose_square(const T* from, int64_t from_step, T* to, int64_t to_step) {
  constexpr int n = lanes<T>;
  constexpr auto each_lane = std::make_integer_sequence<int, n>();
  Vec<T> rows[n];
#pragma GCC unroll 16
  for (int i = 0; i < n; ++i) rows[i] = load(from + i * from_step);
#pragma GCC unroll 4
  for (int round = 1; round < n; round *= 2) {
    Vec<T> next[n];
#pragma GCC unroll 8
    for (int i = 0; i < n; i += 2) {
      next[i] = interleave<0>(rows[i / 2], rows[(i + n) / 2], each_lane);
      next[i + 1] = interleave<n / 2>(rows[i / 2], rows[(i + n) / 2], each_lane);
    }
#pragma GCC unroll 16
    for (int i = 0; i < n; ++i) rows[i] = next[i];
  }
#pragma GCC unroll 16
  for (int i = 0; i < n; ++i) store(to + i * to_step, rows[i]);
}

// Writes the rows of `from` to `to`, `to_step` apart.
template <class T>
[[gnu::flatten]] void copy_matrix(const Matrix<const T>& source, T* to, int64_t to_step) {
  constexpr int64_t n = lanes<T>;
  const Matrix<const T> from = source;  // which no store can now be suspected of changing
  if (from.column_step == 1) {
    for (int64_t i = 0; i < from.rows; ++i) {
      for_each_vector<T>(from.columns, [&](int64_t j, int64_t count) {
        store(to + i * to_step + j, load(&from(i, j), count), count);
      });
    }
  } else if (from.row_step == 1 && from.rows >= n && from.columns >= n) {
    // A square that would stick out is moved back, and copies some numbers a second time.
    for (int64_t j = 0; j < from.columns; j += n) {
      for (int64_t i = 0; i < from.rows; i += n) {
        const int64_t top = i + n <= from.rows ? i : from.rows - n;
        const int64_t left = j + n <= from.columns ? j : from.columns - n;
        transpose_square(&from(top, left), from.column_step, to + top * to_step + left, to_step);
      }
    }
  } else {
    for (int64_t i = 0; i < from.rows; ++i) {
      for (int64_t j = 0; j < from.columns; ++j) to[i * to_step + j] = from(i, j);
    }
  }
}

}  // namespace
}  // namespace gradus::simd
