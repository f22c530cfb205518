"""Pragmas (RM 2.8), aspect specifications and representation clauses (RM 13)."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import aggregates, expressions, names, records, sequences, type_definitions
from adalyze.syntax.parser.lookahead import is_identifier_at
from adalyze.syntax.parser.recovery import (
    parse_closing_bracket,
    parse_declaration_terminator,
    parse_statement_terminator,
    parse_with_recovery,
)
from adalyze.syntax.parser.state import Parser, get_mark_position


def parse_pragma(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    names.parse_identifier(parser)
    if parser.accept_token(TokenKind.PAR_OPEN):
        arguments_mark = parser.get_mark()
        if parser.kind == TokenKind.PAR_OPEN and is_identifier_at(parser, get_mark_position(mark) + 1, "modifies"):
            parser.add_null_node()
            _parse_modifies_clauses(parser)
            parser.close_node(NodeKind.PRAGMA_ARGUMENT_ASSOC, arguments_mark)
        elif parser.kind != TokenKind.NULL and is_identifier_at(parser, get_mark_position(mark) + 1, "abstract_state"):
            parser.add_null_node()
            _parse_state_declarations(parser)
            parser.close_node(NodeKind.PRAGMA_ARGUMENT_ASSOC, arguments_mark)
        elif is_identifier(parser.kind) and is_identifier_at(parser, get_mark_position(mark) + 1, "assertion_level"):
            parser.add_null_node()
            level_mark = parser.get_mark()
            names.parse_defining_identifier(parser)
            parser.close_node(NodeKind.ASSERTION_LEVEL_DECL, level_mark)
            parser.close_node(NodeKind.ASSERTION_LEVEL_DECL_EXPR, level_mark)
            parser.close_node(NodeKind.PRAGMA_ARGUMENT_ASSOC, arguments_mark)
        else:
            _parse_pragma_argument(parser)
        while parser.accept_token(TokenKind.COMMA):
            _parse_pragma_argument(parser)
        parser.close_node(NodeKind.BASE_ASSOC_LIST, arguments_mark)
        parse_closing_bracket(parser, TokenKind.PAR_CLOSE, True)
    else:
        parser.add_ghost(NodeKind.BASE_ASSOC_LIST)
    parse_statement_terminator(parser)
    parser.close_node(NodeKind.PRAGMA_NODE, mark)


def _parse_pragma_argument(parser: Parser) -> None:
    mark = parser.get_mark()
    is_named = (
        is_identifier(parser.kind)
        and parser.peek_kind(3 if parser.peek_kind(1) == TokenKind.TICK else 1) == TokenKind.ARROW
    )
    if parser.kind == TokenKind.OTHERS:
        parser.add_leaf(NodeKind.OTHERS_DESIGNATOR)
    else:
        expressions.parse_expression(parser)
    if parser.kind == TokenKind.ARROW or parser.get_last_node_kind() == NodeKind.OTHERS_DESIGNATOR:
        parser.expect_token(TokenKind.ARROW)
        expressions.parse_expression(parser)
        parser.close_node(NodeKind.PRAGMA_ARGUMENT_ASSOC if is_named else NodeKind.CONTRACT_CASE_ASSOC, mark)
    else:
        parser.insert_node(NodeKind.NULL, mark, mark)
        parser.close_node(NodeKind.PRAGMA_ARGUMENT_ASSOC, mark)


def parse_pragma_list(parser: Parser) -> None:
    mark = parser.get_mark()
    while parser.kind == TokenKind.PRAGMA:
        item_mark = parser.get_mark()
        parse_with_recovery(parser, parse_pragma)
        if parser.get_last_node_kind() == NodeKind.NULL:
            parser.discard_rows(item_mark)
            parse_declaration_terminator(parser, item_mark)
    parser.close_node(NodeKind.PRAGMA_NODE_LIST, mark)


def parse_aspect_specification(parser: Parser) -> None:
    """Parse an aspect specification, or write a null node if the current token is not `with`."""
    if parser.kind == TokenKind.WITH and (is_identifier(parser.peek_kind(1)) or not parser.is_at_line_start()):
        parse_with_recovery(parser, _parse_aspect_list)
    else:
        parser.add_null_node()


def _parse_aspect_list(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    list_mark = parser.get_mark()
    _parse_aspect_association(parser)
    while parser.accept_token(TokenKind.COMMA):
        _parse_aspect_association(parser)
    parser.close_node(NodeKind.ASPECT_ASSOC_LIST, list_mark)
    parser.close_node(NodeKind.ASPECT_SPEC, mark)


def _parse_aspect_association(parser: Parser) -> None:
    mark = parser.get_mark()
    if not is_identifier(parser.kind):
        raise parser.report_parse_error("the name of an aspect")
    names.parse_name(parser)
    if not parser.accept_token(TokenKind.ARROW):
        parser.add_null_node()
    elif parser.kind != TokenKind.NULL and is_identifier_at(parser, get_mark_position(mark), "abstract_state"):
        _parse_state_declarations(parser)
    elif parser.kind == TokenKind.PAR_OPEN and is_identifier_at(parser, get_mark_position(mark), "modifies"):
        _parse_modifies_clauses(parser)
    elif _is_at_global_mode(parser, 1 if parser.kind == TokenKind.PAR_OPEN else 0):
        _parse_global_sets(parser)
    else:
        expressions.parse_expression(parser)
    parser.close_node(NodeKind.ASPECT_ASSOC, mark)


def _parse_modifies_clauses(parser: Parser) -> None:
    """Parse the parenthesized value of SPARK's Modifies aspect."""
    mark = parser.get_mark()
    parser.consume_token()
    list_mark = parser.get_mark()
    while True:
        clause_mark = parser.get_mark()
        expressions.parse_expression(parser)
        expressions.parse_optional_expression(parser, TokenKind.WHEN)
        parser.close_node(NodeKind.MODIFIES_CLAUSE, clause_mark)
        if not parser.accept_token(TokenKind.COMMA):
            break
    parser.close_node(NodeKind.MODIFIES_CLAUSE_LIST, list_mark)
    parse_closing_bracket(parser, TokenKind.PAR_CLOSE, True)
    parser.close_node(NodeKind.MODIFIES_EXPR, mark)


def _parse_state_declarations(parser: Parser) -> None:
    mark = parser.get_mark()
    _parse_abstract_states(parser, True)
    parser.close_node(NodeKind.ABSTRACT_STATE_DECL_EXPR, mark)


def _parse_abstract_states(parser: Parser, may_be_list: bool) -> None:
    """Parse the value of SPARK's Abstract_State aspect, whose names are defining names."""
    mark = parser.get_mark()
    parser.increment_depth()
    if parser.accept_token(TokenKind.PAR_OPEN):
        states_mark = parser.get_mark()
        _parse_abstract_states(parser, False)
        is_list = may_be_list and parser.kind == TokenKind.COMMA
        if is_list:
            while parser.accept_token(TokenKind.COMMA):
                _parse_abstract_states(parser, False)
            parser.close_node(NodeKind.ABSTRACT_STATE_DECL_LIST, states_mark)
        parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
        parser.close_node(NodeKind.MULTI_ABSTRACT_STATE_DECL if is_list else NodeKind.PAREN_ABSTRACT_STATE_DECL, mark)
    else:
        names.parse_defining_name(parser)
        parse_aspect_specification(parser)
        parser.close_node(NodeKind.ABSTRACT_STATE_DECL, mark)
    parser.depth -= 1


def _is_at_global_mode(parser: Parser, offset: i64) -> bool:
    return parser.peek_kind(offset + 1 if parser.peek_kind(offset) == TokenKind.OVERRIDING else offset) in (
        TokenKind.IN,
        TokenKind.OUT,
    )


def _parse_global_sets(parser: Parser) -> None:
    """Parse a Global aspect (RM 6.1.2). It has no node kind, so it is represented as an aggregate of its names."""
    mark = parser.get_mark()
    is_parenthesized = parser.accept_token(TokenKind.PAR_OPEN)
    parser.add_null_node()
    list_mark = parser.get_mark()
    while True:
        if _is_at_global_mode(parser, 0):
            parser.accept_token(TokenKind.OVERRIDING)
            parser.accept_token(TokenKind.IN)
            parser.accept_token(TokenKind.OUT)
        if not parser.accept_token(TokenKind.ALL) and not parser.accept_token(TokenKind.SYNCHRONIZED):
            item_mark = parser.get_mark()
            parser.add_ghost(NodeKind.ALTERNATIVES_LIST)
            names.parse_name(parser)
            parser.close_node(NodeKind.AGGREGATE_ASSOC, item_mark)
        if not is_parenthesized or not (
            parser.accept_token(TokenKind.COMMA) or parser.accept_token(TokenKind.SEMICOLON)
        ):
            break
    parser.close_node(NodeKind.ASSOC_LIST, list_mark)
    if is_parenthesized:
        parser.expect_token(TokenKind.PAR_CLOSE)
    parser.close_node(NodeKind.AGGREGATE, mark)


def parse_aspect_clause(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    names.parse_name(parser)
    is_entity_name = parser.get_last_node_kind() != NodeKind.ATTRIBUTE_REF
    parser.expect_token(TokenKind.USE)
    kind: NodeKind = NodeKind.ATTRIBUTE_DEF_CLAUSE
    if parser.accept_token(TokenKind.RECORD):
        _parse_record_representation(parser, get_mark_position(mark))
        is_named = records.parse_end_record(parser, get_mark_position(mark))
        kind = NodeKind.NAMED_RECORD_REP_CLAUSE if is_named else NodeKind.RECORD_REP_CLAUSE
    elif parser.accept_token(TokenKind.AT):
        kind = NodeKind.AT_CLAUSE
        expressions.parse_expression(parser)
    elif is_entity_name and (parser.kind == TokenKind.PAR_OPEN or parser.kind == TokenKind.BRACK_OPEN):
        kind = NodeKind.ENUM_REP_CLAUSE
        aggregates.parse_aggregate_or_parenthesized(parser, False)
    else:
        expressions.parse_expression(parser)
    parse_declaration_terminator(parser, mark)
    parser.close_node(kind, mark)


def _parse_record_representation(parser: Parser, owner_position: i64) -> None:
    if parser.accept_token(TokenKind.AT):
        parser.expect_token(TokenKind.MOD)
        expressions.parse_expression(parser)
        parser.expect_token(TokenKind.SEMICOLON)
    else:
        parser.add_null_node()
    sequences.parse_declarations(parser, sequences.COMPONENT_CLAUSES, owner_position)


def parse_component_clause(parser: Parser) -> None:
    mark = parser.get_mark()
    if not is_identifier(parser.kind):
        raise sequences.report_invalid_construct(parser, "a component clause")
    names.parse_subtype_mark(parser)
    parser.expect_token(TokenKind.AT)
    expressions.parse_simple_expression(parser)
    if parser.kind != TokenKind.RANGE:
        raise parser.report_parse_error("'range'")
    type_definitions.parse_range_specification(parser)
    parse_declaration_terminator(parser, mark)
    parser.close_node(NodeKind.COMPONENT_CLAUSE, mark)
