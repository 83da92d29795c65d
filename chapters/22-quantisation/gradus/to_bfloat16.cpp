#include <cmath>
#include <gradus/halves.hpp>

namespace gradus {

std::uint16_t to_bfloat16(float x) {
  if (std::isnan(x)) return 0x7FC0;  // cutting its fraction short could leave infinity
  // EXERCISE: Read the bits with std::bit_cast, and round the lower 16 away.
  const auto bits = std::bit_cast<std::uint32_t>(x);
  const std::uint32_t odd = (bits >> 16) & 1;
  // Just under a half, or exactly a half if that carries into an odd last bit.
  return (bits + 0x7FFF + odd) >> 16;
  // END EXERCISE
}

}  // namespace gradus
