"""Procedural iterators (RM 5.5.3): a call whose box stands for the loop body, as an access-to-procedure value."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Profile
from adalyze.analysis.core.model.interpretations import Interpretation, InterpretationKind
from adalyze.analysis.core.model.placeholder_types import PROCEDURE_CALL, UNKNOWN_TYPE
from adalyze.analysis.core.model.type_kinds import TypeKind
from adalyze.analysis.core.resolution import calls, names
from adalyze.analysis.core.types import profiles
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def resolve_procedural_iterator(resolver: Resolver, spec: Node) -> None:
    """Resolve the iterator procedure call of `spec`, and set the types of the parameters that it lists by name."""
    call = spec.f_iter_expr
    resolver = resolver.create_at_position(spec.first)
    has_arguments = call.kind == NodeKind.CALL_EXPR
    arguments = calls.get_arguments(call) if has_arguments else []
    parameters = spec.f_params.children
    parameter_count = sum([decl.f_ids.child_count if decl.kind == NodeKind.PARAM_SPEC else 1 for decl in parameters])
    callees = resolver.collect_interpretations(call.f_name if has_arguments else call)
    matches: list[Interpretation] = []
    for callee in callees:
        body_profile = _find_body_profile(resolver, callee, arguments)
        if body_profile is not None and body_profile.parameter_count == parameter_count:
            matches.append(callee)
    if not matches and callees[0].kind != InterpretationKind.FAILED:
        message = f"{names.quote_node(call)} takes no access to a procedure with {parameter_count} parameters"
        resolver.report_diagnostic(call, DiagnosticCode.NO_MATCH, message)
    selected = resolver.disambiguate_overloads(
        callees[0].node, matches or callees, PROCEDURE_CALL if matches else UNKNOWN_TYPE
    )
    body_profile = _find_body_profile(resolver, selected, arguments) if matches else None
    for index, decl in enumerate(parameters):
        parameter = resolver.context.scope.find_entity(decl.f_id) if decl.kind == NodeKind.FOR_LOOP_VAR_DECL else None
        if parameter is not None:
            parameter.type = UNKNOWN_TYPE if body_profile is None else profiles.get_parameter_type(body_profile, index)
    if body_profile is not None:
        selected.type = PROCEDURE_CALL
    if has_arguments:
        is_resolved = body_profile is not None and selected.entity is not None
        kind = InterpretationKind.CALL if is_resolved else InterpretationKind.FAILED
        selected = Interpretation(call, kind, selected.type, selected.entity if is_resolved else None, selected)
    resolver.commit_interpretation(selected)


def _find_body_profile(resolver: Resolver, callee: Interpretation, arguments: list[Node]) -> Profile | None:
    """Return the profile of the loop body if `callee` iterates with `arguments`; else None (RM 5.5.3(9-12))."""
    profile = calls.find_callable_profile(callee)
    implicit_count = calls.count_implicit_arguments(callee)
    if profile is None or profile.is_function or profile.parameter_count <= implicit_count:
        return None
    body_index = profile.parameter_count - 1
    has_box = False
    for position, argument in enumerate(arguments):
        if calls.get_actual_expression(argument).kind == NodeKind.BOX_EXPR:
            body_index = calls.find_formal_index(profile, argument, position + implicit_count)
            has_box = True
    supplied_profile = profile
    if not has_box:  # An implicit box supplies the last parameter.
        supplied_profile = Profile(profile.parameters[:-1], profile.optional[:-1], False)
        supplied_profile.types = [profiles.get_parameter_type(profile, index) for index in range(body_index)]
    if calls.find_mismatch(resolver, supplied_profile, arguments, implicit_count):
        return None
    body_type = profiles.get_parameter_type(profile, body_index)
    return profiles.get_profile(body_type) if body_type.type_kind == TypeKind.ACCESS_SUBPROGRAM else None
