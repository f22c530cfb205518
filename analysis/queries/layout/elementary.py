"""The layouts of scalar and access subtypes."""

from adalyze.analysis.core.static.subtypes import compute_size, round_to_machine_size
from adalyze.analysis.queries.aspect_items import iter_entity_items
from adalyze.analysis.queries.layout.model import Layout, round_up
from adalyze.analysis.queries.layout.representation import (
    FULL_ACCESS_ASPECTS,
    Representation,
    create_layout_error,
    evaluate_item,
)
from adalyze.analysis.queries.layout.target import TargetParameters
from adalyze.analysis.queries.model import Type, TypeKind
from adalyze.analysis.queries.static import is_base_subtype
from adalyze.analysis.queries.type_classes import is_definite
from adalyze.analysis.queries.types import (
    get_attribute_subtype,
    get_referenced_type,
    get_structure,
    get_type_kind,
    is_declared_in_standard,
)
from adalyze.syntax.kinds import NodeKind


def compute_scalar_layout(representation: Representation, target: TargetParameters) -> Layout:
    subtype = representation.subtype
    size = compute_size(subtype)
    specified_size = _evaluate_specified_object_size(representation)
    object_size = specified_size or _compute_default_object_size(representation, target)
    if not size <= object_size <= max(target.long_long_long_size, 128):
        raise create_layout_error(subtype, f"its size {size} does not fit a machine scalar of {object_size} bits")
    alignment = representation.evaluate_alignment() or target.get_scalar_alignment(object_size)
    is_size_fixed = specified_size or len(representation.views) > 1 or get_type_kind(subtype, None) == TypeKind.FLOAT
    if alignment > object_size and is_size_fixed:
        raise create_layout_error(subtype, "its alignment exceeds its size")
    is_strict = representation.is_enabled(*FULL_ACCESS_ASPECTS)
    return Layout(size, round_up(object_size, alignment), alignment, is_strictly_aligned=is_strict)


def _evaluate_specified_object_size(representation: Representation) -> int | None:
    """Return the object size that the nearest Object_Size or Size implies. A constraint does not change it."""
    for view in representation.views:
        for aspect in ("object_size", "size") if view.decl.is_present else ():
            for item in iter_entity_items(view, aspect, True):
                size = evaluate_item(item, aspect)
                is_float = get_type_kind(view, None) == TypeKind.FLOAT
                return size if is_float or aspect == "object_size" else round_to_machine_size(size)
    return None


def _compute_default_object_size(representation: Representation, target: TargetParameters) -> int:
    root = get_structure(representation.subtype, None)
    uses_base = root.type_kind == TypeKind.SIGNED or is_base_subtype(representation.definition_view)
    size = compute_size((get_attribute_subtype(root, "base") if uses_base else None) or root)
    if root.type_kind == TypeKind.FLOAT:
        return size
    if root.type_kind == TypeKind.ENUMERATION and representation.has_foreign_convention() and not target.short_enums:
        if not is_declared_in_standard(root):
            size = max(size, target.int_size)
    return round_to_machine_size(size)


def compute_access_layout(representation: Representation, target: TargetParameters) -> Layout:
    """Return the layout of an access subtype: one address, or two for bounds or a protected object."""
    root = get_structure(representation.subtype, None)
    if root.type_kind == TypeKind.ACCESS_SUBPROGRAM:
        is_fat = root.definition.f_has_protected.kind == NodeKind.PROTECTED_PRESENT
    else:
        is_fat = _designates_unconstrained_array(root)
    size = target.pointer_size * (2 if is_fat else 1)
    specified_size = representation.evaluate_aspect("size") or representation.evaluate_aspect("object_size") or size
    if specified_size not in (size, target.pointer_size):
        raise create_layout_error(root, f"its size {specified_size} is not that of an address")
    if specified_size > target.pointer_size and target.strict_alignment:
        raise create_layout_error(root, "the alignment of a fat pointer on a strict alignment target is not supported")
    alignment = representation.evaluate_alignment() or target.get_scalar_alignment(target.pointer_size)
    if alignment > specified_size:
        raise create_layout_error(root, "its alignment exceeds its size")
    is_strict = representation.is_enabled(*FULL_ACCESS_ASPECTS)
    return Layout(specified_size, specified_size, alignment, is_strictly_aligned=is_strict)


def _designates_unconstrained_array(access_type: Type) -> bool:
    designated = get_referenced_type(access_type)
    type_kind = get_type_kind(designated, None)
    # GNAT uses a thin pointer for an incomplete type that is completed in the package body.
    if type_kind in (TypeKind.UNKNOWN, TypeKind.PRIVATE):
        raise create_layout_error(access_type, "its designated type is generic or does not resolve")
    return (
        type_kind == TypeKind.ARRAY
        and not access_type.definition.f_subtype_indication.f_constraint.is_present
        and not is_definite(designated, None)
    )
