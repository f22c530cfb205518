"""The type hierarchy and the call graph, assembled from per-file facts.

A key identifies a declaration: it is a node in the binding graph, and a row ID in the index.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from adalyze.analysis.graph.kinds import CallKind


class _Edge[Key: Hashable](NamedTuple):
    """A row of `InheritanceFacts`, which relates `child` to a base. `position` orders the rows."""

    position: int
    child: Key
    is_transitive: bool
    #: Whether `child` has this base only through `owner`, so that its own children need not have it.
    is_inherited: bool
    owner: Key


def _collect_reachable_edges[Key: Hashable](edges_by_base: dict[Key, list[_Edge[Key]]], root: Key) -> list[_Edge[Key]]:
    edges, visited = list(edges_by_base.get(root, ())), {root}
    for edge in edges:
        if not edge.is_inherited and edge.child not in visited:
            visited.add(edge.child)
            edges += [next_edge for next_edge in edges_by_base.get(edge.child, ()) if next_edge.is_transitive]
    return sorted(edges, key=lambda edge: edge.position)


class Hierarchy[Key: Hashable]:
    """The descendants of types and the overriders of operations, from the rows of `InheritanceFacts`."""

    def __init__(
        self,
        derivations: Iterable[tuple[Key, Key, bool, bool]],
        overridings: Iterable[tuple[Key, Key, bool, bool, Key]],
    ) -> None:
        self._children: dict[Key, dict[Key, None]] = defaultdict(dict)
        self._derivations: dict[Key, list[_Edge[Key]]] = defaultdict(list)
        self._overridings: dict[Key, list[_Edge[Key]]] = defaultdict(list)
        self._overridden: dict[Key, dict[Key, None]] = defaultdict(dict)
        self._overriders: dict[tuple[Key, Key | None], list[Key]] = {}
        for position, (child, ancestor, is_transitive, is_parent) in enumerate(derivations):
            self._derivations[ancestor].append(_Edge(position, child, is_transitive, False, child))
            if is_parent:
                self._children[ancestor][child] = None
        for position, (overrider, overridden, is_transitive, is_inherited, owner) in enumerate(overridings):
            self._overridden[overrider][overridden] = None
            self._overridings[overridden].append(_Edge(position, overrider, is_transitive, is_inherited, owner))

    def get_descendants(self, root: Key, direct: bool = False) -> list[Key]:
        if direct:
            return list(self._children.get(root, ()))
        return list(dict.fromkeys(edge.child for edge in _collect_reachable_edges(self._derivations, root)))

    def get_nearest_overridden(self, operation: Key) -> list[Key]:
        return list(self._overridden.get(operation, ()))

    def get_nearest_overriders(self, operation: Key) -> list[Key]:
        return list(dict.fromkeys(edge.child for edge in self._overridings.get(operation, ())))

    def get_overriders(self, operation: Key, root: Key | None = None) -> list[Key]:
        """Return the overriders of `operation`; if `root` is not None, only those of the descendants of `root`."""
        if (operation, root) not in self._overriders:
            edges = _collect_reachable_edges(self._overridings, operation)
            if edges and root is not None:
                descendants = set(self.get_descendants(root))
                edges = [edge for edge in edges if edge.owner in descendants]
            self._overriders[operation, root] = list(dict.fromkeys(edge.child for edge in edges))
        return self._overriders[operation, root]


def iter_call_edges[Key: Hashable, Site](
    sites: list[tuple[Key, Key | None, str, Site, Key | None, str]], hierarchy: Hierarchy[Key]
) -> Iterator[tuple[Key, Key, CallKind, Site]]:
    """Yield (caller, callee, kind, site) for each possible callee of `sites`, the rows of `facts.CallSites`."""
    accessed_by_signature: dict[str, dict[Key, None]] = defaultdict(dict)
    for _, callee, kind, _, _, signature in sites:
        if callee is not None and kind == CallKind.access:
            accessed_by_signature[signature][callee] = None
    for caller, callee, kind, site, root, signature in sites:
        if callee is None:
            callees = list(accessed_by_signature[signature])
        else:
            callees = [callee] if root is None else [callee, *hierarchy.get_overriders(callee, root)]
        for target in callees:
            yield caller, target, CallKind(kind), site
