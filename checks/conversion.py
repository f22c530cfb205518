"""Converts diagnostics, reports of rules and failures, which refer to nodes, to findings."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final

import attrs

from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks import catalogue
from adalyze.checks.dispatch import RuleReport
from adalyze.checks.findings import Finding, Note, Severity, Suggestion, SuggestionKind
from adalyze.checks.rule_failures import RuleFailure
from adalyze.checks.suppressions import Suppressions
from adalyze.lexer.errors import PropertyError
from adalyze.lexer.positions import SlocRange
from adalyze.syntax import node_classes
from adalyze.syntax.node import Node
from adalyze.syntax.token import create_sloc_range
from adalyze.syntax.wrapping import get_tree, unwrap, wrap

if TYPE_CHECKING:
    from adalyze.checks.fixes import FixBuilder
    from adalyze.checks.lint.gnatcheck.exemptions import Exemptions

MAX_SOURCE_LINE_LENGTH: Final = 400


def create_finding(
    unit: AnalysisUnit,
    sloc_range: SlocRange,
    severity: Severity,
    rule: str,
    message: str,
    notes: tuple[Note, ...] = (),
) -> Finding:
    tree = get_tree(unit)
    line_number: int = sloc_range.start.line
    line = ""
    if line_number > 0:
        start = tree.tokens.get_offset(line_number, 1)
        line = tree.tokens.text[start : min(tree.tokens.get_offset(line_number + 1, 1), start + MAX_SOURCE_LINE_LENGTH)]
    return Finding(tree.filename, sloc_range, severity, rule, message, (), notes, line.rstrip("\r\n"))


def convert_diagnostic(unit: AnalysisUnit, diagnostic: SemanticDiagnostic, severity: Severity) -> Finding:
    tokens, token_index = get_tree(unit).tokens, diagnostic.token_index
    if token_index < 0:
        sloc_range = _get_sloc_range(diagnostic.node)
    else:
        sloc_range = create_sloc_range(tokens, tokens.starts[token_index], tokens.ends[token_index])
    notes = tuple(Note(node.tree.filename, _get_sloc_range(node), message) for node, message in diagnostic.notes)
    finding = create_finding(unit, sloc_range, severity, diagnostic.code.value, diagnostic.message, notes)
    if not diagnostic.suggestions and not diagnostic.cause:
        return finding
    suggestions = tuple(
        Suggestion(
            SuggestionKind(edit.kind), edit.name, create_sloc_range(tokens, edit.start, edit.end), edit.replacement
        )
        for edit in diagnostic.suggestions
    )
    # A misspelt name is a separate mistake in each file.
    is_shared = diagnostic.cause[:1] in ((DiagnosticCode.MISSING_UNIT,), (DiagnosticCode.CYCLE,)) and not suggestions
    return attrs.evolve(finding, suggestions=suggestions, cause=" ".join(map(str, diagnostic.cause)) * is_shared)


def _get_sloc_range(node: Node) -> SlocRange:
    return create_sloc_range(node.tree.tokens, *node.span)


def convert_reports(
    unit: AnalysisUnit,
    reports: list[RuleReport],
    suppressions: Suppressions,
    exemptions: Exemptions,
    fix_builder: FixBuilder | None,
) -> list[Finding]:
    """Return a finding for each of `reports` that no pragma or GNATcheck exemption suppresses."""
    findings: list[Finding] = []
    tokens = get_tree(unit).tokens
    has_exemptions = bool(exemptions.sections)
    for report in reports:
        rule, violation, sloc_range = report.rule, report.violation, report.sloc_range
        start = sloc_range.start
        tag = "" if violation is None else violation.tag
        if rule.language and (rule.language == "SPARK") != _is_spark_code(unit, sloc_range):
            continue
        if has_exemptions and exemptions.exempt_violation(rule.name, rule.instance.name, tag, start):
            continue
        if rule.is_bug_finder and suppressions.are_warnings_off(tokens.get_offset(start.line, start.column), rule.name):
            continue
        notes: tuple[Note, ...] = ()
        if violation is not None and violation.notes:
            notes = tuple([Note(node.unit.filename, node.sloc_range, message) for node, message in violation.notes])
        finding = create_finding(unit, sloc_range, rule.severity, rule.name, report.message, notes)
        findings.append(finding if fix_builder is None else fix_builder.attach_fix(finding, unit, violation))
    return findings


def _is_spark_code(unit: AnalysisUnit, sloc_range: SlocRange) -> bool:
    root = unit.root
    if root is None:
        return False
    node = root.lookup(sloc_range.start) or root
    # A context clause or a comment belongs to the library item.
    if not find_enclosing(unwrap(node), node_classes.BASIC_DECL).is_present:
        node = wrap(next(iter(unwrap(root).find_descendants(node_classes.BASIC_DECL)), unwrap(root)))
    try:
        return node.p_has_spark_mode_on
    except PropertyError:
        return False


def sort_findings(findings: list[Finding]) -> list[Finding]:
    """Return `findings` without duplicates, by start. The sort is stable."""
    findings_by_start: dict[int, list[Finding]] = {}
    for finding in findings:
        start = finding.sloc_range.start
        line: int = start.line
        column: int = start.column
        findings_by_start.setdefault(line << 32 | column, []).append(finding)
    result: list[Finding] = []
    for key in sorted(findings_by_start):
        group = findings_by_start[key]
        # Hashing a finding is slow, and only findings of one rule can be equal.
        has_repeated_rule = len(group) > 1 and len({finding.rule for finding in group}) < len(group)
        result.extend(dict.fromkeys(group) if has_repeated_rule else group)
    return result


def convert_failures(unit: AnalysisUnit, failures: Sequence[RuleFailure]) -> Iterator[Finding]:
    """Yield one finding for each rule that has `failures`. Its other failures are notes."""
    failures_by_rule: dict[str, list[RuleFailure]] = {}
    for failure in failures:
        failures_by_rule.setdefault(failure.instance.rule.name, []).append(failure)
    for name, (first, *others) in failures_by_rule.items():
        message = f'the rule "{name}" could not check this: {first.reason}'
        notes = tuple(Note(unit.filename, failure.sloc_range, f"nor this: {failure.reason}") for failure in others)
        yield create_finding(unit, first.sloc_range, Severity.warning, catalogue.RULE_FAILURE, message, notes)
