"""The built-in functions of project files, except `external` and `external_as_list`."""

import math
import re
import time
from collections.abc import Callable, Iterator

lazy import regex

from adalyze.providers.gpr.view import Value

#: Characters in a string, or items in a list. Without a limit, a few lines of `X := X & X;` would exhaust memory.
MAX_VALUE_LENGTH = 1_000_000
MATCH_TIMEOUT_SECONDS = 1
#: The product of a pattern's repetition counts, which the regular expression compiler unrolls.
MAX_REPETITIONS = 100_000


def split_external(text: str, separators: str) -> tuple[str, ...]:
    """Split `text` for `external_as_list`. Unlike Split, this keeps empty items between two separators."""
    items = _split_at_characters(text, separators) if separators else []
    return tuple(item for index, item in enumerate(items) if item or 0 < index < len(items) - 1)


def _split_at_characters(text: str, separators: str) -> list[str]:
    """Split `text` at each occurrence of any character of `separators`, as GNAT.String_Split does."""
    return re.split(f"[{re.escape(separators)}]", text)


def _split_string(text: str, separators: str) -> Value:
    if not separators:
        raise ValueError("the separator must not be empty")
    return tuple(filter(None, _split_at_characters(text, separators)))


def _map_strings(value: Value, transform: Callable[[str], str]) -> Value:
    return transform(value) if isinstance(value, str) else tuple(map(transform, value))


def _iter_matches(pattern: str, texts: tuple[str, ...], is_anchored: bool) -> Iterator[regex.Match[str] | None]:
    """Yield the match of `pattern` in each of `texts`. Raises ValueError for an invalid or too expensive pattern."""
    if math.prod(max(1, int(count)) for count in re.findall(r"\{([0-9]+)", pattern)) > MAX_REPETITIONS:
        raise ValueError(f"the repetition counts of the pattern exceed the limit of {MAX_REPETITIONS:,}")
    deadline = time.process_time() + MATCH_TIMEOUT_SECONDS
    try:
        compiled_pattern = regex.compile(pattern)
        find_match = compiled_pattern.fullmatch if is_anchored else compiled_pattern.search
        for text in texts:
            yield find_match(text, timeout=max(0, deadline - time.process_time()))
    except regex.error as error:
        raise ValueError(f'invalid pattern "{pattern}": {error}') from None
    except TimeoutError:
        raise ValueError(f'the pattern "{pattern}" exceeds the timeout of {MATCH_TIMEOUT_SECONDS} s') from None


def _match_pattern(value: Value, pattern: str, replacement: str = "") -> Value:
    """Return, for each match: `replacement` expanded, or else the only group, or else `pattern` itself."""
    template = re.split(r"\\([0-9])", replacement)
    results: list[str] = []
    length = 0
    for match in filter(None, _iter_matches(pattern, (value,) if isinstance(value, str) else value, False)):
        groups = {str(index): text for index, text in enumerate((match[0], *match.groups("")))}
        if replacement:
            pieces = [groups.get(part, "") if index % 2 else part for index, part in enumerate(template)]
        else:
            pieces = [groups["1"] if len(groups) == 2 else pattern]
        length += sum(map(len, pieces))
        if length > MAX_VALUE_LENGTH:
            raise ValueError(f"the value is longer than the limit of {MAX_VALUE_LENGTH:,}")
        results.append("".join(pieces))
    return "".join(results) if isinstance(value, str) else tuple(filter(None, results))


def _filter_out_items(items: tuple[str, ...], pattern: str) -> Value:
    return tuple(item for item, match in zip(items, _iter_matches(pattern, items, True), strict=True) if not match)


def _get_item_at(items: tuple[str, ...], position: str) -> Value:
    if not re.fullmatch("-?[0-9]{1,9}", position):
        raise ValueError(f'the index "{position}" is not an integer')
    number = int(position)
    if not 0 < abs(number) <= len(items):
        raise ValueError(f"index {position} is out of range for a list of length {len(items)}")
    return items[number - 1 if number > 0 else number]


#: Each function with its signatures, which have one letter per parameter: "s" for a string and "l" for a list.
BUILTIN_FUNCTIONS: dict[str, tuple[Callable[..., Value], tuple[str, ...]]] = {
    "split": (_split_string, ("ss",)),
    "lower": (lambda value: _map_strings(value, str.lower), ("s", "l")),
    "upper": (lambda value: _map_strings(value, str.upper), ("s", "l")),
    "default": (lambda value, default: value or default, ("ss", "ll")),
    "alternative": (lambda value, alternative: value and alternative, ("ss", "ll")),
    "match": (_match_pattern, ("ss", "ls", "sss", "lss")),
    "filter_out": (_filter_out_items, ("ls",)),
    "item_at": (_get_item_at, ("ls",)),
    "remove_prefix": (lambda value, prefix: _map_strings(value, lambda text: text.removeprefix(prefix)), ("ss", "ls")),
    "remove_suffix": (lambda value, suffix: _map_strings(value, lambda text: text.removesuffix(suffix)), ("ss", "ls")),
}
