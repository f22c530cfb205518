"""Sequences of declarations, statements and alternatives: their termination and their error recovery.

`owner_position` is always the position of the first token of the construct that encloses the sequence.
"""

from typing import Final

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import (
    aspects,
    declarations as declaration_rules,
    expressions,
    generics,
    names,
    records,
    statements as statement_rules,
    tasking,
)
from adalyze.syntax.parser.lookahead import (
    is_at_finally,
    is_declaration_keyword,
    is_end_keyword,
    is_identifier_list,
    is_program_unit_keyword,
    is_statement_keyword,
)
from adalyze.syntax.parser.recovery import (
    MAX_LOOKAHEAD,
    NO_KEYWORD,
    enter_sequence,
    get_indentation,
    has_reliable_indentation,
    is_outside_construct,
    parse_end,
    parse_header_terminator,
    parse_with_recovery,
    report_structure_error,
    skip_construct,
    skip_indented_lines,
)
from adalyze.syntax.parser.state import ParseError, Parser, get_mark_position

# The kinds of region that contain declarations.
BODY: Final = 0
PROTECTED_BODY: Final = 1
SPECIFICATION: Final = 2
DECLARE_ITEMS: Final = 3
OPERATIONS: Final = 4
FORMALS: Final = 5
COMPONENTS: Final = 6
VARIANT_COMPONENTS: Final = 7
COMPONENT_CLAUSES: Final = 8

# Bit flags for `open_constructs`, the constructs enclosing a statement. A closing keyword that matches none is extra.
IN_IF: Final = 1
IN_CASE: Final = 2
IN_LOOP: Final = 4
IN_SELECT: Final = 8
IN_RETURN: Final = 16
IN_HANDLED: Final = 32
IN_HANDLER: Final = 64
IN_PARALLEL: Final = 128

# The `owner_position` of a sequence that spans the entire source.
NO_OWNER: Final = -1


def report_invalid_construct(parser: Parser, expected: str) -> ParseError:
    parser.report_unexpected(expected)
    return ParseError()


def replace_null_with_empty_list(parser: Parser, list_kind: NodeKind) -> None:
    """If `parse_with_recovery` wrote a null node, replace it with an empty list of `list_kind`."""
    if parser.get_last_node_kind() == NodeKind.NULL:
        parser.row_count -= 1
        parser.add_ghost(list_kind)


def parse_declarations(parser: Parser, region: i64, owner_position: i64) -> None:
    mark = parser.get_mark()
    enter_sequence(parser)
    depth = parser.depth
    while not _is_at_declarations_end(parser, region, owner_position):
        item_mark = parser.get_mark()
        try:
            if parser.kind == TokenKind.END or parser.kind == TokenKind.BEGIN:
                report_structure_error(parser, owner_position, "a declaration")
                raise ParseError
            if region < OPERATIONS:
                declaration_rules.parse_declaration(parser)
            else:
                _parse_region_item(parser, region)
        except ParseError:
            parser.depth = depth
            parse_error_declaration(parser, item_mark)
    parser.depth -= 1
    parser.close_node(NodeKind.DECL_LIST if region == OPERATIONS else NodeKind.ADA_NODE_LIST, mark)


def _parse_region_item(parser: Parser, region: i64) -> None:
    if region == OPERATIONS:
        tasking.parse_operation_or_component(parser)
    elif region == FORMALS:
        generics.parse_formal_declaration(parser)
    elif region == COMPONENT_CLAUSES and parser.kind != TokenKind.PRAGMA:
        aspects.parse_component_clause(parser)
    else:
        records.parse_component_item(parser)


def parse_error_declaration(parser: Parser, mark: i64) -> None:
    parser.discard_rows(mark)
    skip_construct(parser, get_mark_position(mark), False)
    skip_indented_lines(parser, get_mark_position(mark))
    parser.close_node(NodeKind.ERROR_DECL, mark)


def _is_at_declarations_end(parser: Parser, region: i64, owner_position: i64) -> bool:
    kind = parser.kind
    if kind == TokenKind.TERMINATION:
        return True
    if region == FORMALS:
        return kind in (TokenKind.PACKAGE, TokenKind.PROCEDURE, TokenKind.FUNCTION, TokenKind.END, TokenKind.BEGIN)
    if parser.uses_layout and owner_position != NO_OWNER and region != DECLARE_ITEMS:
        if is_outside_construct(parser, owner_position):
            return True
        if (
            region < COMPONENTS
            and has_reliable_indentation(parser)
            and (kind == TokenKind.END or kind == TokenKind.BEGIN)
        ):
            return kind == TokenKind.BEGIN and region == BODY and not _has_aligned_begin(parser, owner_position)
    if region >= COMPONENTS:
        if kind == TokenKind.CASE or kind == TokenKind.WHEN:
            return region == VARIANT_COMPONENTS or (kind == TokenKind.CASE and region == COMPONENTS)
        if kind == TokenKind.END:
            return region == VARIANT_COMPONENTS or parser.peek_kind(1) != TokenKind.CASE
        return kind in (TokenKind.BEGIN, TokenKind.PRIVATE, TokenKind.RECORD) or is_declaration_keyword(kind)
    if kind == TokenKind.END:
        return not is_end_keyword(parser.peek_kind(1)) or (
            owner_position != NO_OWNER and get_indentation(parser, owner_position) == 0
        )
    if kind == TokenKind.PRIVATE:
        return region != BODY
    return kind == TokenKind.BEGIN or (region == BODY and _is_begin_missing(parser))


def _has_aligned_begin(parser: Parser, owner_position: i64) -> bool:
    for lookahead_position in range(parser.position, min(parser.position + 10 * MAX_LOOKAHEAD, parser.end_position)):
        if parser.layout.get_indentation(lookahead_position, owner_position) <= 0:
            return parser.get_kind_at(lookahead_position) == TokenKind.BEGIN
    return False


def _is_begin_missing(parser: Parser) -> bool:
    kind = parser.kind
    if kind == TokenKind.FOR:
        return parser.peek_kind(2) == TokenKind.IN or parser.peek_kind(2) == TokenKind.OF
    if not is_identifier(kind):
        return (kind == TokenKind.NULL or is_statement_keyword(kind)) and not parser.is_recovering
    if parser.peek_kind(1) not in (
        TokenKind.ASSIGN,
        TokenKind.PAR_OPEN,
        TokenKind.DOT,
        TokenKind.TICK,
        TokenKind.SEMICOLON,
    ):
        return False
    for lookahead_position in range(parser.position, min(parser.position + MAX_LOOKAHEAD, parser.end_position)):
        kind = parser.get_kind_at(lookahead_position)
        if kind in (TokenKind.BEGIN, TokenKind.COLON, TokenKind.RECORD, TokenKind.IS) or is_declaration_keyword(kind):
            return False
        if kind == TokenKind.END or is_statement_keyword(kind):
            break
    return True


def parse_declarative_part(parser: Parser, kind: NodeKind, region: i64, owner_position: i64) -> None:
    mark = parser.get_mark()
    parse_declarations(parser, region, owner_position)
    parser.close_node(kind, mark)


def parse_visible_and_private_parts(parser: Parser, region: i64, owner_position: i64) -> None:
    """Parse the visible part, the private part and the `end` of a package, task or protected unit."""
    parse_declarative_part(parser, NodeKind.PUBLIC_PART, region, owner_position)
    if _accept_construct_keyword(parser, TokenKind.PRIVATE, owner_position):
        parse_declarative_part(parser, NodeKind.PRIVATE_PART, region, owner_position)
    else:
        parser.add_null_node()
    names.parse_end_name(parser, parse_end(parser, owner_position, NO_KEYWORD))


def is_at_construct_keyword(parser: Parser, keyword: TokenKind, owner_position: i64) -> bool:
    """Whether the current token is `keyword` and belongs to the construct at `owner_position`, not an outer one."""
    return parser.kind == keyword and not (
        parser.uses_layout and has_reliable_indentation(parser) and get_indentation(parser, owner_position) < 0
    )


def _accept_construct_keyword(parser: Parser, keyword: TokenKind, owner_position: i64) -> bool:
    return is_at_construct_keyword(parser, keyword, owner_position) and parser.accept_token(keyword)


def parse_body(parser: Parser, owner_position: i64, requires_statements: bool, open_constructs: i64 = 0) -> None:
    """Parse a declarative part, the statements, and `end` with its optional name."""
    mark = parser.get_mark()
    parse_declarations(parser, BODY, owner_position)
    parser.close_node(NodeKind.DECLARATIVE_PART, mark)
    starts_block = (
        parser.uses_layout
        and parser.kind == TokenKind.BEGIN
        and has_reliable_indentation(parser)
        and get_indentation(parser, owner_position) > 0
    )
    if not starts_block and _accept_construct_keyword(parser, TokenKind.BEGIN, owner_position):
        parse_handled_statements(parser, owner_position, open_constructs)
    elif requires_statements or starts_block or _is_begin_missing(parser):
        report_structure_error(parser, owner_position, "'begin'")
        parse_handled_statements(parser, owner_position, open_constructs)
    else:
        parser.add_null_node()
    names.parse_end_name(parser, parse_end(parser, owner_position, NO_KEYWORD))


def parse_statements(parser: Parser, owner_position: i64, open_constructs: i64) -> None:
    mark = parser.get_mark()
    enter_sequence(parser)
    depth = parser.depth
    while not (parser.uses_layout and owner_position != NO_OWNER and is_outside_construct(parser, owner_position)):
        item_mark = parser.get_mark()
        kind = parser.kind
        is_closing = not is_identifier(kind) and _is_at_closing_token(parser)
        if is_closing and _is_closing_open_construct(parser, owner_position, open_constructs):
            break
        if kind == TokenKind.AND and open_constructs & IN_PARALLEL != 0:
            break
        if kind == TokenKind.IDENTIFIER and open_constructs & (IN_HANDLED | IN_HANDLER) != 0 and is_at_finally(parser):
            break
        try:
            if is_closing or kind == TokenKind.TYPE or kind == TokenKind.SUBTYPE:
                report_structure_error(parser, owner_position, "a statement")
                if is_declaration_keyword(kind):
                    declaration_rules.parse_declaration(parser)
                    parser.discard_rows(item_mark)
                    parser.close_node(NodeKind.ERROR_STMT, item_mark)
                    continue
                raise ParseError
            statement_rules.parse_statement(parser, open_constructs)
        except ParseError:
            parser.depth = depth
            parser.discard_rows(item_mark)
            skip_construct(parser, get_mark_position(item_mark), True)
            parser.close_node(NodeKind.ERROR_STMT, item_mark)
    parser.depth -= 1
    parser.close_node(NodeKind.STMT_LIST, mark)


def _is_at_closing_token(parser: Parser) -> bool:
    kind = parser.kind
    if kind in (
        TokenKind.END,
        TokenKind.ELSIF,
        TokenKind.ELSE,
        TokenKind.WHEN,
        TokenKind.EXCEPTION,
        TokenKind.OR,
        TokenKind.THEN,
        TokenKind.TERMINATION,
    ):
        return True
    # Also a terminator such as `end if;` whose `end` is missing.
    return is_program_unit_keyword(kind) or (
        kind in (TokenKind.IF, TokenKind.LOOP, TokenKind.CASE, TokenKind.SELECT)
        and parser.peek_kind(1) == TokenKind.SEMICOLON
    )


def _is_closing_open_construct(parser: Parser, owner_position: i64, open_constructs: i64) -> bool:
    kind = parser.kind
    if kind == TokenKind.TERMINATION:
        return True
    if parser.uses_layout and owner_position != NO_OWNER and has_reliable_indentation(parser):
        return False
    if kind == TokenKind.END:
        keyword = parser.peek_kind(1)
        if not is_end_keyword(keyword) or open_constructs & _get_construct_mask(keyword) != 0:
            return True
        return owner_position != NO_OWNER and get_indentation(parser, owner_position) == 0
    if kind == TokenKind.THEN and parser.peek_kind(1) != TokenKind.ABORT:
        return False
    return is_program_unit_keyword(kind) or open_constructs & _get_construct_mask(kind) != 0


def _get_construct_mask(keyword: TokenKind) -> i64:
    if keyword == TokenKind.IF or keyword == TokenKind.ELSIF:
        return IN_IF
    if keyword == TokenKind.ELSE:
        return IN_IF | IN_SELECT
    if keyword == TokenKind.WHEN:
        return IN_CASE | IN_HANDLER
    if keyword == TokenKind.LOOP:
        return IN_LOOP
    if keyword == TokenKind.CASE:
        return IN_CASE
    if keyword == TokenKind.EXCEPTION:
        return IN_HANDLED
    if keyword == TokenKind.RETURN:
        return IN_RETURN
    if keyword == TokenKind.DO:
        return IN_PARALLEL
    return IN_SELECT if keyword in (TokenKind.SELECT, TokenKind.OR, TokenKind.THEN) else 0


def parse_handled_statements(parser: Parser, owner_position: i64, open_constructs: i64) -> None:
    mark = parser.get_mark()
    parse_statements(parser, owner_position, open_constructs | IN_HANDLED)
    has_handlers = parser.kind == TokenKind.EXCEPTION and (
        owner_position == NO_OWNER or is_at_construct_keyword(parser, TokenKind.EXCEPTION, owner_position)
    )
    keyword_position = parser.position
    if has_handlers:
        parser.consume_token()
    handlers_mark = parser.get_mark()
    if has_handlers:
        aspects.parse_pragma_list(parser)
        parser.row_count -= 1  # Remove the list node: its pragmas become siblings of the handlers.
        first_handler_mark = parser.get_mark()
        while skip_to_alternative(parser, keyword_position, parser.get_mark() == first_handler_mark):
            parse_exception_handler(parser, open_constructs)
    parser.close_node(NodeKind.ADA_NODE_LIST, handlers_mark)
    if is_at_finally(parser):
        finally_mark = parser.get_mark()
        parser.consume_token()
        parse_statements(parser, owner_position, open_constructs)
        parser.close_node(NodeKind.FINALLY_PART, finally_mark)
    else:
        parser.add_null_node()
    parser.close_node(NodeKind.HANDLED_STMTS, mark)


def parse_exception_handler(parser: Parser, open_constructs: i64) -> None:
    mark = parser.get_mark()
    parser.expect_token(TokenKind.WHEN)
    if is_identifier_list(parser, parser.position) and parser.peek_kind(1) == TokenKind.COLON:
        names.parse_defining_identifier(parser)
        parser.consume_token()
    else:
        parser.add_null_node()
    parse_alternative_choices(parser)
    parse_statements(parser, get_mark_position(mark), open_constructs | IN_HANDLER)
    parser.close_node(NodeKind.EXCEPTION_HANDLER, mark)


def skip_to_alternative(parser: Parser, owner_position: i64, is_first: bool) -> bool:
    """Skip invalid tokens where an alternative is expected. Return whether its `when` is the current token."""
    if parser.kind != TokenKind.WHEN and (
        is_first
        or (parser.uses_layout and has_reliable_indentation(parser) and get_indentation(parser, owner_position) > 0)
    ):
        parser.report_unexpected("'when'")
        parser.last_recovery_position = parser.position
        while parser.kind != TokenKind.TERMINATION and parser.kind != TokenKind.BEGIN:
            if parser.uses_layout and parser.is_at_line_start() and get_indentation(parser, owner_position) <= 0:
                break
            if (
                parser.is_at(TokenKind.WHEN)
                and parser.peek_kind(-1) in (TokenKind.SEMICOLON, TokenKind.IS)
                or (parser.kind == TokenKind.END and not parser.uses_layout)
            ):
                break
            parser.consume_token()
    return is_at_construct_keyword(parser, TokenKind.WHEN, owner_position)


def parse_alternative_choices(parser: Parser) -> None:
    parse_with_recovery(parser, expressions.parse_choice_list)
    replace_null_with_empty_list(parser, NodeKind.ALTERNATIVES_LIST)
    parse_header_terminator(parser, TokenKind.ARROW)
