"""Attention with a mask, a scale and dropout."""

import math

from gradus._core import Tensor, _functional, where, zeros
from gradus._shapes import repeat_interleave

__all__ = ["scaled_dot_product_attention"]


def as_bias(hidden: Tensor, like: Tensor) -> Tensor:
    """What is added to the scores: floats as they are, and -inf for True."""
    if hidden.dtype.is_floating_point:
        return hidden
    return zeros(hidden.shape, dtype=like.dtype).masked_fill(hidden, -math.inf)


def masked_weights(query: Tensor, key: Tensor, bias: Tensor | None) -> Tensor:
    """`attention_weights`, with something added to the scores."""
    if bias is None:
        return _functional.attention_weights(query, key)
    scores = query @ key.mT / math.sqrt(query.size(-1))
    scores = scores + bias.broadcast_to(scores.shape)
    is_blind = (bias == -math.inf).all(-1, True)  # a query that may see nothing finds 0
    return where(is_blind, 0, where(is_blind, 0, scores).softmax(-1))


def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
    causal_lower_right: bool = False,
) -> Tensor:
    """`plain_attention`. A bool mask is True where a query may look; floats join the scores.

    With no mask and no dropout it is one op, which never holds all the weights. With
    `enable_gqa`, neighbouring heads of queries share a head of keys and values.
    """
    if enable_gqa:
        key, value = (repeat_interleave(x, query.size(-3) // x.size(-3), -3) for x in (key, value))
    causal = {"is_causal": is_causal, "causal_lower_right": causal_lower_right}
    if scale is not None:
        query = query * (scale * math.sqrt(query.size(-1)))
    if attn_mask is None and not dropout_p:
        return _functional._attention(query, key, value, **causal)
    if attn_mask is None:
        weights = _functional.attention_weights(query, key, **causal)
    elif any(causal.values()):
        raise ValueError("attention: give attn_mask or is_causal; tril() makes a mask causal")
    else:
        hidden = attn_mask if attn_mask.dtype.is_floating_point else ~attn_mask
        weights = masked_weights(query, key, as_bias(hidden, query))
    return _functional._dropout(weights, dropout_p, dropout_p != 0) @ value
