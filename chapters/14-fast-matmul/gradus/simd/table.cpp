// Compiled once for each instruction set, which GRADUS_INSTRUCTION_SET names.
#include <simd/blocks.hpp>
#include <simd/lattice.hpp>
#include <simd/thin.hpp>

namespace gradus {

template <>
const simd::MatmulTable&
detail::compiled_table<simd::MatmulTable, InstructionSet::GRADUS_INSTRUCTION_SET>() {
  static constexpr simd::MatmulTable table = {
      .floats = {simd::multiply_blocked<float>, simd::multiply_thin<float>},
      .doubles = {simd::multiply_blocked<double>, simd::multiply_thin<double>},
      .lattice = simd::multiply_lattice,
  };
  return table;
}

}  // namespace gradus
