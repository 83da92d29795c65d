"""Prints the values that the tests of stages 10 to 20 expect. It needs PyTorch."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F


def ripples(phase: float, *shape: int) -> Tensor:
    steps = torch.arange(math.prod(shape), dtype=torch.float64)
    return (torch.sin(1.7 * steps + phase) / 2).reshape(shape)


class Weights:
    """Hands out parameter number i as ripples of phase i."""

    count = 0

    def next(self, *shape: int) -> Tensor:
        self.count += 1
        return ripples(self.count - 1, *shape)

    def linear(self, x: Tensor, outputs: int) -> Tensor:
        return x @ self.next(x.shape[-1], outputs) + self.next(outputs)

    def self_attention(self, x: Tensor, heads: int) -> Tensor:
        width = x.shape[-1]
        apart = (*x.shape[:2], heads, -1)
        q, k, v = (self.linear(x, width).reshape(apart).transpose(1, 2) for _ in "qkv")
        found = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        return self.linear(found.transpose(1, 2).flatten(2), width)

    def block(self, x: Tensor, heads: int) -> Tensor:
        width = x.shape[-1]
        x = x + self.self_attention(norm(x), heads)
        return x + self.linear(self.linear(norm(x), 4 * width).relu(), width)


def norm(x: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:])


def gpt() -> Tensor:
    weights = Weights()
    x = weights.next(3, 4)[torch.tensor([[2, 0], [1, 1]])] + weights.next(5, 4)[:2]
    return weights.linear(norm(weights.block(weights.block(x, 2), 2)), 3)


def adam() -> Tensor:
    weight = torch.tensor([1.0, -2.0], dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.Adam([weight], lr=0.3)
    for _ in range(10):
        optimiser.zero_grad()
        (weight * weight).sum().backward()  # type: ignore[no-untyped-call,unused-ignore]
        optimiser.step()
    return weight


if __name__ == "__main__":
    q, k, v = (4 * ripples(phase, 1, 3, 2) for phase in range(3))
    for name, values in {
        "layer_norm": norm(ripples(0, 2, 3)),
        "cross_entropy": F.cross_entropy(ripples(0, 3, 4), torch.tensor([3, 0, 3])),
        "Linear": Weights().linear(ripples(9, 2, 1, 3), 2),
        "Adam": adam(),
        "attention": F.scaled_dot_product_attention(q, k, v, is_causal=True),
        "SelfAttention": Weights().self_attention(4 * ripples(9, 2, 2, 4), 2),
        "Block": Weights().block(ripples(9, 1, 3, 4), 2),
        "GPT": gpt(),
    }.items():
        print(f"{name}: {', '.join(f'{value:.7f}' for value in values.flatten().tolist())}")
