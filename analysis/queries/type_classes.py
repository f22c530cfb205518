"""The classes of types that `TypeKind` does not determine (RM 3.2). `queries.types` has `is_tagged` and `is_limited`.

Each predicate uses the views that are visible in `lookup_context`; the full views if it is None.
"""

from adalyze.analysis.queries.derivation import get_actual_type
from adalyze.analysis.queries.model import NULL_SCOPE, LookupContext, Type, TypeKind
from adalyze.analysis.queries.types import (
    find_component_list,
    get_base_type,
    get_derivation_chain,
    get_referenced_type,
    get_specific_type,
    get_structure,
    get_visible_view,
)
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind


def get_declaration_context(subtype: Type) -> LookupContext | None:
    """Return the lookup context directly after the declaration of `subtype`; None if it has no declaration."""
    subtype = get_specific_type(subtype) if subtype.type_kind == TypeKind.CLASS_WIDE else subtype
    if subtype.scope is NULL_SCOPE or not subtype.decl.is_present:
        return None
    return LookupContext(subtype.scope, subtype.decl.last)


def is_private_view(view: Type) -> bool:
    """Return whether `view` is declared by a private type or a private extension (RM 7.3)."""
    return (
        view.type_kind == TypeKind.PRIVATE
        or view.definition.get_field(fields.HAS_WITH_PRIVATE).kind == NodeKind.WITH_PRIVATE_PRESENT
    )


def is_definite(subtype: Type, lookup_context: LookupContext | None) -> bool:
    """Return whether `subtype` is definite in `lookup_context` (RM 3.3(23))."""
    get_derivation_chain(subtype, None)  # Raises if the declarations form a cycle.
    while True:
        subtype = get_actual_type(subtype)
        if subtype.type_kind == TypeKind.CLASS_WIDE:
            return False
        if subtype.type_kind != TypeKind.SUBTYPE:
            subtype = get_visible_view(subtype, lookup_context)
        discriminant_part = subtype.decl.get_field(fields.DISCRIMINANTS)
        if discriminant_part.is_present:
            specs = discriminant_part.get_field(fields.DISCR_SPECS).children
            return bool(specs) and all(spec.f_default_expr.is_present for spec in specs)
        if subtype.type_kind not in (TypeKind.SUBTYPE, TypeKind.DERIVED):
            return subtype.definition.get_field(fields.INDICES).kind != NodeKind.UNCONSTRAINED_ARRAY_INDICES
        if (
            subtype.decl.f_subtype if subtype.type_kind == TypeKind.SUBTYPE else subtype.definition.f_subtype_indication
        ).f_constraint.is_present:
            return True
        subtype = get_referenced_type(subtype)


def is_class_wide(subtype: Type) -> bool:
    """Return whether `subtype` is `T'Class` or a subtype of it."""
    return get_base_type(subtype).type_kind == TypeKind.CLASS_WIDE


def is_private(subtype: Type, lookup_context: LookupContext | None) -> bool:
    """Return whether `subtype` is of a private type or a private extension."""
    view = get_visible_view(get_specific_type(subtype), lookup_context)
    return subtype.type_kind != TypeKind.INCOMPLETE and is_private_view(view)


def is_record(subtype: Type, lookup_context: LookupContext | None) -> bool:
    """Return whether `subtype` is of a record type or a record extension. A private extension is neither."""
    for ancestor in get_derivation_chain(subtype, lookup_context):
        if find_component_list(ancestor).is_present or is_private_view(ancestor):
            return not is_private_view(ancestor)
    return False


def is_interface(subtype: Type, lookup_context: LookupContext | None) -> bool:
    """Return whether `subtype` is of an interface type or of its class. A type that implements one is not."""
    return get_visible_view(get_specific_type(subtype), lookup_context).type_kind == TypeKind.INTERFACE


def is_abstract(subtype: Type, lookup_context: LookupContext | None) -> bool:
    """Return whether `subtype` is of an abstract type (RM 3.9.3). A class-wide type is never abstract."""
    view = get_visible_view(subtype, lookup_context)
    is_declared_abstract = view.definition.get_field(fields.HAS_ABSTRACT).kind == NodeKind.ABSTRACT_PRESENT
    return view.type_kind == TypeKind.INTERFACE or (is_declared_abstract and view.type_kind != TypeKind.CLASS_WIDE)


def is_access_to_constant(subtype: Type) -> bool:
    """Return whether the full view of `subtype` is an access-to-constant type (RM 3.10(10))."""
    return get_structure(subtype, None).definition.get_field(fields.HAS_CONSTANT).kind == NodeKind.CONSTANT_PRESENT
