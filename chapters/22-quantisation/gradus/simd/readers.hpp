// How to read 32 weights of each packing: a vector of them from number `i` on, and their scale.
#pragma once

#include <gradus/packing.hpp>
#include <simd/widen.hpp>

namespace gradus::simd {
namespace {

struct Read8 {
  using Block = Block8;
  static Floats numbers(const Block& block, int i) { return from_bytes(block.steps + i); }
  static Floats scale(const Block& block) { return splat_float16(block.scale); }
};

template <const Levels& levels>
struct Read4 {
  using Block = Block4;
  static Floats numbers(const Block& block, int i) {
    return from_nibbles(block.pairs + i % 16, i < 16 ? 0 : 4, levels.data());
  }
  static Floats scale(const Block& block) { return splat_float16(block.scale); }
};

inline Floats from_floats(const float* p) { return load(p); }

// Floats of any width have no blocks, but we can read them as if they had, with a scale of 1.
template <class T, Floats (*widen)(const T*)>
struct ReadFloats {
  using Block = T[block_size];
  static Floats numbers(const Block& block, int i) { return widen(block + i); }
  static Floats scale(const Block& /*block*/) { return splat(1.0f); }
};

// Calls function<Reader>() with the reader of `packing`.
template <class Function>
void with_reader(Packing packing, const Function& function) {
  switch (packing) {
    case Packing::f32: return function.template operator()<ReadFloats<float, from_floats>>();
    case Packing::f16: return function.template operator()<ReadFloats<uint16_t, from_float16s>>();
    case Packing::bf16: return function.template operator()<ReadFloats<uint16_t, from_bfloat16s>>();
    case Packing::q8_0: return function.template operator()<Read8>();
    case Packing::q4_0: return function.template operator()<Read4<even_levels>>();
    case Packing::iq4_nl: return function.template operator()<Read4<bell_levels>>();
  }
}

}  // namespace
}  // namespace gradus::simd
