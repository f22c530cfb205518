"""Indexes that keep lookup time independent of the number of overloads and use clauses."""

from typing import Final, final

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model.entities import Entity, OverloadFilter, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.regions import (
    NO_POSITION,
    NULL_SCOPE,
    LibraryEnvironment,
    OverloadIndex,
    Scope,
    UseClause,
    UseClauseIndex,
    UseKind,
)
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import lookup, units
from adalyze.analysis.core.types import profiles, views

# Up to this number of items, a linear search is faster than an index.
INDEX_THRESHOLD: Final = 12


@final
class ProfileFilter(OverloadFilter):
    """Accepts only subprograms with the parameter types of `profile`."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile

    def get_argument_types(self, position: int, symbol: str) -> list[Type] | None:
        return (
            [profiles.get_parameter_type(self.profile, position)] if position < self.profile.parameter_count else None
        )


@final
class PrefixFilter(OverloadFilter):
    """Accepts only subprograms whose first parameter can be a prefix of the type `prefix_type`."""

    def __init__(self, prefix_type: Type) -> None:
        self.prefix_type = prefix_type

    def get_argument_types(self, position: int, symbol: str) -> list[Type] | None:
        return [self.prefix_type] if position == 0 else None


def _get_type_key(subtype: Type) -> Type | None:
    """Return the base type of `subtype` as an index key, or None if it also matches other types."""
    base = views.get_base_type(subtype)
    return None if base.scope is NULL_SCOPE or base.is_anonymous else base


def _get_parameter_key(entity: Entity, position: int) -> Type | None:
    if entity.kind != EntityKind.SUBPROGRAM:
        return None
    profile = profiles.get_profile(entity)
    if position >= profile.parameter_count or profile.required_count == 0:
        return None
    key = _get_type_key(profiles.get_operand_type(profiles.get_parameter_type(profile, position)))
    return None if key is None or key.type_kind == TypeKind.CLASS_WIDE else key


def _select_position(index: OverloadIndex) -> None:
    """Key `index` by the most selective of the first three parameters."""
    best_by_type: dict[Type | None, list[int]] = {}
    best_position = 0
    for position in range(3):
        by_type: dict[Type | None, list[int]] = {}
        for entity_index, entity in enumerate(index.entities):
            by_type.setdefault(_get_parameter_key(entity, position), []).append(entity_index)
        if len(by_type) > len(best_by_type):
            best_by_type, best_position = by_type, position
        if len(best_by_type) * 2 > len(index.entities):
            break
    index.position, index.by_parameter_type = best_position, best_by_type
    for entity in index.entities:
        _record_parameter_symbol(index, entity)


def _record_parameter_symbol(index: OverloadIndex, entity: Entity) -> None:
    if _get_parameter_key(entity, index.position) is not None:
        parameters = profiles.get_profile(entity).parameters
        index.parameter_symbols.add(parameters[index.position].symbol if index.position < len(parameters) else "")


def add_overload(index: OverloadIndex, entity: Entity) -> None:
    if index.position != NO_POSITION:
        _record_parameter_symbol(index, entity)
        index.by_parameter_type.setdefault(_get_parameter_key(entity, index.position), []).append(len(index.entities))
    index.entities.append(entity)


def select_overloads(index: OverloadIndex, overload_filter: OverloadFilter) -> list[Entity]:
    """Return the entities of `index` that `overload_filter` can match. The first is always kept, to preserve hiding."""
    if len(index.entities) <= INDEX_THRESHOLD:
        return index.entities
    if index.position == NO_POSITION:
        _select_position(index)
    symbol = next(iter(index.parameter_symbols)) if len(index.parameter_symbols) == 1 else ""
    types = overload_filter.get_argument_types(index.position, symbol)
    if types is None:
        return index.entities
    entity_indexes = {0, *index.by_parameter_type.get(None, [])}
    for subtype in types:
        designated_type = views.get_dereferenced_type(subtype, None)
        if _get_type_key(subtype) is None or _get_type_key(designated_type) is None:
            return index.entities
        if views.get_type_kind(subtype, None) == TypeKind.UNKNOWN:
            return index.entities
        entity_indexes.update(index.by_parameter_type.get(views.get_specific_type(subtype), []))
        entity_indexes.update(index.by_parameter_type.get(views.get_specific_type(designated_type), []))
    return [index.entities[entity_index] for entity_index in sorted(entity_indexes)]


def _get_overload_index(scope: Scope, homonyms: list[Entity]) -> OverloadIndex:
    if scope.overload_indexes is None:
        scope.overload_indexes = {}
    index = scope.overload_indexes.get(homonyms[0].symbol)
    if index is None:
        index = scope.overload_indexes[homonyms[0].symbol] = OverloadIndex()
        index.entities = homonyms
    return index


def filter_overloads(scope: Scope, homonyms: list[Entity], overload_filter: OverloadFilter) -> list[Entity]:
    """Return those of `homonyms`, all the declarations of a symbol in `scope`, that `overload_filter` can match."""
    return select_overloads(_get_overload_index(scope, homonyms), overload_filter)


def filter_by_operand_type(scope: Scope, homonyms: list[Entity], base: Type) -> list[Entity]:
    """Return those of `homonyms`, all the declarations of a symbol in `scope`, that operate on the type `base`."""
    index = _get_overload_index(scope, homonyms)
    by_type = index.by_operand_type
    if by_type is None:
        by_type = {}
        for entity in homonyms:
            if entity.is_overloadable:
                for operand_type in profiles.get_operand_types(profiles.get_profile(entity)):
                    by_type.setdefault(operand_type, []).append(entity)
        index.by_operand_type = by_type
    return by_type.get(base, [])


def filter_use_clauses(index: UseClauseIndex, environment: LibraryEnvironment, symbol: str) -> list[UseClause]:
    """Return the use clauses of `index` that may make a declaration of `symbol` visible."""
    if len(index.use_clauses) <= INDEX_THRESHOLD or units.may_be_child_unit(environment, symbol):
        return index.use_clauses
    by_symbol = index.by_symbol
    if by_symbol is None:
        by_symbol = {"": []}
        for use_clause in index.use_clauses:
            single_clause = [use_clause]  # Shared by the symbols that no other clause provides.
            for declared_symbol in _get_provided_symbols(use_clause):
                use_clauses = by_symbol.get(declared_symbol)
                if use_clauses is None:
                    by_symbol[declared_symbol] = single_clause
                elif len(use_clauses) == 1:
                    by_symbol[declared_symbol] = [use_clauses[0], use_clause]
                else:
                    use_clauses.append(use_clause)
        index.by_symbol = by_symbol
    use_type_clauses = by_symbol.get('"', []) if symbol.startswith('"') else []
    return by_symbol.get(symbol, []) + use_type_clauses + by_symbol[""]


def _get_provided_symbols(use_clause: UseClause) -> list[str]:
    """Return the symbols that `use_clause` can make visible. "" stands for any, and a quotation mark for operators."""
    if use_clause.kind != UseKind.PACKAGE:
        return ['"' if use_clause.kind == UseKind.TYPE else ""]
    target = lookup.resolve_use_clause(use_clause)
    spec = None if target is None else instances.find_package_scope(target)
    if target is None or spec is None or spec.derived_types or target.symbol == "system":
        return [""]
    return [""] if instances.has_visible_formals(target, False) else list(spec.names)


def select_use_visible_operators(
    index: UseClauseIndex, environment: LibraryEnvironment, symbol: str, overload_filter: OverloadFilter, limit: int
) -> list[Entity]:
    """Return the operators `symbol` of the clauses of `index` up to `limit` that `overload_filter` can match."""
    cached = index.operators.get(symbol)
    if cached is None:
        overloads = OverloadIndex()
        positions: dict[Entity, int] = {}
        for use_clause in filter_use_clauses(index, environment, symbol):
            operators: list[Entity] = []
            lookup.add_use_visible(use_clause, environment, symbol, lookup.ALL_OVERLOADS, operators)
            for operator in operators:
                positions[operator] = min(use_clause.position, positions.get(operator, use_clause.position))
        overloads.entities = list(positions)
        cached = index.operators[symbol] = overloads, positions
    return [operator for operator in select_overloads(cached[0], overload_filter) if cached[1][operator] <= limit]


def get_use_clause_index(scope: Scope) -> UseClauseIndex:
    index = scope.use_clause_index
    if index is None:
        index = scope.use_clause_index = UseClauseIndex(scope.use_clauses)
    return index
