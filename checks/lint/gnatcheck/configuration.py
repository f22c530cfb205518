"""The rule instances that a GNATcheck configuration enables."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from adalyze.checks.lint.gnatcheck.rule_names import normalize_rule_name
from adalyze.checks.lint.support.parameter_files import read_parameter_file
from adalyze.checks.registry import load_builtin_rules
from adalyze.checks.rules import Rule, RuleError
from adalyze.checks.selection import RuleSetting, format_close_match

_COMPILER_RULES: Final = ("restrictions", "style-checks", "warnings")
_PATH_PARAMETERS: Final = ("header", "exclude", "dictionary_file")
# The separator of the parts of one item, and their number.
_TUPLE_PARAMETERS: Final = {
    ("actual-parameters", "forbidden"): (":", 3),
    ("exception-propagation-from-callbacks", "callbacks"): (".", 2),
}


class RuleConfiguration:
    """The `settings` of the rules, the `warnings` about what is ignored, and the `files` that were read."""

    def __init__(self) -> None:
        self._instances: dict[str, RuleSetting] = {}
        self.warnings: list[str] = []
        self.files: list[Path] = []

    @property
    def settings(self) -> list[RuleSetting]:
        return list(self._instances.values())

    def read_file(self, path: Path, origin: str) -> str:
        """Return the text of the rules file `path`, which `origin` names. Raises RuleError."""
        try:
            text = read_parameter_file(path)
        except OSError as error:
            raise RuleError(f"{origin}{': ' * bool(origin)}cannot read the rules file: {error}") from None
        if (offset := text.find("\0")) >= 0:
            line_number = text.count("\n", 0, offset) + 1
            raise RuleError(f"{path}:{line_number}: NUL character: a rules file must be in UTF-8 or Latin-1")
        self.files.append(path)
        return text

    def find_rule(self, name: str, origin: str) -> Rule | None:
        """Return the rule `name`; None, with a warning, for one of GNATcheck's that adalyze omits. Raises RuleError."""
        rules, rule_name = load_builtin_rules(), normalize_rule_name(name)
        if rule_name in rules:
            return rules[rule_name]
        if rule_name in _COMPILER_RULES:
            self.warnings.append(f"{origin}: {name} is ignored: it reports the messages of the GNAT compiler")
        elif rule_name.startswith("kp-"):
            self.warnings.append(f"{origin}: {name} is ignored: it detects a known problem of a GNAT release")
        else:
            hint = format_close_match(rule_name, rules) or "rules that are written in LKQL are not supported"
            raise RuleError(f'{origin}: there is no rule "{name}": {hint}')
        return None

    def add_instance(
        self,
        rule: Rule,
        instance_name: str,
        parameters: Mapping[str, object],
        directory: Path,
        origin: str,
        language: str = "",
    ) -> None:
        """Enable `rule`. Paths in `parameters` are relative to `directory`, or else to the current directory."""
        values = {name: _convert_value(rule, name, value, directory) for name, value in parameters.items()}
        key = normalize_rule_name(instance_name) or rule.name
        setting = RuleSetting(rule.name, values, "" if key == rule.name else key, None, directory, origin, language)
        previous = self._instances.setdefault(key, setting)
        if (previous.rule, previous.parameters, previous.language) != (setting.rule, setting.parameters, language):
            raise RuleError(f'{origin}: the instance "{key}" is already defined differently at {previous.origin}')

    def remove_instance(self, name: str) -> None:
        self._instances.pop(normalize_rule_name(name), None)

    def add_all_rules(self, origin: str) -> None:
        """Enable each lint rule that is not enabled yet and needs no parameter."""
        for rule in load_builtin_rules().values():
            if "lint" in rule.groups and not any(parameter.is_required for parameter in rule.parameters.values()):
                self._instances.setdefault(rule.name, RuleSetting(rule.name, origin=origin))

    def remove_all_rules(self) -> None:
        self._instances.clear()


def _convert_value(rule: Rule, name: str, value: object, directory: Path) -> object:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return [_convert_value(rule, name, item, directory) for item in value]
    if isinstance(value, str) and name in _PATH_PARAMETERS:
        path = Path(os.path.expandvars(value))
        return str(path.absolute() if not (directory / path).exists() and path.exists() else path)
    if isinstance(value, str) and (rule.name, name) in _TUPLE_PARAMETERS:
        separator, part_count = _TUPLE_PARAMETERS[rule.name, name]
        return value.rsplit(separator, part_count - 1)
    return value
