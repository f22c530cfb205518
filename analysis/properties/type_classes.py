"""Predicates for the classes of types (RM 3.2).

Without an `origin`, a declaration's own view is used: a private type is not a record, and its full view is.
"""

from adalyze.analysis.properties import adapters
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries.model import LookupContext, Type, TypeKind, type_kinds
from adalyze.analysis.queries.type_classes import (
    get_declaration_context,
    is_abstract,
    is_class_wide,
    is_definite,
    is_interface,
    is_private,
    is_record,
)
from adalyze.analysis.queries.types import (
    get_type_kind,
    get_visible_view,
    is_character,
    is_limited,
    is_tagged,
)
from adalyze.syntax import nodes as N
from adalyze.syntax.ada_node import AdaNode


def get_type_and_context(decl: N.BaseTypeDecl, origin: AdaNode | None) -> tuple[Type, LookupContext | None]:
    """Return the type of `decl` and a lookup context for `origin` in which at least the view `decl` is visible."""
    subtype = adapters.get_declared_type(decl)
    lookup_context = adapters.get_origin_context(origin)
    if lookup_context is None or (
        subtype.type_kind != TypeKind.SUBTYPE and subtype.position > get_visible_view(subtype, lookup_context).position
    ):
        lookup_context = get_declaration_context(subtype)
    return subtype, lookup_context


def _get_type_kind(decl: N.BaseTypeDecl, origin: AdaNode | None) -> TypeKind:
    return get_type_kind(*get_type_and_context(decl, origin))


@node_method("p_is_scalar_type")
def is_scalar_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is a discrete or real type. A private type is one only from an `origin` that sees its full view."""
    return type_kinds.is_scalar(_get_type_kind(decl, origin))


@node_method("p_is_discrete_type")
def is_discrete_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is an integer, enumeration or formal discrete type, as seen from `origin`."""
    return type_kinds.is_discrete(_get_type_kind(decl, origin))


@node_method("p_is_int_type")
def is_int_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is a signed or modular integer type, as seen from `origin`."""
    return type_kinds.is_integer(_get_type_kind(decl, origin))


@node_method("p_is_enum_type")
def is_enum_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is an enumeration type, as seen from `origin`. Boolean and the character types are."""
    return _get_type_kind(decl, origin) == TypeKind.ENUMERATION


@node_method("p_is_char_type")
def is_char_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is an enumeration type with a character literal, as seen from `origin`."""
    return is_enum_type(decl, origin) and is_character(*get_type_and_context(decl, origin))


@node_method("p_is_real_type")
def is_real_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is a floating or fixed point type, as seen from `origin`."""
    return type_kinds.is_real(_get_type_kind(decl, origin))


@node_method("p_is_float_type")
def is_float_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is a floating point type, as seen from `origin`."""
    return _get_type_kind(decl, origin) in (TypeKind.FLOAT, TypeKind.UNIVERSAL_REAL)


@node_method("p_is_fixed_point")
def is_fixed_point(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is an ordinary or decimal fixed point type, as seen from `origin`."""
    return type_kinds.is_fixed(_get_type_kind(decl, origin))


@node_method("p_is_access_type")
def is_access_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is an access type, to objects or to subprograms, as seen from `origin`."""
    return _get_type_kind(decl, origin) in (TypeKind.ACCESS, TypeKind.ACCESS_SUBPROGRAM, TypeKind.NULL)


@node_method("p_is_array_type")
def is_array_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is an array type, as seen from `origin`."""
    return _get_type_kind(decl, origin) == TypeKind.ARRAY


@node_method("p_is_record_type")
def is_record_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is a record type or a record extension, as seen from `origin`. A private extension is not."""
    return is_record(*get_type_and_context(decl, origin))


@node_method("p_is_tagged_type")
def is_tagged_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is a tagged type, an interface or a class-wide type, as seen from `origin`."""
    return is_tagged(*get_type_and_context(decl, origin))


@node_method("p_is_interface_type")
def is_interface_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is an interface type, or a subtype of one. A type that implements one is not."""
    return is_interface(*get_type_and_context(decl, origin))


@node_property("p_is_abstract_type")
def is_abstract_type(decl: N.BaseTypeDecl) -> bool:
    """Whether this type is declared abstract, or is an interface. A class-wide type is never abstract."""
    return is_abstract(*get_type_and_context(decl, None))


@node_property("p_is_private")
def is_private_type(decl: N.BaseTypeDecl) -> bool:
    """Whether this is a private type, a private extension, or a subtype of one. A full view is not."""
    return is_private(*get_type_and_context(decl, None))


@node_property("p_is_limited_type")
def is_limited_type(decl: N.BaseTypeDecl) -> bool:
    """Whether this view of the type is limited, by its declaration, its parent or a component (RM 7.5)."""
    subtype, lookup_context = get_type_and_context(decl, None)
    return is_limited(subtype, lookup_context)


@node_method("p_is_definite_subtype")
def is_definite_subtype(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether an object of this subtype can be declared with neither a constraint nor an initial value (RM 3.3)."""
    return is_definite(*get_type_and_context(decl, origin))


@node_method("p_is_numeric_type")
def is_numeric_type(decl: N.BaseTypeDecl, origin: AdaNode | None = None) -> bool:
    """Whether this is an integer or real type, as seen from `origin`."""
    return type_kinds.is_numeric(_get_type_kind(decl, origin))


@node_property("p_is_classwide")
def is_class_wide_type(decl: N.BaseTypeDecl) -> bool:
    """Whether this is `T'Class`, or a subtype of it."""
    return is_class_wide(adapters.get_declared_type(decl))
