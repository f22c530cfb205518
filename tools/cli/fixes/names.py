"""The subcommands of `adalyze fix` for clauses and names."""

from functools import partial
from typing import Any

import click

import adalyze
from adalyze.tools.cli.fixes import create_fix_command, refactor_files
from adalyze.tools.cli.patterns import files_argument
from adalyze.tools.cli.workspace import Workspace


@create_fix_command
@files_argument
def unused_clauses(workspace: Workspace, files: tuple[str, ...]) -> adalyze.Change:
    """Remove unused with and use clauses."""
    return refactor_files(workspace, files, adalyze.remove_unused_clauses)


@create_fix_command
@files_argument
def missing_with(workspace: Workspace, files: tuple[str, ...]) -> adalyze.Change:
    """Add missing with clauses."""
    return refactor_files(workspace, files, adalyze.add_missing_withs)


@create_fix_command
@files_argument
@click.option("--package", metavar="NAME", help="Only the use clauses of this package.")
def expand_use(workspace: Workspace, files: tuple[str, ...], package: str | None) -> adalyze.Change:
    """Replace use clauses by qualified names."""
    return refactor_files(workspace, files, partial(adalyze.expand_use_clauses, package=package))


@create_fix_command
@files_argument
@click.option("--of", metavar="LOCATION", help="Only calls of this subprogram: FILE:LINE:COLUMN or a qualified name.")
@click.option(
    "--at-least", type=click.IntRange(min=1), default=1, metavar="N", help="Only calls with N arguments or more."
)
def named_arguments(workspace: Workspace, files: tuple[str, ...], of: str | None, at_least: int) -> adalyze.Change:
    """Convert positional arguments to named arguments."""
    callees = {project_set.context: name for project_set, name in workspace.resolve_declarations(of)} if of else {}

    def name_selected_arguments(units: list[adalyze.AnalysisUnit], **options: Any) -> adalyze.Change:
        callee = callees.get(units[0].context)
        return adalyze.name_arguments(units if callee or not of else [], of=callee, at_least=at_least, **options)

    return refactor_files(workspace, files, name_selected_arguments)


@create_fix_command
@files_argument
def casing(workspace: Workspace, files: tuple[str, ...]) -> adalyze.Change:
    """Give each name the casing of its declaration."""
    return refactor_files(workspace, files, adalyze.spell_as_declared)
