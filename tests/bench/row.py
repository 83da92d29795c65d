"""What a file in rows/ may put in its list ROWS."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from sides import Inputs, Job, Program, Python, Side


@dataclass
class Race:
    """We against the fastest of some peers, which must all compute what we do."""

    name: str
    inputs: Callable[[], Inputs]
    ours: Side
    peers: Mapping[str, Side]
    target: float | None = None  # how many times as fast as that peer we should be
    flops: float = 0  # in one step, if arithmetic is what limits it
    traffic: int = 0  # or else the bytes that it must read and write
    working_set: int = 0  # how many bytes there are, if it passes over them more than once
    count: int = 1  # the time is shown for one of so many ops or tokens in a step
    shows_memory: bool = False
    most_bytes: int | None = None  # a target for that memory
    most_in_all: int | None = None  # and one for the peak of the whole process
    tolerance: float = 1e-4  # as a share of the largest number in the result
    threads: tuple[int, ...] = (1, 2)


@dataclass
class Footprint:
    """The peak memory of a process that does the work, ours against PyTorch's."""

    name: str
    inputs: Callable[[], Inputs]
    ours: Job
    peer: Python  # whose `prepare` has a name, by which a new process can find it
    target: float  # the most that ours should be, as a share of the peer's


@dataclass
class Scaling:
    """One job at several sizes, each ten times the work of the last."""

    name: str
    unit: str
    sizes: tuple[int, ...]  # in that unit
    at: Callable[[int], tuple[Job, Inputs]]


@dataclass
class LongRun:
    """A job whose memory should not grow."""

    name: str
    job: Job
    steps: tuple[int, ...]  # after which to look


Row = Race | Footprint | Scaling | LongRun


def against_pytorch(
    name: str, *words: object, modes: tuple[str, ...] = ("eager", "compiled")
) -> tuple[Side, dict[str, Side]]:
    """Our side and the peers of a race in which all run the same one of workloads/."""
    return Program(name, *words), {
        f"{library}, {mode}": Program(name, *words, library=library, mode=mode)
        for library in ("wheel", "conda-forge")
        for mode in modes
    }


def normal(**shapes: tuple[int, ...]) -> Inputs:
    """Random float32 arrays, the same each time."""
    generator = np.random.default_rng(0)
    return {name: generator.standard_normal(shape, np.float32) for name, shape in shapes.items()}
