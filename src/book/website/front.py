"""The first page."""

import shlex
import subprocess
from urllib.parse import urlsplit

from . import gfm
from .course import Course, read_text
from .generator import BOOK
from .pages import Pages
from .tree import draw_tree

CLONE = "git clone ADDRESS gradus && cd gradus"


def public_address(course: Course) -> str:
    """Where this copy came from, if that is on the web, without any name or password."""
    command = ["git", "-C", str(course.root), "config", "remote.origin.url"]
    try:
        url = urlsplit(subprocess.run(command, capture_output=True, text=True).stdout.strip())
    except FileNotFoundError:
        return ""
    return f"https://{url.netloc.rpartition('@')[2]}{url.path}" if url.scheme == "https" else ""


def write_front(course: Course, pages: Pages) -> None:
    address = public_address(course)
    first = (
        CLONE.replace("ADDRESS", shlex.quote(address))
        if address
        else "cd gradus        # your copy of the course"
    )
    html = gfm.render(read_text(BOOK / "front.md").replace(CLONE, first)) + draw_tree(course)
    front = f'<div class="front">{html}</div>'
    pages.write("index.md", "Gradus", front, origin="src/book", hide=["toc"])
