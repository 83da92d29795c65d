"""./gradus bench: what it checks and reports. No test depends on how fast anything is."""

import sys
from contextlib import nullcontext

import numpy as np
import pytest
from checkout import ROOT, run, succeeds
from programs import built_program

sys.path.append(str(ROOT / "tests" / "bench"))

import bench  # noqa: E402
import measure  # noqa: E402
from row import Footprint, Race, Scaling, normal  # noqa: E402
from sides import Job, Program, Python, Running, Skip  # noqa: E402

ROWS = bench.all_rows(is_quick=True)


@pytest.fixture(scope="module")
def program():
    return built_program("bench")


def exp_race(**peers):
    sides = {name: Python(prepare) for name, prepare in peers.items()}
    return Race("exp", lambda: normal(x=(5, 7)), Program("ops.one", "exp"), sides, threads=(1,))


def right(given):
    return lambda: np.exp(given["x"])


def absent(given):
    raise Skip("its weights are not downloaded")


def taking(*times):
    """A side whose calls take these times in turn, after the one that sizes its turns."""
    remaining = iter((1, *times))
    return Running(np.ones(1), lambda calls: next(remaining))


class Scripted:
    def __init__(self, *times):
        self.times = times

    def start(self, program, inputs, threads):
        return nullcontext(taking(*self.times))


def test_the_command_prints_the_chosen_rows_as_markdown():
    result = run(ROOT / "gradus", "bench", "AXIS 1", "--markdown", "--quick")
    lines = succeeds(result).splitlines()
    assert "### One thread" in lines and "### Scaling" in lines
    names = {line.split("|")[1].strip() for line in lines if line.startswith("| ")}
    assert names == {"work", "sum axis 1"}
    assert "GFLOP/s" in result.stdout and "of memory" in result.stdout


def test_the_environment_cannot_hold_openblas_back():
    script = "import settings; settings.favour_peers(); print(settings.openblases())"
    command = (sys.executable, "-B", "-c", script)
    free, forced = (
        succeeds(run(*command, cwd=ROOT / "tests/bench", env=env))
        for env in ({}, {"OPENBLAS_CORETYPE": "Nehalem"})
    )
    assert forced == free


@pytest.mark.parametrize(
    "race",
    [r for r in ROWS if isinstance(r, Race) and (r.flops < 1e9 or "step" in r.name)],
    ids=lambda r: r.name,
)
def test_both_sides_of_a_race_compute_the_same(program, race, monkeypatch):
    monkeypatch.setattr(measure, "take_turns", lambda sides, pause: [[1.0] for _ in sides])
    try:
        measure.run_race(program, race, 1)
    except (Skip, ModuleNotFoundError) as reason:
        pytest.skip(str(reason))


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (lambda x: np.exp(x) * 1.01, "differs from that of odd"),
        (lambda x: x * np.nan, "differs from that of odd"),
        (lambda x: np.exp(x).T, "has the shape (5, 7)"),
    ],
)
def test_sides_that_disagree_fail_the_run(program, capsys, wrong, message):
    race = exp_race(good=right, odd=lambda given: lambda: wrong(given["x"]))
    assert bench.report(program, [race], "", False) == 1
    assert message in capsys.readouterr().out


def test_what_is_missing_is_skipped_with_its_reason(program, capsys):
    races = [exp_race(far=absent), exp_race(far=absent, near=right)]
    assert bench.report(program, races, "", False) == 0
    skipped, raced = capsys.readouterr().out.splitlines()[-2:]
    assert "skipped: without far: its weights are not downloaded" in skipped
    assert "near" in raced and "without far" in raced


def test_a_job_that_stops_is_named(program, capfd):
    row = Scaling("typo", "op", (1, 10), lambda n: (Job("no_such_job"), {}))
    assert bench.report(program, [row], "", False) == 1
    output = capfd.readouterr()
    assert "FAILED: the job no_such_job stopped" in output.out
    assert "no file in rows/ has a job 'no_such_job'" in output.err


def test_a_filter_that_matches_nothing_lists_the_rows(program, capsys):
    assert bench.report(program, ROWS, "matmlu", False) == 2
    assert "matmul" in capsys.readouterr().err


@pytest.mark.parametrize(("target", "verdict"), [(2, "2 met"), (2.5, "2.5 MISSED")])
def test_the_ratio_is_the_median_over_the_rounds_against_the_fastest_peer(
    program, monkeypatch, target, verdict
):
    monkeypatch.setattr(measure, "ROUNDS", 3)
    peers = {"slow": Scripted(9, 9, 9), "quick": Scripted(3, 4, 4)}
    race = Race("scripted", dict, Scripted(1, 2, 8), peers, target)
    cells = measure.run_race(program, race, 1)
    assert cells[:5] == ["2.00 s", "4.00 s", "quick", "2.00 (0.50 to 3.00)", verdict]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the peak")
@pytest.mark.parametrize(("mode", "least", "most"), [("lazy", 0.9, 1.5), ("eager", 1.9, 11)])
def test_the_peak_memory_shows_a_temporary(program, mode, least, most):
    inputs = normal(x=(10**7,))
    with Job("ten_ops", mode).start(program, inputs, 1) as side:
        assert least < side.extra_bytes / inputs["x"].nbytes < most


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the peak")
def test_a_footprint_counts_each_whole_process(program):
    (row,) = (row for row in ROWS if isinstance(row, Footprint))
    ours, theirs, idle = (
        int(cell.split()[0].replace(",", "")) for cell in measure.run_footprint(program, row)[:3]
    )
    weights = sum(x.nbytes for x in row.inputs().values()) / 2**20
    assert ours > 4 * weights and theirs - idle > 4 * weights  # with gradients and two moments


def test_a_copy_without_the_benchmarks_says_so(course):
    result = course.gradus("bench")
    assert result.returncode == 2
    assert "has no tests/bench" in result.stdout
