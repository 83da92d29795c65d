"""The modules of a network that looks at pictures [N, C, H, W]."""

import math
from collections.abc import Sequence

from gradus._core import Tensor, dtype, ones, tensor, zeros
from gradus.nn import functional, init
from gradus.nn.module import Module
from gradus.nn.parameter import Parameter

Pair = int | Sequence[int]  # for down and across


class Conv2d(Module):
    """`conv2d` with filters of its own, which start evenly spread within ±1/√(their size)."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Pair,
        stride: Pair = 1,
        padding: Pair = 0,
        dilation: Pair = 1,
        *,
        bias: bool = True,
        dtype: dtype | None = None,
    ) -> None:
        size = tuple(kernel_size) if isinstance(kernel_size, Sequence) else (kernel_size,) * 2
        if len(size) != 2:
            raise ValueError(f"Conv2d: kernel_size is one integer or two, not {kernel_size}")
        bound = 1 / math.sqrt(max(in_channels * math.prod(size), 1))

        def start(*shape: int) -> Parameter:
            return Parameter(init.uniform_(zeros(shape, dtype=dtype), -bound, bound))

        self.in_channels, self.out_channels, self.kernel_size = in_channels, out_channels, size
        self.stride, self.padding, self.dilation = stride, padding, dilation
        self.weight = start(out_channels, in_channels, *size)
        self.bias = start(out_channels) if bias else None

    def forward(self, x: Tensor) -> Tensor:
        slide = self.stride, self.padding, self.dilation
        return functional.conv2d(x, self.weight, self.bias, *slide)

    def describe(self) -> str:
        bias = ", bias=False" if self.bias is None else ""
        return f"Conv2d({self.in_channels}, {self.out_channels}, {self.kernel_size}{bias})"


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


class BatchNorm2d(Module):
    """`batch_norm`: by the batch's own statistics in training, and otherwise by their averages."""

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
        self.num_features, self.eps, self.momentum = num_features, eps, momentum
        self.weight = Parameter(ones(num_features, dtype=dtype))
        self.bias = Parameter(zeros(num_features, dtype=dtype))
        self.register_buffer("running_mean", zeros(num_features, dtype=dtype))
        self.register_buffer("running_var", ones(num_features, dtype=dtype))
        self.register_buffer("num_batches_tracked", tensor(0))

    def forward(self, x: Tensor) -> Tensor:
        parts = self.running_mean, self.running_var, self.weight, self.bias
        y = functional.batch_norm(x, *parts, self.training, self.momentum, self.eps)
        if self.training:
            self.num_batches_tracked.assign_(self.num_batches_tracked + 1)
        return y

    def describe(self) -> str:
        return f"BatchNorm2d({self.num_features})"
