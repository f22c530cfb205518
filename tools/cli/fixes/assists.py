"""The subcommands of `adalyze fix` that extract, inline and generate code."""

import re
from collections.abc import Callable

import click

import adalyze
from adalyze.tools.cli.fixes import create_fix_command, refactor_declaration
from adalyze.tools.cli.patterns import combine_set_changes
from adalyze.tools.cli.workspace import Workspace

_COLUMN_RANGE_PATTERN = re.compile(r"(.+):(\d{1,9}):(\d{1,9})-(\d{1,9}):(\d{1,9})")
_LINE_RANGE_PATTERN = re.compile(r"(.+?):(\d{1,9})(?:-(\d{1,9}))?")


def _parse_range(text: str) -> tuple[str, adalyze.SlocRange]:
    if match := _COLUMN_RANGE_PATTERN.fullmatch(text):
        start, end = adalyze.Sloc(int(match[2]), int(match[3])), adalyze.Sloc(int(match[4]), int(match[5]))
    elif (match := _LINE_RANGE_PATTERN.fullmatch(text)) and not re.search(r":\d+$", match[1]):
        start, end = adalyze.Sloc(int(match[2]), 1), adalyze.Sloc(int(match[3] or match[2]) + 1, 1)
    else:
        raise click.UsageError(f'RANGE must be FILE:LINE:COLUMN-LINE:COLUMN, FILE:LINE-LINE or FILE:LINE, not "{text}"')
    if not (start.line and start.column and start < end):
        raise click.UsageError(f'RANGE "{text}" must start at line 1, column 1 or later, and end after its start')
    return match[1], adalyze.SlocRange(start, end)


def _refactor_range(
    workspace: Workspace, text: str, refactoring: Callable[[list[adalyze.AdaNode]], adalyze.Change]
) -> adalyze.Change:
    file, sloc_range = _parse_range(text)
    return combine_set_changes(
        {
            project_set: refactoring(adalyze.select_nodes(unit, sloc_range))
            for project_set, unit in workspace.load_file_units(file)
        }
    )


@create_fix_command
@click.argument("source_range", metavar="RANGE")
@click.argument("name")
def extract_subprogram(workspace: Workspace, source_range: str, name: str) -> adalyze.Change:
    """Move statements or an expression to a subprogram.

    RANGE is FILE:LINE-LINE, or FILE:LINE:COLUMN-LINE:COLUMN with an exclusive end.
    """
    return _refactor_range(workspace, source_range, lambda selection: adalyze.extract_subprogram(selection, name))


@create_fix_command
@click.argument("source_range", metavar="RANGE")
@click.argument("name")
def extract_variable(workspace: Workspace, source_range: str, name: str) -> adalyze.Change:
    """Name an expression by a constant or a renaming.

    RANGE is FILE:LINE:COLUMN-LINE:COLUMN with an exclusive end.
    """

    def extract_expression(selection: list[adalyze.AdaNode]) -> adalyze.Change:
        if not isinstance(selection[0], adalyze.Expr):
            raise click.UsageError(f'RANGE "{source_range}" must select an expression, not statements')
        return adalyze.extract_variable(selection[0], name)

    return _refactor_range(workspace, source_range, extract_expression)


@create_fix_command
@click.argument("location")
def inline(workspace: Workspace, location: str) -> adalyze.Change:
    """Replace the uses of a name by its definition.

    It must be a constant, a renaming or an expression function. LOCATION is FILE:LINE:COLUMN or a fully qualified name.
    """
    return refactor_declaration(workspace, location, adalyze.inline)


@create_fix_command
@click.argument("file")
def stub_body(workspace: Workspace, file: str) -> adalyze.Change:
    """Create or complete a body from its specification.

    FILE is the specification or the body. Each new body raises Program_Error.
    """
    units = workspace.load_file_units(file)
    return combine_set_changes({project_set: adalyze.stub_body(unit) for project_set, unit in units})
