"""The exceptions of rules: which of them end the run, and which become findings."""

from typing import NamedTuple

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.rules import RuleError
from adalyze.checks.selection import RuleInstance
from adalyze.lexer.errors import PropertyError
from adalyze.lexer.positions import NULL_SLOC_RANGE, SlocRange
from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.checks.rule_files import format_exception


class RuleFailure(NamedTuple):
    """A node or file that the rule of `instance` could not check."""

    instance: RuleInstance
    sloc_range: SlocRange
    reason: str


def create_failure(
    instance: RuleInstance, subject: AdaNode | AnalysisUnit, unit: AnalysisUnit, error: Exception
) -> RuleFailure:
    """Return the failure for `error`, which was raised on `subject`. Raises RuleError for a defect in a user's rule."""
    sloc_range = subject.sloc_range if isinstance(subject, AdaNode) else NULL_SLOC_RANGE
    if isinstance(error, PropertyError):
        return RuleFailure(instance, sloc_range, str(error))
    if isinstance(error, RuleError):
        raise error
    if instance.is_builtin:  # A defect in one built-in rule must not hide the findings of the others.
        return RuleFailure(instance, sloc_range, format_exception(error))
    location = f"{unit.filename}:{sloc_range.start}" if sloc_range else unit.filename
    raise RuleError(f'{location}: the rule "{instance.rule.name}" raised {format_exception(error)}') from error
