"""Rules on exit statements and on the choice between plain loops and while loops."""

from functools import partial

from adalyze.checks.lint.support.expressions import find_static_integer
from adalyze.checks.lint.support.fixes import Violations, negate_condition, replace_node, require_comments_preserved
from adalyze.checks.lint.support.statements import find_exited_loop, get_enclosing_loops, is_statement
from adalyze.checks.rules import Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax import nodes as ada
from adalyze.syntax.wrapping import unwrap


@rule(ada.ExitStmt)
def exit_statements_with_no_loop_name(statement: ada.ExitStmt, *, nested_only: bool = False) -> Violations:
    """Flags an exit statement without a loop name. With `nested_only`, only one in a loop inside another loop.

    ```ada
    loop
       exit when Done;  -- flagged
    end loop;
    ```
    """
    if statement.f_loop_name is None and (not nested_only or len(get_enclosing_loops(statement)) > 1):
        yield "exit statement has no loop name"


@rule(ada.ExitStmt)
def unnamed_exits(statement: ada.ExitStmt) -> Violations:
    """Flags an exit statement that omits the name of a named loop.

    ```ada
    Polling : loop
       exit when Done;  -- flagged
    end loop Polling;
    ```
    """
    loop = find_exited_loop(statement) if statement.f_loop_name is None else None
    if loop and isinstance(named_loop := loop.parent, ada.NamedStmt):
        yield f'exit statement omits the loop name "{named_loop.f_decl.f_name.text}"'


@rule(ada.ExitStmt)
def exits_from_conditional_loops(statement: ada.ExitStmt) -> Violations:
    """Flags an exit statement that leaves a for loop or a while loop, also on its way out of an outer loop.

    ```ada
    while Ready loop
       exit when Done;  -- flagged
    end loop;
    ```
    """
    target = find_exited_loop(statement)
    for loop in get_enclosing_loops(statement) if target else ():
        if loop.f_spec is not None:
            yield "exit from a for loop or a while loop"
        if loop.f_spec is not None or loop is target:
            return


@rule(ada.ExitStmt)
def expanded_loop_exit_names(statement: ada.ExitStmt) -> Violations:
    """Flags a loop name with a prefix in an exit statement.

    ```ada
    procedure Poll is
    begin
       Polling : loop
          exit Poll.Polling;  -- flagged
       end loop Polling;
    end Poll;
    ```
    """
    if isinstance(statement.f_loop_name, ada.DottedName):
        yield statement.f_loop_name, "expanded loop name in an exit statement"


@rule(ada.ExitStmt)
def outer_loop_exits(statement: ada.ExitStmt) -> Violations:
    """Flags an exit statement that names a loop other than the innermost one.

    ```ada
    Polling : loop
       while Ready loop
          exit Polling when Done;  -- flagged
       end loop;
    end loop Polling;
    ```
    """
    target = find_exited_loop(statement) if statement.f_loop_name else None
    if target and target not in get_enclosing_loops(statement)[:1]:
        yield "exit from an outer loop"


@rule(ada.ExitStmt)
def unconditional_exits(statement: ada.ExitStmt) -> Violations:
    """Flags an exit statement without `when`.

    ```ada
    loop
       if Done then
          exit;  -- flagged
       end if;
    end loop;
    ```
    """
    if statement.f_cond_expr is None:
        yield "exit statement has no condition"


@rule(ada.LoopStmt)
def simple_loop_statements(loop: ada.LoopStmt) -> str:
    """Flags a loop that has neither `for` nor `while`.

    ```ada
    loop  -- flagged
       Run;
    end loop;
    ```
    """
    return "loop has no iteration scheme"


@rule(ada.WhileLoopSpec, has_fix=True)
def use_simple_loops(scheme: ada.WhileLoopSpec) -> Violations:
    """Flags a while loop whose condition is statically true. The fix removes the condition.

    ```ada
    while True loop  -- flagged
       Run;
    end loop;
    ```
    """
    if find_static_integer(scheme.f_expr) == 1:
        fix = partial(_remove_scheme, scheme)
        yield Violation(scheme, "loop condition is always true", fix, fix_title="Remove the condition")


def _remove_scheme(scheme: ada.WhileLoopSpec, rewrite: Rewrite) -> list[TextEdit]:
    require_comments_preserved(scheme, scheme, [])
    start, end = unwrap(scheme).span
    following = scheme.token_end.next
    blank_count = len(following.text) if following and following.kind == "Whitespace" else 0
    return [TextEdit(start, end + blank_count, "")]


@rule(ada.LoopStmt, has_fix=True)
def use_while_loops(loop: ada.LoopStmt) -> Violations:
    """Flags a plain loop whose first statement exits it. The fix moves the negated condition into a while loop.

    ```ada
    loop  -- flagged
       exit when Count > Limit;
       Run;
    end loop;
    ```
    """
    first = loop.f_stmts[0] if len(loop.f_stmts) else None
    if isinstance(first, ada.ExitStmt) and find_exited_loop(first) is loop:
        fix = partial(_convert_to_while_loop, loop, first, first.f_cond_expr) if first.f_cond_expr else None
        yield Violation(loop, "loop can be a while loop", fix, fix_title="Use a while loop")


def _convert_to_while_loop(loop: ada.LoopStmt, statement: ada.ExitStmt, condition: ada.Expr, rewrite: Rewrite) -> None:
    negation, fillers = negate_condition(condition)
    end_name = f" {loop.f_end_name.text}" if loop.f_end_name else ""
    other_statements = [item for item in loop.f_stmts if item is not statement]
    body_lines = ["{}"] * bool(other_statements) + ["null;"] * (not any(map(is_statement, other_statements)))
    template = "\n   ".join([f"while {negation} loop", *body_lines]) + f"\nend loop{end_name};"
    replace_node(rewrite, loop, template, *fillers, *([other_statements] if other_statements else []))
