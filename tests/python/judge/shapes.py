"""The cases of the ops that move elements: views, copies and joins."""

import functools
import math
from typing import Any

import numpy as np
import torch

from judge.compare import Case, Function, intended, refuse
from judge.elementwise import one
from judge.inputs import Draw
from judge.reductions import along, with_axis


def moved(function: Function) -> Function:
    """NumPy's function says where each element goes, and PyTorch carries it and its gradient."""

    def reference(x: Any, *more: Any) -> Any:
        places = function(np.arange(x.numel()).reshape(x.shape), *more)
        return x.flatten()[torch.tensor(np.ravel(places).copy())].reshape(np.shape(places))

    return reference


def joined(function: Function) -> Function:
    def reference(pieces: list[Any], axis: int) -> Any:
        intended("`cat` of a piece of shape [0] with one of another rank")
        (np.stack if function is torch.stack else np.concatenate)(
            [np.empty(piece.shape) for piece in pieces], axis
        )
        dtype = functools.reduce(torch.promote_types, (piece.dtype for piece in pieces))
        return function([piece.to(dtype) for piece in pieces], axis)

    return reference


def reshaped(draw: Draw) -> tuple[Any, ...]:
    x = draw.tensor()
    extents = list(draw.generator().permutation(x.shape + (1,) * draw.integer(0, 1)).tolist())
    cut = draw.integer(0, len(extents))
    extents[cut : cut + 2] = [draw.one_of((math.prod(extents[cut : cut + 2]), -1))]
    shape = draw.nearly(tuple(extents))
    return (x, *shape) if shape and draw.flag() else (x, shape)


def permuted(draw: Draw) -> tuple[Any, ...]:
    x = draw.tensor()
    rank = len(x.shape)
    order = [int(i) - rank * draw.flag() for i in draw.generator().permutation(rank)]
    return x, [*order[1:], draw.axis(rank)] if draw.rarely() else order


def two_axes(draw: Draw) -> tuple[Any, ...]:
    x, axis = with_axis(draw)
    return x, axis, draw.axis(len(x.shape))


def pieces(draw: Draw, new_axis: bool) -> tuple[Any, ...]:
    shape = draw.shape(0, 4)
    axis = draw.axis(len(shape) + new_axis)

    def piece() -> Any:
        free = [] if new_axis else [axis, axis + len(shape)]
        extents = (draw.extent() if i in free else n for i, n in enumerate(shape))
        return draw.tensor(draw.nearly(tuple(extents)))

    return [piece() for _ in range(draw.one_of((2, 1, 3, 2, 4, 0)))], axis


def cuts(draw: Draw) -> tuple[Any, ...]:
    x, axis = with_axis(draw)
    extent = extent_of(x, axis)
    first = draw.integer(0, extent + 1)
    return x, draw.one_of((draw.integer(-1, 4), [first, 0, extent - first], [first])), axis


def extent_of(x: Any, axis: int) -> int:
    return int(x.shape[axis]) if -len(x.shape) <= axis < len(x.shape) else 1


def split(x: Any, sizes: Any, axis: int) -> Any:
    refuse("`split` into pieces of 0", sizes == 0)
    return x.split(sizes, axis)


def squeeze(x: Any, axis: int | None) -> Any:
    is_long = axis is not None and x.ndim > 0 and x.size(axis) != 1
    if intended("`squeeze(axis)` of an extent other than 1", is_long):
        return x.squeeze(axis)
    return along(moved(np.squeeze))(x, axis)


def sum_to(x: Any, shape: tuple[int, ...]) -> Any:
    return (x if x.is_floating_point() else x.long()).sum_to_size(shape)


def cast(x: Any, dtype: Any) -> Any:
    if x.is_floating_point() and not dtype.is_floating_point and dtype != torch.bool:
        intended("float to integer, out of range or NaN")
        ends = torch.iinfo(dtype)
        held = [
            0 if math.isnan(v) else int(min(max(v, ends.min), ends.max))
            for v in x.flatten().tolist()
        ]
        return torch.tensor(held, dtype=dtype).reshape(x.shape)
    return x.to(dtype)


CASTS = {"bool": "bool", "byte": "uint8", "int": "int32", "long": "int64"}
CASTS |= {"float": "float32", "double": "float64"}

CASES = [
    *(Case(name, reshaped, torch.Tensor.reshape) for name in ("reshape", "view")),
    *(Case(name, one, torch.clone) for name in ("clone", "copy", "contiguous", "realize")),
    Case("detach", one, torch.detach),
    *(
        Case(name, one, functools.partial(cast, dtype=getattr(torch, to)))
        for name, to in CASTS.items()
    ),
    Case("permute", permuted, moved(np.transpose)),
    Case("transpose", two_axes, moved(np.swapaxes)),
    Case("flatten", two_axes, torch.flatten),
    Case("squeeze", lambda draw: draw.one_of(((draw.tensor(), None), with_axis(draw))), squeeze),
    Case(
        "unsqueeze", lambda draw: (x := draw.tensor(), draw.axis(len(x.shape) + 1)), torch.unsqueeze
    ),
    Case(
        "narrow",
        lambda draw: (*with_axis(draw), draw.integer(-2, 2), draw.integer(-1, 2)),
        torch.narrow,
    ),
    Case(
        "broadcast_to",
        lambda draw: (draw.tensor(draw.stretching_to(s := draw.shape())), s),
        moved(np.broadcast_to),
    ),
    Case("sum_to", lambda draw: (x := draw.tensor(), draw.stretching_to(x.shape)), sum_to),
    Case(
        "broadcast_shapes",
        lambda draw: (s := draw.shape(), draw.stretching_to(s), draw.shape(0, 1)),
        np.broadcast_shapes,
    ),
    Case("cat", lambda draw: pieces(draw, new_axis=False), joined(torch.cat)),
    Case("stack", lambda draw: pieces(draw, new_axis=True), joined(torch.stack)),
    Case("split", cuts, split),
    Case("unbind", with_axis, along(torch.unbind)),
]
