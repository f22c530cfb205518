"""The analysis of a change's result before it is applied."""

from adalyze.analysis.context import AnalysisContext
from adalyze.lexer.positions import Sloc
from adalyze.rewriting.change import Change
from adalyze.rewriting.verification.verifier import Verifier
from adalyze.syntax.wrapping import get_tree


class ChangePreview:
    """The sources of `context` as `change` would leave them. `context` and its nodes are not modified."""

    def __init__(self, context: AnalysisContext, change: Change) -> None:
        verifier = Verifier(context, change.file_changes)
        self._node_map = verifier.node_map
        #: A separate context with the new texts.
        self.context: AnalysisContext = verifier.overlay

    def map_to_original(self, filename: str, sloc: Sloc) -> Sloc:
        """Return the start in the original text of the token at `sloc`. That of an inserted token is its edit's."""
        new_tree = get_tree(self.context.get_from_file(filename))
        token = new_tree.tokens.count_tokens_before(new_tree.tokens.get_offset(sloc.line, sloc.column))
        offset = self._node_map.get_old_offset(new_tree, min(token, new_tree.tokens.token_count - 1))
        return Sloc(*self._node_map.get_old_tree(new_tree).tokens.get_line_column(offset))
