"""Generates the rule reference from the documentation of the rules."""

from adalyze.checks.documentation import RuleDocumentation, collect_documentation
from adalyze.checks.registry import load_builtin_rules

_INTRODUCTION = """\
# Rules

The built-in rules of [`adalyze check`](../checks.md). In each example, the rule reports the lines that end in
`-- flagged`. `adalyze rule NAME` prints one entry."""


def _get_section_title(rule: RuleDocumentation) -> str:
    match rule.groups:
        case ("lint", topic, *_):
            return f"Coding standard: {topic}"
        case ("bugs", *_):
            return "Bug finders"
        case ("errors", *_):
            return "Errors"
    return "Warnings"


def generate_rule_reference() -> dict[str, str]:
    sections: dict[str, list[RuleDocumentation]] = {}
    for rule in collect_documentation(
        sorted(load_builtin_rules().values(), key=lambda rule: rule.groups[: 2 * ("lint" in rule.groups)])
    ):
        sections.setdefault(_get_section_title(rule), []).append(rule)
    blocks = [_INTRODUCTION]
    for title, rules in sections.items():
        blocks += [f"## {title}", *(rule.format_markdown(3) for rule in rules)]
    return {"docs/reference/rules.md": "\n\n".join(blocks) + "\n"}
