"""Ranges, discrete choices, subtype indications and their constraints (RM 3.2.2, 3.5, 3.6.1, 3.7.1, 3.8.1)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Type
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.placeholder_types import (
    ANY_DISCRETE,
    ANY_REAL,
    CHARACTER_PLACEHOLDER,
    UNIVERSAL_INTEGER,
    UNKNOWN_TYPE,
)
from adalyze.analysis.core.model.regions import NULL_SCOPE
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import names
from adalyze.analysis.core.scopes import containers
from adalyze.analysis.core.types import compatibility, components, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def collect_range_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    """Return the interpretations of `node`, a range `Low .. High`."""
    interpretations: list[Interpretation] = []
    for low in resolver.collect_interpretations(node.f_left):
        for high in resolver.collect_interpretations(node.f_right):
            common_type = (
                compatibility.find_common_type(low.type, high.type, resolver.context)
                if low.is_value and high.is_value
                else None
            )
            if common_type is not None and not any(
                views.get_base_type(existing.type) is views.get_base_type(common_type) for existing in interpretations
            ):
                interpretations.append(Interpretation(node, InterpretationKind.RANGE, common_type))
    return interpretations or resolver.report_failure(
        node, DiagnosticCode.TYPE_MISMATCH, "the bounds of the range are not values of one type"
    )


def resolve_range_bounds(resolver: Resolver, interpretation: Interpretation) -> None:
    resolver.resolve_expression(interpretation.node.f_left, interpretation.type)
    resolver.resolve_expression(interpretation.node.f_right, interpretation.type)


def is_subtype_indication(node: Node) -> bool:
    return node.is_subtype_indication


def _find_range_type(interpretation: Interpretation) -> Type | None:
    if interpretation.kind == InterpretationKind.RANGE:
        return interpretation.type
    entity = interpretation.entity
    return (
        entity
        if interpretation.kind == InterpretationKind.TYPE_MARK
        and isinstance(entity, Type)
        and not interpretation.is_value
        else None
    )


def is_range(resolver: Resolver, node: Node) -> bool:
    """Return whether `node`, a choice or an index, is a range or a subtype rather than a value."""
    if node.kind == NodeKind.BIN_OP:
        return node.f_op.kind == NodeKind.OP_DOUBLE_DOT
    if node.kind == NodeKind.ATTRIBUTE_REF and node.f_attribute.symbol == "range":
        return True
    if is_subtype_indication(node) or node.kind == NodeKind.DISCRETE_SUBTYPE_NAME:
        return True
    is_name = (
        node.kind == NodeKind.IDENTIFIER or node.kind == NodeKind.DOTTED_NAME or node.kind == NodeKind.ATTRIBUTE_REF
    )
    return is_name and _find_range_type(resolver.collect_interpretations(node)[0]) is not None


def collect_choice_types(resolver: Resolver, choice: Node) -> list[Type]:
    """Return the possible types of `choice`, which is a range or a value."""
    choice_types: list[Type] = []
    for interpretation in resolver.collect_interpretations(choice):
        range_type = _find_range_type(interpretation)
        if range_type is not None or interpretation.is_value:
            choice_types.append(range_type or interpretation.type)
    return choice_types


def range_accepts_type(resolver: Resolver, expected: Type, node: Node) -> bool:
    if not is_range(resolver, node):
        return False
    return any(
        compatibility.covers_type(expected, range_type, resolver.context)
        for range_type in collect_choice_types(resolver, node)
    )


def resolve_range(resolver: Resolver, node: Node, expected: Type) -> Type:
    """Resolve `node`, a range or a subtype used as a range, and return its type."""
    if not is_range(resolver, node):
        if resolver.collect_interpretations(node)[0].kind != InterpretationKind.FAILED:
            resolver.report_diagnostic(
                node, DiagnosticCode.WRONG_KIND, f"{names.quote_node(node)} is not a range or a subtype"
            )
        resolver.resolve_expression(node, UNKNOWN_TYPE)
        return UNKNOWN_TYPE
    interpretations = resolver.collect_interpretations(node)
    acceptable = [
        interpretation
        for interpretation in interpretations
        if compatibility.covers_type(
            expected, _find_range_type(interpretation) or interpretation.type, resolver.context
        )
    ]
    if not acceptable:
        expected_description, actual_description = containers.describe_distinct_types(
            expected, _find_range_type(interpretations[0]) or interpretations[0].type
        )
        resolver.report_diagnostic(
            node,
            DiagnosticCode.TYPE_MISMATCH,
            f"expected a range of {expected_description}, found one of {actual_description}",
        )
    selected = resolver.disambiguate_overloads(
        node, acceptable or interpretations, expected if acceptable else UNKNOWN_TYPE
    )
    selected.expected = expected
    if selected.kind == InterpretationKind.RANGE and selected.type.scope is NULL_SCOPE:
        if acceptable and expected.scope is not NULL_SCOPE:
            selected.type = expected
        elif selected.type is CHARACTER_PLACEHOLDER:
            selected.type = resolver.get_standard_type("character")
        elif selected.type is UNIVERSAL_INTEGER and expected is ANY_DISCRETE:
            resolver.commit_interpretation(selected)
            selected.type = resolver.get_standard_type("integer")  # RM 3.6(18)
            return selected.type
    resolver.commit_interpretation(selected)
    return _find_range_type(selected) or UNKNOWN_TYPE


def resolve_choices(resolver: Resolver, choices: Node, expected: Type) -> None:
    for choice in choices.children:
        if is_range(resolver, choice):
            resolve_range(resolver, choice, expected)
        elif choice.kind != NodeKind.OTHERS_DESIGNATOR:
            resolver.resolve_expression(choice, expected)


def resolve_subtype_indication(resolver: Resolver, node: Node) -> Type:
    """Resolve the subtype indication `node`. An access or array definition is a separate complete context."""
    if node.kind == NodeKind.ANONYMOUS_TYPE:
        return views.get_denoted_subtype(node, resolver.context)
    if not is_subtype_indication(node):
        return names.resolve_subtype_mark(resolver, node)
    subtype = names.resolve_subtype_mark(resolver, node.f_name)
    constraint = node.f_constraint
    if constraint.kind == NodeKind.COMPOSITE_CONSTRAINT:
        _resolve_composite_constraint(
            resolver, constraint.f_constraints.children, views.get_dereferenced_type(subtype, resolver.context)
        )
    elif constraint.is_present:
        resolver.resolve_expression(constraint.get_field(fields.DIGITS), UNIVERSAL_INTEGER)
        resolver.resolve_expression(constraint.get_field(fields.DELTA), ANY_REAL)
        if constraint.f_range.is_present:
            resolve_range(resolver, constraint.f_range.f_range, subtype)
    return subtype


def _resolve_composite_constraint(resolver: Resolver, associations: list[Node], constrained_type: Type) -> None:
    structure = views.get_structure(constrained_type, resolver.context)
    index_types = views.get_index_types(structure) if structure.type_kind == TypeKind.ARRAY else []
    discriminants = [] if index_types else components.get_discriminants(constrained_type, resolver.context)
    for position, association in enumerate(associations):
        value = association.f_constraint_expr
        if position < len(index_types):
            resolve_range(resolver, value, index_types[position])
            continue
        expected = UNKNOWN_TYPE
        selectors = association.f_ids.children
        for selector in selectors:
            for discriminant in discriminants:
                if discriminant.symbol == selector.symbol:
                    resolver.record_entity(selector, discriminant)
                    expected = views.get_nominal_subtype(discriminant)
        if not selectors and position < len(discriminants):
            expected = views.get_nominal_subtype(discriminants[position])
        elif not any(selector in resolver.tables.interpretations for selector in selectors):
            code = (
                DiagnosticCode.CONSEQUENCE if structure.type_kind == TypeKind.UNKNOWN else DiagnosticCode.NO_COMPONENT
            )
            resolver.report_diagnostic(
                association, code, f"{views.describe_type(constrained_type)} has no such index or discriminant"
            )
        resolver.resolve_expression(value, expected)
