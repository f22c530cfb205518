"""The predefined operators (RM 4.5). They have no declaration: they are derived from the operand types."""

from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.entities import Builtin, Profile, Type
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.placeholder_types import (
    PROCEDURE_CALL,
    UNIVERSAL_FIXED,
    UNIVERSAL_INTEGER,
    UNIVERSAL_REAL,
    create_placeholder_type,
)
from adalyze.analysis.core.model.regions import (
    LookupContext,
)
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import operators
from adalyze.analysis.core.types import compatibility, profiles, views
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


_LOGICAL_OPERATORS: Final = ('"and"', '"or"', '"xor"')


_ORDERING_OPERATORS: Final = ('"<"', '"<="', '">"', '">="')


RELATIONAL_OPERATORS: Final = ('"="', '"/="', *_ORDERING_OPERATORS)


def _get_value_types(resolver: Resolver, operand: Node) -> list[Type]:
    interpretations = resolver.collect_interpretations(operand)
    return [
        interpretation.type
        for interpretation in interpretations
        if interpretation.is_value and interpretation.type is not PROCEDURE_CALL
    ]


def collect_predefined_interpretations(
    resolver: Resolver, node: Node, symbol: str, left: Node, right: Node
) -> list[Interpretation]:
    interpretations: list[Interpretation] = []
    right_types = _get_value_types(resolver, right)
    if not left.is_present:
        for operand in right_types:
            if _has_unary_operator(resolver.context, symbol, operand):
                _add_interpretation(interpretations, node, operand, None, operand)
        return interpretations
    for left_type in _get_value_types(resolver, left):
        for right_type in right_types:
            _add_binary_interpretations(resolver, interpretations, node, symbol, left_type, right_type)
    return interpretations


def _add_interpretation(
    interpretations: list[Interpretation], node: Node, result: Type, left: Type | None, right: Type
) -> None:
    for existing in interpretations:
        if views.get_base_type(existing.type) is views.get_base_type(result) and views.get_base_type(
            existing.right or right
        ) is views.get_base_type(right):
            if left is None or views.get_base_type(existing.left or left) is views.get_base_type(left):
                return
    interpretation = Interpretation(node, InterpretationKind.OPERATOR, result)
    interpretation.left = left
    interpretation.right = right
    interpretations.append(interpretation)


def _has_unary_operator(context: LookupContext, symbol: str, operand: Type) -> bool:
    type_kind = views.get_type_kind(operand, context)
    if type_kind == TypeKind.UNKNOWN:
        return True
    if symbol == '"not"':
        return _has_logical_operators(context, operand)
    return type_kinds.is_numeric(type_kind) and (symbol == '"-"' or symbol == '"+"' or symbol == '"abs"')


def _has_logical_operators(context: LookupContext, operand: Type) -> bool:
    structure = views.get_structure(operand, context)
    if (
        structure.type_kind == TypeKind.MODULAR
        or structure.type_kind == TypeKind.UNIVERSAL_INTEGER
        or structure.type_kind == TypeKind.RAISE
    ):
        return True
    if structure.type_kind == TypeKind.AGGREGATE or structure.type_kind == TypeKind.CONCATENATION:
        return True  # The context determines the array type.
    return views.is_boolean(
        views.get_referenced_type(structure) if compatibility.is_one_dimensional_array(structure) else structure,
        context,
    )


def _add_binary_interpretations(
    resolver: Resolver, interpretations: list[Interpretation], node: Node, symbol: str, left: Type, right: Type
) -> None:
    context = resolver.context
    if symbol == '"&"':
        _add_concatenation_interpretation(interpretations, node, left, right)
        return
    if symbol == '"**"':
        type_kind = views.get_type_kind(left, context)
        supports_exponentiation = (
            type_kinds.is_integer(type_kind)
            or type_kind == TypeKind.FLOAT
            or type_kind == TypeKind.UNIVERSAL_REAL
            or type_kind == TypeKind.UNKNOWN
        )
        if supports_exponentiation and compatibility.covers_type(resolver.get_standard_type("integer"), right, context):
            _add_interpretation(interpretations, node, left, left, resolver.get_standard_type("integer"))
        return
    if (symbol == '"*"' or symbol == '"/"') and _add_mixed_multiplying_interpretations(
        resolver, interpretations, node, symbol, left, right
    ):
        return
    common_type = compatibility.find_common_type(left, right, context)
    if common_type is None:
        return
    if symbol in RELATIONAL_OPERATORS and type_kinds.is_context_dependent(common_type.type_kind):
        common_type = _infer_string_type(resolver, left, right) or common_type
    structure = views.get_structure(common_type, context)
    type_kind = structure.type_kind
    if symbol == '"="' or symbol == '"/="':
        if not type_kinds.is_placeholder(type_kind) or type_kind == TypeKind.UNKNOWN or type_kind == TypeKind.NULL:
            _add_interpretation(interpretations, node, resolver.get_standard_type("boolean"), common_type, common_type)
    elif symbol in _ORDERING_OPERATORS:
        is_ordered = type_kinds.is_scalar(type_kind) or type_kind == TypeKind.UNKNOWN
        if is_ordered or (
            compatibility.is_one_dimensional_array(structure)
            and type_kinds.is_discrete(views.get_type_kind(views.get_referenced_type(structure), context))
        ):
            _add_interpretation(interpretations, node, resolver.get_standard_type("boolean"), common_type, common_type)
    elif type_kind == TypeKind.UNKNOWN or _has_closed_operator(context, symbol, common_type, type_kind):
        _add_interpretation(interpretations, node, common_type, common_type, common_type)


def _infer_string_type(resolver: Resolver, left: Type, right: Type) -> Type | None:
    """Return the only string type of Standard that both placeholders can have, as in `"a" & Letter = "ab"`, or None."""
    string_types = [resolver.get_standard_type(symbol) for symbol in ("string", "wide_string", "wide_wide_string")]
    matches = [
        string_type
        for string_type in string_types
        if compatibility.covers_type(string_type, left, resolver.context)
        and compatibility.covers_type(string_type, right, resolver.context)
    ]
    return matches[0] if len(matches) == 1 else None


def _has_closed_operator(context: LookupContext, symbol: str, operand: Type, type_kind: TypeKind) -> bool:
    """Return whether `operand` has an operator `symbol` whose operands and result are all of that type."""
    if operators.is_short_circuit(symbol):
        return views.is_boolean(operand, context) or type_kind == TypeKind.RAISE
    if symbol in _LOGICAL_OPERATORS:
        return _has_logical_operators(context, operand)
    if symbol == '"mod"' or symbol == '"rem"':
        return type_kinds.is_integer(type_kind)
    return type_kinds.is_numeric(type_kind) and (
        symbol == '"+"' or symbol == '"-"' or symbol == '"*"' or symbol == '"/"'
    )


def _add_mixed_multiplying_interpretations(
    resolver: Resolver, interpretations: list[Interpretation], node: Node, symbol: str, left: Type, right: Type
) -> bool:
    """Add the multiplying operators of the fixed point types and of the root types (RM 4.5.5(13-19)).

    Return True if no other predefined operator applies to `left` and `right`.
    """
    context = resolver.context
    integer_type = resolver.get_standard_type("integer")
    left_kind = views.get_type_kind(left, context)
    right_kind = views.get_type_kind(right, context)
    if type_kinds.is_fixed(left_kind) or type_kinds.is_fixed(right_kind):
        if compatibility.covers_type(UNIVERSAL_FIXED, left, context) and compatibility.covers_type(
            UNIVERSAL_FIXED, right, context
        ):
            _add_interpretation(interpretations, node, UNIVERSAL_FIXED, left, right)
        elif type_kinds.is_fixed(left_kind) and compatibility.covers_type(integer_type, right, context):
            _add_interpretation(interpretations, node, left, left, integer_type)
        elif symbol == '"*"' and compatibility.covers_type(integer_type, left, context):
            _add_interpretation(interpretations, node, right, integer_type, right)
        return True
    if left_kind == TypeKind.UNIVERSAL_REAL and type_kinds.is_integer(right_kind):
        integer_operand = right
    elif right_kind == TypeKind.UNIVERSAL_REAL and type_kinds.is_integer(left_kind) and symbol == '"*"':
        integer_operand = left
    else:
        return False
    if views.get_base_type(integer_operand) is UNIVERSAL_INTEGER:
        _add_interpretation(interpretations, node, UNIVERSAL_REAL, left, right)
    elif views.get_base_type(integer_operand) is integer_type:
        _add_interpretation(interpretations, node, UNIVERSAL_FIXED, left, right)
    return True


def _add_concatenation_interpretation(
    interpretations: list[Interpretation], node: Node, left: Type, right: Type
) -> None:
    """Add a concatenation. Its placeholder type matches any array type with each operand as a value or a component."""
    continues_chain = (
        left.operands is not None
        and node.is_present
        and operators.get_operands(node)[0].kind == NodeKind.CONCAT_OPERAND
    )
    operands = left.operands if continues_chain and left.operands else [views.get_base_type(left)]
    result = left
    if not continues_chain or views.get_base_type(right) not in operands:
        operands = [*operands, views.get_base_type(right)]
        for existing in interpretations:
            if existing.kind == InterpretationKind.OPERATOR and _have_same_types(existing.type.operands, operands):
                return
        result = create_placeholder_type(TypeKind.CONCATENATION, "a concatenation")
        result.operands = operands
    _add_interpretation(interpretations, node, result, result, result)


def _have_same_types(left: list[Type] | None, right: list[Type]) -> bool:
    """Whether `left` and `right` are equal as sets. Both are short, so this allocates none."""
    return left is not None and _contains_all(left, right) and _contains_all(right, left)


def _contains_all(types: list[Type], required_types: list[Type]) -> bool:
    return all(any(subtype is required for subtype in types) for required in required_types)


def find_predefined_operator(resolver: Resolver, symbol: str, profile: Profile) -> Builtin | None:
    """Return the predefined operator `symbol` with `profile`, for a renaming or a generic actual; None if none."""
    interpretations: list[Interpretation] = []
    result = profiles.get_result_type(profile)
    right = profiles.get_parameter_type(profile, profile.parameter_count - 1)
    if profile.parameter_count == 2:
        _add_binary_interpretations(
            resolver, interpretations, NULL_NODE, symbol, profiles.get_parameter_type(profile, 0), right
        )
    elif _has_unary_operator(resolver.context, symbol, right):
        _add_interpretation(interpretations, NULL_NODE, right, None, right)
    for interpretation in interpretations:
        if compatibility.covers_type(result, interpretation.type, resolver.context):
            parameter_types = [profiles.get_parameter_type(profile, index) for index in range(profile.parameter_count)]
            return Builtin(
                symbol,
                profiles.create_builtin_profile(parameter_types, result),
                operators.get_owner_type(interpretation),
            )
    return None
