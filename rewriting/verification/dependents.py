"""The unchanged files whose analysis a change can affect."""

from collections.abc import Iterator

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.queries.context_clauses import get_withed_names
from adalyze.analysis.queries.model import (
    get_compilation_units,
    get_dotted_symbol,
    get_unit_item,
    get_unit_name,
    is_body_unit,
)
from adalyze.rewriting.ownership import ProjectSources
from adalyze.rewriting.verification.node_map import EditedTree
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree


def collect_dependent_trees(context: AnalysisContext, edited_trees: list[EditedTree]) -> list[Tree]:
    """Return the project's trees that can see a declaration or a context clause that the edits touch."""
    exporting_units: set[str] = set()
    enclosing_units: set[str] = set()
    for edited in edited_trees:
        for unit in get_compilation_units(edited.old_tree):
            private_start, name = _get_private_start(unit), get_unit_name(unit)
            for edit in edited.edits:
                if unit.f_body.first < edit.old_stop and edit.old_first <= private_start:
                    exporting_units.add(name)
                elif name not in enclosing_units and (
                    not is_body_unit(unit) or unit.find_descendants(node_classes.BODY_STUB)
                ):
                    enclosing_units.add(name)
                elif edit.old_first > private_start:
                    break
    if not exporting_units and not enclosing_units:
        return []
    trees = [get_tree(context.get_from_file(file)) for file in ProjectSources(context).get_filenames()]
    units = [(unit, get_unit_name(unit)) for tree in trees for unit in get_compilation_units(tree)]
    clients: dict[str, list[Node]] = {}
    affected_trees: set[Tree] = set()
    for unit, name in units:
        ancestors = list(_iter_prefixes(name))
        if not enclosing_units.isdisjoint(ancestors):
            affected_trees.add(unit.tree)
        for dependency in {
            *ancestors,
            *(prefix for withed in get_withed_names(unit) for prefix in _iter_prefixes(get_dotted_symbol(withed))),
        }:
            clients.setdefault(dependency, []).append(unit)
    worklist = list(exporting_units)
    while worklist:
        for unit in clients.pop(worklist.pop(), []):
            affected_trees.add(unit.tree)
            if not is_body_unit(unit) or unit.find_descendants(node_classes.BODY_STUB):
                worklist.append(get_unit_name(unit))
    return [tree for tree in trees if tree in affected_trees]


def _get_private_start(unit: Node) -> int:
    """Return the index of the last token of `unit` that can affect its clients; -1 if there is none."""
    item = get_unit_item(unit)
    if item.kind == NodeKind.SUBP_BODY:
        return item.f_subp_spec.last + 1
    return -1 if is_body_unit(unit) else unit.last


def _iter_prefixes(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]
