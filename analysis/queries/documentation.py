"""Selects the comment that documents a declaration, in sources that put comments above or below declarations."""

import re
import textwrap
from itertools import takewhile
from typing import NamedTuple

from adalyze.analysis.queries.enclosing import INTERNAL_KINDS
from adalyze.analysis.queries.memoization import memoize_per_node
from adalyze.lexer.token_kinds import TokenKind
from adalyze.lexer.tokens import TokenTable
from adalyze.syntax.comments import find_comment_block
from adalyze.syntax.enums import CommentStyle
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node
from adalyze.syntax.token import Token

_LINE_END = re.compile(r"\r\n?|\n")
_LIST_ITEM_KINDS = (NodeKind.PARAM_SPEC, NodeKind.DISCRIMINANT_SPEC, NodeKind.ENUM_LITERAL_DECL)
_LIST_PUNCTUATION = (TokenKind.COMMA, TokenKind.SEMICOLON, TokenKind.PAR_CLOSE)
_PACKAGE_KINDS = (NodeKind.PACKAGE_DECL, NodeKind.GENERIC_PACKAGE_DECL)


class _Gap(NamedTuple):
    """The comments between two tokens."""

    #: The comment on the line of the first token, as a list of at most one line.
    trailing: list[str]
    #: The comment lines directly below the first token, and those directly above the second.
    below: list[str]
    above: list[str]
    has_blank_line: bool
    has_line_end: bool


def _read_gap(tokens: TokenTable, token: int) -> _Gap:
    """Return the comments after `token`, which is -1 for the start of the text."""
    is_last = token + 1 >= tokens.token_count or tokens.get_kind(token + 1) == TokenKind.TERMINATION
    text = tokens.text[tokens.ends[token] if token >= 0 else 0 : None if is_last else tokens.starts[token + 1]]
    first_line, *lines = (line.strip() for line in _LINE_END.split(text if token >= 0 else "\n" + text))
    whole_lines = lines if is_last else lines[:-1]
    below, above = (list(takewhile(_is_comment, block)) for block in (whole_lines, whole_lines[::-1]))
    trailing = [first_line] if _is_comment(first_line) else []
    return _Gap(trailing, below, above[::-1], len(below) < len(whole_lines), bool(lines))


def _is_comment(line: str) -> bool:
    return line.startswith("--")


def get_documentation(decl: Node, style: CommentStyle = CommentStyle.automatic) -> str:
    """Return the comment that documents `decl`, without `--`, common indentation or `--%` annotations."""
    decl = decl.parent if decl.kind in INTERNAL_KINDS else decl
    if decl.kind in _PACKAGE_KINDS:
        lines = _collect_package_comment(decl, style)
    elif decl.kind in _LIST_ITEM_KINDS:
        lines = _collect_item_comment(decl, style)
    else:
        lines = _collect_declaration_comment(decl, style)
    return textwrap.dedent("\n".join(line[2:] for line in lines if not line.startswith("--%"))).strip()


def _collect_package_comment(decl: Node, style: CommentStyle) -> list[str]:
    """Return the comment before a package or its context clause, or the one after its `is`."""
    tokens = decl.tree.tokens
    package = decl.f_package_decl if decl.kind == NodeKind.GENERIC_PACKAGE_DECL else decl
    opening = _read_gap(tokens, package.f_public_part.first - 1)
    after = opening.trailing + (opening.below if opening.has_blank_line else [])
    if style == CommentStyle.after:
        return opening.trailing + opening.below
    return [comment.text.rstrip() for comment in find_package_comment(decl)] or (
        after if style == CommentStyle.automatic else []
    )


def find_package_comment(decl: Node) -> list[Token]:
    """Return the block of comments before the package `decl`, or else the one before its context clause."""
    item = decl.parent if decl.parent.kind == NodeKind.LIBRARY_ITEM else decl
    comments = find_comment_block(Token(decl.tree, item.first, False), backwards=True)
    if comments or item == decl:
        return comments
    return find_comment_block(Token(decl.tree, item.parent.first, False), backwards=True)


def _starts_line(tokens: TokenTable, token: int) -> bool:
    """Return whether `token` is the first of its line, apart from an opening parenthesis."""
    token -= (
        token > 0 and tokens.get_kind(token - 1) == TokenKind.PAR_OPEN and not _read_gap(tokens, token - 1).has_line_end
    )
    return _read_gap(tokens, token - 1).has_line_end


def _find_line_end(item: Node) -> int:
    """Return the index of the last token of `item`, or of the punctuation that follows it on its line."""
    tokens, token = item.tree.tokens, item.last
    while tokens.get_kind(token + 1) in _LIST_PUNCTUATION and not _read_gap(tokens, token).has_line_end:
        token += 1
    return token


def _collect_item_comment(item: Node, style: CommentStyle) -> list[str]:
    """Return the comment of a parameter, a discriminant or an enumeration literal."""
    tokens, last_token = item.tree.tokens, _find_line_end(item)
    gap = _read_gap(tokens, last_token)
    if last_token > item.last and tokens.get_kind(item.last + 1) == TokenKind.PAR_CLOSE:
        # In a list on one line, and below the list, a comment is that of the enclosing declaration.
        own_lines = gap.trailing if _has_own_line(item) else []
    else:
        own_lines = gap.trailing or (gap.below if gap.has_blank_line else [])
    above = _read_gap(tokens, item.first - 1).above
    return own_lines if style == CommentStyle.after else above if style == CommentStyle.before else own_lines or above


def _has_own_line(item: Node) -> bool:
    """Return whether the list of `item` has one line per item. This is undecidable for a list of one item."""
    return item.parent.child_count > 1 and _starts_line(item.tree.tokens, item.first)


def _collect_declaration_comment(decl: Node, style: CommentStyle) -> list[str]:
    tokens = decl.tree.tokens
    item = decl if decl.parent.is_list or decl.parent.last != decl.last else decl.parent
    before, after = _read_gap(tokens, item.first - 1), _read_gap(tokens, item.last)
    trailing = [] if _ends_with_list_item(decl) else after.trailing
    if style != CommentStyle.automatic:
        return before.above if style == CommentStyle.before else trailing + after.below
    if item.parent.is_list and item in _find_items_with_comments_above(item.parent):
        return trailing or before.above
    follows_item = (
        item.first > 0 and tokens.get_kind(item.first - 1) == TokenKind.SEMICOLON and not before.has_blank_line
    )
    return trailing + after.below or ([] if follows_item else before.above)


def _ends_with_list_item(decl: Node) -> bool:
    """Return whether the comment on the last line of `decl` is that of its last parameter or literal."""
    if decl.tree.tokens.get_kind(decl.last - 1) != TokenKind.PAR_CLOSE:
        return False
    items = (item for kind in _LIST_ITEM_KINDS for item in decl.find_descendants(kind))
    return any(item.last == decl.last - 2 and _has_own_line(item) for item in items)


@memoize_per_node
def _find_items_with_comments_above(siblings: Node) -> set[Node]:
    """Return the items of the list `siblings` that are in a run with its comments above the declarations.

    Blank lines delimit the runs. A comment between two declarations could document either. It is the second's if the
    run starts with a comment and does not end with one.
    """
    tokens, items = siblings.tree.tokens, siblings.children
    commented_above: set[Node] = set()
    start = 0
    for index, item in enumerate(items):
        gap = _read_gap(tokens, item.last)
        if gap.has_blank_line or index + 1 == len(items):
            if not gap.below and _read_gap(tokens, items[start].first - 1).above:
                commented_above.update(items[start : index + 1])
            start = index + 1
    return commented_above
