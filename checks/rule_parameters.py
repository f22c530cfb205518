"""The parameters of a rule, which are the keyword-only parameters of its function, and the conversion of values."""

import inspect
import re
from annotationlib import Format
from collections.abc import Callable, Sequence
from enum import Enum
from pathlib import Path
from types import NoneType
from typing import Any, Literal, NamedTuple, TypeAliasType, Union, get_args, get_origin

_SCALAR_DESCRIPTIONS: dict[object, str] = {
    bool: "true or false",
    int: "an integer",
    float: "a number",
    str: "a string",
    Path: "a path",
    re.Pattern: "a regular expression",
    NoneType: "null",
}
_COLLECTION_TYPES = (tuple, list, set, frozenset, Sequence)


class UntypedText(str):
    """A scalar of a configuration file. The type of its parameter decides whether it is text, a number or a boolean."""


class RuleParameter(NamedTuple):
    """One parameter. `name` is `keyword` without a trailing underscore. `default` is meaningless if `is_required`."""

    name: str
    keyword: str
    type: Any
    default: Any
    is_required: bool


def read_parameters(function: Callable[..., object]) -> dict[str, RuleParameter]:
    """Return the keyword-only parameters of `function`. One without an annotation has the type of its default."""
    parameters = {}
    for keyword, parameter in inspect.signature(function, annotation_format=Format.FORWARDREF).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY:
            is_required = parameter.default is parameter.empty
            value_type = _evaluate_annotation(parameter.annotation, function)
            if value_type is parameter.empty:
                value_type = Any if is_required or parameter.default is None else type(parameter.default)
            name = keyword.removesuffix("_")
            parameters[name] = RuleParameter(name, keyword, value_type, parameter.default, is_required)
    return parameters


def _evaluate_annotation(annotation: object, function: Callable[..., object]) -> object:
    if not isinstance(annotation, str):
        return annotation
    try:
        return eval(annotation, getattr(function, "__globals__", {}))  # Under `from __future__ import annotations`.
    except NameError:
        return inspect.Parameter.empty


def convert_value(value: object, value_type: Any, directory: Path) -> object:
    """Return `value`, which is plain data, as a `value_type`. A path is relative to `directory`. Raises ValueError."""
    if isinstance(value_type, TypeAliasType):
        return convert_value(value, value_type.__value__, directory)
    origin, arguments = get_origin(value_type) or value_type, get_args(value_type)
    if isinstance(value, UntypedText) and origin is not Union and origin not in _COLLECTION_TYPES:
        value = _parse_text(str.__str__(value), origin)
    if origin is Any or origin is object:
        return value
    if origin is Union:
        alternatives = [argument for argument in arguments if argument is not NoneType or value is None]
        if len(alternatives) == 1:
            return convert_value(value, alternatives[0], directory)
        for alternative in alternatives:
            try:
                return convert_value(value, alternative, directory)
            except ValueError:
                continue
    elif choices := _get_choices(value_type):
        if str(value).lower() in choices:
            return choices[str(value).lower()]
    elif origin in _COLLECTION_TYPES:
        items = list(value) if isinstance(value, _COLLECTION_TYPES) and not isinstance(value, str) else [value]
        item_types = arguments if _is_fixed_tuple(value_type) else [arguments[0] if arguments else Any] * len(items)
        if len(item_types) == len(items):
            converted = (convert_value(*pair, directory) for pair in zip(items, item_types, strict=True))
            return (tuple if origin is Sequence else origin)(converted)
    elif origin is Path and isinstance(value, (str, Path)):
        return directory / value
    elif origin is re.Pattern and isinstance(value, str):
        try:
            return re.compile(value)
        except re.PatternError as error:
            raise ValueError(f"{value!r} is not a regular expression: {error}") from None
    elif origin is float and type(value) is int:
        return float(value)
    elif isinstance(origin, type) and isinstance(value, origin) and (origin is bool or not isinstance(value, bool)):
        return value
    raise ValueError(f"expected {describe_type(value_type)}, found {value!r}")


def _parse_text(text: str, value_type: object) -> object:
    if value_type in (bool, Any) and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if value_type in (int, float, Any) and re.fullmatch("-?[0-9]{1,18}", text):
        return int(text)
    return float(text) if value_type is float and re.fullmatch(r"-?[0-9]+\.[0-9]+", text) else text


def describe_type(value_type: Any) -> str:
    """Return a noun phrase for the values of `value_type`, as a configuration file writes them."""
    if isinstance(value_type, TypeAliasType):
        return describe_type(value_type.__value__)
    origin, arguments = get_origin(value_type) or value_type, get_args(value_type)
    if origin is Union:
        return " or ".join(describe_type(argument) for argument in arguments if argument is not NoneType)
    if choices := _get_choices(value_type):
        return "one of " + ", ".join(choices)
    if _is_fixed_tuple(value_type):
        return f"[{', '.join(map(describe_type, arguments))}]"
    if origin in _COLLECTION_TYPES:
        return f"a list, each item {describe_type(arguments[0])}" if arguments else "a list"
    return _SCALAR_DESCRIPTIONS.get(
        origin, "any value" if origin is Any else f"a {getattr(origin, '__name__', origin)}"
    )


def _get_choices(value_type: Any) -> dict[str, object]:
    """Return the values of a Literal or Enum type by their lower-case spelling. It is empty for any other type."""
    if get_origin(value_type) is Literal:
        return {str(choice).lower(): choice for choice in get_args(value_type)}
    if isinstance(value_type, type) and issubclass(value_type, Enum):
        return {str(member.value).lower(): member for member in value_type}
    return {}


def _is_fixed_tuple(value_type: Any) -> bool:
    return get_origin(value_type) is tuple and Ellipsis not in get_args(value_type)
