"""The memory of chapter 20's GPT against PyTorch, and GPT-2's writing against `transformers`."""

import importlib
import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from row import Footprint, Race, Row, normal
from sides import Inputs, Job, Skip, Step, Torch
from torch.nn import functional as f

GPT2 = os.environ.get("GRADUS_GPT2", "")
NEW_TOKENS = 32
RATE = 1e-4
VOCABULARY = 65


class Sizes(NamedTuple):
    batch: int
    context: int
    width: int
    layers: int
    heads: int


SMALL = Sizes(batch=12, context=64, width=128, layers=4, heads=4)


def gpt_inputs(sizes: Sizes = SMALL) -> Inputs:
    batch, context, width, layers, _ = sizes
    shapes = {"table": (VOCABULARY, width), "positions": (context, width)}
    norms = ["norm"]
    for i in range(layers):
        shapes[f"blocks.{i}.attention.qkv"] = (3 * width, width)
        shapes[f"blocks.{i}.attention.out"] = (width, width)
        shapes[f"blocks.{i}.up"] = (4 * width, width)
        shapes[f"blocks.{i}.down"] = (width, 4 * width)
        norms += [f"blocks.{i}.norm1", f"blocks.{i}.norm2"]
    text = np.random.default_rng(0).integers(0, VOCABULARY, (batch, context + 1))
    return {
        **{f"{name}.weight": 0.02 * weight for name, weight in normal(**shapes).items()},
        **{f"{name}.weight": np.ones(width, np.float32) for name in norms},
        "tokens": text[:, :-1].copy(),
        "targets": text[:, 1:].copy(),
    }


def torch_gpt(given: Inputs, sizes: Sizes = SMALL) -> Step:
    width, layers = sizes.width, sizes.layers
    tokens, targets = given.pop("tokens"), given.pop("targets")
    w = {name.removesuffix(".weight"): weight.requires_grad_() for name, weight in given.items()}
    optimizer = torch.optim.AdamW(w.values(), lr=RATE, fused=True)

    def norm(x: Any, name: str) -> Any:
        return f.layer_norm(x, (width,), w[name])

    def block(x: Any, name: str) -> Any:
        qkv: Any = f.linear(norm(x, f"{name}.norm1"), w[f"{name}.attention.qkv"])
        q, k, v = (
            part.unflatten(-1, (sizes.heads, -1)).transpose(1, 2) for part in qkv.split(width, -1)
        )
        heads = f.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + f.linear(heads.transpose(1, 2).flatten(2), w[f"{name}.attention.out"])
        hidden = f.gelu(f.linear(norm(x, f"{name}.norm2"), w[f"{name}.up"]))
        return x + f.linear(hidden, w[f"{name}.down"])

    def step() -> Any:
        x = f.embedding(tokens, w["table"]) + w["positions"]
        for i in range(layers):
            x = block(x, f"blocks.{i}")
        logits = f.linear(norm(x, "norm"), w["table"])
        loss: Any = f.cross_entropy(logits.flatten(0, 1), targets.flatten())
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(w.values(), 1, foreach=True)
        optimizer.step()
        return loss

    return step


def gpt2_prompt() -> Inputs:
    if not Path(GPT2, "model.safetensors").is_file():
        raise Skip("it needs GPT-2's folder in GRADUS_GPT2")
    return {"prompt": np.array([464, 1266, 835, 284, 2193, 318])}  # "The best way to learn is"


def transformers_gpt2(given: Inputs) -> Step:
    transformers = importlib.import_module("transformers")
    transformers.logging.disable_progress_bar()
    model = transformers.GPT2LMHeadModel.from_pretrained(GPT2, dtype=torch.float32)

    @torch.inference_mode()
    def step() -> Any:  # a bare loop, without the bookkeeping of generate()
        unread, cache, written = given["prompt"][None], None, []
        for _ in range(NEW_TOKENS):
            output = model(unread, cache=cache, use_cache=True, logits_to_keep=1)
            unread, cache = output.logits.argmax(-1), output.cache
            written.append(unread.item())
        return written

    return step


SMALL_JOB = Job("gpt", RATE, "cpu", SMALL.layers, SMALL.heads)

ROWS: list[Row] = [
    Race(
        "GPT-2 token",
        gpt2_prompt,
        Job("gpt2", GPT2, NEW_TOKENS),
        {"transformers": Torch(transformers_gpt2)},
        target=1.2,
        traffic=NEW_TOKENS * 4 * 124_000_000,
        working_set=4 * 124_000_000,
        count=NEW_TOKENS,
        tolerance=0,
    ),
    Footprint("GPT step", gpt_inputs, SMALL_JOB, Torch(torch_gpt), target=1 / 3),
]
