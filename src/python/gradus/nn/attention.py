"""The layers that a transformer is made of. Sequences are [B, T, width]."""

import inspect

from gradus._core import Tensor
from gradus._core._nn import KVCache, merge_heads, split_heads
from gradus.nn import functional
from gradus.nn.layers import GELU, Dropout, Embedding, LayerNorm, Linear
from gradus.nn.module import Module


class PositionEmbedding(Module):
    """A learned vector for each of `context` positions, to be added to what stands there."""

    def __init__(self, context: int, width: int) -> None:
        self.weight = Embedding(context, width).weight

    def forward(self, x: Tensor, start: int = 0) -> Tensor:
        """The first position of `x` is number `start`."""
        context, width = self.weight.shape
        if x.ndim != 3 or x.shape[2] != width:
            raise ValueError(f"PositionEmbedding: needs [B, T, {width}], not {list(x.shape)}")
        if not 0 <= start <= context - x.shape[1]:
            raise ValueError(
                f"PositionEmbedding: {x.shape[1]} positions from number {start} on do not fit a "
                f"context of {context}"
            )
        return x + self.weight.narrow(0, start, x.shape[1]).unsqueeze(0)

    def describe(self) -> str:
        return f"PositionEmbedding{self.weight.shape}"


class SelfAttention(Module):
    """Attention with several heads, from a sequence to itself. Its parts are `qkv` and `out`."""

    def __init__(
        self, width: int, heads: int, *, is_causal: bool = False, bias: bool = True
    ) -> None:
        if heads < 1 or width < 1 or width % heads != 0:
            raise ValueError(f"SelfAttention: a width of {width} cannot be shared by {heads} heads")
        self.width, self.heads, self.is_causal = width, heads, is_causal
        self.qkv = Linear(width, 3 * width, bias)
        self.out = Linear(width, width, bias)

    def _project(self, x: Tensor) -> list[Tensor]:
        if x.ndim != 3 or x.shape[2] != self.width:
            raise ValueError(f"SelfAttention: needs [B, T, {self.width}], not {list(x.shape)}")
        return [split_heads(part, self.heads) for part in self.qkv(x).split(self.width, -1)]

    def forward(self, x: Tensor, cache: KVCache | None = None) -> Tensor:
        """With a cache, `x` holds only the new positions. Use one under `no_grad`."""
        q, k, v = self._project(x)
        if cache is not None:
            cache.append(k, v)
            k, v = cache.keys(), cache.values()
        found = functional.scaled_dot_product_attention(q, k, v, causal_lower_right=self.is_causal)
        mixed: Tensor = self.out(merge_heads(found))
        return mixed

    def weights(self, x: Tensor) -> Tensor:
        """Where each head looks, as [B, heads, T, T]."""
        q, k, _ = self._project(x)
        return functional.attention_weights(q, k, is_causal=self.is_causal)

    def describe(self) -> str:
        return f"SelfAttention({self.width}, {self.heads}{', causal' if self.is_causal else ''})"


class TransformerBlock(Module):
    """`norm1` and `attention`, then `norm2`, `up`, GELU and `down`. Each half adds to its input."""

    def __init__(
        self,
        width: int,
        heads: int,
        *,
        is_causal: bool = True,
        bias: bool = True,
        approximate: str = "none",
        dropout: float = 0.0,
        eps: float = 1e-5,
    ) -> None:
        self.norm1 = LayerNorm(width, eps, bias=bias)
        self.attention = SelfAttention(width, heads, is_causal=is_causal, bias=bias)
        self.norm2 = LayerNorm(width, eps, bias=bias)
        self.up = Linear(width, 4 * width, bias)
        self.activation = GELU(approximate)
        self.down = Linear(4 * width, width, bias)
        self.drop = Dropout(dropout)

    def forward(self, x: Tensor, cache: KVCache | None = None) -> Tensor:
        """The cache is handed to the attention."""
        normal = self.norm1(x)
        found = self.attention(normal) if cache is None else self.attention(normal, cache=cache)
        informed = x + self.drop(found)
        thought = self.down(self.activation(self.up(self.norm2(informed))))
        result: Tensor = informed + self.drop(thought)
        return result


def takes(module: Module, argument: str) -> bool:
    """Whether its `forward` has an argument of that name."""
    code = getattr(inspect.unwrap(module.forward), "__code__", None)  # a signature is far slower
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount] if code else ()
    return argument in names


def works_in_pieces(layer: Module) -> bool:
    """Whether, given a cache, it has the same answers for a sequence in pieces as for the whole."""
    if not takes(layer, "cache"):
        return False
    if isinstance(layer, TransformerBlock):
        return works_in_pieces(layer.attention)
    return layer.is_causal if isinstance(layer, SelfAttention) else True
