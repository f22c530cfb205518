"""The subtypes of values."""

from adalyze.analysis.properties.adapters import get_node_tables, to_type_decl
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.value_subtypes import find_value_subtype
from adalyze.syntax.wrapping import unwrap
lazy from adalyze.syntax.nodes import BaseTypeDecl, Name


@node_property("p_nominal_subtype")
def get_value_subtype(name: Name) -> BaseTypeDecl | None:
    """The named subtype to which each value of this name belongs; None if there is none, as for `T'Succ (X)`.

    Unlike `p_expression_type`, this follows renamings, and tells `T'Base` from `T`.
    """
    return to_type_decl(find_value_subtype(unwrap(name), get_node_tables(name)), name)
