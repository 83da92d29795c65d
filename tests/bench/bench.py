"""The driver of ./gradus bench, which notes/performance.md describes."""

import argparse
import importlib
import os
import signal
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from settings import favour_peers

RACE_COLUMNS = {
    "ours": 8,
    "peer's": 8,
    "fastest peer": 21,
    "times as fast (range)": 22,
    "target": 11,
    "share of the limit": 0,
}
FOOTPRINT_COLUMNS = {"ours": 8, "PyTorch's": 9, "of which on import": 18, "share": 5, "target": 0}
SCALING_COLUMNS = {
    "unit": 12,
    "smallest size": 13,
    "a unit, at 1, 10 and 100 times that": 35,
    "last / first": 0,
}


@dataclass
class Table:
    title: str
    columns: dict[str, int]  # with their widths, since a line is printed as soon as it is known
    rows: Sequence[Any]
    measure: Callable[[Any], list[str]]


def all_rows(is_quick: bool) -> list[Any]:
    files = sorted(Path(__file__).parent.glob("rows/[a-z]*.py"))
    rows = [row for file in files for row in importlib.import_module(f"rows.{file.stem}").ROWS]
    for row in rows:
        for name, peer in list(getattr(row, "peers", {}).items()):
            if is_quick and getattr(peer, "is_slow_to_start", False):
                del row.peers[name]
    return rows


def tables_of(program: Path, rows: Sequence[Any]) -> list[Table]:
    from measure import run_footprint, run_long, run_race, run_scaling
    from row import Footprint, LongRun, Race, Scaling

    def of_kind(kind: type) -> list[Any]:
        return [row for row in rows if isinstance(row, kind)]

    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    races = [
        Table(
            title,
            RACE_COLUMNS,
            [race for race in of_kind(Race) if threads in race.threads],
            partial(run_race, program, threads=threads),
        )
        for threads, title in ((1, "One thread"), (2, "Two threads"))[:cores]
    ]
    return [
        *races,
        Table(
            "Peak memory", FOOTPRINT_COLUMNS, of_kind(Footprint), partial(run_footprint, program)
        ),
        Table("Scaling", SCALING_COLUMNS, of_kind(Scaling), partial(run_scaling, program)),
        Table("A long run", {"resident memory": 0}, of_kind(LongRun), partial(run_long, program)),
    ]


def print_table(table: Table, markdown: bool) -> bool:
    """Returns whether every row that could run gave the right result."""
    from sides import Failure, Skip

    widths = [max(len(row.name) for row in table.rows), *table.columns.values()]

    def print_line(*cells: str) -> None:
        padded = (cell.ljust(width) for cell, width in zip(cells, widths, strict=False))
        print(f"| {' | '.join(cells)} |" if markdown else "  ".join(padded).rstrip(), flush=True)

    print(f"\n### {table.title}\n" if markdown else f"\n{table.title}")
    print_line("work", *table.columns)
    if markdown:
        print("|---" * len(widths) + "|")
    sound = True
    for row in table.rows:
        try:
            print_line(row.name, *table.measure(row))
        except (Skip, ModuleNotFoundError) as reason:
            print_line(row.name, f"skipped: {reason}")
        except Failure as failure:
            print_line(row.name, f"FAILED: {failure}")
            sound = False
    return sound


def report(program: Path, rows: Sequence[Any], wanted: str, markdown: bool) -> int:
    """Returns the exit status. A missed target is no failure, since the machine may be busy."""
    from limits import describe_machine
    from sides import Failure

    tables = tables_of(program, rows)
    for table in tables:
        table.rows = [r for r in table.rows if wanted.lower() in f"{table.title}: {r.name}".lower()]
    if not any(table.rows for table in tables):
        names = ", ".join(dict.fromkeys(row.name.split()[0].rstrip(",") for row in rows))
        titles = ", ".join(f"'{table.title.lower()}'" for table in tables)
        print(
            f"gradus: no row has '{wanted}' in its name. Try {names}; or {titles}", file=sys.stderr
        )
        return 2
    try:
        print(textwrap.fill(describe_machine(program), 100), flush=True)
    except Failure as failure:
        print(f"gradus: {failure}", file=sys.stderr)
        return 1
    sound = [print_table(table, markdown) for table in tables if table.rows]
    return 0 if all(sound) else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filter", nargs="?", default="")
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--markdown", action="store_true")
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    favour_peers()  # which is why the modules that import the peers are imported late
    try:
        rows = all_rows(arguments.quick)
        return report(arguments.program, rows, arguments.filter, arguments.markdown)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


if __name__ == "__main__":
    sys.exit(main())
