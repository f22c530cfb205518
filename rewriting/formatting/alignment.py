"""Keeps a block aligned on `:`, `:=`, `=>`, `use` or trailing comments after the width of one of its lines changes."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from adalyze.lexer.token_kinds import TokenKind
from adalyze.rewriting import lists
from adalyze.rewriting.formatting.gaps import (
    GapTable,
    find_token_owner,
    get_source_column,
    get_source_gap,
    has_line_break,
    split_trailing_comment,
)
from adalyze.rewriting.layout import LINE_END
from adalyze.syntax.node import Node
from adalyze.syntax.tree import Tree

# In the order in which they occur on a line, each with the pattern of a padded one.
_MARKERS: Final = {
    TokenKind.COLON: re.compile(r"\w  +:[^=]"),
    TokenKind.ASSIGN: re.compile(r"\S  +:="),
    TokenKind.ARROW: re.compile(r"\S  +=>"),
    TokenKind.USE: re.compile(r";  +use\b", re.IGNORECASE),
}
# With more padding than this before its closest comment, a block of comments has a fixed column.
_MAX_TIGHT_COMMENT_PADDING: Final = 3


class _Row(NamedTuple):
    """A list item and its marker, on one line. A width is the distance between their columns."""

    item: Node
    marker: int
    #: None if the marker is inserted.
    old_width: int | None
    old_padding: int


def realign_markers(gaps: GapTable) -> None:
    candidates: dict[TokenKind, list[int]] = {kind: [] for kind in _MARKERS}

    def add_candidates(first: int, stop: int) -> None:
        for token in range(max(1, first), stop):
            kind = gaps.tokens.get_kind(token)
            if kind in candidates:
                candidates[kind].append(token)

    for first, stop in gaps.collect_changed_ranges():
        add_candidates(first, stop)
    for kind, padded_pattern in _MARKERS.items():
        visited: set[int] = set()
        for token in sorted(candidates[kind]):
            row = None if token in visited else _find_row(gaps, _find_marked_item(gaps.tree, token), kind)
            if row is not None and row.marker == token and row.old_width != _get_width(gaps, row):
                block = _collect_block(gaps, row, kind)
                visited.update([member.marker for member in block])
                if _was_aligned(gaps, block, padded_pattern):
                    _align_block(gaps, block)
                    for member in block:
                        add_candidates(member.marker + 1, gaps.find_next_line(member.marker))


def _find_marked_item(tree: Tree, marker: int) -> Node:
    owner = find_token_owner(tree, marker)
    return lists.find_list_item(owner).previous_item if owner.first == marker else lists.find_list_item(owner)


def _find_marker(item: Node, kind: TokenKind) -> int | None:
    kinds = item.tree.tokens.kinds
    if kind == TokenKind.USE:
        return item.last + 1 if kinds[item.last + 1] == kind else None
    children = item.children
    while len(children) == 1 or (children and children[0].is_basic_decl and children[0].last == item.last):
        children = children[0].children  # A generic formal wraps its declaration.
    following_tokens = (child.last + 1 for child in children if child.first <= child.last < item.last)
    return next((token for token in following_tokens if kinds[token] == kind), None)


def _find_row(gaps: GapTable, item: Node, kind: TokenKind) -> _Row | None:
    marker = _find_marker(item, kind) if item.is_present else None
    if marker is None or "\t" in gaps[marker] or gaps.find_line(marker) > item.first:
        return None
    if not gaps.starts_line(item.first) and item.first != item.parent.first:
        return None
    old_marker, old_tokens = gaps.find_origin(marker), gaps.old_tree.tokens
    if old_marker is None:
        return _Row(item, marker, None, 1)
    old_item, old_gap = _find_marked_item(gaps.old_tree, old_marker), get_source_gap(old_tokens, old_marker)
    if not old_item.is_present or has_line_break(old_tokens.text[old_item.span[0] : old_tokens.starts[old_marker]]):
        return None
    return _Row(item, marker, gaps.get_old_column(old_marker) - gaps.get_old_column(old_item.first), len(old_gap))


def _get_width(gaps: GapTable, row: _Row) -> int:
    return gaps.get_column(row.marker) - gaps.get_column(row.item.first)


def _iter_neighbors(gaps: GapTable, row: _Row, kind: TokenKind, step: int) -> Iterator[_Row]:
    """Yield the rows on one side of `row`, nearest first. A with clause's use clause and a pragma are passed over."""
    list_node = row.item.parent
    for index in range(row.item.child_index + step, list_node.child_count if step > 0 else -1, step):
        item = list_node.get_child(index)
        neighbor = _find_row(gaps, item, kind)
        if neighbor is not None:
            yield neighbor
        elif not (
            gaps.tokens.kinds[item.first] == TokenKind.PRAGMA
            or (kind == TokenKind.USE and gaps.tokens.kinds[item.first] in (TokenKind.USE, TokenKind.WITH))
            or (kind == TokenKind.ASSIGN and _find_marker(item, TokenKind.COLON) is not None)
        ):
            return


def _collect_block(gaps: GapTable, row: _Row, kind: TokenKind) -> list[_Row]:
    """Return in order the adjacent rows that had the same width as `row`, with the inserted rows among them."""
    block, old_width, column = [row], row.old_width, gaps.get_column(row.item.first)
    for step in (-1, 1):
        for neighbor in _iter_neighbors(gaps, row, kind, step):
            old_width = neighbor.old_width if old_width is None else old_width
            is_shifted_list = row.item.parent.first in (row.item.first, neighbor.item.first)
            if neighbor.old_width not in (None, old_width) or not (
                is_shifted_list or gaps.get_column(neighbor.item.first) == column
            ):
                break
            block.append(neighbor)
    return sorted(block, key=lambda member: member.marker)


def _was_aligned(gaps: GapTable, block: list[_Row], padded_pattern: re.Pattern[str]) -> bool:
    """Return whether `block` was aligned on purpose. Names of equal length count if the file aligns others."""
    old_rows = [row for row in block if row.old_width is not None]
    if len(block) > 1 and any(row.old_padding > 1 for row in old_rows):
        return True
    are_adjacent = all(len(LINE_END.findall(gaps[row.item.first])) == 1 for row in block[1:])
    return len(old_rows) > 1 and are_adjacent and padded_pattern.search(gaps.old_tree.tokens.text) is not None


def _align_block(gaps: GapTable, block: list[_Row]) -> None:
    old_rows = [row for row in block if row.old_width is not None]
    natural_widths = [_get_width(gaps, row) - len(gaps[row.marker]) for row in block]
    min_padding = min(row.old_padding for row in old_rows)
    width = max(natural_widths) + min(1, min_padding)
    if min_padding > 1:
        width = max(width, old_rows[0].old_width or 0)
    for row, natural_width in zip(block, natural_widths, strict=True):
        gaps[row.marker] = " " * (width - natural_width)


def realign_comments(gaps: GapTable) -> None:
    """Align the trailing comments of adjacent lines that were in one column."""
    visited: set[int] = set()
    for _, token in gaps.collect_changed_ranges():
        old_column = None if token in visited else _find_old_comment_column(gaps, token)
        if old_column is None:
            continue
        block = [token]
        while (previous := gaps.find_line(block[-1] - 1)) and _find_old_comment_column(gaps, previous) == old_column:
            block.append(previous)
        while (
            token < gaps.end_token and _find_old_comment_column(gaps, token := gaps.find_next_line(token)) == old_column
        ):
            block.append(token)
        visited.update(block)
        paddings = [len(split_trailing_comment(gaps[member])[0]) for member in block]
        code_ends = [gaps.get_end_column(member - 1) for member in block]
        if len(block) > 1 and any(
            end + padding != old_column for end, padding in zip(code_ends, paddings, strict=True)
        ):
            is_tight = min(paddings) <= _MAX_TIGHT_COMMENT_PADDING
            column = max(code_ends) + min(paddings) if is_tight else max(old_column, max(code_ends) + 1)
            for member, end in zip(block, code_ends, strict=True):
                gaps[member] = " " * (column - end) + gaps[member].lstrip(" ")


def _find_old_comment_column(gaps: GapTable, token: int) -> int | None:
    """Return the original column of the trailing comment in the gap of `token`, if it has one."""
    padding, comment, _ = split_trailing_comment(gaps[token])
    if not comment or "\t" in padding or not token:
        return None
    if token in gaps.comment_columns:
        return gaps.comment_columns[token]
    origin, old_tokens = gaps.find_origin(token - 1), gaps.old_tree.tokens
    old_token = gaps.find_origin(token) if origin is None else origin + 1
    if not old_token:
        return None
    old_padding, old_comment, _ = split_trailing_comment(get_source_gap(old_tokens, old_token))
    return get_source_column(old_tokens, old_tokens.ends[old_token - 1] + len(old_padding)) if old_comment else None
