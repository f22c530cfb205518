"""Inserted text that records which of its tokens are copies of source tokens."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from adalyze.syntax.tree import Tree


class Copy(NamedTuple):
    """The tokens of `tree` between the offsets `start` and `end` follow `rank` non-whitespace characters of a text.

    Unlike an offset, `rank` is invariant under reindentation.
    """

    rank: int
    tree: Tree
    start: int
    end: int


class TracedText(str):
    copies: tuple[Copy, ...]

    def __new__(cls, text: str, copies: Iterable[Copy] = ()) -> Self:
        traced_text = super().__new__(cls, text)
        traced_text.copies = tuple(copies)
        return traced_text


def count_non_whitespace(text: str) -> int:
    return sum(map(len, text.split()))


def copy_source_text(tree: Tree, start: int, end: int) -> TracedText:
    return TracedText(tree.tokens.text[start:end], [Copy(0, tree, start, end)])


def join_traced_texts(parts: Iterable[str]) -> TracedText:
    texts, copies, rank = [], [], 0
    for part in parts:
        if isinstance(part, TracedText):
            copies += [copy._replace(rank=rank + copy.rank) for copy in part.copies]
        texts.append(part)
        rank += count_non_whitespace(part)
    return TracedText("".join(texts), copies)
