"""Side-effect summaries: the closure of direct effects over the call graph. What is not known to be pure has effects.

A language-defined check that fails, or a loop that does not terminate, is not a side effect.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from adalyze.analysis.flow.direct_effects import DirectEffects, Effect, Operation, OperationKind
from adalyze.analysis.flow.kinds import EffectKind
from adalyze.analysis.flow.operations import OperationScanner
from adalyze.analysis.flow.storage import collect_enclosing_callables, find_frame_owner
from adalyze.analysis.queries.aspect_items import get_aspect_name
from adalyze.analysis.queries.calls import find_indirect_call
from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.model import (
    Entity,
    InterpretationKind,
    Program,
    SemanticTables,
    get_unit_item,
    get_unit_name,
)
from adalyze.analysis.queries.resolution import get_interpretation
from adalyze.analysis.queries.subprograms import find_call
from adalyze.analysis.queries.visibility import get_lookup_context
from adalyze.lexer.errors import PropertyError
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node

_LINKER_ASPECTS = frozenset(
    """attach_handler export export_function export_object export_procedure export_valued_procedure external link_with
    linker_constructor linker_destructor linker_options""".split()
)
_ASPECT_KINDS = KindSet(NodeKind.PRAGMA_NODE, NodeKind.ASPECT_ASSOC)


class Summary(NamedTuple):
    """What a construct can do. `reads` and `writes` have the defining names of objects that exist outside it."""

    effects: list[Effect]
    reads: list[Node]
    writes: list[Node]
    has_indirect_read: bool


class _Visit(NamedTuple):
    direct: DirectEffects
    operation: Operation | None
    #: The node that invokes the operation, and the visit that contains it.
    site: Node
    caller: _Visit | None


class EffectAnalysis:
    """Finds side effects in `program`. It caches each operation, so it is valid until a unit is reloaded."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._scanner = OperationScanner()
        self._scans: dict[Operation, tuple[DirectEffects, Node]] = {}
        # These make a series of queries linear in the size of the call graph.
        self._pure_operations: set[Operation] = set()
        self._known_effects: dict[Operation, Effect] = {}

    def find_effect(self, node: Node, tables: SemanticTables) -> Effect | None:
        """Return a side effect of the expression, statement or declaration `node`; None if it is known to have none."""
        return self._find_first_effect(*self._start(node, tables, lambda direct: direct.scan(node, tables), node))

    def find_call_effect(self, node: Node, tables: SemanticTables) -> Effect | None:
        """Return a side effect of the one call that `node` is or names, or None. Explicit actuals are not evaluated."""

        def scan_call(direct: DirectEffects) -> None:
            interpretation = get_interpretation(node, tables)
            if (call := find_call(node, tables) or find_indirect_call(node, tables)) is not None:
                direct.scan_call(call, tables)
            elif interpretation is not None and interpretation.kind == InterpretationKind.FAILED:
                direct.add_effect(EffectKind.unknown, node)

        return self._find_first_effect(*self._start(node, tables, scan_call, node))

    def find_unit_effect(self, unit: Node) -> Effect | None:
        """Return an effect of elaborating, finalizing or linking the compilation unit `unit`, or None.

        Allocations and writes to the variables of its own library unit do not count.
        """
        if unit.tree.unit.context.unit_provider.runtime.contains_file(unit.tree.filename):
            return None
        for item in unit.find_descendants(_ASPECT_KINDS):
            if get_aspect_name(item) in _LINKER_ASPECTS:
                return Effect(EffectKind.linking, item)
        item, tables, name = get_unit_item(unit), self._program.get_tables(unit.tree), get_unit_name(unit)
        start, bodies, is_outside = self._start(item, tables, lambda direct: direct.scan(item, tables), item)
        for visit in self._iter_visits(start, bodies, self._pure_operations):
            for effect in visit.direct.effects:
                if effect.kind != EffectKind.allocation:
                    return _locate(effect, visit)
            for variable, target in visit.direct.writes.items():
                if is_outside(variable) and _get_owning_unit_name(variable) != name:
                    return Effect(EffectKind.write, target)
        return None

    def summarize(self, node: Node, tables: SemanticTables) -> Summary:
        """Return all effects of the expression, statement or declaration `node`, and the variables that it accesses."""
        return self._summarize(*self._start(node, tables, lambda direct: direct.scan(node, tables), node))

    def summarize_subprogram(self, subprogram: Entity) -> Summary:
        """Return the effects of a statically bound call of `subprogram`, apart from those on its own parameters."""
        name = subprogram.name
        return self._summarize(
            *self._start(
                subprogram.decl,
                subprogram.scope.tables,
                lambda direct: direct.add_operation(OperationKind.CALL, subprogram, name),
                NULL_NODE,
            )
        )

    def _start(
        self, node: Node, tables: SemanticTables, scan: Callable[[DirectEffects], None], extent: Node
    ) -> tuple[_Visit, set[Node], Callable[[Entity], bool]]:
        """Return the first visit for `node`, the set that collects the executed bodies, and a filter of variables.

        The filter accepts a variable that exists before `node` starts: one outside `extent` and outside new frames.
        """
        direct = DirectEffects()
        active_bodies: list[Node] = []
        executed_bodies: set[Node] = set()
        try:
            with Query(self._program):
                scan(direct)
                active_bodies = collect_enclosing_callables(get_lookup_context(node, tables).scope)
        except PropertyError:
            direct.add_effect(EffectKind.unknown, node)

        def is_outside(variable: Entity) -> bool:
            name = variable.name
            if name.tree is extent.tree and extent.first <= name.first <= extent.last:
                return False
            owner = find_frame_owner(variable)
            return owner not in executed_bodies or (owner in active_bodies and owner != node)

        return _Visit(direct, None, node, None), executed_bodies, is_outside

    def _scan(self, operation: Operation) -> tuple[DirectEffects, Node]:
        if operation not in self._scans:
            try:
                with Query(self._program):
                    self._scans[operation] = self._scanner.scan(operation)
            except PropertyError:
                self._scans[operation] = DirectEffects(), NULL_NODE
                self._scans[operation][0].add_effect(EffectKind.unknown, NULL_NODE)
        return self._scans[operation]

    def _iter_visits(self, start: _Visit, executed_bodies: set[Node], skipped: set[Operation]) -> Iterator[_Visit]:
        """Yield `start` and each operation that it can reach, breadth first, except through those in `skipped`."""
        visits = [start]
        visited: set[Operation] = set()
        yield start
        for visit in visits:
            for operation, site in visit.direct.operations.items():
                if operation not in visited and operation not in skipped:
                    visited.add(operation)
                    direct, body = self._scan(operation)
                    if body.is_present:
                        executed_bodies.add(body)
                    visits.append(_Visit(direct, operation, site if site.is_present else visit.site, visit))
                    yield visits[-1]

    def _find_first_effect(
        self, start: _Visit, executed_bodies: set[Node], is_outside: Callable[[Entity], bool]
    ) -> Effect | None:
        operations: list[Operation] = []
        has_callee_write = False
        for visit in self._iter_visits(start, executed_bodies, self._pure_operations):
            effect = None if visit.operation is None else self._known_effects.get(visit.operation)
            if effect is None and visit.direct.effects:
                effect = _locate(visit.direct.effects[0], visit)
            for variable, target in visit.direct.writes.items() if effect is None else ():
                if not find_frame_owner(variable).is_present and visit.operation is not None and is_outside(variable):
                    effect = Effect(EffectKind.write, target)
                    break
                if is_outside(variable):
                    return Effect(EffectKind.write, target)  # It may be local to another caller, so it is not cached.
            if effect is not None:
                self._record_effect(effect, visit)
                return effect
            if visit.operation is not None:
                operations.append(visit.operation)
                has_callee_write = has_callee_write or bool(visit.direct.writes)
        if not has_callee_write:
            self._pure_operations.update(operations)
        return None

    def _record_effect(self, effect: Effect, visit: _Visit | None) -> None:
        while visit is not None and visit.operation is not None:
            if effect.node != visit.site:
                self._known_effects[visit.operation] = effect
            visit = visit.caller

    def _summarize(self, start: _Visit, executed_bodies: set[Node], is_outside: Callable[[Entity], bool]) -> Summary:
        effects: list[Effect] = []
        reads: list[Node] = []
        writes: list[Node] = []
        has_indirect_read = False
        for visit in self._iter_visits(start, executed_bodies, set()):
            direct = visit.direct
            has_indirect_read = has_indirect_read or direct.has_indirect_read
            effects += [_locate(effect, visit) for effect in direct.effects]
            reads += [variable.name for variable in direct.reads if is_outside(variable)]
            for variable, target in direct.writes.items():
                if is_outside(variable):
                    writes.append(variable.name)
                    effects.append(Effect(EffectKind.write, target))
        return Summary(
            list(dict.fromkeys(effects)), list(dict.fromkeys(reads)), list(dict.fromkeys(writes)), has_indirect_read
        )


def _locate(effect: Effect, visit: _Visit) -> Effect:
    return effect if effect.node.is_present else Effect(effect.kind, visit.site)


def _get_owning_unit_name(variable: Entity) -> str:
    """Return the name of the unit that declares `variable`, or the outermost instance that contains it."""
    scope = variable.scope
    while scope.tables.instance is not None:
        scope = scope.tables.instance.scope
    return "" if scope.unit is None else scope.unit.name
