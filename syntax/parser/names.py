"""Names (RM 4.1) and their argument lists.

A function attribute, as in `T'Image (X)`, is the name of a CallExpr. Only for the attributes in
`_ATTRIBUTES_WITH_ARGUMENTS` are the arguments children of the AttributeRef.
"""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier, is_word
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import aggregates, expressions
from adalyze.syntax.parser.lookahead import (
    is_declaration_keyword,
    is_direct_name,
    is_sequence_terminator,
    scan_structural_actuals,
)
from adalyze.syntax.parser.recovery import is_outside_construct, parse_closing_bracket
from adalyze.syntax.parser.state import MARK_ROW_INCREMENT, Parser

_ATTRIBUTES_WITH_ARGUMENTS: Final = frozenset(
    ["first", "last", "range", "length", "has_same_storage", "overlaps_storage", "deref", "mechanism_code"]
)


def parse_identifier(parser: Parser) -> None:
    if not is_identifier(parser.kind):
        raise parser.report_parse_error("an identifier")
    parser.add_leaf(NodeKind.IDENTIFIER)


def parse_direct_name(parser: Parser) -> None:
    if is_identifier(parser.kind):
        parser.add_leaf(NodeKind.IDENTIFIER)
    elif parser.kind == TokenKind.STRING:
        parser.add_leaf(NodeKind.STRING_LITERAL)
    elif parser.kind == TokenKind.CHAR:
        parser.add_leaf(NodeKind.CHAR_LITERAL)
    else:
        raise parser.report_parse_error("a name")


def _parse_selector(parser: Parser, expected: str) -> None:
    """Parse the name after a dot or an apostrophe. If it is missing, keep the prefix for code completion."""
    if is_direct_name(parser.kind) and not (parser.uses_layout and is_outside_construct(parser, parser.position - 1)):
        parse_direct_name(parser)
    else:
        parser.report_missing(expected)
        parser.add_null_node()


def _parse_selected_component(parser: Parser, mark: i64) -> None:
    parser.consume_token()
    _parse_selector(parser, "a name after '.'")
    parser.close_node(NodeKind.DOTTED_NAME, mark)


def parse_expanded_name(parser: Parser) -> None:
    mark = parser.get_mark()
    parse_direct_name(parser)
    while parser.kind == TokenKind.DOT:
        _parse_selected_component(parser, mark)


def parse_entity_name(parser: Parser) -> None:
    """Parse an expanded name whose prefixes may be GNAT's structural instances, as in `Generic (Actuals).Name`."""
    mark = parser.get_mark()
    parse_direct_name(parser)
    while parser.kind == TokenKind.DOT or _accept_structural_actuals(parser, mark):
        _parse_selected_component(parser, mark)


def _accept_structural_actuals(parser: Parser, mark: i64) -> bool:
    if parser.kind != TokenKind.PAR_OPEN or scan_structural_actuals(parser, parser.position) == parser.position:
        return False
    parse_arguments(parser, False)
    parser.close_node(NodeKind.CALL_EXPR, mark)
    return parser.is_at(TokenKind.DOT)


def parse_package_name(parser: Parser) -> None:
    """Parse the name of a package, which may be a structural instance."""
    mark = parser.get_mark()
    parse_entity_name(parser)
    if parser.kind == TokenKind.PAR_OPEN:
        parse_arguments(parser, False)
        parser.close_node(NodeKind.CALL_EXPR, mark)


def parse_list(parser: Parser, parse_item: Callable[[Parser], None], list_kind: NodeKind, separator: TokenKind) -> None:
    mark = parser.get_mark()
    parse_item(parser)
    while parser.accept_token(separator):
        parse_item(parser)
    parser.close_node(list_kind, mark)


def parse_name_list(parser: Parser) -> None:
    parse_list(parser, parse_name, NodeKind.NAME_LIST, TokenKind.COMMA)


def parse_defining_identifier(parser: Parser) -> None:
    mark = parser.get_mark()
    parse_identifier(parser)
    parser.close_node(NodeKind.DEFINING_NAME, mark)


def parse_defining_identifier_list(parser: Parser) -> None:
    mark = parser.get_mark()
    parse_defining_identifier(parser)
    while parser.accept_token(TokenKind.COMMA):
        parse_defining_identifier(parser)
    parser.close_node(NodeKind.DEFINING_NAME_LIST, mark)


def parse_defining_name(parser: Parser) -> None:
    """Parse a defining name. A leading or trailing dot does not discard the unit that is being declared."""
    if parser.kind == TokenKind.DOT:
        parser.report_missing("a name")
        parser.consume_token()
    mark = parser.get_mark()
    parse_direct_name(parser)
    while parser.kind == TokenKind.DOT and is_direct_name(parser.peek_kind(1)):
        _parse_selected_component(parser, mark)
    _parse_attribute_designator(parser, mark)
    parser.close_node(NodeKind.DEFINING_NAME, mark)


def _parse_attribute_designator(parser: Parser, mark: i64) -> None:
    """Parse the optional attribute in the name of a subprogram, as in GNAT's `procedure T'Destructor`."""
    if parser.kind == TokenKind.TICK and is_identifier(parser.peek_kind(1)):
        parser.consume_token()
        parser.add_leaf(NodeKind.IDENTIFIER)
        parser.add_ghost(NodeKind.ASSOC_LIST)
        parser.close_node(NodeKind.ATTRIBUTE_REF, mark)


def parse_end_name(parser: Parser, has_end: bool) -> None:
    if has_end and (is_identifier(parser.kind) or parser.kind == TokenKind.STRING):
        mark = parser.get_mark()
        parse_expanded_name(parser)
        _parse_attribute_designator(parser, mark)
        parser.close_node(NodeKind.END_NAME, mark)
    else:
        parser.add_null_node()


def parse_subtype_mark(parser: Parser) -> None:
    """Parse a subtype mark. A following parenthesis is not consumed, because it starts a constraint."""
    mark = parser.get_mark()
    parse_direct_name(parser)
    while True:
        if parser.kind == TokenKind.DOT or _accept_structural_actuals(parser, mark):
            _parse_selected_component(parser, mark)
        elif (
            parser.kind == TokenKind.TICK
            and parser.peek_kind(1) != TokenKind.PAR_OPEN
            and parser.peek_kind(1) != TokenKind.BRACK_OPEN
        ):
            parse_attribute_or_qualified_expression(parser, mark)
        else:
            return


def parse_name(parser: Parser) -> None:
    mark = parser.get_mark()
    if parser.kind == TokenKind.TARGET:
        parser.add_leaf(NodeKind.TARGET_NAME)
    elif parser.kind == TokenKind.BRACK_OPEN:
        aggregates.parse_value_sequence(parser)
    else:
        parse_direct_name(parser)
    parse_suffixes(parser, mark, NodeKind.CALL_EXPR)


def parse_suffixes(parser: Parser, mark: i64, call_kind: NodeKind) -> None:
    """Parse the suffixes of the name that starts at `mark`. An argument list creates a node of `call_kind`."""
    is_expression = False
    depth = parser.depth
    while True:
        kind = parser.kind
        if kind == TokenKind.PAR_OPEN:
            parse_arguments(parser, True)
            parser.close_node(call_kind, mark)
        elif kind == TokenKind.DOT:
            if parser.peek_kind(1) == TokenKind.ALL:
                parser.set_position(parser.position + 2)
                parser.close_node(NodeKind.EXPLICIT_DEREF, mark)
            else:
                _parse_selected_component(parser, mark)
        elif kind == TokenKind.TICK:
            if is_expression and parser.peek_kind(1) in (TokenKind.PAR_OPEN, TokenKind.BRACK_OPEN):
                parser.consume_token()
                raise parser.report_parse_error("an attribute")  # Only a subtype mark can qualify an expression.
            parse_attribute_or_qualified_expression(parser, mark)
            is_expression = is_expression or parser.get_last_node_kind() != NodeKind.ATTRIBUTE_REF
            if parser.get_last_node_kind() == NodeKind.REDUCE_ATTRIBUTE_REF:
                parser.increment_depth()  # Unlike other suffixes, a chain of these is resolved recursively.
        else:
            parser.depth = depth
            return


def parse_attribute_or_qualified_expression(parser: Parser, mark: i64) -> None:
    parser.consume_token()
    if parser.kind == TokenKind.PAR_OPEN or parser.kind == TokenKind.BRACK_OPEN:
        aggregates.parse_aggregate_or_parenthesized(parser, True)
        parser.close_node(NodeKind.QUAL_EXPR, mark)
        return
    if parser.kind == TokenKind.STRING or parser.kind == TokenKind.CHAR:
        raise parser.report_parse_error("an attribute")
    attribute = parser.tokens.compute_symbol(parser.position) if parser.peek_kind(1) == TokenKind.PAR_OPEN else ""
    _parse_selector(parser, "an attribute")
    if attribute == "update":
        aggregates.parse_aggregate_or_parenthesized(parser, False)
        parser.close_node(NodeKind.UPDATE_ATTRIBUTE_REF, mark)
    elif attribute == "reduce":
        parse_arguments(parser, False)
        parser.close_node(NodeKind.REDUCE_ATTRIBUTE_REF, mark)
    else:
        if attribute and attribute in _ATTRIBUTES_WITH_ARGUMENTS:
            parse_arguments(parser, False)
        else:
            parser.add_ghost(NodeKind.ASSOC_LIST)
        parser.close_node(NodeKind.ATTRIBUTE_REF, mark)


def parse_arguments(parser: Parser, may_be_slice: bool) -> None:
    """Parse a parenthesized association list or, if `may_be_slice`, the discrete range of a slice."""
    opening_position = parser.position
    parser.consume_token()
    parser.increment_depth()
    mark = parser.get_mark()
    while True:
        item_mark = parser.get_mark()
        if _check_missing_argument(parser, opening_position):
            break
        if parser.peek_kind(1) == TokenKind.ARROW:
            _parse_designator(parser)
        else:
            parser.add_null_node()
        if parser.kind == TokenKind.DIAMOND:
            parser.add_leaf(NodeKind.BOX_EXPR)
        elif _check_missing_argument(parser, opening_position):
            parser.add_null_node()
        else:
            value_mark = parser.get_mark()
            expressions.parse_operation(parser, expressions.LOGICAL)
            if (
                may_be_slice
                and value_mark == mark + MARK_ROW_INCREMENT
                and (parser.kind == TokenKind.DOUBLEDOT or parser.kind == TokenKind.RANGE)
            ):
                expressions.parse_range_tail(parser, value_mark)
                parser.remove_ghost(mark)
                parser.depth -= 1
                parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
                return
        parser.close_node(NodeKind.PARAM_ASSOC, item_mark)
        if not parser.accept_token(TokenKind.COMMA):
            break
    parser.close_node(NodeKind.ASSOC_LIST, mark)
    parser.depth -= 1
    parse_closing_bracket(parser, TokenKind.PAR_CLOSE, True)


def _parse_designator(parser: Parser) -> None:
    if parser.kind == TokenKind.OTHERS:
        parser.add_leaf(NodeKind.OTHERS_DESIGNATOR)
    else:
        parse_direct_name(parser)
    parser.consume_token()


def _check_missing_argument(parser: Parser, opening_position: i64) -> bool:
    """Report a missing argument, and return whether there was one. The call is kept, for signature help."""
    kind = parser.kind
    if parser.uses_layout and is_outside_construct(parser, opening_position):
        is_missing = True
    elif is_identifier(kind):
        is_missing = parser.peek_kind(1) == TokenKind.ASSIGN
    elif not is_word(kind):
        is_missing = kind == TokenKind.PAR_CLOSE or kind == TokenKind.SEMICOLON or kind == TokenKind.TERMINATION
    elif kind in (TokenKind.IF, TokenKind.CASE, TokenKind.FOR, TokenKind.DECLARE):
        # RM 4.5.7(7): these expressions may omit their parentheses only as the sole argument.
        is_missing = parser.peek_kind(-1) != TokenKind.PAR_OPEN and parser.is_at_line_start()
    else:
        is_missing = (
            is_sequence_terminator(kind)
            or is_declaration_keyword(kind)
            or kind in (TokenKind.THEN, TokenKind.LOOP, TokenKind.WHILE, TokenKind.RETURN)
        )
    if is_missing:
        parser.report_missing("an expression")
    return is_missing
