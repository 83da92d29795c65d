"""The chapters, as CMake declared them in course.json."""

import json
from dataclasses import dataclass
from pathlib import Path

from .files import read
from .report import Problem


@dataclass(frozen=True)
class Chapter:
    name: str
    part: str
    adds: str
    requires: list[str]
    folder: Path

    @property
    def lesson(self) -> Path:
        return self.folder / "README.md"

    @property
    def lesson_sources(self) -> list[Path]:
        return sorted(self.folder.glob("lesson/*.cpp"))


@dataclass(frozen=True)
class Course:
    root: Path
    chapters: list[Chapter]

    @staticmethod
    def load(build: Path) -> "Course":
        path = build / "course.json"
        try:
            data = json.loads(read(path))
            root = Path(data["root"]).resolve()
            chapters = [
                Chapter(
                    c["name"], c["part"], c["adds"], c["requires"], root / "chapters" / c["name"]
                )
                for c in data["chapters"]
            ]
        except (ValueError, KeyError, TypeError) as error:
            raise Problem(f"{path} is damaged ({error}); run CMake again") from None
        return Course(root, chapters)

    @property
    def names(self) -> list[str]:
        return [chapter.name for chapter in self.chapters]

    def chapter(self, name: str) -> Chapter:
        if name not in self.names:
            raise Problem(f"there is no chapter {name}; there are {', '.join(self.names)}")
        return self.chapters[self.names.index(name)]

    def chapter_of(self, page: Path) -> Chapter | None:
        return next((chapter for chapter in self.chapters if chapter.lesson == page), None)

    @property
    def slides(self) -> list[Path]:
        return sorted(self.root.glob("slides/*.md"))

    def pages(self) -> list[Path]:
        """Every lesson, written or not, the stages' briefs, the manual and the slides."""
        briefs = sorted(self.root.glob("chapters/*/stage/README.md"))
        manual = [*self.root.glob("README.md"), *sorted(self.root.glob("notes/*.md"))]
        manual += self.root.glob("src/book/front.md")
        return [chapter.lesson for chapter in self.chapters] + briefs + manual + self.slides
