"""Turns each kind of row into the cells of a table."""

import math
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from limits import arithmetic_limit, memory_limit
from row import Footprint, LongRun, Race, Scaling
from sides import Failure, Running, Skip

ROUNDS = 7
TURN = 0.02  # seconds: about how long a side works in a round
PAUSE = 0.01  # and the least that its idle threads then get to stop spinning


def duration(seconds: float) -> str:
    scale, unit = next(
        (
            pair
            for pair in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
            if seconds >= pair[0]
        ),
        (1e-12, "ps"),
    )
    number = seconds / scale
    return f"{number:.{(number < 10) + (number < 100)}f} {unit}"


def size(count: float, unit: str = "MiB") -> str:
    scale = {"KiB": 2**10, "MiB": 2**20}[unit]
    return "unknown" if math.isnan(count) else f"{count / scale:,.0f} {unit}"


def seconds_of_work() -> float:
    """What this process has used, and on Linux its children too."""
    children = Path(f"/proc/self/task/{os.getpid()}/children")
    threads = [
        thread
        for child in (children.read_text().split() if children.exists() else [])
        for thread in Path("/proc", child).glob("task/*/schedstat")
    ]
    return time.process_time() + sum(int(t.read_text().split()[0]) for t in threads) / 1e9


def settle(pause: float) -> None:
    """Pauses, and again while the last side's idle threads still spin."""
    for _ in range(50 if pause else 0):
        used = seconds_of_work()
        time.sleep(pause)
        if seconds_of_work() - used < pause / 4:
            return


def take_turns(sides: list[Running], pause: float) -> list[list[float]]:
    """Each side's time in each round. Whatever slows the machine for a while slows them all."""
    calls = [math.ceil(TURN / side.seconds(1)) for side in sides]
    times: list[list[float]] = [[] for _ in sides]
    for number in range(ROUNDS):
        for i in sorted(range(len(sides)), reverse=number % 2 == 1):
            settle(pause)
            if calls[i] > 1:
                sides[i].seconds(1 + calls[i] // 4)  # wakes its threads and fills the caches
            times[i].append(sides[i].seconds(calls[i]))
    return times


def require_same(ours: Any, theirs: Any, peer: str, tolerance: float) -> None:
    if ours.shape != theirs.shape:
        raise Failure(f"our result has the shape {ours.shape}, and that of {peer} {theirs.shape}")
    gap = np.abs(ours - theirs).max()
    if not gap <= tolerance * np.abs(theirs).max():  # so that NaN fails too
        raise Failure(f"our result differs from that of {peer} by as much as {gap:.3g}")


def share_of_limit(program: Path, race: Race, threads: int, seconds: float) -> str:
    if race.flops:
        return f"{race.flops / seconds / arithmetic_limit(program, threads):.0%} of FMA"
    if race.traffic:
        limit = memory_limit(program, threads, race.working_set or race.traffic)
        return f"{race.traffic / seconds / limit:.0%} of memory"
    return ""


def run_race(program: Path, race: Race, threads: int) -> list[str]:
    inputs = race.inputs()
    notes = []
    with ExitStack() as stack:
        ours = stack.enter_context(race.ours.start(program, inputs, threads))
        peers = {}
        for name, peer in race.peers.items():
            try:
                peers[name] = stack.enter_context(peer.start(program, inputs, threads))
            except (Skip, ModuleNotFoundError) as reason:
                notes.append(f"without {name}: {reason}")
            else:
                require_same(ours.result, peers[name].result, name, race.tolerance)
        if not peers:
            raise Skip("; ".join(notes) or "none of its peers is installed")
        own, *others = take_turns([ours, *peers.values()], PAUSE if threads > 1 else 0)

    best, theirs = min(zip(peers, others, strict=True), key=lambda pair: median(pair[1]))
    ratios = [their / our for our, their in zip(own, theirs, strict=True)]
    met = median(ratios) >= (race.target or 0)
    if race.shows_memory or race.most_bytes is not None:
        notes.append(f"peak extra memory {size(ours.extra_bytes)}")
    if race.most_bytes is not None and ours.extra_bytes > race.most_bytes:
        met = False
        notes.append(f"over {size(race.most_bytes)}")
    if race.most_in_all is not None:
        met = met and not ours.peak_bytes > race.most_in_all
        notes.append(f"peak {size(ours.peak_bytes)} of {size(race.most_in_all)} allowed")
    return [
        duration(median(own) / race.count),
        duration(median(theirs) / race.count),
        best.split(" (")[0],
        f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
        f"{race.target:.2g} {'met' if met else 'MISSED'}" if race.target else "",
        # A limit is the best of several tries, so it is compared with our best round.
        "; ".join(filter(None, [share_of_limit(program, race, threads, min(own)), *notes])),
    ]


def run_footprint(program: Path, row: Footprint) -> list[str]:
    inputs = row.inputs()
    with row.ours.start(program, inputs, 1) as ours:
        own = ours.peak_bytes
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        idle, theirs = fresh.submit(row.peer.footprint, inputs).result()
    verdict = "met" if own <= row.target * theirs else "MISSED"
    return [
        size(own),
        size(theirs),
        size(idle),
        f"{own / theirs:.2f}",
        f"{row.target:.2f} {verdict}",
    ]


def run_scaling(program: Path, scaling: Scaling) -> list[str]:
    with ExitStack() as stack:
        sides = [
            stack.enter_context(job.start(program, inputs, 1))
            for job, inputs in map(scaling.at, scaling.sizes)
        ]
        times = take_turns(sides, 0)
    each = [median(rounds) / units for rounds, units in zip(times, scaling.sizes, strict=True)]
    return [
        scaling.unit,
        f"{scaling.sizes[0]:,}",
        ", ".join(map(duration, each)),
        f"{each[-1] / each[0]:.2f}",
    ]


def run_long(program: Path, run: LongRun) -> list[str]:
    seen = []
    with run.job.start(program, {}, 1) as side:
        for done, steps in zip((0, *run.steps), run.steps, strict=False):
            side.seconds(steps - done)
            seen.append(f"{size(side.resident_bytes, 'KiB')} after {steps:,}")
    return ["; ".join(seen)]
