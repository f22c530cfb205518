"""Conversions between public nodes and the resolver's tables, entities and types."""

from typing import Final, cast

from adalyze.analysis.queries.derivation import get_actual_type
from adalyze.analysis.queries.entry import get_node_program
from adalyze.analysis.queries.generics import (
    find_inherited_entity,
    get_entity_rebindings,
    get_tables,
)
from adalyze.analysis.queries.model import (
    NULL_SCOPE,
    UNIVERSAL_ACCESS,
    UNIVERSAL_FIXED,
    UNIVERSAL_INTEGER,
    UNIVERSAL_REAL,
    Entity,
    EntityKind,
    Interpretation,
    LookupContext,
    SemanticTables,
    Type,
    TypeKind,
)
from adalyze.analysis.queries.parts import find_most_visible_part
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.analysis.queries.subprograms import get_parameter_type, get_profile, get_result_type
from adalyze.analysis.queries.types import (
    get_denoted_subtype,
    get_referenced_type,
    is_declared_in_standard,
)
from adalyze.analysis.queries.visibility import get_declared_entity, get_lookup_context, get_standard_type
from adalyze.lexer.errors import PreconditionFailure, PropertyEvaluationError
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.synthetic import get_payload
from adalyze.syntax.wrapping import get_rebindings, intern_rebindings, unwrap, wrap
lazy from adalyze.analysis.properties import implicit
lazy from adalyze.analysis.unit import AnalysisUnit
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import BaseTypeDecl, BasicDecl, DefiningName

# Standard's private part declares a type with each of these names.
_UNIVERSAL_TYPES: Final = {
    universal.symbol: universal for universal in (UNIVERSAL_INTEGER, UNIVERSAL_REAL, UNIVERSAL_FIXED, UNIVERSAL_ACCESS)
}


def get_node_tables(public_node: AdaNode) -> SemanticTables:
    node: Node = unwrap(public_node)
    return get_tables(get_node_program(node), node, get_rebindings(public_node))


def get_node_lookup_context(public_node: AdaNode) -> LookupContext:
    return get_lookup_context(unwrap(public_node), get_node_tables(public_node))


def get_origin_context(origin: AdaNode | None) -> LookupContext | None:
    """Return the lookup context of `origin`. For None, return None, in which every full view is visible."""
    return None if origin is None else get_node_lookup_context(origin)


def get_search_roots(search_units: list[AnalysisUnit], query_node: AdaNode) -> list[AdaNode]:
    """Return the root nodes of `search_units`, without duplicates. They must be in the context of `query_node`."""
    if any(unit.context is not query_node.unit.context for unit in search_units):
        raise PreconditionFailure(f"a unit to search belongs to another context than {query_node!r}")
    return [unit.root for unit in dict.fromkeys(search_units) if unit.root is not None]


def find_interpretation(public_node: AdaNode) -> Interpretation | None:
    """Return the resolved interpretation of the name, operator or expression `public_node`."""
    return None if public_node.is_synthetic else get_interpretation(unwrap(public_node), get_node_tables(public_node))


def find_entity(public_node: AdaNode) -> Entity | None:
    """Return the entity that a defining name, or the first name of a declaration, declares.

    If the rebindings of `public_node` select a derived type, return the inherited entity. The payload of a synthetic
    node is a function that resolves its entity on each call, because a reload invalidates entities.
    """
    if public_node.is_synthetic:
        payload = get_payload(public_node)
        payload_value = payload() if callable(payload) else payload
        return payload_value if isinstance(payload_value, Entity) else None
    node = unwrap(public_node)
    tables = get_node_tables(public_node)
    if node.kind == NodeKind.ANONYMOUS_TYPE_DECL:
        return resolve_indicated_type(wrap(node.parent, get_rebindings(public_node)))
    names = [node] if node.kind == NodeKind.DEFINING_NAME else get_declared_names(node)
    entity = get_declared_entity(names[0], tables) if names else None
    if entity is None:
        return None
    inherited = find_inherited_entity(tables.program, node, get_rebindings(public_node))
    if inherited is not None and inherited.name == entity.name:
        return inherited
    if entity.symbol in _UNIVERSAL_TYPES and is_declared_in_standard(entity):
        return _UNIVERSAL_TYPES[entity.symbol]
    return entity.type if node.kind == NodeKind.SINGLE_TASK_TYPE_DECL else entity


def get_declared_type(public_node: BaseTypeDecl) -> Type:
    """Return the type or subtype that `public_node` declares."""
    entity = find_entity(public_node)
    if not isinstance(entity, Type):
        raise PropertyEvaluationError("the declaration is malformed and declares no type")
    return entity


def resolve_indicated_type(public_node: AdaNode) -> Type:
    """Return the subtype that a type expression names. In an inherited profile, a derived type replaces its parent."""
    node: Node = unwrap(public_node)
    lookup_context = get_node_lookup_context(public_node)
    inherited = find_inherited_entity(lookup_context.scope.tables.program, node, get_rebindings(public_node))
    if inherited is not None:
        profile = get_profile(inherited)
        for index, parameter in enumerate(profile.parameters):
            if parameter.decl.f_type_expr == node:
                return get_parameter_type(profile, index)
        if inherited.decl.f_subp_spec.f_subp_returns == node:
            return get_result_type(profile)
    return get_denoted_subtype(node, lookup_context)


def to_defining_name(entity: Entity | None) -> DefiningName | None:
    """Return the public defining name of `entity`; None if it is anonymous or predefined."""
    if entity is None or not entity.name.is_present:
        return None
    return cast("DefiningName", wrap(entity.name, get_entity_rebindings(entity)))


def to_decl_node(entity: Entity | None, context_node: AdaNode | None = None) -> BasicDecl | None:
    """Return the public declaration of `entity`, which is synthetic if no source declares it.

    The universal types and their operators belong to no context: for them, `context_node` is any node of the context
    that runs the query.
    """
    if entity is None:
        return None
    if entity.scope is NULL_SCOPE and entity.symbol in _UNIVERSAL_TYPES and context_node is not None:
        entity = get_standard_type(get_node_tables(context_node), entity.symbol)
    decl = entity.decl
    if not decl.is_present or (isinstance(entity, Type) and entity.type_kind == TypeKind.CLASS_WIDE):
        return implicit.synthesize_declaration(entity, context_node)
    if decl.kind == NodeKind.SINGLE_TASK_TYPE_DECL and entity.kind == EntityKind.OBJECT:
        decl = decl.parent
    elif (
        decl.kind == NodeKind.ANONYMOUS_TYPE_DECL and entity.scope.tables.anonymous_types.get(decl.parent) is not entity
    ):
        derived_type = get_referenced_type(
            cast("Type", entity)
        )  # This is an access parameter of an inherited subprogram.
        return cast("BasicDecl", wrap(decl, intern_rebindings(derived_type.decl, derived_type.scope.tables.rebindings)))
    return cast("BasicDecl", wrap(decl, get_entity_rebindings(entity)))


def to_type_decl(subtype: Type | None, context_node: AdaNode | None = None) -> BaseTypeDecl | None:
    """Like `to_decl_node`, with formal types replaced by their actuals.

    Return None for an unknown type and for the type of a single protected object.
    """
    if subtype is None or subtype.decl.kind == NodeKind.SINGLE_PROTECTED_DECL:
        return None
    return cast("BaseTypeDecl | None", to_decl_node(get_actual_type(subtype), context_node))


def find_visible_decl(entity: Entity, origin: AdaNode) -> BasicDecl | None:
    """Return the declaration of the last part of `entity` that is visible from `origin`."""
    return to_decl_node(find_most_visible_part(entity, get_node_lookup_context(origin)) or entity)
