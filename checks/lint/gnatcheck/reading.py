"""The entry points for a rules file and for the package Check of a project."""

from pathlib import Path

from adalyze.checks.lint.gnatcheck.configuration import RuleConfiguration
from adalyze.checks.lint.gnatcheck.lkql import read_lkql_file
from adalyze.checks.lint.gnatcheck.rule_options import apply_option, read_options_file
lazy from adalyze.providers.gpr.view import Attribute
lazy from adalyze.providers.project import Project


def read_rules_file(path: Path) -> RuleConfiguration:
    """Return the rules of the file `path`: LKQL if its name ends in `.lkql`, else rule options. Raises RuleError."""
    configuration = RuleConfiguration()
    if path.suffix.lower() == ".lkql":
        read_lkql_file(configuration, path, "", [])
    else:
        read_options_file(configuration, path)
    return configuration


def read_check_package(project: Project) -> RuleConfiguration:
    """Return the rules that the package Check of `project` enables. Raises RuleError.

    If it enables none, they are those of a file rules.lkql next to the project file.
    """
    configuration = RuleConfiguration()
    attributes = project.get_check_attributes()
    search_path = [
        _get_directory(item) / name for item in filter(None, [attributes.get("lkql_path")]) for name in item.strings
    ]
    if rules := attributes.get("rules"):
        for name in rules.strings:
            option = "+ALL" if name.lower() == "all" else f"+R{name}"
            apply_option(configuration, option, _get_directory(rules), _get_origin(rules))
    if rule_file := attributes.get("rule_file"):
        read_lkql_file(configuration, _get_directory(rule_file) / rule_file.text, _get_origin(rule_file), search_path)
    if switches := attributes.get("switches") or attributes.get("default_switches"):
        for switch in switches.strings[switches.strings.index("-rules") + 1 :] if "-rules" in switches.strings else ():
            if switch == "-cargs":
                break
            apply_option(configuration, switch, _get_directory(switches), _get_origin(switches))
    default_file = Path(project.path).with_name("rules.lkql")
    if not (configuration.settings or configuration.files) and default_file.is_file():
        read_lkql_file(configuration, default_file, "", search_path)
    return configuration


def _get_directory(attribute: Attribute) -> Path:
    return Path(attribute.view.path).parent


def _get_origin(attribute: Attribute) -> str:
    return attribute.format_diagnostic("").removesuffix(": ")
