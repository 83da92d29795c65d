// The whole AdamW step in one pass: four arrays read, three written, and none made.
#pragma once

#include <simd/maths.hpp>
#include <simd/table.hpp>

namespace gradus::simd {
namespace {

[[gnu::flatten]] inline void adamw(AdamRun s, int64_t begin, int64_t end) {
  for_each_vector<float>(end - begin, [&](int64_t done, int64_t n) {
    const int64_t i = begin + done;
    const Floats grad = load(s.grad + i, n);
    const Floats m = s.beta1 * load(s.m + i, n) + s.one_minus_beta1 * grad;
    const Floats v = s.beta2 * load(s.v + i, n) + s.one_minus_beta2 * grad * grad;
    const Floats step = s.rate * m / (sqrt(v * s.v_correction) + s.eps);
    store(s.m + i, m, n);
    store(s.v + i, v, n);
    store(s.weight + i, load(s.weight + i, n) * s.decay - step, n);
  });
}

}  // namespace
}  // namespace gradus::simd
