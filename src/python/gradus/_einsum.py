"""Einstein's notation, as a chain of batched matrix products."""

import math
import re
from typing import Any

from gradus import _core
from gradus._core import Tensor

Labels = list[str | int]  # one for each axis: a letter, or among the dots its place from the end
WORD = r"[A-Za-z]*(\.\.\.)?[A-Za-z]*"


def labels_of(word: str, dotted: int) -> Labels:
    before, dots, after = word.partition("...")
    return [*before, *(range(-dotted, 0) if dots else ()), *after]


def arranged(x: Tensor, labels: Labels, wanted: Labels) -> Tensor:
    """With these axes in this order, and summed over the others."""
    order = [labels.index(label) for label in wanted]
    others = [i for i in range(x.ndim) if i not in order]
    x = x.permute(order + others)
    return x.sum(list(range(len(order), x.ndim))) if others else x


def without_repeats(x: Tensor, labels: Labels) -> tuple[Tensor, Labels]:
    """A label on two axes means their diagonal."""
    for j, label in enumerate(labels):
        if (i := labels.index(label)) < j:
            others, steps = [k for k in range(x.ndim) if k not in (i, j)], _core.arange(x.shape[i])
            diagonal = x.permute(*others, i, j)[..., steps, steps]
            return without_repeats(diagonal, [labels[k] for k in [*others, i]])
    return x, labels


def einsum(equation: str, *operands: Any) -> Tensor:
    """Multiplies along equal letters and sums over those that the result lacks: 'ij,jk->ik'."""
    tensors = list(operands[0] if operands and isinstance(operands[0], list | tuple) else operands)
    left, arrow, right = equation.replace(" ", "").partition("->")
    words = left.split(",")
    refusal = ValueError(f"einsum: {equation!r} does not fit {[x.shape for x in tensors]}")
    if len(words) != len(tensors) or not all(re.fullmatch(WORD, w) for w in [*words, right]):
        raise refusal
    named = [labels_of(w, x.ndim - len(w) + 3) for w, x in zip(words, tensors, strict=True)]
    extents: dict[str | int, int] = {}
    for labels, x in zip(named, tensors, strict=True):
        if len(labels) != x.ndim:
            raise refusal
        for label, extent in zip(labels, x.shape, strict=True):
            (extents[label],) = _core.broadcast_shapes(extents.get(label, 1), extent)
    if not arrow:
        right = "..." + "".join(sorted(c for c in left if c.isalpha() and left.count(c) == 1))
    result = labels_of(right, sum(isinstance(label, int) for label in extents))
    if len(set(result) & set(extents)) < len(result):
        raise refusal

    def sizes(*groups: Labels) -> list[int]:
        return [math.prod(extents[label] for label in group) for group in groups]

    def shape(labels: Labels) -> list[int]:
        return [extents[label] for label in labels]

    (x, own), *rest = [
        without_repeats(x.broadcast_to(shape(labels)), labels)
        for labels, x in zip(named, tensors, strict=True)
    ]
    while rest:
        y, other = rest.pop(0)
        needed = set(result).union(*(labels for _, labels in rest))
        batch = [label for label in own if label in other and label in needed]
        inner = [label for label in own if label in other and label not in needed]
        rows = [label for label in own if label not in other and label in needed]
        columns = [label for label in other if label not in own and label in needed]
        a = arranged(x, own, batch + rows + inner).reshape(sizes(batch, rows, inner))
        b = arranged(y, other, batch + inner + columns).reshape(sizes(batch, inner, columns))
        own = batch + rows + columns
        x = (a @ b).reshape(shape(own))
    return arranged(x, own, result)
