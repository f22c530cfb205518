"""The origin of each token of an edited file."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from adalyze.rewriting.text_edits import TextEdit
from adalyze.rewriting.traced_text import TracedText
from adalyze.syntax.tree import Tree

_NON_WHITESPACE = re.compile(r"\S")
# Aligning tokens takes quadratic time, so a larger untraced edit is treated as entirely new text.
_MAX_ALIGNED_TOKEN_PAIRS = 4_000_000


class TokenRun(NamedTuple):
    """`length` consecutive tokens of `new_tree` that are those of `old_tree`."""

    new_tree: Tree
    new_first: int
    old_tree: Tree
    old_first: int
    length: int
    #: False for tokens that no edit touches.
    is_copy: bool


class TokenEdit(NamedTuple):
    """The token ranges that one or more adjacent edits delete and insert. Each stop is exclusive."""

    old_first: int
    old_stop: int
    new_first: int
    new_stop: int


def map_tokens(old_tree: Tree, new_tree: Tree, edits: list[TextEdit]) -> tuple[list[TokenRun], list[TokenEdit]]:
    """Return the runs of `new_tree` in order, and the edits between those that are not copies."""
    old_tokens, new_tokens = old_tree.tokens, new_tree.tokens
    runs: list[TokenRun] = []
    token_edits: list[TokenEdit] = []
    old_position = new_position = shift = 0
    for edit in edits:
        new_start = edit.start + shift
        shift += len(edit.text) - (edit.end - edit.start)
        old_first, old_stop = _find_token_range(old_tree, edit.start, edit.end)
        new_first, new_stop = _find_token_range(new_tree, new_start, new_start + len(edit.text))
        # If an edit splits or joins tokens, the two ranges must still start at corresponding tokens.
        length = max(0, min(old_first - old_position, new_first - new_position))
        if length:
            runs.append(TokenRun(new_tree, new_position, old_tree, old_position, length, False))
        token_edit = TokenEdit(
            old_position + length, max(old_stop, old_position), new_position + length, max(new_stop, new_position)
        )
        if isinstance(edit.text, TracedText):
            runs += _iter_copied_runs(new_tree, new_start, edit.text)
        else:
            runs += _iter_aligned_runs(old_tree, new_tree, token_edit)
        if token_edits and not length:
            previous_edit = token_edits.pop()
            token_edit = token_edit._replace(old_first=previous_edit.old_first, new_first=previous_edit.new_first)
        token_edits.append(token_edit)
        old_position, new_position = token_edit.old_stop, token_edit.new_stop
    length = min(old_tokens.token_count - old_position, new_tokens.token_count - new_position)
    runs.append(TokenRun(new_tree, new_position, old_tree, old_position, length, False))
    return runs, token_edits


def _find_token_range(tree: Tree, start: int, end: int) -> tuple[int, int]:
    """Return the first index and the stop index of the tokens that overlap the offsets from `start` to `end`."""
    tokens = tree.tokens
    first = tokens.count_tokens_before(start)
    if first and tokens.ends[first - 1] > start:
        first -= 1
    return first, min(tokens.count_tokens_before(end), tokens.token_count - 1)


def _iter_copied_runs(new_tree: Tree, new_start: int, text: TracedText) -> Iterator[TokenRun]:
    has_offsets = bool(text.copies) and not text.isidentifier()
    offsets: Sequence[int] = (
        [match.start() for match in _NON_WHITESPACE.finditer(text)] if has_offsets else range(len(text))
    )
    for rank, old_tree, start, end in text.copies:
        old_first, old_stop = _find_token_range(old_tree, start, end)
        if old_first < old_stop and rank < len(offsets):
            new_first = new_tree.tokens.count_tokens_before(new_start + offsets[rank])
            if new_first + old_stop - old_first < new_tree.tokens.token_count:
                yield TokenRun(new_tree, new_first, old_tree, old_first, old_stop - old_first, True)


def _iter_aligned_runs(old_tree: Tree, new_tree: Tree, edit: TokenEdit) -> Iterator[TokenRun]:
    """Yield the common subsequences of the tokens that `edit` deletes and inserts."""
    if 0 < (edit.old_stop - edit.old_first) * (edit.new_stop - edit.new_first) <= _MAX_ALIGNED_TOKEN_PAIRS:
        old_spellings = [old_tree.tokens.get_spelling(token).lower() for token in range(edit.old_first, edit.old_stop)]
        new_spellings = [new_tree.tokens.get_spelling(token).lower() for token in range(edit.new_first, edit.new_stop)]
        for old_index, new_index, length in SequenceMatcher(None, old_spellings, new_spellings).get_matching_blocks():
            if length:
                yield TokenRun(new_tree, edit.new_first + new_index, old_tree, edit.old_first + old_index, length, True)
