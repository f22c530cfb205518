"""The subcommands of `adalyze fix` that sort, delete and move."""

from functools import partial

import click

import adalyze
from adalyze.tools.cli.fixes import create_fix_command, refactor_declaration, refactor_files
from adalyze.tools.cli.patterns import files_argument
from adalyze.tools.cli.workspace import Workspace


@create_fix_command
@files_argument
def sort_with(workspace: Workspace, files: tuple[str, ...]) -> adalyze.Change:
    """Sort with clauses within their groups."""
    return refactor_files(workspace, files, adalyze.sort_with_clauses)


@create_fix_command
@click.argument("location")
def safe_delete(workspace: Workspace, location: str) -> adalyze.Change:
    """Delete a declaration that nothing uses.

    LOCATION is FILE:LINE:COLUMN or a fully qualified name.
    """
    return refactor_declaration(workspace, location, adalyze.safe_delete)


@create_fix_command
@files_argument
def dead_code(workspace: Workspace, files: tuple[str, ...]) -> adalyze.Change:
    """Delete unreachable declarations.

    The roots are the mains and the exports. In a library or a project without mains, so is every visible declaration.
    """
    return refactor_files(workspace, files, adalyze.remove_dead_code)


@create_fix_command
@click.argument("location")
@click.argument("package")
def move(workspace: Workspace, location: str, package: str) -> adalyze.Change:
    """Move a declaration to another package.

    LOCATION is FILE:LINE:COLUMN or a fully qualified name. PACKAGE is the full name of a library package.
    """
    return refactor_declaration(workspace, location, partial(adalyze.move_declaration, package=package))
