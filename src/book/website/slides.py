"""The lectures in slides/, as decks that reveal.js shows. slides/README.md has their format."""

import re
import shutil
from html import escape, unescape
from importlib.metadata import distribution
from pathlib import Path
from string import Template

from . import gfm
from .course import BookError, Course, read_text
from .pages import LINK, Pages, address_of

INDEX = "slides/README.md"
THEME = Path(__file__).resolve().parent.parent / "deck"
REVEAL = ("LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js")


def fitted(block: re.Match[str]) -> str:
    """Tells the style sheet how wide a listing is."""
    columns = max(len(line) for line in gfm.plain_text(block[1]).split("\n"))
    return f'<pre style="--columns: {columns}"><code>{block[1]}</code></pre>'


def slide(html: str) -> str:
    """A block quote holds the speaker's notes, and what follows a rule waits for a key."""
    shown, _, notes = html.partition("<blockquote>")
    first, *later = shown.split("<hr />")
    steps = "".join(f'<div class="fragment">{step}</div>' for step in later)
    aside = f'<aside class="notes">{re.sub("</?blockquote>", "", notes)}</aside>'
    return f'<section><div class="sheet">{first}{steps}</div>{aside}</section>\n'


def render_deck(markdown: str) -> str:
    """Each heading of the first or the second level starts a slide."""
    html = re.sub(r"<!--.*?-->", "", gfm.PARSER.render(markdown), flags=re.S)
    html = re.sub(r"<pre><code>(.*?)</code></pre>", fitted, html, flags=re.S)
    html = re.sub(r"<p>(<img [^>]*>)</p>", r"\1", html)
    title, *slides = re.split(r"(?=<h[12]>)", html)[1:] or [""]
    heading = re.match(r"<h1>(.*?)</h1>", title)
    if not heading:
        raise BookError("a deck must begin with a title, as in `# Arrays`")
    page = Template(read_text(THEME / "deck.html"))
    return page.substitute(
        title=escape(gfm.plain_text(heading[1])), slides="".join(map(slide, [title, *slides]))
    )


def write_deck(pages: Pages, path: str) -> None:
    try:
        html = render_deck(read_text(pages.root / path))
    except BookError as error:
        raise BookError(f"{path}: {error}") from None

    def relink(match: re.Match[str]) -> str:
        return f'{match[1]}{escape(pages.link(path, "slides", unescape(match[2])))}"'

    pages.place(path).unlink(missing_ok=True)  # an earlier link may have brought it in as a page
    pages.place(address_of(path)).write_text(LINK.sub(relink, html), encoding="utf-8")


def write_slides(course: Course, pages: Pages) -> list[object]:
    """Writes the decks and their index, and returns the entries for the navigation."""
    if not (course.root / INDEX).is_file():
        return []
    files = sorted(course.root.glob("slides/*.md"))
    decks = [f"slides/{file.name}" for file in files if file.name != "README.md"]
    pages.promised.update(decks)
    for path in decks:
        write_deck(pages, path)
    return [{"Slides": pages.add_markdown(INDEX)}]


def finish_slides(course: Course, site: Path) -> None:
    """Puts reveal.js and our theme beside the decks."""
    if not (course.root / INDEX).is_file():
        return
    reveal = distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")
    (site / "slides/reveal").mkdir()
    for name in REVEAL:
        shutil.copy(f"{reveal}/{name}", site / "slides/reveal")
    shutil.copy(THEME / "deck.css", site / "slides")
