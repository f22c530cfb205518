"""The tests that spare a body the flow analysis, if a bug finder could report nothing in it."""

from typing import Final

from adalyze.analysis.flow.storage import lacks_initial_value
from adalyze.analysis.queries.calls import get_mode
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.local_nodes import collect_local_nodes
from adalyze.analysis.queries.model import Type, type_kinds
from adalyze.analysis.queries.types import get_nominal_subtype, get_type_kind
from adalyze.analysis.queries.visibility import get_declared_entity
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_OUT_MODE: Final = KindSet(NodeKind.MODE_OUT)
_NULL_LITERAL: Final = KindSet(NodeKind.NULL_LITERAL)
_PARAMETERS: Final = KindSet(NodeKind.PARAM_SPEC)
_STORING_KINDS: Final = KindSet(NodeKind.ASSIGN_STMT, NodeKind.CALL_STMT)
_COMPLETING_KINDS: Final = KindSet(NodeKind.ASSIGN_STMT, NodeKind.NULL_STMT, NodeKind.LABEL)


def _collect_variables(body: Node) -> list[Node]:
    return [
        decl
        for decl in collect_local_nodes(body, node_classes.OBJECT_DECL)
        if decl.f_has_constant.kind != NodeKind.CONSTANT_PRESENT and not decl.f_renaming_clause.is_present
    ]


def _collect_uninitialized_subtypes(body: Node) -> list[Type]:
    tables = get_tree_tables(body)
    names = [
        name for decl in _collect_variables(body) if not decl.f_default_expr.is_present for name in decl.f_ids.children
    ]
    entities = [get_declared_entity(name, tables) for name in names]
    return [get_nominal_subtype(entity) for entity in entities if entity is not None]


def has_out_parameter(body: Node) -> bool:
    profile = body.get_field(fields.SUBP_SPEC if body.is_base_subp_body else fields.PARAMS)
    return len(profile.find_descendant_rows(_OUT_MODE)) > 0


def has_variable_without_value(body: Node) -> bool:
    """Return whether `body` has an `out` parameter, its own or an accept statement's, or a variable with no default."""
    if has_out_parameter(body) or body.kind == NodeKind.TASK_BODY:
        return True
    return any(lacks_initial_value(subtype) for subtype in _collect_uninitialized_subtypes(body))


def has_initialized_variable(body: Node) -> bool:
    return any(decl.f_default_expr.is_present for decl in _collect_variables(body))


def may_store_value(body: Node) -> bool:
    """Return whether `body` has a variable or a writable parameter, and an assignment or a procedure call."""
    profile = body.get_field(fields.SUBP_SPEC if body.is_base_subp_body else fields.PARAMS)
    has_output = any(get_mode(spec) != NodeKind.MODE_IN for spec in profile.find_descendants(_PARAMETERS))
    return (has_output or bool(_collect_variables(body))) and len(body.find_descendant_rows(_STORING_KINDS)) > 0


def may_have_null_value(body: Node) -> bool:
    """Return whether `body` has the literal `null`, or an access variable without an initial value."""
    return bool(collect_local_nodes(body, _NULL_LITERAL)) or any(
        type_kinds.is_access(get_type_kind(subtype, None)) for subtype in _collect_uninitialized_subtypes(body)
    )


def may_skip_statement(body: Node) -> bool:
    """Return whether a statement of `body` follows one that may not complete."""
    for statement in collect_local_nodes(body, node_classes.STMT):
        if statement.kind not in _COMPLETING_KINDS and statement.last < statement.parent.last:
            return True
    return False


def may_reach_end(body: Node) -> bool:
    """Return whether `body` is that of a function, and has a handler or does not end with a return statement."""
    statements = body.f_stmts.f_stmts
    if not body.f_subp_spec.f_subp_returns.is_present or not statements.has_children:
        return False
    return body.f_stmts.f_exceptions.has_children or statements.get_child(-1).kind != NodeKind.RETURN_STMT
