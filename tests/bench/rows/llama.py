"""SmolLM2-135M against llama.cpp, on the same GGUF file."""

import importlib
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import torch
from row import Race, Row
from sides import Inputs, Job, Python, Running, Skip, Step

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gradus")
FILES = Path(__file__).parents[3] / "build" / "bench-models"
MEGABYTES = {"f16": 271, "q8_0": 145, "q4_0": 94, "iq4_nl": 94}
CACHED = 30 * 2 * 3 * 64 * 4  # bytes for each token


class Packed(Job):
    """Makes the file first, with the tool that is beside the benchmark's program."""

    @contextmanager
    def start(self, program: Path, inputs: Inputs, threads: int) -> Iterator[Running]:
        file = Path(self.words[0])
        if not file.exists():
            FILES.mkdir(exist_ok=True)
            command = [str(program.with_name("lm")), "quantise", "--type", file.stem]
            subprocess.run([*command, "--out", str(file)], check=True, capture_output=True)
        with super().start(program, inputs, threads) as running:
            yield running


def counting(length: int) -> Inputs:
    """The digits from 0 to 9, again and again. What comes next is plain in any rounding."""
    if not (CACHE / "smollm2").is_dir():
        raise Skip("it needs SmolLM2, which ./gradus lm chat downloads")
    return {"tokens": 32 + np.arange(length) % 10}


def llama_cpp(file: Path, piece: int, flash: bool, given: Inputs) -> Step:
    package = importlib.import_module("llama_cpp")
    threads = dict.fromkeys(("n_threads", "n_threads_batch"), torch.get_num_threads())
    model = package.Llama(str(file), n_ctx=512, flash_attn=flash, verbose=False, **threads)
    pieces = given["tokens"].reshape(-1, piece).tolist()

    def step() -> torch.Tensor:
        model.reset()
        for tokens in pieces:
            model.eval(tokens)
        logits = package.llama_get_logits_ith(model.ctx, -1)
        return torch.from_numpy(np.ctypeslib.as_array(logits, (model.n_vocab(),))).softmax(0)

    return step


def race(work: str, kind: str, length: int, piece: int, target: float) -> Race:
    file = FILES / f"{kind}.gguf"
    size = MEGABYTES[kind] * 10**6
    is_writing = piece == 1
    return Race(
        f"SmolLM2 {work}, {kind}",
        partial(counting, length),
        Packed("llama", file, piece),
        {
            "llama.cpp": Python(partial(llama_cpp, file, piece, False)),
            "llama.cpp (flash attention)": Python(partial(llama_cpp, file, piece, True)),
        },
        target,
        flops=0 if is_writing else 2 * 106_000_000 * length,
        traffic=size * length if is_writing else 0,
        working_set=size,
        count=length,
        most_in_all=size + CACHED * length + 60 * 10**6,
        tolerance=0.1,  # it rounds its activations to 8 bits
    )


ROWS: list[Row] = [
    *(race("token", kind, 32, 1, target=1) for kind in MEGABYTES),
    *(race("prompt", kind, 512, 512, target=1.5) for kind in MEGABYTES),
]
