"""Offset-based text edits."""

from collections.abc import Iterable
from typing import NamedTuple


class TextEdit(NamedTuple):
    """An edit that replaces `unit.text[start:end]` by `text`."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[TextEdit], start: int = 0, end: int | None = None) -> str:
    """Return `text[start:end]` with `edits` applied. They must be sorted, disjoint and within that range."""
    pieces = []
    for edit in edits:
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join(pieces) + text[start:end]


def map_to_old_offset(edits: Iterable[TextEdit], offset: int) -> int:
    """Map `offset` from the edited text to the original text. An offset in inserted text maps to its edit's start."""
    for edit in edits:
        if offset < edit.start + len(edit.text):
            return min(offset, edit.start)
        offset -= len(edit.text) - (edit.end - edit.start)
    return offset


def compose_edits(edits: list[TextEdit], edited_text: str, later_edits: list[TextEdit]) -> list[TextEdit]:
    """Return the edits that have the result of `edits`, which give `edited_text`, followed by `later_edits`."""
    # Each span is in `edited_text`, with the length that it gains from `edits`, or with one of `later_edits`.
    spans: list[tuple[int, int, int, TextEdit | None]] = [(edit.start, edit.end, 0, edit) for edit in later_edits]
    shift = 0
    for start, end, text in edits:
        growth = len(text) - (end - start)
        spans.append((start + shift, start + shift + len(text), growth, None))
        shift += growth
    spans.sort(key=lambda span: span[:2])
    composed: list[TextEdit] = []
    index = shift = 0
    while index < len(spans):
        start, end, growth, later_edit = spans[index]
        group = [later_edit] if later_edit else []
        index += 1
        while index < len(spans) and spans[index][0] <= end and (group or spans[index][3] or spans[index][0] < end):
            _, next_end, next_growth, later_edit = spans[index]
            end, growth, index = max(end, next_end), growth + next_growth, index + 1
            group += [later_edit] if later_edit else []
        composed.append(TextEdit(start - shift, end - shift - growth, apply_edits(edited_text, group, start, end)))
        shift += growth
    return composed
