"""Generic instances and their actuals (RM 12)."""

from adalyze.analysis.core.generics.instance_paths import find_inherited_entity, get_entity_rebindings, get_tables
from adalyze.analysis.core.generics.instances import (
    find_generic_actual,
    find_instance_tables,
    find_package_scope,
    get_formal_names,
    get_generic_associations,
    get_generic_name,
    get_instantiation_context,
    is_formal,
    is_instance_site,
    is_instantiation,
    match_generic_associations,
    resolve_renamings,
)

__all__ = [
    "find_generic_actual",
    "find_inherited_entity",
    "find_instance_tables",
    "find_package_scope",
    "get_entity_rebindings",
    "get_formal_names",
    "get_generic_associations",
    "get_generic_name",
    "get_instantiation_context",
    "get_tables",
    "is_formal",
    "is_instance_site",
    "is_instantiation",
    "match_generic_associations",
    "resolve_renamings",
]
