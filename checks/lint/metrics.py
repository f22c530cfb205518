"""Rules that limit the size and the complexity of bodies and files."""

from typing import Final

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.support.declarations import get_location
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.names import count_spanned_lines, get_previous_token
from adalyze.checks.metrics.complexity import (
    compute_cyclomatic_complexity,
    compute_essential_complexity,
    is_executable_body,
)
from adalyze.checks.metrics.lines import count_logical_lines
from adalyze.checks.rules import rule
from adalyze.syntax import nodes as ada
from adalyze.syntax.wrapping import unwrap

_EXECUTABLE_BODIES: Final = (ada.SubpBody, ada.ExprFunction, ada.TaskBody, ada.EntryBody, ada.PackageBody)
_PROGRAM_UNITS: Final = (
    *(ada.SubpBody, ada.TaskBody, ada.EntryBody, ada.PackageBody, ada.ProtectedBody, ada.BasePackageDecl),
    *(ada.TaskTypeDecl, ada.ProtectedTypeDecl, ada.SingleProtectedDecl),
)


@rule(*_EXECUTABLE_BODIES)
def metrics_cyclomatic_complexity(
    body: ada.BodyNode, *, n: int = 5, exempt_case_statements: bool = False
) -> Violations:
    """Flags a body whose cyclomatic complexity, as `adalyze metrics` computes it, is more than `n`.

    With `exempt_case_statements`, a case statement or expression adds 1, whatever its number of alternatives.

    ```ada
    --  n: 1
    function Sign return Integer is (if Count < 0 then -1 else 1);  -- flagged
    ```
    """
    node = unwrap(body)
    if is_executable_body(node) and (value := compute_cyclomatic_complexity(node, exempt_case_statements)) > n:
        yield get_location(body), f"cyclomatic complexity is {value}; the limit is {n}"


@rule(*_EXECUTABLE_BODIES)
def metrics_essential_complexity(body: ada.BodyNode, *, n: int = 3) -> Violations:
    """Flags a body whose essential complexity, as `adalyze metrics` computes it, is more than `n`.

    ```ada
    --  n: 1
    procedure Restart is  -- flagged
    begin
       if Done then
          return;
       end if;
       Run;
    end Restart;
    ```
    """
    node = unwrap(body)
    if is_executable_body(node) and (value := compute_essential_complexity(node)) > n:
        yield get_location(body), f"essential complexity is {value}; the limit is {n}"


@rule(*_PROGRAM_UNITS)
def metrics_lsloc(decl: ada.BasicDecl, *, n: int = 5, subprograms: bool = False) -> Violations:
    """Flags a program unit that has more than `n` declarations and statements. With `subprograms`, only their bodies.

    ```ada
    --  n: 2
    procedure Restart is  -- flagged
    begin
       Log ("restarting");
       Count := 0;
       Run;
    end Restart;
    ```
    """
    if (not subprograms or isinstance(decl, ada.SubpBody)) and (value := count_logical_lines(unwrap(decl))) > n:
        yield get_location(decl), f"unit has {value} logical source lines; the limit is {n}"


@rule(AnalysisUnit)
def maximum_lines(unit: AnalysisUnit, *, n: int = 10_000) -> Violations:
    """Flags the end of a file that has more than `n` lines.

    ```ada
    --  n: 1
    package Empty is
    end Empty;  -- flagged
    ```
    """
    end = unit.last_token
    if end is not None:
        line_count = end.sloc_range.start.line - (end.sloc_range.start.column == 1)
        if line_count > n:
            yield end.previous or end, f"file has {line_count} lines; the limit is {n}"


@rule(ada.SubpBody)
def maximum_subprogram_lines(body: ada.SubpBody, *, n: int = 1000) -> Violations:
    """Flags a subprogram body whose statements and handlers span more than `n` lines, blank and comment lines included.

    ```ada
    --  n: 1
    procedure Restart is
    begin  -- flagged
       Count := 0;
       Run;
    end Restart;
    ```
    """
    statements = body.f_stmts
    line_count = count_spanned_lines(statements)
    if line_count > n:
        yield get_previous_token(statements.token_start), f"statements span {line_count} lines; the limit is {n}"
