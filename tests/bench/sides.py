"""The sides of a race: a job of the C++ program, one of workloads/, or a function run here."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from builds import conda_python, our_package

Inputs = dict[str, Any]  # NumPy arrays
Step = Callable[[], Any]


class Skip(Exception):
    """Raise it, with the reason, where a row or a peer needs something that is missing."""


class Failure(Exception):
    """A side stopped, or two sides disagree."""


@dataclass
class Running:
    """A side that has done its work twice, and is ready to be timed."""

    result: Any  # of the second time
    seconds: Callable[[int], float]  # does the work so many times, and gives the time of one
    extra_bytes: float = float("nan")  # the most that it used beyond its inputs
    peak_bytes: float = float("nan")  # the most that its whole process used meanwhile
    resident_bytes: float = float("nan")  # after it was last timed


class Job:
    """A job in rows/*.cpp, with the words that it needs. Each gets a process of its own."""

    def __init__(self, name: str, *words: object) -> None:
        self.name = name
        self.words = [str(word) for word in words]

    def command(self, program: Path) -> list[str]:
        return [str(program), "time", self.name]

    @contextmanager
    def start(self, program: Path, inputs: Inputs, threads: int) -> Iterator[Running]:
        counts = {f"{who}_NUM_THREADS": str(threads) for who in ("GRADUS", "OPENBLAS", "OMP")}
        with tempfile.TemporaryDirectory() as folder:
            given, result = Path(folder, "inputs.npz"), Path(folder, "result.npy")
            np.savez(given, **inputs)
            with subprocess.Popen(
                [*self.command(program), given, result, *self.words],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **counts},
                text=True,
            ) as process:

                def reply() -> list[float]:
                    assert process.stdout
                    if line := process.stdout.readline():
                        return [float(word) for word in line.split()]
                    raise Failure(f"the job {self.name} stopped with status {process.wait()}")

                def seconds(calls: int) -> float:
                    print(calls, file=process.stdin, flush=True)
                    taken, running.resident_bytes = reply()
                    return taken

                extra_bytes, peak_bytes = reply()
                running = Running(np.load(result), seconds, extra_bytes, peak_bytes)
                yield running


class Program(Job):
    """A function in workloads/. The library is "ours", or PyTorch's "wheel" or "conda-forge"."""

    def __init__(
        self, name: str, *words: object, library: str = "ours", mode: str = "eager"
    ) -> None:
        super().__init__(name, *words)
        self.library, self.mode = library, mode

    @property
    def is_slow_to_start(self) -> bool:
        return self.library == "conda-forge" or self.mode == "compiled"

    def command(self, program: Path) -> list[str]:
        worker = ["-B", str(Path(__file__).with_name("worker.py"))]
        if self.library == "ours":
            path = f"PYTHONPATH={our_package()}"
            return ["env", path, sys.executable, *worker, "gradus", self.mode, self.name]
        python = sys.executable if self.library == "wheel" else conda_python()
        if python is None:
            raise Skip("it needs micromamba or conda")
        return [str(python), *worker, "torch", self.mode, self.name]


def peak_of_this_process() -> float:
    status = Path("/proc/self/status")
    if not status.exists():
        raise Skip("only Linux reports it")
    return 1024 * float(status.read_text().split("VmHWM:")[1].split()[0])


def aligned_copy(x: Any) -> Any:
    """It starts on a cache line, as our arrays do."""
    memory = np.empty(x.nbytes + 64, np.uint8)
    copy = memory[-memory.ctypes.data % 64 :][: x.nbytes].view(x.dtype).reshape(x.shape)
    copy[...] = x
    return copy


@dataclass
class Python:
    """`prepare` gets NumPy arrays of its own, and returns a function that does the work once."""

    prepare: Callable[[Inputs], Step]

    def convert(self, x: Any) -> Any:
        return aligned_copy(x)

    @contextmanager
    def start(self, program: Path, inputs: Inputs, threads: int) -> Iterator[Running]:
        torch.set_num_threads(threads)
        step = self.prepare({name: self.convert(x) for name, x in inputs.items()})

        def seconds(calls: int) -> float:
            start = time.perf_counter()
            for _ in range(calls):
                step()
            return (time.perf_counter() - start) / calls

        step()
        result = step()
        result = result.detach().cpu().numpy() if hasattr(result, "detach") else result
        yield Running(np.array(result), seconds)

    def footprint(self, inputs: Inputs) -> tuple[float, float]:
        """In a new process: its peak bytes before the work, and after doing it twice."""
        os.environ.pop("THP_MEM_ALLOC_ENABLE", None)  # huge pages would count against it
        idle = peak_of_this_process()
        with self.start(Path(), inputs, 1):
            return idle, peak_of_this_process()


class Torch(Python):
    """The same, with tensors."""

    def convert(self, x: Any) -> Any:
        return torch.from_numpy(aligned_copy(x))


Side = Job | Python
