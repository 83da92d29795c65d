"""PyTorch's attention layer. Sequences are [T, B, width], unless `batch_first`."""

from gradus._core import Tensor, zeros
from gradus._core._nn import merge_heads, split_heads
from gradus.nn import functional, init
from gradus.nn.functional._attention import as_bias, masked_weights
from gradus.nn.layers import Linear
from gradus.nn.module import Module
from gradus.nn.parameter import Parameter


class MultiheadAttention(Module):
    """Attention from one sequence to another. Here a bool mask is True where it may not look."""

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        *,
        batch_first: bool = False,
    ) -> None:
        if num_heads < 1 or embed_dim % num_heads:
            raise ValueError(f"MultiheadAttention: {num_heads} heads cannot share {embed_dim}")
        self.embed_dim, self.num_heads = embed_dim, num_heads
        self.dropout, self.batch_first = dropout, batch_first
        self.in_proj_weight = Parameter(init.xavier_uniform_(zeros(3 * embed_dim, embed_dim)))
        self.in_proj_bias = Parameter(zeros(3 * embed_dim)) if bias else None
        self.out_proj = Linear(embed_dim, embed_dim, bias)
        if self.out_proj.bias is not None:
            init.zeros_(self.out_proj.bias)

    def _heads(self, x: Tensor, third: int) -> Tensor:
        if x.ndim != 3:
            raise ValueError(f"MultiheadAttention: needs a batch of sequences, not {x.shape}")
        rows = slice(third * self.embed_dim, (third + 1) * self.embed_dim)
        bias = None if self.in_proj_bias is None else self.in_proj_bias[rows]
        x = functional.linear(x, self.in_proj_weight[rows], bias)
        return split_heads(x if self.batch_first else x.transpose(0, 1), self.num_heads)

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """What was found, and the weights. `is_causal` only promises that `attn_mask` is so."""
        if is_causal and attn_mask is None:
            raise ValueError("MultiheadAttention: is_causal describes attn_mask, which is missing")
        q, k, v = self._heads(query, 0), self._heads(key, 1), self._heads(value, 2)
        bias = None if attn_mask is None else as_bias(attn_mask, q)
        if bias is not None and bias.ndim == 3:
            bias = bias.broadcast_to(len(q) * self.num_heads, q.size(2), k.size(2))
            bias = bias.reshape(*q.shape[:3], k.size(2))
        if key_padding_mask is not None:
            padding = as_bias(key_padding_mask, q)[:, None, None]
            bias = padding if bias is None else bias + padding
        weights = functional.dropout(masked_weights(q, k, bias), self.dropout, self.training)
        found = self.out_proj(merge_heads(weights @ v))
        shown = (weights.mean(1) if average_attn_weights else weights) if need_weights else None
        return found if self.batch_first else found.transpose(0, 1), shown
