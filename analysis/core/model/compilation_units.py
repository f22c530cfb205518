"""The syntax of compilation units (RM 10.1.1): their items and their names."""

from typing import Final

from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root
from adalyze.syntax.tree import Tree

_UNIT_KINDS: Final = KindSet(NodeKind.COMPILATION_UNIT)


def find_unit(tree: Tree, name: str, is_body: bool) -> Node:
    """Return the last unit called `name` in `tree`, which replaces earlier ones (RM 10.1.4(3)), or NULL_NODE."""
    for unit in reversed(get_compilation_units(tree)):
        if is_body_unit(unit) == is_body and get_unit_name(unit) == name:
            return unit
    return NULL_NODE


def get_compilation_units(tree: Tree) -> list[Node]:
    root = get_root(tree)
    if root.kind == NodeKind.COMPILATION_UNIT:
        return [root]
    return root.children if root.kind == NodeKind.COMPILATION_UNIT_LIST else []


def find_enclosing_unit(node: Node) -> Node:
    """Return the compilation unit that is or contains `node`, or NULL_NODE in a fragment."""
    return node if node.kind == NodeKind.COMPILATION_UNIT else node.find_ancestor(_UNIT_KINDS)


def get_unit_item(unit: Node) -> Node:
    """Return the declaration or body of the compilation unit `unit`."""
    content = unit.f_body
    return content.f_body if content.kind == NodeKind.SUBUNIT else content.f_item


def is_body_unit(unit: Node) -> bool:
    kind = get_unit_item(unit).kind
    return kind in node_classes.BODY_NODE and kind != NodeKind.SUBP_RENAMING_DECL


def get_unit_name(unit: Node) -> str:
    item = get_unit_item(unit)
    item = item.f_package_decl if item.kind == NodeKind.GENERIC_PACKAGE_DECL else item
    item = item.f_subp_decl if item.kind == NodeKind.GENERIC_SUBP_DECL else item
    for name in (
        item.get_field(fields.PACKAGE_NAME),
        item.get_field(fields.SUBP_SPEC).f_subp_name,
        item.get_field(fields.SUBP_NAME),
        item.get_field(fields.NAME),
    ):
        if name.is_present:
            parent = unit.f_body.get_field(fields.NAME)
            return f"{get_dotted_symbol(parent)}.{name.symbol}" if parent.is_present else get_dotted_symbol(name.f_name)
    return ""


def get_name_parts(name: Node) -> list[Node]:
    """Return the nodes for `A`, `A.B` and `A.B.C`, where `name` is `A.B.C`."""
    parts = [name]
    while name.kind == NodeKind.DOTTED_NAME:
        name = name.f_prefix
        parts.append(name)
    parts.reverse()
    return parts


def get_dotted_symbol(name: Node) -> str:
    return (
        name.symbol if name.kind != NodeKind.DOTTED_NAME else ".".join([part.symbol for part in get_name_parts(name)])
    )


def get_unit_key(name: str, is_body: bool) -> str:
    """Return the string that identifies the specification or the body of the unit `name`."""
    return name + "%b" if is_body else name


def get_unit_keys(tree: Tree) -> set[str]:
    return {get_unit_key(get_unit_name(unit), is_body_unit(unit)) for unit in get_compilation_units(tree)}
