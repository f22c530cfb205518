"""Searches for references and calls."""

from typing import cast

from adalyze.analysis.properties.adapters import get_node_tables
from adalyze.analysis.properties.registry import node_method
from adalyze.analysis.queries import search, usage
from adalyze.analysis.queries.entry import get_node_program
from adalyze.analysis.queries.references import ReferenceMatcher, collect_references
from adalyze.analysis.records import RefResult
from adalyze.syntax.enums import RefResultKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_rebindings, get_tree, unwrap, wrap
lazy from adalyze.analysis.unit import AnalysisUnit
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import BaseId, DefiningName, Name


def _collect_references(
    name: DefiningName, units: list[AnalysisUnit], follow_renamings: bool, imprecise_fallback: bool
) -> dict[Node, RefResultKind]:
    trees = [get_tree(unit) for unit in dict.fromkeys(units)]
    return collect_references(unwrap(name), get_node_tables(name), trees, follow_renamings, imprecise_fallback)


@node_method("p_find_refs")
def find_refs(name: DefiningName, root: AdaNode, imprecise_fallback: bool = False) -> list[RefResult]:
    """The references to this name in `root` and below it, in source order. See `p_find_all_references`."""
    target = ReferenceMatcher(unwrap(name), get_node_tables(name))
    root_node, tables = unwrap(root), get_node_tables(root)
    return [
        RefResult(cast("BaseId", wrap(node, get_rebindings(root))), kind)
        for node in search.find_occurrences(root_node.tree, target.name.symbol)
        if root_node.first <= node.first <= root_node.last
        and (kind := target.classify_reference(node, tables, imprecise_fallback))
    ]


@node_method("p_find_all_references")
def find_all_references(
    name: DefiningName, units: list[AnalysisUnit], follow_renamings: bool = False, imprecise_fallback: bool = False
) -> list[RefResult]:
    """The references to this name in `units`, unit by unit and in source order.

    They are the names with the same `p_xref` as this one, in any instance: the uses, the end labels and the entity's
    other parts, but not this defining name itself. For an overriding subprogram, dispatching calls of the overridden
    subprograms are included. `follow_renamings` adds the references to each renaming that the search encounters.
    """
    kinds_by_node = _collect_references(name, units, follow_renamings, imprecise_fallback)
    return [RefResult(cast("BaseId", wrap(node)), kind) for node, kind in kinds_by_node.items()]


@node_method("p_find_all_calls")
def find_all_calls(
    name: DefiningName, units: list[AnalysisUnit], follow_renamings: bool = False, imprecise_fallback: bool = False
) -> list[RefResult]:
    """The elements of `p_find_all_references` that name a call: for `P.Run (X)`, the identifier `Run`."""
    program = get_node_program(unwrap(name))
    return [
        RefResult(cast("BaseId", wrap(node)), kind)
        for node, kind in _collect_references(name, units, follow_renamings, imprecise_fallback).items()
        if usage.is_call_name(node, program.get_tables(node.tree))
    ]


@node_method("p_is_write_reference")
def is_write_reference(name: Name, imprecise_fallback: bool = False) -> bool:
    """Whether the object that this name denotes, or a part of it, may be modified here.

    It is true for the target of an assignment, for an actual of mode `out` or `in out` (also through a conversion, or
    as the prefix of a call), and for the prefix of 'Access. Writing through an access value does not modify that value.
    """
    return usage.is_written(unwrap(name), get_node_tables(name), True)
