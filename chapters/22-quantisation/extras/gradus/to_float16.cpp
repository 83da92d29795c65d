#include <cmath>
#include <gradus/halves.hpp>

namespace gradus {

std::uint16_t to_float16(float x) {
  const std::uint32_t sign = std::signbit(x) ? 0x8000 : 0;
  const float size = std::abs(x);
  if (std::isnan(x)) return 0x7E00;
  if (size >= 65520) return sign | 0x7C00;
  // The smallest are whole multiples of 2^-24.
  if (size < 0x1p-14f) return sign | static_cast<std::uint32_t>(std::nearbyint(size * 0x1p24f));
  // The exponent has 15 added and not 127, and 13 bits of the fraction are rounded away.
  const std::uint32_t bits = std::bit_cast<std::uint32_t>(size) - ((127 - 15) << 23);
  return sign | (bits + 0xFFF + ((bits >> 13) & 1)) >> 13;
}

}  // namespace gradus
