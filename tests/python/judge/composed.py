"""The cases of what the package composes in Python, and of the ops that came with those."""

import math
from typing import Any

import numpy as np
import torch
from torch.nn import functional as F

from judge.compare import Case, Function, intended
from judge.inputs import DTYPES, FLOATS, Data, Draw, DType, Shape

NUMBERS = (*FLOATS, "int64", "int32")


def own(name: str) -> Function:
    return next(filter(callable, (getattr(home, name, None) for home in (torch, F, torch.Tensor))))


def smooth(draw: Draw, *shapes: Shape) -> list[Data]:
    dtype = draw.one_of(FLOATS)
    return [draw.tensor(shape, [dtype], tame=True) for shape in shapes]


def filled(draw: Draw, rank: int) -> Shape:
    return tuple(draw.integer(1, 5) for _ in range(rank))


def alone(*dtypes: str) -> Function:
    return lambda draw: (draw.tensor(draw.shape(0, 3), dtypes),)


def along(draw: Draw, dtypes: Any = DTYPES, tame: bool = False) -> tuple[Data, int]:
    x = draw.tensor(draw.shape(1, 3), dtypes, tame=tame)
    return x, draw.axis(len(x.shape))


def ordering(draw: Draw) -> tuple[Any, ...]:
    x, axis = along(draw, NUMBERS)
    return x, {"dim": axis, "descending": draw.flag(), "stable": True}


def stretched(draw: Draw) -> tuple[Any, ...]:
    shape = draw.shape(1, 4)
    return draw.tensor(draw.stretching_to(shape)), [draw.one_of((n, n, n, -1)) for n in shape]


def beside(draw: Draw) -> tuple[Any, ...]:
    shape = draw.shape(0, 3)
    return draw.tensor(draw.stretching_to(shape), tame=True), draw.tensor(shape, FLOATS)


def tiled(draw: Draw) -> tuple[Any, ...]:
    return draw.tensor(draw.shape(0, 3)), draw.shape(1, 3)


def interleaved(draw: Draw) -> tuple[Any, ...]:
    x = draw.tensor(filled(draw, 2))
    axis = draw.one_of((0, -1, None))
    counts = Data(draw.generator().integers(0, 3, x.values.size if axis is None else x.shape[axis]))
    return x, draw.one_of((0, 1, 3, -1, counts)), axis


def chunked(draw: Draw) -> tuple[Any, ...]:
    x, axis = along(draw)
    return x, draw.integer(0, 6), axis


def turned(draw: Draw) -> tuple[Any, ...]:
    x = draw.tensor(filled(draw, draw.integer(1, 3)))
    return x, [draw.axis(len(x.shape)) for _ in range(draw.integer(1, 2))]


def rolled(draw: Draw) -> tuple[Any, ...]:
    x, axes = turned(draw)
    return draw.one_of(((x, [draw.integer(-7, 7) for _ in axes], axes), (x, draw.integer(-7, 7))))


def factors(pattern: str) -> Function:
    def arguments(draw: Draw) -> tuple[Any, ...]:
        extents = {letter: draw.extent() for letter in "bijk"}
        shapes = [tuple(extents[letter] for letter in word) for word in pattern.split(",")]
        return tuple(smooth(draw, *map(draw.nearly, shapes)))

    return arguments


def notation(draw: Draw) -> tuple[Any, ...]:
    extents, dots = dict(zip("abcD", filled(draw, 4), strict=True)), filled(draw, 2)
    words, shapes = [], []
    for _ in range(draw.integer(1, 3)):
        word = "".join(draw.one_of("abcD") for _ in range(draw.integer(0, 3)))
        lead = draw.one_of((None, None, dots, dots[1:], (1,), ()))
        words.append(word if lead is None else f"...{word}")
        shapes.append((*(lead or ()), *(extents[letter] for letter in word)))
    kept = [c for c in draw.one_of(("abcD", "Dcba")) if c in "".join(words) and draw.flag()]
    result = draw.one_of(("", " -> " + "".join(kept), "->" + "".join(kept) + "...", "->z", "->aa"))
    return ",".join(words) + result, *smooth(draw, *shapes)


def normed(draw: Draw) -> tuple[Any, ...]:
    (x,) = smooth(draw, filled(draw, draw.integer(2, 3)))
    x.values *= draw.one_of((1, 1, 0))
    p = draw.one_of((1, 2, 3, "fro") if x.layout == "stretched" else (1, 2, 3, "fro", math.inf))
    return x, p, draw.one_of((None, 0, -1, (0, 1))), draw.flag()


def padded(draw: Draw) -> tuple[Any, ...]:
    (x,) = smooth(draw, (2, *(draw.integer(3, 5) for _ in "hw")))
    mode = draw.one_of(("constant", "constant", "reflect", "replicate", "circular"))
    margins = [draw.integer(-(mode == "constant"), 3) for _ in range(draw.one_of((2, 4)))]
    return x, margins, mode, draw.one_of((None, 1.5)) if mode == "constant" else None


def convolved(rank: int) -> Function:
    def arguments(draw: Draw) -> tuple[Any, ...]:
        groups, inputs, outputs = (draw.integer(1, 3) for _ in range(3))
        size = [draw.integer(1, 3) for _ in range(rank)]
        shapes = (2, groups * inputs, *(7, 6)[:rank]), (groups * outputs, inputs, *size)
        x, weight, bias = smooth(draw, *shapes, (groups * outputs,))
        slide = draw.integer(1, 2), draw.one_of((0, 2, "same", "valid")), draw.integer(1, 2)
        return x, weight, draw.one_of((bias, None)), *slide, groups

    return arguments


def adapted(rank: int) -> Function:
    def arguments(draw: Draw) -> tuple[Any, ...]:
        shape = filled(draw, rank + draw.integer(1, 2))
        x = Data(draw.generator().random(shape), requires_grad=True)  # with no ties
        return x, draw.one_of((1, 3, filled(draw, rank)))

    return arguments


def normalised(draw: Draw) -> tuple[Any, ...]:
    x, weight, bias = smooth(draw, (4, 3, *filled(draw, draw.one_of((0, 1, 3)))), (3,), (3,))
    return x, None, None, weight, bias, True, 0.1, 0.5


def classified(*smoothings: float) -> Function:
    def arguments(draw: Draw) -> tuple[Any, ...]:
        shape, classes = filled(draw, draw.integer(0, 3)), draw.integer(2, 4)
        x, weight = smooth(draw, (*shape[:1], classes, *shape[1:]), (classes,))
        weights = draw.one_of((Data(np.abs(weight.values) + 0.1), None))
        options = {"ignore_index": 1, "reduction": draw.one_of(("mean", "sum", "none"))}
        options |= {"label_smoothing": draw.one_of(smoothings)} if smoothings else {}
        return x, Data(np.array(draw.generator().integers(0, classes, shape))), weights, options

    return arguments


def paired(**choices: Any) -> Function:
    def arguments(draw: Draw) -> tuple[Any, ...]:
        options = choices | {"reduction": ("mean", "sum", "none")}
        pair = smooth(draw, *[filled(draw, 2)] * 2)
        return *pair, {name: draw.one_of(values) for name, values in options.items()}

    return arguments


def unbalanced(draw: Draw) -> tuple[Any, ...]:
    x, target, options = paired()(draw)
    weight = Data(draw.generator().random(x.shape[-1:]).astype(x.values.dtype))
    return x, Data(np.abs(target.values) / 3), options | {"pos_weight": weight}


def masked(draw: Draw) -> tuple[Any, ...]:
    heads, queries, keys, width = filled(draw, 4)
    shapes = [(2, heads, length, width) for length in (queries, keys, keys)]
    *operands, bias = smooth(draw, *shapes, draw.one_of(((queries, keys), (2, 1, 1, keys))))
    mask = draw.one_of((None, bias, Data(bias.values > -1)))
    return *operands, mask, {"scale": draw.one_of((None, 0.3))}


def view_as(x: Any, other: Any) -> Any:
    return x.reshape_as(other) if intended("`view` that needs a copy") else x.view_as(other)


def leaves(draw: Draw) -> tuple[Any, ...]:
    return draw.tensor(), draw.shape()


ARGUMENTS: dict[str, Function] = {
    **dict.fromkeys(("floor", "ceil", "round", "square"), alone(*NUMBERS)),
    **dict.fromkeys(("log1p", "expm1", "log2", "log10", "rsqrt"), alone(*FLOATS)),
    **dict.fromkeys(("nelement", "t", "cpu", "is_tensor", "as_tensor"), alone(*DTYPES)),
    **dict.fromkeys(("sort", "argsort"), ordering),
    **dict.fromkeys(("expand_as", "type_as", "equal"), beside),
    **dict.fromkeys(("new_zeros", "new_ones"), leaves),
    "new_full": lambda draw: (*leaves(draw), 1),
    "type": lambda draw: (draw.tensor(tame=True), DType(draw.one_of(FLOATS))),
    "cumsum": lambda draw: along(draw, tame=draw.flag()),
    "expand": stretched,
    "repeat": tiled,
    "repeat_interleave": interleaved,
    "chunk": chunked,
    "flip": turned,
    "roll": rolled,
    "dot": factors("i,i"),
    "outer": factors("i,j"),
    "mm": factors("ij,jk"),
    "bmm": factors("bij,bjk"),
    "einsum": notation,
    "norm": normed,
    "bincount": lambda draw: (draw.positions((draw.extent(),), 6), {"minlength": draw.extent()}),
    "histogram": lambda draw: (
        Data(draw.generator().random((5, 9))),
        {"bins": draw.integer(1, 9), "density": draw.flag()},
    ),
    "leaky_relu": lambda draw: (*alone(*FLOATS)(draw), 0.2),
    "pad": padded,
    "conv1d": convolved(1),
    "conv2d": convolved(2),
    "adaptive_avg_pool1d": adapted(1),
    "adaptive_avg_pool2d": adapted(2),
    "adaptive_max_pool2d": adapted(2),
    "batch_norm": normalised,
    "embedding": lambda draw: (Data(np.array([[0, 2], [2, 1]])), *smooth(draw, (3, 2)), -1),
    "nll_loss": classified(),
    "cross_entropy": classified(0, 0.2, 1),
    "l1_loss": paired(),
    "smooth_l1_loss": paired(beta=(1.0, 2.5, 0)),
    "binary_cross_entropy_with_logits": unbalanced,
    "scaled_dot_product_attention": masked,
}
LAYERS = ("batch_norm", "embedding", "adaptive_avg_pool1d", "binary_cross_entropy_with_logits")

CASES = [
    Case(name, arguments, getattr(F, name) if name in LAYERS else own(name))
    for name, arguments in ARGUMENTS.items()
]
CASES.append(Case("view_as", lambda draw: tuple(smooth(draw, (2, 6), (4, 3))), view_as))
