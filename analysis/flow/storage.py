"""The storage of an object: the frame that holds it, whether it is external, and how its type initializes it."""

from typing import Final

from adalyze.analysis.queries.aspects import find_aspect, is_aspect_enabled, is_exported, is_imported
from adalyze.analysis.queries.calls import is_callable
from adalyze.analysis.queries.finalization import collect_subcomponent_views, is_predefined_private_type
from adalyze.analysis.queries.model import Entity, EntityKind, Scope, Type, TypeKind, type_kinds
from adalyze.analysis.queries.types import (
    find_component_list,
    get_declared_members,
    get_nominal_subtype,
    get_subtype_chain,
    get_type_kind,
    is_tagged,
)
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

_VOLATILE_ASPECTS: Final = (
    "volatile",
    "atomic",
    "volatile_full_access",
    "volatile_components",
    "atomic_components",
    "shared",
)
_UNITS_WITHOUT_DEFAULT_VALUES: Final = ("system", "ada.calendar", "ada.real_time")


def collect_enclosing_callables(scope: Scope | None) -> list[Node]:
    """Return the subprograms, entries and task bodies that are or enclose `scope`, innermost first."""
    callables = []
    while scope is not None:
        if is_callable(scope.node):
            callables.append(scope.node)
        scope = scope.parent
    return callables


def find_frame_owner(variable: Entity) -> Node:
    """Return the body of which each execution creates `variable` anew; NULL_NODE at library level."""
    scope = variable.scope
    while not (callables := collect_enclosing_callables(scope)) and scope.tables.instance is not None:
        scope = scope.tables.instance.scope
    return callables[0] if callables else NULL_NODE


def is_volatile(variable: Entity) -> bool:
    """Return whether each read and write of `variable` is an external effect (RM C.6(20))."""
    subtypes = get_subtype_chain(get_nominal_subtype(variable)) if variable.has_declared_subtype else []
    entities: list[Entity] = [variable, *subtypes]
    for entity in entities:
        # Most files mention none of the aspects, and that test is much cheaper than a lookup.
        tokens = entity.name.tree.tokens
        if any(tokens.has_symbol(aspect) and is_aspect_enabled(entity, aspect, True) for aspect in _VOLATILE_ASPECTS):
            return True
    return False


def has_external_storage(variable: Entity) -> bool:
    """Return whether `variable` is imported, exported or located at a specified address."""
    if variable.kind == EntityKind.PARAMETER:
        return False
    return is_imported(variable) or is_exported(variable) or find_aspect(variable, "address", True) is not None


def is_plain_type(subtype: Type) -> bool:
    """Return whether `subtype` is known to consist of elementary types in arrays and untagged, nonlimited records."""
    return all(
        type_kinds.is_elementary(get_type_kind(view, None))
        or (
            view.type_kind in (TypeKind.ARRAY, TypeKind.RECORD, TypeKind.DERIVED)
            and not is_tagged(view, None)
            and view.definition.get_field(fields.HAS_LIMITED).kind != NodeKind.LIMITED_PRESENT
            and not is_predefined_private_type(view)
        )
        for view in collect_subcomponent_views(subtype)
    )


def lacks_initial_value(subtype: Type) -> bool:
    """Return whether an object of `subtype` is known to have scalar parts, of which none is initialized by default."""
    views = collect_subcomponent_views(subtype)
    return (
        any(type_kinds.is_scalar(view.type_kind) for view in views)
        and is_plain_type(subtype)
        and not any(map(_has_default_value, views))
    )


def _has_default_value(view: Type) -> bool:
    if type_kinds.is_access(view.type_kind) or view.decl.get_field(fields.DISCRIMINANTS).is_present:
        return True
    if is_predefined_private_type(view):  # Task_Id, Tag and others have one, whatever their full view shows.
        return view.scope.unit is None or view.scope.unit.name not in _UNITS_WITHOUT_DEFAULT_VALUES
    if any(find_aspect(view, aspect, True) for aspect in ("default_value", "default_component_value")):
        return True
    return find_component_list(view).is_present and any(
        component.decl.f_default_expr.is_present for component in get_declared_members(view, EntityKind.COMPONENT)
    )
