"""From examples to batches."""

from collections.abc import Callable, Iterator, Mapping, Sized
from itertools import islice
from typing import Any

from gradus import _core
from gradus._core import Generator
from gradus.utils.data.dataset import TensorDataset


class InOrder:
    """The positions of however many examples there are now."""

    def __init__(self, data_source: Sized) -> None:
        self.data_source = data_source

    def __len__(self) -> int:
        return len(self.data_source)

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))


class RandomSampler:
    """The positions of some examples, in another random order each time."""

    def __init__(
        self,
        data_source: Sized,
        replacement: bool = False,
        num_samples: int | None = None,
        generator: Generator | None = None,
    ) -> None:
        if not len(data_source):
            raise ValueError("RandomSampler: there are no examples to draw")
        self.data_source, self.replacement = data_source, replacement
        self.num_samples, self.generator = num_samples, generator

    def __len__(self) -> int:
        return len(self.data_source) if self.num_samples is None else self.num_samples

    def __iter__(self) -> Iterator[int]:
        count = len(self.data_source)
        for done in range(0, len(self), count):
            if self.replacement:
                positions = _core.randint(count, (count,), generator=self.generator)
            else:
                positions = _core.randperm(count, generator=self.generator)
            yield from positions[: len(self) - done].tolist()


def default_collate(batch: list[Any]) -> Any:
    """A list of examples as one example of the same form, whose tensors have a new first axis."""
    first = batch[0]
    if isinstance(first, str | bytes):
        return batch
    if isinstance(first, Mapping):
        return {key: default_collate([example[key] for example in batch]) for key in first}
    if isinstance(first, tuple | list):
        if any(len(example) != len(first) for example in batch):
            raise ValueError("default_collate: the examples differ in length; give a collate_fn")
        parts = [default_collate(list(column)) for column in zip(*batch, strict=True)]
        return type(first)(*parts) if hasattr(first, "_fields") else parts
    if isinstance(first, _core.Tensor):
        return _core.stack(batch)
    if hasattr(first, "dtype"):  # NumPy's or PyTorch's
        return _core.stack([_core.tensor(example) for example in batch])
    return _core.tensor(batch, _core.dtype.float64 if isinstance(first, float) else None)


class DataLoader:
    """One epoch of batches each time that it is gone through.

    The examples are made in this process, whatever `num_workers` says, and no memory is pinned.
    """

    def __init__(
        self,
        dataset: Any,
        batch_size: int = 1,
        shuffle: bool | None = None,
        sampler: Any = None,
        *,
        num_workers: int = 0,
        collate_fn: Callable[[list[Any]], Any] | None = None,
        pin_memory: bool = False,
        drop_last: bool = False,
        generator: Generator | None = None,
    ) -> None:
        if not isinstance(batch_size, int) or batch_size < 1:
            raise ValueError(f"DataLoader: batch_size is an integer from 1 up, not {batch_size}")
        if shuffle and sampler is not None:
            raise ValueError("DataLoader: give shuffle or a sampler, not both")
        self.dataset, self.batch_size, self.drop_last = dataset, batch_size, drop_last
        if sampler is None:
            sampler = RandomSampler(dataset, generator=generator) if shuffle else InOrder(dataset)
        self.sampler = sampler
        self.collate_fn = collate_fn or default_collate

    def __len__(self) -> int:
        full, rest = divmod(len(self.sampler), self.batch_size)
        return full + (rest > 0 and not self.drop_last)

    def __iter__(self) -> Iterator[Any]:
        positions = iter(self.sampler)
        while batch := list(islice(positions, self.batch_size)):
            if self.drop_last and len(batch) < self.batch_size:
                return
            if type(self.dataset) is TensorDataset and self.collate_fn is default_collate:
                yield list(self.dataset[batch])  # the same, in one lookup for each tensor
            elif hasattr(self.dataset, "__getitems__"):
                yield self.collate_fn(self.dataset.__getitems__(batch))
            else:
                yield self.collate_fn([self.dataset[i] for i in batch])
