// Sums, maxima and minima, along rows and down columns.
#pragma once

#include <simd/vec.hpp>

namespace gradus::simd {
namespace {

// Each works on numbers and on vectors. Only NaN differs from itself, and it wins.
constexpr auto plus = [](auto a, auto b) { return a + b; };
// NOLINTBEGIN(misc-redundant-expression)
constexpr auto larger = [](auto a, auto b) { return a != a ? a : (a > b ? a : b); };
constexpr auto smaller = [](auto a, auto b) { return a != a ? a : (a < b ? a : b); };
// NOLINTEND(misc-redundant-expression)

// Folds `count` neighbours, at least one, into one number.
template <class T, class Combine>
[[gnu::flatten]] T fold_row(const T* x, int64_t count) {
  constexpr Combine combine;
  constexpr int64_t n = lanes<T>;
  T result = x[0];
  int64_t i = 1;
  if (count >= n) {
    Vec<T> total = load(x);
    // Only the last of these four steps has to wait for the turn before.
    for (i = n; i + 4 * n <= count; i += 4 * n) {
      total = combine(total, combine(combine(load(x + i), load(x + i + n)),
                                     combine(load(x + i + 2 * n), load(x + i + 3 * n))));
    }
    for (; i + n <= count; i += n) total = combine(total, load(x + i));
    result = across<T>(total, combine);
  }
  for (; i < count; ++i) result = combine(result, x[i]);
  return result;
}

// Folds `count` rows, which lie `step` apart, into one row of `width`. Here the lanes hold
// different columns, so they never have to meet.
template <class T, class Combine>
[[gnu::flatten]] void fold_columns(const T* x, int64_t count, int64_t step, T* out, int64_t width) {
  constexpr Combine combine;
  const auto fold_in = [&](const T* row, auto gather) {
    int64_t j = 0;
    for (; j + lanes<T> <= width; j += lanes<T>) {
      store(out + j, combine(load(out + j), gather([&](int64_t k) { return load(row + k + j); })));
    }
    for (; j < width; ++j) out[j] = combine(out[j], gather([&](int64_t k) { return row[k + j]; }));
  };
  const auto one_row = [](auto at) { return at(0); };
  const auto four_rows = [&](auto at) {
    return combine(combine(at(0), at(step)), combine(at(2 * step), at(3 * step)));
  };
  std::memcpy(out, x, width * sizeof(T));
  int64_t i = 1;
  for (; i + 4 <= count; i += 4) fold_in(x + i * step, four_rows);
  for (; i < count; ++i) fold_in(x + i * step, one_row);
}

}  // namespace
}  // namespace gradus::simd
