"""The cached results for one tree, or for one instance of a generic."""

from typing import TYPE_CHECKING, Final, final

from adalyze.analysis.core.model.dependencies import DependencyNode
from adalyze.syntax.node import Node
from adalyze.syntax.rebindings import Rebindings
from adalyze.syntax.tree import Tree

if TYPE_CHECKING:
    from adalyze.analysis.core.model.diagnostics import SemanticDiagnostic
    from adalyze.analysis.core.model.entities import Entity, Type
    from adalyze.analysis.core.model.interpretation_table import InterpretationTable
    from adalyze.analysis.core.model.program import Program
    from adalyze.analysis.core.model.regions import Scope

_NO_ACTUALS: Final[dict[Node, Node]] = {}


@final
class GenericInstance:
    """An instance copies nothing: it is the syntax of `generic`, in which each formal stands for its actual."""

    def __init__(self, entity: Entity, generic: Entity, rebindings: Rebindings, nesting_depth: int) -> None:
        self.entity = entity
        self.generic = generic
        self.rebindings = rebindings
        self.nesting_depth = nesting_depth
        self.actuals: dict[Node, Node] = {}  # Keyed by the defining name of the formal.


@final
class SemanticTables:
    """The tables of an instance belong to the tree that contains the instantiation, and share its dependency node."""

    def __init__(
        self,
        program: Program,
        tree: Tree,
        dependency_node: DependencyNode,
        generic_instance: GenericInstance | None = None,
    ) -> None:
        self.program = program
        self.tree = tree
        self.dependency_node = dependency_node
        self.generic_instance = generic_instance
        self.scopes: dict[Node, Scope] = {}
        self.anonymous_types: dict[Node, Type] = {}
        self.diagnostics: dict[Node, list[SemanticDiagnostic]] = {}  # By complete context, for those that have any.
        self.structural_instances: dict[object, Entity] | None = None  # By site, and for a generic by its actuals.
        self.has_acyclic_dependencies = False  # Whether that has been established.
        # The scope that was requested last. Consecutive requests are mostly for the same one.
        self.last_scope: Scope | None = None
        # Most instances need none of these, so they are allocated on demand.
        self._interpretations: InterpretationTable | None = None
        self._statement_scopes: dict[Node, bool] | None = None
        self._static_values: dict[Node, object] | None = None
        self._staticness: dict[Node, bool] | None = None
        self._taggings: dict[Node, int] | None = None
        self._query_results: dict[object, object] | None = None

    @property
    def query_results(self) -> dict[object, object]:
        """The memoized results of the query layer that refer to entities."""
        if self._query_results is None:
            self._query_results = {}
        return self._query_results

    @property
    def statement_scopes(self) -> dict[Node, bool]:
        if self._statement_scopes is None:
            self._statement_scopes = {}
        return self._statement_scopes

    @property
    def static_values(self) -> dict[Node, object]:
        if self._static_values is None:
            self._static_values = {}
        return self._static_values

    @property
    def staticness(self) -> dict[Node, bool]:
        if self._staticness is None:
            self._staticness = {}
        return self._staticness

    @property
    def taggings(self) -> dict[Node, int]:
        if self._taggings is None:
            self._taggings = {}
        return self._taggings

    @property
    def interpretations(self) -> InterpretationTable:
        table = self._interpretations
        return self._create_interpretation_table() if table is None else table

    def _create_interpretation_table(self) -> InterpretationTable:
        # Imported here because interpretations need the placeholder types, whose scope needs this class.
        from adalyze.analysis.core.model.interpretation_table import InterpretationTable

        # An instance resolves few nodes, of several trees, so vectors indexed by row would be mostly empty.
        row_tree = self.tree if self.generic_instance is None else None
        table = self._interpretations = InterpretationTable(row_tree, self.program.uncompacted_tables)
        return table

    @property
    def instance(self) -> Entity | None:
        return None if self.generic_instance is None else self.generic_instance.entity

    @property
    def generic(self) -> Entity | None:
        return None if self.generic_instance is None else self.generic_instance.generic

    @property
    def rebindings(self) -> Rebindings | None:
        return None if self.generic_instance is None else self.generic_instance.rebindings

    @property
    def actuals(self) -> dict[Node, Node]:
        return _NO_ACTUALS if self.generic_instance is None else self.generic_instance.actuals

    @property
    def dependencies(self) -> list[DependencyNode]:
        return list(self.dependency_node.dependencies)

    def add_dependency(self, tree: Tree) -> None:
        if tree is not self.dependency_node.tree:
            self.program.dependency_graph.add_dependency(self.dependency_node, tree)

    def get_tables_across(self, tree: Tree) -> SemanticTables:
        """Return the tables for `tree`, another part of the same unit. An instance has one set for all parts."""
        self.add_dependency(tree)
        return self.program.get_tables(tree) if self.generic_instance is None else self
