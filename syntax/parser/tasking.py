"""The declarations and bodies of tasks, protected units and entries (RM 9)."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import (
    aspects,
    declarations,
    expressions,
    names,
    records,
    sequences,
    subprograms,
    type_definitions,
)
from adalyze.syntax.parser.lookahead import get_nesting_delta, is_identifier_list
from adalyze.syntax.parser.recovery import (
    NO_KEYWORD,
    parse_closing_bracket,
    parse_compound_terminator,
    parse_declaration_terminator,
    parse_end,
    parse_header_terminator,
    parse_with_recovery,
)
from adalyze.syntax.parser.state import Parser, get_mark_position


def parse_task(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    if parser.accept_token(TokenKind.BODY):
        if declarations.parse_body_header(parser, NodeKind.TASK_BODY_STUB, mark):
            sequences.parse_body(parser, get_mark_position(mark), True)
            parse_compound_terminator(parser)
            parser.close_node(NodeKind.TASK_BODY, mark)
        return
    is_type = parser.accept_token(TokenKind.TYPE)
    single_task_mark = parser.get_mark()
    names.parse_defining_identifier(parser)
    records.parse_discriminant_part(parser)
    aspects.parse_aspect_specification(parser)
    definition_mark = parser.get_mark()
    if parser.kind == TokenKind.IS or parser.kind == TokenKind.ENTRY:
        _parse_interface_list(parser)
        sequences.parse_visible_and_private_parts(parser, sequences.OPERATIONS, get_mark_position(mark))
        parser.close_node(NodeKind.TASK_DEF, definition_mark)
    else:
        parser.add_null_node()
    if not is_type:
        parser.close_node(NodeKind.SINGLE_TASK_TYPE_DECL, single_task_mark)
    parse_declaration_terminator(parser, mark)
    parser.close_node(NodeKind.TASK_TYPE_DECL if is_type else NodeKind.SINGLE_TASK_DECL, mark)


def _parse_interface_list(parser: Parser) -> None:
    parse_header_terminator(parser, TokenKind.IS)
    if type_definitions.parse_progenitors(parser, TokenKind.NEW):
        parse_header_terminator(parser, TokenKind.WITH)


def parse_protected_unit(parser: Parser) -> None:
    mark = parser.get_mark()
    owner_position = parser.position
    parser.consume_token()
    if parser.accept_token(TokenKind.BODY):
        if declarations.parse_body_header(parser, NodeKind.PROTECTED_BODY_STUB, mark):
            sequences.parse_declarative_part(
                parser, NodeKind.DECLARATIVE_PART, sequences.PROTECTED_BODY, owner_position
            )
            names.parse_end_name(parser, parse_end(parser, owner_position, NO_KEYWORD))
            parse_compound_terminator(parser)
            parser.close_node(NodeKind.PROTECTED_BODY, mark)
        return
    is_type = parser.accept_token(TokenKind.TYPE)
    names.parse_defining_identifier(parser)
    if is_type:
        records.parse_discriminant_part(parser)
    aspects.parse_aspect_specification(parser)
    _parse_interface_list(parser)
    definition_mark = parser.get_mark()
    sequences.parse_visible_and_private_parts(parser, sequences.OPERATIONS, owner_position)
    parser.close_node(NodeKind.PROTECTED_DEF, definition_mark)
    parse_compound_terminator(parser)
    parser.close_node(NodeKind.PROTECTED_TYPE_DECL if is_type else NodeKind.SINGLE_PROTECTED_DECL, mark)


def parse_operation_or_component(parser: Parser) -> None:
    """Parse an item of a task or protected definition."""
    if parser.kind == TokenKind.ENTRY:
        subprograms.parse_subprogram_or_entry(parser)
    elif is_identifier_list(parser, parser.position):
        records.parse_component_item(parser)
    else:
        declarations.parse_declaration(parser)


def is_at_entry_index(parser: Parser) -> bool:
    return parser.kind == TokenKind.PAR_OPEN and not is_identifier_list(parser, parser.position + 1)


def parse_entry_declaration(parser: Parser, mark: i64) -> None:
    specification_mark = parser.get_mark()
    parser.consume_token()
    names.parse_defining_identifier(parser)
    if is_at_entry_index(parser):
        parser.consume_token()
        type_definitions.parse_discrete_subtype_definition(parser, NodeKind.CONSTRAINED_SUBTYPE_INDICATION)
        parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
    else:
        parser.add_null_node()
    subprograms.parse_parameter_profile(parser)
    parser.close_node(NodeKind.ENTRY_SPEC, specification_mark)
    declarations.parse_declaration_tail(parser, NodeKind.ENTRY_DECL, mark)


def parse_completion_parameters(parser: Parser) -> None:
    mark = parser.get_mark()
    subprograms.parse_parameter_profile(parser)
    parser.close_node(NodeKind.ENTRY_COMPLETION_FORMAL_PARAMS, mark)


def is_entry_body(parser: Parser) -> bool:
    """Whether an entry barrier or `is` precedes the semicolon that would end an entry declaration."""
    depth: i64 = 0
    for position in range(parser.position + 1, parser.end_position):
        kind = parser.get_kind_at(position)
        depth += get_nesting_delta(kind)
        if kind == TokenKind.ENTRY or (depth <= 0 and kind in (TokenKind.WHEN, TokenKind.IS, TokenKind.SEMICOLON)):
            return kind == TokenKind.WHEN or kind == TokenKind.IS
    return False


def parse_entry_body(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    names.parse_defining_identifier(parser)
    if parser.kind == TokenKind.PAR_OPEN and parser.peek_kind(1) == TokenKind.FOR:
        _parse_entry_index_specification(parser)
    else:
        parser.add_null_node()
    parse_completion_parameters(parser)
    aspects.parse_aspect_specification(parser)
    parse_header_terminator(parser, TokenKind.WHEN)
    parse_with_recovery(parser, expressions.parse_expression)
    parse_header_terminator(parser, TokenKind.IS)
    sequences.parse_body(parser, get_mark_position(mark), True)
    parse_compound_terminator(parser)
    parser.close_node(NodeKind.ENTRY_BODY, mark)


def _parse_entry_index_specification(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.set_position(parser.position + 2)
    names.parse_defining_identifier(parser)
    parser.expect_token(TokenKind.IN)
    type_definitions.parse_discrete_subtype_definition(parser, NodeKind.SUBTYPE_INDICATION)
    aspects.parse_aspect_specification(parser)
    parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
    parser.close_node(NodeKind.ENTRY_INDEX_SPEC, mark)
