"""Nominal subtypes (RM 3.3(23)) with their constraints and null exclusions, and static matching (RM 4.9.1)."""

from typing import final

from adalyze.analysis.queries import types as types_queries
from adalyze.analysis.queries.generics import is_formal
from adalyze.analysis.queries.model import (
    UNKNOWN_TYPE,
    Entity,
    EntityKind,
    Inherited,
    Interpretation,
    InterpretationKind,
    LookupContext,
    Profile,
    SemanticTables,
    Type,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.analysis.queries.static import (
    NotStaticError,
    Value,
    collect_predicates,
    evaluate_range,
    evaluate_subtype_bounds,
    is_static,
    try_evaluate_integer,
)
from adalyze.analysis.queries.subprograms import get_profile, get_result_type
from adalyze.analysis.queries.types import (
    find_constraint,
    get_base_type,
    get_referenced_type,
    get_structure,
    get_subtype_chain,
    get_type_kind,
    is_tagged,
)
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


@final
class NominalSubtype:
    """The `subtype` of a subtype mark, with the `indication` that may add a constraint or a null exclusion."""

    def __init__(self, subtype: Type, indication: Node, tables: SemanticTables) -> None:
        self.subtype = subtype
        self.indication = indication
        self.tables = tables


def find_valid_interpretation(node: Node, tables: SemanticTables) -> Interpretation | None:
    """Return the interpretation of `node`, or None if `node` is NULL_NODE or does not resolve."""
    interpretation = get_interpretation(node, tables) if node.is_present else None
    return None if interpretation is None or interpretation.kind == InterpretationKind.FAILED else interpretation


def get_declared_subtype(entity: Entity) -> NominalSubtype:
    decl = entity.decl
    indication = decl.f_component_def.f_type_expr if entity.kind == EntityKind.COMPONENT else decl.f_type_expr
    return NominalSubtype(types_queries.get_nominal_subtype(entity), indication, entity.scope.tables)


def get_result_subtype(profile: Profile) -> NominalSubtype:
    return NominalSubtype(get_result_type(profile), profile.result_subtype_node, profile.scope.tables)


def find_renamed_interpretation(entity: Entity) -> Interpretation | None:
    """Return the interpretation of the name that `entity` renames, or of its actual in an instance; else None."""
    tables = entity.scope.tables
    renamed = (
        entity.decl.get_field(fields.RENAMES)
        if entity.kind == EntityKind.SUBPROGRAM
        else entity.decl.get_field(fields.RENAMING_CLAUSE)
    ).f_renamed_object
    if renamed.is_present:
        return find_valid_interpretation(renamed, tables)
    instance = tables.instance
    renames_actual = (
        entity.kind == EntityKind.SUBPROGRAM or entity.decl.get_field(fields.MODE).kind == NodeKind.MODE_IN_OUT
    )
    if instance is not None and renames_actual and is_formal(entity):
        return find_valid_interpretation(tables.actuals.get(entity.name, NULL_NODE), instance.scope.tables)
    return None


def resolve_subprogram_renamings(subprogram: Entity) -> Entity:
    """Follow renamings from `subprogram`, and return the subprogram whose subtypes it has (RM 8.5.4(7))."""
    visited = {subprogram}
    while not isinstance(subprogram, Inherited):
        interpretation = find_renamed_interpretation(subprogram)
        entity = (
            None
            if interpretation is None or interpretation.kind != InterpretationKind.CALLABLE
            else interpretation.entity
        )
        if entity is None or entity in visited:
            break
        visited.add(entity)
        subprogram = entity
    return subprogram


def get_nominal_subtype(interpretation: Interpretation, tables: SemanticTables) -> NominalSubtype:
    entity = interpretation.entity
    prefix_type = interpretation.left
    if interpretation.through_reference:
        return NominalSubtype(interpretation.type, NULL_NODE, tables)
    if interpretation.kind == InterpretationKind.VALUE and entity is not None and entity.has_declared_subtype:
        renamed = find_renamed_interpretation(entity)
        if renamed is None:
            return get_declared_subtype(entity)
        tables.program.increment_depth(entity.decl)
        nominal = get_nominal_subtype(renamed, entity.scope.tables)
        tables.program.decrement_depth()
        return nominal
    if interpretation.is_direct_call and entity is not None and entity.kind == EntityKind.SUBPROGRAM:
        return get_result_subtype(get_profile(resolve_subprogram_renamings(entity)))
    if prefix_type is not None and interpretation.kind == InterpretationKind.INDEX:
        return NominalSubtype(
            interpretation.type, prefix_type.definition.f_component_type.f_type_expr, prefix_type.scope.tables
        )
    if prefix_type is not None and interpretation.kind == InterpretationKind.DEREFERENCE:
        return get_designated_subtype(prefix_type)
    return NominalSubtype(interpretation.type, NULL_NODE, tables)


def get_designated_subtype(access_type: Type) -> NominalSubtype:
    subtype = get_referenced_type(access_type) if access_type.type_kind == TypeKind.ACCESS else UNKNOWN_TYPE
    return NominalSubtype(subtype, access_type.definition.f_subtype_indication, access_type.scope.tables)


def has_explicit_null_exclusion(indication: Node) -> bool:
    definition = indication.f_type_decl.f_type_def if indication.kind == NodeKind.ANONYMOUS_TYPE else indication
    return definition.f_has_not_null.kind == NodeKind.NOT_NULL_PRESENT


def excludes_null(nominal: NominalSubtype) -> bool:
    if has_explicit_null_exclusion(nominal.indication):
        return True
    for ancestor in get_subtype_chain(nominal.subtype):
        definition = ancestor.definition
        parent = definition.f_subtype_indication if ancestor.type_kind == TypeKind.DERIVED else definition
        if has_explicit_null_exclusion(ancestor.decl.get_field(fields.SUBTYPE)) or has_explicit_null_exclusion(parent):
            return True
    return False


def _find_constraint(nominal: NominalSubtype) -> Node:
    constraint = nominal.indication.get_field(fields.CONSTRAINT)
    return constraint if constraint.is_present else find_constraint(nominal.subtype)[0]


def is_constrained(nominal: NominalSubtype) -> bool:
    """Return whether `nominal`, whose type has discriminants or is an unconstrained array type, has a constraint."""
    return _find_constraint(nominal).is_present


def are_statically_matching(left: NominalSubtype, right: NominalSubtype) -> bool:
    """Return whether `left` and `right`, subtypes of one type, statically match (RM 4.9.1); True if undecidable."""
    if left.subtype.is_anonymous or right.subtype.is_anonymous:
        return _are_anonymous_types_matching(left.subtype, right.subtype)
    if left.subtype is right.subtype and left.indication.text == right.indication.text:
        return True
    type_kind = get_type_kind(left.subtype, None)
    if type_kinds.is_access(type_kind) and excludes_null(left) != excludes_null(right):
        return False
    left_constraint = _find_constraint(left)
    right_constraint = _find_constraint(right)
    if get_base_type(left.subtype) is not get_base_type(right.subtype):
        return True
    if [predicate for predicate, _ in collect_predicates(left.subtype)] != [
        predicate for predicate, _ in collect_predicates(right.subtype)
    ]:
        return False
    if left_constraint == right_constraint:
        return True
    if not type_kinds.is_scalar(type_kind):
        if not left_constraint.is_present or not right_constraint.is_present:
            return False
        left_values, right_values = _evaluate_discriminant_values(left), _evaluate_discriminant_values(right)
        return left_values is None or right_values is None or (left_values == right_values and None not in left_values)
    try:
        return evaluate_bounds(left) == evaluate_bounds(right)
    except NotStaticError:
        return False


def _evaluate_discriminant_values(nominal: NominalSubtype) -> list[int | None] | None:
    """Return the values of the positional discriminant constraint of `nominal`, with None for a nonstatic one.

    Return None for any other constraint, or if a static value cannot be computed.
    """
    has_own_constraint = nominal.indication.get_field(fields.CONSTRAINT).is_present
    tables = nominal.tables if has_own_constraint else find_constraint(nominal.subtype)[1].scope.tables
    values: list[int | None] = []
    for association in _find_constraint(nominal).get_field(fields.CONSTRAINTS).children:
        expression = association.f_constraint_expr
        interpretation = find_valid_interpretation(expression, tables)
        if association.f_ids.has_children or interpretation is None or not interpretation.is_value:
            return None
        is_static_value = is_static(expression, tables)
        values.append(try_evaluate_integer(expression, tables, {}) if is_static_value else None)
        if is_static_value and values[-1] is None:
            return None
    return values or None


def evaluate_bounds(nominal: NominalSubtype) -> tuple[Value, Value]:
    if nominal.indication.get_field(fields.CONSTRAINT).f_range.is_present:
        return evaluate_range(nominal.indication, nominal.tables, {})
    return evaluate_subtype_bounds(nominal.subtype, {})


def _are_anonymous_types_matching(left: Type, right: Type) -> bool:
    if (
        left.type_kind != TypeKind.ACCESS
        or right.type_kind != TypeKind.ACCESS
        or not left.definition.is_present
        or not right.definition.is_present
    ):
        return True
    if left.definition.f_has_constant.kind != right.definition.f_has_constant.kind:
        return False
    return are_statically_matching(get_designated_subtype(left), get_designated_subtype(right))


def is_immutably_limited(subtype: Type, lookup_context: LookupContext | None) -> bool:
    """Return whether the view of `subtype` at `lookup_context` is immutably limited (RM 7.5(8.1))."""
    root_type = get_structure(subtype, lookup_context)
    is_limited = root_type.definition.f_has_limited.kind == NodeKind.LIMITED_PRESENT
    if root_type.type_kind == TypeKind.PRIVATE:
        return is_limited and is_tagged(root_type, lookup_context)
    return (
        root_type.type_kind == TypeKind.TASK
        or root_type.type_kind == TypeKind.PROTECTED
        or (root_type.type_kind == TypeKind.RECORD and is_limited)
    )
