"""A token cursor for the languages that use Ada's tokens: directives, definition files and project files."""

import re
from typing import NoReturn

from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import TokenKind, is_word

MAX_DEPTH = 60
_LINE_END_PATTERN = re.compile(r"[\r\n]")


class ParseError(Exception):
    """An error at `offset` in the parsed text."""

    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset
        self.message = message


class TokenCursor:
    """A position in the token sequence of a text. Words and delimiters are matched by their lower-case spelling."""

    def __init__(self, text: str, filename: str = "") -> None:
        self.filename = filename
        self.tokens = scan_text(text, False)
        self.index = 0
        self.depth = 0
        self._last_index = self.tokens.token_count - 1
        self.word = self.tokens.get_spelling(0).lower()

    @property
    def kind(self) -> TokenKind:
        return self.tokens.get_kind(self.index)

    @property
    def offset(self) -> int:
        return int(self.tokens.starts[self.index])

    @property
    def is_at_end(self) -> bool:
        return self.index == self._last_index

    @property
    def line_end(self) -> int:
        """The offset at which the current token's line ends."""
        match = _LINE_END_PATTERN.search(self.tokens.text, self.offset)
        return match.start() if match else len(self.tokens.text)

    def peek_word(self) -> str:
        """Return the lower-case spelling of the next token, without advancing."""
        return self.tokens.get_spelling(min(self.index + 1, self._last_index)).lower()

    def consume_token(self) -> str:
        """Return the original spelling of the current token, and advance."""
        spelling = self.tokens.get_spelling(self.index)
        self.index = min(self.index + 1, self._last_index)
        self.word = self.tokens.get_spelling(self.index).lower()
        return spelling

    def accept_word(self, word: str) -> bool:
        if self.word != word:
            return False
        self.consume_token()
        return True

    def expect_words(self, *words: str) -> None:
        for word in words:
            if not self.accept_word(word):
                self.raise_expected(f'"{word}"')

    def parse_name(self) -> str:
        """Consume and return an identifier, or a reserved word used as an identifier."""
        if not is_word(self.kind):
            self.raise_expected("a name")
        return self.consume_token()

    def parse_dotted_name(self) -> str:
        parts = [self.parse_name()]
        while self.accept_word("."):
            parts.append(self.parse_name())
        return ".".join(parts)

    def parse_string(self) -> str:
        """Consume a string literal and return its value."""
        if self.kind != TokenKind.STRING:
            self.raise_expected("a string")
        literal = self.consume_token()
        return literal[1:-1].replace(literal[0] * 2, literal[0])

    def parse_integer(self) -> int:
        digits = self.word.replace("_", "")
        if self.kind != TokenKind.INTEGER or not digits.isdecimal() or len(digits) > 18:
            self.raise_expected("a decimal integer")
        self.consume_token()
        return int(digits)

    def enter_nesting(self) -> None:
        """Increment the nesting depth until `leave_nesting`. Raises ParseError above MAX_DEPTH."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ParseError(self.offset, f"nested deeper than the limit of {MAX_DEPTH}")

    def leave_nesting(self) -> None:
        self.depth -= 1

    def check_tokens(self) -> None:
        """Raise ParseError for the first lexical diagnostic, except underscores in names, which GNAT's tools allow."""
        for start, end, message in self.tokens.diagnostics:
            if not self.tokens.text[start:end].isidentifier():
                raise ParseError(start, message[0].lower() + message[1:])

    def raise_expected(self, expected: str) -> NoReturn:
        actual = "nothing more" if self.is_at_end else self.tokens.get_spelling(self.index)[:40]
        quoted = actual if self.is_at_end or self.kind == TokenKind.STRING else f'"{actual}"'
        raise ParseError(self.offset, f"expected {expected}, found {quoted}")

    def format_diagnostic(self, offset: int, message: str) -> str:
        """Return `message` prefixed by the FILE:LINE:COLUMN of `offset`."""
        line, column = self.tokens.get_line_column(offset)
        return f"{self.filename}:{line}:{column}: {message}"
