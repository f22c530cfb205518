"""The interface that all kinds of loaded project share."""

from enum import StrEnum
from typing import NamedTuple
lazy from collections.abc import Iterable, Iterator, Sequence

lazy from adalyze.providers.base import UnitProvider
lazy from adalyze.providers.gpr.view import Attribute
lazy from adalyze.providers.manifest import Manifest
lazy from adalyze.providers.predefined import Runtime

GNAT_CHARSET = "iso-8859-1"
#: The key, in `get_keyed_errors`, of the message that the bundled specs replace the requested runtime.
RUNTIME_FALLBACK_KEY = "runtime"


class SourceFilesMode(StrEnum):
    """Selects the sources that `source_files` returns."""

    #: The sources of the whole tree, excluding the externally built projects that the root depends on.
    default = "default"
    #: The sources of the root project, including those inherited from the projects that it extends.
    root_project = "root_project"
    whole_project = "whole_project"
    whole_project_with_runtime = "whole_project_with_runtime"


class ScenarioVariable(NamedTuple):
    """An external value that the project reads."""

    name: str
    value: str
    #: The values of its type; empty if it is untyped.
    choices: tuple[str, ...]
    #: "given", "environment", "project" (an aggregate's External attribute) or "default".
    origin: str


class TreeEntry(NamedTuple):
    """One entry of a project tree. A project that occurs again is listed without its dependencies."""

    depth: int
    #: "root", "with", "limited with", "extends", "extends all" or "aggregates".
    relation: str
    name: str
    #: None for a project that was not found.
    path: str | None


class Project:
    """The result of `load_project`: a GPR project, or a directory of sources."""

    name: str
    #: The project file, or the directory.
    path: str
    runtime: Runtime
    scenario_variables: list[ScenarioVariable]
    #: The directories that are searched for an imported project, after that of the importing project.
    search_path: Sequence[str] = ()
    #: The Alire dependencies that are not on this machine.
    unfetched_crates: Sequence[str] = ()
    #: The adalyze.yaml that was opened, or that is beside the project file.
    manifest: Manifest | None = None
    #: The `line_length` of `manifest`.
    line_length: int | None = None
    #: The workspace of which this project is a member.
    workspace: Project | None = None

    def apply_manifest(self, manifest: Manifest) -> None:
        """Record `manifest`, whose tool settings apply to this project."""
        self.manifest, self.line_length = manifest, manifest.get_line_length()

    def get_check_attributes(self) -> dict[str, Attribute]:
        """Return the attributes of the root project's package Check that select rules, by lower-case name."""
        return {}

    def get_input_paths(self) -> list[str]:
        """Return the files and directories that determine the list of sources, including some that do not exist."""
        return [self.path, *([self.manifest.path] if self.manifest else [])]

    def get_keyed_errors(self) -> dict[str, str]:
        """Return `errors`, apart from unfetched crates, by a key that is equal for errors with the same cause."""
        return {error: error for error in self.errors}

    def get_editable_files(self) -> list[str]:
        """Return the sources that are not read-only, including those that the project only imports."""
        return self.source_files()

    def get_main_files(self) -> list[str]:
        """Return the sources that the project declares as main programs."""
        return []

    def find_declaring_project(self, unit_name: str) -> str | None:
        """Return the name of a member of this workspace that has the unit `unit_name`, or None."""
        return None

    def find_related_members(self, member: Project) -> list[Project]:
        """Return the other members of this workspace that share a source with `member`, directly or through others."""
        return []

    def iter_variant_providers(self) -> Iterator[UnitProvider]:
        """Yield the providers of the project, then of each other scenario that selects other sources."""
        yield from self.create_unit_providers()

    def has_project(self, project: str) -> bool:
        """Whether `project` denotes this project or one of its tree."""
        return project.lower() == self.name.lower()

    @property
    def errors(self) -> list[str]:
        """The non-fatal errors, such as a missing dependency, each as "FILE:LINE:COLUMN: message"."""
        return []

    def tree(self) -> list[TreeEntry]:
        """Return the projects in depth-first order."""
        return [TreeEntry(0, "root", self.name, self.path)]

    def source_files(self, mode: SourceFilesMode = SourceFilesMode.default, projects: Iterable[str] = ()) -> list[str]:
        """Return the sorted absolute paths of the Ada sources. `projects`, if not empty, replaces the root."""
        raise NotImplementedError

    def default_charset(self, project: str | None = None) -> str:
        """Return the charset in which GNAT reads the sources: the one that the project specifies, else Latin-1."""
        raise NotImplementedError

    def create_unit_provider(self, project: str | None = None) -> UnitProvider:
        """Return a provider for the whole tree, or for the subproject `project`.

        Raises UnsupportedViewError if a unit has two sources, which is possible in an aggregate project.
        """
        raise NotImplementedError

    def create_unit_providers(self) -> list[UnitProvider]:
        """Return one provider for each set of projects that have no conflicting units."""
        return [self.create_unit_provider()]

    def label_of(self, provider: UnitProvider) -> str:
        """Return a display name for the projects of `provider`, a result of `create_unit_providers`."""
        return self.name
