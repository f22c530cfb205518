"""Resolution of `Name (...)`: a call, an indexed component, a slice, a conversion or a member of an entry family."""

from typing import TYPE_CHECKING, final

from adalyze.analysis.core.generics import structural_instances
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Entity, OverloadFilter, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind, create_failure
from adalyze.analysis.core.model.placeholder_types import ANY_TYPE, NO_VALUE, PROCEDURE_CALL, UNKNOWN_TYPE
from adalyze.analysis.core.model.regions import LookupContext
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import complete_contexts, expressions, names, operators, prefixed_views, ranges
from adalyze.analysis.core.scopes import containers, lookup
from adalyze.analysis.core.types import primitives, profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


@final
class ArgumentTypeFilter(OverloadFilter):
    """Filters overloads by the types of the arguments of the name `node`, or of its operands."""

    def __init__(self, resolver: Resolver, node: Node) -> None:
        self.resolver = resolver
        self.node = node

    def get_argument_types(self, position: int, symbol: str) -> list[Type] | None:
        call = self.node.parent
        if operators.find_operator(self.node).is_present:
            arguments = [operand for operand in operators.get_operands(self.node) if operand.is_present]
        else:
            arguments = get_arguments(call) if call.kind == NodeKind.CALL_EXPR and call.f_name == self.node else []
        if position >= len(arguments) or arguments[position].get_field(fields.DESIGNATOR).is_present:
            arguments = [item for item in arguments if symbol and item.get_field(fields.DESIGNATOR).symbol == symbol]
            if not arguments:
                return None
            position = 0
        actual = get_actual_expression(arguments[position])
        if expressions.propagates_expected_type(actual):
            return None
        return [
            interpretation.type
            for interpretation in self.resolver.collect_interpretations(actual)
            if interpretation.is_value
        ]


def find_callable_profile(interpretation: Interpretation) -> Profile | None:
    """Return the profile of `interpretation`, or None if it is not callable."""
    entity = interpretation.entity
    if interpretation.is_callable and entity is not None:
        return profiles.get_profile(entity)
    access_type = interpretation.left
    if (
        interpretation.kind == InterpretationKind.DEREFERENCE
        and access_type is not None
        and access_type.type_kind == TypeKind.ACCESS_SUBPROGRAM
    ):
        return profiles.get_profile(access_type)
    return None


def count_implicit_arguments(interpretation: Interpretation) -> int:
    """Return the number of parameters that the prefix of `interpretation` supplies: 1 for a prefixed view, else 0."""
    return 1 if interpretation.kind == InterpretationKind.PREFIXED else 0


def is_eligible_callee(context: LookupContext, entity: Entity, homonyms: list[Entity]) -> bool:
    """Return whether `entity` is neither hidden by one of `homonyms` nor abstract and nondispatching (RM 6.4(8))."""
    if lookup.is_hidden(context, entity, homonyms):
        return False
    return entity.decl.kind != NodeKind.ABSTRACT_SUBP_DECL or primitives.find_controlling_type(entity) is not None


def get_arguments(call: Node) -> list[Node]:
    """Return the associations of `call`, a call or an attribute reference, or the discrete range of a slice."""
    suffix = call.f_suffix if call.kind == NodeKind.CALL_EXPR else call.f_args
    return suffix.children if (suffix.is_list or not suffix.is_present) else [suffix]


def get_actual_expression(argument: Node) -> Node:
    is_association = argument.kind == NodeKind.PARAM_ASSOC or argument.kind == NodeKind.AGGREGATE_ASSOC
    return argument.f_r_expr if is_association else argument


def get_selector(argument: Node) -> Node:
    """Return the formal's name in a named `argument`, or NULL_NODE. The arguments of GNAT's Super are an aggregate."""
    if argument.kind == NodeKind.AGGREGATE_ASSOC and argument.f_designators.has_children:
        return argument.f_designators.get_child(0)
    return argument.get_field(fields.DESIGNATOR)


def find_formal_index(profile: Profile, argument: Node, position: int) -> int:
    """Return the index in `profile` of the formal parameter for `argument` at `position`, or -1 if there is none."""
    selector = get_selector(argument)
    if not selector.is_present:
        return position if position < profile.parameter_count else -1
    if profile.parameters:
        return profiles.find_parameter_index(profile, selector.symbol)
    # The parameters of the predefined operators, the shift functions and the implicit copy constructor.
    if selector.symbol == "right" or selector.symbol == "amount" or selector.symbol == "from":
        return profile.parameter_count - 1
    return 0 if selector.symbol == "left" or selector.symbol == "value" else -1


def find_mismatch(
    resolver: Resolver, profile: Profile, arguments: list[Node], implicit_count: int, explain: bool = False
) -> str:
    """Return the reason why `arguments` do not match `profile`, or "" if they match.

    The prefix supplies the first `implicit_count` parameters. The reason is detailed only if `explain` is true.
    """
    argument_count = len(arguments) + implicit_count
    if argument_count > profile.parameter_count:
        return "takes fewer arguments"
    if argument_count < profile.required_count and not explain:
        return "takes more arguments"
    supplied_required_count = 1 if implicit_count and not profile.optional[0] else 0
    positional_count = implicit_count
    for position, argument in enumerate(arguments):
        index = find_formal_index(profile, argument, position + implicit_count)
        if not get_selector(argument).is_present:
            positional_count += 1
        elif index < positional_count:
            return (
                f"has no further parameter {names.quote_node(get_selector(argument))}"
                if explain
                else "no such parameter"
            )
        expected = profiles.get_parameter_type(profile, index)
        if not resolver.accepts_type(expected, get_actual_expression(argument)):
            if not explain:
                return "another type"
            expected_description, actual_description = containers.describe_distinct_types(
                expected, resolver.collect_interpretations(get_actual_expression(argument))[0].type
            )
            quoted_actual = names.quote_node(get_actual_expression(argument))
            return f"expects {expected_description} for {quoted_actual}, found {actual_description}"
        if not profile.optional[index]:
            supplied_required_count += 1
    return "" if supplied_required_count == profile.required_count else "takes more arguments"


def collect_call_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    prefixes = resolver.collect_interpretations(node.f_name)
    if prefixes[0].kind == InterpretationKind.FAILED:
        return create_failure(node)
    arguments = get_arguments(node)
    if _has_label_argument(resolver, node, arguments):
        return [Interpretation(node, InterpretationKind.VALUE, prefix.type, None, prefix) for prefix in prefixes]
    homonyms = [prefix.entity for prefix in prefixes if prefix.entity is not None]
    interpretations: list[Interpretation] = []
    for prefix in prefixes:
        profile = None if prefix.through_reference else find_callable_profile(prefix)
        if profile is not None:
            _add_call_interpretation(resolver, node, prefix, profile, homonyms, interpretations)
        if prefix.is_value:
            _add_indexing_interpretations(resolver, node, prefix, interpretations)
        elif prefix.kind == InterpretationKind.OPERATOR_NAME:
            operators.add_function_call_interpretations(resolver, node, prefix, homonyms, interpretations)
    target_subtype = prefixes[0].entity
    if (
        not interpretations
        and isinstance(target_subtype, Type)
        and len(arguments) == 1
        and arguments[0].kind == NodeKind.PARAM_ASSOC
    ):
        return [Interpretation(node, InterpretationKind.CONVERSION, target_subtype, None, prefixes[0])]
    if not interpretations and target_subtype is not None and target_subtype.is_generic:
        instance = structural_instances.find_structural_instance(node, resolver.context)
        if instance is not None and instance.kind == EntityKind.PACKAGE:
            return [Interpretation(node, InterpretationKind.NAME, NO_VALUE, instance, prefixes[0])]
        if instance is not None:
            return [names.interpret_callable(resolver, node, InterpretationKind.CALLABLE, instance, [], prefixes[0])]
    if len(interpretations) > 1:
        return _apply_gnat_preferences(resolver, interpretations, arguments)
    return interpretations or _report_no_match(resolver, node, prefixes, homonyms)


def _has_label_argument(resolver: Resolver, node: Node, arguments: list[Node]) -> bool:
    """Whether `node` is SPARK's `X'At (Label)` or `X'Loop_Entry (Loop_Name)`, and not an indexed component."""
    name = node.f_name
    if name.kind != NodeKind.ATTRIBUTE_REF or len(arguments) != 1:
        return False
    if name.f_attribute.symbol != "loop_entry":
        return name.f_attribute.symbol == "at"
    entity = resolver.collect_interpretations(get_actual_expression(arguments[0]))[0].entity
    return entity is not None and entity.kind == EntityKind.STATEMENT


def _apply_gnat_preferences(
    resolver: Resolver, interpretations: list[Interpretation], arguments: list[Node]
) -> list[Interpretation]:
    """Return `interpretations` without those that GNAT discards where RM 8.6(28-31) makes the name ambiguous."""
    last = interpretations[-1]
    if all(
        (candidate.kind == InterpretationKind.INDEX or candidate.kind == InterpretationKind.SLICE)
        and candidate.left is last.left
        and candidate.prefix is not None
        and candidate.prefix.kind == InterpretationKind.PREFIXED
        for candidate in interpretations
    ):
        return [last]  # Prefixed calls that return an array and an access to it: the earliest declaration wins.
    return [
        candidate for candidate in interpretations if not _has_mode_mismatch(resolver, candidate, arguments)
    ] or interpretations


def _has_mode_mismatch(resolver: Resolver, call: Interpretation, arguments: list[Node]) -> bool:
    """Whether an argument `P'Access` of `call` is not mode conformant with the type of its formal (RM 3.10.2(32))."""
    if call.kind != InterpretationKind.CALL or call.entity is None or call.prefix is None:
        return False
    profile = profiles.get_profile(call.entity)
    for position, argument in enumerate(arguments):
        actual = get_actual_expression(argument)
        index = find_formal_index(profile, argument, position + count_implicit_arguments(call.prefix))
        if actual.kind != NodeKind.ATTRIBUTE_REF or index < 0:
            continue
        expected = views.get_structure(profiles.get_parameter_type(profile, index), resolver.context)
        if expected.type_kind == TypeKind.ACCESS_SUBPROGRAM and not any(
            candidate.type.type_kind != TypeKind.SUBPROGRAM_ACCESS
            or _get_modes(candidate.type)[candidate.type.position :] == _get_modes(expected)
            for candidate in resolver.collect_interpretations(actual)
        ):
            return True
    return False


def _get_modes(access_type: Type) -> list[NodeKind]:
    modes = [parameter.decl.f_mode.kind for parameter in profiles.get_profile(access_type).parameters]
    return [NodeKind.MODE_IN if mode == NodeKind.MODE_DEFAULT else mode for mode in modes]


def _add_call_interpretation(
    resolver: Resolver,
    node: Node,
    prefix: Interpretation,
    profile: Profile,
    homonyms: list[Entity],
    interpretations: list[Interpretation],
) -> None:
    arguments = get_arguments(node)
    entity = prefix.entity
    if profile.family.is_present and prefix.kind != InterpretationKind.FAMILY:
        if len(arguments) == 1 and resolver.accepts_type(
            get_family_index_type(profile), get_actual_expression(arguments[0])
        ):
            result_type = PROCEDURE_CALL if profile.required_count == 0 else NO_VALUE
            interpretations.append(Interpretation(node, InterpretationKind.FAMILY, result_type, entity, prefix))
    elif not find_mismatch(resolver, profile, arguments, count_implicit_arguments(prefix)):
        if entity is None or is_eligible_callee(resolver.context, entity, homonyms):
            interpretation_kind = InterpretationKind.INDIRECT_CALL if entity is None else InterpretationKind.CALL
            interpretation = Interpretation(
                node, interpretation_kind, profiles.get_result_type(profile), entity, prefix
            )
            interpretation.left = prefix.left
            interpretations.append(interpretation)


def get_family_index_type(profile: Profile) -> Type:
    return complete_contexts.get_range_type(profile.family, profile.scope.tables)


def _add_indexing_interpretations(
    resolver: Resolver, node: Node, prefix: Interpretation, interpretations: list[Interpretation]
) -> None:
    context = resolver.context
    arguments = get_arguments(node)
    indexed_type = views.get_dereferenced_type(prefix.type, context)
    structure = views.get_structure(indexed_type, context)
    interpretation_kind = InterpretationKind.INDEX
    if structure.type_kind == TypeKind.ARRAY:
        index_types = views.get_index_types(structure)
        if len(index_types) != len(arguments):
            return
        if len(index_types) == 1 and ranges.range_accepts_type(
            resolver, index_types[0], get_actual_expression(arguments[0])
        ):
            interpretation_kind = InterpretationKind.SLICE
        else:
            for index, argument in enumerate(arguments):
                if get_selector(argument).is_present or not resolver.accepts_type(
                    index_types[index], get_actual_expression(argument)
                ):
                    return
        result_type = (
            indexed_type if interpretation_kind == InterpretationKind.SLICE else views.get_referenced_type(structure)
        )
    elif structure.type_kind == TypeKind.ACCESS_SUBPROGRAM and indexed_type is prefix.type:
        if find_mismatch(resolver, profiles.get_profile(structure), arguments, 0):
            return
        interpretation_kind = InterpretationKind.INDIRECT_CALL
        result_type = profiles.get_result_type(profiles.get_profile(structure))
    elif structure.type_kind == TypeKind.UNKNOWN:
        resolver.report_diagnostic(
            node, DiagnosticCode.CONSEQUENCE, f"the type of {names.quote_node(prefix.node)} is unknown"
        )
        interpretations.append(Interpretation(node, InterpretationKind.FAILED, UNKNOWN_TYPE, None, prefix))
        return
    else:
        _add_generalized_indexing_interpretations(resolver, node, prefix, indexed_type, interpretations)
        return
    interpretation = Interpretation(node, interpretation_kind, result_type, None, prefix)
    interpretation.left = structure
    interpretations.append(interpretation)


def _add_generalized_indexing_interpretations(
    resolver: Resolver, node: Node, prefix: Interpretation, indexed_type: Type, interpretations: list[Interpretation]
) -> None:
    """Interpret `node` as a call of Constant_Indexing, or of Variable_Indexing if it must be a variable (RM 4.1.6)."""
    aspect_symbols = ["constant_indexing", "variable_indexing"]
    if _requires_variable(node):
        aspect_symbols.reverse()
    initial_count = len(interpretations)
    for symbol in aspect_symbols:
        for aspect in views.find_type_aspects(indexed_type, symbol)[:1]:
            functions = prefixed_views.find_prefixed_operations(resolver.context, indexed_type, aspect.value.symbol)
            for function in functions:
                profile = profiles.get_profile(function)
                if profile.is_function and not find_mismatch(resolver, profile, get_arguments(node), 1):
                    if is_eligible_callee(resolver.context, function, functions):
                        interpretations.append(
                            Interpretation(
                                node, InterpretationKind.USER_INDEX, profiles.get_result_type(profile), function, prefix
                            )
                        )
        if len(interpretations) > initial_count:
            return


def _requires_variable(name: Node) -> bool:
    parent = name.parent
    while parent.get_field(fields.PREFIX) == name or (parent.kind == NodeKind.CALL_EXPR and parent.f_name == name):
        name = parent
        parent = name.parent
    return parent.get_field(fields.DEST) == name or parent.kind == NodeKind.RENAMING_CLAUSE


def _report_no_match(
    resolver: Resolver, node: Node, prefixes: list[Interpretation], homonyms: list[Entity]
) -> list[Interpretation]:
    arguments = get_arguments(node)
    reasons: list[tuple[Entity, str]] = []
    for prefix in prefixes:
        profile = find_callable_profile(prefix)
        entity = prefix.entity
        if profile is not None and entity is not None and not lookup.is_hidden(resolver.context, entity, homonyms):
            reasons.append(
                (
                    entity,
                    find_mismatch(resolver, profile, arguments, count_implicit_arguments(prefix), True)
                    or "is abstract",
                )
            )
    name = names.quote_node(node.f_name)
    if len(reasons) == 1:
        message = f"the arguments do not match {name}, which {reasons[0][1]}"
    elif reasons or prefixes[-1].kind == InterpretationKind.OPERATOR_NAME:
        message = f"no {name} matches these arguments"
    else:
        message = f"{name} cannot be called or indexed with these arguments"
    resolver.report_diagnostic(node, DiagnosticCode.NO_MATCH, message).candidates = reasons
    failed = Interpretation(node, InterpretationKind.FAILED, UNKNOWN_TYPE)
    failed.candidates = [entity for entity, _ in reasons]
    return [failed]


def resolve_call_children(resolver: Resolver, interpretation: Interpretation) -> Interpretation | None:
    arguments = get_arguments(interpretation.node)
    interpretation_kind = interpretation.kind
    prefix = resolver.select_prefix(interpretation)
    entity = interpretation.entity
    structure = interpretation.left
    if interpretation_kind == InterpretationKind.OPERATOR:
        operators.resolve_operator_function_call(resolver, interpretation)
    elif interpretation_kind == InterpretationKind.VALUE:
        names.resolve_entity_name(
            resolver, get_actual_expression(arguments[0]), (EntityKind.STATEMENT, EntityKind.LABEL), "a label"
        )
    elif interpretation_kind == InterpretationKind.NAME or interpretation_kind == InterpretationKind.CALLABLE:
        structural_instances.resolve_actuals(resolver, interpretation.node)
    elif interpretation_kind == InterpretationKind.CONVERSION:
        resolver.resolve_expression(get_actual_expression(arguments[0]), ANY_TYPE)
    elif interpretation_kind == InterpretationKind.FAMILY and entity is not None:
        resolver.resolve_expression(
            get_actual_expression(arguments[0]), get_family_index_type(profiles.get_profile(entity))
        )
    elif interpretation_kind == InterpretationKind.CALL and entity is not None and prefix is not None:
        resolve_arguments(resolver, profiles.get_profile(entity), arguments, count_implicit_arguments(prefix))
        prefix.type = interpretation.type
    elif interpretation_kind == InterpretationKind.USER_INDEX and entity is not None:
        resolve_arguments(resolver, profiles.get_profile(entity), arguments, 1)
    elif interpretation_kind == InterpretationKind.INDIRECT_CALL and structure is not None:
        resolve_arguments(resolver, profiles.get_profile(structure), arguments, 0)
    elif interpretation_kind == InterpretationKind.SLICE and structure is not None:
        ranges.resolve_range(resolver, get_actual_expression(arguments[0]), views.get_index_types(structure)[0])
    elif interpretation_kind == InterpretationKind.INDEX and structure is not None:
        for index, argument in enumerate(arguments):
            resolver.resolve_expression(get_actual_expression(argument), views.get_index_types(structure)[index])
    else:
        _resolve_failed_call_arguments(resolver, interpretation, prefix)
    return prefix


def resolve_arguments(resolver: Resolver, profile: Profile, arguments: list[Node], implicit_count: int) -> None:
    """Resolve `arguments` against `profile`. A mismatched argument has already been reported with the call."""
    for position, argument in enumerate(arguments):
        index = find_formal_index(profile, argument, position + implicit_count)
        if get_selector(argument).is_present and 0 <= index < len(profile.parameters):
            resolver.record_entity(get_selector(argument), profile.parameters[index])
        expected = UNKNOWN_TYPE if index < 0 else profiles.get_parameter_type(profile, index)
        actual = get_actual_expression(argument)
        resolver.resolve_expression(actual, expected if resolver.accepts_type(expected, actual) else UNKNOWN_TYPE)


def _resolve_failed_call_arguments(resolver: Resolver, failed: Interpretation, prefix: Interpretation | None) -> None:
    arguments = get_arguments(failed.node)
    profile = None if prefix is None else find_callable_profile(prefix)
    if prefix is not None and profile is not None:
        resolve_arguments(resolver, profile, arguments, count_implicit_arguments(prefix))
        return
    if prefix is not None and prefix.kind == InterpretationKind.FAILED and failed.candidates:
        prefix.candidates = failed.candidates
    for argument in arguments:
        resolver.resolve_expression(get_actual_expression(argument), UNKNOWN_TYPE)
