"""Reads of variables that have no value, and `out` parameters that get none."""

from collections.abc import Iterator

from adalyze.analysis.flow.control_flow import Step
from adalyze.analysis.flow.data_flow import Transfer
from adalyze.analysis.flow.kinds import EdgeKind, StepKind
from adalyze.analysis.flow.storage import lacks_initial_value
from adalyze.analysis.flow.variables import Access, Variable, is_conditionally_evaluated
from adalyze.analysis.queries.accesses import AccessKind
from adalyze.analysis.queries.calls import get_mode
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.model import EntityKind, TypeKind
from adalyze.analysis.queries.static import NotStaticError, evaluate_range, find_index_ranges, require_integer
from adalyze.analysis.queries.types import get_nominal_subtype, get_type_kind
from adalyze.checks.bugs.bodies import BODY_CLASSES, BodyAnalysis, analyze_body, is_exempt
from adalyze.checks.bugs.preconditions import has_out_parameter, has_variable_without_value
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import Violation, rule
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.wrapping import wrap

_ANNOTATION_KINDS = KindSet(NodeKind.PRAGMA_NODE, NodeKind.ASPECT_SPEC)


def _is_out_parameter(variable: Variable) -> bool:
    return variable.entity.kind == EntityKind.PARAMETER and get_mode(variable.entity.decl) == NodeKind.MODE_OUT


def _is_tracked(variable: Variable) -> bool:
    """Return whether only the steps of the body can give `variable` its first value."""
    entity = variable.entity
    return (
        not variable.is_written_externally
        and (_is_out_parameter(variable) or (entity.decl.is_object_decl and not entity.decl.f_default_expr.is_present))
        and lacks_initial_value(get_nominal_subtype(entity))
        and not is_exempt(variable)
    )


def _create_transfer(analysis: BodyAnalysis, tracked: int) -> Transfer:
    """Return the transfer function whose state has the variables of `tracked` that nothing has written."""

    def transfer(step: Step, kind: EdgeKind, state: int) -> int:
        accesses = analysis.flow.table.by_step[step.index]
        return (state | accesses.declared & ~accesses.assigned & tracked) & ~accesses.writes

    return transfer


def _is_certain_read(access: Access, analysis: BodyAnalysis) -> bool:
    """Return whether `access` uses a value that its own step cannot have written first."""
    variable = access.variable
    if access.kind == AccessKind.IN_OUT and variable.is_elementary and not access.is_partial:
        # The actual is copied in (RM 6.4.1(11)).
        accesses = analysis.flow.table.by_step[access.step.index].accesses
        return not any(item.variable is variable and item.is_write and item is not access for item in accesses)
    if access.kind != AccessKind.READ or analysis.flow.table.is_written_by_call(access):
        return False
    if access.is_partial or get_type_kind(get_nominal_subtype(variable.entity), None) != TypeKind.ARRAY:
        return True
    # A null array has no component to initialize.
    ranges, owner = find_index_ranges(variable.entity)
    try:
        bounds = [evaluate_range(index_range, owner.scope.tables, {}) for index_range in ranges]
    except NotStaticError:
        return False
    return bool(bounds) and all(require_integer(low) <= require_integer(high) for low, high in bounds)


@rule(*BODY_CLASSES, groups="recommended")
@requires(has_variable_without_value)
def uninitialized_read(body: AdaNode) -> Iterator[Violation]:
    """A variable is read before anything has given it a value.

    The read is reported if no path to it writes the variable, or none does before its first execution. This applies to
    local variables without a default value, and to scalar `out` parameters. A scalar that is passed as `in out` is
    read. Each variable is reported once.

    ```ada
    function Sum (Count : Natural) return Natural is
       Total : Natural;
    begin
       for I in 1 .. Count loop
          Total := Total + I;  -- flagged
       end loop;
       return Total;
    end Sum;
    ```
    """
    if (analysis := analyze_body(body)) is None:
        return
    flow = analysis.flow
    # A composite `out` parameter may be passed by reference, and then has the value of its actual (RM 6.4.1(10)).
    tracked = flow.compute_mask(lambda item: (item.is_elementary or not _is_out_parameter(item)) and _is_tracked(item))
    if not tracked:
        return
    transfer = _create_transfer(analysis, tracked)
    # Ignoring the back edges gives a superset of the findings.
    acyclic_states: dict[Step, int] = {analysis.graph.entry: 0}
    for step in analysis.graph.steps:
        for successor, kind in step.successors if step in acyclic_states else ():
            if successor.index > step.index:
                state = transfer(step, kind, acyclic_states[step]) or 0
                acyclic_states[successor] = acyclic_states.get(successor, state) & state
    for variable in flow.table.select_variables(tracked):
        candidates = [
            access
            for access in variable.accesses
            if acyclic_states.get(access.step, 0) & variable.mask and not access.is_deferred
            if _is_certain_read(access, analysis)
        ]
        if access := _find_unwritten_read(analysis, transfer, candidates) or _find_nested_read(variable, analysis):
            name = variable.entity.name
            message = f'"{name.text}" is read before it has a value'
            yield Violation(wrap(access.node), message, notes=[(wrap(name), "declared here")])


def _find_nested_read(variable: Variable, analysis: BodyAnalysis) -> Access | None:
    """Return the first read of `variable` in a nested body, if nothing writes it."""
    for access in () if _is_ever_written(variable) else variable.accesses:
        if access.step.node.is_body and _is_certain_read(access, analysis):
            if not find_enclosing(access.node, _ANNOTATION_KINDS).is_present:
                return access
    return None


def _find_unwritten_read(analysis: BodyAnalysis, transfer: Transfer, candidates: list[Access]) -> Access | None:
    if not candidates:
        return None
    first = candidates[0]
    mask = first.variable.mask
    if not is_conditionally_evaluated(first.node, first.step):
        # The first execution of a step follows a path that does not contain it.
        states = analysis.solve_feasible(0, lambda step, *edge: None if step is first.step else transfer(step, *edge))
        if (states[first.step.index] or 0) & mask:
            return first
    states = analysis.solve_feasible(0, transfer)
    return next((access for access in candidates if (states[access.step.index] or 0) & mask), None)


@rule(nodes.SubpBody, nodes.EntryBody)
@requires(has_out_parameter)
def unassigned_out_parameter(body: AdaNode) -> Iterator[Violation]:
    """A subprogram returns without giving an `out` parameter a value.

    A scalar parameter is reported at each return, or last step, before which no path writes it: its actual becomes
    undefined (RM 6.4.1(17)). An array or record without defaults is reported if nothing in the body writes it. A body
    whose only statement is `null;` is not reported.

    ```ada
    procedure Divide (Left, Right : Integer; Result : out Integer) is
    begin
       if Right = 0 then
          return;  -- flagged
       end if;
       Result := Left / Right;
    end Divide;
    ```
    """
    if (analysis := analyze_body(body)) is None:
        return
    statements = analysis.body.f_stmts.f_stmts.children
    if all(statement.kind in (NodeKind.NULL_STMT, NodeKind.PRAGMA_NODE) for statement in statements):
        return
    flow, graph = analysis.flow, analysis.graph
    tracked = flow.compute_mask(lambda variable: _is_out_parameter(variable) and _is_tracked(variable))
    transfer = _create_transfer(analysis, tracked)

    def find_unassigned(states: list[int | None]) -> list[tuple[Step, Variable]]:
        return [
            (step, variable)
            for step, kind in graph.exit.predecessors
            if (state := states[step.index]) is not None
            for variable in flow.table.select_variables(transfer(step, kind, state) or 0)
            if (variable.is_elementary or not _is_ever_written(variable))
            and step.node.kind != NodeKind.REQUEUE_STMT
            and analysis.is_feasible(step, kind)
        ]

    findings = analysis.find_with_feasible_edges(transfer, 0, find_unassigned) if tracked else []
    for variable in dict.fromkeys(variable for _, variable in findings if not _is_ever_written(variable)):
        yield Violation(wrap(variable.entity.name), f'`out` parameter "{variable.entity.name.text}" is never assigned')
    for step, variable in dict.fromkeys(findings):
        if _is_ever_written(variable):
            name = variable.entity.name
            is_return = step.node.kind == NodeKind.RETURN_STMT or step.kind == StepKind.return_
            position = "at this return" if is_return else "when the body ends after this"
            message = f'`out` parameter "{name.text}" has no value {position}'
            yield Violation(wrap(step.node).token_start, message, notes=[(wrap(name), "declared here")])


def _is_ever_written(variable: Variable) -> bool:
    return any(access.is_write for access in variable.accesses)
