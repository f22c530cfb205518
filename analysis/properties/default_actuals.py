"""The actuals that an instantiation does not name."""

from typing import cast

from adalyze.analysis.properties.adapters import find_entity
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.default_actuals import collect_box_candidates, get_defaulted_box_formals
from adalyze.analysis.queries.visibility import get_explicit_declaration
from adalyze.syntax.wrapping import wrap
lazy from adalyze.syntax.nodes import DefiningName, GenericInstantiation


@node_property("p_default_actuals")
def get_default_actuals(instantiation: GenericInstantiation) -> list[DefiningName]:
    """The explicit declarations of the subprograms that this passes to `is <>` formals by their names (RM 12.6(10))."""
    instance = find_entity(instantiation)
    if instance is None:
        return []
    return [
        cast("DefiningName", wrap(get_explicit_declaration(candidate).name))
        for formal in get_defaulted_box_formals(instance)
        for candidate in collect_box_candidates(formal, instance)
    ]
