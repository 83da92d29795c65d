"""Markdown as a git host reads it, and where a page's fences, comments and links are."""

import re
from dataclasses import dataclass
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

from markdown_it import MarkdownIt, rules_inline
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

# A comment that lacks its --> is cut off at its line, so that it can be reported there.
COMMENT = re.compile(r"<!--(?:(?!\n\s*\n|<!--).)*?-->|<!--[^\n]*", re.DOTALL)
WORDS = ("text", "text_special", "code_inline", "math_inline")


@dataclass(frozen=True)
class Fence:
    first: int  # the index of the opening line
    last: int | None  # of the closing line, if there is one
    prefix: str  # indentation and block quote marks
    mark: str
    info: str


@dataclass(frozen=True)
class Comment:
    first: int
    last: int
    text: str


@dataclass(frozen=True)
class Link:
    line: int
    target: str
    lacks_alt_text: bool = False


def dialect(**options: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    return parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)


def new_anchor(heading: str, taken: list[str]) -> str:
    """GitHub's anchor for a heading's plain text, which joins those that are taken."""
    anchor = slug = re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")
    repeats = 0
    while anchor in taken:
        repeats += 1
        anchor = f"{slug}-{repeats}"
    taken.append(anchor)
    return anchor


def located(rule: RuleFuncInlineType) -> RuleFuncInlineType:
    """Makes a rule note its tokens' line within their paragraph, which the parser does not."""

    def noting(state: rules_inline.StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        for token in state.tokens[count:]:
            token.meta.setdefault("line", state.src.count("\n", 0, start))
        return matched

    return noting


@cache
def parse(text: str) -> list[Token]:
    parser = dialect(inline_definitions=True, store_labels=True).disable("text_join")
    vars(parser)["normalizeLink"] = str  # a finding quotes a target as it was written
    for name in ("link", "image", "html_inline"):
        parser.inline.ruler.at(name, located(getattr(rules_inline, name)))
    return parser.parse(text + "\n")


class Tags(HTMLParser):
    """Each opening tag's name, attributes and line, from 0."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[tuple[str, dict[str, str], int]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found.append((tag, {name: value or "" for name, value in attrs}, self.getpos()[0] - 1))


class Page:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self.lines = text.split("\n")
        self.fences: list[Fence] = []
        self.comments: list[Comment] = []
        self.links: list[Link] = []
        self.headings: list[str] = []  # as Markdown
        self.anchors: list[str] = []

        tokens = parse(text)
        for i, token in enumerate(tokens):
            first, end = token.map or (0, 0)
            if token.type == "fence":
                self._add_fence(token, first, end)
            elif token.type == "heading_open":
                self._add_heading(tokens[i + 1])
            for each in token.children or [token]:
                self._add(each, first + each.meta.get("line", 0))

    def _add_fence(self, token: Token, first: int, end: int) -> None:
        is_closed = token.content.count("\n") == end - first - 2
        prefix = re.sub(r"[^>\t]", " ", self.lines[first].partition(token.markup)[0])
        last = end - 1 if is_closed else None
        self.fences.append(Fence(first, last, prefix, token.markup, token.info.strip()))

    def _add_heading(self, inline: Token) -> None:
        self.headings.append(inline.content)
        words = [each.content for each in inline.children or [] if each.type in WORDS]
        new_anchor("".join(words), self.anchors)

    def _add(self, token: Token, index: int) -> None:
        """A link by reference counts once, at its definition."""
        if token.type == "definition" and not token.meta["label"].startswith("^"):
            self.links.append(Link(index + 1, token.meta["url"]))
        elif token.type in ("link_open", "image") and "label" not in token.meta:
            target = str(token.attrs.get("src", token.attrs.get("href")))
            lacks_alt_text = token.type == "image" and not token.content.strip()
            self.links.append(Link(index + 1, target, lacks_alt_text))
        elif token.type in ("html_block", "html_inline", "text"):
            for match in COMMENT.finditer(token.content):
                first = index + token.content.count("\n", 0, match.start())
                self.comments.append(Comment(first, first + match[0].count("\n"), match[0]))
            if token.type != "text":
                self._add_tags(token.content, index)

    def _add_tags(self, html: str, index: int) -> None:
        for tag, values, line in Tags(html).found:
            self.anchors += [values[name] for name in ("id", "name") if name in values]
            lacks_alt_text = tag == "img" and not values.get("alt", "").strip()
            targets = [values[name] for name in ("href", "src", "srcset") if name in values]
            self.links += [Link(index + line + 1, target, lacks_alt_text) for target in targets]
