"""Whether a view of an object is constant, and why (RM 3.3(13-23)).

None means that the view is a variable, is not an object or a value, or does not resolve.
"""

from enum import Enum, auto

from adalyze.analysis.queries.calls import has_output_mode
from adalyze.analysis.queries.generics import is_formal
from adalyze.analysis.queries.model import (
    PROCEDURE_CALL,
    Entity,
    EntityKind,
    Interpretation,
    InterpretationKind,
    LookupContext,
    SemanticTables,
    Type,
    TypeKind,
)
from adalyze.analysis.queries.resolution import get_actual_expression, get_arguments, get_interpretation
from adalyze.analysis.queries.subprograms import get_profile, get_result_type
from adalyze.analysis.queries.type_classes import is_access_to_constant
from adalyze.analysis.queries.types import (
    find_reference_discriminant,
    find_type_aspects,
    get_dereferenced_type,
    get_nominal_subtype,
    get_referenced_type,
    get_structure,
    get_type_kind,
)
from adalyze.analysis.queries.visibility import get_lookup_context
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind

# The attributes that denote variables (RM 13.11(13), D.5.2(3); GNAT RM, Attribute Deref).
_VARIABLE_ATTRIBUTES = ("storage_pool", "priority", "deref")


class ConstantReason(Enum):
    CONSTANT = auto()  # Declared `constant`, or the choice parameter of a handler.
    NAMED_NUMBER = auto()
    IN_PARAMETER = auto()
    GENERIC_IN_PARAMETER = auto()
    DISCRIMINANT = auto()
    LOOP_PARAMETER = auto()  # Includes an entry index.
    LOOP_PARAMETER_OVER_CONSTANT = auto()  # An element of a constant array or container (RM 5.5.2(7-9)).
    PROTECTED_FUNCTION = auto()  # A component of the current instance in a protected function (RM 9.5.1(2)).
    ACCESS_TO_CONSTANT = auto()
    CONSTANT_INDEXING = auto()  # RM 4.1.6(12-15)
    LITERAL = auto()
    FUNCTION_RESULT = auto()
    VALUE = auto()  # Any other expression, such as an aggregate, an attribute or a qualified expression.


def find_enclosing_object(interpretation: Interpretation) -> Interpretation | None:
    """Return the prefix of `interpretation` if it is a selected component, indexed component or slice; else None."""
    prefix = interpretation.prefix
    if interpretation.kind not in (InterpretationKind.VALUE, InterpretationKind.INDEX, InterpretationKind.SLICE):
        return None
    return prefix if prefix is not None and prefix.is_value and prefix.kind != InterpretationKind.TYPE_MARK else None


def find_constant_reason(interpretation: Interpretation | None, tables: SemanticTables) -> ConstantReason | None:
    """Return why `interpretation` is not a variable. A subcomponent has the reason of its enclosing object."""
    while interpretation is not None and interpretation.is_value and interpretation.type is not PROCEDURE_CALL:
        entity = interpretation.entity
        if interpretation.kind in (InterpretationKind.FAILED, InterpretationKind.TYPE_MARK):
            return None
        if interpretation.kind == InterpretationKind.USER_INDEX:
            return _find_indexing_reason(interpretation.prefix, tables)
        if interpretation.through_reference:
            return _find_reference_reason(interpretation)
        if entity is not None and entity.kind == EntityKind.DISCRIMINANT:
            return ConstantReason.DISCRIMINANT
        if (enclosing_object := find_enclosing_object(interpretation)) is not None:
            if get_type_kind(enclosing_object.type, None) in (TypeKind.ACCESS, TypeKind.OBJECT_ACCESS):
                return _find_designated_reason(enclosing_object.type)
            interpretation = enclosing_object
        elif interpretation.kind == InterpretationKind.CONVERSION:
            interpretation = get_interpretation(get_actual_expression(get_arguments(interpretation.node)[0]), tables)
        elif interpretation.kind != InterpretationKind.VALUE or entity is None or not entity.is_object_or_number:
            return _find_computed_reason(interpretation)
        elif entity.kind == EntityKind.COMPONENT:
            is_constant = _is_in_protected_function(get_lookup_context(interpretation.node, tables), entity)
            return ConstantReason.PROTECTED_FUNCTION if is_constant else None
        else:
            return find_entity_constant_reason(entity)
    return None


def find_entity_constant_reason(entity: Entity) -> ConstantReason | None:
    """Return why the declaration `entity` denotes a constant view. A renaming has the reason of the renamed view."""
    decl, tables = entity.decl, entity.scope.tables
    match entity.kind:
        case EntityKind.NUMBER:
            return ConstantReason.NAMED_NUMBER
        case EntityKind.DISCRIMINANT:
            return ConstantReason.DISCRIMINANT
        case EntityKind.LITERAL:
            return ConstantReason.LITERAL
        case EntityKind.PARAMETER:
            return None if has_output_mode(decl) else ConstantReason.IN_PARAMETER
        case EntityKind.LOOP_PARAMETER if decl.parent.get_field(fields.LOOP_TYPE).kind != NodeKind.ITER_TYPE_OF:
            return ConstantReason.LOOP_PARAMETER
    if decl.get_field(fields.HAS_CONSTANT).kind == NodeKind.CONSTANT_PRESENT or decl.kind == NodeKind.EXCEPTION_HANDLER:
        return ConstantReason.CONSTANT
    if entity.kind == EntityKind.OBJECT and is_formal(entity):
        return None if decl.f_mode.kind == NodeKind.MODE_IN_OUT else ConstantReason.GENERIC_IN_PARAMETER
    renamed = decl.get_field(fields.RENAMING_CLAUSE).f_renamed_object
    reason = None
    tables.program.increment_depth(decl)
    if entity.kind == EntityKind.LOOP_PARAMETER:
        reason = _find_element_reason(get_interpretation(decl.parent.f_iter_expr, tables), tables)
    elif renamed.is_present:
        reason = find_constant_reason(get_interpretation(renamed, tables), tables)
    tables.program.decrement_depth()
    return reason


def _find_designated_reason(access_type: Type) -> ConstantReason | None:
    return ConstantReason.ACCESS_TO_CONSTANT if is_access_to_constant(access_type) else None


def _find_computed_reason(interpretation: Interpretation) -> ConstantReason | None:
    access_type = interpretation.left
    if interpretation.kind == InterpretationKind.DEREFERENCE:
        if access_type is not None and access_type.type_kind == TypeKind.ACCESS_SUBPROGRAM:
            return ConstantReason.FUNCTION_RESULT
        return None if access_type is None else _find_designated_reason(access_type)
    if interpretation.node.get_field(fields.ATTRIBUTE).symbol in _VARIABLE_ATTRIBUTES:
        return None
    if interpretation.entity is not None and interpretation.entity.kind == EntityKind.LITERAL:
        return ConstantReason.LITERAL
    if interpretation.is_direct_call or interpretation.kind == InterpretationKind.INDIRECT_CALL:
        return ConstantReason.FUNCTION_RESULT
    return ConstantReason.VALUE


def _find_reference_reason(interpretation: Interpretation) -> ConstantReason | None:
    """Return why the implicit dereference `interpretation` is constant (RM 4.1.5(8))."""
    discriminant = find_reference_discriminant(get_type_before_dereference(interpretation))
    return None if discriminant is None else _find_designated_reason(get_nominal_subtype(discriminant))


def get_type_before_dereference(interpretation: Interpretation) -> Type:
    """Return the reference type if `interpretation` is implicitly dereferenced (RM 4.1.5); else its type."""
    entity, operand_type = interpretation.entity, interpretation.left
    if not interpretation.through_reference:
        return interpretation.type
    if entity is not None and entity.is_overloadable:
        return get_result_type(get_profile(entity))
    if operand_type is not None and interpretation.kind in (InterpretationKind.INDEX, InterpretationKind.DEREFERENCE):
        structure = get_structure(operand_type, None)
        if structure.type_kind in (TypeKind.ARRAY, TypeKind.ACCESS):
            return get_referenced_type(structure)
    return get_nominal_subtype(entity) if entity is not None and entity.is_object else interpretation.type


def _find_container_reason(container: Interpretation, tables: SemanticTables) -> ConstantReason | None:
    """Return why the prefix `container` is constant, after any implicit dereference."""
    if get_type_kind(container.type, None) == TypeKind.ACCESS:
        return _find_designated_reason(container.type)
    tables.program.increment_depth(container.node)
    reason = find_constant_reason(container, tables)
    tables.program.decrement_depth()
    return reason


def _has_only_constant_indexing(container_type: Type) -> bool:
    return bool(find_type_aspects(container_type, "constant_indexing")) and not find_type_aspects(
        container_type, "variable_indexing"
    )


def _find_indexing_reason(container: Interpretation | None, tables: SemanticTables) -> ConstantReason | None:
    """Return why a generalized indexing of `container` is constant, in a context that requires a variable."""
    if container is None:
        return None
    container_type = get_dereferenced_type(container.type, None)
    aspects = find_type_aspects(container_type, "constant_indexing")
    if not aspects or not (_has_only_constant_indexing(container_type) or _find_container_reason(container, tables)):
        return None
    # A Constant_Indexing function may still return a reference to a variable.
    for function in aspects[0].owner.scope.names.get(aspects[0].value.symbol, []):
        if function.is_overloadable:
            discriminant = find_reference_discriminant(get_result_type(get_profile(function)))
            if discriminant is not None and not is_access_to_constant(get_nominal_subtype(discriminant)):
                return None
    return ConstantReason.CONSTANT_INDEXING


def _find_element_reason(container: Interpretation | None, tables: SemanticTables) -> ConstantReason | None:
    """Return why the loop parameter of an iteration over `container` is constant (RM 5.5.2(7-9))."""
    if container is None or container.kind == InterpretationKind.FAILED:
        return None
    container_type = get_dereferenced_type(container.type, None)
    if _has_only_constant_indexing(container_type):
        return ConstantReason.LOOP_PARAMETER
    if get_type_kind(container_type, None) != TypeKind.ARRAY and not find_type_aspects(
        container_type, "constant_indexing"
    ):
        return None
    reason = _find_container_reason(container, tables)
    return (
        reason if reason in (None, ConstantReason.ACCESS_TO_CONSTANT) else ConstantReason.LOOP_PARAMETER_OVER_CONSTANT
    )


def _is_in_protected_function(lookup_context: LookupContext, component: Entity) -> bool:
    scope = lookup_context.scope
    while scope.parent is not None and scope.parent.previous is not component.scope:
        scope = scope.parent
    return scope.parent is not None and scope.node.get_field(fields.SUBP_SPEC).f_subp_returns.is_present
