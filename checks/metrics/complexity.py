"""The cyclomatic complexity, the essential complexity and the nesting depth of an executable body."""

from collections.abc import Iterator

from adalyze.analysis.queries.entry import Query, get_node_program, get_tree_tables
from adalyze.analysis.queries.jumps import find_exited_loop, find_goto_label
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

_BODY_KINDS = KindSet(
    NodeKind.SUBP_BODY, NodeKind.EXPR_FUNCTION, NodeKind.TASK_BODY, NodeKind.ENTRY_BODY, NodeKind.PACKAGE_BODY
)
# Nested program units, handlers and assertions are not part of the control flow of a body.
_EXCLUDED_KINDS = (
    _BODY_KINDS
    | node_classes.BASE_PACKAGE_DECL
    | node_classes.GENERIC_DECL
    | node_classes.TASK_TYPE_DECL
    | node_classes.BASE_SUBP_SPEC
    | KindSet(NodeKind.PROTECTED_BODY, NodeKind.PROTECTED_TYPE_DECL, NodeKind.SINGLE_PROTECTED_DECL)
    | KindSet(NodeKind.EXCEPTION_HANDLER, NodeKind.ASPECT_SPEC, NodeKind.PRAGMA_NODE)
)
_EXPRESSION_DECISIONS = {
    NodeKind.OP_AND_THEN: 1,
    NodeKind.OP_OR_ELSE: 1,
    NodeKind.IF_EXPR: 1,
    NodeKind.ELSIF_EXPR_PART: 1,
    # A loop, and a test of the predicate.
    NodeKind.QUANTIFIED_EXPR: 2,
}
# Composite statements that have no statement sequence of their own.
_FLAT_COMPOSITE_KINDS = KindSet(NodeKind.NAMED_STMT, NodeKind.ACCEPT_STMT, NodeKind.CONDITIONAL_STMT)
_BODY_EXIT_KINDS = KindSet(
    NodeKind.RETURN_STMT, NodeKind.EXTENDED_RETURN_STMT, NodeKind.RAISE_STMT, NodeKind.TERMINATE_ALTERNATIVE
)


def is_executable_body(node: Node) -> bool:
    """Return whether `node` is a subprogram, task or entry body, or a package body that has statements."""
    return node.kind in _BODY_KINDS and (node.kind != NodeKind.PACKAGE_BODY or node.f_stmts.is_present)


def _iter_measured_nodes(body: Node) -> Iterator[tuple[Node, int]]:
    """Yield the descendants of `body` that count, each with the number of compound statements that it is or is in."""
    stack = [(body, 0)]
    while stack:
        parent, parent_depth = stack.pop()
        for node in parent.children:
            if node.is_present and node.kind not in _EXCLUDED_KINDS:
                is_compound = node.is_composite_stmt and node.kind not in _FLAT_COMPOSITE_KINDS
                yield node, parent_depth + is_compound
                if node.has_children:
                    stack.append((node, parent_depth + is_compound))


def _count_case_decisions(alternatives: Node, exempt_case_statements: bool) -> int:
    return 1 if exempt_case_statements else max(alternatives.child_count - 1, 0)


def _count_statement_decisions(node: Node, exempt_case_statements: bool = False) -> int:
    match node.kind:
        case NodeKind.IF_STMT:
            return 1 + node.f_alternatives.child_count
        case NodeKind.CASE_STMT:
            return _count_case_decisions(node.f_alternatives, exempt_case_statements)
        case NodeKind.CONDITIONAL_STMT:
            return 1
        case NodeKind.EXIT_STMT | NodeKind.CONTINUE_STMT:
            return int(node.f_cond_expr.is_present)
        case NodeKind.SELECT_STMT:
            return node.f_guards.child_count
    return int(node.is_base_loop_stmt and node.kind != NodeKind.LOOP_STMT)


def compute_cyclomatic_complexity(body: Node, exempt_case_statements: bool = False) -> int:
    """Return one more than the number of decisions in `body`. With `exempt_case_statements`, each case is one."""
    complexity = 1
    for node, _ in _iter_measured_nodes(body):
        if node.is_stmt:
            complexity += _count_statement_decisions(node, exempt_case_statements)
        elif node.kind == NodeKind.CASE_EXPR:
            complexity += _count_case_decisions(node.get_field(fields.CASES), exempt_case_statements)
        else:
            complexity += _EXPRESSION_DECISIONS.get(node.kind, 0)
    return complexity


def _iter_exited_constructs(statement: Node, body: Node) -> Iterator[Node]:
    """Yield `statement` and the constructs of `body` that it leaves, if it is a jump."""
    label = NULL_NODE
    if statement.kind == NodeKind.EXIT_STMT:
        loop = find_exited_loop(statement)
        outer_bound = loop.parent if loop.is_present else body
    elif statement.kind == NodeKind.CONTINUE_STMT:
        loop = find_exited_loop(statement)
        outer_bound = loop if loop.is_present else body
    elif statement.kind == NodeKind.GOTO_STMT:
        with Query(get_node_program(statement)):
            label = find_goto_label(statement, get_tree_tables(statement))
        outer_bound = body
    elif statement.kind in _BODY_EXIT_KINDS:
        outer_bound = body
    else:
        return
    node = statement
    while node != outer_bound and not (label.is_present and node.first <= label.first <= node.last):
        yield node
        node = node.parent


def compute_essential_complexity(body: Node) -> int:
    """Return the cyclomatic complexity of `body`, counting only the statements that a jump leaves."""
    unstructured_nodes = {
        construct
        for node, _ in _iter_measured_nodes(body)
        if node.is_stmt
        for construct in _iter_exited_constructs(node, body)
    }
    return 1 + sum(map(_count_statement_decisions, unstructured_nodes))


def compute_construct_nesting(body: Node) -> int:
    """Return the greatest depth of compound statements in `body`; 0 if it has none."""
    return max((depth for _, depth in _iter_measured_nodes(body)), default=0)
