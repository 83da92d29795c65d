"""PyTorch's further ways to make a tensor, and to draw one."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from gradus import _core
from gradus._core import Generator, Tensor
from gradus._device import to
from gradus._naming import method

__all__ = ["FloatTensor", "LongTensor", "as_tensor", "bernoulli", "is_tensor", "multinomial"]


def is_tensor(obj: object) -> bool:
    """Whether it is one."""
    return isinstance(obj, Tensor)


def as_tensor(data: Any, dtype: Any = None, device: Any = None) -> Tensor:
    """As `tensor`, but it shares the numbers of a tensor or an array where it can."""
    if not hasattr(data, "__dlpack__"):
        return _core.tensor(data, dtype, device)
    return to(data if is_tensor(data) else _core.from_dlpack(data), device=device, dtype=dtype)


def typed(dtype: _core.dtype, *given: Any) -> Tensor:
    if all(isinstance(item, Integral) for item in given):
        return _core.zeros(given or 0, dtype=dtype)
    (data,) = given
    if isinstance(data, tuple):
        raise TypeError(f"{data} could be a shape or data: write zeros({data}), or give a list")
    return _core.tensor(data, dtype)


def FloatTensor(*given: Any) -> Tensor:
    """In float32: a copy of a list, or zeros of these extents."""
    return typed(_core.dtype.float32, *given)


def LongTensor(*given: Any) -> Tensor:
    """The same in int64."""
    return typed(_core.dtype.int64, *given)


def like(x: Tensor, dtype: Any = None, **options: Any) -> dict[str, Any]:
    return {"dtype": x.dtype if dtype is None else dtype, "device": x.device} | options


@method
def new_zeros(x: Tensor, *size: Any, **options: Any) -> Tensor:
    """`zeros`, by default with this tensor's dtype and device."""
    return _core.zeros(*size, **like(x, **options))


@method
def new_ones(x: Tensor, *size: Any, **options: Any) -> Tensor:
    """The same for `ones`."""
    return _core.ones(*size, **like(x, **options))


@method
def new_full(x: Tensor, size: Sequence[int], fill_value: float, **options: Any) -> Tensor:
    """The same for `full`."""
    return _core.full(size, fill_value, **like(x, **options))


@method
def bernoulli(input: Tensor, *, generator: Generator | None = None) -> Tensor:
    """1 with the chance that each element gives, and otherwise 0."""
    if not ((input >= 0) & (input <= 1)).all():
        raise ValueError("bernoulli: a chance lies from 0 to 1")
    return (_core.rand_like(input, generator=generator) < input).astype(input.dtype)


@method
def multinomial(
    input: Tensor,
    num_samples: int,
    replacement: bool = False,
    *,
    generator: Generator | None = None,
) -> Tensor:
    """Positions in a vector, or in each row, drawn with chances in proportion to the weights."""
    weights = input.detach().double()
    if weights.ndim not in (1, 2) or num_samples < 1:
        raise ValueError(f"multinomial: cannot draw {num_samples} from the shape {input.shape}")
    if not ((weights >= 0) & (weights < float("inf"))).all():
        raise ValueError("multinomial: a weight is negative, infinite or NaN")
    needed = 1 if replacement else num_samples
    if ((weights > 0).sum(-1) < needed).any():
        raise ValueError(f"multinomial: a row has fewer than {needed} weights above 0")
    if needed == num_samples:
        # A race: each runner takes a random time, shorter in proportion to its weight.
        times = -_core.rand_like(weights, generator=generator).log()
        return (weights / times).topk(num_samples).indices
    # Throw darts at the weights laid end to end, and halve the stretch in which each can lie.
    ends = weights.cumsum(-1)
    shape = (*ends.shape[:-1], num_samples)
    darts = _core.rand(shape, dtype=ends.dtype, generator=generator) * ends[..., -1:]
    low, high = _core.full(shape, 0), _core.full(shape, ends.shape[-1] - 1)
    for _ in range(ends.shape[-1].bit_length()):
        middle = (low + high) // 2
        is_before = darts < ends.gather(-1, middle)
        low, high = low.where(is_before, middle + 1), middle.where(is_before, high)
    return high


@method
def normal_(
    x: Tensor, mean: float = 0.0, std: float = 1.0, *, generator: Generator | None = None
) -> Tensor:
    """Overwrites it with numbers from a bell curve."""
    return x.copy_(mean + std * _core.randn_like(x, generator=generator))


@method
def uniform_(
    x: Tensor, low: float = 0.0, high: float = 1.0, /, *, generator: Generator | None = None
) -> Tensor:
    """Overwrites it with numbers spread evenly from `low` to `high`."""
    return x.copy_(low + (high - low) * _core.rand_like(x, generator=generator))
