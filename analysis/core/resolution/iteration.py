"""Loop parameters, iterators and reductions (RM 5.5, 5.5.2, 4.5.10)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Type
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind, create_failure
from adalyze.analysis.core.model.placeholder_types import ANY_DISCRETE, ANY_TYPE, UNIVERSAL_INTEGER, UNKNOWN_TYPE
from adalyze.analysis.core.model.regions import NULL_SCOPE, LookupContext
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import aggregates, aspects, calls, names, ranges
from adalyze.analysis.core.scopes import lookup_contexts
from adalyze.analysis.core.types import compatibility, profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def resolve_loop_specification(resolver: Resolver, spec: Node, index_type: Type) -> None:
    """Resolve the iteration domain of `spec`, and set the type of its loop parameter."""
    domain = spec.f_iter_expr
    if domain.kind == NodeKind.ALTERNATIVES_LIST:
        ranges.resolve_choices(resolver, domain, index_type)
        parameter_type = index_type
    elif spec.f_loop_type.kind == NodeKind.ITER_TYPE_OF:
        parameter_type = _resolve_container(resolver, domain)
    elif ranges.is_range(resolver, domain):
        parameter_type = ranges.resolve_range(resolver, domain, index_type)
    else:
        parameter_type = _resolve_iterator(resolver, domain, index_type)
    indication = spec.f_var_decl.f_id_type
    if indication.is_present:
        parameter_type = ranges.resolve_subtype_indication(resolver, indication)
    parameter = resolver.context.scope.entities.get(spec.f_var_decl.f_id)
    if parameter is not None:
        parameter.type = parameter_type


def resolve_chunk_specification(resolver: Resolver, node: Node) -> None:
    """Resolve the number of chunks of the parallel construct `node` (RM 5.5(3.1)), if it specifies one."""
    if node.get_field(fields.CHUNK_SPEC).is_expr:
        resolver.resolve_expression(node.f_chunk_spec, UNIVERSAL_INTEGER)


def _resolve_iterator(resolver: Resolver, domain: Node, index_type: Type) -> Type:
    for interpretation in resolver.collect_interpretations(domain):
        cursor = _find_cursor_type(resolver.context, interpretation.type) if interpretation.is_value else None
        if cursor is not None:
            resolver.resolve_expression(domain, interpretation.type)
            return cursor
    if index_type is not ANY_DISCRETE:
        resolver.resolve_expression(domain, index_type)  # A single choice of an array aggregate.
        return index_type
    return _report_not_iterable(resolver, domain, "a range or an iterator")


def _report_not_iterable(resolver: Resolver, domain: Node, expected_description: str) -> Type:
    if views.get_type_kind(resolver.resolve_expression(domain, UNKNOWN_TYPE), resolver.context) != TypeKind.UNKNOWN:
        resolver.report_diagnostic(
            domain, DiagnosticCode.TYPE_MISMATCH, f"{names.quote_node(domain)} is not {expected_description}"
        )
    return UNKNOWN_TYPE


def _find_cursor_type(context: LookupContext, iterator: Type) -> Type | None:
    for ancestor in views.get_visible_ancestors(iterator, None):
        formals = ancestor.scope.previous
        if ancestor.symbol == "forward_iterator" and formals is not None:
            cursor = formals.names.get("cursor")
            if cursor is not None and isinstance(cursor[0], Type):
                return cursor[0]
    return _find_iterable_result_type(iterator, "first")


def _find_iterable_result_type(container: Type, operation_name: str) -> Type | None:
    """Return the result type of the function `operation_name` in GNAT's Iterable aspect of `container`, or None."""
    for aspect in views.find_type_aspects(container, "iterable"):
        for association in aspect.value.f_assocs.children:
            if [selector.symbol for selector in association.f_designators.children] == [operation_name]:
                function = aspects.find_aspect_operation(association.f_r_expr.symbol, aspect.owner, operation_name)
                if function is not None:
                    return profiles.get_result_type(profiles.get_profile(function))
    return None


def find_element_type(context: LookupContext, container: Type) -> Type | None:
    container = views.get_dereferenced_type(compatibility.infer_concatenation_type(container, context), context)
    structure = views.get_structure(container, context)
    if structure.type_kind == TypeKind.ARRAY:
        return views.get_referenced_type(structure)
    for aspect in views.find_type_aspects(container, "iterator_element"):
        return views.lookup_subtype_mark(
            aspect.value, lookup_contexts.get_lookup_context(aspect.value, aspect.owner.scope.tables)
        )
    reference_type = _find_iterable_result_type(container, "constant_reference")
    if reference_type is not None:
        return views.find_designated_subtype(reference_type, context)
    return _find_iterable_result_type(container, "element")


def _resolve_container(resolver: Resolver, domain: Node) -> Type:
    context = resolver.context
    interpretations = resolver.collect_interpretations(domain)
    acceptable = [
        interpretation
        for interpretation in interpretations
        if interpretation.is_value and find_element_type(context, interpretation.type) is not None
    ]
    if not acceptable:
        return _report_not_iterable(resolver, domain, "an array or a container")
    container = compatibility.infer_concatenation_type(
        resolver.disambiguate_overloads(domain, acceptable, ANY_TYPE).type, context
    )
    resolver.resolve_expression(domain, container)
    return find_element_type(context, container) or UNKNOWN_TYPE


def _get_reduction_arguments(node: Node) -> tuple[Node, Node]:
    arguments = [calls.get_actual_expression(argument) for argument in calls.get_arguments(node)]
    return (arguments[0], arguments[1]) if len(arguments) >= 2 else (NULL_NODE, NULL_NODE)


def collect_reduction_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    """Return an interpretation for each type of the initial value of `node`. The context selects the accumulator's."""
    initial_value = _get_reduction_arguments(node)[1]
    interpretations = [
        Interpretation(node, InterpretationKind.VALUE, interpretation.type)
        for interpretation in resolver.collect_interpretations(initial_value)
        if interpretation.is_value
    ]
    return interpretations or create_failure(node)


def resolve_reduction(resolver: Resolver, interpretation: Interpretation) -> None:
    node = interpretation.node
    reducer, initial_value = _get_reduction_arguments(node)
    sequence = node.f_prefix.get_field(fields.ITER_ASSOC)
    resolve_chunk_specification(resolver, node.f_prefix)
    nested_resolver = aggregates.prepare_association_resolver(resolver, sequence, ANY_DISCRETE)
    if sequence.is_present:
        value_types = [
            candidate.type
            for candidate in nested_resolver.collect_interpretations(sequence.f_r_expr)
            if candidate.is_value
        ]
    else:
        resolver.tables.program.increment_depth(node)  # The prefix can be another reduction.
        value_types = [_resolve_container(resolver, node.f_prefix)]
        resolver.tables.program.decrement_depth()
    expected = interpretation.expected or ANY_TYPE
    concrete_types = [
        candidate_type
        for candidate_type in [expected, interpretation.type, *value_types]
        if candidate_type.scope is not NULL_SCOPE
    ]
    accumulator_type = interpretation.type = concrete_types[0] if concrete_types else interpretation.type
    value_type = (
        _resolve_reducer(resolver, reducer, accumulator_type, value_types) if reducer.is_present else UNKNOWN_TYPE
    )
    resolver.resolve_expression(initial_value, accumulator_type)
    nested_resolver.resolve_expression(sequence.f_r_expr, value_type)


def _resolve_reducer(resolver: Resolver, reducer: Node, accumulator_type: Type, value_types: list[Type]) -> Type:
    """Resolve the subprogram name `reducer`, and return the type of the values that it takes."""
    context = resolver.context
    interpretations = names.collect_name_interpretations(resolver, reducer)
    for interpretation in interpretations:
        profile = calls.find_callable_profile(interpretation)
        if profile is not None and profile.parameter_count == 2:
            first_type, second_type = profiles.get_parameter_type(profile, 0), profiles.get_parameter_type(profile, 1)
            if compatibility.covers_type(first_type, accumulator_type, context):
                if any(compatibility.covers_type(second_type, value_type, context) for value_type in value_types):
                    names.commit_as_name(resolver, interpretation)
                    return second_type
    is_same_type = not value_types or any(
        compatibility.covers_type(accumulator_type, value_type, context) for value_type in value_types
    )
    value_type = accumulator_type if is_same_type else value_types[0]
    names.resolve_subprogram_name(
        resolver, reducer, profiles.create_builtin_profile([accumulator_type, value_type], accumulator_type)
    )
    return value_type
