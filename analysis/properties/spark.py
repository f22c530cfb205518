"""Ghost code (SPARK RM 6.9) and SPARK_Mode."""

from adalyze.analysis.properties import aspects
from adalyze.analysis.properties.adapters import get_node_tables
from adalyze.analysis.properties.registry import node_property
from adalyze.analysis.queries.aspect_items import get_aspect_name
from adalyze.analysis.queries.aspects import ASSERTION_ASPECTS
from adalyze.analysis.queries.spark import (
    ASSERTION_PRAGMAS,
    find_spark_mode,
    is_ghost_entity,
    is_ghost_statement,
    is_in_ghost_entity,
    is_spark_mode_on,
    is_subject_to_proof,
)
from adalyze.analysis.records import Aspect
from adalyze.syntax.nodes import BasicDecl
from adalyze.syntax.wrapping import unwrap
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import AspectAssoc, DefiningName, PragmaNode, Stmt


@node_property("p_is_ghost_code")
def is_ghost_decl(decl_or_name: BasicDecl | DefiningName) -> bool:
    """Whether the entity has the aspect Ghost, or is inside, renames or instantiates one that is ghost."""
    is_enclosed = is_in_ghost_entity(unwrap(decl_or_name), get_node_tables(decl_or_name))
    return is_enclosed or aspects.evaluate_for_all_names(decl_or_name, is_ghost_entity, False)


@node_property("p_is_ghost_code")
def is_ghost_stmt(statement: Stmt) -> bool:
    """Whether the statement is in a ghost body, assigns to a ghost variable or calls a ghost procedure."""
    return is_ghost_statement(unwrap(statement), get_node_tables(statement))


@node_property("p_is_ghost_code")
def is_ghost_pragma(pragma: PragmaNode) -> bool:
    """Whether the pragma is an assertion, is inside a ghost declaration or applies to a ghost entity."""
    if unwrap(pragma).f_id.symbol in ASSERTION_PRAGMAS or is_in_ghost_entity(unwrap(pragma), get_node_tables(pragma)):
        return True
    return any(is_ghost_decl(name) for name in aspects.get_associated_entities(pragma))


@node_property("p_is_ghost_code")
def is_ghost_aspect(association: AspectAssoc) -> bool:
    """Whether the aspect is an assertion, such as Pre or Type_Invariant, or belongs to a ghost entity."""
    if get_aspect_name(unwrap(association)).partition("'")[0] in ASSERTION_ASPECTS:
        return True
    return is_ghost_decl(next(parent for parent in association.parents() if isinstance(parent, BasicDecl)))


@node_property("p_spark_mode_aspect")
def get_spark_mode_aspect(node: AdaNode) -> Aspect:
    """The SPARK_Mode that applies here: that of the nearest part or declaration that has one, or the configured one.

    A body does not inherit the mode of its specification.
    """
    return aspects.to_aspect_record(find_spark_mode(unwrap(node), get_node_tables(node)), "spark_mode")


@node_property("p_has_spark_mode_on")
def has_spark_mode_on(node: AdaNode) -> bool:
    """Whether `p_spark_mode_aspect` exists and is On. It does not test whether the code is valid SPARK."""
    return is_spark_mode_on(unwrap(node), get_node_tables(node))


@node_property("p_is_subject_to_proof")
def is_node_subject_to_proof(node: AdaNode) -> bool:
    """Whether SPARK_Mode is On here, and no enclosing declaration is annotated Skip_Proof or Skip_Flow_And_Proof."""
    return is_subject_to_proof(unwrap(node), get_node_tables(node))
