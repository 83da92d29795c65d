// Softmax and its relatives, each in one visit to a row, while that is in the nearest cache.
#pragma once

#include <simd/maths.hpp>
#include <simd/rows.hpp>

namespace gradus::simd {
namespace {

inline float peak_of(const float* x, int64_t count) {
  return fold_row<float, decltype(larger)>(x, count);
}

// y = factor * softmax(x).
inline void scaled_softmax(const float* x, float factor, float* y, int64_t count) {
  const float peak = peak_of(x, count);
  const double total = sum_of(count, [&](int64_t i, int64_t n) {
    const Floats weights = exp(load(x + i, n) - peak);
    store(y + i, weights, n);
    return weights;
  });
  const auto scale = static_cast<float>(factor / total);
  fill(y, count, [&](int64_t i, int64_t n) { return load(y + i, n) * scale; });
}

[[gnu::flatten]] inline void softmax(const float* x, float* y, int64_t count) {
  scaled_softmax(x, 1, y, count);
}

// x_grad = y (grad - sum(grad y)).
[[gnu::flatten]] inline void softmax_rule(const float* grad, const float* y, float* x_grad,
                                          int64_t count) {
  const auto mean = static_cast<float>(
      sum_of(count, [&](int64_t i, int64_t n) { return load(grad + i, n) * load(y + i, n); }));
  fill(x_grad, count,
       [&](int64_t i, int64_t n) { return load(y + i, n) * (load(grad + i, n) - mean); });
}

inline float log_sum_exp(const float* x, float peak, int64_t count) {
  const auto weights = [&](int64_t i, int64_t n) { return exp(load(x + i, n) - peak); };
  return static_cast<float>(__builtin_log(sum_of(count, weights)));
}

[[gnu::flatten]] inline void log_softmax(const float* x, float* y, int64_t count) {
  const float peak = peak_of(x, count);
  const float log_total = log_sum_exp(x, peak, count);
  fill(y, count, [&](int64_t i, int64_t n) { return load(x + i, n) - peak - log_total; });
}

// x_grad = grad - exp(y) sum(grad).
[[gnu::flatten]] inline void log_softmax_rule(const float* grad, const float* y, float* x_grad,
                                              int64_t count) {
  const auto total =
      static_cast<float>(sum_of(count, [&](int64_t i, int64_t n) { return load(grad + i, n); }));
  fill(x_grad, count,
       [&](int64_t i, int64_t n) { return load(grad + i, n) - exp(load(y + i, n)) * total; });
}

[[gnu::flatten]] inline float cross_entropy(const float* x, int64_t target, int64_t count) {
  const float peak = peak_of(x, count);
  return log_sum_exp(x, peak, count) - (x[target] - peak);
}

// x_grad = grad (softmax(x) - one_hot(target)).
[[gnu::flatten]] inline void cross_entropy_rule(float grad, const float* x, int64_t target,
                                                float* x_grad, int64_t count) {
  scaled_softmax(x, grad, x_grad, count);
  x_grad[target] -= grad;
}

}  // namespace
}  // namespace gradus::simd
