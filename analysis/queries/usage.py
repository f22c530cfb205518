"""Classifies how a name uses the entity that it denotes. The kinds are the values of the public ReferenceKind."""

from typing import Final

from adalyze.analysis.queries.accesses import ACCESS_ATTRIBUTES, AccessKind, classify_access, get_full_name_node
from adalyze.analysis.queries.generics import is_instantiation
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    InterpretationKind,
    SemanticTables,
)
from adalyze.analysis.queries.resolution import (
    PRAGMA_ARGUMENT_RULES,
    _get_argument_rule,
    get_interpretation,
)
from adalyze.analysis.queries.subprograms import find_call, is_dispatching_call
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

READ: Final = "read"
WRITE: Final = "write"
CALL: Final = "call"
DISPATCHING_CALL: Final = "dispatching_call"
ACCESS: Final = "access"
TYPE: Final = "type"
WITH: Final = "with"
USE: Final = "use"
INSTANTIATION: Final = "instantiation"
GENERIC_ACTUAL: Final = "generic_actual"
RENAMING: Final = "renaming"
COMPLETION: Final = "completion"
END_LABEL: Final = "end_label"
PREFIX: Final = "prefix"
SELECTOR: Final = "selector"
RAISE: Final = "raise"
HANDLE: Final = "handle"
JUMP: Final = "jump"
MENTION: Final = "mention"

_WRITING_KINDS: Final = (AccessKind.ASSIGN, AccessKind.OUT, AccessKind.IN_OUT, AccessKind.GENERIC_IN_OUT)


def classify_reference(node: Node, tables: SemanticTables) -> str:
    """Return the reference kind of `node`, an identifier, operator or literal that is a reference."""
    name = get_full_name_node(node)
    parent = name.parent
    if parent.kind == NodeKind.DEFINING_NAME:
        return COMPLETION
    if parent.kind == NodeKind.END_NAME:
        return END_LABEL
    outermost = name
    while outermost.parent.kind == NodeKind.DOTTED_NAME:
        outermost = outermost.parent
    if outermost.parent.parent.kind == NodeKind.WITH_CLAUSE:
        return WITH
    interpretation = get_interpretation(node, tables)
    if interpretation is None:
        return MENTION
    if parent.kind == NodeKind.RENAMING_CLAUSE:
        return RENAMING
    entity = interpretation.entity
    if parent.kind == NodeKind.ATTRIBUTE_REF and parent.f_attribute.symbol in ACCESS_ATTRIBUTES:
        return ACCESS
    if (
        interpretation.kind == InterpretationKind.VALUE or interpretation.kind == InterpretationKind.FAILED
    ) and is_written(name, tables, False):
        return WRITE
    if entity is not None and entity.kind == EntityKind.LITERAL:
        return READ
    if is_call_name(node, tables):
        return DISPATCHING_CALL if is_dispatching_call(node, tables) else CALL
    if interpretation.kind == InterpretationKind.VALUE and interpretation.is_value:
        return MENTION if _is_mention(name) else READ
    return _classify_by_syntax(name, entity)


def _is_mention(name: Node) -> bool:
    """Return whether `name` is the subject of a representation clause or of a pragma such as Unreferenced."""
    parent = name.parent
    if parent.kind == NodeKind.PRAGMA_ARGUMENT_ASSOC:
        argument_specs = PRAGMA_ARGUMENT_RULES.get(parent.parent.parent.f_id.symbol, [("", "")])
        return _get_argument_rule(argument_specs, parent.f_name.symbol, parent.child_index).startswith("name")
    return (
        parent.f_name == name
        if parent.kind == NodeKind.AT_CLAUSE
        else parent.parent.get_field(fields.ATTRIBUTE_EXPR) == parent
    )


def _classify_by_syntax(name: Node, entity: Entity | None) -> str:
    parent = name.parent
    kind = parent.kind
    grandparent = parent.parent
    if kind == NodeKind.DOTTED_NAME:
        return PREFIX
    if grandparent.kind == NodeKind.USE_PACKAGE_CLAUSE or grandparent.kind == NodeKind.USE_TYPE_CLAUSE:
        return USE
    if is_instantiation(parent):
        return INSTANTIATION
    if parent.get_field(fields.DESIGNATOR) == name:
        return SELECTOR
    if kind == NodeKind.PARAM_ASSOC and is_instantiation(grandparent.parent):
        return GENERIC_ACTUAL
    if kind == NodeKind.RAISE_STMT or kind == NodeKind.RAISE_EXPR:
        return RAISE
    if grandparent.kind == NodeKind.EXCEPTION_HANDLER:
        return HANDLE
    if kind == NodeKind.EXIT_STMT or kind == NodeKind.GOTO_STMT:
        return JUMP
    if entity is None:
        return MENTION
    if entity.kind == EntityKind.TYPE:
        return TYPE
    return SELECTOR if entity.kind == EntityKind.COMPONENT or entity.kind == EntityKind.DISCRIMINANT else MENTION


def is_written(name: Node, tables: SemanticTables, include_access: bool) -> bool:
    """Return whether all or part of the object that `name` denotes is assigned, or is passed as `out` or `in out`.

    A designated object is not part of the access value. With `include_access`, the prefix of 'Access counts as written,
    and so does a component's selector in an aggregate that is assigned, as in GNAT's cross references.
    """
    if include_access and _is_selector_of_assigned_aggregate(name, tables):
        return True
    kind = classify_access(name, tables).kind
    return kind in _WRITING_KINDS or (include_access and kind == AccessKind.ACCESS)


def _is_selector_of_assigned_aggregate(name: Node, tables: SemanticTables) -> bool:
    association = name.parent.parent
    if association.kind != NodeKind.AGGREGATE_ASSOC or association.parent.parent.parent.kind != NodeKind.ASSIGN_STMT:
        return False
    interpretation = get_interpretation(name, tables) if name.parent.kind == NodeKind.ALTERNATIVES_LIST else None
    return interpretation is not None and interpretation.kind == InterpretationKind.NAME


def is_call_name(node: Node, tables: SemanticTables) -> bool:
    """Return whether `node` names the callee of a call, resolved or not. An enumeration literal is a function."""
    interpretation = get_interpretation(node, tables)
    if interpretation is None:
        return False
    name = get_full_name_node(node)
    parent = name.parent
    if interpretation.kind == InterpretationKind.FAILED:
        return parent.kind == NodeKind.CALL_STMT or (parent.kind == NodeKind.CALL_EXPR and parent.f_name == name)
    return parent.kind == NodeKind.REQUEUE_STMT or find_call(node, tables) is not None
