"""Workspaces: the projects and crates under one directory, each of which owns a part of the sources."""

import os
from collections import Counter
from functools import cached_property
lazy from collections.abc import Iterable, Sequence

from adalyze.lexer.errors import InvalidProject, UnsupportedViewError
from adalyze.providers.alire_settings import CRATE_MANIFEST
from adalyze.providers.discovery import find_root_descriptions
from adalyze.providers.naming import SPEC
from adalyze.providers.project import RUNTIME_FALLBACK_KEY, Project, SourceFilesMode, TreeEntry
lazy from adalyze.providers.alire.loading import has_project_files
lazy from adalyze.providers.base import UnitProvider
lazy from adalyze.providers.directory import DirectoryProject, DirectoryProvider, load_directory
lazy from adalyze.providers.gpr.build_context import InvalidCrate, format_unfetched_crates, get_missing_project_key
lazy from adalyze.providers.gpr.parsing import parse_project_file
lazy from adalyze.providers.gpr.view import Attribute
lazy from adalyze.providers.manifest import Manifest
lazy from adalyze.providers.messages import format_choices
lazy from adalyze.providers.options import LoadOptions
lazy from adalyze.providers.ownership import assign_owners
lazy from adalyze.providers.predefined import find_runtime
lazy from adalyze.providers.project_files import load_project_file
lazy from adalyze.providers.toml_files import read_toml

MAX_PROJECT_FILES = 10_000


class WorkspaceProject(Project):
    """The projects `members`, each of which owns the sources that `assign_owners` gives it."""

    def __init__(
        self,
        directory: str,
        members: Sequence[Project],
        errors: Sequence[str],
        unfetched_crates: Iterable[str] = (),
        invalid_paths: Iterable[str] = (),
    ) -> None:
        self.name = os.path.basename(directory)
        self.path = directory
        self.members = list(members)
        self.runtime = members[0].runtime
        variables = {variable.name: variable for member in members[::-1] for variable in member.scenario_variables}
        self.scenario_variables = sorted(variables.values())
        self.search_path = list(dict.fromkeys(entry for member in members for entry in member.search_path))
        self.unfetched_crates = sorted(
            {*unfetched_crates, *(name for member in members for name in member.unfetched_crates)}
        )
        self._errors = list(errors)
        self._invalid_paths = list(invalid_paths)
        for member in members:
            member.workspace = self

    def __repr__(self) -> str:
        return f"<WorkspaceProject {self.path}>"

    @property
    def errors(self) -> list[str]:
        errors_by_key = {
            error: error for error in format_unfetched_crates(self.path, self.unfetched_crates) + self._errors
        }
        for member in self.members:
            for key, error in member.get_keyed_errors().items():
                errors_by_key.setdefault(key, error)
        if (fallback_count := sum(bool(member.runtime.fallback_reason) for member in self.members)) > 1:
            errors_by_key[RUNTIME_FALLBACK_KEY] += f"; so do {fallback_count - 1} more projects"
        for name in self.unfetched_crates:
            errors_by_key.pop(get_missing_project_key(name), None)
        return list(errors_by_key.values())

    def tree(self) -> list[TreeEntry]:
        return [entry for member in self.members for entry in member.tree()]

    def apply_manifest(self, manifest: Manifest) -> None:
        super().apply_manifest(manifest)
        for member in self.members:
            member.apply_manifest(manifest)

    def get_check_attributes(self) -> dict[str, Attribute]:
        return self.members[0].get_check_attributes()

    def get_input_paths(self) -> list[str]:
        member_paths = (path for member in self.members for path in member.get_input_paths())
        return sorted({*super().get_input_paths(), *self._invalid_paths, *member_paths})

    def source_files(self, mode: SourceFilesMode = SourceFilesMode.default, projects: Iterable[str] = ()) -> list[str]:
        groups = [self._get_member(name).source_files(mode, [name]) for name in projects]
        return sorted({file for group in groups or (m.source_files(mode) for m in self.members) for file in group})

    def default_charset(self, project: str | None = None) -> str:
        return (self.members[0] if project is None else self._get_member(project)).default_charset(project)

    def create_unit_provider(self, project: str | None = None) -> UnitProvider:
        if project is None:
            raise UnsupportedViewError(f"{self.path} has several projects: specify one of {self._format_names()}")
        return self._get_member(project).create_unit_provider(project)

    def create_unit_providers(self) -> list[UnitProvider]:
        providers_by_member = {member: member.create_unit_providers() for member in self.members}
        owners = assign_owners(providers_by_member)
        providers = []
        for member, member_providers in providers_by_member.items():
            for provider in member_providers:
                files = provider.get_project_files()
                provider.foreign_files = frozenset(file for file in files if owners.get(file, member) is not member)
                if len(provider.foreign_files) < len(files) or not files:
                    providers.append(provider)
        return providers

    def find_related_members(self, member: Project) -> list[Project]:
        files_by_member = {candidate: candidate.get_editable_files() for candidate in self.members}
        members_by_file: dict[str, list[Project]] = {}
        for candidate, files in files_by_member.items():
            for file in files:
                members_by_file.setdefault(file, []).append(candidate)
        related_members, visited = [member], {member}
        for current in related_members:
            for file in files_by_member.get(current, ()):
                new_members = [candidate for candidate in members_by_file.pop(file, ()) if candidate not in visited]
                visited.update(new_members)
                related_members += new_members
        return related_members[1:]

    def find_declaring_project(self, unit_name: str) -> str | None:
        matches = [(each, path) for each in self._providers_for_lookup if (path := each.find(unit_name, SPEC))]
        owners = [provider for provider, path in matches if path not in provider.foreign_files]
        return self.label_of(owners[0] if owners else matches[0][0]) if matches else None

    @cached_property
    def _providers_for_lookup(self) -> list[UnitProvider]:
        return self.create_unit_providers()

    def label_of(self, provider: UnitProvider) -> str:
        return provider.project.label_of(provider) if provider.project else self.name

    def _get_member(self, project: str) -> Project:
        """Return the member that is, or else the first that imports, the project named `project`."""
        matches = [member for member in self.members if member.has_project(project)]
        roots = [member for member in matches if member.name.lower() == project.lower()]
        if len(roots) > 1:
            paths = format_choices([member.path for member in roots], " or ")
            raise InvalidProject(f'{self.path}: project "{project}" is ambiguous: specify {paths}')
        if not matches:
            raise InvalidProject(f'{self.path}: no project "{project}": expected one of {self._format_names()}')
        return (roots or matches)[0]

    def _format_names(self) -> str:
        return format_choices([*dict.fromkeys(member.name for member in self.members)])


def load_members(
    directory: str, paths: Sequence[str], options: LoadOptions, includes_other_sources: bool = True
) -> Project:
    """Load the crate manifests and project files `paths` under `directory`. Return the only member, or a workspace.

    A project file that an earlier member imports is not a member. An error in the directory's root project is raised;
    any other project that cannot be loaded is skipped with an error message. If the directory has no root project and
    `includes_other_sources` is true, the sources in subtrees that no project uses form one more member.
    """
    paths = [path for path in paths if os.path.basename(path) != CRATE_MANIFEST or has_project_files(path)]
    if not paths:
        return load_directory(directory, options.target, options.runtime)
    root_names = [CRATE_MANIFEST] * (os.path.join(directory, CRATE_MANIFEST) in paths) + ["default.gpr"]
    roots = [path for path in find_root_descriptions(directory, root_names) if path in paths]
    if len(paths) > MAX_PROJECT_FILES:
        raise InvalidProject(
            f"{directory}: {len(paths):,} project files exceed the limit of {MAX_PROJECT_FILES:,} for a workspace: "
            'specify one with -P, or list some under "projects" in adalyze.yaml'
        )
    if len(paths) > 1:
        options = options._replace(workspace_crates=_index_crates(paths), workspace_projects=_index_projects(paths))
    members: list[Project] = []
    loaded_paths: set[str] = set()
    failures: dict[str, InvalidProject] = {}
    for path in dict.fromkeys([*roots, *paths]):
        try:
            if os.path.realpath(path) in loaded_paths or (roots != [path] and _is_abstract(path)):
                continue
            member = load_project_file(path, options)
        except InvalidProject as error:
            if roots == [path]:
                raise
            failures[path] = error
            continue
        members.append(member)
        loaded_paths.update(os.path.realpath(entry.path) for entry in member.tree() if entry.path)
    failures = {path: error for path, error in failures.items() if os.path.realpath(path) not in loaded_paths}
    if includes_other_sources and not roots:
        members += _load_other_sources(directory, paths, members, options)
    if not members:
        raise InvalidProject(
            "\n".join(dict.fromkeys(line for error in failures.values() for line in str(error).splitlines()))
            or f"{directory}: every project file is abstract"
        )
    if len(members) == 1 and not failures:
        return members[0]
    errors: list[str] = []
    unfetched_crates: list[str] = []
    for path, failure in failures.items():
        errors += (failure.reason if isinstance(failure, InvalidCrate) else str(failure)).splitlines()
        errors.append(f"{path}: this project cannot be loaded, so its sources are not analysed")
        unfetched_crates += failure.unfetched_crates if isinstance(failure, InvalidCrate) else ()
    return WorkspaceProject(directory, members, errors, unfetched_crates, failures)


def _is_abstract(path: str) -> bool:
    return path.lower().endswith(".gpr") and parse_project_file(path).qualifier in ("abstract", "configuration")


def _index_projects(paths: Sequence[str]) -> dict[str, str]:
    return _select_unique([(os.path.basename(path).lower(), path) for path in paths if path.lower().endswith(".gpr")])


def _index_crates(paths: Sequence[str]) -> dict[str, str]:
    entries = []
    for path in paths:
        if os.path.basename(path) == CRATE_MANIFEST:
            try:
                entries.append((str(read_toml(path).get("name", "")).lower(), os.path.dirname(path)))
            except InvalidProject:  # It is reported when the crate is loaded.
                continue
    return _select_unique(entries)


def _select_unique(entries: list[tuple[str, str]]) -> dict[str, str]:
    counts = Counter(key for key, _ in entries)
    return {key: value for key, value in entries if counts[key] == 1}


def _load_other_sources(
    directory: str, paths: Sequence[str], members: Sequence[Project], options: LoadOptions
) -> list[Project]:
    """Return a project for the files and subtrees of `directory` that no project uses, if they have sources.

    A source near those of a project is left out, as it is usually a variant for another scenario.
    """
    used_paths = [*filter(_declares_sources, paths), *(file for member in members for file in member.source_files())]
    prefix = os.path.join(directory, "")
    used_entries = {path[len(prefix) :].partition(os.sep)[0] for path in used_paths if path.startswith(prefix)}
    provider = DirectoryProvider(
        directory, find_runtime(options.target, options.runtime), charset=options.charset, imported_entries=used_entries
    )
    return [DirectoryProject(directory, provider)] if provider.get_project_files() else []


def _declares_sources(path: str) -> bool:
    try:
        return not _is_abstract(path)
    except InvalidProject:
        return True
