"""Dereferences of access values that are null on every path."""

from collections.abc import Iterator

from adalyze.analysis.flow.control_flow import Step
from adalyze.analysis.flow.kinds import EdgeKind, StepKind
from adalyze.analysis.flow.variables import Access, Variable
from adalyze.analysis.queries.accesses import AccessKind
from adalyze.analysis.queries.model import InterpretationKind, type_kinds
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.analysis.queries.types import get_nominal_subtype, get_type_kind
from adalyze.checks.bugs.bodies import BODY_CLASSES, BodyAnalysis, analyze_body
from adalyze.checks.bugs.preconditions import may_have_null_value
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import Violation, rule
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import wrap

_CONJUNCTIONS = (NodeKind.OP_AND, NodeKind.OP_AND_THEN)
_DISJUNCTIONS = (NodeKind.OP_OR, NodeKind.OP_OR_ELSE)


class _NullAnalysis:
    """Its state has the local access variables that are known to be null."""

    def __init__(self, analysis: BodyAnalysis) -> None:
        self._tables = analysis.tables
        self._table = analysis.flow.table
        self.tracked = analysis.flow.compute_mask(_is_tracked)

    def _get_mask(self, name: Node) -> int:
        """Return the mask of the tracked variable that `name` denotes, or 0."""
        interpretation = get_interpretation(name, self._tables) if name.kind == NodeKind.IDENTIFIER else None
        variable = None if interpretation is None else self._table.find_variable(interpretation.entity)
        return 0 if variable is None else variable.mask & self.tracked

    def _is_null(self, expression: Node, state: int) -> bool:
        return expression.kind == NodeKind.NULL_LITERAL or bool(self._get_mask(expression) & state)

    def assume_condition(self, condition: Node, value: bool, state: int) -> int | None:
        """Return `state` where `condition` has `value`; None if it cannot have that value."""
        pending = [(condition, value)]
        while pending:
            node, value = pending.pop()
            if node.kind == NodeKind.PAREN_EXPR:
                pending.append((node.f_expr, value))
            elif node.kind == NodeKind.UN_OP or node.is_bin_op:
                interpretation = get_interpretation(node, self._tables)
                operator = node.f_op.kind
                if interpretation is None or interpretation.kind != InterpretationKind.OPERATOR:
                    continue
                if operator == NodeKind.OP_NOT:
                    pending.append((node.f_expr, not value))
                elif operator in (_CONJUNCTIONS if value else _DISJUNCTIONS):
                    pending += [(node.f_right, value), (node.f_left, value)]
                elif operator == NodeKind.OP_EQ or operator == NodeKind.OP_NEQ:
                    is_left_null, is_right_null = self._is_null(node.f_left, state), self._is_null(node.f_right, state)
                    if value != (operator == NodeKind.OP_EQ):
                        if is_left_null and is_right_null:
                            return None
                    elif is_left_null or is_right_null:
                        state |= self._get_mask(node.f_left) | self._get_mask(node.f_right)
        return state

    def transfer(self, step: Step, kind: EdgeKind, state: int) -> int | None:
        accesses = self._table.by_step[step.index]
        result = state & ~(accesses.writes | accesses.declared)
        if kind == EdgeKind.exception or not step.parts:
            return result
        part = step.parts[0]
        if step.kind == StepKind.condition and kind != EdgeKind.alternative and not accesses.writes:
            return self.assume_condition(part, kind == EdgeKind.true, state)
        if part.kind == NodeKind.ASSIGN_STMT and self._is_null(part.f_expr, state):
            return result | self._get_mask(part.f_dest)
        if part.is_object_decl and (not part.f_default_expr.is_present or self._is_null(part.f_default_expr, state)):
            return result | accesses.declared & self.tracked
        return result

    def is_null_at(self, access: Access, state: int) -> bool:
        """Return whether the variable of `access` is null there, given the `state` before its step."""
        guards: list[tuple[Node, bool]] = []
        node = access.node
        while node not in access.step.parts:
            node, child = node.parent, node
            if node.kind == NodeKind.BIN_OP and child == node.f_right:
                if node.f_op.kind == NodeKind.OP_AND_THEN or node.f_op.kind == NodeKind.OP_OR_ELSE:
                    guards.append((node.f_left, node.f_op.kind == NodeKind.OP_AND_THEN))
            elif node.kind in (NodeKind.IF_EXPR, NodeKind.ELSIF_EXPR_PART) and child != node.f_cond_expr:
                guards.append((node.f_cond_expr, child == node.f_then_expr))
                if node.kind == NodeKind.IF_EXPR and child != node.f_then_expr:
                    parts = [part for part in node.f_alternatives.children if part.last < access.node.first]
                    guards += [(part.f_cond_expr, False) for part in parts]
        for condition, value in reversed(guards):
            if (new_state := self.assume_condition(condition, value, state)) is None:
                return False
            state = new_state
        return bool(state & access.variable.mask)


def _is_tracked(variable: Variable) -> bool:
    return not variable.is_written_externally and type_kinds.is_access(
        get_type_kind(get_nominal_subtype(variable.entity), None)
    )


@rule(*BODY_CLASSES, groups="recommended")
@requires(may_have_null_value)
def null_dereference(body: AdaNode) -> Iterator[Violation]:
    """An access value is dereferenced where it is null on every path.

    A local variable or a parameter is known to be null from its default initialization, an assignment or a comparison.

    ```ada
    function Is_Empty (Text : access String) return Boolean is
    begin
       return Text = null and then Text'Length = 0;  -- flagged
    end Is_Empty;
    ```
    """
    if (analysis := analyze_body(body)) is None:
        return
    nulls = _NullAnalysis(analysis)
    table = analysis.flow.table
    dereferences = [
        access
        for variable in table.select_variables(nulls.tracked)
        for access in variable.accesses
        if access.kind == AccessKind.DEREFERENCE and not access.is_partial and not access.is_deferred
        if not table.is_written_by_call(access)
    ]

    def find_null_dereferences(states: list[int | None]) -> list[Access]:
        return [
            access
            for access in dereferences
            if (state := states[access.step.index]) is not None and nulls.is_null_at(access, state)
        ]

    # After the first dereference in a sequence of statements, the others do not execute.
    first_accesses: dict[tuple[Variable, Node], Access] = {}
    for access in analysis.find_with_feasible_edges(nulls.transfer, 0, find_null_dereferences) if dereferences else ():
        first_accesses.setdefault((access.variable, access.step.node.parent), access)
    for access in first_accesses.values():
        yield Violation(wrap(access.node), f'"{access.node.text}" is null here, so this raises Constraint_Error')
