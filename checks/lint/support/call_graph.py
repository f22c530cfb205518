"""The calls between subprogram bodies."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final, cast, final

from adalyze.analysis.queries.enclosing import find_enclosing, find_enclosing_decl
from adalyze.analysis.queries.model import Entity, SemanticTables
from adalyze.analysis.queries.subprograms import is_dispatching_call
from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.lint.support.calls import collect_direct_calls
from adalyze.checks.lint.support.declarations import (
    find_subprogram_body,
    get_defining_name,
    resolve_renamings,
)
from adalyze.checks.lint.support.expressions import find_denoted_subtype
from adalyze.checks.lint.support.names import get_view_tables
from adalyze.checks.lint.support.preconditions import may_have_body
from adalyze.lexer.errors import PropertyError
from adalyze.syntax import node_classes, nodes as ada
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_rebindings, unwrap, wrap, wrap_optional

_SUBPROGRAM_ATTRIBUTES: Final = ("put_image", "read", "write", "input", "output")
_CALL_OWNERS: Final = (
    node_classes.BASE_SUBP_BODY
    | node_classes.BASIC_SUBP_DECL
    | node_classes.GENERIC_DECL
    | KindSet(
        NodeKind.TASK_BODY, NodeKind.ENTRY_BODY, NodeKind.COMPONENT_DECL, NodeKind.ASPECT_SPEC, NodeKind.PRAGMA_NODE
    )
)


@final
class CallGraph:
    """The calls between the subprogram bodies of `units`, explored on demand. Each instance has its own vertices."""

    def __init__(self, units: list[AnalysisUnit], follow_dispatching_calls: bool, follow_ghost_code: bool) -> None:
        self._units = units
        self._unit_set = set(units)
        self._follow_dispatching_calls = follow_dispatching_calls
        self._follow_ghost_code = follow_ghost_code
        self._callees: dict[ada.DefiningName, list[ada.DefiningName]] = {}
        self._overriders: dict[ada.DefiningName, list[ada.DefiningName]] = {}
        self._recursion_flags: dict[ada.DefiningName, bool] = {}

    def get_callees(self, subprogram: ada.DefiningName) -> list[ada.DefiningName]:
        if subprogram not in self._callees:
            self._callees[subprogram] = []
            with suppress(PropertyError):  # A body with errors contributes no calls.
                self._callees[subprogram] = list(map(get_vertex, dict.fromkeys(self._iter_callees(subprogram))))
        return self._callees[subprogram]

    def _iter_callees(self, subprogram: ada.DefiningName) -> Iterator[ada.DefiningName]:
        body = _find_checked_body(_get_decl(subprogram), self._unit_set)
        if body is None or body.unit not in self._unit_set:
            return
        if isinstance(body, ada.SubpRenamingDecl):
            if target := body.f_renames.f_renamed_object.p_referenced_defining_name():
                yield target.p_canonical_part()
            return
        root, tables = unwrap(body), get_view_tables(body)
        for name, callee in collect_direct_calls(root, tables):
            if self._is_executed_by(name, root):
                if not is_dispatching_call(name, tables):
                    yield get_defining_name(callee)
                elif self._follow_dispatching_calls:
                    yield from (get_defining_name(callee), *self._get_overriders(get_defining_name(callee)))
        for reference in root.find_descendants(NodeKind.ATTRIBUTE_REF):
            if reference.f_attribute.symbol in _SUBPROGRAM_ATTRIBUTES and self._is_executed_by(reference, root):
                subtype = find_denoted_subtype(wrap_optional(reference.f_prefix, get_rebindings(body)))
                decl = subtype.p_attribute_subprogram(reference.f_attribute.symbol) if subtype else None
                if decl and not decl.is_synthetic and decl.p_defining_name:
                    yield decl.p_defining_name.p_canonical_part()

    def _is_executed_by(self, name: Node, body: Node) -> bool:
        """Return whether `name` is outside the subprograms, types, generic units and aspects that `body` contains."""
        owner = find_enclosing(name, _CALL_OWNERS)
        if owner.kind == NodeKind.PRAGMA_NODE and self._follow_ghost_code:
            owner = find_enclosing(owner.parent, _CALL_OWNERS)
        return owner == body

    def _get_overriders(self, operation: ada.DefiningName) -> list[ada.DefiningName]:
        if operation not in self._overriders:
            decls = operation.p_basic_decl.p_find_all_overrides(self._units)
            self._overriders[operation] = [name for decl in decls for name in decl.p_defining_names]
        return self._overriders[operation]

    def is_recursive(self, subprogram: ada.DefiningName) -> bool:
        """Return whether `subprogram` is on a cycle, by the path-based algorithm for strongly connected components."""
        indexes: dict[ada.DefiningName, int] = {}
        stack: list[ada.DefiningName] = []
        boundaries: list[int] = []
        frames: list[tuple[ada.DefiningName | None, Iterator[ada.DefiningName]]] = [(None, iter([subprogram]))]
        while frames:
            caller, callees = frames[-1]
            if (callee := next(callees, None)) is None:
                frames.pop()
                if caller is not None and boundaries[-1] == indexes[caller]:
                    start = boundaries.pop()
                    is_cycle = len(stack) - start > 1 or caller in self.get_callees(caller)
                    self._recursion_flags.update(dict.fromkeys(stack[start:], is_cycle))
                    del stack[start:]
            elif callee in self._recursion_flags:
                continue
            elif callee in indexes:
                while boundaries[-1] > indexes[callee]:
                    boundaries.pop()
            else:
                indexes[callee] = len(stack)
                boundaries.append(len(stack))
                stack.append(callee)
                frames.append((callee, iter(self.get_callees(callee))))
        return self._recursion_flags[subprogram]


def get_vertex(subprogram: ada.DefiningName) -> ada.DefiningName:
    """Return the name that stands for `subprogram`: for an instantiation, the generic's name in that instance."""
    if isinstance(decl := _get_decl(subprogram), ada.GenericSubpInstantiation):
        return decl.p_designated_generic_decl.p_defining_name or subprogram
    return subprogram


def _find_checked_body(decl: ada.BasicDecl, units: set[AnalysisUnit]) -> ada.BasicDecl | None:
    """Return the body of `decl`; None also if it is in the run-time library and not among `units`, so is not loaded."""
    unit = decl.unit
    if unit not in units and unit.context.unit_provider.runtime.contains_file(unit.filename):
        return None
    return find_subprogram_body(decl) if may_have_body(unwrap(decl)) else None


def _get_decl(name: ada.DefiningName) -> ada.BasicDecl:
    return cast("ada.BasicDecl", wrap(find_enclosing_decl(unwrap(name)), get_rebindings(name)))


@final
class BodyIndex:
    """Which subprograms have a body in `units`, found on demand."""

    def __init__(self, units: list[AnalysisUnit]) -> None:
        self._units = set(units)
        self._availability: dict[ada.DefiningName, bool] = {}

    def collect_unavailable_calls(self, root: Node, tables: SemanticTables) -> list[tuple[Node, Entity]]:
        """Return the statically bound calls under `root`, as in `collect_direct_calls`, of the other subprograms."""
        return [
            (name, callee)
            for name, callee in collect_direct_calls(root, tables)
            if not self._is_available(get_defining_name(callee)) and not is_dispatching_call(name, tables)
        ]

    def _is_available(self, subprogram: ada.DefiningName) -> bool:
        if subprogram not in self._availability:
            decl = _get_decl(subprogram)
            body = _find_checked_body(decl, self._units)
            if isinstance(body, ada.SubpRenamingDecl):
                decl = _get_decl(resolve_renamings(body.f_renames.f_renamed_object) or subprogram)
                body = _find_checked_body(decl, self._units)
            needs_no_body = isinstance(decl, (ada.FormalSubpDecl, ada.EntryDecl, ada.EnumLiteralDecl))
            self._availability[subprogram] = needs_no_body or (body is not None and body.unit in self._units)
        return self._availability[subprogram]
