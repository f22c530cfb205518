"""Projects without a project file: a directory, or the sources that an adalyze.yaml lists."""

import os
lazy from collections.abc import Collection, Iterable, Sequence
lazy from pathlib import PurePath

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.by_content import FileListProvider, deduplicate_paths, iter_matching_files
from adalyze.providers.files import is_hidden, resolve_path, walk_directories
from adalyze.providers.naming import NamingConventionProvider, NamingScheme, UnitKey, get_include_path
from adalyze.providers.predefined import Runtime, find_runtime
from adalyze.providers.project import GNAT_CHARSET, RUNTIME_FALLBACK_KEY, Project, ScenarioVariable, SourceFilesMode
lazy from adalyze.providers.base import AnalysisUnitKind, UnitProvider
lazy from adalyze.providers.manifest import Manifest
lazy from adalyze.providers.options import LoadOptions

#: The source file suffixes of current and legacy Ada compilers.
ADA_SUFFIXES = (".ads", ".adb", ".ada", ".a", ".spc", ".bdy", ".sep", ".sub")


class DirectoryProvider(FileListProvider):
    """The sources under `directory`. If `scheme` is None, the units of a file are determined by parsing it.

    The files under `imported_entries`, which are names in `directory`, provide units but are not project files.
    """

    def __init__(
        self,
        directory: str,
        runtime: Runtime,
        sources: Sequence[str] = (".",),
        excluded: Sequence[str] = (),
        scheme: NamingScheme | None = None,
        charset: str | None = None,
        imported_entries: Collection[str] = (),
    ) -> None:
        self.directory = directory
        self.runtime = runtime
        self._sources = sources
        self._excluded_patterns = [resolve_path(directory, pattern) for pattern in excluded]
        self._imported_entries = imported_entries
        self._include_provider = NamingConventionProvider(get_include_path(os.environ))
        self._scheme = scheme
        super().__init__((), charset)
        # GNAT reads this file from its working directory.
        if os.path.isfile(pragma_file := os.path.join(directory, "gnat.adc")):
            self.settings = self.settings._replace(config_pragma_files=(pragma_file,))

    def get_file_units(self, path: str) -> list[UnitKey]:
        if self._scheme is None:
            return super().get_file_units(path)
        unit_key = self._scheme.fold_case().parse_file_name(os.path.basename(path).lower())
        return [unit_key] if unit_key else []

    def _collect_files(self) -> Iterable[str]:
        candidates = (path for source in self._sources for path in self.expand_source(source))
        return deduplicate_paths(path for path in candidates if not self._is_excluded(path))

    def _is_excluded(self, path: str) -> bool:
        return any(
            PurePath(path).full_match(pattern + suffix, case_sensitive=False)
            for pattern in self._excluded_patterns
            for suffix in ("", "/**")
        )

    def find(self, name: str, kind: AnalysisUnitKind) -> str | None:
        return super().find(name, kind) or self._include_provider.find(name, kind)

    def get_searched_directories(self) -> list[str]:
        directories = (directory for directory, _ in walk_directories(self.directory, is_hidden))
        return [*directories, *self._include_provider.directories]

    def list_unit_keys(self) -> list[UnitKey] | None:
        return [key for path in self._files for key in self.get_file_units(path)] if self._scheme else None

    def _list_project_files(self) -> list[str]:
        start = len(os.path.join(self.directory, ""))
        return [file for file in self.source_files() if file[start:].partition(os.sep)[0] not in self._imported_entries]

    def is_read_only(self, filename: str) -> bool:
        is_included = os.path.dirname(filename) in self._include_provider.directories and filename not in self._files
        return is_included or super().is_read_only(filename)

    def get_naming_schemes(self, unit_key: UnitKey) -> list[NamingScheme]:
        return [self._scheme or NamingScheme()]

    def expand_source(self, source: str) -> list[str]:
        """Return the source files that `source`, a file name, a directory name or a glob pattern, denotes."""
        path = resolve_path(self.directory, source)
        if os.path.isfile(path):
            return [path]
        root = path
        while not os.path.isdir(root) and os.path.dirname(root) != root:
            root = os.path.dirname(root)
        pattern = "**" if root == path else os.path.relpath(path, root)
        files = iter_matching_files(root, pattern)
        return list(filter(self._is_source, files) if pattern.endswith("*") else files)

    def _is_source(self, path: str) -> bool:
        if self._scheme:
            return bool(self.get_file_units(path))
        name = path.lower()
        return name.endswith(ADA_SUFFIXES[:3]) or (name.endswith(ADA_SUFFIXES) and _is_text_file(path))


def _is_text_file(path: str) -> bool:
    """Whether `path` is readable and is not a binary file, such as a library, which also has the suffix ".a"."""
    try:
        with open(path, "rb") as file:
            header = file.read(256)
    except OSError:
        return False
    return not (header.startswith(b"!<") or b"\0\0" in header)


class DirectoryProject(Project):
    """A project that consists of the sources of `provider`."""

    def __init__(self, path: str, provider: DirectoryProvider, errors: Sequence[str] = ()) -> None:
        self.name = os.path.basename(provider.directory)
        self.path = path
        self.runtime = provider.runtime
        self.scenario_variables = []
        self._provider = provider
        self._errors = list(errors)
        provider.project = self

    def __repr__(self) -> str:
        return f"<DirectoryProject {self.path}>"

    @property
    def errors(self) -> list[str]:
        return list(self.get_keyed_errors().values())

    def get_keyed_errors(self) -> dict[str, str]:
        errors_by_key = {error: error for error in self._errors}
        if self.runtime.fallback_reason:
            errors_by_key[RUNTIME_FALLBACK_KEY] = f"{self.path}: {self.runtime.fallback_reason}"
        return errors_by_key | {error: error for error in self._provider.duplicates(self._provider.get_project_files())}

    def apply_manifest(self, manifest: Manifest) -> None:
        super().apply_manifest(manifest)
        self._provider.settings = self._provider.settings._replace(max_line_length=self.line_length)

    def get_input_paths(self) -> list[str]:
        directories = {self._provider.directory, *map(os.path.dirname, self._provider.source_files())}
        return sorted({*super().get_input_paths(), *directories})

    def source_files(self, mode: SourceFilesMode = SourceFilesMode.default, projects: Iterable[str] = ()) -> list[str]:
        for project in projects:
            self._check_project_name(project)
        includes_runtime = SourceFilesMode(mode) == SourceFilesMode.whole_project_with_runtime
        return sorted({*self._provider.get_project_files(), *(self.runtime.source_files() if includes_runtime else ())})

    def get_editable_files(self) -> list[str]:
        return self._provider.source_files()

    def default_charset(self, project: str | None = None) -> str:
        self._check_project_name(project)
        return self._provider.settings.charset or GNAT_CHARSET

    def create_unit_provider(self, project: str | None = None) -> UnitProvider:
        self._check_project_name(project)
        return self._provider

    def _check_project_name(self, project: str | None) -> None:
        if project is not None and project.lower() != self.name.lower():
            raise InvalidProject(
                f'{self.path}: no project "{project}": without a project file there are no subprojects'
            )


def load_directory(directory: str, target: str | None, runtime: str | None) -> Project:
    return DirectoryProject(directory, DirectoryProvider(directory, find_runtime(target, runtime)))


def load_manifest_sources(manifest: Manifest, directory: str, options: LoadOptions) -> Project:
    """Load the sources under `directory` that `manifest` selects."""
    sources = manifest.get_scalars("sources")
    provider = DirectoryProvider(
        directory,
        find_runtime(options.target, options.runtime),
        list(sources) if "sources" in manifest.entries else ["."],
        list(manifest.get_scalars("exclude")),
        manifest.get_naming_scheme(),
        options.charset,
    )
    errors = [
        manifest.format_diagnostic(node, f'"{source}" matches no Ada source')
        for source, node in sources.items()
        if not provider.expand_source(source)
    ]
    project = DirectoryProject(manifest.path, provider, errors)
    project.scenario_variables = [
        ScenarioVariable(name, value, (), "given") for name, value in manifest.get_scenario().items()
    ]
    return project
