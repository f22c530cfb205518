"""The declarations that names denote, and the types of expressions."""

from typing import cast

from adalyze.analysis.properties import adapters
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.default_actuals import resolve_formal_to_actual
from adalyze.analysis.queries.generics import is_formal
from adalyze.analysis.queries.implicit_operations import find_specified_subprogram
from adalyze.analysis.queries.model import (
    UNIVERSAL_INTEGER,
    UNIVERSAL_REAL,
    Builtin,
    Entity,
    EntityKind,
    InterpretationKind,
    Scope,
    SemanticTables,
    Type,
    type_kinds,
)
from adalyze.analysis.queries.parts import get_explicit_entity
from adalyze.analysis.queries.resolution import find_complete_context, find_defining_name, find_denoted_entity
from adalyze.analysis.queries.subprograms import get_parameter_type, get_profile
from adalyze.analysis.queries.types import get_attribute_subtype, get_base_type, get_structure, is_declared_in_standard
from adalyze.analysis.queries.visibility import find_previous_part, get_first_part, get_lookup_context
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import fields
from adalyze.syntax.enums import RefResultKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.nodes import BaseTypeDecl, BasicDecl, DefiningName, Name
from adalyze.syntax.wrapping import unwrap
lazy from adalyze.analysis.properties import implicit
lazy from adalyze.analysis.records import RefdDecl
lazy from adalyze.syntax.nodes import AttributeRef


def _get_denoting_name(node: Node) -> Node:
    """Return the name that determines the declaration that `node` refers to: `A` for `A (I)`, `A.all` and `A'(X)`."""
    while True:
        if node.kind == NodeKind.TARGET_NAME:
            node = find_complete_context(node).get_field(fields.DEST)
        elif node.kind == NodeKind.DISCRETE_SUBTYPE_NAME:
            node = node.f_subtype.f_name
        elif node.kind in (NodeKind.CALL_EXPR, NodeKind.END_NAME):
            node = node.f_name
        elif node.kind in (NodeKind.EXPLICIT_DEREF, NodeKind.QUAL_EXPR) or _is_subtype_attribute(node):
            node = node.f_prefix
        else:
            return node


def _is_subtype_attribute(node: Node) -> bool:
    return node.kind == NodeKind.ATTRIBUTE_REF and node.f_attribute.symbol in ("base", "class")


def _find_standard_character(node: Node, tables: SemanticTables) -> Entity | None:
    interpretation = tables.interpretations.get(node) if node.symbol.startswith("'") else None
    if (
        interpretation is None
        or type_kinds.is_placeholder(interpretation.type.type_kind)
        or not is_declared_in_standard(get_structure(interpretation.type, None))
    ):
        return None

    return implicit.create_character_literal(get_base_type(interpretation.type), node.symbol)


def find_referenced_entity(name: Name, imprecise_fallback: bool = False) -> Entity | None:
    """Return the entity that `name` denotes, from which `p_referenced_decl` is computed."""
    if name.is_synthetic or find_defining_name(unwrap(name)).is_present:
        return None
    node = _get_denoting_name(unwrap(name))
    if not node.is_present or node.parent.get_field(fields.ATTRIBUTE) == node:
        return None
    tables = adapters.get_node_tables(name)
    entity = find_denoted_entity(node, tables, imprecise_fallback)
    if entity is None:
        return _find_standard_character(node, tables)
    if node.parent.get_field(fields.DESIGNATOR) == node:
        return _find_actual_parameter(node.parent.parent.parent, entity, tables)
    if isinstance(entity, Builtin):
        return _find_predefined_referent(node, entity)
    entity = _find_enclosing_part(node, entity, tables) or resolve_formal_to_actual(entity)
    if isinstance(entity, Type) and _is_subtype_attribute(unwrap(name)):
        subtype = get_attribute_subtype(entity, unwrap(name).f_attribute.symbol)
        return entity if subtype is None else subtype
    return entity


def _find_actual_parameter(call: Node, parameter: Entity, tables: SemanticTables) -> Entity:
    """Return the counterpart of `parameter` in the actual subprogram, if `call` calls a formal subprogram."""
    interpretation = tables.interpretations.get(call)
    callee = None if interpretation is None else interpretation.entity
    if callee is None or parameter.kind != EntityKind.PARAMETER or parameter not in get_profile(callee).parameters:
        return parameter
    actual_parameters = get_profile(resolve_formal_to_actual(callee)).parameters
    index = get_profile(callee).parameters.index(parameter)
    return actual_parameters[index] if index < len(actual_parameters) else parameter


def _find_predefined_referent(node: Node, builtin: Builtin) -> Entity | None:
    """Return what the name `node` of a predefined subprogram refers to.

    Of the infix operators, only those of a root type refer to a declaration.
    """
    if node.is_op:
        operand_type = get_parameter_type(get_profile(builtin), 0)
        return builtin if operand_type is UNIVERSAL_INTEGER or operand_type is UNIVERSAL_REAL else None
    if node.kind == NodeKind.ATTRIBUTE_REF:
        return find_specified_subprogram(builtin.owner, builtin.symbol) or builtin
    return builtin


def _find_enclosing_part(node: Node, entity: Entity, tables: SemanticTables) -> Entity | None:
    """Return the part of `entity` that the name `node` denotes from inside it, if that is not `entity` itself.

    In an instance, the name of the generic denotes the instance (RM 8.6(18)) or, in its body, that body. A callable
    prefix of an expanded name denotes the enclosing body. The label of an accept statement denotes the entry.
    """
    parent = node.parent
    if parent.kind == NodeKind.END_NAME and entity.decl.kind == NodeKind.ACCEPT_STMT_BODY:
        return find_previous_part(entity)
    is_prefix = parent.kind == NodeKind.DOTTED_NAME and parent.f_prefix == node
    is_generic = get_first_part(entity).is_generic if entity.name.is_present else False
    if not (is_generic and tables.instance is not None) and not (is_prefix and entity.has_profile):
        return None
    first_name = get_first_part(get_explicit_entity(entity)).name
    scope: Scope | None = get_lookup_context(node, tables).scope
    while scope is not None and (scope.owner is None or get_first_part(scope.owner).name != first_name):
        scope = scope.parent
    if scope is None or (not is_generic and (selected := tables.interpretations.get(node)) and selected.is_value):
        return None
    if scope.node.is_body or scope.node.is_accept_stmt:
        return _rebind_body(scope)
    return (
        scope.tables.instance
        if is_generic and scope.tables.generic is not None and scope.tables.generic.name == first_name
        else None
    )


def _rebind_body(scope: Scope) -> Entity | None:
    """Return the entity of the body whose region is `scope`, as part of the instance that contains `scope`."""
    owner = scope.owner
    if owner is None or owner.scope.tables is scope.tables or scope.tables.instance is None:
        return owner
    body = Entity(owner.kind, owner.name, owner.decl, scope, owner.position)
    body.previous, body.is_previous_computed = find_previous_part(owner), True
    return body


def _synthesize_referent(name: Name, entity: Entity) -> BasicDecl | None:
    """Return the synthetic declaration that `name` refers to in place of the declaration of `entity`, if any."""
    node = _get_denoting_name(unwrap(name))
    if entity.symbol == '"="' and node.symbol == '"/="':
        return implicit.synthesize_inequality(adapters.to_decl_node(entity, name))
    if entity.kind == EntityKind.SUBPROGRAM and is_formal(entity) and node.parent.get_field(fields.DESIGNATOR) != node:
        return implicit.synthesize_actual_object(entity) if entity.name in entity.scope.tables.actuals else None
    return None


def _to_referenced_decl(name: Name, entity: Entity | None) -> BasicDecl | None:
    if entity is None:
        return None
    node = _get_denoting_name(unwrap(name))
    if entity.kind == EntityKind.OBJECT and is_formal(entity) and node.parent.get_field(fields.DESIGNATOR) != node:
        return implicit.synthesize_actual_object(entity) or adapters.to_decl_node(entity)
    decl = _synthesize_referent(name, entity) or adapters.to_decl_node(entity, name)
    if decl is not None and isinstance(entity, Type) and not decl.is_synthetic:
        interpretation = adapters.get_node_tables(name).interpretations.get(node)
        if (
            interpretation is not None
            and interpretation.kind == InterpretationKind.TYPE_MARK
            and interpretation.is_value
        ):
            return implicit.synthesize_current_instance(decl)
    return decl


def _to_defining_name(name: Name, entity: Entity | None) -> DefiningName | None:
    if entity is None:
        return None
    if isinstance(entity, Type) and entity.referenced_type is not None and _is_subtype_attribute(unwrap(name)):
        entity = find_referenced_entity(cast("AttributeRef", name).f_prefix) or entity
    decl = _synthesize_referent(name, entity)
    if decl is None and entity.name.is_present:
        return adapters.to_defining_name(entity)
    decl = decl or adapters.to_decl_node(entity, name)
    return None if decl is None else implicit.find_synthetic_name(decl)


@node_method("p_referenced_decl")
def find_referenced_decl(name: Name, imprecise_fallback: bool = False) -> BasicDecl | None:
    """The declaration that this name denotes or calls, in the view that is visible here.

    For an indexing, a dereference or a qualified expression, that of the prefix. In an instance, a formal resolves to
    its actual. A predefined entity has a synthetic declaration. None for a defining name, and for an unresolved name
    unless `imprecise_fallback` is true, which selects the most likely candidate. Also None for an attribute designator,
    and for a predefined infix operator of a type other than the root types: see `p_called_subp_spec`.
    """
    return _to_referenced_decl(name, find_referenced_entity(name, imprecise_fallback))


@node_method("p_referenced_defining_name")
def find_referenced_defining_name(name: Name, imprecise_fallback: bool = False) -> DefiningName | None:
    """The defining name, among those of `p_referenced_decl`, that this name denotes."""
    return _to_defining_name(name, find_referenced_entity(name, imprecise_fallback))


@node_method("p_failsafe_referenced_decl")
def get_failsafe_referenced_decl(name: Name, imprecise_fallback: bool = False) -> RefdDecl:
    """The declaration that this name denotes, and the precision of that result. It never raises PropertyError.

    The kind is `precise`; `imprecise` for a fallback result; `error` for an unresolved name; `no_ref` for a name that
    denotes nothing, such as a defining name or the name of a pragma.
    """

    try:
        entity, kind = find_referenced_entity(name), RefResultKind.precise
        if imprecise_fallback and (entity is None or not name.p_resolve_names):
            entity, kind = find_referenced_entity(name, True), RefResultKind.imprecise
        if entity is not None:
            return RefdDecl(_to_referenced_decl(name, entity), _to_defining_name(name, entity), kind)
        interpretation = adapters.find_interpretation(name)
        has_failed = interpretation is not None and interpretation.kind == InterpretationKind.FAILED
    except PropertyError:
        has_failed = True
    return RefdDecl(None, None, RefResultKind.error if has_failed else RefResultKind.no_ref)


@node_property("p_name_designated_type")
def find_name_designated_type(name: Name) -> BaseTypeDecl | None:
    """The type or subtype that this name denotes; None if it denotes something else."""
    entity = (
        None
        if unwrap(name).kind in (NodeKind.CALL_EXPR, NodeKind.QUAL_EXPR, NodeKind.EXPLICIT_DEREF)
        else find_referenced_entity(name)
    )
    return adapters.to_type_decl(entity, name) if isinstance(entity, Type) else None
