#include <algorithm>
#include <cctype>
#include <gradus/file_errors.hpp>
#include <gradus/packed.hpp>

namespace gradus {

std::string to_string(Packing packing) {
  constexpr std::array names = {"f32", "f16", "bf16", "q8_0", "q4_0", "iq4_nl"};
  return names.at(std::find(packings.begin(), packings.end(), packing) - packings.begin());
}

Packing packing_named(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  for (const Packing packing : packings) {
    if (to_string(packing) == name) return packing;
  }
  throw ValueError("a packing is f32, f16, bf16, q8_0, q4_0 or iq4_nl, and not {}",
                   detail::excerpt(name));
}

Packing packing_of(int64_t bits) {
  if (bits == 32) return Packing::f32;
  if (bits == 16) return Packing::f16;
  if (bits == 8) return Packing::q8_0;
  if (bits == 4) return Packing::iq4_nl;
  throw ValueError("a weight can have 32, 16, 8 or 4 bits, and not {}", bits);
}

bool has_blocks(Packing packing) {
  return packing != Packing::f32 && packing != Packing::f16 && packing != Packing::bf16;
}

DType dtype_for(Packing packing) {
  if (has_blocks(packing)) throw ValueError("no dtype holds {}", packing);
  if (packing == Packing::f32) return float32;
  return packing == Packing::f16 ? float16 : bfloat16;
}

int64_t row_bytes(Packing packing, int64_t columns) {
  if (!has_blocks(packing)) return columns * item_size(dtype_for(packing));
  return columns / block_size * (packing == Packing::q8_0 ? sizeof(Block8) : sizeof(Block4));
}

PackedRows PackedRows::strip(int64_t start, int64_t count) const {
  return {packing, first + start * row_bytes(packing, columns), std::min(count, rows - start),
          columns};
}

}  // namespace gradus
