"""The control-flow graph of one body, with jumps and exceptions. A step is a statement, declaration or condition."""

from typing import Final, final

from adalyze.analysis.flow.direct_effects import EXECUTABLE_PRAGMAS
from adalyze.analysis.flow.kinds import EdgeKind, StepKind
from adalyze.analysis.queries import jumps
from adalyze.analysis.queries.aspects import is_aspect_enabled
from adalyze.analysis.queries.generics import find_instance_tables
from adalyze.analysis.queries.model import SemanticTables
from adalyze.analysis.queries.resolution import find_denoted_entity
from adalyze.analysis.queries.subprograms import find_call
from adalyze.analysis.queries.types import is_declared_in_standard
from adalyze.analysis.queries.visibility import get_explicit_declaration
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

#: The constructs that have a control-flow graph.
EXECUTABLE_BODY_KINDS: Final = KindSet(
    NodeKind.SUBP_BODY,
    NodeKind.EXPR_FUNCTION,
    NodeKind.NULL_SUBP_DECL,
    NodeKind.ENTRY_BODY,
    NodeKind.TASK_BODY,
    NodeKind.PACKAGE_BODY,
)
_JUMP_KINDS: Final = KindSet(NodeKind.EXIT_STMT, NodeKind.RETURN_STMT, NodeKind.REQUEUE_STMT)
# Executing or elaborating these cannot fail.
_NON_RAISING_KINDS: Final = (
    node_classes.BASIC_SUBP_DECL
    | node_classes.BASE_SUBP_BODY
    | node_classes.USE_CLAUSE
    | KindSet(NodeKind.NULL_STMT, NodeKind.LABEL, NodeKind.NUMBER_DECL, NodeKind.EXCEPTION_DECL)
)


@final
class Step:
    """A vertex. `parts` are the nodes that it evaluates or elaborates; they do not include nested statements."""

    def __init__(self, kind: StepKind, node: Node) -> None:
        self.kind = kind
        self.node = node
        self.index = 0
        self.parts: list[Node] = []
        self.successors: list[tuple[Step, EdgeKind]] = []
        self.predecessors: list[tuple[Step, EdgeKind]] = []
        self.is_reachable = False


@final
class FlowGraph:
    """The steps of `body`, in source order between the entry and the two exits. Construction uses no recursion.

    The exception edge of a step leads to the dispatch step of the innermost handlers, and from there to each of them.
    """

    def __init__(self, body: Node, tables: SemanticTables) -> None:
        self.body = body
        self.tables = tables
        self.entry = Step(StepKind.entry, body)
        self.exit = Step(StepKind.exit, body)
        self.exceptional_exit = Step(StepKind.exceptional_exit, body)
        #: The first step of each statement, declaration, handler and `elsif` part.
        self.first_steps: dict[Node, Step] = {}
        self._inner_steps: list[Step] = []
        # The step that follows the completion of each loop, accept statement or body that a jump can leave.
        self._continuations: dict[Node, Step] = {body: self.exit}
        self._loop_heads: dict[Node, Step] = {}
        self._outer_dispatch: dict[Step, Step] = {}
        self._pending: list[tuple[Node, Step, Step]] = []
        self._link_body()
        while self._pending:
            self._link_item(*self._pending.pop())
        self._inner_steps.sort(key=_get_source_position)
        self.steps = [self.entry, *self._inner_steps, self.exit, self.exceptional_exit]
        for index, step in enumerate(self.steps):
            step.index = index
            for successor, kind in step.successors:
                successor.predecessors.append((step, kind))
        reached = [self.entry]
        self.entry.is_reachable = True
        for step in reached:
            for successor, _ in step.successors:
                if not successor.is_reachable:
                    successor.is_reachable = True
                    reached.append(successor)

    def _create_step(self, kind: StepKind, node: Node) -> Step:
        self._inner_steps.append(Step(kind, node))
        return self._inner_steps[-1]

    def _get_first_step(self, node: Node) -> Step:
        if node.kind == NodeKind.NAMED_STMT and node.f_stmt.is_present:
            self.first_steps[node] = self._get_first_step(node.f_stmt)
        elif node not in self.first_steps:
            is_declaration = not node.is_stmt and node.parent.kind != NodeKind.STMT_LIST
            self.first_steps[node] = self._create_step(
                StepKind.declaration if is_declaration else StepKind.statement, node
            )
        return self.first_steps[node]

    def _evaluate(self, step: Step, parts: list[Node], dispatch: Step) -> None:
        step.parts = [part for part in parts if part.is_present]
        if step.parts:
            step.successors.append((dispatch, EdgeKind.exception))

    def _link_list(self, items: Node, following: Step, dispatch: Step) -> Step:
        """Schedule the statements or declarations `items`, which continue at `following`. Return their first step."""
        for item in reversed(items.children):
            if item.is_present:
                self._pending.append((item, following, dispatch))
                following = self._get_first_step(item)
        return following

    def _link_block(self, block: Node, following: Step, dispatch: Step) -> Step:
        """Link the declarations, statements and handlers of `block`. The handlers do not cover the declarations."""
        handled = block.get_field(fields.STMTS)
        inner_dispatch = dispatch
        if handlers := jumps.get_handlers(handled):
            inner_dispatch = self._create_step(StepKind.dispatch, handled.f_exceptions)
            self._outer_dispatch[inner_dispatch] = dispatch
            for handler in handlers:
                step = self.first_steps[handler] = self._create_step(StepKind.handler, handler)
                step.successors.append((self._link_list(handler.f_stmts, following, dispatch), EdgeKind.next))
                inner_dispatch.successors.append((step, EdgeKind.alternative))
            if not any(map(jumps.is_others_handler, handlers)):
                inner_dispatch.successors.append((dispatch, EdgeKind.exception))
        first = self._link_list(handled.f_stmts, following, inner_dispatch)
        if handled.f_finally_part.is_present:
            # It runs on every way out of the statements, so it is treated as a nested body that any step may call.
            step = self._create_step(StepKind.declaration, handled.f_finally_part)
            step.parts = [step.node]
            step.successors.append((first, EdgeKind.next))
            first = step
        return self._link_list(block.get_field(fields.DECLS).f_decls, first, dispatch)

    def _link_body(self) -> None:
        body = self.body
        first = self._link_block(body, self.exit, self.exceptional_exit)
        expression = body.f_expr if body.kind == NodeKind.EXPR_FUNCTION else body.get_field(fields.BARRIER)
        if expression.is_present:
            step = self._create_step(StepKind.return_ if first is self.exit else StepKind.condition, expression)
            step.successors.append((first, EdgeKind.next if first is self.exit else EdgeKind.true))
            self._evaluate(step, [expression], self.exceptional_exit)
            first = step
        self.entry.successors.append((first, EdgeKind.next))

    def _link_item(self, node: Node, following: Step, dispatch: Step) -> None:
        if node.kind == NodeKind.NAMED_STMT and node.f_stmt.is_present:
            node = node.f_stmt
        step, kind = self.first_steps[node], node.kind
        if kind == NodeKind.IF_STMT:
            self._link_if(node, step, following, dispatch)
        elif kind == NodeKind.CONDITIONAL_STMT:
            step.kind = StepKind.condition
            self._pending.append((node.f_stmt, following, dispatch))
            step.successors += [(self._get_first_step(node.f_stmt), EdgeKind.true), (following, EdgeKind.false)]
            self._evaluate(step, [node.f_cond_expr], dispatch)
        elif kind == NodeKind.PARALLEL_BLOCK:
            # Each branch can start first, and they can run one after the other (RM 5.6.1).
            for branch in reversed(node.f_branches.children):
                following = self._link_list(branch, following, dispatch)
                step.successors.insert(0, (following, EdgeKind.alternative))
            self._evaluate(step, [node.f_chunk_spec], dispatch)
        elif kind == NodeKind.CASE_STMT:
            step.kind = StepKind.condition
            self._link_alternatives(step, node.f_alternatives.children, following, dispatch)
            self._evaluate(step, [node.f_expr], dispatch)
        elif node.is_base_loop_stmt:
            self._link_loop(node, step, following, dispatch)
        elif kind == NodeKind.SELECT_STMT:
            self._link_select(node, step, following, dispatch)
        elif node.is_block_stmt or node.is_accept_stmt:
            self._continuations[node] = following
            step.successors.append((self._link_block(node, following, dispatch), EdgeKind.next))
            if node.is_accept_stmt:
                self._evaluate(step, [node.f_body_decl, node.f_entry_index_expr], dispatch)
        elif kind == NodeKind.EXTENDED_RETURN_STMT:
            completion = self._continuations[node] = self._create_step(StepKind.return_, node)
            completion.successors.append((self._find_continuation(node, following), EdgeKind.jump))
            step.successors.append((self._link_block(node, completion, dispatch), EdgeKind.next))
            self._evaluate(step, [node.f_decl], dispatch)
        elif kind == NodeKind.GOTO_STMT:
            label = jumps.find_goto_label(node, self.tables)
            is_in_body = label.is_present and jumps.find_enclosing_body(label) == jumps.find_enclosing_body(node)
            step.successors.append((self._get_first_step(label) if is_in_body else following, EdgeKind.jump))
        elif node.get_field(fields.COND_EXPR).is_present:  # An exit or continue statement.
            step.kind = StepKind.condition
            step.successors += [(self._find_continuation(node, following), EdgeKind.true), (following, EdgeKind.false)]
            self._evaluate(step, [node.f_cond_expr], dispatch)
        elif kind in _JUMP_KINDS or jumps.is_continue(node, self.tables):
            step.successors.append((self._find_continuation(node, following), EdgeKind.jump))
            self._evaluate(step, [node.get_field(fields.RETURN_EXPR), node.get_field(fields.CALL_NAME)], dispatch)
        elif kind == NodeKind.TERMINATE_ALTERNATIVE:
            step.successors.append((self.exit, EdgeKind.jump))
        elif kind == NodeKind.RAISE_STMT:
            self._link_raise(node, step, dispatch)
        else:
            if kind != NodeKind.CALL_STMT or not is_no_return_call(node.f_call, self.tables):
                step.successors.append((following, EdgeKind.next))
            step.parts = [node.f_decl if kind == NodeKind.SIMPLE_DECL_STMT else node]
            is_inert_pragma = kind == NodeKind.PRAGMA_NODE and node.f_id.symbol not in EXECUTABLE_PRAGMAS
            if kind not in _NON_RAISING_KINDS and not is_inert_pragma:
                step.successors.append((dispatch, EdgeKind.exception))

    def _find_continuation(self, jump: Node, following: Step) -> Step:
        """Return the step at which `jump` continues; `following` if the jump is illegal."""
        targets = self._loop_heads if jumps.is_continue(jump, self.tables) else self._continuations
        return targets.get(jumps.find_jump_target(jump, self.tables), following)

    def _link_raise(self, node: Node, step: Step, dispatch: Step) -> None:
        step.parts = [node]
        exception = jumps.find_exception(node.f_exception_name, self.tables)
        # Evaluating a message other than a literal can raise another exception.
        if exception is not None and node.f_error_message.kind in (NodeKind.NULL, NodeKind.STRING_LITERAL):
            while dispatch in self._outer_dispatch:
                handlers = jumps.get_handlers(dispatch.node.parent)
                handler = next(
                    (item for item in handlers if jumps.handles_exception(item, exception, self.tables)), None
                )
                dispatch = self._outer_dispatch[dispatch] if handler is None else self.first_steps[handler]
        step.successors.append((dispatch, EdgeKind.exception))

    def _link_if(self, node: Node, step: Step, following: Step, dispatch: Step) -> None:
        otherwise = self._link_list(node.f_else_part.f_stmts, following, dispatch)
        for part in reversed([node, *node.f_alternatives.children]):
            condition = step if part == node else self._create_step(StepKind.condition, part)
            condition.kind = StepKind.condition
            self.first_steps[part] = condition
            first = self._link_list(node.f_then_stmts if part == node else part.f_stmts, following, dispatch)
            condition.successors += [(first, EdgeKind.true), (otherwise, EdgeKind.false)]
            self._evaluate(condition, [part.f_cond_expr], dispatch)
            otherwise = condition

    def _link_alternatives(self, step: Step, alternatives: list[Node], following: Step, dispatch: Step) -> None:
        firsts = [self._link_list(item.get_field(fields.STMTS), following, dispatch) for item in alternatives]
        step.successors += [(first, EdgeKind.alternative) for first in dict.fromkeys(firsts or [following])]

    def _link_loop(self, node: Node, step: Step, following: Step, dispatch: Step) -> None:
        self._continuations[node] = following
        self._loop_heads[node] = step
        spec = node.f_spec
        if spec.kind == NodeKind.FOR_LOOP_SPEC or spec.kind == NodeKind.PROCEDURAL_LOOP_SPEC:
            iteration = self._loop_heads[node] = self._create_step(StepKind.iteration, spec)
            step.successors.append((iteration, EdgeKind.next))
            self._evaluate(step, [node.get_field(fields.CHUNK_SPEC), spec.f_iter_expr], dispatch)
            first = self._link_list(node.f_stmts, iteration, dispatch)
            if spec.f_iter_filter.is_present:
                condition = self._create_step(StepKind.condition, spec.f_iter_filter)
                condition.successors += [(first, EdgeKind.true), (iteration, EdgeKind.false)]
                self._evaluate(condition, [spec.f_iter_filter.f_expr], dispatch)
                first = condition
            iteration.successors += [(first, EdgeKind.true), (following, EdgeKind.false)]
            parameters = spec.f_params.children if spec.kind == NodeKind.PROCEDURAL_LOOP_SPEC else [spec.f_var_decl]
            self._evaluate(iteration, parameters, dispatch)
        elif spec.is_present and not is_boolean_literal(spec.f_expr, "true", self.tables):
            step.kind = StepKind.condition
            step.successors += [
                (self._link_list(node.f_stmts, step, dispatch), EdgeKind.true),
                (following, EdgeKind.false),
            ]
            self._evaluate(step, [spec.f_expr], dispatch)
        else:
            step.successors.append((self._link_list(node.f_stmts, step, dispatch), EdgeKind.next))

    def _link_select(self, node: Node, step: Step, following: Step, dispatch: Step) -> None:
        guards = node.f_guards.children
        alternatives = [*guards, node.f_else_part] if node.f_else_part.is_present else guards
        self._link_alternatives(step, alternatives, following, dispatch)
        if node.f_then_abort_part.is_present:
            # The abortable part can stop at any step, or even complete, before the trigger's statements (RM 9.7.4).
            abort = self._create_step(StepKind.dispatch, node.f_then_abort_part)
            abort.successors += [*step.successors, (dispatch, EdgeKind.exception)]
            step.successors.append(
                (self._link_list(node.f_then_abort_part.f_stmts, following, abort), EdgeKind.alternative)
            )
        step.parts = [guard.f_cond_expr for guard in guards if guard.f_cond_expr.is_present]
        step.successors.append((dispatch, EdgeKind.exception))


def _get_source_position(step: Step) -> tuple[int, int]:
    if step.node.kind == NodeKind.FINALLY_PART:
        return step.node.parent.first, -1
    if step.kind == StepKind.return_:
        return step.node.last, 1
    return step.node.first, -1 if step.kind == StepKind.dispatch else 0


def is_boolean_literal(expression: Node, symbol: str, tables: SemanticTables) -> bool:
    """Return whether `expression` is the literal `symbol` of Standard, in any parentheses."""
    while expression.kind == NodeKind.PAREN_EXPR:
        expression = expression.f_expr
    literal = find_denoted_entity(expression, tables) if expression.symbol == symbol else None
    return literal is not None and is_declared_in_standard(literal)


def is_no_return_call(name: Node, tables: SemanticTables) -> bool:
    """Return whether the call `name` is of a procedure that has the aspect No_Return (RM 6.5.1)."""
    call = find_call(name, tables)
    callee = None if call is None else call.entity
    if callee is None or not callee.name.is_present:
        return False
    instance_tables = find_instance_tables(callee)
    generic = None if instance_tables is None else instance_tables.generic
    return any(
        is_aspect_enabled(part, "no_return", True) for part in (callee, generic or get_explicit_declaration(callee))
    )
