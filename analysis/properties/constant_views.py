"""Constant and variable views of objects and names (RM 3.3(13-23))."""

from adalyze.analysis.properties import adapters
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.constant_views import find_constant_reason, find_entity_constant_reason
from adalyze.analysis.queries.resolution import (
    find_defining_name,
)
from adalyze.syntax import nodes as N
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap_optional


@node_property("p_is_constant_object")
def is_constant_object(decl: N.BasicDecl) -> bool:
    """Whether this declares a constant view, such as a constant, an `in` parameter or a renaming of one."""
    entity = adapters.find_entity(decl)
    return isinstance(decl, N.SyntheticFormalParamDecl) or (
        entity is not None and find_entity_constant_reason(entity) is not None
    )


@node_property("p_is_constant")
def is_constant(name: N.Name) -> bool:
    """Whether this denotes a constant view or a value, such as a constant, a part of one or a function result."""
    defining_name = name if name.is_synthetic else wrap_optional(find_defining_name(unwrap(name)), get_rebindings(name))
    if defining_name is None:
        return find_constant_reason(adapters.find_interpretation(name), adapters.get_node_tables(name)) is not None
    entity = adapters.find_entity(defining_name)
    return entity is not None and find_entity_constant_reason(entity) is not None
