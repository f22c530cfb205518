"""Applies the fixes of findings. Each pass checks a copy of the context, and applies the fixes that verify."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from adalyze.analysis.context import AnalysisContext
from adalyze.analysis.queries.overlays import take_snapshot
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks import catalogue
from adalyze.checks.configuration import select_rules
from adalyze.checks.dispatch import Dispatcher
from adalyze.checks.findings import Finding
from adalyze.checks.fix_verification import FixCandidates, drop_malformed, get_fix, select_batch, verify_batch
from adalyze.checks.fixes import FixBuilder
from adalyze.checks.rules import Rule, RuleRun
from adalyze.checks.runner import Subject, compute_findings, get_subject_units
from adalyze.checks.selection import RuleSetting, Selection
from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import Reason
from adalyze.rewriting.text_edits import TextEdit

MAX_PASS_COUNT = 200

type FindingFilter = Callable[[list[Finding]], list[Finding]]


def fix_findings(
    subject: Subject,
    *,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    rules: Iterable[Rule] = (),
    parameters: Mapping[str, Mapping[str, object]] | None = None,
    configured: bool = True,
    unsafe: bool = False,
) -> Change:
    """Return the Change that fixes the findings which `check` reports for the same arguments, repeatedly.

    A fix that fails `Change.verify`, or that causes an error, is left out and listed in the result's `skipped`. A fix
    that is marked as unsafe is applied only if `unsafe` is true.
    """
    units = get_subject_units(subject)
    if not units:
        return Change()
    context = units[0].context
    settings = [RuleSetting(name, values) for name, values in (parameters or {}).items()]
    project = context.unit_provider.project if configured else None
    selection = select_rules(project, enable, disable, list(rules), settings)
    return create_fix_change(context, [unit.filename for unit in units], selection, unsafe)


def create_fix_change(
    context: AnalysisContext, files: Sequence[str], selection: Selection, unsafe: bool, select: FindingFilter = list
) -> Change:
    """Return the fixes for `files` as a change of `context`. `select` filters the findings of each file."""
    fixer = _Fixer(take_snapshot(context).create_context(), files, selection, unsafe, select)
    fixer.run_passes()
    edits = {
        filename: list(
            _compute_line_edits(context.get_from_file(filename).text, fixer.context.get_from_file(filename).text)
        )
        for filename in fixer.previous_texts
    }
    change = Change.from_edits(context, edits)
    change.skipped = sorted(dict.fromkeys(fixer.skipped))
    return change


class _Fixer:
    def __init__(
        self, context: AnalysisContext, files: Sequence[str], selection: Selection, unsafe: bool, select: FindingFilter
    ) -> None:
        self.context = context
        self._files = files
        self._selection = selection
        self._unsafe = unsafe
        self._select = select
        # Every version that each changed file has had. A fix that restores one contradicts another fix.
        self.previous_texts: dict[str, set[int]] = {}
        self.skipped: list[Reason] = []
        self._rejected_keys: set[tuple[object, ...]] = set()
        self._blocked_rules: dict[tuple[str, str], str] = {}  # The reason for each file and rule.
        self._pass_count = 0

    def run_passes(self) -> None:
        """Fix until a check of all files finds nothing to apply. The `skipped` of that last round are current."""
        is_changed = True
        while is_changed:
            is_changed, files = False, list(self._files)
            self._rejected_keys.clear()
            self.skipped.clear()
            while candidates := self._collect_candidates(files):
                self._pass_count += 1
                if self._pass_count > MAX_PASS_COUNT:
                    self._skip_findings(candidates, f"the fixes still change the code after {MAX_PASS_COUNT} passes")
                    return
                files = list(dict.fromkeys(finding.filename for finding in candidates))
                is_changed |= self._apply_batch(select_batch(candidates))

    def _collect_candidates(self, files: Sequence[str]) -> FixCandidates:
        load_unit = self.context.get_from_file
        instances, run = self._selection.instances, RuleRun(lambda: map(load_unit, self._files))
        complete_dispatcher = Dispatcher(instances, run)
        dispatcher = Dispatcher([item for item in instances if item.rule.has_fix or not item.is_builtin], run)
        candidates: FixCandidates = {}
        for filename in files:
            unit, builder = load_unit(filename), FixBuilder()
            # Whether a suppression is used depends on the rules without fixes too.
            needs_all_rules = catalogue.UNUSED_SUPPRESSION in self._selection.names and "adalyze:" in unit.text.lower()
            findings = compute_findings(
                unit, self._selection, complete_dispatcher if needs_all_rules else dispatcher, builder
            )
            for finding in self._select(findings):
                fix = finding.fix
                if fix is None or (fix.is_unsafe and not self._unsafe) or _get_key(finding) in self._rejected_keys:
                    continue
                if reason := self._blocked_rules.get((filename, finding.rule)):
                    self._skip_findings([finding], reason)
                else:
                    candidates[finding] = builder.sources[fix]
        return candidates

    def _skip_findings(self, findings: Iterable[Finding], reason: str) -> None:
        for finding in findings:
            start = finding.sloc_range.start
            self._rejected_keys.add(_get_key(finding))
            self.skipped.append(
                Reason(finding.filename, start.line, start.column, f"skipped: {reason} [{finding.rule}]")
            )

    def _apply_batch(self, batch: FixCandidates) -> bool:
        """Apply the fixes of `batch` that verify, and return whether a file has changed."""
        batch = drop_malformed(self.context, batch, self._skip_findings)
        change, accepted = verify_batch(self.context, batch, self.skipped.append)
        self._rejected_keys.update(map(_get_key, batch.keys() - set(accepted)))
        return bool(change) and self._apply_change(change, accepted)

    def _apply_change(self, change: Change, findings: list[Finding]) -> bool:
        """Apply `change`, unless it restores an earlier text or causes an error. Return whether it is applied."""
        units = [self.context.get_from_file(filename) for filename in change.filenames]
        old_texts = {unit: unit.text for unit in units}
        old_errors = {unit: Counter(error.rule for error in _collect_errors(unit)) for unit in units}
        change.apply()
        is_valid = True
        for unit in units:
            errors = _collect_errors(unit)
            new_rules = Counter(error.rule for error in errors) - old_errors[unit]
            new_error = next((error for error in errors if error.rule in new_rules), None)
            if new_error or hash(unit.text) in self.previous_texts.get(unit.filename, ()):
                is_valid = False
                self._block_rule(unit.filename, findings, new_error)
        for unit, text in old_texts.items():
            if is_valid:
                self.previous_texts.setdefault(unit.filename, set()).add(hash(text))
            else:
                unit.reparse(text)
        return is_valid

    def _block_rule(self, filename: str, findings: list[Finding], error: Finding | None) -> None:
        """Stop fixing the rule whose edit of `filename` is nearest to `error`, in the file of that finding."""
        line = error.sloc_range.start.line if error else 0
        edits = [
            (edit, finding) for finding in findings for edit in get_fix(finding).edits if edit.filename == filename
        ]
        _, culprit = min(edits, key=lambda pair: abs(pair[0].sloc_range.start.line - line))
        self._blocked_rules[culprit.filename, culprit.rule] = (
            f"a fix of this rule causes an error in this file: {error.message}"
            if error
            else "the fix undoes another fix"
        )


def _get_key(finding: Finding) -> tuple[object, ...]:
    """Return an identity of `finding` that edits of other lines preserve."""
    return finding.filename, finding.rule, finding.message, finding.source_line, finding.sloc_range.start.column


def _collect_errors(unit: AnalysisUnit) -> list[Finding]:
    selection = Selection(tuple(map(RuleSetting, catalogue.ERRORS)))
    return compute_findings(unit, selection, Dispatcher([], RuleRun(list)), None)


def _compute_line_edits(old_text: str, new_text: str) -> Iterator[TextEdit]:
    old_lines, new_lines = old_text.splitlines(keepends=True), new_text.splitlines(keepends=True)
    offsets = [0, *accumulate(map(len, old_lines))]
    for operation, old_start, old_end, new_start, new_end in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        if operation != "equal":
            yield TextEdit(offsets[old_start], offsets[old_end], "".join(new_lines[new_start:new_end]))
