"""ControlFlowGraph and its values: the public face of control and data flow."""

from functools import cached_property
from typing import NamedTuple, cast

import attrs

from adalyze.analysis.flow.control_flow import EXECUTABLE_BODY_KINDS, FlowGraph, Step
from adalyze.analysis.flow.data_flow import DataFlow
from adalyze.analysis.flow.kinds import EdgeKind, StepKind
from adalyze.analysis.flow.regions import analyze_region
from adalyze.analysis.flow.variables import Variable
from adalyze.analysis.queries.entry import Query, get_node_program
from adalyze.analysis.queries.generics import get_entity_rebindings, get_tables
from adalyze.analysis.queries.resolution import find_denoted_entity
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_all
lazy from adalyze.syntax.nodes import DefiningName, Name


class FlowEdge(NamedTuple):
    """A possible transfer of control."""

    source: FlowStep
    target: FlowStep
    kind: EdgeKind


@attrs.frozen
class StatementRangeFlow:
    """The interface of a range of statements. Its variables are those that are declared outside the range."""

    #: The variables that the range names.
    variables: list[DefiningName]
    #: Those whose value on entry can be read, or survives in an output that is not always assigned.
    inputs: list[DefiningName]
    #: Those that the range may write.
    written: list[DefiningName]
    #: The written ones whose value can be read after the range completes or jumps out.
    outputs: list[DefiningName]
    #: The written ones whose value can be read after an exception leaves the range.
    exception_outputs: list[DefiningName]
    #: The exit, goto, return, requeue and `raise;` statements whose target or handler is outside the range.
    outgoing_jumps: list[AdaNode]
    #: The goto statements outside the range whose label is inside it.
    incoming_jumps: list[AdaNode]
    #: Whether control can reach the end of the last statement.
    completes_normally: bool


@attrs.frozen(repr=False)
class FlowStep:
    """A vertex of a ControlFlowGraph: a declaration, a simple statement, or the control part of a compound one."""

    _graph: ControlFlowGraph
    _step: Step

    @property
    def index(self) -> int:
        """The index in `ControlFlowGraph.steps`."""
        return self._step.index

    @property
    def kind(self) -> StepKind:
        """The role of the step."""
        return self._step.kind

    @property
    def node(self) -> AdaNode:
        """The construct to which the step belongs; the body for the entry and the exits."""
        return wrap(self._step.node, get_rebindings(self._graph.body))

    @property
    def evaluated_nodes(self) -> list[AdaNode]:
        """What the step itself evaluates, such as the condition of an if statement."""
        return wrap_all(list(self._step.parts), get_rebindings(self._graph.body))

    @property
    def successors(self) -> list[FlowEdge]:
        """The edges that leave the step."""
        return [FlowEdge(self, FlowStep(self._graph, step), kind) for step, kind in self._step.successors]

    @property
    def predecessors(self) -> list[FlowEdge]:
        """The edges that enter the step."""
        return [FlowEdge(FlowStep(self._graph, step), self, kind) for step, kind in self._step.predecessors]

    @property
    def is_reachable(self) -> bool:
        """Whether a path leads from the entry to the step. Conditions are not evaluated."""
        return self._step.is_reachable

    @property
    def reads(self) -> list[DefiningName]:
        """The variables whose value the step may use."""
        return self._graph._select_names(self._graph._flow.table.by_step[self.index].reads)

    @property
    def writes(self) -> list[DefiningName]:
        """The variables that the step initializes, or may write in whole or in part."""
        accesses = self._graph._flow.table.by_step[self.index]
        return self._graph._select_names(accesses.writes | accesses.assigned)

    @property
    def live_variables(self) -> list[DefiningName]:
        """The variables whose value before the step may be read by it or later."""
        return self._graph._select_names(self._graph._flow.live_variables[self.index])

    @property
    def assigned_variables(self) -> list[DefiningName]:
        """The variables that every path to the step has assigned as a whole. Empty if the step is unreachable."""
        return self._graph._select_names(self._graph._flow.assigned_variables[self.index] or 0)

    def __repr__(self) -> str:
        return f"<FlowStep {self.index} {self.kind}>"


class ControlFlowGraph:
    """The control and data flow of `body`: a subprogram, entry, task or package body.

    It describes the text at the time of its creation. Raises TypeError if `body` is another kind of node.
    """

    def __init__(self, body: AdaNode) -> None:
        if not isinstance(body, AdaNode) or body.is_synthetic or unwrap(body).kind not in EXECUTABLE_BODY_KINDS:
            raise TypeError(f"body must be a subprogram, entry, task or package body, not {type(body).__name__}")
        #: The analysed body.
        self.body = body
        node = unwrap(body)
        with Query(get_node_program(node)) as program:
            self._graph = FlowGraph(node, get_tables(program, node, get_rebindings(body)))
            self._flow = DataFlow(self._graph)

    @cached_property
    def steps(self) -> list[FlowStep]:
        """The entry, the other steps in source order, the exit and the exceptional exit."""
        return [FlowStep(self, step) for step in self._graph.steps]

    @property
    def entry(self) -> FlowStep:
        """The step at which execution starts. It declares the parameters."""
        return self.steps[0]

    @property
    def exit(self) -> FlowStep:
        """The step at which the body completes normally or returns."""
        return self.steps[-2]

    @property
    def exceptional_exit(self) -> FlowStep:
        """The step at which the body propagates an exception."""
        return self.steps[-1]

    @property
    def variables(self) -> list[DefiningName]:
        """The objects that the body declares or names, constants and parameters included."""
        return _get_names(self._flow.table.variables)

    @property
    def shared_variables(self) -> list[DefiningName]:
        """The `variables` that a callee, a nested body, an alias or external code can also read or write."""
        variables = self._flow.table.variables
        return _get_names([item for item in variables if item.is_read_externally or item.is_written_externally])

    def find_step(self, node: AdaNode) -> FlowStep | None:
        """Return the step that evaluates `node`, or the first step of a statement; None outside the steps."""
        step = self._find_step(self._unwrap(node))
        return None if step is None else self.steps[step.index]

    def find_reaching_definitions(self, name: Name) -> list[FlowStep]:
        """Return the steps whose write or declaration can determine the value that the object `name` has there.

        The entry stands for the value at the start of the body, and for each write of a shared variable elsewhere.
        Raises ValueError if `name` does not denote one of `variables` in a step.
        """
        node = self._unwrap(name)
        with Query(self._graph.tables.program):
            variable = self._flow.table.find_variable(find_denoted_entity(node, self._graph.tables))
        step = self._find_step(node)
        if variable is None or step is None:
            raise ValueError(f"name must denote a variable in a step of this body, not {name!r}")
        return [self.steps[definition.index] for definition in self._flow.find_reaching_definitions(variable, step)]

    def analyze_statements(self, first: AdaNode, last: AdaNode | None = None) -> StatementRangeFlow:
        """Return the inputs, outputs and jumps of the statements from `first` to `last`, or of `first` alone.

        Raises ValueError unless they are in the same sequence of statements of this body, in source order.
        """
        with Query(self._graph.tables.program):
            region = analyze_region(self._flow, self._unwrap(first), self._unwrap(first if last is None else last))
        rebindings = get_rebindings(self.body)
        return StatementRangeFlow(
            _get_names(region.variables),
            _get_names(region.inputs),
            _get_names(region.written),
            _get_names(region.outputs),
            _get_names(region.exception_outputs),
            wrap_all(region.outgoing_jumps, rebindings),
            wrap_all(region.incoming_jumps, rebindings),
            region.completes_normally,
        )

    def _unwrap(self, node: AdaNode) -> Node:
        if not isinstance(node, AdaNode):
            raise TypeError(f"expected an AdaNode, not {type(node).__name__}")
        unwrap(self.body)  # Raises StaleReferenceError after a reload.
        return unwrap(node)

    @cached_property
    def _steps_by_node(self) -> dict[Node, Step]:
        steps = {part: step for step in self._graph.steps for part in step.parts}
        return steps | self._graph.first_steps

    def _find_step(self, node: Node) -> Step | None:
        while node.is_present and node not in self._steps_by_node:
            node = node.parent
        return self._steps_by_node.get(node)

    def _select_names(self, mask: int) -> list[DefiningName]:
        return _get_names(self._flow.table.select_variables(mask))


def _get_names(variables: list[Variable]) -> list[DefiningName]:
    return [cast("DefiningName", wrap(item.entity.name, get_entity_rebindings(item.entity))) for item in variables]
