"""The selectable members of an object: discriminants, components, entries and protected operations (RM 4.1.3)."""

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import NULL_SCOPE, LookupContext
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import lookup, lookup_contexts
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


def find_members(subtype: Type, symbol: str, context: LookupContext | None) -> list[Entity]:
    has_discriminants = False
    for type_view in views.get_derivation_chain(subtype, context):
        region = (
            None
            if type_view.scope is NULL_SCOPE
            or type_view.is_anonymous
            and type_kinds.is_access(type_view.type_kind)
            or type_view.is_anonymous
            and type_view.type_kind == TypeKind.ARRAY
            else lookup_contexts.get_region(type_view)
        )
        if region is None:
            break
        if type_view.type_kind == TypeKind.TASK or type_view.type_kind == TypeKind.PROTECTED:
            members = (
                region.names.get(symbol, []) if context is None else lookup.lookup_in_region(context, region, symbol)
            )
            if members and members[0].scope is not region and type_view.type_kind == TypeKind.TASK:
                return []  # The declarations of a task body are not components.
        else:
            members = region.names.get(symbol) or []
        if members and not (has_discriminants and members[0].kind == EntityKind.DISCRIMINANT):
            return members
        # A new discriminant part replaces the parent's (RM 3.4(11)).
        has_discriminants = has_discriminants or type_view.decl.get_field(fields.DISCRIMINANTS).is_present
    return []


def get_discriminants(subtype: Type, context: LookupContext | None) -> list[Entity]:
    for type_view in views.get_derivation_chain(subtype, context):
        if type_view.decl.f_discriminants.is_present:
            return _get_declared_discriminants(type_view)
    return []


def _get_declared_discriminants(type_view: Type) -> list[Entity]:
    """Return the discriminants of `type_view` without visiting its components, which follow them."""
    region = lookup_contexts.get_region(type_view)
    discriminants: list[Entity] = []
    for entity in [] if region is None else region.declarations:
        if entity.kind == EntityKind.COMPONENT:
            break
        if entity.kind == EntityKind.DISCRIMINANT:
            discriminants.append(entity)
    return discriminants


def get_declared_members(type_view: Type, kind: EntityKind) -> list[Entity]:
    region = lookup_contexts.get_region(type_view)
    return [] if region is None else [entity for entity in region.entities.values() if entity.kind == kind]


def find_component_list(type_view: Type) -> Node:
    """Return the component list of the record definition or extension of `type_view`, without inherited components."""
    definition = type_view.definition
    return (
        definition.f_record_def
        if definition.kind == NodeKind.RECORD_TYPE_DEF
        else definition.get_field(fields.RECORD_EXTENSION)
    ).f_components


def find_reference_discriminant(subtype: Type) -> Entity | None:
    """Return the discriminant that the Implicit_Dereference aspect of `subtype` names, or None (RM 4.1.5)."""
    for aspect in views.find_type_aspects(subtype, "implicit_dereference"):
        members = find_members(subtype, aspect.value.symbol, None) or find_members(
            aspect.owner, aspect.value.symbol, None
        )
        if members:
            return members[0]
    return None


def find_constraint(subtype: Type) -> tuple[Node, Type]:
    """Return the constraint of `subtype`, or NULL_NODE, and the subtype or derived type that declares it."""
    subtype_chain = views.get_subtype_chain(subtype)
    for type_view in subtype_chain[:-1]:
        indication = (
            type_view.decl.f_subtype
            if type_view.type_kind == TypeKind.SUBTYPE
            else type_view.definition.f_subtype_indication
        )
        if type_view.decl.get_field(fields.DISCRIMINANTS).is_present:
            return NULL_NODE, type_view
        if indication.f_constraint.is_present:
            return indication.f_constraint, type_view
    return NULL_NODE, subtype_chain[-1]


def is_limited(subtype: Type, context: LookupContext | None) -> bool:
    """Return whether `subtype` is limited by its declaration, its parent type or a component (RM 7.5)."""
    stack = [subtype]
    visited = set(stack)
    while stack:
        derivation_chain = views.get_derivation_chain(stack.pop(), context)
        for type_view in derivation_chain:
            definition = type_view.definition
            if (
                type_view.type_kind in (TypeKind.TASK, TypeKind.PROTECTED)
                or definition.get_field(fields.HAS_LIMITED).kind == NodeKind.LIMITED_PRESENT
            ):
                return True
            if definition.get_field(fields.HAS_SYNCHRONIZED).kind == NodeKind.SYNCHRONIZED_PRESENT:
                return True
            # A limited interface does not make its descendants limited.
            if definition.get_field(fields.INTERFACE_KIND).is_present and type_view is derivation_chain[0]:
                return True
            component_types = [views.get_referenced_type(type_view)] if type_view.type_kind == TypeKind.ARRAY else []
            if find_component_list(type_view).is_present:
                component_types = [
                    views.get_nominal_subtype(component)
                    for component in get_declared_members(type_view, EntityKind.COMPONENT)
                ]
            stack += [component_type for component_type in component_types if component_type not in visited]
            visited.update(component_types)
    return False
