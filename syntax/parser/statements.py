"""Statements (RM 5, 6.5, 9, 11). `open_constructs` is a mask of the `IN_*` flags defined in `sequences`."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import aspects, declarations, expressions, loops, names, sequences, tasking
from adalyze.syntax.parser.lookahead import (
    is_identifier_at,
    is_sequence_terminator,
    is_trailing_condition,
    scan_pragmas,
    scan_subtype_mark,
)
from adalyze.syntax.parser.recovery import (
    NO_KEYWORD,
    parse_closing_bracket,
    parse_compound_terminator,
    parse_end,
    parse_header_terminator,
    parse_statement_terminator,
    parse_with_recovery,
)
from adalyze.syntax.parser.state import Parser, get_mark_position


def parse_statement(parser: Parser, open_constructs: i64) -> None:
    mark = parser.get_mark()
    kind = parser.kind
    if is_identifier(kind):
        next_kind = parser.peek_kind(1)
        if next_kind == TokenKind.COLON and parser.peek_kind(2) in (
            TokenKind.LOOP,
            TokenKind.FOR,
            TokenKind.WHILE,
            TokenKind.DECLARE,
            TokenKind.BEGIN,
            TokenKind.PARALLEL,
        ):
            names.parse_defining_identifier(parser)
            parser.close_node(NodeKind.NAMED_STMT_DECL, mark)
            parser.consume_token()
            _parse_loop_or_block(parser, get_mark_position(mark), open_constructs)
            parser.close_node(NodeKind.NAMED_STMT, mark)
        elif next_kind == TokenKind.COLON or next_kind == TokenKind.COMMA or next_kind == TokenKind.RENAMES:
            _parse_declaration_statement(parser, mark)
        elif kind == TokenKind.PARALLEL and loops.is_at_parallel_statement(parser):
            _parse_loop_or_block(parser, parser.position, open_constructs)
        else:
            _parse_simple_statement(parser, mark)
    elif kind == TokenKind.IF:
        _parse_if_statement(parser, open_constructs)
    elif kind == TokenKind.RETURN and parser.peek_kind(2) == TokenKind.COLON:
        _parse_extended_return(parser, open_constructs)
    elif kind in (TokenKind.LOOP, TokenKind.FOR, TokenKind.WHILE, TokenKind.DECLARE, TokenKind.BEGIN):
        _parse_loop_or_block(parser, parser.position, open_constructs)
    elif kind == TokenKind.CASE:
        _parse_case_statement(parser, open_constructs)
    elif kind == TokenKind.PRAGMA:
        aspects.parse_pragma(parser)
    elif kind == TokenKind.USE:
        declarations.parse_declaration(parser)  # A GNAT extension.
        parser.close_node(NodeKind.SIMPLE_DECL_STMT, mark)
    elif kind == TokenKind.ACCEPT:
        _parse_accept_statement(parser, open_constructs)
    elif kind == TokenKind.SELECT:
        _parse_select_statement(parser, open_constructs)
    elif kind == TokenKind.LABEL_START:
        parser.consume_token()
        label_mark = parser.get_mark()
        names.parse_defining_identifier(parser)
        parser.close_node(NodeKind.LABEL_DECL, label_mark)
        parser.expect_token(TokenKind.LABEL_END)
        parser.close_node(NodeKind.LABEL, mark)
    else:
        _parse_simple_statement(parser, mark)


def _parse_declaration_statement(parser: Parser, mark: i64) -> None:
    """Parse an object declaration in a statement sequence (a GNAT extension)."""
    declarations.parse_object_declaration(parser)
    if (
        parser.get_last_node_kind() != NodeKind.OBJECT_DECL
        and parser.get_last_node_kind() != NodeKind.NO_TYPE_OBJECT_RENAMING_DECL
    ):
        parser.set_position(get_mark_position(mark))
        raise sequences.report_invalid_construct(parser, "a statement")
    parser.close_node(NodeKind.SIMPLE_DECL_STMT, mark)


def _parse_simple_statement(parser: Parser, mark: i64) -> None:
    kind = _parse_simple_statement_children(parser)
    if (
        parser.kind == TokenKind.WHEN
        and (kind == NodeKind.RETURN_STMT or kind == NodeKind.GOTO_STMT or kind == NodeKind.RAISE_STMT)
        and is_trailing_condition(parser, parser.position)
    ):
        parser.close_node(kind, mark)
        expressions.parse_optional_expression(parser, TokenKind.WHEN)
        kind = NodeKind.CONDITIONAL_STMT
    parse_statement_terminator(parser)
    parser.close_node(kind, mark)


def _parse_simple_statement_children(parser: Parser) -> NodeKind:
    """Parse a simple statement up to its semicolon, and return its node kind."""
    kind = parser.kind
    if kind == TokenKind.REQUEUE and is_identifier(parser.peek_kind(1)):
        parser.consume_token()
        names.parse_name(parser)
        parser.add_qualifier(
            parser.kind == TokenKind.WITH and parser.peek_kind(1) == TokenKind.ABORT, NodeKind.ABORT_ABSENT, 2
        )
        return NodeKind.REQUEUE_STMT
    if _is_at_continue_statement(parser):
        _parse_loop_name_and_condition(parser)
        return NodeKind.CONTINUE_STMT
    if is_identifier(kind) or (
        kind in (TokenKind.STRING, TokenKind.CHAR, TokenKind.TARGET)
        and parser.peek_kind(1) in (TokenKind.PAR_OPEN, TokenKind.DOT)
    ):
        names.parse_name(parser)
        if not parser.accept_token(TokenKind.ASSIGN):
            if parser.kind == TokenKind.EQUAL:
                raise parser.report_parse_error("':='")
            return NodeKind.CALL_STMT
        expressions.parse_expression(parser)
        return NodeKind.ASSIGN_STMT
    if parser.accept_token(TokenKind.RETURN):
        if parser.kind == TokenKind.SEMICOLON or is_sequence_terminator(parser.kind):
            parser.add_null_node()
        else:
            expressions.parse_expression(parser)
        return NodeKind.RETURN_STMT
    if parser.accept_token(TokenKind.NULL):
        return NodeKind.NULL_STMT
    if kind == TokenKind.RAISE:
        expressions.parse_raise_operands(parser)
        return NodeKind.RAISE_STMT
    if kind == TokenKind.EXIT:
        _parse_loop_name_and_condition(parser)
        return NodeKind.EXIT_STMT
    if parser.accept_token(TokenKind.GOTO):
        names.parse_expanded_name(parser)
        return NodeKind.GOTO_STMT
    if parser.accept_token(TokenKind.DELAY):
        is_name = parser.peek_kind(1) in (
            TokenKind.SEMICOLON,
            TokenKind.DOT,
            TokenKind.TICK,
            TokenKind.PLUS,
            TokenKind.MINUS,
            TokenKind.MULT,
            TokenKind.DIVIDE,
        )
        parser.add_qualifier(parser.kind == TokenKind.UNTIL and not is_name, NodeKind.UNTIL_ABSENT)
        expressions.parse_expression(parser)
        return NodeKind.DELAY_STMT
    if parser.accept_token(TokenKind.ABORT):
        names.parse_name_list(parser)
        return NodeKind.ABORT_STMT
    if parser.accept_token(TokenKind.TERMINATE):
        return NodeKind.TERMINATE_ALTERNATIVE
    raise sequences.report_invalid_construct(parser, "a statement")


def _is_at_continue_statement(parser: Parser) -> bool:
    """Whether `continue`, which is not reserved, is followed by a loop name or a condition (a GNAT extension)."""
    if not is_identifier_at(parser, parser.position, "continue"):
        return False
    position = parser.position + 1
    if is_identifier(parser.get_kind_at(position)):
        position = scan_subtype_mark(parser, position)
        if parser.get_kind_at(position) == TokenKind.SEMICOLON:
            return True
    return is_trailing_condition(parser, position)


def _parse_loop_name_and_condition(parser: Parser) -> None:
    parser.consume_token()
    if is_identifier(parser.kind):
        names.parse_expanded_name(parser)
    else:
        parser.add_null_node()
    expressions.parse_optional_expression(parser, TokenKind.WHEN)


def _parse_compound_statement_end(parser: Parser, keyword: TokenKind, kind: NodeKind, mark: i64) -> None:
    parse_end(parser, get_mark_position(mark), keyword)
    parse_compound_terminator(parser)
    parser.close_node(kind, mark)


def _parse_if_statement(parser: Parser, open_constructs: i64) -> None:
    mark = parser.get_mark()
    owner_position = parser.position
    open_constructs |= sequences.IN_IF
    _parse_condition_and_statements(parser, owner_position, open_constructs)
    parts_mark = parser.get_mark()
    while sequences.is_at_construct_keyword(parser, TokenKind.ELSIF, owner_position):
        part_mark = parser.get_mark()
        _parse_condition_and_statements(parser, owner_position, open_constructs)
        parser.close_node(NodeKind.ELSIF_STMT_PART, part_mark)
    parser.close_node(NodeKind.ELSIF_STMT_PART_LIST, parts_mark)
    _parse_else_part(parser, owner_position, open_constructs)
    _parse_compound_statement_end(parser, TokenKind.IF, NodeKind.IF_STMT, mark)


def _parse_condition_and_statements(parser: Parser, owner_position: i64, open_constructs: i64) -> None:
    parser.consume_token()
    parse_with_recovery(parser, expressions.parse_expression)
    parse_header_terminator(parser, TokenKind.THEN)
    sequences.parse_statements(parser, owner_position, open_constructs)


def _parse_else_part(parser: Parser, owner_position: i64, open_constructs: i64) -> None:
    if sequences.is_at_construct_keyword(parser, TokenKind.ELSE, owner_position):
        mark = parser.get_mark()
        parser.consume_token()
        sequences.parse_statements(parser, owner_position, open_constructs)
        parser.close_node(NodeKind.ELSE_PART, mark)
    else:
        parser.add_null_node()


def _parse_case_statement(parser: Parser, open_constructs: i64) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    parse_with_recovery(parser, expressions.parse_expression)
    parse_header_terminator(parser, TokenKind.IS)
    aspects.parse_pragma_list(parser)
    alternatives_mark = parser.get_mark()
    while sequences.skip_to_alternative(parser, get_mark_position(mark), parser.get_mark() == alternatives_mark):
        alternative_mark = parser.get_mark()
        parser.consume_token()
        binding_count = parser.binding_count
        sequences.parse_alternative_choices(parser)
        has_bindings = parser.binding_count > binding_count
        sequences.parse_statements(parser, get_mark_position(alternative_mark), open_constructs | sequences.IN_CASE)
        parser.close_node(
            NodeKind.BINDING_CASE_STMT_ALTERNATIVE if has_bindings else NodeKind.CASE_STMT_ALTERNATIVE, alternative_mark
        )
    parser.close_node(NodeKind.CASE_STMT_ALTERNATIVE_LIST, alternatives_mark)
    _parse_compound_statement_end(parser, TokenKind.CASE, NodeKind.CASE_STMT, mark)


def _parse_loop_or_block(parser: Parser, start_position: i64, open_constructs: i64) -> None:
    mark = parser.get_mark()
    owner_position = (
        start_position
        if parser.uses_layout and parser.layout.get_indentation(parser.position, start_position) == 0
        else parser.position
    )
    kind: NodeKind = NodeKind.BEGIN_BLOCK
    if parser.kind == TokenKind.PARALLEL:
        kind = loops.parse_parallel_statement(parser, owner_position, open_constructs)
    elif parser.accept_token(TokenKind.BEGIN):
        sequences.parse_handled_statements(parser, owner_position, open_constructs)
        names.parse_end_name(parser, parse_end(parser, owner_position, NO_KEYWORD))
    elif parser.accept_token(TokenKind.DECLARE):
        kind = NodeKind.DECL_BLOCK
        sequences.parse_body(parser, owner_position, True, open_constructs)
    else:
        kind = loops.parse_loop(parser, owner_position, open_constructs)
    parse_compound_terminator(parser)
    parser.close_node(kind, mark)


def _parse_extended_return(parser: Parser, open_constructs: i64) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    declaration_mark = parser.get_mark()
    names.parse_defining_identifier_list(parser)
    parser.expect_token(TokenKind.COLON)
    declarations.parse_object_definition(parser)
    aspects.parse_aspect_specification(parser)
    parser.close_node(NodeKind.EXTENDED_RETURN_STMT_OBJECT_DECL, declaration_mark)
    if parser.kind == TokenKind.SEMICOLON:
        parser.add_null_node()
    else:
        parse_header_terminator(parser, TokenKind.DO)
        sequences.parse_handled_statements(parser, get_mark_position(mark), open_constructs | sequences.IN_RETURN)
        parse_end(parser, get_mark_position(mark), TokenKind.RETURN)
    parse_compound_terminator(parser)
    parser.close_node(NodeKind.EXTENDED_RETURN_STMT, mark)


def _parse_accept_statement(parser: Parser, open_constructs: i64) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    entry_mark = parser.get_mark()
    names.parse_defining_identifier(parser)
    parser.close_node(NodeKind.ACCEPT_STMT_BODY, entry_mark)
    if tasking.is_at_entry_index(parser):
        parser.consume_token()
        expressions.parse_expression(parser)
        parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
    else:
        parser.add_null_node()
    tasking.parse_completion_parameters(parser)
    if parser.accept_token(TokenKind.DO):
        sequences.parse_handled_statements(parser, get_mark_position(mark), open_constructs)
        names.parse_end_name(parser, parse_end(parser, get_mark_position(mark), NO_KEYWORD))
        parse_compound_terminator(parser)
        parser.close_node(NodeKind.ACCEPT_STMT_WITH_STMTS, mark)
    else:
        parse_statement_terminator(parser)
        parser.close_node(NodeKind.ACCEPT_STMT, mark)


def _parse_select_statement(parser: Parser, open_constructs: i64) -> None:
    mark = parser.get_mark()
    owner_position = parser.position
    open_constructs |= sequences.IN_SELECT
    parser.consume_token()
    alternatives_mark = parser.get_mark()
    while True:
        _parse_select_alternative(parser, owner_position, open_constructs)
        if not sequences.is_at_construct_keyword(parser, TokenKind.OR, owner_position):
            break
        parser.consume_token()
    parser.close_node(NodeKind.SELECT_WHEN_PART_LIST, alternatives_mark)
    _parse_else_part(parser, owner_position, open_constructs)
    abortable_mark = parser.get_mark()
    if parser.kind == TokenKind.THEN and parser.peek_kind(1) == TokenKind.ABORT:
        parser.set_position(parser.position + 2)
        sequences.parse_statements(parser, owner_position, open_constructs)
        parser.close_node(NodeKind.THEN_ABORT_PART, abortable_mark)
    else:
        parser.add_null_node()
    _parse_compound_statement_end(parser, TokenKind.SELECT, NodeKind.SELECT_STMT, mark)


def _parse_select_alternative(parser: Parser, owner_position: i64, open_constructs: i64) -> None:
    mark = parser.get_mark()
    kind: NodeKind = NodeKind.SELECT_WHEN_PART
    if parser.kind == TokenKind.PRAGMA and parser.get_kind_at(scan_pragmas(parser)) == TokenKind.WHEN:
        kind = NodeKind.SELECT_WHEN_PART_WITH_PRAGMAS
        aspects.parse_pragma_list(parser)
    if parser.accept_token(TokenKind.WHEN):
        parse_with_recovery(parser, expressions.parse_expression)
        parse_header_terminator(parser, TokenKind.ARROW)
    else:
        parser.add_null_node()
    sequences.parse_statements(parser, owner_position, open_constructs)
    parser.close_node(kind, mark)
