// The ways to keep a weight. The vector code includes this, so it knows nothing of tensors.
#pragma once

#include <gradus/dtype.hpp>
#include <gradus/weight_blocks.hpp>

namespace gradus {

/// The ways to keep a weight, with GGUF's names and numbers.
enum class Packing : std::uint8_t {
  f32 = 0,
  f16 = 1,
  bf16 = 30,
  q8_0 = 8,     ///< `Block8`
  q4_0 = 2,     ///< `Block4`, with `even_levels`
  iq4_nl = 20,  ///< `Block4`, with `bell_levels`
};

/// All of those.
inline constexpr std::array packings = {Packing::f32,  Packing::f16,  Packing::bf16,
                                        Packing::q8_0, Packing::q4_0, Packing::iq4_nl};

/// Its name, such as "q8_0".
std::string to_string(Packing packing);
/// The packing with that name, in either case.
Packing packing_named(std::string name);
/// The usual one for 32, 16, 8 or 4 bits: `f32`, `f16`, `q8_0` or `iq4_nl`.
Packing packing_of(int64_t bits);
/// Whether it keeps weights in blocks, so that a row must be a multiple of 32 long.
bool has_blocks(Packing packing);
/// The dtype that is the same as a packing with no blocks.
DType dtype_for(Packing packing);
/// The bytes that a row of so many weights takes.
int64_t row_bytes(Packing packing, int64_t columns);

/// Some rows of packed weights on raw memory, one after another. It owns nothing.
struct PackedRows {
  Packing packing;
  const std::byte* first;
  int64_t rows, columns;

  /// Up to `count` of them, from row `start` on.
  PackedRows strip(int64_t start, int64_t count) const;
};

}  // namespace gradus
