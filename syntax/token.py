"""The public token: an index into a tree's token table, created on demand."""

from collections.abc import Iterator
from typing import final

from mypy_extensions import i64

from adalyze.lexer.positions import Sloc, SlocRange
from adalyze.lexer.token_kinds import TOKEN_KIND_NAMES, TOKEN_KINDS, TokenKind, is_identifier, is_word
from adalyze.lexer.tokens import TokenTable
from adalyze.syntax.node import find_nodes_with_symbol
from adalyze.syntax.tree import Tree
from adalyze.syntax.wrapping import create_stale_error


@final
class Token:
    """A token, or trivia: whitespace, a comment or a preprocessor line.

    Tokens are hashable and compare by source position. A unit's last token has the kind "Termination" and no text.
    """

    def __init__(self, tree: Tree, index: i64, is_trivia: bool) -> None:
        self._tree = tree
        self._index = index
        self._is_trivia = is_trivia

    def _get_table(self) -> TokenTable:
        if self._tree.is_stale:
            raise create_stale_error(self._tree)
        return self._tree.tokens

    def _get_kind(self) -> TokenKind:
        table = self._get_table()
        return TOKEN_KINDS[i64(table.trivia_kinds[self._index] if self._is_trivia else table.kinds[self._index])]

    def _get_start(self) -> i64:
        table = self._get_table()
        return i64(table.trivia_starts[self._index] if self._is_trivia else table.starts[self._index])

    def _get_end(self) -> i64:
        table = self._get_table()
        return i64(table.trivia_ends[self._index] if self._is_trivia else table.ends[self._index])

    @property
    def kind(self) -> str:
        """Such as "Identifier", "Comment", "Par_Open" or "Procedure". Words reserved after Ada 83 are "Identifier"."""
        return TOKEN_KIND_NAMES[self._get_kind()]

    @property
    def text(self) -> str:
        """The source text of the token."""
        return self._tree.tokens.text[self._get_start() : self._get_end()]

    @property
    def index(self) -> int:
        """The 0-based index in its sequence. Tokens and trivia are indexed separately."""
        self._get_table()
        return self._index

    @property
    def token_index(self) -> int | None:
        """The position among the tokens, 1-based; None for trivia."""
        return None if self.is_trivia else self.index + 1

    @property
    def trivia_index(self) -> int | None:
        """The position among the trivia, 1-based; None for a token."""
        return self.index + 1 if self.is_trivia else None

    @property
    def is_trivia(self) -> bool:
        """Whether the parser skips this token."""
        self._get_table()
        return self._is_trivia

    @property
    def is_identifier(self) -> bool:
        """Whether this token is an identifier. `tagged` or `some` is one only where the code uses it as a name."""
        kind = self._get_kind()
        if kind == TokenKind.IDENTIFIER or not is_identifier(kind):
            return kind == TokenKind.IDENTIFIER
        nodes_with_symbol = find_nodes_with_symbol(self._tree, self._tree.tokens.get_symbol(self._index))
        return any(node.first == self._index for node in nodes_with_symbol)

    @property
    def sloc_range(self) -> SlocRange:
        """The source range of the token."""
        return create_sloc_range(self._get_table(), self._get_start(), self._get_end())

    @property
    def next(self) -> Token | None:
        """The token or trivia after this one; None after the last."""
        table = self._get_table()
        if self._get_kind() == TokenKind.TERMINATION:
            return None
        token_index, trivia_index = (
            table.count_tokens_before(self._get_end()),
            table.count_trivia_before(self._get_end()),
        )
        if trivia_index < len(table.trivia_starts) and table.trivia_starts[trivia_index] < table.starts[token_index]:
            return Token(self._tree, trivia_index, True)
        return Token(self._tree, token_index, False)

    @property
    def previous(self) -> Token | None:
        """The token or trivia before this one; None before the first."""
        return find_token_before(self._tree, self._get_start())

    def range_until(self, other: Token) -> Iterator[Token]:
        """Iterate over the tokens and trivia from this one to `other`, inclusive; empty if `other` comes first."""
        return iter_tokens_between(self._tree, self._get_start(), self._check_same_unit(other)._get_start())

    def is_equivalent(self, other: Token) -> bool:
        """Whether `other` has the same kind and text, regardless of location. Words compare case-insensitively."""
        return self._get_kind() == other._get_kind() and self._get_normalized_text() == other._get_normalized_text()

    def match(self, other: object) -> bool:
        """Whether `other` is this token, or its text."""
        return self.text == other or self == other

    @classmethod
    def text_range(cls, first: Token, last: Token) -> str:
        """Return the source text from the start of `first` to the end of `last`."""
        return first._tree.tokens.text[first._get_start() : first._check_same_unit(last)._get_end()]

    def to_data(self) -> dict[str, str]:
        """Return the kind and text as a JSON-serializable dictionary."""
        return {"kind": "Token", "token_kind": self.kind, "text": self.text}

    def _get_normalized_text(self) -> str:
        if is_identifier(self._get_kind()):
            return self._tree.tokens.get_symbol(self._index)
        return "" if is_word(self._get_kind()) else self.text

    def _check_same_unit(self, other: object) -> Token:
        if not isinstance(other, Token):
            raise TypeError(f"expected a Token, not {type(other).__name__}")
        if other._get_table() is not self._get_table():
            raise ValueError(f"{self!r} and {other!r} come from different units")
        return other

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Token)
            and self._tree is other._tree
            and self._index == other._index
            and self._is_trivia == other._is_trivia
        )

    def __hash__(self) -> int:
        return hash((self._tree, self._index, self._is_trivia))

    def __lt__(self, other: Token) -> bool:
        return self._check_same_unit(other)._get_start() > self._get_start()

    def __le__(self, other: Token) -> bool:
        return self._check_same_unit(other)._get_start() >= self._get_start()

    def __gt__(self, other: Token) -> bool:
        return not self <= other

    def __ge__(self, other: Token) -> bool:
        return not self < other

    def __repr__(self) -> str:
        text = self.text
        return f"<Token {self.kind}{' ' + repr(text) if text else ''} at {self.sloc_range}>"


def create_sloc_range(table: TokenTable, start: int, end: int) -> SlocRange:
    start_line, start_column = table.get_line_column(start)
    end_line, end_column = table.get_line_column(end)
    return SlocRange(Sloc(start_line, start_column), Sloc(end_line, end_column))


def find_token_before(tree: Tree, offset: i64) -> Token | None:
    table = tree.tokens
    token_index, trivia_index = table.count_tokens_before(offset) - 1, table.count_trivia_before(offset) - 1
    if trivia_index >= 0 and (token_index < 0 or table.trivia_starts[trivia_index] > table.starts[token_index]):
        return Token(tree, trivia_index, True)
    return Token(tree, token_index, False) if token_index >= 0 else None


def iter_tokens_between(tree: Tree, first_start: i64, last_start: i64) -> Iterator[Token]:
    """Iterate over the tokens and trivia whose start offset is between `first_start` and `last_start`, inclusive."""
    return _TokenIterator(tree, first_start, last_start)


@final
class _TokenIterator:
    def __init__(self, tree: Tree, first_start: i64, last_start: i64) -> None:
        self.tree = tree
        self.token_index = tree.tokens.count_tokens_before(first_start)
        self.token_end = tree.tokens.count_tokens_before(last_start + 1)
        self.trivia_index = tree.tokens.count_trivia_before(first_start)
        self.trivia_end = tree.tokens.count_trivia_before(last_start + 1)

    def __iter__(self) -> _TokenIterator:
        return self

    def __next__(self) -> Token:
        tree = self.tree
        if tree.is_stale:
            raise create_stale_error(tree)
        token_index, trivia_index = self.token_index, self.trivia_index
        if trivia_index < self.trivia_end and tree.tokens.trivia_starts[trivia_index] < tree.tokens.starts[token_index]:
            self.trivia_index = trivia_index + 1
            return Token(tree, trivia_index, True)
        if token_index >= self.token_end:
            raise StopIteration
        self.token_index = token_index + 1
        return Token(tree, token_index, False)


def get_token_tree(token: Token) -> Tree:
    return token._tree
