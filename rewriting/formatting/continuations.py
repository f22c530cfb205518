"""Keeps continuation lines aligned with the token after a parenthesis, `:=` or `=>` when that token moves."""

import re
from collections.abc import Iterator

from adalyze.lexer.token_kinds import TokenKind
from adalyze.rewriting.formatting.gaps import GapTable, get_source_gap, has_line_break
from adalyze.rewriting.layout import LINE_END

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)")
OPENING_DELIMITERS = (TokenKind.PAR_OPEN, TokenKind.BRACK_OPEN)
CLOSING_DELIMITERS = (TokenKind.PAR_CLOSE, TokenKind.BRACK_CLOSE)
SEPARATORS = (TokenKind.COMMA, TokenKind.SEMICOLON)


def shift_continuations(gaps: GapTable, line: int, max_length: int | None) -> list[int]:
    """Reindent the lines that were aligned with a token of `line`, and return them."""
    old_tokens, stop = gaps.old_tree.tokens, gaps.find_next_line(line)
    shifted_lines = []
    for opener in _find_open_constructs(gaps, line, stop):
        old_opener = gaps.find_origin(opener)
        if old_opener is None or has_line_break(get_source_gap(old_tokens, old_opener + 1)):
            continue
        old_anchor, new_anchor = gaps.get_old_column(old_opener + 1), gaps.get_column(opener + 1)
        if old_anchor == new_anchor and not gaps.changed_gaps:
            continue
        old_columns = {token: _get_old_indentation(gaps, token) for token in _iter_inner_lines(gaps, opener)}
        if old_anchor in old_columns.values():
            for token, old_column in old_columns.items():
                if old_column >= old_anchor and (column := old_column + new_anchor - old_anchor) != gaps.get_column(
                    token
                ):
                    _reindent_line(gaps, token, column, max_length)
                    shifted_lines.append(token)
    return shifted_lines


def _find_open_constructs(gaps: GapTable, line: int, stop: int) -> list[int]:
    """Return the parentheses, `:=` and `=>` of `line` whose contents start there and continue below."""
    kinds = gaps.tokens.kinds
    openers: list[int] = []
    for token in range(line, stop):
        kind = kinds[token]
        if kind in CLOSING_DELIMITERS or kind in SEPARATORS:
            while openers and kinds[openers[-1]] not in OPENING_DELIMITERS:
                openers.pop()
            if openers and kind in CLOSING_DELIMITERS:
                openers.pop()
        elif kind in OPENING_DELIMITERS or kind in (TokenKind.ASSIGN, TokenKind.ARROW):
            openers.append(token)
    return [opener for opener in openers if opener + 1 < stop]


def _iter_inner_lines(gaps: GapTable, opener: int) -> Iterator[int]:
    kinds, depth = gaps.tokens.kinds, 0
    for token in range(opener + 1, gaps.end_token):
        kind = kinds[token]
        if not depth and (
            kind in CLOSING_DELIMITERS or (kind in SEPARATORS and kinds[opener] not in OPENING_DELIMITERS)
        ):
            return
        if gaps.starts_line(token):
            yield token
        depth += (kind in OPENING_DELIMITERS) - (kind in CLOSING_DELIMITERS)


def _get_old_indentation(gaps: GapTable, line: int) -> int:
    """Return the indentation of `line` before any shift: that which its gap had in the original text, or its edit."""
    gap = get_source_gap(gaps.tokens, line)
    if not has_line_break(gap):
        return -1
    origin = gaps.find_origin(line)
    if origin is not None and has_line_break(old_gap := get_source_gap(gaps.old_tree.tokens, origin)):
        gap = old_gap
    return len(LINE_END.split(gap)[-1].expandtabs())


def _reindent_line(gaps: GapTable, line: int, column: int, max_length: int | None) -> None:
    """Indent `line` to `column`. The indented comments above it move by the same distance, as far as they fit."""
    distance = column - gaps.get_column(line)
    first, *others = _LINE.findall(gaps[line])
    comments = []
    for text in others:
        content = text.lstrip(" \t")
        new_column = len(text[: -len(content)].expandtabs()) + distance
        fits = new_column >= 0 and (max_length is None or new_column + len(content.rstrip()) <= max_length)
        is_moved = fits and content != text and content.startswith("--")
        comments.append(gaps.format_indentation(new_column, line) + content if is_moved else text)
    gaps[line] = "".join([first, *comments, gaps.format_indentation(column, line)])
