// The most arithmetic that a core can do: the limit against which the kernels are measured.
#pragma once

#include <simd/fold_loops.hpp>

namespace gradus::simd {
namespace {

// Twelve sums that never wait for memory, or for one another.
[[gnu::flatten]] inline double flat_out(int64_t rounds) {
  constexpr int count = 12;
  volatile float unknown = 0.5f;  // so that the compiler can neither foresee nor skip the work
  const Floats factor = splat(float{unknown});
  Floats sums[count];
#pragma GCC unroll 12
  for (Floats& sum : sums) sum = splat(float{unknown});
  for (int64_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
    for (Floats& sum : sums) sum = sum * factor + factor;
  }
  Floats total = {};  // an `across` for each sum would make the compiler keep them in memory
#pragma GCC unroll 12
  for (const Floats& sum : sums) total += sum;
  unknown = across<float>(total, plus);
  return 2.0 * count * lanes<float> * static_cast<double>(rounds);
}

}  // namespace
}  // namespace gradus::simd
