"""Finds the declarations that the names of a project file denote, in it and in the projects that it imports."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress

from adalyze.analysis.editing.project_files.outline import Declaration, DeclarationKind, ProjectText
from adalyze.lexer.errors import ProjectError
from adalyze.providers.files import read_text
from adalyze.providers.gpr.loading import find_project_file
lazy from adalyze.providers.gpr.view import ProjectView

#: A project, and the lower-case name of one of its packages or "".
type Scope = tuple[ProjectText, str]

VALUE_KINDS = (DeclarationKind.variable, DeclarationKind.type)


class ProjectFiles:
    """The project files of one request. `views` are the loaded projects and `buffers` the unsaved texts, by path."""

    def __init__(self, views: Mapping[str, ProjectView], buffers: Mapping[str, str]) -> None:
        self.views = views
        self._buffers = buffers
        self._sources: dict[str, ProjectText] = {}

    def load_source(self, path: str) -> ProjectText:
        """Return the text of `path`, which is empty if the file cannot be read."""
        if path not in self._sources:
            text = self._buffers.get(path)
            with suppress(ProjectError):
                text = read_text(path) if text is None else text
            self._sources[path] = ProjectText(path, (text or "").removeprefix("\ufeff"))
        return self._sources[path]

    def find_import(self, source: ProjectText, token: int) -> ProjectText | None:
        """Return the project that the string literal `token` names."""
        name, view = source.get_string(token), self.views.get(source.filename)
        paths = (
            linked.path for dependency, linked in (view.links if view else []) if linked and dependency.path == name
        )
        path = next(paths, None) or find_project_file(name, [os.path.dirname(source.filename)])
        return self.load_source(path) if path else None

    def iter_visible_projects(self, source: ProjectText) -> Iterator[Declaration]:
        imports = (self.find_import(source, token) for token in source.import_tokens)
        for project in (source, *filter(None, imports)):
            yield from project.find_declarations("", None, DeclarationKind.project)

    def _iter_extension_chain(self, source: ProjectText) -> Iterator[ProjectText]:
        chain = [source]
        for project in chain:
            yield project
            for token in project.import_tokens:
                if project.get_word(token - 1) in ("extends", "all"):
                    extended = self.find_import(project, token)
                    chain += [extended] if extended and extended not in chain else []

    def find_members(self, scope: Scope, name: str | None, *kinds: DeclarationKind) -> list[Declaration]:
        """Return the declarations of `scope`, or else of the nearest extended project; for `name` None, of all."""
        members = []
        for project in self._iter_extension_chain(scope[0]):
            members += project.find_declarations(scope[1], name, *kinds)
            if members and name is not None:
                break
        return members

    def _find_project(self, source: ProjectText, parts: list[str]) -> list[Declaration]:
        return [project for project in self.iter_visible_projects(source) if project.name == ".".join(parts)][:1]

    def find_scope(self, source: ProjectText, parts: list[str]) -> Scope | None:
        """Return the project or the package that the dotted name `parts` denotes in `source`."""
        if parts == ["project"]:
            return source, ""
        for declaration in self._find_scope_declaration(source, parts):
            return declaration.source, declaration.name if declaration.kind == DeclarationKind.package else ""
        return None

    def _find_scope_declaration(self, source: ProjectText, parts: list[str]) -> list[Declaration]:
        owners = [project.source for project in self._find_project(source, parts[:-1])] if parts[:-1] else [source]
        packages = [self.find_members((owner, ""), parts[-1], DeclarationKind.package) for owner in owners]
        return self._find_project(source, parts) or (packages[0] if packages else [])

    def resolve_name(self, source: ProjectText, token: int) -> list[Declaration]:
        """Return the declarations that the identifier or string `token` denotes. A variable may have several."""
        if token in source.import_tokens:
            project = self.find_import(source, token)
            return project.find_declarations("", None, DeclarationKind.project) if project else []
        if not source.is_name(token):
            return []
        name_end = source.find_name_end(token)
        if own_declarations := [item for item in source.declarations if item.name_token == name_end]:
            return own_declarations
        parts, previous_word = source.read_name_parts(token), source.get_word(token - 1)
        if previous_word == "'":
            scope = self.find_scope(source, source.read_name_parts(token - 2))
            return self.find_members(scope, parts[0], DeclarationKind.attribute) if scope else []
        is_prefix = source.get_word(token + 1) in (".", "'")
        if not is_prefix and source.get_word(token - 2 * len(parts) + 1) not in ("end", "renames", "extends"):
            scopes = (
                [self.find_scope(source, parts[:-1])]
                if parts[:-1]
                else [(source, source.get_package(token)), (source, "")]
            )
            for scope in filter(None, scopes):
                if declarations := self.find_members(scope, parts[-1], *VALUE_KINDS):
                    return declarations
        return self._find_scope_declaration(source, parts)


def find_token_at(source: ProjectText, offset: int) -> int:
    """Return the index of the name or string that contains or ends at `offset`; -1 if there is none."""
    last_token = source.tokens.count_tokens_before(offset + 1) - 1
    for token in (last_token, last_token - 1):
        if (source.is_name(token) or source.is_string(token)) and source.tokens.ends[token] >= offset:
            return token
    return -1
