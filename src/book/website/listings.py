"""Code and terminal output as HTML."""

import re
import unicodedata
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.util import ClassNotFound

DRAWING = re.compile("[\u2500-\u259f\u2800-\u28ff]")  # boxes, blocks and braille
BARS = "█▉▊▋▌▍▎▏"
COLUMNS = 100  # what fits across a page


def in_cells(html: str) -> str:
    """Holds each character beyond ASCII to its width in a terminal, whichever font supplies it."""

    def cell(match: re.Match[str]) -> str:
        if unicodedata.combining(match[0]):
            return match[0]
        wide = unicodedata.east_asian_width(match[0]) in "WF"
        solid = match[0] in BARS
        return f'<span class="cell{" wide" * wide}{" solid" * solid}">{match[0]}</span>'

    return re.sub(r"[^\x00-\x7f]", cell, html)


def language_of(filename: str) -> str:
    try:
        return str(get_lexer_for_filename(filename).aliases[0])
    except ClassNotFound:
        return "text"


def hanging(html: str, line: str) -> str:
    """A line of code that can wrap on a narrow page, and go on further in than it began."""
    return f'<span class="hangs" style="--in:{len(line) - len(line.lstrip()) + 4}ch">{html}</span>'


def listing(code: str, language: str, *, numbered: bool = False) -> str:
    try:
        lexer = get_lexer_by_name(language or "text", stripnl=False)
        html = str(highlight(code, lexer, HtmlFormatter(nowrap=True)))
    except ClassNotFound:
        html = escape(code)
    html = in_cells(html)
    if numbered:
        lines = enumerate(html.removesuffix("\n").split("\n"), 1)
        html = "".join(f'<span class="line" id="L{n}">{line}\n</span>' for n, line in lines)
    elif language not in ("", "text"):
        html = "".join(map(hanging, html.splitlines(keepends=True), code.splitlines()))
    if DRAWING.search(code):
        attributes = 'class="highlight output drawing" data-search-exclude'
    elif language in ("", "text"):
        too_wide = any(len(line) > COLUMNS for line in code.splitlines())
        attributes = f'class="highlight output{" wrapped" * too_wide}"'
    else:
        attributes = 'class="highlight"'
    return f"<div {attributes}><pre><code>{html}</code></pre></div>\n"
