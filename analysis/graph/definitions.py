"""The values of the binding graph: definitions, references, locations and calls."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, cast

import attrs

from adalyze.analysis.graph import uris
from adalyze.analysis.graph.cache import CallEdge, GraphCache
from adalyze.analysis.graph.kinds import CallKind, Namespace, ReferenceKind
from adalyze.analysis.queries import bindings, usage
from adalyze.analysis.queries.bindings import Predefined
from adalyze.analysis.queries.entry import Query, get_node_program
from adalyze.analysis.queries.inheritance import (
    collect_ancestor_types,
    collect_overridden_names,
    collect_parent_types,
    get_type_name,
)
from adalyze.analysis.queries.model import Entity, EntityKind, SemanticTables, Type
from adalyze.analysis.queries.resolution import find_defining_name
from adalyze.analysis.queries.visibility import get_first_part
from adalyze.analysis.unit_table import STANDARD_FILE
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax.node import NULL_NODE, Node, get_root
from adalyze.syntax.wrapping import create_stale_error, wrap, wrap_optional
lazy from adalyze.lexer.positions import SlocRange
lazy from adalyze.syntax.ada_node import AdaNode
lazy from adalyze.syntax.nodes import DefiningName

_OBJECT_USE_KINDS = (usage.READ, usage.WRITE, usage.ACCESS, usage.RENAMING, usage.GENERIC_ACTUAL)


def _require_current_node(node: Node) -> Node:
    if node.tree.is_stale:
        raise create_stale_error(node.tree)
    return node


def _get_tables(node: Node) -> SemanticTables:
    return get_node_program(_require_current_node(node)).get_tables(node.tree)


def _format_location(node: Node) -> str:
    line, column = node.tree.tokens.get_line_column(node.span[0])
    return f"{node.tree.filename}:{line}:{column}"


@attrs.frozen(repr=False)
class Location:
    """A range of a user's file, or a built-in location: Standard, a predefined operator or the predefined library."""

    _node: Node

    @property
    def is_builtin(self) -> bool:
        """Whether the location is outside the user's files."""
        filename = self.filename
        return filename == STANDARD_FILE or self._node.tree.unit.context.unit_provider.runtime.contains_file(filename)

    @property
    def filename(self) -> str:
        """The absolute path; "__standard" for Standard and for an entity that has no declaration."""
        return _require_current_node(self._node).tree.filename if self._node.is_present else STANDARD_FILE

    @property
    def node(self) -> AdaNode | None:
        """The node at this location; None for an entity that has no declaration, such as a predefined operator."""
        return wrap_optional(_require_current_node(self._node))

    @property
    def sloc_range(self) -> SlocRange | None:
        """The source range of `node`; None if there is no node."""
        node = self.node
        return None if node is None else node.sloc_range

    def __repr__(self) -> str:
        return f"<Location {_format_location(self._node) if self._node.is_present else 'built in'}>"


@attrs.frozen(repr=False)
class Definition:
    """One declaration of one name. A body or full view is a separate definition, and a reference to the first part.

    A declaration in a generic is one definition for all instances. A subprogram is one definition for all types that
    inherit it.
    """

    _cache: GraphCache
    _target: Node | Predefined

    @property
    def _name(self) -> Node:
        """The DefiningName, or NULL_NODE. Every member reads this property, and so raises StaleReference when stale."""
        target = self._target
        if isinstance(target, Node):
            return _require_current_node(target)
        for name in target.types:
            _require_current_node(name)
        return NULL_NODE

    @property
    def _entity(self) -> Entity | None:
        name = self._name
        with self._open_query():
            return bindings.find_entity_by_name(get_node_program(name), name) if name.is_present else None

    @property
    def _type_entity(self) -> Type | None:
        entity = self._entity
        with self._open_query():
            first_part = None if entity is None else get_first_part(entity)
        return entity if isinstance(entity, Type) else first_part if isinstance(first_part, Type) else None

    def _open_query(self) -> Query:
        return Query(self._cache.program)

    def _create_definitions(self, names: Iterable[Node]) -> list[Definition]:
        return [Definition(self._cache, name) for name in dict.fromkeys(names)]

    @property
    def name(self) -> str:
        """The name as written in the declaration; in lower case if there is no declaration."""
        return self._name.text or self._target.symbol

    @property
    def qualified_name(self) -> str:
        """The name prefixed by those of the enclosing declarations, as `p_fully_qualified_name` returns it."""
        name = self._name
        return cast("DefiningName", wrap(name)).p_fully_qualified_name if name.is_present else self.name

    @property
    def name_location(self) -> Location:
        """The location of the defining name."""
        return Location(self._name)

    @property
    def definiens_location(self) -> Location:
        """The location of the entire declaration."""
        entity = self._entity
        return Location(self._name.parent if entity is None else entity.decl)

    @property
    def declaration(self) -> Definition:
        """The first part of the entity, to which its references resolve: for a body, the specification."""
        entity = self._entity
        with self._open_query():
            return self if entity is None else Definition(self._cache, get_first_part(entity).name)

    @property
    def uri(self) -> str:
        """An identifier that is stable across unrelated edits and distinguishes overloads. See `definition_for`."""
        name, target = self._name, self._target
        if isinstance(target, Node):
            return uris.get_uris_by_name(get_root(name.tree))[name]
        types = "&".join(
            uris.get_uris_by_name(get_root(type_name.tree))[type_name] if type_name.is_present else "-"
            for type_name in target.types
        )
        return f"{uris.SCHEME}/{target.namespace}/{uris.escape_segment(target.symbol)}{'?' * bool(types)}{types}"

    @property
    def namespace(self) -> Namespace:
        """The category of the defined entity."""
        entity = self._entity
        if isinstance(self._target, Predefined):
            return Namespace(self._target.namespace)
        with self._open_query():
            return Namespace.word if entity is None else Namespace(bindings.get_namespace(entity))

    @property
    def type(self) -> Definition | None:
        """The subtype of an object, component or literal, or of a function's result; for `T'Class`, T.

        None for other entities, and for a type that is anonymous, universal or unknown.
        """
        entity = self._entity
        name = NULL_NODE
        if isinstance(self._target, Predefined):
            name = self._target.types[-1] if self._target.types else NULL_NODE
        elif entity is not None:
            with self._open_query():
                name = bindings.find_subtype_name(entity)
        return Definition(self._cache, name) if name.is_present else None

    @property
    def depth(self) -> int:
        """The number of enclosing subprograms, entries and task bodies: 0 at library level.

        A parameter counts as inside its subprogram.
        """
        name = self._name
        with self._open_query():
            return bindings.compute_nesting_depth(name, _get_tables(name)) if name.is_present else 0

    @property
    def escapes(self) -> bool:
        """Whether this is an object that is used at a `depth` other than that of its declaration."""
        entity = self._entity
        if entity is None or entity.kind not in (EntityKind.OBJECT, EntityKind.PARAMETER, EntityKind.LOOP_PARAMETER):
            return False
        depth = self.depth
        return any(
            reference.depth != depth and reference.kind in _OBJECT_USE_KINDS
            for reference in self.declaration.references()
        )

    def references(self) -> list[Reference]:
        """Return the references whose `definitions()` include this one, sorted by filename and source position."""
        return [Reference(self._cache, node) for node in self._cache.find_references(self._target, self._entity)]

    def parents(self) -> list[Definition]:
        """Return the parent and progenitors of this type, from all its views. A subtype has those of its type."""
        return self._collect_related_types(collect_parent_types)

    def ancestors(self) -> list[Definition]:
        """Return the transitive closure of `parents()`, nearest first."""
        return self._collect_related_types(collect_ancestor_types)

    def _collect_related_types(self, relation: Callable[[Type], list[Type]]) -> list[Definition]:
        type_entity = self._type_entity
        try:
            with self._open_query():
                related_types = [] if type_entity is None else relation(type_entity)
            return self._create_definitions(related_type.name for related_type in related_types)
        except PropertyEvaluationError:
            return []  # The subtype declarations are cyclic.

    def descendants(self, direct: bool = False) -> list[Definition]:
        """Return the types in the graph's units that descend from this one; with `direct`, only its children."""
        type_entity = self._type_entity
        try:
            with self._open_query():
                root = NULL_NODE if type_entity is None else get_type_name(type_entity)
        except PropertyEvaluationError:
            return []
        return (
            self._create_definitions(self._cache.get_hierarchy().get_descendants(root, direct))
            if root.is_present
            else []
        )

    def is_subtype_of(self, other: Definition) -> bool:
        """Return whether this has the type of `other`, or descends from that type. Constraints are not compared."""
        type_entity, other_type = self._type_entity, other._type_entity
        if type_entity is None or other_type is None:
            return False
        try:
            with self._open_query():
                ancestors = [type_entity, *collect_ancestor_types(type_entity)]
                ancestor_names = [get_type_name(ancestor) for ancestor in ancestors]
                root = get_type_name(other_type)
        except PropertyEvaluationError:
            return False
        return root.is_present and root in ancestor_names

    def overrides(self, nearest: bool = False) -> list[Definition]:
        """Return the subprograms that this one overrides or implements, directly or indirectly, nearest first.

        With `nearest`, it is the inverse of `overriders(nearest=True)`.
        """
        if nearest:
            return self._create_definitions(self._cache.get_hierarchy().get_nearest_overridden(self.declaration._name))
        entity = self._entity
        with self._open_query():
            return [] if entity is None else self._create_definitions(collect_overridden_names(entity))

    def overriders(self, nearest: bool = False) -> list[Definition]:
        """Return the subprograms in the graph's units that override or implement this one, directly or indirectly.

        `nearest` omits those that override it through another of them, unless that one is in a generic instance.
        """
        hierarchy, name = self._cache.get_hierarchy(), self.declaration._name
        find_overriders = hierarchy.get_nearest_overriders if nearest else hierarchy.get_overriders
        return self._create_definitions(find_overriders(name))

    def incoming_calls(self) -> list[Call]:
        """Return the edges of the call graph whose callee is this subprogram."""
        return create_calls(self._cache, self._cache.get_adjacent_call_edges(self.declaration._name, is_incoming=True))

    def outgoing_calls(self) -> list[Call]:
        """Return the edges of the call graph whose caller is this subprogram, task or package."""
        return create_calls(self._cache, self._cache.get_adjacent_call_edges(self.declaration._name, is_incoming=False))

    def callers(self) -> list[Definition]:
        """Return the definitions that can call this subprogram. See `BindingGraph.calls`."""
        return self._create_definitions(call.caller._name for call in self.incoming_calls())

    def callees(self) -> list[Definition]:
        """Return the definitions that this subprogram, task or package can call."""
        return self._create_definitions(call.callee._name for call in self.outgoing_calls())

    def __repr__(self) -> str:
        target = self._target
        return (
            f"<Definition {f'{target.text} {_format_location(target)}' if isinstance(target, Node) else target.symbol}>"
        )


def get_name_node(definition: Definition) -> Node:
    """Return the internal DefiningName of `definition`; NULL_NODE for an entity that has no declaration."""
    return definition._name


@attrs.frozen(repr=False)
class Reference:
    """An identifier, operator symbol or character literal that denotes an entity.

    It remains valid when other units are reloaded, and its results reflect their new text.
    """

    _cache: GraphCache
    _node: Node

    @property
    def location(self) -> Location:
        """The location of the identifier, operator symbol or character literal."""
        return Location(_require_current_node(self._node))

    def definitions(self) -> list[Definition]:
        """Return the first declaration of the denoted entity, then the indirect targets; empty if unresolved.

        The indirect targets are the renamed entities, and the overriders that a dispatching call can invoke. For an
        ambiguous name the result has all candidates, and for a name in a pragma all the overloads that it denotes.
        """
        return [
            Definition(self._cache, target)
            for target in self._cache.resolve_all_targets(_require_current_node(self._node))
        ]

    @property
    def kind(self) -> ReferenceKind:
        """How the reference uses the entity that it denotes."""
        node, tables = self._node, _get_tables(self._node)
        name = find_defining_name(node)
        if name.is_present and Definition(self._cache, name).declaration._name == name:
            return ReferenceKind.renaming
        try:
            with Query(tables.program):
                return ReferenceKind(usage.classify_reference(node, tables))
        except PropertyEvaluationError:
            return ReferenceKind.mention

    @property
    def depth(self) -> int:
        """The number of enclosing subprograms, entries and task bodies."""
        with Query(self._cache.program):
            return bindings.compute_nesting_depth(self._node, _get_tables(self._node))

    @property
    def depth_diff(self) -> int | None:
        """`depth` minus the depth of the first definition; None if the reference does not resolve."""
        targets = self._cache.resolve_direct_targets(_require_current_node(self._node))
        return self.depth - Definition(self._cache, targets[0]).depth if targets else None

    def __repr__(self) -> str:
        return f"<Reference {self._node.text} {_format_location(self._node)}>"


class Call(NamedTuple):
    """An edge of the call graph, with the location of its call site."""

    caller: Definition
    callee: Definition
    kind: CallKind
    location: Location


def create_calls(cache: GraphCache, edges: list[CallEdge]) -> list[Call]:
    return [
        Call(Definition(cache, caller), Definition(cache, callee), kind, Location(site))
        for caller, callee, kind, site in edges
    ]
