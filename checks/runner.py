"""The implementation of `adalyze.check`: selects rules, runs them and converts their diagnostics to findings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import attrs

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks import catalogue
from adalyze.checks.configuration import select_rules
from adalyze.checks.conversion import (
    convert_diagnostic,
    convert_failures,
    convert_reports,
    create_finding,
    sort_findings,
)
from adalyze.checks.default_rules import run_default_rules
from adalyze.checks.dispatch import Dispatcher
from adalyze.checks.findings import Finding, Note, Severity
from adalyze.checks.result_cache import get_cached_findings
from adalyze.checks.rule_failures import RuleFailure
from adalyze.checks.rules import Rule, RuleRun
from adalyze.checks.selection import RuleSetting, Selection
from adalyze.checks.suppressions import Suppressions
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.checks.fixes import FixBuilder, find_clause_removal
lazy from adalyze.checks.lint.gnatcheck.exemptions import Exemptions
lazy from adalyze.checks.unused_suppressions import find_unused_exemptions, find_unused_suppressions

_OTHER_USE_NOTE = "the unit is also needed here"


type Subject = AnalysisContext | AnalysisUnit | Iterable[AnalysisUnit]


def check(
    subject: AnalysisContext | AnalysisUnit | Iterable[AnalysisUnit],
    *,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    rules: Iterable[Rule] = (),
    parameters: Mapping[str, Mapping[str, object]] | None = None,
    configured: bool = True,
    fixes: bool = False,
) -> list[Finding]:
    """Return the errors and warnings in `subject`, by file and location: a unit, several units, or a context's project.

    The default rules run, with the changes of the project's configuration unless `configured` is false. `enable` and
    `disable` contain names of rules or groups. `rules` contains additional rules, created with the `rule` decorator.
    `parameters` enables rules by name, with the values of their parameters. If `fixes` is true, each finding that can
    be fixed has a `fix`. Raises RuleError for an unknown name or an invalid parameter.
    """
    units = get_subject_units(subject)
    settings = [RuleSetting(name, values) for name, values in (parameters or {}).items()]
    project = units[0].context.unit_provider.project if units and configured else None
    selection = select_rules(project, enable, disable, list(rules), settings)
    dispatcher = Dispatcher(selection.instances, RuleRun(lambda: units))
    return list(merge_findings(check_unit(unit, selection, dispatcher, fixes) for unit in units))


def get_subject_units(subject: Subject) -> list[AnalysisUnit]:
    if isinstance(subject, AnalysisContext):
        buffer_units = [unit for unit in subject.units if unit.is_buffer]
        return sorted({*subject.project_units(), *buffer_units}) or [
            unit for unit in subject.units if not subject.unit_provider.runtime.contains_file(unit.filename)
        ]
    return [subject] if isinstance(subject, AnalysisUnit) else list(subject)


def merge_findings(findings_by_unit: Iterable[list[Finding]]) -> Iterator[Finding]:
    """Yield the findings of `findings_by_unit` in order, with only the first of those that have one cause.

    The other uses of a missing unit become its notes, so nothing after a missing unit is yielded before the end.
    """
    pending: list[Finding] = []
    notes_by_cause: dict[str, list[Note]] = {}
    for finding in chain.from_iterable(findings_by_unit):
        if finding.cause in notes_by_cause:
            if finding.rule == DiagnosticCode.MISSING_UNIT:
                notes_by_cause[finding.cause] += [
                    Note(finding.filename, finding.sloc_range, _OTHER_USE_NOTE),
                    *finding.notes,
                ]
            continue
        if finding.cause:
            notes_by_cause[finding.cause] = []
        if pending or finding.rule == DiagnosticCode.MISSING_UNIT:
            pending.append(finding)
        else:
            yield finding
    for finding in pending:
        notes = notes_by_cause.get(finding.cause)
        yield attrs.evolve(finding, notes=(*finding.notes, *notes)) if notes else finding


class CheckJob:
    """Checks the units of `files`, one in each call. It can be sent to a worker process."""

    def __init__(self, selection: Selection, files: Sequence[str]) -> None:
        self.selection = selection
        self.files = files
        self._context: AnalysisContext | None = None
        self._dispatcher: Dispatcher | None = None

    def __call__(self, unit: AnalysisUnit) -> list[Finding]:
        if self._dispatcher is None or unit.context is not self._context:  # A long run replaces its context.
            self._context = unit.context
            load_unit = unit.context.get_from_file
            self._dispatcher = Dispatcher(self.selection.instances, RuleRun(lambda: map(load_unit, self.files)))
        return check_unit(unit, self.selection, self._dispatcher)

    @property
    def needs_all_units(self) -> bool:
        """Whether a rule looks at all checked units, so that they must stay in one context."""
        return any(instance.rule.run_keyword for instance in self.selection.instances)

    def __reduce__(self) -> tuple[Any, ...]:
        return CheckJob, (self.selection, self.files if self.needs_all_units else ())


def check_unit(
    unit: AnalysisUnit, selection: Selection, dispatcher: Dispatcher, with_fixes: bool = False
) -> list[Finding]:
    """Return the findings of `unit`, by location. They depend only on the arguments and on the sources."""
    compute = partial(compute_findings, unit, selection, dispatcher, FixBuilder() if with_fixes else None)
    if selection.cache_key is None or selection.instances:
        return compute()
    return get_cached_findings(unit, f"{selection.cache_key} {with_fixes}", compute)


def compute_findings(
    unit: AnalysisUnit, selection: Selection, dispatcher: Dispatcher, fix_builder: FixBuilder | None
) -> list[Finding]:
    names = selection.get_names(unit.filename)
    if not names:
        return []
    suppressions = Suppressions(get_tree(unit))
    errors, warnings = run_default_rules(unit, names, suppressions)
    findings = [
        create_finding(unit, reported.sloc_range, Severity.error, DiagnosticCode.SYNTAX.value, reported.message)
        for reported in unit.diagnostics
    ]
    findings += [convert_diagnostic(unit, error, Severity.error) for error in errors]
    has_errors = bool(findings)
    for warning in warnings:
        finding = convert_diagnostic(unit, warning, Severity.warning)
        findings.append(fix_builder.attach_fix(finding, unit, find_clause_removal(warning)) if fix_builder else finding)
    failures: list[RuleFailure] = []
    reports_suppressions = catalogue.UNUSED_SUPPRESSION in names
    exemptions = Exemptions(unit) if selection.instances or reports_suppressions else None
    if exemptions and selection.instances:
        reports, failures = dispatcher.run_rules(unit)
        findings += convert_reports(unit, reports, suppressions, exemptions, fix_builder)
        if not has_errors:
            findings += convert_failures(unit, [item for item in failures if item.instance.rule.name in names])
    findings = [finding for finding in findings if finding.rule in names]
    if suppressions.comments_by_line:
        findings = [
            finding
            for finding in findings
            if not suppressions.suppress_finding(finding.sloc_range.start.line, finding.rule)
        ]
    if reports_suppressions and exemptions and (suppressions.comments_by_line or exemptions.sections):
        # An error can hide other findings, so it is not known which suppressions those would use.
        complete_names = frozenset() if has_errors else names - {failure.instance.rule.name for failure in failures}
        findings += find_unused_suppressions(unit, suppressions, selection, complete_names, fix_builder)
        findings += find_unused_exemptions(unit, exemptions, selection, complete_names)
    if severities := selection.severities:
        findings = [
            attrs.evolve(finding, severity=severities[finding.rule]) if finding.rule in severities else finding
            for finding in findings
        ]
    return sort_findings(findings)
