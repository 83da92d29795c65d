// The steps from a plain sum to the library's, for the demo to time.
#include <demo/sum_rungs.hpp>
#include <gradus/instruction_sets.hpp>
#include <simd/fold_loops.hpp>

namespace gradus::simd {
namespace {

float sum_by_numbers(const float* x, int64_t count) {
  float total = 0;
  for (int64_t i = 0; i < count; ++i) total += x[i];
  return total;
}

[[gnu::flatten]] float sum_by_vectors(const float* x, int64_t count) {
  Floats totals = {};
  for_each_vector<float>(count, [&](int64_t i, int64_t n) { totals += load(x + i, n); });
  return across<float>(totals, plus);
}

constexpr demo::SumRungs rungs = {sum_by_numbers, sum_by_vectors, fold_row<float, decltype(plus)>};

}  // namespace
}  // namespace gradus::simd

template <>
const gradus::demo::SumRungs& gradus::detail::compiled_table<
    gradus::demo::SumRungs, gradus::InstructionSet::GRADUS_INSTRUCTION_SET>() {
  return simd::rungs;
}
