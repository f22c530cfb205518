"""The code actions that sort, delete and move, as the arguments of `RefactoringAction`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import adalyze
lazy from adalyze.refactoring.cleanup.declarations import get_item, is_declarative_item, is_movable_item
lazy from adalyze.refactoring.fixes.common import find_declaration

if TYPE_CHECKING:
    from adalyze.tools.lsp.refactoring_actions import Selection


def _find_context_clause_unit(selection: Selection) -> adalyze.AnalysisUnit | None:
    return selection.unit if any(isinstance(node, adalyze.WithClause) for node in selection.enclosing_nodes) else None


def _find_defining_name(selection: Selection) -> adalyze.DefiningName | None:
    return next((node for node in selection.enclosing_nodes if isinstance(node, adalyze.DefiningName)), None)


def _find_deletable_name(selection: Selection) -> adalyze.DefiningName | None:
    name = _find_defining_name(selection)
    return name if name and is_declarative_item(get_item(name)) else None


def _find_named_unit(selection: Selection) -> adalyze.AnalysisUnit | None:
    name = _find_defining_name(selection)
    return selection.unit if name and name.p_basic_decl.p_is_compilation_unit_root else None


def _find_move_arguments(selection: Selection) -> tuple[adalyze.Name, str] | None:
    """The protocol cannot prompt for a target, so it is the package that uses the name at the cursor."""
    name = next(iter(selection.enclosing_nodes), None)
    unit = name.p_enclosing_compilation_unit if name else None
    package = unit.p_decl if unit else None
    if not isinstance(name, adalyze.Identifier) or not isinstance(package, adalyze.PackageDecl | adalyze.PackageBody):
        return None
    declaration = find_declaration(name)
    if declaration is None or not is_movable_item(item := get_item(declaration)):
        return None
    is_local = item.parent_chain[3] == package.p_canonical_part()
    is_predefined = item.unit.context.unit_provider.runtime.contains_file(item.unit.filename)
    return (
        None
        if is_local or is_predefined or item.unit == name.p_standard_unit
        else (name, package.p_fully_qualified_name)
    )


CLEANUP_ACTIONS: list[tuple[str, str, Callable[[Selection], Any], Callable[[Any], adalyze.Change]]] = [
    (
        "Sort with clauses",
        "refactor.rewrite.sortWith",
        _find_context_clause_unit,
        lambda unit: adalyze.sort_with_clauses(unit),
    ),
    ("Safe delete", "refactor.rewrite.safeDelete", _find_deletable_name, lambda name: adalyze.safe_delete(name)),
    ("Remove dead code", "refactor.rewrite.deadCode", _find_named_unit, lambda unit: adalyze.remove_dead_code(unit)),
    (
        "Move declaration to this package",
        "refactor.move",
        _find_move_arguments,
        lambda arguments: adalyze.move_declaration(*arguments),
    ),
]
