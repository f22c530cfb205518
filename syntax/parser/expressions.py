"""Expressions (RM 4.4, 4.5), by precedence climbing: an operator chain of any length is parsed iteratively."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from adalyze.lexer.token_kinds import TOKEN_KINDS, TokenKind, is_identifier
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import aggregates, names, sequences, type_definitions
from adalyze.syntax.parser.lookahead import is_identifier_at, scan_subtype_mark
from adalyze.syntax.parser.recovery import parse_closing_bracket
from adalyze.syntax.parser.state import Parser

# Precedence levels. As in Libadalang's trees, `&` binds less tightly than `+` and `-`.
LOGICAL: Final = 1
RELATIONAL: Final = 2
SIMPLE: Final = 3
ADDING: Final = 4
MULTIPLYING: Final = 5
HIGHEST: Final = 6

_BINARY_OPERATORS: Final = {
    TokenKind.AND: (LOGICAL, NodeKind.OP_AND),
    TokenKind.OR: (LOGICAL, NodeKind.OP_OR),
    TokenKind.XOR: (LOGICAL, NodeKind.OP_XOR),
    TokenKind.EQUAL: (RELATIONAL, NodeKind.OP_EQ),
    TokenKind.NOTEQUAL: (RELATIONAL, NodeKind.OP_NEQ),
    TokenKind.LT: (RELATIONAL, NodeKind.OP_LT),
    TokenKind.LTE: (RELATIONAL, NodeKind.OP_LTE),
    TokenKind.GT: (RELATIONAL, NodeKind.OP_GT),
    TokenKind.GTE: (RELATIONAL, NodeKind.OP_GTE),
    TokenKind.IN: (RELATIONAL, NodeKind.OP_IN),
    TokenKind.NOT: (RELATIONAL, NodeKind.OP_NOT_IN),
    TokenKind.AMP: (SIMPLE, NodeKind.OP_CONCAT),
    TokenKind.PLUS: (ADDING, NodeKind.OP_PLUS),
    TokenKind.MINUS: (ADDING, NodeKind.OP_MINUS),
    TokenKind.MULT: (MULTIPLYING, NodeKind.OP_MULT),
    TokenKind.DIVIDE: (MULTIPLYING, NodeKind.OP_DIV),
    TokenKind.MOD: (MULTIPLYING, NodeKind.OP_MOD),
    TokenKind.REM: (MULTIPLYING, NodeKind.OP_REM),
}
_PRECEDENCES: Final = vec[u8]([_BINARY_OPERATORS.get(kind, (0, 0))[0] for kind in TOKEN_KINDS])
_OPERATOR_KINDS: Final = [_BINARY_OPERATORS.get(kind, (0, NodeKind.NULL))[1] for kind in TOKEN_KINDS]


def parse_expression(parser: Parser) -> None:
    parse_operation(parser, LOGICAL)


def parse_simple_expression(parser: Parser) -> None:
    parse_operation(parser, SIMPLE)


def parse_expression_or_box(parser: Parser, precedence: i64) -> None:
    if parser.kind == TokenKind.DIAMOND:
        parser.add_leaf(NodeKind.BOX_EXPR)
    else:
        parse_operation(parser, precedence)


def parse_optional_expression(parser: Parser, keyword: TokenKind) -> None:
    """Parse `keyword` and an expression, as in `when Condition`, or write a null node if `keyword` is absent."""
    if parser.accept_token(keyword):
        parse_operation(parser, LOGICAL)
    else:
        parser.add_null_node()


def parse_operation(parser: Parser, min_precedence: i64) -> None:
    """Parse an expression with no operator of a precedence below `min_precedence` outside parentheses."""
    mark = parser.get_mark()
    kind = parser.kind
    if (kind == TokenKind.MINUS or kind == TokenKind.PLUS) and min_precedence <= ADDING:
        parser.add_leaf(_OPERATOR_KINDS[kind])
        parse_operation(parser, MULTIPLYING)
        parser.close_node(NodeKind.UN_OP, mark)
    elif kind == TokenKind.NOT or kind == TokenKind.ABS:
        parser.add_leaf(NodeKind.OP_NOT if kind == TokenKind.NOT else NodeKind.OP_ABS)
        parse_primary(parser)
        parser.close_node(NodeKind.UN_OP, mark)
    else:
        parse_primary(parser)
        if parser.kind == TokenKind.POWER:
            parser.add_leaf(NodeKind.OP_POW)
            parse_primary(parser)
            parser.close_node(NodeKind.BIN_OP, mark)
    depth = parser.depth
    has_relation = False
    while True:
        kind = parser.kind
        code: i64 = kind
        precedence = i64(_PRECEDENCES[code])
        if (
            precedence < min_precedence
            or (kind == TokenKind.NOT and parser.peek_kind(1) != TokenKind.IN)
            or (kind == TokenKind.OR and parser.peek_kind(1) == TokenKind.USE)
        ):
            parser.depth = depth
            return
        if precedence == RELATIONAL:
            if has_relation:
                parser.increment_depth()  # A chain of relations is illegal (RM 4.4(3)), and is resolved recursively.
            has_relation = True
        if kind == TokenKind.AMP:
            _parse_concatenation(parser, mark)
        elif kind == TokenKind.IN or kind == TokenKind.NOT:
            _parse_membership_test(parser, mark)
        else:
            if kind == TokenKind.AND and parser.peek_kind(1) == TokenKind.THEN:
                parser.add_leaf(NodeKind.OP_AND_THEN, 2)
            elif kind == TokenKind.OR and parser.peek_kind(1) == TokenKind.ELSE:
                parser.add_leaf(NodeKind.OP_OR_ELSE, 2)
            else:
                parser.add_leaf(_OPERATOR_KINDS[kind])
            parse_operation(parser, precedence + 1)
            parser.close_node(NodeKind.RELATION_OP if precedence == RELATIONAL else NodeKind.BIN_OP, mark)


def _parse_concatenation(parser: Parser, mark: i64) -> None:
    operands_mark = parser.get_mark()
    while parser.kind == TokenKind.AMP:
        operand_mark = parser.get_mark()
        parser.add_leaf(NodeKind.OP_CONCAT)
        parse_operation(parser, ADDING)
        parser.close_node(NodeKind.CONCAT_OPERAND, operand_mark)
    parser.close_node(NodeKind.CONCAT_OPERAND_LIST, operands_mark)
    parser.close_node(NodeKind.CONCAT_OP, mark)


def _parse_membership_test(parser: Parser, mark: i64) -> None:
    parser.add_leaf(_OPERATOR_KINDS[parser.kind], 2 if parser.kind == TokenKind.NOT else 1)
    alternatives_mark = parser.get_mark()
    while True:
        choice_mark = parser.get_mark()
        parse_range_or_expression(parser, SIMPLE)
        if parser.get_last_node_kind() == NodeKind.DISCRETE_SUBTYPE_INDICATION:
            parser.close_node(NodeKind.DISCRETE_SUBTYPE_NAME, choice_mark)
        if not parser.accept_token(TokenKind.PIPE):
            break
    parser.close_node(NodeKind.EXPR_ALTERNATIVES_LIST, alternatives_mark)
    parser.close_node(NodeKind.MEMBERSHIP_EXPR, mark)


def parse_range_or_expression(parser: Parser, precedence: i64) -> None:
    mark = parser.get_mark()
    parse_operation(parser, precedence)
    parse_range_tail(parser, mark)


def parse_range_tail(parser: Parser, mark: i64) -> None:
    """Extend the expression at `mark` to a discrete range if `..` or `range` follows it."""
    if parser.kind == TokenKind.DOUBLEDOT:
        parse_upper_bound(parser, mark)
    elif parser.kind == TokenKind.RANGE and parser.get_last_node_kind() in node_classes.NAME:
        parser.insert_node(NodeKind.NOT_NULL_ABSENT, mark, mark)
        type_definitions.parse_constraint(parser)
        parser.close_node(NodeKind.DISCRETE_SUBTYPE_INDICATION, mark)


def parse_upper_bound(parser: Parser, mark: i64) -> None:
    parser.add_leaf(NodeKind.OP_DOUBLE_DOT)
    parse_expression_or_box(parser, SIMPLE)  # GNAT's fixed lower bounds: `String (1 .. <>)`.
    parser.close_node(NodeKind.BIN_OP, mark)


def parse_choice(parser: Parser) -> None:
    if parser.kind == TokenKind.OTHERS:
        parser.add_leaf(NodeKind.OTHERS_DESIGNATOR)
    else:
        parse_range_or_expression(parser, LOGICAL)


def parse_choice_list(parser: Parser) -> None:
    mark = parser.get_mark()
    parse_choice(parser)
    parse_remaining_choices(parser, mark)


def parse_remaining_choices(parser: Parser, mark: i64) -> None:
    while parser.accept_token(TokenKind.PIPE):
        parse_choice(parser)
    parser.close_node(NodeKind.ALTERNATIVES_LIST, mark)


def parse_primary(parser: Parser) -> None:
    kind = parser.kind
    if is_identifier(kind) or kind == TokenKind.STRING or kind == TokenKind.CHAR:
        mark = parser.get_mark()
        names.parse_direct_name(parser)
        names.parse_suffixes(parser, mark, NodeKind.CALL_EXPR)
    elif kind == TokenKind.INTEGER:
        parser.add_leaf(NodeKind.INT_LITERAL)
    elif kind == TokenKind.DECIMAL:
        parser.add_leaf(NodeKind.REAL_LITERAL)
    elif kind == TokenKind.NULL:
        parser.add_leaf(NodeKind.NULL_LITERAL)
    elif kind == TokenKind.TARGET or (kind == TokenKind.BRACK_OPEN and aggregates.is_value_sequence(parser)):
        names.parse_name(parser)
    elif kind == TokenKind.PAR_OPEN or kind == TokenKind.BRACK_OPEN:
        aggregates.parse_aggregate_or_parenthesized(parser, True)
    else:
        _parse_compound_primary(parser)


def _parse_compound_primary(parser: Parser) -> None:
    kind = parser.kind
    mark = parser.get_mark()
    # An incomplete expression is often followed by a statement, which must not be parsed as the missing operand.
    if (
        kind in (TokenKind.IF, TokenKind.CASE, TokenKind.FOR, TokenKind.DECLARE)
        and parser.position > 0
        and parser.peek_kind(-1) != TokenKind.PAR_OPEN
        and parser.is_at_line_start()
    ):
        raise parser.report_parse_error("an expression")
    parser.increment_depth()
    if kind == TokenKind.IF:
        _parse_if_expression(parser, mark)
    elif kind == TokenKind.CASE:
        _parse_case_expression(parser, mark)
    elif kind == TokenKind.FOR:
        _parse_quantified_expression(parser, mark)
    elif kind == TokenKind.DECLARE:
        parser.consume_token()
        sequences.parse_declarations(parser, sequences.DECLARE_ITEMS, parser.position - 1)
        parser.expect_token(TokenKind.BEGIN)
        parse_expression(parser)
        parser.close_node(NodeKind.DECL_EXPR, mark)
    elif kind == TokenKind.RAISE:
        parse_raise_operands(parser)
        parser.close_node(NodeKind.RAISE_EXPR, mark)
    elif kind == TokenKind.NEW:
        _parse_allocator(parser, mark)
    elif kind == TokenKind.FORMAT_STRING_START or kind == TokenKind.FORMAT_STRING_STRING:
        _parse_interpolated_string(parser, mark)
    else:
        raise parser.report_parse_error("an expression")
    parser.depth -= 1


def _parse_if_expression(parser: Parser, mark: i64) -> None:
    _parse_condition_and_dependent_expression(parser)
    parts_mark = parser.get_mark()
    while parser.kind == TokenKind.ELSIF:
        part_mark = parser.get_mark()
        _parse_condition_and_dependent_expression(parser)
        parser.close_node(NodeKind.ELSIF_EXPR_PART, part_mark)
    parser.close_node(NodeKind.ELSIF_EXPR_PART_LIST, parts_mark)
    parse_optional_expression(parser, TokenKind.ELSE)
    parser.close_node(NodeKind.IF_EXPR, mark)


def _parse_condition_and_dependent_expression(parser: Parser) -> None:
    parser.consume_token()
    parse_operation(parser, LOGICAL)
    parser.expect_token(TokenKind.THEN)
    parse_operation(parser, LOGICAL)


def _parse_case_expression(parser: Parser, mark: i64) -> None:
    parser.consume_token()
    parse_expression(parser)
    parser.expect_token(TokenKind.IS)
    alternatives_mark = parser.get_mark()
    while True:
        alternative_mark = parser.get_mark()
        parser.expect_token(TokenKind.WHEN)
        parse_choice_list(parser)
        parser.expect_token(TokenKind.ARROW)
        parse_operation(parser, LOGICAL)
        parser.close_node(NodeKind.CASE_EXPR_ALTERNATIVE, alternative_mark)
        if parser.kind != TokenKind.COMMA or parser.peek_kind(1) != TokenKind.WHEN:
            break
        parser.consume_token()
    parser.close_node(NodeKind.CASE_EXPR_ALTERNATIVE_LIST, alternatives_mark)
    parser.close_node(NodeKind.CASE_EXPR, mark)


def _parse_quantified_expression(parser: Parser, mark: i64) -> None:
    parser.consume_token()
    if parser.kind != TokenKind.ALL and parser.kind != TokenKind.SOME:
        raise parser.report_parse_error("'all' or 'some'")
    parser.add_leaf(NodeKind.QUANTIFIER_ALL if parser.kind == TokenKind.ALL else NodeKind.QUANTIFIER_SOME)
    parse_iterator_specification(parser)
    parser.expect_token(TokenKind.ARROW)
    parse_operation(parser, LOGICAL)
    parser.close_node(NodeKind.QUANTIFIED_EXPR, mark)


def parse_iterator_specification(parser: Parser) -> None:
    """Parse the specification after `for` in a loop, a quantified expression or an aggregate."""
    mark = parser.get_mark()
    names.parse_defining_identifier(parser)
    if parser.accept_token(TokenKind.COLON):
        type_definitions.parse_type_expression(parser)
    else:
        parser.add_null_node()
    parser.close_node(NodeKind.FOR_LOOP_VAR_DECL, mark)
    if parser.kind != TokenKind.IN and parser.kind != TokenKind.OF:
        raise parser.report_parse_error("'in' or 'of'")
    parser.add_leaf(NodeKind.ITER_TYPE_IN if parser.kind == TokenKind.IN else NodeKind.ITER_TYPE_OF)
    parser.add_qualifier(parser.is_at(TokenKind.REVERSE), NodeKind.REVERSE_ABSENT)
    domain_mark = parser.get_mark()
    if parser.is_at(TokenKind.OTHERS):  # RM 4.3.3(5.1) allows any discrete choice list.
        parse_choice_list(parser)
    else:
        parse_range_or_expression(parser, SIMPLE)
        if parser.is_at(TokenKind.PIPE):
            parse_remaining_choices(parser, domain_mark)
    parse_iterator_filter(parser)
    parser.close_node(NodeKind.FOR_LOOP_SPEC, mark)


def parse_iterator_filter(parser: Parser) -> None:
    mark = parser.get_mark()
    if parser.accept_token(TokenKind.WHEN):
        parse_expression(parser)
        parser.close_node(NodeKind.FOR_LOOP_ITER_FILTER, mark)
    else:
        parser.add_null_node()


def parse_raise_operands(parser: Parser) -> None:
    """Parse the exception name and the message of a raise statement or raise expression."""
    parser.consume_token()
    if is_identifier(parser.kind):
        names.parse_name(parser)
        parse_optional_expression(parser, TokenKind.WITH)
    else:
        parser.add_null_node()
        parser.add_null_node()


def _parse_allocator(parser: Parser, mark: i64) -> None:
    parser.consume_token()
    if parser.accept_token(TokenKind.PAR_OPEN):
        names.parse_name(parser)
        parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
    else:
        parser.add_null_node()
    name_end_position = scan_subtype_mark(parser, parser.position)
    if parser.get_kind_at(name_end_position - 2) == TokenKind.TICK and is_identifier_at(
        parser, name_end_position - 1, "make"
    ):
        names.parse_name(parser)  # A call of one of GNAT's constructors.
    elif parser.get_kind_at(name_end_position) == TokenKind.TICK:
        qualified_mark = parser.get_mark()
        names.parse_subtype_mark(parser)
        if parser.kind == TokenKind.TICK:
            names.parse_attribute_or_qualified_expression(parser, qualified_mark)
    else:
        type_definitions.parse_subtype_indication(parser)
    parser.close_node(NodeKind.ALLOCATOR, mark)


def _parse_interpolated_string(parser: Parser, mark: i64) -> None:
    has_expressions = parser.kind == TokenKind.FORMAT_STRING_START
    parser.add_leaf(NodeKind.FORMAT_STRING_TOK_START if has_expressions else NodeKind.FORMAT_STRING_TOK_STRING)
    chunks_mark = parser.get_mark()
    chunk_mark = chunks_mark
    while has_expressions:
        chunk_mark = parser.get_mark()
        parse_expression(parser)
        if parser.kind != TokenKind.FORMAT_STRING_MID and parser.kind != TokenKind.FORMAT_STRING_END:
            raise parser.report_parse_error("'}'")
        has_expressions = parser.kind == TokenKind.FORMAT_STRING_MID
        parser.add_leaf(NodeKind.FORMAT_STRING_TOK_MID if has_expressions else NodeKind.FORMAT_STRING_TOK_END)
        parser.close_node(NodeKind.FORMAT_STRING_CHUNK, chunk_mark)
    if parser.get_mark() == chunks_mark:
        parser.add_null_node()
    parser.insert_node(NodeKind.FORMAT_STRING_CHUNK_LIST, chunks_mark, chunk_mark)
    parser.close_node(NodeKind.FORMAT_STRING_LITERAL, mark)
