"""Attribute references (RM 4.1.4, Annex K)."""

from typing import TYPE_CHECKING, Final

from adalyze.analysis.core.model import type_kinds
from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Builtin, Entity, Inherited, Type
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind, create_failure
from adalyze.analysis.core.model.placeholder_types import (
    NO_VALUE,
    UNIVERSAL_INTEGER,
    UNIVERSAL_REAL,
    UNKNOWN_TYPE,
    create_placeholder_type,
)
from adalyze.analysis.core.model.regions import NULL_SCOPE, LookupContext
from adalyze.analysis.core.model.tables import SemanticTables
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, constructors, names
from adalyze.analysis.core.scopes import lookup, units
from adalyze.analysis.core.types import profiles, views
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


from adalyze.analysis.core.resolution.attribute_table import (
    SUBPROGRAM_ATTRIBUTES,
    UNIT_ATTRIBUTES,
    VALUE_ATTRIBUTES,
    VALUE_OR_SUBPROGRAM_ATTRIBUTES,
)

_UNIVERSAL_TYPES: Final = {"integer": UNIVERSAL_INTEGER, "real": UNIVERSAL_REAL, "any": UNKNOWN_TYPE}
_PARAMETER_TYPE_CODES: Final = {
    "stream": "ada.streams:root_stream_type'class",
    "buffer": "ada.strings.text_buffers:root_buffer_type'class",
}


def resolve_type_code(tables: SemanticTables, type_code: str, prefix_type: Type) -> Type:
    """Return the type that `type_code` denotes in attribute_table.py, where `T` is `prefix_type`."""
    if type_code == "T":
        return prefix_type
    if type_code in _UNIVERSAL_TYPES:
        return _UNIVERSAL_TYPES[type_code]
    unit, _, symbol = _PARAMETER_TYPE_CODES.get(type_code, type_code).partition(":")
    symbol, class_suffix, _ = symbol.partition("'")
    named_type = (
        units.get_standard_type(tables, symbol)
        if unit == "standard"
        else units.get_predefined_type(tables, unit, symbol)
    )
    named_type = views.get_class_wide_type(named_type) if class_suffix else named_type
    if type_code != "stream":
        return named_type
    access_type = Type(TypeKind.ACCESS, NULL_NODE, NULL_NODE, NULL_SCOPE, 0)
    access_type.is_anonymous = True
    access_type.referenced_type = named_type
    access_type.base = access_type.structure = access_type
    return access_type


def create_attribute_subprogram(tables: SemanticTables, symbol: str, prefix_type: Type) -> Entity | None:
    """Create the entity for the attribute `symbol` of `prefix_type`, such as `T'Image`; None if not a subprogram."""
    type_codes = SUBPROGRAM_ATTRIBUTES.get(symbol)
    if type_codes is None:
        return None
    result_type = None if type_codes[-1] == "-" else resolve_type_code(tables, type_codes[-1], prefix_type)
    return Builtin(
        symbol,
        profiles.create_builtin_profile(
            [resolve_type_code(tables, type_code, prefix_type) for type_code in type_codes[:-1]], result_type
        ),
        prefix_type,
    )


def collect_attribute_interpretations(resolver: Resolver, node: Node) -> list[Interpretation]:
    symbol = node.f_attribute.symbol
    if symbol == "enabled":
        return [Interpretation(node, InterpretationKind.ATTRIBUTE, resolver.get_standard_type("boolean"))]
    if not node.f_attribute.is_present:
        return create_failure(node)
    prefixes = resolver.collect_interpretations(node.f_prefix)
    if prefixes[0].kind == InterpretationKind.FAILED:
        return create_failure(node)
    homonyms = [prefix.entity for prefix in prefixes if prefix.entity is not None]
    interpretations = constructors.collect_make_interpretations(resolver, node, prefixes[0]) if symbol == "make" else []
    for prefix in prefixes:
        entity = prefix.entity
        if (
            entity is not None
            and entity.is_overloadable
            and (prefix.denotes_entity or prefix.kind == InterpretationKind.PREFIXED)
        ):
            if lookup.is_hidden(resolver.context, entity, homonyms):
                continue
        interpretation = _interpret_attribute(resolver, node, symbol, prefix)
        if interpretation is not None:
            interpretation.prefix = prefix
            interpretation.through_reference = prefix.through_reference
            interpretations.append(interpretation)
    attribute = names.quote_node(node.f_attribute)
    return interpretations or resolver.report_failure(
        node, DiagnosticCode.WRONG_KIND, f"{names.quote_node(node.f_prefix)} has no attribute {attribute}"
    )


def _interpret_attribute(resolver: Resolver, node: Node, symbol: str, prefix: Interpretation) -> Interpretation | None:
    entity = prefix.entity
    denoted_subtype = entity if isinstance(entity, Type) and prefix.kind == InterpretationKind.TYPE_MARK else None
    prefix_type = denoted_subtype or prefix.type
    if symbol == "first" or symbol == "last" or symbol == "range" or symbol == "length":
        return _interpret_bound_attribute(resolver, node, symbol, prefix_type)
    if symbol == "access" or symbol == "unchecked_access" or symbol == "unrestricted_access":
        return _interpret_access_attribute(node, prefix)
    if symbol == "class" or symbol == "base" or symbol == "stub_type":
        subtype = None if denoted_subtype is None else views.get_attribute_subtype(denoted_subtype, symbol)
        return None if subtype is None else Interpretation(node, InterpretationKind.TYPE_MARK, NO_VALUE, subtype)
    if symbol == "result":
        return _interpret_result_attribute(resolver, node, prefix)
    if symbol == "index":
        profile = calls.find_callable_profile(prefix)
        return (
            Interpretation(node, InterpretationKind.ATTRIBUTE, calls.get_family_index_type(profile))
            if profile and profile.family.is_present
            else None
        )
    if symbol == "super":
        parents = views.get_parent_types(views.get_visible_view(views.get_specific_type(prefix_type), resolver.context))
        return Interpretation(node, InterpretationKind.ATTRIBUTE, parents[0]) if parents else None
    if symbol == "from_address":
        return None if denoted_subtype is None else _interpret_from_address(resolver, node, denoted_subtype)
    has_arguments = len(node.f_args.children) > 0 or (
        node.parent.kind == NodeKind.CALL_EXPR and node.parent.f_name == node
    )
    is_type = denoted_subtype is not None and (has_arguments or not prefix.is_value)
    if symbol in SUBPROGRAM_ATTRIBUTES and (is_type or symbol not in VALUE_OR_SUBPROGRAM_ATTRIBUTES):
        return _interpret_subprogram_attribute(resolver, node, symbol, prefix_type)
    type_code = VALUE_ATTRIBUTES.get(symbol)
    if type_code is None or (not prefix.is_non_callable_name and not prefix.is_value and symbol not in UNIT_ATTRIBUTES):
        return None
    if symbol in ("callable", "terminated") and not may_be_task(prefix_type, resolver.context):
        return None
    if symbol == "identity" and (
        prefix.node.f_attribute.is_present or (entity and entity.kind == EntityKind.EXCEPTION)
    ):
        type_code = "ada.exceptions:exception_id"
    return Interpretation(
        node, InterpretationKind.ATTRIBUTE, resolve_type_code(resolver.tables, type_code, prefix_type)
    )


def _interpret_from_address(resolver: Resolver, node: Node, access_type: Type) -> Interpretation | None:
    """Interpret GNAT's `T'From_Address`. After the address come the bounds of each dimension that are not fixed."""
    array_type = views.get_structure(views.get_dereferenced_type(access_type, resolver.context), resolver.context)
    if array_type.type_kind != TypeKind.ARRAY:
        return None
    parameter_types = [resolve_type_code(resolver.tables, "system:address", access_type)]
    indices = array_type.definition.f_indices.get_field(fields.TYPES).children
    for index, index_type in zip(indices, views.get_index_types(array_type), strict=False):
        parameter_types += [index_type] * (1 if index.f_lower_bound.is_present else 2)
    # A subtype of the array type may fix further bounds.
    profile = profiles.create_builtin_profile(parameter_types, access_type, len(parameter_types) - 1)
    return Interpretation(node, InterpretationKind.CALLABLE, NO_VALUE, Builtin("from_address", profile, access_type))


def may_be_task(subtype: Type, context: LookupContext) -> bool:
    """Return whether `subtype` is a task type, an interface, an unknown type, or an access to one of these."""
    designated = views.get_dereferenced_type(subtype, context)
    return views.get_type_kind(designated, context) in (TypeKind.TASK, TypeKind.INTERFACE, TypeKind.UNKNOWN)


def _interpret_subprogram_attribute(
    resolver: Resolver, node: Node, symbol: str, prefix_type: Type
) -> Interpretation | None:
    function = create_attribute_subprogram(resolver.tables, symbol, prefix_type)
    if function is None:
        return None
    profile = profiles.get_profile(function)
    if not node.f_args.children:
        return Interpretation(
            node,
            InterpretationKind.CALLABLE,
            profiles.get_result_type(profile) if profile.parameter_count == 0 else NO_VALUE,
            function,
        )
    return Interpretation(node, InterpretationKind.CALL, profiles.get_result_type(profile), function)


def _interpret_bound_attribute(resolver: Resolver, node: Node, symbol: str, prefix_type: Type) -> Interpretation | None:
    interpretation_kind = InterpretationKind.RANGE if symbol == "range" else InterpretationKind.ATTRIBUTE
    structure = views.get_structure(views.get_dereferenced_type(prefix_type, resolver.context), resolver.context)
    if structure.type_kind == TypeKind.ARRAY:
        if symbol == "length":
            return Interpretation(node, interpretation_kind, UNIVERSAL_INTEGER)
        index_types = views.get_index_types(structure)
        dimension = evaluate_dimension(resolver, node) if len(index_types) > 1 else 1
        return (
            Interpretation(node, interpretation_kind, index_types[dimension - 1])
            if 1 <= dimension <= len(index_types)
            else None
        )
    if structure.type_kind == TypeKind.UNKNOWN:
        return Interpretation(node, interpretation_kind, UNIVERSAL_INTEGER if symbol == "length" else UNKNOWN_TYPE)
    return (
        Interpretation(node, interpretation_kind, prefix_type)
        if type_kinds.is_scalar(structure.type_kind) and symbol != "length"
        else None
    )


def evaluate_dimension(resolver: Resolver, node: Node) -> int:
    arguments = calls.get_arguments(node)
    if not arguments:
        return 1
    from adalyze.analysis.core.static import evaluation  # Exact arithmetic is slow to import, and rarely needed.

    resolver.resolve_expression(calls.get_actual_expression(arguments[0]), UNIVERSAL_INTEGER)
    return evaluation.try_evaluate_integer(calls.get_actual_expression(arguments[0]), resolver.tables, {}) or 0


def _interpret_access_attribute(node: Node, prefix: Interpretation) -> Interpretation | None:
    profile = calls.find_callable_profile(prefix)
    if profile is not None and not prefix.through_reference:
        access_type = create_placeholder_type(
            TypeKind.SUBPROGRAM_ACCESS, f"an access to {names.quote_node(prefix.node)}"
        )
        access_type.profile = profile
        access_type.position = calls.count_implicit_arguments(prefix)
    elif prefix.is_value:
        access_type = create_placeholder_type(
            TypeKind.OBJECT_ACCESS, f"an access to {views.describe_type(prefix.type)}", prefix.type
        )
    else:
        return None
    interpretation = Interpretation(node, InterpretationKind.ATTRIBUTE, access_type)
    interpretation.left = access_type
    return interpretation


def _interpret_result_attribute(resolver: Resolver, node: Node, prefix: Interpretation) -> Interpretation | None:
    entity = prefix.entity
    if (
        entity is None
        or isinstance(entity, Inherited)
        or lookup.find_enclosing_context(resolver.context, entity) is None
    ):
        return None
    if isinstance(entity, Type):
        entity = views.get_structure(entity, resolver.context)
        if entity.type_kind != TypeKind.ACCESS_SUBPROGRAM:
            return None
    elif not entity.has_profile and entity.kind != EntityKind.BODY:
        return None
    profile = profiles.get_profile(entity)
    return (
        Interpretation(node, InterpretationKind.ATTRIBUTE, profiles.get_result_type(profile))
        if profile.is_function
        else None
    )


def resolve_attribute_children(resolver: Resolver, interpretation: Interpretation) -> Interpretation | None:
    node = interpretation.node
    symbol = node.f_attribute.symbol
    function = interpretation.entity
    if interpretation.kind == InterpretationKind.CALL and function is not None:
        profile = profiles.get_profile(function)
        mismatch = calls.find_mismatch(resolver, profile, calls.get_arguments(node), 0, True)
        if mismatch:
            resolver.report_diagnostic(
                node,
                DiagnosticCode.NO_MATCH,
                f"the arguments do not match {names.quote_node(node.f_attribute)}, which {mismatch}",
            )
        calls.resolve_arguments(resolver, profile, calls.get_arguments(node), 0)
    else:
        for argument in calls.get_arguments(node):
            resolver.resolve_expression(calls.get_actual_expression(argument), UNIVERSAL_INTEGER)
    prefix = resolver.select_prefix(interpretation)
    if prefix is not None and calls.find_callable_profile(prefix) is not None:
        if symbol in UNIT_ATTRIBUTES or (
            interpretation.left is not None and interpretation.left.type_kind == TypeKind.SUBPROGRAM_ACCESS
        ):
            prefix.type = NO_VALUE
    return prefix
