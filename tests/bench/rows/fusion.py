"""Ten cheap ops on ten million floats, done lazily."""

from functools import partial

from row import Race, Row, Scaling, against_pytorch, normal
from sides import Job

COUNT = 10**7
BYTES = 4 * COUNT
LAZY = Job("ten_ops", "lazy")
INPUTS = partial(normal, x=(COUNT,))

ROWS: list[Row] = [
    Race(
        "lazy chain, to eager",
        INPUTS,
        LAZY,
        {"eager": Job("ten_ops", "eager")},
        target=3,
        traffic=2 * BYTES,
        most_bytes=BYTES * 3 // 2,  # the result, and no temporary as large
    ),
    Race("lazy chain", INPUTS, *against_pytorch("ops.ten"), traffic=2 * BYTES),
    Scaling("lazy chain", "element", (10**5, 10**6, 10**7), lambda n: (LAZY, normal(x=(n,)))),
    Scaling(
        "lazy chain, long",
        "op",
        (1000, 10_000, 100_000),
        lambda n: (Job("long_chain", n), normal(x=(16,))),
    ),
]
