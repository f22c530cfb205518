"""The values of static expressions and the bounds of static subtypes (RM 4.9), in exact arithmetic.

A discrete value is its position number, a real value is a Fraction, and a string is a str. Evaluation also folds
non-static values that are known at compile time, such as deferred constants; `staticness` implements the RM's rule.
"""

import contextlib
import sys
from fractions import Fraction
from typing import Final

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Builtin, Entity, Inherited, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.placeholder_types import UNIVERSAL_REAL
from adalyze.analysis.core.model.program import DepthLimitError
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, complete_contexts, names, operators, ranges
from adalyze.analysis.core.scopes import parts
from adalyze.analysis.core.static import (
    arithmetic,
    constants,
    dependencies,
    literals,
    reals,
    scalar_attributes,
    strings,
    subtypes,
)
from adalyze.analysis.core.static.arithmetic import NotStaticError, Value
from adalyze.analysis.core.types import profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

# Values to substitute for entities, keyed by the first defining name of each entity.
Substitutions = dict[Node, Value]

_OPERATIONS: Final = (NodeKind.BIN_OP, NodeKind.RELATION_OP, NodeKind.CONCAT_OP, NodeKind.CONCAT_OPERAND)


def try_evaluate_integer(node: Node, tables: SemanticTables, substitutions: Substitutions) -> int | None:
    try:
        return arithmetic.require_integer(evaluate_expression(node, tables, substitutions))
    except NotStaticError:
        return None


def require_interpretation(node: Node, tables: SemanticTables) -> Interpretation:
    interpretation = complete_contexts.get_interpretation(node, tables)
    if interpretation is None or interpretation.kind == InterpretationKind.FAILED:
        raise NotStaticError(f"{names.quote_node(node)} does not resolve")
    return interpretation


def evaluate_expression(node: Node, tables: SemanticTables, substitutions: Substitutions) -> Value:
    """Return the value of the expression `node`, or raise NotStaticError."""
    chain: list[Node] = []
    while node.kind in _OPERATIONS:
        chain.append(node)
        node = operators.get_operands(node)[0]
    value = _evaluate_primary(node, tables, substitutions)
    for operation in reversed(chain):
        value = _evaluate_operation(
            require_interpretation(operation, tables),
            operators.find_operator(operation).symbol,
            value,
            tables,
            substitutions,
        )
    return value


def _evaluate_operation(
    interpretation: Interpretation,
    symbol: str,
    left: Value | None,
    tables: SemanticTables,
    substitutions: Substitutions,
) -> Value:
    left_node, right_node = operators.get_operands(interpretation.node)
    if interpretation.kind != InterpretationKind.OPERATOR:
        operands = [] if left is None else [left]
        result = _apply_function(
            interpretation, [*operands, evaluate_expression(right_node, tables, substitutions)], substitutions
        )
        is_negated = symbol == '"/="' and interpretation.entity is not None and interpretation.entity.symbol == '"="'
        return 1 - arithmetic.require_integer(result) if is_negated else result
    if (symbol == '"and then"' and left == 0) or (symbol == '"or else"' and left == 1):
        return 1 if left == 1 else 0
    right = evaluate_expression(right_node, tables, substitutions)
    if symbol == '"&"' and left is not None:
        return _convert_to_string(left, left_node, tables) + _convert_to_string(right, right_node, tables)
    return _apply_operator(symbol, left, right, interpretation.type)


def _apply_operator(symbol: str, left: Value | None, right: Value, result_type: Type) -> Value:
    return arithmetic.apply_operator(
        symbol, left, right, evaluate_modulus(result_type), views.is_boolean(result_type, None)
    )


def _convert_to_string(value: Value, node: Node, tables: SemanticTables) -> str:
    if isinstance(value, str):
        return value
    root = views.get_structure(require_interpretation(node, tables).type, None)
    if root.type_kind != TypeKind.ENUMERATION or views.is_declared_in_standard(root):
        return _convert_to_character(value)
    literal_decls = root.definition.f_enum_literals.children
    position = arithmetic.require_integer(value)
    if not 0 <= position < len(literal_decls) or not literal_decls[position].f_name.symbol.startswith("'"):
        raise NotStaticError(f"{names.quote_node(node)} is not a character")
    return literals.parse_character_literal(literal_decls[position].f_name.symbol)


def _convert_to_character(value: Value) -> str:
    if not 0 <= arithmetic.require_integer(value) <= sys.maxunicode:
        raise NotStaticError("the value is not a character of Unicode")
    return chr(arithmetic.require_integer(value))


def resolve_function_renamings(function: Entity) -> Entity | None:
    """Follow inheritance and renamings from `function`: a renaming of a static function is static (RM 4.9(18))."""
    visited: set[Entity] = set()
    while True:
        while isinstance(function, Inherited):
            function = function.source
        if function.decl.kind != NodeKind.SUBP_RENAMING_DECL:
            return function
        if function in visited:
            raise DepthLimitError(function.decl)
        visited.add(function)
        target = require_interpretation(function.decl.f_renames.f_renamed_object, function.scope.tables).entity
        if target is None:
            return None
        function = target


def evaluate_modulus(subtype: Type) -> int:
    """Return the modulus of `subtype`, or 0 if it is not modular."""
    root = views.get_structure(subtype, None)
    if root.type_kind != TypeKind.MODULAR:
        return 0
    return arithmetic.require_integer(evaluate_in_declaration(root.definition.f_expr, root, {}))


def evaluate_in_declaration(node: Node, owner: Entity, substitutions: Substitutions) -> Value:
    """Return the value of `node`, an expression in the declaration of `owner`."""
    result = _evaluate_definition(node, owner, substitutions, False)
    if isinstance(result, tuple):
        raise NotStaticError(f"{names.quote_node(node)} is not a value")
    return result


def evaluate_range_in_declaration(node: Node, owner: Entity, substitutions: Substitutions) -> tuple[Value, Value]:
    """Return the bounds of `node`, a range in the declaration of `owner`."""
    result = _evaluate_definition(node, owner, substitutions, True)
    if not isinstance(result, tuple):
        raise NotStaticError(f"{names.quote_node(node)} is not a static range")
    return result


def _evaluate_definition(
    node: Node, owner: Entity, substitutions: Substitutions, is_range: bool
) -> Value | tuple[Value, Value]:
    """Return the value or the bounds of `node`. The result is cached unless it may depend on `substitutions`."""
    if not node.is_present or node.kind == NodeKind.BOX_EXPR:
        raise NotStaticError(f'"{owner.name.text}" has no static value')
    tables = owner.scope.tables
    if substitutions and owner.scope.node.kind != NodeKind.DECL_EXPR:
        substitutions = remove_local_bindings(substitutions)
    if substitutions:
        return evaluate_with_bindings(node, owner, substitutions, is_range)
    result = tables.static_values.get(node)
    if result is None:
        try:
            result = evaluate_with_bindings(node, owner, {}, is_range)
        except NotStaticError as error:
            result = NotStaticError(str(error))
        tables.static_values[node] = result
    if isinstance(result, (int, str, Fraction, tuple)):
        return result
    raise NotStaticError(str(result))


def evaluate_with_bindings(
    node: Node, owner: Entity, substitutions: Substitutions, is_range: bool = False
) -> Value | tuple[Value, Value]:
    """Evaluate `node`, in the declaration of `owner`, without a cache: for a predicate or a static function."""
    tables = owner.scope.tables
    program = tables.program
    depth = program.depth
    program.increment_depth(owner.decl)
    try:
        if depth > dependencies.MAX_RECURSIVE_DEPTH and not substitutions:
            _cache_dependencies(node, owner)
        return (evaluate_range if is_range else evaluate_expression)(node, tables, substitutions)
    finally:
        program.depth = depth


def _cache_dependencies(node: Node, owner: Entity) -> None:
    for dependency, entity in dependencies.collect_dependencies(
        (node, owner), dependencies.get_value_definitions, _is_value_cached
    ):
        interpretation = complete_contexts.get_interpretation(dependency, entity.scope.tables)
        with contextlib.suppress(NotStaticError):
            _evaluate_definition(dependency, entity, {}, interpretation is None or not interpretation.is_value)


def _is_value_cached(definition: tuple[Node, Entity]) -> bool:
    return definition[0] in definition[1].scope.tables.static_values


def remove_local_bindings(substitutions: Substitutions) -> Substitutions:
    """Omit the current instances of predicates and the parameters of static functions from `substitutions`.

    No other declaration can depend on them.
    """
    return {name: value for name, value in substitutions.items() if not _is_local_binding(name)}


def _is_local_binding(name: Node) -> bool:
    parameter_spec = name.parent.parent
    subprogram = parameter_spec.parent.parent.parent.parent
    return name.parent.is_base_type_decl or (
        parameter_spec.kind == NodeKind.PARAM_SPEC and subprogram.kind == NodeKind.EXPR_FUNCTION
    )


def _evaluate_primary(node: Node, tables: SemanticTables, substitutions: Substitutions) -> Value:
    kind = node.kind
    if kind == NodeKind.INT_LITERAL:
        return literals.parse_numeric_literal(node.text)
    if kind == NodeKind.REAL_LITERAL:
        return _convert_to_expected_type(
            literals.parse_numeric_literal(node.text), complete_contexts.get_interpretation(node, tables)
        )
    if kind == NodeKind.STRING_LITERAL:
        return literals.parse_string_literal(node.text)
    if kind == NodeKind.PAREN_EXPR or kind == NodeKind.DECL_EXPR:
        return evaluate_expression(node.f_expr, tables, substitutions)
    if kind == NodeKind.QUAL_EXPR:
        return evaluate_expression(node.f_suffix, tables, substitutions)
    if kind == NodeKind.IF_EXPR or kind == NodeKind.CASE_EXPR:
        return _evaluate_conditional(node, tables, substitutions)
    if kind == NodeKind.MEMBERSHIP_EXPR:
        is_member = is_covered_by_choices(
            evaluate_expression(node.f_expr, tables, substitutions),
            node.f_membership_exprs.children,
            tables,
            substitutions,
        )
        return int(is_member == (node.f_op.kind == NodeKind.OP_IN))
    interpretation = require_interpretation(node, tables)
    entity = interpretation.entity
    if kind == NodeKind.UN_OP:
        return _evaluate_operation(interpretation, node.f_op.symbol, None, tables, substitutions)
    if interpretation.kind == InterpretationKind.OPERATOR:
        left = operators.get_operands(node)[0]
        return _evaluate_operation(
            interpretation,
            node.get_field(fields.NAME).symbol,
            evaluate_expression(left, tables, substitutions) if left.is_present else None,
            tables,
            substitutions,
        )
    if interpretation.kind == InterpretationKind.CONVERSION:
        operand = evaluate_expression(calls.get_actual_expression(calls.get_arguments(node)[0]), tables, substitutions)
        return _evaluate_conversion(operand, interpretation.type)
    if interpretation.kind == InterpretationKind.INDEX or interpretation.kind == InterpretationKind.SLICE:
        return strings.evaluate_selection(interpretation, tables, substitutions)
    if interpretation.kind == InterpretationKind.ATTRIBUTE:
        return scalar_attributes.evaluate_attribute(interpretation, tables, substitutions)
    if entity is not None and (
        interpretation.kind == InterpretationKind.CALL
        or (interpretation.kind == InterpretationKind.CALLABLE and interpretation.is_value)
    ):
        return _evaluate_call(interpretation, entity, tables, substitutions)
    if entity is not None and interpretation.is_value and interpretation.is_non_callable_name:
        if interpretation.prefix is None or not interpretation.prefix.is_value:
            return _convert_to_expected_type(constants.evaluate_entity(entity, substitutions), interpretation)
        if parts.get_explicit_declaration(entity).name in substitutions:
            return substitutions[parts.get_explicit_declaration(entity).name]
    if entity is not None and entity.kind == EntityKind.LITERAL:
        return constants.evaluate_entity(entity, substitutions)  # The name in a renaming, which is not a call.
    if node.symbol.startswith("'"):
        return ord(literals.parse_character_literal(node.symbol))
    raise NotStaticError(f"{names.quote_node(node)} is not static")


def _convert_to_expected_type(value: Value, interpretation: Interpretation | None) -> Value:
    """Truncate a universal_real `value` to a multiple of the small of an expected fixed point type, as GNAT does."""
    expected = None if interpretation is None or interpretation.type is not UNIVERSAL_REAL else interpretation.expected
    return (
        value
        if expected is None or views.get_type_kind(expected, None) != TypeKind.FIXED
        else reals.convert_to_subtype(value, expected)
    )


def _evaluate_conversion(operand: Value, target: Type) -> Value:
    """Convert `operand` to `target` (RM 4.6(29-33)). As in any static expression, a floating point result is exact."""
    type_kind = views.get_type_kind(target, None)
    if not type_kinds.is_scalar(type_kind) and not isinstance(operand, str):
        raise NotStaticError(f"{views.describe_type(target)} is not a scalar type")
    converted = arithmetic.convert_value(operand, type_kind)
    return (
        reals.round_to_machine_number(arithmetic.require_number(converted), target)
        if type_kinds.is_fixed(type_kind)
        else converted
    )


def _evaluate_conditional(node: Node, tables: SemanticTables, substitutions: Substitutions) -> Value:
    if node.kind == NodeKind.CASE_EXPR:
        selector = evaluate_expression(node.f_expr, tables, substitutions)
        for alternative in node.f_cases.children:
            if is_covered_by_choices(selector, alternative.f_choices.children, tables, substitutions):
                return evaluate_expression(alternative.f_expr, tables, substitutions)
        raise NotStaticError("no alternative of the case expression covers its value")
    for part in [node, *node.f_alternatives.children]:
        if evaluate_expression(part.f_cond_expr, tables, substitutions):
            return evaluate_expression(part.f_then_expr, tables, substitutions)
    return evaluate_expression(node.f_else_expr, tables, substitutions) if node.f_else_expr.is_present else 1


def _evaluate_call(
    interpretation: Interpretation, callee: Entity, tables: SemanticTables, substitutions: Substitutions
) -> Value:
    profile = profiles.get_profile(callee)
    actuals: dict[int, Value] = {}
    for position, argument in enumerate(
        calls.get_arguments(interpretation.node) if interpretation.kind == InterpretationKind.CALL else []
    ):
        actuals[calls.find_formal_index(profile, argument, position)] = evaluate_expression(
            calls.get_actual_expression(argument), tables, substitutions
        )
    for index, parameter in enumerate(profile.parameters):
        if index not in actuals and parameter.decl.f_default_expr.is_present:
            actuals[index] = evaluate_in_declaration(parameter.decl.f_default_expr, parameter, substitutions)
    if len(actuals) != profile.parameter_count or -1 in actuals:
        raise NotStaticError(f"{names.quote_node(interpretation.node)} is not static")
    return _apply_function(interpretation, [actuals[index] for index in range(profile.parameter_count)], substitutions)


def _apply_function(call: Interpretation, values: list[Value], substitutions: Substitutions) -> Value:
    function = None if call.entity is None else resolve_function_renamings(call.entity)
    if function is not None and function.kind == EntityKind.LITERAL:
        return constants.evaluate_entity(function, substitutions)
    if isinstance(function, Builtin) and function.symbol == '"&"':
        return "".join([value if isinstance(value, str) else _convert_to_character(value) for value in values])
    if isinstance(function, Builtin) and function.symbol.startswith('"'):
        return _apply_operator(function.symbol, values[0] if len(values) == 2 else None, values[-1], call.type)
    if isinstance(function, Builtin):
        return scalar_attributes.apply_attribute_function(function, values)
    if function is not None and is_shift_function(function) and len(values) == 2 and evaluate_modulus(call.type):
        return arithmetic.apply_shift(function.symbol, values[0], values[1], evaluate_modulus(call.type))
    if function is None or not has_static_aspect(function) or function.decl.kind != NodeKind.EXPR_FUNCTION:
        raise NotStaticError(f"{names.quote_node(call.node)} calls a function that is not static")
    parameters = profiles.get_profile(function).parameters
    call_substitutions = substitutions | {
        parts.get_first_part(parameter).name: values[index] for index, parameter in enumerate(parameters)
    }
    result = evaluate_with_bindings(function.decl.f_expr, function, call_substitutions)
    assert not isinstance(result, tuple)
    return result


def has_static_aspect(function: Entity) -> bool:
    """Whether `function` has the aspect Static (RM 6.8(5.1))."""
    aspect = subtypes.find_declared_aspect(function, "static")
    return aspect.is_present and aspect.f_expr.symbol != "false"


def is_shift_function(function: Entity) -> bool:
    """Whether `function` is one of the intrinsic shift and rotate functions of RM B.2(9)."""
    if function.symbol not in arithmetic.SHIFT_FUNCTIONS:
        return False
    unit = function.scope.unit
    is_intrinsic = subtypes.find_declared_aspect(function, "convention").f_expr.symbol == "intrinsic"
    return is_intrinsic or (unit is not None and unit.name == "interfaces")


def is_covered_by_choices(
    value: Value, choices: list[Node], tables: SemanticTables, substitutions: Substitutions
) -> bool:
    return any(_is_covered_by_choice(value, choice, tables, substitutions) for choice in choices)


def _is_covered_by_choice(value: Value, choice: Node, tables: SemanticTables, substitutions: Substitutions) -> bool:
    if choice.kind == NodeKind.OTHERS_DESIGNATOR:
        return True
    interpretation = require_interpretation(choice, tables)
    if interpretation.is_value:
        return value == evaluate_expression(choice, tables, substitutions)
    low, high = evaluate_range(choice, tables, substitutions)
    if not arithmetic.require_number(low) <= arithmetic.require_number(value) <= arithmetic.require_number(high):
        return False
    subtype = interpretation.entity if isinstance(interpretation.entity, Type) else interpretation.type
    return not (
        interpretation.kind == InterpretationKind.TYPE_MARK or ranges.is_subtype_indication(choice)
    ) or subtypes.check_predicates(value, subtype, substitutions)


def evaluate_range(node: Node, tables: SemanticTables, substitutions: Substitutions) -> tuple[Value, Value]:
    """Return the bounds of `node`: `Low .. High`, a range attribute, a subtype indication or a subtype mark."""
    if node.kind == NodeKind.DISCRETE_SUBTYPE_NAME:
        node = node.f_subtype
    if node.kind == NodeKind.RANGE_SPEC:
        node = node.f_range
    if ranges.is_subtype_indication(node):
        node = node.f_constraint.f_range.f_range if node.f_constraint.f_range.is_present else node.f_name
    if node.kind == NodeKind.BIN_OP and node.f_op.kind == NodeKind.OP_DOUBLE_DOT:
        return evaluate_expression(node.f_left, tables, substitutions), evaluate_expression(
            node.f_right, tables, substitutions
        )
    interpretation = require_interpretation(node, tables)
    if isinstance(interpretation.entity, Type):
        return evaluate_subtype_bounds(interpretation.entity, substitutions)
    if node.kind != NodeKind.ATTRIBUTE_REF:
        raise NotStaticError(f"{names.quote_node(node)} is not a static range")
    return scalar_attributes.evaluate_prefix_bounds(interpretation, tables, substitutions)


def evaluate_subtype_bounds(subtype: Type, substitutions: Substitutions) -> tuple[Value, Value]:
    """Return the lower and upper bound of the scalar `subtype`."""
    if not type_kinds.is_scalar(views.get_type_kind(subtype, None)):
        raise NotStaticError(f"{views.describe_type(subtype)} is not a scalar type")
    for ancestor in views.get_subtype_chain(subtype):
        constraint = subtypes.find_declared_constraint(ancestor).f_range
        if constraint.is_present:
            low, high = evaluate_range_in_declaration(constraint, ancestor, substitutions)
            return reals.convert_to_subtype(low, subtype), reals.convert_to_subtype(high, subtype)
        if subtypes.is_base_subtype(ancestor):
            return subtypes.compute_base_range(ancestor)
        digits = subtypes.find_declared_constraint(ancestor).f_digits
        if digits.is_present and views.get_type_kind(ancestor, None) == TypeKind.DECIMAL:
            return reals.compute_decimal_bounds(ancestor)
    return subtypes.compute_first_subtype_bounds(views.get_subtype_chain(subtype)[-1], substitutions)
