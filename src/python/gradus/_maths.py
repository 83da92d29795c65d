"""Products, norms and counts, in terms of the library's ops."""

import math

from gradus import _core
from gradus._core import Tensor
from gradus._naming import method
from gradus._pairs import Histogram
from gradus._shapes import Ints

__all__ = ["bincount", "bmm", "dot", "equal", "histogram", "mm", "norm", "outer", "rsqrt", "square"]


@method
def rsqrt(input: Tensor) -> Tensor:
    """1 / sqrt(x)."""
    return 1 / input.sqrt()


@method
def square(input: Tensor) -> Tensor:
    """x ** 2."""
    return input**2


@method
def equal(input: Tensor, other: Tensor) -> bool:
    """Whether the two have the same shape and elements."""
    return input.shape == other.shape and bool((input == other).all())


def product(op: str, rank: int, a: Tensor, b: Tensor) -> Tensor:
    if (a.ndim, b.ndim) != (rank, rank) or a.shape[:-2] != b.shape[:-2]:
        raise ValueError(
            f"{op}: takes rank {rank} and does not broadcast, so not {a.shape} and {b.shape}"
        )
    return a @ b


@method
def dot(input: Tensor, tensor: Tensor) -> Tensor:
    """`@` of two vectors."""
    return product("dot", 1, input, tensor)


@method
def mm(input: Tensor, mat2: Tensor) -> Tensor:
    """`@` of two matrices."""
    return product("mm", 2, input, mat2)


@method
def bmm(input: Tensor, mat2: Tensor) -> Tensor:
    """`@` of two equal batches of matrices."""
    return product("bmm", 3, input, mat2)


@method
def outer(input: Tensor, vec2: Tensor) -> Tensor:
    """Each element of one vector times each of another, as a matrix."""
    if (input.ndim, vec2.ndim) != (1, 1):
        raise ValueError(f"outer: takes two vectors, not {input.shape} and {vec2.shape}")
    return input[:, None] * vec2[None]


@method
def norm(
    input: Tensor, p: float | str | None = 2, dim: Ints | None = None, keepdim: bool = False
) -> Tensor:
    """The p-th root of the sum of |x| ** p, or for `inf` the largest |x|. Its slope at 0 is 0."""
    power = 2 if p is None or p == "fro" else p
    if isinstance(power, str) or not power >= 1:
        raise ValueError(f"norm: p is 'fro' or a number from 1 up, not {p!r}")
    if power == math.inf:
        return input.abs().amax(dim, keepdim)
    # At 0, abs would hide the curvature of a square from a second derivative.
    total = (input * input if power == 2 else input.abs() ** power).sum(dim, keepdim)
    return _core.where(total == 0, 0, _core.where(total == 0, 1, total) ** (1 / power))


@method
def bincount(input: Tensor, *, minlength: int = 0) -> Tensor:
    """How often each of 0, 1, 2, ... occurs in a vector."""
    length = max(minlength, input.amax().item() + 1 if len(input) else 0)
    counts = _core.zeros(length, dtype=_core.dtype.int64)
    return counts.scatter_add(0, input, _core.ones_like(input, dtype=counts.dtype))


@method
def histogram(
    input: Tensor,
    bins: int = 100,
    *,
    range: tuple[float, float] | None = None,
    density: bool = False,
) -> Histogram:
    """How many elements fall in each of some equal bins. It is NumPy's, and has no gradient."""
    import numpy as np

    parts = np.histogram(input.numpy(), bins, range, density)
    return Histogram(*(_core.tensor(part, input.dtype) for part in parts))
