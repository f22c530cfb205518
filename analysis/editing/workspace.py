"""The directories that are open in an editor, each with its project."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath

from adalyze.analysis.editing.project import EditedProject
from adalyze.analysis.editing.settings import Settings
lazy from adalyze.analysis.context import AnalysisContext
lazy from adalyze.analysis.unit import AnalysisUnit


class EditedWorkspace:
    """Assigns each file to a project. `after_parse` is as for EditedProject."""

    def __init__(self, after_parse: Callable[[], None] = lambda: None) -> None:
        self.projects: list[EditedProject] = []
        #: Incremented whenever a query result may have changed.
        self.revision = 0
        #: Incremented whenever a project has been loaded.
        self.load_count = 0
        self._after_parse = after_parse
        self._buffers: Mapping[str, str] = {}
        self._has_new_state = False

    def set_state(self, directories: Sequence[str], settings: Settings, buffers: Mapping[str, str]) -> None:
        """Record the editor's `directories`, of which there is at least one, its `settings` and its unsaved texts."""
        projects_by_directory = {project.directory: project for project in self.projects}
        projects = [
            projects_by_directory.get(directory) or EditedProject(directory, self._after_parse)
            for directory in dict.fromkeys(directories)
        ]
        self._has_new_state |= projects != self.projects or buffers != self._buffers
        self.projects, self._buffers = projects, buffers
        # The project file applies to the directories that contain it or, if none does, to the first.
        containers = [
            project
            for project in projects
            if os.path.exists(path := os.path.join(project.directory, settings.path))
            and PurePath(path).is_relative_to(project.directory)
        ]
        for project in projects:
            is_selected = project in (containers or projects[:1])
            project.set_settings(settings if is_selected else settings._replace(path="", subproject=None))

    def record_file_change(self, filename: str) -> None:
        for project in self.projects:
            project.record_file_change(filename)

    @property
    def has_pending_changes(self) -> bool:
        return self._has_new_state or any(project.has_pending_changes for project in self.projects)

    @property
    def errors(self) -> list[str]:
        """The error messages from loading the project files."""
        return list(dict.fromkeys(error for project in self.projects for error in project.errors))

    def apply_pending_changes(self) -> None:
        """Update the contexts. Existing nodes may become stale."""
        for project in self.projects:
            project.poll_file_system()
        if not self.has_pending_changes:
            return
        self.revision += 1
        self._has_new_state = False
        # A buffer's projects depend on their sources, so those are updated first.
        for project in self.projects:
            self.load_count += project.needs_reload
            project.apply_pending_changes()
        projects_by_file = {filename: self.get_projects(filename) for filename in self._buffers}
        for project in self.projects:
            project.set_buffers(
                {name: text for name, text in self._buffers.items() if project in projects_by_file[name]}
            )
            project.apply_pending_changes()

    def get_projects(self, filename: str) -> list[EditedProject]:
        """Return the projects that have the source `filename`, the best first; if none has, the nearest project."""

        def compute_affinity(project: EditedProject) -> tuple[bool, int]:
            is_inside = PurePath(filename).is_relative_to(project.directory)
            return project.owns_file(filename), len(project.directory) if is_inside else -1

        projects = sorted(self.projects, key=compute_affinity, reverse=True)
        return [project for project in projects if project.find_contexts(filename)] or projects[:1]

    def get_contexts(self, filename: str) -> list[AnalysisContext]:
        """Return the contexts in which `filename` is analysed, its owner first."""
        return [context for project in self.get_projects(filename) for context in project.get_contexts(filename)]

    def load_unit(self, filename: str) -> AnalysisUnit:
        return self.get_projects(filename)[0].load_unit(filename)

    def list_project_files(self) -> list[str]:
        """Return the editable sources and the open files, without duplicates."""
        return list(dict.fromkeys(file for project in self.projects for file in project.list_project_files()))
