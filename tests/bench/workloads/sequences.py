"""Models of sequences, written from plain layers."""

from typing import Any

import torch
from torch import nn

from workloads import Compile, Step, training

VOCABULARY, CONTEXT, WIDTH, HEADS, LAYERS = 65, 64, 144, 3, 3


def attend(q: Any, k: Any, v: Any, **options: Any) -> Any:
    heads = nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True, **options)
    return heads.transpose(1, 2).flatten(2)


def heads_of(x: Any) -> Any:
    return x.reshape(*x.shape[:2], -1, WIDTH // HEADS).transpose(1, 2)


class GPTBlock(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.out = nn.Linear(WIDTH, WIDTH)
        up, down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.think = nn.Sequential(nn.LayerNorm(WIDTH), up, nn.GELU(), down)

    def forward(self, x: Any) -> Any:
        x = x + self.out(attend(*map(heads_of, self.qkv(x).split(WIDTH, -1))))
        return x + self.think(x)


class Positions(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(CONTEXT, WIDTH))

    def forward(self, x: Any) -> Any:
        return x + self.weight


def gpt(compile: Compile, **batch: Any) -> Step:
    model = nn.Sequential(
        *(nn.Embedding(VOCABULARY, WIDTH), Positions()),
        *(GPTBlock() for _ in range(LAYERS)),
        *(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, VOCABULARY)),
    )
    return training(compile, model, **batch, clips=True)


class LlamaBlock(nn.Module):
    """Its three heads share one head of keys."""

    def __init__(self) -> None:
        super().__init__()
        head, hidden = WIDTH // HEADS, 8 * WIDTH // 3
        self.norm1, self.norm2 = nn.RMSNorm(WIDTH, 1e-5), nn.RMSNorm(WIDTH, 1e-5)
        self.q, self.k, self.v, self.out, self.gate, self.up = (
            nn.Linear(WIDTH, size, bias=False)
            for size in (WIDTH, head, head, WIDTH, hidden, hidden)
        )
        self.down = nn.Linear(hidden, WIDTH, bias=False)
        angles = torch.arange(CONTEXT)[:, None] * 1e4 ** (-torch.arange(0, head, 2) / head)
        self.cos, self.sin = angles.cos(), angles.sin()

    def turned(self, x: Any) -> Any:
        a, b = heads_of(x).chunk(2, -1)
        return torch.cat([a * self.cos - b * self.sin, a * self.sin + b * self.cos], -1)

    def forward(self, x: Any) -> Any:
        y = self.norm1(x)
        q, k, v = self.turned(self.q(y)), self.turned(self.k(y)), heads_of(self.v(y))
        x = x + self.out(attend(q, k, v, enable_gqa=True))
        y = self.norm2(x)
        return x + self.down(nn.functional.silu(self.gate(y)) * self.up(y))


def llama(compile: Compile, **batch: Any) -> Step:
    model = nn.Sequential(
        nn.Embedding(VOCABULARY, WIDTH),
        *(LlamaBlock() for _ in range(LAYERS)),
        *(nn.RMSNorm(WIDTH, 1e-5), nn.Linear(WIDTH, VOCABULARY, bias=False)),
    )
    return training(compile, model, **batch, clips=True)


def recurrent(compile: Compile, x: Any, w: Any, u: Any) -> Step:
    """The gradient of `x` [batch, steps, width] is wanted too, as if it came from a layer."""
    leaves = [x.requires_grad_(), (w / 16).requires_grad_(), (u / 16).requires_grad_()]
    cell = compile(lambda now, state: torch.tanh(now @ leaves[1] + state @ leaves[2]))

    def step() -> Any:
        state: Any = torch.zeros_like(x[:, 0])
        for t in range(x.shape[1]):
            state = cell(x[:, t], state)
        for leaf in leaves:
            leaf.grad = None
        state.sum().backward()
        return x.grad

    return step
