"""The public declarations of a C++ header."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from lessons.cpp import Item, outline, scope_in


@dataclass
class Group:
    """Declarations that stand together, under one comment or none."""

    comment: str = ""
    defined_in: str = ""  # a later chapter
    member: bool = False
    protected: bool = False
    names: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)


def is_api(item: Item, documented: bool) -> bool:
    """Whether this introduces a name, unlike `class Node;` or `Array::to_vector() {...}`."""
    if not item.names or re.match(r"\w+::", item.names[0]) or item.head.startswith("template <>"):
        return False
    if "is_printable<" in item.head.split("=")[0]:
        return False
    return documented or not (item.kind == "forward" or item.head.endswith("= default;"))


def signature(item: Item, lines: list[str]) -> str:
    """A function or a class without its body, or anything else as it stands."""
    if item.members or (item.kind == "function" and item.body):
        return textwrap.dedent(lines[item.first].partition(item.head[0])[0] + item.head) + ";"
    return textwrap.dedent("\n".join(lines[item.first : item.last + 1]))


def read_scope(
    items: list[Item], lines: list[str], scope: str = "", kind: str = "namespace"
) -> Iterator[Group]:
    """The groups of a namespace, a class or a struct. Some of them are empty."""
    member = kind != "namespace"
    access = "private" if kind == "class" else "public"
    group, defined_in, last = Group(member=member), "", -1
    for item in items:
        if item.kind == "comment" and item.first == last:
            continue  # it ends a line of code
        after_gap = not lines[item.first - 1].strip()
        last = item.last
        if after_gap or (group.code and (item.members or item.kind in ("comment", "access"))):
            yield group
            group = Group(member=member)
        if after_gap or item.kind == "access":
            defined_in = ""

        if item.kind == "access":
            access = item.head
        elif item.head.startswith("///"):
            group.comment += item.head[4:] + "\n"
        elif later := re.match(r"// Defined in (\d+-[\w-]+)", item.head):
            defined_in = later[1]
        elif item.kind == "namespace":
            if item.names and "detail" not in item.names[0].split("::"):
                yield from read_scope(item.members, lines, scope_in(item, scope))
        else:
            for_heirs = access == "protected" and bool(group.comment)
            if (access == "public" or for_heirs) and is_api(item, bool(group.comment)):
                group.defined_in, group.protected = defined_in, for_heirs
                group.names += [scope + n for n in item.names if scope + n not in group.names]
                group.code.append(signature(item, lines))
            if item.members:
                if group.code:
                    yield group
                    yield from read_scope(item.members, lines, scope_in(item, scope), item.kind)
                group = Group(member=member)
    yield group


def read_header(text: str) -> tuple[str, list[Group]]:
    """The comment that opens a header, and its groups."""
    opening = re.match(r"(//.*\n)*", text)
    summary = re.sub(r"^// ?", "", opening[0], flags=re.M) if opening else ""
    return summary, [group for group in read_scope(outline(text), text.split("\n")) if group.code]
