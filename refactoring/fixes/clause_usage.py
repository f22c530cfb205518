"""The with and use clauses that can be removed, including those that only other removable clauses need."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import adalyze as ada
from adalyze.refactoring.fixes.common import find_enclosing_nodes, find_missing_body

_UNUSED_CLAUSE_RULES = ["unused-with", "unused-use"]


def is_clause_name(name: ada.AdaNode) -> bool:
    parent = name.parent
    return isinstance(parent, ada.NameList) and isinstance(parent.parent, ada.WithClause | ada.UseClause)


def iter_unused_clause_names(context: ada.AnalysisContext, files: Iterable[str]) -> Iterator[list[ada.AdaNode]]:
    """Yield each clause name in `files` that `check` reports as unused, then the use clause names that need it."""
    units = map(context.get_from_file, files)
    for finding in ada.check(units, configured=False, disable=["warnings"], enable=_UNUSED_CLAUSE_RULES):
        if finding.rule in _UNUSED_CLAUSE_RULES:
            starts = (finding.sloc_range.start, *(note.sloc_range.start for note in finding.notes))
            yield [name for start in starts if (name := _find_clause_name(context, finding.filename, start))]


def _find_clause_name(context: ada.AnalysisContext, file: str, sloc: ada.Sloc) -> ada.AdaNode | None:
    return next(filter(is_clause_name, find_enclosing_nodes(context.get_from_file(file), sloc)), None)


def _find_missing_dependent_body(unit: ada.CompilationUnit | None) -> ada.AdaNode | None:
    return next(filter(None, map(find_missing_body, unit.p_clause_scope_units if unit else ())), None)


class ClauseRemoval:
    """Searches `files` for the unused clause names that satisfy `is_candidate`, until none remains.

    `create_change(names)` returns the change in whose result they are searched: one that removes `names`.
    """

    def __init__(
        self,
        context: ada.AnalysisContext,
        files: list[str],
        is_candidate: Callable[[ada.AdaNode], bool],
        create_change: Callable[[list[ada.AdaNode]], ada.Change],
    ) -> None:
        self._context = context
        self._effects = ada.ElaborationEffects(context)
        self._find_file_refusal = cache(ada.ProjectSources(context).find_refusal)
        self._find_missing_body = cache(_find_missing_dependent_body)
        #: The names that can be removed.
        self.names: list[ada.AdaNode] = []
        #: The reason for each unused candidate that must stay.
        self.kept: dict[ada.AdaNode, ada.Reason] = {}
        while True:
            #: The result of `create_change` for `names`.
            self.change = create_change(self.names)
            previous_count = len(self.names)
            self._add_names(list(self._iter_original_names(files)), is_candidate)
            if len(self.names) == previous_count:
                break

    def _iter_original_names(self, files: list[str]) -> Iterator[list[ada.AdaNode]]:
        """Yield the groups of `iter_unused_clause_names` in the result of the change, without inserted names."""
        preview = ada.ChangePreview(self._context, self.change)
        for new_names in iter_unused_clause_names(preview.context, files):
            names = []
            for new_name in new_names:
                file = new_name.unit.filename
                name = _find_clause_name(self._context, file, preview.map_to_original(file, new_name.sloc_range.start))
                if name and name.text == new_name.text:
                    names.append(name)
            if names:
                yield names

    def _add_names(self, groups: list[list[ada.AdaNode]], is_candidate: Callable[[ada.AdaNode], bool]) -> None:
        candidates = [name for group in groups for name in group if name not in self.kept and is_candidate(name)]
        unused_names = frozenset((*self.names, *candidates))
        for name in candidates:
            if cause := self._find_cause_to_keep(name, unused_names):
                self.kept[name] = ada.create_reason(name, cause)
        removable_names = set(candidates) - self.kept.keys()
        for group in groups:
            # A use clause cannot outlive the with clause that it needs, even if it is not a candidate itself.
            self.names += (name for name in group if not removable_names.isdisjoint((group[0], name)))

    def _find_cause_to_keep(self, name: ada.AdaNode, unused_names: frozenset[ada.AdaNode]) -> str | None:
        if refusal := self._find_file_refusal(name.unit):
            return f"kept: this file {refusal.message}"
        if declaration := self._find_missing_body(name.p_enclosing_compilation_unit):
            return f"kept: the body for {declaration.full_sloc_image.rstrip(': ')} is not among the sources"
        effect = self._effects.find_lost_effect(name, unused_names)
        return f"kept for an elaboration side effect: {effect}" if effect else None
