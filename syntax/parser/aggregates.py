"""Constructs that start with a parenthesis or a square bracket: aggregates (RM 4.3) and parenthesized expressions."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import expressions, loops, names
from adalyze.syntax.parser.lookahead import scan_brackets
from adalyze.syntax.parser.recovery import parse_closing_bracket
from adalyze.syntax.parser.state import Parser


def parse_aggregate_or_parenthesized(parser: Parser, may_be_expression: bool) -> None:
    mark = parser.get_mark()
    is_square = parser.kind == TokenKind.BRACK_OPEN
    closing_kind: TokenKind = TokenKind.BRACK_CLOSE if is_square else TokenKind.PAR_CLOSE
    kind: NodeKind = NodeKind.BRACKET_AGGREGATE if is_square else NodeKind.AGGREGATE
    parser.consume_token()
    parser.increment_depth()
    content_mark = parser.get_mark()
    if (
        parser.kind == TokenKind.OTHERS
        or parser.kind == TokenKind.DIAMOND
        or _is_at_box_binding(parser)
        or _is_at_iterated_association(parser)
        or _is_at_null_record(parser)
        or parser.kind == TokenKind.BRACK_CLOSE
    ):
        parser.add_null_node()
        kind = _parse_associations(parser, kind)
    else:
        # The token after the first expression determines which construct contains it.
        expressions.parse_operation(parser, expressions.LOGICAL)
        if parser.accept_token(TokenKind.WITH):
            if parser.accept_token(TokenKind.DELTA):
                kind = NodeKind.BRACKET_DELTA_AGGREGATE if is_square else NodeKind.DELTA_AGGREGATE
            kind = _parse_associations(parser, kind)
        elif (
            may_be_expression
            and not is_square
            and parser.kind
            not in (TokenKind.COMMA, TokenKind.ARROW, TokenKind.PIPE, TokenKind.DOUBLEDOT, TokenKind.RANGE)
            and not (_is_at_binding(parser) and parser.peek_kind(2) == TokenKind.COMMA)
        ):
            kind = NodeKind.PAREN_EXPR
        else:
            first_mark = parser.insert_node(NodeKind.NULL, content_mark, content_mark)
            expressions.parse_range_tail(parser, first_mark)
            _parse_association_tail(parser, first_mark, False)
            _parse_remaining_associations(parser, first_mark, False)
    parser.depth -= 1
    parse_closing_bracket(parser, closing_kind, kind != NodeKind.PAREN_EXPR)
    parser.close_node(kind, mark)


def _is_at_iterated_association(parser: Parser) -> bool:
    return (
        parser.kind == TokenKind.FOR
        and parser.peek_kind(1) != TokenKind.ALL
        and not (parser.peek_kind(1) == TokenKind.SOME and is_identifier(parser.peek_kind(2)))
    )


def _is_at_null_record(parser: Parser) -> bool:
    return parser.kind == TokenKind.NULL and parser.peek_kind(1) == TokenKind.RECORD


def _parse_associations(parser: Parser, kind: NodeKind) -> NodeKind:
    """Parse the association list of an aggregate of `kind`. Return the final node kind of the aggregate."""
    if kind == NodeKind.AGGREGATE and _is_at_null_record(parser):
        parser.set_position(parser.position + 2)
        parser.add_ghost(NodeKind.ASSOC_LIST)
        return NodeKind.NULL_RECORD_AGGREGATE
    if kind == NodeKind.BRACKET_AGGREGATE and parser.kind == TokenKind.BRACK_CLOSE:
        parser.add_ghost(NodeKind.ASSOC_LIST)
    else:
        mark = parser.get_mark()
        is_delta = kind == NodeKind.DELTA_AGGREGATE or kind == NodeKind.BRACKET_DELTA_AGGREGATE
        _parse_association(parser, is_delta)
        _parse_remaining_associations(parser, mark, is_delta)
    return kind


def _parse_remaining_associations(parser: Parser, mark: i64, is_delta: bool) -> None:
    while parser.accept_token(TokenKind.COMMA):
        _parse_association(parser, is_delta)
    parser.close_node(NodeKind.ASSOC_LIST, mark)


def _parse_association(parser: Parser, is_delta: bool) -> None:
    mark = parser.get_mark()
    if _is_at_iterated_association(parser):
        _parse_iterated_association(parser)
        return
    if parser.kind == TokenKind.DIAMOND or _is_at_box_binding(parser):
        _parse_value(parser)
    else:
        _parse_choice(parser, is_delta)
    _parse_association_tail(parser, mark, is_delta)


def _parse_choice(parser: Parser, is_delta: bool) -> None:
    mark = parser.get_mark()
    if (
        is_delta
        and parser.kind == TokenKind.PAR_OPEN
        and parser.get_kind_at(scan_brackets(parser, parser.position)) in (TokenKind.PAR_OPEN, TokenKind.DOT)
    ):
        # GNAT's deep delta aggregates: `(Table with delta (2).Count => 0)`.
        parser.add_null_node()
        names.parse_suffixes(parser, mark, NodeKind.ARRAY_SUBCOMPONENT_CHOICE_NAME)
    else:
        expressions.parse_choice(parser)


def _parse_association_tail(parser: Parser, mark: i64, is_delta: bool) -> None:
    """Parse the rest of an association. The node at `mark` is either its first choice or its value."""
    if parser.kind == TokenKind.ARROW or parser.kind == TokenKind.PIPE or _is_last_node_choice_only(parser):
        while parser.accept_token(TokenKind.PIPE):
            _parse_choice(parser, is_delta)
        parser.close_node(NodeKind.ALTERNATIVES_LIST, mark)
        parser.expect_token(TokenKind.ARROW)
        value_mark = parser.get_mark()
        _parse_value(parser)
    else:
        value_mark = parser.insert_node(NodeKind.ALTERNATIVES_LIST, mark, mark)
    if _is_at_binding(parser):
        parser.consume_token()
        _parse_binding_declaration(parser)
        parser.close_node(NodeKind.PATTERN_BINDING, value_mark)
    parser.close_node(NodeKind.AGGREGATE_ASSOC, mark)


def _parse_value(parser: Parser) -> None:
    if not _is_at_box_binding(parser):
        expressions.parse_expression_or_box(parser, expressions.LOGICAL)
        return
    mark = parser.get_mark()
    parser.consume_token()
    parser.add_null_node()
    _parse_binding_declaration(parser)
    parser.consume_token()
    parser.close_node(NodeKind.PATTERN_BINDING, mark)


def _is_at_binding(parser: Parser) -> bool:
    """Whether `is Name` follows a component of a case pattern (a GNAT extension)."""
    return (
        parser.kind == TokenKind.IS
        and is_identifier(parser.peek_kind(1))
        and parser.peek_kind(2) in (TokenKind.COMMA, TokenKind.PAR_CLOSE)
    )


def _is_at_box_binding(parser: Parser) -> bool:
    return parser.kind == TokenKind.LT and is_identifier(parser.peek_kind(1)) and parser.peek_kind(2) == TokenKind.GT


def _parse_binding_declaration(parser: Parser) -> None:
    mark = parser.get_mark()
    names.parse_defining_identifier(parser)
    parser.close_node(NodeKind.PATTERN_BINDING_DECL, mark)
    parser.binding_count += 1


def _is_last_node_choice_only(parser: Parser) -> bool:
    kind = parser.get_last_node_kind()
    if kind == NodeKind.BIN_OP:
        operator_row = parser.subtree_starts[parser.row_count - 2] - 1
        return parser.kinds[i64(operator_row)] == NodeKind.OP_DOUBLE_DOT
    return kind == NodeKind.OTHERS_DESIGNATOR or kind == NodeKind.DISCRETE_SUBTYPE_INDICATION


def _parse_iterated_association(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.expect_token(TokenKind.FOR)
    expressions.parse_iterator_specification(parser)
    expressions.parse_optional_expression(parser, TokenKind.USE)
    parser.expect_token(TokenKind.ARROW)
    expressions.parse_expression(parser)
    parser.close_node(NodeKind.ITERATED_ASSOC, mark)


def is_value_sequence(parser: Parser) -> bool:
    return (
        parser.peek_kind(1) in (TokenKind.FOR, TokenKind.PARALLEL)
        and parser.get_kind_at(scan_brackets(parser, parser.position)) == TokenKind.TICK
    )


def parse_value_sequence(parser: Parser) -> None:
    """Parse the value sequence that is the prefix of a reduction (RM 4.5.10)."""
    mark = parser.get_mark()
    parser.consume_token()
    parser.increment_depth()
    is_parallel = parser.kind == TokenKind.PARALLEL
    if is_parallel:
        loops.parse_parallel_prefix(parser)
    _parse_iterated_association(parser)
    parser.depth -= 1
    parser.expect_token(TokenKind.BRACK_CLOSE)
    parser.close_node(NodeKind.PARALLEL_VALUE_SEQUENCE if is_parallel else NodeKind.VALUE_SEQUENCE, mark)
    if parser.kind != TokenKind.TICK:
        raise parser.report_parse_error("'Reduce")
