"""`x.size`, which is a number in NumPy and a method in PyTorch."""

import math
from typing import overload


class Size(int):
    """The number of elements. Called, it gives the shape, or the extent of one axis."""

    _shape: tuple[int, ...]

    def __new__(cls, shape: tuple[int, ...]) -> "Size":
        size = super().__new__(cls, math.prod(shape))
        size._shape = shape
        return size

    @overload
    def __call__(self) -> tuple[int, ...]: ...
    @overload
    def __call__(self, dim: int) -> int: ...
    def __call__(self, dim: int | None = None) -> tuple[int, ...] | int:
        if dim is not None and not -len(self._shape) <= dim < len(self._shape):
            raise IndexError(f"size: axis {dim} is out of range for {len(self._shape)} axes")
        return self._shape if dim is None else self._shape[dim]

    def __reduce__(self) -> tuple[type[int], tuple[int]]:
        return int, (int(self),)
