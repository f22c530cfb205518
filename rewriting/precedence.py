"""Whether an expression needs parentheses between two tokens (RM 4.4, 4.5)."""

from functools import lru_cache

from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import TOKEN_KIND_NAMES, TokenKind
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.parsing import parse_tokens

#: Represents the unknown token before or after a template.
TEMPLATE_BOUNDARY = TokenKind.TERMINATION

_CONDITIONAL, _LOGICAL, _RELATION, _ADDING, _MULTIPLYING, _FACTOR, _PRIMARY, _NAME = range(8)

_BINARY_PRECEDENCE = {
    **dict.fromkeys((TokenKind.AND, TokenKind.OR, TokenKind.XOR), _LOGICAL),
    **dict.fromkeys(
        (
            TokenKind.EQUAL,
            TokenKind.NOTEQUAL,
            TokenKind.LT,
            TokenKind.LTE,
            TokenKind.GT,
            TokenKind.GTE,
            TokenKind.IN,
            TokenKind.DOUBLEDOT,
            TokenKind.PIPE,
            TokenKind.RANGE,
        ),
        _RELATION,
    ),
    **dict.fromkeys((TokenKind.PLUS, TokenKind.MINUS, TokenKind.AMP), _ADDING),
    **dict.fromkeys((TokenKind.MULT, TokenKind.DIVIDE, TokenKind.MOD, TokenKind.REM), _MULTIPLYING),
    TokenKind.POWER: _FACTOR,
}
# The lowest precedence of an expression that may follow a token, and of one that may precede it.
_MIN_PRECEDENCE_AFTER = {token: precedence + 1 for token, precedence in _BINARY_PRECEDENCE.items()} | {
    TokenKind.NOT: _PRIMARY,
    TokenKind.ABS: _PRIMARY,
}
_MIN_PRECEDENCE_BEFORE = {
    token: precedence + (precedence in (_RELATION, _FACTOR)) for token, precedence in _BINARY_PRECEDENCE.items()
} | {
    TokenKind.NOT: _ADDING,
    **dict.fromkeys((TokenKind.DOT, TokenKind.TICK, TokenKind.PAR_OPEN), _NAME),
}
_LOGICAL_OPERATORS = {
    NodeKind.OP_AND: "and",
    NodeKind.OP_AND_THEN: "and then",
    NodeKind.OP_OR: "or",
    NodeKind.OP_OR_ELSE: "or else",
    NodeKind.OP_XOR: "xor",
}
_ALWAYS_PARENTHESIZED = (NodeKind.IF_EXPR, NodeKind.CASE_EXPR, NodeKind.QUANTIFIED_EXPR, NodeKind.DECL_EXPR)


def compute_adjacent_tokens(token_kinds: list[TokenKind]) -> tuple[TokenKind, TokenKind, str]:
    """Return the token arguments of `needs_parentheses`.

    `token_kinds` has the kinds of the two tokens before the expression and of the two after it.
    """
    second_before, before, after, second_after = token_kinds
    if (second_before, before) in ((TokenKind.AND, TokenKind.THEN), (TokenKind.OR, TokenKind.ELSE)):
        before = second_before
    logical_operator = TOKEN_KIND_NAMES[after].lower() if after in (TokenKind.AND, TokenKind.OR, TokenKind.XOR) else ""
    if (after, second_after) in ((TokenKind.AND, TokenKind.THEN), (TokenKind.OR, TokenKind.ELSE)):
        logical_operator += f" {TOKEN_KIND_NAMES[second_after].lower()}"
    return before, after, logical_operator


@lru_cache(maxsize=4096)
def needs_parentheses(text: str, before: TokenKind, after: TokenKind, logical_after: str) -> bool:
    """Return whether `text` needs parentheses between `before` and `after`. False if it is not an expression."""
    if text.isidentifier() or (before, after) in (
        (TokenKind.PAR_OPEN, TokenKind.PAR_CLOSE),
        (TEMPLATE_BOUNDARY, TEMPLATE_BOUNDARY),
    ):
        return False
    tree = parse_tokens(scan_text(f"({text}\n)", False), "", "expr")
    if tree.diagnostics or get_root(tree).kind != NodeKind.PAREN_EXPR:
        return False
    expression = get_root(tree).f_expr
    precedence = _get_precedence(expression)
    if precedence == _LOGICAL and logical_after and logical_after != _LOGICAL_OPERATORS[expression.f_op.kind]:
        return True
    if expression.kind == NodeKind.CONCAT_OP and after in (TokenKind.PLUS, TokenKind.MINUS):
        return True  # The RM requires none, but the tree, like Libadalang's, would group it differently.
    if expression.kind == NodeKind.RAISE_EXPR:
        # Its message would absorb the following operands, and some declarations require parentheses (RM 11.3(2.2)).
        return (
            before in _MIN_PRECEDENCE_AFTER
            or after in _MIN_PRECEDENCE_BEFORE
            or TokenKind.WITH in (before, after)
            or before == TokenKind.ASSIGN
        )
    return precedence < _PRIMARY and precedence < max(
        _MIN_PRECEDENCE_AFTER.get(before, _LOGICAL), _MIN_PRECEDENCE_BEFORE.get(after, _LOGICAL)
    )


def _get_precedence(expression: Node) -> int:
    kind, operator = expression.kind, expression.get_field(fields.OP)
    if kind in _ALWAYS_PARENTHESIZED:
        return _CONDITIONAL
    if kind == NodeKind.MEMBERSHIP_EXPR:
        return _RELATION
    if kind == NodeKind.CONCAT_OP:
        return _ADDING
    if operator.kind in (NodeKind.OP_NOT, NodeKind.OP_ABS):
        return _FACTOR
    if operator.is_present and operator.kind != NodeKind.OP_DOUBLE_DOT:
        return _BINARY_PRECEDENCE[operator.tree.tokens.get_kind(operator.first)]
    return _PRIMARY
