"""The tokens and trivia of one text, in parallel arrays."""

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64, mypyc_attr, u8

from adalyze.lexer.symbols import get_character_symbol, get_identifier_symbol, get_operator_symbol
from adalyze.lexer.token_kinds import TOKEN_KINDS, TokenKind, is_identifier

# Start offset, end offset, message.
SyntaxDiagnostic = tuple[int, int, str]

# By the code of a token kind, whether such a token can have a symbol.
_SYMBOL_FLAGS: Final = vec[u8](
    [1 if is_identifier(kind) or kind in (TokenKind.CHAR, TokenKind.STRING) else 0 for kind in TOKEN_KINDS]
)
_LINE_FEED: Final = 10
_CARRIAGE_RETURN: Final = 13
_TAB: Final = 9
_CHARACTERS_PER_TOKEN: Final = 7  # A low estimate for formatted code.
# Of many files only the unit name is read, which does not pay for interning all their symbols.
_MAX_COMPUTED_SYMBOLS: Final = 16
# Most files are searched for a few symbols, which does not pay for an index.
_MAX_UNINDEXED_SEARCHES: Final = 8


@final
@mypyc_attr(acyclic=True)
class TokenTable:
    """Tokens and trivia are indexed separately, from 0. The last token is always an empty TERMINATION."""

    def __init__(self, text: str, tab_stop: int = 8) -> None:
        self.text = text
        self.tab_stop = tab_stop
        self.kinds = vec[u8]()
        self.starts = vec[i32]()
        self.ends = vec[i32]()
        # For each token, the index of its symbol in `_symbols`. Both are filled when a symbol is first needed.
        self._symbol_ids = vec[i32]()
        self._symbols = vec[str]()
        self._ids_by_symbol: dict[str, int] | None = None
        self._search_count: i64 = 0
        self._computed_count: i64 = 0
        self.trivia_kinds = vec[u8]()
        self.trivia_starts = vec[i32]()
        self.trivia_ends = vec[i32]()
        self.diagnostics: list[SyntaxDiagnostic] = []
        # The spelling that the preprocessor substituted for a `$symbol`, by token index. `text` keeps the `$symbol`.
        self.substituted_spellings: dict[int, str] | None = None
        self._line_starts = vec[i32]()

    @property
    def token_count(self) -> int:
        return len(self.kinds)

    @property
    def trivia_count(self) -> int:
        return len(self.trivia_kinds)

    def get_spelling(self, token: i64) -> str:
        if self.substituted_spellings is not None and token in self.substituted_spellings:
            return self.substituted_spellings[token]
        return self.text[self.starts[token] : self.ends[token]]

    def grow_tokens(self) -> None:
        """Append zeros to the vectors of tokens, for the scanner to overwrite."""
        count = len(self.kinds) + len(self.text) // _CHARACTERS_PER_TOKEN + 1
        self.kinds = extend(self.kinds, vec[u8]([0] * count))
        zeros = vec[i32]([0] * count)
        self.starts, self.ends = extend(self.starts, zeros), extend(self.ends, zeros)

    def grow_trivia(self) -> None:
        """Append zeros to the vectors of trivia, for the scanner to overwrite."""
        count = len(self.trivia_kinds) + len(self.text) // _CHARACTERS_PER_TOKEN + 1
        self.trivia_kinds = extend(self.trivia_kinds, vec[u8]([0] * count))
        zeros = vec[i32]([0] * count)
        self.trivia_starts, self.trivia_ends = extend(self.trivia_starts, zeros), extend(self.trivia_ends, zeros)

    def truncate(self, token_count: i64, trivia_count: i64) -> None:
        self.kinds, self.starts, self.ends = (
            self.kinds[:token_count],
            self.starts[:token_count],
            self.ends[:token_count],
        )
        self.trivia_kinds = self.trivia_kinds[:trivia_count]
        self.trivia_starts, self.trivia_ends = self.trivia_starts[:trivia_count], self.trivia_ends[:trivia_count]

    def compute_symbol(self, token: i64) -> str:
        """As `get_symbol`, but without interning the symbols of all tokens."""
        has_symbol = _SYMBOL_FLAGS[i64(self.kinds[token])] != 0
        return _compute_symbol(self.get_kind(token), self.get_spelling(token)) if has_symbol else ""

    def get_kind(self, token: i64) -> TokenKind:
        return TOKEN_KINDS[i64(self.kinds[token])]

    def get_symbol(self, token: i64) -> str:
        """Return the interned symbol of an identifier, a character literal or an operator symbol; otherwise ""."""
        if len(self._symbol_ids) == 0:
            self._computed_count += 1
            if self._computed_count <= _MAX_COMPUTED_SYMBOLS:
                return self.compute_symbol(token)
            self._intern_symbols()
        return self._symbols[i64(self._symbol_ids[token])]

    def _intern_symbols(self) -> None:
        symbol_ids = vec[i32]([0] * len(self.kinds))
        ids_by_symbol = {"": 0}
        ids_by_spelling: dict[str, int] = {}
        kinds, symbol_flags = self.kinds, _SYMBOL_FLAGS
        for token in range(i64(len(kinds))):
            if symbol_flags[i64(kinds[token])] != 0:
                spelling = self.get_spelling(token)
                symbol_id = ids_by_spelling.get(spelling)
                if symbol_id is None:
                    symbol = _compute_symbol(self.get_kind(token), spelling)
                    symbol_id = ids_by_spelling[spelling] = ids_by_symbol.setdefault(symbol, len(ids_by_symbol))
                symbol_ids[token] = i32(symbol_id)
        self._symbols = vec[str](list(ids_by_symbol))
        self._symbol_ids = symbol_ids

    def has_symbol(self, symbol: str) -> bool:
        return self._find_symbol_id(symbol) != 0

    def _find_symbol_id(self, symbol: str) -> i64:
        """Return the index of `symbol` in `_symbols`; 0 if no token has it."""
        if len(self._symbol_ids) == 0:
            self._intern_symbols()
        symbols = self._symbols
        self._search_count += 1
        if self._search_count > _MAX_UNINDEXED_SEARCHES:
            if self._ids_by_symbol is None:
                self._ids_by_symbol = {known_symbol: index for index, known_symbol in enumerate(symbols)}
            return self._ids_by_symbol.get(symbol, 0)
        for symbol_id in range(i64(len(symbols))):
            if symbols[symbol_id] == symbol:
                return symbol_id
        return 0

    def has_trivia_kind(self, kind: TokenKind) -> bool:
        code: u8 = kind
        return code in self.trivia_kinds

    def find_tokens_of_symbols(self, symbols: set[str]) -> list[int]:
        """The index of each token that has one of `symbols`."""
        if len(self._symbol_ids) == 0:
            self._intern_symbols()
        if symbols.isdisjoint(self._symbols):
            return []
        flags = vec[u8]([1 if symbol in symbols else 0 for symbol in self._symbols])
        symbol_ids = self._symbol_ids
        return [int(token) for token in range(i64(len(symbol_ids))) if flags[i64(symbol_ids[token])] != 0]

    def find_tokens(self, symbol: str) -> vec[i32]:
        """Return the index of each token that has `symbol`."""
        tokens = vec[i32]()
        symbol_id = i32(self._find_symbol_id(symbol))
        if symbol_id != 0:
            symbol_ids = self._symbol_ids
            for token in range(i64(len(symbol_ids))):
                if symbol_ids[token] == symbol_id:
                    tokens = append(tokens, i32(token))
        return tokens

    def count_tokens_before(self, offset: i64) -> i64:
        """Return the number of tokens that start before `offset`."""
        return count_below(self.starts, offset)

    def count_trivia_before(self, offset: i64) -> i64:
        """Return the number of trivia that start before `offset`."""
        return count_below(self.trivia_starts, offset)

    @property
    def line_count(self) -> int:
        return len(self.get_line_starts())

    def get_line_starts(self) -> vec[i32]:
        """Return the start offset of each line. LF, CR LF and a lone CR end a line; a form feed does not."""
        if len(self._line_starts) == 0:
            text = self.text
            length: i64 = len(text)
            starts = vec[i32]([0])
            offset: i64 = 0
            while offset < length:
                code: i64 = ord(text[offset])
                offset += 1
                if code == _LINE_FEED or (
                    code == _CARRIAGE_RETURN and (offset == length or ord(text[offset]) != _LINE_FEED)
                ):
                    starts = append(starts, i32(offset))
            self._line_starts = starts
        return self._line_starts

    def get_line_column(self, offset: int) -> tuple[int, int]:
        """Return the 1-based line and column of `offset`. A tab advances to the next tab stop."""
        starts = self.get_line_starts()
        line = count_below(starts, offset + 1)
        segment_start = int(starts[line - 1])
        width = 0
        while (tab_offset := self.text.find("\t", segment_start, offset)) >= 0:
            width = self._get_next_tab_stop(width + tab_offset - segment_start)
            segment_start = tab_offset + 1
        return line, width + offset - segment_start + 1

    def get_offset(self, line: int, column: int) -> int:
        """Return the offset of the character at `line` and `column`, clamped to the end of that line."""
        starts = self.get_line_starts()
        text = self.text
        if line < 1:
            return 0
        if line > len(starts):
            return len(text)
        offset = int(starts[line - 1])
        width = 0
        while offset < len(text):
            code = ord(text[offset])
            width = self._get_next_tab_stop(width) if code == _TAB else width + 1
            if width >= column or code == _LINE_FEED or code == _CARRIAGE_RETURN:
                break
            offset += 1
        return offset

    def _get_next_tab_stop(self, width: int) -> int:
        return (width // self.tab_stop + 1) * self.tab_stop


def _compute_symbol(kind: TokenKind, spelling: str) -> str:
    if kind == TokenKind.CHAR:
        return get_character_symbol(spelling)
    return get_operator_symbol(spelling) if kind == TokenKind.STRING else get_identifier_symbol(spelling)


def count_below(sorted_values: vec[i32], bound: i64) -> i64:
    low: i64 = 0
    high: i64 = len(sorted_values)
    while low < high:
        middle = (low + high) >> 1
        if i64(sorted_values[middle]) < bound:
            low = middle + 1
        else:
            high = middle
    return low
