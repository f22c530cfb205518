"""Runs the rules of the catalogue, which work on internal nodes, on one file."""

from adalyze.analysis.context import get_program
from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks import cascades, catalogue, legality, walk, warnings
from adalyze.checks.checker import Checker
from adalyze.checks.suppressions import Suppressions
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax.wrapping import get_tree


def run_default_rules(
    unit: AnalysisUnit, enabled_names: frozenset[str], suppressions: Suppressions
) -> tuple[list[SemanticDiagnostic], list[SemanticDiagnostic]]:
    """Return the errors and the warnings of `unit`. They can include rules that share a check with an enabled one."""
    errors: list[SemanticDiagnostic] = []
    if unit.root is None or enabled_names.isdisjoint(catalogue.DESCRIPTIONS):
        return errors, []
    tree, program = get_tree(unit), get_program(unit.context)
    checker = Checker(program.get_tables(tree))
    if not enabled_names.isdisjoint(catalogue.ERRORS):
        needs_resolution = any(name in enabled_names for name in catalogue.ERRORS if name != DiagnosticCode.SYNTAX)
        walk.run_legality_rules(checker, legality.get_rule_table(enabled_names), needs_resolution)
        with Query(program):
            errors = cascades.collect_independent_diagnostics(checker)
    if tree.diagnostics or checker.aborted_checks or enabled_names.isdisjoint(catalogue.WARNINGS):
        return errors, []
    try:
        with Query(program):
            return errors, warnings.collect_warnings(checker.tables, suppressions, enabled_names, checker.diagnostics)
    except PropertyEvaluationError:
        return errors, []  # A dependent unit has a cycle, which is reported when that unit is checked.
