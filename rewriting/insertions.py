"""The offset and the separator of text that is inserted next to a node."""

from adalyze.lexer.token_kinds import TokenKind
from adalyze.rewriting import lists
from adalyze.rewriting.item_comments import find_box_start
from adalyze.rewriting.layout import Layout, get_extent
from adalyze.rewriting.splices import Splice
from adalyze.rewriting.templates import Template
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node

BEFORE, AFTER = 1, -1


def get_anchor(node: Node, side: int) -> Node:
    """Return the list item next to which text on `side` of `node` is inserted, or `node` if there is no such item."""
    if node.is_declarative_part:
        node = node.f_decls
    elif node.kind == NodeKind.HANDLED_STMTS and (side == BEFORE or not node.f_exceptions.children):
        node = node.f_stmts
    if lists.is_list(node):
        return node.children[0 if side == BEFORE else -1] if node.children else node
    item = lists.find_list_item(node)
    return item if item.is_present else node


def create_insertion(
    layout: Layout, anchor: Node, side: int, template: Template, preserve_line_layout: bool = True
) -> Splice:
    """Return the splice that inserts `template` on `side` of `anchor`.

    If `preserve_line_layout` is false, an item with a separator is inserted directly next to `anchor`, even if the list
    has one item per line.
    """
    start, end = get_extent(anchor)
    if lists.is_list(anchor):
        return _create_empty_list_insertion(layout, anchor, template)
    separator = lists.get_separator(anchor.parent)
    line_ending, indentation = layout.get_line_ending(start), layout.get_indentation(start)
    if _attaches_to_node(template, side, separator):
        separator_text = ""
    elif separator:
        separator_text = lists.format_separator(separator)
        if preserve_line_layout and _has_one_item_per_line(layout, anchor.parent):
            indentation = layout.get_alignment(start)
            separator_text = separator_text.rstrip() + line_ending + indentation
            offset_below = layout.find_end_of_line(layout.tokens.ends[anchor.last + 1])
            if side == AFTER and offset_below is not None and anchor != anchor.parent.children[-1]:
                return Splice(
                    offset_below,
                    offset_below,
                    template,
                    line_ending + indentation,
                    separator_text.rstrip(),
                    indentation,
                    rank=side,
                )
            if side == BEFORE and layout.is_first_on_line(start):
                offset_above = layout.get_leading_comments_start(start)
                return Splice(
                    offset_above,
                    offset_above,
                    template,
                    indentation,
                    separator_text.rstrip() + line_ending,
                    indentation,
                    rank=side,
                )
    elif _is_line_oriented(anchor) and side == BEFORE and layout.is_first_on_line(start):
        offset_above = find_box_start(layout, anchor, layout.get_leading_comments_start(start))
        return Splice(offset_above, offset_above, template, indentation, line_ending, indentation, rank=side)
    elif _is_line_oriented(anchor) and side == AFTER and (offset_below := layout.find_end_of_line(end)) is not None:
        offset_below = layout.get_trailing_comments_end(offset_below)
        return Splice(offset_below, offset_below, template, line_ending + indentation, "", indentation, rank=side)
    else:
        separator_text = " "
    if side == BEFORE:
        return Splice(start, start, template, "", separator_text, indentation, rank=side)
    return Splice(end, end, template, separator_text, "", indentation, rank=side)


def _is_line_oriented(node: Node) -> bool:
    return lists.is_list(node.parent) or node.tree.tokens.kinds[node.last] == TokenKind.SEMICOLON


def _attaches_to_node(template: Template, side: int, separator: str | None) -> bool:
    """Return whether `template` attaches to the node, as `Name => ` and `'Image` do, and is not a new list item."""
    adjacent_piece = template[-1 if side == BEFORE else 0]
    if not isinstance(adjacent_piece, str) or separator == "":
        return False
    if side == BEFORE:
        return adjacent_piece.endswith((" ", "\t", ".", "(", "=>", separator or ","))
    is_attribute = adjacent_piece.startswith("'") and adjacent_piece[2:3] != "'"
    return is_attribute or adjacent_piece.startswith((" ", "\t", "\n", ".", ")", ",", ";"))


def _has_one_item_per_line(layout: Layout, list_node: Node) -> bool:
    return len(list_node.children) > 1 and all(
        layout.is_first_on_line(get_extent(list_node.children[i])[0]) for i in (1, -1)
    )


def _create_empty_list_insertion(layout: Layout, list_node: Node, template: Template) -> Splice:
    offset, _ = get_extent(list_node)
    line_ending = layout.get_line_ending(offset)
    if list_node.last < 0:
        offset_above = layout.get_line_start(offset)
        return Splice(offset_above, offset_above, template, "", line_ending, "", rank=BEFORE)
    offset_below = None if lists.get_separator(list_node) else layout.find_end_of_line(offset)
    if offset_below is None:
        return Splice(offset, offset, template, " ", rank=AFTER)
    # The keyword that closes the list, such as `begin` or `end`, is indented one level less than the items.
    indentation = layout.get_indentation(layout.tokens.starts[list_node.first]) + layout.indentation_step
    return Splice(offset_below, offset_below, template, line_ending + indentation, "", indentation, rank=AFTER)
