"""Interpretations of names and expressions (RM 8.6), and semantic diagnostics."""

from enum import Enum, auto
from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.placeholder_types import NO_VALUE, UNKNOWN_TYPE
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.model.interpretation_table import InterpretationTable


class InterpretationKind(Enum):
    VALUE = auto()  # An object, component, number, literal, aggregate...
    NAME = auto()  # A package, generic, exception, label or state; a parameter or component as a selector.
    TYPE_MARK = auto()  # Also has a type where it can denote the current instance (RM 8.6(17)).
    CALLABLE = auto()  # Has a type where it can be a call without arguments.
    PREFIXED = auto()  # As CALLABLE, for a prefixed view, whose first parameter is the prefix (RM 4.1.3(9.2)).
    FAMILY = auto()  # One entry of a family; callable.
    CALL = auto()  # A call with arguments, or of an explicitly declared operator.
    INDIRECT_CALL = auto()
    INDEX = auto()
    SLICE = auto()
    CONVERSION = auto()
    USER_INDEX = auto()  # RM 4.1.6
    DEREFERENCE = auto()
    OPERATOR = auto()  # A call of a predefined operator.
    OPERATOR_NAME = auto()  # An operator symbol, interpreted as the name of a predefined operator.
    RANGE = auto()
    ATTRIBUTE = auto()
    FAILED = auto()


@final
@mypyc_attr(free_list_len=1)
class Interpretation:
    def __init__(
        self,
        node: Node,
        kind: InterpretationKind,
        type: Type,
        entity: Entity | None = None,
        prefix: Interpretation | None = None,
    ) -> None:
        self.node = node
        self.kind = kind
        self.type = type
        self.entity = entity  # The denoted or called entity.
        self._prefix = prefix
        self.expected: Type | None = None
        # The operand types of a predefined operator. `left` is also the type that is indexed or dereferenced.
        self.left: Type | None = None
        self.right: Type | None = None
        # An operation on literals can have any numeric type except these, which declare the operator abstract.
        self.excluded: list[Type] | None = None
        self.through_reference = False  # Whether `type` results from Implicit_Dereference (RM 4.1.5).
        # The entities that a name in a pragma denotes, or the candidates of a FAILED name.
        self.candidates: list[Entity] | None = None
        # Set once the interpretation has a compact record: its table, its offset, and the offset of its prefix.
        self.table: InterpretationTable | None = None
        self.record: i64 = 0
        self.prefix_record: i64 = 0

    @property
    def prefix(self) -> Interpretation | None:
        if self.prefix_record != 0 and self.table is not None:
            self._prefix = self.table.load_record(self.prefix_record, self.node)
            self.prefix_record = 0
        return self._prefix

    @prefix.setter
    def prefix(self, prefix: Interpretation | None) -> None:
        self._prefix = prefix

    @property
    def is_value(self) -> bool:
        """Whether this is a value or a procedure call. A resolved callable name is a value only if it is called."""
        return self.type is not NO_VALUE and self.kind != InterpretationKind.RANGE

    @property
    def denotes_entity(self) -> bool:
        """Whether the node is a value, or a direct or expanded name of an entity."""
        kind = self.kind
        return (
            kind == InterpretationKind.VALUE
            or kind == InterpretationKind.NAME
            or kind == InterpretationKind.TYPE_MARK
            or kind == InterpretationKind.CALLABLE
        )

    @property
    def is_non_callable_name(self) -> bool:
        """As `denotes_entity`, without the names of subprograms, entries and literals."""
        return self.denotes_entity and self.kind != InterpretationKind.CALLABLE

    @property
    def is_callable(self) -> bool:
        """Whether the node names a subprogram or an entry, without an argument list."""
        kind = self.kind
        return (
            kind == InterpretationKind.CALLABLE
            or kind == InterpretationKind.PREFIXED
            or kind == InterpretationKind.FAMILY
        )

    @property
    def is_direct_call(self) -> bool:
        """Whether the node names or calls a declared subprogram or entry."""
        kind = self.kind
        return kind == InterpretationKind.CALL or self.is_callable


def create_failure(node: Node) -> list[Interpretation]:
    return [Interpretation(node, InterpretationKind.FAILED, UNKNOWN_TYPE)]
