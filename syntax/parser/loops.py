"""Loops, procedural iterators and the parallel constructs (RM 5.5, 5.5.3, 5.6.1)."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import aspects, expressions, names, sequences, subprograms
from adalyze.syntax.parser.lookahead import scan_brackets
from adalyze.syntax.parser.recovery import (
    parse_closing_bracket,
    parse_end,
    parse_header_terminator,
    parse_with_recovery,
)
from adalyze.syntax.parser.state import Parser


def parse_loop(parser: Parser, owner_position: i64, open_constructs: i64) -> NodeKind:
    """Parse the children of a loop statement, and return its node kind."""
    kind = _parse_iteration_scheme(parser)
    parse_header_terminator(parser, TokenKind.LOOP)
    sequences.parse_statements(parser, owner_position, open_constructs | sequences.IN_LOOP)
    names.parse_end_name(parser, parse_end(parser, owner_position, TokenKind.LOOP))
    return kind


def _parse_iteration_scheme(parser: Parser) -> NodeKind:
    mark = parser.get_mark()
    if parser.accept_token(TokenKind.FOR):
        is_procedural = parser.kind == TokenKind.PAR_OPEN
        parse_with_recovery(
            parser, _parse_procedural_iterator if is_procedural else expressions.parse_iterator_specification
        )
        if parser.get_last_node_kind() == NodeKind.NULL:
            return NodeKind.LOOP_STMT
        return NodeKind.PROCEDURAL_LOOP_STMT if is_procedural else NodeKind.FOR_LOOP_STMT
    if parser.accept_token(TokenKind.WHILE):
        parse_with_recovery(parser, expressions.parse_expression)
        parser.close_node(NodeKind.WHILE_LOOP_SPEC, mark)
        return NodeKind.WHILE_LOOP_STMT
    parser.add_null_node()
    return NodeKind.LOOP_STMT


def _parse_procedural_iterator(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    position = parser.position + 1
    while parser.get_kind_at(position) == TokenKind.COMMA:
        position += 2
    has_subtypes = parser.get_kind_at(position) == TokenKind.COLON
    list_mark = parser.get_mark()
    while True:
        if has_subtypes:
            subprograms.parse_formal(parser, True)
        else:
            parameter_mark = parser.get_mark()
            names.parse_defining_identifier(parser)
            parser.add_null_node()
            parser.close_node(NodeKind.FOR_LOOP_VAR_DECL, parameter_mark)
        if not parser.accept_token(TokenKind.SEMICOLON if has_subtypes else TokenKind.COMMA):
            break
    parser.close_node(NodeKind.ADA_NODE_LIST, list_mark)
    parser.expect_token(TokenKind.PAR_CLOSE)
    parser.expect_token(TokenKind.OF)
    names.parse_name(parser)
    expressions.parse_iterator_filter(parser)
    parser.close_node(NodeKind.PROCEDURAL_LOOP_SPEC, mark)


def is_at_parallel_statement(parser: Parser) -> bool:
    """Whether the current token `parallel` is the reserved word of Ada 2022, and not the name of a procedure."""
    position = parser.position + 1
    if parser.get_kind_at(position) == TokenKind.PAR_OPEN:
        position = scan_brackets(parser, position)
    return parser.get_kind_at(position) in (TokenKind.FOR, TokenKind.DO, TokenKind.WITH)


def parse_parallel_prefix(parser: Parser) -> None:
    """Parse `parallel`, and write its optional chunk specification and aspect specification."""
    parser.consume_token()
    if parser.accept_token(TokenKind.PAR_OPEN):
        if is_identifier(parser.kind) and parser.peek_kind(1) == TokenKind.IN:
            expressions.parse_iterator_specification(parser)
        else:
            expressions.parse_simple_expression(parser)
        parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
    else:
        parser.add_null_node()
    aspects.parse_aspect_specification(parser)


def parse_parallel_statement(parser: Parser, owner_position: i64, open_constructs: i64) -> NodeKind:
    """Parse the children of a parallel loop or block, and return its node kind."""
    parse_parallel_prefix(parser)
    if parser.kind == TokenKind.FOR:
        parse_loop(parser, owner_position, open_constructs)
        return NodeKind.PARALLEL_LOOP_STMT
    parser.expect_token(TokenKind.DO)
    branches_mark = parser.get_mark()
    while True:
        sequences.parse_statements(parser, owner_position, open_constructs | sequences.IN_PARALLEL)
        if not parser.accept_token(TokenKind.AND):
            break
    parser.close_node(NodeKind.ADA_NODE_LIST, branches_mark)
    parse_end(parser, owner_position, TokenKind.DO)
    return NodeKind.PARALLEL_BLOCK
