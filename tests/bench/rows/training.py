"""Work with gradients, against PyTorch."""

from functools import partial

import numpy as np
from row import LongRun, Race, Row, Scaling, against_pytorch, normal
from sides import Inputs, Job, Program

LENGTH = 100


def pictures(*shape: int) -> Inputs:
    return {**normal(x=shape), "targets": np.arange(shape[0]) % 10}


def windows() -> Inputs:
    text = np.random.default_rng(0).integers(0, 65, (12, 65))
    return {"x": text[:, :-1], "targets": text[:, 1:]}


def sequence(steps: int) -> Inputs:
    return normal(x=(32, steps, 64), w=(64, 64), u=(64, 64))


# A multiply-add counts as two. Each of the forward pass has two more in the backward pass, but only
# one in the first layer, whose input needs no gradient.
MLP_FLOPS = 2 * 128 * (2 * 784 * 256 + 3 * 256 * 10)
SMALL_FLOPS = 2 * 64 * (2 * 28 * 28 * 9 * 16 + 3 * 14 * 14 * 144 * 32 + 3 * 1568 * 10)
SIX_FLOPS = 2 * 16 * 64 * 64 * 9 * 48 * (2 * 3 + 3 * 4 * 48)
RESNET_FLOPS = 2 * 16 * (2 * 38_535_168 + 3 * 553_648_128)
GPT_FLOPS = 6 * 12 * 64 * 144 * (3 * (12 * 144 + 2 * 64) + 65)
LLAMA_FLOPS = 6 * 12 * 64 * 144 * (3 * (2 * 144 + 2 * 48 + 3 * 384 + 2 * 64) + 65)

STEPS = (
    ("MLP", "pictures.mlp", partial(pictures, 128, 784), 1.5, MLP_FLOPS),
    ("small convolutional", "pictures.small", partial(pictures, 64, 1, 28, 28), 1.5, SMALL_FLOPS),
    ("six convolutions'", "pictures.six", partial(pictures, 16, 3, 64, 64), 1.1, SIX_FLOPS),
    ("ResNet-18", "pictures.resnet18", partial(pictures, 16, 3, 128, 128), 1.1, RESNET_FLOPS),
    ("GPT", "sequences.gpt", windows, 1.3, GPT_FLOPS),
    ("Llama", "sequences.llama", windows, 1, LLAMA_FLOPS),
)
EAGER_TINY = against_pytorch("ops.tiny", LENGTH, modes=("eager",))

ROWS: list[Row] = [
    # Adam's first step follows the sign of each gradient, which rounding can turn.
    *(
        Race(f"{name} step", inputs, *against_pytorch(program), target, flops, tolerance=1e-3)
        for name, program, inputs, target, flops in STEPS
    ),
    Race("recurrent loop", partial(sequence, 400), *against_pytorch("sequences.recurrent"), 4),
    Race("one-element op", dict, *EAGER_TINY, 5, count=LENGTH, threads=(1,)),
    Race(
        "one-element op, C++",
        dict,
        Job("tiny_ops", LENGTH, "eager"),
        EAGER_TINY[1],
        count=LENGTH,
        threads=(1,),
    ),
    Race(
        "lazy backward, to eager",
        dict,
        Job("tiny_ops", 10**6, "lazy"),
        {"eager": Job("tiny_ops", 10**6, "eager")},
        1 / 3,
        count=10**6,
        threads=(1,),
    ),
    Scaling(
        "MLP step",
        "example",
        (128, 1280, 12800),
        lambda n: (Program("pictures.mlp"), pictures(n, 784)),
    ),
    Scaling(
        "recurrent loop",
        "step",
        (40, 400, 4000),
        lambda n: (Program("sequences.recurrent"), sequence(n)),
    ),
    *(
        Scaling(
            f"one-element op, {mode}",
            "op",
            (10**4, 10**5, 10**6),
            partial(lambda mode, n: (Job("tiny_ops", n, mode), {}), mode),
        )
        for mode in ("eager", "lazy")
    ),
    LongRun("training steps", Job("whole_loop"), (1000, 10_000, 100_000)),
]
