"""Breaks the changed lines that exceed the project's line length limit."""

import heapq
import re
import textwrap
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.rewriting import lists
from adalyze.rewriting.formatting.continuations import (
    CLOSING_DELIMITERS,
    OPENING_DELIMITERS,
    SEPARATORS,
    shift_continuations,
)
from adalyze.rewriting.formatting.gaps import GapTable, find_token_owner, split_trailing_comment
from adalyze.rewriting.layout import Layout

_CONTINUATION_INDENT = 2
# The rank of any other break is derived from its nesting depth.
_LAST_RESORT_RANK = 1 << 20
_LEADING_PARENTHESIS = re.compile(r"\w[ \t]*\r?\n[ \t]*\(")
_HANGING_LIST = re.compile(r"\w ?\([^()\r\n]*[,;][ \t]*\r?\n")
_LEADING_KEYWORDS = (TokenKind.RENAMES, TokenKind.RETURN, TokenKind.WITH, TokenKind.USE, TokenKind.WHEN, TokenKind.ELSE)
# After a condition of several lines, the second keyword has a line of its own.
_CONDITION_DELIMITERS = {TokenKind.IF: TokenKind.THEN, TokenKind.ELSIF: TokenKind.THEN, TokenKind.WHILE: TokenKind.LOOP}
_LOGICAL_OPERATORS = (TokenKind.AND, TokenKind.OR, TokenKind.XOR)
_OTHER_OPERATORS = (
    *(TokenKind.AMP, TokenKind.PLUS, TokenKind.MINUS, TokenKind.MULT, TokenKind.DIVIDE, TokenKind.PIPE),
    *(TokenKind.EQUAL, TokenKind.NOTEQUAL, TokenKind.LT, TokenKind.LTE, TokenKind.GT, TokenKind.GTE),
    TokenKind.DOUBLEDOT,
)


class _BreakKind(IntEnum):
    """The kinds of line breaks, in order of preference at one nesting depth."""

    SEPARATOR = 0
    KEYWORD = 1
    ASSIGNMENT = 2
    LOGICAL_OPERATOR = 3
    OPERATOR = 4
    PARENTHESIS = 5
    SPACE = 6
    SELECTOR = 7


class _Break(NamedTuple):
    """Line breaks before each of `tokens`, with the continuation lines at `column`."""

    rank: tuple[int, int]
    tokens: list[int]
    column: int


class LineWrapper:
    def __init__(self, gaps: GapTable, max_length: int | None) -> None:
        self._gaps = gaps
        self._kinds = gaps.tokens.kinds
        self._max_length = max_length

    def wrap_changed_lines(self) -> None:
        """Shift the continuations of each changed line and break it if it is too long, from the first to the last."""
        gaps = self._gaps
        lines = [gaps.find_line(token) for token, _ in gaps.collect_changed_ranges()]
        exempt_tokens = {
            token for line in lines if self._was_too_long(line) for token in range(line, gaps.find_next_line(line))
        }
        while lines:
            line = heapq.heappop(lines)
            if lines and lines[0] == line:
                continue
            self._separate_condition_end(line)
            is_exempt = line in exempt_tokens or self._max_length is None
            next_lines = [] if is_exempt else self._break_line(line, self._max_length or 0)
            for next_line in next_lines or shift_continuations(gaps, line, self._max_length):
                heapq.heappush(lines, next_line)

    def _separate_condition_end(self, line: int) -> None:
        """Give `then` or `loop` a line of its own if the change makes the condition that starts `line` span lines."""
        gaps, kinds = self._gaps, self._kinds
        end_kind = _CONDITION_DELIMITERS.get(gaps.tokens.get_kind(line))
        if end_kind is None:
            return
        end, depth = line + 1, 0
        while depth or kinds[end] != end_kind or kinds[end - 1] == TokenKind.AND:
            depth += (kinds[end] in OPENING_DELIMITERS) - (kinds[end] in CLOSING_DELIMITERS)
            end += 1
            if depth < 0 or end >= len(kinds):
                return
        old_tokens = gaps.old_tree.tokens
        origins = (gaps.find_origin(line), gaps.find_origin(end))
        old_lines = {old_tokens.get_line_column(old_tokens.starts[token])[0] for token in origins if token is not None}
        if len(old_lines) < 2 and gaps.find_line(end) not in (line, end):
            gaps[end] = gaps.get_line_ending(line) + gaps.get_indentation(line)

    def _was_too_long(self, line: int) -> bool:
        gaps, layout = self._gaps, Layout(self._gaps.old_tree.tokens)
        if self._max_length is None:
            return False
        origins = (gaps.find_origin(token) for token in range(line, gaps.find_next_line(line)))
        origin = next((origin for origin in origins if origin is not None), None)
        if origin is None:
            return False
        offset = layout.tokens.starts[origin]
        text = layout.text[layout.get_line_start(offset) : layout.get_next_line_start(offset)]
        return len(text.rstrip("\r\n")) > self._max_length

    def _break_line(self, line: int, limit: int) -> list[int]:
        """Shorten `line` if it is longer than `limit`, and return the lines that must be processed again."""
        gaps = self._gaps
        stop = gaps.find_next_line(line)
        # GNAT counts a tab as one character.
        code_length = len(gaps.get_prefix(stop - 1)) + len(gaps.get_text(stop - 1))
        if code_length <= limit:
            self._fit_trailing_comment(line, stop, limit - code_length, limit)
            return []
        column = gaps.get_column(line)
        limit += column - len(gaps.get_indentation(line))
        starts, ends = {}, {}
        for token in range(line, stop):
            starts[token] = column = column + len(gaps[token]) * (token > line)
            ends[token] = column = column + len(gaps.get_text(token))

        def get_lengths(candidate: _Break) -> list[int]:
            firsts, stops = candidate.tokens, [*candidate.tokens[1:], stop]
            lengths = (
                candidate.column + ends[last - 1] - starts[first] for first, last in zip(firsts, stops, strict=True)
            )
            return [ends[firsts[0] - 1], *lengths]

        candidates = sorted(
            self._iter_breaks(line, stop, starts), key=lambda candidate: (candidate.rank, -candidate.tokens[0])
        )
        # Prefer a break that is sufficient, then one that starts the outermost construct further left.
        sufficient = [candidate for candidate in candidates if max(get_lengths(candidate)) <= limit]
        regular = [candidate for candidate in candidates if candidate.rank[0] < _LAST_RESORT_RANK]
        helpful = [
            candidate
            for candidate in regular
            if get_lengths(candidate)[0] <= limit and candidate.column < starts[candidate.tokens[0]]
        ]
        if sufficient and sufficient[0] in regular and not (helpful and helpful[0].rank[0] + 2 < sufficient[0].rank[0]):
            chosen = sufficient[0]
        elif helpful or sufficient:
            chosen = (helpful or sufficient)[0]
        else:
            return self._force_line_break(line, stop, limit, starts, ends)
        for token in chosen.tokens:
            gaps[token] = gaps.get_line_ending(token) + gaps.format_indentation(chosen.column, line)
        return [line, *chosen.tokens]

    def _force_line_break(
        self, line: int, stop: int, limit: int, starts: dict[int, int], ends: dict[int, int]
    ) -> list[int]:
        """Handle a line that no regular break shortens, as one with a long literal: indent less, or break anywhere."""
        gaps = self._gaps
        indentation = gaps.get_indentation(line)
        column = limit - (ends[stop - 1] - starts[line])
        is_continuation = line > 0 and self._kinds[line - 1] in (
            *OPENING_DELIMITERS,
            *_OTHER_OPERATORS,
            TokenKind.COMMA,
            TokenKind.ARROW,
            TokenKind.ASSIGN,
        )
        if column >= 0 and (is_continuation or line in gaps.changed_gaps or self._kinds[line] in OPENING_DELIMITERS):
            gaps[line] = gaps[line].removesuffix(indentation) + gaps.format_indentation(column, line)
            return [line]
        fitting_tokens = [token for token in range(line + 1, stop) if ends[token - 1] <= limit] or [line + 1]
        token = next((token for token in reversed(fitting_tokens) if gaps[token]), fitting_tokens[-1])
        if token >= stop:
            return []
        gaps[token] = gaps.get_line_ending(token) + gaps.format_indentation(starts[line] + _CONTINUATION_INDENT, line)
        return [line, token]

    def _iter_breaks(self, line: int, stop: int, starts: dict[int, int]) -> Iterator[_Break]:
        kinds = self._kinds
        # For each open parenthesis: the column of its items, the first token of the current item, and its separators.
        levels: list[tuple[int, int, list[int]]] = [(starts[line], line, [])]
        depth = 0
        closed_levels = []
        for token in range(line, stop):
            item_column, item_start, separators = levels[-1]
            if token > line and not depth and (column := self._find_statement_column(token, line)) is not None:
                yield _Break((-1, _BreakKind.SEPARATOR), [token], column)
            elif token > line and kinds[token - 1] in SEPARATORS:
                separators.append(token)
                item_start = token
                levels[-1] = item_column, item_start, separators
            elif token > line and (kind := self._classify_break(token, item_start)) is not None:
                is_aligned = (len(levels) > 1 or self._continues_expression(line)) and kind in (
                    _BreakKind.LOGICAL_OPERATOR,
                    _BreakKind.OPERATOR,
                )
                rank = (
                    _LAST_RESORT_RANK + kind
                    if kind >= _BreakKind.SPACE
                    else 2 * depth + (kind == _BreakKind.PARENTHESIS)
                )
                if kind == _BreakKind.PARENTHESIS and not self._prefers_leading_parenthesis:
                    rank += 1
                yield _Break((rank, kind), [token], item_column + _CONTINUATION_INDENT * (not is_aligned))
            if kinds[token] in OPENING_DELIMITERS and token + 1 < stop:
                levels.append((starts[token + 1], token + 1, []))
                depth += 1
            elif kinds[token] in CLOSING_DELIMITERS:
                closed_levels.append((depth, *levels.pop()))
                depth -= 1
                if not levels:
                    levels.append((self._find_outer_item_column(token), line, []))
        closed_levels += [(depth - index, *level) for index, level in enumerate(reversed(levels))]
        for level_depth, item_column, _, separators in closed_levels:
            has_names = any(kinds[token + 1] in (TokenKind.ARROW, TokenKind.COLON) for token in separators)
            # Named associations and parameters get a line each, and positional ones fill the line.
            for tokens in [separators] if has_names else [[token] for token in separators]:
                yield _Break((2 * level_depth, _BreakKind.SEPARATOR), tokens, item_column)

    def _continues_expression(self, line: int) -> bool:
        operators = (*_LOGICAL_OPERATORS, *_OTHER_OPERATORS)
        return self._kinds[line] in operators or self._kinds[line - 1] in (*operators, *OPENING_DELIMITERS)

    def _find_statement_column(self, token: int, line: int) -> int | None:
        """Return the column for `token` at the start of a line, if it starts a statement or a declaration."""
        node = find_token_owner(self._gaps.tree, token)
        while node.first == token and lists.get_separator(node.parent) != "":
            node = node.parent
        if node.first != token or not (node.is_stmt or node.is_basic_decl):
            return None
        step = "" if node.parent.first <= line else Layout(self._gaps.old_tree.tokens).indentation_step
        return len((self._gaps.get_indentation(line) + step).expandtabs())

    def _find_outer_item_column(self, closer: int) -> int:
        """Return the column of the items of the list, or else of the statement, that continues after `closer`."""
        token, depth = closer, 0
        while token > 0:
            kind = self._kinds[token]
            depth += (kind in CLOSING_DELIMITERS) - (kind in OPENING_DELIMITERS)
            if depth < 0:
                return self._gaps.get_column(token + 1)
            if not depth and kind in (TokenKind.SEMICOLON, TokenKind.BEGIN, TokenKind.IS, TokenKind.LOOP):
                return self._gaps.get_column(self._gaps.find_line(token + 1))
            token -= 1
        return 0

    def _classify_break(self, token: int, item_start: int) -> _BreakKind | None:
        kind, previous_kind = self._kinds[token], self._kinds[token - 1]
        if token == item_start or kind in CLOSING_DELIMITERS or kind in SEPARATORS:
            return None
        if previous_kind in (TokenKind.ASSIGN, TokenKind.ARROW):
            return _BreakKind.ASSIGNMENT
        if previous_kind == TokenKind.IS or (kind in _LEADING_KEYWORDS and previous_kind not in _LOGICAL_OPERATORS):
            return _BreakKind.KEYWORD
        if kind in _LOGICAL_OPERATORS:
            return _BreakKind.LOGICAL_OPERATOR
        if kind in _OTHER_OPERATORS and self._gaps[token] and self._gaps[token + 1]:
            return _BreakKind.OPERATOR
        if kind == TokenKind.PAR_OPEN and (
            is_identifier(self._gaps.tokens.get_kind(token - 1)) or previous_kind == TokenKind.TICK
        ):
            return _BreakKind.PARENTHESIS
        if previous_kind == TokenKind.DOT:
            return _BreakKind.SELECTOR
        is_marker = kind in (TokenKind.ASSIGN, TokenKind.ARROW, TokenKind.COLON)
        is_short_circuit = previous_kind in _LOGICAL_OPERATORS
        return _BreakKind.SPACE if self._gaps[token] and not is_marker and not is_short_circuit else None

    @cached_property
    def _prefers_leading_parenthesis(self) -> bool:
        """Whether the file more often starts a line with a list's parenthesis than it breaks after the first item."""
        text = self._gaps.old_tree.tokens.text
        return len(_LEADING_PARENTHESIS.findall(text)) >= len(_HANGING_LIST.findall(text))

    def _fit_trailing_comment(self, line: int, stop: int, available_width: int, limit: int) -> None:
        """Reduce the padding of the comment that ends `line` if it is too long, or else move it above the line."""
        gaps = self._gaps
        padding, comment, rest = split_trailing_comment(gaps[stop])
        if len(padding + comment) <= available_width:
            return
        if len(comment) < available_width:
            gaps[stop] = " " * (available_width - len(comment)) + comment + rest
            return
        indentation, line_ending = gaps.get_indentation(line), gaps.get_line_ending(line)
        # GNAT's style requires two spaces after the hyphens of a comment on its own line.
        prefix = indentation + "--  "
        lines = textwrap.wrap(
            comment[2:].strip(), max(20, limit - len(prefix)), break_long_words=False, break_on_hyphens=False
        )
        gaps[line] = (
            gaps[line].removesuffix(indentation) + "".join(prefix + text + line_ending for text in lines) + indentation
        )
        gaps[stop] = rest
