"""Rules on logical operators and on conditions that can be simpler or are probably mistaken."""

from functools import partial
from typing import Final

from adalyze.checks.lint.support.declarations import iter_renaming_chain
from adalyze.checks.lint.support.expressions import (
    CONJUNCTIONS,
    DISJUNCTIONS,
    EQUALITY_SYMBOLS,
    RELATION_SYMBOLS,
    contains_function_call,
    find_binary_call,
    find_boolean_literal,
    get_actuals,
    has_enumeration_type,
    has_fixed_point_type,
    has_float_type,
    is_chain_root,
    is_predefined_operator,
    is_standard_boolean,
    iter_chain_operands,
    strip_parentheses,
)
from adalyze.checks.lint.support.fixes import Violations, negate_condition, refuse_fix, replace_node, replace_with
from adalyze.checks.lint.support.names import denotes_any, get_symbol, get_token_key, have_same_tokens, iter_duplicates
from adalyze.checks.lint.support.nesting import is_in_assertion
from adalyze.checks.lint.support.preconditions import has_two_operands, is_logical_operation
from adalyze.checks.lint.support.statements import BranchValues, find_branch_values
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import FixFunction, Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.syntax import nodes as ada

_SELF_OPERATORS: Final = (*RELATION_SYMBOLS, '"-"', '"/"', '"mod"', '"rem"')
_SELF_COMPARISON_VALUES: Final = {
    **dict.fromkeys(('"="', '"<="', '">="'), "True"),
    **dict.fromkeys(('"/="', '"<"', '">"'), "False"),
    **dict.fromkeys(('"-"', '"mod"', '"rem"'), "0"),
    '"/"': "1",
}


@rule(ada.UnOp, has_fix=True)
def boolean_negations(negation: ada.UnOp) -> Violations:
    """Flags the predefined `not` of a predefined comparison or of another `not`, on the type Boolean.

    The fix inverts the comparison or removes both negations. It leaves the orderings of floating point values alone,
    because they are all false for a NaN.

    ```ada
    Done := not (Count < Limit);  -- flagged
    ```
    """
    operand = _find_negated_operation(negation)
    if operand and isinstance(operand.f_op, ada.OpNot) | isinstance(operand, ada.RelationOp):
        if is_predefined_operator(operand.f_op) and is_standard_boolean(negation.p_expression_type):
            fix = partial(_simplify_negation, negation)
            yield Violation(negation, "negation can be simplified", fix, fix_title="Simplify the negation")


def _find_negated_operation(negation: ada.UnOp) -> ada.UnOp | ada.RelationOp | None:
    operand = strip_parentheses(negation.f_expr)
    if isinstance(negation.f_op, ada.OpNot) and isinstance(operand, (ada.UnOp, ada.RelationOp)):
        return operand if is_predefined_operator(negation.f_op) else None
    return None


def _simplify_negation(negation: ada.UnOp, rewrite: Rewrite) -> None:
    template, fillers = negate_condition(negation.f_expr)
    if fillers == [negation.f_expr]:
        raise refuse_fix(negation, "the opposite operator is not equivalent")
    replace_node(rewrite, negation, template, *fillers)


@rule(ada.IfStmt, ada.IfExpr, ada.RelationOp, ada.UnOp, has_fix=True)
def redundant_boolean_expressions(node: ada.IfStmt | ada.IfExpr | ada.RelationOp | ada.UnOp) -> Violations:
    """Flags Boolean code that has a shorter equivalent, which the fix substitutes.

    That is a comparison with True or False, the negation of a comparison, and an if statement or if expression that
    only chooses between True and False.

    ```ada
    Done := Ready = True;  -- flagged
    ```
    """
    fix: FixFunction
    match node:
        case ada.RelationOp(f_op=ada.OpEq() | ada.OpNeq() as operator):
            value = find_boolean_literal(node.f_right)
            if value is None or not is_predefined_operator(operator):
                return
            fix = partial(_replace_by_condition, node, None, node.f_left, value == isinstance(operator, ada.OpEq))
        case ada.UnOp():
            operand = _find_negated_operation(node)
            if not isinstance(operand, ada.RelationOp) or not is_predefined_operator(operand.f_op):
                return
            fix = partial(_simplify_negation, node)
        case ada.IfStmt() | ada.IfExpr() if not len(node.f_alternatives):
            values = (
                find_branch_values(node) if isinstance(node, ada.IfStmt) else BranchValues(None, node.p_dependent_exprs)
            )
            literals = [find_boolean_literal(value) for value in values.expressions] if values else []
            if values is None or literals not in ([True, False], [False, True]):
                return
            fix = partial(_replace_by_condition, node, values, node.f_cond_expr, bool(literals[0]))
        case _:
            return
    yield Violation(node, "Boolean code can be simplified", fix, fix_title="Simplify")


def _replace_by_condition(
    node: ada.AdaNode, values: BranchValues | None, condition: ada.Expr, is_positive: bool, rewrite: Rewrite
) -> None:
    """Replace `node` by `condition` or its negation. An if statement becomes an assignment or a return of it."""
    if not all(
        is_standard_boolean(item.p_expression_type) for item in (condition, *(values.expressions if values else ()))
    ):
        raise refuse_fix(node, "a type derived from Boolean would need a conversion")
    template, fillers = ("{}", [condition]) if is_positive else negate_condition(condition)
    if (
        isinstance(node, ada.IfExpr)
        and isinstance(node.parent, ada.ParenExpr)
        and isinstance(node.parent.parent, (ada.Stmt, ada.BinOp, ada.UnOp, ada.ObjectDecl))
    ):
        node = node.parent  # The template gets parentheses again where precedence requires them.
    elif isinstance(node, ada.IfStmt) and values:
        prefix, target = values.get_statement_prefix()
        template, fillers = f"{prefix} {template};", [*target, *fillers]
    replace_node(rewrite, node, template, *fillers)


@rule(ada.RelationOp, ada.StringLiteral)
def boolean_relational_operators(node: ada.RelationOp | ada.StringLiteral) -> Violations:
    """Flags a predefined comparison of two values of the type Boolean.

    ```ada
    Done := Done /= Ready;  -- flagged
    ```
    """
    call = find_binary_call(node, RELATION_SYMBOLS)
    if (
        call
        and has_enumeration_type(call.left)
        and is_standard_boolean(call.left.p_expression_type)
        and is_predefined_operator(call.operator)
    ):
        yield call.operator, "comparison of Boolean values"


@rule(ada.OpAnd, ada.OpOr, ada.StringLiteral)
def non_short_circuit_operators(operator: ada.Name, *, except_assertions: bool = False) -> Violations:
    """Flags the predefined `and` and `or` of a Boolean type. With `except_assertions`, assertions may use them.

    ```ada
    Done := Done and Ready;  -- flagged
    ```
    """
    call = find_binary_call((operator.parent if isinstance(operator, ada.Op) else None) or operator, ('"and"', '"or"'))
    if call and has_enumeration_type(call.left) and is_predefined_operator(call.operator):
        if not (except_assertions and is_in_assertion(operator)):
            yield "logical operator is not a short-circuit form"


@rule(ada.BinOp, groups=["recommended"])
@requires(is_logical_operation)
def same_logic(operation: ada.BinOp) -> Violations:
    """Flags an operand that occurs twice in a chain of one logical operator.

    ```ada
    Done := Ready or else Count = 0 or else Ready;  -- flagged
    ```
    """
    operators = (type(operation.f_op),)
    if isinstance(operation.f_op, (*CONJUNCTIONS, *DISJUNCTIONS, ada.OpXor)) and is_chain_root(operation, operators):
        for _, duplicate in iter_duplicates(list(iter_chain_operands(operation, operators))):
            yield duplicate, f'operand occurs twice in a chain of "{operation.f_op.text.lower()}"'


@rule(ada.BinOp, has_fix=True, groups=["recommended"])
def same_operands(operation: ada.BinOp) -> Violations:
    """Flags a comparison, subtraction or division whose operands are the same, unless they are floating point values.

    The fix, which is unsafe because the code is probably a mistake, substitutes the constant result.

    ```ada
    Done := Count > Count;  -- flagged
    ```
    """
    symbol = get_symbol(operation.f_op)
    if symbol in _SELF_OPERATORS and have_same_tokens(operation.f_left, operation.f_right):
        if not has_float_type(operation.f_left):
            subtype = operation.p_expression_type
            is_fixable = symbol in RELATION_SYMBOLS or (subtype is not None and subtype.p_is_int_type())
            value = _SELF_COMPARISON_VALUES[symbol]
            fix = replace_with(operation, value) if is_fixable and is_predefined_operator(operation.f_op) else None
            message = f"both operands of {symbol} are the same"
            yield Violation(operation, message, fix, fix_title=f"Replace with {value}", is_unsafe=True)


@rule(ada.BinOp, groups=["recommended"])
@requires(is_logical_operation)
def suspicious_equalities(operation: ada.BinOp) -> Violations:
    """Flags a conjunction that requires one name to equal two literals, and a disjunction of two such inequalities.

    ```ada
    Done := Count /= 1 or Count /= 2;  -- flagged
    ```
    """
    is_conjunction = isinstance(operation.f_op, CONJUNCTIONS)
    operators, relation = (CONJUNCTIONS, ada.OpEq) if is_conjunction else (DISJUNCTIONS, ada.OpNeq)
    if not is_chain_root(operation, operators):
        return
    compared_names = set()
    for test in iter_chain_operands(operation, operators):
        if isinstance(test, ada.RelationOp) and isinstance(test.f_op, relation):
            name, literal = (test.f_right, test.f_left) if _is_literal(test.f_left) else (test.f_left, test.f_right)
            if isinstance(name, ada.Name) and _is_literal(literal):
                if get_token_key(name) in compared_names and not contains_function_call(name):
                    yield test, f'"{name.text}" is compared with a literal twice, so the condition is suspicious'
                compared_names.add(get_token_key(name))


def _is_literal(expression: ada.Expr) -> bool:
    if isinstance(expression, (ada.Identifier, ada.DottedName)):
        return isinstance(expression.p_referenced_decl(), ada.EnumLiteralDecl)
    return isinstance(expression, (ada.NumLiteral, ada.CharLiteral, ada.StringLiteral))


@rule(ada.RelationOp)
def direct_equalities(comparison: ada.RelationOp, *, actuals: tuple[str, ...] = ()) -> Violations:
    """Flags a predefined `=` or `/=` of which an operand is one of `actuals`, the qualified names of objects.

    ```ada
    --  actuals: [Support.Limit]
    Done := Count = Limit;  -- flagged
    ```
    """
    if actuals and get_symbol(comparison.f_op) in EQUALITY_SYMBOLS and is_predefined_operator(comparison.f_op):
        for operand in (comparison.f_left, comparison.f_right):
            if isinstance(operand, (ada.Identifier, ada.DottedName)) and denotes_any(operand, actuals):
                yield f'direct comparison with "{operand.text}"'
                return


@rule(ada.RelationOp, ada.StringLiteral)
def fixed_equality_checks(node: ada.RelationOp | ada.StringLiteral) -> Violations:
    """Flags a predefined `=` or `/=` of fixed point values.

    ```ada
    Done := Timeout = 0.0;  -- flagged
    ```
    """
    call = find_binary_call(node, EQUALITY_SYMBOLS)
    if call and (has_fixed_point_type(call.left) or has_fixed_point_type(call.right)):
        if is_predefined_operator(call.operator):
            yield "equality test of fixed point values"


@rule(ada.RelationOp, ada.CallExpr)
@requires(has_two_operands)
def float_equality_checks(node: ada.RelationOp | ada.CallExpr, *, follow_renamings: bool = False) -> Violations:
    """Flags a predefined `=` or `/=` of floating point values, also if their type is private.

    With `follow_renamings`, a call of a function that renames such an operator is flagged too.

    ```ada
    Done := Ratio = 1.0;  -- flagged
    ```
    """
    operator = node.f_op if isinstance(node, ada.RelationOp) else node.f_name
    if not follow_renamings and get_symbol(operator) not in EQUALITY_SYMBOLS:
        return
    operands = [node.f_left, node.f_right] if isinstance(node, ada.RelationOp) else get_actuals(node)
    if len(operands) != 2 or not any(map(has_float_type, operands)):
        return
    for renaming in list(iter_renaming_chain(operator)) if follow_renamings else ():
        if isinstance(decl := renaming.p_basic_decl, ada.SubpRenamingDecl):
            operator = decl.f_renames.f_renamed_object
    if get_symbol(operator) in EQUALITY_SYMBOLS and is_predefined_operator(operator):
        yield "equality test of floating point values"
