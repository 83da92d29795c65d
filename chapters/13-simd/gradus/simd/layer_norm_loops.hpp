// Layer norm and its gradient, a row at a time.
#pragma once

#include <simd/rows.hpp>
#include <simd/table.hpp>

namespace gradus::simd {
namespace {

template <class Term>
float mean_of(int64_t count, Term term) {
  return static_cast<float>(sum_of(count, term) / static_cast<double>(count));
}

// What takes a row to mean 0 and variance 1. Finding it again is cheaper than saving it.
struct Normaliser {
  const float* x;
  float mean, scale;
  float rest = 0;  // what rounding took from the mean

  explicit Normaliser(NormRow row) : x(row.x) {
    const auto square = [&](int64_t i, int64_t n) { return centred(i, n) * centred(i, n); };
    mean = mean_of(row.count, [&](int64_t i, int64_t n) { return load(x + i, n); });
    float variance = mean_of(row.count, square);
    if (mean * mean > variance) {  // then the scale would magnify the mean's error
      rest = mean_of(row.count, [&](int64_t i, int64_t n) { return load(x + i, n) - mean; });
      variance = mean_of(row.count, square);
    }
    scale = 1 / __builtin_sqrtf(variance + static_cast<float>(row.eps));
  }

  Floats centred(int64_t i, int64_t n) const { return load(x + i, n) - mean - rest; }
  Floats operator()(int64_t i, int64_t n) const { return centred(i, n) * scale; }
};

[[gnu::flatten]] inline void layer_norm(NormRow row, const float* bias, float* y) {
  const Normaliser z(row);
  fill(y, row.count,
       [&](int64_t i, int64_t n) { return z(i, n) * load(row.weight + i, n) + load(bias + i, n); });
}

// With g the gradient of z, that of x is scale (g - mean(g) - z mean(g z)).
[[gnu::flatten]] inline void layer_norm_rule(NormRow row, const float* grad, float* x_grad,
                                             float* weight_grad, float* bias_grad) {
  const Normaliser z(row);
  const auto g = [&](int64_t i, int64_t n) { return load(grad + i, n) * load(row.weight + i, n); };
  const float mean_g = mean_of(row.count, g);
  const float mean_gz = mean_of(row.count, [&](int64_t i, int64_t n) { return g(i, n) * z(i, n); });
  for_each_vector<float>(row.count, [&](int64_t i, int64_t n) {
    store(x_grad + i, z.scale * (g(i, n) - mean_g - z(i, n) * mean_gz), n);
    store(weight_grad + i, load(weight_grad + i, n) + load(grad + i, n) * z(i, n), n);
    store(bias_grad + i, load(bias_grad + i, n) + load(grad + i, n), n);
  });
}

}  // namespace
}  // namespace gradus::simd
