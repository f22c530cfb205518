"""Which use clauses apply at a location, and which of them make a declaration visible (RM 8.4)."""

from collections.abc import Callable

from adalyze.analysis.core.model.regions import UseClauseIndex
from adalyze.analysis.core.scopes.containers import find_container as find_container
from adalyze.analysis.core.scopes.lookup import collect_use_clause_scopes
from adalyze.analysis.core.scopes.lookup_indexes import INDEX_THRESHOLD, filter_use_clauses, get_use_clause_index
from adalyze.analysis.core.types.profiles import get_operand_types, get_profile
from adalyze.analysis.queries.generics import find_package_scope
from adalyze.analysis.queries.model import NO_POSITION, Entity, LookupContext, Type, UseClause, UseKind
from adalyze.analysis.queries.types import get_specific_type, is_declared_in_standard, is_in_immediate_scope
from adalyze.analysis.queries.visibility import (
    ALL_OVERLOADS,
    add_use_visible,
    find_enclosing_context,
    get_direct_visibility_limit,
    get_library_environment,
    get_library_unit_name,
    resolve_use_clause,
)
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def is_direct_name(node: Node) -> bool:
    """Return whether the single-token name `node` is a direct name, as opposed to a selector (RM 4.1)."""
    parent = node.parent
    if parent.kind == NodeKind.DOTTED_NAME:
        return parent.f_prefix == node
    return (
        parent.get_field(fields.DESIGNATOR) != node
        and parent.kind != NodeKind.DEFINING_NAME
        and parent.kind != NodeKind.END_NAME
    )


def get_use_clause_names(clause: Node) -> list[Node]:
    return (clause.f_packages if clause.kind == NodeKind.USE_PACKAGE_CLAUSE else clause.f_types).children


def collect_applicable_use_clauses(lookup_context: LookupContext) -> list[UseClause]:
    """Return the use clauses that apply in `lookup_context`, innermost first. A clause may occur twice."""
    return _select_use_clauses(lookup_context, lambda index: index.use_clauses)


def collect_use_clauses_for_entity(lookup_context: LookupContext, entity: Entity) -> list[UseClause]:
    """Return the use clauses that apply in `lookup_context` and may make `entity` visible."""
    environment = get_library_environment(lookup_context)

    def select_clauses(index: UseClauseIndex) -> list[UseClause]:
        groups = _get_groups(index, lookup_context)
        use_clauses = filter_use_clauses(groups.without_use_type, environment, entity.symbol)
        if entity.symbol.startswith('"') and entity.has_profile:
            owners = dict.fromkeys([get_specific_type(item) for item in get_operand_types(get_profile(entity))])
            return use_clauses + [use_clause for owner in owners for use_clause in groups.by_target.get(owner, [])]
        return use_clauses

    return _select_use_clauses(lookup_context, select_clauses)


class _UseClauseGroups:
    """`by_target` has the clauses of `index` by the type or the package scopes that they name."""

    def __init__(self, index: UseClauseIndex) -> None:
        self.without_use_type = UseClauseIndex([item for item in index.use_clauses if item.kind != UseKind.TYPE])
        self.by_target: dict[object, list[UseClause]] = {}
        for use_clause in index.use_clauses:
            target = resolve_use_clause(use_clause)
            if isinstance(target, Type):
                self.by_target.setdefault(get_specific_type(target), []).append(use_clause)
            elif target is not None and (scope := find_package_scope(target)) is not None:
                self.by_target.setdefault(scope, []).append(use_clause)
                self.by_target.setdefault(scope.previous, []).append(use_clause)


def _get_groups(index: UseClauseIndex, lookup_context: LookupContext) -> _UseClauseGroups:
    results = lookup_context.scope.tables.query_results
    groups = results.get(index)
    if not isinstance(groups, _UseClauseGroups):
        groups = results[index] = _UseClauseGroups(index)
    return groups


def _select_use_clauses(
    lookup_context: LookupContext, select_clauses: Callable[[UseClauseIndex], list[UseClause]]
) -> list[UseClause]:
    """Return the use clauses that apply in `lookup_context`. `select_clauses` narrows each long list of them."""
    use_clauses: list[UseClause] = []
    for scope, limit in collect_use_clause_scopes(lookup_context):
        is_long = len(scope.use_clauses) > INDEX_THRESHOLD
        for use_clause in select_clauses(get_use_clause_index(scope)) if is_long else scope.use_clauses:
            if use_clause.position <= limit:
                use_clauses.append(use_clause)
    index = get_library_environment(lookup_context).use_clause_index
    for use_clause in select_clauses(index) if len(index.use_clauses) > INDEX_THRESHOLD else index.use_clauses:
        if use_clause.scope is not lookup_context.scope or use_clause.position <= lookup_context.position:
            use_clauses.append(use_clause)
    return use_clauses


def find_use_visible_entities(use_clause: UseClause, symbol: str, lookup_context: LookupContext) -> list[Entity]:
    """Return the declarations of `symbol` that `use_clause` makes potentially use-visible (RM 8.4(8))."""
    entities: list[Entity] = []
    add_use_visible(use_clause, get_library_environment(lookup_context), symbol, ALL_OVERLOADS, entities)
    return entities


def makes_operators_visible(use_clause: UseClause, owner: Type) -> bool:
    """Return whether `use_clause` makes the predefined operators of the specific type `owner` use-visible."""
    target = resolve_use_clause(use_clause)
    if isinstance(target, Type):
        return get_specific_type(target) is owner
    package_scope = find_package_scope(target) if target is not None and use_clause.kind == UseKind.PACKAGE else None
    return package_scope is not None and (package_scope is owner.scope or package_scope.previous is owner.scope)


def collect_use_clauses_for_operator(subtype: Type, lookup_context: LookupContext) -> list[UseClause]:
    """Return the use clauses through which the predefined operators of `subtype` are visible, if they need any."""
    owner = get_specific_type(subtype)
    if is_in_immediate_scope(owner, lookup_context):
        return []

    def select_clauses(index: UseClauseIndex) -> list[UseClause]:
        by_target = _get_groups(index, lookup_context).by_target
        return by_target.get(owner, []) + by_target.get(owner.scope, [])

    use_clauses = _select_use_clauses(lookup_context, select_clauses)
    return [use_clause for use_clause in use_clauses if makes_operators_visible(use_clause, owner)]


def is_immediately_visible(entity: Entity, lookup_context: LookupContext) -> bool:
    """Return whether `lookup_context` is in the immediate scope of `entity` (RM 8.2(2)), even if it is hidden there."""
    unit_name = get_library_unit_name(entity)
    if is_declared_in_standard(entity) or (unit_name and "." not in unit_name):
        return True
    region = lookup_context.scope.node
    if region.kind == NodeKind.COMPILATION_UNIT and lookup_context.position < region.f_body.first:
        return False  # RM 10.1.6(3)
    parent = find_container(entity, lookup_context.scope.tables) if unit_name else None
    if parent is not None:
        return find_enclosing_context(lookup_context, parent) is not None
    return get_direct_visibility_limit(lookup_context, entity.scope) != NO_POSITION
