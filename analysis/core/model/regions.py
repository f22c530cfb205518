"""Scopes, lookup contexts, use clauses and library environments."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.program import Program
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.model.entities import Entity, Type

# A position is a token index in the tree of the scope.
END_POSITION: Final = 1 << 40
UNREACHABLE_POSITION: Final = END_POSITION + 1
NO_POSITION: Final = -1

_MAX_UNINDEXED_DECLARATIONS: Final = 12
_NO_USE_CLAUSES: Final[list[UseClause]] = []
_NO_TYPES: Final[list[Type]] = []


def _get_symbol_bit(symbol: str) -> i64:
    length: i64 = len(symbol)
    return i64(1) if length == 0 else i64(1) << (length & 31) + (i64(ord(symbol[length - 1])) & 31)


@final
class Scope:
    """One part of a declarative region (RM 8.1): a formal part, a specification, a body, a block..."""

    def __init__(self, node: Node, tables: SemanticTables, parent: Scope | None, unit: UnitContext | None) -> None:
        self.node = node
        self.tables = tables
        self.parent = parent
        self.unit = unit  # None only for NULL_SCOPE.
        self.owner: Entity | None = None
        self.previous: Scope | None = None  # The previous part of the same region, all of which is visible here.
        self.stub_position = NO_POSITION  # For a subunit: the position of its stub in `parent`, in another tree.
        self.minimum_position = 0  # Inside an aspect, names are looked up from this later position (RM 13.1.1(11)).
        self.private_start = UNREACHABLE_POSITION
        self.is_private = False  # Whether all of it is outside the visible part of its library unit.
        self.declarations: list[Entity] = []  # In order. Includes bodies, which no name denotes.
        # Most scopes are small, and have no use clause or derived type, so these are allocated on demand.
        self.use_clauses = _NO_USE_CLAUSES
        self.derived_types = _NO_TYPES
        self.inheritance_index: InheritanceIndex | None = None
        self.overload_indexes: dict[str, OverloadIndex] | None = None
        self.use_clause_index: UseClauseIndex | None = None
        self._symbol_mask: i64 = 0  # A Bloom filter of the symbols of `declarations`.
        self._names: dict[str, list[Entity]] | None = None
        self._entities: dict[Node, Entity] | None = None

    def add_entity(self, entity: Entity) -> None:
        self.declarations.append(entity)
        self._symbol_mask |= _get_symbol_bit(entity.symbol)
        if self._names is not None:
            self._add_name(self._names, entity)
        if self._entities is not None and entity.name.is_present:
            self._entities[entity.name] = entity

    def add_use_clauses(self, use_clauses: list[UseClause]) -> None:
        if self.use_clauses is _NO_USE_CLAUSES:
            self.use_clauses = []
        self.use_clauses.extend(use_clauses)

    def add_derived_type(self, derived_type: Type) -> None:
        if self.derived_types is _NO_TYPES:
            self.derived_types = []
        self.derived_types.append(derived_type)

    def _is_named(self, entity: Entity) -> bool:
        """A library unit is found through with clauses, not in the scope of its compilation unit."""
        return entity.kind != EntityKind.BODY and self.node.kind != NodeKind.COMPILATION_UNIT

    def _add_name(self, names: dict[str, list[Entity]], entity: Entity) -> None:
        if self._is_named(entity):
            homonyms = names.get(entity.symbol)
            if homonyms is None:
                names[entity.symbol] = [entity]
            else:
                homonyms.append(entity)

    @property
    def names(self) -> dict[str, list[Entity]]:
        """The entities that a name can denote, by symbol. For one symbol, `find_homonyms` allocates less."""
        names = self._names
        if names is None:
            names = self._names = {}
            for entity in self.declarations:
                self._add_name(names, entity)
        return names

    @property
    def entities(self) -> dict[Node, Entity]:
        """The explicit declarations, by defining name. For one name, `find_entity` allocates less."""
        entities = self._entities
        if entities is None:
            entities = self._entities = {entity.name: entity for entity in self.declarations if entity.name.is_present}
        return entities

    def find_homonyms(self, symbol: str) -> list[Entity] | None:
        """Return the entities that `symbol` can denote, in order, or None if there is none."""
        if self._symbol_mask & _get_symbol_bit(symbol) == 0:
            return None
        if len(self.declarations) > _MAX_UNINDEXED_DECLARATIONS:
            return self.names.get(symbol)
        homonyms: list[Entity] | None = None
        for entity in self.declarations:
            if entity.symbol == symbol and self._is_named(entity):
                if homonyms is None:
                    homonyms = [entity]
                else:
                    homonyms.append(entity)
        return homonyms

    def find_entity(self, name: Node) -> Entity | None:
        """Return the entity that the DefiningName `name` declares in this scope."""
        if len(self.declarations) > _MAX_UNINDEXED_DECLARATIONS:
            return self.entities.get(name)
        for entity in self.declarations:
            if entity.name.row == name.row and entity.name.tree is name.tree and name.is_present:
                return entity
        return None


@final
class OverloadIndex:
    """Overloads of one symbol, by the type of the parameter at `position`. The key None matches any argument."""

    def __init__(self) -> None:
        self.entities: list[Entity] = []
        self.position = NO_POSITION
        self.by_parameter_type: dict[Type | None, list[int]] = {}
        self.parameter_symbols: set[str] = set()  # The names of that parameter in the overloads that have a key.
        self.by_operand_type: dict[Type, list[Entity]] | None = None  # By each type that they operate on.
        self.source_count = 0  # For inherited overloads: the number of derived types that `entities` covers.


@final
class UseClauseIndex:
    """Caches for a long list of use clauses."""

    def __init__(self, use_clauses: list[UseClause]) -> None:
        self.use_clauses = use_clauses
        self.by_symbol: dict[str, list[UseClause]] | None = None
        # For each operator symbol, the operators that the clauses make visible, and from which position.
        self.operators: dict[str, tuple[OverloadIndex, dict[Entity, int]]] = {}
        self.operator_sources: dict[object, int] | None = None


@final
class InheritanceIndex:
    """The first `indexed_count` derived types of a scope, by each scope and type that they may inherit from."""

    def __init__(self) -> None:
        self.indexed_count = 0
        self.by_scope: dict[Scope, list[Type]] = {}
        self.source_scopes: dict[Type, list[Scope]] = {}  # The inverse of `by_scope`.
        self.children: dict[Type, dict[Type, None]] = {}  # For each ancestor, the views that derive directly from it.
        self.overload_indexes: dict[str, OverloadIndex] = {}  # For the symbols that many types inherit.
        self.by_symbol: dict[str, list[Type]] = {}  # A cache, which each addition to the index clears.


@final
@mypyc_attr(free_list_len=1)
class LookupContext:
    def __init__(self, scope: Scope, position: int) -> None:
        self.scope = scope
        self.position = position if position > scope.minimum_position else scope.minimum_position

    @property
    def is_private(self) -> bool:
        return self.scope.is_private or self.position >= self.scope.private_start


class UseKind(Enum):
    PACKAGE = auto()
    TYPE = auto()
    ALL_TYPE = auto()


@final
class UseClause:
    """One name of a use clause."""

    def __init__(self, kind: UseKind, name: Node, scope: Scope, position: int) -> None:
        self.kind = kind
        self.name = name
        self.scope = scope
        self.position = position
        self.target: Entity | None = None
        self.is_resolved = False


@final
class UnitContext:
    """A compilation unit with its context clause, and the units whose context clauses apply to it (RM 10.1.2(5))."""

    def __init__(self, node: Node, name: str, tables: SemanticTables) -> None:
        self.node = node
        self.name = name
        self.tables = tables
        self.entity: Entity | None = None
        self.previous: UnitContext | None = None  # The declaration of a body, or the parent body of a subunit.
        self.parent: UnitContext | None = None
        self.ancestors: list[Entity] = []  # The parent packages, innermost first.
        self.is_private = False
        self.withed: list[str] = []
        self.privately_withed: list[str] = []
        self.limited_withed: list[str] = []
        self.first_mentions: dict[str, int] = {}
        self.configuration_pragmas: list[Node] | None = None
        self.use_clauses: list[UseClause] = []
        self.public_environment: LibraryEnvironment | None = None
        self.private_environment: LibraryEnvironment | None = None


@final
class LibraryEnvironment:
    """The declarations outside a compilation unit that are visible in its visible part, or in its other parts."""

    def __init__(self, unit: UnitContext) -> None:
        self.unit = unit
        self.withed: set[str] = set()
        self.withed_symbols: dict[str, tuple[str, ...]] = {}  # The names in `withed`, by their last identifier.
        self.ancestors: list[LookupContext] = []  # In the specification of each parent package, innermost first.
        self.use_clauses: list[UseClause] = []
        self.use_clause_index = UseClauseIndex(self.use_clauses)
        # Index 0 caches lookups of explicit declarations; index 1 includes implicit declarations.
        self.direct_name_cache: list[dict[str, list[Entity]]] = [{}, {}]
        self.use_visible_cache: list[dict[str, list[Entity]]] = [{}, {}]


# The scope of the universal and placeholder types, shared by all programs.
NULL_SCOPE: Final = Scope(NULL_NODE, Program(lambda *_: None).get_tables(NULL_NODE.tree), None, None)
