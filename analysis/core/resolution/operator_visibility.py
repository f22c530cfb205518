"""The visibility of predefined operators, and their hiding by declared ones (RM 8.3, 8.4)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.analysis.core.model.interpretations import Interpretation
from adalyze.analysis.core.model.placeholder_types import (
    UNKNOWN_TYPE,
)
from adalyze.analysis.core.model.regions import (
    END_POSITION,
    NO_POSITION,
    NULL_SCOPE,
    UNREACHABLE_POSITION,
    LookupContext,
    UseClause,
    UseClauseIndex,
    UseKind,
)
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import operators
from adalyze.analysis.core.scopes import lookup, lookup_contexts, lookup_indexes, units
from adalyze.analysis.core.types import compatibility, profiles, views
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def merge_predefined_operators(
    context: LookupContext,
    interpretations: list[Interpretation],
    declared: list[Entity],
    predefined: list[Interpretation],
) -> list[Interpretation]:
    """Return `interpretations` with those of `predefined` that no operator in `declared` hides.

    A declared operator hides the predefined one, unless it is only potentially use-visible (RM 8.4(10)).
    """
    for interpretation in predefined:
        if interpretation.type.type_kind == TypeKind.CONCATENATION:
            interpretations = [
                existing for existing in interpretations if not _is_hidden_concatenation(context, existing.entity)
            ]
        elif any(_has_class_wide_profile(existing.entity, interpretation) for existing in interpretations):
            continue
        homographs = [entity for entity in declared if has_predefined_profile(entity, interpretation)]
        owner = operators.get_owner_type(interpretation)
        if homographs and views.is_in_immediate_scope(owner, context) and owner.scope is not NULL_SCOPE:
            use_visible_homographs = [
                homograph
                for homograph in homographs
                if lookup_contexts.get_direct_visibility_limit(context, homograph.scope) == NO_POSITION
                and homograph.scope.parent
            ]
            interpretations = [
                existing for existing in interpretations if existing.entity not in use_visible_homographs
            ]
            homographs = [homograph for homograph in homographs if homograph not in use_visible_homographs]
        if not homographs:
            interpretations.append(interpretation)
        if declared and type_kinds.is_universal(interpretation.type.type_kind):
            interpretation.excluded = [
                views.get_base_type(profiles.get_result_type(profiles.get_profile(entity)))
                for entity in declared
                if entity.decl.kind == NodeKind.ABSTRACT_SUBP_DECL
            ]
    return interpretations


def _is_hidden_concatenation(context: LookupContext, entity: Entity | None) -> bool:
    """Whether `entity` is a potentially use-visible "&" with a directly visible predefined homograph (RM 8.4(10))."""
    if entity is None or lookup_contexts.get_direct_visibility_limit(context, entity.scope) != NO_POSITION:
        return False
    profile = profiles.get_profile(entity)
    array_type = views.get_base_type(profiles.get_result_type(profile))
    structure = views.get_structure(array_type, context)
    if not compatibility.is_one_dimensional_array(structure) or not views.is_in_immediate_scope(array_type, context):
        return False
    operand_types = (array_type, views.get_base_type(views.get_referenced_type(structure)))
    return all(views.get_base_type(profiles.get_parameter_type(profile, index)) in operand_types for index in (0, 1))


def _has_class_wide_profile(entity: Entity | None, predefined: Interpretation) -> bool:
    """Whether `entity` takes the class-wide operands of the equality `predefined`, in which case GNAT prefers it."""
    operand = None if predefined.left is None else views.get_base_type(predefined.left)
    if entity is None or operand is None or operand.type_kind != TypeKind.CLASS_WIDE:
        return False
    profile = profiles.get_profile(entity)
    return views.get_base_type(profiles.get_result_type(profile)) is views.get_base_type(predefined.type) and all(
        views.get_base_type(profiles.get_parameter_type(profile, index)) is operand for index in (0, 1)
    )


def has_predefined_profile(entity: Entity, predefined: Interpretation) -> bool:
    profile = profiles.get_profile(entity)
    left, right = predefined.left, predefined.right
    if right is None or views.get_base_type(
        profiles.get_parameter_type(profile, profile.parameter_count - 1)
    ) is not views.get_specific_type(right):
        return False
    if left is not None and views.get_base_type(profiles.get_parameter_type(profile, 0)) is not views.get_specific_type(
        left
    ):
        return False
    return views.get_base_type(profiles.get_result_type(profile)) is views.get_base_type(predefined.type)


def check_operator_visibility(resolver: Resolver, operator: Node, owner: Type) -> None:
    if not is_operator_visible(resolver.context, owner, operator.symbol):
        message = f"operator {operator.symbol} of {views.describe_type(owner)} is not visible: add `use type`"
        resolver.report_diagnostic(operator, DiagnosticCode.UNDECLARED, message).actual = owner


def is_operator_visible(context: LookupContext, owner: Type, symbol: str) -> bool:
    if owner.is_anonymous or operators.is_short_circuit(symbol) or views.is_in_immediate_scope(owner, context):
        return True
    # In an instance, the operators of an actual type are those of the formal.
    if context.scope.tables.instance is not None:
        return True
    if _provides_operators(units.get_library_environment(context).use_clause_index, END_POSITION, owner):
        return True
    return any(
        _provides_operators(lookup_indexes.get_use_clause_index(scope), limit, owner)
        for scope, limit in lookup.collect_use_clause_scopes(context)
    )


def _provides_operators(index: UseClauseIndex, limit: int, owner: Type) -> bool:
    """Whether a clause of `index` up to the position `limit` makes the operators of `owner` visible, or may do so."""
    sources = index.operator_sources
    if sources is None:
        sources = index.operator_sources = _collect_operator_sources(index.use_clauses)
    return (
        sources.get(owner, UNREACHABLE_POSITION) <= limit
        or sources.get(owner.scope, UNREACHABLE_POSITION) <= limit
        or sources.get(UNKNOWN_TYPE, UNREACHABLE_POSITION) <= limit
    )


def _collect_operator_sources(use_clauses: list[UseClause]) -> dict[object, int]:
    """Map the types and package scopes whose operators `use_clauses` make visible to the position of the first clause.

    UNKNOWN_TYPE is a key if the target of a clause does not resolve.
    """
    sources: dict[object, int] = {}
    for use_clause in use_clauses:
        target = lookup.resolve_use_clause(use_clause)
        spec = (
            instances.find_package_scope(target) if target is not None and use_clause.kind == UseKind.PACKAGE else None
        )
        if spec is not None:
            sources.setdefault(spec, use_clause.position)
            sources.setdefault(spec.previous, use_clause.position)
        else:
            used_type = views.get_specific_type(target) if isinstance(target, Type) else UNKNOWN_TYPE
            sources.setdefault(used_type, use_clause.position)
    return sources


def may_be_declared_in(container: Entity, owner: Type, context: LookupContext) -> bool:
    if owner.scope is NULL_SCOPE or owner.is_anonymous or context.scope.tables.instance is not None:
        return True
    spec = instances.find_package_scope(container)
    if spec is not None and (spec is owner.scope or spec.previous is owner.scope or spec.tables.instance is not None):
        return True
    return (
        lookup.find_enclosing_context(LookupContext(owner.scope, END_POSITION), instances.resolve_renamings(container))
        is not None
    )
