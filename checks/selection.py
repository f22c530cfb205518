"""Which rules run, and with which parameters and severities."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
lazy from difflib import get_close_matches

import attrs

from adalyze.checks import catalogue
from adalyze.checks.findings import Severity
from adalyze.checks.rules import Rule, RuleError
lazy from adalyze.checks.registry import load_builtin_rules
lazy from adalyze.checks.rule_files import load_rules
lazy from adalyze.checks.rule_parameters import convert_value, describe_type


@attrs.frozen
class RuleSetting:
    """Enables the rule `rule`. A rule runs once for each `instance_name`; a later setting replaces an earlier one.

    `parameters` holds plain data, whose paths are relative to `directory`. `origin` is the location for error messages.
    """

    rule: str
    parameters: Mapping[str, object] = attrs.field(factory=dict, hash=False)
    instance_name: str = ""
    severity: Severity | None = None
    directory: Path = Path()
    origin: str = ""
    #: "SPARK" restricts the rule to code with SPARK_Mode On, and "Ada" to the other code.
    language: str = ""


@attrs.frozen
class RuleInstance:
    """A rule that is written on the `rule` decorator, with the keyword arguments of its function."""

    rule: Rule
    arguments: dict[str, object]
    name: str
    severity: Severity
    is_builtin: bool
    language: str


@attrs.frozen
class Exclusion:
    """Disables `rule_names`, or every rule if it is None, in the paths that match the glob `pattern`."""

    directory: Path
    pattern: str
    rule_names: frozenset[str] | None = None

    def matches_file(self, filename: str) -> bool:
        for path in (Path(filename), Path(filename).resolve()):
            if path.anchor == self.directory.anchor:
                relative_path = path.relative_to(self.directory, walk_up=True)
                if any(part.full_match(self.pattern) for part in (relative_path, *relative_path.parents[:-1])):
                    return True
        return False


@attrs.frozen
class Selection:
    """The enabled rules. A worker process that unpickles it loads the Python rule files again."""

    settings: tuple[RuleSetting, ...]
    custom_rules: tuple[Rule, ...] = ()
    exclusions: tuple[Exclusion, ...] = ()

    def get_names(self, filename: str) -> frozenset[str]:
        """Return the names of the rules that apply to the file `filename`."""
        names = self.names
        for exclusion in self.exclusions:
            if exclusion.matches_file(filename):
                names = frozenset() if exclusion.rule_names is None else names - exclusion.rule_names
        return names

    def is_known_rule(self, name: str) -> bool:
        """Return whether `name` is the name of a rule, enabled or not."""
        is_custom = any(custom_rule.name == name for custom_rule in self.custom_rules)
        return is_custom or name in catalogue.DESCRIPTIONS or name in load_builtin_rules()

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(setting.rule for setting in self.settings)

    @cached_property
    def severities(self) -> dict[str, Severity]:
        """The severities that the settings give to rules of the catalogue."""
        return {
            setting.rule: setting.severity
            for setting in self.settings
            if setting.severity and setting.rule in catalogue.DESCRIPTIONS
        }

    @cached_property
    def instances(self) -> list[RuleInstance]:
        """The enabled rules other than those of the catalogue. Raises RuleError for an invalid parameter."""
        custom_rules = {custom_rule.name: custom_rule for custom_rule in self.custom_rules}
        instances = []
        for setting in self.settings:
            if setting.rule in custom_rules:
                # Several files may define a rule of one name.
                rules = [custom_rule for custom_rule in self.custom_rules if custom_rule.name == setting.rule]
                instances += [_create_instance(custom_rule, setting, is_builtin=False) for custom_rule in rules]
            elif setting.rule not in catalogue.DESCRIPTIONS:
                instances.append(_create_instance(load_builtin_rules()[setting.rule], setting, is_builtin=True))
            elif setting.parameters:
                raise _create_error(setting, f'the rule "{setting.rule}" has no parameters')
        return instances

    @cached_property
    def cache_key(self) -> str | None:
        """A text that determines the findings of a unit, given the sources that it reads. None if there is none."""
        if any(not instance.is_builtin or instance.rule.run_keyword for instance in self.instances):
            return None
        arguments = [(item.rule.name, item.name + item.language, item.arguments) for item in self.instances]
        if any(isinstance(value, Path) for _, _, values in arguments for value in values.values()):
            return None
        severities = [setting.severity for setting in self.settings]
        exclusions = [
            (item.directory, item.pattern, item.rule_names and sorted(item.rule_names)) for item in self.exclusions
        ]
        custom_names = [custom_rule.name for custom_rule in self.custom_rules]
        return repr((sorted(self.names), severities, arguments, exclusions, custom_names))

    def __reduce__(self) -> tuple[Any, ...]:
        files = tuple(dict.fromkeys(rule.source_file for rule in self.custom_rules if rule.source_file))
        rules = [rule for rule in self.custom_rules if not rule.source_file]
        return _restore_selection, (self.settings, files, rules, self.exclusions)


def _restore_selection(
    settings: tuple[RuleSetting, ...], files: Sequence[str], rules: Sequence[Rule], exclusions: tuple[Exclusion, ...]
) -> Selection:
    return Selection(settings, (*rules, *(rule for file in files for rule in load_rules(file))), exclusions)


class SelectionBuilder:
    """Starts from the default rules and `custom_rules`. A custom rule replaces an optional rule of the same name."""

    def __init__(self, custom_rules: Sequence[Rule]) -> None:
        self._custom_rules = tuple(custom_rules)
        self._custom_names = {custom_rule.name for custom_rule in custom_rules}
        self._enabled_names = {*catalogue.DEFAULT_RULES, *self._custom_names}
        self._settings: dict[str, dict[str, RuleSetting]] = {}

    def add_setting(self, setting: RuleSetting) -> None:
        if not self._is_rule(setting.rule):
            raise _create_error(setting, self._describe_unknown_name(setting.rule))
        settings = self._settings.setdefault(setting.rule, {})
        if (previous := settings.get(setting.instance_name)) and setting.severity is None:
            setting = attrs.evolve(setting, severity=previous.severity)
        settings[setting.instance_name] = setting
        self._enabled_names.add(setting.rule)

    def update(self, enable: Iterable[str], disable: Iterable[str], keeps_settings: bool = False) -> None:
        """Enable and disable rules and groups. Where they conflict, the smaller group or the rule wins, else `enable`.

        If `keeps_settings`, a rule that has a setting counts as named in `enable`, unless `disable` names it.
        """
        enabled, disabled = ([names] if isinstance(names, str) else list(names) for names in (enable, disable))
        if keeps_settings:
            enabled += self._settings.keys() - set(disabled)
        disabled_sets = {name: self.expand_disabled_name(name) for name in disabled}
        self._enabled_names.difference_update(*disabled_sets.values())
        for name in enabled:
            members = self.expand_name(name)
            narrower_sets = [names for names in disabled_sets.values() if len(names) < len(members)]
            self._enabled_names |= members.difference(*narrower_sets)

    def build(self, exclusions: Iterable[Exclusion] = ()) -> Selection:
        settings = (
            setting
            for name in sorted(self._enabled_names)
            for setting in self._settings.get(name, {"": RuleSetting(name)}).values()
        )
        selection = Selection(tuple(settings), self._custom_rules, tuple(exclusions))
        _ = selection.instances  # Validates the parameters.
        return selection

    def expand_name(self, name: str) -> set[str]:
        """Return the rules that `name` selects. A group omits a rule whose required parameters have no setting."""
        if name in self._custom_names or name in catalogue.DESCRIPTIONS:
            return {name}
        if name in catalogue.CORE_GROUPS:
            return set(catalogue.CORE_GROUPS[name])
        if name in load_builtin_rules():
            return {name}
        rules = {**load_builtin_rules(), **{custom_rule.name: custom_rule for custom_rule in self._custom_rules}}
        members = [rule for rule in rules.values() if name == "all" or name in rule.groups]
        if not members and name not in catalogue.MIXED_GROUPS:
            raise RuleError(self._describe_unknown_name(name))
        return {*catalogue.MIXED_GROUPS.get(name, ())} | {
            rule.name
            for rule in members
            if rule.name in self._settings or not any(value.is_required for value in rule.parameters.values())
        }

    def expand_disabled_name(self, name: str) -> set[str]:
        """Like `expand_name`, except that "warnings" includes the enabled optional rules."""
        if name != "warnings" or name in self._custom_names:
            return self.expand_name(name)
        optional_names = self._enabled_names - catalogue.ERRORS.keys() - self._custom_names - {catalogue.RULE_FAILURE}
        return optional_names | catalogue.WARNINGS.keys()

    def _is_rule(self, name: str) -> bool:
        if name in self._custom_names or name in catalogue.DESCRIPTIONS:
            return True
        return name not in catalogue.CORE_GROUPS and name in load_builtin_rules()

    def _describe_unknown_name(self, name: str) -> str:
        rules = [*load_builtin_rules().values(), *self._custom_rules]
        names = {*catalogue.DESCRIPTIONS, *catalogue.CORE_GROUPS, *catalogue.MIXED_GROUPS}
        names.update(known_name for rule in rules for known_name in (rule.name, *rule.groups))
        return f'there is no rule "{name}": ' + (
            format_close_match(name, names) or "`adalyze check --list-rules` lists the rules"
        )


def format_close_match(name: str, known_names: Iterable[str], min_similarity: float = 0.7) -> str:
    """Return a question that suggests the entry of `known_names` that is closest to `name`, or "" if none is close."""
    matches = get_close_matches(name.lower().replace("_", "-"), sorted(known_names), 1, min_similarity)
    return f'did you mean "{matches[0]}"?' if matches else ""


def _create_instance(rule: Rule, setting: RuleSetting, is_builtin: bool) -> RuleInstance:
    arguments = {value.keyword: value.default for value in rule.parameters.values() if not value.is_required}
    for name, value in setting.parameters.items():
        parameter = rule.parameters.get(name.replace("-", "_"))
        if parameter is None:
            known_names = f"its parameters are {', '.join(rule.parameters)}" if rule.parameters else "it has none"
            raise _create_error(setting, f'the rule "{rule.name}" has no parameter "{name}": {known_names}')
        try:
            arguments[parameter.keyword] = convert_value(value, parameter.type, setting.directory.absolute())
        except ValueError as error:
            raise _create_error(setting, f'the parameter "{name}" of the rule "{rule.name}": {error}') from None
    for parameter in rule.parameters.values():
        if parameter.keyword not in arguments:
            description = describe_type(parameter.type)
            raise _create_error(
                setting, f'the rule "{rule.name}" needs the parameter "{parameter.name}": {description}'
            )
    try:
        if rule.validate:
            rule.validate(**arguments)
    except (ValueError, OSError) as error:
        raise _create_error(setting, f'invalid parameters of the rule "{rule.name}": {error}') from None
    return RuleInstance(
        rule, arguments, setting.instance_name, setting.severity or rule.severity, is_builtin, setting.language
    )


def _create_error(setting: RuleSetting, message: str) -> RuleError:
    return RuleError(f"{setting.origin}: {message}" if setting.origin else message)
