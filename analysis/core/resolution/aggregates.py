"""Array, container and delta aggregates (RM 4.3.3 to 4.3.5). The context determines the type of each."""

from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Profile, Type
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.placeholder_types import ANY_DISCRETE, UNKNOWN_TYPE
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import aspects, complete_contexts, ranges, record_aggregates
from adalyze.analysis.core.types import profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver

INSERTION_OPERATIONS: Final = ("add_unnamed", "add_named", "assign_indexed")


def resolve_aggregate(resolver: Resolver, node: Node, subtype: Type) -> None:
    structure = views.get_structure(subtype, resolver.context)
    if node.is_delta_aggregate:
        resolver.resolve_expression(node.f_ancestor_expr, subtype)
        resolve_delta_associations(resolver, node, subtype)
    elif structure.type_kind == TypeKind.ARRAY:
        _resolve_array_aggregate(resolver, node, subtype, structure, 0)
    elif node.kind == NodeKind.BRACKET_AGGREGATE and views.find_type_aspects(subtype, "aggregate"):
        _resolve_container_aggregate(resolver, node, subtype)
    elif type_kinds.is_placeholder(structure.type_kind):
        _resolve_untyped_aggregate(resolver, node, structure)
    else:
        record_aggregates.resolve_record_aggregate(resolver, node, subtype)


def _resolve_untyped_aggregate(resolver: Resolver, node: Node, structure: Type) -> None:
    """Resolve only the expressions of `node`: without a type, a choice may be a component name or a value."""
    is_unknown = (
        structure.type_kind == TypeKind.UNKNOWN
        or len(resolver.diagnostics) > 0
        or resolver.tables.interpretations[node].expected is UNKNOWN_TYPE
    )
    resolver.report_diagnostic(
        node,
        DiagnosticCode.CONSEQUENCE if is_unknown else DiagnosticCode.AMBIGUOUS,
        "nothing gives this aggregate a type",
    )
    resolver.resolve_expression(node.f_ancestor_expr, UNKNOWN_TYPE)
    for association in node.f_assocs.children:
        prepare_association_resolver(resolver, association, UNKNOWN_TYPE).resolve_expression(
            association.f_r_expr, UNKNOWN_TYPE
        )


def prepare_association_resolver(resolver: Resolver, association: Node, index_type: Type) -> Resolver:
    """Return the resolver for the expression of `association`, with its loop parameter, if any, in scope."""
    if association.kind != NodeKind.ITERATED_ASSOC:
        return resolver
    complete_contexts.resolve_association_iterator(association.f_spec, resolver.tables, index_type)
    key = association.f_key_expr
    return resolver.get_nested_resolver(association, key if key.is_present else association.f_r_expr)


def resolve_component_value(resolver: Resolver, value: Node, expected: Type) -> None:
    """Resolve `value`, a component of an aggregate. In a case pattern (a GNAT extension), it can be a subtype."""
    if ranges.is_range(resolver, value) and _is_in_case_pattern(value):
        ranges.resolve_range(resolver, value, expected)
    else:
        resolver.resolve_expression(value, expected)


def _is_in_case_pattern(node: Node) -> bool:
    while node.is_present and node.kind != NodeKind.ALTERNATIVES_LIST:
        node = node.parent
    return node.parent.is_case_stmt_alternative


def _resolve_array_aggregate(resolver: Resolver, node: Node, subtype: Type, structure: Type, dimension: int) -> None:
    index_types = views.get_index_types(structure)
    for association in node.f_assocs.children:
        ranges.resolve_choices(resolver, association.get_field(fields.DESIGNATORS), index_types[dimension])
        nested_resolver = prepare_association_resolver(resolver, association, index_types[dimension])
        value = association.f_r_expr
        if dimension + 1 == len(index_types):
            resolve_component_value(nested_resolver, value, views.get_referenced_type(structure))
        elif value.is_aggregate or value.kind == NodeKind.STRING_LITERAL:
            interpretation = nested_resolver.tables.interpretations[value] = Interpretation(
                value, InterpretationKind.VALUE, subtype
            )
            interpretation.left = structure  # Marks a subaggregate.
            _resolve_array_aggregate(nested_resolver, value, subtype, structure, dimension + 1)
        elif value.kind != NodeKind.BOX_EXPR:
            nested_resolver.report_diagnostic(
                value, DiagnosticCode.TYPE_MISMATCH, "expected a subaggregate for the next dimension"
            )
            nested_resolver.resolve_expression(value, UNKNOWN_TYPE)


def _resolve_container_aggregate(resolver: Resolver, node: Node, subtype: Type) -> None:
    key_type = element_type = UNKNOWN_TYPE
    aspect = views.find_type_aspects(subtype, "aggregate")[0]
    for operation in aspect.value.f_assocs.children:
        operation_name = "".join([selector.symbol for selector in operation.f_designators.children])
        if operation_name in INSERTION_OPERATIONS:
            procedure = aspects.find_aspect_operation(operation.f_r_expr.symbol, aspect.owner, operation_name)
            if procedure is not None:
                profile = profiles.get_profile(procedure)
                element_type = profiles.get_parameter_type(profile, profile.parameter_count - 1)
                key_type = profiles.get_parameter_type(profile, 1) if profile.parameter_count == 3 else key_type
    for association in node.f_assocs.children:
        ranges.resolve_choices(resolver, association.get_field(fields.DESIGNATORS), key_type)
        is_keyed = not association.get_field(fields.KEY_EXPR).is_present and type_kinds.is_discrete(
            views.get_type_kind(key_type, resolver.context)
        )
        index_type = key_type if is_keyed and _iterates_over_keys(resolver, association, key_type) else ANY_DISCRETE
        nested_resolver = prepare_association_resolver(resolver, association, index_type)
        nested_resolver.resolve_expression(association.get_field(fields.KEY_EXPR), key_type)
        nested_resolver.resolve_expression(association.f_r_expr, element_type)


def _iterates_over_keys(resolver: Resolver, association: Node, key_type: Type) -> bool:
    domain = association.get_field(fields.SPEC).f_iter_expr
    return domain.is_present and ranges.range_accepts_type(resolver.create_speculative_resolver(), key_type, domain)


def is_insertion_profile(profile: Profile, container: Type, operation_name: str) -> bool:
    """Whether `profile` suits `operation_name`, one of INSERTION_OPERATIONS, for `container` (RM 4.3.5(4-7))."""
    parameter_count = 2 if operation_name == "add_unnamed" else 3
    if profile.parameter_count != parameter_count or profile.is_function:
        return False
    if operation_name == "assign_indexed":
        index_kind = views.get_type_kind(profiles.get_parameter_type(profile, 1), None)
        if not type_kinds.is_discrete(index_kind) and index_kind != TypeKind.UNKNOWN:
            return False
    base = views.get_base_type(container)
    first_type, last_type = (
        profiles.get_parameter_type(profile, 0),
        profiles.get_parameter_type(profile, parameter_count - 1),
    )
    return views.get_specific_type(first_type) is base and views.get_specific_type(last_type) is not base


def resolve_delta_associations(resolver: Resolver, node: Node, subtype: Type) -> None:
    """Resolve the associations of `node`, a delta aggregate or the argument of GNAT's 'Update."""
    structure = views.get_structure(subtype, resolver.context)
    index_type = views.get_index_types(structure)[0] if structure.type_kind == TypeKind.ARRAY else UNKNOWN_TYPE
    for association in node.f_assocs.children:
        expected = views.get_referenced_type(structure) if structure.type_kind == TypeKind.ARRAY else UNKNOWN_TYPE
        for choice in association.f_designators.children:
            expected = _resolve_delta_choice(resolver, choice, subtype)
        prepare_association_resolver(resolver, association, index_type).resolve_expression(
            association.f_r_expr, expected
        )


def _resolve_delta_choice(resolver: Resolver, choice: Node, current_type: Type) -> Type:
    """Resolve `choice` and return the type of the component that it selects. GNAT also allows a subcomponent."""
    structure = views.get_structure(current_type, resolver.context)
    steps = [choice]
    if structure.type_kind != TypeKind.ARRAY or _starts_with_index(choice):
        while _find_choice_prefix(steps[-1]).is_present:
            steps.append(_find_choice_prefix(steps[-1]))
    for step in reversed(steps):
        structure = views.get_structure(current_type, resolver.context)
        if structure.type_kind == TypeKind.ARRAY:
            index_types = views.get_index_types(structure)
            is_nested = len(steps) > 1 or step.kind == NodeKind.ARRAY_SUBCOMPONENT_CHOICE_NAME
            index_expressions = _get_index_expressions(step.f_suffix if is_nested else step, len(index_types))
            for index_type, value in zip(index_types, index_expressions, strict=False):
                if ranges.is_range(resolver, value):
                    ranges.resolve_range(resolver, value, index_type)
                else:
                    resolver.resolve_expression(value, index_type)
            current_type = views.get_referenced_type(structure)
        else:
            component = record_aggregates.resolve_component_selector(resolver, step, current_type)
            current_type = UNKNOWN_TYPE if component is None else views.get_nominal_subtype(component)
    return current_type


def _get_index_expressions(node: Node, dimension_count: int) -> list[Node]:
    if node.kind == NodeKind.ASSOC_LIST or (dimension_count > 1 and node.kind == NodeKind.AGGREGATE):
        return [
            association.f_r_expr
            for association in (node if node.kind == NodeKind.ASSOC_LIST else node.f_assocs).children
        ]
    return [node]


def _find_choice_prefix(step: Node) -> Node:
    if step.kind == NodeKind.DOTTED_NAME:
        return step.f_prefix
    return (
        step.f_name
        if step.kind == NodeKind.CALL_EXPR or step.kind == NodeKind.ARRAY_SUBCOMPONENT_CHOICE_NAME
        else NULL_NODE
    )


def _starts_with_index(choice: Node) -> bool:
    while _find_choice_prefix(choice).is_present:
        choice = _find_choice_prefix(choice)
    return choice.kind == NodeKind.ARRAY_SUBCOMPONENT_CHOICE_NAME
