"""The outline of a C++ file, for listings and the reference. It never looks inside a function.

The grammar stumbles on a few things, such as the default argument `= {}`, but recovers within the
declaration. tests/test_listings.py checks that on the whole library.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

PARSER = Parser(Language(tree_sitter_cpp.language()))
KINDS = {
    "comment": "comment",
    "access_specifier": "access",
    "namespace_definition": "namespace",
    "class_specifier": "class",
    "struct_specifier": "struct",
    "union_specifier": "struct",
    "enum_specifier": "enum",
    "function_definition": "function",
    "declaration": "other",
    "field_declaration": "other",
    "alias_declaration": "other",
    "concept_definition": "other",
    "type_definition": "other",
    "template_instantiation": "other",
    "namespace_alias_definition": "other",
}
TYPES = ("class", "struct", "enum")
TRANSPARENT = ("preproc_if", "preproc_el", "linkage_specification", "declaration_list")


@dataclass(frozen=True)
class Item:
    kind: str  # one of KINDS, "forward", or a macro such as "EXAMPLE"
    names: list[str]  # as they are written, without template arguments
    first: int  # the indices of its lines
    last: int
    head: str  # up to its body, or to a constructor's initialisers
    body: str  # with the braces
    members: list["Item"]


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def name_of(node: Node) -> str:
    if node.type == "qualified_identifier":
        return "::".join(map(name_of, node.named_children))
    if node.type == "operator_cast":
        return re.split(r"[(<]", text_of(node))[0]
    if node.type.startswith("template_") or node.type.endswith("_declarator"):
        return name_of(node.child_by_field_name("declarator") or node.named_children[0])
    return text_of(node)


def core_of(node: Node) -> Node:
    """What a template or a friend declaration declares, or the type that a member is."""
    if node.type in ("template_declaration", "friend_declaration"):
        return core_of(node.named_children[-1])
    if node.type == "field_declaration" and not node.child_by_field_name("declarator"):
        return node.child_by_field_name("type") or node
    return node


def item_of(node: Node, *, in_class: bool) -> Item:
    core = core_of(node)
    kind, body = KINDS.get(core.type, "other"), core.child_by_field_name("body")
    named = core.children_by_field_name("declarator") or core.children_by_field_name("name")
    names = [name_of(each) for each in named if core.type in KINDS]
    if kind in TYPES and not body:
        kind = "forward"
    elif kind == "function" and not in_class and not core.child_by_field_name("type"):
        macro = re.fullmatch(r"([A-Z_]+)\((.*)\)", text_of(named[0]), re.DOTALL)
        if macro:
            kind, names = macro[1], ["::".join(re.findall(r"\w+", macro[2]))]

    rest = next((each for each in core.children if each.type == "field_initializer_list"), body)
    length = (rest.start_byte if rest else node.end_byte) - node.start_byte
    head = (node.text or b"")[:length].decode().rstrip()
    members = list(items_in(body)) if body and kind in ("namespace", "class", "struct") else []
    return Item(kind, names, node.start_point[0], node.end_point[0], head, text_of(body), members)


def items_in(parent: Node, *, in_class: bool = False) -> Iterator[Item]:
    in_class = in_class or parent.type == "field_declaration_list"
    for node in parent.named_children:
        if node.type.startswith(TRANSPARENT):
            yield from items_in(node, in_class=in_class)
        elif not node.type.startswith("preproc_"):
            yield item_of(node, in_class=in_class)


@cache
def outline(source: str) -> list[Item]:
    return list(items_in(PARSER.parse(source.encode()).root_node))


def scope_in(item: Item, scope: str) -> str:
    """What goes before the names of an item's members. It leaves out `gradus::`."""
    return (scope + "".join(f"{name}::" for name in item.names)).removeprefix("gradus::")


def walk(items: list[Item], scope: str) -> Iterator[tuple[str, Item]]:
    for item in items:
        if item.kind != "namespace":
            yield from ((scope + name, item) for name in item.names)
        yield from walk(item.members, scope_in(item, scope))


def declarations(source: str) -> list[tuple[str, Item]]:
    """With their full names, in order. A type's forward declaration gives way to its definition."""
    found = list(walk(outline(source), ""))
    types = {name for name, item in found if item.kind in TYPES}
    return [(name, item) for name, item in found if item.kind != "forward" or name not in types]
