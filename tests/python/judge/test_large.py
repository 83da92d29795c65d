"""Operands large enough for vector loops, several chunks, fused blocks and packed tiles.

Their extents are no multiple of any of those, so each loop has a ragged end too.
"""

import os
import zlib

import gradus
import numpy as np
import pytest
import torch

from judge import elementwise
from judge.compare import agree
from judge.inputs import FLOATS, Data, Draw
from judge.test_ops import CASES, spellings

REFERENCES = {case.name: case.reference for case in CASES}
MATRIX = (259, 263)  # three chunks of an eager op, and two of a lazy one
LONG_SUM = 20  # the slack for a sum of hundreds of terms or more


class Dice(Draw):
    """Draws large operands from a seed. Hypothesis would take too long to shrink them."""

    def __init__(self, name):
        seed = int(os.environ.get("GRADUS_SEED", "0"))
        self.random = np.random.default_rng([seed, zlib.crc32(name.encode())])
        self.dtype, self.plain = "float32", True

    def integer(self, low, high):
        return int(self.random.integers(low, high + 1))

    def rarely(self):
        return False

    def shape(self, least=0, most=5):
        return MATRIX

    def stretching_to(self, shape):
        return shape if self.plain else self.one_of((shape, shape, shape[1:], (shape[0], 1)))

    def tensor(self, shape=None, dtypes=None, *, tame=False):
        return super().tensor(shape, dtypes or [self.dtype], tame=tame or self.plain)

    def view_of(self, values):
        return (
            Data(values, "plain", values.dtype.kind == "f")
            if self.plain
            else super().view_of(values)
        )

    def smooth(self, shape, dtype="float32", layout="plain"):
        return Data(self.random.uniform(-3, 3, shape).astype(dtype), layout, True)


@pytest.fixture
def dice(request):
    return Dice(request.node.name)


def judge(name, *arguments, slack=1):
    assert agree(spellings(name, arguments)[0], REFERENCES[name], arguments, slack), "refused"


@pytest.mark.parametrize(
    "case",
    [case for case in elementwise.CASES if case.name not in ("matmul", "allclose", "clamp")],
    ids=lambda case: case.name,
)
def test_elementwise(case, dice):
    """Ordinary numbers side by side in memory, and then any numbers in any layout."""
    for dtype, plain in [("float32", True), ("float32", False), ("float64", dice.flag())]:
        dice.dtype, dice.plain = dtype, plain
        arguments = case.arguments(dice)
        judge(case.name, *arguments, slack=1 if plain or len(arguments) == 1 else LONG_SUM)


AXES = [(MATRIX, 0), (MATRIX, 1), (MATRIX, None), ((7, 9001), 1), ((2, 131, 2053), 1)]


@pytest.mark.parametrize("name", ["sum", "max", "min"])
@pytest.mark.parametrize("dtype", FLOATS)
def test_folds(name, dtype, dice):
    for shape, axis in AXES[: 5 if name == "sum" else 4]:
        slack = LONG_SUM if name == "sum" else 1
        judge(name, dice.smooth(shape, dtype), {"dim": axis}, slack=slack)


@pytest.mark.parametrize("name", ["mean", "var", "logsumexp", "argmax", "softmax", "log_softmax"])
@pytest.mark.parametrize("axis", [0, 1])
def test_what_is_made_of_folds(name, axis, dice):
    options = {"dim": axis} | ({"correction": 1} if name == "var" else {})
    slack = LONG_SUM if name == "log_softmax" else 1
    judge(name, dice.smooth(MATRIX), axis if "softmax" in name else options, slack=slack)


# The gradients multiply by each factor transposed.
PRODUCTS = {
    "several pieces": ((131, 157), (157, 149), "plain", "plain"),
    "both transposed": ((131, 157), (157, 149), "transposed", "transposed"),
    "deeper and wider than a block": ((53, 389), (389, 261), "plain", "transposed"),
    "strided": ((53, 67), (67, 71), "reversed", "spaced"),
    "a batch": ((5, 1, 37, 41), (3, 41, 67), "plain", "plain"),
    "a row": ((389,), (389, 263), "plain", "plain"),
    "a column": ((263, 389), (389,), "plain", "plain"),
}


@pytest.mark.parametrize("kind", PRODUCTS)
@pytest.mark.parametrize("dtype", FLOATS)
def test_matmul(kind, dtype, dice):
    left, right, *layouts = PRODUCTS[kind]
    a, b = dice.smooth(left, dtype, layouts[0]), dice.smooth(right, dtype, layouts[1])
    judge("matmul", a, b, slack=LONG_SUM)


@pytest.mark.parametrize("dtype", FLOATS)
def test_a_transposed_copy(dtype, dice):
    judge("contiguous", dice.smooth(MATRIX, dtype, "transposed"))


def test_linear(dice):
    judge("linear", *map(dice.smooth, [(131, 157), (149, 157), (149,)]), slack=LONG_SUM)


def test_layer_norm(dice):
    x, weight, bias = map(dice.smooth, [MATRIX, MATRIX[1:], MATRIX[1:]])
    judge("layer_norm", x, MATRIX[1:], weight, bias, 1e-5)


def test_cross_entropy(dice):
    targets = Data(dice.random.integers(0, MATRIX[1], MATRIX[0]))
    judge("cross_entropy", dice.smooth(MATRIX), targets, {"reduction": "none"})


def test_looking_rows_up(dice):
    rows = Data(dice.random.integers(0, MATRIX[0], 301))
    judge("index_select", dice.smooth(MATRIX), 0, rows)


def both(function, *arguments):
    assert agree(lambda *a: function(gradus, *a), lambda *a: function(torch, *a), arguments)


def test_a_chain_longer_than_one_fused_pass(dice):
    def chain(lib, x, y, row):
        for _ in range(8):
            x = lib.where(y > 0, (x * y + row).tanh(), x / 2) * 0.5
        return x

    both(
        chain,
        dice.smooth(MATRIX),
        dice.smooth(MATRIX, layout="transposed"),
        dice.smooth(MATRIX[1:]),
    )


def test_adamw(dice):
    def train(lib, start, slopes):
        weight = start.detach().clone().requires_grad_()
        optimizer = lib.optim.AdamW([weight], lr=0.1, weight_decay=0.2)
        for step in range(3):
            weight.grad = slopes.detach() + step
            optimizer.step()
        return weight.detach()

    both(train, dice.smooth(MATRIX), dice.smooth(MATRIX))


# Enough channels to do without patches: pictures, filters, stride, padding and dilation.
@pytest.mark.parametrize(
    "shapes",
    [
        ((3, 19, 9, 11), (70, 19, 3, 3), 1, 1, 1),
        ((2, 17, 30, 21), (33, 17, 3, 2), 1, (2, 0), (2, 1)),
        ((5, 8, 12, 13), (16, 8, 3, 3), (2, 3), 1, 1),
        ((2, 70, 4, 4), (70, 70, 1, 1), 1, 0, 1),
        ((1, 16, 5, 5), (16, 16, 2, 2), 1, 3, 1),
    ],
    ids=str,
)
def test_conv2d(shapes, dice):
    x, weight, *slide = shapes
    judge("conv2d", *map(dice.smooth, [x, weight, weight[:1]]), *slide, slack=LONG_SUM)


@pytest.mark.parametrize("offset", [0, 100])
def test_batch_norm(offset, dice):
    x = dice.smooth((5, 9, 37, 31), layout="transposed")
    x.values += offset

    def with_its_averages(lib):
        def normalise(x, weight, bias):
            mean, variance = lib.zeros(9), lib.ones(9)
            return (
                lib.nn.functional.batch_norm(x, mean, variance, weight, bias, True),
                mean,
                variance,
            )

        return normalise

    arguments = x, dice.smooth((9,)), dice.smooth((9,))
    assert agree(with_its_averages(gradus), with_its_averages(torch), arguments, LONG_SUM)


def test_batch_norm_can_be_differentiated_twice(dice):
    numbers = [dice.smooth(shape).values for shape in [(2, 3, 5, 4), (3,), (3,), (2, 3, 5, 4)]]
    found = []
    for lib in (gradus, torch):
        x, weight, bias, upstream = (lib.tensor(each, requires_grad=True) for each in numbers)
        y = lib.nn.functional.batch_norm(x, None, None, weight, bias, True)
        (slope,) = lib.autograd.grad((y * y * upstream).sum(), [x], create_graph=True)
        (slope * slope).sum().backward()
        found.append([each.grad.numpy() for each in (x, weight, bias)])
    for ours, theirs in zip(*found, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4 * np.abs(theirs).max())
