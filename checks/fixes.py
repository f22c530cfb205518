"""Computes the edits of a finding's fix. They are not verified here: see autofix.py."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import attrs

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.queries.aspects import is_aspect_enabled
from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.entry import Query, get_node_program, get_tree_tables
from adalyze.analysis.queries.model import get_dotted_symbol, get_name_parts
from adalyze.analysis.queries.visibility import find_library_unit
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.findings import Edit, Finding, Fix
from adalyze.checks.rule_files import format_exception
from adalyze.checks.rules import RuleError, Violation
from adalyze.lexer.errors import PropertyError
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import RefactoringError
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax.node import Node
from adalyze.syntax.token import create_sloc_range
from adalyze.syntax.wrapping import get_tree, wrap


class FixSource(NamedTuple):
    """The origin of a Fix. If `is_recorded`, the function of `violation` records its edits in a Rewrite."""

    violation: Violation
    is_recorded: bool


class FixBuilder:
    """Creates fixes, and keeps their sources for as long as the trees are unchanged."""

    def __init__(self) -> None:
        self.sources: dict[Fix, FixSource] = {}

    def attach_fix(self, finding: Finding, unit: AnalysisUnit, violation: Violation | None) -> Finding:
        """Return `finding` with the fix of `violation`, if it has one that changes something."""
        if violation is None or violation.fix is None:
            return finding
        rewrite = unit.context.rewrite()
        try:
            result = violation.fix(rewrite)
            edits_by_file: Mapping[str, Iterable[TextEdit]]
            if isinstance(result, Change):
                edits_by_file = {} if result.file_renames else result.edits
            else:
                edits_by_file = rewrite.compute_edits() if result is None else {unit.filename: result}
            edits = tuple(_convert_edits(unit.context, edits_by_file))
        except RefactoringError, PropertyError:
            return finding
        except Exception as error:
            location = f"{unit.filename}:{finding.sloc_range.start}"
            raise RuleError(
                f'{location}: the fix of the rule "{finding.rule}" raised {format_exception(error)}'
            ) from error
        if not edits:
            return finding
        fix = Fix(violation.fix_title or f"Fix {finding.rule}", edits, violation.is_unsafe)
        self.sources[fix] = FixSource(violation, result is None)
        return attrs.evolve(finding, fix=fix)


def _convert_edits(context: AnalysisContext, edits_by_file: Mapping[str, Iterable[TextEdit]]) -> Iterator[Edit]:
    for filename, text_edits in edits_by_file.items():
        tokens = get_tree(context.get_from_file(filename)).tokens
        for start, end, text in sorted(text_edits, key=lambda edit: edit[:2]):
            if not 0 <= start <= end <= len(tokens.text):
                raise ValueError(f"the edit from {start} to {end} is outside {filename}")
            if tokens.text[start:end] != text:
                yield Edit(filename, create_sloc_range(tokens, start, end), start, end, str(text))


def find_clause_removal(warning: SemanticDiagnostic) -> Violation | None:
    """Return the fix that removes an unused clause, with the use clauses that depend on it; None for other warnings."""
    if warning.code not in (DiagnosticCode.UNUSED_WITH, DiagnosticCode.UNUSED_USE):
        return None
    names = [wrap(node) for node in (warning.node, *(node for node, _ in warning.notes))]

    def remove_names(rewrite: Rewrite) -> None:
        for name in names:
            rewrite.remove(name)

    is_unsafe = warning.code == DiagnosticCode.UNUSED_WITH and _may_have_elaboration_effects(warning.node)
    title = f'Remove "{warning.node.text}" from the clause'
    return Violation(names[0], warning.message, remove_names, fix_title=title, is_unsafe=is_unsafe)


def _may_have_elaboration_effects(withed_name: Node) -> bool:
    """Return whether `withed_name` mentions a unit that is neither predefined nor preelaborated (RM 10.2.1(11))."""
    runtime = withed_name.tree.unit.context.unit_provider.runtime
    with Query(get_node_program(withed_name)):
        for part in get_name_parts(withed_name):
            entity = find_library_unit(get_dotted_symbol(part), get_tree_tables(withed_name))
            if entity is None or not (
                runtime.contains_file(entity.decl.tree.filename)
                or is_aspect_enabled(entity, "pure")
                or is_aspect_enabled(entity, "preelaborate")
            ):
                return True
    return False
