"""The documentation of the rules, for `adalyze rule`, SARIF and the rule reference."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adalyze.checks import catalogue
from adalyze.checks.catalogue_details import DETAILS
from adalyze.checks.findings import Severity
from adalyze.checks.rule_parameters import RuleParameter, describe_type
from adalyze.checks.rules import Rule

_FIXABLE_RULES = ("unused-with", "unused-use", catalogue.UNUSED_SUPPRESSION)


class RuleDocumentation(NamedTuple):
    name: str
    severity: Severity
    description: str
    #: Markdown that starts with `description`.
    text: str
    groups: tuple[str, ...]
    has_fix: bool
    parameters: Sequence[RuleParameter] = ()

    def format_markdown(self, heading_level: int = 1) -> str:
        facts = [f"Severity: {self.severity}.", *["Enabled by default."] * (self.name in catalogue.DEFAULT_RULES)]
        facts += [f"Groups: {', '.join(f'`{group}`' for group in self.groups)}."] * bool(self.groups)
        facts += ["`--fix` corrects it."] * self.has_fix
        parameters = [
            f"- `{parameter.name}`: {describe_type(parameter.type)}; {_describe_default(parameter)}."
            for parameter in self.parameters
        ]
        blocks = [f"{'#' * heading_level} {self.name}", self.text, "\n".join(parameters), " ".join(facts)]
        return "\n\n".join(filter(None, blocks))


def _describe_default(parameter: RuleParameter) -> str:
    if parameter.is_required:
        return "required"
    if parameter.default is None:
        return "unset by default"
    return f"the default is `{json.dumps(parameter.default, default=_convert_to_json)}`"


def _convert_to_json(value: object) -> object:
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    return value.pattern if isinstance(value, re.Pattern) else str(value)


def collect_documentation(rules: Iterable[Rule]) -> list[RuleDocumentation]:
    """Return the documentation of the catalogue's rules, and then of `rules`. The last rule of each name is kept."""
    sections = re.split(r"^## (.*)\n", DETAILS, flags=re.MULTILINE)
    details = dict(zip(sections[1::2], sections[2::2], strict=True))
    all_groups = catalogue.CORE_GROUPS | catalogue.MIXED_GROUPS
    entries = {}
    for name, description in catalogue.DESCRIPTIONS.items():
        severity = Severity.error if name in catalogue.ERRORS else Severity.warning
        groups = tuple(group for group, members in all_groups.items() if name in members and group != "all")
        text = f"{description}\n\n{details[name].strip()}"
        entries[name] = RuleDocumentation(str(name), severity, description, text, groups, name in _FIXABLE_RULES)
    for rule in rules:
        parameters = list(rule.parameters.values())
        entries[rule.name] = RuleDocumentation(
            rule.name, rule.severity, rule.description, rule.documentation, rule.groups, rule.has_fix, parameters
        )
    return list(entries.values())
