"""BindingGraph, the entry point for definitions and references."""

from typing import cast
from urllib.parse import unquote

from adalyze.analysis.context import get_program
from adalyze.analysis.graph import dependencies, uris
from adalyze.analysis.graph.cache import GraphCache
from adalyze.analysis.graph.definitions import Call, Definition, Reference, create_calls, get_name_node
from adalyze.analysis.graph.dependencies import UnitGraph
from adalyze.analysis.graph.kinds import Namespace
from adalyze.analysis.queries.bindings import Predefined
from adalyze.analysis.queries.jumps import find_exited_loop
from adalyze.analysis.queries.memoization import memoize_per_node
from adalyze.analysis.queries.resolution import find_defining_name
from adalyze.syntax import node_classes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root
from adalyze.syntax.token import Token, get_token_tree
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import create_stale_error, get_rebindings, get_tree, unwrap, wrap_optional
lazy from adalyze.analysis.context import AnalysisContext
lazy from adalyze.analysis.unit import AnalysisUnit
lazy from adalyze.syntax.nodes import BaseLoopStmt, ExitStmt


class BindingGraph:
    """The bidirectional mapping between names and declarations, available as `context.binding_graph`.

    Results are computed lazily, and always reflect the current text of the units.
    """

    def __init__(self, context: AnalysisContext) -> None:
        self._context = context
        self._cache = GraphCache(context)

    @property
    def units(self) -> list[AnalysisUnit]:
        """The units that searches cover: the project's units, and those that were loaded from outside the project."""
        return self._cache.get_units()

    def definition_at(self, where: AdaNode | Token) -> Definition | None:
        """Return the definition at `where`, which is a defining name or its identifier or token; otherwise None."""
        name = find_defining_name(self._find_token_node(where))
        return (
            Definition(self._cache, name)
            if name.is_present and name in uris.get_uris_by_name(get_root(name.tree))
            else None
        )

    def reference_at(self, where: AdaNode | Token) -> Reference | None:
        """Return the reference (resolved or not) at `where`, a name, operator, character literal or token, or None."""
        node = self._find_token_node(where)
        return (
            Reference(self._cache, node)
            if node.is_present and self._cache.resolve_direct_targets(node) is not None
            else None
        )

    def definitions(self, unit: AnalysisUnit) -> list[Definition]:
        """Return the definitions in `unit`, in source order."""
        names = uris.get_uris_by_name(get_root(self._validate_tree(get_tree(unit))))
        return [Definition(self._cache, name) for name in sorted(names, key=lambda name: name.first)]

    def references(self, unit: AnalysisUnit) -> list[Reference]:
        """Return the references in `unit`, in source order."""
        nodes = get_root(self._validate_tree(get_tree(unit))).find_descendants(node_classes.BASE_ID)
        return [Reference(self._cache, node) for node in nodes if self._cache.resolve_direct_targets(node) is not None]

    def definition_for(self, uri: str) -> Definition | None:
        """Return the definition that `uri` identifies, or None if it does not exist."""
        if not uri.startswith(uris.SCHEME):
            return None
        unit, _, remainder = uri.removeprefix(uris.SCHEME).partition("/")
        path, _, type_uris = remainder.partition("?")
        namespace, _, symbol = path.partition("/")
        if unit or namespace not in Namespace.__members__ or not symbol:
            name = self._find_name_by_uri(uri, unit.partition("~")[0])
            return Definition(self._cache, name) if name.is_present else None
        type_definitions = [
            None if operand == "-" else self.definition_for(operand) for operand in type_uris.split("&") if operand
        ]
        names = tuple(NULL_NODE if operand is None else get_name_node(operand) for operand in type_definitions)
        definition = Definition(self._cache, Predefined(namespace, unquote(symbol), names))
        return definition if definition.uri == uri else None

    def loop_of(self, statement: ExitStmt) -> BaseLoopStmt | None:
        """Return the loop that the exit statement `statement` leaves, or None if it is not inside such a loop."""
        if getattr(statement, "kind_name", None) != "ExitStmt":
            raise TypeError(f"statement must be an ExitStmt, not {type(statement).__name__}")
        self._validate_tree(unwrap(statement).tree)
        return cast(
            "BaseLoopStmt | None", wrap_optional(find_exited_loop(unwrap(statement)), get_rebindings(statement))
        )

    def calls(self) -> list[Call]:
        """Return the call graph of `units`: one edge for each possible callee of each call site. See CallKind."""
        return create_calls(self._cache, self._cache.get_call_edges())

    def dependencies(self) -> UnitGraph:
        """Return the dependency graph of the library units in `units`."""
        return UnitGraph(clause for unit in self.units for clause in dependencies.read_unit_dependencies(unit))

    def _validate_tree(self, tree: Tree) -> Tree:
        if tree.is_stale:
            raise create_stale_error(tree)
        if tree.unit.context is not self._context:
            raise ValueError(f"{tree.filename} belongs to another context")
        return tree

    def _find_token_node(self, node_or_token: AdaNode | Token) -> Node:
        """Return the last identifier, operator or literal of `node_or_token`, or NULL_NODE if it is not a name."""
        if isinstance(node_or_token, Token):
            root = get_root(self._validate_tree(get_token_tree(node_or_token)))
            return (
                NULL_NODE
                if node_or_token.is_trivia
                else _index_nodes_by_token(root).get(node_or_token.index, NULL_NODE)
            )
        if not isinstance(node_or_token, AdaNode):
            raise TypeError(f"where must be an AdaNode or a Token, not {type(node_or_token).__name__}")
        node = unwrap(node_or_token)
        self._validate_tree(node.tree)
        node = node.f_name if node.kind in (NodeKind.DEFINING_NAME, NodeKind.END_NAME) else node
        node = node.f_suffix if node.kind == NodeKind.DOTTED_NAME else node
        return node if node.is_base_id and not node_or_token.is_synthetic else NULL_NODE

    def _find_name_by_uri(self, uri: str, unit: str) -> Node:
        name = unquote(unit.removesuffix(uris.BODY_SUFFIX))
        compilation_unit = get_program(self._context).load_unit(name, unit.endswith(uris.BODY_SUFFIX), None, False)
        for tree in (
            [compilation_unit.tree]
            if compilation_unit.is_present
            else [get_tree(analysis_unit) for analysis_unit in self.units]
        ):
            for defining_name, candidate_uri in uris.get_uris_by_name(get_root(tree)).items():
                if candidate_uri == uri:
                    return defining_name
        return NULL_NODE


@memoize_per_node
def _index_nodes_by_token(root: Node) -> dict[int, Node]:
    nodes = [root, *root.find_descendants(node_classes.BASE_ID)]
    return {node.first: node for node in nodes if node.is_base_id}
