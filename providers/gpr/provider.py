"""The provider of the units of a loaded project tree."""

import os
import re

from adalyze.lexer.errors import InvalidProject, UnsupportedViewError
from adalyze.providers.base import DEFAULT_SETTINGS, Substitute, SubstituteKind, UnitProvider, normalize_unit_name
from adalyze.providers.files import is_same_file, read_text
from adalyze.providers.gpr.namespace import Member, Namespace, group_units_by_view, merge_units
from adalyze.providers.gpr.view import ProjectView, compute_closure
from adalyze.providers.krunch import get_predefined_stems
from adalyze.providers.naming import BODY, SPEC, NamingConventionProvider, NamingScheme, UnitKey, get_include_path
lazy from adalyze.lexer.token_cursor import TokenCursor
lazy from adalyze.providers.base import AnalysisUnitKind, SourceSettings
lazy from adalyze.providers.gpr.project import GPRProject

# All its declarations depend on the target (RM C.3.2(26)).
_TARGET_DEPENDENT_UNIT = "ada.interrupts.names"


class TreeProvider(UnitProvider):
    """Provides the units of `members`, a subset of the projects of a loaded tree."""

    project: GPRProject

    def __init__(self, project: GPRProject, members: list[Member]) -> None:
        self.project = project
        self.runtime = project.runtime
        #: The names of the selected projects. The units of their dependencies are provided too.
        self.project_names = [view.name for _, view in members]
        self._index_units(members)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {', '.join(self.project_names)}>"

    def _index_units(self, members: list[Member]) -> None:
        groups = group_units_by_view(members)
        units, conflict = merge_units(groups.values())
        if conflict:
            hint = "; choose one of the aggregated projects" if len(members) > 1 else ""
            raise UnsupportedViewError(f"{self.project.path}: {conflict}{hint}")
        self._members, self._units = members, units
        self._crate_substitutes = self._collect_crate_substitutes()
        #: The unit of each source, and the project whose switches apply to it.
        self._entries_by_path = {
            source.path: (unit_key, view) for view, group in groups.items() for unit_key, source in group.items()
        }
        include_directories = [
            directory
            for view in groups
            for directory in self._get_namespace(view).catalog.switches.get_include_directories(view)
        ]
        self._include_provider = NamingConventionProvider(
            [*include_directories, *get_include_path(self.project.environment)]
        )

    def _get_namespace(self, view: ProjectView) -> Namespace:
        return next(namespace for namespace, _ in self._members if view in namespace.ultimate_extensions)

    def _find_entry(self, filename: str) -> tuple[UnitKey, ProjectView] | None:
        file_name = os.path.basename(filename)
        equivalent_paths = (
            path for path in self._entries_by_path if path.endswith(file_name) and is_same_file(path, filename)
        )
        return self._entries_by_path.get(filename) or self._entries_by_path.get(next(equivalent_paths, ""))

    def find(self, name: str, kind: AnalysisUnitKind) -> str | None:
        name = normalize_unit_name(name)
        source = self._units.get((name, kind))
        if source is None:
            # A project may override Ada.Text_IO, in a file whose krunched name parses as unit A.Textio.
            krunched_sources = (self._units.get((stem.replace("-", "."), kind)) for stem in get_predefined_stems(name))
            source = next(filter(None, krunched_sources), None)
        return source.path if source else self._include_provider.find(name, kind)

    def expected_file(self, name: str, kind: AnalysisUnitKind) -> str | None:
        name = normalize_unit_name(name)
        for namespace, start_view in self._members:
            for project_sources in map(namespace.catalog.get_immediate_sources, compute_closure([start_view])):
                for directory in project_sources.directories:
                    exception = project_sources.naming_exceptions.get((name, kind))
                    file_name = exception.text if exception else project_sources.scheme.get_file_names(name, kind)[0]
                    return os.path.join(directory, file_name)
        return None

    def settings_for(self, filename: str) -> SourceSettings:
        if self.runtime.contains_file(filename) or not self._members:
            return DEFAULT_SETTINGS
        if generated_text := self.project.build_context.generated_files.get(filename):
            return DEFAULT_SETTINGS._replace(generated_text=generated_text)
        unit_key, view = self._find_entry(filename) or (None, self._members[0][1])
        switches, file_name = self._get_namespace(view).catalog.switches, os.path.basename(filename)
        compiled_name = file_name
        if unit_key and switches.has_file_switches(view) and not switches.has_file_switches(view, file_name):
            compiled_name = self._get_compiled_file_name(unit_key)
        settings = switches.get_settings(view, file_name, compiled_name)
        return settings._replace(
            charset=settings.charset or self.project.charset,
            max_line_length=settings.max_line_length or self.project.line_length,
        )

    def _get_compiled_file_name(self, unit_key: UnitKey) -> str:
        """Return the file that GNAT compiles for `unit_key`: a body together with its spec and its subunits."""
        name = unit_key[0]
        source = self._units.get((name, BODY)) or self._units[unit_key]
        while (parent := self._units.get((name := name.rpartition(".")[0], BODY))) and _is_subunit(source.path):
            source = parent
        return os.path.basename(source.path)

    def source_files(self) -> list[str]:
        return sorted(
            {source.path for source in self._units.values()} - self.project.build_context.generated_files.keys()
        )

    def get_searched_directories(self) -> list[str]:
        source_directories = (
            directory
            for namespace, _ in self._members
            for view in namespace.views
            for directory in namespace.catalog.get_immediate_sources(view).directories
        )
        return [*source_directories, *self._include_provider.directories]

    def list_unit_keys(self) -> list[UnitKey] | None:
        return list(self._units)

    def _list_project_files(self) -> list[str]:
        selected_views = {base for _, view in self._members for base in view.get_extension_chain()}
        excluded_views = {view for view in self.get_views() if view not in selected_views and view.is_read_only}
        paths = {source.path for source in self._units.values() if source.view not in excluded_views}
        return sorted(paths - self.project.build_context.generated_files.keys())

    def is_read_only(self, filename: str) -> bool:
        view = self.get_source_view(filename)
        if view is None:
            return os.path.exists(filename)
        is_generated = filename in self.project.build_context.generated_files
        return is_generated or (view.is_read_only and view not in self.project.roots)

    def get_source_view(self, filename: str) -> ProjectView | None:
        """Return the project that declares the source `filename`, or None if it is not a source."""
        entry = self._find_entry(filename)
        return self._units[entry[0]].view if entry else None

    def get_views(self) -> list[ProjectView]:
        """Return all the projects of the tree, including those that this provider does not select."""
        return compute_closure(self.project.roots)

    def get_naming_schemes(self, unit_key: UnitKey) -> list[NamingScheme]:
        source = self._units.get(unit_key)
        if source is None:
            return [NamingScheme()]
        catalog = self._get_namespace(source.view).catalog
        project_sources = catalog.get_immediate_sources(source.view)
        return [project_sources.scheme, *catalog.switches.get_options(source.view).pragmas.schemes]

    def describe_missing_unit(self, name: str) -> str | None:
        if description := self.runtime.describe_missing_unit(name):
            return description
        crates = self.project.build_context.unfetched_crates
        missing_names = {
            os.path.basename(dependency.path).lower().removesuffix(".gpr"): None
            for view in compute_closure(view for _, view in self._members)
            for dependency, linked_view in view.links
            if linked_view is None
        }
        # The root of a unit name is usually a word of the name of its library.
        root_name = name.lower().partition(".")[0]
        names = [candidate for candidate in missing_names if root_name in (candidate, *re.split("[-_]", candidate))]
        if not names and (description := self._describe_foreign_unit(name)):
            return description
        names = names or list(missing_names)
        if not names:
            return None
        alternatives = " or ".join(names[:3]) + (" or another" if len(names) > 3 else "")
        if all(candidate in crates for candidate in names):
            return f'it may be in crate {alternatives}, which is not fetched: run "alr build"'
        return f"it may be in project {alternatives}, which was not found"

    def find_substitute(self, filename: str) -> Substitute | None:
        if self.runtime.contains_file(filename):
            if self._lacks_runtime and filename == self.runtime.find(_TARGET_DEPENDENT_UNIT, SPEC):
                return Substitute(SubstituteKind.UNRELATED, "this unit replaces that of the project's runtime")
            description = self.project.describe_outdated_compiler()
            return (
                Substitute(SubstituteKind.OUTDATED, description) if description else super().find_substitute(filename)
            )
        view = self.get_source_view(filename) if self._crate_substitutes else None
        if view is not None and view in self._crate_substitutes:
            return Substitute(
                SubstituteKind.UNRELATED, f"the installed project {view.name} replaces an unfetched crate"
            )
        return None

    @property
    def _lacks_runtime(self) -> bool:
        """Whether the project's target or runtime is not installed, or is specified by a missing project."""
        unknown_attributes = self.project.roots[0].unknown_attributes
        return bool(self.runtime.fallback_reason) or not unknown_attributes.isdisjoint(("target", "runtime"))

    def _collect_crate_substitutes(self) -> set[ProjectView]:
        """Return the installed projects of the tree if it has unfetched crates, which would probably replace them."""
        if not self.project.build_context.unfetched_crates:
            return set()
        installed_directories = self.runtime.project_directories
        return {view for view in self.get_views() if view.directory in installed_directories}

    def refresh(self) -> None:
        self.project.refresh()
        self._select_members_again()

    def reload_project(self) -> None:
        """Read the project files again, after they have been modified. Raises ProjectError."""
        self.project.reload()
        self._select_members_again()

    def _select_members_again(self) -> None:
        members_by_paths = {
            (namespace.root.path, view.path): (namespace, view)
            for namespace in self.project.namespaces
            for view in namespace.views
        }
        keys = [(namespace.root.path, view.path) for namespace, view in self._members]
        self._index_units([members_by_paths[key] for key in keys if key in members_by_paths])


def _is_subunit(path: str) -> bool:
    try:
        cursor = TokenCursor(read_text(path))
    except InvalidProject:
        return False
    while not cursor.is_at_end and cursor.word not in ("separate", "package", "procedure", "function"):
        cursor.consume_token()
    return cursor.word == "separate"
