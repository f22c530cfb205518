"""Verifies that no subprogram newly calls itself, directly or through others."""

from collections.abc import Iterator

from adalyze.analysis.queries.entry import Query, get_tree_tables
from adalyze.analysis.queries.jumps import find_enclosing_body
from adalyze.analysis.queries.model import Entity, EntityKind
from adalyze.analysis.queries.parts import find_next_part
from adalyze.analysis.queries.resolution import find_cross_reference, quote_node
from adalyze.analysis.queries.subprograms import find_call
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.rewriting.verification.node_map import EditedTree, NodeMap, find_nodes_ending_in
from adalyze.rewriting.verification.violations import Allowance, Violation
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


class RecursionFinder:
    """Follows static calls, renamings and subprogram instances. Entities of both programs share its caches."""

    def __init__(self, node_map: NodeMap) -> None:
        self._map = node_map
        self._callees: dict[Entity, list[Entity]] = {}
        self._reachable: dict[Entity, set[Node]] = {}

    def iter_new_recursion(self, edited: EditedTree) -> Iterator[Violation]:
        for edit in edited.edits:
            for name in find_nodes_ending_in(edited.new_tree, edit.new_first, edit.new_stop, node_classes.BASE_ID):
                callee = None if self._map.find_old_node(name).is_present else _find_callee(name)
                caller = None if callee is None else _find_caller(name)
                if callee is None or caller is None or caller.name not in self._compute_reachable_names(callee):
                    continue
                old_caller = _find_first_part(self._map.find_old_node(caller.name))
                if old_caller is not None and not any(
                    old_caller.name in self._compute_reachable_names(old_callee)
                    for old_callee in self._get_callees(old_caller)
                ):
                    route = "" if callee.name == caller.name else f" through {quote_node(name)}"
                    yield Violation(
                        edited.old_tree,
                        self._map.get_old_offset(edited.new_tree, name.first),
                        f"{quote_node(caller.name)} would call itself{route}",
                        Allowance.recursion,
                    )

    def _compute_reachable_names(self, subprogram: Entity) -> set[Node]:
        if subprogram not in self._reachable:
            names = self._reachable[subprogram] = {subprogram.name}
            worklist = [subprogram]
            while worklist:
                for callee in self._get_callees(worklist.pop()):
                    if callee.name not in names:
                        names.add(callee.name)
                        worklist.append(callee)
        return self._reachable[subprogram]

    def _get_callees(self, subprogram: Entity) -> list[Entity]:
        if subprogram not in self._callees:
            self._callees[subprogram] = list(dict.fromkeys(filter(None, _iter_callees(subprogram))))
        return self._callees[subprogram]


def _iter_callees(subprogram: Entity) -> Iterator[Entity | None]:
    tree = subprogram.name.tree
    if tree.unit.context.unit_provider.runtime.contains_file(tree.filename):
        return
    part = _find_first_part(subprogram.name)
    while part is not None:
        decl = part.decl
        yield _find_first_part(decl.get_field(fields.RENAMES).f_renamed_object)
        yield _find_first_part(decl.get_field(fields.GENERIC_SUBP_NAME))
        if decl.is_body:
            yield from (
                _find_callee(name)
                for name in decl.find_descendants(node_classes.BASE_ID)
                if name.symbol and find_enclosing_body(name) == decl
            )
        part = find_next_part(part)


def _find_first_part(name: Node) -> Entity | None:
    if not name.is_present:
        return None
    tables = get_tree_tables(name)
    try:
        with Query(tables.program):
            return find_cross_reference(name, tables)
    except PropertyEvaluationError:
        return None


def _find_callee(name: Node) -> Entity | None:
    entity = _find_first_part(name) if name.symbol else None
    is_subprogram = entity is not None and entity.kind == EntityKind.SUBPROGRAM
    return entity if is_subprogram and find_call(name, get_tree_tables(name)) is not None else None


def _find_caller(name: Node) -> Entity | None:
    body = find_enclosing_body(name)
    is_subprogram = body.kind in (NodeKind.SUBP_BODY, NodeKind.EXPR_FUNCTION)
    return _find_first_part(get_defining_names(body)[0]) if is_subprogram else None
