"""Project views: a project file evaluated under one scenario."""

import os
from functools import cached_property
from typing import NamedTuple
lazy from collections.abc import Iterable

from adalyze.lexer.errors import InvalidProject
from adalyze.providers.alire_settings import is_in_alire_cache
from adalyze.providers.files import is_below, is_on_case_insensitive_file_system
lazy from adalyze.providers.gpr.build_context import BuildContext
lazy from adalyze.providers.gpr.syntax import Dependency, ProjectFile

type Value = str | tuple[str, ...]


class Attribute(NamedTuple):
    value: Value
    #: The declaring project, even if the package is renamed or inherited.
    view: ProjectView
    offset: int

    def format_diagnostic(self, message: str) -> str:
        return self.view.format_diagnostic(self.offset, message)

    @property
    def strings(self) -> tuple[str, ...]:
        return (self.value,) if isinstance(self.value, str) else self.value

    @property
    def text(self) -> str:
        return "".join(self.strings)


class Variable(NamedTuple):
    #: None if the value comes from a missing project.
    value: Value | None
    choices: tuple[str, ...]


class Scope:
    """The declarations of a project or of one of its packages."""

    def __init__(self, base: Scope | None = None) -> None:
        self.variables: dict[str, Variable] = dict(base.variables) if base else {}
        #: By name, then by index; None is the index of a simple attribute.
        self.attributes: dict[str, dict[str | None, Attribute]] = (
            {name: dict(values) for name, values in base.attributes.items()} if base else {}
        )


class ProjectView:
    """One project of a tree."""

    def __init__(self, path: str, file: ProjectFile, build_context: BuildContext) -> None:
        self.build_context = build_context
        self.path = path
        self.directory = os.path.dirname(path)
        self.file = file
        self.name = file.name
        self.qualifier = file.qualifier
        self.types: dict[str, tuple[str, ...]] = {}
        #: By package name; the project-level declarations have the key "".
        self.scopes = {"": Scope()}
        #: The project-level attributes that are unset because their values come from a missing project.
        self.unknown_attributes: set[str] = set()
        self.inherited_packages: set[str] = set()
        #: Each dependency with its view, or None if it was not found.
        self.links: list[tuple[Dependency, ProjectView | None]] = []
        self.extended: ProjectView | None = None
        #: The files other than the project file on which the view depends, whether or not they exist.
        self.input_paths: set[str] = set()

    def format_diagnostic(self, offset: int, message: str) -> str:
        return self.file.cursor.format_diagnostic(offset, message)

    def create_error(self, offset: int, message: str) -> InvalidProject:
        return InvalidProject(self.format_diagnostic(offset, message))

    def get_attribute_values(self, name: str, package: str = "") -> dict[str | None, Attribute]:
        scope = self.scopes.get(package)
        return scope.attributes.get(name, {}) if scope else {}

    def find_attribute(self, name: str, package: str = "", key: str | None = None) -> Attribute | None:
        return self.get_attribute_values(name, package).get(key)

    def get_string(self, name: str, package: str = "", key: str | None = None) -> str:
        attribute = self.find_attribute(name, package, key)
        return attribute.text if attribute else ""

    def get_strings(self, name: str, package: str = "", key: str | None = None) -> tuple[str, ...]:
        attribute = self.find_attribute(name, package, key)
        return attribute.strings if attribute else ()

    def get_extension_chain(self) -> list[ProjectView]:
        """Return this project, followed by the projects that it extends, nearest first."""
        views = [self]
        while views[-1].extended:
            views.append(views[-1].extended)
        return views

    def get_linked_views(self, *relations: str) -> list[ProjectView]:
        return [view for dependency, view in self.links if view and dependency.relation in relations]

    @property
    def is_aggregate(self) -> bool:
        return self.qualifier in ("aggregate", "aggregate library")

    @property
    def is_externally_built(self) -> bool:
        return self.get_string("externally_built").lower() == "true"

    @property
    def is_read_only(self) -> bool:
        """Whether the project is externally built, or is a dependency that Alire has fetched."""
        return self.is_externally_built or self._is_fetched

    @cached_property
    def _is_fetched(self) -> bool:
        directories = self.build_context.fetched_directories
        return any(is_below(self.path, directory) for directory in directories) or is_in_alire_cache(self.path)

    @cached_property
    def _ignores_case(self) -> bool:
        return is_on_case_insensitive_file_system(self.path)

    def normalize_file_name(self, name: str) -> str:
        """Return `name` in lower case if the project's file system is case-insensitive, as gprbuild does there."""
        return name.lower() if self._ignores_case else name


def compute_closure(roots: Iterable[ProjectView]) -> list[ProjectView]:
    """Return `roots` and the projects that they transitively import, extend or aggregate, in breadth-first order."""
    views = list(dict.fromkeys(roots))
    visited = set(views)
    for view in views:
        for _, linked_view in view.links:
            if linked_view and linked_view not in visited:
                visited.add(linked_view)
                views.append(linked_view)
    return views
