"""Types without a declaration: the universal types, and the placeholder types of overload resolution."""

from typing import Final

from adalyze.analysis.core.model.entities import Type
from adalyze.analysis.core.model.regions import NULL_SCOPE
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.syntax.node import NULL_NODE


def create_placeholder_type(type_kind: TypeKind, symbol: str = "", referenced_type: Type | None = None) -> Type:
    placeholder = Type(type_kind, NULL_NODE, NULL_NODE, NULL_SCOPE, 0)
    placeholder.symbol = symbol
    placeholder.referenced_type = referenced_type
    placeholder.base = placeholder.structure = placeholder
    return placeholder


UNIVERSAL_INTEGER: Final = create_placeholder_type(TypeKind.UNIVERSAL_INTEGER, "universal_integer")
UNIVERSAL_REAL: Final = create_placeholder_type(TypeKind.UNIVERSAL_REAL, "universal_real")
UNIVERSAL_FIXED: Final = create_placeholder_type(TypeKind.UNIVERSAL_FIXED, "universal_fixed")
UNIVERSAL_ACCESS: Final = create_placeholder_type(TypeKind.NULL, "universal_access")
AGGREGATE_PLACEHOLDER: Final = create_placeholder_type(TypeKind.AGGREGATE, "an aggregate")
BRACKET_AGGREGATE_PLACEHOLDER: Final = create_placeholder_type(TypeKind.AGGREGATE, "an aggregate in brackets")
STRING_PLACEHOLDER: Final = create_placeholder_type(TypeKind.STRING, "a string literal")
CHARACTER_PLACEHOLDER: Final = create_placeholder_type(TypeKind.CHARACTER, "a character literal")
RAISE_EXPRESSION: Final = create_placeholder_type(TypeKind.RAISE, "a raise expression")
ANY_TYPE: Final = create_placeholder_type(TypeKind.ANY, "any type")
ANY_BOOLEAN: Final = create_placeholder_type(TypeKind.ANY_BOOLEAN, "a boolean type")
ANY_DISCRETE: Final = create_placeholder_type(TypeKind.ANY_DISCRETE, "a discrete type")
ANY_NUMERIC: Final = create_placeholder_type(TypeKind.ANY_NUMERIC, "a numeric type")
ANY_REAL: Final = create_placeholder_type(TypeKind.ANY_REAL, "a real type")
PROCEDURE_CALL: Final = create_placeholder_type(TypeKind.PROCEDURE_CALL, "a procedure call")
NO_VALUE: Final = create_placeholder_type(TypeKind.NO_VALUE, "no value")
UNKNOWN_TYPE: Final = create_placeholder_type(TypeKind.UNKNOWN, "an unknown type")
