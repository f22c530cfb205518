"""Relations between types: subtypes, parents, class-wide types, and component, index and designated types."""

from typing import cast

from adalyze.analysis.properties import adapters, type_classes
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries import types as types_queries
from adalyze.analysis.queries.derivation import (
    find_derived_type_views,
    get_actual_type,
    is_visibly_derived,
    skip_incomplete_view,
)
from adalyze.analysis.queries.model import UNKNOWN_TYPE, LookupContext, Type, TypeKind, type_kinds
from adalyze.analysis.queries.subprograms import get_profile, get_result_type
from adalyze.analysis.queries.type_classes import get_declaration_context, is_class_wide, is_definite
from adalyze.analysis.queries.types import (
    covers_type,
    find_designated_subtype,
    find_reference_discriminant,
    get_base_type,
    get_class_wide_type,
    get_dereferenced_type,
    get_index_types,
    get_nominal_subtype,
    get_parent_types,
    get_referenced_type,
    get_structure,
    get_type_kind,
    get_visible_view,
    is_tagged,
)
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields, nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap


def find_visible_type_decl(
    subtype: Type, lookup_context: LookupContext | None, context_node: AdaNode
) -> N.BaseTypeDecl | None:
    """Return the declaration of `subtype`. For a type, return the view that is visible in `lookup_context`."""
    subtype = get_actual_type(subtype)
    is_view = subtype.type_kind not in (TypeKind.SUBTYPE, TypeKind.CLASS_WIDE) and not subtype.is_anonymous
    return adapters.to_type_decl(get_visible_view(subtype, lookup_context) if is_view else subtype, context_node)


@node_method("p_get_type")
def get_type(decl: N.BaseSubtypeDecl, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """The type or subtype that this subtype's declaration names, in the view that is visible from `origin`."""
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    return find_visible_type_decl(get_referenced_type(subtype), lookup_context, decl)


@node_method("p_base_subtype")
def get_base_subtype(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """For a subtype, the type declaration at the end of its chain of subtypes. For a type, the type itself."""
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    return (
        find_visible_type_decl(get_base_type(subtype), lookup_context, decl)
        if subtype.type_kind == TypeKind.SUBTYPE
        else decl
    )


@node_method("p_canonical_type")
def get_canonical_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """The first declaration of the type. It is the same node for all its subtypes and views."""
    return adapters.to_type_decl(get_base_type(adapters.get_declared_type(decl)), decl)


@node_property("p_specific_type")
def get_specific_type(decl: N.BaseTypeDecl) -> N.BaseTypeDecl | None:
    """`T` for `T'Class` and its subtypes. For any other type, the type itself."""
    subtype = adapters.get_declared_type(decl)
    if get_base_type(subtype).type_kind != TypeKind.CLASS_WIDE:
        return decl
    return adapters.to_type_decl(skip_incomplete_view(types_queries.get_specific_type(subtype)), decl)


@node_property("p_classwide_type")
def find_classwide_type(decl: N.BaseTypeDecl) -> N.ClasswideTypeDecl | None:
    """`T'Class` for a tagged type `T`; otherwise None."""
    subtype, lookup_context = type_classes.get_type_and_context(decl, None)
    class_wide_decl = (
        adapters.to_type_decl(get_class_wide_type(subtype), decl) if is_tagged(subtype, lookup_context) else None
    )
    return class_wide_decl if isinstance(class_wide_decl, N.ClasswideTypeDecl) else None


def _get_visible_view(decl: N.BaseTypeDecl, origin: AdaNode | None) -> tuple[Type, LookupContext | None]:
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    return get_visible_view(types_queries.get_specific_type(subtype), lookup_context), lookup_context


@node_method("p_base_type")
def find_base_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """The parent subtype of a derived type, also through a subtype of it. None for a type that is not derived."""
    view, lookup_context = _get_visible_view(decl, origin)
    if view.type_kind != TypeKind.DERIVED or (origin is None and isinstance(decl, N.IncompleteTypeDecl)):
        return None
    parent = get_referenced_type(view)
    return (
        None if get_base_type(parent) is get_base_type(view) else find_visible_type_decl(parent, lookup_context, decl)
    )


@node_method("p_base_types")
def get_base_types(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> list[N.BaseTypeDecl]:
    """The parent, then the interfaces that the declaration lists."""
    view, lookup_context = _get_visible_view(decl, origin)
    return [node for parent in get_parent_types(view) if (node := find_visible_type_decl(parent, lookup_context, decl))]


@node_method("p_root_type")
def get_root_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """The ultimate ancestor in the chain of parents that is visible from `origin`. Progenitors are ignored."""
    return adapters.to_type_decl(get_structure(*type_classes.get_type_and_context(decl, origin)), decl)


@node_method("p_is_derived_type")
def is_derived_type(decl: N.BaseTypeDecl, other_type: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this type is `other_type` or descends from it. With `origin`, only the views visible there are used.

    A class-wide type derives only from class-wide types.
    """
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    ancestor = adapters.get_declared_type(other_type)
    if is_class_wide(subtype) and not is_class_wide(ancestor):
        return False
    return is_visibly_derived(subtype, ancestor, None if origin is None else lookup_context)


@node_method("p_matching_type")
def is_matching_type(decl: N.BaseTypeDecl, expected_type: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether a value of this type is acceptable where `expected_type` is expected (RM 8.6)."""
    actual, expected = adapters.get_declared_type(decl), adapters.get_declared_type(expected_type)
    if UNKNOWN_TYPE in (get_base_type(actual), get_base_type(expected)):
        raise PropertyEvaluationError("this type or expected_type does not resolve")
    lookup_context = (
        adapters.get_origin_context(origin)
        or get_declaration_context(expected)
        or adapters.get_node_lookup_context(decl)
    )
    return covers_type(expected, actual, lookup_context)


def _collect_derived_types(decl: N.BaseTypeDecl, root: AdaNode) -> list[N.TypeDecl]:
    views = find_derived_type_views(adapters.get_declared_type(decl), unwrap(root), adapters.get_node_tables(root))
    return [cast("N.TypeDecl", wrap(view.decl, get_rebindings(root))) for view in views]


@node_method("p_find_derived_types")
def find_derived_types(
    decl: N.BaseTypeDecl, root: AdaNode, origin: AdaNode | None, imprecise_fallback: bool = False
) -> list[N.TypeDecl]:
    """The type declarations at or below `root` that descend from this type, directly or not, in source order."""
    return [] if root.is_synthetic else _collect_derived_types(decl, root)


@node_method("p_find_all_derived_types")
def find_all_derived_types(
    decl: N.BaseTypeDecl, units: list[AnalysisUnit], imprecise_fallback: bool = False
) -> list[N.TypeDecl]:
    """The type declarations in `units` that descend from this type. Both views of a private extension are included."""
    return [
        derived_type
        for root in adapters.get_search_roots(units, decl)
        for derived_type in _collect_derived_types(decl, root)
    ]


@node_method("p_accessed_type")
def find_accessed_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """The subtype that an access type designates, or that a type with Implicit_Dereference refers to."""
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    discriminant = (
        None if type_kinds.is_access(get_type_kind(subtype, lookup_context)) else find_reference_discriminant(subtype)
    )
    designated = find_designated_subtype(
        subtype if discriminant is None else get_nominal_subtype(discriminant), lookup_context
    )
    return None if designated is None else find_visible_type_decl(designated, lookup_context, decl)


@node_method("p_comp_type")
def find_component_type(
    decl: N.BaseTypeDecl, is_subscript: bool = False, origin: AdaNode | None = None
) -> N.BaseTypeDecl | None:
    """The component subtype of an array type, or the result subtype of an access-to-function type.

    With `is_subscript`, an access to an array is implicitly dereferenced.
    """
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    root = get_structure(get_dereferenced_type(subtype, lookup_context) if is_subscript else subtype, lookup_context)
    if root.type_kind == TypeKind.ACCESS_SUBPROGRAM:
        return find_visible_type_decl(get_result_type(get_profile(root)), lookup_context, decl)
    return (
        find_visible_type_decl(get_referenced_type(root), lookup_context, decl)
        if root.type_kind == TypeKind.ARRAY
        else None
    )


@node_method("p_index_type")
def find_index_type(decl: N.BaseTypeDecl, dim: int, origin: AdaNode | None = None) -> N.BaseTypeDecl | None:
    """The index subtype of an array, or of an access to one, for the zero-based dimension `dim`, or None."""
    subtype, lookup_context = type_classes.get_type_and_context(decl, origin)
    root = get_structure(get_dereferenced_type(subtype, lookup_context), lookup_context)
    indexes = get_index_types(root) if root.type_kind == TypeKind.ARRAY else []
    return find_visible_type_decl(indexes[dim], lookup_context, decl) if 0 <= dim < len(indexes) else None


def resolve_type_expr(expr: N.TypeExpr) -> Type:
    entity = adapters.find_entity(expr) if expr.is_synthetic else adapters.resolve_indicated_type(expr)
    return entity if isinstance(entity, Type) else UNKNOWN_TYPE


@node_property("p_type_name")
def find_type_name(expr: N.TypeExpr) -> N.Name | None:
    """The subtype mark; None for an anonymous type."""
    return expr.f_name if isinstance(expr, N.SubtypeIndication) else None


@node_property("p_designated_type_decl")
def find_designated_type_decl(expr: N.TypeExpr) -> N.BaseTypeDecl | None:
    """The type or subtype that this names or defines, in the view that is visible here. None if it does not resolve."""
    return adapters.to_type_decl(resolve_type_expr(expr), expr)


@node_method("p_designated_type_decl_from")
def find_designated_type_decl_from(expr: N.TypeExpr, origin_node: AdaNode | None) -> N.BaseTypeDecl | None:
    """Like `p_designated_type_decl`, in the view that is visible from `origin_node`."""
    if origin_node is None:
        return find_designated_type_decl(expr)
    return find_visible_type_decl(resolve_type_expr(expr), adapters.get_node_lookup_context(origin_node), expr)


@node_property("p_is_definite_subtype")
def is_definite_subtype(expr: N.TypeExpr) -> bool:
    """Whether this has a constraint, or names a subtype that needs none (RM 3.3)."""
    return unwrap(expr).get_field(fields.CONSTRAINT).is_present or is_definite(
        resolve_type_expr(expr), adapters.get_node_lookup_context(expr)
    )
