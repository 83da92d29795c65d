// Fewer numbers than a vector holds, to and from memory. Only AVX-512 has an instruction for that.
#pragma once

#include <cstdint>
#include <cstring>

#if defined(__AVX2__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"  // GCC 12 warns of its own header
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

namespace gradus::simd {
namespace {

// Copies so many bytes, which are fewer than the vector has, into its start.
template <class V>
void load_part(V& vector, const void* from, std::int64_t bytes) {
#ifdef __AVX512BW__
  const __mmask64 wanted = (std::uint64_t{1} << bytes) - 1;
  vector = (V)_mm512_mask_loadu_epi8((__m512i)vector, wanted, from);
#else
  std::memcpy(&vector, from, bytes);
#endif
}

// And out of it. The vector is a copy, so that the caller's can stay in a register.
template <class V>
void store_part(void* to, V vector, std::int64_t bytes) {
#ifdef __AVX512BW__
  _mm512_mask_storeu_epi8(to, (std::uint64_t{1} << bytes) - 1, (__m512i)vector);
#else
  std::memcpy(to, &vector, bytes);
#endif
}

}  // namespace
}  // namespace gradus::simd
