"""Reports the `adalyze: ignore` comments and the GNATcheck exemptions that suppress nothing or name no rule."""

import re
from collections.abc import Iterator
from functools import partial

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks import catalogue
from adalyze.checks.conversion import create_finding
from adalyze.checks.findings import Finding, Severity
from adalyze.checks.rules import Violation
from adalyze.checks.selection import Selection, format_close_match
from adalyze.checks.suppressions import SuppressionComment, Suppressions
from adalyze.syntax.token import create_sloc_range
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.checks.fixes import FixBuilder
lazy from adalyze.checks.lint.gnatcheck.exemptions import Exemptions
lazy from adalyze.checks.registry import load_builtin_rules
lazy from adalyze.rewriting.text_edits import TextEdit

_MISSPELLING_SIMILARITY = 0.9
_LINE_REMAINDER = re.compile(r"[ \t]*(?=(\r\n?|\n|\Z))")


def find_unused_suppressions(
    unit: AnalysisUnit,
    suppressions: Suppressions,
    selection: Selection,
    complete_names: frozenset[str],
    fix_builder: FixBuilder | None,
) -> Iterator[Finding]:
    """Yield a finding for each defective comment. `complete_names` has the rules whose findings are all known."""
    for comments in suppressions.comments_by_line.values():
        for comment in comments:
            if catalogue.UNUSED_SUPPRESSION in comment.rule_names:
                continue
            sloc_range = create_sloc_range(suppressions.tokens, comment.start, comment.end)
            unused_names = [name for name in comment.rule_names if name in complete_names - comment.used_names]
            messages = [
                _describe_unknown_name(name, selection)
                for name in comment.rule_names
                if not selection.is_known_rule(name)
            ]
            if unused_names:
                messages.append(f"this comment suppresses no finding of {', '.join(unused_names)}")
            elif not comment.rule_names and not comment.used_names and complete_names >= catalogue.DEFAULT_RULES:
                messages.append("this comment suppresses no finding")
            if messages:
                finding = create_finding(
                    unit, sloc_range, Severity.warning, catalogue.UNUSED_SUPPRESSION, "; ".join(messages)
                )
                if fix_builder and unused_names:
                    fix = partial(_create_removal, suppressions.tokens.text, comment, unused_names)
                    violation = Violation(sloc_range, finding.message, fix, fix_title="Remove the suppression")
                    finding = fix_builder.attach_fix(finding, unit, violation)
                yield finding


def find_unused_exemptions(
    unit: AnalysisUnit, exemptions: Exemptions, selection: Selection, complete_names: frozenset[str]
) -> Iterator[Finding]:
    """Yield a finding for each exemption that exempts nothing from a rule in `complete_names`, or misspells a name.

    Any other unknown name may be that of an instance in another rules file, or of a rule that adalyze lacks.
    """
    rules_by_name = {name: item.rule.name for item in selection.instances for name in (item.name, item.rule.name)}
    for section in exemptions.sections:
        name = section.name
        if name in rules_by_name or selection.is_known_rule(name):
            is_unused = not section.is_used and rules_by_name.get(name) in complete_names
            message = f"this exemption covers no finding of {name}" if is_unused else ""
        else:
            known_names = {*rules_by_name, *load_builtin_rules()}
            suggestion = format_close_match(name, known_names, _MISSPELLING_SIMILARITY)
            message = suggestion and f'there is no rule "{name}": {suggestion}'
        if message:
            sloc_range = create_sloc_range(get_tree(unit).tokens, *section.marker_range)
            yield create_finding(unit, sloc_range, Severity.warning, catalogue.UNUSED_SUPPRESSION, message)


def _describe_unknown_name(name: str, selection: Selection) -> str:
    suggestion = format_close_match(name, {*selection.names, *catalogue.DESCRIPTIONS, *load_builtin_rules()})
    return f'there is no rule "{name}"' + (f": {suggestion}" if suggestion else "")


def _create_removal(text: str, comment: SuppressionComment, unused_names: list[str], rewrite: object) -> list[TextEdit]:
    """Return the edit that removes `unused_names`. There is none if that would leave the rest of a comment behind."""
    if remaining_names := [name for name in comment.rule_names if name not in unused_names]:
        return [TextEdit(text.index("[", comment.start), comment.end, f"[{', '.join(remaining_names)}]")]
    remainder = _LINE_REMAINDER.match(text, comment.end)
    if remainder is None or text[comment.comment_start : comment.start].strip("- \t"):
        return []
    start = comment.comment_start
    while start and text[start - 1] in " \t":
        start -= 1
    is_whole_line = start == 0 or text[start - 1] in "\r\n"
    return [TextEdit(start, remainder.end(1) if is_whole_line else remainder.end(), "")]
