"""Runs the layout passes on an edited file, and merges their results into its edits."""

from collections.abc import Iterator

from adalyze.rewriting.formatting.alignment import realign_comments, realign_markers
from adalyze.rewriting.formatting.gaps import GapTable, get_source_gap
from adalyze.rewriting.formatting.list_comments import relocate_list_comments
from adalyze.rewriting.formatting.wrapping import LineWrapper
from adalyze.rewriting.layout import LINE_END
from adalyze.rewriting.text_edits import TextEdit, compose_edits
from adalyze.rewriting.token_map import map_tokens
from adalyze.syntax.tree import Tree


def format_edits(old_tree: Tree, new_tree: Tree, edits: list[TextEdit], max_line_length: int | None) -> list[TextEdit]:
    """Return `edits`, which turn `old_tree` into `new_tree`, with those that restore the layout around them."""
    gaps = GapTable(old_tree, new_tree, *map_tokens(old_tree, new_tree, edits))
    relocate_list_comments(gaps)
    realign_markers(gaps)
    LineWrapper(gaps, None).wrap_changed_lines()
    realign_comments(gaps)
    if max_line_length is not None:
        LineWrapper(gaps, max_line_length).wrap_changed_lines()
    return compose_edits(edits, new_tree.tokens.text, list(_iter_gap_edits(gaps)))


def _iter_gap_edits(gaps: GapTable) -> Iterator[TextEdit]:
    for token, new_gap in sorted(gaps.changed_gaps.items()):
        old_gap, end = get_source_gap(gaps.tokens, token), int(gaps.tokens.starts[token])
        if new_gap != old_gap:
            # Of the common prefix, only entire lines are left out, so that no edit splits a CR LF.
            prefix_length = max(
                (match.end() for match in LINE_END.finditer(old_gap) if new_gap.startswith(old_gap[: match.end()])),
                default=0,
            )
            yield TextEdit(end - len(old_gap) + prefix_length, end, new_gap[prefix_length:])
