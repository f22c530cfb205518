"""The kinds of types, and the classes of RM 3.2 that they form."""

from enum import Enum, auto


class TypeKind(Enum):
    ENUMERATION = auto()
    FORMAL_DISCRETE = auto()
    SIGNED = auto()
    MODULAR = auto()
    UNIVERSAL_INTEGER = auto()
    UNIVERSAL_REAL = auto()
    FLOAT = auto()
    FIXED = auto()
    DECIMAL = auto()
    UNIVERSAL_FIXED = auto()
    ACCESS = auto()
    ACCESS_SUBPROGRAM = auto()
    ARRAY = auto()
    RECORD = auto()
    INTERFACE = auto()
    TASK = auto()
    PROTECTED = auto()
    PRIVATE = auto()
    INCOMPLETE = auto()

    # Kinds whose class is that of another type.
    DERIVED = auto()
    SUBTYPE = auto()
    CLASS_WIDE = auto()

    # Placeholders for the type of an expression whose context determines it.
    NULL = auto()
    ALLOCATOR = auto()
    OBJECT_ACCESS = auto()
    SUBPROGRAM_ACCESS = auto()
    AGGREGATE = auto()
    STRING = auto()
    CHARACTER = auto()
    CONCATENATION = auto()
    RAISE = auto()

    # Expected types that name a class, as in "any boolean type".
    ANY = auto()
    ANY_BOOLEAN = auto()
    ANY_DISCRETE = auto()
    ANY_NUMERIC = auto()
    ANY_REAL = auto()

    PROCEDURE_CALL = auto()
    NO_VALUE = auto()
    # The error type. It matches every type, so that one error produces one diagnostic.
    UNKNOWN = auto()


def is_integer(kind: TypeKind) -> bool:
    return kind == TypeKind.SIGNED or kind == TypeKind.MODULAR or kind == TypeKind.UNIVERSAL_INTEGER


def is_discrete(kind: TypeKind) -> bool:
    return kind == TypeKind.ENUMERATION or is_integer(kind) or kind == TypeKind.FORMAL_DISCRETE


def is_fixed(kind: TypeKind) -> bool:
    return kind == TypeKind.FIXED or kind == TypeKind.DECIMAL or kind == TypeKind.UNIVERSAL_FIXED


def is_real(kind: TypeKind) -> bool:
    return kind == TypeKind.FLOAT or kind == TypeKind.UNIVERSAL_REAL or is_fixed(kind)


def is_numeric(kind: TypeKind) -> bool:
    return is_integer(kind) or is_real(kind)


def is_scalar(kind: TypeKind) -> bool:
    return is_discrete(kind) or is_real(kind)


def is_access(kind: TypeKind) -> bool:
    return kind == TypeKind.ACCESS or kind == TypeKind.ACCESS_SUBPROGRAM


def is_elementary(kind: TypeKind) -> bool:
    return is_scalar(kind) or is_access(kind)


def is_universal(kind: TypeKind) -> bool:
    return kind == TypeKind.UNIVERSAL_INTEGER or kind == TypeKind.UNIVERSAL_REAL or kind == TypeKind.UNIVERSAL_FIXED


def is_record_or_concurrent(kind: TypeKind) -> bool:
    return kind == TypeKind.RECORD or kind == TypeKind.INTERFACE or kind == TypeKind.TASK or kind == TypeKind.PROTECTED


def may_have_discriminants(kind: TypeKind) -> bool:
    return is_record_or_concurrent(kind) or kind == TypeKind.PRIVATE


def is_access_placeholder(kind: TypeKind) -> bool:
    """Whether `kind` is that of `null`, an allocator or an access attribute."""
    return (
        kind == TypeKind.NULL
        or kind == TypeKind.ALLOCATOR
        or kind == TypeKind.OBJECT_ACCESS
        or kind == TypeKind.SUBPROGRAM_ACCESS
    )


def is_context_dependent(kind: TypeKind) -> bool:
    """Whether `kind` is that of an expression whose context determines its type."""
    return (
        is_access_placeholder(kind)
        or kind == TypeKind.AGGREGATE
        or kind == TypeKind.STRING
        or kind == TypeKind.CHARACTER
        or kind == TypeKind.CONCATENATION
        or kind == TypeKind.RAISE
    )


def is_expected_class(kind: TypeKind) -> bool:
    """Whether `kind` represents any type of a class, as in "any boolean type"."""
    return (
        kind == TypeKind.ANY_BOOLEAN
        or kind == TypeKind.ANY_DISCRETE
        or kind == TypeKind.ANY_NUMERIC
        or kind == TypeKind.ANY_REAL
    )


def is_typeless(kind: TypeKind) -> bool:
    """Whether `kind` marks a construct that has no type, or whose type is unknown."""
    return kind == TypeKind.PROCEDURE_CALL or kind == TypeKind.NO_VALUE or kind == TypeKind.UNKNOWN


def is_placeholder(kind: TypeKind) -> bool:
    return is_context_dependent(kind) or kind == TypeKind.ANY or is_expected_class(kind) or is_typeless(kind)
