"""Chapter 12's demo as its user meets it: tables, folders of pictures, Ctrl-C and --resume."""

import re
import signal
import struct
import subprocess

import numpy as np
import pytest
from checkout import run, succeeds
from programs import built_program


@pytest.fixture(scope="session")
def program():
    return built_program("demo-12-files")


@pytest.fixture
def demo(program, tmp_path):
    """Runs beside t.csv, whose inputs are far from standard: one is constant, one is huge."""
    points = np.random.default_rng(0).normal(size=(300, 2))
    rows = [
        f"{1.7e9 + a};{b / 1000};0.1;{'yes' if a > b else 'no'};{int(a > b)};{500 + 30 * a}"
        for a, b in points
    ]
    text = "\n".join(["Readings", "", "time;size;same;answer;bit;price", *rows])
    (tmp_path / "t.csv").write_text(text.replace(".", ","))
    return lambda line: run(program, *line.split(), cwd=tmp_path)


def figure(name, output):
    return float(re.search(rf"{name}: +([\d.]+)", output)[1])


@pytest.mark.parametrize(("target", "twin"), [("answer", "bit"), ("bit", "answer")])
def test_it_classifies_a_table_and_leaves_no_file(demo, tmp_path, target, twin):
    output = succeeds(demo(f"--data t.csv --target {target} --ignore {twin},price"))
    assert figure("accuracy", output) > 90
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


def test_a_target_with_many_values_is_regression(demo):
    output = succeeds(demo("--data t.csv --target price"))
    assert figure("squared error", output) < 3 < 20 < figure("guessing the mean", output)


def test_it_reads_a_folder_of_idx_files(demo, tmp_path):
    labels = np.arange(30, dtype=np.uint8) % 3
    pictures = np.eye(6, dtype=np.uint8)[labels] * 255
    for part in ("train", "t10k"):
        header = struct.pack(">4I", 0x803, 30, 2, 3)
        (tmp_path / f"{part}-images-idx3-ubyte").write_bytes(header + pictures.tobytes())
        header = struct.pack(">2I", 0x801, 30)
        (tmp_path / f"{part}-labels-idx1-ubyte").write_bytes(header + labels.tobytes())
    output = succeeds(demo("--data ."))
    assert figure("accuracy", output) == 100
    assert re.search(r"^ 1 1 +\. +10 +\.$", output, re.MULTILINE)


def test_after_ctrl_c_it_resumes_to_the_same_bytes(program, demo, tmp_path):
    options = "--data t.csv --target answer --epochs 1000 --seed 3"
    with subprocess.Popen(
        [program, *options.split()], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as process:
        assert any("weights" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert "saved in run.safetensors" in process.stdout.read()
    assert process.returncode == 130
    stopped = (tmp_path / "run.safetensors").read_bytes()
    assert "will not be overwritten" in demo(options).stdout
    assert (tmp_path / "run.safetensors").read_bytes() == stopped
    assert "was not given --seed 4" in demo("--resume --seed 4").stdout
    assert "going on from step" in succeeds(demo("--resume"))
    succeeds(demo(f"{options} --checkpoint unbroken"))
    assert (tmp_path / "run.safetensors").read_bytes() == (tmp_path / "unbroken").read_bytes()

    table = tmp_path / "t.csv"
    table.write_text(table.read_text().replace("yes", "no", 1))
    assert "the data has changed" in demo("--resume").stdout


def test_a_finished_run_is_not_replaced_by_the_next(demo, tmp_path):
    options = "--data t.csv --target bit --epochs 1 --checkpoint run"
    succeeds(demo(options))
    first = (tmp_path / "run").read_bytes()
    result = demo(f"{options} --seed 1")
    assert result.returncode == 2 and "add --resume" in result.stdout
    assert (tmp_path / "run").read_bytes() == first


def test_the_options_that_a_refusal_names_settle_it(demo, tmp_path):
    rows = "".join(f"{i};{'Москва' if i < 5 else 'Омск'}\n" for i in range(10))
    (tmp_path / "u.csv").write_bytes(f"Year;2024\nx;y\n{rows}45;Total\n".encode("cp1251"))
    options = "--data u.csv --target y --epochs 1"
    assert "line 3 is not UTF-8" in demo(options).stdout
    output = succeeds(demo(f"{options} --encoding windows-1251 --skip 1 --totals yes"))
    assert "8 examples" in output and "2 classes" in output and "Москва" in output


@pytest.mark.parametrize("closing", ["2>&-", "<&- 2>&-", "2</dev/null"])
def test_it_runs_without_standard_error(program, demo, tmp_path, closing):
    options = "--data t.csv --target bit --epochs 2 --checkpoint"
    succeeds(demo(f"{options} open"))
    succeeds(run("sh", "-c", f'"$0" {options} closed {closing}', program, cwd=tmp_path))
    assert (tmp_path / "closed").read_bytes() == (tmp_path / "open").read_bytes()
    assert run("sh", "-c", f'"$0" --wrong {closing}', program).returncode == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--data t.csv --target bit --checkpoint t.csv", "t.csv exists"),
        ("--data t.csv --target bit --checkpoint nowhere/run", "nowhere"),
        ("--resume", "run.safetensors"),
        ("--data t.csv", "--target 'price'"),
        ("--data t.csv --target z", "has no column 'z'"),
        ("--data t.csv --target same --labels same", "1 different label"),
        ("--data t.csv --target bit --header maybe", "yes or no"),
        ("--data .", "train-images-idx3-ubyte"),
        ("--data a --data t.csv --target bit", "--data is given twice"),
        ("--encoding latin1", "needs a CSV file"),
        ("--target bit", "needs a CSV file"),
    ],
)
def test_a_refusal_names_its_cause_and_touches_nothing(demo, tmp_path, line, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = demo(line)
    assert result.returncode == 2 and cause in result.stdout
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
