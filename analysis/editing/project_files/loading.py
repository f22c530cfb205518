"""The evaluated projects and the errors of a project file that is open in an editor."""

import re
from contextlib import suppress
from typing import NamedTuple

from adalyze.lexer.errors import ProjectError
from adalyze.providers.files import read_text
from adalyze.providers.gpr.parsing import parse_project_text
from adalyze.providers.gpr.project import TreeProvider
from adalyze.providers.loading import load_project
lazy from adalyze.analysis.editing.workspace import EditedWorkspace
lazy from adalyze.providers.base import UnitProvider
lazy from adalyze.providers.gpr.view import ProjectView


class ProjectFileError(NamedTuple):
    line: int
    column: int
    message: str


def _collect_views(providers: list[UnitProvider]) -> dict[str, ProjectView]:
    tree_providers = [provider for provider in reversed(providers) if isinstance(provider, TreeProvider)]
    return {view.path: view for provider in tree_providers for view in provider.get_views()}


def load_views(workspace: EditedWorkspace, path: str) -> tuple[dict[str, ProjectView], list[str]]:
    """Return the views, by path, and the errors of a tree that has the saved `path`. It is loaded if none is open."""
    for project in workspace.projects:
        if path in (views := _collect_views([context.unit_provider for context in project.contexts])):
            return views, project.errors
    _, scenario, _, target, runtime = workspace.get_projects(path)[0].loaded_settings
    try:
        loaded_project = load_project(path, dict(scenario), target, runtime)
        return _collect_views(loaded_project.create_unit_providers()), loaded_project.errors
    except ProjectError as error:
        return {}, [str(error)]


def is_saved(path: str, text: str) -> bool:
    with suppress(ProjectError):
        return read_text(path).splitlines() == text.splitlines()
    return False


def collect_errors(workspace: EditedWorkspace, path: str, text: str) -> list[ProjectFileError]:
    """Return the syntax error of `text` or, if it is the saved text of `path`, the errors of its evaluation."""
    text = text.removeprefix("\ufeff")
    try:
        parse_project_text(text, path)
    except ProjectError as error:
        messages = [str(error)]
    else:
        messages = load_views(workspace, path)[1] if is_saved(path, text) else []
    # `Project.errors` documents this format.
    pattern = re.compile(rf"(?m)^{re.escape(path)}:(?:(\d+):(\d+):)? (.*)")
    matches = dict.fromkeys(match for message in messages for match in pattern.findall(message))
    return [ProjectFileError(int(line or 1), int(column or 1), message) for line, column, message in matches]
