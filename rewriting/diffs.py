"""Unified diffs in git's format. The edits identify the changed lines, so the time is linear in the file size."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from adalyze.rewriting.text_edits import TextEdit, apply_edits

_CONTEXT_LINE_COUNT = 3
# For git, only a line feed ends a line.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NEEDS_ESCAPE = re.compile(r'[\x00-\x1f"\\\x7f]')


class _ChangedBlock(NamedTuple):
    """`lines` replaces the old lines from index `first` up to, but excluding, `stop`."""

    first: int
    stop: int
    lines: list[str]


def format_git_header(old_path: str | None, new_path: str | None, has_hunks: bool, mode: str = "") -> str:
    """Return the header for one file. A path of None means that the file, which has `mode`, is created or deleted."""
    old, new = (path.replace(os.sep, "/") for path in (old_path or new_path or "", new_path or old_path or ""))
    lines = [f"diff --git {_quote_path('a/' + old)} {_quote_path('b/' + new)}"]
    if old_path is None or new_path is None:
        lines.append(f"{'new' if old_path is None else 'deleted'} file mode {mode}")
    elif old != new:
        lines += [f"rename from {_quote_path(old)}", f"rename to {_quote_path(new)}"]
    return "\n".join(lines) + "\n" + format_paths(old_path, new_path) * has_hunks


def format_paths(old_path: str | None, new_path: str | None) -> str:
    def format_path(prefix: str, path: str | None) -> str:
        return "/dev/null" if path is None else _quote_path(prefix + path.replace(os.sep, "/")) + "\t" * (" " in path)

    return f"--- {format_path('a/', old_path)}\n+++ {format_path('b/', new_path)}\n"


def _quote_path(path: str) -> str:
    escaped = _NEEDS_ESCAPE.sub(lambda match: f"\\{ord(match[0]):03o}", path)
    return path if escaped == path else f'"{escaped}"'


def format_hunks(text: str, edits: Sequence[TextEdit]) -> str:
    old_lines = _LINE.findall(text)
    groups: list[list[_ChangedBlock]] = []
    for block in _iter_changed_blocks(text, old_lines, edits):
        if not groups or block.first - groups[-1][-1].stop > 2 * _CONTEXT_LINE_COUNT:
            groups.append([])
        if groups[-1] and groups[-1][-1].stop == block.first:
            previous_block = groups[-1].pop()
            previous_block.lines.extend(block.lines)
            block = previous_block._replace(stop=block.stop)
        groups[-1].append(block)
    output, shift = [], 0
    for group in groups:
        first, stop = (
            max(0, group[0].first - _CONTEXT_LINE_COUNT),
            min(len(old_lines), group[-1].stop + _CONTEXT_LINE_COUNT),
        )
        line_delta = sum(len(block.lines) - (block.stop - block.first) for block in group)
        output.append(
            f"@@ -{_format_range(first, stop - first)} +{_format_range(first + shift, stop - first + line_delta)} @@\n"
        )
        shift += line_delta
        for block in group:
            output += _prefix_lines(" ", old_lines[first : block.first])
            output += _prefix_lines("-", old_lines[block.first : block.stop]) + _prefix_lines("+", block.lines)
            first = block.stop
        output += _prefix_lines(" ", old_lines[first:stop])
    return "".join(output)


def _format_range(first: int, line_count: int) -> str:
    return f"{first + bool(line_count)},{line_count}"


def _prefix_lines(prefix: str, lines: list[str]) -> list[str]:
    return [prefix + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n") for line in lines]


def _iter_changed_blocks(text: str, old_lines: list[str], edits: Sequence[TextEdit]) -> Iterator[_ChangedBlock]:
    line_starts = [0, *accumulate(map(len, old_lines))]
    last_line = max(0, len(old_lines) - 1)
    edit_groups: list[tuple[int, int, list[TextEdit]]] = []
    for edit in edits:
        first, last = (min(bisect_right(line_starts, offset) - 1, last_line) for offset in (edit.start, edit.end))
        edit_group = [edit]
        if edit_groups and first < edit_groups[-1][1] + (not old_lines):
            first, _, edit_group = edit_groups.pop()
            edit_group.append(edit)
        edit_groups.append((first, min(last + 1, len(old_lines)), edit_group))
    for first, stop, edit_group in edit_groups:
        new_lines = _LINE.findall(apply_edits(text, edit_group, line_starts[first], line_starts[stop]))
        while new_lines and first < stop and old_lines[stop - 1] == new_lines[-1]:
            new_lines.pop()
            stop -= 1
        common_prefix_length = 0
        while (
            common_prefix_length < min(len(new_lines), stop - first)
            and old_lines[first + common_prefix_length] == new_lines[common_prefix_length]
        ):
            common_prefix_length += 1
        if first + common_prefix_length < stop or common_prefix_length < len(new_lines):
            yield _ChangedBlock(first + common_prefix_length, stop, new_lines[common_prefix_length:])
