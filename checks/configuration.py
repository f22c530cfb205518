"""Reads a project's configuration of the checks: the `check:` section of adalyze.yaml, and GNATcheck's rule lists."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

lazy import yaml

from adalyze.checks.findings import Severity
from adalyze.checks.rule_parameters import UntypedText
from adalyze.checks.rules import Rule, RuleError
from adalyze.checks.selection import Exclusion, RuleSetting, Selection, SelectionBuilder
lazy from adalyze.checks.lint.gnatcheck.configuration import RuleConfiguration
lazy from adalyze.checks.lint.gnatcheck.reading import read_check_package, read_rules_file
lazy from adalyze.checks.pattern_rules import read_pattern_rule
lazy from adalyze.providers.manifest import Manifest
lazy from adalyze.providers.project import Project

_SECTION_KEYS = ("enable", "disable", "rules", "exclude", "per_path_disable", "gnatcheck_rules", "custom_rules")
_SETTING_KEYS = ("parameters", "severity", "exclude")
_MAX_VALUE_DEPTH = 3


def select_rules(
    project: Project | None = None,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    custom_rules: Sequence[Rule] = (),
    settings: Iterable[RuleSetting] = (),
    gnatcheck_files: Iterable[str] = (),
    on_warning: Callable[[str], object] = lambda message: None,
) -> Selection:
    """Return the default rules and `custom_rules`, modified by the configuration of `project` and then the arguments.

    `enable` and `disable` name rules or groups. Raises RuleError for an unknown name or an invalid parameter, and
    InvalidProject for a malformed section. `gnatcheck_files` replaces the project's lists of GNATcheck rules, and
    `on_warning` receives each part of a list that is ignored.
    """
    manifest = project and (project.manifest or (project.workspace and project.workspace.manifest))
    section = _Section(manifest) if manifest and "check" in manifest.entries else None
    builder = SelectionBuilder([*(section.read_custom_rules() if section else ()), *custom_rules])
    rules_files = [Path(file) for file in gnatcheck_files] or (section.get_gnatcheck_files() if section else [])
    for path in rules_files:
        _add_gnatcheck_rules(builder, read_rules_file(path), on_warning)
    if project and not rules_files:
        _add_check_package(builder, project, on_warning)
    exclusions = section.configure(builder) if section else []
    for setting in settings:
        builder.add_setting(setting)
    builder.update(enable, disable)
    return builder.build(exclusions)


def _add_gnatcheck_rules(
    builder: SelectionBuilder, configuration: RuleConfiguration, on_warning: Callable[[str], object]
) -> None:
    for message in configuration.warnings:
        on_warning(message)
    for setting in configuration.settings:
        builder.add_setting(setting)


def _add_check_package(builder: SelectionBuilder, project: Project, on_warning: Callable[[str], object]) -> None:
    """Add the rules of package Check. It was written for another tool, so an error in it is only a warning."""
    if not project.get_check_attributes() and not Path(project.path).with_name("rules.lkql").is_file():
        return
    try:
        configuration = read_check_package(project)
        _ = Selection(tuple(configuration.settings)).instances
    except RuleError as error:
        on_warning(f"{error}; the rules of package Check are ignored")
    else:
        _add_gnatcheck_rules(builder, configuration, on_warning)


class _Section:
    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self._directory = Path(manifest.directory).absolute()
        self._entries = manifest.get_mapping(manifest.entries["check"], _SECTION_KEYS)

    def read_custom_rules(self) -> list[Rule]:
        nodes = self._manifest.get_mapping(self._entries.get("custom_rules"))
        return [read_pattern_rule(self._manifest, name, node) for name, node in nodes.items()]

    def get_gnatcheck_files(self) -> list[Path]:
        return [self._directory / name for name in self._read_strings(self._entries.get("gnatcheck_rules"))]

    def configure(self, builder: SelectionBuilder) -> list[Exclusion]:
        """Apply the section to `builder`, and return its exclusions."""
        manifest, entries = self._manifest, self._entries
        exclusions = [self._create_exclusion(pattern, None) for pattern in self._read_strings(entries.get("exclude"))]
        for name, node in manifest.get_mapping(entries.get("rules")).items():
            values = manifest.get_mapping(node, _SETTING_KEYS)
            parameters = {
                key: self._read_value(value) for key, value in manifest.get_mapping(values.get("parameters")).items()
            }
            origin = manifest.format_diagnostic(node, "").removesuffix(": ")
            severity = read_severity(manifest, values.get("severity"))
            builder.add_setting(RuleSetting(name, parameters, "", severity, self._directory, origin))
            exclusions += [
                self._create_exclusion(pattern, {name}) for pattern in self._read_strings(values.get("exclude"))
            ]
        enabled, disabled = (self._read_names(builder, entries.get(key)) for key in ("enable", "disable"))
        builder.update(enabled, disabled, keeps_settings=True)
        for pattern, node in manifest.get_mapping(entries.get("per_path_disable")).items():
            names = {rule for name in self._read_names(builder, node) for rule in builder.expand_disabled_name(name)}
            exclusions.append(self._create_exclusion(pattern, names))
        return exclusions

    def _create_exclusion(self, pattern: str, rule_names: set[str] | None) -> Exclusion:
        glob = pattern.replace("\\", "/")
        return Exclusion(self._directory, glob, None if rule_names is None else frozenset(rule_names))

    def _read_strings(self, node: yaml.Node | None) -> dict[str, yaml.Node]:
        """Return the values of `node`, a scalar or a list, each with its node."""
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return {text: item for item in items if item and (text := self._manifest.get_scalar(item))}

    def _read_names(self, builder: SelectionBuilder, node: yaml.Node | None) -> list[str]:
        """Return the names of rules and groups in `node`. Raises RuleError, with the location, for an unknown one."""
        names = self._read_strings(node)
        for name, item in names.items():
            try:
                builder.expand_name(name)
            except RuleError as error:
                raise RuleError(self._manifest.format_diagnostic(item, str(error))) from None
        return list(names)

    def _read_value(self, node: yaml.Node, depth: int = 1) -> object:
        if isinstance(node, yaml.SequenceNode):
            if depth == _MAX_VALUE_DEPTH:
                self._manifest.raise_error(node, "a parameter is a value, a list, or a list of lists")
            return [self._read_value(item, depth + 1) for item in node.value]
        text = self._manifest.get_scalar(node)
        return None if text is None or node.tag.endswith(":null") else UntypedText(text)


def read_severity(manifest: Manifest, node: yaml.Node | None) -> Severity | None:
    text = manifest.get_scalar(node)
    if node is not None and text is not None and text not in Severity:
        manifest.raise_error(node, f'severity must be "error" or "warning", not "{text}"')
    return None if text is None else Severity(text)
