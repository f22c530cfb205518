"""Namespaces: the projects that form one program, in which each unit has one source."""

lazy from collections.abc import Collection

from adalyze.providers.files import is_same_file
from adalyze.providers.gpr.sources import ProjectSources, Source
from adalyze.providers.gpr.switches import Switches
from adalyze.providers.gpr.view import ProjectView, compute_closure
from adalyze.providers.naming import UnitKey, describe_unit
lazy from adalyze.providers.gpr.scenario import DiagnosticCollector

SourcesByUnit = dict[UnitKey, Source]


class SourceCatalog:
    """A cache of the sources of each project of a tree, shared by all the namespaces that contain the project."""

    def __init__(self, root: ProjectView, defaults: ProjectView | None, diagnostics: DiagnosticCollector) -> None:
        self.diagnostics = diagnostics
        self.switches = Switches(root, diagnostics, self._get_source_directories)
        self._defaults = defaults
        self._immediate_sources: dict[ProjectView, ProjectSources] = {}
        self._units: dict[ProjectView, SourcesByUnit] = {}

    def get_immediate_sources(self, view: ProjectView) -> ProjectSources:
        if view not in self._immediate_sources:
            pragmas = self.switches.get_options(view).pragmas
            self._immediate_sources[view] = ProjectSources(view, self._defaults, pragmas, self.diagnostics)
        return self._immediate_sources[view]

    def get_units(self, view: ProjectView) -> SourcesByUnit:
        """Return the units of `view`, including inherited ones.

        A source hides a source of the extended project that has the same unit or the same file name.
        """
        if view not in self._units:
            units: SourcesByUnit = {}
            for project_sources in map(self.get_immediate_sources, reversed(view.get_extension_chain())):
                if units:
                    exceptions = project_sources.local_naming_exceptions
                    hidden_names = {source.file_name for source in project_sources.sources.values()}
                    hidden_names.update(attribute.text for attribute in exceptions.values())
                    units = {
                        key: source
                        for key, source in units.items()
                        if not (source.file_name in hidden_names or key in exceptions)
                    }
                units |= project_sources.sources
                if project_sources.excluded_files:
                    units = {
                        unit_key: source
                        for unit_key, source in units.items()
                        if source.file_name not in project_sources.excluded_files
                    }
            self._units[view] = units
        return self._units[view]

    def _get_source_directories(self) -> list[str]:
        return [
            directory
            for project_sources in self._immediate_sources.values()
            for directory in project_sources.directories
        ]


class Namespace:
    """A non-aggregate project and its transitive dependencies."""

    def __init__(self, root: ProjectView, catalog: SourceCatalog) -> None:
        self.root = root
        self.catalog = catalog
        self.views = compute_closure([root])
        self.units_by_view = self._group_units(self.views)
        #: Maps each project to its ultimate extending project, the last in its extension chain.
        self.ultimate_extensions = {base: view for view in self.units_by_view for base in view.get_extension_chain()}

    def _group_units(self, views: list[ProjectView]) -> dict[ProjectView, SourcesByUnit]:
        extended = {view.extended for view in views}
        return {view: self.catalog.get_units(view) for view in views if view not in extended}

    def check_conflicts(self) -> None:
        """Report the conflicts that gprbuild rejects: two projects with the same name, or a unit in two projects."""
        diagnostics = self.catalog.diagnostics
        views_by_name: dict[str, ProjectView] = {}
        for view in self.views:
            first_view = views_by_name.setdefault(view.name.lower(), view)
            if first_view is not view and not is_same_file(first_view.path, view.path):
                message = f'duplicate project name "{view.name}": also declared in {first_view.path}'
                diagnostics.add_message(view.format_diagnostic(view.file.offset, message))
        if conflict := merge_units(self.units_by_view.values())[1]:
            diagnostics.add_message(self.root.format_diagnostic(self.root.file.offset, conflict), conflict)

    def get_visible_units(self, start_view: ProjectView) -> dict[ProjectView, SourcesByUnit]:
        """Return the units visible from `start_view`, by project, with this namespace's extensions of its imports."""
        if start_view is self.root:
            return self.units_by_view
        views = compute_closure([start_view])
        while extending := {self.ultimate_extensions[view] for view in views} - {
            self.ultimate_extensions[start_view],
            *views,
        }:
            views = compute_closure([*views, *extending])
        return self._group_units(views)


#: A namespace, and one of its projects.
type Member = tuple[Namespace, ProjectView]


def group_units_by_view(members: list[Member]) -> dict[ProjectView, SourcesByUnit]:
    return {
        view: units
        for namespace, start_view in members
        for view, units in namespace.get_visible_units(start_view).items()
    }


def merge_units(groups: Collection[SourcesByUnit]) -> tuple[SourcesByUnit, str | None]:
    """Return the union of `groups`, and a conflict message if a unit has two sources."""
    units: SourcesByUnit = {}
    for group in groups:
        units |= group
    if len(units) < sum(map(len, groups)):
        for group in groups:
            for unit_key, source in group.items():
                selected_source = units[unit_key]
                if selected_source.path != source.path and not is_same_file(selected_source.path, source.path):
                    return units, (
                        f"{describe_unit(unit_key)} has two sources: {source.path} (project {source.view.name}) "
                        f"and {selected_source.path} (project {selected_source.view.name})"
                    )
    return units, None
