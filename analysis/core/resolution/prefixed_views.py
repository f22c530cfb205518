"""The subprograms that a prefixed view `Object.Operation` can denote (RM 4.1.3(9.2))."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.entities import Entity, Inherited, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.regions import NULL_SCOPE, LookupContext, Scope
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.scopes import lookup, lookup_contexts, lookup_indexes
from adalyze.analysis.core.types import overriding, primitives, profiles, views

if TYPE_CHECKING:
    pass


def find_prefixed_operations(context: LookupContext, owner: Type, symbol: str) -> list[Entity]:
    """Return the subprograms that `Object.symbol` can denote for an object of type `owner` (RM 4.1.3(9.2)).

    GNAT's extensions allow an untagged object.
    """
    operations: list[Entity] = []
    specific_type = views.get_specific_type(owner)
    if specific_type.scope is NULL_SCOPE or (specific_type.is_anonymous and specific_type.type_kind == TypeKind.ACCESS):
        return operations
    visited_scopes: list[Scope] = []
    prefix_filter = lookup_indexes.PrefixFilter(specific_type)
    for ancestor in views.get_visible_ancestors(specific_type, context):
        for scope in (ancestor.scope, views.get_base_type(ancestor).scope):
            if scope not in visited_scopes:
                visited_scopes.append(scope)
                for entity in lookup.lookup_in_region(context, scope, symbol, prefix_filter):
                    if (
                        entity.kind == EntityKind.SUBPROGRAM
                        and entity not in operations
                        and _accepts_prefix_type(entity, specific_type, context)
                    ):
                        operations.append(entity)
    return operations or _find_private_overriding_operations(context, specific_type, symbol)


def _find_private_overriding_operations(context: LookupContext, specific_type: Type, symbol: str) -> list[Entity]:
    """Return the invisible primitives `symbol` of `specific_type` that override a visible one. GNAT accepts them."""
    return [
        operation
        for operation in primitives.find_primitives(specific_type, symbol)
        if operation.kind == EntityKind.SUBPROGRAM
        and not isinstance(operation, Inherited)
        and _accepts_prefix_type(operation, specific_type, context)
        and any(
            base.position <= lookup_contexts.get_visibility_limit(context, base.scope)
            for base in overriding.collect_all_overridden(operation)
        )
    ]


def is_foreign_class_wide_operation(interpretation: Interpretation) -> bool:
    """Whether `interpretation` is a prefixed call of an operation of T'Class that is not declared with T.

    RM 4.1.3(9.2) allows such a call, but GNAT does not consider it.
    """
    callee = interpretation.prefix if interpretation.kind == InterpretationKind.CALL else interpretation
    if callee is None or callee.kind != InterpretationKind.PREFIXED or callee.entity is None:
        return False
    first_type = profiles.get_operand_type(profiles.get_parameter_type(profiles.get_profile(callee.entity), 0))
    scope = callee.entity.scope
    return (
        first_type.type_kind == TypeKind.CLASS_WIDE
        and first_type.scope is not scope
        and first_type.scope is not scope.previous
    )


def _accepts_prefix_type(subprogram: Entity, specific_type: Type, context: LookupContext) -> bool:
    profile = profiles.get_profile(subprogram)
    if profile.parameter_count == 0:
        return False
    first_type = profiles.get_operand_type(profiles.get_parameter_type(profile, 0))
    return first_type is specific_type or (
        first_type.type_kind == TypeKind.CLASS_WIDE and views.is_descendant(specific_type, first_type, context)
    )
