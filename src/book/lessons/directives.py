"""Pairs each directive in a page with the lines that it owns."""

import re
from dataclasses import dataclass

from .markdown import Comment, Fence, Page
from .report import Problem, Report

FENCED = ("listing", "example", "output")
REGIONS = ("requires", "exercises", "tree", "lessons")
KNOWN = (*FENCED, *REGIONS, "interactive", "end")
# These need the library as WebAssembly, and stand beneath their picture.
LIVE = (
    *("names", "unbroadcasting", "softmax", "lookup", "derivatives", "race"),
    *("filters", "merges", "attention", "sampling", "turning", "rounding"),
)
INTERACTIVE = ("strides", "broadcasting", "backward", *LIVE)
CPP = ("cpp", "c++", "cxx", "cc", "hpp")


@dataclass(frozen=True)
class Directive:
    kind: str
    argument: str
    comment: Comment

    def __str__(self) -> str:
        return f"{self.kind}: {self.argument}" if self.argument else self.kind


@dataclass(frozen=True)
class Block:
    directive: Directive
    first: int  # it owns lines[first:end], which for a fence include the marks
    end: int
    prefix: str
    fence: Fence | None = None

    @property
    def line(self) -> int:
        return self.directive.comment.first + 1

    def contents(self, page: Page) -> list[str]:
        lines = page.lines[self.first : self.end]
        margin = re.compile(rf"^[ \t>]{{0,{len(self.prefix)}}}")
        return [margin.sub("", line) for line in (lines[1:-1] if self.fence else lines)]

    def filled_with(self, page: Page, contents: list[str]) -> list[str]:
        if not self.fence:
            return [(self.prefix + line).rstrip() for line in ["", *contents, ""]]
        mark = self.fence.mark
        while any(line.lstrip(" \t>").startswith(mark) for line in contents):
            mark += mark[0]
        opening = page.lines[self.first].replace(self.fence.mark, mark, 1)
        return [opening, *((self.prefix + line).rstrip() for line in [*contents, mark])]


def directive_in(page: Page, comment: Comment) -> Directive | None:
    """None for a remark: several words, the first neither a directive nor followed by a colon."""
    if not comment.text.endswith("-->"):
        raise Problem("this comment is not closed with -->")
    inside = re.sub(r"\s*\n\s*", " ", comment.text[4:-3].strip())
    match = re.fullmatch(r"([\w-]+)(\s*:)?\s*(.*)", inside)
    if not match or (match[3] and not match[2] and match[1] not in KNOWN):
        return None
    kind, colon, argument = match.groups()
    if kind not in KNOWN:
        raise Problem(f"unknown directive {kind}; there are {', '.join(KNOWN)}")
    takes_argument = kind in (*FENCED, "interactive")
    if takes_argument and not (colon and argument):
        raise Problem(f"write this as <!-- {kind}: ... -->")
    if argument and not takes_argument:
        raise Problem(f"write this as <!-- {kind} -->")
    if (
        "\n".join(page.lines[comment.first : comment.last + 1]).lstrip(" \t>").rstrip()
        != comment.text
    ):
        raise Problem(f"the {kind} directive needs a line to itself")
    return Directive(kind, argument, comment)


def line_after(page: Page, directive: Directive) -> int:
    """The index of the next line that is not blank, or of the last line."""
    following = range(directive.comment.last + 1, len(page.lines))
    return next((i for i in following if page.lines[i].strip(" \t>")), len(page.lines) - 1)


def fenced_block(page: Page, directive: Directive) -> Block:
    first = line_after(page, directive)
    for fence in page.fences:
        if fence.first == first and fence.last is not None:
            return Block(directive, first, fence.last + 1, fence.prefix, fence)
    raise Problem(f"the {directive.kind} directive needs a fenced block after it")


def region(page: Page, directive: Directive, following: Directive | None) -> Block:
    if not following or following.kind != "end":
        raise Problem(f"the {directive.kind} directive is not closed with <!-- end -->")
    prefix = page.lines[directive.comment.first].partition("<!--")[0]
    return Block(directive, directive.comment.last + 1, following.comment.first, prefix)


def check_interactive(page: Page, directive: Directive) -> None:
    if directive.argument not in INTERACTIVE:
        known = ", ".join(INTERACTIVE)
        raise Problem(f"there is no interactive figure {directive.argument}; there are {known}")
    if not page.lines[line_after(page, directive)].lstrip(" >").startswith(("![", "<img")):
        raise Problem("the interactive directive needs a picture after it")


def find_blocks(page: Page, is_lesson: bool, report: Report) -> list[Block]:
    directives = []
    for comment in page.comments:
        with report.at(page.path, comment.first + 1):
            if directive := directive_in(page, comment):
                directives.append(directive)

    blocks = []
    for i, directive in enumerate(directives):
        with report.at(page.path, directive.comment.first + 1):
            if directive.kind in FENCED:
                blocks.append(fenced_block(page, directive))
            elif directive.kind in REGIONS:
                blocks.append(region(page, directive, next(iter(directives[i + 1 :]), None)))
            elif directive.kind == "interactive":
                check_interactive(page, directive)
            elif i == 0 or directives[i - 1].kind not in REGIONS:
                raise Problem("this <!-- end --> closes nothing")

    for fence in page.fences:
        is_cpp = re.split(r"[\s,{]", fence.info.lower())[0] in CPP
        if fence.last is None:
            report.add(page.path, fence.first + 1, "this fence is not closed")
        elif is_lesson and is_cpp and not any(b.first <= fence.first < b.end for b in blocks):
            report.add(
                page.path, fence.first + 1, "a cpp block needs a listing or example directive"
            )
    return blocks
