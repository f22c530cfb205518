"""Navigation from a declaration to its completion (RM 3.11.1), which loads bodies.

This is the inverse of the previous-part lookup in the core's `scopes.parts`.
"""

from typing import cast

from adalyze.analysis.core.scopes.lookup_indexes import INDEX_THRESHOLD
from adalyze.analysis.queries.memoization import memoize_per_node
from adalyze.analysis.queries.model import (
    NO_POSITION,
    Entity,
    EntityKind,
    Inherited,
    LookupContext,
    Scope,
    SemanticTables,
    Type,
    TypeKind,
    get_unit_item,
)
from adalyze.analysis.queries.subprograms import get_profile
from adalyze.analysis.queries.types import find_completion, get_nominal_subtype
from adalyze.analysis.queries.visibility import (
    BINDING_RULES,
    find_previous_part,
    get_declared_entity,
    get_defining_names,
    get_direct_visibility_limit,
    get_explicit_declaration,
    get_library_unit_name,
    get_scope,
    get_visibility_limit,
    is_deferred_constant,
)
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_KINDS_WITH_COMPLETION = frozenset(
    (
        *(
            NodeKind.PACKAGE_DECL,
            NodeKind.GENERIC_PACKAGE_DECL,
            NodeKind.SUBP_DECL,
            NodeKind.GENERIC_SUBP_DECL,
            NodeKind.ENTRY_DECL,
        ),
        *(
            NodeKind.TASK_TYPE_DECL,
            NodeKind.SINGLE_TASK_TYPE_DECL,
            NodeKind.PROTECTED_TYPE_DECL,
            NodeKind.SINGLE_PROTECTED_DECL,
        ),
        *(NodeKind.INCOMPLETE_TYPE_DECL, NodeKind.INCOMPLETE_TAGGED_TYPE_DECL),
    )
)
_KINDS_WITH_BODY_SCOPE = (
    NodeKind.PACKAGE_DECL,
    NodeKind.GENERIC_PACKAGE_INTERNAL,
    NodeKind.PROTECTED_TYPE_DECL,
    NodeKind.SINGLE_PROTECTED_DECL,
)


def get_explicit_entity(entity: Entity) -> Entity:
    """Return the explicit declaration that `entity` is inherited from, or `entity` if it is not inherited."""
    while isinstance(entity, Inherited):
        entity = entity.source
    return entity


def get_all_parts(entity: Entity) -> list[Entity]:
    """Return the parts of `entity`, from the first declaration to the last completion."""
    return get_parts_from(get_explicit_declaration(entity))


def get_parts_from(entity: Entity) -> list[Entity]:
    """Return `entity` and its later parts, in order."""
    entity_parts = [entity]
    while (next_part := find_next_part(entity_parts[-1])) is not None:
        entity_parts.append(next_part)
    return entity_parts


def get_parts_up_to(entity: Entity) -> list[Entity]:
    """Return `entity` and its previous parts, last first."""
    entity_parts = [entity]
    while (previous_part := find_previous_part(entity_parts[-1])) is not None:
        entity_parts.append(previous_part)
    return entity_parts


def find_next_part(entity: Entity) -> Entity | None:
    """Return the body, stub, subunit, full view or full constant that completes `entity`, or None."""
    entity = get_explicit_entity(entity)
    decl, scope = entity.decl, entity.scope
    if entity.kind in (EntityKind.PARAMETER, EntityKind.DISCRIMINANT):
        return _find_next_counterpart(entity)
    if isinstance(entity, Type) and (full_view := find_completion(entity)) is not None:
        return full_view
    if decl.is_body_stub:
        return _find_library_body(entity, f"{scope.unit.name if scope.unit else ''}.{entity.symbol}")
    if is_deferred_constant(decl):
        return _select_completion(entity, scope.names.get(entity.symbol, []))
    if decl.kind not in _KINDS_WITH_COMPLETION:
        return None
    if name := get_library_unit_name(entity):
        return _find_library_body(entity, name)
    if (completion := _find_completion_in_scope(entity, scope)) is not None:
        return completion
    body = find_body_scope(scope)
    return None if body is None else _find_completion_in_scope(entity, body)


def find_body_scope(spec: Scope) -> Scope | None:
    """Return the scope of the body that completes the package or protected unit specification `spec`."""
    if spec.owner is None or spec.node.kind not in _KINDS_WITH_BODY_SCOPE:
        return None
    body = get_parts_from(spec.owner)[-1].decl
    if body.kind not in (NodeKind.PACKAGE_BODY, NodeKind.PROTECTED_BODY):
        return None
    return get_scope(body, _get_part_tables(spec, body))


def _get_part_tables(scope: Scope, part: Node) -> SemanticTables:
    """Return the tables for `part` in the instance of `scope`.

    Unlike `SemanticTables.get_tables_across`, this does not make a specification's results depend on its body.
    """
    return (
        scope.tables.get_tables_across(part.tree)
        if scope.tables.rebindings
        else scope.tables.program.get_tables(part.tree)
    )


@memoize_per_node
def _index_names_by_symbol(region: Node) -> dict[str, list[Node]]:
    names_by_symbol: dict[str, list[Node]] = {}
    for part in (
        region.get_field(fields.PUBLIC_PART),
        region.get_field(fields.PRIVATE_PART),
        region.get_field(fields.DECLS),
    ):
        for decl in part.f_decls.children:
            for name in get_defining_names(decl):
                names_by_symbol.setdefault(name.symbol, []).append(name)
    return names_by_symbol


def _find_completion_in_scope(entity: Entity, scope: Scope) -> Entity | None:
    if not scope.node.is_present:  # A fragment, parsed by another grammar rule.
        return _select_completion(
            entity, [candidate for candidate in scope.entities.values() if candidate.symbol == entity.symbol]
        )
    names = _index_names_by_symbol(scope.node).get(entity.symbol, [])
    if len(names) <= INDEX_THRESHOLD:
        return _select_completion(entity, [scope.entities[name] for name in names if name in scope.entities])
    key = "completions", scope, entity.symbol
    if key not in scope.tables.query_results:
        candidates = [scope.entities[name] for name in reversed(names) if name in scope.entities]
        scope.tables.query_results[key] = {
            previous_part.name: candidate
            for candidate in candidates
            if (previous_part := find_previous_part(candidate)) is not None
        }
    return cast("dict[Node, Entity]", scope.tables.query_results[key]).get(entity.name)


def _select_completion(entity: Entity, candidates: list[Entity]) -> Entity | None:
    for candidate in candidates:
        previous_part = find_previous_part(candidate)
        if previous_part is not None and previous_part.name == entity.name:
            return candidate
    return None


def _find_library_body(entity: Entity, name: str) -> Entity | None:
    unit = entity.scope.tables.program.load_unit(name, True, None, False)
    names = get_defining_names(get_unit_item(unit))
    body = get_declared_entity(names[0], _get_part_tables(entity.scope, unit)) if names else None
    return None if body is None else _select_completion(entity, [body])


def _find_next_counterpart(entity: Entity) -> Entity | None:
    """Return the parameter or discriminant that corresponds to `entity` in the next part of its owner."""
    owner, scope_node = entity.scope.owner, entity.scope.node
    if scope_node.kind == NodeKind.ACCESS_TO_SUBP_DEF:
        return _find_next_in_designated_profile(entity, scope_node.parent.parent.parent.f_ids.children)
    next_part = None if owner is None else find_next_part(owner)
    if next_part is None or not BINDING_RULES[next_part.decl.kind].opens_scope:
        return None
    region = get_scope(next_part.decl, _get_part_tables(entity.scope, next_part.decl))
    return _select_completion(entity, region.names.get(entity.symbol, []))


def _find_next_in_designated_profile(parameter: Entity, owner_names: list[Node]) -> Entity | None:
    """Return the next part of a `parameter` of an anonymous access-to-subprogram type.

    `owner_names` are the defining names of the parameters or constants that have that type.
    """
    owner = get_declared_entity(owner_names[0], parameter.scope.tables) if owner_names else None
    next_part = None if owner is None else find_next_part(owner)
    access_type = None if next_part is None else get_nominal_subtype(next_part)
    if access_type is None or access_type.type_kind != TypeKind.ACCESS_SUBPROGRAM:
        return None
    return _select_completion(parameter, get_profile(access_type).parameters)


def is_in_scope(entity: Entity, lookup_context: LookupContext) -> bool:
    """Return whether `lookup_context` is in the scope of `entity` (RM 8.2), ignoring with clauses."""
    while entity.scope.node.kind != NodeKind.COMPILATION_UNIT:
        scope = entity.scope
        if (limit := get_direct_visibility_limit(lookup_context, scope)) != NO_POSITION:
            return entity.name.first <= limit
        instance = scope.tables.instance
        owner = instance if instance is not None and scope.owner is scope.tables.generic else scope.owner
        if (
            owner is None
            or scope.node.get_field(fields.DECLS).is_present
            or entity.name.first > get_visibility_limit(lookup_context, scope)
        ):
            return False
        entity = owner
    is_completion = find_previous_part(entity) is not None or entity.decl.parent.kind == NodeKind.SUBUNIT
    return not is_completion or get_direct_visibility_limit(lookup_context, entity.scope) != NO_POSITION


def find_most_visible_part(entity: Entity, lookup_context: LookupContext) -> Entity | None:
    """Return the last part of `entity` whose scope includes `lookup_context`, or None."""
    visible_part = next((part for part in get_parts_up_to(entity) if is_in_scope(part, lookup_context)), None)
    while visible_part is not None:
        next_part = find_next_part(visible_part)
        if next_part is None or not is_in_scope(next_part, lookup_context):
            break
        visible_part = next_part
    return visible_part


def find_body(entity: Entity) -> Entity | None:
    """Return the body that completes `entity`, or None. For a stub, it is the proper body in the subunit."""
    next_part = find_next_part(entity)
    if next_part is not None and next_part.decl.is_body_stub:
        next_part = find_next_part(next_part)
    return next_part if next_part is not None and next_part.decl.is_body else None


def find_accept_statements(entry: Entity) -> list[Entity]:
    """Return the entities of the accept statements for the task entry `entry`, in source order."""
    entry = get_explicit_entity(entry)
    task = entry.scope.owner
    body = None if task is None else find_body(task)
    if body is None:
        return []
    names = [accept.f_body_decl.f_name for accept in body.decl.find_descendants(node_classes.ACCEPT_STMT)]
    accepts = [get_declared_entity(name, body.scope.tables) for name in names if name.symbol == entry.symbol]
    return [accept for accept in accepts if accept is not None and _select_completion(entry, [accept]) is not None]


def find_nonconforming_part(entity: Entity, is_next: bool) -> Entity | None:
    """Return the probable body, or declaration, of the subprogram `entity` in code where the profiles do not conform.

    It is the first homonym in the same region that has no counterpart of its own.
    """
    is_declaration = entity.decl.kind == NodeKind.SUBP_DECL
    if entity.kind != EntityKind.SUBPROGRAM or not (is_declaration if is_next else entity.decl.is_body):
        return None
    other_scope = find_body_scope(entity.scope) if is_next else entity.scope.previous
    for scope in (entity.scope, other_scope):
        for candidate in [] if scope is None else scope.names.get(entity.symbol, []):
            if scope is entity.scope and (candidate.name.first > entity.name.first) != is_next:
                continue
            if is_next and candidate.decl.is_body and find_previous_part(candidate) is None:
                return candidate
            if not is_next and candidate.decl.kind == NodeKind.SUBP_DECL and find_next_part(candidate) is None:
                return candidate
    return None
