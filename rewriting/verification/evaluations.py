"""The calls, statements and reads whose evaluation the verifier tracks, and the conditions of their evaluation."""

from collections.abc import Callable
from enum import IntEnum

from adalyze.analysis.flow.effects import EffectAnalysis
from adalyze.analysis.queries.calls import has_output_mode, is_indirect_call
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.model import EntityKind, Interpretation, InterpretationKind, Program
from adalyze.analysis.queries.resolution import find_denoted_entity, get_interpretation
from adalyze.analysis.queries.static import is_static, try_evaluate_integer
from adalyze.analysis.queries.subprograms import find_call
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

_EFFECT_KINDS = KindSet(
    NodeKind.ASSIGN_STMT,
    NodeKind.DELAY_STMT,
    NodeKind.ABORT_STMT,
    NodeKind.RAISE_STMT,
    NodeKind.RAISE_EXPR,
    NodeKind.ALLOCATOR,
)
_ELABORATED_KINDS = KindSet(NodeKind.OBJECT_DECL, NodeKind.GENERIC_PACKAGE_INSTANTIATION, NodeKind.SINGLE_TASK_DECL)
#: A direct call is represented by the last token of its callee's name.
EVALUATION_KINDS = (
    _EFFECT_KINDS | _ELABORATED_KINDS | node_classes.BASE_ID | KindSet(NodeKind.CALL_EXPR, NodeKind.EXPLICIT_DEREF)
)
_BRANCHING_KINDS = KindSet(NodeKind.IF_STMT, NodeKind.IF_EXPR, NodeKind.CASE_STMT, NodeKind.CASE_EXPR)
_ELSIF_KINDS = KindSet(NodeKind.ELSIF_STMT_PART, NodeKind.ELSIF_EXPR_PART)
_SHORT_CIRCUIT_OPERATORS = KindSet(NodeKind.OP_AND_THEN, NodeKind.OP_OR_ELSE)
GUARD_KINDS = (_BRANCHING_KINDS | _ELSIF_KINDS | _SHORT_CIRCUIT_OPERATORS | node_classes.BASE_LOOP_STMT) | KindSet(
    NodeKind.QUANTIFIED_EXPR, NodeKind.ITERATED_ASSOC, NodeKind.PRAGMA_NODE
)


class Frequency(IntEnum):
    """How often a construct evaluates one of its parts."""

    ONCE = 0
    CONDITIONALLY = 1
    REPEATEDLY = 2


def find_declared_call(node: Node) -> Interpretation | None:
    """Return the call that `node` represents, unless it calls a predefined operator or an enumeration literal."""
    tables = get_tree_tables(node)
    if node.kind in (NodeKind.CALL_EXPR, NodeKind.EXPLICIT_DEREF):
        call = get_interpretation(node, tables)
        return call if call is not None and is_indirect_call(call, tables) else None
    call = find_call(node, tables) if node.is_base_id and node.symbol else None
    if call is None or call.kind == InterpretationKind.OPERATOR or call.entity is None:
        return None
    return None if call.entity.kind == EntityKind.LITERAL else call


def find_action(node: Node) -> Node:
    """Return the call, statement or declaration for `node`, if its kind can have a side effect; else NULL_NODE."""
    if node.kind in _EFFECT_KINDS or node.kind in _ELABORATED_KINDS:
        return node
    call = find_declared_call(node)
    return NULL_NODE if call is None else call.node


class EffectFinder:
    def __init__(self, program: Program) -> None:
        self._analysis = EffectAnalysis(program)
        self._results: dict[Node, bool] = {}

    def has_side_effects(self, node: Node) -> bool:
        """Return whether the action that `node` represents has a side effect, ignoring those of a call's operands."""
        if node not in self._results:
            if node.kind in _ELABORATED_KINDS:
                self._results[node] = self._analysis.find_effect(node, get_tree_tables(node)) is not None
            else:
                self._results[node] = node.kind in _EFFECT_KINDS or (
                    find_declared_call(node) is not None
                    and self._analysis.find_call_effect(node, get_tree_tables(node)) is not None
                )
        return self._results[node]


def may_read_variable(node: Node) -> bool:
    if find_action(node).is_present:
        return node.kind not in _ELABORATED_KINDS
    entity = find_denoted_entity(node, get_tree_tables(node)) if node.kind == NodeKind.IDENTIFIER else None
    parent = node.parent
    if entity is None or not entity.is_object or parent.kind == NodeKind.DEFINING_NAME:
        return False
    if parent.is_name:
        return True  # A prefix may be dereferenced.
    if entity.kind == EntityKind.PARAMETER:
        return parent.get_field(fields.DESIGNATOR) != node and has_output_mode(entity.decl)
    return (
        entity.kind == EntityKind.OBJECT
        and entity.decl.get_field(fields.HAS_CONSTANT).kind != NodeKind.CONSTANT_PRESENT
    )


def _find_guard(child: Node) -> tuple[Node, Frequency]:
    """Return how often the parent of `child` evaluates it, with the node that stands for that parent."""
    parent = child.parent
    kind = parent.kind
    if kind == NodeKind.BIN_OP and parent.f_op.kind in _SHORT_CIRCUIT_OPERATORS and child == parent.f_right:
        return parent.f_op, Frequency.CONDITIONALLY
    if kind == NodeKind.IF_STMT and child == parent.f_then_stmts and _is_statically_true(parent.f_cond_expr):
        return parent, Frequency.ONCE
    if kind in _ELSIF_KINDS or kind == NodeKind.PRAGMA_NODE or (kind in _BRANCHING_KINDS and child.child_index):
        return parent, Frequency.CONDITIONALLY
    if kind in GUARD_KINDS and kind not in _BRANCHING_KINDS and child.kind != NodeKind.FOR_LOOP_SPEC:
        return parent, Frequency.REPEATEDLY
    return parent, Frequency.ONCE


def _is_statically_true(condition: Node) -> bool:
    tables = get_tree_tables(condition)
    return is_static(condition, tables) and try_evaluate_integer(condition, tables, {}) == 1


class GuardTable:
    """The conditions under which the nodes of one program are evaluated, in terms that both programs share."""

    def __init__(self, find_original: Callable[[Node], Node]) -> None:
        self._find_original = find_original
        self._guards: dict[Node, tuple[Node, Frequency]] = {}

    def get_guards(self, node: Node) -> tuple[Node, Frequency]:
        """Return the innermost surviving guard of `node` in its body, and how often `node` is evaluated within it."""
        path: list[Node] = []
        while node not in self._guards:
            if node.is_body or not node.is_present:
                self._guards[node] = NULL_NODE, Frequency.ONCE
            else:
                path.append(node)
                node = node.parent
        guards = self._guards[node]
        for child in reversed(path):
            guard, frequency = _find_guard(child)
            if frequency != Frequency.ONCE:
                original = self._find_original(guard)
                guards = (original, Frequency.ONCE) if original.is_present else (guards[0], max(guards[1], frequency))
            self._guards[child] = guards
        return guards


def are_exclusive(first: Node, second: Node) -> bool:
    """Return whether `first` and `second` are in different branches of one if or case construct."""
    if first.tree is not second.tree:
        return False
    first, second = (first, second) if first.first <= second.first else (second, first)
    path = [first]
    while path[-1].is_present and path[-1].last < second.last:
        path.append(path[-1].parent)
    if len(path) < 2:
        return False
    ancestor = path[-1].parent if path[-1].is_list else path[-1]
    is_in_condition = any(
        (node.parent in (ancestor, ancestor.get_field(fields.ALTERNATIVES)) or node.parent.parent.parent == ancestor)
        and (node.parent == ancestor or node.parent.kind in _ELSIF_KINDS)
        and node.child_index == 0
        for node in path[-4:-1]
    )
    return ancestor.kind in _BRANCHING_KINDS and path[-1].kind != NodeKind.STMT_LIST and not is_in_condition
