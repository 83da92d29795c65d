"""Ops, one at a time and in chains."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from workloads import IS_PYTORCH, Compile, Step

OPS: dict[str, Callable[..., Any]] = {
    "add": torch.add,
    "exp": torch.exp,
    "tanh": torch.tanh,
    "gelu": torch.nn.functional.gelu,
    "softmax": lambda x: x.softmax(-1),
    "sum axis 0": lambda x: x.sum(0),
    "sum axis 1": lambda x: x.sum(1),
}


def one(compile: Compile, name: str, **operands: Any) -> Step:
    return partial(compile(OPS[name]), *operands.values())


def ten(compile: Compile, x: Any) -> Step:
    def chain() -> Any:
        y = abs(((x * 0.5 + 1) * x - 2) * x + 0.25) * 3 - x
        return y * y

    def lazily() -> Any:
        with vars(torch)["lazy"]():
            return chain().realize()

    step: Step = compile(chain) if IS_PYTORCH else lazily
    return step


def tiny(_: Compile, length: str) -> Step:
    """What an op costs when its arithmetic costs nothing. Compiled, there would be no ops."""
    x, w = torch.tensor([0.5], requires_grad=True), torch.tensor([1.0], requires_grad=True)

    def step() -> Any:
        y: Any = x
        for _ in range(int(length)):
            y = y * w
        y.backward()
        return w.grad

    return step
