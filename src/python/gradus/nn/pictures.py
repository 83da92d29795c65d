"""The modules of a network that looks at pictures [N, C, H, W]."""

import math
from collections.abc import Sequence

from gradus._core import Tensor, dtype, ones, tensor, zeros
from gradus.nn import functional, init
from gradus.nn.module import Module
from gradus.nn.parameter import Parameter

__all__ = ["AdaptiveAvgPool1d", "AdaptiveAvgPool2d", "AdaptiveMaxPool2d", "AvgPool2d"]
__all__ += ["BatchNorm1d", "BatchNorm2d", "Conv1d", "Conv2d", "MaxPool2d"]

Pair = int | Sequence[int]  # for down and across


class Conv(Module):
    """Filters, which start evenly spread within ±1/√(their size), and how they slide."""

    _rank: int

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Pair,
        stride: Pair = 1,
        padding: Pair | str = 0,
        dilation: Pair = 1,
        groups: int = 1,
        bias: bool = True,
        *,
        dtype: dtype | None = None,
    ) -> None:
        size = (
            tuple(kernel_size) if isinstance(kernel_size, Sequence) else (kernel_size,) * self._rank
        )
        if len(size) != self._rank:
            raise ValueError(f"Conv{self._rank}d: kernel_size cannot be {kernel_size}")
        if groups < 1 or in_channels % groups or out_channels % groups:
            raise ValueError(f"{in_channels} and {out_channels} channels make no {groups} groups")
        bound = 1 / math.sqrt(max(in_channels // groups * math.prod(size), 1))

        def start(*shape: int) -> Parameter:
            return Parameter(init.uniform_(zeros(shape, dtype=dtype), -bound, bound))

        self.in_channels, self.out_channels, self.kernel_size = in_channels, out_channels, size
        self.stride, self.padding, self.dilation, self.groups = stride, padding, dilation, groups
        self.weight = start(out_channels, in_channels // groups, *size)
        self.bias = start(out_channels) if bias else None

    def forward(self, x: Tensor) -> Tensor:
        convolve = functional.conv1d if self._rank == 1 else functional.conv2d
        slide = self.stride, self.padding, self.dilation, self.groups
        return convolve(x, self.weight, self.bias, *slide)

    def describe(self) -> str:
        sizes = f"{self.in_channels}, {self.out_channels}, {self.kernel_size}"
        return f"Conv{self._rank}d({sizes}{', bias=False' if self.bias is None else ''})"


class Conv1d(Conv):
    """`conv1d` with filters of its own."""

    _rank = 1


class Conv2d(Conv):
    """`conv2d` with filters of its own."""

    _rank = 2


class Pool2d(Module):
    """The settings of a pooling layer. By default the stride is the window's size."""

    def __init__(self, kernel_size: Pair, stride: Pair | None = None, padding: Pair = 0) -> None:
        self.kernel_size, self.stride, self.padding = kernel_size, stride, padding


class MaxPool2d(Pool2d):
    """`max_pool2d` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.max_pool2d(x, self.kernel_size, self.stride, self.padding)


class AvgPool2d(Pool2d):
    """`avg_pool2d` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.avg_pool2d(x, self.kernel_size, self.stride, self.padding)


class AdaptivePool(Module):
    """A pooling layer whose windows are chosen to give a result of this size."""

    def __init__(self, output_size: Pair) -> None:
        self.output_size = output_size


class AdaptiveAvgPool1d(AdaptivePool):
    """`adaptive_avg_pool1d` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.adaptive_avg_pool1d(x, self.output_size)


class AdaptiveAvgPool2d(AdaptivePool):
    """`adaptive_avg_pool2d` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.adaptive_avg_pool2d(x, self.output_size)


class AdaptiveMaxPool2d(AdaptivePool):
    """`adaptive_max_pool2d` as a layer."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.adaptive_max_pool2d(x, self.output_size)


class BatchNorm(Module):
    """`batch_norm`: by the batch's own statistics in training, and otherwise by their averages."""

    _ranks: tuple[int, ...]
    running_mean: Tensor
    running_var: Tensor
    num_batches_tracked: Tensor

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float = 0.1,
        *,
        dtype: dtype | None = None,
    ) -> None:
        if momentum is None:
            raise TypeError("batch norm: momentum is a number; there is no cumulative average")
        self.num_features, self.eps, self.momentum = num_features, eps, momentum
        self.weight = Parameter(ones(num_features, dtype=dtype))
        self.bias = Parameter(zeros(num_features, dtype=dtype))
        self.register_buffer("running_mean", zeros(num_features, dtype=dtype))
        self.register_buffer("running_var", ones(num_features, dtype=dtype))
        self.register_buffer("num_batches_tracked", tensor(0))

    def forward(self, x: Tensor) -> Tensor:
        if x.ndim not in self._ranks:
            raise ValueError(f"{self.describe()}: takes the ranks {self._ranks}, not {x.shape}")
        parts = self.running_mean, self.running_var, self.weight, self.bias
        y = functional.batch_norm(x, *parts, self.training, self.momentum, self.eps)
        if self.training:
            self.num_batches_tracked.assign_(self.num_batches_tracked + 1)
        return y

    def describe(self) -> str:
        return f"{type(self).__name__}({self.num_features})"


class BatchNorm1d(BatchNorm):
    """For [N, C] or [N, C, L]."""

    _ranks = (2, 3)


class BatchNorm2d(BatchNorm):
    """For [N, C, H, W]."""

    _ranks = (4,)
