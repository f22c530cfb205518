"""The parser state: the position in the token table, the node rows written so far, and the diagnostics."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i16, i32, i64, u8

from adalyze.lexer.limits import MAX_DIAGNOSTICS, MAX_NESTING
from adalyze.lexer.token_kinds import DELIMITERS, RESERVED_WORDS, TOKEN_KINDS, TokenKind
from adalyze.lexer.tokens import SyntaxDiagnostic, TokenTable
from adalyze.syntax.kinds import NODE_KINDS, NodeKind
from adalyze.syntax.parser.layout import Layout

# A mark records the start of a node in one integer: the row in the high 32 bits, the token position in the low 32.
MARK_ROW_INCREMENT: Final = 1 << 32
_MARK_POSITION_MASK: Final = MARK_ROW_INCREMENT - 1

NESTING_LIMIT_MESSAGE: Final = f"The code is nested deeper than the limit of {MAX_NESTING} levels"

_SPELLINGS: Final = {kind: spelling for spelling, kind in (DELIMITERS | RESERVED_WORDS).items()}
_MAX_QUOTED_LENGTH: Final = 30
# An error within this many tokens of the previous one, as in `X := ; 1`, is a cascade even after a semicolon.
_CASCADE_DISTANCE: Final = 2


class ParseError(Exception):
    """Unwinds from a construct that cannot be parsed. The diagnostic has already been reported."""


def get_mark_position(mark: i64) -> i64:
    return mark & _MARK_POSITION_MASK


def get_token_spelling(token_kind: TokenKind) -> str:
    return _SPELLINGS[token_kind]


@final
class Parser:
    """Writes nodes in post-order: `close_node` creates the parent of all the nodes written since a mark."""

    def __init__(self, tokens: TokenTable, token_kinds: vec[u8], trusted_layout: Layout | None) -> None:
        self.tokens = tokens
        # Equal to `tokens.kinds`, unless a misspelled reserved word has been corrected.
        self.token_kinds = token_kinds
        self.end_position: i64 = len(tokens.kinds) - 1
        self.position: i64 = 0
        self.kind = TOKEN_KINDS[i64(token_kinds[0])]
        self.depth: i64 = 0
        self.binding_count: i64 = 0  # The number of pattern bindings parsed so far.

        capacity: i64 = 2 * len(tokens.kinds) + 16
        self.row_count: i64 = 0
        self.kinds = vec[i16]([0] * capacity)
        self.first_tokens = vec[i32]([0] * capacity)
        self.last_tokens = vec[i32]([0] * capacity)
        self.subtree_starts = vec[i32]([0] * capacity)

        self.diagnostics: list[SyntaxDiagnostic] = []
        # The token position of every error, including those whose diagnostic was suppressed.
        self.error_positions: list[int] = []
        # True from an error to the next semicolon. Errors in that interval are cascades and are suppressed.
        self.is_recovering = False
        # The last position at which an opening or closing keyword may have been lost. Initially below NO_OWNER.
        self.last_recovery_position: i64 = -2
        self.uses_layout = trusted_layout is not None
        self._layout = trusted_layout
        self._lexical_error_lines = {tokens.get_line_column(diagnostic[0])[0] for diagnostic in tokens.diagnostics}

    # Tokens

    def consume_token(self) -> None:
        """Move to the next token. The current token must not be TERMINATION."""
        self.position += 1
        self.kind = TOKEN_KINDS[i64(self.token_kinds[self.position])]

    def set_position(self, position: i64) -> None:
        self.position = position
        self.kind = TOKEN_KINDS[i64(self.token_kinds[position])]

    def get_kind_at(self, position: i64) -> TokenKind:
        return TOKEN_KINDS[i64(self.token_kinds[position])] if position < self.end_position else TokenKind.TERMINATION

    def peek_kind(self, offset: i64) -> TokenKind:
        return self.get_kind_at(self.position + offset)

    def is_at(self, kind: TokenKind) -> bool:
        """Whether the current token is of `kind`. Use it where mypy keeps a stale narrowing of `self.kind`."""
        return self.kind == kind

    def accept_token(self, kind: TokenKind) -> bool:
        if self.kind != kind:
            return False
        self.consume_token()
        return True

    def expect_token(self, kind: TokenKind) -> None:
        if self.kind != kind:
            raise self.report_parse_error(f"'{get_token_spelling(kind)}'")
        self.consume_token()

    def increment_depth(self) -> None:
        """Increment `depth`, and raise ParseError if it exceeds MAX_NESTING. The caller decrements it."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.report_error(NESTING_LIMIT_MESSAGE)
            raise ParseError

    # Rows

    def get_mark(self) -> i64:
        return self.row_count << 32 | self.position

    def close_node(self, kind: NodeKind, mark: i64) -> None:
        row = self.row_count
        if row == len(self.kinds):
            self._grow_rows()
        self.kinds[row] = kind
        self.first_tokens[row] = i32(mark & _MARK_POSITION_MASK)
        self.last_tokens[row] = i32(self.position - 1)
        self.subtree_starts[row] = i32(mark >> 32)
        self.row_count = row + 1

    def _grow_rows(self) -> None:
        self.kinds = extend(self.kinds, self.kinds[:])
        self.first_tokens = extend(self.first_tokens, self.first_tokens[:])
        self.last_tokens = extend(self.last_tokens, self.last_tokens[:])
        self.subtree_starts = extend(self.subtree_starts, self.subtree_starts[:])

    def add_ghost(self, kind: NodeKind) -> None:
        self.close_node(kind, self.get_mark())

    def add_null_node(self) -> None:
        self.close_node(NodeKind.NULL, self.get_mark())

    def add_leaf(self, kind: NodeKind, token_count: i64 = 1) -> None:
        """Consume `token_count` tokens as a node of `kind` without children."""
        mark = self.get_mark()
        self.set_position(self.position + token_count)
        self.close_node(kind, mark)

    def add_qualifier(self, is_present: bool, absent_kind: NodeKind, token_count: i64 = 1) -> None:
        """Write a qualifier node such as `aliased`. Its Present kind must immediately follow `absent_kind`."""
        if is_present:
            absent_code: i64 = absent_kind
            self.add_leaf(NODE_KINDS[absent_code + 1], token_count)
        else:
            self.add_ghost(absent_kind)

    def get_last_node_kind(self) -> NodeKind:
        return NODE_KINDS[self.kinds[self.row_count - 1]]

    def insert_node(self, kind: NodeKind, mark: i64, later_mark: i64) -> i64:
        """Insert the node that `close_node` would have written at `later_mark`. Return the updated `later_mark`."""
        self.add_null_node()
        target_row = later_mark >> 32
        row = self.row_count - 1
        while row > target_row:
            self._move_row(row - 1, row)
            row -= 1
        self.kinds[target_row] = kind
        self.first_tokens[target_row] = i32(get_mark_position(mark))
        self.last_tokens[target_row] = i32(get_mark_position(later_mark) - 1)
        self.subtree_starts[target_row] = i32(mark >> 32)
        return later_mark + MARK_ROW_INCREMENT

    def remove_ghost(self, mark: i64) -> None:
        """Remove the ghost node that is the first row after `mark`."""
        self.row_count -= 1
        for row in range(mark >> 32, self.row_count):
            self._move_row(row + 1, row)

    def _move_row(self, source: i64, target: i64) -> None:
        self.kinds[target] = self.kinds[source]
        self.first_tokens[target] = self.first_tokens[source]
        self.last_tokens[target] = self.last_tokens[source]
        self.subtree_starts[target] = self.subtree_starts[source] + i32(target - source)

    def discard_rows(self, mark: i64) -> None:
        """Remove every row written since `mark`. The token position is unchanged."""
        self.row_count = mark >> 32

    # Diagnostics

    @property
    def layout(self) -> Layout:
        layout = self._layout
        if layout is None:
            layout = self._layout = Layout(self.tokens)
        return layout

    def is_at_line_start(self) -> bool:
        return self.kind == TokenKind.TERMINATION or self.layout.is_line_start(self.position)

    def report_parse_error(self, expected: str) -> ParseError:
        self.report_missing(expected)
        return ParseError()

    def report_missing(self, expected: str) -> None:
        """Report that `expected` is missing: after the previous token if the current one starts a line."""
        self.report_error(self._format_expectation(expected), self.position > 0 and self.is_at_line_start())

    def report_unexpected(self, expected: str) -> None:
        self.report_error(self._format_expectation(expected))

    def _format_expectation(self, expected: str) -> str:
        if self.kind == TokenKind.TERMINATION:
            return f"Expected {expected}, found the end of the text"
        spelling = self.tokens.get_spelling(self.position)
        if len(spelling) > _MAX_QUOTED_LENGTH:
            spelling = spelling[:_MAX_QUOTED_LENGTH] + "..."
        return f"Expected {expected}, found {spelling if self.kind == TokenKind.CHAR else repr(spelling)}"

    def report_error(self, message: str, after_previous: bool = False) -> None:
        position = self.position
        if self.error_positions and 0 <= position - self.error_positions[-1] <= _CASCADE_DISTANCE:
            self.is_recovering = True
        self.error_positions.append(position)
        line = int(self.layout.lines[position - 1 if after_previous else position])
        if not self.is_recovering and line not in self._lexical_error_lines and len(self.diagnostics) < MAX_DIAGNOSTICS:
            end = int(self.tokens.ends[position - 1 if after_previous else position])
            self.diagnostics.append((end if after_previous else int(self.tokens.starts[position]), end, message))
        self.is_recovering = True
