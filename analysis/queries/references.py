"""Finds the references to a declaration, and the subprograms that override one."""

from adalyze.analysis.queries import search
from adalyze.analysis.queries.inheritance import collect_overridden_names
from adalyze.analysis.queries.model import Entity, SemanticTables
from adalyze.analysis.queries.resolution import find_cross_reference, find_defining_name
from adalyze.analysis.queries.subprograms import collect_all_overridden, is_dispatching_call, overrides_subprogram
from adalyze.analysis.queries.visibility import find_previous_part, get_declared_entity, get_explicit_declaration
from adalyze.syntax.enums import RefResultKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, find_nodes_with_symbol
from adalyze.syntax.tree import Tree


class ReferenceMatcher:
    """Recognizes the references to the entity of a defining name, and the dispatching calls that can invoke it."""

    def __init__(self, name: Node, tables: SemanticTables) -> None:
        entity = find_cross_reference(name, tables)
        self.query_name = name
        self.name = name if entity is None else entity.name
        self.overridden = [] if entity is None else collect_overridden_names(entity)

    def classify_reference(self, node: Node, tables: SemanticTables, imprecise_fallback: bool) -> RefResultKind | None:
        declared_name = search.find_first_declaration(node, tables)
        if declared_name == self.name:
            return None if find_defining_name(node) == self.query_name else RefResultKind.precise
        if declared_name in self.overridden and is_dispatching_call(node, tables):
            return RefResultKind.precise
        is_unresolved = imprecise_fallback and not declared_name.is_present
        return (
            RefResultKind.imprecise
            if is_unresolved and search.find_first_declaration(node, tables, True) == self.name
            else None
        )


def collect_references(
    name: Node, tables: SemanticTables, trees: list[Tree], follow_renamings: bool, imprecise_fallback: bool
) -> dict[Node, RefResultKind]:
    """Return the references in `trees` to the entity of the defining `name`, with their precision."""
    references: dict[Node, RefResultKind] = {}
    matchers = [ReferenceMatcher(name, tables)]
    matched_names = {matchers[0].name}
    for matcher in matchers:
        for tree in trees if matcher.overridden else search.filter_trees_in_scope(matcher.name, trees):
            for node in search.find_occurrences(tree, matcher.name.symbol):
                tree_tables = tables.program.get_tables(tree)
                if kind := matcher.classify_reference(node, tree_tables, imprecise_fallback):
                    references[node] = kind
                    if follow_renamings and (alias := search.find_renaming_name(node)).is_present:
                        renaming = ReferenceMatcher(alias, tree_tables)
                        if renaming.name not in matched_names:
                            matched_names.add(renaming.name)
                            matchers.append(renaming)
    return references


def collect_overriders(base: Entity, tree: Tree) -> list[Entity]:
    """Return the first declarations in `tree` that override `base`. A `base` in an instance matches only there."""
    base = get_explicit_declaration(base)
    tables = base.scope.tables.program.get_tables(tree)
    overriders = []
    for occurrence in find_nodes_with_symbol(tree, base.symbol) if base.is_overloadable else []:
        name = occurrence.parent
        candidate = get_declared_entity(name, tables) if name.kind == NodeKind.DEFINING_NAME else None
        if candidate is not None and candidate.is_overloadable and find_previous_part(candidate) is None:
            is_instantiated = base.scope.tables.rebindings is not None
            if base in collect_all_overridden(candidate) if is_instantiated else overrides_subprogram(candidate, base):
                overriders.append(candidate)
    return overriders
