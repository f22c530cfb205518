"""GNAT's structural generic instantiation: the name `Generic (Actuals)` denotes an anonymous instance.

All names with the same generic and the same actuals denote one instance (GNAT RM, Structural Generic Instantiation).
"""

from typing import TYPE_CHECKING

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model.compilation_units import find_enclosing_unit
from adalyze.analysis.core.model.entities import Entity
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import LookupContext
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.resolution import declarations, resolver as resolving
from adalyze.analysis.core.scopes import lookup, lookup_contexts, parts
from adalyze.analysis.core.types import profiles
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def find_structural_instance(site: Node, context: LookupContext) -> Entity | None:
    """Return the package or subprogram that the CallExpr `site` denotes, or None if its prefix is not a generic."""
    tables = find_site_tables(site, context)
    if tables is None or tables.generic is None:
        return None
    site_cache = _get_cache(context.scope.tables)
    entity = site_cache.get((site, None))
    if entity is None:
        key = (tables.generic, _compute_actual_keys(site, tables, context))
        generic_cache = _get_cache(tables.generic.scope.tables)
        entity = generic_cache.get(key)
        if entity is None or not _is_current(entity):
            entity = _create_instance_view(tables.generic, tables)
            if find_enclosing_unit(site).is_present:  # A fragment, as parsed for code completion, is temporary.
                generic_cache[key] = entity
        context.scope.tables.add_dependency(entity.scope.tables.dependency_node.tree)
        site_cache[site, None] = entity
    return entity


def find_site_tables(site: Node, context: LookupContext) -> SemanticTables | None:
    """Return the tables in which the formals stand for the actuals of `site` itself, or None if it has no generic."""
    cache = _get_cache(context.scope.tables)
    instance = cache.get(site)
    if instance is None:
        generic = lookup.resolve_entity_name(site.f_name, context)
        if generic is None or not generic.is_generic or site.f_suffix.kind != NodeKind.ASSOC_LIST:
            return None
        instance = cache[site] = _create_entity(generic, site, context)
    return instances.find_instance_tables(instance)


def resolve_actuals(resolver: Resolver, site: Node) -> None:
    declarations.resolve_generic_actuals(resolver, site, find_site_tables(site, resolver.context))


def describe_instance(instance: Entity) -> str:
    """Return a name for `instance` that does not depend on how the first name of it spells the actuals."""
    tables = instances.find_instance_tables(instance)
    assert tables is not None and tables.generic is not None
    keys = [
        _compute_actual_key(formal, tables.actuals[formal], instance.scope.tables)
        for formal in instances.get_formal_names(tables.generic.decl)
        if formal in tables.actuals
    ]
    texts = [
        key.name.text if isinstance(key, Entity) else key.text if isinstance(key, Node) else str(key) for key in keys
    ]
    return f"{instance.name.text} ({', '.join(texts)})"


def _get_cache(tables: SemanticTables) -> dict[object, Entity]:
    cache = tables.structural_instances
    if cache is None:
        cache = tables.structural_instances = {}
    return cache


def _create_entity(generic: Entity, decl: Node, context: LookupContext) -> Entity:
    kind = EntityKind.PACKAGE if generic.kind == EntityKind.GENERIC_PACKAGE else EntityKind.SUBPROGRAM
    entity = Entity(kind, generic.name, decl, context.scope, context.position)
    entity.is_previous_computed = True
    return entity


def _create_instance_view(generic: Entity, tables: SemanticTables) -> Entity:
    """Create the entity that the name denotes: the declaration of `generic`, as it is in the instance `tables`."""
    decl = generic.decl
    inner_decl = decl.f_package_decl if generic.kind == EntityKind.GENERIC_PACKAGE else decl.f_subp_decl
    view = _create_entity(generic, decl, LookupContext(lookup_contexts.get_scope(inner_decl, tables), 0))
    view.instance = tables
    if view.kind == EntityKind.SUBPROGRAM:
        profiles.get_profile(view)
    return view


def _is_current(view: Entity) -> bool:
    """Whether the file that first named `view` still has the tables in which it did so."""
    instance = view.scope.tables.instance
    assert instance is not None
    tables = instance.scope.tables
    while tables.instance is not None:
        tables = tables.instance.scope.tables
    return tables.program.tables_by_tree.get(tables.tree) is tables


def _compute_actual_keys(site: Node, tables: SemanticTables, context: LookupContext) -> frozenset[object]:
    """Return the pairs of a formal and the entity or static value that identifies its actual."""
    resolver = resolving.Resolver(context, [])
    declarations.resolve_generic_actuals(resolver, site, tables)
    return frozenset(
        [(formal, _compute_actual_key(formal, actual, resolver.tables)) for formal, actual in tables.actuals.items()]
    )


def _compute_actual_key(formal: Node, actual: Node, tables: SemanticTables) -> object:
    from adalyze.analysis.core.static import arithmetic, evaluation  # Exact arithmetic is slow to import.

    if formal.parent.kind == NodeKind.DEFINING_NAME_LIST:  # A formal object, whose actual must be static.
        try:
            return evaluation.evaluate_expression(actual, tables, {})
        except arithmetic.NotStaticError:
            return actual
    entity = tables.interpretations.get_entity(actual)
    if entity is None or not entity.decl.is_present:
        return actual.text.lower() if entity is None else entity.symbol  # A predefined operator, or an attribute.
    return parts.get_first_part(instances.resolve_renamings(entity))
