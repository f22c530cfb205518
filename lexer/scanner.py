"""The scanner (RM 2). It is lossless: the concatenated tokens and trivia always equal the input text."""

from typing import Final, final

from librt.strings import isalpha, isidentifier, isspace
from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from adalyze.lexer.limits import MAX_DIAGNOSTICS, MAX_SOURCE_LENGTH
from adalyze.lexer.literals import (
    check_numeric_literal,
    find_chunk_end,
    find_closing_quote,
    get_code_point,
    is_common_numeric_literal,
    is_digit,
    is_line_end,
    scan_brackets_encoding,
    scan_character_literal,
    scan_numeric_literal,
)
from adalyze.lexer.symbols import (
    KEY_CODES,
    KEY_LENGTH,
    KEY_MASK,
    LAST_LETTER_CODE,
    UNDERSCORE_CODE,
    compute_word_key,
    get_identifier_symbol,
)
from adalyze.lexer.token_kinds import DELIMITERS, RESERVED_WORDS, TOKEN_KINDS, TokenKind, is_identifier
from adalyze.lexer.tokens import TokenTable

_CONTROL_Z: Final = 26
_BYTE_ORDER_MARK: Final = 0xFEFF

# The smallest modulus that hashes the reserved words without collisions.
_WORD_SLOTS: Final = 533


def _build_word_tables() -> tuple[vec[i64], vec[u8]]:
    keys = vec[i64]([0] * _WORD_SLOTS)
    kinds = vec[u8]([0] * _WORD_SLOTS)
    for word, kind in RESERVED_WORDS.items():
        key = compute_word_key(word)
        keys[key % _WORD_SLOTS] = key
        kinds[key % _WORD_SLOTS] = kind
    return keys, kinds


_WORD_KEYS: Final = _build_word_tables()[0]
_WORD_KINDS: Final = _build_word_tables()[1]

# RM J.2(2) allows an exclamation mark as a replacement for a vertical line.
_DELIMITER_KINDS: Final = vec[u8]([DELIMITERS.get(chr(code).replace("!", "|"), 0) for code in range(128)])


def scan_text(text: str, with_trivia: bool = True, tab_stop: int = 8) -> TokenTable:
    table = TokenTable(text, tab_stop)
    scanner = _Scanner(table, with_trivia)
    scanner.scan_all()
    table.truncate(scanner.token_count, scanner.trivia_count)
    return table


def _encode_kind(kind: TokenKind) -> u8:
    code: u8 = kind
    return code


def _find_compound_delimiter(first: i64, second: i64) -> TokenKind | None:
    """Return the kind of the compound delimiter that `first` and `second` form, or None."""
    if second == ord("="):
        if first == ord(":"):
            return TokenKind.ASSIGN
        if first == ord("/"):
            return TokenKind.NOTEQUAL
        if first == ord("<"):
            return TokenKind.LTE
        if first == ord(">"):
            return TokenKind.GTE
    elif second == ord(">"):
        if first == ord("="):
            return TokenKind.ARROW
        if first == ord("<"):
            return TokenKind.DIAMOND
        if first == ord(">"):
            return TokenKind.LABEL_END
    elif second == first:
        if first == ord("."):
            return TokenKind.DOUBLEDOT
        if first == ord("*"):
            return TokenKind.POWER
        if first == ord("<"):
            return TokenKind.LABEL_START
    return None


def _is_whitespace(code: i64) -> bool:
    if code < 128:
        return code == ord(" ") or ord("\t") <= code <= ord("\r")
    return isspace(i32(code)) or code == _BYTE_ORDER_MARK


def _is_word_start(code: i64) -> bool:
    return isalpha(i32(code)) or (code >= 128 and isidentifier(i32(code)))


def _is_word_part(code: i64) -> bool:
    if code < 128:
        return code >= 0 and KEY_CODES[code] != 0
    return isalpha(i32(code)) or ("a" + chr(code)).isidentifier()


def _is_attribute_word(kind: TokenKind) -> bool:
    """Whether `kind` is a reserved word that is also an attribute designator (RM 4.1.4(3))."""
    return (
        kind == TokenKind.ACCESS
        or kind == TokenKind.RANGE
        or kind == TokenKind.DIGITS
        or kind == TokenKind.DELTA
        or kind == TokenKind.MOD
        or kind == TokenKind.AT  # SPARK RM 4.1.4
    )


@final
class _Scanner:
    def __init__(self, table: TokenTable, with_trivia: bool) -> None:
        self.table = table
        self.text = table.text
        # One byte for each character, and a final zero. Compiled code reads bytes faster than a string.
        self.ascii_text = (self.text + "\0").encode("ascii", "replace")
        self.with_trivia = with_trivia
        self.token_count: i64 = 0
        self.trivia_count: i64 = 0
        self.previous_kind: TokenKind = TokenKind.TERMINATION
        self.interpolation_depth: i64 = 0
        # Cached offsets of the next LF and CR, so that a search to the end of the text is never repeated.
        self.next_line_feed: i64 = -1
        self.next_carriage_return: i64 = -1

    def scan_all(self) -> None:
        text = self.text
        ascii_text = self.ascii_text
        length: i64 = len(text)
        offset: i64 = 0
        if length > MAX_SOURCE_LENGTH:
            self.add_diagnostic(0, 0, f"The text is longer than the limit of {MAX_SOURCE_LENGTH:,} characters")
            offset = self.add_trivia(TokenKind.LEXING_FAILURE, 0, length)
        while offset < length:
            code: i64 = ord(text[offset])
            if _is_whitespace(code):
                end = offset + 1
                while ascii_text[end] == ord(" "):
                    end += 1
                while end < length and _is_whitespace(ord(text[end])):
                    end += 1
                offset = self.add_trivia(TokenKind.WHITESPACE, offset, end)
            elif code >= 128:
                offset = (
                    self.scan_word_slow_path(offset)
                    if _is_word_start(code)
                    else self.skip_invalid_characters(offset, offset + 1)
                )
            elif 0 < KEY_CODES[code] <= LAST_LETTER_CODE:
                offset = self.scan_word(offset)
            elif _DELIMITER_KINDS[code] != 0:
                offset = self.scan_delimiter(offset, code)
            elif is_digit(code):
                offset = self.scan_number(offset)
            elif code == ord('"') or code == ord("%"):
                offset = self.scan_string(offset)
            else:
                offset = self.scan_special_character(offset, code)
        self.add_token(TokenKind.TERMINATION, length, length)

    def add_token(self, kind: TokenKind, start: i64, end: i64) -> i64:
        table = self.table
        index = self.token_count
        if index == len(table.kinds):
            table.grow_tokens()
        table.kinds[index] = _encode_kind(kind)
        table.starts[index] = i32(start)
        table.ends[index] = i32(end)
        self.token_count = index + 1
        self.previous_kind = kind
        return end

    def add_trivia(self, kind: TokenKind, start: i64, end: i64) -> i64:
        if self.with_trivia:
            table = self.table
            index = self.trivia_count
            if index == len(table.trivia_kinds):
                table.grow_trivia()
            table.trivia_kinds[index] = _encode_kind(kind)
            table.trivia_starts[index] = i32(start)
            table.trivia_ends[index] = i32(end)
            self.trivia_count = index + 1
        return end

    def add_diagnostic(self, start: i64, end: i64, message: str) -> None:
        if len(self.table.diagnostics) < MAX_DIAGNOSTICS:
            self.table.diagnostics.append((start, end, message))

    def find_line_end(self, offset: i64) -> i64:
        if self.next_line_feed < offset:
            self.next_line_feed = self.find_character("\n", offset)
        if self.next_carriage_return < offset:
            self.next_carriage_return = self.find_character("\r", offset)
        return min(self.next_line_feed, self.next_carriage_return)

    def find_character(self, character: str, offset: i64) -> i64:
        index = self.text.find(character, offset)
        return index if index >= 0 else len(self.text)

    def scan_word(self, start: i64) -> i64:
        text = self.text
        ascii_text = self.ascii_text
        codes = KEY_CODES
        key: i64 = 0
        code: i64 = 0
        end = start
        while True:
            code = ascii_text[end]
            key_code = i64(codes[code])
            if key_code == 0:
                break
            if key_code == UNDERSCORE_CODE and key & 31 == UNDERSCORE_CODE:
                return self.scan_word_slow_path(start)
            key = (key & KEY_MASK) << 5 | key_code
            end += 1
        if code == ord("?") and ord(text[end]) >= 128:
            return self.scan_word_slow_path(start)
        if key & 31 == UNDERSCORE_CODE or (code == ord("[") and scan_brackets_encoding(text, end) > end):
            return self.scan_word_slow_path(start)
        if code == ord('"') and end == start + 1 and ord(text[start]) == ord("f"):
            return self.scan_interpolated_chunk(
                start, end + 1, TokenKind.FORMAT_STRING_START, TokenKind.FORMAT_STRING_STRING
            )
        return self.add_word(start, end, key if end - start <= KEY_LENGTH else i64(-1))

    def add_word(self, start: i64, end: i64, key: i64) -> i64:
        kind: TokenKind = TokenKind.IDENTIFIER
        if key >= 0 and _WORD_KEYS[key % _WORD_SLOTS] == key:
            kind = TOKEN_KINDS[i64(_WORD_KINDS[key % _WORD_SLOTS])]
            if self.previous_kind == TokenKind.TICK and _is_attribute_word(kind):
                kind = TokenKind.IDENTIFIER
        return self.add_token(kind, start, end)

    def scan_word_slow_path(self, start: i64) -> i64:
        """Scan a word that contains or adjoins a non-ASCII character, or that has a misplaced underscore."""
        text = self.text
        end = start + 1 if get_code_point(text, start) == ord("$") else start
        while True:
            next_offset = end + 1 if _is_word_part(get_code_point(text, end)) else scan_brackets_encoding(text, end)
            if next_offset == end:
                break
            end = next_offset
        spelling = text[start:end]
        if spelling.startswith("_") or spelling.endswith("_") or "__" in spelling:
            self.add_diagnostic(start, end, "Expected a letter or a digit on each side of an underscore")
        key = compute_word_key(get_identifier_symbol(spelling))
        could_be_reserved = spelling.isascii() and spelling.isalpha() and len(spelling) <= KEY_LENGTH
        return self.add_word(start, end, key if could_be_reserved else -1)

    def scan_delimiter(self, start: i64, code: i64) -> i64:
        next_code = get_code_point(self.text, start + 1)
        if code == ord("-") and next_code == ord("-"):
            return self.add_trivia(TokenKind.COMMENT, start, self.find_line_end(start))
        if code == ord("'"):
            return self.scan_tick(start, next_code)
        if code == ord("[") and next_code == ord('"') and self.is_encoded_letter(start):
            return self.scan_word_slow_path(start)
        compound_kind = _find_compound_delimiter(code, next_code)
        if compound_kind is not None:
            return self.add_token(compound_kind, start, start + 2)
        return self.add_token(TOKEN_KINDS[i64(_DELIMITER_KINDS[code])], start, start + 1)

    def is_encoded_letter(self, start: i64) -> bool:
        """Distinguish the name `["03C0"]` from the aggregate `["12"]`: only non-ASCII letters are encoded."""
        end = scan_brackets_encoding(self.text, start)
        letter = get_identifier_symbol(self.text[start:end])
        return len(letter) == 1 and not letter.isascii() and _is_word_start(ord(letter))

    def scan_tick(self, start: i64, next_code: i64) -> i64:
        previous_kind = self.previous_kind
        # A character literal cannot follow a name, as in T'('a'). A word reserved after Ada 83 may be a name.
        is_after_name = previous_kind == TokenKind.IDENTIFIER or (
            is_identifier(previous_kind) and next_code == ord("(")
        )
        end = start if is_after_name else scan_character_literal(self.text, start)
        return (
            self.add_token(TokenKind.CHAR, start, end)
            if end > start
            else self.add_token(TokenKind.TICK, start, start + 1)
        )

    def scan_number(self, start: i64) -> i64:
        text = self.text
        end = scan_numeric_literal(text, start)
        kind: TokenKind = TokenKind.INTEGER
        for offset in range(start, end):
            if self.ascii_text[offset] == ord("."):
                kind = TokenKind.DECIMAL
        if not is_common_numeric_literal(self.ascii_text, start, end) and (
            message := check_numeric_literal(text[start:end])
        ):
            self.add_diagnostic(start, end, message)
        return self.add_token(kind, start, end)

    def scan_string(self, start: i64) -> i64:
        return self.add_token(
            TokenKind.STRING, start, self.skip_closing_quote(start, find_closing_quote(self.text, start))
        )

    def scan_interpolated_chunk(
        self, start: i64, content_start: i64, open_kind: TokenKind, closed_kind: TokenKind
    ) -> i64:
        closing_offset = find_chunk_end(self.text, content_start)
        if get_code_point(self.text, closing_offset) == ord("{"):
            self.interpolation_depth += 1
            return self.add_token(open_kind, start, closing_offset + 1)
        return self.add_token(closed_kind, start, self.skip_closing_quote(start, closing_offset))

    def skip_closing_quote(self, start: i64, closing_offset: i64) -> i64:
        if is_line_end(get_code_point(self.text, closing_offset)):
            self.add_diagnostic(start, closing_offset, "Expected a closing quotation mark before the end of the line")
            return closing_offset
        return closing_offset + 1

    def scan_special_character(self, start: i64, code: i64) -> i64:
        text = self.text
        if code == ord("}") and self.interpolation_depth > 0:
            self.interpolation_depth -= 1
            return self.scan_interpolated_chunk(
                start, start + 1, TokenKind.FORMAT_STRING_MID, TokenKind.FORMAT_STRING_END
            )
        if code == ord("#") and self.is_first_on_line(start):
            return self.add_trivia(TokenKind.PREP_LINE, start, self.find_line_end(start))
        # A preprocessor symbol, `$Name`, is scanned as an identifier.
        if code == ord("_") or (code == ord("$") and _is_word_start(get_code_point(text, start + 1))):
            return self.scan_word_slow_path(start)
        if code == _CONTROL_Z:
            end = start
            while get_code_point(text, end) == _CONTROL_Z or _is_whitespace(get_code_point(text, end)):
                end += 1
            return (
                self.add_trivia(TokenKind.WHITESPACE, start, end)
                if end == len(text)
                else self.skip_invalid_characters(start, end)
            )
        return self.skip_invalid_characters(start, start + 1)

    def is_first_on_line(self, offset: i64) -> bool:
        while offset > 0:
            offset -= 1
            code = get_code_point(self.text, offset)
            if is_line_end(code) or not _is_whitespace(code):
                return is_line_end(code)
        return True

    def skip_invalid_characters(self, start: i64, end: i64) -> i64:
        text = self.text
        while get_code_point(text, end) == get_code_point(text, start):
            end += 1
        self.add_diagnostic(start, start + 1, f"Invalid character {text[start]!r}, ignored")
        return self.add_trivia(TokenKind.LEXING_FAILURE, start, end)
