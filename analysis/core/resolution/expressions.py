"""Literals, and the expressions that are neither names, operations nor aggregates (RM 4.2, 4.5.2, 4.5.7-4.8)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind, create_failure
from adalyze.analysis.core.model.placeholder_types import (
    AGGREGATE_PLACEHOLDER,
    ANY_BOOLEAN,
    ANY_DISCRETE,
    ANY_TYPE,
    BRACKET_AGGREGATE_PLACEHOLDER,
    CHARACTER_PLACEHOLDER,
    RAISE_EXPRESSION,
    STRING_PLACEHOLDER,
    UNIVERSAL_ACCESS,
    UNIVERSAL_INTEGER,
    UNIVERSAL_REAL,
    UNKNOWN_TYPE,
    create_placeholder_type,
)
from adalyze.analysis.core.model.regions import NULL_SCOPE
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import aggregates, iteration, names, ranges
from adalyze.analysis.core.scopes import lookup_contexts
from adalyze.analysis.core.types import compatibility, primitives, views
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def propagates_expected_type(node: Node) -> bool:
    """Return whether the expected type of `node` applies to its dependent expressions."""
    kind = node.kind
    return (
        kind == NodeKind.PAREN_EXPR
        or kind == NodeKind.IF_EXPR
        or kind == NodeKind.CASE_EXPR
        or kind == NodeKind.DECL_EXPR
    )


def get_dependent_expressions(node: Node) -> list[Node]:
    if node.kind == NodeKind.IF_EXPR:
        branches = [node.f_then_expr, *[part.f_then_expr for part in node.f_alternatives.children]]
        return [*branches, node.f_else_expr] if node.f_else_expr.is_present else branches
    if node.kind == NodeKind.CASE_EXPR:
        return [alternative.f_expr for alternative in node.f_cases.children]
    return [node.f_expr]


def _get_dependent_resolver(resolver: Resolver, node: Node) -> Resolver:
    return resolver.get_nested_resolver(node, node.f_expr) if node.kind == NodeKind.DECL_EXPR else resolver


def dependents_accept_type(resolver: Resolver, expected: Type, node: Node) -> bool:
    nested_resolver = _get_dependent_resolver(resolver, node)
    for dependent in get_dependent_expressions(node):
        if not nested_resolver.accepts_type(expected, dependent):
            return False
    return True


def collect_expression_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    kind = node.kind
    if propagates_expected_type(node):
        return _collect_dependent_interpretations(resolver, node)
    if (
        kind == NodeKind.STRING_LITERAL
        and node.symbol
        and (node.parent.get_field(fields.NAME) == node or node.parent.get_field(fields.PREFIX) == node)
    ):
        return names.collect_direct_name_interpretations(resolver, node)
    if kind == NodeKind.TARGET_NAME:
        return _create_value_interpretations(
            node, resolver.collect_interpretations(resolver.assignment_target)
        ) or resolver.report_failure(node, DiagnosticCode.WRONG_KIND, "@ has no target here")
    if kind == NodeKind.UPDATE_ATTRIBUTE_REF or kind in node_classes.DELTA_AGGREGATE:
        updated = node.f_prefix if kind == NodeKind.UPDATE_ATTRIBUTE_REF else node.f_ancestor_expr
        return _create_value_interpretations(node, resolver.collect_interpretations(updated)) or create_failure(node)
    if kind == NodeKind.REDUCE_ATTRIBUTE_REF:
        return iteration.collect_reduction_interpretations(resolver, node)
    if ranges.is_subtype_indication(node) or kind == NodeKind.DISCRETE_SUBTYPE_NAME:
        indication = node.f_subtype if kind == NodeKind.DISCRETE_SUBTYPE_NAME else node
        if indication.f_name.get_field(fields.ATTRIBUTE).symbol == "range":
            return [
                Interpretation(node, InterpretationKind.RANGE, expression_type)
                for expression_type in ranges.collect_choice_types(resolver, indication.f_name)
            ]
        return [Interpretation(node, InterpretationKind.RANGE, views.get_denoted_subtype(indication, resolver.context))]
    expression_type = _infer_context_free_type(resolver, node)
    if expression_type is None:
        return create_failure(node)
    interpretations = [Interpretation(node, InterpretationKind.VALUE, expression_type)]
    return (
        names.add_generalized_references(resolver, interpretations) if kind == NodeKind.QUAL_EXPR else interpretations
    )


def _create_value_interpretations(node: Node, interpretations: list[Interpretation]) -> list[Interpretation]:
    return [
        Interpretation(node, InterpretationKind.VALUE, interpretation.type)
        for interpretation in interpretations
        if interpretation.is_value and interpretation.node.is_present
    ]


def _infer_context_free_type(resolver: Resolver, node: Node) -> Type | None:
    kind = node.kind
    if kind == NodeKind.INT_LITERAL:
        return UNIVERSAL_INTEGER
    if kind == NodeKind.STRING_LITERAL or kind == NodeKind.FORMAT_STRING_LITERAL:
        return STRING_PLACEHOLDER
    if kind == NodeKind.NULL_LITERAL:
        return UNIVERSAL_ACCESS
    if kind == NodeKind.CHAR_LITERAL:
        return CHARACTER_PLACEHOLDER
    if kind == NodeKind.REAL_LITERAL:
        return UNIVERSAL_REAL
    if kind in node_classes.BASE_AGGREGATE:
        return BRACKET_AGGREGATE_PLACEHOLDER if kind == NodeKind.BRACKET_AGGREGATE else AGGREGATE_PLACEHOLDER
    if kind == NodeKind.QUAL_EXPR:
        return views.lookup_subtype_mark(node.f_prefix, resolver.context)
    if kind == NodeKind.MEMBERSHIP_EXPR or kind == NodeKind.QUANTIFIED_EXPR:
        return resolver.get_standard_type("boolean")
    if kind == NodeKind.ALLOCATOR:
        subtype = views.lookup_subtype_mark(get_allocated_subtype_mark(node), resolver.context)
        return create_placeholder_type(TypeKind.ALLOCATOR, f"an allocator of {views.describe_type(subtype)}", subtype)
    has_any_type = kind == NodeKind.RAISE_EXPR or kind == NodeKind.BOX_EXPR or kind == NodeKind.PATTERN_BINDING
    return RAISE_EXPRESSION if has_any_type else None


def get_allocated_subtype_mark(allocator: Node) -> Node:
    """Return the `T` of `new T`, `new T'(Value)` or GNAT's `new T'Make (Arguments)`."""
    allocated = allocator.f_type_or_expr
    if allocated.kind == NodeKind.CALL_EXPR:
        allocated = allocated.f_name
    return allocated.get_field(fields.PREFIX) if allocated.is_expr else allocated.f_name


def _collect_dependent_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    """Return interpretations for the types that the dependent expressions of `node` can have.

    Only their types are significant: each dependent expression is resolved again with the expected type.
    """
    nested_resolver = _get_dependent_resolver(resolver, node)
    branches = get_dependent_expressions(node)
    if len(branches) == 1:
        return nested_resolver.collect_interpretations(branches[0])
    interpretations_by_type: dict[Type, Interpretation] = {}
    for branch in branches:
        for interpretation in nested_resolver.collect_interpretations(branch):
            if interpretation.is_value:
                interpretations_by_type.setdefault(views.get_base_type(interpretation.type), interpretation)
    common = [
        interpretation
        for interpretation in interpretations_by_type.values()
        if interpretation.type.scope is not NULL_SCOPE
    ]
    common = [
        interpretation for interpretation in common if dependents_accept_type(resolver, interpretation.type, node)
    ]
    remaining = [
        interpretation
        for interpretation in interpretations_by_type.values()
        if interpretation.type is not RAISE_EXPRESSION and interpretation not in common
    ]
    if common:
        is_context_dependent = all(
            any(candidate.type.scope is NULL_SCOPE for candidate in nested_resolver.collect_interpretations(branch))
            for branch in branches
        )
        return common + [
            interpretation
            for interpretation in remaining
            if is_context_dependent and interpretation.type.scope is NULL_SCOPE
        ]
    return remaining or list(interpretations_by_type.values()) or create_failure(node)


def resolve_expression_children(resolver: Resolver, interpretation: Interpretation) -> Interpretation | None:
    """Resolve the subexpressions of `interpretation`. Return the uncommitted interpretation of an 'Update prefix."""
    node = interpretation.node
    kind = node.kind
    if kind in node_classes.SINGLE_TOK_NODE:
        if kind == NodeKind.CHAR_LITERAL and interpretation.entity is None:
            interpretation.entity = _resolve_character_literal(resolver, node, interpretation.type)
    elif propagates_expected_type(node):
        _resolve_dependent_expressions(resolver, interpretation)
    elif kind == NodeKind.QUAL_EXPR:
        _resolve_qualified_expression(resolver, node)
    elif kind == NodeKind.ALLOCATOR:
        resolver.resolve_expression(node.f_subpool, ANY_TYPE)
        if node.f_type_or_expr.is_expr:
            resolver.resolve_expression(node.f_type_or_expr, ANY_TYPE)
        else:
            ranges.resolve_subtype_indication(resolver, node.f_type_or_expr)
    elif kind == NodeKind.MEMBERSHIP_EXPR:
        _resolve_membership_test(resolver, node)
    elif kind == NodeKind.QUANTIFIED_EXPR:
        resolver.get_nested_resolver(node, node.f_expr).resolve_expression(node.f_expr, ANY_BOOLEAN)
    elif kind == NodeKind.RAISE_EXPR:
        resolve_raise_operands(resolver, node)
    elif kind == NodeKind.UPDATE_ATTRIBUTE_REF:
        aggregates.resolve_delta_associations(resolver, node.f_values, interpretation.type)
        return resolver.select_interpretation(node.f_prefix, interpretation.type)
    elif kind == NodeKind.PATTERN_BINDING:
        aggregates.resolve_component_value(resolver, node.f_expr, interpretation.type)
        binding = lookup_contexts.get_declared_entity(node.f_decl.f_name, resolver.tables)
        if binding is not None:
            binding.type = interpretation.type
    elif kind == NodeKind.REDUCE_ATTRIBUTE_REF:
        iteration.resolve_reduction(resolver, interpretation)
    elif kind == NodeKind.FORMAT_STRING_LITERAL:
        for chunk in [*node.f_mid_exprs.children, node.f_trailing_expr]:
            resolver.resolve_expression(chunk.f_expr, ANY_TYPE)
    elif (
        interpretation.kind == InterpretationKind.RANGE
        and node.get_field(fields.NAME).get_field(fields.ATTRIBUTE).symbol == "range"
    ):
        ranges.resolve_range(resolver, node.f_name, interpretation.type)
    elif interpretation.kind == InterpretationKind.RANGE:
        ranges.resolve_subtype_indication(resolver, node.f_subtype if kind == NodeKind.DISCRETE_SUBTYPE_NAME else node)
    return None


def _resolve_character_literal(resolver: Resolver, node: Node, character_type: Type) -> Entity | None:
    """Return the literal of `character_type` that `node` denotes. Those of Standard's types have no declaration."""
    structure = views.get_structure(character_type, resolver.context)
    if structure.type_kind != TypeKind.ENUMERATION or views.is_declared_in_standard(structure):
        return None
    literals = primitives.find_primitives(character_type, node.symbol, resolver.context)
    if not literals:
        resolver.report_diagnostic(
            node, DiagnosticCode.TYPE_MISMATCH, f"{views.describe_type(character_type)} has no literal {node.text}"
        )
    return literals[0] if literals else None


def _resolve_qualified_expression(resolver: Resolver, node: Node) -> None:
    resolver.resolve_expression(node.f_suffix, names.resolve_subtype_mark(resolver, node.f_prefix))


def resolve_raise_operands(resolver: Resolver, node: Node) -> None:
    names.resolve_entity_name(resolver, node.f_exception_name, (EntityKind.EXCEPTION,), "an exception")
    resolver.resolve_expression(node.f_error_message, resolver.get_standard_type("string"))


def resolve_selecting_expression(resolver: Resolver, node: Node) -> Type:
    """Resolve `node`, the selecting expression of a case. Its type is discrete, or composite as a GNAT extension."""
    return resolver.resolve_expression(node, ANY_DISCRETE if resolver.accepts_type(ANY_DISCRETE, node) else ANY_TYPE)


def _resolve_dependent_expressions(resolver: Resolver, interpretation: Interpretation) -> None:
    node = interpretation.node
    expected = interpretation.type
    if node.kind == NodeKind.IF_EXPR:
        for part in [node, *node.f_alternatives.children]:
            resolver.resolve_expression(part.f_cond_expr, ANY_BOOLEAN)
    elif node.kind == NodeKind.CASE_EXPR:
        selector_type = resolve_selecting_expression(resolver, node.f_expr)
        for alternative in node.f_cases.children:
            ranges.resolve_choices(resolver, alternative.f_choices, selector_type)
    branches = get_dependent_expressions(node)
    if len(branches) > 1 and expected.scope is NULL_SCOPE:
        common_types = [
            candidate.type
            for candidate in resolver.collect_interpretations(node)
            if compatibility.covers_type(expected, candidate.type, resolver.context)
        ]
        if len(common_types) == 1 and common_types[0].scope is not NULL_SCOPE:
            expected = common_types[0]
    nested_resolver = _get_dependent_resolver(resolver, node)
    branch_types = [nested_resolver.resolve_expression(branch, expected) for branch in branches]
    if len(branches) == 1 or expected.scope is NULL_SCOPE:
        interpretation.type = branch_types[0] if branch_types else UNKNOWN_TYPE
    else:
        interpretation.type = expected
    for alternative in node.get_field(fields.CASES).children:
        resolver.tables.interpretations[alternative] = interpretation


def _resolve_membership_test(resolver: Resolver, node: Node) -> None:
    """Resolve `node`. The tested type is one that the operand and all the choices can have (RM 4.5.2(3))."""
    context = resolver.context
    choices = node.f_membership_exprs
    candidates = [
        candidate
        for choice in [node.f_expr, *choices.children]
        for candidate in ranges.collect_choice_types(resolver, choice)
    ]
    candidates = [compatibility.infer_concatenation_type(candidate, context) for candidate in candidates]
    for tested_type in candidates:
        if tested_type.scope is not NULL_SCOPE and resolver.accepts_type(tested_type, node.f_expr):
            if all(_choice_accepts_type(resolver, tested_type, choice) for choice in choices.children):
                resolver.resolve_expression(node.f_expr, tested_type)
                ranges.resolve_choices(resolver, choices, tested_type)
                return
    # Otherwise all the types are universal, or the operand need only be convertible to a tagged or access type.
    operand_types = ranges.collect_choice_types(resolver, node.f_expr)
    tagged_types = [candidate for candidate in operand_types if views.is_tagged(candidate, context)]
    operand_type = resolver.resolve_expression(node.f_expr, tagged_types[0] if len(tagged_types) == 1 else ANY_TYPE)
    is_convertible = views.is_tagged(operand_type, context) or type_kinds.is_access(
        views.get_type_kind(operand_type, context)
    )
    ranges.resolve_choices(
        resolver, choices, ANY_TYPE if is_convertible or operand_type.type_kind == TypeKind.NULL else operand_type
    )


def _choice_accepts_type(resolver: Resolver, tested_type: Type, choice: Node) -> bool:
    return (
        ranges.range_accepts_type(resolver, tested_type, choice)
        if ranges.is_range(resolver, choice)
        else resolver.accepts_type(tested_type, choice)
    )
