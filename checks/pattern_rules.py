"""Custom rules in YAML: a pattern, restrictions on its metavariables, a message and a fix. They run no project code."""

import re
from collections.abc import Iterator
from functools import cache, partial

import attrs
import yaml

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.configuration import read_severity
from adalyze.checks.findings import Severity
from adalyze.checks.rules import Rule, RuleError, Violation, validate_rule_name
from adalyze.providers.manifest import Manifest
from adalyze.rewriting.patterns.metavariables import PatternError
from adalyze.rewriting.patterns.replacing import MatchReplacer, iter_literal_nodes
from adalyze.rewriting.patterns.searching import Match, Pattern
from adalyze.rewriting.patterns.substitution import parse_match_template
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.verification.violations import parse_allowances
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.wrapping import wrap

_KEYS = ("pattern", "message", "kinds", "types", "declarations", "fix", "allow", "severity", "groups")
_METAVARIABLE = re.compile(r"\$\$?([A-Za-z]\w*)")


@attrs.frozen
class _PatternCheck:
    """The function of a YAML rule. It holds only text, so that a worker process can receive it."""

    origin: str
    pattern: str
    message: str
    kinds: dict[str, str]
    types: dict[str, str]
    declarations: dict[str, str]
    template: str | None
    allow: tuple[str, ...]

    def create_pattern(self) -> Pattern:
        where = {name: partial(_denotes_declaration, value) for name, value in self.declarations.items()}
        return Pattern(self.pattern, kinds=self.kinds, types=self.types, where=where)

    def __call__(self, unit: AnalysisUnit) -> Iterator[Violation]:
        assert unit.root is not None
        pattern = self.create_pattern()
        try:
            matches = pattern.find_matches(unit.root)
        except PatternError as error:
            raise RuleError(f"{self.origin}: {error}") from None
        create_replacer = cache(partial(MatchReplacer, unit.context, pattern))

        def record_replacement(match: Match, template: str, rewrite: Rewrite) -> None:
            create_replacer(template).prepare_replacement(match)(rewrite)

        for match in matches:
            message = _METAVARIABLE.sub(partial(_format_capture, match), self.message)
            location = match.node if len(match.nodes) == 1 else match.sloc_range
            if self.template is None:
                yield Violation(location, message)
            else:
                fix = partial(record_replacement, match, self.template)
                removed_nodes = [wrap(node) for node in iter_literal_nodes(match)]
                yield Violation(location, message, fix, allow=self.allow, removed=removed_nodes)


def _format_capture(match: Match, reference: re.Match[str]) -> str:
    return " ".join(match.text_of(reference[1]).split()) if reference[1].upper() in match.captures else ""


def _denotes_declaration(restriction: str, node: AdaNode) -> bool:
    """Return whether `node` names a declaration whose class or full name is an alternative of `restriction`."""
    name = node.f_r_expr if isinstance(node, nodes.ParamAssoc) else node
    decl = name.p_referenced_decl() if isinstance(name, nodes.Name) else None
    if decl is None:
        return False
    alternatives = {alternative.strip().lower() for alternative in restriction.split("|")}
    if any(node_class.__name__.lower() in alternatives for node_class in type(decl).__mro__):
        return True
    defining_name = name.p_referenced_defining_name() if isinstance(name, nodes.Name) else None
    return defining_name is not None and defining_name.p_fully_qualified_name.lower() in alternatives


def read_pattern_rule(manifest: Manifest, name: str, node: yaml.Node) -> Rule:
    """Return the rule `name` that `node` defines. Raises InvalidProject, with the location, if it is invalid."""
    entries = manifest.get_mapping(node, _KEYS)

    def read_text(key: str) -> str:
        return manifest.get_scalar(entries.get(key)) or manifest.raise_error(node, f'the rule "{name}" needs a {key}')

    def read_restrictions(key: str) -> dict[str, str]:
        values = manifest.get_mapping(entries.get(key))
        return {metavariable: manifest.get_scalar(value) or "" for metavariable, value in values.items()}

    def read_list(key: str) -> tuple[str, ...]:
        value = entries.get(key)
        return tuple(
            filter(None, map(manifest.get_scalar, value.value if isinstance(value, yaml.SequenceNode) else [value]))
        )

    check = _PatternCheck(
        manifest.format_diagnostic(node, "").removesuffix(": "),
        read_text("pattern"),
        " ".join(read_text("message").split()),
        *(read_restrictions("kinds"), read_restrictions("types"), read_restrictions("declarations")),
        manifest.get_scalar(entries.get("fix")),
        read_list("allow"),
    )
    key = "pattern"
    try:
        validate_rule_name(name)
        pattern = check.create_pattern()
        if check.template is not None:
            key = "fix"
            parse_match_template(check.template, pattern)
        key = "allow"
        parse_allowances(check.allow)
    except (PatternError, RuleError, ValueError) as error:
        manifest.raise_error(entries[key], f'in the rule "{name}": {error}')
    for metavariable in _METAVARIABLE.findall(check.message):
        if metavariable.upper() not in pattern.metavariables:
            manifest.raise_error(entries["message"], f"the pattern has no metavariable ${metavariable}")
    severity = read_severity(manifest, entries.get("severity")) or Severity.warning
    documentation = f"{check.message}\n\nReports this pattern:\n\n```ada\n{check.pattern.strip()}\n```"
    has_fix = check.template is not None
    return Rule(
        name, severity, check.message, (AnalysisUnit,), check, read_list("groups"), documentation, None, has_fix
    )
