"""Cyclic type derivations (RM 3.4) and cyclic dependencies between library units (RM 10.1.1(26))."""

from adalyze.analysis.queries.diagnostics import DiagnosticCode
from adalyze.analysis.queries.model import (
    NULL_SCOPE,
    Program,
    SemanticTables,
    Type,
    get_dotted_symbol,
    get_unit_item,
    get_unit_name,
    is_body_unit,
)
from adalyze.analysis.queries.resolution import quote_node
from adalyze.analysis.queries.types import get_all_views, get_base_type, get_parent_types, get_specific_type
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.checks.checker import Checker
from adalyze.syntax import fields
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node


def check_derivation_cycle(checker: Checker, decl: Node) -> None:
    """Report `decl` if it closes a derivation cycle. Only the completion of a partial view can do so."""
    declared_type = checker.find_declared_entity(decl)
    if not isinstance(declared_type, Type) or get_base_type(declared_type) is declared_type:
        return
    visited_types = [declared_type]
    for current_type in visited_types:
        for parent in get_parent_types(current_type):
            base = get_specific_type(parent)
            if base is get_base_type(declared_type):
                if not checker.rejected_entities.isdisjoint(visited_types):
                    return
                checker.rejected_entities.add(declared_type)
                chain = ", ".join([ancestor.name.text for ancestor in visited_types[1:]])
                message = f"{quote_node(declared_type.name)} derives from itself{' through ' if chain else ''}{chain}"
                checker.report_diagnostic(declared_type.name, DiagnosticCode.CYCLE, message)
                return
            for view in [] if base.scope is NULL_SCOPE else get_all_views(base):
                is_earlier = view.decl.tree is not decl.tree or view.decl.first < decl.first
                if is_earlier and view not in visited_types and get_parent_types(view):
                    visited_types.append(view)


def collect_dependency_names(unit: Node) -> list[Node]:
    """Return the names of the units that must be compiled before `unit`."""
    withed_names = [
        name
        for clause in unit.f_prelude.children
        if clause.kind == NodeKind.WITH_CLAUSE and clause.f_has_limited.kind != NodeKind.LIMITED_PRESENT
        for name in clause.f_packages.children
    ]
    return withed_names + [
        defining_name.f_name.f_prefix
        for defining_name in get_defining_names(get_unit_item(unit))
        if defining_name.f_name.get_field(fields.PREFIX).is_present
    ]


def load_declaration_unit(program: Program, name: str, dependent: SemanticTables | None = None) -> Node:
    spec = program.load_unit(name, False, dependent, False)
    return spec if spec.is_present else program.load_unit(name, True, dependent, False)


def _has_acyclic_dependencies(program: Program, unit: Node) -> bool:
    """Search depth first, and remember each file whose dependencies have no cycle, so that none is searched twice."""
    open_units = {unit}
    finished_units: set[Node] = set()
    stack = [(unit, collect_dependency_names(unit))]
    while stack:
        current_unit, names = stack[-1]
        tables = program.get_tables(current_unit.tree)
        if not names:
            stack.pop()
            open_units.remove(current_unit)
            finished_units.add(current_unit)
            tables.has_acyclic_dependencies = not current_unit.parent.is_present
            continue
        symbol = get_dotted_symbol(names.pop())
        if not is_predefined_unit(symbol):
            successor = load_declaration_unit(program, symbol, tables)
            if successor in open_units:
                return False
            if (
                successor.is_present
                and successor not in finished_units
                and not program.get_tables(successor.tree).has_acyclic_dependencies
            ):
                open_units.add(successor)
                stack.append((successor, collect_dependency_names(successor)))
    return True


def check_dependency_cycle(checker: Checker, unit: Node) -> None:
    """Report a dependency cycle through `unit`. Every unit of a cycle gives its diagnostic the same cause."""
    program = checker.tables.program
    current_unit_name = get_unit_name(unit)
    if (
        not current_unit_name
        or unit.f_body.kind == NodeKind.SUBUNIT
        or (is_body_unit(unit) and load_declaration_unit(program, current_unit_name, checker.tables) != unit)
    ):
        return
    is_predefined = is_predefined_unit(current_unit_name)
    if not is_predefined and _has_acyclic_dependencies(program, unit):
        return
    worklist = collect_dependency_names(unit)
    predecessors: dict[Node, Node] = {}
    visited_symbols: set[str] = set()
    for name in worklist:
        symbol = get_dotted_symbol(name)
        if symbol == current_unit_name:
            path = [name]
            while path[-1] in predecessors:
                path.append(predecessors[path[-1]])
            _report_cycle(checker, path[::-1])
            return
        if symbol not in visited_symbols and (is_predefined or not is_predefined_unit(symbol)):
            visited_symbols.add(symbol)
            for successor in collect_dependency_names(load_declaration_unit(program, symbol)):
                predecessors[successor] = name
                worklist.append(successor)


def is_predefined_unit(name: str) -> bool:
    return name.partition(".")[0] in ("ada", "system", "interfaces", "gnat")


def _report_cycle(checker: Checker, path: list[Node]) -> None:
    names = [get_dotted_symbol(name) for name in path]
    start_index = names.index(min(names))
    cycle_text = " -> ".join(["".join(name.text.split()) for name in path[start_index:] + path[: start_index + 1]])
    diagnostic = checker.report_diagnostic(path[0], DiagnosticCode.CYCLE, f"units depend on each other: {cycle_text}")
    diagnostic.cause = (DiagnosticCode.CYCLE, *names[start_index:], *names[:start_index])
    diagnostic.notes.extend([(name, "the cycle goes on here") for name in path[1:]])
