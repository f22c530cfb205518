"""Shared code of `search`, `replace` and `fix`: the FILES argument and the constraints on metavariables."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

import adalyze
from adalyze.rewriting.errors import Reason, raise_if_reasons
from adalyze.tools.cli.output import print_diagnostics
from adalyze.tools.cli.workspace import ProjectSet, Workspace

files_argument = click.argument("files", nargs=-1, type=click.Path(readable=False))


def _parse_constraints(context: click.Context, option: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in settings]
    if not all(metavariable and value for metavariable, _, value in pairs):
        raise click.BadParameter(f"expected {option.metavar}, not {' '.join(settings)!r}")
    return {metavariable: value for metavariable, _, value in pairs}


def add_constraint_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --kind and --type to `command`, and convert its `pattern` argument to a Pattern."""

    @click.option(
        "--kind",
        metavar="METAVARIABLE=KIND",
        multiple=True,
        callback=_parse_constraints,
        help="A node class, as in X=StringLiteral.",
    )
    @click.option(
        "--type",
        "types",
        metavar="METAVARIABLE=TYPE",
        multiple=True,
        callback=_parse_constraints,
        help="A fully qualified type name, as in X=Shapes.Length.",
    )
    @wraps(command)
    def run_with_pattern(
        *arguments: Any, pattern: str, kind: dict[str, str], types: dict[str, str], **options: Any
    ) -> None:
        command(*arguments, pattern=adalyze.Pattern(pattern, kinds=kind, types=types), **options)

    return run_with_pattern


def combine_set_changes(changes: dict[ProjectSet, adalyze.Change]) -> adalyze.Change:
    """Combine the `changes` of an aggregate project. A shared file must have the same new text in every set."""
    change = adalyze.Change.combine(changes.values())
    raise_if_reasons(
        Reason(
            file, 0, 0, f"this file would not change alike for {project_set.label}: select a project with --subproject"
        )
        for project_set, set_change in changes.items()
        for texts, files in [(set_change.new_texts, _get_shared_files(project_set))]
        for file, text in change.new_texts.items()
        if file in files and texts.get(file) != text
    )
    return change


def _get_shared_files(project_set: ProjectSet) -> set[str]:
    """Return the sources of `project_set`, except those that only another member of its workspace refactors."""
    provider = project_set.context.unit_provider
    return set(provider.source_files()) - provider.foreign_files


def load_searched_units(workspace: Workspace, files: tuple[str, ...]) -> dict[ProjectSet, list[adalyze.AnalysisUnit]]:
    """Return the units of `files` in each project set. Warn about each that cannot be read or parsed in full."""
    units_by_set = workspace.load_units_by_set(files)
    for units in units_by_set.values():
        for unit in units:
            print_diagnostics(unit, "warning")
    return units_by_set
