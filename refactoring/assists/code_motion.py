"""Whether the expressions of an object declaration can be evaluated at the uses of the object instead."""

from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property

import attrs

import adalyze as ada
from adalyze.refactoring.assists.common import find_ancestor, has_unactivated_tasks, is_inside, iter_nodes
from adalyze.refactoring.assists.evaluation import find_order_conflict, is_evaluated_once
from adalyze.refactoring.assists.expressions import is_executable_pragma
from adalyze.refactoring.assists.interference import Interference, has_effects, reads_variables
from adalyze.refactoring.assists.subtypes import is_elementary
from adalyze.refactoring.fixes.common import create_refusal, find_check_handler, find_declaration

#: An expression in one of these may be evaluated after the step that contains it, or in another task.
_DEFERRING_CONSTRUCTS = (
    *(ada.BaseSubpBody, ada.BasicSubpDecl, ada.GenericDecl, ada.PackageBody, ada.TaskBody, ada.EntryBody),
    *(ada.ComponentDecl, ada.DiscriminantSpec, ada.ParamSpec, ada.EntryDecl, ada.AspectSpec, ada.FinallyPart),
)


def _collect_reachable_steps(
    starts: Iterable[ada.FlowStep],
    get_neighbors: Callable[[ada.FlowStep], Iterable[ada.FlowStep]],
    barriers: Collection[ada.FlowStep],
) -> list[ada.FlowStep]:
    """Return the steps at a distance of one or more from `starts`, on paths without any of `barriers`."""
    reached: dict[ada.FlowStep, None] = {}
    worklist = list(starts)
    for step in worklist:
        for neighbor in get_neighbors(step):
            if neighbor not in reached and neighbor not in barriers:
                reached[neighbor] = None
                worklist.append(neighbor)
    return list(reached)


def _get_predecessors(step: ada.FlowStep) -> list[ada.FlowStep]:
    return [edge.source for edge in step.predecessors]


def _get_normal_successors(step: ada.FlowStep) -> list[ada.FlowStep]:
    return [edge.target for edge in step.successors if edge.kind != ada.EdgeKind.exception]


def _get_exception_targets(step: ada.FlowStep) -> list[ada.FlowStep]:
    return [edge.target for edge in step.successors if edge.kind == ada.EdgeKind.exception]


def _is_elaborated_at_startup(declaration: ada.AdaNode) -> bool:
    """Return whether `declaration` is at library level and not generic, so that no program survives its failure."""
    return not any(
        isinstance(node, ada.BaseSubpBody | ada.TaskBody | ada.EntryBody | ada.Stmt | ada.GenericDecl)
        or (isinstance(node, ada.PackageBody) and not isinstance(node.p_canonical_part(), ada.PackageDecl))
        for node in declaration.parent_chain
    )


class CodeMotion:
    """The motion of `expressions`, which are parts of `declaration`, to each of `uses`."""

    def __init__(self, declaration: ada.ObjectDecl, expressions: list[ada.AdaNode], uses: list[ada.Name]) -> None:
        self._declaration = declaration
        self._uses = uses
        self._interference = Interference(declaration)
        self._summarize = cache(ada.summarize_effects)
        self._summaries = {expression: self._summarize(expression) for expression in expressions}

    def require_same_value(self, is_by_reference: bool) -> None:
        """Raise RefactoringError unless the expressions have the same value at each use.

        With `is_by_reference`, a use may also read the variables later, as a callee does that gets one as its actual.
        """
        summaries = list(filter(reads_variables, self._summaries.values()))
        if not summaries:
            return
        for use in self._uses:
            if self._find_step(use) is None or self._crosses_activation(use):
                raise create_refusal(use, "the definition reads a variable, and this use is evaluated at another time")
        steps = self._collect_steps_before(self._uses)
        for node in (node for step in steps for node in step.evaluated_nodes):
            self._require_no_write(node, summaries)
        for use in self._uses:
            for node in self._collect_concurrent_nodes(use, summaries, is_by_reference):
                self._require_no_write(node, summaries)

    def require_same_effects(self, is_removed: bool) -> None:
        """Raise RefactoringError unless the side effects of the expressions, if any, keep their number and order."""
        for expression, summary in self._summaries.items():
            if not has_effects(summary):
                continue
            use, *other_uses = self._uses
            if other_uses or not is_removed or len(self._declaration.f_ids) > 1:
                raise create_refusal(expression, "this expression may have a side effect, which would be repeated")
            if not self._is_evaluated_next(use) or self._crosses_activation(use):
                raise create_refusal(use, "the definition may have a side effect, and this use is not evaluated next")
            nodes = [node for step in self._collect_steps_before([use]) for node in step.evaluated_nodes]
            conflicts = [
                *(node for node in nodes if self._interference.is_order_relevant(summary, self._summarize(node))),
                find_order_conflict(use, self._get_root(use), summary, self._interference),
            ]
            for conflict in filter(None, conflicts):
                raise create_refusal(conflict, "the definition may have a side effect, whose order with this matters")

    def require_same_checks(self, only_overflows: bool) -> None:
        """Raise RefactoringError if a check of the expressions would be omitted, or fail under another handler.

        Without a handler that suggests that the failure is intended, it may happen later (RM 11.6(6)). With
        `only_overflows`, it may then also be omitted, as it is where the result is kept in a wider register.
        """
        if _is_elaborated_at_startup(self._declaration) or any(map(self._is_evaluated_next, self._uses)):
            return
        if handler := next(filter(None, map(find_check_handler, (self._declaration, *self._uses))), None):
            raise create_refusal(handler, "the definition may fail a check, which this may handle at another time")
        if not only_overflows and not self._is_used_on_every_path():
            raise create_refusal(self._uses[0], "the definition may fail a check, which would not always be made")

    def _find_step(self, node: ada.AdaNode) -> ada.FlowStep | None:
        """Return the step that evaluates `node` when it is executed, if it is not that of the declaration."""
        body = self._interference.body
        pragma = find_ancestor(node, ada.PragmaNode)
        if (
            body is None
            or any(find_ancestor(item, *_DEFERRING_CONSTRUCTS) != body for item in (node, self._declaration))
            or (pragma and not is_executable_pragma(pragma))
        ):
            return None
        step = self._interference.graph.find_step(node)
        is_evaluated = step is not None and any(is_inside(node, root) for root in step.evaluated_nodes)
        return step if is_evaluated and step != self._get_start() else None

    def _get_step(self, use: ada.AdaNode) -> ada.FlowStep:
        step = self._interference.graph.find_step(use)
        assert step is not None
        return step

    def _get_start(self) -> ada.FlowStep:
        return self._get_step(self._declaration)

    def _get_root(self, use: ada.AdaNode) -> ada.AdaNode:
        return next(root for root in self._get_step(use).evaluated_nodes if is_inside(use, root))

    def _collect_steps_before(self, uses: Iterable[ada.AdaNode]) -> list[ada.FlowStep]:
        """Return the steps that can be executed after the declaration and before one of `uses`."""
        start = self._get_start()
        steps = _collect_reachable_steps(dict.fromkeys(map(self._get_step, uses)), _get_predecessors, [start])
        # A nested package is one step, whose other items are not told apart from the declaration.
        return steps if start.node == self._declaration else [start, *steps]

    def _crosses_activation(self, use: ada.AdaNode) -> bool:
        """Return whether tasks are activated between the declaration and `use` (RM 9.2(3))."""
        declarations = self._declaration.parent_chain[1]
        return not is_inside(use, declarations) and has_unactivated_tasks(declarations)

    def _is_unconditional(self, use: ada.AdaNode) -> bool:
        return self._find_step(use) is not None and is_evaluated_once(use, self._get_root(use))

    def _is_evaluated_next(self, use: ada.AdaNode) -> bool:
        """Return whether `use` is evaluated once after the declaration, under its handlers and before any effect."""
        if not self._is_unconditional(use):
            return False
        start, end, steps = self._get_start(), self._get_step(use), self._collect_steps_before([use])
        return (
            end not in steps
            and _get_exception_targets(start) == _get_exception_targets(end)
            and all(len(_get_normal_successors(step)) == 1 for step in (start, *steps))
            and not any(self._summarize(node).effects for step in steps for node in step.evaluated_nodes)
        )

    def _is_used_on_every_path(self) -> bool:
        barriers = {self._get_step(use) for use in self._uses if self._is_unconditional(use)}
        if not barriers:
            return False
        steps = _collect_reachable_steps([self._get_start()], _get_normal_successors, barriers)
        return self._interference.graph.exit not in steps and self._get_start() not in steps

    def _collect_concurrent_nodes(
        self, use: ada.AdaNode, summaries: list[ada.EffectSummary], is_by_reference: bool
    ) -> list[ada.AdaNode]:
        """Return the parts of the step of `use` that may be evaluated before it has read its variables."""
        root = self._get_root(use)
        nodes = [node for node in self._get_step(use).evaluated_nodes if node != root]
        if is_by_reference:
            return [*nodes, root.parent_chain[2] if isinstance(root.parent, ada.ForLoopSpec) else root]
        # The order within a conditional or repeated part is not analyzed.
        operand = next(node for node in use.parent_chain if is_evaluated_once(node, root))
        conflicts = (find_order_conflict(operand, root, summary, self._interference) for summary in summaries)
        return [*nodes, operand, *filter(None, conflicts)]

    def _require_no_write(self, node: ada.AdaNode, summaries: list[ada.EffectSummary]) -> None:
        writer = self._summarize(node)
        writer = attrs.evolve(writer, effects=[effect for effect in writer.effects if not self._is_disjoint(effect)])
        if any(self._interference.can_change(writer, summary) for summary in summaries):
            raise create_refusal(node, "the definition reads a variable that this may change before a use")

    @cached_property
    def _read_symbols(self) -> set[str] | None:
        """The identifiers of the expressions, if they read only the elementary objects that they name."""
        for name in iter_nodes(self._summaries, ada.Name):
            declaration = name.p_referenced_decl() if isinstance(name, ada.Identifier) else None
            is_view = isinstance(declaration, ada.ObjectDecl) and (
                declaration.f_renaming_clause or isinstance(declaration.f_mode, ada.ModeInOut)
            )
            is_outermost = not isinstance(name.parent, ada.Name) or isinstance(name.parent, ada.QualExpr)
            subtype = name.p_expression_type if is_outermost and not isinstance(name, ada.Op) else None
            if name.p_is_call and find_declaration(name) or is_view or isinstance(declaration, ada.ForLoopVarDecl):
                return None
            if subtype is not None and not is_elementary(subtype, name):
                return None
        return {name.text.casefold() for name in iter_nodes(self._summaries, ada.Identifier)}

    def _is_disjoint(self, effect: ada.SideEffect) -> bool:
        """Return whether `effect` writes an elementary component that the expressions cannot read."""
        target = effect.node
        if effect.kind != ada.EffectKind.indirect_write or not isinstance(target, ada.DottedName):
            return False
        component, subtype = target.p_referenced_decl(), target.p_expression_type
        return (
            isinstance(component, ada.ComponentDecl)
            and not component.f_component_def.f_has_aliased.p_as_bool
            and subtype is not None
            and is_elementary(subtype, target)
            and self._read_symbols is not None
            and target.f_suffix.text.casefold() not in self._read_symbols
        )
