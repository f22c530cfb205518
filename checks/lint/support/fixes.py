"""What lint rules yield, and the edits from which they build their fixes."""

from collections.abc import Iterable, Iterator
from typing import Final

from adalyze.checks.lint.support.expressions import EQUALITY_SYMBOLS, is_predefined_operator, strip_parentheses
from adalyze.checks.lint.support.names import get_symbol
from adalyze.checks.rules import FixFunction, RuleResult
from adalyze.rewriting.errors import Reason, RefactoringError
from adalyze.rewriting.text_edits import TextEdit
from adalyze.syntax import nodes as ada
from adalyze.syntax.token import Token, get_token_tree
from adalyze.syntax.wrapping import unwrap
lazy from adalyze.rewriting.rewrite import Rewrite
lazy from adalyze.rewriting.templates import Filler

type Violations = Iterator[RuleResult]
#: A template and its arguments.
type Fragment = tuple[str, list[Filler]]

_INVERSE_RELATIONS: Final = {'"="': "/=", '"/="': "=", '"<"': ">=", '"<="': ">", '">"': "<=", '">="': "<"}


def refuse_fix(node: ada.AdaNode, reason: str) -> RefactoringError:
    """Return the error that a fix raises when it cannot be applied at `node`."""
    start = node.sloc_range.start
    return RefactoringError([Reason(node.unit.filename, start.line, start.column, reason)])


def replace_with(node: ada.AdaNode, template: str, *fillers: Filler) -> FixFunction:
    """Return a fix that replaces `node` by `template`, formatted with `fillers`."""
    return lambda rewrite: replace_node(rewrite, node, template, *fillers)


def remove_node(node: ada.AdaNode) -> FixFunction:
    def apply_fix(rewrite: Rewrite) -> None:
        require_comments_preserved(node, node, [])
        rewrite.remove(node)

    return apply_fix


def replace_node(rewrite: Rewrite, node: ada.AdaNode, template: str, *fillers: Filler) -> None:
    """Record the replacement of `node`. Raises RefactoringError if it would delete a comment."""
    require_comments_preserved(node, node, fillers)
    rewrite.replace(node, template, *fillers)


def require_comments_preserved(first: ada.AdaNode, last: ada.AdaNode, fillers: Iterable[Filler]) -> None:
    """Raise RefactoringError if a comment between the start of `first` and the end of `last` is outside `fillers`."""
    kept_comments = set()
    for filler in fillers:
        items = [filler] if isinstance(filler, ada.AdaNode | str) else filler
        if nodes := [item for item in items if isinstance(item, ada.AdaNode)]:
            kept_comments |= _find_comments(nodes[0], nodes[-1])
    if _find_comments(first, last) - kept_comments:
        raise refuse_fix(first, "the fix would delete a comment")


def _find_comments(first: ada.AdaNode, last: ada.AdaNode) -> set[Token]:
    return {token for token in first.token_start.range_until(last.token_end) if token.kind == "Comment"}


def require_ada_2012(node: ada.AdaNode) -> None:
    """Raise RefactoringError if the language version of `node` is before Ada 2012."""
    if node.p_language_version < 2012:
        raise refuse_fix(node, "the fix needs Ada 2012")


def negate_condition(condition: ada.Expr) -> Fragment:
    """Return the simplest expression that is true exactly when `condition` is false."""
    match strip_parentheses(condition):
        case ada.UnOp(f_op=ada.OpNot() as operator, f_expr=operand) if is_predefined_operator(operator):
            return "{}", [strip_redundant_parentheses(operand)]
        case ada.RelationOp(f_left=left, f_op=operator, f_right=right) if has_inverse_relation(operator, left, right):
            return f"{{}} {_INVERSE_RELATIONS[get_symbol(operator)]} {{}}", [left, right]
    return "not {}", [condition]


def strip_redundant_parentheses(expression: ada.Expr) -> ada.Expr:
    """Return `expression` without its parentheses, unless the syntax requires them, as for an if expression."""
    operand = strip_parentheses(expression)
    return expression if isinstance(operand, (ada.CondExpr, ada.QuantifiedExpr, ada.DeclExpr)) else operand


def has_inverse_relation(operator: ada.Op, left: ada.Expr, right: ada.Expr) -> bool:
    """Return whether the opposite relational operator negates the comparison of `left` and `right`."""
    if not is_predefined_operator(operator):
        return False
    if get_symbol(operator) in EQUALITY_SYMBOLS:
        return True
    inverse_symbol = f'"{_INVERSE_RELATIONS[get_symbol(operator)]}"'
    for operand in (left, right):
        subtype = operand.p_expression_type
        if subtype is None or subtype.p_is_float_type():  # Every ordering of a NaN is false.
            return False
        if any(get_symbol(primitive.p_defining_name) == inverse_symbol for primitive in subtype.p_get_primitives()):
            return False
    return True


def insert_text(token: Token, text: str, *, is_after: bool = False) -> TextEdit:
    """Return the edit that inserts `text` before or after `token`."""
    sloc = token.sloc_range.end if is_after else token.sloc_range.start
    offset = get_token_tree(token).tokens.get_offset(sloc.line, sloc.column)
    return TextEdit(offset, offset, text)


def replace_text(first: ada.AdaNode, last: ada.AdaNode, text: str) -> TextEdit:
    """Return the edit that replaces everything from the start of `first` to the end of `last` by `text`."""
    return TextEdit(unwrap(first).span[0], unwrap(last).span[1], text)
