"""Finalization (RM 7.6)."""

from adalyze.analysis.properties.adapters import get_declared_type
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries import finalization
lazy from adalyze.syntax.nodes import BaseTypeDecl


@node_property("p_may_need_finalization")
def may_need_finalization(decl: BaseTypeDecl) -> bool:
    """Whether an object of this type may have a controlled, task or protected part.

    That is assumed of a class-wide type, a composite formal type and a composite private type of the run-time library.
    """
    return finalization.may_need_finalization(get_declared_type(decl))
