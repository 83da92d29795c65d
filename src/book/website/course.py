"""The course, as CMake declares it."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lessons.markdown import Page


class BookError(Exception):
    """The book cannot be built, for a reason that the user can mend."""


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    part: str
    adds: str
    requires: list[str]
    faster_with: list[str]

    @property
    def number(self) -> str:
        return self.name.partition("-")[0]

    @property
    def lesson(self) -> str:
        return f"chapters/{self.name}/README.md"


@dataclass(frozen=True)
class Course:
    root: Path
    chapters: list[Chapter]

    def parts(self) -> dict[str, list[Chapter]]:
        parts: dict[str, list[Chapter]] = {}
        for chapter in self.chapters:
            parts.setdefault(f"Part {chapter.part}", []).append(chapter)
        return parts


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8")
    except UnicodeDecodeError:
        raise BookError(f"{file} is not UTF-8 text") from None


def title_of(page: Path, default: str) -> str:
    """A page's first heading as plain text, without any chapter number."""
    headings = Page(page, read_text(page)).headings if page.is_file() else []
    if not headings:
        return default
    return re.sub(r"^(Chapter )?\d+[\s.:·—–-]+", "", headings[0]).replace("`", "").strip()


def load_course(build: Path) -> Course:
    file = build / "course.json"
    try:
        declared = json.loads(read_text(file))
        root = Path(declared["root"]).resolve()
        chapters = []
        for entry in declared["chapters"]:
            name = entry["name"]
            title = title_of(root / "chapters" / name / "README.md", name.partition("-")[2])
            links = entry["requires"], entry["faster_with"]
            chapters.append(Chapter(name, title, entry["part"], entry["adds"], *links))
    except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
        raise BookError(f"cannot read {file}; has CMake configured {build}? ({error})") from None
    return Course(root, chapters)


def load_answers(build: Path) -> dict[str, Any]:
    """What answers.cpp prints."""
    program = build / "bin" / "book-answers"
    if not program.is_file():
        raise BookError(f"there is no {program}: build the target book-answers first")
    result = subprocess.run([program], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BookError(f"{program} failed: {result.stderr.strip()}")
    answers: dict[str, Any] = json.loads(result.stdout)
    return answers
