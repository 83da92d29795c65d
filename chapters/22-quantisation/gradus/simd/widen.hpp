// From narrow numbers in memory to a vector of floats. Compilers do not find these instructions by
// themselves, so each instruction set spells them out.
//
//   from_bytes(p)                    one signed byte for each lane
//   from_float16s(p)                 one float16 for each lane
//   from_bfloat16s(p)                one bfloat16 for each lane
//   splat_float16(bits)              one float16 in every lane
//   from_nibbles(p, shift, levels)   levels[(byte >> shift) & 15], with one byte for each lane
#pragma once

#include <simd/vec.hpp>

#if defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace gradus::simd {
namespace {

using std::int8_t, std::uint8_t, std::uint16_t;

// Whatever lies at `from`, as a T.
template <class T>
T fetch(const void* from) {
  T x;
  std::memcpy(&x, from, sizeof x);
  return x;
}

#if defined(__AVX512F__)

inline Floats from_bytes(const int8_t* p) {
  return _mm512_cvtepi32_ps(_mm512_cvtepi8_epi32(fetch<__m128i>(p)));
}
inline Floats from_float16s(const uint16_t* p) { return _mm512_cvtph_ps(fetch<__m256i>(p)); }
inline Floats from_bfloat16s(const uint16_t* p) {
  return bit_cast<Floats>(_mm512_slli_epi32(_mm512_cvtepu16_epi32(fetch<__m256i>(p)), 16));
}
inline Floats splat_float16(uint16_t bits) { return _mm512_cvtph_ps(_mm256_set1_epi16(bits)); }
// All sixteen levels fit in one register, and the lowest four bits of each lane pick one.
inline Floats from_nibbles(const uint8_t* p, int shift, const int8_t* levels) {
  const Bits bytes = bit_cast<Bits>(_mm512_cvtepu8_epi32(fetch<__m128i>(p)));
  return _mm512_permutexvar_ps(bit_cast<__m512i>(bytes >> shift), from_bytes(levels));
}

#elif defined(__AVX2__)

inline Floats from_low_bytes(__m128i bytes) {
  return _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(bytes));
}
inline Floats from_bytes(const int8_t* p) { return from_low_bytes(_mm_loadu_si64(p)); }
inline Floats from_float16s(const uint16_t* p) { return _mm256_cvtph_ps(fetch<__m128i>(p)); }
inline Floats from_bfloat16s(const uint16_t* p) {
  return bit_cast<Floats>(_mm256_slli_epi32(_mm256_cvtepu16_epi32(fetch<__m128i>(p)), 16));
}
inline Floats splat_float16(uint16_t bits) { return _mm256_cvtph_ps(_mm_set1_epi16(bits)); }
inline Floats from_nibbles(const uint8_t* p, int shift, const int8_t* levels) {
  const __m128i numbers = _mm_srli_epi16(_mm_loadu_si64(p), shift) & _mm_set1_epi8(15);
  return from_low_bytes(_mm_shuffle_epi8(fetch<__m128i>(levels), numbers));
}

#elif defined(__aarch64__)

inline int8x8_t four_bytes(const void* p) {
  return vreinterpret_s8_u32(vdup_n_u32(fetch<uint32_t>(p)));
}
inline Floats from_low_bytes(int8x8_t bytes) {
  return bit_cast<Floats>(vcvtq_f32_s32(vmovl_s16(vget_low_s16(vmovl_s8(bytes)))));
}
inline Floats from_bytes(const int8_t* p) { return from_low_bytes(four_bytes(p)); }
inline Floats from_float16s(const uint16_t* p) {
  return bit_cast<Floats>(vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(p))));
}
inline Floats from_bfloat16s(const uint16_t* p) {
  return bit_cast<Floats>(vshll_n_u16(vld1_u16(p), 16));
}
inline Floats splat_float16(uint16_t bits) {
  return bit_cast<Floats>(vcvt_f32_f16(vreinterpret_f16_u16(vdup_n_u16(bits))));
}
inline Floats from_nibbles(const uint8_t* p, int shift, const int8_t* levels) {
  const uint8x8_t numbers = (vreinterpret_u8_s8(four_bytes(p)) >> shift) & 15;
  return from_low_bytes(vqtbl1_s8(vld1q_s8(levels), numbers));
}

#else

inline Floats from_bytes(const int8_t* p) {
  return __builtin_convertvector((Bits{p[0], p[1], p[2], p[3]}), Floats);
}
// Its bits go where a float has them, and the factor makes up for the smaller exponent.
inline Floats from_float16_bits(Bits bits) {
  const Bits moved = (bits & 0x7FFF) << 13;
  const Bits size = bit_cast<Bits>(bit_cast<Floats>(moved) * 0x1p112f);
  return bit_cast<Floats>((moved >= 0x0F800000 ? moved | 0x7F800000 : size) | bits >> 15 << 31);
}
inline Floats from_float16s(const uint16_t* p) {
  return from_float16_bits(Bits{p[0], p[1], p[2], p[3]});
}
inline Floats from_bfloat16s(const uint16_t* p) {
  return bit_cast<Floats>(Bits{p[0], p[1], p[2], p[3]} << 16);
}
inline Floats splat_float16(uint16_t bits) { return from_float16_bits(Bits{} + bits); }
inline Floats from_nibbles(const uint8_t* p, int shift, const int8_t* levels) {
  const auto level = [&](int i) { return levels[(p[i] >> shift) & 15]; };
  return __builtin_convertvector((Bits{level(0), level(1), level(2), level(3)}), Floats);
}

#endif

}  // namespace
}  // namespace gradus::simd
