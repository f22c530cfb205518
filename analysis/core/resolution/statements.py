"""Resolution of the names and expressions directly in a statement (RM 5, 6.5, 9, 11)."""

from typing import TYPE_CHECKING

from adalyze.analysis.core.model.diagnostics import DiagnosticCode
from adalyze.analysis.core.model.entities import Entity
from adalyze.analysis.core.model.entity_kinds import EntityKind
from adalyze.analysis.core.model.placeholder_types import ANY_BOOLEAN, ANY_TYPE, PROCEDURE_CALL, UNKNOWN_TYPE
from adalyze.analysis.core.model.regions import LookupContext, Scope
from adalyze.analysis.core.resolution import attributes, calls, expressions, names, ranges
from adalyze.analysis.core.scopes import lookup, lookup_contexts, parts
from adalyze.analysis.core.types import profiles
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

if TYPE_CHECKING:
    from adalyze.analysis.core.resolution.resolver import Resolver


def resolve_assignment(resolver: Resolver, node: Node) -> None:
    """Resolve the target and the expression of `node` together (RM 5.2(4))."""
    resolver.assignment_target = node.f_dest
    targets = [
        interpretation
        for interpretation in resolver.collect_interpretations(node.f_dest)
        if interpretation.is_value and interpretation.type is not PROCEDURE_CALL
    ]
    if len(targets) > 1:
        targets = [
            interpretation for interpretation in targets if resolver.accepts_type(interpretation.type, node.f_expr)
        ] or targets
    if not targets:
        resolver.resolve_expression(node.f_dest, ANY_TYPE)
        resolver.resolve_expression(node.f_expr, UNKNOWN_TYPE)
        return
    target = resolver.disambiguate_overloads(node.f_dest, targets, ANY_TYPE)
    resolver.commit_interpretation(target)
    resolver.collected[node.f_dest] = [target]
    resolver.resolve_expression(node.f_expr, target.type)


def resolve_call_statement(resolver: Resolver, node: Node) -> None:
    if is_continue_statement(node, resolver.context):
        return
    is_code_statement = node.f_call.kind == NodeKind.QUAL_EXPR  # RM 13.8
    resolver.resolve_expression(node.f_call, ANY_TYPE if is_code_statement else PROCEDURE_CALL)


def is_continue_statement(node: Node, context: LookupContext) -> bool:
    """Whether the call statement `node` is GNAT's `continue;`: in a loop, where no procedure has that name."""
    name = node.f_call
    if name.kind != NodeKind.IDENTIFIER or name.symbol != "continue":
        return False
    while node.is_present and not node.is_base_loop_stmt and not node.is_body:
        node = node.parent
    return node.is_base_loop_stmt and not any(
        entity.is_overloadable or entity.is_object for entity in lookup.lookup_direct_name(context, "continue")
    )


def resolve_condition(resolver: Resolver, node: Node) -> None:
    resolver.resolve_expression(
        node.f_cond_expr if node.get_field(fields.COND_EXPR).is_present else node.get_field(fields.EXPR), ANY_BOOLEAN
    )


def resolve_case_statement(resolver: Resolver, node: Node) -> None:
    selector_type = expressions.resolve_selecting_expression(resolver, node.f_expr)
    for alternative in node.f_alternatives.children:
        ranges.resolve_choices(resolver, alternative.f_choices, selector_type)


def resolve_exit_statement(resolver: Resolver, node: Node) -> None:
    names.resolve_entity_name(resolver, node.f_loop_name, (EntityKind.STATEMENT,), "a loop")
    resolve_condition(resolver, node)


def resolve_goto_statement(resolver: Resolver, node: Node) -> None:
    names.resolve_entity_name(resolver, node.f_label_name, (EntityKind.LABEL,), "a label")


def find_enclosing_callable(context: LookupContext) -> Entity | None:
    """Return the entity of the subprogram body, entry body or accept statement that encloses `context`, or None."""
    scope: Scope | None = context.scope
    while scope is not None:
        kind = scope.node.kind
        if kind == NodeKind.SUBP_BODY or kind == NodeKind.ENTRY_BODY or kind == NodeKind.ACCEPT_STMT_WITH_STMTS:
            return scope.owner
        scope = scope.parent
    return None


def resolve_return_statement(resolver: Resolver, node: Node) -> None:
    if not node.f_return_expr.is_present:
        return
    body = find_enclosing_callable(resolver.context)
    profile = None if body is None else profiles.get_profile(body)
    if profile is not None and not profile.is_function:
        resolver.report_diagnostic(
            node.f_return_expr, DiagnosticCode.TYPE_MISMATCH, "only a function can return a value"
        )
    is_function = profile is not None and profile.is_function
    resolver.resolve_expression(
        node.f_return_expr, profiles.get_result_type(profile) if profile and is_function else UNKNOWN_TYPE
    )


def resolve_exception_handler(resolver: Resolver, node: Node) -> None:
    for choice in node.f_handled_exceptions.children:
        if choice.kind != NodeKind.OTHERS_DESIGNATOR:
            names.resolve_entity_name(
                resolver.get_nested_resolver(node, choice), choice, (EntityKind.EXCEPTION,), "an exception"
            )


def resolve_delay_statement(resolver: Resolver, node: Node) -> None:
    is_absolute = node.f_has_until.kind == NodeKind.UNTIL_PRESENT
    resolver.resolve_expression(node.f_expr, ANY_TYPE if is_absolute else resolver.get_standard_type("duration"))


def resolve_abort_statement(resolver: Resolver, node: Node) -> None:
    for name in node.f_names.children:
        task_types = [
            interpretation.type
            for interpretation in resolver.collect_interpretations(name)
            if interpretation.is_value and attributes.may_be_task(interpretation.type, resolver.context)
        ]
        resolver.resolve_expression(name, task_types[0] if len(task_types) == 1 else ANY_TYPE)


def resolve_accept_statement(resolver: Resolver, node: Node) -> None:
    name = node.f_body_decl.f_name
    statement = lookup_contexts.get_declared_entity(name, resolver.tables)
    entry = None if statement is None else parts.find_previous_part(statement)
    if entry is None:
        resolver.report_diagnostic(
            name, DiagnosticCode.NO_MATCH, f"the task has no entry {names.quote_node(name)} with this profile"
        )
    profile = None if entry is None else profiles.get_profile(entry)
    resolver.resolve_expression(
        node.f_entry_index_expr,
        calls.get_family_index_type(profile) if profile and profile.family.is_present else UNKNOWN_TYPE,
    )


def resolve_requeue_statement(resolver: Resolver, node: Node) -> None:
    """Resolve the target of `node`, which has the profile of the enclosing entry or no parameters (RM 9.5.4(3))."""
    name = node.f_call_name
    body = find_enclosing_callable(resolver.context)
    interpretations = resolver.collect_interpretations(name)
    expected_profile = profiles.create_builtin_profile([], None)
    if (
        body is not None
        and names.find_conforming_subprogram(
            resolver.create_speculative_resolver(), interpretations, profiles.get_profile(body)
        )
        is not None
    ):
        expected_profile = profiles.get_profile(body)
    names.resolve_subprogram_name(resolver, name, expected_profile)
