"""The files whose results an edit may change.

A result depends on the declarations that its file names, on those that they name, and so on. So a file is affected if
it names a changed declaration, or one that is affected in that way. Names are compared by symbol, without resolution:
this also covers a declaration that was added, and can only overestimate.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable
from typing import Final, final

from adalyze.analysis.queries.incremental.summaries import BOX_DEFAULT_SYMBOL, Segment, find_mentioning_tokens
from adalyze.lexer.tokens import count_below
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, get_node
from adalyze.syntax.tree import Tree

# SequenceMatcher takes quadratic time. If more segments lie between two changes, all count as changed.
_MAX_COMPARED_SEGMENTS: Final = 3000


@final
class Difference:
    """How the segments of a file differ before and after an edit."""

    def __init__(self, old_segments: list[Segment], new_segments: list[Segment]) -> None:
        self._old_segments = old_segments
        self._new_segments = new_segments
        self._old_starts = [segment.first_token for segment in old_segments]
        self._matches = _match_digests([old.digest for old in old_segments], [new.digest for new in new_segments])
        matched_indexes = set(self._matches.values())
        changed = [segment for index, segment in enumerate(old_segments) if index not in self._matches]
        changed += [segment for index, segment in enumerate(new_segments) if index not in matched_indexes]
        #: Whether any dependent may be affected, whatever it names.
        self.is_opaque = any(not segment.declared_symbols for segment in changed)
        self.has_same_tokens = not changed
        self.symbols = {name for segment in changed for name in segment.declared_symbols + segment.implied_symbols}
        for old_index, new_index in self._matches.items():
            old_symbols, new_symbols = old_segments[old_index].implied_symbols, new_segments[new_index].implied_symbols
            if old_symbols != new_symbols:  # As for a pragma that now follows another declaration.
                self.symbols.update(old_symbols, new_symbols)

    def map_defining_name(self, old_token: int, new_tree: Tree) -> Node:
        """Return the defining name of `new_tree` that ended at `old_token`, or NULL_NODE if its segment changed."""
        old_index = bisect_right(self._old_starts, old_token) - 1
        new_index = self._matches.get(old_index)
        if new_index is None:
            return NULL_NODE
        token = old_token - self._old_starts[old_index] + self._new_segments[new_index].first_token
        node = get_node(new_tree, count_below(new_tree.lasts, token))
        while node.is_present and node.kind != NodeKind.DEFINING_NAME:
            node = node.parent
        return node


def _match_digests(old: list[str], new: list[str]) -> dict[int, int]:
    """Match indexes of `old` with those of equal digests in `new`, in order: moving a declaration changes it."""
    limit = min(len(old), len(new))
    start = 0
    while start < limit and old[start] == new[start]:
        start += 1
    tail = 0
    while tail < limit - start and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    matches = {index: index for index in range(start)}
    for index in range(1, tail + 1):
        matches[len(old) - index] = len(new) - index
    old_middle, new_middle = old[start : len(old) - tail], new[start : len(new) - tail]
    if old_middle and new_middle and max(len(old_middle), len(new_middle)) <= _MAX_COMPARED_SEGMENTS:
        from difflib import SequenceMatcher  # Slow to import, and rarely needed.

        for block in SequenceMatcher(None, old_middle, new_middle, autojunk=False).get_matching_blocks():
            for index in range(block.size):
                matches[start + block.a + index] = start + block.b + index
    return matches


def find_affected_files[File: Hashable](
    edited_file: File,
    difference: Difference,
    *,
    collect_dependents: Callable[[list[File]], Iterable[File]],
    get_tree: Callable[[File], Tree],
    get_segments: Callable[[File], list[Segment]],
    get_box_symbols: Callable[[], set[str]],
) -> set[File]:
    """Return the files that `difference` in `edited_file` may affect. It includes that file if its tokens changed.

    `collect_dependents` gives files with all that depend on them, directly or not. `get_box_symbols` gives the formal
    subprograms with an `is <>` default, in all files.
    """
    if difference.has_same_tokens:
        return set()
    dependents = list(collect_dependents([edited_file]))
    if difference.is_opaque or len(dependents) == 1:
        return set(dependents)
    affected = {edited_file}
    exhausted: set[File] = set()  # Every dependent of these is affected.
    box_symbols = get_box_symbols()
    known_symbols: set[str] = set()
    symbols = set(difference.symbols)
    while symbols:
        if not symbols.isdisjoint(box_symbols) and BOX_DEFAULT_SYMBOL not in known_symbols:
            symbols.add(BOX_DEFAULT_SYMBOL)
        known_symbols |= symbols
        next_symbols: set[str] = set()
        for file in dependents:
            tokens = [] if file in exhausted else find_mentioning_tokens(get_tree(file), symbols)
            if not tokens:
                continue
            affected.add(file)
            for segment in get_segments(file):
                if bisect_left(tokens, segment.first_token) < bisect_right(tokens, segment.last_token):
                    if not segment.declared_symbols:
                        exhausted.update(collect_dependents([file]))
                        break
                    next_symbols.update(segment.declared_symbols)
        symbols = next_symbols - known_symbols
    return affected | exhausted
