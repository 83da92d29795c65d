"""What the tests of handouts and autograders share."""

import re
from pathlib import Path

from checkout import ROOT

CHAPTER = "02-broadcasting"
COLUMNS = Path("chapters", CHAPTER, "practice", "columns.cpp")
REGION = re.compile(r"^ *// EXERCISE:.*?// END EXERCISE\n", re.MULTILINE | re.DOTALL)


def write_private_example(folder: Path) -> Path:
    """The example in notes/assignments.md, as a teacher would save it."""
    page = (ROOT / "notes" / "assignments.md").read_text()
    files = re.findall(r"`~/private/(\S+)`:\n\n```\w+\n(.*?)```", page, re.DOTALL)
    assert len(files) == 5
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def solutions(*folders: Path) -> dict[Path, str]:
    """The exercises' files in these chapter folders, by their paths in a workspace."""
    found = {}
    for folder in folders:
        listing = folder / "exercises.yaml"
        lists = re.findall(r"^ *files: \[(.*)\]", listing.read_text(), re.MULTILINE)
        for file in ", ".join(lists).split(", "):
            found[Path("chapters", folder.name, file)] = (folder / file).read_text()
    return found
