"""Keeps each comment of a parameter, argument or other separated item beside that item."""

from collections import Counter
from typing import NamedTuple

from adalyze.lexer.token_kinds import TokenKind
from adalyze.rewriting import lists
from adalyze.rewriting.formatting.gaps import (
    GapTable,
    find_token_owner,
    get_source_column,
    get_source_gap,
    has_line_break,
    split_trailing_comment,
)
from adalyze.rewriting.layout import LINE_END
from adalyze.rewriting.token_map import TokenEdit
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node


class _ItemComments(NamedTuple):
    leading: tuple[str, ...] = ()
    padding: str = ""
    trailing: str = ""
    trailing_column: int = 0


def relocate_list_comments(gaps: GapTable) -> None:
    """Move or delete the comments of the parenthesized lists whose items the edits insert, remove or reorder."""
    new_lists: dict[Node, None] = {}
    for edit in gaps.edits:
        if edit.old_stop - edit.old_first == 1 == edit.new_stop - edit.new_first and not _is_moved(gaps, edit):
            continue
        for token in range(max(0, edit.new_first - 1), edit.new_stop + 1):
            if gaps.tokens.kinds[token] in (TokenKind.PAR_OPEN, TokenKind.COMMA, TokenKind.SEMICOLON):
                new_lists[_find_list_after(find_token_owner(gaps.tree, token + 1), token + 1)] = None
            elif gaps.tokens.kinds[token] == TokenKind.PAR_CLOSE:
                new_lists[_find_list_before(find_token_owner(gaps.tree, token - 1), token - 1)] = None
    for new_list in new_lists:
        opening_run = gaps.find_run(new_list.first - 1) if new_list.is_present else None
        if opening_run is not None and not opening_run.is_copy:
            old_first = opening_run.old_first + new_list.first - opening_run.new_first
            old_list = _find_list_after(find_token_owner(gaps.old_tree, old_first), old_first)
            if old_list.kind == new_list.kind and old_list.first == old_first:
                _relocate_comments(gaps, old_list, new_list)


def _is_moved(gaps: GapTable, edit: TokenEdit) -> bool:
    return gaps.find_origin(edit.new_first) not in (None, edit.old_first)


def _is_parenthesized_list(node: Node) -> bool:
    kinds = node.tree.tokens.kinds
    return (
        lists.get_separator(node) in (",", ";")
        and kinds[node.first - 1] == TokenKind.PAR_OPEN
        and kinds[node.last + 1] == TokenKind.PAR_CLOSE
    )


def _find_list_after(node: Node, token: int) -> Node:
    """Return the parenthesized list that has an item which contains `node` and starts at `token`."""
    while node.is_present and node.first == token:
        node = node.parent
        if _is_parenthesized_list(node):
            return node
    return NULL_NODE


def _find_list_before(node: Node, token: int) -> Node:
    while node.is_present and node.last == token and not _is_parenthesized_list(node):
        node = node.parent
    return node if node.is_present and node.last == token else NULL_NODE


def _relocate_comments(gaps: GapTable, old_list: Node, new_list: Node) -> None:
    tokens, old_items, new_items = gaps.old_tree.tokens, old_list.children, new_list.children
    # The comment of the last item is before the parenthesis or at the end of its line.
    old_end = old_list.last + 1
    while old_end < tokens.token_count - 1 and not has_line_break(get_source_gap(tokens, old_end)):
        old_end += 1
    new_end = new_list.last + old_end - old_list.last
    old_gaps = [get_source_gap(tokens, token) for token in (*(item.first for item in old_items), old_end)]
    fills_line = len(old_items) == 1 and has_line_break(get_source_gap(tokens, old_list.first - 1))
    is_multiline = any(map(has_line_break, old_gaps[:-1])) or (fills_line and old_list.kind == NodeKind.PARAM_SPEC_LIST)
    has_same_line_end = old_end == old_list.last + 1 or gaps.find_origin(new_end - 1) == old_end - 1
    if not (is_multiline and has_same_line_end and any("--" in gap for gap in old_gaps)):
        return
    origins = _match_items(gaps, old_list, new_items)
    if origins == list(range(len(old_items))) or any(get_source_gap(tokens, item.last + 1) for item in old_items[:-1]):
        return
    comments = _collect_comments(old_list, old_gaps, old_end)
    is_pure_removal = None not in origins
    if comments is None or not (is_pure_removal or set(origins) >= set(range(len(old_items)))):
        return
    if any(
        comment.trailing and index and index not in origins and not has_line_break(old_gaps[index])
        for index, comment in enumerate(comments)
    ):
        return  # The comment may describe another item on its line.
    gap_tokens = dict.fromkeys([*(token for item in new_items for token in (item.first, item.last + 1)), new_end])
    if _count_comments([gaps[token] for token in gap_tokens]) - _count_comments(old_gaps):
        return  # The edits have written comments of their own.
    new_comments = [_ItemComments() if origin is None else comments[origin] for origin in origins]
    if len(old_items) - 1 not in origins and not any(comment.trailing for comment in comments[:-1]):
        # The only trailing comment may describe the entire construct.
        new_comments[-1] = comments[-1]._replace(leading=new_comments[-1].leading)
    column = gaps.get_column(new_items[0].first)
    indentation = gaps.format_indentation(column, gaps.find_line(new_items[0].first))
    if len(old_items) > 1 and has_line_break(old_gaps[1]):
        indentation = LINE_END.split(old_gaps[1])[-1]
    line_break = gaps.get_line_ending(new_list.first) + indentation
    previous = _ItemComments()
    for index, (item, comment) in enumerate(zip(new_items, new_comments, strict=True)):
        gap = gaps[item.first]
        if "--" in gap or previous.trailing or comment.leading:
            breaks_line = index > 0 or (has_line_break(old_gaps[0]) and not split_trailing_comment(old_gaps[0])[1])
            blank_line = gaps.get_line_ending(item.first) * ("" in map(str.strip, LINE_END.split(gap)[1:-1]))
            start = (previous.padding + previous.trailing + blank_line + line_break) * breaks_line
            gaps[item.first] = start + "".join(line + line_break for line in comment.leading)
            gaps.comment_columns[item.first] = previous.trailing_column
        if item.last + 1 != new_end:
            gaps[item.last + 1] = "" if index < len(new_items) - 1 else get_source_gap(tokens, old_list.last + 1)
        previous = comment
    gaps[new_end] = previous.padding + previous.trailing + split_trailing_comment(old_gaps[-1])[2]
    gaps.comment_columns[new_end] = previous.trailing_column


def _match_items(gaps: GapTable, old_list: Node, new_items: list[Node]) -> list[int | None]:
    """Return the index in `old_list` of the item that each of `new_items` stems from."""
    index_by_token = {
        token: index for index, item in enumerate(old_list.children) for token in range(item.first, item.last + 1)
    }
    origins: list[int | None] = []
    for item in new_items:
        old_tokens = (gaps.find_origin(token) for token in range(item.first, item.last + 1))
        origin = next((index_by_token[token] for token in old_tokens if token in index_by_token), None)
        origins.append(None if origin in origins else origin)
    return origins


def _collect_comments(old_list: Node, old_gaps: list[str], old_end: int) -> list[_ItemComments] | None:
    """Return the comments of each item, or None if a gap has a preprocessor line."""
    tokens, comments = old_list.tree.tokens, []
    next_tokens = [*(item.first for item in old_list.children[1:]), old_end]
    for index, next_token in enumerate(next_tokens):
        gap = split_trailing_comment(old_gaps[index])[2] if index else old_gaps[0]
        leading = tuple(filter(None, map(str.strip, LINE_END.split(gap))))
        if not all(line.startswith("--") for line in leading):
            return None
        padding, trailing, _ = split_trailing_comment(old_gaps[index + 1])
        column = get_source_column(tokens, tokens.ends[next_token - 1] + len(padding))
        comments.append(_ItemComments(leading, padding, trailing, column))
    return comments


def _count_comments(gap_texts: list[str]) -> Counter[str]:
    return Counter(line.strip() for gap in gap_texts for line in LINE_END.split(gap) if line.strip())
