"""The calls that a piece of code makes, on the nodes and entities of the query layer."""

from typing import Final

from adalyze.analysis.queries.default_actuals import resolve_formal_to_actual
from adalyze.analysis.queries.model import Entity, EntityKind, SemanticTables
from adalyze.analysis.queries.resolution import find_denoted_entity
from adalyze.analysis.queries.subprograms import find_call
from adalyze.analysis.queries.visibility import get_explicit_declaration, get_first_part
from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_CALL_NAME_KINDS: Final = node_classes.OP | KindSet(NodeKind.IDENTIFIER, NodeKind.STRING_LITERAL)
_NON_CALL_PARENTS: Final = node_classes.SUBTYPE_INDICATION | KindSet(
    NodeKind.DEFINING_NAME, NodeKind.END_NAME, NodeKind.PRAGMA_NODE
)


def collect_direct_calls(root: Node, tables: SemanticTables) -> list[tuple[Node, Entity]]:
    """Return the name or operator of each call under `root` of a declared subprogram, with its first declaration.

    An inherited subprogram gives the declaration that it is inherited from, and a formal in an instance its actual.
    """
    calls: list[tuple[Node, Entity]] = []
    for node in root.find_descendants(_CALL_NAME_KINDS):
        if node.parent.kind in _NON_CALL_PARENTS:
            continue
        entity = find_denoted_entity(node, tables)
        if entity is not None and entity.kind == EntityKind.SUBPROGRAM and entity.name.is_present:
            if find_call(node, tables) is not None:
                callee = get_first_part(get_explicit_declaration(resolve_formal_to_actual(entity)))
                if callee.name.is_present:
                    calls.append((node, callee))
    return calls
