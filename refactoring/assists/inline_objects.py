"""When the definition of a constant or a renaming can replace its uses, and with which text."""

import adalyze as ada
from adalyze.refactoring.assists.code_motion import CodeMotion
from adalyze.refactoring.assists.common import iter_nodes, strip_parentheses
from adalyze.refactoring.assists.evaluation import can_fail_check
from adalyze.refactoring.assists.expressions import get_prefix, is_declared_object, is_static_operand
from adalyze.refactoring.assists.subtypes import is_elementary, is_universal, needs_subtype_check
from adalyze.refactoring.assists.templates import TemplateBuilder
from adalyze.refactoring.assists.values import format_value, require_value_context
from adalyze.refactoring.fixes.common import create_refusal


def _find_renamed_name(declaration: ada.AdaNode) -> ada.Name | None:
    """Return what `declaration` renames, unless that is the result of a function call, which is a constant."""
    if isinstance(declaration, ada.ObjectDecl) and declaration.f_renaming_clause:
        name = declaration.f_renaming_clause.f_renamed_object
        return None if name.p_is_call else name
    if isinstance(declaration, ada.ExceptionDecl | ada.PackageRenamingDecl | ada.SubpRenamingDecl):
        return declaration.f_renames.f_renamed_object if declaration.f_renames else None
    return None


def _get_value(declaration: ada.AdaNode) -> ada.Expr:
    if isinstance(declaration, ada.ObjectDecl) and declaration.f_renaming_clause:
        return declaration.f_renaming_clause.f_renamed_object
    value = declaration.f_default_expr if isinstance(declaration, ada.ObjectDecl) else None
    return strip_parentheses(value or declaration.cast(ada.NumberDecl).f_expr)


def check_object(declaration: ada.BasicDecl, uses: list[ada.Name], is_removed: bool) -> None:
    """Raise RefactoringError unless the definition of `declaration` has the same meaning at each of `uses`."""
    if isinstance(declaration, ada.NumberDecl):
        _check_number(declaration.f_expr, uses)
    if not isinstance(declaration, ada.ObjectDecl):
        return
    if renamed_name := _find_renamed_name(declaration):
        value: ada.Expr = renamed_name
        motion = CodeMotion(declaration, _collect_evaluated_parts(renamed_name), uses)
        is_checked = is_by_reference = False
    else:
        value, subtype = _get_value(declaration), _require_constant_subtype(declaration, uses)
        if value.p_is_static_expr():
            return
        motion = CodeMotion(declaration, [value], uses)
        is_checked = needs_subtype_check(value, subtype) and not isinstance(value, ada.StringLiteral | ada.NullLiteral)
        is_new_object = isinstance(value, ada.BaseAggregate | ada.ConcatOp) or (
            isinstance(value, ada.Name) and value.p_is_call
        )
        is_by_reference = not is_new_object and not is_elementary(subtype, value)
    motion.require_same_effects(is_removed)
    motion.require_same_value(is_by_reference)
    if is_removed and (is_checked or can_fail_check(value)):
        motion.require_same_checks(only_overflows=not is_checked and not can_fail_check(value, ignores_overflow=True))


def _require_constant_subtype(declaration: ada.ObjectDecl, uses: list[ada.Name]) -> ada.BaseTypeDecl:
    """Return the subtype of the constant `declaration`. Raises RefactoringError unless `uses` need only its value."""
    indication, value = declaration.f_type_expr, _get_value(declaration)
    subtype = indication.p_designated_type_decl if isinstance(indication, ada.SubtypeIndication) else None
    if indication is None or subtype is None or indication.find(ada.Constraint):
        raise create_refusal(declaration, "the subtype of this constant has no name")
    if declaration.f_has_aliased.p_as_bool:
        raise create_refusal(declaration, "this constant is aliased")
    if subtype.p_is_limited_type or subtype.p_may_need_finalization or subtype.p_is_tagged_type():
        raise create_refusal(declaration, "the type of this constant is limited, tagged or may be controlled")
    if declaration.f_renaming_clause and needs_subtype_check(value, subtype):
        raise create_refusal(indication, "a renaming ignores the constraints of this subtype (RM 8.5.1(6))")
    for use in uses:
        require_value_context(use, value, subtype)
        if subtype.p_is_real_type() and is_static_operand(use):
            raise create_refusal(use, "this static expression would use the value without rounding")
    return subtype


def _check_number(value: ada.Expr, uses: list[ada.Name]) -> None:
    """At a use, the operators of `value` are those of the expected type, and no longer of a root numeric type."""
    for name in iter_nodes([value], ada.Name):
        is_operand = not isinstance(name, ada.Op | ada.NumLiteral) and not isinstance(name.parent, ada.Name)
        if is_operand and not isinstance(name.p_referenced_decl(), ada.NumberDecl):
            subtype = name.p_expression_type
            if subtype is None or not is_universal(subtype):
                raise create_refusal(name, "this operand does not have a universal type")
    for use in uses if value.find(ada.Op) else ():
        subtype = use.p_expected_expression_type
        root_type = subtype.p_root_type() if subtype else None
        if root_type and (root_type.find(ada.ModIntTypeDef) or root_type.p_is_fixed_point()):
            raise create_refusal(use, "the definition would be evaluated with modular or fixed point operators")


def _collect_evaluated_parts(name: ada.Name) -> list[ada.AdaNode]:
    """Return the indexes and access values that determine which object `name` denotes (RM 8.5.1(6))."""
    parts: list[ada.AdaNode] = []
    while (prefix := get_prefix(name)) is not None and not is_declared_object(name):
        if name.p_is_call or (isinstance(name, ada.CallExpr) and name.p_kind not in ("array_index", "array_slice")):
            break
        if isinstance(name, ada.CallExpr):
            suffix = name.f_suffix
            parts += (
                [item.cast(ada.ParamAssoc).f_r_expr for item in suffix.children if item]
                if suffix.is_list_type
                else [suffix]
            )
        subtype = prefix.p_expression_type
        if subtype is None or subtype.p_is_access_type(prefix):
            return [*parts, prefix]
        name = prefix
    if not is_declared_object(name):
        raise create_refusal(name, "the renamed object is part of the result of a call or a conversion")
    return parts


def create_use_template(builder: TemplateBuilder, declaration: ada.AdaNode, use: ada.Name, is_explicit: bool) -> str:
    """Return the template that replaces `use` of the constant or renaming `declaration`."""
    if renamed_name := _find_renamed_name(declaration):
        subtype = renamed_name.p_expression_type if isinstance(renamed_name, ada.ExplicitDeref) else None
        if subtype and not subtype.p_is_access_type() and isinstance(use.parent, ada.DottedName):
            renamed_name = get_prefix(renamed_name) or renamed_name  # The selection dereferences it (RM 4.1(9)).
        return builder.move_expression(renamed_name)
    value = _get_value(declaration)
    text = builder.move_expression(value)
    if not isinstance(declaration, ada.ObjectDecl) or declaration.f_type_expr is None:
        return text
    return format_value(builder, text, value, declaration.f_type_expr.cast(ada.SubtypeIndication), use, is_explicit)
