"""Rules on membership tests, ranges and constraints."""

from functools import partial
from typing import NamedTuple

from adalyze.checks.lint.support.access_paths import find_access_path
from adalyze.checks.lint.support.declarations import has_predicate
from adalyze.checks.lint.support.expressions import (
    CONJUNCTIONS,
    DISJUNCTIONS,
    contains_function_call,
    find_attribute_prefix,
    find_denoted_subtype,
    find_full_range_prefix,
    get_outermost_parentheses,
    has_float_type,
    is_predefined_operator,
    iter_chain_operands,
    mentions_discriminant,
    strip_parentheses,
)
from adalyze.checks.lint.support.fixes import Violations, refuse_fix, replace_node, replace_with, require_ada_2012
from adalyze.checks.lint.support.names import get_symbol, have_same_tokens
from adalyze.checks.lint.support.nesting import find_ancestor, is_in_assertion
from adalyze.checks.rules import Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.syntax import nodes as ada


@rule(ada.MembershipExpr)
def membership_tests(
    test: ada.MembershipExpr,
    *,
    multi_alternative_only: bool = False,
    float_types_only: bool = False,
    except_assertions: bool = False,
) -> Violations:
    """Flags every membership test.

    `multi_alternative_only` restricts the rule to tests with several choices, and `float_types_only` to tests of
    floating point values. With `except_assertions`, assertions may use membership tests.

    ```ada
    Done := Count in 1 .. 9;  -- flagged
    ```
    """
    if multi_alternative_only and len(test.f_membership_exprs) == 1:
        return
    if (not float_types_only or has_float_type(test.f_expr)) and not (except_assertions and is_in_assertion(test)):
        yield "membership test"


@rule(ada.MembershipExpr, has_fix=True)
def membership_for_validity(test: ada.MembershipExpr) -> Violations:
    """Flags a membership test of a scalar object in its own subtype, which a compiler may assume to be true.

    The fix uses 'Valid. It is unsafe, because it changes the result for an invalid value.

    ```ada
    Done := Count in Integer;  -- flagged
    ```
    """
    operand = test.f_expr
    if len(test.f_membership_exprs) != 1 or not isinstance(operand, ada.Name):
        return
    choice = test.f_membership_exprs[0]
    subtype = find_denoted_subtype(find_attribute_prefix(choice, "range") or find_full_range_prefix(choice) or choice)
    if subtype is None or subtype != operand.p_expression_type or not subtype.p_is_scalar_type(test):
        return
    decl = operand.p_referenced_decl()
    if isinstance(decl, (ada.ObjectDecl, ada.ParamSpec, ada.ComponentDecl, ada.DiscriminantSpec)):
        fix = replace_with(test, "{}'Valid" if isinstance(test.f_op, ada.OpIn) else "not {}'Valid", operand)
        yield Violation(test, "membership test instead of 'Valid", fix, fix_title="Use 'Valid", is_unsafe=True)


@rule(ada.MembershipExpr, ada.AttributeRef)
def predicate_testing(node: ada.MembershipExpr | ada.AttributeRef, *, except_assertions: bool = False) -> Violations:
    """Flags a membership test or a 'Valid attribute that evaluates the predicate of a subtype.

    With `except_assertions`, assertions may evaluate predicates.

    ```ada
    subtype Even is Integer with Dynamic_Predicate => Even mod 2 = 0;
    Is_Even : Boolean := Count in Even;  -- flagged
    ```
    """
    if isinstance(node, ada.MembershipExpr):
        subtypes = [find_denoted_subtype(choice) for choice in node.f_membership_exprs]
    else:
        subtypes = [prefix.p_expression_type] if (prefix := find_attribute_prefix(node, "valid")) else []
    if any(map(has_predicate, subtypes)) and not (except_assertions and is_in_assertion(node)):
        yield "expression evaluates a subtype predicate"


@rule(ada.BinOp, has_fix=True)
def use_memberships(operation: ada.BinOp, *, short_circuit: bool = False) -> Violations:
    """Flags a disjunction of tests of one variable, which the fix makes one membership test.

    Each test is `X = E`, `X in C` or `X >= L and X <= H`. With `short_circuit`, `or else` and `and then` count too.
    Only whole expressions are flagged.

    ```ada
    Done := Count = 1 or Count = 5;  -- flagged
    ```
    """
    disjunctions, conjunctions = (DISJUNCTIONS, CONJUNCTIONS) if short_circuit else ((ada.OpOr,), (ada.OpAnd,))
    if not isinstance(operation.f_op, disjunctions + conjunctions):
        return
    if isinstance(get_outermost_parentheses(operation).parent, (ada.BinOp, ada.UnOp)):
        return
    tests: list[_Test] = []
    for operand in iter_chain_operands(operation, disjunctions):
        test = _parse_test(operand, conjunctions)
        if test is None or (tests and not have_same_tokens(test.variable, tests[0].variable)):
            return
        tests.append(test)
    if find_access_path(tests[0].variable):
        fix = partial(_convert_to_membership, operation, tests)
        yield Violation(operation, "expression can be a membership test", fix, fix_title="Use a membership test")


class _Test(NamedTuple):
    """A test of `variable`, and the template of the equivalent membership choices."""

    variable: ada.Expr
    template: str
    operands: list[ada.Expr]


def _parse_test(test: ada.Expr, conjunctions: tuple[type[ada.Op], ...]) -> _Test | None:
    match test:
        case ada.RelationOp(f_op=ada.OpEq() as operator) if is_predefined_operator(operator):
            return _Test(test.f_left, "{}", [test.f_right])
        case ada.MembershipExpr(f_op=ada.OpIn(), f_membership_exprs=choices):
            return _Test(test.f_expr, " | ".join(["{}"] * len(choices)), list(choices))
    match list(iter_chain_operands(test, conjunctions)):
        case [ada.RelationOp(f_op=ada.OpGte()) as low, ada.RelationOp(f_op=ada.OpLte()) as high]:
            is_predefined = is_predefined_operator(low.f_op) and is_predefined_operator(high.f_op)
            if is_predefined and have_same_tokens(low.f_left, high.f_left):
                return _Test(low.f_left, "{} .. {}", [low.f_right, high.f_right])
    return None


def _convert_to_membership(operation: ada.BinOp, tests: list[_Test], rewrite: Rewrite) -> None:
    require_ada_2012(operation)
    variable, operands = tests[0].variable, [operand for test in tests for operand in test.operands]
    subtype = variable.p_expression_type
    if (
        subtype is None
        or not subtype.p_is_scalar_type(operation)
        or any(map(contains_function_call, [variable, *operands]))
    ):
        raise refuse_fix(operation, "the type is not scalar, or a membership test could skip a function call")
    replace_node(rewrite, operation, "{} in " + " | ".join(test.template for test in tests), variable, *operands)


@rule(ada.OpDoubleDot)
def explicit_full_discrete_ranges(operator: ada.OpDoubleDot) -> Violations:
    """Flags a discrete range that is written `X'First .. X'Last`.

    ```ada
    for Index in Line'First .. Line'Last loop  -- flagged
       Run;
    end loop;
    ```
    """
    bounds = operator.parent
    if isinstance(bounds, ada.BinOp) and (prefix := find_full_range_prefix(bounds)):
        if (subtype := bounds.f_left.p_expression_type) and subtype.p_is_discrete_type():
            yield bounds, f"range can be {prefix.text}'Range"


@rule(ada.OpDoubleDot, ada.AttributeRef)
def use_ranges(node: ada.OpDoubleDot | ada.AttributeRef) -> Violations:
    """Flags `X'First .. X'Last`, and `T'Range` where the name of the discrete subtype T is enough.

    ```ada
    Done := Light in Color'Range;  -- flagged
    ```
    """
    if isinstance(node, ada.OpDoubleDot):
        if node.parent and (prefix := find_full_range_prefix(node.parent)):
            yield node.parent, f"range can be {prefix.text}'Range"
    elif prefix := find_attribute_prefix(node, "range"):
        subtype = find_denoted_subtype(prefix)
        if subtype and subtype.p_is_discrete_type() and not isinstance(node.parent, ada.RangeSpec):
            yield f"range can be the subtype {prefix.text}"


@rule(ada.OpDoubleDot)
def universal_ranges(operator: ada.OpDoubleDot) -> Violations:
    """Flags an index range or a loop range whose bounds are both of type universal_integer.

    ```ada
    Buffer : String (1 .. 80);  -- flagged
    ```
    """
    bounds = operator.parent
    contexts = (ada.CompositeConstraintAssoc, ada.ConstraintList, ada.ForLoopSpec)
    if isinstance(bounds, ada.BinOp) and isinstance(bounds.parent, contexts):
        if _is_universal_integer(bounds.f_left) and _is_universal_integer(bounds.f_right):
            yield bounds, "both bounds of the range are universal integers"


def _is_universal_integer(bound: ada.Expr) -> bool:
    match strip_parentheses(bound):
        case ada.UnOp(f_expr=operand) | ada.BinOp(f_op=ada.OpPow(), f_left=operand):
            return _is_universal_integer(operand)
        case ada.BinOp(f_left=left, f_right=right):
            return _is_universal_integer(left) and _is_universal_integer(right)
        case ada.Identifier() | ada.DottedName() as name:
            return isinstance(name.p_referenced_decl(), ada.NumberDecl)
    return strip_parentheses(bound).p_expression_type == bound.p_universal_int_type


@rule(ada.Constraint, ada.OpDoubleDot, ada.AttributeRef)
def anonymous_subtypes(node: ada.Constraint | ada.OpDoubleDot | ada.AttributeRef) -> Violations:
    """Flags a constraint or a range outside a subtype declaration.

    A constraint that depends on a discriminant or on the current instance is allowed. So are the ranges that define a
    numeric type and those of component clauses.

    ```ada
    for Index in 1 .. Limit loop  -- flagged
       Run;
    end loop;
    ```
    """
    if isinstance(node, ada.Constraint):
        indication = node.parent
        if indication and not isinstance(indication.parent, ada.SubtypeDecl) and not _depends_on_instance(node):
            yield indication, "anonymous subtype"
        return
    values = node.parent if isinstance(node, ada.OpDoubleDot) else find_attribute_prefix(node, "range") and node
    if values is None or isinstance(values.parent, ada.RangeSpec):
        return
    if isinstance(values.parent, ada.CompositeConstraintAssoc):
        # Each index range of a subtype declaration is an anonymous subtype. Elsewhere the constraint is flagged.
        indication = find_ancestor(values, ada.SubtypeIndication)
        if indication is None or not isinstance(indication.parent, ada.SubtypeDecl):
            return
    yield values, "anonymous subtype"


def _depends_on_instance(constraint: ada.Constraint) -> bool:
    decl = find_ancestor(constraint, (ada.BaseTypeDecl, ada.BodyNode))
    if not isinstance(decl, ada.BaseTypeDecl):
        return False
    return mentions_discriminant(constraint) or any(
        get_symbol(reference.f_prefix) == get_symbol(decl.f_name) for reference in constraint.findall(ada.AttributeRef)
    )
