"""Rules on the kinds and sizes of expressions, and on numeric literals."""

import re
from typing import Final

from adalyze.analysis.queries.model import InterpretationKind
from adalyze.checks.lint.support.expressions import find_call_kind, find_denoted_subtype, is_predefined_operator
from adalyze.checks.lint.support.fixes import Violations
from adalyze.checks.lint.support.names import get_aspect_name, get_symbol
from adalyze.checks.lint.support.nesting import (
    contains_node,
    find_ancestor,
    find_owner,
    is_ghost_or_assertion,
    is_in_assertion,
)
from adalyze.checks.lint.support.preconditions import is_slice
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import rule
from adalyze.syntax import node_classes, nodes as ada
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import unwrap, wrap

_OPERAND_KINDS: Final = (
    node_classes.COND_EXPR
    | node_classes.BASE_AGGREGATE
    | node_classes.NUM_LITERAL
    | KindSet(
        NodeKind.IDENTIFIER,
        NodeKind.STRING_LITERAL,
        NodeKind.CHAR_LITERAL,
        NodeKind.QUANTIFIED_EXPR,
        NodeKind.TARGET_NAME,
    )
)
_COMPOUND_EXPRESSIONS: Final = KindSet(
    *(
        kind
        for kind in node_classes.EXPR.members
        if kind not in node_classes.SINGLE_TOK_NODE and kind not in (NodeKind.DEFINING_NAME, NodeKind.END_NAME)
    )
)
_NUMERIC_LITERAL: Final = re.compile(
    r"(?:(?P<base>[\d_]+)[#:])?(?P<whole>\w*?)(?:\.(?P<fraction>\w*?))?(?(base)[#:])(?:E[-+]?[\d_]+)?"
)
_GROUP_SIZES: Final = {2: 4, 8: 3, 10: 3, 16: 4}
_ADA_2022_ASPECTS: Final = frozenset(
    """aggregate allows_exit default_initial_condition dispatching exclusive_functions full_access_only integer_literal
    max_entry_queue_length no_controlled_parts nonblocking parallel_calls parallel_iterator put_image real_literal
    stable_properties static string_literal yield""".split()
)


@rule(ada.CondExpr)
def conditional_expressions(expression: ada.CondExpr, *, except_assertions: bool = False) -> Violations:
    """Flags every if expression and case expression. With `except_assertions`, assertions may use them.

    ```ada
    Count := (if Done then 0 else Limit);  -- flagged
    ```
    """
    if not (except_assertions and is_in_assertion(expression)):
        yield "conditional expression"


@rule(ada.QuantifiedExpr)
def quantified_expressions(expression: ada.QuantifiedExpr, *, except_assertions: bool = False) -> Violations:
    """Flags every `for all` and `for some` expression. With `except_assertions`, assertions may use them.

    ```ada
    Done := (for all Value of Values => Value > 0);  -- flagged
    ```
    """
    if not (except_assertions and is_in_assertion(expression)):
        yield "quantified expression"


@rule(ada.CompilationUnit)
def maximum_expression_complexity(unit: ada.CompilationUnit, *, n: int = 10) -> Violations:
    """Flags a whole expression with more than `n` operands.

    Identifiers, literals, `@`, aggregates, and conditional and quantified expressions each count as one.

    ```ada
    --  n: 2
    Total := Count * Limit + 1;  -- flagged
    ```
    """
    last_token = -1
    for expression in unwrap(unit).find_descendants(_COMPOUND_EXPRESSIONS):
        if expression.first > last_token:
            last_token = expression.last
            if last_token - expression.first >= n and expression.parent.kind not in (
                NodeKind.DEFINING_NAME,
                NodeKind.END_NAME,
            ):
                operand_count = len(expression.find_descendant_rows(_OPERAND_KINDS))
                if operand_count > n:
                    yield wrap(expression), f"expression has {operand_count} operands; the limit is {n}"


@rule(ada.CallExpr)
@requires(is_slice)
def slices(call: ada.CallExpr) -> str:
    """Flags every array slice.

    ```ada
    Log (Line (1 .. Count));  -- flagged
    ```
    """
    return "array slice"


@rule(ada.IntLiteral)
def numeric_indexing(literal: ada.IntLiteral) -> Violations:
    """Flags an array index that is a numeric literal, possibly negated.

    ```ada
    Total := Values (3);  -- flagged
    ```
    """
    index: ada.AdaNode = literal
    if isinstance(negation := literal.parent, ada.UnOp) and isinstance(negation.f_op, ada.OpMinus):
        index = negation if is_predefined_operator(negation.f_op) else literal
    association = index.parent
    call = association.parent.parent if isinstance(association, ada.ParamAssoc) and association.parent else None
    if isinstance(call, ada.CallExpr) and find_call_kind(call) == InterpretationKind.INDEX:
        yield index, "numeric literal as an array index"


@rule(ada.NumLiteral)
def numeric_literals(
    literal: ada.NumLiteral, *, n: int = 1, all_: bool = False, statements_only: bool = False
) -> Violations:
    """Flags a numeric literal outside the declarations of constants and named numbers, aspects and aspect clauses.

    Integers up to `n` are allowed, unless `all` is set. So are exponents and the dimensions in array attributes. With
    `statements_only`, literals in declarations are allowed.

    ```ada
    Count := Count + 42;  -- flagged
    ```
    """
    if isinstance(literal, ada.IntLiteral):
        if not all_ and literal.p_denoted_value <= n:
            return
        match literal.parent:
            case ada.BinOp(f_op=ada.OpPow(), f_right=exponent) if exponent is literal:
                return
            case ada.ParamAssoc(parent=ada.AssocList(parent=ada.AttributeRef(f_attribute=attribute))):
                if get_symbol(attribute) in ("first", "last", "length", "range"):
                    return
    match find_ancestor(
        literal, (ada.Stmt, ada.ObjectDecl, ada.NumberDecl, ada.AspectAssoc, ada.AspectClause, ada.DeclarativePart)
    ):
        case ada.NumberDecl() | ada.AspectAssoc() | ada.AspectClause():
            pass
        case ada.ObjectDecl(f_has_constant=ada.ConstantPresent(), f_default_expr=ada.Expr() as value) if contains_node(
            value, literal
        ):
            pass
        case owner if isinstance(owner, ada.Stmt) or not statements_only:
            yield f"numeric literal {literal.text} outside a constant declaration"


@rule(ada.NumLiteral)
def numeric_format(literal: ada.NumLiteral) -> Violations:
    """Flags a numeric literal with an unusual base, irregular digit groups or a lower-case letter.

    The base must be 2, 8, 10 or 16. Digits form groups of three in bases 8 and 10 and of four in bases 2 and 16,
    counted from the point.

    ```ada
    Count := 1000000;  -- flagged
    ```
    """
    text = literal.text
    if len(text) <= 3 and text.isdigit():
        return
    parts = _NUMERIC_LITERAL.fullmatch(text)
    if text != text.upper():
        yield "numeric literal has a lower-case letter"
    elif parts:
        group_size = _GROUP_SIZES.get(int((parts["base"] or "10").replace("_", "")))
        if group_size is None:
            yield "the base of a numeric literal must be 2, 8, 10 or 16"
        elif not (
            _is_grouped(parts["whole"], group_size) and _is_grouped((parts["fraction"] or "0")[::-1], group_size)
        ):
            yield f"the digits of the numeric literal are not in groups of {group_size}"


def _is_grouped(digits: str, group_size: int) -> bool:
    first_group, *other_groups = digits.split("_")
    return len(first_group) <= group_size and all(len(group) == group_size for group in other_groups)


@rule(
    ada.AttributeRef,
    ada.ReduceAttributeRef,
    ada.DeclExpr,
    ada.DeltaAggregate,
    ada.BracketAggregate,
    ada.IteratedAssoc,
    ada.ForLoopIterFilter,
    ada.TargetName,
    ada.NoTypeObjectRenamingDecl,
    ada.AspectAssoc,
    ada.NullSubpDecl,
    ada.ExprFunction,
)
def ada_2022_in_ghost_code(node: ada.AdaNode) -> Violations:
    """Flags a construct of Ada 2022 outside ghost code and assertions.

    ```ada
    Count := @ + 1;  -- flagged
    ```
    """
    feature = _find_ada_2022_feature(node)
    if feature and not is_ghost_or_assertion(node):
        yield f"Ada 2022 feature outside ghost code: {feature}"


_ADA_2022_CONSTRUCTS: Final = {
    ada.ReduceAttributeRef: "reduction expression",
    ada.DeclExpr: "declare expression",
    ada.DeltaAggregate: "delta aggregate",
    ada.BracketDeltaAggregate: "delta aggregate",
    ada.BracketAggregate: "aggregate in square brackets",
    ada.IteratedAssoc: "iterated association",
    ada.ForLoopIterFilter: "iterator filter",
    ada.TargetName: "target name",
    ada.NoTypeObjectRenamingDecl: "renaming without a subtype",
}


def _find_ada_2022_feature(node: ada.AdaNode) -> str | None:
    match node:
        case ada.AttributeRef():
            symbol = get_symbol(node.f_attribute)
            if symbol in ("image", "wide_image", "wide_wide_image"):
                subtype = find_denoted_subtype(node.f_prefix) or node.f_prefix.p_expression_type
                return "'Image of a type that is not scalar" if subtype and not subtype.p_is_scalar_type(node) else None
            return "'Put_Image" if symbol == "put_image" else None
        case ada.AspectAssoc():
            if isinstance(find_ancestor(node, ada.BasicDecl), (ada.ParamSpec, ada.DiscriminantSpec)):
                return "aspect of a parameter or a discriminant"
            return f"aspect {node.f_id.text}" if get_aspect_name(node) in _ADA_2022_ASPECTS else None
        case ada.NullSubpDecl() | ada.ExprFunction():
            is_protected = isinstance(find_owner(node), ada.ProtectedBody)
            return "null procedure or expression function in a protected body" if is_protected else None
    return next((name for node_class, name in _ADA_2022_CONSTRUCTS.items() if type(node) is node_class), None)
