"""The semantic results of one analysis context, and their invalidation when a unit is reloaded."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, final

from adalyze.analysis.core.model.compilation_units import find_unit, get_unit_key, get_unit_keys
from adalyze.analysis.core.model.dependencies import DependencyGraph, DependencyNode
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.tree import Tree

if TYPE_CHECKING:
    from adalyze.analysis.core.model.interpretation_table import InterpretationTable
    from adalyze.analysis.core.model.interpretations import Interpretation
    from adalyze.analysis.core.model.regions import Scope

# The maximum length of a chain of declarations under analysis, each required by the previous one. Also stops cycles.
MAX_DEPENDENCE_DEPTH: Final = 100
# The maximum nesting depth of instantiations within instantiated generics.
MAX_INSTANCE_DEPTH: Final = 100

Loader = Callable[[str, bool, Tree | None, bool], Tree | None]


class DepthLimitError(PropertyEvaluationError):
    """Aborts a query that exceeds MAX_DEPENDENCE_DEPTH, so that no partial result is cached."""

    def __init__(self, node: Node) -> None:
        line, column = node.tree.tokens.get_line_column(node.span[0])
        super().__init__(
            f"the declaration at {node.tree.filename}:{line}:{column} depends on itself, "
            f"or on a chain of more than {MAX_DEPENDENCE_DEPTH} others"
        )
        self.node = node


@final
class Program:
    def __init__(self, loader: Loader, discard_results: Callable[[], None] = lambda: None) -> None:
        self.loader = loader
        self.discard_results = discard_results
        # Gives the trees of the configuration pragma files that apply to a tree.
        self.get_configuration: Callable[[Tree], list[Tree]] = lambda tree: []
        # Tells whether the switches of a tree enable all of GNAT's extensions.
        self.allows_all_extensions: Callable[[Tree], bool] = lambda tree: False
        # Gives the value of a representation attribute, or None. The layout rules are in the query layer.
        self.evaluate_layout_attribute: Callable[[Interpretation], int | None] = lambda attribute: None
        self.depth = 0
        self.open_context_count = 0
        self.standard: Scope | None = None
        self.tables_by_tree: dict[Tree, SemanticTables] = {}
        self.dependency_graph = DependencyGraph()
        # The tables that still hold interpretations as objects.
        self.uncompacted_tables: list[InterpretationTable] = []
        # The file for which a cached result is being computed.
        self.inspector: DependencyNode | None = None
        # The last few results of a costly query that a specification and its body both need, by compilation unit.
        self.recent_usages: dict[Node, object] = {}
        self._units: dict[str, Node] = {}
        self._last_tables: SemanticTables | None = None

    def increment_depth(self, node: Node) -> None:
        """Count `node` toward MAX_DEPENDENCE_DEPTH, or raise DepthLimitError."""
        self.depth += 1
        if self.depth > MAX_DEPENDENCE_DEPTH:
            raise DepthLimitError(node)

    def decrement_depth(self) -> None:
        self.depth -= 1

    def get_tables(self, tree: Tree) -> SemanticTables:
        tables = self._last_tables
        if tables is None or tables.tree is not tree:
            tables = self.tables_by_tree.get(tree)
            if tables is None:
                tables = self.tables_by_tree[tree] = SemanticTables(self, tree, self.dependency_graph.get_node(tree))
            self._last_tables = tables
        return tables

    def load_unit(self, name: str, is_body: bool, dependent: SemanticTables | None, required: bool = True) -> Node:
        """Return the compilation unit `name`, or NULL_NODE. `dependent` is invalidated when that unit changes."""
        key = get_unit_key(name, is_body)
        unit = self._units.get(key)
        if unit is None:
            tree = self.loader(name, is_body, None if dependent is None else dependent.tree, required)
            unit = self._units[key] = NULL_NODE if tree is None else find_unit(tree, name, is_body)
        if dependent is not None:
            self.dependency_graph.add_request(dependent.dependency_node, key)
            if unit.is_present:
                dependent.add_dependency(unit.tree)
        if unit.is_present and (is_body or dependent is None) and name != "standard":
            self.record_inspection(unit.tree)
        return unit

    def record_inspection(self, tree: Tree) -> None:
        """Record that the result which is being computed, if any, may depend on every token of `tree`."""
        if self.inspector is not None:
            node = self.dependency_graph.get_node(tree)
            node.inspectors.add(self.inspector)
            self.inspector.inspected.add(node)

    def replace_tree(self, old_tree: Tree | None, new_tree: Tree) -> list[DependencyNode]:
        """Drop the tables that refer to `old_tree`, or that lacked a unit of `new_tree`. Return their nodes."""
        keys = get_unit_keys(new_tree)
        changed: list[DependencyNode] = []
        if old_tree is not None:
            keys |= get_unit_keys(old_tree)
            standard = self.standard
            if standard is not None and standard.node.tree is old_tree:
                self.standard = None
            self.tables_by_tree.pop(old_tree, None)
            changed.append(self.dependency_graph.replace_tree(old_tree, new_tree))
        for key in keys:
            self._units.pop(key, None)
            changed.extend(self.dependency_graph.get_requesters(key))
        return self._drop_tables(changed)

    def release_tree(self, tree: Tree) -> None:
        """Free the tables of `tree` and of its dependents. They are recomputed on demand."""
        self._drop_tables([self.dependency_graph.get_node(tree)])

    def remove_tree(self, tree: Tree) -> None:
        """Forget the temporary `tree`."""
        self.release_tree(tree)
        self.dependency_graph.remove_tree(tree)

    def _drop_tables(self, changed: list[DependencyNode]) -> list[DependencyNode]:
        dependents = self.dependency_graph.collect_dependents(changed)
        self._last_tables = None
        self.recent_usages.clear()
        for dependent in dependents:
            self.tables_by_tree.pop(dependent.tree, None)
        return dependents
