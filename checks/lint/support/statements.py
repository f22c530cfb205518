"""Statement sequences, the branches of conditional statements, and exception handlers."""

from collections.abc import Iterator
from typing import Final, NamedTuple, TypeGuard

from adalyze.analysis.queries import jumps
from adalyze.checks.lint.support.declarations import resolve_renamings
from adalyze.checks.lint.support.fixes import Fragment
from adalyze.checks.lint.support.names import denotes_any, get_symbol, have_same_tokens
from adalyze.checks.lint.support.nesting import iter_enclosing_constructs
from adalyze.syntax import nodes as ada
from adalyze.syntax.wrapping import unwrap, wrap_optional

_RAISING_PROCEDURES: Final = ("ada.exceptions.raise_exception", "ada.exceptions.reraise_occurrence")


def get_branches(statement: ada.IfStmt | ada.CaseStmt) -> list[ada.StmtList]:
    """Return the statement sequences of `statement`, including that of an `else` part."""
    if isinstance(statement, ada.CaseStmt):
        return [alternative.f_stmts for alternative in statement.f_alternatives]
    branches = [statement.f_then_stmts, *(part.f_stmts for part in statement.f_alternatives)]
    return [*branches, statement.f_else_part.f_stmts] if statement.f_else_part else branches


def get_conditions(conditional: ada.IfStmt | ada.IfExpr) -> list[ada.Expr]:
    parts: list[ada.ElsifStmtPart | ada.ElsifExprPart] = [*conditional.f_alternatives]
    return [conditional.f_cond_expr, *(part.f_cond_expr for part in parts)]


def find_only_statement(statements: ada.StmtList) -> ada.AdaNode | None:
    return statements[0] if len(statements) == 1 else None


def find_exited_loop(statement: ada.ExitStmt) -> ada.BaseLoopStmt | None:
    loop = wrap_optional(jumps.find_exited_loop(unwrap(statement)))
    return loop if isinstance(loop, ada.BaseLoopStmt) else None


def get_enclosing_loops(statement: ada.AdaNode) -> list[ada.BaseLoopStmt]:
    """Return the loops of the same body that enclose `statement`, innermost first."""
    return [node for node in iter_enclosing_constructs(statement) if isinstance(node, ada.BaseLoopStmt)]


def get_handlers(statements: ada.HandledStmts | None) -> list[ada.ExceptionHandler]:
    handlers = statements.f_exceptions if statements else ()
    return [handler for handler in handlers if isinstance(handler, ada.ExceptionHandler)]


def has_others_handler(statements: ada.HandledStmts | None) -> bool:
    return any(jumps.is_others_handler(unwrap(handler)) for handler in get_handlers(statements))


def get_handled_exceptions(handler: ada.ExceptionHandler) -> list[ada.DefiningName]:
    """Return the exceptions that the choices of `handler` name, after renamings."""
    return [exception for choice in handler.f_handled_exceptions if (exception := resolve_renamings(choice))]


def handles_exception(statements: ada.HandledStmts, exception: ada.DefiningName) -> bool:
    return has_others_handler(statements) or any(
        exception in get_handled_exceptions(handler) for handler in get_handlers(statements)
    )


def iter_protecting_statements(statement: ada.AdaNode) -> Iterator[ada.HandledStmts]:
    """Yield the handled sequences of the same body whose handlers apply to `statement`, innermost first."""
    for ancestor in iter_enclosing_constructs(statement):
        if isinstance(ancestor, ada.StmtList) and isinstance(parent := ancestor.parent, ada.HandledStmts):
            yield parent


def is_raising_statement(statement: ada.AdaNode) -> bool:
    """Return whether `statement` is a raise statement or calls a procedure of Ada.Exceptions that raises."""
    if isinstance(statement, ada.CallStmt):
        callee = statement.f_call.f_name if isinstance(statement.f_call, ada.CallExpr) else statement.f_call
        is_candidate = get_symbol(callee) in ("raise_exception", "reraise_occurrence")
        return is_candidate and denotes_any(callee, _RAISING_PROCEDURES)
    return isinstance(statement, ada.RaiseStmt)


def may_propagate_exception(statements: ada.HandledStmts) -> bool:
    """Return whether `statements` have no `others` handler, or have a handler that raises an exception."""
    return not has_others_handler(statements) or any(
        map(is_raising_statement, statements.f_exceptions.findall((ada.RaiseStmt, ada.CallStmt)))
    )


class BranchValues(NamedTuple):
    """The values that the branches of an if statement assign to `target` or, if that is None, return."""

    target: ada.Name | None
    expressions: list[ada.Expr]

    def get_statement_prefix(self) -> Fragment:
        """Return the start of one statement that does the same with an expression that follows."""
        return ("{} :=", [self.target]) if self.target else ("return", [])


def find_branch_values(statement: ada.IfStmt) -> BranchValues | None:
    """Return the values of an if statement with `else` whose branches are all one return or one like assignment."""
    if statement.f_else_part is None:
        return None
    targets, expressions = [], []
    for branch in get_branches(statement):
        match find_only_statement(branch):
            case ada.ReturnStmt(f_return_expr=ada.Expr() as value):
                expressions.append(value)
            case ada.AssignStmt(f_dest=target, f_expr=value):
                targets.append(target)
                expressions.append(value)
            case _:
                return None
    if not targets:
        return BranchValues(None, expressions)
    is_uniform = len(targets) == len(expressions) and all(have_same_tokens(targets[0], other) for other in targets[1:])
    return BranchValues(targets[0], expressions) if is_uniform else None


def is_statement(item: ada.AdaNode | None) -> TypeGuard[ada.Stmt]:
    """Return whether an item of a sequence is a statement. A sequence needs one besides its labels and pragmas."""
    return isinstance(item, ada.Stmt) and not isinstance(item, ada.Label)
