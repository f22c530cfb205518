"""Legality of exit, goto and return statements (RM 5.7, 5.8, 6.5), and of the end names of loops and blocks."""

from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.jumps import find_enclosing_body, find_enclosing_loop, find_returned_construct
from adalyze.analysis.queries.model import EntityKind
from adalyze.analysis.queries.resolution import quote_node
from adalyze.checks.checker import Checker, add_declaration_note, contains_node
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def _describe_enclosing_body(enclosing_body: Node) -> str:
    return "an accept statement" if enclosing_body.kind == NodeKind.ACCEPT_STMT_WITH_STMTS else "a body"


def check_exit_statement(checker: Checker, node: Node) -> None:
    name = node.f_loop_name
    if name.is_present:
        entity = checker.find_denoted_entity(name)
        if entity is None or entity.kind != EntityKind.STATEMENT:
            return
        loop = entity.decl.parent.f_stmt
        if not loop.is_base_loop_stmt or not contains_node(loop, node):
            checker.report_diagnostic(
                name, DiagnosticCode.EXIT, f"{quote_node(name)} is not a loop that encloses this exit"
            )
            return
    else:
        loop = find_enclosing_loop(node)
    enclosing_body = find_enclosing_body(node)
    if not loop.is_present:
        checker.report_diagnostic(node, DiagnosticCode.EXIT, "this exit is not inside a loop")
    elif contains_node(loop, enclosing_body):
        checker.report_diagnostic(
            node, DiagnosticCode.EXIT, f"an exit cannot leave {_describe_enclosing_body(enclosing_body)}"
        )


def check_goto_statement(checker: Checker, node: Node) -> None:
    name = node.f_label_name
    label = checker.find_denoted_entity(name)
    if label is None or label.kind != EntityKind.LABEL:
        return
    statement_sequence = label.decl.parent.parent
    enclosing_body = find_enclosing_body(node)
    if enclosing_body != find_enclosing_body(statement_sequence) and (
        contains_node(statement_sequence, node) or not contains_node(enclosing_body, statement_sequence)
    ):
        diagnostic = checker.report_diagnostic(
            name, DiagnosticCode.JUMP, f"a goto cannot leave {_describe_enclosing_body(enclosing_body)}"
        )
    elif not contains_node(statement_sequence, node):
        diagnostic = checker.report_diagnostic(
            name, DiagnosticCode.JUMP, f"{quote_node(name)} is in statements that do not enclose this goto"
        )
    else:
        return
    add_declaration_note(diagnostic, label, "the label")


def check_return_statement(checker: Checker, node: Node) -> None:
    enclosing_body = find_enclosing_body(node)
    is_in_extended_return = find_returned_construct(node).kind == NodeKind.EXTENDED_RETURN_STMT
    has_value = node.kind == NodeKind.EXTENDED_RETURN_STMT or node.f_return_expr.is_present
    is_function = enclosing_body.get_field(fields.SUBP_SPEC).f_subp_returns.is_present
    if enclosing_body.kind == NodeKind.PACKAGE_BODY or enclosing_body.kind == NodeKind.TASK_BODY:
        checker.report_diagnostic(node, DiagnosticCode.JUMP, "a return cannot leave the body of a package or task")
    elif is_in_extended_return and has_value:
        checker.report_diagnostic(node, DiagnosticCode.JUMP, "a return inside an extended return cannot have a value")
    elif is_function and not has_value and not is_in_extended_return:
        checker.report_diagnostic(node, DiagnosticCode.TYPE_MISMATCH, "a function must return a value")
    elif enclosing_body.is_present and not is_function and node.kind == NodeKind.EXTENDED_RETURN_STMT:
        checker.report_diagnostic(node.f_decl, DiagnosticCode.TYPE_MISMATCH, "only a function can return a value")


def check_named_statement(checker: Checker, node: Node) -> None:
    """Check that the named loop or block `node` repeats its name after `end` (RM 5.5(5), 5.6(3))."""
    statement = node.f_stmt
    if statement.f_stmts.is_present and not statement.f_end_name.is_present:
        diagnostic = checker.report_diagnostic(
            node.f_decl, DiagnosticCode.WRONG_END_NAME, f"the name {quote_node(node.f_decl.f_name)} must follow the end"
        )
        diagnostic.token_index = statement.last
