"""The entities that enclose a declaration, and names of types that are qualified with them."""

import os

from adalyze.analysis.core.generics import structural_instances
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import units
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind


def find_container(entity: Entity, tables: SemanticTables) -> Entity | None:
    """Return the entity that the prefix of the expanded name of `entity` denotes."""
    if name := units.get_library_unit_name(entity):
        parent = name.rpartition(".")[0]
        return units.find_library_unit(parent, tables) if parent else units.get_standard_scope(tables).owner
    declaring_tables = entity.scope.tables
    generic = declaring_tables.generic
    if generic is not None and entity.scope.node in (generic.decl, generic.decl.get_field(fields.PACKAGE_DECL)):
        return declaring_tables.instance
    return entity.scope.owner


def describe_distinct_types(first: Type, second: Type) -> tuple[str, str]:
    """Return names for two types, qualified until they differ; if they never do, with their locations."""
    first_name, second_name = views.describe_type(first), views.describe_type(second)
    if first_name.lower() != second_name.lower():
        return first_name, second_name
    if first.is_anonymous and second.is_anonymous and first.type_kind == second.type_kind == TypeKind.ACCESS:
        first_name, second_name = describe_distinct_types(
            views.get_referenced_type(first), views.get_referenced_type(second)
        )
        return f"access {first_name}", f"access {second_name}"
    first_path, second_path = _collect_container_names(first), _collect_container_names(second)
    for length in range(1, max(len(first_path), len(second_path)) + 1):
        first_prefix, second_prefix = ".".join(first_path[-length:]), ".".join(second_path[-length:])
        if first_prefix.lower() != second_prefix.lower():
            return f"{first_prefix}.{first_name}", f"{second_prefix}.{second_name}"
    return f"{first_name}{_describe_location(first)}", f"{second_name}{_describe_location(second)}"


def _collect_container_names(subtype: Type) -> list[str]:
    """Return the names of the entities around `subtype`, outermost first."""
    names: list[str] = []
    entity: Entity = views.get_specific_type(subtype) if subtype.type_kind == TypeKind.CLASS_WIDE else subtype
    while not units.get_library_unit_name(entity):
        container = find_container(entity, entity.scope.tables)
        if container is None or container is entity or not container.name.is_present:
            break
        if container.decl.kind == NodeKind.CALL_EXPR:
            names.append(structural_instances.describe_instance(container))  # It has no enclosing entity.
            break
        names.append("".join(container.name.text.split()))
        entity = container
    return names[::-1] or ["Standard"]


def _describe_location(subtype: Type) -> str:
    decl = subtype.decl
    if not decl.is_present:
        return ""
    return f" (declared at {os.path.basename(decl.tree.filename)}:{decl.tree.tokens.get_line_column(decl.span[0])[0]})"
