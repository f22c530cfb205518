"""Helpers for before-and-after tests of refactorings.

In a source, the marker `«old|new»` shows text that the change replaces. A file without markers must be unchanged.
"""

import re
import textwrap
from pathlib import Path

from contexts import create_context

import adalyze

_EDIT_MARKER = re.compile(r"«([^«»|]*)\|([^«»]*)»")


def _expand_markers(files, group_reference):
    return {name: _EDIT_MARKER.sub(group_reference, textwrap.dedent(text).lstrip("\n")) for name, text in files.items()}


def create_original_context(files):
    return create_context(_expand_markers(files, r"\1"))


def assert_refactors(files, refactoring, check_idempotence=True):
    """Assert that `refactoring` produces the expected texts without errors.

    With `check_idempotence`, also assert that a second run changes nothing.
    """
    context = create_original_context(files)
    refactoring(context).apply()
    texts = {Path(unit.filename).name: unit.text for unit in context.units if unit.is_buffer}
    for name, expected in _expand_markers(files, r"\2").items():
        assert texts[name] == expected, f"{name} differs from the expected text; actual text:\n{texts[name]}"
    errors = adalyze.check(context, disable=["warnings"])
    assert not errors, str(errors[0])
    assert not (check_idempotence and refactoring(context)), "the refactoring is not idempotent"


def get_first_refusal(files, refactoring):
    """Return the first reason for which `refactoring` is refused, as "file:line: message"."""
    try:
        refactoring(create_original_context(files))
    except adalyze.RefactoringError as error:
        return format_reason(error.reasons[0])
    raise AssertionError("the change was not refused")


def format_reason(reason):
    return f"{Path(reason.filename).name}:{reason.line}: {reason.message}"
