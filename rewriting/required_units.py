"""The with clauses that inserted code requires."""

from collections.abc import Collection, Iterable

from adalyze.analysis.context import AnalysisContext, get_unit_table
from adalyze.analysis.queries.entry import get_tree_tables
from adalyze.analysis.queries.types import is_declared_in_standard
from adalyze.analysis.queries.visibility import get_library_unit_name, get_lookup_context, lookup_direct_name
from adalyze.providers.base import AnalysisUnitKind, is_unit_name
from adalyze.rewriting.errors import RefactoringError, create_reason
from adalyze.rewriting.patterns.matching import is_selector
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import unwrap


def find_named_units(context: AnalysisContext, names: Iterable[Node]) -> dict[str, nodes.CompilationUnit]:
    """For each identifier of `names` that starts a name, find the library unit that is the name's longest prefix."""
    units_by_name = {}
    for name in (name for name in names if name.kind == NodeKind.IDENTIFIER and not is_selector(name)):
        longest_match = None
        while unit := _find_library_unit(context, spelling := "".join(name.text.split())):
            longest_match = spelling, unit
            if name.parent.kind != NodeKind.DOTTED_NAME:
                break
            name = name.parent
        if longest_match:
            units_by_name[longest_match[0]] = longest_match[1]
    return units_by_name


def _find_library_unit(context: AnalysisContext, name: str) -> nodes.CompilationUnit | None:
    for kind in AnalysisUnitKind if is_unit_name(name) and name.lower() != "standard" else ():
        file = get_unit_table(context).locate_unit(name.lower(), kind)
        root = context.get_from_file(file).root if file else None
        for unit in [root, *root.findall(nodes.CompilationUnit)] if root else []:
            if isinstance(unit, nodes.CompilationUnit) and isinstance(unit.f_body, nodes.LibraryItem):
                if unit.p_syntactic_fully_qualified_name == name.lower().split("."):
                    return unit
    return None


def is_library_name_hidden(symbol: str, node: Node) -> bool:
    """Return whether `symbol` denotes at `node` an entity other than a root library unit or one of Standard."""
    visible = lookup_direct_name(get_lookup_context(node, get_tree_tables(node)), symbol)
    return any(get_library_unit_name(entity) != symbol and not is_declared_in_standard(entity) for entity in visible)


def select_required_units(
    node: AdaNode, units: dict[str, nodes.CompilationUnit], qualified_symbols: Collection[str] = ()
) -> list[str]:
    """Return the names of the `units` that text inserted at `node` denotes.

    `qualified_symbols` has the root units that the text prefixes with `Standard.`. Raises RefactoringError if a
    preelaborated unit would depend on one that is not (RM 10.2.1(11)).
    """
    client_unit = node.p_enclosing_compilation_unit
    names = []
    for name, unit in units.items() if client_unit else ():
        symbol = name.partition(".")[0].lower()
        if symbol in qualified_symbols or not is_library_name_hidden(symbol, unwrap(node)):
            if client_unit and client_unit.p_is_preelaborable() and not unit.p_is_preelaborable():
                raise RefactoringError(
                    [create_reason(node, f"this unit is preelaborated, so it cannot depend on {name}")]
                )
            names.append(name)
    return names
