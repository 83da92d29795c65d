"""A workspace that 5897b3a wrote opens whole.

The archive has what its learner and its tutor wrote: `strides` solved, `permute` reset once, begun
again and given one hint, and a changed scratch file. Its copy of the course is left out, and so are
the copies to read but for array.hpp, since an update replaces those.
"""

import re
import shutil

import yaml
from checkout import ROOT, run, succeeds
from graded import read_csv
from learner import Workspace

FOLDER = "chapters/01-ndarray/gradus"
THEIRS = [f"{FOLDER}/strides.cpp", f"{FOLDER}/permute.cpp", "kept/permute.1.cpp", "scratch.cpp"]


def test_an_update_keeps_its_work_its_progress_and_its_hints(real_course, tmp_path):
    work = Workspace(tmp_path / "mine")
    shutil.unpack_archive(ROOT / "tests/released/workspace.tar.gz", work.root)
    before = [work.read(path) for path in THEIRS]
    succeeds(real_course.gradus("update", "--workspace", str(work.root)))

    assert [work.read(path) for path in THEIRS] == before
    assert work.read(f"{FOLDER}/array.hpp") == (ROOT / FOLDER / "array.hpp").read_text()
    assert re.search(r"01-ndarray +#\+\.+ 1/\d", work.says(0))
    assert "Hint 2 of" in work.says(0, "hint", "permute")
    assert re.search(r"done +strides", work.says(0, "check", "strides"))


def test_its_solved_files_of_part_one_still_pass(tmp_path):
    theirs = tmp_path / "class/learner"
    shutil.unpack_archive(ROOT / "tests/released/solved.tar.gz", theirs)
    command = ("grade", "01..07", "class", "--out", "marks.csv", "--no-sandbox")
    succeeds(run(ROOT / "gradus", *command, cwd=tmp_path))
    [marks] = read_csv(tmp_path / "marks.csv")
    points = {
        exercise["name"]: str(exercise["points"])
        for listing in ROOT.glob("chapters/*/exercises.yaml")
        for exercise in yaml.safe_load(listing.read_text())
        if (theirs / listing.parent.relative_to(ROOT) / exercise["files"][0]).exists()
    }
    assert len(points) == 30
    assert {name: marks[name] for name in points} == points
