"""A workspace that 5897b3a wrote opens whole.

The archive has what its learner and its tutor wrote: `strides` solved, `permute` reset once, begun
again and given one hint, and a changed scratch file. Its copy of the course is left out, and so are
the copies to read but for array.hpp, since an update replaces those.
"""

import re
import shutil

from checkout import ROOT, succeeds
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
