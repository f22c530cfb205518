"""Subtype predicates (RM 3.2.4), and the values that satisfy the static ones."""

from itertools import pairwise

from adalyze.analysis.queries.aspects import find_aspect
from adalyze.analysis.queries.model import Type, type_kinds
from adalyze.analysis.queries.static import (
    NotStaticError,
    check_predicates,
    collect_predicates,
    evaluate_subtype_bounds,
    require_integer,
    sample_valid_values,
    try_evaluate_integer,
)
from adalyze.analysis.queries.types import describe_type, get_type_kind
from adalyze.analysis.queries.visibility import get_first_part
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

# The operators of a predicate-static expression, other than the relational ones (RM 3.2.4(15-22)).
_STATIC_OPERATORS = ('"and"', '"or"', '"xor"', '"and then"', '"or else"')


def _is_static_predicate(predicate: Node, owner: Type) -> bool:
    aspect = predicate.get_field(fields.ID).symbol
    if aspect in ("static_predicate", "dynamic_predicate"):
        return aspect == "static_predicate"
    # GNAT's Predicate is static if its expression is predicate-static, which needs only the current instance.
    if not type_kinds.is_discrete(get_type_kind(owner, None)):
        return False
    if any(
        operation.f_op.symbol not in _STATIC_OPERATORS and _uses_current_instance(operation, owner)
        for operation in predicate.find_descendants(NodeKind.BIN_OP)
    ):
        return False
    return try_evaluate_integer(predicate.f_expr, owner.scope.tables, {get_first_part(owner).name: 0}) is not None


def _uses_current_instance(expression: Node, owner: Type) -> bool:
    """Return whether `expression` names `owner` other than as the prefix of an attribute."""
    return any(
        name.symbol == owner.symbol and name.parent.kind != NodeKind.ATTRIBUTE_REF
        for name in expression.find_descendants(NodeKind.IDENTIFIER)
    )


def has_static_predicate(subtype: Type) -> bool:
    """Return whether a static predicate applies to `subtype`, from any of its views or from an ancestor subtype."""
    return find_aspect(subtype, "static_predicate") is not None or any(
        _is_static_predicate(predicate, owner) for predicate, owner in collect_predicates(subtype)
    )


def compute_static_values(subtype: Type) -> list[tuple[int, int]]:
    """Return the values of the discrete `subtype` that satisfy its static predicates, as sorted, maximal intervals.

    Raises NotStaticError if its bounds are not static or it has a dynamic predicate.
    """
    low, high = (require_integer(bound) for bound in evaluate_subtype_bounds(subtype, {}))
    predicates = collect_predicates(subtype)
    if not all(_is_static_predicate(predicate, owner) for predicate, owner in predicates):
        raise NotStaticError(f"{describe_type(subtype)} has a dynamic predicate")
    if not predicates:
        return [(low, high)] if low <= high else []
    # Between two consecutive samples, the predicates are either always or never satisfied.
    samples = sample_valid_values(subtype, {})
    intervals = [(value, value) for value in samples[:1]]
    for previous, value in pairwise(samples):
        if check_predicates(previous + 1, subtype, {}):
            intervals[-1] = (intervals[-1][0], value)
        else:
            intervals.append((value, value))
    return intervals
