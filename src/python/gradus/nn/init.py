"""Ways to start a weight. Each overwrites it in place, and returns it."""

import math

from gradus import _core
from gradus._core import Tensor, _init
from gradus._core._init import *  # noqa: F403


def constant_(tensor: Tensor, val: float) -> Tensor:
    """Every element is `val`."""
    tensor.detach().assign_(val)  # it may be a slice of a weight
    return tensor


def zeros_(tensor: Tensor) -> Tensor:
    """Every element is 0."""
    return constant_(tensor, 0)


def ones_(tensor: Tensor) -> Tensor:
    """Every element is 1."""
    return constant_(tensor, 1)


def eye_(tensor: Tensor) -> Tensor:
    """Ones on the diagonal of a matrix."""
    rows, columns = tensor.shape
    return tensor.assign_(_core.eye(rows, columns))


def orthogonal_(tensor: Tensor, gain: float = 1) -> Tensor:
    """Random rows of length `gain` at right angles, or columns if there are fewer of those."""
    import numpy as np

    rows, columns = tensor.flatten(1).shape
    q, r = np.linalg.qr(
        _core.randn(max(rows, columns), min(rows, columns), dtype=tensor.dtype).numpy()
    )
    q *= gain * np.sign(r.diagonal())
    return tensor.assign_((q.T if rows < columns else q).reshape(tensor.shape))


def trunc_normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0
) -> Tensor:
    """A bell curve, of which what falls outside `a` to `b` is drawn again."""
    if not math.erf((b - mean) / std / 2**0.5) - math.erf((a - mean) / std / 2**0.5) > 0.02:
        raise ValueError(f"trunc_normal_: under 1% of the curve lies from {a} to {b}")
    x = _core.full(tensor.shape, math.nan, tensor.dtype)
    while count := (outside := ~((x >= a) & (x <= b))).sum().item():
        x[outside] = mean + std * _core.randn(count, dtype=x.dtype)
    return tensor.assign_(x)


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """The factor that makes up for what this curve takes from the deviation."""
    gains = {"tanh": 5 / 3, "relu": math.sqrt(2), "selu": 3 / 4}
    gains["leaky_relu"] = math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    gains |= dict.fromkeys(("linear", "sigmoid", "conv1d", "conv2d"), 1.0)
    if nonlinearity not in gains:
        raise ValueError(f"nonlinearity is one of {list(gains)}, not {nonlinearity!r}")
    return gains[nonlinearity]


def _gain(x: Tensor, a: float, mode: str, nonlinearity: str, gain: float | None) -> float:
    if mode not in ("fan_in", "fan_out"):
        raise ValueError(f"mode is 'fan_in' or 'fan_out', not {mode!r}")
    gain = calculate_gain(nonlinearity, a) if gain is None else gain
    return gain if mode == "fan_in" else gain * math.sqrt(x.size(1) / max(x.size(0), 1))


def kaiming_normal_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    *,
    gain: float | None = None,
) -> Tensor:
    """A bell curve with deviation gain / sqrt(fan). By default the gain is that of relu."""
    return _init._kaiming_normal(tensor, _gain(tensor, a, mode, nonlinearity, gain))


def kaiming_uniform_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    *,
    gain: float | None = None,
) -> Tensor:
    """An even spread with that deviation."""
    return _init._kaiming_uniform(tensor, _gain(tensor, a, mode, nonlinearity, gain))
