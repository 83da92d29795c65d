"""The standard modules. From the same seed they start with the same weights as those of C++."""

import math
from collections.abc import Sequence

from gradus._core import Tensor, dtype, ones, rand, randn, zeros
from gradus.nn import functional
from gradus.nn._modes import blank_weights
from gradus.nn.module import Module
from gradus.nn.parameter import Parameter

__all__ = ["GELU", "Dropout", "Embedding", "Flatten", "Identity", "LayerNorm", "LeakyReLU"]
__all__ += ["Linear", "LogSoftmax", "RMSNorm", "ReLU", "SiLU", "Sigmoid", "Softmax", "Tanh"]


def blank(*shape: int) -> Parameter:
    """One zero, read at every index."""
    return Parameter(zeros(()).broadcast_to(shape))


class Linear(Module):
    """`linear` with weights of its own, which start evenly spread within ±1/√in_features."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        dtype: dtype | None = None,
        *,
        device: str | None = None,
    ) -> None:
        def start(*shape: int) -> Parameter:
            if blank_weights.is_set:
                return blank(*shape)
            return Parameter((2 * rand(shape, dtype=dtype, device=device) - 1) / root)

        root = math.sqrt(max(in_features, 1))
        self.in_features, self.out_features = in_features, out_features
        self.weight = start(out_features, in_features)
        self.bias = start(out_features) if bias else None

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(x, self.weight, self.bias)

    def describe(self) -> str:
        bias = ", bias=False" if self.bias is None else ""
        return f"Linear({self.in_features}, {self.out_features}{bias})"


class Embedding(Module):
    """A table with a row for each symbol, which starts as `randn`. That for padding stays 0."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        *,
        dtype: dtype | None = None,
    ) -> None:
        shape = self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        self.padding_idx = padding_idx
        self.weight = (
            blank(*shape) if blank_weights.is_set else Parameter(randn(shape, dtype=dtype))
        )
        if padding_idx is not None:
            self.weight.data[padding_idx] = 0

    def forward(self, indices: Tensor) -> Tensor:
        return functional.embedding(indices, self.weight, self.padding_idx)

    def describe(self) -> str:
        return f"Embedding{self.weight.shape}"


class LayerNorm(Module):
    """`layer_norm` over the last axes, with a weight that starts at 1 and a bias at 0."""

    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        eps: float = 1e-5,
        *,
        bias: bool = True,
        dtype: dtype | None = None,
    ) -> None:
        self.eps = eps
        self.weight = Parameter(ones(normalized_shape, dtype=dtype))
        self.bias = Parameter(zeros(normalized_shape, dtype=dtype)) if bias else None

    def forward(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, self.weight.shape, self.weight, self.bias, self.eps)

    def describe(self) -> str:
        return f"LayerNorm({', '.join(map(str, self.weight.shape))})"


class RMSNorm(Module):
    """`rms_norm` over the last axes, with a weight that starts at 1."""

    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        eps: float | None = None,
        *,
        dtype: dtype | None = None,
    ) -> None:
        self.eps = eps
        self.weight = Parameter(ones(normalized_shape, dtype=dtype))

    def forward(self, x: Tensor) -> Tensor:
        return functional.rms_norm(x, self.weight.shape, self.weight, self.eps)

    def describe(self) -> str:
        return f"RMSNorm({', '.join(map(str, self.weight.shape))})"


class Dropout(Module):
    """`dropout` while training, and nothing otherwise."""

    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        functional._refuse_inplace("Dropout", inplace)
        if not 0 <= p <= 1:
            raise ValueError(f"Dropout: p is a chance from 0 to 1, not {p}")
        self.p = p

    def forward(self, x: Tensor) -> Tensor:
        return functional.dropout(x, self.p, self.training)

    def describe(self) -> str:
        return f"Dropout({self.p})"


class Identity(Module):
    """Gives its input, and takes any arguments: it stands in for a layer that is left out."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def forward(self, x: Tensor) -> Tensor:
        return x


class Flatten(Module):
    """Joins a run of axes: by default all but the first, which counts the examples."""

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, x: Tensor) -> Tensor:
        return x.flatten(self.start_dim, self.end_dim)


class ReLU(Module):
    """`relu` as a layer."""

    def __init__(self, inplace: bool = False) -> None:
        functional._refuse_inplace("ReLU", inplace)

    def forward(self, x: Tensor) -> Tensor:
        return x.relu()


class LeakyReLU(Module):
    """`leaky_relu` as a layer."""

    def __init__(self, negative_slope: float = 0.01, inplace: bool = False) -> None:
        functional._refuse_inplace("LeakyReLU", inplace)
        self.negative_slope = negative_slope

    def forward(self, x: Tensor) -> Tensor:
        return functional.leaky_relu(x, self.negative_slope)


class Softmax(Module):
    """`softmax` as a layer."""

    def __init__(self, dim: int | None = None) -> None:
        self.dim = dim

    def forward(self, x: Tensor) -> Tensor:
        return functional.softmax(x, self.dim)


class LogSoftmax(Softmax):
    """`log_softmax` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.log_softmax(x, self.dim)


class Tanh(Module):
    """`tanh` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return x.tanh()


class Sigmoid(Module):
    """`sigmoid` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return x.sigmoid()


class SiLU(Module):
    """`silu` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return x.silu()


class GELU(Module):
    """`gelu` as a layer: exact, or with 'tanh' GPT-2's approximation."""

    def __init__(self, approximate: str = "none") -> None:
        if approximate not in ("none", "tanh"):
            raise ValueError(f"approximate is 'none' or 'tanh', not {approximate!r}")
        self.approximate = approximate

    def forward(self, x: Tensor) -> Tensor:
        return x.gelu(self.approximate)
