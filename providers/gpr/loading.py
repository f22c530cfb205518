"""Lookup and loading of a project file and its transitive dependencies."""

import os
lazy from collections.abc import Container, Iterator, Mapping

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.files import create_glob_matcher, read_name_list, resolve_path
from adalyze.providers.gpr.build_context import BuildContext, get_missing_project_key
from adalyze.providers.gpr.evaluation import Evaluator
from adalyze.providers.gpr.parsing import parse_project_file, parse_project_text
from adalyze.providers.gpr.scenario import DiagnosticCollector, Scenario
from adalyze.providers.gpr.source_directories import expand_directory_pattern
from adalyze.providers.gpr.syntax import Dependency
from adalyze.providers.gpr.view import ProjectView

MAX_LISTED_DIRECTORIES = 2


def get_environment_search_path(environment: Mapping[str, str]) -> list[str]:
    """Return the project search path that `environment` defines. An entry "-" disables the compiler's directories."""
    path_file = environment.get("GPR_PROJECT_PATH_FILE", "")
    directories = read_name_list(path_file) if os.path.isfile(path_file) else []
    for variable in ("GPR_PROJECT_PATH", "ADA_PROJECT_PATH"):
        directories += environment.get(variable, "").split(os.pathsep)
    return [directory if directory == "-" else os.path.abspath(directory) for directory in directories if directory]


def find_project_file(name: str, directories: list[str], generated_paths: Container[str] = ()) -> str | None:
    names = [name] if name.lower().endswith(".gpr") else [name + ".gpr", name]
    # Projects written on case-insensitive file systems often have `with "Common"` for common.gpr.
    for spellings in (names, [spelling.lower() for spelling in names]):
        for directory in directories:
            for spelling in spellings:
                if os.path.isfile(path := resolve_path(directory, spelling)) or path in generated_paths:
                    return path
    return None


def format_not_found(name: str, directories: list[str]) -> str:
    directories = list(dict.fromkeys(directories))
    search_note = "" if os.path.isabs(name) else f"; searched in {', '.join(directories[:MAX_LISTED_DIRECTORIES])}"
    if search_note and len(directories) > MAX_LISTED_DIRECTORIES:
        search_note += f' and {len(directories) - MAX_LISTED_DIRECTORIES} more (see "adalyze project --search-path")'
    return f'project "{name}" not found{search_note}'


class Loader:
    """Loads each project file once. It uses an explicit stack, so the depth of dependencies is unlimited."""

    def __init__(
        self,
        scenario: Scenario,
        diagnostics: DiagnosticCollector,
        search_path: list[str],
        build_context: BuildContext | None = None,
    ) -> None:
        self.build_context = build_context or BuildContext()
        self.scenario = scenario
        self.diagnostics = diagnostics
        self.search_path = search_path
        #: The directories of `search_path` that belong to the compiler.
        self.installed_directories: Container[str] = ()
        self._views: dict[tuple[str, str], ProjectView] = {}
        self._real_directories: dict[str, str] = {}
        #: Limited imports and aggregated projects, which are loaded after the project that references them.
        self._deferred: list[tuple[ProjectView, Dependency]] = []

    def load_tree(self, path: str) -> ProjectView:
        root = self._load_view(path, is_root=True)
        if root.qualifier == "aggregate":
            # The root's External and Project_Path apply to aggregated projects, even those that it also imports.
            self._views = {self._get_file_key(path): root}
            self._prepend_project_path(root)
        while self._deferred:
            deferred, self._deferred = self._deferred, []
            for view, dependency in deferred:
                dependency_path = self._find_dependency(view, dependency)
                view.links.append((dependency, self._load_view(dependency_path) if dependency_path else None))
        return root

    def _prepend_project_path(self, root: ProjectView) -> None:
        entries = root.get_strings("project_path")
        self.search_path = [
            resolve_path(root.directory, directory) for directory in entries if directory != "-"
        ] + self.search_path

    def _get_file_key(self, path: str) -> tuple[str, str]:
        directory, name = os.path.split(path)
        if directory not in self._real_directories:
            self._real_directories[directory] = os.path.realpath(directory)
        return self._real_directories[directory], os.path.normcase(name)

    def _load_view(self, path: str, is_root: bool = False) -> ProjectView:
        if cached_view := self._views.get(self._get_file_key(path)):
            return cached_view
        initial_view = self._create_view(path)
        in_progress: dict[ProjectView, Iterator[Dependency]] = {initial_view: iter(initial_view.file.dependencies)}
        while in_progress:
            view = next(reversed(in_progress))
            dependency = next(in_progress[view], None)
            if dependency is None:
                del in_progress[view]
                Evaluator(
                    view, self.scenario, self.diagnostics, is_root and view is initial_view and view.is_aggregate
                ).evaluate_project()
                self._deferred += ((view, aggregated) for aggregated in self._get_aggregated_dependencies(view))
            elif dependency.relation == "limited with":
                self._deferred.append((view, dependency))
            elif dependency_path := self._find_dependency(view, dependency):
                linked_view = self._views.get(self._get_file_key(dependency_path))
                if linked_view is None:
                    linked_view = self._create_view(dependency_path)
                    in_progress[linked_view] = iter(linked_view.file.dependencies)
                elif linked_view in in_progress:
                    stack = list(in_progress)
                    raise create_cycle_error(stack[stack.index(linked_view) :], dependency)
                view.links.append((dependency, linked_view))
                if dependency.relation != "with":
                    view.extended = linked_view
            else:
                view.links.append((dependency, None))
        return initial_view

    def _create_view(self, path: str) -> ProjectView:
        text = self.build_context.generated_files.get(path)
        file = parse_project_text(text, path) if text else parse_project_file(path)
        view = self._views[self._get_file_key(path)] = ProjectView(path, file, self.build_context)
        return view

    def _find_dependency(self, view: ProjectView, dependency: Dependency) -> str | None:
        directories = [view.directory, *self.search_path]
        path = find_project_file(dependency.path, directories, self.build_context.generated_files)
        file_name = dependency.path if dependency.path.lower().endswith(".gpr") else dependency.path + ".gpr"
        workspace_path = self.build_context.workspace_projects.get(file_name.lower(), view.path)
        if workspace_path != view.path and (path is None or os.path.dirname(path) in self.installed_directories):
            return workspace_path
        if path:
            return path
        view.input_paths.update(resolve_path(directory, file_name) for directory in directories)
        name = os.path.basename(file_name).lower().removesuffix(".gpr")
        if name not in self.build_context.unfetched_crates:
            message = view.format_diagnostic(dependency.offset, format_not_found(dependency.path, directories))
            self.diagnostics.add_message(message, get_missing_project_key(name))
        return None

    def _get_aggregated_dependencies(self, view: ProjectView) -> list[Dependency]:
        if not view.is_aggregate:
            return []
        patterns = view.find_attribute("project_files")
        if patterns is None:
            raise view.create_error(view.file.offset, "an aggregate project needs the attribute Project_Files")
        paths: list[str] = []
        for pattern in patterns.strings:
            directory, _, name = pattern.replace("\\", "/").rpartition("/")
            is_match = create_glob_matcher([name])
            directories = expand_directory_pattern(
                view.directory, directory or ("/" if pattern.startswith("/") else ".")
            )
            matching_paths = [
                os.path.join(parent_directory, file)
                for parent_directory, files in directories
                for file in files
                if is_match(file)
            ]
            paths += matching_paths or [resolve_path(view.directory, pattern)]
        return [Dependency(patterns.offset, "aggregates", path) for path in dict.fromkeys(paths) if path != view.path]


def create_cycle_error(cycle: list[ProjectView], closing_dependency: Dependency) -> InvalidProject:
    names = " -> ".join(f"{view.name} ({os.path.basename(view.path)})" for view in cycle)
    return cycle[-1].create_error(closing_dependency.offset, f"circular dependency: {names} -> {cycle[0].name}")


def find_root_projects(paths: list[str]) -> list[str]:
    """Return the root candidates among `paths`: project files that can have sources and that no other references."""
    candidates = []
    referenced_paths: set[str] = set()
    for path in paths:
        try:
            view = Loader(Scenario({}, os.environ, "", ""), DiagnosticCollector(), []).load_tree(path)
        except InvalidProject:
            candidates.append(path)
            continue
        referenced_paths.update(
            linked_view.path for link, linked_view in view.links if linked_view and link.relation != "limited with"
        )
        if view.qualifier not in ("abstract", "configuration"):
            candidates.append(path)
    return [path for path in candidates if path not in referenced_paths]
