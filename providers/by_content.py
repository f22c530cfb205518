"""Providers that parse files to determine which units they contain."""

import os
lazy from collections.abc import Iterable, Iterator
lazy from pathlib import PurePath

from adalyze.lexer.encoding import get_codec_name
from adalyze.providers.base import PREDEFINED_ROOTS, AnalysisUnitKind, SourceSettings, UnitProvider, normalize_unit_name
from adalyze.providers.files import get_absolute_paths, is_hidden, walk_directories
from adalyze.providers.naming import SPEC, NamingScheme, UnitKey, describe_unit
from adalyze.providers.units import read_unit_keys

_GNAT_SCHEME = NamingScheme()


class FileListProvider(UnitProvider):
    """Finds a unit among `files` by their content, regardless of the file names.

    If several files contain a unit, the one with GNAT's default name for it is selected, otherwise the first.
    """

    def __init__(self, files: Iterable[str | os.PathLike[str]], charset: str | None = None) -> None:
        self.settings = SourceSettings(charset and get_codec_name(charset))
        self._input_files = get_absolute_paths(files)
        self.refresh()

    def refresh(self) -> None:
        self._files = list(self._collect_files())
        self._paths_by_name: dict[str, list[str]] = {}
        for path in self._files:
            self._paths_by_name.setdefault(os.path.basename(path).lower(), []).append(path)
        self._units_by_path: dict[str, list[UnitKey]] = {}
        self._indexes: dict[bool, dict[UnitKey, list[str]]] = {}

    def _collect_files(self) -> Iterable[str]:
        return self._input_files

    def get_file_units(self, path: str) -> list[UnitKey]:
        if path not in self._units_by_path:
            self._units_by_path[path] = read_unit_keys(path, self.settings)
        return self._units_by_path[path]

    def _get_index(self, includes_all_files: bool) -> dict[UnitKey, list[str]]:
        """Return the files that contain each unit.

        Unless `includes_all_files` is true, only files with a duplicate or non-GNAT name are indexed.
        """
        if includes_all_files not in self._indexes:
            paths_by_unit: dict[UnitKey, list[str]] = {}
            for path in self._files:
                name = os.path.basename(path).lower()
                if includes_all_files or len(self._paths_by_name[name]) > 1 or not _GNAT_SCHEME.parse_file_name(name):
                    for unit_key in dict.fromkeys(self.get_file_units(path)):
                        paths_by_unit.setdefault(unit_key, []).append(path)
            self._indexes[includes_all_files] = paths_by_unit
        return self._indexes[includes_all_files]

    def find(self, name: str, kind: AnalysisUnitKind) -> str | None:
        unit_key = normalize_unit_name(name), kind
        for file_name in _GNAT_SCHEME.get_file_names(*unit_key):
            for path in self._paths_by_name.get(file_name, ()):
                if unit_key in self.get_file_units(path):
                    return path
        # Nearly every unit depends on a predefined unit, and that lookup must not cause every file to be parsed.
        is_predefined = unit_key[0].partition(".")[0] in PREDEFINED_ROOTS and self.runtime.find(name, SPEC)
        return next(iter(self._get_index(not is_predefined).get(unit_key, ())), None)

    def duplicates(self, reported_files: Iterable[str] | None = None) -> list[str]:
        """Return a message for each unit defined in several files, among files with a duplicate or non-GNAT name.

        One of the files must be in `reported_files`, by default all.
        """
        messages = []
        reported_paths = set(self._files if reported_files is None else reported_files)
        for unit_key, paths in self._get_index(False).items():
            if reported_paths.isdisjoint(paths):
                continue
            selected_path = self.find(*unit_key)
            if ignored_paths := ", ".join(path for path in paths if path != selected_path):
                messages.append(
                    f"{selected_path}: {describe_unit(unit_key)} is read from this file; ignoring {ignored_paths}"
                )
        return messages

    def settings_for(self, filename: str) -> SourceSettings:
        return SourceSettings() if self.runtime.contains_file(filename) else self.settings

    def source_files(self) -> list[str]:
        return sorted(self._files)


class DirectoryPatternProvider(FileListProvider):
    """Finds a unit by file content, among the files in `directories` that match `pattern`.

    `pattern` is case-insensitive, and `**` matches any number of directories. Hidden files and directories, and
    editors' backup and lock files, never match.
    """

    def __init__(
        self,
        directories: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = (".",),
        pattern: str = "**/*.ad[sb]",
        charset: str | None = None,
    ) -> None:
        self.directories = get_absolute_paths(directories)
        self.pattern = pattern
        super().__init__((), charset)

    def _collect_files(self) -> Iterable[str]:
        return deduplicate_paths(
            path for directory in self.directories for path in iter_matching_files(directory, self.pattern)
        )


def iter_matching_files(root: str, pattern: str) -> Iterator[str]:
    """Yield the files under `root` that are not hidden and whose relative paths match the glob `pattern`."""
    glob = PurePath(pattern.replace("\\", "/"))
    depth = None if "**" in glob.parts else len(glob.parts) - 1
    for directory, files in walk_directories(root, is_hidden, depth):
        relative_directory = PurePath(directory).relative_to(root)
        for name in files:
            if not is_hidden(name) and (
                pattern == "**" or (relative_directory / name).full_match(glob, case_sensitive=False)
            ):
                yield os.path.join(directory, name)


def deduplicate_paths(paths: Iterable[str]) -> list[str]:
    """Return one of `paths` for each distinct file, preferring a path that is not a symbolic link."""
    paths_by_identity: dict[object, str] = {}
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        key = (status.st_dev, status.st_ino) if status.st_ino else path
        if key not in paths_by_identity or (os.path.islink(paths_by_identity[key]) and not os.path.islink(path)):
            paths_by_identity[key] = path
    return list(paths_by_identity.values())
