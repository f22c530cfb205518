"""The sources of one context, and the part of them that a rename must search."""

from collections.abc import Collection, Iterable
from functools import cached_property

from adalyze.analysis.context import AnalysisContext, get_program
from adalyze.analysis.queries import search
from adalyze.analysis.queries.context_clauses import get_withed_names
from adalyze.analysis.queries.model import get_compilation_units, get_dotted_symbol, get_name_parts, get_unit_name
from adalyze.analysis.unit import AnalysisUnit
from adalyze.rewriting.ownership import ProjectSources
from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree

# A declaration inside one of these can be named only within it and its subunits.
BODY_KINDS = (
    NodeKind.SUBP_BODY,
    NodeKind.PACKAGE_BODY,
    NodeKind.TASK_BODY,
    NodeKind.PROTECTED_BODY,
    NodeKind.ENTRY_BODY,
)
_BLOCK_KINDS = (NodeKind.DECL_BLOCK, NodeKind.BEGIN_BLOCK)


def get_tree_unit(tree: Tree) -> AnalysisUnit:
    return tree.unit


def get_last_token_offset(node: Node) -> int:
    """Return the offset of the last token of the name `node`, which is the token that a rename changes."""
    return node.tree.tokens.starts[node.last]


class Sources:
    def __init__(self, context: AnalysisContext) -> None:
        self.context = context
        self.project_sources = ProjectSources(context)

    @cached_property
    def trees(self) -> list[Tree]:
        return [get_tree(self.context.get_from_file(file)) for file in self.project_sources.get_filenames()]

    def compute_search_scope(self, names: Collection[Node]) -> SearchScope:
        """Return the source regions in which any of the declarations `names` could be referenced."""
        regions = list(dict.fromkeys(map(_find_confining_region, names)))
        if not all(region.is_present for region in regions):
            return SearchScope(self.trees, {})
        trees = dict.fromkeys(region.tree for region in regions)
        regions_by_tree: dict[Tree, list[Node]] = {}
        for region in regions:
            regions_by_tree.setdefault(region.tree, []).append(region)
            if region.find_descendants(node_classes.BODY_STUB):
                subunits = search.filter_trees_in_scope(region.f_decls, self.trees)
                trees.update(dict.fromkeys(subunits))
        return SearchScope(list(trees), regions_by_tree)

    def collect_dependency_closure(self, trees: Iterable[Tree]) -> list[Tree]:
        """Return `trees`, the specifications of their transitive dependencies, and the parent bodies of subunits."""
        program = get_program(self.context)
        closure, visited_names = list(trees), set()
        for tree in closure:
            for unit in get_compilation_units(tree):
                if unit.f_body.kind == NodeKind.SUBUNIT:
                    parent = program.load_unit(get_dotted_symbol(unit.f_body.f_name), True, None, False)
                    if parent.is_present and parent.tree not in closure:
                        closure.append(parent.tree)
                for name in _get_dependency_names(unit):
                    if name not in visited_names:
                        visited_names.add(name)
                        if (spec := program.load_unit(name, False, None, False)).is_present:
                            closure.append(spec.tree)
        return list(dict.fromkeys(closure))


def _get_dependency_names(unit: Node) -> list[str]:
    withed_names = get_withed_names(unit)
    parts = get_unit_name(unit).split(".")
    self_and_ancestors = [".".join(parts[: count + 1]) for count in range(len(parts))]
    return self_and_ancestors + [get_dotted_symbol(part) for name in withed_names for part in get_name_parts(name)]


def _find_confining_region(name: Node) -> Node:
    """Return the innermost body or block whose declarations or statements contain `name`, else NULL_NODE."""
    # A label also conflicts with the labels of other blocks (RM 5.1(11)).
    confining_kinds = (
        BODY_KINDS if name.parent.kind in (NodeKind.LABEL_DECL, NodeKind.NAMED_STMT_DECL) else BODY_KINDS + _BLOCK_KINDS
    )
    node = name
    while node.is_present:
        child, node = node, node.parent
        if node.kind in confining_kinds and (child == node.f_decls or child == node.f_stmts):
            break
    return node


class SearchScope:
    """The trees to search. A tree in `regions_by_tree` is searched only within the listed nodes."""

    def __init__(self, trees: list[Tree], regions_by_tree: dict[Tree, list[Node]]) -> None:
        self.trees = trees
        self._regions_by_tree = regions_by_tree

    def overlaps_span(self, tree: Tree, start: int, end: int) -> bool:
        regions = self._regions_by_tree.get(tree)
        return regions is None or any(start < region.span[1] and region.span[0] < end for region in regions)

    def _filter_nodes(self, tree: Tree, nodes: list[Node]) -> list[Node]:
        regions = self._regions_by_tree.get(tree)
        return (
            [node for node in nodes if any(region.first <= node.first <= region.last for region in regions)]
            if regions
            else nodes
        )

    def find_names(self, symbol: str) -> list[Node]:
        return [node for tree in self.trees for node in self._filter_nodes(tree, search.find_occurrences(tree, symbol))]

    def find_nodes(self, kinds: KindSet | NodeKind) -> list[Node]:
        return [
            node for tree in self.trees for node in self._filter_nodes(tree, get_root(tree).find_descendants(kinds))
        ]
