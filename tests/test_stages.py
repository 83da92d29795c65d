"""A learner's way along the empty-file track, and what our answer to it can do."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from checkout import ROOT, run, succeeds
from learner import Workspace
from programs import built_program

HEADER = "mine/mine.hpp"
FIRST_TRY = """#include <vector>
namespace mine {
struct Array {
  Array(std::vector<double> v, std::vector<int64_t> s) : values(v), extents(s) {}
  std::vector<int64_t> shape() { return extents; }
  std::vector<double> to_vector();
  std::vector<double> values;
  std::vector<int64_t> extents;
};
}
"""


@pytest.fixture(scope="module")
def workspace(real_course, tmp_path_factory):
    return Workspace.start(real_course, tmp_path_factory.mktemp("empty") / "mine", "--empty")


@pytest.fixture
def work(workspace):
    """With an empty file, and no step passed."""
    for folder in ("mine", "kept", ".gradus/progress"):
        shutil.rmtree(workspace.root / folder, ignore_errors=True)
    workspace.says(0, "reset", HEADER)
    return workspace


def edit(work, path, old, new):
    assert old in work.read(path)
    work.write(path, work.read(path).replace(old, new))


def test_it_starts_with_no_code_and_no_answer_in_sight(real_course, tmp_path):
    work = Workspace.start(real_course, tmp_path / "new", "--empty")
    assert [(file.name, file.read_text()) for file in (work.root / "mine").iterdir()] == [
        ("mine.hpp", "")
    ]
    assert not list(work.root.glob("chapters/*/stage/answer"))
    assert not (work.root / "notes/one-sitting.md").exists()
    later = Workspace.start(real_course, tmp_path / "later", "--empty", "--from", "2")
    assert sorted(file.name for file in (later.root / "mine").iterdir()) == [
        "array.hpp",
        "mine.hpp",
    ]


def test_each_obstacle_gets_one_sentence(work):
    assert "Next: array" in work.says(1, "check")
    work.write(HEADER, FIRST_TRY.replace("shape()", "shape(int axis)"))
    output = work.says(1, "check")
    assert "`Ints Array::shape()` is missing, or has another" in output and "error" not in output
    work.write(HEADER, FIRST_TRY)
    assert "to_vector()` is declared, but not defined" in work.says(1, "check")
    work.write(HEADER, FIRST_TRY.replace("return extents", "return misspelt"))
    assert re.search(r"mine/mine.hpp:5:\d+: error: .*misspelt", work.says(1, "check"))

    work.write(HEADER, FIRST_TRY)
    definition = "std::vector<double> mine::Array::to_vector() { return values; }"
    work.write("mine/array.cpp", f'#include "mine.hpp"\n{definition}\n')
    assert "must be the product of the extents" in work.says(1, "check")
    assert "Hint 1 of 3 for array" in work.says(0, "hint")


def test_taking_ours_keeps_theirs_and_a_later_break_is_named(work):
    work.write(HEADER, FIRST_TRY)
    assert "class Array" in work.says(0, "solution") and work.read(HEADER) == FIRST_TRY
    assert "Next: shapes" in work.says(0, "solution", "--take")
    assert work.read("kept/mine.1/mine.hpp") == FIRST_TRY
    assert "4 of 6 steps passed" in work.says(0)

    answer = work.read(".gradus/course/chapters/02-broadcasting/stage/answer/broadcast.hpp")
    work.write(HEADER, answer)
    edit(work, "mine/array.hpp", "if (strides_ != row_major_strides(shape_))", "if (true)")
    output = work.says(1, "check")
    assert re.search(r"done +02 shapes", output)
    assert "reshape, of stage 01, passed before and is now broken" in output
    edit(work, "mine/array.hpp", "if (true)", "if (strides_ != row_major_strides(shape_))")
    assert "Stage 02 is done" in work.says(0, "check")


def test_watch_takes_keys(work):
    done = subprocess.run([work.launcher, "watch"], input="hnq", capture_output=True, text=True)
    assert done.returncode == 0
    assert re.search(r"Next: array.*Hint 1 of 3 for array.*strides", done.stdout, re.S)


def test_a_file_of_theirs_runs_on_their_library(work):
    work.says(0, "solution", "02", "--take")
    program = 'int main() { std::printf("[%g]", mine::full({2}, 7).at({1})); }\n'
    work.write("try.cpp", "#include <mine.hpp>\n" + program)
    assert "[7]" in work.says(0, "run", "try.cpp")
    assert "04, 07 and 20" in work.says(2, "run", "1")


def test_an_update_leaves_their_library_alone(real_course, work):
    work.write(HEADER, FIRST_TRY)
    work.says(0, "update", "--from", str(real_course.root))
    assert work.read(HEADER) == FIRST_TRY
    assert "steps passed" in work.says(0)


def test_the_export_builds_and_passes_without_the_course(work, tmp_path):
    out = tmp_path / "my library"
    work.says(2, "export", str(out))
    work.says(0, "solution", "02", "--take")
    work.says(0, "export", str(out))
    work.says(2, "export", str(out))
    commands = re.search(r"```sh\n(.*?)```", (out / "README.md").read_text(), re.S)[1]
    assert "100% tests passed" in succeeds(run("sh", "-ec", commands, cwd=out))
    assert str(work.root) not in (out / "build/CMakeCache.txt").read_text()


def test_our_answer_is_short_and_uses_only_the_standard_library():
    files = sorted(ROOT.glob("chapters/*/stage/answer/*.hpp"))
    lines = [file.read_text().count("\n") for file in files]
    assert len(files) == 12 and sum(lines[:7]) <= 600 and sum(lines) <= 1000
    for i, file in enumerate(files):
        for header in re.findall(r'#include [<"](.*)[>"]', file.read_text()):
            assert header.isidentifier() or header in [earlier.name for earlier in files[:i]]


def declarations(signatures):
    """A library that has these signatures and nothing else, not even a const."""
    classes, functions = {}, []
    for signature in signatures:
        if owned := re.fullmatch(r"(\S+ )?([A-Z]\w*)::(.*)", signature):
            members = classes.setdefault(owned[2], [])
            members.append(f"{owned[1] or 'explicit '}{owned[3]};")
        else:
            functions.append(f"{signature};")
    lines = [f"struct {name} {{ {' '.join(members)} }};" for name, members in classes.items()]
    return "\n".join(
        ["namespace mine { using Ints = std::vector<int64_t>;", *lines, *functions, "}"]
    )


def test_a_step_needs_no_name_that_a_later_step_adds(tmp_path):
    signatures, commands = [], []
    common = tmp_path / "common.hpp"  # precompiled, since it takes most of the time
    common.write_text("#include <gtest/gtest.h>\n#include <random>\n")
    succeeds(run("c++", "-std=c++20", "-x", "c++-header", common, "-o", f"{common}.gch"))
    for stage in sorted(ROOT.glob("chapters/*/stage")):
        for step in yaml.safe_load((stage / "stage.yaml").read_text()):
            signatures += step.get("adds", [])
            mine = tmp_path / step["name"]
            mine.mkdir()
            (mine / "mine.hpp").write_text(f"#include <random>\n{declarations(signatures)}\n")
            options = ["-std=c++20", "-fsyntax-only", f"-I{mine}", f"-I{ROOT}/src/support"]
            test = stage / "tests" / f"{step['name']}_test.cpp"
            commands.append(["c++", *options, "-include", common, test])
    with ThreadPoolExecutor(2) as pool:
        for result in pool.map(lambda command: run(*command), commands):
            succeeds(result)


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_every_step_passes_with_other_seeds_in_one_program(seed):
    succeeds(run(built_program("test-stages"), env={"GRADUS_SEED": seed}))


def test_our_gpt_beats_our_model_of_names():
    def figure(program, label):
        return float(re.search(label + r": ([\d.]+)", succeeds(run(built_program(program))))[1])

    assert figure("stage-04", "mean squared error") < 0.01  # the best constant scores 0.5
    names = figure("stage-07", "held-out loss")
    assert figure("stage-20", "held-out loss") < names < 2.2  # counting pairs gives about 2.36
