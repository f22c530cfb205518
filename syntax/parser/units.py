"""Compilation units and their context clauses (RM 10.1)."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import aspects, declarations, names, sequences
from adalyze.syntax.parser.lookahead import scan_pragmas
from adalyze.syntax.parser.recovery import (
    parse_closing_bracket,
    parse_declaration_terminator,
    parse_with_recovery,
    report_structure_error,
)
from adalyze.syntax.parser.state import ParseError, Parser


def parse_compilation(parser: Parser) -> None:
    """One unit, a list of any other number of them, or a list of pragmas."""
    mark = parser.get_mark()
    if parser.kind == TokenKind.PRAGMA and scan_pragmas(parser) == parser.end_position:
        aspects.parse_pragma_list(parser)
        return
    unit_count: i64 = 0
    while parser.kind != TokenKind.TERMINATION:
        unit_mark = parser.get_mark()
        if parse_compilation_unit(parser) or unit_count == 0:
            unit_count += 1
        else:
            parser.discard_rows(unit_mark)
    if unit_count != 1:
        parser.close_node(NodeKind.COMPILATION_UNIT_LIST, mark)


def parse_compilation_unit(parser: Parser) -> bool:
    """False if the text ended before any library item or subunit."""
    mark = parser.get_mark()
    while parser.kind != TokenKind.TERMINATION and not _is_at_unit(parser):
        item_mark = parser.get_mark()
        try:
            parse_context_item(parser)
        except ParseError:
            parser.depth = 0
            sequences.parse_error_declaration(parser, item_mark)
    parser.close_node(NodeKind.ADA_NODE_LIST, mark)
    has_item = parser.kind != TokenKind.TERMINATION
    if not has_item:
        report_structure_error(parser, 0, "a compilation unit")
        parser.add_null_node()
    elif parser.kind == TokenKind.SEPARATE:
        _parse_subunit(parser)
    else:
        item_mark = parser.get_mark()
        parser.add_qualifier(parser.kind == TokenKind.PRIVATE, NodeKind.PRIVATE_ABSENT)
        _parse_unit_declaration(parser)
        parser.close_node(NodeKind.LIBRARY_ITEM, item_mark)
    aspects.parse_pragma_list(parser)
    parser.close_node(NodeKind.COMPILATION_UNIT, mark)
    return has_item


def _is_at_unit(parser: Parser) -> bool:
    kind = parser.peek_kind(1) if parser.kind == TokenKind.PRIVATE else parser.kind
    return (
        parser.kind == TokenKind.SEPARATE
        or kind in (TokenKind.PROCEDURE, TokenKind.FUNCTION, TokenKind.PACKAGE, TokenKind.GENERIC)
        or _is_at_subunit_only_body(parser)
    )


def _is_at_subunit_only_body(parser: Parser) -> bool:
    return declarations.is_at_overriding_indicator(parser) or (
        parser.kind in (TokenKind.TASK, TokenKind.PROTECTED) and parser.peek_kind(1) == TokenKind.BODY
    )


def parse_context_item(parser: Parser) -> None:
    if parser.kind == TokenKind.USE:
        declarations.parse_use_clause(parser)
    elif parser.kind == TokenKind.PRAGMA:
        aspects.parse_pragma(parser)
    elif parser.kind == TokenKind.WITH or parser.kind == TokenKind.LIMITED or parser.kind == TokenKind.PRIVATE:
        _parse_with_clause(parser)
    else:
        report_structure_error(parser, 0, "a compilation unit")
        raise ParseError


def _parse_with_clause(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.add_qualifier(parser.kind == TokenKind.LIMITED, NodeKind.LIMITED_ABSENT)
    parser.add_qualifier(parser.kind == TokenKind.PRIVATE, NodeKind.PRIVATE_ABSENT)
    parser.expect_token(TokenKind.WITH)
    names.parse_list(parser, names.parse_expanded_name, NodeKind.NAME_LIST, TokenKind.COMMA)
    parse_declaration_terminator(parser, mark)
    parser.close_node(NodeKind.WITH_CLAUSE, mark)


def _parse_unit_declaration(parser: Parser) -> None:
    mark = parser.get_mark()
    try:
        declarations.parse_declaration(parser)
    except ParseError:
        parser.depth = 0
        sequences.parse_error_declaration(parser, mark)


def _parse_subunit(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    parse_with_recovery(parser, _parse_parent_unit_name)
    while parser.kind != TokenKind.TERMINATION and not _is_at_unit(parser):
        parser.report_unexpected("a body")
        parser.consume_token()
    start_position = parser.position
    _parse_unit_declaration(parser)
    if parser.get_last_node_kind() not in node_classes.BODY_NODE and parser.get_last_node_kind() != NodeKind.ERROR_DECL:
        end_position = parser.position
        parser.set_position(start_position)
        parser.report_unexpected("a body")
        parser.set_position(end_position)
    parser.close_node(NodeKind.SUBUNIT, mark)


def _parse_parent_unit_name(parser: Parser) -> None:
    parser.expect_token(TokenKind.PAR_OPEN)
    names.parse_expanded_name(parser)
    parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
