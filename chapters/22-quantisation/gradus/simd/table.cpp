// Compiled once for each instruction set, which GRADUS_INSTRUCTION_SET names.
#include <simd/llama_loops.hpp>
#include <simd/packed_loops.hpp>
#include <simd/packed_table.hpp>

namespace gradus {

template <>
const simd::PackedTable&
detail::compiled_table<simd::PackedTable, InstructionSet::GRADUS_INSTRUCTION_SET>() {
  static constexpr simd::PackedTable table = {simd::packed_dots, simd::unpack_rows, simd::rms_norm,
                                              simd::rms_norm_rule, simd::turn_row};
  return table;
}

}  // namespace gradus
