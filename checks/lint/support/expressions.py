"""The operators, operands and values of expressions."""

from collections.abc import Iterator
from typing import Final, NamedTuple, cast

from adalyze.analysis.queries.model import Builtin, InterpretationKind, TypeKind
from adalyze.analysis.queries.resolution import find_denoted_entity, get_interpretation
from adalyze.analysis.queries.types import get_type_kind
from adalyze.checks.lint.support.declarations import has_predicate
from adalyze.checks.lint.support.names import (
    get_full_name,
    get_symbol,
    get_view_tables,
    have_same_tokens,
    is_in_standard,
)
from adalyze.checks.lint.support.nesting import contains_node
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import nodes as ada
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap

EQUALITY_SYMBOLS: Final = ('"="', '"/="')
RELATION_SYMBOLS: Final = (*EQUALITY_SYMBOLS, '"<"', '"<="', '">"', '">="')
CONJUNCTIONS: Final = (ada.OpAnd, ada.OpAndThen)
DISJUNCTIONS: Final = (ada.OpOr, ada.OpOrElse)


class BinaryCall(NamedTuple):
    """A call of a binary operator, in infix or prefix notation."""

    operator: ada.Name
    left: ada.Expr
    right: ada.Expr


def strip_parentheses[Node: ada.AdaNode](expression: Node) -> Node | ada.Expr:
    result: Node | ada.Expr = expression
    while isinstance(result, ada.ParenExpr):
        result = result.f_expr
    return result


def get_outermost_parentheses(expression: ada.Expr) -> ada.Expr:
    """Return `expression` with the parentheses that enclose it."""
    while isinstance(parent := expression.parent, ada.ParenExpr):
        expression = parent
    return expression


def get_actuals(call: ada.CallExpr) -> list[ada.Expr]:
    """Return the expressions in the parentheses of `call`. A slice with an explicit range has none."""
    suffix, rebindings = unwrap(call).f_suffix, get_rebindings(call)
    actuals = [item.f_r_expr for item in suffix.children if item.kind == NodeKind.PARAM_ASSOC] if suffix.is_list else []
    return [cast("ada.Expr", wrap(actual, rebindings)) for actual in actuals if actual.is_present]


def find_call_kind(call: ada.CallExpr) -> InterpretationKind | None:
    """Return whether `call` is a call, an indexing, a slice or a conversion; None if it is never resolved."""
    interpretation = get_interpretation(unwrap(call), get_view_tables(call))
    return interpretation.kind if interpretation else None


def find_binary_call(node: ada.AdaNode, symbols: tuple[str, ...]) -> BinaryCall | None:
    """Return the call of an operator in `symbols` that `node` is or, for an operator string, that it names."""
    if isinstance(node, ada.BinOp):
        return BinaryCall(node.f_op, node.f_left, node.f_right) if get_symbol(node.f_op) in symbols else None
    if isinstance(node, ada.StringLiteral) and get_symbol(node) in symbols:
        name = get_full_name(node)
        if isinstance(call := name.parent, ada.CallExpr) and len(actuals := get_actuals(call)) == 2:
            return BinaryCall(name, *actuals)
    return None


def is_predefined_operator(operator: ada.Name) -> bool:
    return isinstance(find_denoted_entity(unwrap(operator), get_view_tables(operator)), Builtin)


def iter_chain_operands(expression: ada.Expr, operators: tuple[type[ada.Op], ...]) -> Iterator[ada.Expr]:
    """Yield the operands of a chain of predefined `operators`, from left to right and without parentheses."""
    pending = [expression]
    while pending:
        operand = strip_parentheses(pending.pop())
        if isinstance(operand, ada.BinOp) and isinstance(operand.f_op, operators):
            if is_predefined_operator(operand.f_op):
                pending += [operand.f_right, operand.f_left]
                continue
        yield operand


def is_chain_root(operation: ada.BinOp, operators: tuple[type[ada.Op], ...]) -> bool:
    """Return whether `operation` applies one of `operators` and is not an operand of another of them."""
    if not isinstance(operation.f_op, operators):
        return False
    parent = get_outermost_parentheses(operation).parent
    return not (isinstance(parent, ada.BinOp) and isinstance(parent.f_op, operators))


def find_boolean_literal(expression: ada.AdaNode | None) -> bool | None:
    """Return the value of the literal True or False, of Boolean or a type derived from it; otherwise None."""
    name = strip_parentheses(expression) if expression else None
    if not isinstance(name, ada.Name) or get_symbol(name) not in ("true", "false"):
        return None
    decl = name.p_referenced_decl()
    return get_symbol(name) == "true" if isinstance(decl, ada.EnumLiteralDecl) and is_in_standard(decl) else None


def find_static_integer(expression: ada.AdaNode | None) -> int | None:
    """Return the value or position of a static discrete expression; otherwise None."""
    try:
        return expression.p_eval_as_int if isinstance(expression, ada.Expr) and expression.p_is_static_expr() else None
    except PropertyError:
        return None


def find_attribute_prefix(expression: ada.AdaNode | None, symbol: str) -> ada.Name | None:
    """Return the prefix of `expression` if it is a reference to the attribute `symbol`."""
    if isinstance(expression, ada.AttributeRef) and unwrap(expression).f_attribute.symbol == symbol:
        return expression.f_prefix
    return None


def find_full_range_prefix(expression: ada.AdaNode | None) -> ada.Name | None:
    """Return X if `expression` is `X'First .. X'Last`, with the same dimension in both attributes."""
    match expression:
        case ada.BinOp(f_op=ada.OpDoubleDot(), f_left=ada.AttributeRef() as low, f_right=ada.AttributeRef() as high):
            prefix = find_attribute_prefix(low, "first")
            if prefix and find_attribute_prefix(high, "last") and have_same_tokens(prefix, high.f_prefix):
                return prefix if have_same_tokens(low.f_args, high.f_args) else None
    return None


def find_denoted_subtype(name: ada.AdaNode | None) -> ada.BaseTypeDecl | None:
    """Return the subtype that `name` denotes, if it is a subtype mark."""
    return name.p_name_designated_type if isinstance(name, (ada.Identifier, ada.DottedName, ada.AttributeRef)) else None


def has_enumeration_type(expression: ada.Expr) -> bool:
    return _find_type_kind(expression) == TypeKind.ENUMERATION


def has_float_type(expression: ada.Expr) -> bool:
    """Return whether the full view of the type of `expression` is a floating point type."""
    return _find_type_kind(expression) == TypeKind.FLOAT


def has_fixed_point_type(expression: ada.Expr) -> bool:
    return _find_type_kind(expression) in (TypeKind.FIXED, TypeKind.DECIMAL, TypeKind.UNIVERSAL_FIXED)


def _find_type_kind(expression: ada.Expr | None) -> TypeKind | None:
    """Return the class of the full view of the type of `expression`."""
    interpretation = get_interpretation(unwrap(expression), get_view_tables(expression)) if expression else None
    return get_type_kind(interpretation.type, None) if interpretation else None


def is_standard_boolean(subtype: ada.BaseTypeDecl | None) -> bool:
    return subtype is not None and subtype.p_canonical_type() == subtype.p_bool_type


def contains_function_call(expression: ada.AdaNode) -> bool:
    """Return whether evaluating `expression` calls a function other than a literal or a predefined operator."""
    for name in [expression] + expression.findall((ada.BaseId, ada.ExplicitDeref, ada.CallExpr)):
        if isinstance(name, ada.Name) and name.p_is_call and not is_predefined_operator(name):
            if not isinstance(name.p_referenced_decl(), ada.EnumLiteralDecl):
                return True
    return False


def is_range(choice: ada.AdaNode) -> bool:
    """Return whether `choice` is a range or a subtype, and not a single value."""
    return (
        isinstance(choice, (ada.SubtypeIndication, ada.DiscreteSubtypeName))
        or (isinstance(choice, ada.BinOp) and isinstance(choice.f_op, ada.OpDoubleDot))
        or find_attribute_prefix(choice, "range") is not None
        or find_denoted_subtype(choice) is not None
    )


def count_values(values: ada.AdaNode | None) -> int | None:
    """Return the number of values in a static discrete range or subtype without a predicate; otherwise None."""
    match values:
        case ada.BinOp(f_op=ada.OpDoubleDot()):
            low, high = find_static_integer(values.f_left), find_static_integer(values.f_right)
        case ada.SubtypeIndication(f_constraint=ada.RangeConstraint(f_range=constraint)):
            return count_values(constraint.f_range)
        case ada.Name():
            return count_values(find_denoted_subtype(find_attribute_prefix(values, "range") or values))
        case ada.BaseTypeDecl() if values.p_is_discrete_type() and not has_predicate(values):
            bounds = values.p_discrete_range
            low, high = _find_bound(bounds.low_bound), _find_bound(bounds.high_bound)
            if bounds.low_bound is None:  # The high bound of a modular type is its modulus.
                return high
        case _:
            return None
    return None if low is None or high is None else max(high - low + 1, 0)


def _find_bound(bound: ada.Expr | None) -> int | None:
    try:
        return bound.p_eval_as_int if bound else None
    except PropertyError:
        return None


def mentions_discriminant(node: ada.AdaNode) -> bool:
    """Return whether a direct name under `node` denotes a discriminant."""
    return any(
        not isinstance(identifier.parent, (ada.DottedName, ada.DiscriminantChoiceList))
        and isinstance(identifier.p_referenced_decl(), ada.DiscriminantSpec)
        for identifier in node.findall(ada.Identifier)
    )


def get_explicit_actuals(call: ada.AdaNode) -> list[tuple[ada.DefiningName, ada.Expr]]:
    """Return each formal with the actual that `call` gives it, including a prefix. Empty unless `call` is a call."""
    if not isinstance(call, ada.Name) or not call.p_is_call:
        return []
    return [
        (pair.param, pair.actual)
        for pair in call.p_call_params
        if pair.param and pair.actual and contains_node(call, pair.actual)
    ]
