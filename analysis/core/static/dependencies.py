"""Orders the declarations that a static expression depends on, so that a long chain needs no deep recursion."""

from collections.abc import Callable
from typing import Final

from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import complete_contexts
from adalyze.analysis.core.static import constants, subtypes
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

# Beyond this dependence depth, the dependencies of an expression are computed first, in a loop.
MAX_RECURSIVE_DEPTH: Final = 16

# An expression or a range, with the entity in whose declaration it is.
Definition = tuple[Node, Entity]


def collect_dependencies(
    root: Definition, get_definitions: Callable[[Entity], list[Definition]], is_cached: Callable[[Definition], bool]
) -> list[Definition]:
    """Return the uncached definitions that `root` depends on, each after its own dependencies. Omit `root` itself."""
    ordered: list[Definition] = []
    visited: set[Entity] = set()
    stack: list[Entity | Definition] = [*_collect_named_entities(root)]
    while stack:
        item = stack.pop()
        if not isinstance(item, Entity):
            ordered.append(item)
        elif item not in visited:
            visited.add(item)
            definitions = [definition for definition in get_definitions(item) if definition[0].is_present]
            uncached = [definition for definition in definitions if not is_cached(definition) and definition != root]
            stack += uncached
            for definition in uncached:
                stack += _collect_named_entities(definition)
            if uncached or not definitions:
                stack += _get_underlying_subtypes(item)
    return ordered


def _collect_named_entities(definition: Definition) -> list[Entity]:
    node, owner = definition
    entities: list[Entity] = []
    for name in [node] if node.kind == NodeKind.IDENTIFIER else node.find_descendants(NodeKind.IDENTIFIER):
        interpretation = complete_contexts.get_interpretation(name, owner.scope.tables)
        entity = None if interpretation is None else interpretation.entity
        if entity is not None and entity.kind in (EntityKind.NUMBER, EntityKind.OBJECT, EntityKind.TYPE):
            entities.append(views.get_last_view(entity) if isinstance(entity, Type) else entity)
    return entities


def _get_underlying_subtypes(entity: Entity) -> list[Entity]:
    if not isinstance(entity, Type):
        return [views.get_last_view(views.get_nominal_subtype(entity))] if entity.kind == EntityKind.OBJECT else []
    has_parent = entity.type_kind == TypeKind.SUBTYPE or entity.type_kind == TypeKind.DERIVED
    return [views.get_last_view(views.get_referenced_type(entity))] if has_parent else []


def get_value_definitions(entity: Entity) -> list[Definition]:
    """Return the expressions and ranges that determine the value or the bounds of `entity`. Some may be NULL_NODE."""
    if isinstance(entity, Type):
        definition = entity.definition
        constraint = subtypes.find_declared_constraint(entity)
        definitions = []
        nodes = [definition.get_field(field) for field in (fields.RANGE, fields.EXPR, fields.DELTA, fields.NUM_DIGITS)]
        nodes += definition.get_field(fields.INDICES).get_field(fields.LIST).children
    else:
        constraint = entity.decl.get_field(fields.TYPE_EXPR).get_field(fields.CONSTRAINT)
        definitions = [constants.find_value_expression(entity)]
        nodes = []
    nodes.append(constraint.get_field(fields.RANGE))
    nodes += [association.f_constraint_expr for association in constraint.get_field(fields.CONSTRAINTS).children]
    return definitions + [(node, entity) for node in nodes]
