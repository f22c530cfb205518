"""Calls (RM 6.4): the callee, the actual and mode of each parameter, and the class of a dispatching call."""

from adalyze.analysis.queries.generics import is_formal
from adalyze.analysis.queries.inheritance import get_type_name
from adalyze.analysis.queries.model import (
    Entity,
    EntityKind,
    Interpretation,
    InterpretationKind,
    Profile,
    SemanticTables,
    TypeKind,
)
from adalyze.analysis.queries.resolution import create_operator_entity, get_interpretation
from adalyze.analysis.queries.subprograms import (
    find_call,
    find_controlling_type,
    get_actuals,
    get_profile,
    is_dispatching_call,
)
from adalyze.analysis.queries.visibility import get_explicit_declaration
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


def get_mode(formal_decl: Node) -> NodeKind:
    """Return MODE_IN, MODE_OUT or MODE_IN_OUT for the declaration of a parameter or generic formal object."""
    mode = formal_decl.get_field(fields.MODE).kind
    return mode if mode == NodeKind.MODE_OUT or mode == NodeKind.MODE_IN_OUT else NodeKind.MODE_IN


def has_output_mode(formal_decl: Node) -> bool:
    return get_mode(formal_decl) != NodeKind.MODE_IN


def is_indirect_call(interpretation: Interpretation, tables: SemanticTables) -> bool:
    """Return whether `interpretation` is a whole call through an access value: in `P.all (X)`, `P.all` is not."""
    access_type = interpretation.left
    if access_type is None or access_type.type_kind != TypeKind.ACCESS_SUBPROGRAM:
        return False
    if interpretation.kind == InterpretationKind.DEREFERENCE and interpretation.is_value:
        parent = interpretation.node.parent
        outer = tables.interpretations.get(parent)
        return outer is None or outer.kind != InterpretationKind.INDIRECT_CALL or parent.f_name != interpretation.node
    return interpretation.kind == InterpretationKind.INDIRECT_CALL


def find_indirect_call(node: Node, tables: SemanticTables) -> Interpretation | None:
    """Return the call through an access value of which `node` is the call itself or the prefix."""
    interpretation = get_interpretation(node, tables)
    while interpretation is not None and not is_indirect_call(interpretation, tables):
        parent = interpretation.node.parent
        if parent.kind != NodeKind.CALL_EXPR and parent.kind != NodeKind.EXPLICIT_DEREF:
            return None
        outer = tables.interpretations.get(parent) if parent.get_child(0) == interpretation.node else None
        if outer is None or outer.left is None or outer.left.type_kind != TypeKind.ACCESS_SUBPROGRAM:
            return None
        interpretation = outer
    return interpretation


def find_whole_call(node: Node, tables: SemanticTables) -> Interpretation | None:
    """Return the interpretation of `node` if it is a whole call of any kind, and not only the name in one."""
    interpretation = get_interpretation(node, tables)
    if interpretation is None or is_indirect_call(interpretation, tables):
        return interpretation
    call = find_call(node, tables)
    return call if call is not None and call.node == node else None


def find_callee(call: Interpretation) -> Entity | None:
    """Return the entity that `call` calls or, for a call through an access value, the access type."""
    if call.kind == InterpretationKind.OPERATOR:
        return create_operator_entity(call)
    if call.kind == InterpretationKind.INDIRECT_CALL or call.kind == InterpretationKind.DEREFERENCE:
        return call.left
    return call.entity


def find_called_profile(call: Interpretation) -> Profile | None:
    """Return the profile that `call`, a direct or indirect call with arguments, invokes; None for anything else."""
    if call.kind != InterpretationKind.CALL and call.kind != InterpretationKind.INDIRECT_CALL:
        return None
    callee = find_callee(call)
    return None if callee is None else get_profile(callee)


def match_actuals(call: Interpretation) -> list[tuple[Entity | None, Node, NodeKind]]:
    """Return (parameter, actual, mode) for each parameter of `call`, in the order of the profile.

    The parameter is None for a predefined operator or an attribute. The actual is NULL_NODE if it is omitted.
    """
    callee = find_callee(call)
    if callee is None:
        return []
    profile = get_profile(callee)
    parameters = profile.parameters
    actuals = get_actuals(call, profile)
    matches: list[tuple[Entity | None, Node, NodeKind]] = []
    for index, actual in enumerate(actuals):
        if index < len(parameters):
            matches.append((parameters[index], actual, get_mode(parameters[index].decl)))
        else:
            # Of the attributes that are subprograms, 'Read (RM 13.13.2(7)) and GNAT's 'Asm_Output have an output.
            is_output = callee.symbol in ("read", "asm_output") and index == len(actuals) - 1
            matches.append((None, actual, NodeKind.MODE_OUT if is_output else NodeKind.MODE_IN))
    return matches


def find_dispatch_root(node: Node, tables: SemanticTables) -> Node:
    """Return the name of the root type of the class on which the call `node` dispatches; NULL_NODE if it does not."""
    interpretation = get_interpretation(node, tables)
    callee = None if interpretation is None else interpretation.entity
    if callee is None or callee.kind != EntityKind.SUBPROGRAM or not callee.name.is_present:
        return NULL_NODE
    return find_class_root(callee) if is_dispatching_call(node, tables) else NULL_NODE


def find_class_root(operation: Entity) -> Node:
    """Return the name of the root type of the class on which a call of `operation` can dispatch, or NULL_NODE."""
    root_type = find_controlling_type(operation)
    if root_type is not None and is_formal(root_type):
        # The actual for a formal type may be any type that has the operation.
        root_type = find_controlling_type(get_explicit_declaration(operation))
    return NULL_NODE if root_type is None else get_type_name(root_type)


def is_callable(decl: Node) -> bool:
    """Return whether `decl` is a subprogram, an entry or a task body, in any part."""
    kind = decl.kind
    return (
        decl.get_field(fields.SUBP_SPEC).is_present
        or kind == NodeKind.ENTRY_DECL
        or kind == NodeKind.ENTRY_BODY
        or kind == NodeKind.TASK_BODY
    )
