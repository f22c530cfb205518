"""The record types that properties accept and return."""

from collections.abc import Iterator
from typing import Any

import attrs

lazy from adalyze.syntax.enums import RefResultKind
lazy from adalyze.syntax.nodes import (
    AdaNode,
    AlternativesList,
    BaseFormalParamDecl,
    BaseId,
    BaseTypeDecl,
    BasicDecl,
    DefiningName,
    Expr,
    Identifier,
)


@attrs.frozen(repr=False, eq=False)
class Record:
    """A value with named fields, which can also be unpacked and indexed."""

    @property
    def as_tuple(self) -> tuple[Any, ...]:
        """The values of the fields, in order."""
        return attrs.astuple(self, recurse=False)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.as_tuple)

    def __getitem__(self, index: int) -> Any:
        return self.as_tuple[index]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Record) and self.as_tuple == other.as_tuple

    def __hash__(self) -> int:
        return hash(tuple(tuple(value) if isinstance(value, list) else value for value in self))

    def __repr__(self) -> str:
        fields = " ".join(f"{name}={value}" for name, value in attrs.asdict(self, recurse=False).items())
        return f"<{type(self).__name__} {fields}>"


@attrs.frozen(repr=False, eq=False)
class Aspect(Record):
    """Whether an entity has an aspect, the association, pragma or clause that specifies it, and its value."""

    exists: bool
    node: AdaNode | None
    value: Expr | None
    inherited: bool


@attrs.frozen(repr=False, eq=False)
class CompletionItem(Record):
    """A declaration that can be named at a location. A greater `weight` indicates a more likely choice."""

    decl: BasicDecl
    is_dot_call: bool
    is_visible: bool
    weight: int


@attrs.frozen(repr=False, eq=False)
class DiscreteRange(Record):
    """The bound expressions of a discrete type. A modular type has only its modulus, as `high_bound`."""

    range_type: BaseTypeDecl | None
    low_bound: Expr | None
    high_bound: Expr | None


@attrs.frozen(repr=False, eq=False)
class DiscriminantValues(Record):
    """A discriminant, and the choices of the variant that it selects."""

    discriminant: Identifier
    values: AlternativesList


@attrs.frozen(repr=False, eq=False)
class DocAnnotation(Record):
    """An `@key value` or `--% key: value` line of a documentation comment."""

    key: str
    value: str


@attrs.frozen(repr=False, eq=False)
class EvalDiscreteRange(Record):
    """A range of integers or position numbers, bounds included."""

    low_bound: int
    high_bound: int


@attrs.frozen(repr=False, eq=False)
class ParamActual(Record):
    """A formal and its actual expression."""

    param: DefiningName | None
    actual: Expr | None


@attrs.frozen(repr=False, eq=False)
class RefResult(Record):
    """A reference returned by a search, and its precision."""

    ref: BaseId
    kind: RefResultKind


@attrs.frozen(repr=False, eq=False)
class RefdDecl(Record):
    """The declaration that a name denotes, and the precision of that result."""

    decl: BasicDecl | None
    def_name: DefiningName | None
    kind: RefResultKind


@attrs.frozen(repr=False, eq=False)
class Shape(Record):
    """One combination of a record's variants: its components, and the discriminant values that select it."""

    components: list[BaseFormalParamDecl]
    discriminants_values: list[DiscriminantValues]


@attrs.frozen(repr=False, eq=False)
class SolverDiagnostic(Record):
    """A name resolution error. Each `{}` in `message_template` is a placeholder for one of `args`.

    `contexts` contains the candidate declarations that the error concerns.
    """

    message_template: str
    args: list[AdaNode]
    location: AdaNode
    contexts: list[AdaNode] = attrs.Factory(list)
    round: int = 0

    @property
    def message(self) -> str:
        """`message_template` with `args` substituted."""
        leading_text, *segments = self.message_template.split("{}", len(self.args))
        return leading_text + "".join(
            f"{argument}{segment}" for argument, segment in zip(self.args, segments, strict=False)
        )


@attrs.frozen(repr=False, eq=False)
class Substitution(Record):
    """A value to substitute for a declaration in static evaluation."""

    from_decl: BasicDecl
    to_value: int
    value_type: BaseTypeDecl | None
