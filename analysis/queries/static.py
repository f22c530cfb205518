"""Static expressions and subtypes (RM 4.9)."""

from adalyze.analysis.core.static.arithmetic import NotStaticError, Value, require_integer
from adalyze.analysis.core.static.constants import evaluate_entity
from adalyze.analysis.core.static.evaluation import (
    Substitutions,
    evaluate_expression,
    evaluate_range,
    evaluate_subtype_bounds,
    is_covered_by_choices,
    require_interpretation,
    try_evaluate_integer,
)
from adalyze.analysis.core.static.literals import parse_character_literal, parse_numeric_literal, parse_string_literal
from adalyze.analysis.core.static.scalar_attributes import find_index_ranges, find_prefix_entity
from adalyze.analysis.core.static.staticness import (
    has_static_bounds,
    is_static,
    is_static_constant,
    is_static_function,
    is_static_subtype,
    is_statically_constrained,
)
from adalyze.analysis.core.static.subtypes import (
    check_predicates,
    collect_predicates,
    compute_base_range,
    find_attribute_specification,
    find_declared_constraint,
    get_enumeration_code,
    is_base_subtype,
    sample_valid_values,
)

__all__ = [
    "NotStaticError",
    "Substitutions",
    "Value",
    "check_predicates",
    "collect_predicates",
    "compute_base_range",
    "evaluate_entity",
    "evaluate_expression",
    "evaluate_range",
    "evaluate_subtype_bounds",
    "find_attribute_specification",
    "find_declared_constraint",
    "find_index_ranges",
    "find_prefix_entity",
    "get_enumeration_code",
    "has_static_bounds",
    "is_base_subtype",
    "is_covered_by_choices",
    "is_static",
    "is_static_constant",
    "is_static_function",
    "is_static_subtype",
    "is_statically_constrained",
    "parse_character_literal",
    "parse_numeric_literal",
    "parse_string_literal",
    "require_integer",
    "require_interpretation",
    "sample_valid_values",
    "try_evaluate_integer",
]
