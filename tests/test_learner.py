"""A learner's way through the first real chapter."""

import json
import re
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from checkout import run, succeeds
from learner import Workspace

STRIDES = "chapters/01-ndarray/gradus/strides.cpp"


@pytest.fixture(scope="module")
def work(real_course, tmp_path_factory):
    return Workspace.start(real_course, tmp_path_factory.mktemp("learner") / "Zoë at work")


@pytest.mark.parametrize(
    "command", ["check", "watch", "hint", "solution", "reset", "update", "run scratch"]
)
def test_outside_a_workspace_each_command_says_how_to_make_one(real_course, command):
    result = real_course.gradus(*command.split())
    assert result.returncode == 2
    assert "./gradus start" in result.stdout


def test_start_never_writes_among_other_work(real_course, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for arguments in ([str(tmp_path)], ["src/mine"], [str(tmp_path / "new"), "--from", "99"]):
        assert real_course.gradus("start", *arguments).returncode == 2
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.txt"]
    assert not (real_course.root / "src/mine").exists()


def test_a_starter_is_not_started_whatever_its_line_ends(work):
    work.says(0, "reset", "01")
    work.write(STRIDES, work.read(STRIDES).replace("\n", "\r\n"))
    output = work.says(1, "check")
    assert re.search(r"not started +strides", output)
    assert STRIDES in output
    assert "100%" not in output
    assert re.search(r"01-ndarray +\.+ 0/\d", work.says(0))


def test_an_editor_can_compile_what_it_is_told_of(work):
    (work.root / "compile_commands.json").unlink()
    work.says(0, "reset", "strides")
    entries = json.loads(work.read("compile_commands.json"))
    (entry,) = [entry for entry in entries if entry["file"] == str(work.root / STRIDES)]
    assert f"-I{work.root}/chapters/01-ndarray" in entry["arguments"]
    succeeds(run(*entry["arguments"], "-fsyntax-only"))


def test_fail_hint_solve_pass(work):
    work.fill(STRIDES, "return 12345;")
    output = work.says(1, "check")
    assert re.search(r"failing +strides", output)
    assert re.search(r"At: +chapters/01-ndarray/tests/\w+\.cpp:\d+", output)
    assert "actual 12345" in output

    first, second = work.says(0, "hint"), work.says(0, "hint")
    assert "Hint 1 of" in first
    assert "Hint 2 of" not in first
    assert "Hint 2 of" in second

    before = work.read(STRIDES)
    assert re.search(r"yours │ +return 12345;", work.says(0, "solution"))
    wide = succeeds(work.gradus("solution", "strides", env={"COLUMNS": "220"}))
    assert re.search(r"return 12345; +│ ", wide)
    assert work.read(STRIDES) == before

    work.solve(STRIDES)
    assert re.search(r"done +strides", work.says(0, "check", "strides"))
    assert re.search(r"01-ndarray +#\.+ 1/\d", work.says(0))

    program = work.root / ".gradus/course/build/learner/01-ndarray/tests"
    program.unlink()
    assert re.search(r"done +strides", work.says(1, "check", "1"))
    assert not program.exists()
    assert "Building" not in work.says(0, "check", "strides")

    output = work.says(0, "run", "scratch")
    assert "Your code: strides\n" in output
    assert "the reference stands in for: permute" in output
    assert "[4, 5, 6]" in output


@pytest.mark.parametrize(
    ("code", "report"),
    [
        ("return misspelt;", STRIDES + r":\d+:\d+: error: .*misspelt"),
        ("return std::vector<int>(2)[index.size() + 2];", "out of bounds"),
    ],
)
def test_broken_code_gets_a_short_report(work, code, report):
    work.fill(STRIDES, code)
    output = work.says(1, "check")
    assert re.search(report, output)
    assert len(output.splitlines()) < 30


def test_junit_is_xml_whatever_was_printed(work, tmp_path):
    work.fill(STRIDES, r'std::puts("<a> & ]]> \x01 \xff"); return -1;')
    report = tmp_path / "report.xml"
    command = [work.launcher, "check", "--junit", report]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 1
    suites = {suite.get("name"): suite for suite in ElementTree.parse(report).getroot()}
    assert "<a> & ]]> ? ?" in "".join(suites["01-ndarray.strides"].itertext())
    untouched = suites["01-ndarray.permute"]
    assert untouched.get("failures") == untouched.get("tests") == str(len(untouched)) != "0"
    work.says(2, "check", "--junit", STRIDES)


@pytest.mark.skipif(not shutil.which("gdb"), reason="needs gdb")
def test_the_debug_command_stops_in_the_learners_code(work):
    work.fill(STRIDES, "const int64_t mine = 41;\n  return mine + 1;")
    command = re.search(r"GRADUS_SEED.*?\n\n", work.says(1, "check", "--debug"), re.DOTALL)
    assert command
    orders = shlex.join(["-batch", "-ex", "next", "-ex", "print mine", "--args"])
    output = run("sh", "-c", command[0].replace("--args", orders), cwd=work.root).stdout
    assert "= 41" in output


def test_reset_keeps_every_try(work):
    for attempt in ("// first", "// second"):
        work.write(STRIDES, attempt)
        copy = work.says(0, "reset", "strides").split()[-1]
        assert "todo(" in work.read(STRIDES)
        assert work.read(copy) == attempt
    assert "// first" in [file.read_text() for file in (work.root / "kept").iterdir()]

    (work.root / STRIDES).unlink()
    assert f"./gradus reset {STRIDES}" in work.says(1, "check")
    work.says(0, "reset", STRIDES)


def test_an_edit_to_a_copy_is_pointed_out(work):
    header = "chapters/01-ndarray/gradus/shape.hpp"
    work.write(header, "nonsense")
    assert f"./gradus reset {header}" in work.says(1, "check")
    work.says(0, "reset", header)
    assert "only a copy" not in work.says(1, "check")
