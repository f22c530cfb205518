"""The bounds, components and slices of strings whose value is known at compile time (RM 4.1.1, 4.1.2, 4.5.3)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, names, operators
from adalyze.analysis.core.static import constants, evaluation, scalar_attributes
from adalyze.analysis.core.static.arithmetic import NotStaticError, Value, require_integer
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.static.evaluation import Substitutions


def _evaluate_string(node: Node, tables: SemanticTables, substitutions: Substitutions) -> str:
    value = evaluation.evaluate_expression(node, tables, substitutions)
    if not isinstance(value, str):
        raise NotStaticError(f"{names.quote_node(node)} is not a string")
    return value


def evaluate_selection(selection: Interpretation, tables: SemanticTables, substitutions: Substitutions) -> Value:
    """Return the value of `selection`, an indexed component or a slice of a string."""
    node = selection.node
    tables.program.increment_depth(node)
    try:
        text = _evaluate_string(node.f_name, tables, substitutions)
        first = _evaluate_lower_bound(node.f_name, tables, substitutions)
    finally:
        tables.program.decrement_depth()
    argument = calls.get_actual_expression(calls.get_arguments(node)[0])
    if selection.kind == InterpretationKind.INDEX:
        low = high = require_integer(evaluation.evaluate_expression(argument, tables, substitutions))
    else:
        low, high = [require_integer(bound) for bound in evaluation.evaluate_range(argument, tables, substitutions)]
    if low > high:
        return ""
    if low < first or high >= first + len(text):
        raise NotStaticError(f"{names.quote_node(node)} is outside the bounds {first} .. {first + len(text) - 1}")
    if selection.kind == InterpretationKind.SLICE:
        return text[low - first : high - first + 1]
    return _get_position_number(text[low - first], selection.type)


def _get_position_number(character: str, character_type: Type) -> int:
    root = views.get_structure(character_type, None)
    if views.is_declared_in_standard(root):
        return ord(character)
    symbols = [literal.f_name.symbol for literal in root.definition.get_field(fields.ENUM_LITERALS).children]
    if f"'{character}'" not in symbols:
        raise NotStaticError(f"{character!r} is not a literal of {views.describe_type(root)}")
    return symbols.index(f"'{character}'")


def evaluate_bounds(node: Node, tables: SemanticTables, substitutions: Substitutions) -> tuple[Value, Value]:
    """Return the bounds of `node`, a slice or a string expression."""
    if evaluation.require_interpretation(node, tables).kind == InterpretationKind.SLICE:
        return evaluation.evaluate_range(
            calls.get_actual_expression(calls.get_arguments(node)[0]), tables, substitutions
        )
    length = len(_evaluate_string(node, tables, substitutions))
    first = _evaluate_lower_bound(node, tables, substitutions)
    return first, first + length - 1


def evaluate_initial_value_bounds(entity: Entity, substitutions: Substitutions) -> tuple[Value, Value]:
    """Return the bounds of the initial value of `entity`, an object of an unconstrained subtype (RM 3.3.1(9))."""
    node, owner = constants.find_value_expression(entity)
    if not node.is_present and entity.kind == EntityKind.OBJECT:
        node, owner = entity.decl.get_field(fields.DEFAULT_EXPR), entity
    if not node.is_present or isinstance(entity, Type):
        raise NotStaticError(f'"{entity.name.text}" is not constrained')
    # Without the cache, a chain of constants that are slices of each other takes exponential time.
    tables, key = owner.scope.tables, owner.name.f_name
    cached = None if substitutions else tables.static_values.get(key)
    if isinstance(cached, tuple):
        return cached[0], cached[1]
    tables.program.increment_depth(node)
    try:
        bounds = evaluate_bounds(node, tables, substitutions)
    finally:
        tables.program.decrement_depth()
    if not substitutions:
        tables.static_values[key] = bounds
    return bounds


def _find_bounding_operand(concatenation: Node, tables: SemanticTables, substitutions: Substitutions) -> Node:
    """Return the operand that determines the lower bound: the first that is not empty, or the last (RM 4.5.3(5-7))."""
    if concatenation.kind == NodeKind.CONCAT_OP:
        operands = [
            concatenation.f_first_operand,
            *[item.f_operand for item in concatenation.f_other_operands.children],
        ]
    else:
        operands = list(operators.get_operands(concatenation))
    for operand in operands:
        if evaluation.evaluate_expression(operand, tables, substitutions) != "":
            return operand
    return operands[-1]


def _evaluate_lower_bound(node: Node, tables: SemanticTables, substitutions: Substitutions) -> int:
    """Return the lower bound of the string expression `node`."""
    array_type = evaluation.require_interpretation(node, tables).type
    if views.get_type_kind(array_type, None) != TypeKind.ARRAY:
        raise NotStaticError(f"{names.quote_node(node)} has no static bounds")
    while True:
        interpretation = evaluation.require_interpretation(node, tables)
        if views.get_type_kind(interpretation.type, None) != TypeKind.ARRAY or node.kind == NodeKind.STRING_LITERAL:
            break
        if interpretation.kind == InterpretationKind.SLICE:
            return require_integer(evaluate_bounds(node, tables, substitutions)[0])
        if node.kind == NodeKind.QUAL_EXPR or interpretation.kind == InterpretationKind.CONVERSION:
            array_type = interpretation.type
            if scalar_attributes.find_index_ranges(array_type)[0]:
                break
            is_qualified = node.kind == NodeKind.QUAL_EXPR
            node = node.f_suffix if is_qualified else calls.get_actual_expression(calls.get_arguments(node)[0])
        elif node.kind == NodeKind.PAREN_EXPR:
            node = node.f_expr
        elif interpretation.kind == InterpretationKind.OPERATOR:
            node = _find_bounding_operand(node, tables, substitutions)
        elif interpretation.kind == InterpretationKind.VALUE and interpretation.entity is not None:
            return require_integer(scalar_attributes.evaluate_array_bounds(interpretation.entity, 1, substitutions)[0])
        else:
            raise NotStaticError(f"{names.quote_node(node)} has no static bounds")
    # A literal takes the lower bound of its subtype's constraint, or else of the index subtype (RM 4.2(10)).
    if scalar_attributes.find_index_ranges(array_type)[0]:
        return require_integer(scalar_attributes.evaluate_array_bounds(array_type, 1, substitutions)[0])
    index_type = views.get_index_types(views.get_structure(array_type, None))[0]
    return require_integer(evaluation.evaluate_subtype_bounds(index_type, substitutions)[0])
