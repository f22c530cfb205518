"""`AnalysisContext`: the set of units that are analysed together."""

import os
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast
lazy from collections.abc import MutableMapping
lazy from weakref import WeakValueDictionary

from adalyze.analysis import sources
from adalyze.analysis.events import EventHandler
from adalyze.analysis.sources import Source
from adalyze.analysis.unit import AnalysisUnit, get_source
from adalyze.analysis.unit_table import STANDARD_FILE, UnitTable
from adalyze.lexer.scanner import scan_text
from adalyze.providers.base import AnalysisUnitKind, UnitProvider, is_unit_name, normalize_unit_name
from adalyze.providers.naming import BODY, SPEC, NamingConventionProvider
from adalyze.syntax.enums import GrammarRule, default_grammar_rule
from adalyze.syntax.parsing import parse_tokens
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import SharedState, drop_stale_rebindings, get_tree, wrap
lazy from adalyze.analysis.graph.binding_graph import BindingGraph
lazy from adalyze.analysis.qualified_lookup import find_defining_names
lazy from adalyze.analysis.queries.incremental.results import clear_cached_results, replace_tree
lazy from adalyze.analysis.queries.layout.attributes import evaluate_layout_attribute
lazy from adalyze.analysis.queries.model import Program, generate_standard_text
lazy from adalyze.analysis.target import TargetInformation
lazy from adalyze.lexer.preprocessor import Preprocessor
lazy from adalyze.providers.file_reader import FileReader
lazy from adalyze.syntax.nodes import DefiningName

if TYPE_CHECKING:
    from adalyze.rewriting.rewrite import Rewrite


class ContextOptions(NamedTuple):
    """The arguments of AnalysisContext."""

    charset: str | None
    file_reader: FileReader | None
    unit_provider: UnitProvider
    event_handler: EventHandler | None
    with_trivia: bool
    tab_stop: int


class AnalysisContext:
    """Owns a set of units, and loads more on demand. Use one context from one thread at a time.

    Without `charset`, a file is decoded with its project's charset, or else with the detected one: UTF-8, UTF-16 or
    Latin-1. Without `unit_provider`, units are looked up under GNAT's file names in the current directory.
    `with_trivia=False` drops comments and white space. `tab_stop` is the width of a tab in columns.
    """

    def __init__(
        self,
        charset: str | None = None,
        file_reader: FileReader | None = None,
        unit_provider: UnitProvider | None = None,
        event_handler: EventHandler | None = None,
        with_trivia: bool = True,
        tab_stop: int = 8,
    ) -> None:
        if not isinstance(tab_stop, int) or tab_stop < 1:
            raise ValueError(f"Invalid tab_stop (positive integer expected): {tab_stop!r}")
        if not isinstance(unit_provider, UnitProvider | None):
            raise TypeError(f"unit_provider must be a UnitProvider, not {type(unit_provider).__name__}")
        self._charset = charset
        self._file_reader = file_reader
        self._provider = NamingConventionProvider() if unit_provider is None else unit_provider
        self._event_handler = EventHandler() if event_handler is None else event_handler
        self._with_trivia = bool(with_trivia)
        self._tab_stop = tab_stop
        self._unit_table = UnitTable(self._provider, self._clear_cached_results)
        self._shared_state = SharedState()
        self._standard: AnalysisUnit | None = None
        self._target: TargetInformation | None = None
        self._config_pragmas: tuple[AnalysisUnit | None, dict[AnalysisUnit, AnalysisUnit]] | None = None
        # For each unit that the resolver requested, the file that was located, or None.
        self._located_files: dict[tuple[str, AnalysisUnitKind], str | None] = {}
        #: Incremented whenever a query result may have changed, so that caches can detect that they are stale.
        self._version = 0

    @property
    def unit_provider(self) -> UnitProvider:
        """The provider that maps unit names to files for this context."""
        return self._provider

    @property
    def units(self) -> list[AnalysisUnit]:
        """The units loaded so far, in load order, excluding Standard."""
        return list(self._unit_table)

    @cached_property
    def binding_graph(self) -> BindingGraph:
        """The graph of definitions, references, types and calls. It is computed on demand and reflects reloads."""

        return BindingGraph(self)

    def has_unit(self, filename: str | os.PathLike[str]) -> bool:
        """Whether `filename`, or an equivalent path, has been loaded."""
        return self._unit_table.get(os.fsdecode(filename)) is not None

    def get_from_file(
        self,
        filename: str | os.PathLike[str],
        charset: str | None = None,
        reparse: bool = False,
        rule: GrammarRule | str = default_grammar_rule,
    ) -> AnalysisUnit:
        """The unit for `filename`. The file is read if it is not loaded yet or `reparse` is true.

        A missing file, undecodable bytes and syntax errors are reported as the unit's diagnostics, not as exceptions.
        """
        filename = os.fsdecode(filename)
        unit = self._standard if filename == STANDARD_FILE else self._unit_table.get(filename)
        if unit is None or reparse:
            unit = self._parse_unit(filename, unit, None, charset, rule)
        if self._shared_state.program is not None:
            self._program.record_inspection(get_tree(unit))
        return unit

    def get_from_buffer(
        self,
        filename: str | os.PathLike[str],
        buffer: str | bytes,
        charset: str | None = None,
        reparse: bool = False,
        rule: GrammarRule | str = default_grammar_rule,
    ) -> AnalysisUnit:
        """The unit for `filename`, parsed from `buffer` regardless of `reparse`. The file need not exist."""
        if buffer is None:
            raise TypeError("buffer must be a str or bytes, not None")
        filename = os.fsdecode(filename)
        return self._parse_unit(filename, self._unit_table.get(filename), buffer, charset, rule)

    def get_from_provider(
        self, name: str, kind: AnalysisUnitKind | str, charset: str | None = None, reparse: bool = False
    ) -> AnalysisUnit:
        """The unit that contains the spec or body (`kind`) of the Ada unit `name`, or an empty unit with a diagnostic.

        `name` is case-insensitive. Raises InvalidUnitNameError.
        """
        name, kind = normalize_unit_name(name), AnalysisUnitKind(kind)
        if name == "standard" and kind == SPEC:
            return self._get_standard_unit()
        if reparse:
            self._unit_table.refresh_provider()
        if filename := self._unit_table.locate_unit(name, kind):
            return self.get_from_file(filename, charset, reparse)
        filename = self._unit_table.get_expected_file(name, kind)
        if not os.path.lexists(filename):
            return self.get_from_file(filename, charset, reparse)
        # That file is not among the provider's sources, so it must not be loaded as this unit.
        source = sources.create_unreadable_source(f"Could not find the {'body' if kind == BODY else 'spec'} of {name}")
        return AnalysisUnit(self, parse_tokens(scan_text(""), filename), source, None, default_grammar_rule)

    def project_units(self) -> Iterator[AnalysisUnit]:
        """The project's units, sorted by path and loaded lazily. Externally built libraries are excluded."""
        return map(self.get_from_file, self._unit_table.get_project_files())

    def find_by_name(self, qualified_name: str) -> list[DefiningName]:
        """The defining names that match `qualified_name`, such as "Shapes.Area": every overload and every part.

        The match is case-insensitive and follows lexical nesting, not instances or renamings.
        """

        return [cast("DefiningName", wrap(name)) for name in find_defining_names(self, qualified_name)]

    if TYPE_CHECKING:

        def rewrite(self) -> Rewrite:
            """A new Rewrite, which collects edits to this context's units and combines them into one Change."""

    def refresh(self) -> list[AnalysisUnit]:
        """Synchronize with files that were changed, created or deleted on disk. Returns the reloaded units.

        A unit that was parsed from a buffer keeps its text.
        """
        self._unit_table.refresh_provider()
        changed_units = [unit for unit in self.units if not unit.is_buffer and unit.changed_on_disk()]
        self._validate_located_files()
        for unit in changed_units:
            unit.reparse()
        return changed_units

    def discard_errors_in_populate_lexical_env(self, discard: bool) -> None:
        """A no-op for compatibility with Libadalang: building scopes never fails."""

    def set_config_pragmas_mapping(
        self,
        global_pragmas: AnalysisUnit | None = None,
        local_pragmas: Mapping[AnalysisUnit, AnalysisUnit] | None = None,
    ) -> None:
        """Replace the project's configuration pragmas: `global_pragmas` for all units, `local_pragmas` per unit."""
        pragmas_by_unit = dict(local_pragmas or {})
        for unit in (
            *([] if global_pragmas is None else [global_pragmas]),
            *pragmas_by_unit,
            *pragmas_by_unit.values(),
        ):
            if not isinstance(unit, AnalysisUnit):
                raise TypeError(f"global_pragmas and local_pragmas take AnalysisUnits, not {type(unit).__name__}")
            if unit.context is not self:
                raise ValueError(f"{unit!r} belongs to another context")
        self._config_pragmas = global_pragmas, pragmas_by_unit
        self._invalidate_analysis()

    def config_pragma_units(self, unit: AnalysisUnit) -> list[AnalysisUnit]:
        """The configuration pragma files that apply to `unit`: the global one first, then the local ones."""
        if self._config_pragmas is None:
            return [self.get_from_file(file) for file in self._provider.settings_for(unit.filename).config_pragma_files]
        global_pragmas, pragmas_by_unit = self._config_pragmas
        return [pragmas for pragmas in (global_pragmas, pragmas_by_unit.get(unit)) if pragmas is not None]

    def set_target_information(self, target_info: TargetInformation) -> None:
        """Use the type sizes of `target_info` in package Standard. Nodes of the previous Standard become stale."""
        self._target = target_info
        self._invalidate_analysis()
        if self._standard is not None:
            self._standard.reparse()

    @property
    def _program(self) -> Program:
        if self._shared_state.program is None:
            program = self._shared_state.program = Program(self._load_tree, self._invalidate_analysis)
            program.get_configuration = lambda tree: list(map(get_tree, self.config_pragma_units(tree.unit)))
            program.allows_all_extensions = lambda tree: (
                self._provider.settings_for(tree.filename).allows_all_extensions
            )
            program.evaluate_layout_attribute = lambda attribute: evaluate_layout_attribute(attribute)
        return cast("Program", self._shared_state.program)

    @cached_property
    def _synthetic_nodes(self) -> MutableMapping[Hashable, Any]:
        return WeakValueDictionary()

    def _invalidate_analysis(self) -> None:
        """Discard all cached semantic results. Nodes stay valid."""
        self._version += 1
        self._located_files.clear()
        self._shared_state.program = None

    def _validate_located_files(self) -> None:
        """Invalidate the analysis if a unit that the resolver requested now maps to a different file."""
        if any(self._unit_table.locate_unit(*request) != filename for request, filename in self._located_files.items()):
            self._invalidate_analysis()

    def _clear_cached_results(self) -> None:
        if self._shared_state.program is not None:
            clear_cached_results(self._program)

    def _get_standard_unit(self) -> AnalysisUnit:
        return self._standard or self._parse_unit(STANDARD_FILE, None, None, None, default_grammar_rule, on_demand=True)

    def _create_standard_source(self) -> Source:
        if self._target is None and (file := self._provider.runtime.target_properties_file):
            self._target = TargetInformation(file)
        return sources.create_buffer_source(
            generate_standard_text(self._target.figures if self._target else {}), None, None
        )

    def _load_tree(self, name: str, is_body: bool, requester: Tree | None, required: bool) -> Tree | None:
        """Return the tree of the unit `name`, or None. This is the resolver's unit loader callback."""
        if name == "standard" and not is_body:
            return get_tree(self._get_standard_unit())
        if not is_unit_name(name):
            return None
        kind = BODY if is_body else SPEC
        filename = self._located_files[name, kind] = self._unit_table.locate_unit(name, kind)
        tree = None
        if filename:
            unit = self._unit_table.get(filename) or self._parse_unit(
                filename, None, None, None, default_grammar_rule, True
            )
            tree = None if get_source(unit).read_error else get_tree(unit)
        if type(self._event_handler) is not EventHandler:
            requesting_unit = requester.unit if requester else self._get_standard_unit()
            filename = filename or self._unit_table.get_expected_file(name, kind)
            self._event_handler.unit_requested_callback(self, filename, requesting_unit, tree is not None, required)
        return tree

    def _read_unit(
        self, filename: str, unit: AnalysisUnit | None, buffer: str | bytes | None, charset: str | None, rule: str
    ) -> tuple[Source, Tree]:
        if filename == STANDARD_FILE:
            source = self._create_standard_source()
        else:
            settings = self._provider.settings_for(filename)
            charset = charset or self._charset or settings.charset
            if buffer is None:
                source = sources.read_source_file(filename, charset, settings.generated_text)
            else:
                source = sources.create_buffer_source(buffer, charset, get_source(unit) if unit else None)
        return source, parse_text(self, filename, source.decoded.text, rule)

    def _parse_unit(
        self,
        filename: str,
        unit: AnalysisUnit | None,
        buffer: str | bytes | None,
        charset: str | None,
        rule: str,
        on_demand: bool = False,
    ) -> AnalysisUnit:
        """Create a unit, or replace the tree of `unit`. No state changes until the new tree is complete."""
        rule = GrammarRule(rule)
        charset = charset or (unit._charset if unit else None)
        is_standard = filename == STANDARD_FILE
        if not is_standard:
            filename = unit.filename if unit else self._unit_table.get_absolute_path(filename)
        source, tree = self._read_unit(filename, unit, buffer, charset, rule)
        reparsed = unit is not None
        try:
            if unit is None:
                unit = AnalysisUnit(self, tree, source, charset, rule)
                if is_standard:
                    self._standard = unit
                else:
                    self._unit_table.add(unit)
                if not on_demand:
                    self._propagate_parse(unit, None)
            else:
                old_tree = None if get_source(unit).read_error else get_tree(unit)
                unit._replace_contents(tree, source, charset, rule)
                self._propagate_parse(unit, old_tree)
                for loaded_unit in self._unit_table:
                    drop_stale_rebindings(loaded_unit)
        except BaseException:
            self._invalidate_analysis()
            raise
        self._event_handler.unit_parsed_callback(self, unit, reparsed)
        return unit

    def _propagate_parse(self, unit: AnalysisUnit, old_tree: Tree | None) -> None:
        """Notify the unit table and the resolver of a parse that the resolver did not request."""
        self._version += 1
        if self._unit_table.record_parse(unit, existed=old_tree is not None):
            self._validate_located_files()
        if (old_tree is None and unit.is_buffer) or (old_tree is not None and get_source(unit).read_error):
            self._clear_cached_results()
        if self._shared_state.program is not None and (old_tree is not None or not get_source(unit).read_error):
            replace_tree(self._program, old_tree, get_tree(unit))


def get_program(context: AnalysisContext) -> Program:
    return context._program


def get_unit_table(context: AnalysisContext) -> UnitTable:
    return context._unit_table


def get_options(context: AnalysisContext) -> ContextOptions:
    return ContextOptions(
        context._charset,
        context._file_reader,
        context._provider,
        context._event_handler,
        context._with_trivia,
        context._tab_stop,
    )


def get_version(context: AnalysisContext) -> int:
    """Return a number that increases whenever the result of a query may have changed."""
    return context._version


def get_synthetic_nodes(context: AnalysisContext) -> MutableMapping[Hashable, Any]:
    return context._synthetic_nodes


def get_standard_unit(context: AnalysisContext) -> AnalysisUnit:
    return context._get_standard_unit()


def find_preprocessor(context: AnalysisContext, filename: str) -> Preprocessor | None:
    if filename == STANDARD_FILE:
        return None
    reader = context._file_reader
    return reader.preprocessor_for(filename) if reader else context._provider.settings_for(filename).preprocessor


def parse_text(context: AnalysisContext, filename: str, text: str, rule: str = default_grammar_rule) -> Tree:
    """Parse `text` as `context` would parse the file `filename`."""
    preprocessor = find_preprocessor(context, filename)
    tokens = (preprocessor.scan_text if preprocessor else scan_text)(text, context._with_trivia, context._tab_stop)
    return parse_tokens(tokens, filename, rule.removesuffix("_rule"))


def refresh_unit_locations(context: AnalysisContext) -> None:
    """Have the provider search for its files again, after files were created, moved or deleted."""
    context._unit_table.refresh_provider()
    context._validate_located_files()


def get_target(context: AnalysisContext) -> TargetInformation | None:
    return context._target
