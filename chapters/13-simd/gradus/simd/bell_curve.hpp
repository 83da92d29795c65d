// The area under the bell curve, and what is made of it. fit_polynomials.py found the constants.
#pragma once

#include <simd/maths.hpp>

namespace gradus::simd {
namespace {

// e^(-x^2 / 2), as 2^n e^(-r / 2). It is never large, and so needs less care than `exp` takes.
inline Floats bell(Floats x) {
  constexpr float rounder = 0x1.8p23f + 127;  // which leaves an exponent's bits at the end of a sum
  const Floats square = x * x > 176 ? 176 : x * x;  // there n is -127, and those bits are a 0
  const Floats rounded = square * (-std::numbers::log2e_v<float> / 2) + rounder;
  const Floats n = rounded - rounder;
  const Floats r = (square + n * (2 * ln2_high)) + n * (2 * ln2_low);
  return bit_cast<Floats>(bit_cast<Bits>(rounded) << 23) *
         polynomial(r, 1, -1 / 2.f, 1 / 8.f, -1 / 48.f, 1 / 384.f, -1 / 3840.f, 1 / 46080.f);
}

// The chance that a normal variable exceeds |x|. Divided by the bell, it is nearly a straight line
// in q, which a short polynomial can follow all the way.
inline Floats tail(Floats x) {
  const Floats q = 4 / (4 + abs(x));
  return bell(x) * (q * polynomial(q - 0.5f, 0.188821296f, 0.303948373f, 0.387133418f, 0.373038535f,
                                   0.241777682f, 0.0603275465f, -0.0587808201f, -0.0492236636f,
                                   0.0250847016f));
}

inline Floats norm_cdf(Floats x) {
  const Floats beyond = tail(x);
  return x < 0 ? beyond : 1 - beyond;
}

inline Floats erf(Floats x) {
  // Near 0 the subtraction in `far` would cancel. Every lane computes both, and keeps one.
  const Floats near =
      x * polynomial(x * x, 1.12837917f, -0.376126256f, 0.112835822f, -0.0268536911f,
                     0.00518809889f, -0.000800818932f, 7.84725913e-05f);
  const Floats far = with_sign_of(x, 1 - 2 * tail(x * std::numbers::sqrt2_v<float>));
  return abs(x) < 1 ? near : far;
}

inline Floats gelu(Floats x) { return x * norm_cdf(x); }

inline Floats gelu_slope(Floats x) {
  constexpr auto peak = static_cast<float>(std::numbers::inv_sqrtpi / std::numbers::sqrt2);
  return norm_cdf(x) + x * peak * bell(x);
}

// The tanh form is x (1 + tanh u) / 2, which is x sigmoid(2u), with 2u = a x + b x^3.
constexpr auto gelu_a = static_cast<float>(2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi);
constexpr float gelu_b = gelu_a * 0.044715f;

inline Floats gelu_tanh(Floats x) { return x * sigmoid(x * (gelu_a + gelu_b * x * x)); }

inline Floats gelu_tanh_slope(Floats x) {
  const Floats s = sigmoid(x * (gelu_a + gelu_b * x * x));
  const Floats bend = s * (1 - s);  // where this is 0, x^2 may be infinite
  return bend == 0 ? s : s + x * bend * (gelu_a + 3 * gelu_b * x * x);
}

}  // namespace
}  // namespace gradus::simd
