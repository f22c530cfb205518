"""Verifies that each exit, return and reraise statement keeps its target, and each statement its handlers."""

from collections.abc import Callable, Iterator

from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.jumps import find_enclosing_body, find_jump_target, get_handlers
from adalyze.rewriting.verification.node_map import EditedTree, NodeMap, find_nodes_ending_in
from adalyze.rewriting.verification.violations import Allowance, Violation
from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_root

# A goto names its target, so the comparison of names covers it.
_JUMPS = KindSet(
    NodeKind.EXIT_STMT, NodeKind.RETURN_STMT, NodeKind.EXTENDED_RETURN_STMT, NodeKind.REQUEUE_STMT, NodeKind.RAISE_STMT
)
_RETURNED_CONSTRUCTS = node_classes.BODY_NODE | KindSet(NodeKind.ACCEPT_STMT_WITH_STMTS, NodeKind.EXTENDED_RETURN_STMT)
_TARGET_KINDS = {
    NodeKind.EXIT_STMT: node_classes.BASE_LOOP_STMT,
    NodeKind.RAISE_STMT: KindSet(NodeKind.EXCEPTION_HANDLER),
}


def iter_changed_jumps(node_map: NodeMap, edited: EditedTree) -> Iterator[Violation]:
    def find_surviving_node(old_node: Node) -> Node:
        return old_node if node_map.find_new_nodes(old_node) else NULL_NODE

    def create_violation(new_node: Node, message: str) -> Violation:
        offset = node_map.get_old_offset(edited.new_tree, new_node.first)
        return Violation(edited.old_tree, offset, message, Allowance.jumps)

    for new_jump in get_root(edited.new_tree).find_descendants(_JUMPS):
        old_jump = node_map.find_old_node(new_jump)
        if old_jump.is_present and (
            _identify_target(old_jump, find_surviving_node) != _identify_target(new_jump, node_map.find_old_node)
        ):
            keyword = new_jump.tree.tokens.get_spelling(new_jump.first).lower()
            yield create_violation(new_jump, f"this {keyword} statement would apply to another construct")
    for run in (run for run in edited.runs if run.is_copy):
        stop = run.new_first + run.length
        for new_statement in find_nodes_ending_in(edited.new_tree, run.new_first, stop, node_classes.STMT)[-1:]:
            old_statement = node_map.find_old_node(new_statement)
            if (
                old_statement.is_present
                and node_map.find_old_node(find_enclosing_body(new_statement)) == find_enclosing_body(old_statement)
                and _collect_handlers(old_statement, find_surviving_node)
                != _collect_handlers(new_statement, node_map.find_old_node)
            ):
                yield create_violation(new_statement, "other handlers would apply to this statement")


def _identify_target(jump: Node, find_original: Callable[[Node], Node]) -> tuple[Node, int]:
    """Return the innermost surviving construct around or at the target of `jump`, and the target's depth in it."""
    kinds = _TARGET_KINDS.get(jump.kind, _RETURNED_CONSTRUCTS)
    if jump.kind == NodeKind.RAISE_STMT:
        node = NULL_NODE if jump.f_exception_name.is_present else jump
    else:
        node = find_jump_target(jump, get_tree_tables(jump))
    depth = 0
    while node.is_present:
        if node.kind in kinds:
            if (original := find_original(node)).is_present:
                return original, depth
            depth += 1
        node = node.parent
    return NULL_NODE, depth


def _collect_handlers(statement: Node, find_original: Callable[[Node], Node]) -> list[Node]:
    """Return the originals of the surviving handlers that apply to `statement` in its body."""
    handlers: list[Node] = []
    body, node = find_enclosing_body(statement), statement
    while node != body:
        if node.parent.kind == NodeKind.HANDLED_STMTS and node == node.parent.f_stmts:
            handlers += map(find_original, get_handlers(node.parent))
        node = node.parent
    return [handler for handler in handlers if handler.is_present]
