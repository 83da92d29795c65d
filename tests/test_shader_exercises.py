"""Exercises whose files are shaders, marked in the sandbox."""

import csv
import shutil

import pytest
from checkout import ROOT, run, succeeds
from teacher import solutions

pytestmark = pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslang")

CHAPTER = ROOT / "chapters" / "24-gpu-kernels"
SLIPS = {
    "right": ("add.comp", "", ""),
    "hasty": ("matmul_tiled.comp", "barrier();  // until everyone", "//"),
    "unguarded": ("add.comp", "if (i >= count) return;", ""),
    "misspelt": ("add.comp", "a[i] + b[i]", "a[i] + c[i]"),
    "unfinished": ("add.comp", "if (i >= count) return;", 'todo("guard");'),
}


def test_a_class_is_marked_and_told_why(tmp_path):
    for student, (name, right, wrong) in SLIPS.items():
        (tmp_path / "class" / student).mkdir(parents=True)
        for path, text in solutions(CHAPTER).items():
            edited = text.replace(right, wrong) if path.name == name else text
            (tmp_path / "class" / student / path.name).write_text(edited)
    succeeds(run(ROOT / "gradus", "grade", "24", "class", "--out", "marks.csv", cwd=tmp_path))

    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert float(rows["right"]["total"]) == 95
    assert float(rows["hasty"]["tiled_product"]) < 10
    for student in ("unguarded", "misspelt", "unfinished"):
        assert 90 <= float(rows[student]["total"]) < 92

    def feedback(student):
        return next(tmp_path.glob(f"marks-feedback/{student}*")).read_text()

    assert "A barrier() is missing" in feedback("hasty")
    assert "It wrote out of bounds" in feedback("unguarded")
    assert "add.comp:13: error: 'c' : undeclared identifier" in feedback("misspelt")


def test_a_handout_builds_although_its_own_shaders_have_holes(tmp_path):
    succeeds(run(ROOT / "gradus", "handout", "24", "--out", tmp_path / "handout"))
    course = tmp_path / "handout" / ".gradus" / "course"
    assert 'todo("guard");' in (course / "chapters" / CHAPTER.name / "gradus/add.comp").read_text()
    succeeds(run("cmake", "-S", course, "-B", tmp_path / "build", "-G", "Ninja"))
    stub = f"CMakeFiles/parts-{CHAPTER.name}.dir/chapters/{CHAPTER.name}/gradus/add.comp.cpp.o"
    succeeds(run("ninja", "-C", tmp_path / "build", f"shaders-{CHAPTER.name}", stub))
