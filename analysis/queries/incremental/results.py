"""Results that hold no entity, and so can outlive the semantic tables from which they were derived."""

from collections.abc import Callable, Hashable
from typing import Any, cast, final

from adalyze.analysis.core.model.dependencies import DependencyNode
from adalyze.analysis.core.model.program import Program
from adalyze.analysis.queries.incremental.impact import Difference, find_affected_files
from adalyze.analysis.queries.incremental.reference_table import ReferenceTable
from adalyze.analysis.queries.incremental.summaries import Segment, collect_box_symbols, summarize_tree
from adalyze.syntax.tree import Tree


@final
class FileResults:
    """What is kept for the current tree of one file."""

    def __init__(self) -> None:
        self.references: ReferenceTable | None = None
        self.values: dict[Hashable, Any] = {}
        # The keys of the values that any reload of a dependency invalidates.
        self.position_dependent_keys: set[Hashable] = set()
        self.segments: list[Segment] | None = None
        self.box_symbols: list[str] | None = None

    def clear(self) -> None:
        self.references = None
        self.values.clear()
        self.position_dependent_keys.clear()


def get_file_results(node: DependencyNode) -> FileResults:
    results = node.results
    if not isinstance(results, FileResults):
        results = node.results = FileResults()
    return results


def get_cached_result[Result](
    program: Program, tree: Tree, key: Hashable, compute: Callable[[], Result], is_local: Callable[[Result], bool]
) -> Result:
    """Return the result of `compute` for `tree`, which is kept under `key` until an edit may change it.

    `compute` may depend on the declarations that `tree` names, directly or not, and on the tokens of the files that it
    gets from the context, or loads as bodies. `is_local` tells whether a result has no position in another file.
    """
    node = program.dependency_graph.get_node(tree)
    results = get_file_results(node)
    if key not in results.values:
        outer_inspector, program.inspector = program.inspector, node
        try:
            results.values[key] = compute()
        finally:
            program.inspector = outer_inspector
        if not is_local(results.values[key]):
            results.position_dependent_keys.add(key)
    return cast(Result, results.values[key])


def get_inspected_files(program: Program, tree: Tree) -> list[str]:
    """Return the files on whose every token a cached result for `tree` may depend."""
    return [node.tree.filename for node in program.dependency_graph.get_node(tree).inspected]


@final
class RequestReader:
    """Reads the unit requests of a program, or of the programs that succeed it, each once."""

    def __init__(self) -> None:
        self._requests: list[tuple[DependencyNode, str]] = []
        self._read_count = 0

    def read_requests(self, program: Program) -> list[tuple[str, str]]:
        """Return each new request as the filename of the requester and the key of the unit."""
        requests = program.dependency_graph.requests
        start = self._read_count if requests is self._requests else 0
        self._requests, self._read_count = requests, len(requests)
        return [(node.tree.filename, unit_key) for node, unit_key in requests[start:]]


def clear_cached_results(program: Program) -> None:
    """Drop the values of `get_cached_result`, which may depend on the set of files that exist."""
    for node in program.dependency_graph.nodes:
        get_file_results(node).values.clear()


def replace_tree(program: Program, old_tree: Tree | None, new_tree: Tree) -> None:
    """Drop the semantic tables that refer to `old_tree`, and the results that `new_tree` may change."""
    dependents = program.replace_tree(old_tree, new_tree)
    edited = program.dependency_graph.get_node(new_tree)
    old_segments = get_file_results(edited).segments
    edited.results = None
    candidates = {inspector for dependent in [edited, *dependents] for inspector in dependent.inspectors}
    candidates.update(dependents)
    cached_files = [node for node in candidates if _has_results(node)]
    if not cached_files:
        return
    if old_tree is None:
        for cached_file in cached_files:
            get_file_results(cached_file).clear()
        return
    difference = Difference(old_segments or summarize_tree(old_tree), _get_segments(edited))
    graph = program.dependency_graph
    affected = find_affected_files(
        edited,
        difference,
        collect_dependents=lambda nodes: dependents if nodes == [edited] else graph.collect_dependents(nodes),
        get_tree=lambda node: node.tree,
        get_segments=_get_segments,
        get_box_symbols=lambda: {symbol for node in graph.nodes for symbol in _get_box_symbols(node)},
    )
    for inspector in {inspector for node in affected for inspector in node.inspectors}:
        get_file_results(inspector).values.clear()
    for cached_file in cached_files:
        results = get_file_results(cached_file)
        if cached_file in affected:
            results.clear()
        for key in results.position_dependent_keys:
            results.values.pop(key, None)
        if results.references is not None:
            results.references.remap_targets(old_tree, new_tree, difference)


def _has_results(node: DependencyNode) -> bool:
    results = node.results
    return isinstance(results, FileResults) and (results.references is not None or bool(results.values))


def _get_segments(node: DependencyNode) -> list[Segment]:
    results = get_file_results(node)
    if results.segments is None:
        results.segments = summarize_tree(node.tree)
    return results.segments


def _get_box_symbols(node: DependencyNode) -> list[str]:
    results = get_file_results(node)
    if results.box_symbols is None:
        results.box_symbols = collect_box_symbols(node.tree)
    return results.box_symbols
