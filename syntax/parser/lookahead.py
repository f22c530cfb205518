"""Lookahead functions, for the few productions that the current token does not determine. They consume no tokens."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.parser.state import Parser


def get_nesting_delta(kind: TokenKind) -> i64:
    if kind == TokenKind.PAR_OPEN or kind == TokenKind.BRACK_OPEN:
        return 1
    return -1 if kind == TokenKind.PAR_CLOSE or kind == TokenKind.BRACK_CLOSE else 0


def scan_brackets(parser: Parser, opening_position: i64) -> i64:
    """Return the position after the bracket that matches `opening_position`, or that of an earlier semicolon."""
    position = opening_position + 1
    depth: i64 = 1
    while depth > 0 and position < parser.end_position and parser.get_kind_at(position) != TokenKind.SEMICOLON:
        depth += get_nesting_delta(parser.get_kind_at(position))
        position += 1
    return position


def scan_subtype_mark(parser: Parser, position: i64) -> i64:
    """Return the position after the identifiers, selectors, generic actuals and attributes that start at `position`."""
    position += 1
    while True:
        end_position = scan_structural_actuals(parser, position)
        kind = parser.get_kind_at(end_position)
        if (kind != TokenKind.DOT and kind != TokenKind.TICK) or not is_direct_name(
            parser.get_kind_at(end_position + 1)
        ):
            return position
        position = end_position + 2


def scan_structural_actuals(parser: Parser, position: i64) -> i64:
    """Return the position after the actuals at `position` in GNAT's `Generic (Actuals).Name`, or else `position`."""
    if parser.get_kind_at(position) != TokenKind.PAR_OPEN:
        return position
    end_position = scan_brackets(parser, position)
    is_selected = parser.get_kind_at(end_position) == TokenKind.DOT and is_identifier(
        parser.get_kind_at(end_position + 1)
    )
    return end_position if is_selected else position


def is_direct_name(kind: TokenKind) -> bool:
    return is_identifier(kind) or kind == TokenKind.STRING or kind == TokenKind.CHAR


def is_identifier_list(parser: Parser, position: i64) -> bool:
    """Whether a defining identifier list starts at `position`."""
    return is_identifier(parser.get_kind_at(position)) and parser.get_kind_at(position + 1) in (
        TokenKind.COLON,
        TokenKind.COMMA,
    )


def is_identifier_at(parser: Parser, position: i64, symbol: str) -> bool:
    tokens = parser.tokens
    return (
        parser.get_kind_at(position) == TokenKind.IDENTIFIER
        and int(tokens.ends[position] - tokens.starts[position]) == len(symbol)
        and tokens.compute_symbol(position) == symbol
    )


def is_end_keyword(kind: TokenKind) -> bool:
    """Whether `kind` is a reserved word that can follow `end`."""
    return kind in (
        TokenKind.IF,
        TokenKind.LOOP,
        TokenKind.CASE,
        TokenKind.RECORD,
        TokenKind.SELECT,
        TokenKind.RETURN,
        TokenKind.DO,
    )


def is_statement_keyword(kind: TokenKind) -> bool:
    return kind in (
        TokenKind.IF,
        TokenKind.CASE,
        TokenKind.LOOP,
        TokenKind.WHILE,
        TokenKind.DECLARE,
        TokenKind.RETURN,
        TokenKind.EXIT,
        TokenKind.GOTO,
        TokenKind.RAISE,
        TokenKind.DELAY,
        TokenKind.ACCEPT,
        TokenKind.SELECT,
        TokenKind.ABORT,
        TokenKind.LABEL_START,
    )


def is_program_unit_keyword(kind: TokenKind) -> bool:
    return kind in (
        TokenKind.PROCEDURE,
        TokenKind.FUNCTION,
        TokenKind.PACKAGE,
        TokenKind.TASK,
        TokenKind.GENERIC,
        TokenKind.ENTRY,
    )


def is_declaration_keyword(kind: TokenKind) -> bool:
    return is_program_unit_keyword(kind) or kind == TokenKind.TYPE or kind == TokenKind.SUBTYPE


def is_sequence_terminator(kind: TokenKind) -> bool:
    """Whether `kind` ends a sequence, and therefore cannot continue a simple statement or a declaration."""
    return kind in (
        TokenKind.END,
        TokenKind.BEGIN,
        TokenKind.ELSIF,
        TokenKind.ELSE,
        TokenKind.WHEN,
        TokenKind.EXCEPTION,
        TokenKind.PRIVATE,
        TokenKind.TERMINATION,
    )


def scan_pragmas(parser: Parser) -> i64:
    position = parser.position
    while parser.get_kind_at(position) == TokenKind.PRAGMA:
        position += 2
        if parser.get_kind_at(position) == TokenKind.PAR_OPEN:
            position = scan_brackets(parser, position)
        position += 1
    return position


def is_trailing_condition(parser: Parser, position: i64) -> bool:
    """Whether `position` is the `when` of a condition, and not that of an alternative after a missing semicolon."""
    if parser.get_kind_at(position) != TokenKind.WHEN:
        return False
    position += 1
    while parser.get_kind_at(position) not in (
        TokenKind.SEMICOLON,
        TokenKind.ARROW,
        TokenKind.WHEN,
        TokenKind.TERMINATION,
    ):
        position = (
            scan_brackets(parser, position) if get_nesting_delta(parser.get_kind_at(position)) > 0 else position + 1
        )
    return parser.get_kind_at(position) == TokenKind.SEMICOLON


def is_at_finally(parser: Parser) -> bool:
    """Whether the current token is GNAT's keyword `finally`, which is not reserved, and not the start of a name."""
    return is_identifier_at(parser, parser.position, "finally") and parser.peek_kind(1) not in (
        TokenKind.SEMICOLON,
        TokenKind.PAR_OPEN,
        TokenKind.DOT,
        TokenKind.TICK,
        TokenKind.ASSIGN,
        TokenKind.COLON,
        TokenKind.COMMA,
        TokenKind.RENAMES,
    )
