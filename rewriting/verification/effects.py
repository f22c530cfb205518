"""Verifies that no side effect is dropped, repeated or reordered."""

from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import NamedTuple

from adalyze.analysis.context import get_program
from adalyze.analysis.queries.jumps import find_enclosing_body
from adalyze.analysis.queries.resolution import find_complete_context, quote_node
from adalyze.rewriting.token_map import TokenEdit, TokenRun
from adalyze.rewriting.verification.evaluations import (
    EVALUATION_KINDS,
    GUARD_KINDS,
    EffectFinder,
    Frequency,
    GuardTable,
    are_exclusive,
    find_action,
    may_read_variable,
)
from adalyze.rewriting.verification.node_map import EditedTree, NodeMap, find_nodes_ending_in
from adalyze.rewriting.verification.violations import Allowance, Intent, Violation
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root


class _Evaluation(NamedTuple):
    """A surviving action or read, as the entire call or statement in each program."""

    old: Node
    new: Node
    has_side_effects: bool


class EffectComparer:
    def __init__(self, node_map: NodeMap, intent: Intent) -> None:
        self._map = node_map
        self._intent = intent
        self._effects = EffectFinder(get_program(node_map.context))
        self._old_guards = GuardTable(lambda node: node if node_map.find_new_nodes(node) else NULL_NODE)
        self._new_guards = GuardTable(node_map.find_old_node)

    def iter_violations(self, edited: EditedTree) -> Iterator[Violation]:
        if Allowance.dropped_effects not in self._intent.allowances:
            for edit in edited.edits:
                yield from self._iter_dropped_effects(edited, edit)
        for node in dict.fromkeys(self._iter_displaced_nodes(edited)):
            yield from self._iter_frequency_changes(node)
        if Allowance.reordered_effects not in self._intent.allowances:
            for runs in _split_permutations([run for run in edited.runs if run.old_tree is edited.old_tree]):
                yield from self._iter_reordered_effects(runs)

    def _iter_dropped_effects(self, edited: EditedTree, edit: TokenEdit) -> Iterator[Violation]:
        for node in find_nodes_ending_in(edited.old_tree, edit.old_first, edit.old_stop, EVALUATION_KINDS):
            action = NULL_NODE if self._map.find_new_nodes(node) else find_action(node)
            if (
                action.is_present
                and action not in self._intent.removed_nodes
                and not _is_in_default(action)
                and not self._is_in_deleted_subprogram(action, edited, edit)
                and not self._is_substituted(action, node.symbol, edited, edit)
                and self._effects.has_side_effects(node)
            ):
                yield _create_violation(action, "would be removed", Allowance.dropped_effects)

    def _is_in_deleted_subprogram(self, action: Node, edited: EditedTree, edit: TokenEdit) -> bool:
        body = find_enclosing_body(action)
        return (
            body.kind != NodeKind.PACKAGE_BODY
            and body.is_present
            and not self._map.find_new_nodes(body)
            and not find_nodes_ending_in(edited.new_tree, edit.new_first, edit.new_stop, node_classes.BODY_NODE)
        )

    def _is_substituted(self, action: Node, symbol: str, edited: EditedTree, edit: TokenEdit) -> bool:
        """Return whether `edit` replaces `action` by another action, as the migration of a call does.

        A nested call must be replaced by one whose callee has the same `symbol`.
        """
        ancestor = action.parent
        while ancestor.is_list or ancestor.kind in (NodeKind.CALL_STMT, NodeKind.PARAM_ASSOC):
            ancestor = ancestor.parent
        is_nested = ancestor.first >= edit.old_first and ancestor.last < edit.old_stop
        is_outer_call = action.is_expr and not is_nested
        return any(
            (
                node.kind == action.kind
                if node.kind != NodeKind.CALL_EXPR and not node.is_base_id
                else is_outer_call or (bool(symbol) and node.symbol == symbol)
            )
            and not self._map.find_old_node(node).is_present
            and find_action(node).is_present
            for node in find_nodes_ending_in(edited.new_tree, edit.new_first, edit.new_stop, EVALUATION_KINDS)
        )

    def _iter_displaced_nodes(self, edited: EditedTree) -> Iterator[Node]:
        """Yield the original nodes that are copied, or that are under a guard which is inserted or deleted."""
        for run in edited.runs:
            if run.is_copy:
                yield from find_nodes_ending_in(
                    run.old_tree, run.old_first, run.old_first + run.length, EVALUATION_KINDS
                )
        for guard in get_root(edited.old_tree).find_descendants(GUARD_KINDS):
            if not self._map.find_new_nodes(guard):
                yield from (guard.parent if guard.is_op else guard).find_descendants(EVALUATION_KINDS)
        for guard in get_root(edited.new_tree).find_descendants(GUARD_KINDS):
            if not self._map.find_old_node(guard).is_present:
                yield from map(
                    self._map.find_old_node, (guard.parent if guard.is_op else guard).find_descendants(EVALUATION_KINDS)
                )

    def _iter_frequency_changes(self, node: Node) -> Iterator[Violation]:
        action = find_action(node) if node.is_present else NULL_NODE
        if not action.is_present:
            return
        old_guard, old_frequency = self._old_guards.get_guards(node)
        copies = self._map.find_new_nodes(node)
        new_guards = [self._new_guards.get_guards(copy) for copy in copies]
        if new_guards == [(old_guard, old_frequency)]:
            return
        # A copy in another body is evaluated by the calls of that body, whose edits are verified separately.
        body = find_enclosing_body(node)
        is_expression_function = body.kind == NodeKind.EXPR_FUNCTION
        local_copies = [copy for copy in copies if not is_expression_function or self._is_in_body(copy, body)]
        comparable_guards = [
            guards for copy, guards in zip(copies, new_guards, strict=True) if self._is_in_body(copy, body)
        ]
        if len(local_copies) > 1 and not all(are_exclusive(*pair) for pair in combinations(local_copies, 2)):
            difference = "would be evaluated more than once", Allowance.repeated_effects
        elif len(local_copies) > 1 or all(guards == (old_guard, old_frequency) for guards in comparable_guards):
            return
        elif comparable_guards[0][1] == Frequency.REPEATEDLY != old_frequency:
            difference = "could be evaluated more than once", Allowance.repeated_effects
        elif comparable_guards[0][1] < old_frequency == Frequency.CONDITIONALLY:
            difference = "would be evaluated unconditionally", Allowance.repeated_effects
        else:
            difference = "would be evaluated under other conditions", Allowance.dropped_effects
        if difference[1] not in self._intent.allowances and self._effects.has_side_effects(node):
            yield _create_violation(action, *difference)

    def _is_in_body(self, new_node: Node, old_body: Node) -> bool:
        return self._map.find_old_node(find_enclosing_body(new_node)) == old_body

    def _iter_reordered_effects(self, runs: list[TokenRun]) -> Iterator[Violation]:
        samples = [self._sample_evaluations(run) for run in runs]
        for (first_run, first_sample), (second_run, second_sample) in combinations(zip(runs, samples, strict=True), 2):
            if first_run.old_first > second_run.old_first:
                for first, second in (
                    (first, second)
                    for body, evaluations in first_sample.items()
                    for first in evaluations
                    for second in second_sample.get(body, ())
                ):
                    if _are_conflicting(first, second):
                        effect, other = (first, second) if first.has_side_effects else (second, first)
                        consequence = f"would change its order with {quote_node(other.old)}"
                        yield _create_violation(effect.old, consequence, Allowance.reordered_effects)
                        break

    def _is_order_sensitive(self, node: Node) -> bool:
        is_action = find_action(node).is_present
        return (may_read_variable(node) or (is_action and self._effects.has_side_effects(node))) and not _is_in_default(
            node
        )

    def _sample_evaluations(self, run: TokenRun) -> dict[Node, list[_Evaluation]]:
        """Return for each body the first and last evaluation in `run`, and the first and last with a side effect."""
        nodes_by_body: dict[Node, list[tuple[Node, Node]]] = {}
        for new_node in find_nodes_ending_in(run.new_tree, run.new_first, run.new_first + run.length, EVALUATION_KINDS):
            old_node = self._map.find_old_node(new_node)
            if old_node.is_present and self._is_order_sensitive(old_node):
                body = find_enclosing_body(old_node)
                if self._is_in_body(new_node, body):
                    nodes_by_body.setdefault(body, []).append((old_node, new_node))
        samples = {}
        for body, pairs in nodes_by_body.items():
            effects = [
                next(([pair] for pair in ordered_pairs if self._effects.has_side_effects(pair[0])), [])
                for ordered_pairs in (pairs, pairs[::-1])
            ]
            samples[body] = [
                _Evaluation(
                    _get_evaluated_node(old_node),
                    _get_evaluated_node(new_node),
                    self._effects.has_side_effects(old_node),
                )
                for old_node, new_node in dict.fromkeys([*effects[0], *effects[1], pairs[0], pairs[-1]])
            ]
        return samples


def _is_in_default(node: Node) -> bool:
    """Return whether `node` is in the default of a parameter or component, which is not evaluated at its location."""
    node = find_complete_context(node)
    return node.kind in (NodeKind.PARAM_SPEC, NodeKind.COMPONENT_DECL, NodeKind.DISCRIMINANT_SPEC)


def _get_evaluated_node(node: Node) -> Node:
    action = find_action(node)
    return action if action.is_present else node


def _are_conflicting(first: _Evaluation, second: _Evaluation) -> bool:
    # Rows are in post-order, in which operands precede their call.
    return (
        (first.has_side_effects or second.has_side_effects)
        and first.old != second.old
        and (first.old.row < second.old.row) != (first.new.row < second.new.row)
        and not are_exclusive(first.old, second.old)
    )


def _split_permutations(runs: list[TokenRun]) -> Iterator[list[TokenRun]]:
    """Yield the minimal slices of `runs` within which the change alters their order."""
    positions = [run.old_first for run in runs]
    prefix_maxima = list(accumulate(positions, max))
    suffix_minima = list(accumulate(reversed(positions), min))[::-1]
    start = 0
    for stop in range(1, len(runs) + 1):
        if stop == len(runs) or prefix_maxima[stop - 1] <= suffix_minima[stop]:
            if stop - start > 1:
                yield runs[start:stop]
            start = stop


def _create_violation(action: Node, consequence: str, kind: Allowance) -> Violation:
    if action.is_stmt or action.kind in (NodeKind.ALLOCATOR, NodeKind.RAISE_EXPR):
        subject = f"this {'statement' if action.is_stmt else 'expression'} has a side effect"
    else:
        subject = f"this {'declaration' if action.is_basic_decl else 'call'} may have a side effect"
    return Violation(action.tree, action.span[0], f"{subject}, and {consequence}", kind)
