"""The autograder, run from its zip as Gradescope's specification says that it will be."""

import json
import os
import shutil
import tempfile
import zipfile
from pathlib import Path

import pytest
from checkout import run, succeeds
from graded import SHAPES, doing
from teacher import CHAPTER, COLUMNS, REGION, solutions, write_private_example


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    return write_private_example(tmp_path_factory.mktemp("private"))


@pytest.fixture(scope="module")
def archive(real_course, private, tmp_path_factory):
    file = tmp_path_factory.mktemp("upload") / "autograder.zip"
    succeeds(real_course.gradus("gradescope", "2", "--private", private, "--out", file))
    return file


def in_container(root, *command):
    return run(*command, cwd=root, env={"AUTOGRADER": str(root)})


def unpack(archive, root):
    shutil.unpack_archive(archive, root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    return root


@pytest.fixture(scope="module")
def image(archive):
    # Like /autograder, and unlike pytest's folders, it begins open to everybody.
    root = unpack(archive, Path(tempfile.mkdtemp()))
    root.chmod(0o755)
    succeeds(in_container(root, "bash", "source/setup.sh"))
    for file in root.rglob("*"):  # an image keeps times only to the second
        os.utime(file, (int(file.stat().st_mtime),) * 2)
    yield root
    shutil.rmtree(root)


def results_of(root, files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for path, text in files.items():
        (root / "submission" / path).parent.mkdir(parents=True, exist_ok=True)
        (root / "submission" / path).write_text(text)
    succeeds(in_container(root, "./run_autograder"))
    return json.loads((root / "results" / "results.json").read_bytes())


@pytest.fixture
def answers(real_course, private):
    return solutions(real_course.root / "chapters" / CHAPTER, private / CHAPTER)


def test_the_two_scripts_are_at_the_root_and_executable(archive):
    with zipfile.ZipFile(archive) as packed:
        for script in ("setup.sh", "run_autograder"):
            assert packed.read(script).startswith(b"#!")
            assert packed.getinfo(script).external_attr >> 16 & 0o111 == 0o111


def test_a_solution_gets_full_marks_and_nothing_is_built_again(image, answers):
    def products():
        files = (image / "source" / "course" / "build").rglob("*")
        return {file: file.stat().st_mtime for file in files if file.suffix in (".o", ".gch")}

    before = products()
    tests = results_of(image, answers)["tests"]
    assert len(tests) == len(answers)
    assert all(test["score"] == test["max_score"] > 0 for test in tests)
    assert before
    assert products() == before


def test_each_fault_costs_only_its_own_exercise(image, answers):
    faults = {
        "broadcast_shapes": "this is not C++;",
        "broadcast_to": "for (std::vector<std::string> all;;) all.emplace_back(1 << 24, 'x');",
        "merge_axes": 'std::puts("\\xff<script>"); std::exit(0);',
    }
    for path, text in answers.items():
        if path.stem in faults:
            answers[path] = REGION.sub(
                lambda region, fault=faults[path.stem]: fault * region[0].startswith(" "), text
            )
    answers[COLUMNS] = answers[COLUMNS].replace("count});", "count}).copy();")
    # Students often upload loose files.
    results = results_of(image, {path.name: text for path, text in answers.items()})

    tests = {test["name"]: test for test in results["tests"]}
    assert [tests[name]["score"] for name in faults] == [0, 0, 0]
    assert ["does not compile" in tests[name]["output"] for name in faults] == [True, False, False]
    assert tests["tables"]["score"] == tests["tables"]["max_score"]
    assert all(test["output_format"] == "text" for test in tests.values())
    # It passes two tests of three, and one of the two that are drawn. The other is hidden.
    assert tests["columns"]["score"] == round(10 * (0.1 * 2 / 3 + 0.9 / 2), 2)
    assert "Columns.TheResultIsAView" in tests["columns"]["output"]
    assert "shares_storage" not in tests["columns"]["output"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_a_submission_cannot_open_the_solutions_or_the_results(image):
    chapter = image / "source/course/chapters" / CHAPTER
    secrets = [chapter / "gradus" / SHAPES, chapter / "tests/hidden_columns.cpp"]
    secrets += [image / "source/settings", image / "results/results.json"]
    peek = "".join(f'std::puts(std::ifstream("{file}") ? "open" : "shut");' for file in secrets)
    peek += f'std::puts(std::ofstream("{secrets[-1]}") ? "open" : "shut");'
    peek += 'std::puts(fork() < 0 ? "alone" : "forked"); std::exit(1);'
    included = f"#include <{chapter}/gradus/broadcast_to.cpp>"
    results = results_of(image, {SHAPES: doing(peek), "broadcast_to.cpp": included})

    assert all(file.exists() for file in secrets)
    assert "  shut\n" * 5 + "  alone\n" in results["tests"][0]["output"]
    assert "Permission denied" in results["tests"][1]["output"]
    assert results["score"] == 0 and "held for your teacher" in results["output"]


def test_an_empty_submission_scores_nothing(image):
    assert {test["score"] for test in results_of(image, {})["tests"]} == {0}


def test_there_is_a_result_even_if_nothing_was_built(archive, answers, tmp_path):
    results = results_of(unpack(archive, tmp_path), answers)
    assert results["score"] == 0
    assert "did not finish" in results["output"]
