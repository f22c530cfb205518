"""The operations that a type has without declaring them: predefined operators (RM 4.5) and attributes."""

from typing import Final

from adalyze.analysis.queries.aspects import is_aspect_enabled
from adalyze.analysis.queries.model import NULL_SCOPE, Builtin, Entity, EntityKind, LookupContext, Type, type_kinds
from adalyze.analysis.queries.resolution import Resolver, find_denoted_entity, find_predefined_operator
from adalyze.analysis.queries.static import find_attribute_specification
from adalyze.analysis.queries.subprograms import (
    are_homographs,
    collect_all_overridden,
    collect_all_primitives,
    create_builtin_profile,
    get_operand_type,
    get_parameter_type,
    get_profile,
    get_result_type,
)
from adalyze.analysis.queries.type_classes import is_class_wide
from adalyze.analysis.queries.types import (
    get_base_type,
    get_derivation_chain,
    get_last_view,
    get_referenced_type,
    get_specific_type,
    get_structure,
    is_limited,
    is_one_dimensional_array,
    is_tagged,
)
from adalyze.analysis.queries.visibility import get_standard_type

_EQUALITY_OPERATORS: Final = ('"="', '"/="')
_ORDERING_OPERATORS: Final = ('"<"', '"<="', '">"', '">="')
_UNARY_OPERATORS: Final = ('"+"', '"-"', '"abs"', '"not"')
_BINARY_OPERATORS: Final = ('"and"', '"or"', '"xor"', '"+"', '"-"', '"*"', '"/"', '"mod"', '"rem"', '"&"')


def collect_predefined_operators(subtype: Type, lookup_context: LookupContext) -> list[Entity]:
    """Return the predefined operators of `subtype`: the candidate profiles that the resolver accepts (RM 4.5)."""
    resolver = Resolver(lookup_context, [])
    operand_type, boolean, integer = (
        get_specific_type(subtype),
        resolver.get_standard_type("boolean"),
        resolver.get_standard_type("integer"),
    )
    relations = (
        _ORDERING_OPERATORS if is_limited(subtype, lookup_context) else _EQUALITY_OPERATORS + _ORDERING_OPERATORS
    )
    signatures = [(symbol, [operand_type, operand_type], boolean) for symbol in relations]
    signatures += [(symbol, [operand_type], operand_type) for symbol in _UNARY_OPERATORS]
    signatures += [(symbol, [operand_type, operand_type], operand_type) for symbol in _BINARY_OPERATORS]
    signatures.append(('"**"', [operand_type, integer], operand_type))
    root = get_structure(operand_type, lookup_context)
    if type_kinds.is_fixed(root.type_kind):
        signatures = [signature for signature in signatures if signature[0] not in ('"*"', '"/"')]
        signatures += [
            ('"*"', [operand_type, integer], operand_type),
            ('"*"', [integer, operand_type], operand_type),
            ('"/"', [operand_type, integer], operand_type),
        ]
    elif is_one_dimensional_array(root):
        component_type = get_referenced_type(root)
        signatures += [
            ('"&"', pair, operand_type)
            for pair in (
                [operand_type, component_type],
                [component_type, operand_type],
                [component_type, component_type],
            )
        ]
    matches = [
        find_predefined_operator(resolver, symbol, create_builtin_profile(operands, result))
        for symbol, operands, result in signatures
        if symbol != '"&"' or relations != _ORDERING_OPERATORS
    ]
    return [
        Builtin(operator.symbol, get_profile(operator), operand_type) for operator in matches if operator is not None
    ]


def find_specified_subprogram(subtype: Type, symbol: str) -> Entity | None:
    """Return the subprogram that an aspect or clause specifies for the attribute `symbol` of `subtype`, or None.

    An untagged type inherits a stream attribute (RM 13.13.2); an extension gets a new one, built on its parent's.
    """
    if subtype.scope is NULL_SCOPE or is_class_wide(subtype):
        return None
    lineage = get_derivation_chain(subtype, None)
    for ancestor in lineage[:1] if is_tagged(subtype, None) else lineage:
        specified_name, owner = find_attribute_specification(ancestor, symbol)
        if specified_name.is_present:
            return find_denoted_entity(specified_name, owner.scope.tables)
    return None


def collect_effective_operators(subtype: Type, lookup_context: LookupContext) -> list[Entity]:
    """Return the predefined operators of `subtype` that no primitive overrides."""
    primitives = [
        primitive for primitive in collect_all_primitives(get_specific_type(subtype)) if primitive.symbol[0] == '"'
    ]
    return [
        operator
        for operator in collect_predefined_operators(subtype, lookup_context)
        if not any(
            primitive.symbol in (_EQUALITY_OPERATORS if operator.symbol == '"/="' else (operator.symbol,))
            and are_homographs(primitive, operator)
            for primitive in primitives
        )
    ]


def declares_inequality(entity: Entity) -> bool:
    """Return whether `entity` is a "=" that returns Boolean, and so implicitly declares "/=" (RM 6.6(6))."""
    if entity.symbol != '"="' or entity.kind != EntityKind.SUBPROGRAM or not entity.name.is_present:
        return False
    return get_base_type(get_result_type(get_profile(entity))) is get_standard_type(entity.scope.tables, "boolean")


def is_excluded_by_first_parameter(subprogram: Entity, owner: Type) -> bool:
    """Return whether GNAT's aspect First_Controlling_Parameter keeps `subprogram` from being primitive for `owner`."""
    profile = get_profile(subprogram)
    if profile.parameter_count and get_operand_type(get_parameter_type(profile, 0)) is owner:
        return False
    return is_aspect_enabled(get_last_view(owner), "first_controlling_parameter", True) and not collect_all_overridden(
        subprogram
    )
