"""The strings of project files, source lists and configuration pragmas that name a renamed unit or file."""

import os
import re
from collections.abc import Iterator, Mapping

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.queries.model import get_unit_name
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.token_kinds import TokenKind
from adalyze.providers.base import UnitProvider
from adalyze.providers.files import resolve_path
from adalyze.providers.gpr.project import TreeProvider
from adalyze.providers.gpr.scenario import DiagnosticCollector
from adalyze.providers.gpr.source_directories import collect_source_directories
from adalyze.providers.gpr.view import ProjectView, compute_closure
from adalyze.refactoring.renaming import files
from adalyze.refactoring.renaming.pragma_names import iter_pragma_name_edits
from adalyze.rewriting.errors import Reason, raise_if_reasons
from adalyze.rewriting.file_change import FileChange
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax.wrapping import get_tree

# Attributes whose index is a unit; whose values are units; and those that may name a file without its suffix.
_UNIT_INDEXED_ATTRIBUTES = ("spec", "body", "specification", "implementation")
_UNIT_LIST_ATTRIBUTES = ("library_interface", "roots")
_MAIN_ATTRIBUTES = ("main", "executable")


_LIST_FILE_ATTRIBUTES = ("source_list_file", "excluded_source_list_file")
_LISTED_NAME = re.compile(r"[^\s](?:[^\r\n]*[^\s])?")


class ProjectFileChange(FileChange):
    """An edit of a file that the provider reads. Its unit, in a separate context, only stores the text."""

    is_ada_source = False

    def __init__(self, unit: AnalysisUnit, edits: list[TextEdit], provider: UnitProvider) -> None:
        super().__init__(unit, edits)
        self._provider = provider

    def iter_new_syntax_errors(self) -> Iterator[Reason]:
        return iter(())

    def replace_edits(self, edits: list[TextEdit]) -> FileChange:
        return ProjectFileChange(self.unit, edits, self._provider)

    def handle_written(self) -> None:
        if isinstance(self._provider, TreeProvider):
            self._provider.reload_project()


class _Renames:
    """The new name for each lower-case file name and unit name that denotes a renamed one in some project."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.units: dict[str, str] = {}

    @property
    def stems(self) -> dict[str, str]:
        return {os.path.splitext(old)[0]: os.path.splitext(new)[0] for old, new in self.files.items()}

    def add_file(self, file: FileChange) -> None:
        if file.new_filename != file.filename:
            self.files[os.path.basename(file.filename).lower()] = os.path.basename(file.new_filename)
        self.units |= {get_unit_name(old): files.get_unit_spelling(new) for old, new in files.get_renamed_units(file)}


def create_project_file_changes(
    context: AnalysisContext, file_changes: list[FileChange], full_names: Mapping[str, str]
) -> list[FileChange]:
    """Return the edits that follow from `file_changes`. `full_names` maps lower-case old names to new ones."""
    text_context = AnalysisContext(unit_provider=UnitProvider())
    all_renames = _Renames()
    renames_by_path: dict[str, _Renames] = {}
    views: dict[str, list[ProjectView]] = {}
    for file in filter(files.get_renamed_units, file_changes):
        all_renames.add_file(file)
        provider = file.unit.context.unit_provider
        if isinstance(provider, TreeProvider) and (owner := provider.get_source_view(file.filename)):
            raise_if_reasons(_check_exclusion(text_context, owner, file))
            for view in _select_naming_views(provider, owner, file):
                renames_by_path.setdefault(view.path, _Renames()).add_file(file)
                views.setdefault(view.path, []).append(view)
    edits: dict[str, list[TextEdit]] = {}
    for path, renames in renames_by_path.items():
        edits[path] = list(_iter_string_edits(text_context.get_from_file(path), renames))
        for view in views[path]:
            for list_path in _iter_list_files(view, _LIST_FILE_ATTRIBUTES):
                names = _LISTED_NAME.finditer(text_context.get_from_file(list_path).text)
                edits[list_path] = [
                    TextEdit(*name.span(), renames.files[name[0].lower()])
                    for name in names
                    if name[0].lower() in renames.files
                ]
    replaced_strings = {
        text_context.get_from_file(path).text[start:end].lower()
        for path, file_edits in edits.items()
        for start, end, _ in file_edits
    }
    raise_if_reasons(
        reason
        for path, renames in renames_by_path.items()
        for view in views[path]
        for reason in _check_computed_names(view, {*renames.files, *renames.stems, *renames.units} - replaced_strings)
    )
    for path in _collect_pragma_files(file_changes):
        tokens = get_tree(text_context.get_from_file(path)).tokens
        edits[path] = list(iter_pragma_name_edits(tokens, full_names, all_renames.files))
    return [
        ProjectFileChange(text_context.get_from_file(path), file_edits, context.unit_provider)
        for path, file_edits in edits.items()
    ]


def _collect_pragma_files(file_changes: list[FileChange]) -> list[str]:
    """Return the configuration pragma files of the editable sources of the contexts of `file_changes`."""
    providers = dict.fromkeys(file.unit.context.unit_provider for file in file_changes)
    return sorted(
        {
            path
            for provider in providers
            for source in provider.get_project_files()
            for path in provider.settings_for(source).config_pragma_files
        }
    )


def _select_naming_views(provider: TreeProvider, owner: ProjectView, file: FileChange) -> Iterator[ProjectView]:
    """Yield the editable projects in which the name of `file`, a source of `owner`, or of its unit denotes it."""
    name = os.path.basename(file.filename)
    declaring_views = {
        attribute.view
        for scope in owner.scopes.values()
        for values in scope.attributes.values()
        for attribute in values.values()
    }
    # The file may be excluded in such a project, but its name there still denotes that project's own file.
    rivals = {view for view in provider.get_views() if view is not owner and _has_file(view, name, file.filename)}
    for view in provider.get_views():
        if view is owner:
            yield view
        elif not view.is_read_only and view not in rivals:
            closure = compute_closure([view])
            is_shared = view in declaring_views or (view.qualifier == "abstract" and view in compute_closure([owner]))
            has_rival = any(
                view in compute_closure([rival]) if is_shared else rival in closure and view.is_aggregate
                for rival in rivals
            )
            if (is_shared or owner in closure) and not has_rival:
                yield view


def _has_file(view: ProjectView, name: str, renamed_path: str) -> bool:
    """Return whether a source directory of `view` has a file `name` other than `renamed_path`."""
    return any(
        name in file_names and not os.path.samefile(os.path.join(directory, name), renamed_path)
        for directory, (_, file_names) in collect_source_directories(view, DiagnosticCollector()).items()
        if os.path.exists(os.path.join(directory, name))
    )


def _iter_list_files(view: ProjectView, attributes: tuple[str, ...]) -> Iterator[str]:
    return (resolve_path(view.directory, name) for name in map(view.get_string, attributes) if name)


def _check_exclusion(text_context: AnalysisContext, owner: ProjectView, file: FileChange) -> Iterator[Reason]:
    name = os.path.basename(file.new_filename)
    excluded_names = [*owner.get_strings("excluded_source_files"), *owner.get_strings("locally_removed_files")]
    for path in _iter_list_files(owner, ("excluded_source_list_file",)):
        excluded_names += _LISTED_NAME.findall(text_context.get_from_file(path).text)
    if file.new_filename != file.filename and name in excluded_names:
        yield Reason(owner.path, 0, 0, f'the project excludes the new file name "{name}"')


def _iter_string_edits(file: AnalysisUnit, renames: _Renames) -> Iterator[TextEdit]:
    tokens = get_tree(file).tokens
    attribute, is_index = "", False
    for token in range(tokens.token_count):
        kind = tokens.kinds[token]
        if kind in (TokenKind.FOR, TokenKind.SEMICOLON):
            attribute, is_index = tokens.get_spelling(token + 1).lower() * (kind == TokenKind.FOR), True
        elif kind == TokenKind.USE:
            is_index = False
        elif kind == TokenKind.STRING:
            text = tokens.get_spelling(token)[1:-1].lower()
            new_text = renames.files.get(text)
            if attribute in (_UNIT_INDEXED_ATTRIBUTES if is_index else _UNIT_LIST_ATTRIBUTES):
                new_text = renames.units.get(text)
            elif attribute == _MAIN_ATTRIBUTES[is_index]:
                new_text = new_text or renames.stems.get(text)
            if new_text:
                yield TextEdit(tokens.starts[token] + 1, tokens.ends[token] - 1, new_text)


def _check_computed_names(view: ProjectView, names: set[str]) -> Iterator[Reason]:
    for attribute in ("main", "source_files", "interfaces", "library_interface"):
        for name in view.get_strings(attribute):
            if name.lower() in names:
                yield Reason(
                    view.path, 0, 0, f'{attribute.title()} contains "{name}", but not as an editable string literal'
                )
