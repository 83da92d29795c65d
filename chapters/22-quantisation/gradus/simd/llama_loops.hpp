// Once the products are quick, a Llama's small ops count too. These fuse two, as chapter 13 would.
#pragma once

#include <simd/rows.hpp>

namespace gradus::simd {
namespace {

inline float over_size(const float* x, int64_t count, double eps) {
  const double squares =
      sum_of(count, [&](int64_t i, int64_t n) { return load(x + i, n) * load(x + i, n); });
  return static_cast<float>(1 / __builtin_sqrt(squares / count + eps));
}

[[gnu::flatten]] inline void rms_norm(const float* x, const float* gain, double eps, float* y,
                                      int64_t count) {
  const float r = over_size(x, count, eps);
  fill(y, count, [&](int64_t i, int64_t n) { return load(x + i, n) * r * load(gain + i, n); });
}

// With u the gradient times the gain, that of x is r (u - x r² mean(u x)).
[[gnu::flatten]] inline void rms_norm_rule(const float* x, const float* gain, double eps,
                                           const float* grad, float* x_grad, int64_t count) {
  const auto u = [&](int64_t i, int64_t n) { return load(grad + i, n) * load(gain + i, n); };
  const float r = over_size(x, count, eps);
  const float along =
      sum_of(count, [&](int64_t i, int64_t n) { return u(i, n) * load(x + i, n); }) * r * r / count;
  fill(x_grad, count, [&](int64_t i, int64_t n) { return r * (u(i, n) - along * load(x + i, n)); });
}

[[gnu::flatten]] inline void turn_row(const float* x, const float* cos, const float* sin, float* y,
                                      int64_t pairs) {
  for_each_vector<float>(pairs, [&](int64_t i, int64_t n) {
    const Floats across = load(x + i, n), up = load(x + pairs + i, n);
    const Floats c = load(cos + i, n), s = load(sin + i, n);
    store(y + i, across * c - up * s, n);
    store(y + pairs + i, across * s + up * c, n);
  });
}

}  // namespace
}  // namespace gradus::simd
