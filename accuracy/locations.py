"""The locations at which the refactorings that extract, inline, move, delete and sort are applied."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

import adalyze
from adalyze.refactoring.assists.inline import is_inlinable
from adalyze.refactoring.cleanup.declarations import get_item, is_declarative_item, is_movable_item

_NON_USING_KINDS = ("completion", "end_label", "mention")


class SeededRefactoring(NamedTuple):
    collect_locations: Callable[[adalyze.AnalysisUnit], list[Any]]
    #: Takes one of the locations. It returns None if that proves unsuitable, and raises RefactoringError for a refusal.
    apply: Callable[[Any, random.Random], adalyze.Change | None]


def _collect_statements(unit: adalyze.AnalysisUnit) -> list[adalyze.Stmt]:
    return [node for node in unit.root.findall(adalyze.Stmt) if isinstance(node.parent, adalyze.StmtList)]


def _collect_expressions(unit: adalyze.AnalysisUnit) -> list[adalyze.Expr]:
    """Return each operand, argument, condition and assigned value in a statement, other than a single token."""
    parents = (adalyze.BinOp, adalyze.ParamAssoc, adalyze.AssignStmt, adalyze.IfStmt, adalyze.ReturnStmt)
    return [
        child
        for parent in unit.root.findall(parents)
        if any(isinstance(node, adalyze.Stmt) for node in parent.parent_chain)
        for child in parent.children
        if isinstance(child, adalyze.Expr) and not isinstance(child, adalyze.SingleTokNode)
    ]


def _select_names(predicate: Callable[[adalyze.AdaNode], bool]) -> Callable[[adalyze.AnalysisUnit], list[Any]]:
    return lambda unit: [name for name in unit.root.findall(adalyze.DefiningName) if predicate(get_item(name))]


def _create_name(generator: random.Random) -> str:
    return f"Part_{generator.randrange(10000)}"


def _extract_procedure(first: adalyze.Stmt, generator: random.Random) -> adalyze.Change:
    selection = list(first.parent)[first.child_index :][: generator.randint(1, 4)]
    return adalyze.extract_subprogram(selection, _create_name(generator))


def _is_used(name: adalyze.DefiningName) -> bool:
    definition = name.unit.context.binding_graph.definition_at(name)
    return definition is None or any(use.kind not in _NON_USING_KINDS for use in definition.declaration.references())


def _move_declaration(name: adalyze.DefiningName, generator: random.Random) -> adalyze.Change | None:
    """Move `name` to a random library package of the project."""
    roots = (unit.root for unit in name.unit.context.project_units() if unit is not name.unit)
    packages = [
        root.p_decl
        for root in roots
        if isinstance(root, adalyze.CompilationUnit) and isinstance(root.p_decl, adalyze.PackageDecl)
    ]
    return adalyze.move_declaration(name, generator.choice(packages).f_package_name.text) if packages else None


SEEDED_REFACTORINGS = {
    "extract-procedure": SeededRefactoring(_collect_statements, _extract_procedure),
    "extract-function": SeededRefactoring(
        _collect_expressions, lambda node, generator: adalyze.extract_subprogram(node, _create_name(generator))
    ),
    "extract-variable": SeededRefactoring(
        _collect_expressions, lambda node, generator: adalyze.extract_variable(node, _create_name(generator))
    ),
    "inline": SeededRefactoring(
        _select_names(is_inlinable), lambda name, _: adalyze.inline(name) if _is_used(name) else None
    ),
    "move": SeededRefactoring(_select_names(is_movable_item), _move_declaration),
    "safe-delete": SeededRefactoring(
        _select_names(is_declarative_item), lambda name, _: None if _is_used(name) else adalyze.safe_delete(name)
    ),
    "dead-code": SeededRefactoring(lambda unit: [unit], lambda unit, _: adalyze.remove_dead_code(unit)),
    "sort-with": SeededRefactoring(lambda unit: [unit], lambda unit, _: adalyze.sort_with_clauses(unit)),
}
