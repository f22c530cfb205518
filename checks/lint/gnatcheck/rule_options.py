"""Reads the rule options `+R`, `-R` and `-from`, as a rules file or a list of switches contains them."""

import re
from pathlib import Path
from typing import Final, get_args, get_origin

from adalyze.checks.lint.gnatcheck.configuration import RuleConfiguration
from adalyze.checks.rules import Rule, RuleError

_STRING: Final = r'"(?:[^"\n]|"")*+"'
_COMMENT_OR_WORD: Final = re.compile(rf"--.*|(?:{_STRING}|(?!--)\S)+")
_OPTION_START: Final = re.compile(r"[+-]R|-from\b|[+-]ALL\b", re.IGNORECASE)
_RULE_OPTION: Final = re.compile(r"(?P<sign>[+-])R(?::(?P<instance>[^:]+):)?(?P<rule>\w+)(?::(?P<parameters>.*))?")
_REGULAR_EXPRESSION_RULES: Final = ("actual-parameters", "silent-exception-handlers")


def read_options_file(
    configuration: RuleConfiguration, path: Path, origin: str = "", including_files: tuple[Path, ...] = ()
) -> None:
    """Add the options of the file `path`, which `origin` names, to `configuration`. Raises RuleError."""
    if path.resolve() in including_files:
        raise RuleError(f"{origin}: {path} includes itself")
    options: list[tuple[str, str]] = []
    for line_number, line in enumerate(configuration.read_file(path, origin).split("\n"), 1):
        for word in _COMMENT_OR_WORD.findall(line):
            if word.startswith("--"):
                break
            # In a file, an option may contain blanks and line ends next to its punctuation.
            if options and not _OPTION_START.match(word) and _continues_option(options[-1][0], word):
                options[-1] = options[-1][0] + word, options[-1][1]
            else:
                options.append((word, f"{path}:{line_number}"))
    for option, option_origin in options:
        apply_option(configuration, option, path.parent, option_origin, (*including_files, path.resolve()))


def _continues_option(option: str, word: str) -> bool:
    return option.endswith((*":,=;>(", "+R", "-R")) or word.startswith((*":,=;()",))


def apply_option(
    configuration: RuleConfiguration, option: str, directory: Path, origin: str, including_files: tuple[Path, ...] = ()
) -> None:
    """Apply one rule option to `configuration`. A file that it names is relative to `directory`. Raises RuleError."""
    if option.startswith("-from="):
        path = Path(_unquote(option.removeprefix("-from=")))
        path = path if path.is_file() and not (directory / path).is_file() else directory / path
        if path.resolve() not in {file.resolve() for file in configuration.files} - {*including_files}:
            read_options_file(configuration, path, origin, including_files)
    elif option.upper() == "+ALL":
        configuration.add_all_rules(origin)
    elif option.upper() == "-ALL":
        configuration.remove_all_rules()
    elif (match := _RULE_OPTION.fullmatch(option)) is None:
        raise RuleError(f'{origin}: expected a rule option such as "+RGoto_Statements", found "{option}"')
    elif match["sign"] == "-":
        if match["parameters"]:
            raise RuleError(f'{origin}: "{option}" disables a rule, so it cannot have parameters')
        configuration.remove_instance(match["instance"] or match["rule"])
    elif rule := configuration.find_rule(match["rule"], origin):
        parameters = _parse_parameters(rule, match["parameters"] or "", origin)
        configuration.add_instance(rule, match["instance"] or "", parameters, directory, origin)


def _parse_parameters(rule: Rule, text: str, origin: str) -> dict[str, object]:
    values: dict[str, object] = {}
    for item in _split_outside_strings(text, ","):
        name, has_value, value = (part.strip() for part in item.partition("="))
        key = name.lstrip("+-").lower()
        parameter = rule.parameters.get(key)
        if parameter and parameter.type is bool:
            if has_value and value.lower() not in ("true", "false"):
                raise RuleError(f'{origin}: the parameter "{name}" must be True or False, not "{value}"')
            values[key] = value.lower() != "false" and not name.startswith("-")
            continue
        if not (parameter and has_value):
            value = item
            is_integer = re.fullmatch(r"-?\d[\d_]{0,18}", item) is not None
            parameter = next(
                (other for other in rule.parameters.values() if _accepts_unnamed(other.type, is_integer)), None
            )
            if parameter is None or rule.name.startswith("identifier-"):
                known_names = f"its parameters are {', '.join(rule.parameters)}" if rule.parameters else "it has none"
                raise RuleError(f'{origin}: "{item}" is not a parameter of the rule "{rule.name}": {known_names}')
        if get_origin(parameter.type) is tuple:
            items = [_parse_list_item(rule, part, parameter.type) for part in _split_outside_strings(value, ";")]
            previous_items = values.get(parameter.name)
            values[parameter.name] = [*previous_items, *items] if isinstance(previous_items, list) else items
        elif parameter.type is int and re.fullmatch(r"-?\d[\d_]{0,18}", value):
            values[parameter.name] = int(value.replace("_", ""))
        else:
            values[parameter.name] = _unquote(value)
    return values


def _accepts_unnamed(parameter_type: object, is_integer: bool) -> bool:
    return parameter_type is int if is_integer else parameter_type not in (int, bool)


def _parse_list_item(rule: Rule, text: str, list_type: object) -> str | list[str]:
    if rule.name not in _REGULAR_EXPRESSION_RULES:
        return _unquote(text)
    is_tuple = get_origin(get_args(list_type)[0]) is tuple
    parts = _split_outside_strings(text, ":") if is_tuple else [text]
    names = [f"|{_unquote(part)}" if part.startswith('"') else part for part in parts]
    return names if is_tuple else names[0]


def _split_outside_strings(text: str, separator: str) -> list[str]:
    parts = re.findall(rf"(?:{_STRING}|[^{separator}])+", text)
    return [part.strip() for part in parts if part.strip()]


def _unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_STRING, text) else text
