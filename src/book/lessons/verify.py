"""The whole check: blocks, then figures, then links, which may lead to either."""

from contextlib import suppress
from pathlib import Path

from .compare import same_output
from .contents import Contents
from .course import Chapter, Course
from .directives import Block, find_blocks
from .figures import check_figures
from .files import read, trimmed, write
from .links import check_links, file_of
from .markdown import Page
from .programs import Programs
from .report import Problem, Report, short_diff


def load(path: Path) -> Page:
    if not path.exists():
        raise Problem("this chapter has no lesson")
    return Page(path, read(path))


def start_outputs(blocks: list[Block], contents: Contents, programs: Programs) -> None:
    for block in blocks:
        if block.directive.kind == "output":
            with suppress(Problem):  # check_blocks reports it
                programs.start(contents.command(block.directive))


def check_blocks(page: Page, blocks: list[Block], contents: Contents, report: Report) -> None:
    changes = []
    for block in blocks:
        report.checked["block"] += 1
        with report.at(page.path, block.line):
            old, new = trimmed(block.contents(page)), contents.of(block.directive)
            if same_output(old, new) if block.directive.kind == "output" else old == new:
                continue
            if report.fix:
                changes.append((block, new))
            else:
                what = f"stale {block.directive}"
                report.stale(page.path, block.line, what, short_diff(old, new))
    if not changes:
        return

    lines = list(page.lines)
    for block, new in reversed(changes):
        lines[block.first : block.end] = block.filled_with(page, new)
    if read(page.path) != page.text:
        raise Problem("the page was edited while its programs ran, so it is not refreshed")
    write(page.path, "\n".join(lines))
    report.refreshed += len(changes)


def linked_files(course: Course) -> set[Path]:
    """From every page, since one that is not being checked may still show a figure."""
    files = set()
    for path in course.pages():
        with suppress(Problem):
            page = load(path)
            files |= {file_of(course.root, page, link) for link in page.links}
    return files


def verify(course: Course, chapters: list[Chapter], programs: Programs, report: Report) -> None:
    """Checks these chapters' lessons or, given none, every page."""
    work = []
    for path in [chapter.lesson for chapter in chapters] or course.pages():
        with report.at(path, 1):
            page, contents = load(path), Contents(course, programs, path)
            teaches = course.chapter_of(path) is not None or path in course.slides
            blocks = find_blocks(page, teaches, report)
            start_outputs(blocks, contents, programs)
            work.append((page, blocks, contents))
    report.checked["page"] = len(work)

    for page, blocks, contents in work:
        with report.at(page.path, 1):
            check_blocks(page, blocks, contents, report)

    shown = linked_files(course)
    for chapter in chapters or course.chapters:
        with report.at(chapter.lesson, 1):
            check_figures(chapter, shown, programs, report)

    for page, _, _ in work:
        with report.at(page.path, 1):
            check_links(course.root, load(page.path), report)
