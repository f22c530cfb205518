"""Controlled types, and the types whose objects need finalization (RM 7.6). Full views are used throughout."""

from typing import Final

from adalyze.analysis.queries.accesses import is_predefined_entity
from adalyze.analysis.queries.generics import is_formal
from adalyze.analysis.queries.model import EntityKind, Type, TypeKind, type_kinds
from adalyze.analysis.queries.type_classes import is_class_wide
from adalyze.analysis.queries.types import (
    find_component_list,
    get_declared_members,
    get_derivation_chain,
    get_nominal_subtype,
    get_referenced_type,
    get_structure,
    get_type_kind,
)
from adalyze.analysis.queries.visibility import find_previous_part

# GNAT derives the two types of Ada.Finalization from one of its own.
_CONTROLLED_ROOT_UNITS: Final = ("ada.finalization", "system.finalization_root")
_OPAQUE_KINDS: Final = (TypeKind.TASK, TypeKind.PROTECTED, TypeKind.PRIVATE, TypeKind.INCOMPLETE, TypeKind.UNKNOWN)


def is_controlled(subtype: Type) -> bool:
    """Return whether the type of `subtype`, or the root of its class, descends from a type of Ada.Finalization."""
    unit = get_structure(subtype, None).scope.unit
    return unit is not None and unit.name in _CONTROLLED_ROOT_UNITS


def may_need_finalization(subtype: Type) -> bool:
    """Return whether an object of `subtype` may have a controlled, task or protected part (RM 7.6(9.1)).

    That is assumed of what the sources do not determine: a class-wide type, a composite formal type outside an
    instance, a composite private type of the run-time library, and a type that does not resolve.
    """
    if type_kinds.is_elementary(get_type_kind(subtype, None)):
        return False
    return is_class_wide(subtype) or any(_may_finalize(view) for view in collect_subcomponent_views(subtype))


def _may_finalize(view: Type) -> bool:
    kind = get_type_kind(view, None)
    if type_kinds.is_elementary(kind):
        return False
    if kind in _OPAQUE_KINDS or is_controlled(view) or is_predefined_private_type(view):
        return True
    # The actual of a formal array type has the formal's component type.
    return kind != TypeKind.ARRAY and view.decl.is_present and is_formal(view)


def is_predefined_private_type(full_view: Type) -> bool:
    """Return whether `full_view` completes a type of the run-time library, so differs between its implementations."""
    return find_previous_part(full_view) is not None and is_predefined_entity(full_view)


def collect_subcomponent_views(subtype: Type) -> list[Type]:
    """Return the full views of `subtype`, of its ancestors, and of those of its subcomponents' types."""
    views = get_derivation_chain(subtype, None)
    visited = set(views)
    for view in views:
        component_types = [get_referenced_type(view)] if view.type_kind == TypeKind.ARRAY else []
        if find_component_list(view).is_present:
            component_types = [get_nominal_subtype(item) for item in get_declared_members(view, EntityKind.COMPONENT)]
        for component_type in component_types:
            new_views = [item for item in get_derivation_chain(component_type, None) if item not in visited]
            visited.update(new_views)
            views += new_views
    return views
