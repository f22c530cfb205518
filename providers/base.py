"""The base class of the unit providers."""

import re
from enum import Enum, StrEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple
lazy from collections.abc import Iterable, Iterator, Mapping
lazy from copy import copy
lazy from os import PathLike

from adalyze.lexer.errors import InvalidUnitNameError
lazy from adalyze.lexer.preprocessor import Preprocessor
lazy from adalyze.providers.by_content import FileListProvider
lazy from adalyze.providers.gpr.project import ProjectFileProvider
lazy from adalyze.providers.naming import NamingScheme, UnitKey
lazy from adalyze.providers.predefined import Runtime, find_runtime
lazy from adalyze.providers.project import Project


class AnalysisUnitKind(StrEnum):
    """The part of a unit: specification or body. A subunit is a body."""

    unit_specification = "unit_specification"
    unit_body = "unit_body"


class SourceSettings(NamedTuple):
    """The project settings that determine how one source is read."""

    charset: str | None = None
    #: 83, 95, 2005, 2012 or 2022.
    language_version: int | None = None
    #: If set, its `scan_text` is called instead of the scanner's.
    preprocessor: Preprocessor | None = None
    #: The global file first, then the local ones.
    config_pragma_files: tuple[str, ...] = ()
    #: From -gnatyM and similar switches, or else `line_length` in adalyze.yaml.
    max_line_length: int | None = None
    #: The text of a source that a build would generate, and that is not on disk.
    generated_text: str | None = None
    #: From -gnatX0, which is equivalent to `pragma Extensions_Allowed (All_Extensions)`.
    allows_all_extensions: bool = False


class SubstituteKind(Enum):
    #: The bundled specs, in place of GNAT's library.
    BUNDLED = auto()
    #: The library of a GNAT that is older than the project requires.
    OUTDATED = auto()
    #: An installed project in place of an unfetched crate, or a target-dependent unit of another runtime.
    UNRELATED = auto()


class Substitute(NamedTuple):
    """A library that replaces one that is not on this machine, and that may have other declarations."""

    kind: SubstituteKind
    description: str


DEFAULT_SETTINGS = SourceSettings()
PREDEFINED_ROOTS = ("ada", "gnat", "interfaces", "system")

_IDENTIFIER_PATTERN = r"[^\W\d_][^\W_]*+(?:_[^\W_]++)*+"
_UNIT_NAME_PATTERN = re.compile(rf"{_IDENTIFIER_PATTERN}(?:\.{_IDENTIFIER_PATTERN})*")


def is_unit_name(name: str) -> bool:
    return _UNIT_NAME_PATTERN.fullmatch(name) is not None


@lru_cache(maxsize=16384)
def normalize_unit_name(name: str) -> str:
    """Return `name` in lower case. Raises InvalidUnitNameError unless it consists of dot-separated identifiers."""
    normalized_name = ".".join(part.strip() for part in name.split(".")).lower()
    if not is_unit_name(normalized_name):
        raise InvalidUnitNameError(f"{name!r} is not a unit name: expected dot-separated identifiers")
    return normalized_name


class UnitProvider:
    """Maps unit names to files for a context. A subclass needs to define only `find`."""

    #: The project that created this provider, if any.
    project: Project | None = None
    #: The project files that another member of the workspace owns.
    foreign_files: frozenset[str] = frozenset()
    _restriction: frozenset[str] | None = None

    def find(self, name: str, kind: AnalysisUnitKind) -> str | None:
        """Return the file that contains part `kind` of unit `name`, or None. A context passes `name` in lower case."""
        raise NotImplementedError(f"{type(self).__name__} must define find(name, kind)")

    def expected_file(self, name: str, kind: AnalysisUnitKind) -> str | None:
        """Return the path that the unit would have on disk; used for a missing unit or one that is only a buffer."""
        return None

    def settings_for(self, filename: str) -> SourceSettings:
        """Return the charset, language version, preprocessor and configuration pragmas of `filename`."""
        return DEFAULT_SETTINGS

    def source_files(self) -> list[str]:
        """Return the sorted paths of this provider's sources, excluding the predefined library."""
        return []

    def get_searched_directories(self) -> list[str]:
        """Return the directories in which a new file could be found after `refresh`."""
        return []

    def list_unit_keys(self) -> list[UnitKey] | None:
        """Return the lower-case name and the kind of each unit; None if that requires reading the sources."""
        return None

    def get_project_files(self) -> list[str]:
        """Return the sorted sources, excluding those of externally built projects and of fetched crates."""
        files = self._list_project_files()
        return files if self._restriction is None else [file for file in files if file in self._restriction]

    def _list_project_files(self) -> list[str]:
        return self.source_files()

    def restrict_project_files(self, files: Iterable[str]) -> UnitProvider:
        """Return a provider of the same units whose `get_project_files` has only those among `files`."""
        provider = copy(self)
        provider._restriction = frozenset(files)  # noqa: SLF001
        return provider

    def get_owned_files(self) -> list[str]:
        """Return the project files to analyse with this provider. In a workspace, each file has one owning project."""
        return [file for file in self.get_project_files() if file not in self.foreign_files]

    def is_read_only(self, filename: str) -> bool:
        """Whether `filename` belongs to a dependency or to the predefined library, and so must not be edited."""
        return self.runtime.contains_file(filename)

    def get_naming_schemes(self, unit_key: UnitKey) -> list[NamingScheme]:
        """Return the naming schemes that may have determined the file name of the unit `unit_key`."""
        return [NamingScheme()]

    def describe_missing_unit(self, name: str) -> str | None:
        """Return the probable reason why the unit `name` is not found, such as a missing dependency, or None."""
        return self.runtime.describe_missing_unit(name) or self._describe_foreign_unit(name)

    def _describe_foreign_unit(self, name: str) -> str | None:
        workspace = self.project and self.project.workspace
        if workspace and (project_name := workspace.find_declaring_project(name)):
            return f"project {project_name} has it, but it is not among the sources of this project"
        return None

    def find_substitute(self, filename: str) -> Substitute | None:
        """Return the substitute library that contains `filename`, or None."""
        if self.runtime.is_bundled and self.runtime.contains_file(filename):
            return Substitute(
                SubstituteKind.BUNDLED, "this bundled spec replaces GNAT's library, and may be incomplete"
            )
        return None

    def iter_alternative_providers(self) -> Iterator[UnitProvider]:
        """Yield the providers of the other subprojects, scenarios and workspace members that may use these sources."""
        if self.project is None:
            return
        yield from self.project.iter_variant_providers()
        if self.project.workspace:
            for member in self.project.workspace.find_related_members(self.project):
                yield from member.iter_variant_providers()

    def refresh(self) -> None:
        """Discard the cached file system state. Call this after files have been created or deleted."""

    @cached_property
    def runtime(self) -> Runtime:
        """The predefined library, which is searched when `find` returns None."""

        return find_runtime()

    @classmethod
    def auto(cls, input_files: Iterable[str | PathLike[str]], charset: str | None = None) -> UnitProvider:
        """Return a provider for the units that `input_files` contain, regardless of the file names."""

        return FileListProvider(input_files, charset)

    @classmethod
    def for_project(
        cls,
        project_file: str | PathLike[str],
        project: str | None = None,
        scenario_vars: Mapping[str, str] | None = None,
        target: str | None = None,
        runtime: str | None = None,
    ) -> UnitProvider:
        """Return a provider for the sources of the GPR project `project_file`, or of its subproject `project`."""

        return ProjectFileProvider(project_file, project, scenario_vars, target, runtime)
