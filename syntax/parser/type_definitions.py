"""Subtype indications, constraints and type definitions (RM 3.2 to 3.10)."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import TokenKind, is_identifier
from adalyze.syntax import node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.parser import expressions, names, records, subprograms
from adalyze.syntax.parser.lookahead import get_nesting_delta, scan_brackets, scan_subtype_mark
from adalyze.syntax.parser.recovery import parse_closing_bracket
from adalyze.syntax.parser.state import Parser, get_mark_position


def _is_at_null_exclusion(parser: Parser) -> bool:
    return parser.kind == TokenKind.NOT and parser.peek_kind(1) == TokenKind.NULL


def parse_aliased(parser: Parser) -> None:
    next_kind = parser.peek_kind(1)
    is_reserved = parser.kind == TokenKind.ALIASED and (
        is_identifier(next_kind)
        or next_kind
        in (TokenKind.CONSTANT, TokenKind.IN, TokenKind.OUT, TokenKind.NOT, TokenKind.ACCESS, TokenKind.ARRAY)
    )
    parser.add_qualifier(is_reserved, NodeKind.ALIASED_ABSENT)


def parse_type_expression(parser: Parser) -> None:
    if (
        parser.kind == TokenKind.ACCESS
        or parser.kind == TokenKind.ARRAY
        or (parser.kind == TokenKind.NOT and parser.peek_kind(2) == TokenKind.ACCESS)
    ):
        mark = parser.get_mark()
        parser.add_null_node()
        parser.add_null_node()
        parser.increment_depth()
        if parser.kind == TokenKind.ARRAY:
            _parse_array_definition(parser)
        else:
            _parse_access_definition(parser)
        parser.depth -= 1
        parser.close_node(NodeKind.ANONYMOUS_TYPE_DECL, mark)
        parser.close_node(NodeKind.ANONYMOUS_TYPE, mark)
    else:
        parse_subtype_indication(parser)


def parse_subtype_indication(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.add_qualifier(_is_at_null_exclusion(parser), NodeKind.NOT_NULL_ABSENT, 2)
    if not is_identifier(parser.kind):
        raise parser.report_parse_error("a subtype name")
    names.parse_subtype_mark(parser)
    parse_constraint(parser)
    parser.close_node(NodeKind.SUBTYPE_INDICATION, mark)


def parse_constraint(parser: Parser) -> None:
    mark = parser.get_mark()
    kind = parser.kind
    if kind == TokenKind.RANGE:
        parse_range_specification(parser)
        parser.close_node(NodeKind.RANGE_CONSTRAINT, mark)
    elif kind == TokenKind.PAR_OPEN:
        _parse_composite_constraint(parser)
    elif kind == TokenKind.DIGITS or kind == TokenKind.DELTA:
        parser.consume_token()
        expressions.parse_simple_expression(parser)
        parse_range_specification(parser)
        parser.close_node(NodeKind.DIGITS_CONSTRAINT if kind == TokenKind.DIGITS else NodeKind.DELTA_CONSTRAINT, mark)
    else:
        parser.add_null_node()


def parse_range_specification(parser: Parser) -> None:
    """Parse `range` and its bounds, or write a null node if the current token is not `range`."""
    mark = parser.get_mark()
    if not parser.accept_token(TokenKind.RANGE):
        parser.add_null_node()
        return
    bounds_mark = parser.get_mark()
    expressions.parse_expression_or_box(parser, expressions.SIMPLE)
    if parser.kind == TokenKind.DOUBLEDOT:
        expressions.parse_upper_bound(parser, bounds_mark)
    elif parser.get_last_node_kind() != NodeKind.BOX_EXPR and not _is_last_node_name(parser):
        raise parser.report_parse_error("'..'")
    parser.close_node(NodeKind.RANGE_SPEC, mark)


def _is_last_node_name(parser: Parser) -> bool:
    kind = parser.get_last_node_kind()
    return kind in node_classes.NAME and (kind == NodeKind.IDENTIFIER or not _is_token_node(kind))


def _is_token_node(kind: NodeKind) -> bool:
    return kind in node_classes.SINGLE_TOK_NODE


def _parse_composite_constraint(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    parser.increment_depth()
    list_mark = parser.get_mark()
    while True:
        item_mark = parser.get_mark()
        if parser.peek_kind(1) == TokenKind.ARROW or parser.peek_kind(1) == TokenKind.PIPE:
            names.parse_identifier(parser)
            while parser.accept_token(TokenKind.PIPE):
                names.parse_identifier(parser)
            parser.close_node(NodeKind.DISCRIMINANT_CHOICE_LIST, item_mark)
            parser.expect_token(TokenKind.ARROW)
        else:
            parser.add_ghost(NodeKind.DISCRIMINANT_CHOICE_LIST)
        expressions.parse_range_or_expression(parser, expressions.LOGICAL)
        parser.close_node(NodeKind.COMPOSITE_CONSTRAINT_ASSOC, item_mark)
        if not parser.accept_token(TokenKind.COMMA):
            break
    parser.close_node(NodeKind.ASSOC_LIST, list_mark)
    parser.depth -= 1
    parse_closing_bracket(parser, TokenKind.PAR_CLOSE, True)
    parser.close_node(NodeKind.COMPOSITE_CONSTRAINT, mark)


def parse_discrete_subtype_definition(parser: Parser, constrained_kind: NodeKind) -> None:
    """Parse a range or a subtype indication. An indication with a constraint is a node of `constrained_kind`."""
    mark = parser.get_mark()
    name_end_position = scan_subtype_mark(parser, parser.position)
    if is_identifier(parser.kind) and parser.get_kind_at(name_end_position) == TokenKind.PAR_OPEN:
        if parser.get_kind_at(scan_brackets(parser, name_end_position)) in (TokenKind.COMMA, TokenKind.PAR_CLOSE):
            parse_subtype_indication(parser)
            return
    expressions.parse_simple_expression(parser)
    if parser.kind == TokenKind.DOUBLEDOT:
        expressions.parse_upper_bound(parser, mark)
    elif _is_last_node_name(parser):
        parser.insert_node(NodeKind.NOT_NULL_ABSENT, mark, mark)
        parse_constraint(parser)
        parser.close_node(
            NodeKind.SUBTYPE_INDICATION if parser.get_last_node_kind() == NodeKind.NULL else constrained_kind, mark
        )
    else:
        raise parser.report_parse_error("'..'")


def parse_type_definition(parser: Parser, declaration_mark: i64) -> None:
    mark = parser.get_mark()
    kind = parser.kind
    if kind == TokenKind.PAR_OPEN:
        _parse_enumeration_definition(parser)
    elif kind == TokenKind.RANGE:
        parse_range_specification(parser)
        parser.close_node(NodeKind.SIGNED_INT_TYPE_DEF, mark)
    elif kind == TokenKind.MOD:
        parser.consume_token()
        expressions.parse_expression_or_box(parser, expressions.SIMPLE)
        parser.close_node(NodeKind.MOD_INT_TYPE_DEF, mark)
    elif kind == TokenKind.DIGITS or kind == TokenKind.DELTA:
        _parse_real_definition(parser)
    elif kind == TokenKind.ARRAY:
        _parse_array_definition(parser)
    elif kind == TokenKind.ACCESS or kind == TokenKind.NOT:
        _parse_access_definition(parser)
    elif kind == TokenKind.INTERFACE or (
        kind in (TokenKind.LIMITED, TokenKind.TASK, TokenKind.PROTECTED, TokenKind.SYNCHRONIZED)
        and parser.peek_kind(1) == TokenKind.INTERFACE
    ):
        _parse_interface_definition(parser)
    else:
        parser.add_qualifier(kind == TokenKind.ABSTRACT, NodeKind.ABSTRACT_ABSENT)
        if (parser.peek_kind(1) if parser.kind == TokenKind.LIMITED else parser.kind) in (
            TokenKind.NEW,
            TokenKind.SYNCHRONIZED,
        ):
            _parse_derived_definition(parser, mark, get_mark_position(declaration_mark))
            return
        parser.add_qualifier(parser.kind == TokenKind.TAGGED, NodeKind.TAGGED_ABSENT)
        parser.add_qualifier(parser.kind == TokenKind.LIMITED, NodeKind.LIMITED_ABSENT)
        if parser.accept_token(TokenKind.PRIVATE):
            parser.close_node(NodeKind.PRIVATE_TYPE_DEF, mark)
        elif parser.kind == TokenKind.RECORD or parser.kind == TokenKind.NULL:
            records.parse_record_definition(parser, get_mark_position(declaration_mark))
            parser.close_node(NodeKind.RECORD_TYPE_DEF, mark)
        else:
            raise parser.report_parse_error(
                "a type definition" if parser.position == get_mark_position(mark) else "'record' or 'private'"
            )


def _parse_enumeration_definition(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    if parser.accept_token(TokenKind.DIAMOND):
        parse_closing_bracket(parser, TokenKind.PAR_CLOSE)
        parser.close_node(NodeKind.FORMAL_DISCRETE_TYPE_DEF, mark)
        return
    literals_mark = parser.get_mark()
    while True:
        literal_mark = parser.get_mark()
        if not is_identifier(parser.kind) and parser.kind != TokenKind.CHAR:
            parser.report_missing("an enumeration literal")
        else:
            names.parse_direct_name(parser)
            parser.close_node(NodeKind.DEFINING_NAME, literal_mark)
            parser.close_node(NodeKind.ENUM_LITERAL_DECL, literal_mark)
        if is_identifier(parser.kind) and parser.peek_kind(1) in (TokenKind.COMMA, TokenKind.PAR_CLOSE):
            parser.report_missing("','")
        elif not parser.accept_token(TokenKind.COMMA):
            break
    parser.close_node(NodeKind.ENUM_LITERAL_DECL_LIST, literals_mark)
    parse_closing_bracket(parser, TokenKind.PAR_CLOSE, True)
    parser.close_node(NodeKind.ENUM_TYPE_DEF, mark)


def _parse_real_definition(parser: Parser) -> None:
    mark = parser.get_mark()
    kind: NodeKind = NodeKind.FLOATING_POINT_DEF
    if parser.accept_token(TokenKind.DELTA):
        expressions.parse_expression_or_box(parser, expressions.SIMPLE)
        kind = (
            NodeKind.DECIMAL_FIXED_POINT_DEF if parser.kind == TokenKind.DIGITS else NodeKind.ORDINARY_FIXED_POINT_DEF
        )
    if parser.accept_token(TokenKind.DIGITS):
        expressions.parse_expression_or_box(parser, expressions.SIMPLE)
    parse_range_specification(parser)
    parser.close_node(kind, mark)


def _parse_array_definition(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.consume_token()
    parser.expect_token(TokenKind.PAR_OPEN)
    indices_mark = parser.get_mark()
    is_unconstrained = _is_at_unconstrained_index(parser)
    while True:
        if is_unconstrained:
            _parse_unconstrained_index(parser)
        else:
            parse_discrete_subtype_definition(parser, NodeKind.SUBTYPE_INDICATION)
        if not parser.accept_token(TokenKind.COMMA):
            break
    parser.close_node(
        NodeKind.UNCONSTRAINED_ARRAY_INDEX_LIST if is_unconstrained else NodeKind.CONSTRAINT_LIST, indices_mark
    )
    parser.close_node(
        NodeKind.UNCONSTRAINED_ARRAY_INDICES if is_unconstrained else NodeKind.CONSTRAINED_ARRAY_INDICES, indices_mark
    )
    parse_closing_bracket(parser, TokenKind.PAR_CLOSE, True)
    parser.expect_token(TokenKind.OF)
    parse_component_definition(parser)
    parser.close_node(NodeKind.ARRAY_TYPE_DEF, mark)


def _is_at_unconstrained_index(parser: Parser) -> bool:
    position = scan_subtype_mark(parser, parser.position)
    if parser.get_kind_at(position) != TokenKind.RANGE:
        return False
    while parser.get_kind_at(position) not in (
        TokenKind.COMMA,
        TokenKind.PAR_CLOSE,
        TokenKind.SEMICOLON,
        TokenKind.TERMINATION,
    ):
        position = (
            scan_brackets(parser, position) if get_nesting_delta(parser.get_kind_at(position)) > 0 else position + 1
        )
    return parser.get_kind_at(position - 1) == TokenKind.DIAMOND


def _parse_unconstrained_index(parser: Parser) -> None:
    mark = parser.get_mark()
    names.parse_subtype_mark(parser)
    parser.expect_token(TokenKind.RANGE)
    if parser.kind == TokenKind.DIAMOND:
        parser.add_null_node()
    else:
        expressions.parse_simple_expression(parser)
        parser.expect_token(TokenKind.DOUBLEDOT)
    parser.expect_token(TokenKind.DIAMOND)
    parser.close_node(NodeKind.UNCONSTRAINED_ARRAY_INDEX, mark)


def parse_component_definition(parser: Parser) -> None:
    mark = parser.get_mark()
    parse_aliased(parser)
    parser.add_qualifier(parser.kind == TokenKind.CONSTANT, NodeKind.CONSTANT_ABSENT)
    parse_type_expression(parser)
    parser.close_node(NodeKind.COMPONENT_DEF, mark)


def _parse_access_definition(parser: Parser) -> None:
    mark = parser.get_mark()
    parser.add_qualifier(_is_at_null_exclusion(parser), NodeKind.NOT_NULL_ABSENT, 2)
    parser.expect_token(TokenKind.ACCESS)
    if (parser.peek_kind(1) if parser.kind == TokenKind.PROTECTED else parser.kind) in (
        TokenKind.PROCEDURE,
        TokenKind.FUNCTION,
    ):
        parser.add_qualifier(parser.kind == TokenKind.PROTECTED, NodeKind.PROTECTED_ABSENT)
        subprograms.parse_subprogram_specification(parser)
        parser.close_node(NodeKind.ACCESS_TO_SUBP_DEF, mark)
    else:
        parser.add_qualifier(parser.kind == TokenKind.ALL, NodeKind.ALL_ABSENT)
        parser.add_qualifier(parser.kind == TokenKind.CONSTANT, NodeKind.CONSTANT_ABSENT)
        parse_subtype_indication(parser)
        parser.close_node(NodeKind.TYPE_ACCESS_DEF, mark)


def parse_progenitors(parser: Parser, keyword: TokenKind) -> bool:
    """Parse the interface list after `keyword`. If `keyword` is absent, write an empty list and return False."""
    if parser.accept_token(keyword):
        names.parse_list(parser, names.parse_entity_name, NodeKind.PARENT_LIST, TokenKind.AND)
        return True
    parser.add_ghost(NodeKind.PARENT_LIST)
    return False


def _parse_interface_definition(parser: Parser) -> None:
    mark = parser.get_mark()
    if parser.kind == TokenKind.INTERFACE:
        parser.add_null_node()
    elif parser.kind == TokenKind.LIMITED:
        parser.add_leaf(NodeKind.INTERFACE_KIND_LIMITED)
    elif parser.kind == TokenKind.TASK:
        parser.add_leaf(NodeKind.INTERFACE_KIND_TASK)
    elif parser.kind == TokenKind.PROTECTED:
        parser.add_leaf(NodeKind.INTERFACE_KIND_PROTECTED)
    else:
        parser.add_leaf(NodeKind.INTERFACE_KIND_SYNCHRONIZED)
    parser.consume_token()
    parse_progenitors(parser, TokenKind.AND)
    parser.close_node(NodeKind.INTERFACE_TYPE_DEF, mark)


def _parse_derived_definition(parser: Parser, mark: i64, owner_position: i64) -> None:
    parser.add_qualifier(parser.kind == TokenKind.LIMITED, NodeKind.LIMITED_ABSENT)
    parser.add_qualifier(parser.kind == TokenKind.SYNCHRONIZED, NodeKind.SYNCHRONIZED_ABSENT)
    parser.expect_token(TokenKind.NEW)
    parse_subtype_indication(parser)
    parse_progenitors(parser, TokenKind.AND)
    if parser.kind == TokenKind.RECORD or (
        parser.kind == TokenKind.WITH and parser.peek_kind(1) in (TokenKind.RECORD, TokenKind.NULL)
    ):
        if not parser.accept_token(TokenKind.WITH):
            parser.report_missing("'with'")
        records.parse_record_definition(parser, owner_position)
    else:
        parser.add_null_node()
    parser.add_qualifier(
        parser.kind == TokenKind.WITH and parser.peek_kind(1) == TokenKind.PRIVATE, NodeKind.WITH_PRIVATE_ABSENT, 2
    )
    parser.close_node(NodeKind.DERIVED_TYPE_DEF, mark)
