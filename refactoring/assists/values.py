"""The text of an expression that replaces a name, with the subtype that the name had."""

import adalyze as ada
from adalyze.refactoring.assists.common import get_parenthesized
from adalyze.refactoring.assists.expressions import get_prefix, is_case_selector, is_range, is_static_operand
from adalyze.refactoring.assists.subtypes import is_typed_name, is_universal, needs_subtype_check
from adalyze.refactoring.assists.templates import TemplateBuilder
from adalyze.refactoring.fixes.common import create_refusal

#: The attributes that have the same value for a qualified expression as for an object.
_VALUE_ATTRIBUTES = frozenset({"first", "last", "length", "range", "image", "img"})


def require_value_context(use: ada.Expr, value: ada.Expr, subtype: ada.BaseTypeDecl) -> None:
    """Raise RefactoringError unless `value`, qualified by `subtype`, can replace the object `use`."""
    part = use
    while isinstance(outer := part.parent, ada.Name) and get_prefix(outer) == part:
        if (prefix_type := part.p_expression_type) is None or prefix_type.p_is_access_type(part):
            part = use  # The designated object is not part of the value.
            break
        part = outer
    parent = part.parent
    if isinstance(parent, ada.AttributeRef) and parent.f_attribute.text.lower() not in _VALUE_ATTRIBUTES:
        raise create_refusal(use, f"the prefix of '{parent.f_attribute.text} must remain a name")
    if isinstance(parent, ada.RenamingClause):
        raise create_refusal(use, "a renamed object must remain a name")
    if isinstance(value, ada.BaseAggregate) and any(
        isinstance(node, ada.GenericInstantiation) for node in use.parent_chain[3:4]
    ):
        raise create_refusal(use, "GNAT may resolve the names of an aggregate actual inside the instance")
    if subtype.p_is_array_type() and subtype.p_is_definite_subtype() and needs_subtype_check(value, subtype):
        raise create_refusal(value, "the bounds of this array are converted to those of its subtype")


def _is_prefix(use: ada.Expr) -> bool:
    parent = use.parent or use
    return isinstance(parent, ada.AttributeRef) and parent.f_prefix == use or get_prefix(parent) == use


def _has_specific_type(value: ada.AdaNode) -> bool:
    """Return whether `value` has a type without its context. An overloaded name may still be ambiguous."""
    while isinstance(value, ada.ParenExpr | ada.UnOp):
        value = value.f_expr
    if isinstance(value, ada.BinOp) and not isinstance(value, ada.RelationOp):
        operands = [value.f_left] if isinstance(value.f_op, ada.OpPow) else [value.f_right, value.f_left]
        return any(not isinstance(operand, ada.BinOp) and _has_specific_type(operand) for operand in operands)
    is_bound = isinstance(value, ada.AttributeRef) and value.f_attribute.text.lower() in ("first", "last")
    subtype = value.p_expression_type if isinstance(value, ada.Expr) and (is_bound or is_typed_name(value)) else None
    return subtype is not None and not is_universal(subtype)


def _needs_qualification(value: ada.Expr, use: ada.Expr) -> bool:
    """Return whether the context of `use` needs a name, or takes a type or subtype from it that `value` lacks."""
    if _is_prefix(use):
        return not is_typed_name(value)
    use = get_parenthesized(use)
    parent = use.parent or use
    if is_case_selector(use) or is_static_operand(use):
        return True
    if isinstance(parent, ada.ForLoopSpec):
        return not is_typed_name(value)
    if isinstance(parent, ada.ParamAssoc):
        call = parent.parent_chain[2]
        determines_type = not isinstance(call, ada.CallExpr) or call.p_kind == "type_conversion"
    else:
        determines_type = is_range(parent) or (isinstance(parent, ada.MembershipExpr) and parent.f_expr == use)
    return determines_type and not _has_specific_type(value)


def format_value(
    builder: TemplateBuilder,
    text: str,
    value: ada.Expr,
    indication: ada.SubtypeIndication,
    use: ada.Expr,
    is_explicit: bool,
) -> str:
    """Return `text`, the template of `value`, qualified by `indication` if `use` needs that or if `is_explicit`."""
    subtype = indication.p_designated_type_decl
    is_aggregate = isinstance(value, ada.BaseAggregate)
    is_checked = subtype is None or needs_subtype_check(value, subtype)
    if not (is_explicit or is_aggregate or is_checked or _needs_qualification(value, use)):
        return text
    if _is_prefix(use) and use.p_language_version < 2012:
        raise create_refusal(use, "a qualified expression cannot be a prefix before Ada 2012")
    mark = builder.copy_expression(indication.f_name)
    return f"{mark}'{text}" if is_aggregate else f"{mark}'({text})"
