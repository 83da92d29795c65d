// A long formula is a chain, in which each instruction waits for the one before. The processor
// cannot look far enough ahead to start on the next vector, so we give it four chains side by side.
#pragma once

#include <simd/elementwise_loops.hpp>

namespace gradus::simd {
namespace {

template <class Function, int... k>
#ifndef __clang__
[[gnu::optimize("schedule-insns")]]  // or GCC leaves them one after another
#endif
[[gnu::flatten]] void
four_at_once(Run run) {
  constexpr Function f;
  constexpr int64_t n = lanes<float>;
  const int64_t whole = ((run.step[k] == 1) && ...) ? run.count / (4 * n) * (4 * n) : 0;
  for (int64_t i = 0; i < whole; i += 4 * n) {
    Floats results[4];
#pragma GCC unroll 4
    for (int v = 0; v < 4; ++v) results[v] = f(load(run.data<float>(k) + i + v * n)...);
#pragma GCC unroll 4
    for (int v = 0; v < 4; ++v) store(run.data<float>(0) + i + v * n, results[v]);
  }
  if (whole == run.count) return;
  run.count -= whole;
  for (const int operand : {0, k...}) run.start[operand] += whole * sizeof(float);
  vector_loop<float, Function, k...>(run);
}

// The inner loop for such a lambda, of one vector of floats or two.
template <class Function>
constexpr InnerLoop* long_loop_of(Function /*function*/) {
  if constexpr (std::is_invocable_v<Function, Floats>) {
    return four_at_once<Function, 1>;
  } else {
    return four_at_once<Function, 1, 2>;
  }
}

}  // namespace
}  // namespace gradus::simd
