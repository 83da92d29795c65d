"""Excerpts of source files."""

import re
import textwrap
from pathlib import Path

from .course import Chapter
from .cpp import Item, declarations
from .files import read, trimmed
from .report import Problem

EXERCISE_MARKS = re.compile(
    r"^[ \t]*// (?:EXERCISE:.*\n(?:[ \t]*// \|.*\n)*|END EXERCISE\b.*\n?)", re.MULTILINE
)
COMPILED_FOLDERS = ("chapters", "src", "tests")


def source_of(path: Path) -> str:
    return EXERCISE_MARKS.sub("", read(path))


def compiled_source(root: Path, page: Path, name: str) -> str:
    path = (page.parent / name).resolve()
    is_inside = any(path.is_relative_to(root / folder) for folder in COMPILED_FOLDERS)
    if not is_inside or path.suffix not in (".hpp", ".cpp", ".comp", ".glsl"):
        raise Problem(f"{name} is not compiled: list a .hpp or .cpp under chapters, src or tests")
    if not path.is_file():
        raise Problem(f"there is no file {name}")
    return source_of(path)


def dedented(lines: list[str]) -> list[str]:
    return trimmed(textwrap.dedent("\n".join(lines)).split("\n"))


def find(found: list[tuple[str, Item]], wanted: str, file: str) -> Item:
    """`exp` means the function of that name if there is one, and otherwise also `slots::exp`."""
    name, _, number = wanted.removeprefix("gradus::").partition("#")
    matches = [(full, item) for full, item in found if full == name]
    matches = matches or [(full, item) for full, item in found if full.endswith(f"::{name}")]
    if not matches:
        names = ", ".join(dict(found))
        raise Problem(f"{file} has no {name}; it has {names or 'no declarations'}")
    meanings = dict(matches)
    if len(meanings) > 1:
        raise Problem(f"in {file}, {name} could mean {' or '.join(meanings)}")
    if number and not (number.isdecimal() and 1 <= int(number) <= len(matches)):
        raise Problem(f"{file} has no {wanted}; the last is {name}#{len(matches)}")
    return matches[int(number or 1) - 1][1]


def by_name(source: str, names: list[str], file: str) -> list[str]:
    found, lines = declarations(source), source.split("\n")
    listing: list[str] = []
    for name in names:
        item = find(found, name, file)
        first = item.first
        while first > 0 and lines[first - 1].lstrip().startswith("//"):
            first -= 1
        listing += [*dedented(lines[first : item.last + 1]), ""]
    return listing[:-1]


def between(lines: list[str], opening: str, closing: str) -> list[str]:
    """From the first line with `opening` to the next with `closing`; the same text is one line."""
    first = next((i for i, line in enumerate(lines) if opening in line), None)
    if first is None:
        raise Problem(f'no line contains "{opening}"')
    candidates = [first] if closing == opening else [*range(first + 1, len(lines)), first]
    last = next((i for i in candidates if closing in lines[i]), None)
    if last is None:
        raise Problem(f'no line after "{opening}" contains "{closing}"')
    return lines[first : last + 1]


def example(chapter: Chapter, name: str) -> list[str]:
    bodies = {}
    for source in map(source_of, chapter.lesson_sources):
        for _, item in declarations(source):
            if item.kind == "EXAMPLE":
                bodies[item.names[0]] = item.body[1:-1]
    if name not in bodies:
        known = ", ".join(bodies) or "none"
        raise Problem(f"{chapter.name}/lesson has no EXAMPLE({name}); it has {known}")
    return dedented(bodies[name].split("\n"))
