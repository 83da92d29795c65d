"""Each case of the tables, in each of its spellings."""

import operator

import gradus
import numpy as np
import pytest
import torch

from judge import (
    attention,
    composed,
    creation,
    elementwise,
    indexing,
    networks,
    pictures,
    reductions,
    shapes,
)
from judge.compare import agree, holds, intended
from judge.inputs import Data

TABLES = (creation, elementwise, reductions, shapes, indexing, networks, pictures, attention)
CASES = [case for table in (*TABLES, composed) for case in table.CASES]
SYMBOLS = {
    name: name
    for name in [
        "neg",
        "abs",
        "add",
        "sub",
        "mul",
        "pow",
        "matmul",
        "eq",
        "ne",
        "lt",
        "le",
        "gt",
        "ge",
    ]
}
SYMBOLS |= {"div": "truediv", "floor_divide": "floordiv", "remainder": "mod"}


def spellings(name, arguments):
    homes = [gradus, gradus.nn.functional]
    if isinstance(arguments[0], Data) and name != "where":  # whose method has another order
        homes.append(gradus.Tensor)
    found = [getattr(home, name) for home in homes if callable(getattr(home, name, None))]
    return found + ([getattr(operator, SYMBOLS[name])] if name in SYMBOLS else [])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_op(case):
    def trial(draw):
        arguments = case.arguments(draw)
        return agree(draw.one_of(spellings(case.name, arguments)), case.reference, arguments)

    holds(trial)


IN_PLACE = [case.name for case in CASES if hasattr(gradus.Tensor, f"{case.name}_")]
IN_PLACE.remove("copy")  # copy_ takes a source


@pytest.mark.parametrize("case", [c for c in CASES if c.name in IN_PLACE], ids=lambda c: c.name)
def test_op_in_place(case):
    def ours(x, *more):
        target = x.detach().clone()
        with gradus.no_grad():
            getattr(target, f"{case.name}_")(*more)
        return target

    def reference(x, *more):
        y = case.reference(x, *more).detach()
        if y.shape != x.shape or not torch.can_cast(y.dtype, x.dtype):
            raise ValueError("the result does not fit")
        return y.to(x.dtype)

    def trial(draw):
        arguments = case.arguments(draw)
        return isinstance(arguments[0], Data) and agree(ours, reference, arguments)

    holds(trial)


def test_item_assignment():
    def ours(x, items):
        target = x.detach().clone()
        target[items] = gradus.arange(x[items].numel()).reshape(x[items].shape) % 7
        return target

    def reference(x, items):
        shape = indexing.subscript(x, items).shape
        target = x.detach().numpy().copy()
        arrays = tuple(item.numpy() if torch.is_tensor(item) else item for item in items)
        target[arrays] = np.arange(shape.numel()).reshape(shape) % 7
        return torch.tensor(target)

    def trial(draw):
        x = draw.tensor()
        return agree(ours, reference, (x, indexing.subscripts(draw, x.shape)))

    holds(trial)


@pytest.mark.parametrize("symbol", [operator.and_, operator.or_, operator.xor])
def test_the_symbols_of_masks(symbol):
    def masks(a, b):
        return symbol(~a, b)

    def trial(draw):
        shape = draw.shape()
        return agree(
            masks, masks, tuple(draw.tensor(draw.stretching_to(shape), ["bool"]) for _ in "ab")
        )

    holds(trial)


def test_t():
    def reference(x):
        return x.mT if intended("`T` of rank 3 or more", x.ndim > 2) else x.T

    holds(lambda draw: agree(lambda x: x.T, reference, (draw.tensor(),)))
