"""Declarative regions, visibility, completions and library units (RM 8, 10.1)."""

from adalyze.analysis.core.scopes.builder import get_progenitor_names
from adalyze.analysis.core.scopes.lookup import (
    ALL_OVERLOADS,
    add_use_visible,
    collect_local_use_clauses,
    find_enclosing_context,
    is_hidden,
    lookup_direct_name,
    lookup_expanded_name,
    resolve_entity_name,
    resolve_use_clause,
)
from adalyze.analysis.core.scopes.lookup_contexts import (
    get_declared_entity,
    get_direct_visibility_limit,
    get_lookup_context,
    get_region,
    get_scope,
    get_visibility_limit,
    is_instantiated_part,
)
from adalyze.analysis.core.scopes.parts import (
    find_previous_part,
    get_explicit_declaration,
    get_first_part,
    is_deferred_constant,
)
from adalyze.analysis.core.scopes.rules import BINDING_RULES, get_defining_names
from adalyze.analysis.core.scopes.units import (
    find_library_unit,
    find_visible_child,
    find_visible_unit,
    get_library_environment,
    get_library_unit_name,
    get_standard_scope,
    get_standard_type,
    get_unit_scope,
)

__all__ = [
    "ALL_OVERLOADS",
    "BINDING_RULES",
    "add_use_visible",
    "collect_local_use_clauses",
    "find_enclosing_context",
    "find_library_unit",
    "find_previous_part",
    "find_visible_child",
    "find_visible_unit",
    "get_declared_entity",
    "get_defining_names",
    "get_direct_visibility_limit",
    "get_explicit_declaration",
    "get_first_part",
    "get_library_environment",
    "get_library_unit_name",
    "get_lookup_context",
    "get_progenitor_names",
    "get_region",
    "get_scope",
    "get_standard_scope",
    "get_standard_type",
    "get_unit_scope",
    "get_visibility_limit",
    "is_deferred_constant",
    "is_hidden",
    "is_instantiated_part",
    "lookup_direct_name",
    "lookup_expanded_name",
    "resolve_entity_name",
    "resolve_use_clause",
]
