"""Single ops on a 1000×1000 array, against the faster of NumPy and PyTorch."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from row import Race, Row, Scaling, against_pytorch, normal
from sides import Inputs, Program, Python, Step, aligned_copy

Function = Callable[..., Any]


def numpy_softmax(x: Any, out: Any = None) -> Any:
    y = np.subtract(x, x.max(-1, keepdims=True), out=out)
    np.exp(y, out=y)
    y /= y.sum(-1, keepdims=True)
    return y


def with_out(function: Function, given: Inputs) -> Step:
    """NumPy's own results need not start on a cache line, which can cost it dearly."""
    return partial(function, *given.values(), out=aligned_copy(function(*given.values())))


def rows_of(name: str, in_numpy: Function | None, operands: str = "x") -> list[Row]:
    def inputs(elements: int = 10**6) -> Inputs:
        return normal(**dict.fromkeys(operands, (elements // 1000, 1000)))

    ours, peers = against_pytorch("ops.one", name)
    if in_numpy is not None:
        peers["NumPy"] = Python(lambda given: partial(in_numpy, *given.values()))
        peers["NumPy, out="] = Python(partial(with_out, in_numpy))
    arrays = len(operands) + (not name.startswith("sum"))
    sizes = (10**5, 10**6, 10**7)
    return [
        Race(name, inputs, ours, peers, target=1, traffic=4 * 10**6 * arrays),
        Scaling(name, "element", sizes, lambda n: (Program("ops.one", name), inputs(n))),
    ]


ROWS = [
    *rows_of("add", np.add, operands="xy"),
    *rows_of("exp", np.exp),
    *rows_of("tanh", np.tanh),
    *rows_of("gelu", None),  # NumPy has no erf
    *rows_of("softmax", numpy_softmax),
    *rows_of("sum axis 0", partial(np.sum, axis=0)),
    *rows_of("sum axis 1", partial(np.sum, axis=1)),
]
