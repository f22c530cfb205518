"""Converts between SemanticTables and Rebindings, which identify an instance by syntax and so survive a reload."""

from adalyze.analysis.core.generics import instances, structural_instances
from adalyze.analysis.core.model.compilation_units import get_unit_name
from adalyze.analysis.core.model.entities import Entity, Inherited, Type
from adalyze.analysis.core.model.program import Program
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.scopes import lookup_contexts
from adalyze.analysis.core.scopes.rules import get_defining_names
from adalyze.analysis.core.types import primitives
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.rebindings import Rebindings
from adalyze.syntax.wrapping import intern_rebindings


def get_entity_rebindings(entity: Entity) -> Rebindings | None:
    """Return the rebindings that apply to the declaration of `entity`."""
    if isinstance(entity, Inherited):
        return intern_rebindings(entity.derived_type.decl, entity.derived_type.scope.tables.rebindings)
    return entity.scope.tables.rebindings


def get_tables(program: Program, node: Node, rebindings: Rebindings | None) -> SemanticTables:
    """Return the tables for `node` under `rebindings`, which have no effect on a node outside their generic."""
    if rebindings is None:
        return program.get_tables(node.tree)
    tables: SemanticTables | None = None
    if rebindings.site.kind == NodeKind.CALL_EXPR:
        site_tables = get_tables(program, rebindings.site, rebindings.outer)
        site_context = lookup_contexts.get_lookup_context(rebindings.site, site_tables)
        view = structural_instances.find_structural_instance(rebindings.site, site_context)
        tables = None if view is None else view.instance
    elif instances.is_instantiation(rebindings.site):
        instance = _find_site_entity(program, rebindings)
        tables = None if instance is None else instances.find_instance_tables(instance)
    else:
        source: Entity | None = find_inherited_entity(program, node, rebindings)
        while isinstance(source, Inherited):
            source = source.source
        tables = None if source is None else source.scope.tables
    while tables is not None and tables.generic is not None:
        if _is_in_instance(node, tables, tables.generic):
            return tables
        tables = tables.generic.scope.tables
    return program.get_tables(node.tree)


def _find_site_entity(program: Program, rebindings: Rebindings) -> Entity | None:
    names = get_defining_names(rebindings.site)
    return (
        lookup_contexts.get_declared_entity(names[0], get_tables(program, rebindings.site, rebindings.outer))
        if names
        else None
    )


def find_inherited_entity(program: Program, node: Node, rebindings: Rebindings | None) -> Inherited | None:
    """Return the inherited subprogram or literal whose declaration is or contains `node`.

    Return None if there is none, or if the site of `rebindings` is not a derived type.
    """
    if rebindings is None or instances.is_instance_site(rebindings.site):
        return None
    derived_type = _find_site_entity(program, rebindings)
    if derived_type is not None and not isinstance(derived_type, Type):
        derived_type = derived_type.type
    while isinstance(derived_type, Type) and node.is_present:
        for name in get_defining_names(node):
            for operation in primitives.get_inherited_operations(derived_type, name.symbol):
                if operation.decl == node and isinstance(operation, Inherited):
                    return operation
        node = node.parent
    return None


def _is_in_instance(node: Node, tables: SemanticTables, generic: Entity) -> bool:
    while node.is_present and node.kind != NodeKind.COMPILATION_UNIT:
        if lookup_contexts.is_instantiated_part(node, tables):
            return True
        node = node.parent
    # The child units and subunits of the generic are also part of the instance.
    unit = generic.scope.unit
    return unit is not None and node.is_present and get_unit_name(node).startswith(unit.name + ".")
