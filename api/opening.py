"""`open_project` and `open_workspace`, which create contexts from a path."""

import os
import sys
from collections.abc import Mapping

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.events import EventHandler
from adalyze.providers.loading import load_project, load_workspace


def open_project(
    path: str | os.PathLike[str] = ".",
    scenario_vars: Mapping[str, str] | None = None,
    *,
    project: str | None = None,
    target: str | None = None,
    runtime: str | None = None,
    charset: str | None = None,
    event_handler: EventHandler | None = None,
    with_trivia: bool = True,
    tab_stop: int = 8,
    print_errors: bool = True,
) -> AnalysisContext:
    """A context for `path`: a GPR file, an adalyze.yaml, an alire.toml or a directory. Raises ProjectError.

    `scenario_vars`, `target` and `runtime` are gprbuild's -X, --target and --RTS. `project` selects a subproject, which
    is required for an aggregate project whose members have a unit in common. With `print_errors`, non-fatal project
    errors, such as a missing dependency, are printed to stderr. The other parameters are those of AnalysisContext.
    """
    loaded_project = load_project(path, scenario_vars, target, runtime)
    if print_errors:
        _print_errors(loaded_project.errors)
    return AnalysisContext(
        charset, None, loaded_project.create_unit_provider(project), event_handler, with_trivia, tab_stop
    )


def open_workspace(
    path: str | os.PathLike[str] = ".",
    scenario_vars: Mapping[str, str] | None = None,
    *,
    target: str | None = None,
    runtime: str | None = None,
    print_errors: bool = True,
) -> list[AnalysisContext]:
    """A context for each project and crate under the directory `path`, as the command line uses. Raises ProjectError.

    `context.unit_provider.get_owned_files()` lists the files to analyse in a context. The parameters are those of
    `open_project`.
    """
    workspace = load_workspace(path, scenario_vars, target, runtime)
    if print_errors:
        _print_errors(workspace.errors)
    return [AnalysisContext(unit_provider=provider) for provider in workspace.create_unit_providers()]


def _print_errors(errors: list[str]) -> None:
    for error in errors:
        print(error, file=sys.stderr)
