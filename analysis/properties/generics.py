"""Generic units and their instances."""

from typing import cast

from adalyze.analysis.properties.adapters import find_entity, get_node_tables, to_decl_node, to_defining_name
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.enclosing import find_enclosing_decl
from adalyze.analysis.queries.entry import Query, get_node_program
from adalyze.analysis.queries.generics import (
    find_instance_tables,
    get_formal_names,
    get_generic_name,
    match_generic_associations,
    resolve_renamings,
)
from adalyze.analysis.queries.instance_chains import collect_instantiations
from adalyze.analysis.queries.model import Entity, SemanticTables
from adalyze.analysis.queries.parts import get_explicit_entity
from adalyze.analysis.records import ParamActual
from adalyze.lexer.errors import PropertyError, PropertyEvaluationError
from adalyze.syntax import fields
from adalyze.syntax.nodes import BaseTypeDecl, ClasswideTypeDecl
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_optional
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import (
    AnonymousExprDecl,
    BasicDecl,
    DefiningName,
    Expr,
    GenericDecl,
    GenericInstantiation,
)


def _resolve_instance(instantiation: GenericInstantiation) -> tuple[SemanticTables, Entity]:
    entity = find_entity(instantiation)
    tables = None if entity is None else find_instance_tables(get_explicit_entity(entity))
    if tables is None or tables.generic is None:
        raise PropertyEvaluationError(f"{get_generic_name(unwrap(instantiation)).text} does not denote a generic unit")
    return tables, tables.generic


@node_property("p_designated_generic_decl")
def get_designated_generic_decl(instantiation: GenericInstantiation) -> GenericDecl:
    """The generic unit, after following renamings, as part of this instance: its formals resolve to the actuals."""
    entity = find_entity(instantiation)
    actual = None if entity is None else to_decl_node(resolve_renamings(entity))  # It differs for a formal package.
    tables, generic = _resolve_instance(actual if isinstance(actual, GenericInstantiation) else instantiation)
    return cast("GenericDecl", wrap(generic.decl, tables.rebindings))


@node_property("p_inst_params")
def get_inst_params(instantiation: GenericInstantiation) -> list[ParamActual]:
    """Each formal of the generic, in order, with its actual, or else its default. Formals are in the instance."""
    tables, generic = _resolve_instance(instantiation)
    rebindings = tables.rebindings
    actuals = {
        formal: association.f_r_expr
        for formal, association in match_generic_associations(unwrap(instantiation), generic.decl)
    }
    pairs = []
    for formal in get_formal_names(generic.decl):
        decl = find_enclosing_decl(formal)
        default = (
            decl.f_default_type
            if decl.get_field(fields.DEFAULT_TYPE).is_present
            else decl.get_field(fields.DEFAULT_EXPR)
        )
        actual = (
            wrap(actuals[formal], get_rebindings(instantiation))
            if formal in actuals
            else wrap_optional(default, rebindings)
        )
        pairs.append(ParamActual(cast("DefiningName", wrap(formal, rebindings)), cast("Expr | None", actual)))
    return pairs


@node_property("p_generic_instantiations")
def get_generic_instantiations(node: AdaNode) -> list[GenericInstantiation]:
    """The instantiations whose instances contain the node, innermost first. Empty in an uninstantiated generic.

    They include those that contain the declaration of a generic. Each is a node of the source, outside any instance.
    """
    rebindings = get_rebindings(node)
    if rebindings is None:
        return []
    program = get_node_program(unwrap(node))
    try:
        with Query(program):
            sites = collect_instantiations(program, rebindings)
            source_rebindings = None if sites else get_node_tables(node).rebindings  # Of an inherited subprogram.
            sites = sites if source_rebindings is None else collect_instantiations(program, source_rebindings)
    except PropertyError:  # `repr` uses this property, so it has a result for erroneous code too.
        sites = [link.site for link in reversed(rebindings.get_instantiations())]
    return [cast("GenericInstantiation", wrap(site)) for site in reversed(sites)]


@node_property("p_get_uninstantiated_node")
def get_uninstantiated_node(node: AdaNode) -> AdaNode:
    """The corresponding node in the generic's source, outside any instance."""
    uninstantiated = wrap(unwrap(node))
    if isinstance(node, ClasswideTypeDecl) and isinstance(uninstantiated, BaseTypeDecl):
        return uninstantiated.p_classwide_type or node
    return node if node.is_synthetic else uninstantiated


@node_property("p_is_formal")
def is_formal(decl: BasicDecl) -> bool:
    """Whether this declares a generic formal: it is the `f_decl` of a GenericFormal."""
    return not decl.is_synthetic and unwrap(decl).parent.is_generic_formal


@node_method("p_get_formal")
def get_formal(actual: AnonymousExprDecl, imprecise_fallback: bool = False) -> DefiningName | None:
    """The generic formal object that this expression is the actual of."""
    return to_defining_name(find_entity(actual))
