// Letting each position of a sequence look at the others.
//
// The letters in shapes are B for the batch, H for heads, T for the positions that look, S for
// those that are looked at, C for the width of the model, D for that of a head, and E for that of
// a value, which need not be D.
#pragma once

#include <gradus/tensor.hpp>

namespace gradus {

/// Whether a position is kept from looking at later ones. A default of `{}` means `no`.
enum class Causal : bool { no, yes };
/// Hides the future. The T queries are taken to be the last of the S positions.
inline constexpr Causal causal = Causal::yes;

/// [T, S] of bool: true where a query would be looking at a later position than its own. The
/// queries are the last T of the S positions, so there cannot be more of them than of keys.
Tensor future_mask(int64_t queries, int64_t keys);

/// How much each query in `q` [..., T, D] attends to each key in `k` [..., S, D]: the softmax of
/// their dot products over √D. The result is [..., T, S], and each row adds up to 1.
Tensor attention_weights(const Tensor& q, const Tensor& k, Causal mask = {});

/// Those weights times the values `v` [..., S, E], which gives [..., T, E]. The three must have the
/// same leading axes and the same floating dtype.
Tensor plain_attention(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask = {});

/// The same as one op, which holds only a band of the weights' rows at a time.
Tensor scaled_dot_product_attention(const Tensor& q, const Tensor& k, const Tensor& v,
                                    Causal mask = {});

/// Cuts the width of `x` [B, T, C] into heads: a view of shape [B, H, T, C / H].
Tensor split_heads(const Tensor& x, int64_t heads);
/// Puts the heads of `x` [B, H, T, D] side by side again, as [B, T, H * D].
Tensor merge_heads(const Tensor& x);

namespace detail {

// Throws unless the queries, keys and values fit together.
void check_attention(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask);

// The gradients of q, k and v, in recorded ops.
Tensors attention_gradients(const Tensor& grad, const Tensor& q, const Tensor& k, const Tensor& v,
                            Causal mask);

}  // namespace detail

namespace slots {

/// `scaled_dot_product_attention` of tensors that fit together and are not empty.
extern Slot<Tensor(const Tensor& q, const Tensor& k, const Tensor& v, Causal mask)> attention;

}  // namespace slots

}  // namespace gradus
