"""The kinds of entities."""

from enum import Enum, auto


class EntityKind(Enum):
    OBJECT = auto()
    PARAMETER = auto()
    COMPONENT = auto()
    DISCRIMINANT = auto()
    LOOP_PARAMETER = auto()  # Includes entry indexes.
    NUMBER = auto()
    EXCEPTION = auto()
    LABEL = auto()
    STATEMENT = auto()  # A named loop or block.
    STATE = auto()
    ASSERTION_LEVEL = auto()
    TYPE = auto()
    PACKAGE = auto()
    GENERIC_PACKAGE = auto()
    GENERIC_SUBPROGRAM = auto()
    BODY = auto()  # A completion that no name denotes: of a package, task, protected unit, entry or generic.
    SUBPROGRAM = auto()
    ENTRY = auto()
    LITERAL = auto()
