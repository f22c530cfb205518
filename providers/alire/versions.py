"""Alire's version constraints, such as "^14.2" and "(>=11 & <2000) | >=2021"."""

import re

_LOWER_BOUND_PATTERN = re.compile(r"[\s(]*(?:\^|~|>=?|≥|=)?\s*([0-9]{1,9})")


def get_minimum_major_version(constraint: str) -> int:
    """Return a lower bound of the major versions that satisfy `constraint`; 0 if it has none.

    Parentheses are ignored, which can only lower the result.
    """
    if "!" in constraint:
        return 0
    return min(
        max(int(match[1]) if (match := _LOWER_BOUND_PATTERN.match(term)) else 0 for term in alternative.split("&"))
        for alternative in constraint.split("|")
    )
