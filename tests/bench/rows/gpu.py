"""The device "gpu" against PyTorch on the same card, in float32 without TF32.

With GRADUS_GPU=software, small versions run against PyTorch on the cpu, to show that the rows work.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from row import Race, Row, normal
from sides import Inputs, Job, Python, Skip, Step

from rows.gpt import RATE, Sizes, gpt_inputs, torch_gpt

IS_TRIAL = os.environ.get("GRADUS_GPU") == "software"
SIDE = 256 if IS_TRIAL else 4096
QUEUED = 2 if IS_TRIAL else 50  # ops for each wait, which can take as long as one of them
GPT = (
    Sizes(2, 16, 32, 1, 2)
    if IS_TRIAL
    else Sizes(batch=64, context=256, width=384, layers=6, heads=6)
)


def with_a_card(inputs: Callable[[], Inputs]) -> Inputs:
    if not IS_TRIAL and not torch.cuda.is_available():
        raise Skip("it needs a real GPU that PyTorch can use too")
    return inputs()


@dataclass
class OnCard(Python):
    def convert(self, x: Any) -> Any:
        return torch.tensor(x, device="cpu" if IS_TRIAL else "cuda")


def waiting(prepare: Callable[[Inputs], Step], given: Inputs) -> Step:
    torch.set_float32_matmul_precision("highest")
    work = prepare(given)

    def step() -> Any:
        result = work()
        if result.is_cuda:
            torch.cuda.synchronize()
        return result

    return step


def op_race(name: str, op: Callable[[Any, Any], Any], target: float) -> Race:
    def prepare(given: Inputs) -> Step:
        def step() -> Any:
            for _ in range(QUEUED):
                result = op(given["a"], given["b"])
            return result

        return step

    return Race(
        f"GPU {name} {SIDE}",
        partial(with_a_card, partial(normal, a=(SIDE, SIDE), b=(SIDE, SIDE))),
        Job("gpu op", name, QUEUED),
        {"PyTorch": OnCard(partial(waiting, prepare))},
        target,
        count=QUEUED,
        threads=(1,),
    )


# PyTorch's add and softmax are at about nine tenths of the memory's limit, and we aim for 70%.
ROWS: list[Row] = [
    op_race("matmul", torch.matmul, 0.5),
    op_race("add", torch.add, 0.8),
    op_race("softmax", lambda a, _: a.softmax(-1), 0.8),
    Race(
        "GPU GPT step",
        partial(with_a_card, partial(gpt_inputs, GPT)),
        Job("gpt", RATE, "gpu", GPT.layers, GPT.heads),
        {"PyTorch": OnCard(partial(waiting, partial(torch_gpt, sizes=GPT)))},
        0.5,
        threads=(1,),
    ),
]
