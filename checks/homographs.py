"""Homographs in one declarative region (RM 8.3(26)), premature uses of names, and duplicate associations."""

from typing import Final

from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.generics import find_package_scope, is_formal
from adalyze.analysis.queries.model import (
    END_POSITION,
    Entity,
    EntityKind,
    InterpretationKind,
    LookupContext,
    Scope,
    Type,
    TypeKind,
)
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.subprograms import (
    are_homographs,
    get_operand_type,
    get_parameter_type,
    get_profile,
    get_result_type,
)
from adalyze.analysis.queries.types import find_members, get_referenced_type
from adalyze.analysis.queries.use_clauses import is_direct_name
from adalyze.analysis.queries.visibility import (
    find_previous_part,
    find_visible_child,
    get_declared_entity,
    get_first_part,
    get_library_environment,
)
from adalyze.checks import conformance
from adalyze.checks.checker import Checker, add_declaration_note, get_line_number
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_MAX_UNINDEXED_HOMONYMS: Final = 16


def check_duplicate_declaration(checker: Checker, name: Node) -> None:
    entity = get_declared_entity(name, checker.tables) if name.symbol else None
    if entity is None or entity.decl.kind == NodeKind.ACCEPT_STMT_BODY or entity in checker.rejected_entities:
        return
    conflicting = _find_conflicting_declaration(checker, entity)
    if (
        conflicting is None
        or conflicting in checker.rejected_entities
        or (entity.kind == EntityKind.PARAMETER and find_previous_part(entity) in checker.rejected_entities)
    ):
        return
    if conformance.has_unresolved_profile(entity) and conflicting.is_overloadable:
        return
    if entity.is_overloadable and conformance.has_unresolved_profile(conflicting):
        return
    is_body = entity.decl.is_body
    if is_body and any(
        homonym in checker.rejected_entities
        for homonym in _collect_earlier_homonyms(checker, entity)
        if not homonym.decl.get_field(fields.STMTS).is_present
    ):
        return
    checker.rejected_entities.add(entity)
    if (
        is_body
        and entity.kind == EntityKind.SUBPROGRAM
        and conflicting.decl.kind == NodeKind.SUBP_DECL
        and conflicting.scope.node.kind != NodeKind.COMPILATION_UNIT
        and conflicting not in checker.completed_entities
    ):
        if conformance.report_nonconformance(checker, entity, conflicting):
            checker.completed_entities.add(conflicting)
            return
    location = (
        "in another file" if conflicting.name.tree is not name.tree else f"at line {get_line_number(conflicting.name)}"
    )
    diagnostic = checker.report_diagnostic(
        name, DiagnosticCode.DUPLICATE, f"{quote_node(name)} conflicts with the declaration {location}"
    )
    add_declaration_note(diagnostic, conflicting, "the other declaration")
    if name.parent.kind == NodeKind.DEFINING_NAME_LIST:
        diagnostic.cause = (DiagnosticCode.DUPLICATE, entity.decl, conflicting.decl)


def _find_conflicting_declaration(checker: Checker, entity: Entity) -> Entity | None:
    is_member = entity.kind == EntityKind.PARAMETER or entity.kind == EntityKind.DISCRIMINANT
    previous_part = None if is_member else find_previous_part(entity)
    if previous_part is not None:
        return _find_completion_conflict(checker, entity, previous_part)
    if entity.scope.node.kind == NodeKind.COMPILATION_UNIT:
        return _find_conflict_in_parent(entity)
    if entity.kind == EntityKind.BODY:
        return None
    for homonym in _collect_earlier_homonyms(checker, entity):
        if are_conflicting(entity, homonym) and homonym not in checker.rejected_entities:
            return homonym
    if entity.kind == EntityKind.COMPONENT or entity.kind == EntityKind.DISCRIMINANT:
        return _find_conflicting_inherited_component(entity)
    if entity.kind == EntityKind.LABEL or entity.kind == EntityKind.STATEMENT:
        return _find_duplicate_label(checker, entity)
    return _find_conflicting_child_unit(entity)


def _collect_earlier_homonyms(checker: Checker, entity: Entity) -> list[Entity]:
    """Return the earlier declarations in the region of `entity` that may be its homographs."""
    homonyms = [
        homonym for homonym in _select_homonyms(checker, entity.scope, entity) if homonym.name.first < entity.name.first
    ]
    scope = entity.scope.previous
    while scope is not None:
        homonyms.extend(_select_homonyms(checker, scope, entity))
        scope = scope.previous
    return homonyms


def _select_homonyms(checker: Checker, scope: Scope, entity: Entity) -> list[Entity]:
    """Return the homonyms of `entity` in `scope`. Of many overloads, return only those with similar profiles."""
    homonyms = scope.find_homonyms(entity.symbol) or []
    if len(homonyms) <= _MAX_UNINDEXED_HOMONYMS or not _is_overloadable(entity):
        return homonyms
    index = checker.overload_indexes.get((scope, entity.symbol))
    if index is None:
        index = {}
        for homonym in homonyms:
            index.setdefault(_get_profile_key(homonym) if _is_overloadable(homonym) else "", []).append(homonym)
        checker.overload_indexes[scope, entity.symbol] = index
    return index.get("", []) + index.get(_get_profile_key(entity), [])


def _get_profile_key(entity: Entity) -> str:
    """Return a nonempty text that is equal for type conformant profiles."""
    profile = get_profile(entity)
    types = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    types += [get_result_type(profile)] * profile.is_function
    operand_types = [get_operand_type(subtype) for subtype in types]
    return "(" + ",".join(["" if subtype.is_anonymous else subtype.symbol for subtype in operand_types])


def are_conflicting(entity: Entity, homonym: Entity) -> bool:
    if (entity.kind == EntityKind.STATE and homonym.kind == EntityKind.SUBPROGRAM) or (
        entity.kind == EntityKind.SUBPROGRAM and homonym.kind == EntityKind.STATE
    ):
        return False  # SPARK RM 7.1.4
    if not _is_overloadable(entity) or not _is_overloadable(homonym):
        return True
    return are_homographs(entity, homonym) and conformance.is_profile_resolved(get_profile(entity))


def _is_overloadable(entity: Entity) -> bool:
    return entity.is_overloadable and not entity.decl.get_field(fields.SPEC).f_family_type.is_present


def _find_completion_conflict(checker: Checker, entity: Entity, previous_part: Entity) -> Entity | None:
    """Return the declaration that `entity` conflicts with as a second or invalid completion, or None."""
    for homonym in _collect_earlier_homonyms(checker, entity):
        if homonym is not previous_part and find_previous_part(homonym) is previous_part:
            return homonym
    if previous_part in checker.completed_entities and entity.scope.node.kind != NodeKind.COMPILATION_UNIT:
        return previous_part
    checker.completed_entities.add(previous_part)
    is_in_private_part = entity.scope is previous_part.scope and entity.name.first >= entity.scope.private_start
    if isinstance(entity, Type) and isinstance(previous_part, Type):
        if previous_part.type_kind == TypeKind.INCOMPLETE:
            is_valid_region = (
                entity.scope is previous_part.scope or previous_part.name.first >= previous_part.scope.private_start
            )
            return None if entity.type_kind != TypeKind.INCOMPLETE and is_valid_region else previous_part
        return None if is_in_private_part and not entity.is_partial else previous_part
    if entity.kind == EntityKind.OBJECT:
        return (
            None
            if is_in_private_part and entity.decl.f_has_constant.kind == NodeKind.CONSTANT_PRESENT
            else previous_part
        )
    return None


def _find_conflict_in_parent(child: Entity) -> Entity | None:
    """Return the declaration that `child` conflicts with in its parent's region, where it is declared, or None."""
    unit = child.scope.unit
    if unit is None or unit.parent is None or not unit.ancestors or child.kind == EntityKind.BODY:
        return None
    parent_scope = find_package_scope(unit.ancestors[0])
    for homonym in [] if parent_scope is None else parent_scope.names.get(child.symbol, []):
        if are_conflicting(child, homonym):
            return homonym
    return None


def _find_conflicting_child_unit(entity: Entity) -> Entity | None:
    scope = entity.scope
    unit = scope.unit
    if (
        unit is None
        or scope.node.kind != NodeKind.PACKAGE_BODY
        or scope.owner is not unit.entity
        or scope.owner is None
    ):
        return None
    child = find_visible_child(
        get_library_environment(LookupContext(scope, END_POSITION)),
        get_first_part(scope.owner),
        entity.symbol,
    )
    return child if child is not None and are_conflicting(entity, child) else None


def _find_conflicting_inherited_component(entity: Entity) -> Entity | None:
    """Return the component or discriminant of the parent type that conflicts with `entity`, or None.

    The parent's components conflict if they are visible anywhere in the scope of the extension.
    """
    derived_type = entity.scope.owner
    if not isinstance(derived_type, Type) or derived_type.type_kind != TypeKind.DERIVED:
        return None
    for homonym in find_members(
        get_referenced_type(derived_type), entity.symbol, LookupContext(derived_type.scope, END_POSITION)
    ):
        if homonym.kind == EntityKind.COMPONENT or (
            homonym.kind == EntityKind.DISCRIMINANT and not derived_type.decl.f_discriminants.is_present
        ):
            return homonym
    return None


def _find_duplicate_label(checker: Checker, entity: Entity) -> Entity | None:
    """Return an earlier statement identifier with the name of `entity` in any block of the same body (RM 5.1(11))."""
    body_scope: Scope = entity.scope
    while body_scope.parent is not None and not body_scope.node.is_body:
        body_scope = body_scope.parent
    first_label = checker.labels.setdefault((body_scope, entity.symbol), entity)
    return None if first_label is entity else first_label


def check_premature_use(checker: Checker, decl: Node) -> None:
    """Check that `decl` names no parameter, discriminant or component of its own list (RM 6.1(21), 3.8(10, 12))."""
    if (
        not decl.f_default_expr.is_present
        and not decl.get_field(fields.COMPONENT_DEF).f_type_expr.get_field(fields.CONSTRAINT).is_present
    ):
        return
    declared_entity = checker.find_declared_entity(decl)
    for name in decl.find_descendants(NodeKind.IDENTIFIER) if declared_entity is not None else []:
        interpretation = checker.tables.interpretations.get(name)
        entity = (
            None if interpretation is None or interpretation.kind != InterpretationKind.VALUE else interpretation.entity
        )
        if (
            entity is not None
            and declared_entity is not None
            and entity.scope is declared_entity.scope
            and is_direct_name(name)
        ):
            if entity.kind == declared_entity.kind and name.parent.parent.kind != NodeKind.ASPECT_ASSOC:
                checker.report_diagnostic(
                    name, DiagnosticCode.UNDECLARED, f"{quote_node(name)} cannot be used before the end of its list"
                )


def check_duplicate_associations(checker: Checker, node: Node) -> None:
    """Check that no selector occurs twice in `node`: the associations of a call, instance, constraint or aggregate."""
    selectors_by_entity: dict[Entity, Node] = {}
    for association in node.children:
        selectors = (
            association.get_field(fields.DESIGNATORS).children
            or association.get_field(fields.IDS).children
            or [association.get_field(fields.DESIGNATOR)]
        )
        for selector in selectors:
            interpretation = checker.find_interpretation(selector) if selector.kind == NodeKind.IDENTIFIER else None
            entity = (
                None
                if interpretation is None or interpretation.kind != InterpretationKind.NAME
                else interpretation.entity
            )
            if entity is not None and selectors_by_entity.setdefault(entity, selector) != selector:
                if not (entity.kind == EntityKind.SUBPROGRAM and is_formal(entity)):
                    checker.report_diagnostic(
                        selector, DiagnosticCode.DUPLICATE, f"{quote_node(selector)} is given twice"
                    )
