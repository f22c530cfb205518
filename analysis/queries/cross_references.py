"""Cross references as public nodes, through a table that survives the edits which cannot change them."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.generics.instance_paths import get_entity_rebindings, get_tables
from adalyze.analysis.core.model.program import Program
from adalyze.analysis.core.resolution.references import find_cross_reference, find_defining_name
from adalyze.analysis.queries.entry import Query, get_node_program
from adalyze.analysis.queries.incremental.reference_table import ReferenceTable
from adalyze.analysis.queries.incremental.results import get_file_results
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.rebindings import Rebindings
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import wrap

if TYPE_CHECKING:
    from adalyze.syntax.ada_node import AdaNode


def find_referenced_name(
    program: Program, node: Node, rebindings: Rebindings | None, imprecise_fallback: bool
) -> AdaNode | None:
    """Return the defining name in the first explicit declaration of what `node`, seen through `rebindings`, denotes."""
    table: ReferenceTable | None = None
    if rebindings is None and node.kind == NodeKind.IDENTIFIER and not imprecise_fallback:
        tables = program.get_tables(node.tree)
        results = get_file_results(tables.dependency_node)
        table = results.references
        if table is None:
            table = results.references = ReferenceTable(node.tree)
        target = table.get(node)
        if target.is_present:
            return wrap(target)
    else:
        tables = get_tables(program, node, rebindings)
    entity = find_cross_reference(node, tables, imprecise_fallback)
    if entity is None or not entity.name.is_present:
        return None
    target_rebindings = get_entity_rebindings(entity)
    if table is not None and target_rebindings is None:
        table.store(node, entity.name)
    return wrap(entity.name, target_rebindings)


def collect_references(tree: Tree) -> list[tuple[AdaNode, AdaNode]]:
    """Return each name and operator of `tree` that denotes a declaration, with `find_referenced_name` of it."""
    references: list[tuple[AdaNode, AdaNode]] = []
    root = get_root(tree)
    for name in root.find_descendants(node_classes.BASE_ID):
        if name.symbol and not find_defining_name(name).is_present:
            try:
                with Query(get_node_program(root)) as program:
                    target = find_referenced_name(program, name, None, False)
            except PropertyEvaluationError:
                continue
            if target is not None:
                references.append((wrap(name), target))
    return references
