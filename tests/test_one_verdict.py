"""check, submit and grade say the same of the same files, in a handout and in a workspace."""

import os
import re
import shutil

import pytest
from checkout import succeeds
from graded import (
    BORROWING,
    CHAPTER,
    OUT_OF_BOUNDS,
    WITH_HEADER,
    WRONG,
    Teacher,
    doing,
    work,
    write_files,
)
from learner import Workspace


@pytest.fixture(scope="module", params=["handout", "workspace"])
def student(request, real_course, tmp_path_factory):
    root = tmp_path_factory.mktemp("verdict") / "ana"
    if request.param == "workspace":
        return Workspace.start(real_course, root, "--from", "2")
    succeeds(real_course.gradus("handout", "2", "--out", root))
    return Workspace(root)


@pytest.mark.parametrize(
    ("files", "score"),
    [(WITH_HEADER, "35"), (BORROWING, "35"), (OUT_OF_BOUNDS, "0")],
    ids=["a helper header", "a sibling's helper", "out of bounds"],
)
def test_the_verdict_is_the_same(real_course, student, tmp_path, files, score):
    write_files(student.root, files)
    student.says(0, "reset", "tables")  # or check would go on to the whole chapter
    checked = student.gradus("check", "merge_axes")
    assert checked.returncode == (0 if score == "35" else 1), checked.stdout
    (tmp_path / "class").mkdir()
    said = student.says(0, "submit", "2", "--out", tmp_path / "class/ana.zip")
    assert re.search(rf"merge_axes +{score} of 35", said), said
    teacher = Teacher(real_course, tmp_path)
    succeeds(teacher.grade())
    assert teacher.rows()["ana"]["merge_axes"] == score


def test_submit_gives_the_part_marks_of_the_visible_tests(real_course, student, tmp_path):
    write_files(student.root, work(broadcast_shapes=WRONG))
    said = student.says(0, "submit", "2", "--out", tmp_path / "ana.zip")
    teacher = Teacher(real_course, tmp_path)
    succeeds(teacher.grade("ana.zip", "--seed", "0"))
    assert re.search(rf"total +{teacher.rows()['ana']['total']} of 80", said), said
    assert 70 < teacher.totals()["ana"] < 80


def test_an_edit_to_a_helper_is_an_edit_to_the_work(student):
    write_files(student.root, WITH_HEADER)
    student.says(0, "reset", "tables")
    student.says(0, "check", "merge_axes")
    student.write(f"{CHAPTER}/gradus/deeper.hpp", "inline bool never() { return true; }\n")
    assert re.search("failing +merge_axes", student.says(1, "check", "2"))


def test_submit_warns_of_what_grade_would_not_take(student):
    write_files(student.root, work(broadcast_shapes=doing('std::getenv("HOME");  // no asm')))
    assert "held for your teacher, because broadcast_shapes.cpp uses `getenv`" in student.says(
        0, "submit", "2"
    )
    write_files(student.root, work(broadcast_shapes='#include "../../../../far.hpp"\n'))
    assert "cannot be handed in" in student.says(2, "submit", "2")


def test_a_compiler_that_is_killed_gives_no_verdict(real_course, student, tmp_path):
    write_files(student.root, work())
    student.says(0, "submit", "2", "--out", tmp_path / "ana.zip")
    student.write(f"{CHAPTER}/gradus/broadcast_shapes.cpp", doing("static int fresh;"))
    teacher = Teacher(real_course, tmp_path)
    teacher.options = ["--no-sandbox"]
    # GCC finds its assembler on the PATH. This one dies while `lives` has lines left.
    lives = tmp_path / "lives"
    script = (
        f'[ -s "{lives}" ] && sed -i 1d "{lives}" && kill -9 $$\nexec {shutil.which("as")} "$@"'
    )
    write_files(tmp_path, {"bin/as": f"#!/bin/sh\n{script}\n"})
    (tmp_path / "bin/as").chmod(0o755)
    teacher.env["PATH"] = f"{tmp_path}/bin:{os.environ['PATH']}"

    lives.write_text("1\n2\n")
    assert "was stopped twice" in student.gradus("check", "2", env=teacher.env).stdout
    assert re.search("done +broadcast_shapes", student.gradus("check", "broadcast_shapes").stdout)
    lives.write_text("1\n2\n")
    assert "ana: not marked: the compiler" in succeeds(teacher.grade("ana.zip"))
    assert teacher.rows()["ana"]["total"] == ""
    lives.write_text("1\n")
    succeeds(teacher.grade("ana.zip"))
    assert teacher.totals() == {"ana": 80}
