"""Verifies the fixes of findings, in batches whose edits do not overlap."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable

import attrs

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.configuration import select_rules
from adalyze.checks.dispatch import Dispatcher
from adalyze.checks.findings import Finding, Fix
from adalyze.checks.fixes import FixBuilder, FixSource
from adalyze.checks.rules import RuleRun
from adalyze.checks.runner import compute_findings
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import OnSkip, RefactoringError, ignore
from adalyze.rewriting.text_edits import TextEdit
from adalyze.rewriting.verification.bulk import create_safe_change
from adalyze.rewriting.verification.violations import Intent, parse_allowances
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap

type FixCandidates = dict[Finding, FixSource]
type OnMalformed = Callable[[Iterable[Finding], str], object]


def collect_verified_findings(unit: AnalysisUnit, is_selected: Callable[[Finding], bool]) -> list[Finding]:
    """Return the findings of `unit` that satisfy `is_selected`. A fix that fails verification is left out."""
    context, builder = unit.context, FixBuilder()
    selection = select_rules(context.unit_provider.project)
    dispatcher = Dispatcher(selection.instances, RuleRun(lambda: [unit]))
    findings = []
    for finding in filter(is_selected, compute_findings(unit, selection, dispatcher, builder)):
        batch = {finding: builder.sources[finding.fix]} if finding.fix else {}
        _, accepted = verify_batch(context, drop_malformed(context, batch, lambda *_: None), ignore)
        findings.append(finding if accepted else attrs.evolve(finding, fix=None))
    return findings


def verify_batch(context: AnalysisContext, batch: FixCandidates, on_skip: OnSkip) -> tuple[Change, list[Finding]]:
    """Return the change for the fixes of `batch` that verify, and their findings. `on_skip` receives the others."""
    if not batch:
        return Change(), []
    accepted: list[Finding] = []

    def create_change(findings: list[Finding]) -> Change:
        accepted[:] = findings
        return _create_change(context, {finding: batch[finding] for finding in findings})

    violations = [source.violation for source in batch.values()]
    intent = Intent(
        parse_allowances(violations[0].allow),
        removed_nodes=frozenset(unwrap(node) for violation in violations for node in violation.removed),
    )
    items = {finding: _find_edited_nodes(context, finding, source) for finding, source in batch.items()}
    change = create_safe_change(context, items, create_change, on_skip, intent)
    return change, accepted if change else []


def _create_change(context: AnalysisContext, batch: FixCandidates) -> Change:
    """Return the change for `batch`. Recorded edits share one Rewrite, which tells the verifier what is copied."""
    rewrite = context.rewrite()
    edits: dict[str, list[TextEdit]] = {}
    for finding, source in batch.items():
        if source.is_recorded and source.violation.fix:
            source.violation.fix(rewrite)
        else:
            for edit in get_fix(finding).edits:
                edits.setdefault(edit.filename, []).append(TextEdit(edit.start, edit.end, edit.text))
    return Change.from_edits(context, edits) if edits else rewrite.finish()


def drop_malformed(context: AnalysisContext, batch: FixCandidates, on_malformed: OnMalformed) -> FixCandidates:
    """Return the part of `batch` whose edits can be combined, and give text that parses."""
    try:
        _create_change(context, batch)
    except RefactoringError as error:
        items = list(batch.items())
        if len(items) == 1:
            on_malformed(batch, error.reasons[0].message)
            return {}
        first, second = (
            drop_malformed(context, dict(half), on_malformed)
            for half in (items[: len(items) // 2], items[len(items) // 2 :])
        )
        try:
            _create_change(context, first | second)
        except RefactoringError:
            return first  # The second half is left for a later pass.
        return first | second
    return batch


def _find_edited_nodes(context: AnalysisContext, finding: Finding, source: FixSource) -> list[Node]:
    location = source.violation.location
    edited_nodes = [unwrap(location)] if isinstance(location, AdaNode) else []
    for edit in get_fix(finding).edits:
        root = context.get_from_file(edit.filename).root
        if root is not None:
            edited_nodes.append(unwrap(root.lookup(edit.sloc_range.start) or root))
    return edited_nodes


def get_fix(finding: Finding) -> Fix:
    assert finding.fix is not None
    return finding.fix


def select_batch(candidates: FixCandidates) -> FixCandidates:
    """Return the largest group of fixes that can be verified together, without those that touch an earlier one."""
    groups: dict[object, FixCandidates] = {}
    for finding, source in candidates.items():
        groups.setdefault((source.is_recorded, frozenset(source.violation.allow)), {})[finding] = source
    batch: FixCandidates = {}
    ranges_by_file: dict[str, list[tuple[int, int]]] = {}
    for finding, source in max(groups.values(), key=len).items():
        edits = get_fix(finding).edits
        if not any(_overlaps_range(ranges_by_file.get(edit.filename, []), edit.start, edit.end) for edit in edits):
            batch[finding] = source
            for edit in edits:
                insort(ranges_by_file.setdefault(edit.filename, []), (edit.start, edit.end))
    return batch


def _overlaps_range(ranges: list[tuple[int, int]], start: int, end: int) -> bool:
    """Return whether `start` to `end` overlaps one of the sorted, disjoint `ranges`, or starts where one starts."""
    index = bisect_left(ranges, (start, start))
    overlaps_next = index < len(ranges) and (ranges[index][0] < end or ranges[index][0] == start)
    return overlaps_next or (index > 0 and ranges[index - 1][1] > start)
