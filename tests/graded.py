"""Submissions for chapter 02, made from its own files, and what ./gradus grade says of them."""

import csv
import io
import os
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from checkout import ROOT, Checkout, Result, run

CHAPTER = "chapters/02-broadcasting"
SHAPES = "broadcast_shapes.cpp"
SOLUTIONS = {
    file: (ROOT / CHAPTER / file).read_text()
    for file in (
        f"gradus/{SHAPES}",
        "gradus/broadcast_to.cpp",
        "gradus/merge_axes.cpp",
        "practice/tables.cpp",
    )
}
RIGHT = SOLUTIONS[f"gradus/{SHAPES}"]
WRONG = RIGHT.replace("x == 1 ? y : x", "std::max(x, y)")  # only where an extent is 0

Files = Mapping[str, str | bytes]


def has_sandbox() -> bool:
    return run("sh", "-c", "bwrap --unshare-all --ro-bind / / --dev /dev true").returncode == 0


def doing(code: str) -> str:
    """The solution to broadcast_shapes, which first does something else."""
    headers = ("cstdlib", "fstream", "arpa/inet.h", "unistd.h")
    body = re.sub(r"^.*// EXERCISE:.*$", lambda _: code, RIGHT, flags=re.MULTILINE)
    return "".join(f"#include <{header}>\n" for header in headers) + body


def zipped(files: Files, links: Mapping[str, Path] | None = None) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, target in (links or {}).items():
            link = zipfile.ZipInfo(name)
            link.external_attr = 0o120777 << 16
            archive.writestr(link, str(target))
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def read_csv(file: Path, separator: str = ",") -> list[dict[str, str]]:
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=separator))


class Teacher:
    """Works in `folder`, where the marks go to marks.csv."""

    def __init__(self, course: Checkout, folder: Path) -> None:
        self.course = course
        self.folder = folder
        self.env = {"PATH": os.environ["PATH"]}
        self.options = [] if has_sandbox() else ["--no-sandbox"]

    def command(self, source: str, *options: str) -> list[str]:
        out = [] if "--out" in options else ["--out", "marks.csv"]
        tutor = str(self.course.build / "bin" / "tutor")
        return [tutor, "grade", "2", source, *out, *options, *self.options]

    def grade(self, source: str = "class", *options: str) -> Result:
        return run(*self.command(source, *options), cwd=self.folder, env=self.env)

    def rows(self, table: str = "marks.csv") -> dict[str, dict[str, str]]:
        return {row["student"]: row for row in read_csv(self.folder / table)}

    def totals(self) -> dict[str, float]:
        return {name: float(row["total"]) for name, row in self.rows().items() if row["total"]}

    def feedback(self, name: str) -> str:
        return (self.folder / "marks-feedback" / f"{name}.txt").read_text()


def with_code(file: str, code: str) -> str:
    """The solution in `file`, which first does something else in its first hole."""
    return re.sub(
        r"^ +// EXERCISE:.*$", lambda _: code, SOLUTIONS[file], count=1, flags=re.MULTILINE
    )


def work(**changes: str) -> dict[str, str]:
    """What submit packs: the solutions, but for these stems. Any other stem is a header's."""
    files = {
        f"{CHAPTER}/{file}": changes.pop(Path(file).stem, text) for file, text in SOLUTIONS.items()
    }
    return files | {f"{CHAPTER}/gradus/{stem}.hpp": text for stem, text in changes.items()}


MERGE = "gradus/merge_axes.cpp"
WITH_HEADER = work(
    merge_axes='#include "mine.hpp"\n' + with_code(MERGE, "if (never()) return plan;"),
    mine='#include "deeper.hpp"\n',
    deeper="inline bool never() { return false; }\n",
)
BORROWING = work(
    broadcast_shapes=RIGHT + "bool never() { return false; }\n",
    merge_axes="bool never();\n" + with_code(MERGE, "if (never()) return plan;"),
)
OUT_OF_BOUNDS = work(
    merge_axes=with_code(MERGE, "const std::vector<int> v(3); volatile int x = v.data()[3];")
)
