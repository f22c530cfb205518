"""Completions (RM 3.11.1): finds the declaration that a body, full view or full constant completes."""

from adalyze.analysis.core.model.entities import Entity, Inherited, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import Scope
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import lookup_contexts, lookup_indexes
from adalyze.analysis.core.types import primitives, profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def get_first_part(entity: Entity) -> Entity:
    previous = find_previous_part(entity)
    while previous is not None:
        entity = previous
        previous = find_previous_part(entity)
    return entity


def get_explicit_declaration(entity: Entity) -> Entity:
    """Return the first explicit declaration for `entity`, which may be inherited or a completion.

    For a dispatching operation whose overriding is not visible, return the overriding declaration: a call executes its
    body (RM 3.9.2(20)), and GNAT reports it.
    """
    while isinstance(entity, Inherited):
        overrider = primitives.get_overriding_operation(entity)
        entity = entity.source if overrider is entity else overrider
    return get_first_part(entity)


def find_previous_part(entity: Entity) -> Entity | None:
    if not entity.is_previous_computed:
        program = entity.scope.tables.program
        program.increment_depth(entity.decl)
        entity.previous = (
            _compute_previous_part(entity) if entity.name.is_present and not isinstance(entity, Inherited) else None
        )
        entity.is_previous_computed = True
        program.decrement_depth()
    return entity.previous


def _compute_previous_part(entity: Entity) -> Entity | None:
    kind = entity.kind
    decl = entity.decl
    if kind == EntityKind.PARAMETER or kind == EntityKind.DISCRIMINANT:
        return _find_previous_formal(entity)
    if decl.kind == NodeKind.ACCEPT_STMT_BODY:
        return _find_accepted_entry(entity)
    may_complete = kind == EntityKind.TYPE or kind == EntityKind.OBJECT or decl.is_body
    scope: Scope | None = entity.scope if may_complete else None
    while scope is not None:
        homonyms = scope.find_homonyms(entity.symbol)
        if homonyms is not None:
            if len(homonyms) > lookup_indexes.INDEX_THRESHOLD and kind == EntityKind.SUBPROGRAM:
                homonyms = lookup_indexes.filter_overloads(
                    scope, homonyms, lookup_indexes.ProfileFilter(profiles.get_profile(entity))
                )
            for candidate in reversed(homonyms):
                if (scope is not entity.scope or candidate.name.first < entity.name.first) and _is_completion_of(
                    entity, candidate
                ):
                    return candidate
        scope = scope.previous
    return None


def _is_completion_of(entity: Entity, candidate: Entity) -> bool:
    kind = entity.decl.kind
    candidate_kind = candidate.decl.kind
    if isinstance(entity, Type):
        return isinstance(candidate, Type) and candidate.is_partial and entity.type_kind != TypeKind.SUBTYPE
    if kind == NodeKind.PATTERN_BINDING_DECL:
        return True  # Each choice of an alternative binds the same names.
    if entity.kind == EntityKind.OBJECT:
        return is_deferred_constant(candidate.decl) and candidate.scope is entity.scope
    if entity.kind == EntityKind.SUBPROGRAM:
        return candidate_kind == NodeKind.SUBP_DECL and _has_conformant_profile(entity, candidate)
    if kind == NodeKind.ENTRY_BODY:
        return candidate.kind == EntityKind.ENTRY and _has_conformant_profile(entity, candidate)
    if kind == NodeKind.PACKAGE_BODY or kind == NodeKind.PACKAGE_BODY_STUB:
        return candidate_kind == NodeKind.PACKAGE_DECL or candidate_kind == NodeKind.GENERIC_PACKAGE_DECL
    if kind == NodeKind.TASK_BODY or kind == NodeKind.TASK_BODY_STUB:
        return candidate_kind == NodeKind.TASK_TYPE_DECL or candidate_kind == NodeKind.SINGLE_TASK_TYPE_DECL
    if kind == NodeKind.PROTECTED_BODY or kind == NodeKind.PROTECTED_BODY_STUB:
        return candidate_kind == NodeKind.PROTECTED_TYPE_DECL or candidate_kind == NodeKind.SINGLE_PROTECTED_DECL
    return candidate_kind == NodeKind.GENERIC_SUBP_DECL


def is_deferred_constant(decl: Node) -> bool:
    return (
        decl.kind == NodeKind.OBJECT_DECL
        and decl.f_has_constant.kind == NodeKind.CONSTANT_PRESENT
        and not decl.f_default_expr.is_present
        and not decl.f_renaming_clause.is_present
    )


def _has_conformant_profile(completion: Entity, declared: Entity) -> bool:
    """Whether the profiles of `completion` and `declared` conform.

    Full conformance includes parameter names (RM 6.3.1(18)), which decide most cases without resolving a type.
    """
    completion_profile = profiles.get_profile(completion)
    declared_profile = profiles.get_profile(declared)
    if completion_profile.parameter_count != declared_profile.parameter_count:
        return False
    for index in range(completion_profile.parameter_count):
        if completion_profile.parameters[index].symbol != declared_profile.parameters[index].symbol:
            return False
    return profiles.are_type_conformant(completion_profile, declared_profile)


def _find_accepted_entry(accept: Entity) -> Entity | None:
    scope: Scope | None = accept.scope
    while scope is not None and scope.node.kind != NodeKind.TASK_BODY:
        scope = scope.parent
    task = None if scope is None else scope.previous
    entries = None if task is None else task.find_homonyms(accept.symbol)
    for entry in entries or []:
        if entry.kind == EntityKind.ENTRY and _has_conformant_profile(accept, entry):
            return entry
    return None


def _find_previous_formal(entity: Entity) -> Entity | None:
    """Return the parameter or discriminant that corresponds to `entity` in the previous part of its owner."""
    owner = entity.scope.owner
    construct = entity.scope.node
    if construct.kind == NodeKind.ACCESS_TO_SUBP_DEF:
        owner_names = construct.parent.parent.parent.get_field(fields.IDS).children
        owner = lookup_contexts.get_declared_entity(owner_names[0], entity.scope.tables) if owner_names else None
    previous = None if owner is None or construct.kind == NodeKind.GENERIC_SUBP_INTERNAL else find_previous_part(owner)
    if previous is None:
        return None
    region: Scope | None
    if construct.kind == NodeKind.ACCESS_TO_SUBP_DEF:
        access_type = views.get_nominal_subtype(previous)
        region = (
            profiles.get_profile(access_type).scope if access_type.type_kind == TypeKind.ACCESS_SUBPROGRAM else None
        )
    elif previous.kind == EntityKind.GENERIC_SUBPROGRAM:
        tables = entity.scope.tables.get_tables_across(previous.decl.tree)
        region = lookup_contexts.get_scope(previous.decl.f_subp_decl, tables)
    else:
        region = lookup_contexts.get_region(previous)
    homonyms = None if region is None else region.find_homonyms(entity.symbol)
    return homonyms[0] if homonyms and homonyms[0].kind == entity.kind else None
