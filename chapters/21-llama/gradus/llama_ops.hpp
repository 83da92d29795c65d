// What a Llama computes that a GPT does not.
//
// The letters in shapes are chapter 19's, and G is the number of heads of keys and values.
#pragma once

#include <gradus/attention.hpp>

namespace gradus {

/// Divides each row of `x` [..., C] by √(the mean of its squares + `eps`), and multiplies it by
/// `gain` [C].
Tensor rms_norm(const Tensor& x, const Tensor& gain, double eps = 1e-5);

/// The cosine and the sine of an angle, for each position and each pair of numbers in a head.
struct Turns {
  Array cos, sin;  ///< [T, D / 2]
};

/// The turns of `count` positions, from number `start` on, in `float64`. Pair i of a head of D
/// numbers turns by base^(-2i / D) radians at each position.
Turns turns_at(int64_t start, int64_t count, int64_t head_width, double base = 10000);

/// Takes numbers i and i + D / 2 of each row of `x` [..., T, D] as a point, across and up, and
/// turns it anticlockwise about 0. The result has the shape and the dtype of `x`.
Tensor rotary(const Tensor& x, const Turns& turns);

/// Attention of queries [B, H, T, D] to fewer heads of keys and values [B, G, S, D]. The first
/// H / G heads of queries share the first of those, and so on. No key or value is copied.
Tensor grouped_attention(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask = {});

namespace slots {

/// `rms_norm` and `rotary` of tensors that fit together. `cos` and `sin` have the dtype of `x`.
extern Slot<Tensor(const Tensor& x, const Tensor& gain, double eps)> rms_norm;
extern Slot<Tensor(const Tensor& x, const Tensor& cos, const Tensor& sin)> rotary;

}  // namespace slots

}  // namespace gradus
