"""Results that are tuples with names."""

from typing import NamedTuple

from gradus._core import Tensor


class Chosen(NamedTuple):
    """Some elements, and where they were."""

    values: Tensor
    indices: Tensor


class Histogram(NamedTuple):
    """What fell in each bin, and where the bins begin and end."""

    hist: Tensor
    bin_edges: Tensor
