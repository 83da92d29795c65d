// The squares of floats, added up as doubles, in which they cannot overflow or vanish.
#pragma once

#include <simd/fold_loops.hpp>

namespace gradus::simd {
namespace {

[[gnu::flatten]] inline double sum_of_squares(const float* x, int64_t count) {
  struct Halves {
    Vec<float, lanes<double>> low, high;
  };
  Vec<double> lows = {}, highs = {};
  for_each_vector<float>(count, [&](int64_t i, int64_t n) {
    const auto halves = bit_cast<Halves>(load(x + i, n));
    const auto low = __builtin_convertvector(halves.low, Vec<double>);
    const auto high = __builtin_convertvector(halves.high, Vec<double>);
    lows += low * low;
    highs += high * high;
  });
  return across<double>(lows + highs, plus);
}

}  // namespace
}  // namespace gradus::simd
