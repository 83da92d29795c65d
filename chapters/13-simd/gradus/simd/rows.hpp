// The two things that a fused op does with a row: add something up along it, and fill it.
#pragma once

#include <simd/fold_loops.hpp>

namespace gradus::simd {
namespace {

// Adds up the first n lanes of term(i, n) along a row. A double takes over from the lanes now and
// then, before their totals grow large enough to drift.
template <class Term>
double sum_of(int64_t count, Term term) {
  constexpr int64_t stretch = 1024;
  constexpr float lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  double total = 0;
  for (int64_t start = 0; start < count; start += stretch) {
    const int64_t length = count - start < stretch ? count - start : stretch;
    Floats totals = {};
    for_each_vector<float>(length, [&](int64_t i, int64_t n) {
      const Floats terms = term(start + i, n);
      totals += n == lanes<float> ? terms : (load(lane_numbers) < float(n) ? terms : 0);
    });
    total += across<float>(totals, plus);
  }
  return total;
}

// Writes value(i, n) along a row.
template <class Value>
void fill(float* row, int64_t count, Value value) {
  for_each_vector<float>(count, [&](int64_t i, int64_t n) { store(row + i, value(i, n), n); });
}

}  // namespace
}  // namespace gradus::simd
