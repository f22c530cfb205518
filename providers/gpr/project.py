"""A tree of project files, and the providers of its units."""

import os
import sys
lazy from collections.abc import Iterable, Iterator, Mapping, Sequence
lazy from copy import copy

from adalyze.lexer.errors import InvalidProject, ProjectError
from adalyze.providers.base import UnitProvider
from adalyze.providers.files import is_same_file
from adalyze.providers.gpr.aggregates import collect_namespace_roots, partition_members
from adalyze.providers.gpr.attributes import collect_source_attributes
from adalyze.providers.gpr.build_context import BuildContext, format_unfetched_crates
from adalyze.providers.gpr.loading import (
    Loader,
    find_project_file,
    format_not_found,
    get_environment_search_path,
)
from adalyze.providers.gpr.namespace import Member, Namespace, SourceCatalog, group_units_by_view, merge_units
from adalyze.providers.gpr.provider import TreeProvider as TreeProvider
from adalyze.providers.gpr.scenario import DiagnosticCollector, Scenario
from adalyze.providers.gpr.switch_options import GPROptions, UsageError
from adalyze.providers.gpr.view import Attribute, ProjectView, compute_closure
from adalyze.providers.messages import format_choices
from adalyze.providers.predefined import find_runtime, get_host_target
from adalyze.providers.project import GNAT_CHARSET, RUNTIME_FALLBACK_KEY, Project, SourceFilesMode, TreeEntry
lazy from adalyze.providers.file_reader import FileReader, ProviderReader


class GPRProject(Project):
    """A project file and the projects that it imports, extends and aggregates. Raises InvalidProject if unreadable.

    `scenario_vars`, `target`, `runtime` and `config_file` correspond to gprbuild's -X, --target, --RTS and --config.
    `project_file` may be a GPROptions with these switches.
    Only Ada sources are listed, regardless of `ada_only`. Non-fatal errors are collected in `errors` and, if
    `print_errors` is true, printed to standard error.

    `project_path` is searched before the directories from the environment variables, `environment` replaces the process
    environment, `charset` applies to the sources whose switches specify none, and `siblings` are additional project
    files, loaded as if an aggregate project listed them after `project_file`. `build_context` has the inputs that
    come from a crate or a workspace.
    """

    def __init__(
        self,
        project_file: str | os.PathLike[str] | GPROptions,
        scenario_vars: Mapping[str, str] | None = None,
        target: str | None = None,
        runtime: str | None = None,
        config_file: str | os.PathLike[str] | None = None,
        ada_only: bool = False,
        print_errors: bool = True,
        *,
        project_path: Sequence[str] = (),
        environment: Mapping[str, str] = os.environ,
        charset: str | None = None,
        siblings: Sequence[str] = (),
        build_context: BuildContext | None = None,
    ) -> None:
        if isinstance(project_file, GPROptions):
            options = project_file
            if options.Option.P not in options.values:
                raise UsageError("project_file is a GPROptions without the switch P")
            project_file = options.values[options.Option.P]
            scenario_vars = {**options.scenario_vars, **(scenario_vars or {})}
            target = target or options.values.get(options.Option.TARGET)
            runtime = runtime or options.values.get(options.Option.RTS)
            config_file = config_file or options.values.get(options.Option.CONFIG)
            project_path = [*map(os.path.abspath, options.project_path), *project_path]
        self.build_context = build_context or BuildContext()
        self.unfetched_crates = self.build_context.unfetched_crates
        self._scenario_overrides: dict[str, str] = {}
        for name, value in (scenario_vars or {}).items():
            if not (isinstance(name, str | bytes) and isinstance(value, str | bytes)):
                raise TypeError(f"scenario_vars must map strings to strings: got {name!r}: {value!r}")
            self._scenario_overrides[os.fsdecode(name)] = os.fsdecode(value)
        # Only the differences from the process environment are kept, so that a pickle does not contain that.
        self._environment_changes = {
            name: environment.get(name) for name, _ in set(environment.items()) ^ set(os.environ.items())
        }
        self._project_path = [*project_path, *get_environment_search_path(environment)]
        self.charset = charset
        self._defaults = None
        if config_file is not None:
            loader = Loader(
                Scenario(self._scenario_overrides, self.environment, target or "", runtime or ""),
                DiagnosticCollector(),
                [],
            )
            self._defaults = loader.load_tree(os.path.abspath(config_file))
            target = target or self._defaults.get_string("target")
            runtime = runtime or self._defaults.get_string("runtime_dir", key="ada")
        names = [os.fsdecode(project_file), *siblings]
        self._load_roots(names, target or "", runtime or "", os.curdir)
        # The root's Target and Runtime affect the project search path, and the value of 'Target in all projects.
        root = self.roots[0]
        toolchain = target or root.get_string("target"), runtime or root.get_string("runtime", key="ada")
        if toolchain != (target or "", runtime or ""):
            self._load_roots(names, *toolchain, os.curdir if runtime else root.directory)
        self._require_externals()
        self.name, self.path = root.name, root.path
        self.refresh()
        if print_errors:
            for error in self.errors:
                print(error, file=sys.stderr)

    @property
    def environment(self) -> Mapping[str, str]:
        """The environment variables with which the project is loaded."""
        variables = {**os.environ, **self._environment_changes}
        return {name: value for name, value in variables.items() if value is not None}

    def __repr__(self) -> str:
        return f"<GPRProject {self.name} {self.path}>"

    def _load_roots(self, names: list[str], target: str, runtime: str, runtime_base: str) -> None:
        self._toolchain_options = target, runtime, runtime_base
        self.runtime = find_runtime(target, runtime, runtime_base, self.build_context.compiler_directories)
        compiler = self.runtime.compiler
        has_explicit_target = bool(target)
        target = target if target not in ("", "native") else compiler.project_target if compiler else get_host_target()
        scenario = Scenario(self._scenario_overrides, self.environment, target, runtime)
        self._missing_externals = scenario.missing_externals
        scenario.has_explicit_target = has_explicit_target
        self._diagnostics = DiagnosticCollector()
        for message in self.build_context.errors:
            self._diagnostics.add_message(message)
        search_path = [directory for directory in self._project_path if directory != "-"]
        if "-" not in self._project_path:
            search_path += self.runtime.project_directories
        self.roots: list[ProjectView] = []
        current_directory = os.getcwd()
        for name in names:
            path = find_project_file(name, [current_directory, *search_path])
            if path is None:
                raise InvalidProject(format_not_found(name, [current_directory, *search_path]))
            # gprbuild also searches its working directory, which is usually the root project's directory.
            loader = Loader(
                scenario,
                self._diagnostics,
                [*search_path, os.path.dirname(path), current_directory],
                self.build_context,
            )
            loader.installed_directories = set(self.runtime.project_directories) - set(self._project_path)
            try:
                self.roots.append(loader.load_tree(path))
            except InvalidProject as error:
                raise InvalidProject("\n".join([*scenario.missing_externals.values(), str(error)])) from None
            self.search_path = list(dict.fromkeys(loader.search_path))
        if self.runtime.fallback_reason:
            self._diagnostics.add_message(
                self.roots[0].format_diagnostic(self.roots[0].file.offset, self.runtime.fallback_reason),
                RUNTIME_FALLBACK_KEY,
            )
        if shortfall := self.describe_outdated_compiler():
            self._diagnostics.add_message(f"{self.build_context.manifest_path}: {shortfall}", shortfall)
        self.scenario_variables = list(scenario.variables.values())

    def describe_outdated_compiler(self) -> str | None:
        """Return a message if the predefined library is that of an older GNAT than the crates require, or None."""
        compiler, minimum_version = self.runtime.compiler, self.build_context.minimum_gnat_version
        if self.runtime.is_bundled or compiler is None or not 0 < compiler.major_version < minimum_version:
            return None
        return f"the crate requires GNAT {minimum_version} or later, but the library of GNAT {compiler.version} is used"

    def _require_externals(self) -> None:
        if self._missing_externals:
            raise InvalidProject("\n".join(self._missing_externals.values()))

    def reopened(self, scenario_vars: Mapping[str, str]) -> GPRProject:
        """Return a copy of the project, reloaded from its files with `scenario_vars` overriding the current values."""
        reloaded = copy(self)
        reloaded.reload(scenario_vars)
        return reloaded

    def reload(self, scenario_vars: Mapping[str, str] | None = None) -> None:
        """Read the project files again, with `scenario_vars` overriding the current values. Raises InvalidProject."""
        self._evaluate_again(scenario_vars or {})
        self.refresh()

    def _evaluate_again(self, scenario_vars: Mapping[str, str]) -> None:
        self._scenario_overrides = {**self._scenario_overrides, **scenario_vars}
        self._load_roots([root.path for root in self.roots], *self._toolchain_options)
        self._require_externals()

    def iter_variant_providers(self) -> Iterator[UnitProvider]:
        yield from self.create_unit_providers()
        selections = {collect_source_attributes(self.roots)}
        for variable in self.scenario_variables:
            for value in filter(variable.value.__ne__, variable.choices):
                variant = copy(self)
                try:
                    variant._evaluate_again({variable.name: value})  # noqa: SLF001
                    if (selection := collect_source_attributes(variant.roots)) not in selections:
                        selections.add(selection)
                        variant.refresh()
                        yield from variant.create_unit_providers()
                except ProjectError:
                    continue

    def get_check_attributes(self) -> dict[str, Attribute]:
        indexes = {"rules": None, "rule_file": None, "lkql_path": None, "default_switches": "ada", "switches": "ada"}
        attributes = {name: self.roots[0].find_attribute(name, "check", index) for name, index in indexes.items()}
        return {name: attribute for name, attribute in attributes.items() if attribute}

    def get_input_paths(self) -> list[str]:
        paths = {*super().get_input_paths(), *self.build_context.input_paths, *self.build_context.generated_files}
        for view in compute_closure(self.roots):
            paths.update([view.path], view.input_paths)
        for namespace in self.namespaces:
            for view in namespace.views:
                paths.update(namespace.catalog.get_immediate_sources(view).directories)
        return sorted(paths)

    def has_project(self, project: str) -> bool:
        return bool(self._find_views(project))

    def refresh(self) -> None:
        """Rescan the source directories. The project files are not reloaded."""
        diagnostics = DiagnosticCollector()
        catalogs = {root: SourceCatalog(root, self._defaults, diagnostics) for root in self.roots}
        self._source_diagnostics = diagnostics
        self.namespaces = [
            Namespace(view, catalogs[root]) for root in self.roots for view in collect_namespace_roots(root)
        ]
        for namespace in self.namespaces:
            namespace.check_conflicts()
        # Read the files that switches reference, so that their errors are reported.
        for view, catalog in {
            view: view_namespace.catalog for view_namespace in self.namespaces for view in view_namespace.units_by_view
        }.items():
            catalog.switches.get_settings(view)

    @property
    def errors(self) -> list[str]:
        messages = format_unfetched_crates(self.build_context.manifest_path, self.unfetched_crates)
        return [*messages, *self.get_keyed_errors().values()]

    def get_keyed_errors(self) -> dict[str, str]:
        return self._diagnostics.messages_by_key | self._source_diagnostics.messages_by_key

    def get_main_files(self) -> list[str]:
        mains = {name.lower() for namespace in self.namespaces for name in namespace.root.get_strings("main")}
        files = self.source_files(SourceFilesMode.root_project) if mains else []
        return [
            file
            for file in files
            if not mains.isdisjoint((name := os.path.basename(file).lower(), os.path.splitext(name)[0]))
        ]

    def require_certainty(self) -> GPRProject:
        """Return `self`. Raises InvalidProject if the source selection is ambiguous, as with two files for one unit."""
        if ambiguities := self._diagnostics.ambiguities + self._source_diagnostics.ambiguities:
            raise InvalidProject("\n".join(ambiguities))
        return self

    def tree(self) -> list[TreeEntry]:
        entries, visited = [], set()
        pending: list[tuple[int, str, str, ProjectView | None]] = [
            (0, "root", "", root) for root in reversed(self.roots)
        ]
        while pending:
            depth, relation, dependency_path, view = pending.pop()
            entries.append(
                TreeEntry(depth, relation, view.name if view else dependency_path, view.path if view else None)
            )
            if view and view not in visited:
                visited.add(view)
                pending += (
                    (depth + 1, link.relation, link.path, linked_view) for link, linked_view in reversed(view.links)
                )
        return entries

    def source_files(self, mode: SourceFilesMode = SourceFilesMode.default, projects: Iterable[str] = ()) -> list[str]:
        mode = SourceFilesMode(mode)
        names = [projects] if isinstance(projects, str) else list(projects)
        selected = [member for name in names for member in self.selection(name)] if names else self.selection(None)
        root_views = {
            base
            for _, start_view in selected
            for view in (start_view, *start_view.get_linked_views("aggregates"))
            for base in view.get_extension_chain()
        }
        groups = group_units_by_view(selected)
        units, conflict = merge_units(groups.values())
        sources = [source for group in groups.values() for source in group.values()] if conflict else units.values()
        included_views = {base for view in groups for base in view.get_extension_chain()}
        if mode == SourceFilesMode.root_project:
            included_views = root_views
        elif mode == SourceFilesMode.default:
            included_views = root_views | {view for view in included_views if not view.is_read_only}
        paths = {source.path for source in sources if source.view in included_views and not source.is_named_by_pragma}
        paths.difference_update(self.build_context.generated_files)
        if mode == SourceFilesMode.whole_project_with_runtime:
            paths.update(self.runtime.source_files())
        return sorted(paths)

    def default_charset(self, project: str | None = None) -> str:
        charsets = (
            namespace.catalog.switches.get_settings(view).charset for namespace, view in self.selection(project)
        )
        return next(charsets, None) or self.charset or GNAT_CHARSET

    def create_unit_provider(self, project: str | None = None) -> UnitProvider:
        return TreeProvider(self, self.selection(project))

    def create_unit_providers(self) -> list[UnitProvider]:
        return [TreeProvider(self, members) for members in partition_members(self.selection(None))]

    def label_of(self, provider: UnitProvider) -> str:
        return ", ".join(provider.project_names) if isinstance(provider, TreeProvider) else self.name

    def create_preprocessor(self, project: str | None = None, line_mode: str | None = None) -> FileReader:
        """Return a file reader that preprocesses each source according to the project's switches."""

        return ProviderReader(self.create_unit_provider(project), line_mode)

    def _find_views(self, project: str) -> list[ProjectView]:
        views = compute_closure(self.roots)
        return [view for view in views if view.name.lower() == project.lower()] or [
            view
            for view in views
            if project in (os.path.basename(view.path), os.path.basename(view.path).removesuffix(".gpr"))
            or any(is_same_file(view.path, os.path.join(base, project)) for base in ("", self.roots[0].directory))
        ]

    def selection(self, project: str | None) -> list[Member]:
        """Return the projects that `project`, a name or a project file path, denotes, each with its namespace."""
        if not project:
            return [(namespace, namespace.root) for namespace in self.namespaces]
        matches = self._find_views(project := os.fsdecode(project))
        if not matches:
            names = format_choices(sorted({view.name for view in compute_closure(self.roots)}))
            raise InvalidProject(f'{self.path}: no project "{project}" in this tree: expected one of {names}')
        if len(paths := dict.fromkeys(view.path for view in matches)) > 1:
            raise InvalidProject(
                f'{self.path}: project "{project}" is ambiguous: specify {format_choices([*paths], " or ")}'
            )
        selected = []
        for view in collect_namespace_roots(matches[-1]):
            containing_namespaces = [
                namespace for namespace in self.namespaces if view in namespace.ultimate_extensions
            ]
            selected += [
                (owner, view)
                for owner in sorted(containing_namespaces, key=lambda candidate: candidate.root is not view)[:1]
            ]
        return selected


class ProjectFileProvider(TreeProvider):
    """Provides the units of `project_file`, or of its subproject `project`.

    Raises UnsupportedViewError for an aggregate project in which a unit has two sources.
    """

    def __init__(
        self,
        project_file: str | os.PathLike[str],
        project: str | None = None,
        scenario_vars: Mapping[str, str] | None = None,
        target: str | None = None,
        runtime: str | None = None,
    ) -> None:
        gpr_project = GPRProject(project_file, scenario_vars, target, runtime).require_certainty()
        super().__init__(gpr_project, gpr_project.selection(project))
