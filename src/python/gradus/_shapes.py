"""Ops that only move elements about. They are made of views, so their gradients come free."""

from collections.abc import Sequence
from typing import Any

from gradus import _core
from gradus._core import Tensor
from gradus._naming import method

__all__ = ["chunk", "flip", "repeat_interleave", "roll", "t"]

Ints = int | Sequence[int]


def listed(*given: Any) -> list[int]:
    """Both `f(3, 2)` and `f([3, 2])`."""
    return list(given[0] if len(given) == 1 and isinstance(given[0], Sequence) else given)


def axis_of(x: Tensor, dim: int) -> int:
    x.size(dim)  # which refuses one that is out of range
    return dim % x.ndim


@method
def nelement(x: Tensor) -> int:
    """The number of elements."""
    return x.numel()


@method
def t(input: Tensor) -> Tensor:
    """A matrix's transpose. A vector stays as it is."""
    if input.ndim > 2:
        raise ValueError(f"t: takes a matrix, not {input.shape}; write transpose(i, j)")
    return input.T


@method
def view_as(x: Tensor, other: Tensor) -> Tensor:
    """In the shape of `other`."""
    return x.reshape(other.shape)


@method
def expand(x: Tensor, *sizes: Any) -> Tensor:
    """`broadcast_to`, where an extent of -1 stays as it is."""
    shape = listed(*sizes)
    for i in range(-min(len(shape), x.ndim), 0):
        shape[i] = x.shape[i] if shape[i] == -1 else shape[i]
    return x.broadcast_to(shape)


@method
def expand_as(x: Tensor, other: Tensor) -> Tensor:
    """Stretched to the shape of `other`."""
    return x.broadcast_to(other.shape)


@method
def repeat(x: Tensor, *repeats: Any) -> Tensor:
    """The whole tensor so many times along each axis, as NumPy's `tile`."""
    counts = listed(*repeats)
    if len(counts) < x.ndim:
        raise ValueError(f"repeat: needs a count for each axis of {x.shape}, not {counts}")
    pairs = list(zip(counts, (1,) * (len(counts) - x.ndim) + x.shape, strict=True))
    # Put an axis of 1 before each, stretch that, and join each pair.
    spaced = x.reshape([n for _, extent in pairs for n in (1, extent)])
    stretched = spaced.broadcast_to([n for pair in pairs for n in pair])
    return stretched.copy().reshape([count * extent for count, extent in pairs])


@method
def repeat_interleave(input: Tensor, repeats: int | Tensor, dim: int | None = None) -> Tensor:
    """Each slice so many times in a row, as NumPy's `repeat`. With no `dim`, each element."""
    x, dim = (input.flatten(), 0) if dim is None else (input, dim)
    counts = _core.tensor(repeats).broadcast_to(x.size(dim)).tolist()
    if min(counts, default=0) < 0:
        raise ValueError(f"repeat_interleave: cannot repeat {min(counts)} times")
    positions = [i for i, count in enumerate(counts) for _ in range(count)]
    return x.index_select(dim, _core.tensor(positions, _core.dtype.int64))


@method
def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """At most so many views, of one extent but for the last."""
    if chunks < 1:
        raise ValueError(f"chunk: cannot make {chunks} chunks")
    return tuple(input.split(-(-input.size(dim) // chunks) or [0] * chunks, dim))


@method
def flip(input: Tensor, *axes: Any, dims: Sequence[int] = ()) -> Tensor:
    """A copy in which these axes run backwards."""
    turned = [axis_of(input, dim) for dim in listed(*axes) + list(dims)]
    if len(set(turned)) < len(turned):
        raise ValueError(f"flip: {turned} names an axis twice")
    return input[
        tuple(slice(None, None, -1 if i in turned else 1) for i in range(input.ndim))
    ].copy()


@method
def roll(input: Tensor, shifts: Ints, dims: Ints | None = None) -> Tensor:
    """A copy shifted along these axes, or else row after row. What falls off comes round."""
    if dims is None:
        return roll(input.flatten(), shifts, 0).reshape(input.shape)
    for shift, dim in zip(listed(shifts), listed(dims), strict=True):
        fallen = shift % max(input.size(dim), 1)
        input = _core.cat(input.split([input.size(dim) - fallen, fallen], dim)[::-1], dim)
    return input
