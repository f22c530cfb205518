"""Error recovery, which limits a syntax error to one discarded construct and one diagnostic.

A missing delimiter is assumed where the next token shows that it was only omitted. Otherwise `ParseError` unwinds to
the innermost statement or declaration list, which skips to the next boundary, or to `parse_with_recovery`.

Source with errors is parsed a second time with `uses_layout` set. Indentation then determines which construct an
`end` closes, so that a missing `end` is reported at the position where it belongs.
"""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from adalyze.lexer.limits import MAX_NESTING
from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.parser.lookahead import (
    get_nesting_delta,
    is_declaration_keyword,
    is_end_keyword,
    is_identifier_list,
    is_sequence_terminator,
    is_statement_keyword,
)
from adalyze.syntax.parser.state import NESTING_LIMIT_MESSAGE, ParseError, Parser, get_mark_position, get_token_spelling

# The number of tokens that a recovery heuristic may inspect. The bound keeps recovery linear.
MAX_LOOKAHEAD: Final = 300

# The `keyword` argument of `parse_end` when no reserved word follows `end`.
NO_KEYWORD: Final = TokenKind.LEXING_FAILURE  # The parser never receives a token of this kind.


def parse_with_recovery(parser: Parser, rule: Callable[[Parser], None]) -> None:
    """Call `rule`. On ParseError, write a null node instead, so that the enclosing construct is kept."""
    mark = parser.get_mark()
    depth = parser.depth
    try:
        rule(parser)
    except ParseError:
        parser.discard_rows(mark)
        parser.depth = depth
        parser.add_null_node()


def enter_sequence(parser: Parser) -> None:
    """Increment the depth for a declaration or statement list. At MAX_NESTING, skip the rest of the source."""
    parser.depth += 1
    if parser.depth >= MAX_NESTING and parser.kind != TokenKind.TERMINATION:
        parser.is_recovering = False
        parser.report_error(NESTING_LIMIT_MESSAGE)
        parser.set_position(parser.end_position)


def has_reliable_indentation(parser: Parser) -> bool:
    """Whether recovery may rely on the indentation of the current token."""
    return (
        parser.uses_layout
        and parser.layout.error_free[parser.position] == 0
        and parser.layout.is_line_start(parser.position)
    )


def get_indentation(parser: Parser, owner_position: i64) -> i64:
    return parser.layout.get_indentation(parser.position, owner_position)


def is_outside_construct(parser: Parser, owner_position: i64) -> bool:
    """Whether indentation puts the current token outside the construct that starts at `owner_position`."""
    return (
        has_reliable_indentation(parser)
        and get_indentation(parser, owner_position) <= 0
        and parser.kind != TokenKind.LABEL_START
        and parser.kind != TokenKind.PRAGMA
    )


def is_at_boundary(parser: Parser) -> bool:
    """Whether the current token probably starts a new construct or ends a sequence."""
    kind = parser.kind
    if is_identifier(kind) and parser.peek_kind(1) in (TokenKind.COLON, TokenKind.ASSIGN):
        return True
    return (
        is_sequence_terminator(kind)
        or is_statement_keyword(kind)
        or is_declaration_keyword(kind)
        or (
            parser.is_at_line_start()
            and (
                is_identifier(kind)
                or kind
                in (TokenKind.FOR, TokenKind.NULL, TokenKind.PRAGMA, TokenKind.USE, TokenKind.WITH, TokenKind.OR)
            )
        )
    )


def _parse_semicolon(parser: Parser) -> bool:
    if parser.kind != TokenKind.SEMICOLON:
        parser.report_missing("';'")
        return False
    parser.consume_token()
    parser.is_recovering = False
    return True


def parse_statement_terminator(parser: Parser) -> None:
    if not _parse_semicolon(parser) and not is_at_boundary(parser):
        raise ParseError


def parse_declaration_terminator(parser: Parser, mark: i64) -> None:
    """Parse the final semicolon. The declaration is kept despite invalid tokens, as other code uses its names."""
    was_recovering = parser.is_recovering
    if not _parse_semicolon(parser) and (was_recovering or not is_at_boundary(parser)):
        skip_construct(parser, get_mark_position(mark), False)


def parse_compound_terminator(parser: Parser) -> None:
    """Parse the semicolon after `end`, skipping an extra word before it."""
    if not _parse_semicolon(parser) and not parser.is_at_line_start():
        is_duplicate_end = parser.kind == TokenKind.END and parser.peek_kind(-1) == TokenKind.END
        extra_token_count: i64 = 2 if is_duplicate_end and parser.peek_kind(1) != TokenKind.SEMICOLON else 1
        if parser.peek_kind(extra_token_count) == TokenKind.SEMICOLON and (
            is_duplicate_end or parser.kind != TokenKind.END
        ):
            parser.set_position(parser.position + extra_token_count)
            _parse_semicolon(parser)


def parse_closing_bracket(parser: Parser, kind: TokenKind, in_list: bool = False) -> None:
    if parser.accept_token(kind):
        return
    parser.report_missing(f"',' or '{get_token_spelling(kind)}'" if in_list else f"'{get_token_spelling(kind)}'")
    if has_closing_bracket(parser, parser.position, True) or not (
        is_at_boundary(parser) or parser.kind in (TokenKind.SEMICOLON, TokenKind.THEN, TokenKind.IS)
    ):
        raise ParseError


def has_closing_bracket(parser: Parser, position: i64, before_semicolon: bool) -> bool:
    """Whether a bracket that is open at `position` is closed within MAX_LOOKAHEAD tokens."""
    depth: i64 = 1
    for lookahead_position in range(position, min(position + MAX_LOOKAHEAD, parser.end_position)):
        kind = parser.get_kind_at(lookahead_position)
        depth += get_nesting_delta(kind)
        if depth == 0:
            return True
        if kind == TokenKind.END or kind == TokenKind.BEGIN or (kind == TokenKind.SEMICOLON and before_semicolon):
            break
    return False


def parse_header_terminator(parser: Parser, keyword: TokenKind) -> None:
    """Parse the `keyword` that ends a header, such as `then`, skipping any remaining tokens of the header."""
    if parser.accept_token(keyword):
        return
    parser.report_missing(f"'{get_token_spelling(keyword)}'")
    parser.last_recovery_position = parser.position
    depth: i64 = 0
    for lookahead_position in range(parser.position, min(parser.position + MAX_LOOKAHEAD, parser.end_position)):
        kind = parser.get_kind_at(lookahead_position)
        depth += get_nesting_delta(kind)
        if depth <= 0 and kind == keyword and parser.get_kind_at(lookahead_position - 1) != TokenKind.AND:
            parser.set_position(lookahead_position + 1)
            return
        if kind == TokenKind.END or (depth <= 0 and kind == TokenKind.SEMICOLON):
            return
        if depth <= 0 and (kind == TokenKind.FOR or is_statement_keyword(kind) or is_declaration_keyword(kind)):
            return


def report_structure_error(parser: Parser, owner_position: i64, expected: str) -> None:
    """Report a missing or extra closing keyword, unless an earlier error since `owner_position` accounts for it."""
    parser.is_recovering = parser.is_recovering or parser.last_recovery_position >= owner_position
    parser.report_unexpected(expected)
    parser.last_recovery_position = parser.position


def parse_end(parser: Parser, owner_position: i64, keyword: TokenKind) -> bool:
    """Parse `end` and `keyword` for the construct at `owner_position`. Return False if they are missing."""
    is_at_end = parser.kind == TokenKind.END
    next_kind = parser.peek_kind(1)
    is_outside = parser.uses_layout and has_reliable_indentation(parser) and get_indentation(parser, owner_position) < 0
    if (
        is_at_end
        and not is_outside
        and (not is_end_keyword(next_kind) if keyword == NO_KEYWORD else next_kind == keyword)
    ):
        parser.set_position(parser.position + (1 if keyword == NO_KEYWORD else 2))
        return True
    terminator = "end" if keyword == NO_KEYWORD else f"end {get_token_spelling(keyword)}"
    opening = parser.tokens.get_spelling(owner_position)
    expected = f"'{terminator}' for the '{opening}' at line {parser.layout.lines[owner_position]}"
    if is_at_end and get_indentation(parser, owner_position) == 0:
        parser.consume_token()
        parser.report_missing(expected)
        if is_end_keyword(parser.kind) or (is_identifier(parser.kind) and not parser.is_at_line_start()):
            parser.consume_token()
        return True
    report_structure_error(parser, owner_position, expected)
    if keyword == NO_KEYWORD:
        return (
            is_identifier(parser.kind)
            and next_kind == TokenKind.SEMICOLON
            and get_indentation(parser, owner_position) == 0
        )
    return next_kind == TokenKind.SEMICOLON and parser.accept_token(keyword)


def skip_construct(parser: Parser, start_position: i64, is_statement: bool) -> None:
    """Skip the rest of the invalid statement or declaration that starts at `start_position`."""
    parser.last_recovery_position = parser.position
    layout = parser.layout
    depth: i64 = 0
    for position in range(start_position, parser.position):
        depth += get_nesting_delta(parser.get_kind_at(position))
    in_record = False
    while parser.kind != TokenKind.TERMINATION:
        kind = parser.kind
        previous_kind = (
            parser.get_kind_at(parser.position - 1) if parser.position > start_position else TokenKind.TERMINATION
        )
        if parser.position > start_position and not in_record:
            if (
                layout.is_line_start(parser.position)
                and get_indentation(parser, start_position) <= 0
                and is_at_boundary(parser)
            ):
                return
            if kind == TokenKind.END or (depth <= 0 and _is_at_next_construct(parser, previous_kind, is_statement)):
                return
        parser.consume_token()
        depth += get_nesting_delta(kind)
        if kind == TokenKind.RECORD and previous_kind != TokenKind.NULL:
            in_record = previous_kind != TokenKind.END and not is_statement and _has_end_record(parser)
        elif kind == TokenKind.SEMICOLON and not in_record:
            if not is_identifier_list(parser, parser.position) or not has_closing_bracket(
                parser, parser.position, False
            ):
                parser.is_recovering = False
                return
        elif is_statement and depth <= 0 and previous_kind != TokenKind.AND and previous_kind != TokenKind.END:
            if kind in (
                TokenKind.THEN,
                TokenKind.IS,
                TokenKind.ARROW,
                TokenKind.DO,
                TokenKind.ELSE,
                TokenKind.EXCEPTION,
                TokenKind.LABEL_END,
            ):
                return


def _is_at_next_construct(parser: Parser, previous_kind: TokenKind, is_statement: bool) -> bool:
    kind = parser.kind
    if kind == TokenKind.BEGIN:
        return True
    if is_statement:
        return previous_kind != TokenKind.END and (
            kind == TokenKind.ELSIF or kind == TokenKind.LOOP or kind == TokenKind.DECLARE
        )
    return is_declaration_keyword(kind) and previous_kind == TokenKind.IS


def _has_end_record(parser: Parser) -> bool:
    for lookahead_position in range(parser.position, min(parser.position + 10 * MAX_LOOKAHEAD, parser.end_position)):
        kind = parser.get_kind_at(lookahead_position)
        if kind == TokenKind.RECORD or kind == TokenKind.TYPE or kind == TokenKind.BEGIN:
            return parser.get_kind_at(lookahead_position - 1) == TokenKind.END
    return False


def skip_indented_lines(parser: Parser, start_position: i64) -> None:
    """Skip the lines, such as the rest of a body, indented under the invalid declaration at `start_position`."""
    while parser.kind != TokenKind.TERMINATION and parser.uses_layout:
        if parser.layout.is_line_start(parser.position):
            offset = get_indentation(parser, start_position)
            if offset < 0 or (
                offset == 0
                and parser.kind
                not in (TokenKind.IS, TokenKind.BEGIN, TokenKind.EXCEPTION, TokenKind.PRIVATE, TokenKind.END)
            ):
                return
        elif (
            parser.get_kind_at(parser.position - 1) == TokenKind.SEMICOLON
            and get_indentation(parser, start_position) == 0
        ):
            return
        parser.consume_token()
