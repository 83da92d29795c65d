"""Links, pictures and anchors, resolved as GitHub resolves them."""

import re
from pathlib import Path
from urllib.parse import unquote

from .files import read
from .markdown import Link, Page
from .report import Problem, Report

EXTERNAL = re.compile(r"[a-zA-Z][\w+.-]*:|//")


def file_of(root: Path, page: Page, link: Link) -> Path:
    name = unquote(re.split(r"[#?]", link.target)[0])
    if not name:
        return page.path
    return (root / name.lstrip("/") if name.startswith("/") else page.path.parent / name).resolve()


def check_target(root: Path, page: Page, link: Link) -> None:
    path = file_of(root, page, link)
    if not link.target or not path.exists():
        raise Problem(f"broken link: there is no {link.target or 'target'}")
    if not path.is_relative_to(root):
        raise Problem(f"broken link: {link.target} is outside the course")
    anchor = unquote(link.target.partition("#")[2])
    if not anchor:
        return
    if path.is_dir():
        path /= "README.md"
    if path.suffix == ".md":
        known = Page(path, read(path)).anchors
        if anchor not in known:
            raise Problem(f"broken link: no anchor {link.target}; there are {', '.join(known)}")
    elif path.suffix != ".svg":
        lines = re.fullmatch(r"(?:L\d+-)?L(\d+)", anchor)
        if not lines or not 1 <= int(lines[1]) <= len(read(path).splitlines()):
            raise Problem(f"broken link: {path.name} has no line #{anchor}")


def check_links(root: Path, page: Page, report: Report) -> None:
    for link in page.links:
        if link.lacks_alt_text:
            report.add(page.path, link.line, f"the picture {link.target} has no alt text")
        if not EXTERNAL.match(link.target):
            report.checked["link"] += 1
            with report.at(page.path, link.line):
                check_target(root, page, link)
