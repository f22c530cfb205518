"""The table of a context's units by path, and the mapping from Ada unit names to files."""

import os
import time
from collections.abc import Callable, Iterator

from adalyze.analysis.unit import get_source
from adalyze.providers.base import AnalysisUnitKind, UnitProvider
from adalyze.providers.naming import NamingScheme
lazy from adalyze.analysis.unit import AnalysisUnit

STANDARD_FILE = "__standard"

# The coarsest file system timestamp resolution. A file changed more recently could change again with the same time.
TIMESTAMP_RESOLUTION_NANOSECONDS = 2 * 10**9


class UnitTable:
    """The loaded units by path. Equivalent paths map to the same unit."""

    def __init__(self, provider: UnitProvider, on_files_changed: Callable[[], None] = lambda: None) -> None:
        self._on_files_changed = on_files_changed
        self._provider = provider
        self._by_real_path: dict[str, AnalysisUnit] = {}
        self._by_filename: dict[str, AnalysisUnit] = {}
        self._by_casefolded_path: dict[str, AnalysisUnit] = {}
        self._buffers_by_basename: dict[str, AnalysisUnit] = {}
        self._real_directories: dict[str, str] = {}
        #: The file of each unit, or None, for which the provider is not consulted.
        self.overridden_files: dict[tuple[str, AnalysisUnitKind], str | None] = {}
        self._has_located_units = False
        self._refresh_time_ns = 0
        self._buffers: dict[AnalysisUnit, None] = {}
        self._unlisted_cache: tuple[set[str], list[AnalysisUnit]] | None = None
        self._source_file_cache: set[str] | None = None
        self._located_by_basename: dict[str, str] = {}

    def __iter__(self) -> Iterator[AnalysisUnit]:
        return iter(self._by_real_path.values())

    def get_absolute_path(self, filename: str) -> str:
        # After a symbolic link to a directory, ".." resolves to the parent of the link's target.
        absolute_path = os.path.abspath(filename)
        return (
            absolute_path
            if ".." not in filename or self._resolve_real_path(absolute_path) == self._resolve_real_path(filename)
            else self._resolve_real_path(filename)
        )

    def _resolve_real_path(self, filename: str) -> str:
        if "\0" in filename:
            return filename
        directory, basename = os.path.split(filename)
        if not os.path.isabs(directory) or basename in ("", ".", "..") or os.path.islink(filename):
            return os.path.realpath(filename)
        if directory not in self._real_directories:
            self._real_directories[directory] = os.path.realpath(directory)
        return os.path.join(self._real_directories[directory], basename)

    def get(self, filename: str) -> AnalysisUnit | None:
        if unit := self._by_filename.get(filename):
            return unit
        real_path = self._resolve_real_path(filename)
        if unit := self._by_real_path.get(real_path):
            return unit
        # Some file systems ignore case.
        unit = self._by_casefolded_path.get(real_path.casefold())
        try:
            return unit if unit and os.path.samefile(unit.filename, real_path) else None
        except OSError, ValueError:
            return None

    def add(self, unit: AnalysisUnit) -> None:
        real_path = self._resolve_real_path(unit.filename)
        self._by_real_path[real_path] = self._by_filename[unit.filename] = self._by_casefolded_path[
            real_path.casefold()
        ] = unit
        if self._unlisted_cache is not None and unit.filename not in self._unlisted_cache[0]:
            self._unlisted_cache[1].append(unit)

    def locate_unit(self, name: str, kind: AnalysisUnitKind) -> str | None:
        """Return the provider's file for `name`, else a buffer with its file name, else a predefined unit's."""
        self._has_located_units = True
        filename = self._find_unit_file(name, kind)
        if filename:
            self._located_by_basename[os.path.basename(filename).lower()] = filename
        return filename

    def _find_unit_file(self, name: str, kind: AnalysisUnitKind) -> str | None:
        if (name, kind) in self.overridden_files:
            return self.overridden_files[name, kind]
        provider_file = self._provider.find(name, kind)
        if provider_file is not None:
            return os.fsdecode(provider_file)
        if self._buffers_by_basename:
            expected_file = self.get_expected_file(name, kind)
            for unit in (
                self.get(expected_file),
                self._buffers_by_basename.get(os.path.basename(expected_file).lower()),
            ):
                if unit and unit.is_buffer:
                    return unit.filename
        return self._provider.runtime.find(name, kind)

    def get_expected_file(self, name: str, kind: AnalysisUnitKind) -> str:
        return self._provider.expected_file(name, kind) or os.path.abspath(NamingScheme().get_file_names(name, kind)[0])

    def refresh_provider(self) -> None:
        previous_files = self._source_file_cache
        self._refresh_time_ns = time.time_ns()
        self._provider.refresh()
        self._source_file_cache = None
        if previous_files is None or previous_files != self.provider_files:
            self._on_files_changed()
        self._real_directories.clear()

    def record_parse(self, unit: AnalysisUnit, existed: bool) -> bool:
        """Record that `unit` was parsed. Return whether earlier results of `locate_unit` may be out of date."""
        basename = os.path.basename(unit.filename).lower()
        if unit.is_buffer:
            self._buffers_by_basename[basename] = unit
            self._buffers[unit] = None
        exists = not get_source(unit).read_error
        if exists == existed or not self._has_located_units:
            return False
        if exists and (
            unit.filename in self._get_provider_files() or self._provider.runtime.contains_file(unit.filename)
        ):
            return self._located_by_basename.get(basename, unit.filename) != unit.filename
        if not unit.is_buffer:
            if exists and self._predates_refresh(unit.filename):
                return False  # The provider has seen the file, and it is not one of its sources.
            self.refresh_provider()
        return True

    def _predates_refresh(self, filename: str) -> bool:
        try:
            change_time_ns = max(os.stat(path).st_ctime_ns for path in (filename, os.path.dirname(filename)))
        except OSError:
            return False
        return change_time_ns < self._refresh_time_ns - TIMESTAMP_RESOLUTION_NANOSECONDS

    def _get_provider_files(self) -> set[str]:
        if self._source_file_cache is None:
            self._source_file_cache = set(self._provider.source_files())
        return self._source_file_cache

    @property
    def unlisted_units(self) -> list[AnalysisUnit]:
        """The loaded units whose text the provider does not know: buffers, and files that are not its sources."""
        files = self.provider_files
        if self._unlisted_cache is None or self._unlisted_cache[0] is not files:
            self._unlisted_cache = files, [unit for unit in self if unit.filename not in files]
        return list(dict.fromkeys([*self._unlisted_cache[1], *self._buffers]))

    @property
    def provider_files(self) -> set[str]:
        """The provider's source files. It is the same object until the provider is refreshed."""
        return self._get_provider_files()

    def get_project_files(self) -> list[str]:
        """Return the provider's source files, excluding those of externally built dependencies."""
        return self._provider.get_project_files()
