"""Visibility (RM 8.3, 8.4): the declarations that a direct or expanded name can denote.

Results are ordered innermost and latest first. They include overloadable homographs, because distinguishing those
requires their profiles: `is_hidden` does so later, for the few candidates that match. An `overload_filter` may omit
overloads that cannot match. If it is None, inherited subprograms are omitted: a subtype mark or a package name does
not need them, so its lookup does not load the unit of any parent type.
"""

from typing import Final

from adalyze.analysis.core.generics import instances, structural_instances
from adalyze.analysis.core.model.compilation_units import get_name_parts
from adalyze.analysis.core.model.entities import Entity, Inherited, OverloadFilter, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import (
    END_POSITION,
    NO_POSITION,
    LibraryEnvironment,
    LookupContext,
    Scope,
    UseClause,
    UseClauseIndex,
    UseKind,
)
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import lookup_contexts, lookup_indexes, parts, units
from adalyze.analysis.core.types import components, primitives, profiles, views
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_NO_ENTITIES: Final[list[Entity]] = []
_ENTITY_NAME_KINDS: Final = KindSet(NodeKind.DOTTED_NAME, NodeKind.STRING_LITERAL, NodeKind.CALL_EXPR)
ALL_OVERLOADS: Final = OverloadFilter()
# Above this number of candidates, a filtered lookup is faster than using the cached unfiltered result.
_MAX_UNFILTERED: Final = 48


def lookup_direct_name(
    context: LookupContext, symbol: str, overload_filter: OverloadFilter | None = ALL_OVERLOADS
) -> list[Entity]:
    """Return the entities that the direct name `symbol` can denote in `context`. The list must not be modified."""
    candidates: list[Entity] = []
    scope: Scope | None = context.scope
    position = context.position
    has_use_clauses = False
    if _is_in_context_clause(context) and symbol in units.get_library_environment(context).withed:
        _add_unit(units.find_visible_unit(units.get_library_environment(context), symbol), candidates)
        return candidates  # The unit itself and its ancestors hide nothing there (RM 10.1.6(3)).
    while scope is not None:
        part: Scope | None = scope
        limit = position
        while part is not None:
            if _collect_scope(part, symbol, limit, overload_filter, candidates):
                return candidates
            has_use_clauses = has_use_clauses or len(part.use_clauses) > 0
            part = part.previous
            limit = END_POSITION
        owner = scope.owner
        if (
            overload_filter is not None
            and not candidates
            and isinstance(owner, Type)
            and owner.type_kind == TypeKind.DERIVED
        ):
            inherited = _find_inherited_components(context, owner, symbol)
            if inherited:
                return inherited
        if scope.stub_position != NO_POSITION:
            position = scope.stub_position
        scope = scope.parent
    environment = units.get_library_environment(context)
    library_level = _lookup_library_level(environment, symbol, overload_filter)
    if context.scope.parent is None and library_level and _is_in_library_instantiation(context):
        library_level = []
        _collect_library_level(environment, symbol, overload_filter, library_level, environment.unit.entity)
    if library_level and not library_level[-1].is_overloadable:
        return library_level if len(library_level) == 1 and not candidates else candidates + library_level[:-1]
    if candidates:
        candidates.extend(library_level)
    else:
        candidates = library_level
    use_visible = lookup_use_visible(context, environment, symbol, overload_filter, has_use_clauses)
    if not use_visible or (not candidates and _is_missing_unit(environment, symbol)):
        return candidates
    for entity in use_visible:
        if not entity.is_overloadable:
            if not candidates:
                return candidates if len(use_visible) > 1 else use_visible  # RM 8.4(11)
            # A directly visible homograph excludes this entity (RM 8.4(10)), and GNAT then keeps the overloads.
            use_visible = [overload for overload in use_visible if overload.is_overloadable]
            break
    return candidates + [entity for entity in use_visible if entity not in candidates] if candidates else use_visible


def _is_missing_unit(environment: LibraryEnvironment, symbol: str) -> bool:
    """Whether `symbol` is a withed root unit without a source, which would hide what is only use-visible."""
    return symbol in environment.withed and units.find_library_unit(symbol, environment.unit.tables, False) is None


def _is_in_library_instantiation(context: LookupContext) -> bool:
    """Whether `context` is that of the actuals of a library unit, which hides nothing there."""
    unit = context.scope.unit
    instance = None if unit is None else unit.entity
    return (
        instance is not None
        and instance.scope is context.scope
        and instance.decl.is_generic_instantiation
        and context.position == instance.decl.first
    )


def _is_in_context_clause(context: LookupContext) -> bool:
    node = context.scope.node
    return node.kind == NodeKind.COMPILATION_UNIT and (
        context.position < node.f_body.first or not node.f_body.is_present
    )


def _collect_scope(
    scope: Scope, symbol: str, limit: int, overload_filter: OverloadFilter | None, candidates: list[Entity]
) -> bool:
    """Add the declarations of `symbol` in `scope` to `candidates`. Return True if they hide all outer ones."""
    homonyms = scope.find_homonyms(symbol)
    if homonyms is not None:
        if (
            len(homonyms) > lookup_indexes.INDEX_THRESHOLD
            and overload_filter is not None
            and overload_filter is not ALL_OVERLOADS
        ):
            homonyms = lookup_indexes.filter_overloads(scope, homonyms, overload_filter)
        is_being_declared = False
        for entity in reversed(homonyms):
            if entity.is_overloadable:
                if entity.position <= limit:
                    candidates.append(entity)
                    if entity.kind == EntityKind.ENTRY and entity.decl.f_spec.f_family_type.is_present:
                        return True  # An entry family is not overloadable (RM 8.3(7)).
            elif entity.position <= limit:
                if candidates:
                    candidates[:] = [candidate for candidate in candidates if not _is_inherited_in(candidate, scope)]
                if not candidates:
                    candidates.append(entity)
                return True
            elif (
                entity.decl if entity.is_generic else entity.name
            ).first < limit and not _has_anonymous_component_type(entity):
                is_being_declared = True
        if is_being_declared and (scope.previous is None or symbol not in scope.previous.names):
            return True  # RM 8.3(16)
    if overload_filter is not None and scope.derived_types:
        primitives.add_inherited_operations(scope, symbol, limit, candidates, overload_filter)
    return False


def _is_inherited_in(entity: Entity, scope: Scope) -> bool:
    """Whether `entity` is implicitly declared in a later part of the region of `scope`, and so overridable there."""
    part = entity.scope.previous if isinstance(entity, Inherited) else None
    while part is not None and part is not scope:
        part = part.previous
    return part is not None


def _has_anonymous_component_type(entity: Entity) -> bool:
    """GNAT resolves the access definition of a component before the component hides anything, despite RM 8.3(16)."""
    return (
        entity.kind == EntityKind.COMPONENT and entity.decl.f_component_def.f_type_expr.kind == NodeKind.ANONYMOUS_TYPE
    )


def _find_inherited_components(context: LookupContext, derived_type: Type, symbol: str) -> list[Entity]:
    """Return the inherited components called `symbol` that are directly visible in `context`.

    These are discriminants in a record extension, and all components in an aspect (RM 13.1.1(12)).
    """
    if context.position <= derived_type.definition.f_subtype_indication.last:
        return _NO_ENTITIES
    candidates = components.find_members(derived_type, symbol, context)
    if candidates and (
        candidates[0].kind == EntityKind.DISCRIMINANT or context.position > derived_type.definition.last
    ):
        return candidates
    return _NO_ENTITIES


def _lookup_library_level(
    environment: LibraryEnvironment, symbol: str, overload_filter: OverloadFilter | None
) -> list[Entity]:
    """Look up `symbol` in parent packages, library units and Standard, up to the first non-overloadable entity."""
    cache = environment.direct_name_cache[0 if overload_filter is None else 1]
    candidates = cache.get(symbol)
    if candidates is None:
        candidates = []
        _collect_library_level(environment, symbol, overload_filter and ALL_OVERLOADS, candidates)
        cache[symbol] = candidates or _NO_ENTITIES
    if len(candidates) > _MAX_UNFILTERED and overload_filter is not None and overload_filter is not ALL_OVERLOADS:
        candidates = []
        _collect_library_level(environment, symbol, overload_filter, candidates)
    return candidates


def _collect_library_level(
    environment: LibraryEnvironment,
    symbol: str,
    overload_filter: OverloadFilter | None,
    candidates: list[Entity],
    excluded_unit: Entity | None = None,
) -> None:
    current_package = units.find_current_package(environment.unit)
    if current_package is not None and _add_unit(
        units.find_visible_child(environment, current_package, symbol), candidates
    ):
        return
    for ancestor in environment.ancestors:
        if _collect_region(ancestor.scope, symbol, ancestor.position, overload_filter, candidates):
            return
        package = ancestor.scope.tables.instance or ancestor.scope.owner
        child = None if package is None else units.find_visible_child(environment, package, symbol)
        if child is not excluded_unit and _add_unit(child, candidates):
            return
    if _add_unit(units.find_visible_unit(environment, symbol), candidates):
        return
    standard = units.get_standard_scope(environment.unit.tables)
    if not _collect_scope(standard, symbol, standard.private_start - 1, None, candidates) and symbol == "standard":
        _add_unit(standard.owner, candidates)


def _add_unit(unit: Entity | None, candidates: list[Entity]) -> bool:
    if unit is not None:
        candidates.append(unit)
    return unit is not None and not unit.is_overloadable


def _collect_region(
    scope: Scope, symbol: str, limit: int, overload_filter: OverloadFilter | None, candidates: list[Entity]
) -> bool:
    part: Scope | None = scope
    while part is not None:
        if _collect_scope(part, symbol, limit, overload_filter, candidates):
            return True
        part = part.previous
        limit = END_POSITION
    return False


def collect_local_use_clauses(context: LookupContext) -> list[UseClause]:
    """Return the use clauses of the current unit that apply in `context`, innermost first.

    Those of the context clause are excluded.
    """
    return [
        use_clause
        for scope, limit in collect_use_clause_scopes(context)
        for use_clause in scope.use_clauses
        if use_clause.position <= limit
    ]


def collect_use_clause_scopes(context: LookupContext) -> list[tuple[Scope, int]]:
    """Return the scopes with use clauses around `context`, each with the position up to which its clauses apply."""
    scopes: list[tuple[Scope, int]] = []
    scope: Scope | None = context.scope
    position = context.position
    while scope is not None:
        part: Scope | None = scope
        while part is not None:
            if part.use_clauses:
                scopes.append((part, position if part is scope else END_POSITION))
            part = part.previous
        if scope.stub_position != NO_POSITION:
            position = scope.stub_position
        scope = scope.parent
    return scopes


def lookup_use_visible(
    context: LookupContext,
    environment: LibraryEnvironment,
    symbol: str,
    overload_filter: OverloadFilter | None,
    has_use_clauses: bool = True,
) -> list[Entity]:
    """Return the potentially use-visible declarations of `symbol` (RM 8.4(8))."""
    if _is_in_context_clause(context):
        # Within a context clause, only the use clauses that precede `context.position` apply.
        preceding_clauses = [
            use_clause
            for use_clause in environment.use_clauses
            if use_clause.scope is not context.scope or use_clause.position <= context.position
        ]
        return _lookup_in_use_clauses(preceding_clauses, environment, symbol, overload_filter, [])
    cache = environment.use_visible_cache[0 if overload_filter is None else 1]
    candidates = cache.get(symbol)
    if candidates is None:
        candidates = cache[symbol] = _lookup_in_use_clauses(
            lookup_indexes.filter_use_clauses(environment.use_clause_index, environment, symbol),
            environment,
            symbol,
            overload_filter and ALL_OVERLOADS,
            _NO_ENTITIES,
        )
    if len(candidates) > _MAX_UNFILTERED and overload_filter is not None and overload_filter is not ALL_OVERLOADS:
        candidates = _lookup_in_index(environment.use_clause_index, environment, symbol, overload_filter, END_POSITION)
    if not has_use_clauses:
        return candidates
    local_candidates: list[Entity] = []
    for scope, limit in collect_use_clause_scopes(context):
        if overload_filter is not None and len(scope.use_clauses) > _MAX_UNFILTERED:
            index = lookup_indexes.get_use_clause_index(scope)
            local_candidates += _lookup_in_index(index, environment, symbol, overload_filter, limit)
            continue
        for use_clause in scope.use_clauses:
            if use_clause.position <= limit:
                add_use_visible(use_clause, environment, symbol, overload_filter, local_candidates)
    return list(dict.fromkeys(candidates + local_candidates)) if local_candidates else candidates


def _lookup_in_index(
    index: UseClauseIndex, environment: LibraryEnvironment, symbol: str, overload_filter: OverloadFilter, limit: int
) -> list[Entity]:
    if symbol.startswith('"'):
        return lookup_indexes.select_use_visible_operators(index, environment, symbol, overload_filter, limit)
    use_clauses = lookup_indexes.filter_use_clauses(index, environment, symbol)
    use_clauses = [use_clause for use_clause in use_clauses if use_clause.position <= limit]
    return _lookup_in_use_clauses(use_clauses, environment, symbol, overload_filter, [])


def _lookup_in_use_clauses(
    use_clauses: list[UseClause],
    environment: LibraryEnvironment,
    symbol: str,
    overload_filter: OverloadFilter | None,
    initial_candidates: list[Entity],
) -> list[Entity]:
    candidates: list[Entity] = []
    for use_clause in use_clauses:
        add_use_visible(use_clause, environment, symbol, overload_filter, candidates)
    if not candidates:
        return initial_candidates
    return list(dict.fromkeys(initial_candidates + candidates))


def add_use_visible(
    use_clause: UseClause,
    environment: LibraryEnvironment,
    symbol: str,
    overload_filter: OverloadFilter | None,
    candidates: list[Entity],
) -> None:
    """Add to `candidates` the declarations of `symbol` that `use_clause` makes potentially use-visible."""
    if use_clause.kind != UseKind.PACKAGE and not (
        overload_filter is not None and (use_clause.kind == UseKind.ALL_TYPE or symbol.startswith('"'))
    ):
        return
    target = resolve_use_clause(use_clause)
    if target is None:
        return
    if use_clause.kind == UseKind.PACKAGE:
        candidates.extend(_lookup_visible_part(environment, target, symbol, overload_filter, False))
    elif isinstance(target, Type):
        used_type = views.get_specific_type(target)
        for operation in primitives.find_primitives(used_type, symbol):
            if operation.position < operation.scope.private_start:
                candidates.append(operation)
        if use_clause.kind == UseKind.ALL_TYPE:
            candidates.extend(primitives.find_class_wide_operations(used_type, symbol))


def resolve_use_clause(use_clause: UseClause) -> Entity | None:
    if not use_clause.is_resolved:
        use_clause.target = resolve_entity_name(use_clause.name, LookupContext(use_clause.scope, use_clause.name.first))
        use_clause.is_resolved = True
    return use_clause.target


def _lookup_visible_part(
    environment: LibraryEnvironment,
    named_package: Entity,
    symbol: str,
    overload_filter: OverloadFilter | None,
    by_selection: bool,
) -> list[Entity]:
    candidates: list[Entity] = []
    package = instances.resolve_renamings(named_package)
    spec = instances.find_package_scope(package)
    if spec is not None and not _collect_scope(spec, symbol, spec.private_start - 1, overload_filter, candidates):
        formals = spec.previous
        if formals is not None and instances.has_visible_formals(named_package, by_selection):
            _collect_scope(formals, symbol, END_POSITION, overload_filter, candidates)
    _add_child_unit(environment, package, symbol, candidates)
    if not candidates and by_selection and spec is not None and spec.previous is not None:
        if spec.previous.find_homonyms(symbol) is not None and instances.exposes_formals(named_package):
            _collect_scope(spec.previous, symbol, END_POSITION, overload_filter, candidates)
    if not candidates and package.symbol == "system":
        extension = units.find_system_extension(environment, package)
        if extension is not None:
            return _lookup_visible_part(environment, extension, symbol, overload_filter, by_selection)
    return candidates


def _add_child_unit(environment: LibraryEnvironment, package: Entity, symbol: str, candidates: list[Entity]) -> None:
    """Add the visible child `symbol` of `package`, unless it cannot overload the declarations in `candidates`."""
    if not candidates or candidates[0].is_overloadable:
        child = units.find_visible_child(environment, package, symbol)
        if child is not None and (child.is_overloadable or not candidates):
            candidates.append(child)


def find_enclosing_context(context: LookupContext, entity: Entity) -> LookupContext | None:
    """Return the equivalent of `context` in the declarative region of `entity`, or None if it is outside."""
    scope: Scope | None = context.scope
    position = context.position
    while scope is not None:
        if _is_region_of(scope, position, entity):
            return LookupContext(scope, position)
        if scope.stub_position != NO_POSITION:
            position = scope.stub_position
        scope = scope.parent
    if entity.kind == EntityKind.PACKAGE or entity.kind == EntityKind.GENERIC_PACKAGE:
        for ancestor in units.get_library_environment(context).ancestors:
            if ancestor.scope.tables.instance is entity or _is_region_of(ancestor.scope, END_POSITION, entity):
                return ancestor
    return None


def _is_region_of(scope: Scope, position: int, entity: Entity) -> bool:
    owner = scope.owner
    if owner is None or owner.symbol != entity.symbol:
        return False
    if owner.kind == EntityKind.SUBPROGRAM and position < owner.position:
        return False  # Finding the declaration that a body completes requires its profile: avoid the cycle.
    return owner is entity or parts.get_first_part(owner).name == parts.get_first_part(entity).name


def lookup_expanded_name(
    context: LookupContext, prefix: Entity, symbol: str, overload_filter: OverloadFilter | None = ALL_OVERLOADS
) -> list[Entity]:
    """Return the entities that the expanded name `prefix.symbol` can denote (RM 4.1.3(10-13))."""
    environment = units.get_library_environment(context)
    container = instances.resolve_renamings(prefix)
    standard = units.get_standard_scope(context.scope.tables)
    candidates: list[Entity] = []
    if container is standard.owner:
        if not _add_unit(units.find_visible_unit(environment, symbol), candidates):
            _collect_scope(standard, symbol, standard.private_start - 1, None, candidates)
        return candidates
    inner_context = find_enclosing_context(context, container)
    if inner_context is None:
        return (
            _lookup_visible_part(environment, prefix, symbol, overload_filter, True)
            if container.kind == EntityKind.PACKAGE
            else candidates
        )
    if not _collect_region(inner_context.scope, symbol, inner_context.position, overload_filter, candidates):
        instance = inner_context.scope.tables.instance
        is_instance = instance is not None and container.kind == EntityKind.GENERIC_PACKAGE
        _add_child_unit(environment, instance if instance and is_instance else container, symbol, candidates)
    return candidates


def lookup_in_region(
    context: LookupContext, scope: Scope, symbol: str, overload_filter: OverloadFilter = ALL_OVERLOADS
) -> list[Entity]:
    """Return the visible declarations of `symbol` in the region of `scope`, and in its body if `context` is there."""
    candidates: list[Entity] = []
    owner = scope.owner
    inner_context = (
        None if owner is None or scope.private_start > END_POSITION else find_enclosing_context(context, owner)
    )
    if inner_context is not None and inner_context.scope.previous is scope:
        _collect_scope(inner_context.scope, symbol, inner_context.position, overload_filter, candidates)
    _collect_scope(scope, symbol, lookup_contexts.get_visibility_limit(context, scope), overload_filter, candidates)
    return candidates


def resolve_entity_name(name: Node, context: LookupContext) -> Entity | None:
    """Resolve `name` without overload resolution, as for a subtype mark, a package or a generic unit."""
    if name.kind == NodeKind.ATTRIBUTE_REF:
        attributes: list[str] = []
        while name.kind == NodeKind.ATTRIBUTE_REF:
            attributes.append(name.f_attribute.symbol)
            name = name.f_prefix
        prefix = resolve_entity_name(name, context)
        for attribute in reversed(attributes):
            prefix = views.get_attribute_subtype(prefix, attribute) if isinstance(prefix, Type) else None
        return prefix
    if name.kind != NodeKind.IDENTIFIER and name.kind not in _ENTITY_NAME_KINDS:
        return None
    program = context.scope.tables.program
    program.increment_depth(name)
    candidates = _NO_ENTITIES
    if name.kind == NodeKind.IDENTIFIER:
        candidates = lookup_direct_name(context, name.symbol, None)
    else:
        for part in get_name_parts(name):
            if part.kind == NodeKind.CALL_EXPR:
                instance = structural_instances.find_structural_instance(part, context)
                candidates = _NO_ENTITIES if instance is None else [instance]
                continue
            if part.kind != NodeKind.DOTTED_NAME:
                candidates = lookup_direct_name(context, part.symbol, None)
                continue
            prefixes = candidates
            candidates = _NO_ENTITIES
            for entity in prefixes:
                candidates = lookup_expanded_name(context, entity, part.symbol, None)
                if candidates:
                    break
    program.decrement_depth()
    return candidates[0] if candidates else None


def is_hidden(context: LookupContext, entity: Entity, candidates: list[Entity]) -> bool:
    """Whether a homograph earlier in `candidates` overrides, completes or hides `entity` (RM 8.3(9, 22))."""
    for candidate in candidates:
        if candidate is entity:
            return False
        scope = candidate.scope
        is_library_unit = scope.parent is None and scope.previous is None
        if (
            (scope is entity.scope or is_library_unit or _is_directly_visible(context, scope))
            and candidate.has_profile
            and profiles.are_homographs(candidate, entity)
            and not primitives.are_distinct_in_generic(candidate, entity)
        ):
            return True
    return False


def _is_directly_visible(context: LookupContext, scope: Scope) -> bool:
    """Whether `context` is within the declarative region of `scope`."""
    unit = context.scope.unit
    while unit is not None and unit is not scope.unit:
        unit = unit.previous or unit.parent
    if unit is None and scope.tables.generic_instance is None and context.scope.tables.generic_instance is None:
        return scope is scope.tables.program.standard
    return lookup_contexts.get_direct_visibility_limit(context, scope) != NO_POSITION
