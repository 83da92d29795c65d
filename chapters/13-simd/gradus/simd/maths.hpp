// exp, log and tanh from nothing but arithmetic, so that every lane can do the same thing.
#pragma once

#include <limits>
#include <numbers>
#include <simd/vec.hpp>

namespace gradus::simd {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

// ln 2 in two parts. The first has so few bits that a small multiple of it is exact.
constexpr float ln2_high = 0.693359375f;
constexpr float ln2_low = static_cast<float>(std::numbers::ln2 - ln2_high);

// c0 + c1 x + c2 x^2 + ..., as c0 + x (c1 + x (c2 + ...)).
template <class... Rest>
Floats polynomial(Floats x, float c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return splat(c0);
  } else {
    return c0 + x * polynomial(x, rest...);
  }
}

// A float is a sign bit, 8 bits of exponent (plus 127), and 23 bits of fraction.
inline Floats two_to_the(Bits n) { return bit_cast<Floats>((n + 127) << 23); }
inline Floats abs(Floats x) { return bit_cast<Floats>(bit_cast<Bits>(x) & 0x7fffffff); }

// `size`, which is positive, with the sign of `x`.
inline Floats with_sign_of(Floats x, Floats size) {
  return bit_cast<Floats>(bit_cast<Bits>(size) | (bit_cast<Bits>(x) & ~0x7fffffff));
}

inline Floats sqrt(Floats x) {
  Floats root;
  for (int lane = 0; lane < lanes<float>; ++lane) root[lane] = __builtin_sqrtf(x[lane]);
  return root;  // the compiler makes one instruction of that
}

// e^x, taken apart as 2^n (1 + rest).
struct Exponential {
  Bits n;
  Floats rest;
};

inline Exponential split_exp(Floats x) {
  // A float this large has no bits for a fraction, so adding it rounds to a whole number.
  const Floats rounder = splat(0x1.8p23f);
  const Floats rounded = x * std::numbers::log2e_v<float> + rounder;
  const Floats n = rounded - rounder;
  // x = n ln 2 + r. Since |r| < 0.35, a few terms of Taylor's series give e^r.
  const Floats r = (x - n * ln2_high) - n * ln2_low;
  const Floats terms = polynomial(r, 1 / 2.f, 1 / 6.f, 1 / 24.f, 1 / 120.f, 1 / 720.f, 1 / 5040.f);
  return {bit_cast<Bits>(rounded) - bit_cast<Bits>(rounder), r + r * r * terms};
}

inline Floats exp(Floats x) {
  // Below -104 the answer is 0, and from 89 on it is infinity. NaN fails both tests, and stays.
  const Bits vanishes = x < -104;
  const Exponential e = split_exp(vanishes ? 0 : (x > 89 ? 89 : x));
  // Near either end 2^n is not a normal float, but its two halves are.
  const Bits half = e.n >> 1;
  return vanishes ? 0 : (1 + e.rest) * two_to_the(half) * two_to_the(e.n - half);
}

inline Floats log(Floats x) {
  // x = 2^n m, where m is between sqrt(1/2) and sqrt(2). The tiniest floats are scaled up first.
  const Bits tiny = x < 0x1p-126f;
  const Bits bits = bit_cast<Bits>(abs(tiny ? x * 0x1p23f : x));
  const Bits exponent = (bits - bit_cast<Bits>(splat(std::numbers::sqrt2_v<float> / 2))) >> 23;
  const Floats n = __builtin_convertvector(tiny ? exponent - 23 : exponent, Floats);
  const Floats f = bit_cast<Floats>(bits - (exponent << 23)) - 1;
  // log(1 + f) = 2s + 2s^3/3 + 2s^5/5 + ..., where s = f / (2 + f), and so 2s = f - s f.
  const Floats s = f / (2 + f);
  const Floats terms = s * s * polynomial(s * s, 2 / 3.f, 2 / 5.f, 2 / 7.f, 2 / 9.f);
  const Floats y = n * ln2_high + (f - (s * (f - terms) - n * ln2_low));
  const Floats if_positive = x == infinity ? x : y;
  return x > 0 ? if_positive : (x == 0 ? splat(-infinity) : splat(not_a_number));
}

inline Floats tanh(Floats x) {
  // tanh x = g / (g + 2), where g = e^2x - 1. From 10 on, that rounds to 1.
  const Exponential e = split_exp(2 * (abs(x) > 10 ? 10 : abs(x)));
  const Floats scale = two_to_the(e.n);
  const Floats g = scale * e.rest + (scale - 1);  // for small x this is just `rest`: no digit lost
  return with_sign_of(x, g / (g + 2));
}

inline Floats sigmoid(Floats x) { return 1 / (1 + exp(-x)); }

}  // namespace
}  // namespace gradus::simd
