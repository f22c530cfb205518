"""The static attributes (RM 4.9(7, 8, 22)). Implementation-defined values follow GNAT."""

from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Builtin, Entity, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.program import DepthLimitError
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, complete_contexts, names
from adalyze.analysis.core.scopes import units
from adalyze.analysis.core.static import arithmetic, constants, evaluation, reals, strings, subtypes
from adalyze.analysis.core.static.arithmetic import NotStaticError, Value
from adalyze.analysis.core.types import views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.static.evaluation import Substitutions

BOUND_ATTRIBUTES: Final = ("first", "last", "length", "range_length", "range")
# Attributes whose value is known only if an aspect or an attribute definition clause specifies it.
_SPECIFIABLE_ATTRIBUTES: Final = ("stream_size", "storage_size")
_LAYOUT_ATTRIBUTES: Final = tuple(
    "size value_size object_size alignment component_size position first_bit last_bit bit bit_position".split()
)


def evaluate_attribute(interpretation: Interpretation, tables: SemanticTables, substitutions: Substitutions) -> Value:
    symbol = interpretation.node.f_attribute.symbol
    prefix = None if interpretation.prefix is None else interpretation.prefix.entity
    if symbol in BOUND_ATTRIBUTES:
        low, high = evaluate_prefix_bounds(interpretation, tables, substitutions)
        if symbol.endswith("length"):
            return max(0, arithmetic.require_integer(high) - arithmetic.require_integer(low) + 1)
        return low if symbol == "first" else high
    standard = units.get_standard_scope(tables)
    if prefix is standard.owner and symbol in standard.names:
        return constants.evaluate_entity(standard.names[symbol][0], substitutions)
    result: Value | None = None
    if symbol in _LAYOUT_ATTRIBUTES:
        result = _evaluate_layout_attribute(symbol, interpretation, prefix, tables)
    elif isinstance(prefix, Type):
        result = _evaluate_subtype_attribute(symbol, prefix, substitutions)
    if symbol == "enum_rep" and interpretation.prefix is not None and interpretation.prefix.is_value:
        position = arithmetic.require_integer(
            evaluation.evaluate_expression(interpretation.prefix.node, tables, substitutions)
        )
        result = subtypes.get_enumeration_code(position, interpretation.prefix.type)
    if result is None:
        raise NotStaticError(f"{names.quote_node(interpretation.node)} is not static")
    return result


def _evaluate_layout_attribute(
    symbol: str, attribute: Interpretation, prefix: Entity | None, tables: SemanticTables
) -> Value | None:
    """Return the value of a representation attribute. A specified value does not require the layout of the type."""
    if isinstance(prefix, Type):
        if symbol == "size" or symbol == "value_size":
            size = subtypes.find_size(prefix)
            if size is not None:
                return size
        elif prefix.decl.is_present and prefix.type_kind != TypeKind.CLASS_WIDE:
            specified_value = subtypes.evaluate_specified_attribute(views.get_last_view(prefix), symbol)
            if specified_value is not None:
                return specified_value
    return tables.program.evaluate_layout_attribute(attribute)


def _evaluate_subtype_attribute(symbol: str, subtype: Type, substitutions: Substitutions) -> Value | None:
    type_kind = views.get_type_kind(subtype, None)
    if symbol in _SPECIFIABLE_ATTRIBUTES:
        return subtypes.evaluate_inherited_attribute(subtype, symbol)
    if type_kinds.is_real(type_kind):
        return reals.evaluate_real_attribute(symbol, subtype)
    if symbol == "modulus":
        return evaluation.evaluate_modulus(subtype) or None
    if symbol == "first_valid" or symbol == "last_valid":
        valid_values = subtypes.sample_valid_values(subtype, substitutions)
        return valid_values[0 if symbol == "first_valid" else -1] if valid_values else None
    return (
        _compute_width(subtype, substitutions)
        if symbol.endswith("width") and type_kinds.is_discrete(type_kind)
        else None
    )


def _compute_width(subtype: Type, substitutions: Substitutions) -> int | None:
    """Return the maximum length of an image of the discrete `subtype` (RM 3.5(39)), or None if it is unknown."""
    first, last = evaluation.evaluate_subtype_bounds(subtype, substitutions)
    low, high = arithmetic.require_integer(first), arithmetic.require_integer(last)
    root = views.get_structure(subtype, None)
    if low > high:
        return 0
    if root.type_kind != TypeKind.ENUMERATION:
        return len(str(max(abs(low), abs(high)))) + 1
    if views.is_declared_in_standard(root) and root.symbol != "boolean":
        # The longest images have the form RESERVED_128 or HEX_0000FFFF.
        return 12 if low <= 128 <= high else 3 if high <= 127 and (high >= 32 or low == 0) else None
    literals = root.definition.f_enum_literals.children[low : high + 1]
    return max([len(literal.f_name.symbol) for literal in literals], default=0)


def find_index_ranges(entity: Entity) -> tuple[list[Node], Entity]:
    """Return the discrete ranges that constrain the array subtype or object `entity`, if any, and their owner."""
    visited = {entity}
    while (renamed_object := entity.decl.get_field(fields.RENAMING_CLAUSE).f_renamed_object).is_present:
        # A renaming has the constraint of the renamed object, regardless of its subtype mark (RM 8.5.1(6)).
        interpretation = complete_contexts.get_interpretation(renamed_object, entity.scope.tables)
        if interpretation is not None and interpretation.kind == InterpretationKind.SLICE:
            return [calls.get_actual_expression(calls.get_arguments(renamed_object)[0])], entity
        if interpretation is None or interpretation.kind != InterpretationKind.VALUE or interpretation.entity is None:
            return [], entity
        entity = interpretation.entity
        if entity in visited:
            raise DepthLimitError(entity.decl)
        visited.add(entity)
    decl = entity.decl
    indication = (decl.f_component_def if entity.kind == EntityKind.COMPONENT else decl).get_field(fields.TYPE_EXPR)
    constraint = indication.get_field(fields.CONSTRAINT)
    if constraint.is_present:
        return [association.f_constraint_expr for association in constraint.f_constraints.children], entity
    ancestors = views.get_subtype_chain(entity if isinstance(entity, Type) else views.get_nominal_subtype(entity))
    for ancestor in ancestors:
        associations = subtypes.find_declared_constraint(ancestor).f_constraints.children
        if associations:
            return [association.f_constraint_expr for association in associations], ancestor
    return ancestors[-1].definition.f_indices.get_field(fields.LIST).children, ancestors[-1]


def find_prefix_entity(attribute: Interpretation) -> Entity | None:
    """Return the subtype, object or component that is the prefix of `attribute`, such as 'First, or None."""
    prefix = attribute.prefix
    if prefix is None or prefix.entity is None or not prefix.is_non_callable_name:
        return None
    return prefix.entity if isinstance(prefix.entity, Type) or prefix.entity.has_declared_subtype else None


def evaluate_prefix_bounds(
    interpretation: Interpretation, tables: SemanticTables, substitutions: Substitutions
) -> tuple[Value, Value]:
    """Return the bounds of the prefix of `interpretation`, a 'First, 'Last, 'Length or 'Range attribute."""
    entity, prefix = find_prefix_entity(interpretation), interpretation.prefix
    if (
        entity is None
        and prefix is not None
        and (prefix.kind == InterpretationKind.SLICE or prefix.node.kind == NodeKind.QUAL_EXPR)
    ):
        return strings.evaluate_bounds(prefix.node, tables, substitutions)
    if entity is None:
        raise NotStaticError(f"the prefix of {names.quote_node(interpretation.node)} has no static bounds")
    subtype = entity if isinstance(entity, Type) else views.get_nominal_subtype(entity)
    if views.get_type_kind(subtype, None) != TypeKind.ARRAY:
        return evaluation.evaluate_subtype_bounds(subtype, substitutions)
    arguments = calls.get_arguments(interpretation.node)
    dimension = (
        arithmetic.require_integer(
            evaluation.evaluate_expression(calls.get_actual_expression(arguments[0]), tables, substitutions)
        )
        if arguments
        else 1
    )
    return evaluate_array_bounds(entity, dimension, substitutions)


def evaluate_array_bounds(entity: Entity, dimension: int, substitutions: Substitutions) -> tuple[Value, Value]:
    indexes, owner = find_index_ranges(entity)
    if 1 <= dimension <= len(indexes):
        return evaluation.evaluate_range_in_declaration(indexes[dimension - 1], owner, substitutions)
    return strings.evaluate_initial_value_bounds(entity, substitutions)


def apply_attribute_function(function: Builtin, arguments: list[Value]) -> Value:
    symbol = function.symbol
    subtype = function.owner
    type_kind = views.get_type_kind(subtype, None)
    result: Value | None = None
    if symbol == "min" or symbol == "max":
        numbers = [arithmetic.require_number(argument) for argument in arguments]
        result = min(numbers) if symbol == "min" else max(numbers)
    elif arguments and not isinstance(arguments[0], str):
        if type_kinds.is_discrete(type_kind):
            result = _apply_discrete_attribute(symbol, subtype, arithmetic.require_integer(arguments[0]))
        elif type_kinds.is_real(type_kind):
            result = reals.apply_real_attribute(symbol, subtype, arguments)
    if result is None:
        raise NotStaticError(f"'{symbol.title()} has no static value here")
    return result


def _apply_discrete_attribute(symbol: str, subtype: Type, operand: int) -> int | None:
    is_enumeration = views.get_type_kind(subtype, None) == TypeKind.ENUMERATION
    if symbol == "pos":
        return operand
    if symbol == "enum_rep":
        return subtypes.get_enumeration_code(operand, subtype)
    codes = subtypes.find_enumeration_codes(subtype) if symbol == "enum_val" and is_enumeration else None
    if codes is not None:
        return codes.index(operand) if operand in codes else None
    if symbol not in ("succ", "pred", "mod", "val", "enum_val"):
        return None
    result = operand + (1 if symbol == "succ" else -1 if symbol == "pred" else 0)
    if is_enumeration:
        return result if 0 <= result <= arithmetic.require_integer(subtypes.compute_base_range(subtype)[1]) else None
    modulus = evaluation.evaluate_modulus(subtype)
    return result % modulus if modulus else result
