"""PyTorch programs, which worker.py also runs with our package in PyTorch's place.

Each gets a function to apply to whatever is worth compiling, its row's words, and its row's inputs
by name. It returns a function that does the work once.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

Step = Callable[[], Any]
Compile = Callable[[Any], Any]

IS_PYTORCH = torch.__name__ == "torch"
RATE = 1e-5  # so low that the one batch is not learnt, which would leave only tiny gradients


def draw_weights(model: Any) -> None:
    """The same in both libraries. Biases start at 0, and the gains of norms at 1."""
    generator = np.random.default_rng(0)
    with torch.no_grad():
        for name, weight in sorted(model.named_parameters()):
            numbers = generator.standard_normal(tuple(weight.shape), np.float32)
            if weight.ndim > 1:
                weight.copy_(torch.tensor(numbers / numbers[0].size ** 0.5))
            else:
                weight.fill_(name.endswith("weight"))


def training(compile: Compile, model: Any, x: Any, targets: Any, clips: bool = False) -> Step:
    """A step of AdamW on the cross-entropy."""
    draw_weights(model)
    if IS_PYTORCH and x.ndim == 4:
        model, x = (each.to(memory_format=torch.channels_last) for each in (model, x))
    weights = list(model.parameters())
    options: Any = {"fused": True} if IS_PYTORCH else {}
    optimizer = torch.optim.AdamW(weights, lr=RATE, **options)
    cross_entropy = torch.nn.functional.cross_entropy
    find_loss = compile(lambda: cross_entropy(model(x).flatten(0, -2), targets.flatten()))

    def step() -> Any:
        loss = find_loss()
        optimizer.zero_grad()
        loss.backward()
        if clips:
            torch.nn.utils.clip_grad_norm_(weights, 1)
        optimizer.step()
        return loss

    return step
