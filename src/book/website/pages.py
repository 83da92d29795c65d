"""The site's pages, and the links between them.

Pages link to files of the repository, as they do on a git host. Whatever is linked joins the
site: a picture as it is, Markdown as a page, any other text as a highlighted listing.
"""

import json
import posixpath
import re
import shutil
from collections.abc import Callable
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from . import gfm
from .course import BookError, read_text, title_of
from .listings import language_of, listing

PICTURES = {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"}
LINK = re.compile(r'(<(?:a|img)\b[^>]*?\s(?:href|src)=")([^"]*)"')


def address_of(page: str) -> str:
    """Where the generator puts the page that it reads from `page`."""
    return re.sub(r"(^|/)README$", r"\1index", page.removesuffix(".md")) + ".html"


class Pages:
    """Writes the generator's input into `folder`."""

    def __init__(self, root: Path, folder: Path) -> None:
        self.root = root
        self.folder = folder
        self.written: set[str] = set()
        self.promised: set[str] = set()
        self.warnings: list[str] = []

    def write(self, page: str, title: str, html: str, *, origin: str = "", **meta: object) -> None:
        """Adds a page whose relative links start from the folder `origin` of the repository."""
        self.written.add(page)

        def relink(match: re.Match[str]) -> str:
            return f'{match[1]}{escape(self.link(page, origin, unescape(match[2])))}"'

        header = json.dumps({"title": title, **meta}, ensure_ascii=False)
        text = f"---\n{header}\n---\n{LINK.sub(relink, html)}"
        self.place(page).write_text(text, encoding="utf-8")

    def add_markdown(self, path: str, amend: Callable[[str], str] = str) -> str:
        page = "readme-file.md" if path == "README.md" else path  # the first page has its place
        if page not in self.written:
            try:
                html = gfm.render(read_text(self.root / path))
            except BookError as error:
                raise BookError(f"{path}: {error}") from None
            title = title_of(self.root / path, path)
            self.write(page, title, amend(html), origin=posixpath.dirname(path))
        return page

    def add_source(self, path: str) -> str:
        page = "source/" + re.sub(r"(^|/)\.", r"\1dot-", path) + ".md"  # dotfiles would be skipped
        if page not in self.written:
            file = self.root / path
            if file.is_dir():
                names = sorted(f.name for f in file.iterdir() if not f.name.startswith((".", "__")))
                items = "".join(f'<li><a href="{quote(n)}">{escape(n)}</a></li>' for n in names)
                body = f"<ul>{items}</ul>"
            else:
                body = listing(read_text(file), language_of(file.name), numbered=True)
            html = f'<h1 class="path">{escape(path)}</h1>\n{body}'
            self.write(page, path, html, origin=path, search={"exclude": True}, hide=["toc"])
        return page

    def add(self, path: str) -> str:
        """Brings a file or folder of the repository into the site, and returns its address."""
        file = self.root / path
        if (file / "README.md").is_file():
            return self.add(posixpath.normpath(f"{path}/README.md"))
        if file.suffix in PICTURES:
            shutil.copyfile(file, self.place(path))
            return path
        return address_of(
            self.add_markdown(path) if file.suffix == ".md" else self.add_source(path)
        )

    def link(self, page: str, origin: str, target: str) -> str:
        url = urlsplit(target)
        if url.scheme or url.netloc or not url.path:
            return target
        path = posixpath.normpath(posixpath.join(origin, unquote(url.path))).lstrip("/")
        file = (self.root / path).resolve()
        if path in self.promised:
            address = address_of(path)
        elif file.exists() and file.is_relative_to(self.root):
            address = self.add(path)
        else:
            self.warnings.append(f"{page} links to {target}, which is not in the repository")
            return target
        relative = posixpath.relpath(f"/{address}", f"/{posixpath.dirname(page)}")
        return quote(relative) + (f"#{url.fragment}" if url.fragment else "")

    def place(self, path: str) -> Path:
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        return file
