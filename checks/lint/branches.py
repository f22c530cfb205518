"""Rules on the conditions, choices and branches of if and case statements."""

from functools import partial

from adalyze.checks.lint.support.access_paths import find_access_path
from adalyze.checks.lint.support.expressions import (
    CONJUNCTIONS,
    DISJUNCTIONS,
    count_values,
    find_boolean_literal,
    find_denoted_subtype,
    has_enumeration_type,
    is_predefined_operator,
    is_range,
    is_standard_boolean,
    iter_chain_operands,
)
from adalyze.checks.lint.support.fixes import Violations, negate_condition, refuse_fix, replace_node, require_ada_2012
from adalyze.checks.lint.support.names import have_same_tokens, is_in_standard, iter_duplicates
from adalyze.checks.lint.support.statements import BranchValues, find_branch_values, get_branches, get_conditions
from adalyze.checks.rules import Violation, rule
from adalyze.rewriting.rewrite import Rewrite
from adalyze.rewriting.templates import Filler
from adalyze.syntax import nodes as ada


@rule(ada.CaseStmt, has_fix=True)
def binary_case_statements(statement: ada.CaseStmt, *, except_enums: bool = False) -> Violations:
    """Flags a case statement with two alternatives of one choice each. The fix makes it an if statement.

    With `except_enums`, a case statement on an enumeration type is allowed.

    ```ada
    case Count is  -- flagged
       when 0 => Run;
       when others => Log ("busy");
    end case;
    ```
    """
    alternatives = statement.f_alternatives
    if len(alternatives) == 2 and all(len(alternative.f_choices) == 1 for alternative in alternatives):
        if not (except_enums and has_enumeration_type(statement.f_expr)):
            fix = partial(_convert_to_if_statement, statement)
            yield Violation(statement, "case statement has only two choices", fix, fix_title="Use an if statement")


def _convert_to_if_statement(statement: ada.CaseStmt, rewrite: Rewrite) -> None:
    first, second = statement.f_alternatives
    selector, choice = statement.f_expr, first.f_choices[0]
    if len(statement.f_pragmas) or not isinstance(choice, ada.Expr):
        raise refuse_fix(statement, "a membership test cannot express the choice, or a pragma precedes it")
    subtype = selector.p_expression_type
    fillers: list[Filler] = [selector, choice]
    if is_range(choice):
        condition = "{} in {}"
    elif is_standard_boolean(subtype) and (value := find_boolean_literal(choice)) is not None:
        condition, fillers = "{}", [selector]
        if not value:
            condition, fillers = negate_condition(selector)
    elif subtype and is_in_standard(subtype.p_canonical_type()):
        condition = "{} = {}"
    else:  # The type's "=" may be invisible or user-defined.
        require_ada_2012(statement)
        condition = "{} in {}"
    template = f"if {condition} then\n   {{}}\nelse\n   {{}}\nend if;"
    replace_node(rewrite, statement, template, *fillers, first.f_stmts, second.f_stmts)


@rule(ada.IfStmt, ada.CaseStmt)
def duplicate_branches(statement: ada.IfStmt | ada.CaseStmt, *, min_size: int = 14, min_stmt: int = 4) -> Violations:
    """Flags a branch of an if or case statement that a later branch repeats token for token.

    A branch counts if it has at least `min_stmt` statements, or at least `min_size` names, literals and operators.

    ```ada
    --  min_stmt: 1
    if Done then
       Log ("stopped");  -- flagged
    else
       Log ("stopped");
    end if;
    ```
    """
    for branch, duplicate in iter_duplicates(get_branches(statement)):
        if len(branch.findall(ada.Stmt)) >= min_stmt or len(branch.findall(ada.SingleTokNode)) >= min_size:
            yield branch, f"the branch at line {duplicate.sloc_range.start.line} duplicates this one"


@rule(ada.IfStmt, ada.IfExpr)
def same_tests(conditional: ada.IfStmt | ada.IfExpr) -> Violations:
    """Flags a condition that a later `elsif` of the same if statement or if expression repeats.

    ```ada
    if Count > Limit then  -- flagged
       Run;
    elsif Count > Limit then
       Log ("over the limit");
    end if;
    ```
    """
    if len(conditional.f_alternatives):
        for condition, duplicate in iter_duplicates(get_conditions(conditional)):
            yield condition, f"the condition at line {duplicate.sloc_range.start.line} duplicates this one"


@rule(ada.CaseStmt)
def enumeration_ranges_in_case_statements(statement: ada.CaseStmt) -> Violations:
    """Flags a choice of a case statement that is a range or a subtype of an enumeration type.

    Such a choice silently covers a literal that is added to the type later.

    ```ada
    case Light is
       when Red .. Green => Run;  -- flagged
       when Blue => null;
    end case;
    ```
    """
    if has_enumeration_type(statement.f_expr):
        for alternative in statement.f_alternatives:
            yield from (
                (choice, "enumeration range as a choice") for choice in alternative.f_choices if is_range(choice)
            )


@rule(ada.CaseStmt)
def others_in_case_statements(statement: ada.CaseStmt, *, n: int = 0) -> Violations:
    """Flags an `others` choice in a case statement.

    If `n` is not 0, it is flagged only if it is known to cover fewer than `n` values.

    ```ada
    case Light is
       when Red => Run;
       when others => null;  -- flagged
    end case;
    ```
    """
    choices = [choice for alternative in statement.f_alternatives for choice in alternative.f_choices]
    if not choices or not isinstance(choices[-1], ada.OthersDesignator):
        return
    if n > 0:
        total = count_values(statement.f_expr and statement.f_expr.p_expression_type)
        counts = [count_values(choice) if is_range(choice) else 1 for choice in choices[:-1]]
        if total is None or None in counts or total - sum(count or 0 for count in counts) >= n:
            return
    yield choices[-1], '"others" choice in a case statement'


@rule(ada.IfStmt)
def use_case_statements(statement: ada.IfStmt) -> Violations:
    """Flags an if statement with `elsif` whose conditions all compare one discrete variable with static values.

    ```ada
    if Count = 0 then  -- flagged
       Run;
    elsif Count in 1 .. 9 then
       Log ("few");
    end if;
    ```
    """
    if not len(statement.f_alternatives):
        return
    variable = None
    for condition in get_conditions(statement):
        for test in iter_chain_operands(condition, (*CONJUNCTIONS, *DISJUNCTIONS)):
            operand = _find_tested_operand(test)
            if operand is None or (variable and not have_same_tokens(variable, operand)):
                return
            variable = operand
    subtype = variable.p_expression_type if variable else None
    if variable and subtype and subtype.p_is_discrete_type(variable) and find_access_path(variable):
        yield "if statement can be a case statement"


def _find_tested_operand(test: ada.Expr) -> ada.Expr | None:
    """Return the operand that `test` compares with static values only."""
    match test:
        case ada.RelationOp(f_left=left, f_op=operator, f_right=right) if is_predefined_operator(operator):
            return left if right.p_is_static_expr() else right if left.p_is_static_expr() else None
        case ada.MembershipExpr(f_expr=operand, f_membership_exprs=choices) if all(map(_is_static_choice, choices)):
            return operand
    return None


def _is_static_choice(choice: ada.Expr) -> bool:
    if isinstance(choice, ada.Name) and (subtype := find_denoted_subtype(choice)):
        return choice.p_is_static_subtype() and not subtype.p_get_aspect("Dynamic_Predicate").exists
    return choice.p_is_static_expr()


@rule(ada.IfStmt, has_fix=True)
def use_if_expressions(statement: ada.IfStmt) -> Violations:
    """Flags an if statement whose branches each return a value, or each assign to the same target.

    The statement must have an `else` part. The fix makes it one statement with an if expression.

    ```ada
    if Done then  -- flagged
       Count := 0;
    else
       Count := Limit;
    end if;
    ```
    """
    if values := find_branch_values(statement):
        fix = partial(_convert_to_if_expression, statement, values)
        yield Violation(statement, "if statement can be an if expression", fix, fix_title="Use an if expression")


def _convert_to_if_expression(statement: ada.IfStmt, values: BranchValues, rewrite: Rewrite) -> None:
    require_ada_2012(statement)
    template, fillers = values.get_statement_prefix()
    *conditional_values, else_value = values.expressions
    for index, (condition, value) in enumerate(zip(get_conditions(statement), conditional_values, strict=True)):
        template += "\n   elsif {} then {}" if index else "\n  (if {} then {}"
        fillers += [condition, value]
    replace_node(rewrite, statement, template + "\n   else {});", *fillers, else_value)
