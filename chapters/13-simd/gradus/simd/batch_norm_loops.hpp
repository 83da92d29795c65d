// The two passes of a batch norm, forward or back, over one channel of one picture.
#pragma once

#include <simd/rows.hpp>
#include <simd/table.hpp>

namespace gradus::simd {
namespace {

[[gnu::flatten]] inline void add_moments(Centred a, Centred b, int64_t count, Moments& totals) {
  const auto first = [&](int64_t i, int64_t n) { return load(a.x + i, n) - a.centre; };
  totals.of_a += sum_of(count, first);
  totals.of_product += sum_of(
      count, [&](int64_t i, int64_t n) { return first(i, n) * (load(b.x + i, n) - b.centre); });
}

[[gnu::flatten]] inline void blend(Blend how, const float* grad, Centred x, float* out,
                                   int64_t count) {
  fill(out, count, [&](int64_t i, int64_t n) {
    const Floats y = (load(x.x + i, n) - x.centre) * how.of_x + how.shift;
    return grad == nullptr ? y : y + load(grad + i, n) * how.of_grad;
  });
}

}  // namespace
}  // namespace gradus::simd
