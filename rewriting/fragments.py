"""Ada text that the user supplies to a refactoring."""

from adalyze.analysis.context import AnalysisContext
from adalyze.rewriting.patterns.metavariables import PatternSource
from adalyze.rewriting.patterns.qualification import collect_library_symbols, qualify_symbols, select_hidden_symbols
from adalyze.rewriting.required_units import find_named_units, select_required_units
from adalyze.rewriting.rewrite import Rewrite
from adalyze.syntax import node_classes
from adalyze.syntax.ada_node import AdaNode
from adalyze.syntax.wrapping import get_tree, unwrap


class CodeFragment:
    """User-supplied Ada `text`, parsed with the grammar `rule`. Raises PatternError, with `role` as the filename."""

    def __init__(self, context: AnalysisContext, role: str, text: str, rule: str) -> None:
        unit = AnalysisContext().get_from_buffer(role, text, rule=f"{rule}_rule")
        if unit.root is None or unit.diagnostics:
            start, _, message = [*get_tree(unit).diagnostics, (0, 0, f"the {role} has no code")][0]
            raise PatternSource(role, text).create_error(start, message)
        self.root = unit.root
        names = [unwrap(self.root), *unwrap(self.root).find_descendants(node_classes.BASE_ID)]
        self._required_units = find_named_units(context, names)
        self._library_symbols = collect_library_symbols(context, [name for name in names if name.is_base_id], "")

    def format_text(self, node: AdaNode) -> str:
        """Return the text to insert at `node`. A library unit that is hidden there is prefixed with `Standard.`."""
        return qualify_symbols(self.root.text, self._select_hidden_units(node))

    def add_with_clauses(self, rewrite: Rewrite, node: AdaNode) -> None:
        for name in select_required_units(node, self._required_units, self._select_hidden_units(node)):
            rewrite.add_with_clause(node, name)

    def _select_hidden_units(self, node: AdaNode) -> frozenset[str]:
        return select_hidden_symbols(self._library_symbols, unwrap(node))
