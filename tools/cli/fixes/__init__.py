"""The subcommands of `adalyze fix`: each click command in a module of this package. This module has their helpers."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

import adalyze
from adalyze.rewriting.errors import Reason
from adalyze.tools.cli.changes import check_option, print_reasons, run_refactoring, write_option
from adalyze.tools.cli.output import format_option
from adalyze.tools.cli.patterns import combine_set_changes, load_searched_units
from adalyze.tools.cli.workspace import ProjectSet, Workspace, add_project_options


def create_fix_command(create_change: Callable[..., adalyze.Change]) -> click.Command:
    """Return the subcommand for `create_change`, which takes the workspace and its own options."""

    @wraps(create_change)
    def run_subcommand(workspace: Workspace, write: bool, check: bool, output_format: str, **options: Any) -> None:
        run_refactoring(partial(create_change, workspace, **options), write, output_format, check)

    name = create_change.__name__.replace("_", "-")
    return click.command(name)(write_option(check_option(add_project_options(format_option(run_subcommand)))))


def refactor_files(
    workspace: Workspace, files: tuple[str, ...], refactoring: Callable[..., adalyze.Change]
) -> adalyze.Change:
    """Call `refactoring(units, on_skip=...)` on `files` in each project set, and print what it skips."""
    skip_reasons: list[Reason] = []
    changes: dict[ProjectSet, adalyze.Change] = {}
    for project_set, units in load_searched_units(workspace, files).items():
        changes[project_set] = refactoring(units, on_skip=skip_reasons.append)
    print_reasons(skip_reasons, "note")
    return combine_set_changes(changes)


def refactor_declaration(
    workspace: Workspace, location: str, refactoring: Callable[..., adalyze.Change]
) -> adalyze.Change:
    """Call `refactoring` on the defining name at `location` in each project set, and print what it skips."""
    changes = {project_set: refactoring(name) for project_set, name in workspace.resolve_declarations(location)}
    print_reasons((reason for change in changes.values() for reason in change.skipped), "note")
    return combine_set_changes(changes)
