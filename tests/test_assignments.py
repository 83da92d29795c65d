"""Assignments that a teacher has shaped, and those of the empty-file track."""

import json
import re
import shutil

import pytest
from checkout import ROOT, run, succeeds
from graded import CHAPTER, SOLUTIONS, Teacher, write_files
from learner import Workspace
from teacher import solutions

SHAPE = "drop: [index, merge_axes]\npoints: {tables: 50, array: 5}\nhints: true\n"


def grade(teacher, chapters, *options):
    command = teacher.command("class", *options)
    command[2] = chapters
    return succeeds(run(*command, cwd=teacher.folder))


def test_a_range_with_exercises_dropped_reweighted_and_hinted(real_course, tmp_path):
    write_files(tmp_path, {"private/assignment.yaml": SHAPE})
    private = ("--private", tmp_path / "private")
    student = Workspace(tmp_path / "given")
    succeeds(real_course.gradus("handout", "1..2", "--out", student.root, *private))
    points = dict(re.findall(r"\| \d\d/(\w+) .* (\d+) \|", student.read("README.md")))
    assert points["tables"] == "50" and "strides" in points and "index" not in points
    assert "| 02/tables |" in student.read(f"{CHAPTER}/README.md")
    assert "todo(" not in student.read(f"{CHAPTER}/gradus/merge_axes.cpp")
    assert "Hint 1 of" in student.says(0, "hint", "tables")
    student.says(2, "solution", "tables")

    write_files(
        student.root,
        {f"{CHAPTER}/{file}": SOLUTIONS[file] for file in SOLUTIONS if "merge" not in file},
    )
    assert "waiting for strides" in student.says(1, "check", "broadcast_to")
    answers = solutions(real_course.root / "chapters/01-ndarray")
    write_files(
        student.root, {str(path): answers[path] for path in answers if path.stem != "index"}
    )
    student.says(0, "check", "broadcast_to")
    total = sum(map(int, points.values()))
    said = student.says(0, "submit", "--out", tmp_path / "class/ana.zip")
    assert re.search(rf"total +{total} of {total}", said) and "merge_axes" not in said
    teacher = Teacher(real_course, tmp_path)
    grade(teacher, "1..2", *private)
    assert teacher.totals() == {"ana": total}
    # The options last, and the table cannot be taken for another assignment's.
    assert "0 marked now" in grade(teacher, "1..2")
    assert "has the marks of 01-ndarray..02-broadcasting" in teacher.grade().stdout


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("drop: [merge_axis]", "no exercise or step 'merge_axis'"),
        ("points: {tables: -1}", "whole number above 0"),
        ("points: [tables]", "write points as"),
        ("hints: some", "true or false"),
        ("hint: true", "assignment.yaml:1: 'hint' is none of"),
        ("drop: [broadcast_shapes, broadcast_to, merge_axes, tables]", "drops all"),
    ],
)
def test_a_faulty_shape_is_explained(real_course, tmp_path, text, complaint):
    write_files(tmp_path, {"assignment.yaml": text})
    result = real_course.gradus("handout", "2", "--private", tmp_path, "--out", tmp_path / "out")
    assert (result.returncode, complaint in result.stdout) == (2, True), result.stdout


def test_students_keep_their_own_library_from_week_to_week(real_course, tmp_path):
    first, second = (next(ROOT.glob(f"chapters/0{i}-*/stage/answer/*")) for i in (1, 2))
    for week in ("1", "2"):
        succeeds(real_course.gradus("handout", week, "--empty", "--out", tmp_path / week))
    everything = [file.read_bytes() for file in (tmp_path / "2").rglob("*") if file.is_file()]
    assert first.read_bytes() in everything and second.read_bytes() not in everything
    assert not any(b"mistakes:" in text for text in everything if b"name: stretch" in text)

    student = Workspace(tmp_path / "1")
    library = {"mine.hpp": '#include "parts/first.hpp"\n', "parts/first.hpp": first.read_text()}
    write_files(student.root / "mine", library | {"more.cpp": "int unused;\n"})
    assert "To hand it in" in student.says(0, "check")
    student.says(2, "solution")
    student.says(2, "hint")
    assert "Next: shapes" in student.says(0, "update", "--from", tmp_path / "2")
    assert student.read("mine/parts/first.hpp") == first.read_text()
    assert "Assignment: 02-broadcasting" in student.read("README.md")
    assert not (student.root / "kept").exists()

    half = second.read_text()[
        : re.search(r"^(//.*\n)*inline Array broadcast_to", second.read_text(), re.M).start()
    ]
    student.write("mine/mine.hpp", library["mine.hpp"] + re.sub('#include ".*"', "", half) + "}\n")
    said = student.says(0, "submit", "--out", tmp_path / "class/ana.zip")
    assert re.search(r"total +10 of 20", said), said
    shutil.copytree(student.root / "mine", tmp_path / "class/ben/mine")
    write_files(
        tmp_path / "class/ben/mine",
        {
            "mine.hpp": f'#include "{second.name}"\n',
            first.name: first.read_text(),
            second.name: second.read_text(),
        },
    )
    teacher = Teacher(real_course, tmp_path)
    grade(teacher, "2", "--empty")
    assert teacher.totals() == {"ana": 10, "ben": 20}
    assert "`Array broadcast_to(" in teacher.feedback("ana")

    out = tmp_path / "results.json"
    succeeds(
        real_course.gradus(
            "gradescope", "2", "--empty", "--mark", tmp_path / "class/ben", "--out", out
        )
    )
    assert [test["score"] for test in json.loads(out.read_text())["tests"]] == [10, 10]
