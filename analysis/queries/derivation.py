"""Relations between types: actuals of formal types, ancestors and descendants (RM 3.4.1)."""

from adalyze.analysis.queries.generics import find_generic_actual, is_formal
from adalyze.analysis.queries.model import UNKNOWN_TYPE, LookupContext, SemanticTables, Type, TypeKind
from adalyze.analysis.queries.types import (
    find_completion,
    get_all_views,
    get_ancestors,
    get_base_type,
    get_parent_types,
    get_specific_type,
    get_visible_ancestors,
)
from adalyze.analysis.queries.visibility import get_declared_entity
from adalyze.syntax import fields
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def get_actual_type(subtype: Type) -> Type:
    """Return the actual if `subtype` is a formal type in an instance, else `subtype`."""
    get_base_type(subtype)  # Raises if the declarations form a cycle.
    while subtype.decl.is_present and subtype.type_kind != TypeKind.CLASS_WIDE and is_formal(subtype):
        actual = find_generic_actual(subtype)
        if not isinstance(actual, Type):
            break
        subtype = actual
    return subtype


def skip_incomplete_view(base: Type) -> Type:
    """Return the completion of `base` if it is an incomplete view that has one, else `base`."""
    return (find_completion(base) or base) if base.type_kind == TypeKind.INCOMPLETE else base


def is_proper_descendant(view: Type, ancestor: Type) -> bool:
    """Return whether `view` descends from `ancestor`.

    An uninstantiated `ancestor` in a generic matches that type in every instance.
    """
    ancestors = {ancestor_type for parent in get_parent_types(view) for ancestor_type in get_ancestors(parent)}
    if ancestor.scope.tables.rebindings is None:
        return ancestor.decl.is_present and any(ancestor_type.decl == ancestor.decl for ancestor_type in ancestors)
    return ancestor in ancestors


def find_derived_type_views(ancestor: Type, root: Node, tables: SemanticTables) -> list[Type]:
    """Return the views declared at or below `root` that descend from the type of `ancestor`, in source order."""
    ancestor = get_specific_type(ancestor)
    views = []
    for node in [root, *root.find_descendants(KindSet(NodeKind.CONCRETE_TYPE_DECL, NodeKind.FORMAL_TYPE_DECL))]:
        definition = node.get_field(fields.TYPE_DEF)
        if definition.kind == NodeKind.DERIVED_TYPE_DEF or definition.get_field(fields.INTERFACES).has_children:
            view = get_declared_entity(node.f_name, tables)
            if isinstance(view, Type) and is_proper_descendant(view, ancestor):
                views.append(view)
    return views


def is_visibly_derived(subtype: Type, ancestor: Type, lookup_context: LookupContext | None) -> bool:
    """Return whether `subtype` is or descends from `ancestor`, by the views that are visible in `lookup_context`."""
    ancestor = get_specific_type(ancestor)
    if lookup_context is None:
        return ancestor is not UNKNOWN_TYPE and ancestor in get_ancestors(subtype)
    return any(get_base_type(view) is ancestor for view in get_visible_ancestors(subtype, lookup_context))


def collect_ancestors_depth_first(subtype: Type) -> list[Type]:
    """Return the proper ancestors of `subtype` in pre-order: the parent and its ancestors, then each progenitor."""
    visited: dict[Type, None] = {}
    stack = [get_specific_type(subtype)]
    while stack:
        current = stack.pop()
        if current not in visited and current is not UNKNOWN_TYPE:
            visited[current] = None
            parents = [parent for view in reversed(get_all_views(current)) for parent in get_parent_types(view)]
            stack += [get_specific_type(parent) for parent in reversed(parents)]
    return list(visited)[1:]
