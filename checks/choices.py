"""Legality of the choices of case statements, case expressions and variant parts (RM 5.4, 3.8.1)."""

from adalyze.analysis.queries import nominal_subtypes, static as static_queries
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.model import (
    NULL_SCOPE,
    Builtin,
    EntityKind,
    Inherited,
    Interpretation,
    InterpretationKind,
    SemanticTables,
    Type,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.nominal_subtypes import find_valid_interpretation
from adalyze.analysis.queries.predicates import compute_static_values
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.static import (
    NotStaticError,
    Value,
    collect_predicates,
    compute_base_range,
    evaluate_expression,
    evaluate_range,
    find_declared_constraint,
    require_integer,
    require_interpretation,
)
from adalyze.analysis.queries.types import (
    describe_type,
    get_structure,
    get_subtype_chain,
    get_type_kind,
    is_character,
    is_declared_in_standard,
)
from adalyze.checks.checker import Checker
from adalyze.checks.expressions import may_have_extensions
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

Interval = tuple[int, int]


def check_choices(checker: Checker, node: Node) -> None:
    is_variant = node.is_variant_part
    selector = checker.find_interpretation(node.f_discr_name if is_variant else node.f_expr)
    if selector is None or not selector.is_value:
        return
    if selector.node.kind == NodeKind.CHAR_LITERAL:
        message = f"the type of the selector {selector.node.text} is ambiguous: qualify it"
        checker.report_diagnostic(selector.node, DiagnosticCode.AMBIGUOUS, message)  # RM 8.6(30)
        return
    type_kind = get_type_kind(selector.type, checker.get_lookup_context(node))
    if not type_kinds.is_discrete(type_kind):
        if type_kind != TypeKind.UNKNOWN and not (node.kind == NodeKind.CASE_STMT and may_have_extensions(node)):
            message = f"expected a discrete type, found {describe_type(selector.type)}"
            checker.report_diagnostic(selector.node, DiagnosticCode.TYPE_MISMATCH, message)
        return
    alternatives = (
        node.f_variant if is_variant else node.f_cases if node.kind == NodeKind.CASE_EXPR else node.f_alternatives
    )
    choices = [
        choice for alternative in alternatives.children for choice in alternative.get_field(fields.CHOICES).children
    ]
    covered_intervals: list[tuple[int, int, int]] = []
    has_others = False
    are_all_static = True
    for index, choice in enumerate(choices):
        if choice.kind == NodeKind.OTHERS_DESIGNATOR:
            has_others = True
            if index + 1 < len(choices) or len(choice.parent.children) > 1:
                checker.report_diagnostic(
                    choice, DiagnosticCode.CHOICES, "`others` must stand alone in the last alternative"
                )
            continue
        try:
            covered_intervals.extend(
                [(low, high, index) for low, high in _evaluate_choice(choice, checker.tables) if low <= high]
            )
        except NotStaticError:
            are_all_static = False
            _report_nonstatic_choice(checker, choice)
    covered_intervals.sort()
    diagnostic_count = len(checker.diagnostics)
    _check_overlaps(checker, selector.type, covered_intervals, choices)
    is_error_free = (
        are_all_static and len(checker.diagnostics) == diagnostic_count and not checker.tables.diagnostics.get(node)
    )
    _check_coverage(checker, selector, covered_intervals, choices, is_error_free and not has_others)


def _report_nonstatic_choice(checker: Checker, choice: Node) -> None:
    """Report `choice` only if it names a variable or a dynamic subtype: evaluation fails for some static attributes."""
    subtype = checker.find_denoted_entity(choice) if choice.is_name else None
    if isinstance(subtype, Type) and choice.kind != NodeKind.ATTRIBUTE_REF and _is_dynamic_subtype(subtype):
        checker.report_diagnostic(
            choice, DiagnosticCode.CHOICES, f"a choice must be static, and {quote_node(choice)} is not"
        )
        return
    for name in [choice, *choice.find_descendants(NodeKind.IDENTIFIER)]:
        interpretation = checker.tables.interpretations.get(name)
        if (
            interpretation is not None
            and _denotes_variable(interpretation)
            and name.parent.kind != NodeKind.ATTRIBUTE_REF
        ):
            checker.report_diagnostic(
                name, DiagnosticCode.CHOICES, f"a choice must be static, and {quote_node(name)} is not"
            )
            return


def _is_dynamic_subtype(subtype: Type) -> bool:
    """Return whether `subtype` has a dynamic predicate, or a bound that is the name of a variable."""
    if any(
        predicate.get_field(fields.ID).symbol == "dynamic_predicate" for predicate, _ in collect_predicates(subtype)
    ):
        return True
    for ancestor in get_subtype_chain(subtype):
        bounds = find_declared_constraint(ancestor).get_field(fields.RANGE).f_range
        for bound in [bounds.f_left, bounds.f_right] if bounds.kind == NodeKind.BIN_OP else []:
            interpretation = find_valid_interpretation(bound, ancestor.scope.tables)
            if interpretation is not None and _denotes_variable(interpretation):
                return True
    return False


def _denotes_variable(interpretation: Interpretation) -> bool:
    """Return whether `interpretation` names an object that is neither a constant, a renaming nor a generic actual."""
    entity = interpretation.entity if interpretation.kind == InterpretationKind.VALUE else None
    if entity is None or not entity.is_object:
        return False
    decl = entity.decl
    return (
        decl.get_field(fields.HAS_CONSTANT).kind != NodeKind.CONSTANT_PRESENT
        and not decl.get_field(fields.RENAMING_CLAUSE).is_present
        and (not decl.get_field(fields.MODE).is_present or entity.scope.tables.instance is None)
    )


def _convert_to_interval(bounds: tuple[Value, Value]) -> Interval:
    return require_integer(bounds[0]), require_integer(bounds[1])


def _evaluate_choice(choice: Node, tables: SemanticTables) -> list[Interval]:
    interpretation = require_interpretation(choice, tables)
    if interpretation.is_value:
        value = require_integer(evaluate_expression(choice, tables, {}))
        return [(value, value)]
    interval = _convert_to_interval(evaluate_range(choice, tables, {}))
    subtype_mark = (
        find_valid_interpretation(choice.f_name, tables)
        if choice.get_field(fields.CONSTRAINT).is_present
        else interpretation
    )
    return (
        _filter_by_predicates(interval, subtype_mark.entity)
        if subtype_mark is not None and isinstance(subtype_mark.entity, Type)
        else [interval]
    )


def _filter_by_predicates(interval: Interval, subtype: Type) -> list[Interval]:
    """Return the parts of `interval` whose values satisfy the predicates of `subtype`."""
    if any(ancestor.decl.kind == NodeKind.FORMAL_TYPE_DECL for ancestor in get_subtype_chain(subtype)):
        raise NotStaticError("the subtype is a generic formal")
    if not collect_predicates(subtype):
        return [interval]
    return [(max(low, interval[0]), min(high, interval[1])) for low, high in compute_static_values(subtype)]


def _check_overlaps(
    checker: Checker, subtype: Type, covered_intervals: list[tuple[int, int, int]], choices: list[Node]
) -> None:
    highest_value, highest_index = 0, -1
    for low, high, index in covered_intervals:
        if highest_index >= 0 and low <= highest_value:
            message = f"{_format_value(low, subtype)} is covered twice"
            diagnostic = checker.report_diagnostic(choices[max(index, highest_index)], DiagnosticCode.CHOICES, message)
            diagnostic.notes.append((choices[min(index, highest_index)], "the other choice"))
        if highest_index < 0 or high > highest_value:
            highest_value, highest_index = high, index


def _check_coverage(
    checker: Checker,
    selector: Interpretation,
    covered_intervals: list[tuple[int, int, int]],
    choices: list[Node],
    requires_full_coverage: bool,
) -> None:
    try:
        required_intervals, is_static_subtype = _compute_required_intervals(selector, checker.tables)
    except NotStaticError:
        return
    for low, high, index in covered_intervals if is_static_subtype else []:
        extra_value = _find_first_uncovered([(low, high)], required_intervals)
        if extra_value is not None:
            value_text = _format_value(extra_value, selector.type)
            message = f"{value_text} is not a value of the subtype of {quote_node(selector.node)}"
            checker.report_diagnostic(choices[index], DiagnosticCode.CHOICES, message)
            requires_full_coverage = False
    missing_value = (
        _find_first_uncovered(required_intervals, [(low, high) for low, high, _ in covered_intervals])
        if requires_full_coverage
        else None
    )
    if missing_value is not None:
        checker.report_diagnostic(
            selector.node, DiagnosticCode.CHOICES, f"no choice covers {_format_value(missing_value, selector.type)}"
        )


def _find_first_uncovered(intervals: list[Interval], covering_intervals: list[Interval]) -> int | None:
    """Return the lowest value in `intervals` that is not in `covering_intervals`, or None. Both must be sorted."""
    index = 0
    for low, high in intervals:
        while low <= high:
            while index < len(covering_intervals) and covering_intervals[index][1] < low:
                index += 1
            if index == len(covering_intervals) or covering_intervals[index][0] > low:
                return low
            low = covering_intervals[index][1] + 1
    return None


def _compute_required_intervals(selector: Interpretation, tables: SemanticTables) -> tuple[list[Interval], bool]:
    """Return the intervals that the choices for `selector` must cover (RM 5.4(7-9)).

    The second result is True if they form a static subtype, in which case no choice may cover any other value.
    """
    entity = selector.entity
    if selector.node.kind == NodeKind.PAREN_EXPR:
        return _compute_required_intervals(require_interpretation(selector.node.f_expr, tables), tables)[0], False
    if selector.type.scope is NULL_SCOPE or isinstance(entity, Inherited):
        raise NotStaticError("the subtype is universal or implicit")
    if entity is not None and entity.kind == EntityKind.LOOP_PARAMETER:
        domain = entity.decl.parent.f_iter_expr
        if entity.decl.parent.f_loop_type.kind != NodeKind.ITER_TYPE_IN:
            raise NotStaticError("the loop parameter has the subtype of a component")
        if static_queries.is_static(domain, entity.scope.tables):
            return _evaluate_choice(domain, entity.scope.tables), True
    elif (
        selector.kind
        not in (
            InterpretationKind.OPERATOR,
            InterpretationKind.OPERATOR_NAME,
            InterpretationKind.RANGE,
            InterpretationKind.ATTRIBUTE,
            InterpretationKind.FAILED,
        )
        and selector.node.is_name
    ):
        nominal = nominal_subtypes.get_nominal_subtype(selector, tables)
        is_static = static_queries.is_static(
            nominal.indication.get_field(fields.CONSTRAINT).f_range.f_range, nominal.tables
        )
        if is_static and static_queries.is_static_subtype(nominal.subtype) and not isinstance(entity, Builtin):
            if entity is None or entity.kind != EntityKind.LITERAL:
                return _filter_by_predicates(
                    _convert_to_interval(nominal_subtypes.evaluate_bounds(nominal)), nominal.subtype
                ), True
    return [_convert_to_interval(compute_base_range(selector.type))], False


def _format_value(value: int, subtype: Type) -> str:
    root_type = get_structure(subtype, None)
    literals = root_type.definition.get_field(fields.ENUM_LITERALS).children
    if is_declared_in_standard(root_type) and is_character(root_type, None):
        return f"'{chr(value)}'" if 32 <= value < 127 else f"{describe_type(root_type)}'Val ({value})"
    if 0 <= value < len(literals):
        return literals[value].text
    return str(value) if value.bit_length() < 200 else "a huge value"
