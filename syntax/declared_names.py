"""The defining names of a declaration, determined from syntax alone."""

from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def get_declared_names(decl: Node) -> list[Node]:
    """Return the DefiningName nodes of `decl`; empty for an anonymous declaration."""
    if decl.get_field(fields.IDS).is_present:
        return [name for name in decl.f_ids.children if name.kind == NodeKind.DEFINING_NAME]
    for child in decl.children:
        if child.kind == NodeKind.DEFINING_NAME:
            return [child]
    for nested_decl in (
        decl.get_field(fields.SUBP_SPEC),
        decl.get_field(fields.SPEC),
        decl.get_field(fields.DECL),
        decl.get_field(fields.PACKAGE_DECL),
        decl.get_field(fields.SUBP_DECL),
        decl.get_field(fields.TASK_TYPE),
    ):
        if nested_decl.is_present:
            return get_declared_names(nested_decl)
    return []
