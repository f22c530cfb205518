"""The project of one workspace directory. Tracks unsaved buffers, source files on disk and the project's inputs."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import filterfalse
from typing import NamedTuple

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.editing.file_stamps import FileStamps, PollTimer
from adalyze.analysis.editing.settings import SETTINGS_FILE, Settings, read_settings_file
from adalyze.analysis.events import EventHandler
from adalyze.analysis.queries.overlays import create_overlay
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.errors import ProjectError
from adalyze.providers.base import UnitProvider
from adalyze.providers.discovery import discover_project_files, list_searched_subdirectories
from adalyze.providers.files import cache_directory_listings, is_below, list_files
from adalyze.providers.loading import CRATE_MANIFEST, MANIFEST, load_workspace
from adalyze.providers.naming import NamingConventionProvider
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.providers.directory import load_directory
lazy from adalyze.providers.project import Project

PROJECT_FILE_SUFFIXES = (".gpr", MANIFEST, CRATE_MANIFEST, SETTINGS_FILE)


class _LoadResult(NamedTuple):
    #: None after a fatal error.
    project: Project | None
    providers: list[UnitProvider]
    errors: list[str]


class _ContextSources(NamedTuple):
    files: set[str]
    owned_files: list[str]
    #: The directories in which a new file may be a source.
    directories: set[str]


def _list_project_files(directory: str) -> list[str]:
    names = (name for name in list_files(directory) if not name.startswith((".", "#")))
    return [os.path.join(directory, name) for name in names if name.lower().endswith(PROJECT_FILE_SUFFIXES)]


class EditedProject(EventHandler):
    """Records changes and defers them to `apply_pending_changes`, so that a burst of edits costs one parse.

    `after_parse` is called after each file that a query loads, and may raise an exception to abort the query.
    """

    def __init__(self, directory: str, after_parse: Callable[[], None] = lambda: None) -> None:
        self.directory = directory
        self.contexts: list[AnalysisContext] = []
        #: The error messages from loading the project files.
        self.errors: list[str] = []
        #: The settings in effect, which include those of `.als.json`.
        self.loaded_settings = Settings()
        self._after_parse = after_parse
        self._settings = Settings()
        self._buffers: dict[str, str] = {}
        self._pending_buffers: dict[str, None] = {}
        self._sources_by_context: dict[AnalysisContext, _ContextSources] = {}
        self._owners: dict[str, AnalysisContext] = {}
        self._input_stamps, self._directory_stamps, self._source_stamps = FileStamps(), FileStamps(), FileStamps()
        #: The files and directories that have changed on disk since the last refresh.
        self._changed_paths: set[str] = set()
        self._poll_timer, self._retry_timer = PollTimer(), PollTimer()
        self.needs_reload = True
        self._is_incomplete = self._is_synchronizing = False

    def set_settings(self, settings: Settings) -> None:
        self.needs_reload |= settings != self._settings
        self._settings = settings

    def set_buffers(self, buffers: Mapping[str, str]) -> None:
        """Set the unsaved texts, by file name. Files that are not in `buffers` are read from disk."""
        for filename in (*self._buffers, *buffers):
            if buffers.get(filename) != self._buffers.get(filename):
                self._pending_buffers[filename] = None
        self._buffers = dict(buffers)

    def record_file_change(self, filename: str) -> None:
        """Record the editor's notification that `filename` has been changed, created or deleted."""
        self.needs_reload |= filename in self._input_stamps or filename.lower().endswith(PROJECT_FILE_SUFFIXES)
        if filename not in self._buffers:
            self._changed_paths.update((filename, os.path.dirname(filename)))
        self._poll_timer.expire()

    @property
    def has_pending_changes(self) -> bool:
        """Whether a change has been recorded since the last `apply_pending_changes`."""
        return bool(self.needs_reload or self._changed_paths or self._pending_buffers)

    def poll_file_system(self) -> None:
        """Record the changes on disk that the editor has not reported."""
        if self._poll_timer.is_due and not self.needs_reload:
            with self._poll_timer.measure_poll():
                changed_directories = self._directory_stamps.take_changed_paths()
                self._changed_paths.update(changed_directories, self._source_stamps.take_changed_paths())
                new_files = [file for path in changed_directories for file in self._find_new_project_files(path)]
                self.needs_reload = bool(self._input_stamps.take_changed_paths() or new_files)
                self._input_stamps.add_paths(*new_files)
        # The inputs of a project that failed to load, or that lacks a dependency, are not all known.
        if self._is_incomplete and self._retry_timer.is_due and not self.needs_reload:
            with self._retry_timer.measure_poll():
                self.needs_reload = self._read_project().errors != self.errors

    def _find_new_project_files(self, directory: str) -> list[str]:
        """Return the unknown project files in `directory` and under its unwatched subdirectories, and watch those."""
        files = _list_project_files(directory)
        for subdirectory in (
            list_searched_subdirectories(directory) if is_below(directory + os.sep, self.directory) else ()
        ):
            if subdirectory not in self._directory_stamps:
                self._directory_stamps.add_paths(subdirectory)
                files += discover_project_files(subdirectory)
        return [file for file in files if file not in self._input_stamps]

    def apply_pending_changes(self) -> None:
        """Update the contexts. Existing nodes may become stale."""
        self._is_synchronizing = True
        try:
            if self.needs_reload:
                self._load_project()
            elif self._changed_paths:
                self._refresh_contexts()
            self.needs_reload = False
            self._changed_paths.clear()
            while self._pending_buffers:
                self._load_buffer(self._pending_buffers.popitem()[0])
        finally:
            self._is_synchronizing = False

    def owns_file(self, filename: str) -> bool:
        return filename in self._owners

    def find_contexts(self, filename: str) -> list[AnalysisContext]:
        """Return the contexts that have the source `filename`, its owner first."""
        contexts = [context for context, sources in self._sources_by_context.items() if filename in sources.files]
        return sorted(contexts, key=lambda context: context is not self._owners.get(filename))

    def get_contexts(self, filename: str) -> list[AnalysisContext]:
        """Like `find_contexts`, but a file that is not a source gets the contexts that loaded it, or the nearest."""
        return (
            self.find_contexts(filename)
            or [context for context in self.contexts if context.has_unit(filename)]
            or [self._find_nearest_context(filename)]
        )

    def _find_nearest_context(self, filename: str) -> AnalysisContext:
        """Return the owner of the source whose path has the longest common prefix with `filename`."""
        if len(self.contexts) == 1 or not self._owners:
            return self.contexts[0]
        return self._owners[max(self._owners, key=lambda source: len(os.path.commonprefix([source, filename])))]

    def load_unit(self, filename: str) -> AnalysisUnit:
        return self.get_contexts(filename)[0].get_from_file(filename)

    def load_unit_with_all_buffers(self, filename: str) -> AnalysisUnit:
        """Return the unit of `filename` in a context that has the buffers of all contexts.

        A refactoring needs this, because it analyses the other projects of a workspace with its own context's buffers.
        """
        unit = self.load_unit(filename)
        if len(self.contexts) == 1:
            return unit
        trees = {buffer.filename: get_tree(buffer) for buffer in map(self.load_unit, self._buffers)}
        return create_overlay(unit.context, trees).get_from_file(unit.filename)

    def list_project_files(self) -> list[str]:
        """Return the editable sources and the open files."""
        return [*self._owners, *(self.load_unit(file).filename for file in self._buffers)]

    def unit_parsed_callback(self, context: AnalysisContext, unit: AnalysisUnit, reparsed: bool) -> None:
        if not unit.is_buffer and os.path.isabs(unit.filename):
            self._source_stamps.add_paths(unit.filename)
        if not self._is_synchronizing:
            self._after_parse()

    def _read_project(self) -> _LoadResult:
        errors = []
        try:
            self.loaded_settings = read_settings_file(self.directory).override_with(self._settings)
        except ProjectError as error:
            errors.append(str(error))
            self.loaded_settings = self._settings
        path, scenario, subproject, target, runtime = self.loaded_settings
        try:
            path = os.path.normpath(os.path.join(self.directory, path))
            project = load_workspace(path, dict(scenario), target, runtime)
            providers = [project.create_unit_provider(subproject)] if subproject else project.create_unit_providers()
        except ProjectError as error:
            return _LoadResult(None, [], [*errors, str(error)])
        return _LoadResult(project, providers, [*errors, *project.errors])

    def _load_project(self) -> None:
        """Load the project. If its project file is invalid, keep the last valid project."""
        self._input_stamps = FileStamps(*self._input_stamps, os.path.join(self.directory, SETTINGS_FILE))
        project, providers, self.errors = self._read_project()
        self._is_incomplete = project is None or any(entry.path is None for entry in project.tree())
        if project is not None:
            self._input_stamps.add_paths(*filterfalse(os.path.isdir, project.get_input_paths()))
        if project is None and self.contexts:
            self._changed_paths.update(
                self._directory_stamps.take_changed_paths(), self._source_stamps.take_changed_paths()
            )
            self._refresh_contexts()
        else:
            self._create_contexts(providers or self._create_fallback_providers())
        self._input_stamps.add_paths(*(file for path in self._directory_stamps for file in _list_project_files(path)))

    def _create_fallback_providers(self) -> list[UnitProvider]:
        with suppress(ProjectError):
            return load_directory(self.directory, None, None).create_unit_providers()
        return [NamingConventionProvider([self.directory])]

    def _create_contexts(self, providers: Iterable[UnitProvider]) -> None:
        self.contexts = [AnalysisContext(unit_provider=provider, event_handler=self) for provider in providers]
        self._source_stamps = FileStamps()
        self._directory_stamps = FileStamps(self.directory, *map(os.path.dirname, self._buffers))
        self._pending_buffers = dict.fromkeys(self._buffers)
        self._sources_by_context = {}
        self._scan_sources(self.contexts)

    def _refresh_contexts(self) -> None:
        """Refresh the contexts that a changed path concerns. A workspace may have hundreds of others."""
        contexts = [
            context
            for context, sources in self._sources_by_context.items()
            if not sources.directories.isdisjoint(self._changed_paths)
            or any(map(context.has_unit, self._changed_paths))
        ]
        with cache_directory_listings():
            for context in contexts:
                context.refresh()
        self._scan_sources(contexts)
        # A new file may now belong to a context that has not loaded its buffer.
        for filename in self._buffers:
            contexts = self.get_contexts(filename)
            if not all(
                context.has_unit(filename) and context.get_from_file(filename).is_buffer for context in contexts
            ):
                self._pending_buffers[filename] = None

    def _scan_sources(self, contexts: Iterable[AnalysisContext]) -> None:
        """List the sources of `contexts`, and record the stamps of their directories.

        Creating or deleting a file or a subdirectory changes the stamp of the directory that contains it.
        """
        for context in contexts:
            provider = context.unit_provider
            files = set(provider.source_files())
            directories = {*map(os.path.dirname, files), *provider.get_searched_directories()}
            if previous_sources := self._sources_by_context.get(context):
                directories |= previous_sources.directories  # A deleted directory may be created again.
            self._sources_by_context[context] = _ContextSources(files, provider.get_owned_files(), directories)
            for directory in directories:
                while directory not in self._directory_stamps:
                    self._directory_stamps.add_paths(directory)
                    if is_below(directory, self.directory):
                        directory = os.path.dirname(directory)
        self._owners = {}
        for context, sources in self._sources_by_context.items():
            for file in sources.owned_files:
                self._owners.setdefault(file, context)

    def _load_buffer(self, filename: str) -> None:
        text = self._buffers.get(filename)
        self._source_stamps.remove_path(filename)
        self._directory_stamps.add_paths(os.path.dirname(filename))
        for context in self.get_contexts(filename):
            if text is None:
                context.get_from_file(filename, reparse=True)
            else:
                context.get_from_buffer(filename, text)
