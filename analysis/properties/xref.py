"""Cross references, as GNAT reports them."""

from typing import TYPE_CHECKING, cast

from adalyze.analysis.properties.registry import node_method
from adalyze.analysis.queries.cross_references import find_referenced_name
from adalyze.analysis.queries.entry import get_public_node_program
from adalyze.syntax.wrapping import get_rebindings, unwrap

if TYPE_CHECKING:
    from adalyze.syntax.ada_node import AdaNode
    from adalyze.syntax.nodes import DefiningName


@node_method("p_xref")
@node_method("p_gnat_xref")
def find_xref(node: AdaNode, imprecise_fallback: bool = False) -> DefiningName | None:
    """The defining name in the first declaration of the entity that this name, operator or literal denotes or defines.

    A body resolves to its specification, a full view to its partial view, and an inherited subprogram to the
    declaration that it is inherited from. None for a predefined entity, and for an unresolved name unless
    `imprecise_fallback` is true, which selects the most likely candidate.
    """
    target = find_referenced_name(get_public_node_program(node), unwrap(node), get_rebindings(node), imprecise_fallback)
    return cast("DefiningName | None", target)
