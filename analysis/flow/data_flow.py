"""Liveness, definite assignment and reaching definitions, by iteration to a fixed point over bit masks.

A step reads before it writes. On an exception edge, each of its writes may or may not have happened.
"""

import heapq
from collections.abc import Callable
from typing import final

from adalyze.analysis.flow.control_flow import FlowGraph, Step
from adalyze.analysis.flow.kinds import EdgeKind, StepKind
from adalyze.analysis.flow.variables import Variable, VariableTable
from adalyze.analysis.queries.calls import has_output_mode
from adalyze.analysis.queries.model import EntityKind

#: Maps the state before a step to the state on its edges of one kind; None if control does not take them.
type Transfer = Callable[[Step, EdgeKind, int], int | None]


def solve_forward(graph: FlowGraph, start: Step, initial_state: int, transfer: Transfer) -> list[int | None]:
    """Return, for each step, the bits that are set on every path to it from `start`; None if there is no path."""
    states: list[int | None] = [None] * len(graph.steps)
    states[start.index] = initial_state
    worklist = _Worklist([start.index])
    while (index := worklist.pop()) is not None:
        step, state = graph.steps[index], states[index]
        assert state is not None
        for successor, kind in step.successors:
            if (new_state := transfer(step, kind, state)) is not None:
                old_state = states[successor.index]
                new_state = new_state if old_state is None else new_state & old_state
                if new_state != old_state:
                    states[successor.index] = new_state
                    worklist.add(successor.index)
    return states


@final
class _Worklist:
    """Yields indexes in ascending sweeps, so that the number of sweeps depends on loop nesting and not on size."""

    def __init__(self, indexes: list[int]) -> None:
        self._heap = [(0, index) for index in sorted(indexes)]
        self._members = set(indexes)
        self._position = (0, -1 << 60)

    def add(self, index: int) -> None:
        if index not in self._members:
            self._members.add(index)
            sweep, current_index = self._position
            heapq.heappush(self._heap, (sweep + (index <= current_index), index))

    def pop(self) -> int | None:
        if not self._heap:
            return None
        self._position = heapq.heappop(self._heap)
        self._members.remove(self._position[1])
        return self._position[1]


@final
class DataFlow:
    """The data-flow facts of `graph`, each computed on first use. Each list is indexed like `graph.steps`."""

    def __init__(self, graph: FlowGraph) -> None:
        self.graph = graph
        self.table = VariableTable(graph)
        self._live_variables: list[int] | None = None
        self._assigned_variables: list[int | None] | None = None

    def compute_mask(self, predicate: Callable[[Variable], bool]) -> int:
        return sum(variable.mask for variable in self.table.variables if predicate(variable))

    @property
    def live_variables(self) -> list[int]:
        """The variables whose value before each step may be read later. An externally read one is always live."""
        if self._live_variables is None:
            self._live_variables = self._compute_live_variables()
        return self._live_variables

    def _compute_live_variables(self) -> list[int]:
        graph, by_step = self.graph, self.table.by_step
        always_live = self.compute_mask(lambda variable: variable.is_read_externally)
        live = [always_live] * len(graph.steps)
        live[graph.exit.index] |= self.compute_mask(_is_output_parameter)
        # A parameter that is passed by copy is not copied back if the call propagates an exception (RM 6.4.1(17)).
        live[graph.exceptional_exit.index] |= self.compute_mask(
            lambda variable: _is_output_parameter(variable) and not variable.is_elementary
        )
        worklist = _Worklist([-step.index for step in graph.steps])
        while (negated_index := worklist.pop()) is not None:
            step = graph.steps[-negated_index]
            accesses = by_step[step.index]
            state = live[step.index] | accesses.reads
            for successor, kind in step.successors:
                overwritten = accesses.declared | (0 if kind == EdgeKind.exception else accesses.assigned)
                state |= live[successor.index] & ~overwritten
            if state != live[step.index]:
                live[step.index] = state
                for predecessor, _ in step.predecessors:
                    worklist.add(-predecessor.index)
        return live

    @property
    def assigned_variables(self) -> list[int | None]:
        """The variables that have been assigned as a whole on every path to each step; None if it is unreachable."""
        if self._assigned_variables is None:
            initial_state = self.compute_mask(lambda variable: not variable.is_local)
            self._assigned_variables = solve_forward(
                self.graph, self.graph.entry, initial_state, self.transfer_assignments
            )
        return self._assigned_variables

    def transfer_assignments(self, step: Step, kind: EdgeKind, state: int) -> int:
        accesses = self.table.by_step[step.index]
        is_incomplete = kind == EdgeKind.exception or (step.kind == StepKind.iteration and kind == EdgeKind.false)
        return state & ~accesses.declared | (0 if is_incomplete else accesses.assigned)

    def find_reaching_definitions(self, variable: Variable, step: Step) -> list[Step]:
        """Return the steps whose write or declaration of `variable` can reach `step`, in order.

        The entry stands for the value at the start of the body, and for each write that is not made by a step.
        """
        definitions = {self.graph.entry} if variable.is_written_externally else set()
        steps, visited = [step], {step}
        for current in steps:
            for predecessor, kind in current.predecessors:
                if not predecessor.is_reachable:
                    continue
                accesses = self.table.by_step[predecessor.index]
                if (accesses.writes | accesses.declared) & variable.mask or predecessor is self.graph.entry:
                    definitions.add(predecessor)
                overwritten = accesses.declared | (0 if kind == EdgeKind.exception else accesses.assigned)
                if not overwritten & variable.mask and predecessor not in visited:
                    visited.add(predecessor)
                    steps.append(predecessor)
        return sorted(definitions, key=lambda definition: definition.index)


def _is_output_parameter(variable: Variable) -> bool:
    return variable.entity.kind == EntityKind.PARAMETER and has_output_mode(variable.entity.decl)
