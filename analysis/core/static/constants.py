"""Evaluation of named numbers, constants and enumeration literals."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model.entities import Entity
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.scopes import parts
from adalyze.analysis.core.static import evaluation, literals, reals
from adalyze.analysis.core.static.arithmetic import NotStaticError, Value
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.static.evaluation import Substitutions


def find_value_expression(entity: Entity) -> tuple[Node, Entity]:
    """Return the value expression of the number or constant `entity`, or NULL_NODE, and the owner of that node."""
    decl = entity.decl
    if entity.kind == EntityKind.NUMBER:
        return decl.f_expr, entity
    if entity.kind != EntityKind.OBJECT:
        return NULL_NODE, entity
    if instances.is_formal(entity):
        instance = entity.scope.tables.instance
        actual = entity.scope.tables.actuals.get(entity.name)
        if instance is None or (actual is None and instances.is_formal(instance)):
            return NULL_NODE, entity
        return (decl.f_default_expr, entity) if actual is None else (actual, instance)
    if decl.get_field(fields.RENAMING_CLAUSE).is_present:
        return decl.f_renaming_clause.f_renamed_object, entity
    if decl.get_field(fields.HAS_CONSTANT).kind != NodeKind.CONSTANT_PRESENT:
        return NULL_NODE, entity
    full_constant = entity.scope.names[entity.symbol][-1] if parts.is_deferred_constant(decl) else entity
    return full_constant.decl.f_default_expr, full_constant


def evaluate_entity(entity: Entity, substitutions: Substitutions) -> Value:
    if substitutions and parts.get_explicit_declaration(entity).name in substitutions:
        return substitutions[parts.get_explicit_declaration(entity).name]
    if entity.kind == EntityKind.LITERAL:
        decl = entity.decl
        return decl.child_index if decl.is_present else ord(literals.parse_character_literal(entity.symbol))
    expression, owner = find_value_expression(entity)
    if not expression.is_present:
        raise NotStaticError(f'"{entity.name.text}" is not a constant with a known value')
    exact_value = evaluation.evaluate_in_declaration(expression, owner, substitutions)
    return (
        exact_value
        if entity.kind == EntityKind.NUMBER
        else reals.convert_to_subtype(exact_value, views.get_nominal_subtype(entity))
    )
