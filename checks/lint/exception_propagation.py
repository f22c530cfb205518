"""Rules on which exceptions are raised, and on where they can propagate."""

from collections.abc import Iterator
from typing import Final

from adalyze.checks.lint.support.declarations import (
    find_subprogram_body,
    get_location,
    resolve_renamings,
)
from adalyze.checks.lint.support.expressions import get_outermost_parentheses
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.names import denotes_any, get_symbol, is_in_standard
from adalyze.checks.lint.support.nesting import (
    contains_node,
    find_ancestor,
    find_owner,
    is_library_item,
    iter_ancestors,
    iter_enclosing_constructs,
)
from adalyze.checks.lint.support.preconditions import has_foreign_convention
from adalyze.checks.lint.support.statements import (
    get_handled_exceptions,
    handles_exception,
    iter_protecting_statements,
    may_propagate_exception,
)
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import rule
from adalyze.syntax import nodes as ada

_HANDLING_REGIONS: Final = (ada.SubpBody, ada.TaskBody, ada.DeclBlock)


@rule(ada.RaiseStmt)
def raising_predefined_exceptions(statement: ada.RaiseStmt) -> Violations:
    """Flags a raise statement for an exception of package Standard, also under another name.

    ```ada
    raise Program_Error;  -- flagged
    ```
    """
    exception = resolve_renamings(statement.f_exception_name)
    if exception and is_in_standard(exception):
        yield f"raises the predefined exception {exception.text}"


@rule(ada.RaiseStmt)
def raising_external_exceptions(statement: ada.RaiseStmt) -> Violations:
    """Flags a raise statement in a library package for an exception that the package's visible part does not declare.

    Predefined exceptions are allowed, and so are those that the same body handles. A renaming in the visible part
    counts as a declaration.

    ```ada
    package Parser is
       procedure Parse;
    end Parser;

    package body Parser is
       Bad_Input : exception;
       procedure Parse is
       begin
          raise Bad_Input;  -- flagged
       end Parse;
    end Parser;
    ```
    """
    packages = [ancestor for ancestor in iter_ancestors(statement) if isinstance(ancestor, ada.PackageBody)]
    exception = resolve_renamings(statement.f_exception_name)
    if not packages or not is_library_item(packages[-1]) or exception is None or is_in_standard(exception):
        return
    if any(handles_exception(statements, exception) for statements in iter_protecting_statements(statement)):
        return
    if not any(exception in _iter_visible_exceptions(package) for package in packages):
        yield f'raises "{exception.text}", which the visible part of the package does not declare'


def _iter_visible_exceptions(body: ada.PackageBody) -> Iterator[ada.DefiningName | None]:
    package = body.p_canonical_part()
    if isinstance(package, ada.GenericPackageDecl):
        package = package.f_package_decl
    for decl in package.f_public_part.findall(ada.ExceptionDecl) if isinstance(package, ada.BasePackageDecl) else ():
        yield from [resolve_renamings(decl.f_renames.f_renamed_object)] if decl.f_renames else decl.f_ids


@rule(ada.RaiseStmt)
def exceptions_as_control_flow(statement: ada.RaiseStmt) -> Violations:
    """Flags a raise statement whose exception the same subprogram body handles, unless it is inside a handler.

    ```ada
    begin
       raise Failure;  -- flagged
    exception
       when Failure => Run;
    end;
    ```
    """
    exception = resolve_renamings(statement.f_exception_name)
    if exception and isinstance(find_ancestor(statement, (ada.BodyNode, ada.ExceptionHandler)), ada.SubpBody):
        if any(handles_exception(statements, exception) for statements in iter_protecting_statements(statement)):
            yield f'"{exception.text}" is raised and handled in the same subprogram'


@rule(ada.ExceptionDecl, ada.RaiseStmt)
def non_visible_exceptions(node: ada.ExceptionDecl | ada.RaiseStmt) -> Violations:
    """Flags a local exception that can propagate out of the subprogram, task or block that declares it.

    The declaration is flagged if that construct has no handler for it. A raise statement is flagged if it raises the
    exception from one of the construct's handlers.

    ```ada
    procedure Parse is
       Bad_Input : exception;  -- flagged
    begin
       raise Bad_Input;
    end Parse;
    ```
    """
    if isinstance(node, ada.ExceptionDecl):
        if node.f_renames is None and isinstance(owner := find_owner(node), _HANDLING_REGIONS):
            for name in node.f_ids:
                if not handles_exception(owner.f_stmts, name):
                    yield name, f'no handler keeps the local exception "{name.text}" in its scope'
        return
    handlers = [ancestor for ancestor in iter_enclosing_constructs(node) if isinstance(ancestor, ada.ExceptionHandler)]
    if not handlers:
        return
    raised_name = node.f_exception_name
    for exception in [resolve_renamings(raised_name)] if raised_name else get_handled_exceptions(handlers[0]):
        owner = find_owner(exception.p_basic_decl) if exception else None
        if exception and isinstance(owner, _HANDLING_REGIONS) and contains_node(owner.f_stmts.f_exceptions, node):
            yield f'propagates the local exception "{exception.text}" out of its scope'
            return


@rule(ada.TaskBody)
def exception_propagation_from_tasks(body: ada.TaskBody) -> Violations:
    """Flags a task body that has no `others` handler, or has a handler that raises an exception.

    ```ada
    task Worker;
    task body Worker is  -- flagged
    begin
       Run;
    end Worker;
    ```
    """
    if may_propagate_exception(body.f_stmts):
        yield get_location(body), "an exception can terminate the task"


@rule(ada.SubpBody)
@requires(has_foreign_convention)
def exception_propagation_from_export(body: ada.SubpBody) -> Violations:
    """Flags a subprogram with Export or Convention that has no `others` handler, or has a handler that raises.

    ```ada
    procedure On_Signal with Convention => C is  -- flagged
    begin
       Run;
    end On_Signal;
    ```
    """
    if may_propagate_exception(body.f_stmts):
        yield get_location(body), "exported subprogram can propagate an exception"


@rule(ada.AttributeRef)
def exception_propagation_from_callbacks(
    reference: ada.AttributeRef, *, callbacks: tuple[tuple[str, str], ...] = ()
) -> Violations:
    """Flags the 'Access or 'Address of a subprogram that can propagate an exception, when it is passed as a callback.

    Each item of `callbacks` is the qualified name of a subprogram and the name of its parameter. A subprogram can
    propagate an exception if it has no `others` handler, or has a handler that raises.

    ```ada
    --  callbacks: [[Support.Register, Action]]
    declare
       procedure On_Timeout is
       begin
          Run;
       end On_Timeout;
    begin
       Register (On_Timeout'Access);  -- flagged
    end;
    ```
    """
    attributes = ("access", "unrestricted_access", "address")
    if not callbacks or get_symbol(reference.f_attribute) not in attributes:
        return
    association = get_outermost_parentheses(reference).parent
    call = find_ancestor(reference, ada.CallExpr)
    if not isinstance(association, ada.ParamAssoc) or not isinstance(call, ada.CallExpr):
        return
    formals = {get_symbol(formal) for formal in association.p_get_params()}
    if not any(formal.lower() in formals and denotes_any(call.f_name, (callee,)) for callee, formal in callbacks):
        return
    callback = resolve_renamings(reference.f_prefix)
    body = find_subprogram_body(callback.p_basic_decl) if callback else None
    if isinstance(body, ada.SubpBody) and may_propagate_exception(body.f_stmts):
        yield f'the callback "{reference.f_prefix.text}" can propagate an exception'
