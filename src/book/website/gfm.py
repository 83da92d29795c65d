"""Markdown as a git host renders it, which the site generator's own dialect does not."""

import re
from collections.abc import Sequence
from html import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lessons.directives import INTERACTIVE, LIVE
from lessons.markdown import dialect, new_anchor

from .course import BookError
from .listings import listing
from .maths import typeset


def render_code(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    token = tokens[index]
    language = token.info.strip().partition(" ")[0]
    if language == "math":
        return typeset(token.content, display=True)
    return listing(token.content, language)


def render_text(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """Keeps a shape, such as [2, 3], on one line."""
    shape = r"\[[\w.-]{1,7}(?:, [\w.-]{1,7}){1,4}\]"
    text = escape(tokens[index].content, quote=False)
    return re.sub(shape, r'<span class="unbroken">\g<0></span>', text)


def render_example(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return listing(tokens[index].content, "cpp")


def render_maths(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    token = tokens[index]
    return typeset(token.content.strip("`"), display=token.type != "math_inline")


PARSER = dialect(typographer=True).enable("smartquotes")
PARSER.add_render_rule("text", render_text)
for rule in ("fence", "code_block"):
    PARSER.add_render_rule(rule, render_code)
for rule in ("math_inline", "math_inline_double", "math_block"):
    PARSER.add_render_rule(rule, render_maths)

COMMENT_PARSER = MarkdownIt("zero").enable(["backticks", "code"])
COMMENT_PARSER.add_render_rule("code_block", render_example)


def plain_text(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))


def name_headings(html: str) -> str:
    """Gives each heading the anchor that it has on GitHub."""
    taken: list[str] = []

    def named(match: re.Match[str]) -> str:
        anchor = new_anchor(plain_text(match[2]), taken)
        return f'<h{match[1]} id="{anchor}">{match[2]}</h{match[1]}>'

    return re.sub(r"<h([1-6])>(.*?)</h\1>", named, html, flags=re.S)


def place_figure(match: re.Match[str]) -> str:
    """The picture stays until the figure's script replaces it. A lesson's text may speak of the
    picture's own numbers, so a live figure there comes after it."""
    name, picture, rest = match.groups()
    if name not in INTERACTIVE:
        raise BookError(f"there is no interactive figure '{name}', only {', '.join(INTERACTIVE)}")
    if not picture:
        raise BookError(f"a picture must follow <!-- interactive: {name} -->")
    after = "" if rest else "<p>"
    if name in LIVE and name != "names":
        return f'<p>{picture}</p>\n<div class="play" data-figure="{name}"></div>\n{after}'
    return f'<div class="play" data-figure="{name}">{picture}</div>\n{after}'


def loosen_cell(cell: re.Match[str]) -> str:
    """Lets a long name in a table break at its joints, so that the table can fit a phone."""

    def loosened(word: re.Match[str]) -> str:
        return re.sub(r"(?<=\w)(::|[_/(.])(?=\w{3})", r"\1<wbr>", word[0])

    return re.sub(r"(?<=>)[^<]+", lambda text: re.sub(r"\S{13,}", loosened, text[0]), cell[0])


def render(markdown: str) -> str:
    html = name_headings(PARSER.render(markdown))
    html = re.sub(
        r"<!-- interactive: (\S+) -->\s*(?:(?:<p>)?(<img [^>]*>)(</p>)?)?", place_figure, html
    )
    html = re.sub(r"<!-- requires -->\s*<p>", '<p class="requires">', html)
    # A browser would break a line between maths and its stop, or inside a short piece of code.
    stop = r'(<span class="maths">(?:(?!</span>).)*</span>[.,;:?!)]+)'
    html = re.sub(stop, r'<span class="unbroken">\1</span>', html)
    short = r"(?<!<pre>)<code>(?=[^<]*[ -])(?=[^<]{1,24}</code>)"
    html = re.sub(short, '<code class="unbroken">', html)
    html = re.sub(r"<td\b.*?</td>", loosen_cell, html)
    # A picture leads to itself at full size, for small screens.
    picture = r'<p>(<img src="([^"]*)"[^>]*>)</p>'
    html = re.sub(picture, r'<p class="picture"><a href="\2">\1</a></p>', html)
    return re.sub(r"<!--.*?-->", "", html, flags=re.S)


def render_comment(comment: str) -> str:
    """A header's comment, in which only `code` and an indented example are markup."""
    return str(COMMENT_PARSER.render(comment))
