"""The judge's cases again, with float32 for every float, and every operand on the card."""

from functools import partial
from types import SimpleNamespace

import gradus
import pytest
from ways import Way

from judge import compare, inputs, test_ops


@pytest.fixture(autouse=True)
def on_the_card(gpu, monkeypatch):
    draw = inputs.Draw.tensor

    def narrow(self, shape=None, dtypes=inputs.DTYPES, **options):
        return draw(self, shape, [name.replace("float64", "float32") for name in dtypes], **options)

    monkeypatch.setattr(inputs.Draw, "tensor", narrow)
    there = SimpleNamespace(**vars(gradus) | {"tensor": partial(gradus.tensor, device="gpu")})
    monkeypatch.setattr(inputs, "gradus", there)
    for name in ("ON_ONE_COUNT", "ON_BOTH_COUNTS"):
        monkeypatch.setattr(compare, name, [Way(gradus.kernels(), lazy=False, threads=1)])


@pytest.mark.parametrize("case", test_ops.CASES, ids=lambda case: case.name)
def test_op(case):
    test_ops.test_op(case)


def test_item_assignment():
    test_ops.test_item_assignment()


def test_the_operands_are_on_the_card_and_the_work_is_done_there(gpu):
    before = gpu.traffic().dispatches
    test_ops.test_op(next(case for case in test_ops.CASES if case.name == "exp"))
    assert gpu.traffic().dispatches > before + compare.EXAMPLES // 4
