"""The syntax tree of a project file. `offset` indexes its text; names are lower-case unless stated otherwise."""

from typing import NamedTuple

lazy from adalyze.lexer.token_cursor import TokenCursor

#: The index of `for Switches (others)`. A string literal cannot contain a line feed.
OTHERS = "\nothers"


class Literal(NamedTuple):
    offset: int
    text: str


class StringList(NamedTuple):
    offset: int
    items: list[Expression]


class Call(NamedTuple):
    offset: int
    function: str
    arguments: list[Expression]


class Reference(NamedTuple):
    """A variable reference or, if `attribute` is set, an attribute reference. `name` keeps its original casing."""

    offset: int
    name: str
    attribute: str = ""
    key: str | None = None


type Term = Literal | StringList | Call | Reference
#: The terms that "&" joins.
type Expression = list[Term]


class TypeDeclaration(NamedTuple):
    name: str
    values: tuple[str, ...]


class Assignment(NamedTuple):
    """A variable declaration. `name` keeps its original casing."""

    offset: int
    name: str
    type: Reference | None
    value: Expression


class AttributeClause(NamedTuple):
    offset: int
    name: str
    key: str | None
    value: Expression


class Case(NamedTuple):
    selector: Reference
    #: The choices and declarations of each alternative; an empty list of choices represents `others`.
    alternatives: list[tuple[list[Literal], list[Declaration]]]


class PackageDeclaration(NamedTuple):
    offset: int
    name: str
    #: The package that this one renames or extends.
    base: Reference | None
    declarations: list[Declaration]


type Declaration = TypeDeclaration | Assignment | AttributeClause | Case | PackageDeclaration


class Dependency(NamedTuple):
    offset: int
    #: "with", "limited with", "extends", "extends all" or "aggregates".
    relation: str
    path: str


class ProjectFile(NamedTuple):
    cursor: TokenCursor
    offset: int
    #: In its original casing.
    name: str
    qualifier: str
    dependencies: list[Dependency]
    declarations: list[Declaration]
