"""The parts of a page that come from the chapters' declarations."""

import os
from pathlib import Path

from .course import Chapter, Course
from .files import read
from .markdown import Page


def link(page: Path, chapter: Chapter, text: str) -> str:
    return f"[{text}]({Path(os.path.relpath(chapter.lesson, page.parent)).as_posix()})"


def requires(course: Course, chapter: Chapter) -> list[str]:
    def listed(chapters: list[Chapter]) -> str:
        return ", ".join(link(chapter.lesson, each, each.name) for each in chapters)

    before = listed([course.chapter(name) for name in chapter.requires])
    after = listed([each for each in course.chapters if chapter.name in each.requires])
    unlocks = f" **Unlocks** {after}." if after else ""
    return [f"**Requires** {before or 'nothing'}.{unlocks}"]


def title(chapter: Chapter) -> str:
    text = read(chapter.lesson) if chapter.lesson.is_file() else ""
    return next(iter(Page(chapter.lesson, text).headings), chapter.name)


def lessons(course: Course, page: Path) -> list[str]:
    lines = []
    for part in dict.fromkeys(chapter.part for chapter in course.chapters):
        lines += [f"**Part {part}**", "", "| lesson | adds |", "|---|---|"]
        for chapter in course.chapters:
            if chapter.part == part:
                cells = [link(page, chapter, title(chapter)), chapter.adds]
                lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
        lines.append("")
    return lines
