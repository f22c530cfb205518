"""Whether an expression of one type is acceptable where another type is expected (RM 8.6(20-27))."""

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Type
from adalyze.analysis.core.model.placeholder_types import BRACKET_AGGREGATE_PLACEHOLDER, UNKNOWN_TYPE
from adalyze.analysis.core.model.regions import LookupContext
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.types import profiles, views
from adalyze.syntax import fields


def covers_type(expected: Type, actual: Type, context: LookupContext) -> bool:
    expected_base = views.get_base_type(expected)
    actual_base = views.get_base_type(actual)
    if expected_base is actual_base:
        return actual_base.type_kind != TypeKind.NO_VALUE
    if actual_base.type_kind == TypeKind.UNKNOWN:
        return True
    if type_kinds.is_typeless(actual_base.type_kind) or expected_base.type_kind == TypeKind.PROCEDURE_CALL:
        return False
    if (
        expected_base.type_kind == TypeKind.UNKNOWN
        or expected_base.type_kind == TypeKind.ANY
        or actual_base.type_kind == TypeKind.RAISE
    ):
        return True
    if expected_base.type_kind == TypeKind.CLASS_WIDE and not type_kinds.is_placeholder(actual_base.type_kind):
        return views.is_descendant(actual_base, expected_base, context)
    if actual_base.type_kind == TypeKind.CLASS_WIDE:
        return views.get_referenced_type(actual_base) is expected_base
    if type_kinds.is_placeholder(expected_base.type_kind) or type_kinds.is_universal(expected_base.type_kind):
        return _is_in_class(expected_base, actual_base, context)
    if type_kinds.is_placeholder(actual_base.type_kind) or type_kinds.is_universal(actual_base.type_kind):
        return _resolves_to_expected_type(expected_base, actual_base, context)
    if expected_base.is_anonymous or actual_base.is_anonymous:
        return _converts_implicitly(expected_base, actual_base, context)
    return False


def _is_in_class(expected: Type, actual: Type, context: LookupContext) -> bool:
    type_kind = views.get_type_kind(actual, context)
    if type_kind == TypeKind.UNKNOWN:
        return True
    if expected.type_kind == TypeKind.UNIVERSAL_INTEGER:
        return type_kinds.is_integer(type_kind)
    if expected.type_kind == TypeKind.ANY_BOOLEAN:
        return views.is_boolean(actual, context)
    if expected.type_kind == TypeKind.ANY_DISCRETE:
        return type_kinds.is_discrete(type_kind) or type_kind == TypeKind.CHARACTER
    if expected.type_kind == TypeKind.ANY_NUMERIC:
        return type_kinds.is_numeric(type_kind)
    if expected.type_kind == TypeKind.ANY_REAL or expected.type_kind == TypeKind.UNIVERSAL_REAL:
        return type_kinds.is_real(type_kind)
    if expected.type_kind == TypeKind.UNIVERSAL_FIXED:
        return type_kinds.is_fixed(type_kind) or type_kind == TypeKind.UNIVERSAL_REAL
    return expected.type_kind == TypeKind.NULL and (
        type_kinds.is_access(type_kind) or type_kinds.is_access_placeholder(type_kind)
    )


def _resolves_to_expected_type(expected: Type, actual: Type, context: LookupContext) -> bool:
    """Return whether `actual`, the type of a literal, an aggregate or the like, can resolve to `expected`.

    Such an expression has no specific type until its context determines one.
    """
    structure = views.get_structure(expected, context)
    type_kind = structure.type_kind
    if type_kind == TypeKind.UNKNOWN:
        return True
    if actual.type_kind == TypeKind.UNIVERSAL_INTEGER:
        return type_kinds.is_integer(type_kind) or _has_aspect(expected, type_kind, "integer_literal")
    if actual.type_kind == TypeKind.UNIVERSAL_REAL:
        return type_kinds.is_real(type_kind) or _has_aspect(expected, type_kind, "real_literal")
    if actual.type_kind == TypeKind.UNIVERSAL_FIXED:
        return type_kinds.is_fixed(type_kind)
    if actual.type_kind == TypeKind.STRING:
        return is_string_type(structure, context) or _has_aspect(expected, type_kind, "string_literal")
    if actual.type_kind == TypeKind.CHARACTER:
        return views.is_character(structure, context)
    if actual.type_kind == TypeKind.NULL:
        return type_kinds.is_access(type_kind)
    if actual.type_kind == TypeKind.AGGREGATE:
        is_container = actual is BRACKET_AGGREGATE_PLACEHOLDER and _has_aspect(expected, type_kind, "aggregate")
        return is_container or _accepts_aggregate(expected, type_kind, context)
    if actual.type_kind == TypeKind.CONCATENATION:
        return can_concatenate_to(expected, actual.operands or [], context)
    if actual.type_kind == TypeKind.SUBPROGRAM_ACCESS:
        return type_kind == TypeKind.ACCESS_SUBPROGRAM and profiles.are_type_conformant(
            profiles.get_profile(actual), profiles.get_profile(structure), actual.position, True
        )
    return type_kind == TypeKind.ACCESS and _covers_designated_type(
        views.get_referenced_type(structure), views.get_referenced_type(actual), context
    )


def _accepts_aggregate(expected: Type, type_kind: TypeKind, context: LookupContext) -> bool:
    """Return whether `expected` is a composite type that an aggregate can have, whatever its contents (RM 4.3(3))."""
    if type_kind == TypeKind.ARRAY or type_kind == TypeKind.RECORD:
        return True
    return (
        views.get_visible_view(views.get_specific_type(expected), context)
        .definition.get_field(fields.RECORD_EXTENSION)
        .is_present
    )


def _has_aspect(expected: Type, type_kind: TypeKind, symbol: str) -> bool:
    return not type_kinds.is_numeric(type_kind) and len(views.find_type_aspects(expected, symbol)) > 0


def _covers_designated_type(expected: Type, actual: Type, context: LookupContext) -> bool:
    """Return whether the designated type `expected` covers `actual`, or `actual` is its class-wide type."""
    expected = views.get_base_type(expected)
    actual = views.get_base_type(actual)
    if expected.type_kind == TypeKind.CLASS_WIDE:
        return views.is_descendant(actual, expected, context)
    return expected is UNKNOWN_TYPE or actual is UNKNOWN_TYPE or views.get_specific_type(actual) is expected


def _converts_implicitly(expected: Type, actual: Type, context: LookupContext) -> bool:
    target = views.get_structure(expected, context)
    source = views.get_structure(actual, context)
    if target.type_kind != source.type_kind:
        return target.type_kind == TypeKind.UNKNOWN or source.type_kind == TypeKind.UNKNOWN
    if target.type_kind == TypeKind.ACCESS_SUBPROGRAM:
        # GNAT also converts an anonymous access-to-subprogram type implicitly to a named one.
        return profiles.are_type_conformant(profiles.get_profile(source), profiles.get_profile(target), 0, True)
    if target.type_kind != TypeKind.ACCESS:
        return False
    if _covers_designated_type(views.get_referenced_type(target), views.get_referenced_type(source), context):
        return True
    return not expected.is_anonymous and _covers_designated_type(
        views.get_referenced_type(source), views.get_referenced_type(target), context
    )


def is_one_dimensional_array(structure: Type) -> bool:
    """Return whether `structure`, a result of `views.get_structure`, is a one-dimensional array type."""
    return structure.type_kind == TypeKind.ARRAY and views.count_dimensions(structure) == 1


def is_string_type(structure: Type, context: LookupContext) -> bool:
    return is_one_dimensional_array(structure) and views.is_character(views.get_referenced_type(structure), context)


def can_concatenate_to(array_type: Type, operands: list[Type], context: LookupContext) -> bool:
    structure = views.get_structure(array_type, context)
    if not is_one_dimensional_array(structure):
        return False
    for operand in operands:
        if not covers_type(array_type, operand, context) and not covers_type(
            views.get_referenced_type(structure), operand, context
        ):
            return False
    return True


def infer_concatenation_type(subtype: Type, context: LookupContext) -> Type:
    """Return the array type that an operand determines if `subtype` is a concatenation; otherwise `subtype`."""
    if subtype.type_kind == TypeKind.CONCATENATION:
        operands = subtype.operands or []
        for operand in operands:
            candidate = infer_concatenation_type(operand, context)
            if not type_kinds.is_placeholder(candidate.type_kind) and can_concatenate_to(candidate, operands, context):
                return candidate
    return subtype


def find_common_type(left: Type, right: Type, context: LookupContext) -> Type | None:
    """Return the type that operands of the types `left` and `right` both have or resolve to, or None."""
    left = infer_concatenation_type(left, context)
    right = infer_concatenation_type(right, context)
    if _get_generality_rank(left) > _get_generality_rank(right):
        left, right = right, left
    if (
        type_kinds.is_placeholder(left.type_kind)
        and left.type_kind != TypeKind.UNKNOWN
        and right.type_kind != TypeKind.UNKNOWN
    ):
        if right.type_kind == TypeKind.NULL:
            left, right = right, left
        are_compatible = left.type_kind == right.type_kind or (_is_array_like(left) and _is_array_like(right))
        return (
            left if are_compatible or (left.type_kind == TypeKind.NULL and covers_type(left, right, context)) else None
        )
    if covers_type(left, right, context):
        return left
    return (
        right
        if _get_generality_rank(left) == _get_generality_rank(right) and covers_type(right, left, context)
        else None
    )


def _is_array_like(placeholder: Type) -> bool:
    return (
        placeholder.type_kind == TypeKind.AGGREGATE
        or placeholder.type_kind == TypeKind.STRING
        or placeholder.type_kind == TypeKind.CONCATENATION
    )


def _get_generality_rank(subtype: Type) -> int:
    if subtype.type_kind == TypeKind.UNKNOWN:
        return 3
    if type_kinds.is_placeholder(subtype.type_kind):
        return 4
    if type_kinds.is_universal(subtype.type_kind):
        return 1 if subtype.type_kind == TypeKind.UNIVERSAL_FIXED else 2
    return 0
