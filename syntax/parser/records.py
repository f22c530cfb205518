"""Record definitions, their variants and discriminants (RM 3.7, 3.8)."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import aspects, declarations, names, sequences, subprograms, type_definitions
from adalyze.syntax.parser.recovery import (
    enter_sequence,
    parse_closing_bracket,
    parse_compound_terminator,
    parse_declaration_terminator,
    parse_end,
    parse_header_terminator,
    parse_with_recovery,
)
from adalyze.syntax.parser.state import Parser, get_mark_position


def parse_discriminant_part(parser: Parser) -> None:
    mark = parser.get_mark()
    if parser.kind != TokenKind.PAR_OPEN:
        parser.add_null_node()
    elif parser.peek_kind(1) == TokenKind.DIAMOND:
        parser.set_position(parser.position + 2)
        parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
        parser.close_node(NodeKind.UNKNOWN_DISCRIMINANT_PART, mark)
    else:
        subprograms.parse_formal_part(parser, NodeKind.DISCRIMINANT_SPEC_LIST)
        parser.close_node(NodeKind.KNOWN_DISCRIMINANT_PART, mark)


def parse_record_definition(parser: Parser, owner_position: i64) -> None:
    mark = parser.get_mark()
    if parser.accept_token(TokenKind.NULL):
        parser.expect_token(TokenKind.RECORD)
        components_mark = parser.get_mark()
        parser.add_ghost(NodeKind.ADA_NODE_LIST)
        parser.add_null_node()
        parser.close_node(NodeKind.COMPONENT_LIST, components_mark)
        parser.close_node(NodeKind.NULL_RECORD_DEF, mark)
    else:
        parser.consume_token()
        _parse_component_list(parser, sequences.COMPONENTS, owner_position)
        is_named = parse_end_record(parser, owner_position)
        parser.close_node(NodeKind.NAMED_RECORD_DEF if is_named else NodeKind.RECORD_DEF, mark)


def parse_end_record(parser: Parser, owner_position: i64) -> bool:
    """Parse `end record` and the type name that Ada 2022 allows after it. Return whether that name is present."""
    is_named = (
        parse_end(parser, owner_position, TokenKind.RECORD)
        and is_identifier(parser.kind)
        and parser.peek_kind(1) in (TokenKind.SEMICOLON, TokenKind.WITH)
    )
    if is_named:
        names.parse_end_name(parser, True)
    return is_named


def _parse_component_list(parser: Parser, region: i64, owner_position: i64) -> None:
    mark = parser.get_mark()
    sequences.parse_declarations(parser, region, owner_position)
    if parser.kind == TokenKind.CASE:
        _parse_variant_part(parser)
    else:
        parser.add_null_node()
    parser.close_node(NodeKind.COMPONENT_LIST, mark)


def parse_component_item(parser: Parser) -> None:
    mark = parser.get_mark()
    if parser.accept_token(TokenKind.NULL):
        parse_declaration_terminator(parser, mark)
        parser.close_node(NodeKind.NULL_COMPONENT_DECL, mark)
    elif parser.kind == TokenKind.PRAGMA:
        aspects.parse_pragma(parser)
    elif parser.kind == TokenKind.FOR:
        aspects.parse_aspect_clause(parser)
    elif is_identifier(parser.kind):
        names.parse_defining_identifier_list(parser)
        parser.expect_token(TokenKind.COLON)
        type_definitions.parse_component_definition(parser)
        declarations.parse_initial_value(parser)
        declarations.parse_declaration_tail(parser, NodeKind.COMPONENT_DECL, mark)
    else:
        raise sequences.report_invalid_construct(parser, "a component")


def _parse_variant_part(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    parse_with_recovery(parser, names.parse_identifier)
    parse_header_terminator(parser, TokenKind.IS)
    pragmas_mark = parser.get_mark()
    has_leading_pragmas = parser.kind == TokenKind.PRAGMA
    if has_leading_pragmas:
        aspects.parse_pragma_list(parser)
    enter_sequence(parser)
    variants_mark = parser.get_mark()
    while sequences.skip_to_alternative(parser, get_mark_position(mark), parser.get_mark() == variants_mark):
        variant_mark = parser.get_mark()
        parser.consume_token()
        sequences.parse_alternative_choices(parser)
        _parse_component_list(parser, sequences.VARIANT_COMPONENTS, get_mark_position(variant_mark))
        parser.close_node(NodeKind.VARIANT, variant_mark)
    parser.close_node(NodeKind.VARIANT_LIST, variants_mark)
    parser.depth -= 1
    parse_end(parser, get_mark_position(mark), TokenKind.CASE)
    parse_compound_terminator(parser)
    if not has_leading_pragmas and not parser.is_at(TokenKind.PRAGMA):
        parser.close_node(NodeKind.VARIANT_PART, mark)
        return
    if not has_leading_pragmas:
        parser.insert_node(NodeKind.PRAGMA_NODE_LIST, pragmas_mark, pragmas_mark)
    aspects.parse_pragma_list(parser)
    parser.close_node(NodeKind.VARIANT_PART_WITH_PRAGMAS, mark)
