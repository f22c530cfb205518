"""Completion candidates in a lookup context. Scopes supply the symbols, and name lookup decides their visibility."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from adalyze.analysis.queries.generics import find_package_scope, resolve_renamings
from adalyze.analysis.queries.model import (
    NULL_SCOPE,
    PROCEDURE_CALL,
    Entity,
    EntityKind,
    Interpretation,
    LookupContext,
    Scope,
    Type,
    UseKind,
)
from adalyze.analysis.queries.resolution import find_prefixed_operations, is_eligible_callee
from adalyze.analysis.queries.subprograms import (
    collect_primitive_symbols,
    get_parameter_type,
    get_profile,
    get_result_type,
    get_source_scopes,
)
from adalyze.analysis.queries.types import (
    find_members,
    get_base_type,
    get_dereferenced_type,
    get_derivation_chain,
    get_specific_type,
    get_visible_ancestors,
    is_tagged,
)
from adalyze.analysis.queries.visibility import (
    collect_local_use_clauses,
    find_enclosing_context,
    get_library_environment,
    get_region,
    get_standard_scope,
    get_visibility_limit,
    lookup_direct_name,
    lookup_expanded_name,
    resolve_use_clause,
)


class Candidate(NamedTuple):
    """The entities that one name can denote."""

    entities: list[Entity]
    is_dot_call: bool = False


def _filter_symbols(symbols: Iterable[str], typed_prefix: str) -> Iterator[str]:
    yielded_symbols: set[str] = set()
    for symbol in symbols:
        if symbol.startswith(typed_prefix) and symbol not in yielded_symbols:
            yielded_symbols.add(symbol)
            yield symbol


def _iter_region_symbols(scope: Scope | None) -> Iterator[str]:
    """Yield the symbols that the declarative region of `scope` declares, explicitly or by inheritance."""
    while scope is not None:
        yield from scope.names
        for source in dict.fromkeys(
            source for derived_type in scope.derived_types for source in get_source_scopes(derived_type)
        ):
            yield from source.names
        scope = scope.previous


def iter_member_regions(subtype: Type, lookup_context: LookupContext | None) -> Iterator[Scope]:
    """Yield the regions that declare the components and protected operations of `subtype`, root type first."""
    for ancestor in reversed(get_derivation_chain(subtype, lookup_context)):
        if ancestor.scope is not NULL_SCOPE and (region := get_region(ancestor)) is not None:
            yield region


def _collect_withed_symbols(lookup_context: LookupContext) -> list[str]:
    return sorted(name.rpartition(".")[2] for name in get_library_environment(lookup_context).withed)


def _iter_direct_symbols(lookup_context: LookupContext) -> Iterator[str]:
    """Yield the symbols that may be directly visible in `lookup_context`, innermost scope first."""
    scope: Scope | None = lookup_context.scope
    while scope is not None:
        yield from _iter_region_symbols(scope)
        if isinstance(scope.owner, Type):
            for region in iter_member_regions(scope.owner, lookup_context):
                yield from region.names
        scope = scope.parent
    environment = get_library_environment(lookup_context)
    for ancestor in environment.ancestors:
        yield from _iter_region_symbols(ancestor.scope)
    yield from _collect_withed_symbols(lookup_context)
    yield from get_standard_scope(lookup_context.scope.tables).names
    yield "standard"
    for use_clause in (*collect_local_use_clauses(lookup_context), *environment.use_clauses):
        target = resolve_use_clause(use_clause) if use_clause.kind in (UseKind.PACKAGE, UseKind.ALL_TYPE) else None
        if isinstance(target, Type):
            yield from collect_primitive_symbols(get_specific_type(target))
        elif target is not None:
            yield from _iter_region_symbols(find_package_scope(target))


def _remove_hidden(lookup_context: LookupContext, entities: list[Entity]) -> list[Entity]:
    if len(entities) < 2 or not entities[0].is_overloadable:
        return entities
    keys = [_compute_homograph_key(entity) for entity in entities]
    groups: dict[tuple[Type | None, ...], list[Entity]] = {}
    for key, entity in zip(keys, entities, strict=True):
        groups.setdefault(key, []).append(entity)
    return [
        entity
        for key, entity in zip(keys, entities, strict=True)
        if is_eligible_callee(lookup_context, entity, groups[key])
    ]


def _compute_homograph_key(entity: Entity) -> tuple[Type | None, ...]:
    """Return a value that is equal for all homographs of `entity`: the named types of its parameters and result."""
    profile = get_profile(entity)
    subtypes = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    bases = [get_base_type(subtype) for subtype in (*subtypes, get_result_type(profile))]
    return tuple(None if base.is_anonymous else base for base in bases)


def iter_direct_names(lookup_context: LookupContext, typed_prefix: str = "") -> Iterator[Candidate]:
    """Yield the direct names that start with `typed_prefix`, innermost scope first."""
    for symbol in _filter_symbols(_iter_direct_symbols(lookup_context), typed_prefix):
        if entities := _remove_hidden(lookup_context, lookup_direct_name(lookup_context, symbol)):
            yield Candidate(entities)


def iter_selectors(
    lookup_context: LookupContext, prefixes: list[Interpretation], typed_prefix: str = ""
) -> Iterator[Candidate]:
    """Yield the selectors that start with `typed_prefix`, for the prefix interpretations `prefixes` (RM 4.1.3)."""
    for prefix in prefixes:
        entity = prefix.entity
        if entity is not None and prefix.denotes_entity and not entity.is_object_or_number:
            yield from _iter_expanded_names(lookup_context, entity, typed_prefix)
        if prefix.is_value and prefix.type is not PROCEDURE_CALL:
            yield from _iter_members(lookup_context, get_dereferenced_type(prefix.type, lookup_context), typed_prefix)


def _iter_expanded_names(lookup_context: LookupContext, container: Entity, typed_prefix: str) -> Iterator[Candidate]:
    enclosing_context = find_enclosing_context(lookup_context, resolve_renamings(container))
    if enclosing_context is None and container.kind != EntityKind.PACKAGE:
        return
    region = find_package_scope(container) if enclosing_context is None else enclosing_context.scope
    for symbol in _filter_symbols(
        (*_iter_region_symbols(region), *_collect_withed_symbols(lookup_context)), typed_prefix
    ):
        if entities := _remove_hidden(lookup_context, lookup_expanded_name(lookup_context, container, symbol)):
            yield Candidate(entities)


def _iter_members(lookup_context: LookupContext, prefix_type: Type, typed_prefix: str) -> Iterator[Candidate]:
    component_symbols = set()
    for symbol in _filter_symbols(
        (symbol for region in iter_member_regions(prefix_type, lookup_context) for symbol in region.names), typed_prefix
    ):
        if entities := _remove_hidden(lookup_context, find_members(prefix_type, symbol, lookup_context)):
            component_symbols.add(symbol)
            yield Candidate(entities)
    # Only GNAT's extensions allow a prefixed view of an untagged object.
    if not is_tagged(prefix_type, lookup_context):
        return
    scopes = [ancestor.scope for ancestor in get_visible_ancestors(get_specific_type(prefix_type), lookup_context)]
    for scope in list(scopes):
        if (
            scope.owner is not None
            and (enclosing_context := find_enclosing_context(lookup_context, scope.owner)) is not None
        ):
            scopes.append(enclosing_context.scope)
    for symbol in _filter_symbols((symbol for scope in dict.fromkeys(scopes) for symbol in scope.names), typed_prefix):
        if symbol not in component_symbols and (
            entities := _remove_hidden(lookup_context, find_prefixed_operations(lookup_context, prefix_type, symbol))
        ):
            yield Candidate(entities, True)


def iter_private_entities(lookup_context: LookupContext, prefixes: list[Interpretation]) -> Iterator[Entity]:
    """Yield the entities of `prefixes` that are declared in a private part not visible from `lookup_context`."""
    for prefix in prefixes:
        entity = prefix.entity
        if entity is not None and entity.kind == EntityKind.PACKAGE and (spec := find_package_scope(entity)):
            visibility_limit = max(get_visibility_limit(lookup_context, spec), spec.private_start - 1)
            for homonyms in spec.names.values():
                yield from (
                    homonym for homonym in homonyms if homonym.position > visibility_limit >= spec.private_start - 1
                )
        elif prefix.is_value and prefix.type is not PROCEDURE_CALL:
            prefix_type = get_dereferenced_type(prefix.type, lookup_context)
            for region in iter_member_regions(prefix_type, None):
                for symbol, homonyms in region.names.items():
                    if not find_members(prefix_type, symbol, lookup_context):
                        yield from homonyms
