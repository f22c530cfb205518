"""Calls: classification, callees, and the matching of actuals with formals."""

from typing import cast

from adalyze.analysis.properties import adapters, composites, constraints, denotation, signatures
from adalyze.analysis.properties.registry import node_method, node_property
from adalyze.analysis.queries import subprograms as subprograms_queries
from adalyze.analysis.queries.calls import find_callee, find_indirect_call, match_actuals
from adalyze.analysis.queries.default_actuals import resolve_formal_to_actual
from adalyze.analysis.queries.generics import find_instance_tables, match_generic_associations
from adalyze.analysis.queries.model import Entity, Interpretation, InterpretationKind, Type, TypeKind
from adalyze.analysis.queries.resolution import (
    count_implicit_arguments,
    create_attribute_subprogram,
    find_defining_name,
    find_formal_index,
    get_actual_expression,
    get_arguments,
)
from adalyze.analysis.queries.subprograms import (
    DYNAMICALLY_TAGGED,
    compute_tagging,
    find_call,
    get_profile,
)
from adalyze.analysis.records import (
    ParamActual,
)
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields, nodes as N
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.enums import CallExprKind
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_optional


def _find_direct_call(name: N.Expr) -> Interpretation | None:
    if name.is_synthetic or find_defining_name(unwrap(name)).is_present:
        return None
    node = unwrap(name)
    return find_call(
        node.parent if node.parent.get_field(fields.ATTRIBUTE) == node else node, adapters.get_node_tables(name)
    )


def _find_access_call(name: N.Name) -> Interpretation | None:
    """Return the call through an access value that `name` is, or whose subprogram it denotes, as `P.all` does."""
    interpretation = adapters.find_interpretation(name)
    call = None if interpretation is None else find_indirect_call(unwrap(name), adapters.get_node_tables(name))
    if call is None or interpretation is None or call.node == interpretation.node:
        return call
    access_type = interpretation.left if interpretation.kind == InterpretationKind.DEREFERENCE else None
    return call if access_type is not None and access_type.type_kind == TypeKind.ACCESS_SUBPROGRAM else None


@node_property("p_is_direct_call")
def is_direct_call(name: N.Name) -> bool:
    """Whether this is a call of a subprogram, entry, operator or literal by its name, or is the name in such a call."""
    call = _find_direct_call(name)
    return (
        call is not None
        and call.kind != InterpretationKind.USER_INDEX
        and unwrap(name).kind not in (NodeKind.OP_AND_THEN, NodeKind.OP_OR_ELSE)
    )


@node_property("p_is_access_call")
def is_access_call(name: N.Name) -> bool:
    """Whether this is a call through an access-to-subprogram value, or is `P.all` in such a call. `P` is not."""
    return _find_access_call(name) is not None


@node_property("p_is_call")
def is_call(name: N.Name) -> bool:
    """Whether this is a call of any kind, or the name in one. `F'Access` and a renaming do not call `F`."""
    return is_direct_call(name) or is_access_call(name)


def _has_prefixed_callee(call: Interpretation | None) -> bool:
    callee = call.prefix if call is not None and call.node.kind == NodeKind.CALL_EXPR else call
    return callee is not None and callee.kind == InterpretationKind.PREFIXED


@node_method("p_is_dot_call")
def is_dot_call(name: N.Name, imprecise_fallback: bool = False) -> bool:
    """Whether this is or names a call whose first parameter is its prefix, as in `Object.Operation (X)`.

    If the enclosing statement or declaration does not resolve, it is False unless `imprecise_fallback` is true.
    """
    return _has_prefixed_callee(_find_direct_call(name)) and (imprecise_fallback or name.p_resolve_names)


def _find_object_attribute_function(name: N.Name) -> Entity | None:
    """Return the function that `name` calls on its prefix if it is an attribute such as `X'Image`."""
    interpretation = adapters.find_interpretation(name) if isinstance(name, N.AttributeRef) else None
    if interpretation is None or interpretation.kind != InterpretationKind.ATTRIBUTE or interpretation.prefix is None:
        return None
    if not interpretation.prefix.is_value:
        return None
    symbol = unwrap(name).f_attribute.symbol
    return create_attribute_subprogram(
        adapters.get_node_tables(name), "image" if symbol == "img" else symbol, interpretation.prefix.type
    )


@node_property("p_is_prefix_call")
def is_prefix_call(name: N.Name) -> bool:
    """Whether the prefix is the first actual of a call: in a dot call, a generalized indexing or `X'Image`."""
    call = _find_direct_call(name)
    if call is not None and call.kind == InterpretationKind.USER_INDEX:
        return True
    return _has_prefixed_callee(call) or _find_object_attribute_function(name) is not None


@node_method("p_is_dispatching_call")
def is_dispatching_call(expr: N.Expr, imprecise_fallback: bool = False) -> bool:
    """Whether this is or names a call whose body is chosen by a tag at run time (RM 3.9.2)."""
    return _find_direct_call(expr) is not None and subprograms_queries.is_dispatching_call(
        unwrap(expr), adapters.get_node_tables(expr)
    )


@node_method("p_is_static_call")
def is_static_call(name: N.Name, imprecise_fallback: bool = False) -> bool:
    """Whether this is or names a statically bound call: one that is neither dispatching nor through an access value."""
    return is_direct_call(name) and not is_dispatching_call(name)


@node_method("p_is_dynamically_tagged")
def is_dynamically_tagged(expr: N.Expr, imprecise_fallback: bool = False) -> bool:
    """Whether the tag of this value, or of the object that it designates, is known only at run time (RM 3.9.2(5))."""
    if adapters.find_interpretation(expr) is None:
        return False
    return compute_tagging(unwrap(expr), adapters.get_node_tables(expr)) == DYNAMICALLY_TAGGED


def _find_call(name: N.Name) -> Interpretation | None:
    is_short_circuit = unwrap(name).kind in (NodeKind.OP_AND_THEN, NodeKind.OP_OR_ELSE)
    return None if is_short_circuit else _find_direct_call(name) or _find_access_call(name)


@node_property("p_called_subp_spec")
def find_called_subp_spec(name: N.Name) -> N.BaseFormalParamHolder | None:
    """The profile of the callee or, for an access call, of the access type. None if this is not a call.

    A generalized indexing calls its indexing function, and `X'Image` the `Image` function of the type of `X`.
    """
    call = _find_call(name)
    if call is None:
        return signatures.find_entity_spec(_find_object_attribute_function(name), name)
    callee = find_callee(call)
    return signatures.find_entity_spec(
        callee if callee is None or isinstance(callee, Type) else resolve_formal_to_actual(callee), name
    )


def _get_formal_names(callee: Entity, context_node: AdaNode) -> list[N.DefiningName]:
    spec = signatures.find_entity_spec(callee, context_node)
    return [] if spec is None else signatures.get_formal_params(spec)


@node_property("p_call_params")
def get_call_params(name: N.Name) -> list[ParamActual]:
    """Each parameter of the call with its actual, or else its default, in the order of the profile.

    The prefix of a dot call is the first actual. Raises PropertyError if this is not a call.
    """
    if isinstance(name, N.AttributeRef) and (function := _find_object_attribute_function(name)) is not None:
        return [ParamActual(formal, name.f_prefix) for formal in _get_formal_names(function, name)]
    call = _find_call(name)
    callee = None if call is None else find_callee(call)
    callee = callee if callee is None or isinstance(callee, Type) else resolve_formal_to_actual(callee)
    if call is None or callee is None:
        raise PropertyEvaluationError("the name is not a call, or does not resolve")
    pairs = []
    actuals = [actual for _, actual, _ in match_actuals(call)]
    for formal, actual in zip(_get_formal_names(callee, name), actuals, strict=False):
        default = NULL_NODE if formal.is_synthetic else unwrap(formal).parent.parent.f_default_expr
        value = (
            wrap(actual, get_rebindings(name)) if actual.is_present else wrap_optional(default, get_rebindings(formal))
        )
        pairs.append(ParamActual(formal, cast("N.Expr | None", value)))
    return pairs


@node_property("p_kind")
def get_call_expr_kind(call: N.CallExpr) -> CallExprKind:
    """Whether this is a call, an indexing, a slice, a conversion, an entry of a family or a generalized indexing.

    Raises PropertyError if this does not resolve.
    """
    interpretation = adapters.find_interpretation(call)
    if interpretation is None or interpretation.kind == InterpretationKind.FAILED:
        raise PropertyEvaluationError("the name does not resolve: see p_nameres_diagnostics")
    return {
        InterpretationKind.INDEX: CallExprKind.array_index,
        InterpretationKind.SLICE: CallExprKind.array_slice,
        InterpretationKind.CONVERSION: CallExprKind.type_conversion,
        InterpretationKind.FAMILY: CallExprKind.family_index,
        InterpretationKind.USER_INDEX: CallExprKind.generalized_indexing,
    }.get(interpretation.kind, CallExprKind.call)


@node_property("p_is_array_slice")
def is_array_slice(call: N.CallExpr) -> bool:
    """Whether this is a slice."""
    interpretation = adapters.find_interpretation(call)
    return interpretation is not None and interpretation.kind == InterpretationKind.SLICE


def _match_call_arguments(call: N.Name, imprecise_fallback: bool) -> list[ParamActual]:
    interpretation = adapters.find_interpretation(call)
    if interpretation is None:
        return []
    arguments = get_arguments(unwrap(call))
    if interpretation.kind == InterpretationKind.FAILED:
        callee = denotation.find_referenced_entity(call, imprecise_fallback)
        if callee is None or not callee.is_overloadable:
            return []
        name_interpretation = adapters.get_node_tables(call).interpretations.get(unwrap(call).f_name)
        prefix_count = 0 if name_interpretation is None else count_implicit_arguments(name_interpretation)
    else:
        callee = (
            find_callee(interpretation)
            if interpretation.kind
            in (
                InterpretationKind.CALL,
                InterpretationKind.INDIRECT_CALL,
                InterpretationKind.OPERATOR,
                InterpretationKind.USER_INDEX,
            )
            else None
        )
        if callee is None:
            return []
        prefix_count = 1 if interpretation.kind == InterpretationKind.USER_INDEX or is_dot_call(call, True) else 0
    formals = _get_formal_names(callee, call)
    profile = get_profile(callee)
    indexes = [
        find_formal_index(profile, argument, position + prefix_count) for position, argument in enumerate(arguments)
    ]
    return [
        ParamActual(
            formals[index],
            cast("N.Expr | None", wrap_optional(get_actual_expression(argument), get_rebindings(call))),
        )
        for index, argument in zip(indexes, arguments, strict=True)
        if 0 <= index < len(formals)
    ]


def _match_generic_actuals(instantiation: N.GenericInstantiation) -> list[ParamActual]:
    instance = adapters.find_entity(instantiation)
    tables = None if instance is None else find_instance_tables(instance)
    if tables is None or tables.generic is None:
        return []
    rebindings = tables.rebindings
    return [
        ParamActual(
            cast("N.DefiningName", wrap(formal, rebindings)),
            cast("N.Expr | None", wrap_optional(association.f_r_expr, get_rebindings(instantiation))),
        )
        for formal, association in match_generic_associations(unwrap(instantiation), tables.generic.decl)
        if formal.is_present
    ]


@node_method("p_zip_with_params")
def zip_with_params(assocs: N.AssocList, imprecise_fallback: bool = False) -> list[ParamActual]:
    """Each explicit actual in this list with its formal, in source order.

    Applies to a call, an instantiation, a discriminant constraint and a record aggregate. Empty otherwise.
    """
    match owner := assocs.parent:
        case N.CallExpr() | N.AttributeRef():
            return _match_call_arguments(owner, imprecise_fallback)
        case N.GenericInstantiation():
            return _match_generic_actuals(owner)
        case N.CompositeConstraint():
            return composites.sort_in_source_order(constraints.get_discriminant_params(owner))
        case N.BaseAggregate():
            return composites.get_aggregate_params(owner)
    return []


@node_method("p_get_params")
def get_params(assoc: N.BasicAssoc, imprecise_fallback: bool = False) -> list[N.DefiningName]:
    """The parameters, components, discriminants or generic formals for which this association provides a value."""
    assocs = assoc.parent
    pairs = zip_with_params(assocs, imprecise_fallback) if isinstance(assocs, N.AssocList) else []
    return [pair.param for pair in pairs if pair.param and pair.actual and pair.actual.parent is assoc]
