"""Runs one of workloads/ with one library, and answers as `bench time` in main.cpp does."""

import importlib
import math
import sys
import time

import numpy as np
from settings import favour_peers


def main(library: str, mode: str, name: str, inputs: str, result: str, *words: str) -> None:
    favour_peers()
    torch = sys.modules["torch"] = importlib.import_module(library)  # so one program serves both
    module, function = name.split(".")
    program = getattr(importlib.import_module(f"workloads.{module}"), function)
    given = {key: torch.tensor(x).clone() for key, x in np.load(inputs).items()}
    step = program(torch.compile if mode == "compiled" else lambda work: work, *words, **given)

    step()
    np.save(result, step().detach().numpy())
    print(math.nan, math.nan, flush=True)
    for calls in map(int, sys.stdin):
        start = time.perf_counter()
        for _ in range(calls):
            step()
        print((time.perf_counter() - start) / calls, math.nan, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
