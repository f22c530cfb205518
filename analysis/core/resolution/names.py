"""Direct names, selected components and dereferences (RM 4.1), and names that are not expressions."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.generics import instances
from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.compilation_units import get_name_parts
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Entity, Profile, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind, create_failure
from adalyze.analysis.core.model.placeholder_types import (
    ANY_TYPE,
    CHARACTER_PLACEHOLDER,
    NO_VALUE,
    PROCEDURE_CALL,
    UNKNOWN_TYPE,
)
from adalyze.analysis.core.model.regions import LookupContext
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, operator_visibility, predefined_operators, prefixed_views
from adalyze.analysis.core.scopes import lookup, lookup_indexes, units
from adalyze.analysis.core.types import components, profiles, views
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def quote_node(node: Node) -> str:
    """Return the text of `node` for a diagnostic: quoted, on one line, and truncated to 60 characters."""
    text = " ".join(node.text[:200].split())
    text = text if len(text) <= 60 else text[:57] + "..."
    return text if node.kind == NodeKind.STRING_LITERAL else f'"{text}"'


def collect_direct_name_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    entities = lookup.lookup_direct_name(resolver.context, node.symbol, calls.ArgumentTypeFilter(resolver, node))
    if (
        len(entities) == 1
        and entities[0].kind == EntityKind.GENERIC_SUBPROGRAM
        and _is_within_declaration(resolver, entities[0])
    ):
        # Its current instance is a subprogram, which overloads the declarations of outer scopes.
        outer_entities = lookup.lookup_direct_name(
            LookupContext(entities[0].scope, entities[0].decl.first), node.symbol
        )
        entities = entities + [entity for entity in outer_entities if entity.is_overloadable]
    interpretations = _interpret_entities(resolver, node, entities, None)
    if node.kind == NodeKind.STRING_LITERAL:
        interpretations.append(Interpretation(node, InterpretationKind.OPERATOR_NAME, NO_VALUE))
    return interpretations or _report_undeclared(resolver, node)


def _report_undeclared(resolver: Resolver, node: Node) -> list[Interpretation]:
    environment = units.get_library_environment(resolver.context)
    if node.symbol in environment.withed:
        return resolver.report_failure(node, DiagnosticCode.CONSEQUENCE, f"unit {quote_node(node)} is missing")
    use_visible_entities = lookup.lookup_use_visible(resolver.context, environment, node.symbol, lookup.ALL_OVERLOADS)
    if len(use_visible_entities) > 1:
        diagnostic = resolver.report_diagnostic(
            node, DiagnosticCode.AMBIGUOUS, f"several use clauses make {quote_node(node)} visible, so none does"
        )
        diagnostic.candidates = [(entity, "is potentially use-visible") for entity in use_visible_entities]
        return create_failure(node)
    return resolver.report_failure(
        node, DiagnosticCode.UNDECLARED, f"{quote_node(node)} is not declared, or not visible here"
    )


def _interpret_entities(
    resolver: Resolver, node: Node, entities: list[Entity], prefix: Interpretation | None
) -> list[Interpretation]:
    interpretations: list[Interpretation] = []
    homonyms_by_entity = _group_by_result_type(entities) if len(entities) > lookup_indexes.INDEX_THRESHOLD else None
    for entity in entities:
        kind = entity.kind
        if entity.is_object_or_number:
            interpretations.append(
                Interpretation(node, InterpretationKind.VALUE, views.get_nominal_subtype(entity), entity, prefix)
            )
        elif entity.is_overloadable or (
            kind == EntityKind.GENERIC_SUBPROGRAM and _is_within_declaration(resolver, entity)
        ):
            homonyms = entities if homonyms_by_entity is None else homonyms_by_entity.get(entity, entities)
            interpretations.append(
                interpret_callable(resolver, node, InterpretationKind.CALLABLE, entity, homonyms, prefix)
            )
        elif isinstance(entity, Type):
            is_current_instance = _is_within_declaration(resolver, entity)
            interpretations.append(
                Interpretation(
                    node, InterpretationKind.TYPE_MARK, entity if is_current_instance else NO_VALUE, entity, prefix
                )
            )
        else:
            interpretations.append(Interpretation(node, InterpretationKind.NAME, NO_VALUE, entity, prefix))
    return interpretations


def _group_by_result_type(homonyms: list[Entity]) -> dict[Entity, list[Entity]]:
    """Map each parameterless entity in `homonyms` to its possible homographs: those with the same result type."""
    groups_by_type: dict[Type, list[Entity]] = {}
    groups_by_entity: dict[Entity, list[Entity]] = {}
    for entity in homonyms:
        profile = profiles.get_profile(entity)
        if profile.parameter_count == 0 and not profiles.get_result_type(profile).is_anonymous:
            groups_by_entity[entity] = groups_by_type.setdefault(
                views.get_base_type(profiles.get_result_type(profile)), []
            )
            groups_by_entity[entity].append(entity)
    return groups_by_entity


def _is_within_declaration(resolver: Resolver, entity: Entity) -> bool:
    """Return whether the lookup context of `resolver` is within the declaration of `entity`.

    There, the name of a type or a generic unit denotes the current instance (RM 8.6(17, 18)).
    """
    return lookup.find_enclosing_context(resolver.context, entity) is not None


def interpret_callable(
    resolver: Resolver,
    node: Node,
    interpretation_kind: InterpretationKind,
    entity: Entity,
    homonyms: list[Entity],
    prefix: Interpretation | None,
) -> Interpretation:
    profile = profiles.get_profile(entity)
    supplied_required_count = 1 if interpretation_kind == InterpretationKind.PREFIXED and not profile.optional[0] else 0
    result_type = NO_VALUE
    if profile.required_count == supplied_required_count and not profile.family.is_present:
        if calls.is_eligible_callee(resolver.context, entity, homonyms):
            result_type = profiles.get_result_type(profile)
    return Interpretation(node, interpretation_kind, result_type, entity, prefix)


def collect_selected_component_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    prefixes = resolver.collect_interpretations(node.f_prefix)
    if prefixes[0].kind == InterpretationKind.FAILED or not node.f_suffix.is_present:
        return create_failure(node)
    for prefix in prefixes:
        expanded = _interpret_expanded_name(resolver, node, prefix)
        if expanded:
            return expanded
    interpretations: list[Interpretation] = []
    for prefix in prefixes:
        if prefix.is_value:
            _add_member_interpretations(resolver, node, prefix, interpretations)
    return interpretations or _report_invalid_selector(resolver, node, prefixes)


def _interpret_expanded_name(resolver: Resolver, node: Node, prefix: Interpretation) -> list[Interpretation]:
    """Interpret `node` as an expanded name, if `prefix` denotes a package or an enclosing construct (RM 4.1.3(4))."""
    entity = prefix.entity
    if (
        entity is None
        or not prefix.denotes_entity
        or (entity.is_object_or_number and not _is_single_concurrent_object(entity))
    ):
        return []
    if prefix.node.kind == NodeKind.ATTRIBUTE_REF or (prefix.prefix is not None and prefix.prefix.is_value):
        return []
    entities = lookup.lookup_expanded_name(
        resolver.context, entity, node.symbol, calls.ArgumentTypeFilter(resolver, node)
    )
    is_operator = node.f_suffix.kind == NodeKind.STRING_LITERAL and (
        entity.kind == EntityKind.PACKAGE or _is_within_declaration(resolver, instances.resolve_renamings(entity))
    )
    is_character = node.f_suffix.kind == NodeKind.CHAR_LITERAL and entity.symbol == "standard"
    if not entities and not is_operator and not is_character:
        return []
    container = Interpretation(prefix.node, prefix.kind, NO_VALUE, entity, prefix.prefix)
    interpretations = _interpret_entities(resolver, node, entities, container)
    if is_operator:
        interpretations.append(Interpretation(node, InterpretationKind.OPERATOR_NAME, NO_VALUE, None, container))
    elif is_character:
        return [Interpretation(node, InterpretationKind.VALUE, CHARACTER_PLACEHOLDER, None, container)]
    return interpretations


def _is_single_concurrent_object(entity: Entity) -> bool:
    return entity.decl.kind == NodeKind.SINGLE_TASK_TYPE_DECL or entity.decl.kind == NodeKind.SINGLE_PROTECTED_DECL


def _add_member_interpretations(
    resolver: Resolver, node: Node, prefix: Interpretation, interpretations: list[Interpretation]
) -> None:
    context = resolver.context
    owner = views.get_dereferenced_type(prefix.type, context)
    members = components.find_members(owner, node.symbol, context)
    earlier_count = len(interpretations)
    interpretations.extend(_interpret_entities(resolver, node, members, prefix))
    if members and not members[0].is_overloadable:
        return
    operations = prefixed_views.find_prefixed_operations(context, owner, node.symbol)
    if owner is not prefix.type and not operations and not members:
        operations = prefixed_views.find_prefixed_operations(
            context, prefix.type, node.symbol
        )  # Those of a named access type.
    for operation in operations:
        profile = profiles.get_profile(operation)
        # For prefixes that differ in an implicit dereference, GNAT keeps only the latest declaration.
        if any(
            earlier.entity is operation
            and earlier.prefix is not None
            and earlier.prefix.entity is not prefix.entity
            and views.get_specific_type(earlier.prefix.type) is not views.get_specific_type(prefix.type)
            and views.get_specific_type(views.get_dereferenced_type(earlier.prefix.type, context))
            is views.get_specific_type(owner)
            for earlier in interpretations[:earlier_count]
        ):
            continue
        if not any(profiles.are_type_conformant(profile, profiles.get_profile(member), 1) for member in members):
            interpretations.append(
                interpret_callable(resolver, node, InterpretationKind.PREFIXED, operation, operations, prefix)
            )


def _report_invalid_selector(resolver: Resolver, node: Node, prefixes: list[Interpretation]) -> list[Interpretation]:
    selector = quote_node(node.f_suffix)
    for prefix in prefixes:
        entity = prefix.entity
        if prefix.is_value and prefix.type is not PROCEDURE_CALL:
            owner = views.get_dereferenced_type(prefix.type, resolver.context)
            code = (
                DiagnosticCode.CONSEQUENCE
                if UNKNOWN_TYPE in views.get_ancestors(owner)
                else DiagnosticCode.NO_COMPONENT
            )
            return resolver.report_failure(
                node, code, f"{views.describe_type(owner)} has no visible component or operation {selector}"
            )
        if entity is not None and entity.kind == EntityKind.PACKAGE:
            child_unit_name = f"{units.get_library_unit_name(instances.resolve_renamings(entity))}.{node.symbol}"
            is_missing = (
                instances.find_package_scope(entity) is None
                or child_unit_name in units.get_library_environment(resolver.context).withed
            )
            code = DiagnosticCode.CONSEQUENCE if is_missing else DiagnosticCode.UNDECLARED
            return resolver.report_failure(
                node, code, f"{selector} is not declared in {quote_node(node.f_prefix)}, or not visible here"
            )
    return resolver.report_failure(
        node, DiagnosticCode.NO_COMPONENT, f"{selector} cannot be selected from {quote_node(node.f_prefix)} here"
    )


def collect_dereference_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    interpretations: list[Interpretation] = []
    prefixes = resolver.collect_interpretations(node.f_prefix)
    for prefix in prefixes:
        structure = views.get_structure(prefix.type, resolver.context)
        if (
            structure.type_kind == TypeKind.ACCESS
            or structure.type_kind == TypeKind.OBJECT_ACCESS
            or structure.type_kind == TypeKind.ALLOCATOR
        ):
            designated = views.get_referenced_type(structure)
        elif structure.type_kind == TypeKind.ACCESS_SUBPROGRAM:
            profile = profiles.get_profile(structure)
            designated = profiles.get_result_type(profile) if profile.required_count == 0 else NO_VALUE
        elif structure.type_kind == TypeKind.UNKNOWN:
            designated = UNKNOWN_TYPE
        else:
            continue
        interpretation = Interpretation(node, InterpretationKind.DEREFERENCE, designated, None, prefix)
        interpretation.left = structure
        interpretations.append(interpretation)
    return interpretations or resolver.report_failure(
        node, DiagnosticCode.TYPE_MISMATCH, f"{quote_node(node.f_prefix)} is not an access value"
    )


def add_generalized_references(resolver: Resolver, interpretations: list[Interpretation]) -> list[Interpretation]:
    """Extend `interpretations` with the designated object of each that has a reference type (RM 4.1.5(5))."""
    for index in range(len(interpretations)):
        interpretation = interpretations[index]
        type_kind = views.get_base_type(interpretation.type).type_kind
        if (
            type_kinds.may_have_discriminants(type_kind)
            or type_kind == TypeKind.INCOMPLETE
            or type_kind == TypeKind.DERIVED
            or type_kind == TypeKind.CLASS_WIDE
        ):
            discriminant = components.find_reference_discriminant(interpretation.type)
            designated = (
                None
                if discriminant is None
                else views.find_designated_subtype(views.get_nominal_subtype(discriminant), resolver.context)
            )
            if designated is not None:
                dereferenced = Interpretation(
                    interpretation.node, interpretation.kind, designated, interpretation.entity, interpretation.prefix
                )
                dereferenced.left = interpretation.left
                dereferenced.through_reference = True
                interpretations.append(dereferenced)
    return interpretations


def collect_name_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    """Return the interpretations of `node`, with a string as an operator symbol and a character as a function."""
    if (node.kind == NodeKind.STRING_LITERAL and node.symbol) or node.kind == NodeKind.CHAR_LITERAL:
        if node.kind == NodeKind.STRING_LITERAL or lookup.lookup_direct_name(resolver.context, node.symbol):
            resolver.collected[node] = collect_direct_name_interpretations(resolver, node)
    return resolver.collect_interpretations(node)


def commit_as_name(resolver: Resolver, interpretation: Interpretation) -> None:
    """Commit `interpretation` for a name that is neither evaluated nor called."""
    if interpretation.kind != InterpretationKind.VALUE and interpretation.kind != InterpretationKind.FAILED:
        interpretation.type = NO_VALUE
    resolver.commit_interpretation(interpretation)


def resolve_entity_name(
    resolver: Resolver, node: Node, kinds: tuple[EntityKind, ...], expected_description: str
) -> Entity | None:
    """Resolve the name `node`, which must denote an entity of one of `kinds`. Return the entity, or None."""
    if not node.is_present:
        return None
    interpretations = resolver.collect_interpretations(node)
    for interpretation in interpretations:
        if interpretation.entity is not None and interpretation.entity.kind in kinds and interpretation.denotes_entity:
            commit_as_name(resolver, interpretation)
            return interpretation.entity
    if interpretations[0].kind != InterpretationKind.FAILED and interpretations[0].kind != InterpretationKind.ATTRIBUTE:
        resolver.report_diagnostic(node, DiagnosticCode.WRONG_KIND, f"{quote_node(node)} is not {expected_description}")
    resolver.resolve_expression(node, UNKNOWN_TYPE)
    return None


def resolve_subtype_mark(resolver: Resolver, node: Node) -> Type:
    interpretation = _interpret_simple_name(resolver, node)
    if interpretation is not None and isinstance(interpretation.entity, Type):
        resolver.commit_interpretation(interpretation)
        return interpretation.entity
    entity = resolve_entity_name(resolver, node, (EntityKind.TYPE,), "a subtype")
    return entity if isinstance(entity, Type) else UNKNOWN_TYPE


def _interpret_simple_name(resolver: Resolver, node: Node) -> Interpretation | None:
    """Interpret `node` if it names one explicit declaration, directly or through packages. Otherwise return None.

    Most subtype marks are such names, and this spares them the search for inherited subprograms.
    """
    interpretation: Interpretation | None = None
    for part in get_name_parts(node):
        package = None if interpretation is None else interpretation.entity
        if part.kind == NodeKind.IDENTIFIER:
            entities = lookup.lookup_direct_name(resolver.context, part.symbol, None)
        elif package is not None and package.kind == EntityKind.PACKAGE and part.f_suffix.is_present:
            entities = lookup.lookup_expanded_name(resolver.context, package, part.symbol, None)
        else:
            return None
        if len(entities) != 1:
            return None
        entity = entities[0]
        kind = InterpretationKind.TYPE_MARK if entity.kind == EntityKind.TYPE else InterpretationKind.NAME
        interpretation = Interpretation(part, kind, NO_VALUE, entity, interpretation)
    return interpretation


def resolve_local_name(resolver: Resolver, node: Node) -> Entity | None:
    """Resolve `node`, a name in a pragma or a clause, and return the first entity that it denotes.

    It denotes all the overloads in the innermost declarative region that has any (RM 13.1(5)).
    """
    interpretations = [
        interpretation
        for interpretation in collect_name_interpretations(resolver, node)
        if not interpretation.through_reference
    ]
    selected = interpretations[0]
    first_entity = selected.entity
    if first_entity is not None and first_entity.is_overloadable:
        entities = [interpretation.entity for interpretation in interpretations if interpretation.entity is not None]
        selected.candidates = [entity for entity in entities if entity.scope is first_entity.scope]
    commit_as_name(resolver, selected)
    return first_entity


def resolve_subprogram_name(resolver: Resolver, node: Node, profile: Profile) -> None:
    """Resolve `node` with the expected `profile`, in a renaming, a generic actual or an aspect (RM 8.6(26))."""
    interpretations = collect_name_interpretations(resolver, node)
    selected = find_conforming_subprogram(resolver, interpretations, profile)
    if selected is None:
        if (
            interpretations[0].kind != InterpretationKind.FAILED
            and interpretations[0].type is not CHARACTER_PLACEHOLDER
        ):
            diagnostic = resolver.report_diagnostic(
                node, DiagnosticCode.NO_MATCH, f"no {quote_node(node)} has the profile that is needed here"
            )
            diagnostic.candidates = [
                (candidate.entity, "has another profile")
                for candidate in interpretations
                if candidate.entity is not None
            ]
        selected = resolver.disambiguate_overloads(node, interpretations, UNKNOWN_TYPE)
    commit_as_name(resolver, selected)


def find_conforming_subprogram(
    resolver: Resolver, interpretations: list[Interpretation], profile: Profile
) -> Interpretation | None:
    matching: list[Interpretation] = []
    for interpretation in interpretations:
        candidate_profile = calls.find_callable_profile(interpretation)
        if candidate_profile is not None and not interpretation.through_reference:
            if profiles.are_type_conformant(
                candidate_profile, profile, calls.count_implicit_arguments(interpretation), True
            ):
                matching.append(interpretation)
    if matching:
        return resolver.disambiguate_overloads(matching[0].node, matching, ANY_TYPE)
    for interpretation in interpretations:
        candidate_profile = calls.find_callable_profile(interpretation)
        if candidate_profile is not None and _conforms_for_class_wide_actual(candidate_profile, profile):
            return interpretation
    last_interpretation = interpretations[-1]
    if (
        last_interpretation.kind == InterpretationKind.OPERATOR_NAME
        and profile.is_function
        and 1 <= profile.parameter_count <= 2
    ):
        predefined = last_interpretation.entity = predefined_operators.find_predefined_operator(
            resolver, last_interpretation.node.symbol, profile
        )
        container = None if last_interpretation.prefix is None else last_interpretation.prefix.entity
        if predefined is not None and container is None:
            operator_visibility.check_operator_visibility(resolver, last_interpretation.node, predefined.owner)
            return last_interpretation
        if (
            predefined
            and container
            and operator_visibility.may_be_declared_in(container, predefined.owner, resolver.context)
        ):
            return last_interpretation
    return None


def _conforms_for_class_wide_actual(candidate_profile: Profile, expected_profile: Profile) -> bool:
    """Return whether `candidate_profile` conforms to `expected_profile`, with T accepted for T'Class.

    For a class-wide actual type, the primitives of its root type apply (RM 8.6(25.2), 12.5.1(23.2)).
    """
    if (
        candidate_profile.parameter_count != expected_profile.parameter_count
        or candidate_profile.is_function != expected_profile.is_function
    ):
        return False
    pairs = [
        (profiles.get_parameter_type(candidate_profile, index), profiles.get_parameter_type(expected_profile, index))
        for index in range(candidate_profile.parameter_count)
    ]
    pairs.append((profiles.get_result_type(candidate_profile), profiles.get_result_type(expected_profile)))
    return all(
        profiles.is_same_type(candidate_type, expected_type)
        or profiles.get_operand_type(candidate_type)
        is views.get_specific_type(profiles.get_operand_type(expected_type))
        for candidate_type, expected_type in pairs
    )
