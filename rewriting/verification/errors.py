"""Verifies that a change adds no error."""

from collections import Counter
from collections.abc import Iterator

from adalyze.rewriting.legality import LegalityError, find_errors
from adalyze.rewriting.verification.node_map import NodeMap
from adalyze.rewriting.verification.violations import Violation
from adalyze.syntax.tree import Tree


def iter_new_errors(node_map: NodeMap, new_tree: Tree) -> Iterator[Violation]:
    """Yield the errors of `new_tree` for which the original text has no error of the same rule at that location."""
    new_errors = find_errors(new_tree.unit)
    if not new_errors:
        return
    old_tree, edited = node_map.get_old_tree(new_tree), node_map.find_edited_tree(new_tree)
    # All the tokens of an edit count as one location.
    edit_starts = {
        token: edit.old_first
        for edit in (edited.edits if edited else ())
        for token in range(edit.old_first, edit.old_stop)
    }

    def get_error_key(error: LegalityError, old_token: int) -> tuple[str, int]:
        return error.rule, edit_starts.get(old_token, old_token)

    old_counts = Counter(get_error_key(error, _get_token(old_tree, error)) for error in find_errors(old_tree.unit))
    for error in new_errors:
        offset = node_map.get_old_offset(new_tree, _get_token(new_tree, error))
        key = get_error_key(error, old_tree.tokens.count_tokens_before(offset))
        old_counts[key] -= 1
        if old_counts[key] < 0:
            yield Violation(old_tree, offset, f"the result would have an error: {error.message}")


def _get_token(tree: Tree, error: LegalityError) -> int:
    start, tokens = error.sloc_range.start, tree.tokens
    offset = tokens.get_offset(start.line, start.column) if error.sloc_range else 0
    return min(tokens.count_tokens_before(offset), tokens.token_count - 1)
