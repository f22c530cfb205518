"""The subtype of a value, and whether its conversion to another needs a check."""

import adalyze as ada
from adalyze.refactoring.fixes.common import create_refusal

_PREDICATE_ASPECTS = ("Predicate", "Static_Predicate", "Dynamic_Predicate")


def is_universal(subtype: ada.BaseTypeDecl) -> bool:
    return (
        subtype.f_name is not None
        and subtype.f_name.text.lower().startswith(("universal_", "root_"))
        and subtype.unit == subtype.p_standard_unit
    )


def has_predicate(subtype: ada.BaseTypeDecl) -> bool:
    return any(subtype.p_has_aspect(aspect) for aspect in _PREDICATE_ASPECTS)


def is_elementary(subtype: ada.BaseTypeDecl, origin: ada.AdaNode) -> bool:
    return subtype.p_is_scalar_type(origin) or subtype.p_is_access_type(origin)


def covers_base_range(subtype: ada.BaseTypeDecl) -> bool:
    """Return whether the scalar `subtype` is known to include every value of its type."""
    if not isinstance(subtype, ada.ConcreteTypeDecl) or has_predicate(subtype):
        return False
    is_predefined = subtype.p_canonical_fully_qualified_name.rpartition(".")[0] == "standard"
    return is_predefined or isinstance(subtype.f_type_def, ada.EnumTypeDef | ada.ModIntTypeDef)


def get_value_type(expression: ada.Expr) -> ada.BaseTypeDecl:
    """Return the type of `expression`, after an implicit conversion. Raises RefactoringError if it has none."""
    subtype = expression.p_expression_type
    if subtype is not None and is_universal(subtype):
        subtype = expression.p_expected_expression_type or subtype
    if subtype is None:
        raise create_refusal(expression, "this is not an expression with a value, or it does not resolve")
    return subtype


def is_typed_name(expression: ada.Expr) -> bool:
    """Return whether `expression` is a name whose type does not depend on its context."""
    if isinstance(expression, ada.CallExpr):
        return not expression.p_is_array_slice and not expression.f_name.p_is_operator_name
    return isinstance(expression, ada.Identifier | ada.DottedName | ada.QualExpr | ada.ExplicitDeref)


def find_nominal_subtype(expression: ada.Expr) -> ada.BaseTypeDecl | None:
    subtype = expression.p_nominal_subtype if isinstance(expression, ada.Name) and is_typed_name(expression) else None
    return None if subtype is None or is_universal(subtype) else subtype


def needs_subtype_check(value: ada.Expr, subtype: ada.BaseTypeDecl) -> bool:
    """Return whether the conversion of `value` to `subtype` may fail, or change its bounds or its type."""
    own_type = value.p_expression_type
    if own_type is None or has_predicate(subtype):
        return True
    if (
        nominal_subtype := find_nominal_subtype(value)
    ) and nominal_subtype.p_canonical_part() == subtype.p_canonical_part():
        return False
    if subtype.p_is_scalar_type():
        return not covers_base_range(subtype) and not _is_static_member(value, subtype)
    if subtype.p_is_classwide or own_type.p_is_classwide or not isinstance(subtype, ada.ConcreteTypeDecl):
        return True
    if subtype.p_is_array_type():
        return subtype.p_is_definite_subtype()
    return subtype.p_is_access_type() or subtype.f_type_def.find(ada.CompositeConstraint) is not None


def _is_static_member(value: ada.Expr, subtype: ada.BaseTypeDecl) -> bool:
    if not subtype.p_is_discrete_type() or not value.p_is_static_expr():
        return False
    try:
        bounds = subtype.p_discrete_range
        low, high = bounds.low_bound, bounds.high_bound
        return bool(low and high and low.p_eval_as_int <= value.p_eval_as_int <= high.p_eval_as_int)
    except ada.PropertyError:
        return False
