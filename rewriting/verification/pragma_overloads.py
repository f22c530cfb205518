"""The overloads that a name in a pragma applies to (RM 13.1(5), J.15.1(5))."""

from adalyze.analysis.queries.resolution import find_complete_context
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, find_nodes_with_symbol


def exclude_earlier_overloads(name: Node, overloads: list[Node]) -> list[Node]:
    """Return the defining names of `overloads` that follow the previous such pragma for `name`, if there is one."""
    pragma = find_complete_context(name)
    if len(overloads) < 2 or pragma.kind != NodeKind.PRAGMA_NODE:
        return overloads
    previous_token = -1
    for occurrence in find_nodes_with_symbol(name.tree, name.symbol):
        other = find_complete_context(occurrence) if occurrence.first < pragma.first else NULL_NODE
        if (
            other.kind == NodeKind.PRAGMA_NODE
            and other.f_id.symbol == pragma.f_id.symbol
            and other.parent == pragma.parent
        ):
            previous_token = occurrence.first
    return [overload for overload in overloads if overload.first > previous_token] or overloads
