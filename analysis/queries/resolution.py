"""What a name or an expression denotes (RM 8.6)."""

from adalyze.analysis.core.resolution.aspect_table import ASPECT_RULES, CONTRACT_PRAGMAS, PRAGMA_ARGUMENT_RULES
from adalyze.analysis.core.resolution.attribute_table import SUBPROGRAM_ATTRIBUTES, VALUE_ATTRIBUTES
from adalyze.analysis.core.resolution.attributes import create_attribute_subprogram
from adalyze.analysis.core.resolution.calls import (
    count_implicit_arguments,
    find_callable_profile,
    find_formal_index,
    find_mismatch,
    get_actual_expression,
    get_arguments,
    is_eligible_callee,
)
from adalyze.analysis.core.resolution.complete_contexts import (
    find_complete_context,
    get_interpretation,
    is_complete_context,
    resolve_complete_context,
)
from adalyze.analysis.core.resolution.context_clauses import find_name_for_end_label
from adalyze.analysis.core.resolution.expressions import get_allocated_subtype_mark, get_dependent_expressions
from adalyze.analysis.core.resolution.names import (
    collect_direct_name_interpretations,
    collect_name_interpretations,
    find_conforming_subprogram,
    quote_node,
)
from adalyze.analysis.core.resolution.operators import create_operator_entity, find_operator, get_operands
from adalyze.analysis.core.resolution.pragmas import _get_argument_rule, find_preceding_declaration
from adalyze.analysis.core.resolution.predefined_operators import find_predefined_operator
from adalyze.analysis.core.resolution.prefixed_views import find_prefixed_operations
from adalyze.analysis.core.resolution.ranges import is_subtype_indication
from adalyze.analysis.core.resolution.record_aggregates import match_component_values
from adalyze.analysis.core.resolution.references import find_cross_reference, find_defining_name, find_denoted_entity
from adalyze.analysis.core.resolution.resolver import Resolver

__all__ = [
    "ASPECT_RULES",
    "CONTRACT_PRAGMAS",
    "PRAGMA_ARGUMENT_RULES",
    "Resolver",
    "SUBPROGRAM_ATTRIBUTES",
    "VALUE_ATTRIBUTES",
    "_get_argument_rule",
    "collect_direct_name_interpretations",
    "collect_name_interpretations",
    "count_implicit_arguments",
    "create_attribute_subprogram",
    "create_operator_entity",
    "find_callable_profile",
    "find_complete_context",
    "find_conforming_subprogram",
    "find_cross_reference",
    "find_defining_name",
    "find_denoted_entity",
    "find_formal_index",
    "find_mismatch",
    "find_name_for_end_label",
    "find_operator",
    "find_preceding_declaration",
    "find_predefined_operator",
    "find_prefixed_operations",
    "get_actual_expression",
    "get_allocated_subtype_mark",
    "get_arguments",
    "get_dependent_expressions",
    "get_interpretation",
    "get_operands",
    "is_complete_context",
    "is_eligible_callee",
    "is_subtype_indication",
    "match_component_values",
    "quote_node",
    "resolve_complete_context",
]
