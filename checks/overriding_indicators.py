"""Legality of overriding indicators (RM 8.3.1, 9.4(11.6), 9.5.2(13.2))."""

from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.model import (
    END_POSITION,
    UNKNOWN_TYPE,
    UNREACHABLE_POSITION,
    Builtin,
    Entity,
    LookupContext,
    Type,
)
from adalyze.analysis.queries.resolution import Resolver, find_predefined_operator, quote_node
from adalyze.analysis.queries.subprograms import (
    are_homographs,
    find_overridden,
    get_inherited_operations,
    get_operand_type,
    get_parameter_type,
    get_primitive_owner_types,
    get_profile,
    get_result_type,
)
from adalyze.analysis.queries.types import get_all_views, get_ancestors, get_visible_view, is_limited
from adalyze.analysis.queries.visibility import (
    get_direct_visibility_limit,
    get_explicit_declaration,
    get_first_part,
    get_visibility_limit,
)
from adalyze.checks import conformance
from adalyze.checks.checker import Checker, add_declaration_note
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def check_overriding_indicator(checker: Checker, node: Node) -> None:
    decl = node.parent
    entity = checker.find_declared_entity(decl)
    if entity is None or not entity.is_overloadable or not conformance.is_profile_resolved(get_profile(entity)):
        return
    is_marked_overriding = node.kind == NodeKind.OVERRIDING_OVERRIDING
    first_part = get_first_part(entity)
    operand_types = _collect_operand_types(first_part)
    if any(UNKNOWN_TYPE in get_ancestors(operand_type) for operand_type in operand_types):
        return
    if entity.scope.node.kind == NodeKind.PROTECTED_BODY:
        _report_indicator_error(checker, entity, "is in a protected body, where it cannot have an overriding indicator")
        return
    if first_part.scope.node.get_field(fields.DEFINITION).is_present:
        overrides_at_declaration = overrides_in_scope = bool(find_overridden(first_part))
    else:
        owners = get_primitive_owner_types(first_part)
        if not owners and not is_marked_overriding:
            _report_indicator_error(
                checker, entity, "is not a primitive operation, so it cannot have an overriding indicator"
            )
            return
        overrides_at_declaration = any(
            overrides_implicit_operation(entity, owner, LookupContext(entity.scope, entity.name.first))
            for owner in owners
        )
        overrides_in_scope = any(
            overrides_implicit_operation(entity, owner, LookupContext(entity.scope, END_POSITION)) for owner in owners
        )
    if is_marked_overriding and not overrides_at_declaration:
        diagnostic = _report_indicator_error(
            checker, entity, "overrides nothing here" if overrides_in_scope else "overrides nothing"
        )
        for operand_type in operand_types:
            for view in get_all_views(operand_type):
                for inherited_operation in get_inherited_operations(view, entity.symbol):
                    if not are_homographs(inherited_operation, entity):
                        add_declaration_note(
                            diagnostic, inherited_operation, "this inherited operation has another profile"
                        )
    elif overrides_in_scope and not is_marked_overriding:
        diagnostic = _report_indicator_error(
            checker, entity, "is said to be `not overriding`, but overrides an operation"
        )
        for overridden_operation in find_overridden(first_part)[:1]:
            add_declaration_note(diagnostic, overridden_operation, "the overridden operation")


def _report_indicator_error(checker: Checker, entity: Entity, message_suffix: str) -> SemanticDiagnostic:
    return checker.report_diagnostic(
        entity.name, DiagnosticCode.OVERRIDING, f"{quote_node(entity.name)} {message_suffix}"
    )


def _collect_operand_types(subprogram: Entity) -> list[Type]:
    profile = get_profile(subprogram)
    types = [get_parameter_type(profile, index) for index in range(profile.parameter_count)]
    return list(dict.fromkeys([get_operand_type(subtype) for subtype in [*types, get_result_type(profile)]]))


def overrides_implicit_operation(subprogram: Entity, owner: Type, lookup_context: LookupContext) -> bool:
    """Return whether a homograph of `subprogram` is implicitly declared for the type `owner` at `lookup_context`."""
    for view in dict.fromkeys([*get_all_views(owner), get_visible_view(owner, lookup_context)]):
        for inherited_operation in get_inherited_operations(view, subprogram.symbol):
            if are_homographs(inherited_operation, subprogram) and _is_implicitly_declared(
                inherited_operation, lookup_context
            ):
                return True
    profile = get_profile(subprogram)
    if not subprogram.symbol.startswith('"') or not profile.is_function or not 1 <= profile.parameter_count <= 2:
        return False
    if subprogram.symbol in ('"="', '"/="') and is_limited(owner, lookup_context):
        return False
    return isinstance(find_predefined_operator(Resolver(lookup_context, []), subprogram.symbol, profile), Builtin)


def _is_implicitly_declared(inherited: Entity, lookup_context: LookupContext) -> bool:
    if inherited.position < UNREACHABLE_POSITION:
        return inherited.position <= get_direct_visibility_limit(lookup_context, inherited.scope)
    # The parent's operation may first become visible in the body of a nested package (RM 7.3.1(6)).
    parent_operation = get_explicit_declaration(inherited)
    return lookup_context.scope is not inherited.scope and parent_operation.position <= get_visibility_limit(
        lookup_context, parent_operation.scope
    )
