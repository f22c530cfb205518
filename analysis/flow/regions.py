"""The interface of a range of statements: what flows into it, what flows out, and how control leaves it."""

from typing import NamedTuple

from adalyze.analysis.flow.control_flow import Step
from adalyze.analysis.flow.data_flow import DataFlow, solve_forward
from adalyze.analysis.flow.kinds import EdgeKind
from adalyze.analysis.flow.variables import Variable
from adalyze.analysis.queries.enclosing import find_enclosing
from adalyze.analysis.queries.jumps import find_jump_target
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


class RegionFlow(NamedTuple):
    """Each list of variables has only those that are declared outside the range, in order of first occurrence."""

    #: The variables that the range names.
    variables: list[Variable]
    #: Those whose value on entry is needed: it can be read, or it survives in an output that is not always assigned.
    inputs: list[Variable]
    #: Those that the range may write.
    written: list[Variable]
    #: The written ones that are live where the range completes or jumps out.
    outputs: list[Variable]
    #: The written ones that are live if an exception leaves the range. A parameter passed by copy loses these writes.
    exception_outputs: list[Variable]
    #: The exit, goto, return, requeue and re-raise statements whose target or handler is outside the range.
    outgoing_jumps: list[Node]
    #: The goto statements outside the range whose label is inside it.
    incoming_jumps: list[Node]
    #: Whether control can reach the end of the last statement.
    completes_normally: bool


def analyze_region(flow: DataFlow, first: Node, last: Node) -> RegionFlow:
    """Return the interface of the statements from `first` to `last`. Raise ValueError unless they form a range."""
    graph, table = flow.graph, flow.table
    if first.parent.kind != NodeKind.STMT_LIST or first.parent != last.parent or first.first > last.first:
        raise ValueError("first and last must be statements of the same sequence, in source order")
    if first not in graph.first_steps:
        raise ValueError("first and last must be statements of this body, and not of a nested one")

    def contains_node(node: Node) -> bool:
        return node.tree is first.tree and first.first <= node.first and node.last <= last.last

    def transfer(step: Step, kind: EdgeKind, state: int) -> int | None:
        return flow.transfer_assignments(step, kind, state) if step in members else None

    steps = [step for step in graph.steps if contains_node(step.node)]
    members = set(steps)
    assigned_before = solve_forward(graph, graph.first_steps[first], 0, transfer)
    named = written = inputs = live_after = live_on_exception = retained = 0
    outgoing_jumps = []
    completes_normally = False
    for step in steps:
        accesses, assigned = table.by_step[step.index], assigned_before[step.index]
        named |= sum({access.variable.mask for access in accesses.accesses})
        written |= accesses.writes
        inputs |= accesses.reads & ~(assigned or 0)
        target = _find_target(step.node, flow) if step.node.is_stmt else None
        is_outgoing = target is not None and not contains_node(target)
        if is_outgoing:
            outgoing_jumps.append(step.node)
        for successor, kind in step.successors if assigned is not None else ():
            if successor not in members:
                live = flow.live_variables[successor.index]
                if kind == EdgeKind.exception:
                    live_on_exception |= live
                else:
                    live_after |= live
                    retained |= live & ~flow.transfer_assignments(step, kind, assigned or 0)
                    completes_normally |= not is_outgoing or kind == EdgeKind.false
    outside = flow.compute_mask(lambda variable: not contains_node(variable.entity.name))
    written &= outside
    incoming_jumps = [
        step.node
        for step in graph.steps
        if step.node.kind == NodeKind.GOTO_STMT
        and step not in members
        and step.successors[0][0].node.kind == NodeKind.LABEL
        if step.successors[0][0] in members
    ]
    return RegionFlow(
        table.select_variables(named & outside),
        table.select_variables((inputs | retained & written) & outside),
        table.select_variables(written),
        table.select_variables(written & live_after),
        table.select_variables(written & live_on_exception),
        list(dict.fromkeys(outgoing_jumps)),
        incoming_jumps,
        completes_normally,
    )


def _find_target(statement: Node, flow: DataFlow) -> Node | None:
    """Return the construct to which `statement` is bound: the target of a jump, or the handler of `raise;`."""
    if statement.kind == NodeKind.RAISE_STMT and not statement.f_exception_name.is_present:
        return find_enclosing(statement, KindSet(NodeKind.EXCEPTION_HANDLER))
    target = find_jump_target(statement, flow.graph.tables)
    return target if target.is_present else None
