"""Aspect specifications and representation clauses (RM 13.1.1, 13.3 to 13.5)."""

from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.model.entities import Entity, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.placeholder_types import ANY_TYPE, UNIVERSAL_INTEGER, UNKNOWN_TYPE
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import (
    aggregates,
    assertion_policies,
    attributes,
    constructors,
    names,
    ranges,
    record_aggregates,
)
from adalyze.analysis.core.scopes import lookup, lookup_contexts
from adalyze.analysis.core.types import profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


from adalyze.analysis.core.resolution import contracts
from adalyze.analysis.core.resolution.aspect_table import ASPECT_RULES

# The mode selectors of Global, and the identifiers that denote no entity in an Ada 2022 Global aspect.
_GLOBAL_MODES: Final = ("input", "output", "in_out", "proof_in", "unspecified", "synchronized", "overriding")
# The number of parameters of the operations that the aspects Iterable, Aggregate and Finalizable name.
_PARAMETER_COUNTS: Final = {
    **dict.fromkeys(("first", "last", "initialize", "adjust", "finalize", "destructor"), 1),
    **dict.fromkeys(("next", "previous", "has_element", "element", "constant_reference", "new_indexed"), 2),
}


def resolve_aspect_association(resolver: Resolver, node: Node) -> None:
    if not node.f_expr.is_present:
        return
    mark = node.f_id
    symbol = mark.f_prefix.symbol if mark.kind == NodeKind.ATTRIBUTE_REF else mark.symbol
    scope = resolver.context.scope
    entity = scope.owner if scope.node.f_aspects == node.parent.parent else None
    if isinstance(entity, Type):
        if symbol == "pre" or symbol == "post":
            resolver = _get_contract_resolver(resolver, entity)
        elif entity.is_partial and symbol.endswith("predicate"):
            # GNAT resolves a predicate where the type is frozen, so the components of the full view are visible.
            resolver = resolver.create_at_position(views.get_last_view(entity).decl.last + 1)
        if mark.kind == NodeKind.ATTRIBUTE_REF and ASPECT_RULES.get(symbol) == "attribute":
            entity = views.get_class_wide_type(entity)
    resolve_by_rule(resolver, node.f_expr, ASPECT_RULES.get(symbol, "identifier"), symbol, entity)
    assertion_policies.discard_diagnostics_if_disabled(resolver, node, symbol)


def _get_contract_resolver(resolver: Resolver, declared_type: Type) -> Resolver:
    """Return a resolver that sees the parameters of `declared_type`, if it is an access-to-subprogram type.

    The contracts of such a type can name its parameters.
    """
    if declared_type.type_kind != TypeKind.ACCESS_SUBPROGRAM:
        return resolver
    return resolver.create_in_scope(
        lookup_contexts.get_scope(declared_type.definition, resolver.tables), resolver.context.position
    )


def resolve_by_rule(resolver: Resolver, node: Node, rule: str, symbol: str, entity: Entity | None) -> None:
    """Resolve `node`, an aspect definition or a pragma argument, by `rule` (see aspect_table.py)."""
    entity_type = entity if isinstance(entity, Type) else UNKNOWN_TYPE
    if rule == "identifier" or node.kind == NodeKind.NULL_LITERAL:
        return
    if rule in contracts.CONTRACT_RULES:
        contracts.resolve_contract(resolver, node, rule)
    elif rule == "annotation":
        _resolve_annotation(resolver, node)
    elif rule == "constructor":
        constructors.resolve_constructor_aspect(resolver, node, symbol, entity)
    elif rule == "value":
        resolver.resolve_expression(node, ANY_TYPE)
    elif rule == "entity_type":
        resolver.resolve_expression(node, entity_type)
    elif rule == "component":
        structure = views.get_structure(entity_type, resolver.context)
        resolver.resolve_expression(
            node, views.get_referenced_type(structure) if structure.type_kind == TypeKind.ARRAY else UNKNOWN_TYPE
        )
    elif rule == "name":
        _resolve_name(resolver, node)
    elif rule == "names":
        _resolve_nested_names(resolver, node)
    elif rule == "attribute":
        attribute = attributes.create_attribute_subprogram(resolver.tables, symbol, entity_type)
        assert attribute is not None
        names.resolve_subprogram_name(resolver, node, profiles.get_profile(attribute))
    elif rule == "operation":
        _resolve_operation(resolver, node, entity_type, symbol)
    elif rule == "operations":
        _resolve_operations(resolver, node, entity_type)
    else:
        resolver.resolve_expression(node, attributes.resolve_type_code(resolver.tables, rule, entity_type))


def _resolve_name(resolver: Resolver, node: Node) -> None:
    if node.is_name and (node.kind != NodeKind.STRING_LITERAL or node.symbol):
        names.resolve_local_name(resolver, node)
    else:
        resolver.resolve_expression(node, UNKNOWN_TYPE)


def _resolve_annotation(resolver: Resolver, node: Node) -> None:
    """Resolve an argument of Annotate. In the aspect, the first two arguments name a tool and an annotation."""
    if node.kind == NodeKind.AGGREGATE:
        for association in node.f_assocs.children[2:]:
            _resolve_annotation(resolver, association.f_r_expr)
    elif node.kind == NodeKind.DOTTED_NAME or (
        node.kind == NodeKind.IDENTIFIER and lookup.lookup_direct_name(resolver.context, node.symbol)
    ):
        names.resolve_local_name(resolver, node)
    elif node.kind == NodeKind.STRING_LITERAL and node.symbol and node.parent.get_field(fields.NAME).symbol == "entity":
        names.resolve_local_name(resolver, node)
    elif node.kind != NodeKind.IDENTIFIER and node.kind != NodeKind.PAREN_EXPR:
        string_type = resolver.get_standard_type("string")
        resolver.resolve_expression(node, string_type if resolver.accepts_type(string_type, node) else ANY_TYPE)


def _resolve_nested_names(resolver: Resolver, root: Node) -> None:
    stack = [root]
    while stack:
        node = stack.pop()
        kind = node.kind
        if kind == NodeKind.ATTRIBUTE_REF:
            resolver.resolve_expression(node, UNKNOWN_TYPE)
        elif kind == NodeKind.IDENTIFIER or kind == NodeKind.DOTTED_NAME or kind == NodeKind.CALL_EXPR:
            is_mode = node.symbol in _GLOBAL_MODES and (
                _is_global_definition(root) or not lookup.lookup_direct_name(resolver.context, node.symbol)
            )
            if not is_mode or (
                node.parent.kind != NodeKind.ALTERNATIVES_LIST
                and lookup.lookup_direct_name(resolver.context, node.symbol)
            ):
                _resolve_object_or_state(resolver, node)
        elif kind != NodeKind.DEFINING_NAME and kind != NodeKind.ASPECT_SPEC:
            stack.extend(node.children)


def _resolve_object_or_state(resolver: Resolver, node: Node) -> None:
    """Resolve `node`. Where a function overloads a state abstraction, it denotes the state (SPARK RM 7.1.4)."""
    entity = names.resolve_local_name(resolver, node)
    scope = entity.scope if entity is not None and entity.kind == EntityKind.SUBPROGRAM else None
    while scope is not None:
        homonyms = scope.find_homonyms(node.symbol)
        if homonyms is not None and homonyms[0].kind == EntityKind.STATE:
            resolver.record_entity(node, homonyms[0])
            return
        scope = scope.previous


def _is_global_definition(definition: Node) -> bool:
    aspect_or_pragma = (
        definition.parent if definition.parent.kind == NodeKind.ASPECT_ASSOC else definition.parent.parent.parent
    )
    return aspect_or_pragma.f_id.symbol.endswith("global")


def find_aspect_operation(symbol: str, owner: Type, operation_name: str = "") -> Entity | None:
    """Return the subprogram `symbol` that an aspect of `owner` names: one declared with it that operates on it."""
    operations = _filter_operations(owner.scope.names.get(symbol, []), owner, operation_name)
    return operations[0] if operations else None


def _filter_operations(homonyms: list[Entity], owner: Type, operation_name: str) -> list[Entity]:
    operations: list[Entity] = []
    for entity in homonyms:
        if entity.kind == EntityKind.SUBPROGRAM:
            profile = profiles.get_profile(entity)
            if _PARAMETER_COUNTS.get(operation_name, profile.parameter_count) != profile.parameter_count:
                continue
            if operation_name in aggregates.INSERTION_OPERATIONS:
                if aggregates.is_insertion_profile(profile, owner, operation_name):
                    operations.append(entity)
            elif operation_name.endswith("_literal"):
                if _is_literal_function(profile, owner):
                    operations.append(entity)
            elif profiles.operates_on_type(profile, views.get_base_type(owner)) or profiles.operates_on_type(
                profile, views.get_class_wide_type(owner)
            ):
                operations.append(entity)
    return operations


def _is_literal_function(profile: Profile, owner: Type) -> bool:
    """Whether `profile` converts the text of a literal to a value of `owner` (RM 4.2.1(3-5))."""
    if profile.parameter_count == 0 or views.get_base_type(
        profiles.get_result_type(profile)
    ) is not views.get_base_type(owner):
        return False
    text_type = views.get_base_type(profiles.get_parameter_type(profile, 0))
    return views.is_declared_in_standard(text_type) and text_type.type_kind == TypeKind.ARRAY


def _resolve_operation(resolver: Resolver, node: Node, owner: Type, operation_name: str) -> None:
    if resolver.context.scope.owner is owner:
        resolver = resolver.create_in_scope(
            owner.scope, resolver.context.position
        )  # No component hides the subprogram.
    interpretations = names.collect_name_interpretations(resolver, node)
    operations = _filter_operations(
        [interpretation.entity for interpretation in interpretations if interpretation.entity is not None],
        owner,
        operation_name,
    )
    matching = [interpretation for interpretation in interpretations if interpretation.entity in operations]
    if not matching:
        _resolve_name(resolver, node)
        return
    matching[-1].candidates = operations
    names.commit_as_name(resolver, matching[-1])


def _resolve_operations(resolver: Resolver, node: Node, owner: Type) -> None:
    for association in node.get_field(fields.ASSOCS).children:
        selectors = association.get_field(fields.DESIGNATORS).children
        _resolve_operation(resolver, association.f_r_expr, owner, selectors[0].symbol if selectors else "")


def resolve_attribute_clause(resolver: Resolver, node: Node) -> None:
    attribute = node.f_attribute_expr
    symbol = attribute.f_attribute.symbol
    entity = names.resolve_local_name(resolver, attribute.f_prefix)
    resolve_by_rule(resolver, node.f_expr, ASPECT_RULES.get(symbol, "value"), symbol, entity)


def resolve_at_clause(resolver: Resolver, node: Node) -> None:
    resolve_by_rule(
        resolver, node.f_expr, ASPECT_RULES["address"], "address", names.resolve_local_name(resolver, node.f_name)
    )


def resolve_enumeration_clause(resolver: Resolver, node: Node) -> None:
    """Resolve `node`, whose aggregate is an array of integers indexed by the enumeration type (RM 13.4(4))."""
    enumeration = names.resolve_subtype_mark(resolver, node.f_type_name)
    for association in node.f_aggregate.f_assocs.children:
        ranges.resolve_choices(resolver, association.f_designators, enumeration)
        resolver.resolve_expression(association.f_r_expr, UNIVERSAL_INTEGER)


def resolve_record_clause(resolver: Resolver, node: Node) -> None:
    record = names.resolve_subtype_mark(resolver, node.f_name)
    resolver.resolve_expression(node.f_at_expr, UNIVERSAL_INTEGER)
    for clause in node.f_components.children:
        if clause.kind == NodeKind.COMPONENT_CLAUSE:
            record_aggregates.resolve_component_selector(resolver, clause.f_id, record)
            bit_range = clause.f_range.f_range
            for value in (clause.f_position, bit_range.f_left, bit_range.f_right):
                resolver.resolve_expression(value, UNIVERSAL_INTEGER)
