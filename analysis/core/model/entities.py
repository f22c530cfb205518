"""Explicitly and implicitly declared entities. Attributes initialized to None are computed on first use."""

from typing import Final, final

from mypy_extensions import i64

from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import NULL_SCOPE, Scope
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.syntax import fields
from adalyze.syntax.node import NULL_NODE, Node

_NO_TYPES: Final[list[Type | None]] = []


class Entity:
    """One declaration of one name. Each part of an entity, such as a specification or a body, is a separate Entity."""

    def __init__(self, kind: EntityKind, name: Node, decl: Node, scope: Scope, position: int) -> None:
        self.kind = kind
        self.symbol = name.symbol
        self.name = name  # The DefiningName; NULL_NODE for an anonymous or predefined entity.
        self.decl = decl
        self.scope = scope
        self.position = position  # The token position from which the entity is visible.
        self.type: Type | None = None
        self.previous: Entity | None = None
        self.is_previous_computed = False
        self.target: Entity | None = None  # The end of a chain of package or generic renamings.
        self.instance: SemanticTables | None = None
        self.profile: Profile | None = None
        self.pool_key: i64 = 0  # For InterpretationTable.

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.symbol} {self.decl!r}>"

    @property
    def is_overloadable(self) -> bool:
        """Whether the entity is a subprogram, an entry or an enumeration literal (RM 8.3(7))."""
        kind = self.kind
        return kind == EntityKind.SUBPROGRAM or kind == EntityKind.ENTRY or kind == EntityKind.LITERAL

    @property
    def is_object(self) -> bool:
        """Whether the entity is an object, a parameter, a component or a loop parameter (RM 3.3)."""
        kind = self.kind
        return (
            kind == EntityKind.OBJECT
            or kind == EntityKind.PARAMETER
            or kind == EntityKind.COMPONENT
            or kind == EntityKind.DISCRIMINANT
            or kind == EntityKind.LOOP_PARAMETER
        )

    @property
    def has_declared_subtype(self) -> bool:
        """Whether the entity is an object other than a loop parameter."""
        return self.is_object and self.kind != EntityKind.LOOP_PARAMETER

    @property
    def has_profile(self) -> bool:
        """Whether the entity is overloadable or a generic subprogram."""
        return self.is_overloadable or self.kind == EntityKind.GENERIC_SUBPROGRAM

    @property
    def is_object_or_number(self) -> bool:
        """Whether the entity is an object or a named number."""
        kind = self.kind
        return self.is_object or kind == EntityKind.NUMBER

    @property
    def is_generic(self) -> bool:
        """Whether the entity is a generic unit."""
        kind = self.kind
        return kind == EntityKind.GENERIC_PACKAGE or kind == EntityKind.GENERIC_SUBPROGRAM

    @property
    def is_package_or_generic(self) -> bool:
        """Whether the entity is a package or a generic unit."""
        kind = self.kind
        return kind == EntityKind.PACKAGE or self.is_generic


@final
class Inherited(Entity):
    """The implicit declaration of a subprogram or literal for a derived type (RM 3.4(17))."""

    def __init__(self, source: Entity, parent: Type, derived_type: Type, position: int) -> None:
        super().__init__(source.kind, source.name, source.decl, derived_type.scope, position)
        self.source = source
        self.parent = parent
        self.derived_type = derived_type


@final
class Builtin(Entity):
    """A predefined operator, or an attribute that is a subprogram."""

    def __init__(self, symbol: str, profile: Profile, owner: Type) -> None:
        super().__init__(EntityKind.SUBPROGRAM, NULL_NODE, NULL_NODE, owner.scope, 0)
        self.symbol = symbol
        self.profile = profile
        self.owner = owner


@final
class Type(Entity):
    """One view of a type, or a subtype."""

    def __init__(self, type_kind: TypeKind, name: Node, decl: Node, scope: Scope, position: int) -> None:
        super().__init__(EntityKind.TYPE, name, decl, scope, position)
        self.type_kind = type_kind
        self.definition = decl.get_field(fields.TYPE_DEF)
        self.is_partial = False  # An incomplete or partial view, which has a completion.
        self.is_anonymous = False
        self.base: Type | None = None  # The first view of the type: its identity.
        self.completion: Type | None = None
        # The type that the definition refers to: the parent, the subtype mark, the root of a class, the component
        # type or the designated type.
        self.referenced_type: Type | None = None
        self.indexes: list[Type] | None = None
        self.parents: list[Type] | None = None
        self.ancestors: set[Type] | None = None
        self.structure: Type | None = None  # Cached only if it is the same in every lookup context.
        self.class_wide: Type | None = None
        self.has_characters: bool | None = None
        self.inherited: dict[str, list[Entity]] | None = None
        self.aspects: dict[str, list[Aspect]] | None = None
        self.operands: list[Type] | None = None  # The operand types of a CONCATENATION placeholder.


@final
class Aspect:
    """An aspect specified for a view of a type."""

    def __init__(self, owner: Type, value: Node) -> None:
        self.owner = owner
        self.value = value


@final
class Profile:
    """Parameters and result (RM 6.1(22)). Each type is resolved on demand, because resolving it may load a unit."""

    def __init__(self, parameters: list[Entity], optional: list[bool], is_function: bool) -> None:
        self.parameters = parameters  # Empty for a Builtin, whose parameters have no declaration.
        self.optional = optional
        self.parameter_count = len(optional)
        self.required_count = optional.count(False)
        self.is_function = is_function
        self.types = _NO_TYPES  # Empty if they are the subtypes of `parameters`.
        self.result: Type | None = None
        self.result_subtype_node = NULL_NODE
        self.family = NULL_NODE  # The index subtype of an entry family.
        self.scope = NULL_SCOPE
        self.inherited: Inherited | None = None


class OverloadFilter:
    """Restricts a lookup among many overloads to those that can match. The base class accepts all overloads."""

    def get_argument_types(self, position: int, symbol: str) -> list[Type] | None:
        """Return the possible types of the argument for the parameter `symbol` at `position`, or None if unknown."""
        return None
