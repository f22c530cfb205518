"""Subprograms (RM 6): specifications, and every declaration that starts with one."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import (
    aggregates,
    aspects,
    declarations,
    generics,
    names,
    sequences,
    tasking,
    type_definitions,
)
from adalyze.syntax.parser.lookahead import (
    get_nesting_delta,
    is_declaration_keyword,
    is_identifier_list,
    scan_subtype_mark,
)
from adalyze.syntax.parser.recovery import (
    MAX_LOOKAHEAD,
    get_indentation,
    has_closing_bracket,
    has_reliable_indentation,
    parse_compound_terminator,
    parse_declaration_terminator,
    parse_header_terminator,
    parse_with_recovery,
)
from adalyze.syntax.parser.state import ParseError, Parser, get_mark_position


def parse_subprogram_kind(parser: Parser) -> None:
    if parser.kind != TokenKind.PROCEDURE and parser.kind != TokenKind.FUNCTION:
        raise parser.report_parse_error("'procedure' or 'function'")
    parser.add_leaf(NodeKind.SUBP_KIND_PROCEDURE if parser.kind == TokenKind.PROCEDURE else NodeKind.SUBP_KIND_FUNCTION)


def parse_subprogram_specification(parser: Parser, requires_name: bool = False) -> None:
    mark = parser.get_mark()
    parse_subprogram_kind(parser)
    if requires_name or is_identifier(parser.kind) or parser.kind == TokenKind.STRING:
        names.parse_defining_name(parser)
    else:
        parser.add_null_node()
    parse_parameter_profile(parser)
    if parser.accept_token(TokenKind.RETURN):
        parse_with_recovery(parser, type_definitions.parse_type_expression)
    else:
        parser.add_null_node()
    parser.close_node(NodeKind.SUBP_SPEC, mark)


def parse_parameter_profile(parser: Parser) -> None:
    if parser.kind == TokenKind.PAR_OPEN or (
        is_identifier_list(parser, parser.position) and has_closing_bracket(parser, parser.position, False)
    ):
        mark = parser.get_mark()
        parse_formal_part(parser, NodeKind.PARAM_SPEC_LIST)
        parser.close_node(NodeKind.PARAMS, mark)
    else:
        parser.add_null_node()


def parse_formal_part(parser: Parser, list_kind: NodeKind) -> None:
    """Parse a parenthesized list of parameter or discriminant specifications, discarding invalid ones."""
    if not parser.accept_token(TokenKind.PAR_OPEN):
        parser.report_missing("'('")
    mark = parser.get_mark()
    depth = parser.depth
    while True:
        item_mark = parser.get_mark()
        try:
            parse_formal(parser, list_kind == NodeKind.PARAM_SPEC_LIST)
        except ParseError:
            parser.discard_rows(item_mark)
            parser.depth = depth
        if parser.kind != TokenKind.SEMICOLON and parser.kind != TokenKind.PAR_CLOSE:
            parser.report_missing("';' or ')'")
            if parser.position > get_mark_position(item_mark) and is_identifier_list(parser, parser.position):
                continue
            _skip_formal(parser, get_mark_position(item_mark))
        if parser.kind != TokenKind.SEMICOLON:
            break
        if not is_identifier_list(parser, parser.position + 1) and not has_closing_bracket(
            parser, parser.position, False
        ):
            break
        parser.consume_token()
    parser.close_node(list_kind, mark)
    if not parser.accept_token(TokenKind.PAR_CLOSE):
        parser.report_missing("')'")


def _skip_formal(parser: Parser, start_position: i64) -> None:
    depth: i64 = 0
    for position in range(start_position, parser.position):
        depth += get_nesting_delta(parser.get_kind_at(position))
    if has_closing_bracket(parser, parser.position, False):
        while (
            parser.kind != TokenKind.SEMICOLON and parser.kind != TokenKind.TERMINATION and parser.kind != TokenKind.IS
        ):
            depth += get_nesting_delta(parser.kind)
            if depth < 0:
                return
            parser.consume_token()


def parse_formal(parser: Parser, is_parameter: bool) -> None:
    mark = parser.get_mark()
    names.parse_defining_identifier_list(parser)
    parser.expect_token(TokenKind.COLON)
    if is_parameter:
        type_definitions.parse_aliased(parser)
        parse_mode(parser)
    type_definitions.parse_type_expression(parser)
    declarations.parse_initial_value(parser)
    aspects.parse_aspect_specification(parser)
    parser.close_node(NodeKind.PARAM_SPEC if is_parameter else NodeKind.DISCRIMINANT_SPEC, mark)


def parse_mode(parser: Parser) -> None:
    if parser.kind == TokenKind.OUT:
        parser.add_leaf(NodeKind.MODE_OUT)
    elif parser.kind != TokenKind.IN:
        parser.add_ghost(NodeKind.MODE_DEFAULT)
    elif parser.peek_kind(1) == TokenKind.OUT:
        parser.add_leaf(NodeKind.MODE_IN_OUT, 2)
    else:
        parser.add_leaf(NodeKind.MODE_IN)


def parse_subprogram_or_entry(parser: Parser) -> None:
    mark = parser.get_mark()
    if parser.kind == TokenKind.OVERRIDING:
        parser.add_leaf(NodeKind.OVERRIDING_OVERRIDING)
    elif parser.kind == TokenKind.NOT:
        parser.add_leaf(NodeKind.OVERRIDING_NOT_OVERRIDING, 2)
    else:
        parser.add_ghost(NodeKind.OVERRIDING_UNSPECIFIED)
    if parser.kind == TokenKind.ENTRY:
        tasking.parse_entry_declaration(parser, mark)
        return
    name_end_position = scan_subtype_mark(parser, parser.position + 1)
    if (
        parser.get_kind_at(name_end_position) == TokenKind.IS
        and parser.get_kind_at(name_end_position + 1) == TokenKind.NEW
    ):
        parse_subprogram_kind(parser)
        names.parse_defining_name(parser)
        generics.parse_instantiation(parser, NodeKind.GENERIC_SUBP_INSTANTIATION, mark)
        return
    parse_subprogram_specification(parser, True)
    next_kind = parser.peek_kind(1) if parser.kind == TokenKind.IS else TokenKind.TERMINATION
    if parser.kind == TokenKind.RENAMES:
        declarations.parse_renaming_clause(parser)
        declarations.parse_declaration_tail(parser, NodeKind.SUBP_RENAMING_DECL, mark)
    elif next_kind == TokenKind.PAR_OPEN or next_kind == TokenKind.BRACK_OPEN:
        parser.consume_token()
        parse_with_recovery(parser, _parse_return_expression)
        declarations.parse_declaration_tail(parser, NodeKind.EXPR_FUNCTION, mark)
    elif next_kind == TokenKind.NULL:
        declarations.parse_tail_after_is(parser, NodeKind.NULL_SUBP_DECL, mark)
    elif next_kind == TokenKind.SEPARATE:
        declarations.parse_tail_after_is(parser, NodeKind.SUBP_BODY_STUB, mark)
    elif next_kind == TokenKind.ABSTRACT and parser.peek_kind(2) not in (TokenKind.COLON, TokenKind.COMMA):
        declarations.parse_tail_after_is(parser, NodeKind.ABSTRACT_SUBP_DECL, mark)
    else:
        aspects.parse_aspect_specification(parser)
        if parser.accept_token(TokenKind.IS) or _recover_missing_is(parser, get_mark_position(mark)):
            sequences.parse_body(parser, get_mark_position(mark), True)
            parse_compound_terminator(parser)
            parser.close_node(NodeKind.SUBP_BODY, mark)
        else:
            parse_declaration_terminator(parser, mark)
            parser.close_node(NodeKind.SUBP_DECL, mark)


def _parse_return_expression(parser: Parser) -> None:
    aggregates.parse_aggregate_or_parenthesized(parser, True)


def _recover_missing_is(parser: Parser, owner_position: i64) -> bool:
    """Return whether a body follows although `is` is missing, replaced by a semicolon, or after invalid tokens.

    If so, report the error and move to the start of the body.
    """
    position = parser.position
    if parser.kind == TokenKind.SEMICOLON:
        if not parser.uses_layout:
            return False
        parser.consume_token()
        is_body = (
            has_reliable_indentation(parser)
            and not parser.is_at(TokenKind.PRAGMA)
            and _is_at_probable_body(parser, owner_position)
        )
        parser.set_position(position)
        if is_body:
            parser.report_missing("'is'")
            parser.consume_token()
        return is_body
    depth: i64 = 0
    while (
        parser.kind != TokenKind.TERMINATION
        and parser.position < position + MAX_LOOKAHEAD
        and not _is_at_header_end(parser, owner_position, depth)
    ):
        depth += get_nesting_delta(parser.kind)
        parser.consume_token()
    is_body = parser.kind == TokenKind.IS
    if not is_body:
        parser.accept_token(TokenKind.SEMICOLON)
        is_body = _is_at_probable_body(parser, owner_position)
    parser.set_position(position)
    if is_body:
        parse_header_terminator(parser, TokenKind.IS)
    return is_body


def _is_at_header_end(parser: Parser, owner_position: i64, depth: i64) -> bool:
    if parser.kind == TokenKind.IS or parser.kind == TokenKind.SEMICOLON:
        return depth <= 0
    return (
        parser.kind == TokenKind.BEGIN
        or is_declaration_keyword(parser.kind)
        or (parser.is_at_line_start() and get_indentation(parser, owner_position) <= 0)
    )


def _is_at_probable_body(parser: Parser, owner_position: i64) -> bool:
    if parser.kind == TokenKind.BEGIN:
        return get_indentation(parser, owner_position) >= 0
    return (
        get_indentation(parser, owner_position) > 0
        and parser.kind != TokenKind.TERMINATION
        and not has_closing_bracket(parser, parser.position, True)
    )
