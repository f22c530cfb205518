"""The list nodes of the grammar: their separators and their items."""

from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

_SEPARATORS = {
    **dict.fromkeys((NodeKind.PARAM_SPEC_LIST, NodeKind.DISCRIMINANT_SPEC_LIST), ";"),
    **dict.fromkeys(
        (NodeKind.ALTERNATIVES_LIST, NodeKind.EXPR_ALTERNATIVES_LIST, NodeKind.DISCRIMINANT_CHOICE_LIST), "|"
    ),
    NodeKind.PARENT_LIST: "and",
    **dict.fromkeys(
        (
            NodeKind.ABSTRACT_STATE_DECL_LIST,
            NodeKind.ASPECT_ASSOC_LIST,
            NodeKind.ASSOC_LIST,
            NodeKind.BASE_ASSOC_LIST,
            NodeKind.BASIC_ASSOC_LIST,
            NodeKind.CASE_EXPR_ALTERNATIVE_LIST,
            NodeKind.CONSTRAINT_LIST,
            NodeKind.CONTRACT_CASE_ASSOC_LIST,
            NodeKind.DEFINING_NAME_LIST,
            NodeKind.ENUM_LITERAL_DECL_LIST,
            NodeKind.EXPR_LIST,
            NodeKind.IDENTIFIER_LIST,
            NodeKind.NAME_LIST,
            NodeKind.UNCONSTRAINED_ARRAY_INDEX_LIST,
        ),
        ",",
    ),
}


def is_list(node: Node) -> bool:
    return node.is_list


def get_separator(list_node: Node) -> str | None:
    """Return the separator of `list_node`: "" if it has none, as for statements, and None if it is not a list."""
    return _SEPARATORS.get(list_node.kind, "") if is_list(list_node) else None


def format_separator(separator: str) -> str:
    """Return `separator` with the spaces that surround it within a line."""
    return f"{separator} " if separator in ("", ",", ";") else f" {separator} "


def find_list_item(node: Node) -> Node:
    """Return the list item that is `node` or only wraps it, as an association wraps an argument; else NULL_NODE."""
    while not is_list(parent := node.parent):
        is_wrapper = parent.kind in (
            NodeKind.GENERIC_FORMAL_SUBP_DECL,
            NodeKind.GENERIC_FORMAL_PACKAGE,
            NodeKind.NAMED_STMT,
        )
        if parent.last != node.last or (parent.first != node.first and not is_wrapper) or not parent.is_present:
            return NULL_NODE
        node = parent
    return node


def are_consecutive_items(first: Node, second: Node) -> bool:
    """Return whether `second` directly follows `first` in the same list."""
    first, second = find_list_item(first), find_list_item(second)
    if not first.is_present or first.parent != second.parent:
        return False
    return second.first == first.last + 1 + bool(get_separator(first.parent))
