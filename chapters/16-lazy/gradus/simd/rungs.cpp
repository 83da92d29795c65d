// The top of the demo's ladder. Compiled once for each instruction set.
#include <demo/chain.hpp>
#include <gradus/instruction_sets.hpp>
#include <simd/vec.hpp>

namespace gradus::simd {
namespace {

void one_loop(const float* in, float* out, int64_t count) {
  int64_t i = 0;
  for (; i + lanes<float> <= count; i += lanes<float>) store(out + i, demo::ten_ops(load(in + i)));
  for (; i < count; ++i) out[i] = demo::ten_ops(in[i]);
}

constexpr demo::ChainByHand by_hand = {one_loop};

}  // namespace
}  // namespace gradus::simd

template <>
const gradus::demo::ChainByHand& gradus::detail::compiled_table<
    gradus::demo::ChainByHand, gradus::InstructionSet::GRADUS_INSTRUCTION_SET>() {
  return simd::by_hand;
}
