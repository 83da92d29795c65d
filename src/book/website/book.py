"""What is in the book, and in which order."""

import json
import shutil
import tempfile
from html import escape
from pathlib import Path

from lessons.markdown import Page

from .course import Chapter, Course, load_answers, load_course, read_text, title_of
from .front import write_front
from .generator import BOOK, generate
from .output import check_replaceable, publish
from .pages import Pages
from .quizzes import with_quiz
from .reference import write_reference
from .slides import finish_slides, write_slides

PREFACE = "notes/preface.md"


def write_lesson(pages: Pages, chapter: Chapter, build: Path) -> dict[str, str]:
    if (pages.root / chapter.lesson).is_file():
        pages.add_markdown(chapter.lesson, lambda html: with_quiz(html, chapter, build))
    else:
        pages.warnings.append(f"there is no {chapter.lesson}")
        html = f"<h1>{escape(chapter.name)}</h1><p>This chapter has no lesson.</p>"
        pages.write(chapter.lesson, chapter.title, html)
    return {f"{chapter.number}\u2002{chapter.title}": chapter.lesson}


def write_note(pages: Pages, path: str) -> dict[str, str]:
    return {title_of(pages.root / path, path): pages.add_markdown(path)}


def list_notes(root: Path) -> list[str]:
    """The contents page, the notes in the order in which it links them, then any others."""
    contents = root / "notes" / "README.md"
    links = Page(contents, read_text(contents)).links if contents.is_file() else []
    linked = [link.target.partition("#")[0] for link in links]
    names = sorted(file.name for file in root.glob("notes/*.md"))
    ordered = dict.fromkeys([contents.name, *linked, *names])
    return [f"notes/{name}" for name in ordered if name in names]


def write_pages(course: Course, pages: Pages, build: Path) -> list[object]:
    """Writes every page, and returns the navigation."""
    pages.promised |= {chapter.lesson for chapter in course.chapters}
    write_front(course, pages)
    navigation: list[object] = [{"The course": "index.md"}]

    notes = list_notes(course.root)
    if PREFACE in notes:
        notes.remove(PREFACE)
        navigation.append(write_note(pages, PREFACE))
    for part, chapters in course.parts().items():
        navigation.append({part: [write_lesson(pages, each, build) for each in chapters]})
    briefs = sorted(course.root.glob("chapters/*/stage/README.md"))
    if briefs:
        paths = [brief.relative_to(course.root).as_posix() for brief in briefs]
        navigation.append({"From an empty file": [write_note(pages, path) for path in paths]})
    navigation += write_slides(course, pages)
    if notes:
        navigation.append({"Manual": [write_note(pages, path) for path in notes]})
    navigation.append({"API reference": write_reference(course, pages)})
    return navigation


def write_library(build: Path, pages: Pages) -> None:
    """Where the figures get their numbers."""
    answers = load_answers(build)
    shown = json.dumps({name: answers[name] for name in ("strides", "backward")})
    library = build / "src" / "book" / "live" / "library.js"
    facts = f"const ANSWERS = {shown};\nconst HAS_LIBRARY = {json.dumps(library.is_file())};\n"
    pages.place("assets/answers.js").write_text(facts)
    if library.is_file():
        script = f"var LIBRARY = {json.dumps(read_text(library))};\n"
        pages.place("assets/library.js").write_text(script)


def build_book(build: Path, out: Path) -> list[str]:
    """Builds the book into `out`, and returns any warnings."""
    check_replaceable(out)
    course = load_course(build)
    with tempfile.TemporaryDirectory(prefix="gradus-book-") as scratch:
        project = Path(scratch).resolve()
        pages = Pages(course.root, project / "docs")
        shutil.copytree(BOOK / "assets", pages.folder / "assets")
        write_library(build, pages)
        site = generate(project, write_pages(course, pages, build))
        finish_slides(course, site)
        publish(site, out)
    return list(dict.fromkeys(pages.warnings))
