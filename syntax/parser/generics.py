"""Generic units, their formals and their instantiations (RM 12)."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import aspects, declarations, expressions, names, sequences, subprograms
from adalyze.syntax.parser.lookahead import scan_subtype_mark
from adalyze.syntax.parser.recovery import parse_declaration_terminator, parse_with_recovery
from adalyze.syntax.parser.state import Parser, get_mark_position


def parse_generic_declaration(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    if (
        not is_identifier(parser.kind)
        and parser.get_kind_at(scan_subtype_mark(parser, parser.position + 1)) == TokenKind.RENAMES
    ):
        _parse_generic_renaming(parser, mark)
        return
    sequences.parse_declarations(parser, sequences.FORMALS, get_mark_position(mark))
    parser.close_node(NodeKind.GENERIC_FORMAL_PART, mark)
    unit_mark = parser.get_mark()
    if parser.accept_token(TokenKind.PACKAGE):
        names.parse_defining_name(parser)
        declarations.parse_package_specification(parser, NodeKind.GENERIC_PACKAGE_INTERNAL, unit_mark)
        parser.close_node(NodeKind.GENERIC_PACKAGE_DECL, mark)
    elif parser.kind == TokenKind.PROCEDURE or parser.kind == TokenKind.FUNCTION:
        subprograms.parse_subprogram_specification(parser, True)
        aspects.parse_aspect_specification(parser)
        parser.close_node(NodeKind.GENERIC_SUBP_INTERNAL, unit_mark)
        parse_declaration_terminator(parser, unit_mark)
        parser.close_node(NodeKind.GENERIC_SUBP_DECL, mark)
    else:
        raise parser.report_parse_error("'package', 'procedure' or 'function'")


def _parse_generic_renaming(parser: Parser, mark: i64) -> None:
    is_package = parser.accept_token(TokenKind.PACKAGE)
    if not is_package:
        subprograms.parse_subprogram_kind(parser)
    names.parse_defining_name(parser)
    declarations.parse_renaming_clause(parser)
    declarations.parse_declaration_tail(
        parser, NodeKind.GENERIC_PACKAGE_RENAMING_DECL if is_package else NodeKind.GENERIC_SUBP_RENAMING_DECL, mark
    )


def parse_instantiation(parser: Parser, kind: NodeKind, mark: i64) -> None:
    """Parse a generic instantiation, starting at `is`."""
    parser.expect_token(TokenKind.IS)
    parser.expect_token(TokenKind.NEW)
    names.parse_entity_name(parser)
    if parser.kind == TokenKind.PAR_OPEN:
        parse_with_recovery(parser, _parse_generic_actual_part)
        sequences.replace_null_with_empty_list(parser, NodeKind.ASSOC_LIST)
    else:
        parser.add_ghost(NodeKind.ASSOC_LIST)
    declarations.parse_declaration_tail(parser, kind, mark)


def _parse_generic_actual_part(parser: Parser) -> None:
    names.parse_arguments(parser, False)


def parse_formal_declaration(parser: Parser) -> None:
    mark = parser.get_mark()
    if is_identifier(parser.kind):
        declarations.parse_object_declaration(parser)
        parser.close_node(NodeKind.GENERIC_FORMAL_OBJ_DECL, mark)
    elif parser.kind == TokenKind.TYPE:
        declarations.parse_type_declaration(parser, True)
        parser.close_node(NodeKind.GENERIC_FORMAL_TYPE_DECL, mark)
    elif parser.kind == TokenKind.USE:
        declarations.parse_use_clause(parser)
    elif parser.kind == TokenKind.PRAGMA:
        aspects.parse_pragma(parser)
    elif not parser.accept_token(TokenKind.WITH):
        raise sequences.report_invalid_construct(parser, "a generic formal")
    elif parser.kind == TokenKind.PACKAGE:
        package_mark = parser.get_mark()
        parser.consume_token()
        names.parse_defining_name(parser)
        parse_instantiation(parser, NodeKind.GENERIC_PACKAGE_INSTANTIATION, package_mark)
        parser.close_node(NodeKind.GENERIC_FORMAL_PACKAGE, mark)
    else:
        _parse_formal_subprogram(parser)
        parser.close_node(NodeKind.GENERIC_FORMAL_SUBP_DECL, mark)


def _parse_formal_subprogram(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.add_ghost(NodeKind.OVERRIDING_UNSPECIFIED)
    subprograms.parse_subprogram_specification(parser, True)
    has_default = parser.accept_token(TokenKind.IS)
    is_abstract = has_default and parser.peek_kind(1) != TokenKind.DOT and parser.accept_token(TokenKind.ABSTRACT)
    if has_default and not (is_abstract and parser.kind in (TokenKind.SEMICOLON, TokenKind.WITH)):
        expressions.parse_expression_or_box(parser, expressions.HIGHEST)
    else:
        parser.add_null_node()
    declarations.parse_declaration_tail(
        parser, NodeKind.ABSTRACT_FORMAL_SUBP_DECL if is_abstract else NodeKind.CONCRETE_FORMAL_SUBP_DECL, mark
    )
