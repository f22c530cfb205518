"""The project of a command, and the lookup of files, locations and names in it."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, wraps
from typing import Any, NamedTuple

import click

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.errors import ProjectError, PropertyError
from adalyze.lexer.positions import Sloc
from adalyze.providers.alire_settings import find_crate_directory
from adalyze.providers.files import is_same_file, list_files
from adalyze.providers.loading import MANIFEST, load_workspace
from adalyze.providers.messages import format_choices, limit_project_errors
from adalyze.providers.project import Project
from adalyze.syntax import nodes
from adalyze.tools.cli.output import EXIT_FINDINGS, CommandError, Location, format_path, iter_with_progress, print_error

_LOCATION_PATTERN = re.compile(r"(.+):([0-9]{1,9}):([0-9]{1,9}):?")


class ProjectSet(NamedTuple):
    """Projects that can be analysed together. An aggregate project or a workspace may have several sets."""

    label: str
    context: AnalysisContext

    @property
    def member_path(self) -> str:
        """The path of the workspace member of this set. The sets of one aggregate project share it."""
        project = self.context.unit_provider.project
        return project.path if project else ""


def parse_location(text: str) -> Location | None:
    """Parse `text` as FILE:LINE:COLUMN; return None if it has another form."""
    match = _LOCATION_PATTERN.fullmatch(text)
    return Location(match[1], int(match[2]), int(match[3])) if match else None


class Workspace:
    """The project options of a command. Loads the project on first use."""

    def __init__(
        self,
        path: str | None,
        scenario: dict[str, str],
        subproject: str | None,
        target: str | None,
        runtime: str | None,
    ) -> None:
        self.path, self.scenario, self.target, self.runtime = path, scenario, target, runtime
        self.subproject = subproject
        self.prints_all_warnings = False
        self._needs_sources = True

    @cached_property
    def project(self) -> Project:
        project = load_workspace(self.path, self.scenario, self.target, self.runtime)
        errors = project.errors if self.prints_all_warnings else limit_project_errors(project.errors)
        print_error("\n".join(errors), "warning")
        return project

    @property
    def sets(self) -> list[ProjectSet]:
        """`all_sets`. Raises CommandError if they have no sources, unless the command has named a file or an entity."""
        if self._needs_sources:
            self.require_sources(any(each.context.unit_provider.get_project_files() for each in self.all_sets))
            self._needs_sources = False
        return self.all_sets

    def require_sources(self, has_sources: bool) -> None:
        if not has_sources:
            raise CommandError(f"no Ada sources found in {format_path(self.project.path)}")

    @cached_property
    def all_sets(self) -> list[ProjectSet]:
        project = self.project
        providers = (
            [project.create_unit_provider(self.subproject)] if self.subproject else project.create_unit_providers()
        )
        return [
            ProjectSet(project.label_of(provider), AnalysisContext(unit_provider=provider)) for provider in providers
        ]

    def iter_project_units(self, label: str) -> Iterator[tuple[ProjectSet, AnalysisUnit]]:
        """Iterate over the project units, once per set that owns them, with a progress bar titled `label`."""
        files = [
            (project_set, file)
            for project_set in self.sets
            for file in project_set.context.unit_provider.get_owned_files()
        ]
        return (
            (project_set, project_set.context.get_from_file(file))
            for project_set, file in iter_with_progress(files, label)
        )

    def load_file_units(self, file: str) -> list[tuple[ProjectSet, AnalysisUnit]]:
        """Return the unit of `file` in each set that contains it, owners first. `file` is a path or a base name."""
        self._needs_sources = False
        is_path = os.path.lexists(file)
        name = os.path.basename(os.path.realpath(file) if is_path else file).lower()
        matches = [
            (project_set, source)
            for project_set in self.sets
            for source in project_set.context.unit_provider.source_files()
            if os.path.basename(source).lower() == name
            and (is_same_file(source, file) if is_path else not os.path.dirname(file))
        ]
        if len(paths := sorted({format_path(source) for _, source in matches})) > 1 and not is_path:
            raise CommandError(f"{file} is ambiguous: specify {format_choices(paths, ' or ')}")
        matches.sort(key=lambda match: match[1] in match[0].context.unit_provider.foreign_files)
        return [
            (project_set, _load_readable_unit(project_set.context, source))
            for project_set, source in matches or [(self.sets[0], file)]
        ]

    def load_units_by_set(self, files: Sequence[str]) -> dict[ProjectSet, list[AnalysisUnit]]:
        """Return the units of `files` grouped by set; all project units if `files` is empty."""
        pairs = (
            [
                (project_set, unit)
                for file in files
                for project_set, unit in self.load_file_units(file)
                if unit.filename not in project_set.context.unit_provider.foreign_files
            ]
            if files
            else self.iter_project_units("Reading")
        )
        units_by_set: dict[ProjectSet, list[AnalysisUnit]] = {}
        for project_set, unit in dict.fromkeys(pairs):
            units_by_set.setdefault(project_set, []).append(unit)
        return units_by_set

    def parse_file(self, file: str) -> AnalysisUnit:
        """Return the unit of `file` for syntax-only use. A project is optional: it sets charset and preprocessing."""
        if self.path or not os.path.lexists(file):
            return self.load_file_units(file)[0][1]
        if find_crate_directory(os.getcwd()) or any(
            name.lower().endswith((".gpr", MANIFEST)) for name in list_files(os.curdir)
        ):
            try:
                return self.load_file_units(file)[0][1]
            except ProjectError as error:
                print_error(f"{error}\nreading {file} without a project", "warning")
        return _load_readable_unit(AnalysisContext(), file)

    def lookup_nodes(self, location: Location) -> list[tuple[ProjectSet, nodes.AdaNode]]:
        """Return the innermost node at `location` in each set that contains its file."""
        matches = []
        for project_set, unit in self.load_file_units(location.filename):
            sloc = Sloc(location.line, location.column)
            token = unit.lookup_token(sloc)
            node = unit.root.lookup(sloc) if unit.root else None
            if node is None or token is None or sloc not in token.sloc_range:
                raise CommandError("there is no code at this location", Location.from_sloc(unit, sloc))
            matches.append((project_set, node))
        return matches

    def lookup_names(self, text: str) -> list[tuple[ProjectSet, nodes.Name]]:
        """Return, for each set, the name at the location `text`, or the defining names qualified as `text`."""
        if location := parse_location(text):
            return [(project_set, _require_name(node, location)) for project_set, node in self.lookup_nodes(location)]
        matches = [
            (project_set, name) for project_set in self.all_sets for name in project_set.context.find_by_name(text)
        ]
        self._needs_sources = False
        if not matches:
            self.require_sources(bool(self.project.source_files()))
            raise CommandError(
                f'"{text}" is neither FILE:LINE:COLUMN nor the qualified name of a declaration in the project'
            )
        return list(matches)

    def resolve_declarations(self, text: str) -> list[tuple[ProjectSet, nodes.DefiningName]]:
        """Return the declaration that `text`, a location or a qualified name, denotes in each set.

        Raise CommandError if `text` is overloaded, or if members of a workspace declare it independently.
        """
        declarations_by_set: dict[ProjectSet, dict[nodes.DefiningName, None]] = {}
        for project_set, name in self.lookup_names(text):
            declarations_by_set.setdefault(project_set, {})[resolve_declaration(name)] = None
        for names in declarations_by_set.values():
            if len(names) > 1:
                locations = format_choices([str(Location.from_node(name)) for name in names])
                raise CommandError(f'"{text}" is overloaded: specify one of {locations}')
        declarations = {project_set: name for project_set, names in declarations_by_set.items() for name in names}
        if not parse_location(text):
            _reject_unrelated_declarations(text, declarations)
        else:
            # The other members of a workspace may use the declaration without having the file of the location.
            member_paths = {project_set.member_path for project_set in declarations}
            declaration = next(iter(declarations.values()))
            for project_set in self.sets:
                if project_set.member_path not in member_paths and (
                    same_name := _find_same_name(project_set, declaration)
                ):
                    declarations[project_set] = same_name
        return list(declarations.items())

    def select_rename_names(self, text: str) -> list[nodes.Name]:
        """Return the names that `text` denotes, from one member for each declaration. A rename spans the others."""
        matches = self.lookup_names(text) if parse_location(text) else self.resolve_declarations(text)
        members_by_declaration: dict[Location | None, str] = {}
        names = []
        for project_set, name in matches:
            declaration = None
            with suppress(PropertyError):  # The rename reports it.
                declaration = name.p_xref()
            location = None if declaration is None else Location.from_node(declaration)
            if members_by_declaration.setdefault(location, project_set.member_path) == project_set.member_path:
                names.append(name)
        return names


def _reject_unrelated_declarations(text: str, declarations: dict[ProjectSet, nodes.DefiningName]) -> None:
    """Raise CommandError unless one member has all `declarations`, as the sets of an aggregate project do."""
    locations_by_member: dict[str, set[Location]] = {}
    for project_set, name in declarations.items():
        if not project_set.context.unit_provider.runtime.contains_file(name.unit.filename):
            locations_by_member.setdefault(project_set.member_path, set()).add(Location.from_node(name))
    locations = {location for member_locations in locations_by_member.values() for location in member_locations}
    if locations and locations not in locations_by_member.values():
        choices = format_choices([*map(str, sorted(locations))])
        raise CommandError(f'"{text}" is declared in several projects: specify one of {choices}')


def _find_same_name(project_set: ProjectSet, name: nodes.DefiningName) -> nodes.DefiningName | None:
    """Return the node of `project_set` that corresponds to `name`, or None if the set does not use its file."""
    provider, filename = project_set.context.unit_provider, name.unit.filename
    if not (provider.runtime.contains_file(filename) or filename in provider.source_files()):
        return None
    root = project_set.context.get_from_file(filename).root
    node = root.lookup(name.sloc_range.start) if root else None
    return next((parent for parent in node.parents() if isinstance(parent, nodes.DefiningName)), None) if node else None


def resolve_declaration(name: nodes.Name) -> nodes.DefiningName:
    """Return the declaration of `name`. Raise CommandError with exit status 1 if it does not resolve."""
    try:
        declaration = name.p_xref()
    except PropertyError as error:
        raise CommandError(
            f'"{name.text}" does not resolve: {error}', Location.from_node(name), EXIT_FINDINGS
        ) from None
    if declaration is None:
        raise CommandError(f'no declaration found for "{name.text}"', Location.from_node(name), EXIT_FINDINGS)
    return declaration


def _require_name(node: nodes.AdaNode, location: Location) -> nodes.Name:
    if not isinstance(node, nodes.BaseId):
        raise CommandError("there is no name at this location", location._replace(filename=node.unit.filename))
    return node


def _load_readable_unit(context: AnalysisContext, file: str) -> AnalysisUnit:
    unit = context.get_from_file(file)
    if not unit.token_count:
        diagnostic = unit.diagnostics[0]
        raise CommandError(diagnostic.message, Location.from_sloc(unit, diagnostic.sloc_range.start))
    return unit


def _parse_scenario(context: click.Context, option: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    scenario = {}
    for setting in settings:
        name, separator, value = setting.partition("=")
        if not (name and separator):
            raise click.BadParameter(f"expected NAME=VALUE, not {setting!r}")
        scenario[name] = value
    return scenario


def add_project_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add -P, -X, --subproject, --target and --RTS to `command`, and pass it a Workspace as its first argument."""

    @click.option(
        "-P",
        "path",
        metavar="PROJECT",
        type=click.Path(readable=False),
        help="A project file, an adalyze.yaml or a directory of projects. The default is the current directory.",
    )
    @click.option(
        "-X", "scenario", metavar="NAME=VALUE", multiple=True, callback=_parse_scenario, help="A scenario variable."
    )
    @click.option("--subproject", metavar="NAME", help="Use only this project of the tree and its dependencies.")
    @click.option("--target", metavar="TARGET", help="The target, as for gprbuild.")
    @click.option("--RTS", "runtime", metavar="RUNTIME", help="The runtime, as for gprbuild.")
    @wraps(command)
    def run_with_workspace(**options: Any) -> None:
        workspace_arguments = (options.pop(name) for name in ("path", "scenario", "subproject", "target", "runtime"))
        command(Workspace(*workspace_arguments), **options)

    return run_with_workspace
