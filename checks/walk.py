"""The tree traversal that resolves each complete context and applies the legality rules for each node's kind."""

from collections.abc import Callable

from librt.vecs import extend, vec
from mypy_extensions import i32, i64

from adalyze.analysis.queries.complete_context_kinds import COMPLETE_CONTEXT_KINDS
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.resolution import is_complete_context, resolve_complete_context
from adalyze.checks.checker import Checker, add_declaration_note
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NODE_KINDS
from adalyze.syntax.node import Node, get_node, get_root

NodeRule = Callable[[Checker, Node], None]


def run_legality_rules(checker: Checker, rules_by_kind: list[list[NodeRule]], resolves_names: bool) -> None:
    """Resolve and check the tree of `checker`. A node whose check hits a cycle or a depth limit is skipped."""
    root = get_root(checker.tables.tree)
    checked_kinds = KindSet(*[kind for code, kind in enumerate(NODE_KINDS) if rules_by_kind[code]])
    rows = extend(vec[i32]([i32(root.row)]), root.find_descendant_rows(checked_kinds | COMPLETE_CONTEXT_KINDS))
    node = root
    index: i64 = 0
    while index < len(rows):
        try:
            with Query(checker.tables.program):
                while index < len(rows):
                    node = get_node(root.tree, i64(rows[index]))
                    index += 1
                    if resolves_names and is_complete_context(node):
                        _check_resolution(checker, node)
                    for rule in rules_by_kind[node.code]:
                        rule(checker, node)
        except PropertyEvaluationError as error:
            checker.aborted_checks.append((node, str(error)))


def _check_resolution(checker: Checker, complete_context: Node) -> None:
    for shared_diagnostic in resolve_complete_context(complete_context, checker.tables):
        if shared_diagnostic.code != DiagnosticCode.CONSEQUENCE:
            diagnostic = shared_diagnostic.copy()
            checker.diagnostics.append(diagnostic)
            if diagnostic.actual is None or len(diagnostic.candidates) > 1:
                for entity, reason in diagnostic.candidates:
                    add_declaration_note(diagnostic, entity, f"this candidate {reason}")
