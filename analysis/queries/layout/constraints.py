"""The values of index and discriminant constraints, which may depend on the discriminants of an enclosing record."""

from typing import NamedTuple

from adalyze.analysis.queries.model import Entity, SemanticTables, Type, TypeKind, type_kinds
from adalyze.analysis.queries.resolution import is_subtype_indication
from adalyze.analysis.queries.static import (
    NotStaticError,
    evaluate_expression,
    evaluate_range,
    evaluate_subtype_bounds,
    require_integer,
    try_evaluate_integer,
)
from adalyze.analysis.queries.types import (
    get_discriminants,
    get_index_types,
    get_nominal_subtype,
    get_structure,
    get_type_kind,
)
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


class Interval(NamedTuple):
    """The possible values of a discriminant or of an array length. `is_variable` is False for a static value."""

    low: int
    high: int
    is_variable: bool = False


# The length of each dimension, or the value of each discriminant. None is a value that is not static.
type Constraint = tuple[Interval | None, ...]
# The values of discriminants, by symbol.
type Bindings = dict[str, Interval | None]


def bind_discriminants(subtype: Type, constraint: Constraint | None) -> Bindings:
    """Return the discriminant values of `constraint`; if it is None, the ranges of the discriminants' subtypes.

    Inherited discriminants are omitted, because a derived type definition cannot name them.
    """
    has_discriminant_part = subtype.decl.get_field(fields.DISCRIMINANTS).is_present
    discriminants = get_discriminants(subtype, None) if has_discriminant_part else []
    values = tuple(map(_find_value_range, discriminants)) if constraint is None else constraint
    return {discriminant.symbol: value for discriminant, value in zip(discriminants, values, strict=False)}


def _find_value_range(discriminant: Entity) -> Interval | None:
    subtype = get_nominal_subtype(discriminant)
    if not type_kinds.is_discrete(get_type_kind(subtype, None)):
        return None
    try:
        low, high = evaluate_subtype_bounds(subtype, {})
    except NotStaticError:
        return None
    return Interval(require_integer(low), require_integer(high), True)


def evaluate_constraint(subtype: Type, node: Node, tables: SemanticTables, bindings: Bindings) -> Constraint:
    """Evaluate `node`, an index or discriminant constraint on `subtype`."""
    associations = node.f_constraints.children
    if get_type_kind(subtype, None) == TypeKind.ARRAY:
        return evaluate_lengths(subtype, [item.f_constraint_expr for item in associations], tables, bindings)
    symbols = [discriminant.symbol for discriminant in get_discriminants(subtype, None)]
    values: Bindings = {}
    for index, association in enumerate(associations):
        expression = association.f_constraint_expr
        if expression.kind == NodeKind.IDENTIFIER and expression.symbol in bindings:
            interval = bindings[expression.symbol]
        else:
            value = try_evaluate_integer(expression, tables, {})
            interval = None if value is None else Interval(value, value)
        for symbol in [name.symbol for name in association.f_ids.children] or symbols[index : index + 1]:
            values[symbol] = interval
    return tuple(values.get(symbol) for symbol in symbols)


def evaluate_lengths(array: Type, ranges: list[Node], tables: SemanticTables, bindings: Bindings) -> Constraint:
    """Return the length of each of the discrete `ranges` of `array`."""
    lengths: list[Interval | None] = []
    for dimension, node in enumerate(ranges):
        try:
            lengths.append(_evaluate_length(array, dimension, node, tables, bindings))
        except NotStaticError:
            lengths.append(None)
    return tuple(lengths)


def _evaluate_length(
    array: Type, dimension: int, node: Node, tables: SemanticTables, bindings: Bindings
) -> Interval | None:
    if is_subtype_indication(node) and node.f_constraint.is_present:
        node = node.f_constraint.f_range.f_range
    if node.kind != NodeKind.BIN_OP or not bindings:
        first, last = map(require_integer, evaluate_range(node, tables, {}))
        return Interval(max(last - first + 1, 0), max(last - first + 1, 0))
    low, high = (_evaluate_bound(bound, tables, bindings) for bound in (node.f_left, node.f_right))
    if low is None or high is None:
        return None
    if not low.is_variable and not high.is_variable:
        return Interval(max(high.high - low.low + 1, 0), max(high.high - low.low + 1, 0))
    index_subtype = get_index_types(get_structure(array, None))[dimension]
    first, last = map(require_integer, evaluate_subtype_bounds(index_subtype, {}))
    return Interval(0, max(min(high.high, last) - max(low.low, first) + 1, 0), True)


def _evaluate_bound(node: Node, tables: SemanticTables, bindings: Bindings) -> Interval | None:
    if node.kind == NodeKind.IDENTIFIER and node.symbol in bindings:
        return bindings[node.symbol]  # A discriminant appears alone, as a direct name (RM 3.8(12)).
    value = require_integer(evaluate_expression(node, tables, {}))
    return Interval(value, value)
