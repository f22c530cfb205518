"""Matches the associations of aggregates and discriminant constraints with components (RM 3.7.1, 4.3.1)."""

from adalyze.analysis.queries.aspect_items import resolve_targets
from adalyze.analysis.queries.model import Entity, LookupContext, SemanticTables, Type, TypeKind, type_kinds
from adalyze.analysis.queries.resolution import (
    Resolver,
    find_complete_context,
    find_denoted_entity,
    get_interpretation,
    match_component_values,
)
from adalyze.analysis.queries.static import evaluate_range, require_integer, try_evaluate_integer
from adalyze.analysis.queries.types import find_type_aspects, get_discriminants, get_structure, get_type_kind
from adalyze.analysis.queries.visibility import get_lookup_context
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def match_discriminant_values(
    constraint: Node, subtype: Type, lookup_context: LookupContext | None
) -> list[tuple[Entity, Node]]:
    """Return each discriminant of `subtype` with its expression in `constraint`, in declaration order."""
    by_symbol: dict[str, Node] = {}
    positional: list[Node] = []
    for association in constraint.f_constraints.children:
        by_symbol.update((selector.symbol, association.f_constraint_expr) for selector in association.f_ids.children)
        if not association.f_ids.has_children:
            positional.append(association.f_constraint_expr)
    return [
        (discriminant, positional[index] if index < len(positional) else by_symbol[discriminant.symbol])
        for index, discriminant in enumerate(get_discriminants(subtype, lookup_context))
        if index < len(positional) or discriminant.symbol in by_symbol
    ]


def match_aggregate_components(aggregate: Node, tables: SemanticTables) -> list[tuple[Entity, Node]]:
    """Return each component of the record `aggregate` with its expression. Empty for an array or a container.

    Positional associations and `others` follow the variant that the discriminants select.
    """
    interpretation = get_interpretation(aggregate, tables)
    resolver = Resolver(get_lookup_context(aggregate, tables), [])
    resolver.assignment_target = find_complete_context(aggregate).get_field(fields.DEST)
    if interpretation is None or not type_kinds.may_have_discriminants(
        get_type_kind(interpretation.type, resolver.context)
    ):
        return []
    if aggregate.is_delta_aggregate:
        pairs = [
            (find_denoted_entity(selector, tables), association.f_r_expr)
            for association in aggregate.f_assocs.children
            for selector in association.f_designators.children
        ]
    elif aggregate.kind == NodeKind.BRACKET_AGGREGATE or find_type_aspects(interpretation.type, "aggregate"):
        return []
    else:
        pairs = list(match_component_values(resolver, aggregate, interpretation.type))
    return [(component, value) for component, value in pairs if component is not None and value.is_present]


def _get_codes_by_position(clause: Node, tables: SemanticTables) -> dict[int, Node]:
    """Return the code expression for each position number in the enumeration representation `clause`."""
    codes: dict[int, Node] = {}
    for position, association in enumerate(clause.f_aggregate.f_assocs.children):
        choices = association.f_designators.children
        if not choices:
            codes[position] = association.f_r_expr
        for choice in choices:
            value = try_evaluate_integer(choice, tables, {})
            if value is None:
                value = require_integer(evaluate_range(choice, tables, {})[0])
            codes[value] = association.f_r_expr
    return codes


def match_enumeration_codes(clause: Node, tables: SemanticTables) -> list[tuple[Entity, Node]] | None:
    """Return each literal with its code expression in `clause` (RM 13.4); None if it names no enumeration type."""
    target = next(iter(resolve_targets(clause, tables)), None)
    root = get_structure(target, None) if isinstance(target, Type) else None
    if root is None or root.type_kind != TypeKind.ENUMERATION:
        return None
    codes = _get_codes_by_position(clause, tables)
    return [
        (root.scope.entities[literal.f_name], codes[position])
        for position, literal in enumerate(root.definition.f_enum_literals.children)
        if position in codes
    ]
