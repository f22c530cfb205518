"""Assignment targets and `out` or `in out` actuals must be variables (RM 3.3(13-22), 5.2(5), 6.4.1(5), 12.4(7))."""

from typing import Final

from adalyze.analysis.queries.calls import find_callee, has_output_mode, match_actuals
from adalyze.analysis.queries.constant_views import ConstantReason, find_constant_reason, find_enclosing_object
from adalyze.analysis.queries.diagnostics import DiagnosticCode, SemanticDiagnostic
from adalyze.analysis.queries.generics import find_instance_tables, is_formal
from adalyze.analysis.queries.model import (
    Interpretation,
    InterpretationKind,
    SemanticTables,
    TypeKind,
    type_kinds,
)
from adalyze.analysis.queries.nominal_subtypes import find_valid_interpretation
from adalyze.analysis.queries.resolution import get_actual_expression, get_arguments, quote_node
from adalyze.analysis.queries.subprograms import get_profile
from adalyze.analysis.queries.types import (
    describe_type,
    get_base_type,
    get_type_kind,
    is_limited,
    is_tagged,
)
from adalyze.checks.checker import Checker, add_declaration_note
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

_CALL_KINDS: Final = (InterpretationKind.PREFIXED, InterpretationKind.CALL, InterpretationKind.INDIRECT_CALL)
_REASON_PHRASES: Final = {
    ConstantReason.CONSTANT: "a constant",
    ConstantReason.NAMED_NUMBER: "a named number",
    ConstantReason.IN_PARAMETER: "an `in` parameter",
    ConstantReason.GENERIC_IN_PARAMETER: "a generic `in` parameter",
    ConstantReason.DISCRIMINANT: "a discriminant",
    ConstantReason.LOOP_PARAMETER: "a loop parameter",
    ConstantReason.LOOP_PARAMETER_OVER_CONSTANT: "a loop parameter over a constant",
    ConstantReason.PROTECTED_FUNCTION: "read-only in a protected function",
    ConstantReason.ACCESS_TO_CONSTANT: "reached through an access-to-constant value",
    ConstantReason.CONSTANT_INDEXING: "an element of a constant container",
    ConstantReason.LITERAL: "a literal",
    ConstantReason.FUNCTION_RESULT: "the result of a function",
    ConstantReason.VALUE: "a value",
}


def find_operand(interpretation: Interpretation, tables: SemanticTables) -> Interpretation | None:
    """Return the operand of `interpretation`, a conversion or a qualified expression; None if it does not resolve."""
    node = interpretation.node
    if interpretation.kind == InterpretationKind.CONVERSION:
        return find_valid_interpretation(get_actual_expression(get_arguments(node)[0]), tables)
    return find_valid_interpretation(
        node.f_suffix.f_expr if node.f_suffix.kind == NodeKind.PAREN_EXPR else node.f_suffix, tables
    )


def _is_variable_container(container: Interpretation, tables: SemanticTables) -> bool:
    is_access = get_type_kind(container.type, None) == TypeKind.ACCESS
    return is_access or find_constant_reason(container, tables) is None


def _require_variable(
    checker: Checker, name: Node, interpretation: Interpretation | None, usage_description: str
) -> SemanticDiagnostic | None:
    reason = find_constant_reason(interpretation, checker.tables)
    if reason is None or interpretation is None or not interpretation.is_value:
        return None
    outermost_object = interpretation
    while (containing_object := find_enclosing_object(outermost_object)) is not None:
        outermost_object = containing_object
    if reason == ConstantReason.CONSTANT_INDEXING and outermost_object is not interpretation:
        container = outermost_object.prefix
        if container is None or _is_variable_container(container, checker.tables):
            return None  # GNAT lets a component of an element of a variable set be modified.
    is_subcomponent = outermost_object is not interpretation and reason not in (
        ConstantReason.DISCRIMINANT,
        ConstantReason.ACCESS_TO_CONSTANT,
    )
    phrase = "part of " * is_subcomponent + _REASON_PHRASES[reason]
    message = f"{quote_node(name)} is {phrase}, so it cannot be {usage_description}"
    diagnostic = checker.report_diagnostic(name, DiagnosticCode.NOT_VARIABLE, message)
    if outermost_object.entity is not None:
        add_declaration_note(diagnostic, outermost_object.entity, "the declaration")
    return diagnostic


def check_assignment(checker: Checker, node: Node) -> None:
    target = checker.find_interpretation(node.f_dest)
    if target is None or _require_variable(checker, node.f_dest, target, "assigned to") or not target.is_value:
        return
    if not type_kinds.is_scalar(get_base_type(target.type).type_kind):
        lookup_context = checker.get_lookup_context(node)
        if target.kind == InterpretationKind.CONVERSION and not is_tagged(target.type, lookup_context):
            checker.report_diagnostic(node.f_dest, DiagnosticCode.NOT_VARIABLE, "a conversion cannot be assigned to")
        elif is_limited(target.type, lookup_context):
            message = f"{describe_type(target.type)} is limited, so {quote_node(node.f_dest)} cannot be assigned to"
            checker.report_diagnostic(node.f_dest, DiagnosticCode.NOT_VARIABLE, message)
    elif target.kind == InterpretationKind.CONVERSION:
        checker.report_diagnostic(node.f_dest, DiagnosticCode.NOT_VARIABLE, "a conversion cannot be assigned to")


def check_output_actuals(checker: Checker, node: Node) -> None:
    """Check that the `out` and `in out` actuals of `node`, a call expression or a call statement, are variables."""
    name = node.f_call if node.kind == NodeKind.CALL_STMT else node
    call = checker.find_interpretation(name) if name == node or name.kind == NodeKind.DOTTED_NAME else None
    if call is None or call.kind not in _CALL_KINDS:
        return
    callee = find_callee(call)
    if callee is None or not any(has_output_mode(parameter.decl) for parameter in get_profile(callee).parameters):
        return
    for parameter, actual, mode in match_actuals(call):
        interpretation = None if mode == NodeKind.MODE_IN else checker.find_interpretation(actual)
        if parameter is None or interpretation is None:
            continue
        is_prefix = actual.parent.kind == NodeKind.DOTTED_NAME
        if not is_prefix or get_type_kind(interpretation.type, None) not in (TypeKind.ACCESS, TypeKind.OBJECT_ACCESS):
            mode_text = "out" if mode == NodeKind.MODE_OUT else "in out"
            description = f"passed to the `{mode_text}` parameter {quote_node(parameter.name)}"
            _require_variable(checker, actual, interpretation, description)


def collect_in_out_associations(checker: Checker, instantiation: Node) -> list[tuple[Node, Node]]:
    """Return a (formal, actual) pair for each generic formal object of mode `in out` in `instantiation`."""
    instance = checker.find_declared_entity(instantiation)
    tables = None if instance is None or is_formal(instance) else find_instance_tables(instance)
    actuals = {} if tables is None else tables.actuals
    return [
        (formal, actual)
        for formal, actual in actuals.items()
        if formal.parent.parent.get_field(fields.MODE).kind == NodeKind.MODE_IN_OUT
    ]


def check_in_out_actuals(checker: Checker, node: Node) -> None:
    for formal, actual in collect_in_out_associations(checker, node):
        _require_variable(
            checker,
            actual,
            checker.find_interpretation(actual),
            f"the actual for the `in out` object {quote_node(formal)}",
        )
