"""Collections of examples."""

import math
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from gradus._core import Generator, Tensor, randperm

Example = TypeVar("Example", covariant=True)


class Dataset(Generic[Example]):
    """The base of one's own: define `__len__` and `__getitem__`."""


class TensorDataset(Dataset[tuple[Tensor, ...]]):
    """Example i is row i of each tensor."""

    def __init__(self, *tensors: Tensor) -> None:
        if len(lengths := {len(x) for x in tensors}) != 1:
            raise ValueError(f"TensorDataset: needs tensors of one length, not {sorted(lengths)}")
        self.tensors = tensors

    def __len__(self) -> int:
        return len(self.tensors[0])

    def __getitem__(self, index: Any) -> tuple[Tensor, ...]:
        return tuple(x[index] for x in self.tensors)


class Subset(Dataset[Any]):
    """The examples at these positions."""

    def __init__(self, dataset: Any, indices: Sequence[int]) -> None:
        self.dataset, self.indices = dataset, indices

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: Any) -> Any:
        return self.dataset[self.indices[index]]


def random_split(
    dataset: Any, lengths: Sequence[Any], generator: Generator | None = None
) -> list[Subset]:
    """Random parts with these lengths, or with these fractions of the whole."""
    counts, total = list(lengths), len(dataset)
    if math.isclose(sum(lengths), 1):
        counts = [math.floor(total * fraction) for fraction in lengths]
        for i in range(total - sum(counts)):
            counts[i % len(counts)] += 1
    order = randperm(total, generator=generator)
    return [Subset(dataset, part.tolist()) for part in order.split(counts)]
