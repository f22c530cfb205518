"""Convert positional arguments to named associations."""

import adalyze as ada
from adalyze.checks.lint.associations import calls_function_result
from adalyze.refactoring.fixes.ancestors import InheritedValues
from adalyze.refactoring.fixes.common import can_encode, find_declaration


def name_arguments(
    scope: ada.Scope, *, of: ada.Name | None = None, at_least: int = 1, on_skip: ada.OnSkip | None = None
) -> ada.Change:
    """Insert `Formal => ` before each positional argument of each call in `scope`.

    `of` restricts this to the calls of one subprogram or entry, and `at_least` to calls with at least that many
    arguments. Attributes and predefined operators, whose parameters have no declared names, are unchanged.
    """
    roots = ada.get_scope_roots(scope)
    if not roots:
        return ada.Change()
    names_by_call: dict[ada.CallExpr, list[str]] = {}
    rejected: list[ada.Reason] = []
    target_subprogram = None if of is None else find_declaration(of)
    conformance_requirements = InheritedValues(_requires_full_conformance)
    for call in (call for root in roots for call in root.findall(ada.CallExpr)):
        positional = [argument for argument in get_call_arguments(call) if argument.f_designator is None]
        if not positional or len(call.f_suffix) < at_least or (of and not _is_call_of(call, target_subprogram)):
            continue
        try:
            formals = _map_actuals_to_formals(call)
        except ada.PropertyError:
            rejected.append(ada.create_reason(call, "this call does not resolve"))
            continue
        names = [formals[argument.f_r_expr].text for argument in positional if argument.f_r_expr in formals]
        if len(names) < len(positional):
            continue
        if conformance_requirements.find_value(call):
            rejected.append(
                ada.create_reason(call, "a default expression must conform in each part of its declaration")
            )
        elif calls_function_result(call):
            rejected.append(ada.create_reason(call, "GNAT 12 fails on named arguments of a function's result"))
        elif not can_encode(call.unit, "".join(names)):
            rejected.append(ada.create_reason(call, "the file's encoding cannot represent the parameter names"))
        else:
            names_by_call[call] = names
    context = roots[0].unit.context

    def create_change(calls: list[ada.CallExpr]) -> ada.Change:
        rewrite = context.rewrite()
        for call in calls:
            for argument, name in zip(get_call_arguments(call), names_by_call[call], strict=False):
                rewrite.replace(argument, "{} => {}", name, argument.f_r_expr)
        return rewrite.finish()

    # With named arguments, a call may also match an overload that has those parameters in other positions.
    items = {call: [call] for call in names_by_call}
    return ada.create_verified_change(context, items, create_change, on_skip=on_skip, skipped=rejected)


def get_call_arguments(call: ada.AdaNode | None) -> list[ada.ParamAssoc]:
    """Return the associations in the parentheses of `call`. The list is empty for a slice and for any other node."""
    suffix = call.f_suffix if isinstance(call, ada.CallExpr) else None
    return (
        [association for association in suffix if isinstance(association, ada.ParamAssoc)]
        if isinstance(suffix, ada.AssocList)
        else []
    )


def _is_call_of(call: ada.CallExpr, subprogram: ada.DefiningName | None) -> bool:
    callee = find_declaration(call.f_name)
    return bool(callee and subprogram and callee.p_get_uninstantiated_node == subprogram.p_get_uninstantiated_node)


def _map_actuals_to_formals(call: ada.CallExpr) -> dict[ada.AdaNode, ada.DefiningName]:
    if call.p_kind != "call" or not _has_callable_prefix(call):
        return {}
    pairs = call.p_call_params
    return {pair.actual: pair.param for pair in pairs if pair.actual and pair.param and not pair.param.is_synthetic}


def _has_callable_prefix(call: ada.CallExpr) -> bool:
    """Return whether the prefix of `call` denotes the callee. Container indexing calls it implicitly (RM 4.1.6)."""
    prefix = call.f_name
    if isinstance(prefix, ada.AttributeRef):
        return False
    return call.p_is_access_call or find_declaration(call) == find_declaration(prefix)


def _requires_full_conformance(node: ada.AdaNode) -> bool | None:
    """Return True for the specification of a parameter or discriminant, and None for any other `node`.

    `F (1)` and `F (X => 1)` are not fully conformant (RM 6.3.1(19)), and another part may be outside the scope.
    """
    return True if isinstance(node, ada.ParamSpec | ada.DiscriminantSpec) else None
