"""float32 products, against OpenBLAS. A T marks an operand that is stored transposed."""

from row import Race, Row, Scaling, normal
from settings import openblases
from sides import Inputs, Job

LIBRARIES = openblases()


def race(m: int, k: int, n: int, layout: str) -> Race:
    a = (k, m) if layout[0] == "T" else (m, k)
    b = (n, k) if layout[1] == "T" else (k, n)
    return Race(
        f"matmul {m if m == k == n else f'{m}×{k}×{n}'} {layout}",
        lambda: normal(a=a, b=b),
        Job("matmul", layout),
        {name: Job("sgemm", layout, file) for name, file in LIBRARIES.items()},
        target=0.8 if m == 64 else 1,
        flops=2 * m * k * n,
    )


def square(operations: int) -> tuple[Job, Inputs]:
    n = round(operations ** (1 / 3))
    return Job("matmul", "NN"), normal(a=(n, n), b=(n, n))


SIZES = [(n, n, n) for n in (64, 256, 512, 1024, 2048)] + [(768, 128, 512)]

ROWS: list[Row] = [
    *(race(m, k, n, layout) for m, k, n in SIZES for layout in ("NN", "NT", "TN", "TT")),
    Scaling("matmul", "multiply-add", (8 * 10**7, 8 * 10**8, 8 * 10**9), square),
]
