"""The trees that were read, and the units that were requested, to compute the results for each tree."""

from typing import final

from adalyze.syntax.tree import Tree


@final
class DependencyNode:
    """One file. The node outlives the tables and the reloads of its tree, as the results derived from them do."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.dependencies: set[DependencyNode] = set()
        self.dependents: set[DependencyNode] = set()
        self.requested_units: set[str] = set()  # Unit keys, whether or not the unit was found.
        # The files whose cached results depend on all tokens of this one, and not only on declarations that they name.
        self.inspectors: set[DependencyNode] = set()
        self.inspected: set[DependencyNode] = set()
        self.results: object = None  # Owned by queries.incremental.


@final
class DependencyGraph:
    """Edges only accumulate, so they cover every result that was ever computed."""

    def __init__(self) -> None:
        self.requests: list[tuple[DependencyNode, str]] = []  # In order, so that a reader can take the new ones.
        self._nodes: dict[Tree, DependencyNode] = {}
        self._requesters: dict[str, set[DependencyNode]] = {}

    @property
    def nodes(self) -> list[DependencyNode]:
        return list(self._nodes.values())

    def get_node(self, tree: Tree) -> DependencyNode:
        node = self._nodes.get(tree)
        if node is None:
            node = self._nodes[tree] = DependencyNode(tree)
        return node

    def add_dependency(self, dependent: DependencyNode, tree: Tree) -> None:
        dependency = self.get_node(tree)
        if dependency is not dependent:
            dependency.dependents.add(dependent)
            dependent.dependencies.add(dependency)

    def add_request(self, requester: DependencyNode, unit_key: str) -> None:
        if unit_key not in requester.requested_units:
            requester.requested_units.add(unit_key)
            self.requests.append((requester, unit_key))
            self._requesters.setdefault(unit_key, set()).add(requester)

    def get_requesters(self, unit_key: str) -> list[DependencyNode]:
        return list(self._requesters.get(unit_key, ()))

    def replace_tree(self, old_tree: Tree, new_tree: Tree) -> DependencyNode:
        node = self._nodes[new_tree] = self.get_node(old_tree)
        node.tree = new_tree
        del self._nodes[old_tree]
        return node

    def remove_tree(self, tree: Tree) -> None:
        node = self._nodes.pop(tree)
        for dependency in node.dependencies:
            dependency.dependents.discard(node)
        for dependent in node.dependents:
            dependent.dependencies.discard(node)
        for unit_key in node.requested_units:
            self._requesters[unit_key].discard(node)
        if node.requested_units:
            self.requests = [request for request in self.requests if request[0] is not node]

    def collect_dependents(self, nodes: list[DependencyNode]) -> list[DependencyNode]:
        """Return `nodes` and every node that depends on one of them, directly or not."""
        visited = set(nodes)
        closure = list(visited)
        for node in closure:
            for dependent in node.dependents:
                if dependent not in visited:
                    visited.add(dependent)
                    closure.append(dependent)
        return closure
