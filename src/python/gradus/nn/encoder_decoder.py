"""The transformer as it was first published, under PyTorch's names."""

import copy
import math
from collections.abc import Callable
from typing import Any

from gradus._core import Tensor, full
from gradus.nn import functional, init
from gradus.nn.containers import ModuleList
from gradus.nn.layers import Dropout, LayerNorm, Linear
from gradus.nn.module import Module
from gradus.nn.multihead import MultiheadAttention

__all__ = ["Transformer", "TransformerDecoder", "TransformerDecoderLayer", "TransformerEncoder"]
__all__ += ["TransformerEncoderLayer"]

Mask = Tensor | None


class Layer(Module):
    """Some attention, and then a small network. Each adds to its input, and has a norm."""

    _attentions: tuple[str, ...]

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: Any = "relu",
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
    ) -> None:
        for name in self._attentions:
            setattr(
                self,
                name,
                MultiheadAttention(d_model, nhead, dropout, bias, batch_first=batch_first),
            )
        self.linear1, self.dropout = Linear(d_model, dim_feedforward, bias), Dropout(dropout)
        self.linear2 = Linear(dim_feedforward, d_model, bias)
        for number in range(1, len(self._attentions) + 2):
            setattr(self, f"norm{number}", LayerNorm(d_model, layer_norm_eps, bias=bias))
            setattr(self, f"dropout{number}", Dropout(dropout))
        self.norm_first = norm_first
        self.activation = (
            getattr(functional, activation) if isinstance(activation, str) else activation
        )

    def _add(self, number: int, x: Tensor, work: Callable[[Tensor], Tensor]) -> Any:
        norm, drop = getattr(self, f"norm{number}"), getattr(self, f"dropout{number}")
        return x + drop(work(norm(x))) if self.norm_first else norm(x + drop(work(x)))

    def _attend(
        self, number: int, x: Tensor, memory: Mask, mask: Mask, padding: Mask, is_causal: bool
    ) -> Any:
        def look(q: Tensor) -> Any:
            kv = q if memory is None else memory
            attention = getattr(self, self._attentions[number - 1])
            return attention(q, kv, kv, padding, False, mask, is_causal=is_causal)[0]

        return self._add(number, x, look)

    def _think(self, x: Tensor) -> Any:
        def network(x: Tensor) -> Any:
            return self.linear2(self.dropout(self.activation(self.linear1(x))))

        return self._add(len(self._attentions) + 1, x, network)


class TransformerEncoderLayer(Layer):
    """A sequence attends to itself."""

    _attentions = ("self_attn",)

    def forward(
        self,
        src: Tensor,
        src_mask: Mask = None,
        src_key_padding_mask: Mask = None,
        is_causal: bool = False,
    ) -> Any:
        return self._think(self._attend(1, src, None, src_mask, src_key_padding_mask, is_causal))


class TransformerDecoderLayer(Layer):
    """A sequence attends to itself, and then to what the encoder gave."""

    _attentions = ("self_attn", "multihead_attn")

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Mask = None,
        memory_mask: Mask = None,
        tgt_key_padding_mask: Mask = None,
        memory_key_padding_mask: Mask = None,
        tgt_is_causal: bool = False,
    ) -> Any:
        x = self._attend(1, tgt, None, tgt_mask, tgt_key_padding_mask, tgt_is_causal)
        return self._think(self._attend(2, x, memory, memory_mask, memory_key_padding_mask, False))


class TransformerEncoder(Module):
    """Copies of one layer, and then perhaps a norm."""

    def __init__(self, encoder_layer: Module, num_layers: int, norm: Module | None = None) -> None:
        self.layers = ModuleList(copy.deepcopy(encoder_layer) for _ in range(num_layers))
        self.norm = norm

    def forward(self, src: Tensor, mask: Mask = None, *args: Any, **kwargs: Any) -> Any:
        for layer in self.layers:
            src = layer(src, mask, *args, **kwargs)
        return src if self.norm is None else self.norm(src)


class TransformerDecoder(Module):
    """The same for the decoder's layer."""

    def __init__(self, decoder_layer: Module, num_layers: int, norm: Module | None = None) -> None:
        self.layers = ModuleList(copy.deepcopy(decoder_layer) for _ in range(num_layers))
        self.norm = norm

    def forward(self, tgt: Tensor, *args: Any, **kwargs: Any) -> Any:
        for layer in self.layers:
            tgt = layer(tgt, *args, **kwargs)
        return tgt if self.norm is None else self.norm(tgt)


class Transformer(Module):
    """An encoder and a decoder. The further arguments are those of their layers."""

    def __init__(
        self,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        **options: Any,
    ) -> None:
        sizes = d_model, nhead, dim_feedforward, dropout
        first, second = (
            TransformerEncoderLayer(*sizes, **options),
            TransformerDecoderLayer(*sizes, **options),
        )
        norm = vars(first)["norm1"]
        self.encoder = TransformerEncoder(first, num_encoder_layers, copy.deepcopy(norm))
        self.decoder = TransformerDecoder(second, num_decoder_layers, copy.deepcopy(norm))
        self.d_model, self.nhead = d_model, nhead
        for weight in self.parameters():
            if weight.ndim > 1:
                init.xavier_uniform_(weight)

    def forward(
        self,
        src: Tensor,
        tgt: Tensor,
        src_mask: Mask = None,
        tgt_mask: Mask = None,
        memory_mask: Mask = None,
        src_key_padding_mask: Mask = None,
        *args: Any,
        **kwargs: Any,
    ) -> Any:
        memory = self.encoder(src, src_mask, src_key_padding_mask)
        return self.decoder(tgt, memory, tgt_mask, memory_mask, *args, **kwargs)

    @staticmethod
    def generate_square_subsequent_mask(sz: int, device: Any = None) -> Tensor:
        """What to add to the scores, so that no position sees a later one."""
        return full((sz, sz), -math.inf, device=device).triu(1)
