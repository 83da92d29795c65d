"""What the layers and the losses compute, as plain functions."""

from collections.abc import Sequence as _Sequence

from gradus import _core
from gradus._core import Tensor, _functional
from gradus._core import one_hot as one_hot
from gradus._core import sigmoid as sigmoid
from gradus._core import silu as silu
from gradus._core import softplus as softplus
from gradus._core import tanh as tanh
from gradus._core._functional import *  # noqa: F403
from gradus.nn.functional._attention import *  # noqa: F403
from gradus.nn.functional._losses import *  # noqa: F403
from gradus.nn.functional._pictures import *  # noqa: F403


def _refuse_inplace(op: str, inplace: bool) -> None:
    if inplace:
        raise TypeError(f"{op}: a tensor in a graph is never overwritten; leave inplace out")


def relu(input: Tensor, inplace: bool = False) -> Tensor:
    """max(x, 0). Its slope at 0 is 0."""
    _refuse_inplace("relu", inplace)
    return input.relu()


def leaky_relu(input: Tensor, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    """`relu` with a slope below 0 too."""
    _refuse_inplace("leaky_relu", inplace)
    return input.where(input > 0, input * negative_slope)


def gelu(input: Tensor, approximate: str = "none") -> Tensor:
    """x * norm_cdf(x), or with 'tanh' GPT-2's approximation of it."""
    return input.gelu(approximate)


def dropout(input: Tensor, p: float = 0.5, training: bool = True) -> Tensor:
    """Sets each element to 0 with chance p, and scales up the others to keep the mean."""
    return _functional._dropout(input, p, training)


def embedding(input: Tensor, weight: Tensor, padding_idx: int | None = None) -> Tensor:
    """The rows of weight [V, E] at the indices [...], as [..., E]. One row may get no gradient."""
    rows = _functional._embedding(input, weight)
    if padding_idx is None:
        return rows
    return rows.where(input.unsqueeze(-1) != range(len(weight))[padding_idx], rows.detach())


def rms_norm(
    input: Tensor,
    normalized_shape: _Sequence[int],
    weight: Tensor | None = None,
    eps: float | None = None,
) -> Tensor:
    """Divides by the root of the mean square over the last axes. By default eps is the dtype's."""
    shape = tuple(normalized_shape)
    if not shape or input.shape[-len(shape) :] != shape or getattr(weight, "shape", shape) != shape:
        raise ValueError(f"rms_norm: {input.shape} must end in {shape}, the shape of any weight")
    gain = _core.ones(shape, dtype=input.dtype) if weight is None else weight
    if eps is None:
        eps = 2.0 ** (-52 if input.dtype is _core.dtype.float64 else -23)
    return _functional._rms_norm(input.flatten(-len(shape)), gain.flatten(), eps).view_as(input)


def _chosen_axis(op: str, x: Tensor, dim: int | None, axis: int | None) -> int:
    if dim is not None and axis is not None:
        raise TypeError(f"{op}: give dim or axis, not both")
    chosen = axis if dim is None else dim
    if chosen is None and x.ndim > 2:
        raise TypeError(
            f"{op}: say which axis of {x.shape}. The last is dim=-1, and with no dim PyTorch "
            f"takes dim={0 if x.ndim == 3 else 1}"
        )
    return -1 if chosen is None else chosen


def softmax(input: Tensor, dim: int | None = None, *, axis: int | None = None) -> Tensor:
    """exp(x), scaled to add up to 1 along an axis. Up to rank 2, that is by default the last."""
    return _core.softmax(input, _chosen_axis("softmax", input, dim, axis))


def log_softmax(input: Tensor, dim: int | None = None, *, axis: int | None = None) -> Tensor:
    """log(softmax(x)), which stays finite."""
    return _core.log_softmax(input, _chosen_axis("log_softmax", input, dim, axis))
