"""Rule parameters that are a qualified name or a regular expression."""

from typing import Final

lazy import regex

from adalyze.checks.lint.support.names import get_qualified_names
from adalyze.syntax import nodes as ada

_MATCH_TIMEOUT_SECONDS: Final = 0.5


def matches_name_pattern(pattern: str, qualified_name: str) -> bool:
    """Return whether `pattern` is `qualified_name`, or is `|` and a regular expression that occurs in it.

    Letter case is ignored. Raises ValueError for an invalid regular expression.
    """
    if pattern.startswith("|"):
        try:
            return bool(regex.search(pattern[1:], qualified_name, regex.IGNORECASE, timeout=_MATCH_TIMEOUT_SECONDS))
        except (regex.error, TimeoutError) as error:
            raise ValueError(f"cannot match the regular expression {pattern[1:]!r}: {error}") from None
    return pattern.lower() == qualified_name


def denotes_pattern(name: ada.Name, pattern: str) -> bool:
    """Return whether the qualified name of what `name` denotes matches `pattern`. See `matches_name_pattern`."""
    definition = name.p_referenced_defining_name()
    return definition is not None and any(
        matches_name_pattern(pattern, text) for text in get_qualified_names(definition)
    )
