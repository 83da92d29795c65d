"""The cases of chapter 06."""

import math
from typing import Any

import torch
from numpy.lib.array_utils import normalize_axis_tuple

from judge.compare import Case, Function, intended, refuse, unjudged
from judge.elementwise import ORDERING_BOOLS
from judge.inputs import Draw

NO_SLOPE = "gradient of `var` with too few elements"


def floating(x: Any) -> Any:
    return (
        x if intended("`mean`, `var`, `softmax` of integers", x.is_floating_point()) else x.float()
    )


def along(function: Function) -> Function:
    """For an op whose second argument is an axis."""

    def reference(x: Any, axis: Any, *more: Any) -> Any:
        refuse("an axis given for rank 0, to a view or a lookup", x.ndim == 0 and axis is not None)
        return function(x, axis, *more)

    return reference


def over_axes(function: Function) -> Function:
    """NumPy's rules choose the axes, and PyTorch reduces them once they have been joined."""

    def reference(x: Any, **options: Any) -> Any:
        axis = options.pop("dim", options.pop("axis", None))
        keep = options.pop("keepdim", options.pop("keepdims", None))
        refuse("reducing over an empty list of axes", axis == () and x.ndim > 0)
        if x.ndim == 0 and axis in (0, -1, (0,), (-1,)):  # as PyTorch allows
            axis = None
        axes = sorted(range(x.ndim) if axis is None else normalize_axis_tuple(axis, x.ndim))
        others = [i for i in range(x.ndim) if i not in axes]
        count = math.prod(x.shape[i] for i in axes)
        rows = x.permute(others + axes).reshape([*(x.shape[i] for i in others), count])
        y = function(rows, -1, **options)
        return y.reshape([1 if i in axes else n for i, n in enumerate(x.shape)]) if keep else y

    return reference


def reduced(draw: Draw, **more: Any) -> tuple[Any, ...]:
    x = draw.tensor()
    rank = len(x.shape)
    some = tuple(i - rank * draw.flag() for i in reversed(range(rank)) if draw.flag())
    axes = draw.one_of((None, draw.axis(rank), some, some + (draw.axis(rank),) * draw.rarely()))
    axis, keep = draw.one_of(("dim", "axis")), draw.one_of(("keepdim", "keepdims"))
    return x, {axis: axes, keep: draw.flag(), **more}


def spread(draw: Draw) -> tuple[Any, ...]:
    return reduced(draw, correction=draw.one_of((1, 0, 2, 0.5)))


def with_axis(draw: Draw) -> tuple[Any, ...]:
    x = draw.tensor()
    return x, draw.axis(len(x.shape))


def of_floats(function: Function) -> Function:
    return lambda x, axis: function(floating(x), axis)


def of_numbers(function: Function) -> Function:
    return lambda x, axis: function(
        x.long() if intended(ORDERING_BOOLS, x.dtype == torch.bool) else x, axis
    )


def of_truths(function: Function) -> Function:
    intended("`any` and `all` of `uint8`")
    return lambda x, axis: function(x, axis).bool()


def logsumexp(x: Any, axis: int) -> Any:
    return floating(x).logsumexp(axis)


def spreading(function: Function) -> Function:
    def reference(x: Any, axis: int, correction: float) -> Any:
        y = function(floating(x), axis, correction=correction)
        return unjudged(NO_SLOPE, correction >= x.shape[axis], y)

    return reference


REDUCTIONS: dict[str, Function] = {
    "sum": torch.sum,
    "prod": torch.prod,
    **dict.fromkeys(("max", "amax"), torch.amax),
    **dict.fromkeys(("min", "amin"), torch.amin),
    **{name: of_numbers(getattr(torch, name)) for name in ("argmax", "argmin")},
    "mean": of_floats(torch.mean),
    "logsumexp": logsumexp,
    **{name: of_truths(getattr(torch, name)) for name in ("any", "all")},
}
CASES = [
    *(Case(name, reduced, over_axes(function)) for name, function in REDUCTIONS.items()),
    *(Case(name, spread, over_axes(spreading(getattr(torch, name)))) for name in ("var", "std")),
    Case("softmax", with_axis, of_floats(torch.softmax)),
    Case("log_softmax", with_axis, of_floats(torch.log_softmax)),
]
