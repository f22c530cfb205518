"""Statements that cannot execute, and functions that can reach their end."""

from collections.abc import Iterator

from adalyze.analysis.flow.control_flow import Step
from adalyze.checks.bugs.bodies import BODY_CLASSES, BodyAnalysis, analyze_body, keep_state
from adalyze.checks.bugs.preconditions import may_reach_end, may_skip_statement
from adalyze.checks.preconditions import requires
from adalyze.checks.rules import Violation, rule
from adalyze.syntax import fields, nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import wrap

_RETURN_KINDS = (NodeKind.RETURN_STMT, NodeKind.EXTENDED_RETURN_STMT)


@rule(*BODY_CLASSES, groups="recommended")
@requires(may_skip_statement)
def unreachable_code(body: AdaNode) -> Iterator[Violation]:
    """No path leads to a statement.

    The first statement of each unreachable sequence is reported. Conditions are not evaluated, so code that a constant
    disables is not reported. Neither is a lone `return` or `raise` after a statement that raises an exception, nor the
    only return statement of a function, which the language requires (RM 6.5(5)).

    ```ada
    procedure Close (Is_Open : in out Boolean) is
    begin
       return;
       Is_Open := False;  -- flagged
    end Close;
    ```
    """
    if (analysis := analyze_body(body)) is None:
        return
    first_steps = analysis.graph.first_steps
    sequences = dict.fromkeys(node.parent for node, step in first_steps.items() if not step.is_reachable)
    for sequence in sequences:
        previous = NULL_NODE
        for statement in sequence.children if sequence.kind == NodeKind.STMT_LIST else ():
            if statement in first_steps and first_steps[statement].is_reachable:
                previous = statement
            elif (
                previous.is_present and statement.is_stmt and statement.kind not in (NodeKind.LABEL, NodeKind.NULL_STMT)
            ):
                if not _is_precaution(statement, previous, analysis):
                    notes = [(wrap(previous), "control does not continue after this")]
                    yield Violation(wrap(statement), "this statement is unreachable", notes=notes)
                previous = NULL_NODE


def _is_precaution(statement: Node, previous: Node, analysis: BodyAnalysis) -> bool:
    """Return whether `statement` only keeps a compiler from complaining that `previous` may complete."""
    if statement.kind not in _RETURN_KINDS and statement.kind != NodeKind.RAISE_STMT:
        return False
    if previous.kind == NodeKind.RAISE_STMT or previous.kind == NodeKind.CALL_STMT:
        return True
    is_function = analysis.body.get_field(fields.SUBP_SPEC).f_subp_returns.is_present
    returns = [node for node in analysis.graph.first_steps if node.kind in _RETURN_KINDS]
    return is_function and returns == [statement]


@rule(nodes.SubpBody, groups="recommended")
@requires(may_reach_end)
def missing_return(body: AdaNode) -> Iterator[Violation]:
    """A function can reach the end of its body, where it raises Program_Error (RM 6.4(11)).

    The last statement of each such path is reported. A path ends at `pragma Assert (False)`, and at a call of a
    procedure that has `No_Return` or always raises an exception. Static conditions are evaluated.

    ```ada
    function Sign (Value : Integer) return Integer is
    begin
       if Value > 0 then  -- flagged
          return 1;
       elsif Value < 0 then
          return -1;
       end if;
    end Sign;
    ```
    """
    if (analysis := analyze_body(body)) is None:
        return

    def find_last_steps(states: list[int | None]) -> list[Step]:
        return [
            step
            for step, kind in analysis.graph.exit.predecessors
            if states[step.index] is not None
            and step.node.kind not in _RETURN_KINDS
            and analysis.is_feasible(step, kind)
        ]

    name = analysis.body.f_subp_spec.f_subp_name.text
    last_nodes = [step.node for step in analysis.find_with_feasible_edges(keep_state, 0, find_last_steps)]
    for node in dict.fromkeys(
        node.parent.parent if node.kind == NodeKind.ELSIF_STMT_PART else node for node in last_nodes
    ):
        yield Violation(wrap(node).token_start, f'"{name}" can end after this without returning a value')
