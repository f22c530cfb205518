"""When the expression of an expression function can replace a call, and with which text."""

import attrs

import adalyze as ada
from adalyze.refactoring.assists.common import (
    find_ancestor,
    get_parenthesized,
    is_inside,
    iter_nodes,
    strip_parentheses,
)
from adalyze.refactoring.assists.evaluation import can_fail_check, is_evaluated_once
from adalyze.refactoring.assists.interference import Interference, has_effects
from adalyze.refactoring.assists.subtypes import is_elementary, needs_subtype_check
from adalyze.refactoring.assists.templates import TemplateBuilder
from adalyze.refactoring.assists.values import format_value, require_value_context
from adalyze.refactoring.fixes.common import create_refusal, find_declaration


def _get_named_subtype(
    type_expression: ada.AdaNode | None, location: ada.AdaNode
) -> tuple[ada.SubtypeIndication, ada.BaseTypeDecl]:
    if isinstance(type_expression, ada.SubtypeIndication) and not type_expression.f_has_not_null.p_as_bool:
        if (subtype := type_expression.p_designated_type_decl) is not None:
            return type_expression, subtype
    raise create_refusal(type_expression or location, "this subtype has no name")


def check_function(function: ada.ExprFunction) -> None:
    """Raise RefactoringError if a call of `function` does more than evaluate its expression."""
    spec = function.f_subp_spec
    if spec.p_primitive_subp_tagged_type() or isinstance(function.parent_chain[3], ada.ProtectedBody):
        raise create_refusal(spec, "a dispatching or protected operation cannot be inlined")
    _, result_subtype = _get_named_subtype(spec.f_subp_returns, spec)
    if result_subtype.p_is_limited_type or result_subtype.p_is_tagged_type() or result_subtype.p_may_need_finalization:
        raise create_refusal(spec, "the result type is limited, tagged or may be controlled")
    for parameter in spec.p_params:
        if isinstance(parameter.f_mode, ada.ModeOut | ada.ModeInOut) or parameter.f_has_aliased.p_as_bool:
            raise create_refusal(parameter, "this parameter is aliased, or its mode is not in")


def create_call_template(
    builder: TemplateBuilder, function: ada.ExprFunction, call: ada.Name, is_explicit: bool
) -> str:
    """Return the template that replaces `call` of `function`. Raises RefactoringError."""
    if not call.p_is_call:
        raise create_refusal(call, "this use of the function is not a call")
    value = strip_parentheses(function.f_expr)
    indication, result_subtype = _get_named_subtype(function.f_subp_spec.f_subp_returns, function)
    require_value_context(call, value, result_subtype)
    formals = [name for parameter in function.f_subp_spec.p_params for name in parameter.f_ids]
    actuals = [pair.actual for pair in call.p_call_params]
    if len(actuals) != len(formals):
        raise create_refusal(call, "the arguments of this call do not resolve")
    substitutions: dict[ada.AdaNode, str] = {}
    static_uses: set[ada.AdaNode] = set()
    for formal, actual in zip(formals, actuals, strict=True):
        if actual is None:
            raise create_refusal(call, f"this call has no argument for {formal.text}")
        first_part = formal.p_canonical_part()
        uses = [
            name
            for name in iter_nodes([value], ada.Identifier)
            if name.p_name_is(formal.text)
            and (target := find_declaration(name))
            and target.p_canonical_part() == first_part
        ]
        actual = strip_parentheses(actual)
        formal_indication, subtype = _get_named_subtype(formal.p_basic_decl.cast(ada.ParamSpec).f_type_expr, formal)
        _check_actual(actual, subtype, uses, value)
        _check_order(actual, [other for other in actuals if other and not is_inside(actual, other)], uses, value)
        static_uses.update(uses if actual.p_is_static_expr() else ())
        for use in uses:
            text = builder.add_filler(actual)
            if not isinstance(actual, ada.Name) or needs_subtype_check(actual, subtype) or actual.p_is_static_expr():
                require_value_context(use, actual, subtype)
                text = format_value(
                    builder, text, actual, formal_indication, use, is_explicit or actual.p_is_static_expr()
                )
            substitutions[use] = text
    _require_no_new_static_operation(call, value, static_uses)
    text = builder.copy_expression(value, substitutions)
    return format_value(builder, text, value, indication, call, is_explicit)


def _get_operands(node: ada.AdaNode) -> list[ada.AdaNode]:
    """Return the operands of an operator, a conversion or a parenthesized expression; nothing for another node."""
    if isinstance(node, ada.CallExpr) and node.p_kind == "type_conversion":
        return [item.f_r_expr for item in node.f_suffix.children if isinstance(item, ada.ParamAssoc)]
    if isinstance(node, ada.BinOp):
        return [node.f_left, node.f_right]
    return [node.f_expr] if isinstance(node, ada.UnOp | ada.ParenExpr) else []


def _becomes_static(node: ada.AdaNode, static_uses: set[ada.AdaNode]) -> bool:
    if node in static_uses or (isinstance(node, ada.Expr) and node.p_is_static_expr()):
        return True
    operands = _get_operands(node)
    return bool(operands) and all(_becomes_static(operand, static_uses) for operand in operands)


def _require_no_new_static_operation(call: ada.Name, value: ada.Expr, static_uses: set[ada.AdaNode]) -> None:
    """A static operation is evaluated exactly, and is illegal if it fails a check (RM 4.9(33-34))."""
    operations = [node for node in iter_nodes([value], ada.Expr) if not isinstance(node, ada.ParenExpr)]
    if _becomes_static(value, static_uses):
        static_uses = {*static_uses, call}
        parent = find_ancestor(get_parenthesized(call), ada.Expr)
        operations += [parent] if parent else []
    for operation in operations:
        is_arithmetic = _get_operands(operation) and not isinstance(operation, ada.RelationOp)
        if is_arithmetic and not operation.p_is_static_expr() and _becomes_static(operation, static_uses):
            raise create_refusal(call, "an operation would become static, and be illegal if it fails a check")


def _check_actual(actual: ada.Expr, subtype: ada.BaseTypeDecl, uses: list[ada.Identifier], value: ada.Expr) -> None:
    """Raise RefactoringError unless `actual` can be evaluated at each of `uses` in `value` instead of before it."""
    if actual.p_is_static_expr() and subtype.p_is_real_type():
        raise create_refusal(actual, "this static argument would be used without rounding")
    is_checked = needs_subtype_check(actual, subtype)
    if is_checked and actual.p_is_static_expr() and subtype.p_is_scalar_type():
        raise create_refusal(actual, "this static argument may not belong to the subtype of its parameter")
    if (
        is_checked
        and not is_elementary(subtype, actual)
        and (subtype.p_is_tagged_type() or subtype.p_may_need_finalization)
    ):
        raise create_refusal(actual, "this argument is converted to a tagged or controlled type")
    if (is_checked or can_fail_check(actual)) and (
        has_effects(ada.summarize_effects(value)) or not any(is_evaluated_once(use, value) for use in uses)
    ):
        raise create_refusal(actual, "this argument may fail a check, which would be skipped or made later")


def _check_order(actual: ada.Expr, other_actuals: list[ada.Expr], uses: list[ada.Identifier], value: ada.Expr) -> None:
    """Raise RefactoringError if the effects or the value of `actual` depend on its evaluation before `value`."""
    summary, interference = ada.summarize_effects(actual), Interference(actual)
    if has_effects(summary) and not (len(uses) == 1 and is_evaluated_once(uses[0], value)):
        raise create_refusal(actual, "this argument may have a side effect, and would not be evaluated once")
    function = find_ancestor(value, ada.ExprFunction) or value
    for other in (value, *other_actuals):
        other_summary = ada.summarize_effects(other)
        if other == value:
            # The parameters are replaced, so they are not read.
            reads = [name for name in other_summary.reads if not is_inside(name.p_all_parts()[-1], function)]
            other_summary = attrs.evolve(other_summary, reads=reads)
        if interference.is_order_relevant(summary, other_summary):
            raise create_refusal(actual, "the order of this argument and a side effect of the call matters")
