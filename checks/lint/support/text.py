"""Scans of all tokens, comments or constructs of a file."""

from typing import Final

from adalyze.lexer.token_kinds import TokenKind
from adalyze.lexer.tokens import TokenTable
from adalyze.syntax.kind_set import KindSet
from adalyze.syntax.node import Node

_FIRST_WORD_CODE: Final[int] = TokenKind.ABORT.value
_IDENTIFIER_CODE: Final[int] = TokenKind.IDENTIFIER.value
_COMMENT_CODE: Final[int] = TokenKind.COMMENT.value


def _has_line_end(text: str, start: int, end: int) -> bool:
    return text.find("\n", start, end) >= 0 or text.find("\r", start, end) >= 0


def collect_upper_case_words(tokens: TokenTable) -> list[int]:
    """Return the index of each word that can be reserved and has an upper-case letter."""
    indexes = []
    for index in range(tokens.token_count):
        code = int(tokens.kinds[index])
        if code >= _FIRST_WORD_CODE and code != _IDENTIFIER_CODE and not tokens.get_spelling(index).islower():
            indexes.append(index)
    return indexes


def collect_end_of_line_comments(tokens: TokenTable) -> list[int]:
    """Return the trivia index of each comment that follows a token on its line."""
    indexes = []
    for index in range(tokens.trivia_count):
        if int(tokens.trivia_kinds[index]) == _COMMENT_CODE:
            start = int(tokens.trivia_starts[index])
            token_count = tokens.count_tokens_before(start)
            if token_count > 0 and not _has_line_end(tokens.text, int(tokens.ends[token_count - 1]), start):
                indexes.append(index)
    return indexes


def collect_line_sharing_nodes(root: Node, kinds: KindSet) -> list[Node]:
    """Return the descendants of `root` that have one of `kinds`, and whose first line has a token outside them."""
    tokens = root.tree.tokens
    text, starts = tokens.text, tokens.starts
    nodes = []
    for node in root.find_descendants(kinds):
        first, last = node.first, node.last
        is_preceded = first > 0 and not _has_line_end(text, int(starts[first - 1]), int(starts[first]))
        if is_preceded or (
            last + 2 < len(starts) and not _has_line_end(text, int(starts[first]), int(starts[last + 1]))
        ):
            nodes.append(node)
    return nodes
