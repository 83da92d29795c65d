"""Padding, convolution and pooling beyond the library's own, which take [N, C, H, W] alone."""

from collections.abc import Callable, Sequence
from typing import Any

from gradus import _core
from gradus._core import Tensor, _functional
from gradus._shapes import Ints, listed

__all__ = ["adaptive_avg_pool1d", "adaptive_avg_pool2d", "adaptive_max_pool2d", "batch_norm"]
__all__ += ["conv1d", "conv2d", "pad"]

# Which of n elements is read at a position beyond their ends.
BEYOND: dict[str, Callable[[int, int], int]] = {
    "replicate": lambda i, n: min(max(i, 0), n - 1),
    "reflect": lambda i, n: abs(i) if i < n else 2 * (n - 1) - i,
    "circular": lambda i, n: i % n,
}


def pad(
    input: Tensor, pad: Sequence[int], mode: str = "constant", value: float | None = None
) -> Tensor:
    """A copy with margins: before and after the last axis, then the one before it, and so on."""
    if len(pad) % 2 or len(pad) > 2 * input.ndim:
        raise ValueError(
            f"pad: needs two margins for each of some axes of {input.shape}, not {pad}"
        )
    if mode != "constant" and (mode not in BEYOND or value):
        raise ValueError(f"pad: mode is 'constant', or with no value one of {list(BEYOND)}")
    x = input if pad else input.copy()
    for i in range(len(pad) // 2):
        axis, (before, after) = x.ndim - 1 - i, pad[2 * i : 2 * i + 2]
        n = x.shape[axis]
        if mode == "constant":  # where a negative margin crops
            kept = x.narrow(axis, max(-before, 0), n + min(before, 0) + min(after, 0))
            shapes = [(*x.shape[:axis], max(m, 0), *x.shape[axis + 1 :]) for m in (before, after)]
            first, last = (_core.full(shape, value or 0, x.dtype) for shape in shapes)
            x = _core.cat([first, kept, last], axis)
        elif min(before, after) < 0 or (mode == "reflect" and max(before, after) >= n):
            raise ValueError(f"pad: cannot {mode} {n} elements by {before} and {after}")
        else:
            x = x.index_select(
                axis, _core.tensor([BEYOND[mode](j, n) for j in range(-before, n + after)])
            )
    return x


def both(size: Ints) -> list[int]:
    sizes = listed(size)
    return sizes * 2 if len(sizes) == 1 else sizes


def conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Ints = 1,
    padding: Ints | str = 0,
    dilation: Ints = 1,
    groups: int = 1,
) -> Tensor:
    """Each window of input [N, C, H, W] times each filter [O, C / groups, KH, KW]."""
    if padding == "same" and both(stride) == [1, 1]:
        spans = [d * (k - 1) for d, k in zip(both(dilation), weight.shape[2:], strict=True)]
        input = pad(input, [m for span in reversed(spans) for m in (span // 2, span - span // 2)])
    elif isinstance(padding, str) and padding != "valid":
        raise ValueError("conv2d: a padding with a name is 'valid', or with stride 1 'same'")
    slide = stride, 0 if isinstance(padding, str) else padding, dilation
    if groups == 1:
        return _functional._conv2d(input, weight, bias, *slide)
    if groups < 1 or input.size(1) != groups * weight.size(1) or len(weight) % groups:
        raise ValueError(f"conv2d: {input.shape} and {weight.shape} do not make {groups} groups")
    # Each group of filters sees its own share of the channels.
    count = len(weight) // groups
    biases: Sequence[Tensor | None] = [None] * groups if bias is None else bias.split(count)
    shares = zip(input.split(weight.size(1), 1), weight.split(count), biases, strict=True)
    return _core.cat([_functional._conv2d(*share, *slide) for share in shares], 1)


def conv1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Ints = 1,
    padding: Ints | str = 0,
    dilation: Ints = 1,
    groups: int = 1,
) -> Tensor:
    """The same for input [N, C, L], as a picture of one row."""
    if (input.ndim, weight.ndim) != (3, 3):
        raise ValueError(
            f"conv1d: needs [N, C, L] and [O, C, K], not {input.shape} and {weight.shape}"
        )
    margin = padding if isinstance(padding, str) else (0, *listed(padding))
    slide = (1, *listed(stride)), margin, (1, *listed(dilation))
    return conv2d(input.unsqueeze(2), weight.unsqueeze(2), bias, *slide, groups).squeeze(2)


def adaptive(pool: Any, x: Tensor, sizes: Sequence[int | None]) -> Tensor:
    if x.ndim - len(sizes) not in (1, 2):
        raise ValueError(f"cannot pool the last axes of {x.shape} to {sizes}")
    for axis, size in enumerate(sizes, x.ndim - len(sizes)):
        n = x.shape[axis]
        if size is not None:
            ends = [(i * n // size, -(-(i + 1) * n // size)) for i in range(size)]
            x = _core.stack([pool(x.narrow(axis, a, b - a), axis) for a, b in ends], axis)
    return x


def adaptive_avg_pool1d(input: Tensor, output_size: Ints) -> Tensor:
    """The means of so many stretches, which cover the last axis as evenly as they can."""
    return adaptive(_core.mean, input, listed(output_size))


def adaptive_avg_pool2d(input: Tensor, output_size: Ints) -> Tensor:
    """The same along the last two axes."""
    return adaptive(_core.mean, input, both(output_size))


def adaptive_max_pool2d(input: Tensor, output_size: Ints) -> Tensor:
    """The same with the largest element."""
    return adaptive(_core.amax, input, both(output_size))


def batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Normalises each channel of [N, C, ...]. Training updates the running averages."""
    parts = running_mean, running_var, weight, bias, training, momentum, eps
    if input.ndim in (0, 1, 4):
        return _functional._batch_norm(input, *parts)
    return _functional._batch_norm(input[..., None].flatten(2)[..., None], *parts).reshape(
        input.shape
    )
