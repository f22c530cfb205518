"""Overload resolution of operations, among declared and predefined operators (RM 4.5, 6.6)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Builtin, Entity, OverloadFilter, Type
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind, create_failure
from adalyze.analysis.core.model.placeholder_types import (
    ANY_BOOLEAN,
    ANY_TYPE,
    NO_VALUE,
    UNIVERSAL_FIXED,
    UNIVERSAL_INTEGER,
    UNIVERSAL_REAL,
    UNKNOWN_TYPE,
)
from adalyze.analysis.core.model.regions import (
    NULL_SCOPE,
    LookupContext,
)
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, operator_visibility, predefined_operators, prefixed_views
from adalyze.analysis.core.scopes import lookup
from adalyze.analysis.core.types import components, profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def collect_operator_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    if node.kind == NodeKind.CONCAT_OP:
        _collect_preceding_operations(resolver, node.f_other_operands.get_child(-1))
    elif node.kind == NodeKind.CONCAT_OPERAND:
        _collect_preceding_operations(resolver, node)
    left, right = get_operands(node)
    return _collect_operation_interpretations(resolver, node, find_operator(node).symbol, left, right)


def _collect_preceding_operations(resolver: Resolver, concat_operand: Node) -> None:
    """Collect the operations before `concat_operand` from left to right, so that a long chain needs no recursion."""
    pending: list[Node] = []
    concat_operand = concat_operand.previous_item
    while concat_operand.is_present and concat_operand not in resolver.collected:
        pending.append(concat_operand)
        concat_operand = concat_operand.previous_item
    for operand in reversed(pending):
        resolver.collect_interpretations(_get_last_operation(operand))


def get_operands(node: Node) -> tuple[Node, Node]:
    """Return the left operand of `node` (NULL_NODE for a unary operator) and its right operand.

    A ConcatOperand stands for the concatenation that ends with it. The tree of `A & B + C` has the operand `B + C`, as
    Libadalang's does, but the operators associate to the left (RM 4.5(8)): the left operand of `+` is `A & B`.
    """
    kind = node.kind
    if kind == NodeKind.UN_OP:
        return NULL_NODE, node.f_expr
    if kind == NodeKind.CALL_EXPR:
        arguments = calls.get_arguments(node)
        if len(arguments) == 1:
            return NULL_NODE, calls.get_actual_expression(arguments[0])
        first, second = calls.get_actual_expression(arguments[0]), calls.get_actual_expression(arguments[1])
        return (second, first) if arguments[0].f_designator.symbol == "right" else (first, second)
    if kind == NodeKind.CONCAT_OP:
        return get_operands(_get_last_operation(node.f_other_operands.get_child(-1)))
    if kind == NodeKind.CONCAT_OPERAND:
        previous_operand, right = node.previous_item, node.f_operand
        while _is_addition(right):
            right = right.f_left
        if previous_operand.is_present:
            return _get_last_operation(previous_operand), right
        return node.parent.parent.f_first_operand, right
    left = node.get_field(fields.LEFT)
    if _is_addition(node) and not _is_addition(left):
        outermost = node
        while _is_addition(outermost.parent):
            outermost = outermost.parent
        if outermost.parent.kind == NodeKind.CONCAT_OPERAND:
            left = outermost.parent
    return left, node.get_field(fields.RIGHT)


def _is_addition(node: Node) -> bool:
    if node.kind != NodeKind.BIN_OP:
        return False
    operator = node.f_op.kind
    return operator == NodeKind.OP_PLUS or operator == NodeKind.OP_MINUS


def _get_last_operation(concat_operand: Node) -> Node:
    """Return the operation whose result is the value of the expression up to the end of `concat_operand`."""
    return concat_operand.f_operand if _is_addition(concat_operand.f_operand) else concat_operand


def find_operator(node: Node) -> Node:
    if node.kind == NodeKind.CONCAT_OP:
        node = _get_last_operation(node.f_other_operands.get_child(-1))
    return node.f_operator if node.kind == NodeKind.CONCAT_OPERAND else node.get_field(fields.OP)


def _get_operator_name(operation: Node) -> Node:
    return operation.f_name if operation.kind == NodeKind.CALL_EXPR else find_operator(operation)


def _collect_operation_interpretations(
    resolver: Resolver, node: Node, symbol: str, left: Node, right: Node
) -> list[Interpretation]:
    if (
        left.is_present and resolver.collect_interpretations(left)[0].kind == InterpretationKind.FAILED
    ) or resolver.collect_interpretations(right)[0].kind == InterpretationKind.FAILED:
        return create_failure(node)
    interpretations: list[Interpretation] = []
    declared: list[Entity] = []
    if not is_short_circuit(symbol):
        homonyms = _lookup_declared_operators(resolver.context, symbol, calls.ArgumentTypeFilter(resolver, node))
        declared = _filter_by_operands(resolver, homonyms, symbol, left, right)
        for entity in declared:
            if calls.is_eligible_callee(resolver.context, entity, homonyms):
                interpretations.append(
                    Interpretation(
                        node, InterpretationKind.CALL, profiles.get_result_type(profiles.get_profile(entity)), entity
                    )
                )
    predefined = predefined_operators.collect_predefined_interpretations(resolver, node, symbol, left, right)
    visible = [
        interpretation
        for interpretation in predefined
        if operator_visibility.is_operator_visible(resolver.context, get_owner_type(interpretation), symbol)
    ]
    interpretations = operator_visibility.merge_predefined_operators(
        resolver.context, interpretations, declared, visible
    )
    if len(interpretations) > 1 and (symbol == '"="' or symbol == '"/="'):
        # A limited type has no predefined equality (RM 4.5.2(1)).
        interpretations = [
            candidate
            for candidate in interpretations
            if candidate.left is None or not components.is_limited(candidate.left, resolver.context)
        ] or interpretations
    if (
        len(interpretations) > 1
        and left.kind == NodeKind.STRING_LITERAL
        and symbol in predefined_operators.RELATIONAL_OPERATORS
    ):
        if all(candidate.kind == InterpretationKind.OPERATOR for candidate in interpretations):
            return interpretations[:1]  # RM 8.6(30) makes it ambiguous, but GNAT takes the latest right operand.
    if interpretations:
        return interpretations
    operator = find_operator(node)
    if predefined and not declared:
        return predefined  # Not visible: `check_operator_visibility` reports it if it is selected.
    operand_descriptions = " and ".join(
        [
            views.describe_type(resolver.collect_interpretations(operand)[0].type)
            for operand in (left, right)
            if operand.is_present
        ]
    )
    resolver.report_diagnostic(operator, DiagnosticCode.NO_MATCH, f"no operator {symbol} takes {operand_descriptions}")
    return create_failure(node)


def is_short_circuit(symbol: str) -> bool:
    return symbol == '"and then"' or symbol == '"or else"'


def _lookup_declared_operators(context: LookupContext, symbol: str, overload_filter: OverloadFilter) -> list[Entity]:
    """Return the declared operators named `symbol`. An "=" that returns Boolean also declares "/=" (RM 6.6(6))."""
    entities = lookup.lookup_direct_name(context, symbol, overload_filter)
    return entities + lookup.lookup_direct_name(context, '"="', overload_filter) if symbol == '"/="' else entities


def _filter_by_operands(
    resolver: Resolver, homonyms: list[Entity], symbol: str, left: Node, right: Node
) -> list[Entity]:
    matches: list[Entity] = []
    operand_count = 2 if left.is_present else 1
    for entity in homonyms:
        profile = profiles.get_profile(entity)
        if profile.parameter_count != operand_count or (
            left.is_present and not resolver.accepts_type(profiles.get_parameter_type(profile, 0), left)
        ):
            continue
        if resolver.accepts_type(profiles.get_parameter_type(profile, operand_count - 1), right):
            if entity.symbol == symbol or views.get_base_type(
                profiles.get_result_type(profile)
            ) is resolver.get_standard_type("boolean"):
                matches.append(entity)
    return matches


def get_owner_type(interpretation: Interpretation) -> Type:
    """Return the type whose declaration implicitly declares the predefined operator of `interpretation`."""
    left, right = interpretation.left, interpretation.right
    if type_kinds.is_universal(interpretation.type.type_kind) or type_kinds.is_placeholder(
        interpretation.type.type_kind
    ):
        return interpretation.type
    is_concatenation = interpretation.node.is_present and _get_operator_name(interpretation.node).symbol == '"&"'
    if (
        left is None
        or right is None
        or is_concatenation
        or views.get_base_type(interpretation.type) is views.get_base_type(right)
    ):
        return views.get_specific_type(interpretation.type if left is not None else right or interpretation.type)
    return views.get_specific_type(left)


def add_function_call_interpretations(
    resolver: Resolver, node: Node, name: Interpretation, homonyms: list[Entity], interpretations: list[Interpretation]
) -> None:
    """Interpret `node` as `"+" (A, B)` or `P."+" (A, B)`. `interpretations` has the matching declared operators."""
    if not 1 <= len(calls.get_arguments(node)) <= 2:
        return
    symbol = name.node.symbol
    left, right = get_operands(node)
    container = None if name.prefix is None else name.prefix.entity
    if symbol == '"/="':
        context = resolver.context
        homonyms = (
            lookup.lookup_direct_name(context, '"="')
            if container is None
            else lookup.lookup_expanded_name(context, container, '"="')
        )
        for entity in _filter_by_operands(resolver, homonyms, symbol, left, right):
            if calls.is_eligible_callee(context, entity, homonyms):
                callee = Interpretation(name.node, InterpretationKind.CALLABLE, NO_VALUE, entity, name.prefix)
                interpretations.append(
                    Interpretation(node, InterpretationKind.CALL, resolver.get_standard_type("boolean"), entity, callee)
                )
    operand_count = 2 if left.is_present else 1
    declared = [entity for entity in homonyms if profiles.get_profile(entity).parameter_count == operand_count]
    declared += [interpretation.entity for interpretation in interpretations if interpretation.entity is not None]
    for interpretation in predefined_operators.collect_predefined_interpretations(resolver, node, symbol, left, right):
        interpretation.prefix = name
        if node.parent.get_field(fields.PREFIX) == node or node.parent.get_field(fields.NAME) == node:
            interpretation.type = resolver.infer_contextual_type(interpretation.type, ANY_TYPE)
        if container is not None and not operator_visibility.may_be_declared_in(
            container, get_owner_type(interpretation), resolver.context
        ):
            continue
        if not any(operator_visibility.has_predefined_profile(entity, interpretation) for entity in declared):
            interpretations.append(interpretation)


def create_operator_entity(interpretation: Interpretation) -> Entity:
    """Create the entity for the predefined operator of the resolved `interpretation`."""
    symbol = _get_operator_name(interpretation.node).symbol
    parameter_types = [operand for operand in (interpretation.left, interpretation.right) if operand is not None]
    return Builtin(
        symbol, profiles.create_builtin_profile(parameter_types, interpretation.type), get_owner_type(interpretation)
    )


def compute_preference_rank(interpretation: Interpretation, expected: Type) -> int:
    """Return the rank of `interpretation` for `expected`. The acceptable ones of highest rank are preferred."""
    expects_type_class = type_kinds.is_placeholder(expected.type_kind) or type_kinds.is_universal(expected.type_kind)
    if interpretation.kind == InterpretationKind.OPERATOR or interpretation.kind == InterpretationKind.RANGE:
        operand = interpretation.left or interpretation.right or interpretation.type
        is_root = operand is UNIVERSAL_INTEGER or operand is UNIVERSAL_REAL
        if (
            is_root
            and interpretation.type is not UNIVERSAL_FIXED
            and (expects_type_class or not type_kinds.is_universal(interpretation.type.type_kind))
        ):
            return 6  # RM 8.6(29)
        # Prefer the operator of a specific type to one that requires an implicit conversion.
        return (
            0
            if interpretation.type.scope is NULL_SCOPE
            else 1
            if operand.scope is NULL_SCOPE or operand.is_anonymous
            else 2
        )
    if interpretation.kind == InterpretationKind.OPERATOR_NAME:
        return 0
    if prefixed_views.is_foreign_class_wide_operation(interpretation):
        return 1
    # In a condition, GNAT prefers Standard.True to the literal of a type derived from Boolean.
    is_boolean = expected is ANY_BOOLEAN and views.is_declared_in_standard(views.get_base_type(interpretation.type))
    return 3 if interpretation.through_reference or is_boolean else 2


def resolve_operator_children(resolver: Resolver, interpretation: Interpretation) -> Interpretation | None:
    node = interpretation.node
    resolver.tables.interpretations[find_operator(node)] = interpretation
    if node.kind == NodeKind.CONCAT_OP:
        resolver.tables.interpretations[_get_last_operation(node.f_other_operands.get_child(-1))] = interpretation
    return _resolve_operands(resolver, interpretation)


def resolve_operator_function_call(resolver: Resolver, interpretation: Interpretation) -> None:
    left = _resolve_operands(resolver, interpretation)
    if left is not None:
        resolver.commit_interpretation(left)
    name = interpretation.prefix
    if name is not None:
        name.entity = create_operator_entity(interpretation)
        name.type = interpretation.type


def _resolve_operands(resolver: Resolver, interpretation: Interpretation) -> Interpretation | None:
    left, right = get_operands(interpretation.node)
    entity = interpretation.entity
    left_type = right_type = UNKNOWN_TYPE
    if entity is not None:
        profile = profiles.get_profile(entity)
        left_type = profiles.get_parameter_type(profile, 0)
        right_type = profiles.get_parameter_type(profile, profile.parameter_count - 1)
    elif interpretation.right is not None:
        _apply_expected_type(resolver, interpretation, left, right)
        if interpretation.prefix is None or interpretation.prefix.prefix is None:
            operator_visibility.check_operator_visibility(
                resolver, _get_operator_name(interpretation.node), get_owner_type(interpretation)
            )
        left_type = interpretation.left or UNKNOWN_TYPE
        right_type = interpretation.right or UNKNOWN_TYPE
    resolver.resolve_expression(right, right_type)
    return resolver.select_interpretation(left, left_type) if left.is_present else None


def _apply_expected_type(resolver: Resolver, interpretation: Interpretation, left: Node, right: Node) -> None:
    """Replace the operand types of `interpretation` that the operands do not determine by the type of the context."""
    operand = interpretation.left or interpretation.right
    expected = interpretation.expected
    if operand is None:
        return
    if (
        operand.type_kind == TypeKind.CONCATENATION
        and interpretation.left is not None
        and interpretation.left is interpretation.right
    ):
        structure = views.get_structure(interpretation.type, resolver.context)
        if structure.type_kind != TypeKind.ARRAY:
            interpretation.left = interpretation.right = UNKNOWN_TYPE
            return
        interpretation.left = (
            interpretation.type
            if resolver.accepts_type(interpretation.type, left)
            else views.get_referenced_type(structure)
        )
        interpretation.right = (
            interpretation.type
            if resolver.accepts_type(interpretation.type, right)
            else views.get_referenced_type(structure)
        )
    elif operand.scope is NULL_SCOPE and expected is not None and expected.scope is not NULL_SCOPE:
        type_kind = views.get_type_kind(expected, resolver.context)
        symbol = _get_operator_name(interpretation.node).symbol
        is_closed = interpretation.type is operand or (
            interpretation.type is expected and symbol not in predefined_operators.RELATIONAL_OPERATORS
        )
        if (
            is_closed
            and (type_kinds.is_elementary(type_kind) or type_kind == TypeKind.ARRAY)
            and not (type_kinds.is_fixed(type_kind) and (symbol == '"*"' or symbol == '"/"'))
        ):
            interpretation.type = expected
            if interpretation.left is operand:
                interpretation.left = expected
            if interpretation.right is operand:
                interpretation.right = expected
