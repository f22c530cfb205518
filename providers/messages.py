"""Parts of error messages."""

lazy from collections.abc import Sequence

MAX_LISTED_CHOICES = 10
MAX_LISTED_ERRORS = 20


def limit_project_errors(errors: Sequence[str]) -> list[str]:
    """Return the first MAX_LISTED_ERRORS of `errors`, and a message that counts the others."""
    if (omitted_count := len(errors) - MAX_LISTED_ERRORS) <= 1:
        return list(errors)
    return [*errors[:MAX_LISTED_ERRORS], f'{omitted_count:,} more warnings about the projects (see "adalyze project")']


def format_choices(choices: Sequence[str], separator: str = ", ") -> str:
    """Return `choices` joined by `separator`. Those after the first MAX_LISTED_CHOICES are only counted."""
    omitted_count = len(choices) - MAX_LISTED_CHOICES
    return separator.join(choices[:MAX_LISTED_CHOICES]) + (f" and {omitted_count:,} more" if omitted_count > 0 else "")
