"""The comments that describe a declaration, statement or clause, and so move or are deleted with it."""

import re

from adalyze.rewriting import lists
from adalyze.rewriting.layout import Layout, get_extent
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.node import Node

_COMMENT_BOX = re.compile(r"[ \t]*-{4,}[ \t]*\r?\n[ \t]*--\s+(\S+)\s+--[ \t]*\r?\n[ \t]*-{4,}\s*")


def get_commented_extent(first: Node, last: Node) -> tuple[int, int]:
    """Return the extent of the list items from `first` to `last` with their comments, if they fill their lines.

    A comment above is excluded if another item directly follows, because it may describe that item too. Comments
    below count if a blank line follows them.
    """
    layout = Layout(first.tree.tokens)
    start, end = get_extent(first)[0], get_extent(last)[1]
    line_end = layout.find_end_of_line(end)
    if line_end is None or not layout.is_first_on_line(start) or lists.get_separator(first.parent) != "":
        return start, end
    comments_end = layout.get_trailing_comments_end(line_end) if last.is_basic_decl else line_end
    next_line = layout.get_next_line_start(line_end)
    is_followed = last.last < last.parent.last and layout.tokens.starts[last.last + 1] < layout.get_next_line_start(
        next_line
    )
    is_in_group = is_followed or (
        comments_end > line_end and first.first > first.parent.first and _follows_code(layout, start)
    )
    line = layout.get_line_start(start) if is_in_group else layout.get_leading_comments_start(start)
    start = layout.skip_whitespace_forward(find_box_start(layout, first, line))
    return start, layout.skip_whitespace_backward(comments_end)


def _follows_code(layout: Layout, offset: int) -> bool:
    """Return whether no blank line precedes the comments above the line of `offset`."""
    line = layout.get_leading_comments_start(offset)
    return line > 0 and not layout.is_blank_line(line - 1)


def find_box_start(layout: Layout, item: Node, line: int) -> int:
    """Return the start of the boxed comment with the name of `item` that precedes a blank line above `line`."""
    start = line
    for _ in range(4):
        start = layout.get_line_start(max(0, start - 1))
    box = _COMMENT_BOX.fullmatch(layout.text, start, line)
    return start if box and box[1].lower() in (name.text.lower() for name in get_declared_names(item)) else line
