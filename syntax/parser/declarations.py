"""Declarations of objects, types and packages (RM 3, 7, 8), and the dispatch to all declaration parsers."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import (
    aspects,
    expressions,
    generics,
    names,
    records,
    sequences,
    subprograms,
    tasking,
    type_definitions,
)
from adalyze.syntax.parser.recovery import (
    parse_compound_terminator,
    parse_declaration_terminator,
    parse_header_terminator,
    parse_with_recovery,
)
from adalyze.syntax.parser.state import Parser, get_mark_position


def parse_declaration(parser: Parser) -> None:
    kind = parser.kind
    if kind == TokenKind.PROCEDURE or kind == TokenKind.FUNCTION or is_at_overriding_indicator(parser):
        subprograms.parse_subprogram_or_entry(parser)
    elif kind == TokenKind.PROTECTED and (
        is_identifier(parser.peek_kind(1)) or parser.peek_kind(1) in (TokenKind.TYPE, TokenKind.BODY)
    ):
        tasking.parse_protected_unit(parser)
    elif is_identifier(kind):
        parse_object_declaration(parser)
    elif kind == TokenKind.TYPE:
        parse_type_declaration(parser, False)
    elif kind == TokenKind.PRAGMA:
        aspects.parse_pragma(parser)
    elif kind == TokenKind.SUBTYPE:
        _parse_subtype_declaration(parser)
    elif kind == TokenKind.PACKAGE:
        _parse_package(parser)
    elif kind == TokenKind.USE:
        parse_use_clause(parser)
    elif kind == TokenKind.FOR:
        aspects.parse_aspect_clause(parser)
    elif kind == TokenKind.GENERIC:
        generics.parse_generic_declaration(parser)
    elif kind == TokenKind.TASK:
        tasking.parse_task(parser)
    elif kind != TokenKind.ENTRY:
        raise sequences.report_invalid_construct(parser, "a declaration")
    elif tasking.is_entry_body(parser):
        tasking.parse_entry_body(parser)
    else:
        subprograms.parse_subprogram_or_entry(parser)


def is_at_overriding_indicator(parser: Parser) -> bool:
    if parser.kind == TokenKind.NOT:
        return parser.peek_kind(1) == TokenKind.OVERRIDING
    return parser.kind == TokenKind.OVERRIDING and parser.peek_kind(1) in (
        TokenKind.PROCEDURE,
        TokenKind.FUNCTION,
        TokenKind.ENTRY,
    )


def parse_declaration_tail(parser: Parser, kind: NodeKind, mark: i64) -> None:
    """Parse the aspects and the semicolon of the declaration at `mark`, and close it as a node of `kind`."""
    aspects.parse_aspect_specification(parser)
    parse_declaration_terminator(parser, mark)
    parser.close_node(kind, mark)


def parse_tail_after_is(parser: Parser, kind: NodeKind, mark: i64) -> None:
    """Parse the rest of a declaration, starting at `is null`, `is abstract` or `is separate`."""
    parser.set_position(parser.position + 2)
    parse_declaration_tail(parser, kind, mark)


def parse_initial_value(parser: Parser) -> None:
    if parser.accept_token(TokenKind.ASSIGN):
        parse_with_recovery(parser, expressions.parse_expression)
    else:
        parser.add_null_node()


def parse_renaming_clause(parser: Parser) -> None:
    mark = parser.get_mark()
    if parser.accept_token(TokenKind.RENAMES):
        names.parse_name(parser)
        parser.close_node(NodeKind.RENAMING_CLAUSE, mark)
    else:
        parser.add_null_node()


def parse_object_declaration(parser: Parser) -> None:
    """Parse an object, exception or number declaration. All three start with a defining identifier list."""
    mark = parser.get_mark()
    names.parse_defining_identifier_list(parser)
    if parser.kind == TokenKind.RENAMES:
        _parse_object_qualifiers(parser)
        parser.add_null_node()
        parser.add_null_node()
        parse_renaming_clause(parser)
        parse_declaration_tail(parser, NodeKind.NO_TYPE_OBJECT_RENAMING_DECL, mark)
        return
    parser.expect_token(TokenKind.COLON)
    if parser.accept_token(TokenKind.EXCEPTION):
        parse_renaming_clause(parser)
        parse_declaration_tail(parser, NodeKind.EXCEPTION_DECL, mark)
    elif parser.kind == TokenKind.CONSTANT and parser.peek_kind(1) == TokenKind.ASSIGN:
        parser.consume_token()
        parse_initial_value(parser)
        parse_declaration_terminator(parser, mark)
        parser.close_node(NodeKind.NUMBER_DECL, mark)
    else:
        parse_object_definition(parser)
        parse_declaration_tail(parser, NodeKind.OBJECT_DECL, mark)


def _parse_object_qualifiers(parser: Parser) -> None:
    type_definitions.parse_aliased(parser)
    parser.add_qualifier(parser.kind == TokenKind.CONSTANT, NodeKind.CONSTANT_ABSENT)
    subprograms.parse_mode(parser)


def parse_object_definition(parser: Parser) -> None:
    _parse_object_qualifiers(parser)
    type_definitions.parse_type_expression(parser)
    parse_initial_value(parser)
    parse_renaming_clause(parser)


def parse_type_declaration(parser: Parser, is_formal: bool) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    names.parse_defining_identifier(parser)
    records.parse_discriminant_part(parser)
    tagged_offset = 2 if parser.peek_kind(1) == TokenKind.ABSTRACT and not is_formal else 1
    is_tagged = (
        parser.kind == TokenKind.IS
        and parser.peek_kind(tagged_offset) == TokenKind.TAGGED
        and parser.peek_kind(tagged_offset + 1) in (TokenKind.SEMICOLON, TokenKind.OR)
    )
    if is_tagged or parser.kind == TokenKind.SEMICOLON or (is_formal and parser.kind == TokenKind.OR):
        kind = _parse_formal_incomplete_type(parser) if is_formal else _parse_incomplete_type(parser)
        parse_declaration_terminator(parser, mark)
        parser.close_node(kind, mark)
        return
    if not parser.accept_token(TokenKind.IS):
        parser.report_missing("'is'")
    type_definitions.parse_type_definition(parser, mark)
    if is_formal:
        _parse_default_subtype(parser)
    parse_declaration_tail(parser, NodeKind.FORMAL_TYPE_DECL if is_formal else NodeKind.CONCRETE_TYPE_DECL, mark)


def _parse_incomplete_type(parser: Parser) -> NodeKind:
    if not parser.accept_token(TokenKind.IS):
        return NodeKind.INCOMPLETE_TYPE_DECL
    parser.add_qualifier(parser.kind == TokenKind.ABSTRACT, NodeKind.ABSTRACT_ABSENT)
    parser.consume_token()
    return NodeKind.INCOMPLETE_TAGGED_TYPE_DECL


def _parse_formal_incomplete_type(parser: Parser) -> NodeKind:
    if parser.accept_token(TokenKind.IS):
        parser.add_leaf(NodeKind.TAGGED_PRESENT)
    else:
        parser.add_null_node()
    _parse_default_subtype(parser)
    return NodeKind.INCOMPLETE_FORMAL_TYPE_DECL


def _parse_default_subtype(parser: Parser) -> None:
    if parser.accept_token(TokenKind.OR):
        parser.expect_token(TokenKind.USE)
        names.parse_name(parser)
    else:
        parser.add_null_node()


def _parse_subtype_declaration(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    names.parse_defining_identifier(parser)
    parser.expect_token(TokenKind.IS)
    type_definitions.parse_subtype_indication(parser)
    parse_declaration_tail(parser, NodeKind.SUBTYPE_DECL, mark)


def parse_use_clause(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    is_use_type = parser.kind == TokenKind.ALL or parser.kind == TokenKind.TYPE
    if is_use_type:
        parser.add_qualifier(parser.kind == TokenKind.ALL, NodeKind.ALL_ABSENT)
        parser.expect_token(TokenKind.TYPE)
        names.parse_name_list(parser)
    else:
        names.parse_list(parser, names.parse_package_name, NodeKind.NAME_LIST, TokenKind.COMMA)
    parse_declaration_terminator(parser, mark)
    parser.close_node(NodeKind.USE_TYPE_CLAUSE if is_use_type else NodeKind.USE_PACKAGE_CLAUSE, mark)


def _parse_package(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    if parser.accept_token(TokenKind.BODY):
        if parse_body_header(parser, NodeKind.PACKAGE_BODY_STUB, mark):
            sequences.parse_body(parser, get_mark_position(mark), False)
            parse_compound_terminator(parser)
            parser.close_node(NodeKind.PACKAGE_BODY, mark)
        return
    names.parse_defining_name(parser)
    if parser.kind == TokenKind.RENAMES:
        parse_renaming_clause(parser)
        parse_declaration_tail(parser, NodeKind.PACKAGE_RENAMING_DECL, mark)
    elif parser.kind == TokenKind.NEW or (parser.kind == TokenKind.IS and parser.peek_kind(1) == TokenKind.NEW):
        generics.parse_instantiation(parser, NodeKind.GENERIC_PACKAGE_INSTANTIATION, mark)
    else:
        parse_package_specification(parser, NodeKind.PACKAGE_DECL, mark)


def parse_package_specification(parser: Parser, kind: NodeKind, mark: i64) -> None:
    """Parse a package specification, starting after its name."""
    aspects.parse_aspect_specification(parser)
    parse_header_terminator(parser, TokenKind.IS)
    sequences.parse_visible_and_private_parts(parser, sequences.SPECIFICATION, get_mark_position(mark))
    parse_compound_terminator(parser)
    parser.close_node(kind, mark)


def parse_body_header(parser: Parser, stub_kind: NodeKind, mark: i64) -> bool:
    """Parse from after `body` through `is`. For a body stub, parse the entire stub and return False."""
    names.parse_defining_name(parser)
    if parser.kind == TokenKind.IS and parser.peek_kind(1) == TokenKind.SEPARATE:
        parse_tail_after_is(parser, stub_kind, mark)
        return False
    aspects.parse_aspect_specification(parser)
    parse_header_terminator(parser, TokenKind.IS)
    return True
