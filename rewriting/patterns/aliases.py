"""The identifiers by which code can name an entity: its own, and those of its renamings and instances."""

from typing import Final, final

from adalyze.analysis.queries.context_clauses import get_withed_names
from adalyze.analysis.queries.entry import get_node_program
from adalyze.analysis.queries.generics import get_generic_name
from adalyze.analysis.queries.model import get_compilation_units, get_dotted_symbol, get_unit_name
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.syntax import node_classes
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, get_root
from adalyze.syntax.tree import Tree

_ALIASING_KINDS: Final = node_classes.RENAMING_CLAUSE | KindSet(NodeKind.GENERIC_SUBP_INSTANTIATION)


@final
class AliasTable:
    """A superset of the aliases that are visible in the searched trees, found without name resolution."""

    def __init__(self) -> None:
        self._aliases: dict[str, set[str]] = {}
        self._scanned_trees: set[Tree] = set()
        self._requested_units: set[tuple[str, bool]] = set()

    def collect_symbols(self, tree: Tree, symbol: str) -> list[str]:
        """Return the symbols of the names in `tree` that can denote a view of an entity named `symbol`."""
        worklist = [tree]
        while worklist:
            next_tree = worklist.pop()
            if next_tree not in self._scanned_trees:
                self._scan_tree(next_tree)
                for unit in get_compilation_units(next_tree):
                    worklist.extend(self._load_dependencies(unit))
        symbols = [symbol]
        index = 0
        while index < len(symbols):
            symbols.extend([alias for alias in self._aliases.get(symbols[index], set()) if alias not in symbols])
            index += 1
        return symbols

    def _scan_tree(self, tree: Tree) -> None:
        self._scanned_trees.add(tree)
        for node in get_root(tree).find_descendants(_ALIASING_KINDS):
            is_instance = node.kind == NodeKind.GENERIC_SUBP_INSTANTIATION
            origin = get_generic_name(node) if is_instance else node.f_renamed_object
            for name in get_defining_names(node if is_instance else node.parent):
                self._aliases.setdefault(origin.symbol, set()).add(name.symbol)

    def _load_dependencies(self, unit: Node) -> list[Tree]:
        """Return the trees of the specifications that `unit` depends on directly, and of a subunit's parent bodies."""
        requests = [(get_dotted_symbol(name), False) for name in get_withed_names(unit)]
        requests.append((get_unit_name(unit), False))
        if unit.f_body.kind == NodeKind.SUBUNIT:
            requests.append((get_dotted_symbol(unit.f_body.f_name), True))
        trees: list[Tree] = []
        while requests:
            name, is_body = requests.pop()
            if name and (name, is_body) not in self._requested_units:
                self._requested_units.add((name, is_body))
                requests.append((name.rpartition(".")[0], False))
                dependency = get_node_program(unit).load_unit(name, is_body, None, False)
                if dependency.is_present:
                    trees.append(dependency.tree)
        return trees
