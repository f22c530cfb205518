"""The analysis of one body that the bug finders share, and the edges that control is known not to take."""

from collections.abc import Callable
from typing import Any, Final, final

from adalyze.analysis.context import get_version
from adalyze.analysis.flow.control_flow import FlowGraph, Step, is_boolean_literal
from adalyze.analysis.flow.data_flow import DataFlow, Transfer, solve_forward
from adalyze.analysis.flow.kinds import EdgeKind, StepKind
from adalyze.analysis.flow.variables import Variable
from adalyze.analysis.queries.accesses import is_predefined_entity
from adalyze.analysis.queries.aspects import is_aspect_enabled, is_unreferenced
from adalyze.analysis.queries.calls import find_whole_call
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.memoization import memoize_per_node
from adalyze.analysis.queries.model import SemanticTables
from adalyze.analysis.queries.parts import get_all_parts
from adalyze.analysis.queries.static import is_static, try_evaluate_integer
from adalyze.analysis.queries.subprograms import is_dispatching_call
from adalyze.analysis.unit import get_memoized_results
from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.wrapping import unwrap

BODY_CLASSES: Final = (nodes.SubpBody, nodes.ExprFunction, nodes.EntryBody, nodes.TaskBody, nodes.PackageBody)
# The depth of calls through which a procedure is searched for a path that returns.
_MAX_CALLEE_DEPTH: Final = 3


@final
class BodyAnalysis:
    def __init__(self, body: Node, tables: SemanticTables, callee_depth: int = _MAX_CALLEE_DEPTH) -> None:
        self.body = body
        self.tables = tables
        self.graph = FlowGraph(body, tables)
        self._callee_depth = callee_depth
        self._flow: DataFlow | None = None
        self._feasible_edges: dict[tuple[Step, EdgeKind], bool] = {}

    @property
    def flow(self) -> DataFlow:
        if self._flow is None:
            self._flow = DataFlow(self.graph)
        return self._flow

    def solve_feasible(self, initial_state: int, transfer: Transfer) -> list[int | None]:
        """As `solve_forward` from the entry, over the feasible edges."""
        return solve_forward(
            self.graph,
            self.graph.entry,
            initial_state,
            lambda step, kind, state: transfer(step, kind, state) if self.is_feasible(step, kind) else None,
        )

    def is_feasible(self, step: Step, kind: EdgeKind) -> bool:
        """Return False if a static condition, a failing assertion or a callee that always raises excludes the edge."""
        if kind != EdgeKind.next and kind != EdgeKind.true and kind != EdgeKind.false:
            return True
        if (step, kind) not in self._feasible_edges:
            if step.kind == StepKind.condition:
                condition = step.parts[0] if step.parts else None
                is_known = condition is not None and is_static(condition, self.tables)
                value = try_evaluate_integer(condition, self.tables, {}) if condition and is_known else None
                self._feasible_edges[step, kind] = value is None or bool(value) == (kind == EdgeKind.true)
            else:
                self._feasible_edges[step, kind] = self._can_complete(step)
        return self._feasible_edges[step, kind]

    def _can_complete(self, step: Step) -> bool:
        node = step.node
        if node.kind == NodeKind.PRAGMA_NODE and node.f_id.symbol == "assert" and node.f_args.has_children:
            return not is_boolean_literal(node.f_args.get_child(0).f_expr, "false", self.tables)
        if node.kind != NodeKind.CALL_STMT:
            return node.kind != NodeKind.ERROR_STMT
        call = find_whole_call(node.f_call, self.tables)
        if call is None:
            return False  # An unresolved callee may have No_Return.
        # Only a call that ends a branch is plausibly one that always raises; other callees' bodies are not loaded.
        following = step.successors[0][0].node
        is_last = following.parent != node.parent or following.kind in (NodeKind.RETURN_STMT, NodeKind.EXIT_STMT)
        callee = call.entity
        if callee is None or not is_last or self._callee_depth == 0 or is_predefined_entity(callee):
            return True
        body = get_all_parts(callee)[-1]
        if body.decl.kind != NodeKind.SUBP_BODY or is_dispatching_call(node.f_call, self.tables):
            return True
        self.tables.add_dependency(body.decl.tree)
        cache = _get_cache(self.body)
        key = (body.decl, self._callee_depth)
        if key not in cache:
            analysis = BodyAnalysis(body.decl, get_tree_tables(body.decl), self._callee_depth - 1)
            cache[key] = analysis.solve_feasible(0, keep_state)[analysis.graph.exit.index] is not None
        return bool(cache[key])

    def find_with_feasible_edges[Finding](
        self, transfer: Transfer, initial_state: int, find: Callable[[list[int | None]], list[Finding]]
    ) -> list[Finding]:
        """Return `find` of the states that `transfer` computes over the feasible edges.

        Feasibility loads callees' bodies, so it is computed only if the solution over all edges gives a finding.
        """
        if not find(solve_forward(self.graph, self.graph.entry, initial_state, transfer)):
            return []
        return find(self.solve_feasible(initial_state, transfer))


def keep_state(step: Step, kind: EdgeKind, state: int) -> int | None:
    """The transfer function of mere reachability."""
    return state


def _get_cache(node: Node) -> dict[object, object]:
    """Return a cache for the unit of `node`, which is emptied when any unit of the context is reloaded."""
    unit = node.tree.unit
    results: dict[object, Any] = get_memoized_results(unit)
    key = get_version(unit.context), get_tree_tables(node)
    if _get_cache not in results or results[_get_cache][0] != key:
        results[_get_cache] = key, {}
    cache: dict[object, object] = results[_get_cache][1]
    return cache


def analyze_body(body: AdaNode) -> BodyAnalysis | None:
    """Return the analysis of `body`; None if it has a syntax error, or if the preprocessor can change its text."""
    node = unwrap(body)
    cache = _get_cache(node)
    # The rules run one after the other on each body, so only the last analysis is kept.
    analysis = cache.get(BodyAnalysis)
    if not isinstance(analysis, BodyAnalysis) or analysis.body != node:
        if _has_preprocessor_lines(get_root(node.tree)) or any(
            diagnostic.sloc_range.start in body.sloc_range for diagnostic in body.unit.diagnostics
        ):
            return None
        analysis = cache[BodyAnalysis] = BodyAnalysis(node, get_tree_tables(node))
    return analysis


@memoize_per_node
def _has_preprocessor_lines(root: Node) -> bool:
    return TokenKind.PREP_LINE in root.tree.tokens.trivia_kinds


def is_exempt(variable: Variable) -> bool:
    """Return whether a pragma or aspect says that `variable` is intentionally unused or unmodified."""
    return is_unreferenced(variable.entity) or is_aspect_enabled(variable.entity, "unmodified", True)
