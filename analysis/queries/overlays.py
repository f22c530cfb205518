"""Copies of a context: with edited text, to analyse a change before it is made, or for another process."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, override
from weakref import ref

from adalyze.analysis.context import AnalysisContext, ContextOptions, get_options, get_program, parse_text
from adalyze.analysis.sources import Source, create_buffer_source, create_unreadable_source
from adalyze.analysis.unit import AnalysisUnit, get_charset, get_rule, get_source
from adalyze.providers.naming import BODY, SPEC
from adalyze.syntax.enums import default_grammar_rule
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.target import TargetInformation


class ContextSnapshot(NamedTuple):
    """What a context was given, without the results. It is picklable if the provider and the handler are."""

    options: ContextOptions
    target: TargetInformation | None
    #: The filename, text and grammar rule of each unit that cannot be read from its file again.
    buffers: list[tuple[str, str, str]]
    #: The global configuration pragma file and the local ones by source, if they replace those of the project.
    config_pragmas: tuple[str | None, dict[str, str]] | None

    def create_context(self, parsed_units: Iterable[AnalysisUnit] = ()) -> AnalysisContext:
        """Return a new context. It takes the trees of `parsed_units` when it loads their files, and parses others."""
        context = _SuccessorContext(self.options, parsed_units)
        for filename, text, rule in self.buffers:
            context.get_from_buffer(filename, text, rule=rule)
        return self.apply_settings(context)

    def apply_settings(self, context: AnalysisContext) -> AnalysisContext:
        if self.target is not None:
            context.set_target_information(self.target)
        if self.config_pragmas is not None:
            global_file, local_files = self.config_pragmas
            load_unit = context.get_from_file
            context.set_config_pragmas_mapping(
                load_unit(global_file) if global_file else None,
                {load_unit(source): load_unit(pragma_file) for source, pragma_file in local_files.items()},
            )
        return context


class _SuccessorContext(AnalysisContext):
    def __init__(self, options: ContextOptions, parsed_units: Iterable[AnalysisUnit]) -> None:
        super().__init__(*options)
        self._parsed_files = {
            unit.filename: (get_source(unit), get_tree(unit).copy(unit.filename))
            for unit in parsed_units
            if get_rule(unit) == default_grammar_rule
        }

    @override
    def _read_unit(
        self, filename: str, unit: AnalysisUnit | None, buffer: str | bytes | None, charset: str | None, rule: str
    ) -> tuple[Source, Tree]:
        parsed_file = self._parsed_files.pop(filename, None)
        if parsed_file is not None and buffer is None and charset is None and rule == default_grammar_rule:
            return parsed_file
        return super()._read_unit(filename, unit, buffer, charset, rule)


def take_snapshot(context: AnalysisContext, with_buffers: bool = True) -> ContextSnapshot:
    buffers = [
        (unit.filename, unit.text, get_rule(unit))
        for unit in (context.units if with_buffers else ())
        if not get_source(unit).read_error and (unit.is_buffer or get_charset(unit) or unit.changed_on_disk())
    ]
    config_pragmas = None
    if context._config_pragmas is not None:
        global_unit, local_units = context._config_pragmas
        local_files = {source.filename: pragma_unit.filename for source, pragma_unit in local_units.items()}
        config_pragmas = global_unit.filename if global_unit else None, local_files
    return ContextSnapshot(get_options(context), context._target, buffers, config_pragmas)


class _OverlayContext(AnalysisContext):
    def __init__(self, base: AnalysisContext, trees: Mapping[str, Tree | None]) -> None:
        super().__init__(*get_options(base)._replace(event_handler=None))
        self._base = base
        self._trees = trees

    @override
    def _read_unit(
        self, filename: str, unit: AnalysisUnit | None, buffer: str | bytes | None, charset: str | None, rule: str
    ) -> tuple[Source, Tree]:
        base_unit = self._base.get_from_file(filename) if self._base.has_unit(filename) else None
        if unit is None and buffer is None:
            if filename in self._trees:
                tree = self._trees[filename]
                if tree is None:
                    return create_unreadable_source(f"{filename} is removed"), parse_text(self, filename, "")
                base_source = get_source(base_unit) if base_unit else None
                return create_buffer_source(tree.tokens.text, None, base_source), tree.copy(filename)
            if base_unit is not None:
                return get_source(base_unit), get_tree(base_unit).copy(base_unit.filename)
        return super()._read_unit(filename, unit, buffer, charset, rule)


def create_overlay(
    context: AnalysisContext,
    trees: Mapping[str, Tree | None],
    unit_files: Mapping[tuple[str, bool], str | None] = frozendict(),
) -> AnalysisContext:
    """Return a context like `context`, in which each file of `trees` has that tree, or does not exist for None.

    `unit_files` gives the file, or None, for each (lower-case unit name, is_body) that the provider would locate
    elsewhere. Units that `context` has loaded are not parsed again: their copies have the same rows.
    """
    overlay = _OverlayContext(context, trees)
    overlay._unit_table.overridden_files = {
        (name, BODY if is_body else SPEC): filename for (name, is_body), filename in unit_files.items()
    }
    for filename in dict.fromkeys([*trees, *(unit.filename for unit in context.units if unit.is_buffer)]):
        rule = get_rule(context.get_from_file(filename)) if context.has_unit(filename) else default_grammar_rule
        overlay.get_from_file(filename, rule=rule)
    return take_snapshot(context, with_buffers=False).apply_settings(overlay)


def parse_unit_text(unit: AnalysisUnit, text: str, filename: str | None = None) -> Tree:
    """Parse `text` with the grammar rule, preprocessor and tab stop of `unit`. The tree belongs to no unit."""
    tree = parse_text(unit.context, unit.filename, text, get_rule(unit))
    return tree if filename is None else tree.copy(filename)


@contextmanager
def substitute_text(unit: AnalysisUnit, text: str) -> Iterator[Tree]:
    """Yield a tree of `text` that resolves as `unit` would, using the results of its context. Other units ignore it."""
    tree = parse_unit_text(unit, text)
    tree.unit_reference = ref(unit)
    try:
        yield tree
    finally:
        get_program(unit.context).remove_tree(tree)
