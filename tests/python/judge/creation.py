"""The cases that make a tensor, or turn one into something else."""

from typing import Any

import numpy as np
import torch

from judge.compare import Case, Function, intended
from judge.elementwise import one, refuse_unfit
from judge.inputs import DTYPES, Draw, DType
from judge.shapes import cast


def typed(draw: Draw, dtypes: tuple[str, ...] = DTYPES) -> dict[str, Any]:
    return {"dtype": DType(draw.one_of(dtypes))} if draw.flag() else {}


def sized(draw: Draw) -> tuple[Any, ...]:
    return draw.shape() + (-1,) * draw.rarely(), typed(draw)


def like(draw: Draw) -> tuple[Any, ...]:
    return draw.tensor(), typed(draw)


def filling(function: Function) -> Function:
    def reference(first: Any, value: float, **options: Any) -> Any:
        dtype = function(first, type(value)(0), **options).dtype
        refuse_unfit(dtype, int(value) if np.isfinite(value) else 2**63)
        return function(first, value, **options)

    return reference


def stepped(draw: Draw) -> tuple[Any, ...]:
    start, stop = (draw.one_of((0, 5, -3, 1, 2.5, -1.25)) for _ in range(2))
    steps = (start, stop, draw.one_of((1, 2, -1, -3, 0.25, 0.3, -0.7, 0)))
    return *draw.one_of((steps, steps[:2], steps[1:2])), typed(draw, ("float32", "float64"))


def arange(*steps: float, dtype: Any = None) -> Any:
    intended("`arange` whose step leads away from its end")
    if steps[2:] == (0,):
        raise ValueError("a step of 0")
    values = torch.tensor(np.arange(*steps))
    return values.to(dtype or (torch.float32 if values.is_floating_point() else torch.int64))


def spaced(draw: Draw) -> tuple[Any, ...]:
    ends = (draw.one_of((0, 1, -2.5, 0.1, 1e6)) for _ in range(2))
    return *ends, draw.integer(-1, 9), typed(draw, ("float32", "float64"))


def literal(draw: Draw) -> tuple[Any, ...]:
    values = draw.tensor().values
    return (draw.one_of((values.tolist(), values)),)


CASES = [
    *(Case(name, sized, getattr(torch, name)) for name in ("zeros", "ones")),
    *(Case(name, like, getattr(torch, name)) for name in ("zeros_like", "ones_like")),
    Case("full", lambda draw: (draw.shape(), draw.number(), typed(draw)), filling(torch.full)),
    Case(
        "full_like",
        lambda draw: (draw.tensor(), draw.number(), typed(draw)),
        filling(torch.full_like),
    ),
    Case("eye", lambda draw: (draw.integer(-1, 9), *draw.shape(0, 1), typed(draw)), torch.eye),
    Case("arange", stepped, arange),
    Case("linspace", spaced, torch.linspace),
    Case("tensor", literal, torch.tensor),
    *(
        Case(name, lambda draw: (draw.tensor(), DType(draw.one_of(DTYPES))), cast)
        for name in ("to", "astype")
    ),
    *(Case(name, one, getattr(torch.Tensor, name)) for name in ("tolist", "numel", "dim")),
    Case(
        "item",
        lambda draw: (draw.tensor(draw.nearly((1,) * draw.integer(0, 5))),),
        torch.Tensor.item,
    ),
]
