"""Rules on blocks, jumps, null statements and the nesting of statements."""

from types import NoneType
from typing import Final

from adalyze.checks.lint.support.declarations import get_location
from adalyze.checks.lint.support.expressions import has_enumeration_type
from adalyze.checks.lint.support.fixes import Violations, remove_node
from adalyze.checks.lint.support.nesting import (
    count_ancestors,
    find_ancestor,
    find_local_nodes,
    iter_enclosing_constructs,
)
from adalyze.checks.lint.support.statements import get_branches, get_enclosing_loops, get_handlers, is_statement
from adalyze.checks.rules import Violation, rule
from adalyze.syntax import nodes as ada

_CONTROL_STRUCTURES: Final = (ada.IfStmt, ada.CaseStmt, ada.BaseLoopStmt, ada.SelectStmt)


@rule(ada.BlockStmt)
def blocks(block: ada.BlockStmt) -> str:
    """Flags every block statement.

    ```ada
    begin  -- flagged
       Run;
    end;
    ```
    """
    return "block statement"


@rule(ada.DeclBlock)
def declarations_in_blocks(block: ada.DeclBlock) -> Violations:
    """Flags a block statement that declares something. Pragmas and use clauses do not count.

    ```ada
    declare  -- flagged
       Saved : constant Integer := Count;
    begin
       Total := Saved;
    end;
    ```
    """
    if not all(isinstance(item, (ada.PragmaNode, ada.UseClause)) for item in block.f_decls.f_decls):
        yield "block statement with declarations"


@rule(ada.BlockStmt, ada.BaseLoopStmt)
def unnamed_blocks_and_loops(statement: ada.BlockStmt | ada.BaseLoopStmt) -> Violations:
    """Flags a block without a name, and a loop without a name that contains another loop or is inside one.

    ```ada
    while Ready loop  -- flagged
       while Done loop  -- flagged
          Run;
       end loop;
    end loop;
    ```
    """
    if isinstance(statement.parent, ada.NamedStmt):
        return
    if isinstance(statement, ada.BlockStmt):
        yield "block statement has no name"
    elif get_enclosing_loops(statement) or find_local_nodes(statement, (ada.BaseLoopStmt,)):
        yield "loop in a nest of loops has no name"


@rule(ada.GotoStmt)
def goto_statements(statement: ada.GotoStmt, *, only_unconditional: bool = False) -> Violations:
    """Flags every goto statement.

    With `only_unconditional`, one that is directly in a branch of an if or case statement is allowed.

    ```ada
    goto Finish;  -- flagged
    <<Finish>> Run;
    ```
    """
    branch_owners = (ada.IfStmt, ada.ElsifStmtPart, ada.CaseStmtAlternative)
    owner = statement.parent.parent if statement.parent else None
    if isinstance(owner, ada.ElsePart):
        owner = owner.parent
    is_conditional = isinstance(owner, branch_owners) or isinstance(statement.parent, ada.ConditionalStmt)
    if not (only_unconditional and is_conditional):
        yield "goto statement"


@rule(ada.SubpBody)
def improper_returns(body: ada.SubpBody) -> Violations:
    """Flags each return statement of a procedure, and each one after the first in a function.

    ```ada
    if Done then
       return;  -- flagged
    end if;
    ```
    """
    statements = [
        statement
        for statement in find_local_nodes(body.f_stmts, (ada.ReturnStmt, ada.ExtendedReturnStmt))
        if not isinstance(
            find_ancestor(statement, (ada.ExtendedReturnStmt, ada.AcceptStmt, ada.BodyNode)),
            ada.ExtendedReturnStmt | ada.AcceptStmt,
        )
    ]
    if body.f_subp_spec.f_subp_returns is None:
        yield from ((statement, "return statement in a procedure") for statement in statements)
    else:
        yield from ((statement, "function has more than one return statement") for statement in statements[1:])


@rule(ada.IfStmt)
def nested_paths(statement: ada.IfStmt) -> Violations:
    """Flags a branch of an if-else statement that can follow the statement, because the other branch jumps away.

    A branch jumps away if it ends with a raise, a return, a goto or an unconditional exit, possibly inside blocks
    without handlers. If both branches jump, the `else` branch is flagged unless the jumps are of the same kind.

    ```ada
    if Done then
       return;
    else
       Run;  -- flagged
    end if;
    ```
    """
    if statement.f_else_part is None or len(statement.f_alternatives):
        return
    then_branch, else_branch = get_branches(statement)
    then_jump, else_jump = _find_final_jump(then_branch), _find_final_jump(else_branch)
    if type(then_jump) is not type(else_jump):
        branch = else_branch if then_jump else then_branch
        yield branch.token_start, "these statements can be moved after the if statement"


def _find_final_jump(statements: ada.StmtList) -> ada.AdaNode | None:
    last = statements[-1] if len(statements) else None
    if isinstance(last, ada.NamedStmt):
        last = last.f_stmt
    match last:
        case ada.RaiseStmt() | ada.ReturnStmt() | ada.GotoStmt() | ada.ExitStmt(f_cond_expr=None):
            return last
        case ada.BeginBlock(f_stmts=block) | ada.DeclBlock(f_stmts=block) if not get_handlers(block):
            return _find_final_jump(block.f_stmts)
    return None


@rule(ada.IfStmt, ada.CaseStmt, ada.BaseLoopStmt)
def null_paths(statement: ada.IfStmt | ada.CaseStmt | ada.BaseLoopStmt, *, except_enums: bool = False) -> Violations:
    """Flags a branch or a loop body that consists of null statements.

    With `except_enums`, the alternatives of a case statement on an enumeration type are allowed.

    ```ada
    if Done then
       null;  -- flagged
    end if;
    ```
    """
    for branch in [statement.f_stmts] if isinstance(statement, ada.BaseLoopStmt) else get_branches(statement):
        if len(branch) and all(isinstance(item, ada.NullStmt) for item in branch):
            if not (except_enums and isinstance(statement, ada.CaseStmt) and has_enumeration_type(statement.f_expr)):
                yield branch, "path contains only null statements"


@rule(ada.NullStmt, has_fix=True)
def redundant_null_statements(statement: ada.NullStmt) -> Violations:
    """Flags a null statement that its sequence does not need, unless it has a label. The fix removes it.

    Of consecutive null statements at the start of a sequence, the first is not flagged. The fix keeps the only
    statement of a sequence that has pragmas.

    ```ada
    Run;
    null;  -- flagged
    ```
    """
    previous, following = statement.previous_sibling, statement.next_sibling
    if isinstance(previous, ada.Label):
        return
    if previous is not None or not isinstance(following, (ada.NullStmt, ada.Label, NoneType)):
        statements = (item for item in statement.parent or () if item is not statement and is_statement(item))
        # Before Ada 2012, pragmas alone are not a sequence of statements (RM 2.8(7.1)).
        is_needed = not any(
            item.token_start < statement.token_start or not isinstance(item, ada.NullStmt) for item in statements
        )
        fix = None if is_needed else remove_node(statement)
        yield Violation(statement, "redundant null statement", fix, fix_title='Remove "null;"')


@rule(*_CONTROL_STRUCTURES)
def overly_nested_control_structures(statement: ada.Stmt, *, n: int = 3, loops_only: bool = False) -> Violations:
    """Flags an if, case, loop or select statement that more than `n` others enclose.

    With `loops_only`, only loops are counted and flagged.

    ```ada
    --  n: 0
    if Ready then
       if Done then  -- flagged
          Run;
       end if;
    end if;
    ```
    """
    classes = (ada.BaseLoopStmt,) if loops_only else _CONTROL_STRUCTURES
    if isinstance(statement, classes):
        depth = sum(isinstance(ancestor, classes) for ancestor in iter_enclosing_constructs(statement))
        if depth > n:
            yield f"control structure is nested {depth} levels deep; the limit is {n}"


_SCOPES: Final = (
    ada.BasePackageDecl,
    ada.PackageBody,
    ada.SubpDecl,
    ada.GenericSubpInternal,
    ada.SubpBody,
    ada.ExprFunction,
    ada.NullSubpDecl,
    ada.TaskTypeDecl,
    ada.TaskBody,
    ada.ProtectedTypeDecl,
    ada.SingleProtectedDecl,
    ada.ProtectedBody,
    ada.EntryBody,
    ada.BlockStmt,
)


@rule(*_SCOPES)
def overly_nested_scopes(scope: ada.AdaNode, *, n: int = 10) -> Violations:
    """Flags a program unit or a block that more than `n` program units and blocks enclose.

    ```ada
    --  n: 1
    package Outer is
       package Inner is  -- flagged
       end Inner;
    end Outer;
    ```
    """
    depth = count_ancestors(scope, _SCOPES)
    if depth > n:
        location = get_location(scope) if isinstance(scope, ada.BasicDecl) else scope
        yield location, f"scope is nested {depth} levels deep; the limit is {n}"
