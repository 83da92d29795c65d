"""What the layers and the losses compute, as plain functions."""

from gradus import _core
from gradus._core import Tensor
from gradus._core import gelu as gelu
from gradus._core import one_hot as one_hot
from gradus._core import relu as relu
from gradus._core import sigmoid as sigmoid
from gradus._core import silu as silu
from gradus._core import softplus as softplus
from gradus._core import tanh as tanh
from gradus._core._functional import *  # noqa: F403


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
