"""The ancestors of a type through all its views (RM 3.4.1), and the operations that a subprogram overrides (RM 8.3)."""

from adalyze.analysis.queries.model import Entity, EntityKind, Type
from adalyze.analysis.queries.subprograms import (
    collect_all_overridden,
    find_controlling_type,
    get_primitive_owner_types,
)
from adalyze.analysis.queries.types import get_all_views, get_parent_types, get_specific_type
from adalyze.analysis.queries.visibility import get_explicit_declaration, get_first_part
from adalyze.syntax.node import NULL_NODE, Node


def get_type_name(subtype: Type) -> Node:
    """Return the defining name of the first view of `subtype`'s type; for a class-wide type, of its root type."""
    return get_specific_type(subtype).name


def collect_parent_types(declared_type: Type) -> list[Type]:
    """Return the parent and the progenitors of `declared_type`, from all its views, including one in a body."""
    views = [*get_all_views(declared_type), declared_type]
    parents = [get_specific_type(parent) for view in views for parent in get_parent_types(view)]
    return [parent for parent in dict.fromkeys(parents) if parent.name.is_present]


def collect_ancestor_types(declared_type: Type) -> list[Type]:
    """Return the ancestors of `declared_type`, nearest first. It is among them only if its derivation is cyclic."""
    ancestors = collect_parent_types(declared_type)
    visited = set(ancestors)
    for ancestor in ancestors:
        parents = [parent for parent in collect_parent_types(ancestor) if parent not in visited]
        visited.update(parents)
        ancestors.extend(parents)
    return ancestors


def collect_overridden_names(entity: Entity) -> list[Node]:
    """Return the declarations through which a dispatching call can invoke the subprogram `entity`, nearest first."""
    declaration = get_explicit_declaration(entity)
    if declaration.kind != EntityKind.SUBPROGRAM and declaration.kind != EntityKind.ENTRY:
        return []
    return [overridden.name for overridden in collect_all_overridden(declaration)]


def find_overriding_type_name(operation: Entity) -> Node:
    """Return the name of the type, task or protected unit for which `operation` overrides, or NULL_NODE."""
    tagged_type = find_controlling_type(operation)
    types = get_primitive_owner_types(operation) if tagged_type is None else [tagged_type]
    if types:
        return types[0].name
    owner = operation.scope.owner
    return NULL_NODE if owner is None else get_first_part(owner).name
