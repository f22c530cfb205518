"""The searches and per-file facts behind the binding graph, on internal nodes, cached until a unit changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, cast

from adalyze.analysis.context import get_program, get_unit_table, get_version
from adalyze.analysis.graph import facts
from adalyze.analysis.graph.inheritance_facts import InheritanceFacts
from adalyze.analysis.graph.kinds import CallKind
from adalyze.analysis.graph.relations import Hierarchy, iter_call_edges
from adalyze.analysis.queries import bindings, search
from adalyze.analysis.queries.bindings import Predefined
from adalyze.analysis.queries.calls import find_dispatch_root
from adalyze.analysis.queries.entry import Query, get_node_program, get_tree_tables
from adalyze.analysis.queries.inheritance import (
    collect_overridden_names,
)
from adalyze.analysis.queries.memoization import memoize_per_node
from adalyze.analysis.queries.model import (
    Entity,
    Program,
    SemanticTables,
    get_compilation_units,
    get_dotted_symbol,
    get_name_parts,
    get_unit_name,
)
from adalyze.analysis.queries.resolution import find_defining_name
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.context import AnalysisContext
lazy from adalyze.analysis.unit import AnalysisUnit

type Target = Node | Predefined
type CallEdge = tuple[Node, Node, CallKind, Node]

# Above this many searched symbols, indexing all names by symbol is cheaper than scanning the files for each symbol.
_MAX_SCANNED_SYMBOLS = 200


class GraphCache:
    def __init__(self, context: AnalysisContext) -> None:
        self._context = context
        self._version = -1
        self._provider_files: set[str] = set()
        self._analyzed_files: set[str] = set()
        self._cache: dict[Hashable, Any] = {}
        # Per-file facts remain valid as long as the resolver keeps the same semantic tables for the file.
        self._facts: dict[tuple[Tree, object], tuple[SemanticTables, Any]] = {}

    @property
    def program(self) -> Program:
        return get_program(self._context)

    def get_units(self) -> list[AnalysisUnit]:
        context = self._context
        provider = context.unit_provider
        provider_files = get_unit_table(context).provider_files
        units = list(context.project_units())
        units += [
            unit
            for unit in context.units
            if unit.filename not in provider_files and not provider.runtime.contains_file(unit.filename)
        ]
        return sorted(set(units))

    def _get_current_cache(self) -> dict[Hashable, Any]:
        # The provider's file set is replaced whenever the context rescans for created or deleted files.
        version, provider_files = get_version(self._context), get_unit_table(self._context).provider_files
        if version != self._version or provider_files is not self._provider_files:
            self._version, self._provider_files, self._cache = version, provider_files, {}
        return self._cache

    def _get_or_compute[Value](self, key: Hashable, compute: Callable[[], Value]) -> Value:
        cache = self._get_current_cache()
        if key in cache:
            return cast(Value, cache[key])
        value = compute()
        # `compute` may load units and so invalidate the cache, but it does so before it reads from them.
        self._get_current_cache()[key] = value
        return value

    def _get_trees(self) -> list[Tree]:
        return self._get_or_compute("trees", lambda: [get_tree(unit) for unit in self.get_units()])

    def _collect_facts[Value](self, reader: Callable[[SemanticTables], Value]) -> list[Value]:
        """Return the result of `reader` for the semantic tables of each unit, cached per file."""
        self._facts = {
            key: cached
            for key, cached in self._facts.items()
            if get_program(self._context).tables_by_tree.get(key[0]) is cached[0]
        }
        facts_by_file = []
        for tree in self._get_trees():
            if (tree, reader) not in self._facts:
                tables = get_program(self._context).get_tables(tree)
                self._facts[tree, reader] = tables, reader(tables)
            facts_by_file.append(self._facts[tree, reader][1])
        return facts_by_file

    def _read_inheritance(self, tables: SemanticTables) -> InheritanceFacts:
        return InheritanceFacts(tables, self._analyzed_files)

    def get_hierarchy(self) -> Hierarchy[Node]:
        def build_hierarchy() -> Hierarchy[Node]:
            analyzed_files = {tree.filename for tree in self._get_trees()}
            if not analyzed_files >= self._analyzed_files:
                self._facts.clear()  # A transitive row may depend on the rows of a file that has left the graph.
            self._analyzed_files = analyzed_files
            facts_by_file = self._collect_facts(self._read_inheritance)
            return Hierarchy(
                (row for file_facts in facts_by_file for row in file_facts.derivations),
                (row for file_facts in facts_by_file for row in file_facts.overridings),
            )

        return self._get_or_compute("hierarchy", build_hierarchy)

    def get_call_edges(self) -> list[CallEdge]:
        def compute_edges() -> list[CallEdge]:
            sites = [
                (
                    caller,
                    callee if callee.is_present else None,
                    kind,
                    site,
                    root if root.is_present else None,
                    signature,
                )
                for file_facts in self._collect_facts(facts.CallSites)
                for caller, callee, kind, site, root, signature in file_facts.sites
                if caller.is_present
            ]
            return list(iter_call_edges(sites, self.get_hierarchy()))

        return self._get_or_compute("calls", compute_edges)

    def get_adjacent_call_edges(self, name: Node, is_incoming: bool) -> list[CallEdge]:
        """Return the edges whose callee, if `is_incoming`, or else whose caller, is the first declaration `name`."""

        def group_edges() -> dict[Node, list[CallEdge]]:
            edges_by_name = defaultdict(list)
            for edge in self.get_call_edges():
                edges_by_name[edge[1] if is_incoming else edge[0]].append(edge)
            return edges_by_name

        return self._get_or_compute(("edges", is_incoming), group_edges).get(name, [])

    def resolve_direct_targets(self, node: Node) -> list[Target] | None:
        try:
            with Query(get_node_program(node)):
                return bindings.resolve_targets(node, get_tree_tables(node))
        except PropertyEvaluationError:
            return None if find_defining_name(node).is_present else []

    def resolve_all_targets(self, node: Node) -> list[Target]:
        targets = self.resolve_direct_targets(node) or []
        program = get_node_program(node)
        try:
            with Query(program):
                targets = bindings.expand_renamings(program, targets)
                root = find_dispatch_root(node, program.get_tables(node.tree)) if targets else NULL_NODE
        except PropertyEvaluationError:
            return targets
        if root.is_present and isinstance(targets[0], Node):
            targets = list(dict.fromkeys([*targets, *self.get_hierarchy().get_overriders(targets[0], root)]))
        return targets

    def find_references(self, target: Target, entity: Entity | None) -> list[Node]:
        declaring_tree = target.tree if isinstance(target, Node) else None
        is_local = (
            isinstance(target, Node)
            and search.find_confining_body_name(target)
            and not _has_body_stubs(get_root(target.tree))
        )
        if declaring_tree is not None and is_local and not (entity is not None and self._is_overriding(entity)):
            # A search for a local name loads no other file.
            return self._get_file_search(declaring_tree).find_references(target)
        trees = self._get_trees()
        project_search = self._get_or_compute(
            "search", lambda: _ReferenceSearch(self, trees, self._collect_dependency_closure(trees))
        )
        matches = project_search.find_references(target)
        if declaring_tree is not None and declaring_tree not in trees:
            matches += self._get_file_search(declaring_tree).find_references(target)
        return sorted(matches, key=lambda node: (node.tree.filename, node.first))

    def _is_overriding(self, entity: Entity) -> bool:
        with Query(get_program(self._context)):
            return bool(collect_overridden_names(entity))

    def _get_file_search(self, tree: Tree) -> _ReferenceSearch:
        return self._get_or_compute(tree, lambda: _ReferenceSearch(self, [tree], [tree]))

    def _collect_dependency_closure(self, trees: list[Tree]) -> list[Tree]:
        """Return `trees` and the trees of all specifications that they depend on, transitively."""
        closure = list(trees)
        visited = set(closure)
        for tree in closure:
            for unit in get_compilation_units(tree):
                clauses = [clause for clause in unit.f_prelude.children if clause.kind == NodeKind.WITH_CLAUSE]
                names = [
                    get_dotted_symbol(part)
                    for with_clause in clauses
                    for name in with_clause.f_packages.children
                    for part in get_name_parts(name)
                ]
                for name in [*names, get_unit_name(unit).rpartition(".")[0] or "standard"]:
                    spec = get_program(self._context).load_unit(name, False, None, False)
                    if spec.is_present and spec.tree not in visited:
                        visited.add(spec.tree)
                        closure.append(spec.tree)
        return closure


class _ReferenceSearch:
    """The inverse of `GraphCache.resolve_all_targets` over `trees`, computed lazily for each symbol."""

    def __init__(self, cache: GraphCache, trees: list[Tree], renaming_trees: list[Tree]) -> None:
        self.cache = cache
        self.trees = trees
        self.renaming_trees = renaming_trees
        self.references_by_symbol: dict[str, dict[Target, list[Node]]] = {}

    @cached_property
    def aliases(self) -> dict[Target, set[str]]:
        """The symbols of the renamings of each target."""
        symbols_by_target = defaultdict(set)
        for tree in self.renaming_trees:
            for name in _collect_renaming_names(get_root(tree)):
                for target in self.cache.resolve_all_targets(_get_last_identifier(name)):
                    symbols_by_target[target].add(name.symbol)
        return symbols_by_target

    @cached_property
    def nodes_by_symbol(self) -> dict[str, list[Node]]:
        nodes_by_symbol = defaultdict(list)
        for tree in self.trees:
            for node in get_root(tree).find_descendants(node_classes.BASE_ID):
                nodes_by_symbol[node.symbol].append(node)
        return nodes_by_symbol

    def find_references(self, target: Target) -> list[Node]:
        symbols = {target.symbol, *self.aliases.get(target, ())}
        matches = {node for symbol in symbols for node in self._resolve_occurrences(symbol).get(target, ())}
        return sorted(matches, key=lambda node: node.first)

    def _resolve_occurrences(self, symbol: str) -> dict[Target, list[Node]]:
        if symbol not in self.references_by_symbol:
            nodes_by_target = defaultdict(list)
            if len(self.references_by_symbol) < _MAX_SCANNED_SYMBOLS or symbol.startswith('"'):
                nodes = [node for tree in self.trees for node in search.find_occurrences(tree, symbol)]
            else:
                nodes = self.nodes_by_symbol.get(symbol, [])
            for node in nodes:
                for target in self.cache.resolve_all_targets(node):
                    nodes_by_target[target].append(node)
            self.references_by_symbol[symbol] = nodes_by_target
        return self.references_by_symbol[symbol]


def _get_last_identifier(name: Node) -> Node:
    return name.f_name.f_suffix if name.f_name.kind == NodeKind.DOTTED_NAME else name.f_name


@memoize_per_node
def _collect_renaming_names(root: Node) -> list[Node]:
    clauses = root.find_descendants(NodeKind.RENAMING_CLAUSE)
    return [name for clause in clauses for name in get_defining_names(clause.parent)]


@memoize_per_node
def _has_body_stubs(root: Node) -> bool:
    return bool(root.find_descendants(node_classes.BODY_STUB))
