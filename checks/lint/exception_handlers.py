"""Rules on the choices and statements of exception handlers."""

from enum import Enum, auto
from functools import partial

from adalyze.checks.lint.support.access_paths import find_access_path
from adalyze.checks.lint.support.declarations import is_writable_parameter, iter_renaming_chain
from adalyze.checks.lint.support.expressions import get_explicit_actuals
from adalyze.checks.lint.support.fixes import Violations, refuse_fix, remove_node
from adalyze.checks.lint.support.name_patterns import denotes_pattern, matches_name_pattern
from adalyze.checks.lint.support.names import (
    get_previous_token,
    get_symbol,
    is_in_standard,
    iter_listed_calls,
)
from adalyze.checks.lint.support.nesting import find_ancestor, find_local_nodes
from adalyze.checks.lint.support.preconditions import has_handler
from adalyze.checks.lint.support.statements import (
    find_only_statement,
    get_branches,
    get_handlers,
    has_others_handler,
    is_raising_statement,
)
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.syntax import nodes as ada


@rule(ada.ExceptionHandler)
def others_in_exception_handlers(handler: ada.ExceptionHandler) -> Violations:
    """Flags an `others` choice in an exception handler.

    ```ada
    begin
       Run;
    exception
       when others => Log ("failed");  -- flagged
    end;
    ```
    """
    for choice in handler.f_handled_exceptions:
        if isinstance(choice, ada.OthersDesignator):
            yield choice, '"others" choice in an exception handler'


@rule(ada.HandledStmts)
def no_others_in_exception_handlers(
    statements: ada.HandledStmts, *, all_handlers: bool = False, subprogram: bool = False, task: bool = False
) -> Violations:
    """Flags the absence of an `others` handler, in the constructs that the parameters select.

    `all_handlers` selects every list of handlers, `subprogram` every subprogram body, and `task` every task body.

    ```ada
    --  subprogram: true
    procedure Restart is  -- flagged
    begin
       Run;
    end Restart;
    ```
    """
    if not (all_handlers or subprogram or task) or has_others_handler(statements):
        return
    owner = statements.parent
    if (subprogram and isinstance(owner, ada.SubpBody)) or (task and isinstance(owner, ada.TaskBody)):
        yield owner, 'body has no "others" handler'
    elif all_handlers and get_handlers(statements):
        yield get_previous_token(statements.f_exceptions.token_start), 'no handler has the choice "others"'


@rule(ada.ExceptionHandler)
def separate_numeric_error_handlers(handler: ada.ExceptionHandler) -> Violations:
    """Flags a handler that names only one of Constraint_Error and Numeric_Error, which differ in Ada 83.

    ```ada
    begin
       Run;
    exception
       when Constraint_Error => Log ("out of range");  -- flagged
    end;
    ```
    """
    symbols = set()
    for choice in handler.f_handled_exceptions:
        standard_names = (get_symbol(name) for name in iter_renaming_chain(choice) if is_in_standard(name))
        symbols.add(next(standard_names, ""))
    if ("constraint_error" in symbols) != ("numeric_error" in symbols):
        yield "handler names only one of Constraint_Error and Numeric_Error"


@rule(ada.ExceptionHandler)
def calls_in_exception_handlers(handler: ada.ExceptionHandler, *, subprograms: tuple[str, ...] = ()) -> Violations:
    """Flags a handler that calls one of `subprograms`, which are qualified names. Renamings are not followed.

    ```ada
    --  subprograms: [Support.Run]
    begin
       Log ("starting");
    exception
       when Failure => Run;  -- flagged
    end;
    ```
    """
    if call := next(iter_listed_calls(handler.f_stmts, subprograms), None):
        yield f'exception handler calls "{call.text}"'


def _validate_patterns(*, subprograms: tuple[str, ...]) -> None:
    for pattern in subprograms:
        matches_name_pattern(pattern, "")


@rule(ada.ExceptionHandler, has_fix=True, validate=_validate_patterns)
def silent_exception_handlers(handler: ada.ExceptionHandler, *, subprograms: tuple[str, ...] = ()) -> Violations:
    """Flags a handler with a path that neither raises an exception nor calls one of `subprograms`.

    Each item of `subprograms` is a qualified name, or `|` and a regular expression that is searched in the qualified
    name. The fix, which is unsafe, ends the handler with `raise;`.

    ```ada
    begin
       Run;
    exception
       when Failure => null;  -- flagged
    end;
    ```
    """
    if _find_silent_exits(handler.f_stmts, subprograms):
        fix = partial(_append_raise, handler.f_stmts, subprograms)
        yield Violation(handler, "handler can ignore the exception", fix, fix_title='Add "raise;"', is_unsafe=True)


class _Exit(Enum):
    """How a path leaves a sequence of statements."""

    END = auto()
    JUMP = auto()


def _find_silent_exits(statements: ada.StmtList, subprograms: tuple[str, ...]) -> set[_Exit]:
    """Return how the paths that neither raise nor call one of `subprograms` leave `statements`."""
    exits = set()
    for statement in statements:
        statement_exits = _find_statement_exits(statement, subprograms)
        exits |= statement_exits - {_Exit.END}
        if _Exit.END not in statement_exits:
            return exits
    return exits | {_Exit.END}


def _find_statement_exits(statement: ada.AdaNode, subprograms: tuple[str, ...]) -> set[_Exit]:
    match statement:
        case ada.NamedStmt():
            return _find_statement_exits(statement.f_stmt, subprograms)
        case ada.IfStmt() | ada.CaseStmt():
            if _calls_any(
                statement.f_cond_expr if isinstance(statement, ada.IfStmt) else statement.f_expr, subprograms
            ):
                return set()
            exits = set().union(*(_find_silent_exits(branch, subprograms) for branch in get_branches(statement)))
            return exits | {_Exit.END} if isinstance(statement, ada.IfStmt) and not statement.f_else_part else exits
        case ada.BeginBlock() | ada.DeclBlock():
            decls = statement.f_decls.f_decls if isinstance(statement, ada.DeclBlock) else ()
            if any(isinstance(decl, ada.ObjectDecl) and _calls_any(decl, subprograms) for decl in decls):
                return set()
            branches = [statement.f_stmts.f_stmts, *(handler.f_stmts for handler in get_handlers(statement.f_stmts))]
            return set().union(*(_find_silent_exits(branch, subprograms) for branch in branches))
        case ada.BaseLoopStmt():
            exits = _find_silent_exits(statement.f_stmts, subprograms)
            return exits | {_Exit.END} if exits or statement.f_spec else exits
        case ada.SimpleStmt() if is_raising_statement(statement) or _calls_any(statement, subprograms):
            return set()
        case ada.ReturnStmt() | ada.ExtendedReturnStmt() | ada.GotoStmt() | ada.ExitStmt(f_cond_expr=None):
            return {_Exit.JUMP}
        case ada.ExitStmt() | ada.ConditionalStmt(f_stmt=ada.ReturnStmt() | ada.GotoStmt()):
            return {_Exit.JUMP, _Exit.END}
    return {_Exit.END}


def _calls_any(node: ada.AdaNode, subprograms: tuple[str, ...]) -> bool:
    return bool(subprograms) and any(
        identifier.p_is_call and denotes_pattern(identifier, pattern)
        for identifier in node.findall(ada.Identifier)
        for pattern in subprograms
    )


def _append_raise(statements: ada.StmtList, subprograms: tuple[str, ...], rewrite: Rewrite) -> None:
    if _Exit.JUMP in _find_silent_exits(statements, subprograms):
        raise refuse_fix(statements, "a path leaves the handler before its end")
    if isinstance(only_statement := find_only_statement(statements), ada.NullStmt):
        rewrite.replace(only_statement, "raise;")
    else:
        rewrite.insert_after(statements, "raise;")


@rule(ada.HandledStmts, has_fix=True)
@requires(has_handler)
def trivial_exception_handlers(statements: ada.HandledStmts) -> Violations:
    """Flags a handler that starts with `raise;`, unless it bypasses an `others` handler that does something else.

    The fix removes the handler.

    ```ada
    begin
       Run;
    exception
       when Failure => raise;  -- flagged
    end;
    ```
    """
    handlers = get_handlers(statements)
    trivial_handlers = [handler for handler in handlers if _starts_with_reraise(handler)]
    if trivial_handlers and (not has_others_handler(statements) or handlers[-1] in trivial_handlers):
        for handler in trivial_handlers:
            message = "handler only raises the exception again"
            yield Violation(
                handler, message, remove_node(handler), fix_title="Remove the handler", removed=list(handler.f_stmts)
            )


def _starts_with_reraise(handler: ada.ExceptionHandler) -> bool:
    first = handler.f_stmts[0] if len(handler.f_stmts) else None
    return isinstance(first, ada.RaiseStmt) and first.f_exception_name is None


@rule(ada.CompilationUnit)
def out_parameter_read_in_exception_handler(unit: ada.CompilationUnit) -> Violations:
    """Flags an actual of mode `out` or `in out` that a handler of the call reads.

    If the call raises an exception, a parameter that is passed by copy is not written back (RM 6.4.1(17)).

    ```ada
    begin
       Receive (Count);  -- flagged
    exception
       when Failure => Total := Count;
    end;
    ```
    """
    actuals: dict[ada.Expr, None] = {}
    for statements in dict.fromkeys(
        find_ancestor(handler, ada.HandledStmts) for handler in unit.findall(ada.ExceptionHandler)
    ):
        if not isinstance(statements, ada.HandledStmts):
            continue
        read_objects = {
            path.root
            for identifier in statements.f_exceptions.findall(ada.Identifier)
            if (path := find_access_path(identifier)) and not identifier.p_is_write_reference()
        }
        for call in find_local_nodes(statements.f_stmts, (ada.CallExpr,)) if read_objects else ():
            for formal, actual in get_explicit_actuals(call):
                if is_writable_parameter(formal) and (path := find_access_path(actual)) and path.root in read_objects:
                    actuals[actual] = None
    for actual in actuals:
        yield actual, f'an exception handler reads "{actual.text}", which this call may not have written'
