"""The files that a change may modify."""

import os
import stat
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from adalyze.analysis.context import AnalysisContext, get_unit_table
from adalyze.analysis.unit import AnalysisUnit
from adalyze.analysis.unit_table import STANDARD_FILE
from adalyze.providers.gpr.project import TreeProvider
from adalyze.providers.naming import NamingConventionProvider
from adalyze.providers.predefined import is_bundled
from adalyze.rewriting.errors import Reason
lazy from adalyze.providers.gpr.view import ProjectView


class ProjectSources:
    """The project's sources and the buffers that have no file yet. Without a project, all loaded units."""

    def __init__(self, context: AnalysisContext) -> None:
        provider = context.unit_provider
        self._context = context
        self._project_files = get_unit_table(context).get_project_files()
        self._project_file_set = set(self._project_files)
        is_default_provider = isinstance(provider, NamingConventionProvider) and provider.directories == [os.getcwd()]
        self._includes_loaded_units = is_default_provider or not self._project_files

    def __contains__(self, unit: AnalysisUnit) -> bool:
        filename = unit.filename
        if filename in self._project_file_set:
            return True
        if (
            filename == STANDARD_FILE
            or is_bundled(filename)
            or self._context.unit_provider.runtime.contains_file(filename)
        ):
            return False
        if self._includes_loaded_units or not os.path.lexists(filename):
            return True
        return any(get_unit_table(self._context).get(project_file) is unit for project_file in self._project_files)

    def get_filenames(self) -> list[str]:
        """Return the paths of the sources."""
        loaded_files = (unit.filename for unit in self._context.units if self._includes_loaded_units or unit.is_buffer)
        unlisted_files = (
            filename
            for filename in loaded_files
            if filename not in self._project_file_set and self._context.get_from_file(filename) in self
        )
        return [*self._project_files, *unlisted_files]

    def find_refusal(self, unit: AnalysisUnit) -> Reason | None:
        """Return the reason why the file of `unit` must not be modified, if there is one."""
        if unit not in self:
            return Reason(unit.filename, 0, 0, "is not a source of the project")
        provider = self._context.unit_provider
        if isinstance(provider, TreeProvider) and (view := provider.get_source_view(unit.filename)):
            if provider.is_read_only(unit.filename):
                return Reason(unit.filename, 0, 0, f"is generated, or belongs to the read-only project {view.name}")
            if view in self._extended_views:
                return Reason(unit.filename, 0, 0, f"belongs to the extended project {view.name}")
        return Reason(unit.filename, 0, 0, "is read-only") if _is_read_only(unit.filename) else None

    @cached_property
    def _extended_views(self) -> set[ProjectView]:
        """The projects that others extend. They are also built on their own, with sources that are hidden here."""
        provider = self._context.unit_provider
        return (
            {view.extended for view in provider.get_views() if view.extended}
            if isinstance(provider, TreeProvider)
            else set()
        )


def iter_ownership_errors(units: Iterable[AnalysisUnit]) -> Iterator[Reason]:
    """Yield `ProjectSources.find_refusal` for each of `units` that must not be modified."""
    get_project_sources = cache(ProjectSources)
    return filter(None, (get_project_sources(unit.context).find_refusal(unit) for unit in units))


def _is_read_only(filename: str) -> bool:
    """Return whether `filename` exists and is not writable. The mode is checked too, as root bypasses `os.access`."""
    write_bits = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return os.path.exists(filename) and not (os.stat(filename).st_mode & write_bits and os.access(filename, os.W_OK))
