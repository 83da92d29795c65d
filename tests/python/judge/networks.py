"""The cases of gradus.nn.functional."""

from typing import Any

import numpy as np
import torch
from torch.nn import functional as F

from judge.compare import Case, Function, intended, refuse
from judge.elementwise import WithSlope
from judge.inputs import FLOATS, Data, Draw, Shape


def alike(draw: Draw, *shapes: Shape) -> list[Data]:
    dtype = draw.one_of(FLOATS)
    return [draw.tensor(draw.nearly(shape), [dtype]) for shape in shapes]


def reduction(draw: Draw) -> dict[str, Any]:
    return {"reduction": draw.one_of(("mean", "sum", "none"))}


def layer(draw: Draw) -> tuple[Any, ...]:
    inputs, outputs = draw.extent(), draw.extent()
    x, weight, bias = alike(draw, (*draw.shape(0, 4), inputs), (outputs, inputs), (outputs,))
    return x, weight, draw.one_of((bias, None))


def linear(x: Any, weight: Any, bias: Any) -> Any:
    odd = weight.ndim != 2 or (bias is not None and bias.shape != weight.shape[:1])
    refuse("a weight, bias or target that would have to be broadcast", odd)
    return F.linear(x, weight, bias)


def normalised(draw: Draw) -> tuple[Any, ...]:
    shape = draw.shape(1, 3)
    x, weight, bias = alike(draw, draw.shape(0, 2) + shape, shape, shape)
    eps = draw.one_of((1e-2, 0.5))
    return x, shape, draw.one_of((weight, None)), draw.one_of((bias, None)), eps


def predicted(draw: Draw, chances: tuple[int, ...] = ()) -> tuple[Any, ...]:
    """A prediction and a target. Those named in `chances` nearly always lie from 0 to 1."""
    shape = draw.shape()
    pair = alike(draw, shape, shape)
    for i in chances:
        if not draw.rarely():
            pair[i].values = np.array(np.clip(np.nan_to_num(pair[i].values) / 4 + 0.5, 0, 1))
    return *pair, reduction(draw)


def loss(function: Function) -> Function:
    def reference(x: Any, target: Any, **options: Any) -> Any:
        refuse("a weight, bias or target that would have to be broadcast", x.shape != target.shape)
        return function(x, target, **options)

    return reference


def binary_cross_entropy(p: Any, target: Any, reduction: str) -> Any:
    certain = ((p == 0) | (p == 1)) & intended("`binary_cross_entropy`")
    rounding = torch.ones_like(p).masked_fill(certain, float(np.float32(1e-12)) / 1e-12)
    p = WithSlope.apply(p, p.detach(), rounding)
    by_target = (-p.detach().logit()).nan_to_num(posinf=100, neginf=-100)  # PyTorch's, if finite
    losses = F.binary_cross_entropy(p, target.detach(), reduction="none")
    losses = losses + WithSlope.apply(target, torch.zeros_like(losses), by_target)
    return losses if reduction == "none" else getattr(losses, reduction)()


def scored(draw: Draw) -> tuple[Any, ...]:
    logits, *rest = predicted(draw, (1,))
    intended("`binary_cross_entropy_with_logits` of an infinite logit")
    logits.values = np.array(np.clip(logits.values, -800, 800))
    return logits, *rest


def dropout(x: Any, p: float, training: bool) -> Any:
    if intended("`dropout`", p == 1):
        x = x.nan_to_num()
    return F.dropout(x, p, training)


def classified(draw: Draw) -> tuple[Any, ...]:
    shape = draw.shape(1, 4)
    classes, rest = (shape[1], shape[:1] + shape[2:]) if len(shape) > 1 else (shape[0], ())
    ignored = {"ignore_index": draw.one_of((-100, 0, -1, classes))}
    targets = draw.positions(draw.nearly(rest), classes)
    return draw.tensor(shape, FLOATS), targets, reduction(draw) | ignored


def cross_entropy(logits: Any, targets: Any, **options: Any) -> Any:
    refuse(
        "`cross_entropy` over no classes",
        logits.shape[min(logits.ndim - 1, 1)] == 0 and targets.numel(),
    )
    return F.cross_entropy(logits, targets.long(), **options)


def undrawn(draw: Draw) -> tuple[Any, ...]:
    """The settings of dropout that leave nothing to chance."""
    settings = ((0.0, True), (1.0, True), (0.5, False), (1.5, True), (1.5, False), (-0.5, True))
    return draw.tensor(None, FLOATS), *draw.one_of(settings)


CASES = [
    Case("linear", layer, linear),
    Case("layer_norm", normalised, F.layer_norm),
    Case("dropout", undrawn, dropout),
    Case("mse_loss", predicted, loss(F.mse_loss)),
    Case("binary_cross_entropy", lambda draw: predicted(draw, (0, 1)), loss(binary_cross_entropy)),
    Case("binary_cross_entropy_with_logits", scored, loss(F.binary_cross_entropy_with_logits)),
    Case("cross_entropy", classified, cross_entropy),
]
