"""Overriding sets: an operation and all that it overrides or is overridden by, which must share one name."""

from collections.abc import Iterable, Iterator

from adalyze.analysis.context import get_program
from adalyze.analysis.queries.model import Entity, EntityKind, Program, Type
from adalyze.analysis.queries.overriders import iter_overriding_pairs
from adalyze.analysis.queries.subprograms import (
    collect_all_overridden,
    get_inherited_operations,
    get_primitive_owner_types,
    get_profile,
)
from adalyze.analysis.queries.visibility import get_defining_names, get_explicit_declaration, get_first_part
from adalyze.refactoring.renaming.denotations import find_declared_entity
from adalyze.refactoring.renaming.sources import Sources
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


def collect_names_renamed_together(sources: Sources, name: Node) -> list[Node]:
    """Return the first defining names that must be renamed with `name`, including `name` itself."""
    program = get_program(sources.context)
    entity = find_declared_entity(program, name)
    if entity is None:
        return [name]
    if entity.kind != EntityKind.PARAMETER:
        return [member.name for member in _compute_overriding_set(sources, entity)]
    if entity.scope.node.kind == NodeKind.ACCESS_TO_SUBP_DEF:
        # Full conformance includes the profiles of access parameters (RM 6.3.1(18)).
        key = _find_access_parameter_key(program, name)
        candidates = (node.parent for node in sources.compute_search_scope([name]).find_names(name.symbol))
        return [
            name,
            *(candidate for candidate in candidates if key and _find_access_parameter_key(program, candidate) == key),
        ]
    owner = entity.scope.owner
    if owner is None or entity not in (parameters := get_profile(owner).parameters):
        return [name]
    # Index from the end, because an entry lacks the first parameter of the operation that it implements.
    index = parameters.index(entity) - len(parameters)
    parameter_lists = (get_profile(member).parameters for member in _compute_overriding_set(sources, owner))
    matching_names = (
        parameter_list[index].name
        for parameter_list in parameter_lists
        if -index <= len(parameter_list) and parameter_list[index].symbol == name.symbol
    )
    # Parameter names need not conform, so those outside the project's sources are left unchanged.
    return [name, *(candidate for candidate in matching_names if candidate.tree.unit in sources.project_sources)]


def _find_access_parameter_key(program: Program, name: Node) -> tuple[Node, int] | None:
    """If `name` is a parameter of an anonymous access-to-subprogram type, return its owner and its homonym index."""
    ancestor, declaration = name.parent.parent.parent, NULL_NODE
    while name.kind == NodeKind.DEFINING_NAME and ancestor.is_present and not declaration.is_present:
        if ancestor.kind == NodeKind.ACCESS_TO_SUBP_DEF and ancestor.parent.kind == NodeKind.ANONYMOUS_TYPE_DECL:
            declaration = ancestor.parent.parent
        ancestor = (
            ancestor.parent
            if ancestor.kind in (NodeKind.PARAM_SPEC_LIST, NodeKind.PARAMS, NodeKind.SUBP_SPEC)
            else NULL_NODE
        )
    while declaration.is_present and not get_defining_names(declaration):
        declaration = declaration.parent
    entity = find_declared_entity(program, get_defining_names(declaration)[0]) if declaration.is_present else None
    if entity is None:
        return None
    homonyms = [
        defining_name
        for defining_name in declaration.find_descendants(NodeKind.DEFINING_NAME)
        if defining_name.symbol == name.symbol
    ]
    outer_key = _find_access_parameter_key(program, entity.name) if entity.kind == EntityKind.PARAMETER else None
    return outer_key[0] if outer_key else get_first_part(entity).name, homonyms.index(name)


def may_override(entity: Entity) -> bool:
    is_concurrent = entity.scope.node.get_field(fields.DEFINITION).is_present
    return entity.is_overloadable and (is_concurrent or bool(get_primitive_owner_types(entity)))


def _compute_overriding_set(sources: Sources, operation: Entity) -> list[Entity]:
    if not may_override(operation):
        return [operation]
    # An operation in a body may override one with a wider scope, so iterate to a fixed point.
    overriding_set = [operation]
    while len(expanded_set := _expand_overriding_set(sources, overriding_set)) > len(overriding_set):
        overriding_set = expanded_set
    return overriding_set


def _expand_overriding_set(sources: Sources, initial_members: list[Entity]) -> list[Entity]:
    """Return the members of the overriding set that occur in the search scope of `initial_members`."""
    program, operation = get_program(sources.context), initial_members[0]
    search_scope = sources.compute_search_scope([member.name for member in initial_members])
    entities = (find_declared_entity(program, node) for node in search_scope.find_names(operation.symbol))
    groups = list(iter_overriding_pairs([entity for entity in entities if entity and entity.is_overloadable]))
    groups += iter_implementation_groups(program, search_scope.find_nodes(NodeKind.PARENT_LIST), operation.symbol)
    related_by_name: dict[Node, list[Entity]] = {}
    for group in groups:
        members = [get_explicit_declaration(member) for member in group]
        for member in members:
            related_by_name.setdefault(member.name, []).extend(members)
    overriding_set = {operation.name: operation}
    worklist = [operation]
    while worklist:
        for member in related_by_name.pop(worklist.pop().name, []):
            if member.name not in overriding_set:
                overriding_set[member.name] = member
                worklist.append(member)
    return list(overriding_set.values())


def iter_implementation_groups(
    program: Program, progenitor_lists: Iterable[Node], symbol: str
) -> Iterator[list[Entity]]:
    """Yield the groups of operations that a type with several ancestors relates to each other.

    An example is an inherited operation that implements an operation of an interface.
    """
    for progenitors in progenitor_lists:
        # An interface with one progenitor declares no operation that could implement another.
        has_one_parent = progenitors.parent.kind == NodeKind.INTERFACE_TYPE_DEF and progenitors.child_count == 1
        if not has_one_parent and (derived_type := find_derived_type(program, progenitors)):
            for inherited in get_inherited_operations(derived_type, symbol):
                if overridden := collect_all_overridden(inherited):
                    yield [get_explicit_declaration(inherited), *overridden]


def find_derived_type(program: Program, progenitors: Node) -> Type | None:
    if not progenitors.children:
        return None
    decl = progenitors.parent if get_defining_names(progenitors.parent) else progenitors.parent.parent
    names = get_defining_names(decl)
    entity = find_declared_entity(program, names[0]) if names else None
    return entity if entity is None or isinstance(entity, Type) else entity.type
