"""gnatprep's directives and `$symbols`. Tokens keep the text and the locations of the original source."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from mypy_extensions import i32

from adalyze.lexer.limits import MAX_DIAGNOSTICS
from adalyze.lexer.preprocessor_conditions import ConditionEvaluator
from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_cursor import ParseError, TokenCursor
from adalyze.lexer.tokens import SyntaxDiagnostic, TokenTable

# Start offset and end offset.
OffsetRange = tuple[int, int]

_LINE_PATTERN = re.compile(r"([^\r\n\S]*)(\S[^\r\n]*)?(?:\r\n?|\n|\Z)")


class _Conditional:
    """The state of an open `#if` directive, until its `#end if`."""

    def __init__(self, directive_range: OffsetRange, is_reachable: bool) -> None:
        self.directive_range = directive_range
        self.is_active = False
        #: Whether all the remaining alternatives are inactive.
        self.is_decided = not is_reachable
        self.has_else = False


class _Substitution(NamedTuple):
    start: int
    end: int
    value: str


class Preprocessor:
    """Symbol definitions, and gnatprep's switches -u (`undefined_is_false`) and -a (`keeps_all_lines`).

    Each value of `symbols` is Ada source text: `True`, `"with its quotes"`, `Ada.Text_IO`.
    """

    def __init__(
        self, symbols: Mapping[str, str], undefined_is_false: bool = False, keeps_all_lines: bool = False
    ) -> None:
        self.symbols = {name.lower(): value for name, value in symbols.items()}
        self.undefined_is_false = undefined_is_false or keeps_all_lines
        self.keeps_all_lines = keeps_all_lines

    def scan_text(self, text: str, with_trivia: bool = True, tab_stop: int = 8) -> TokenTable:
        """Preprocess and tokenize `text`. Directives and inactive lines become Prep_Line trivia.

        The first token of a symbol's value spans `$symbol`; any further tokens have an empty range at its end.
        """
        diagnostics: list[SyntaxDiagnostic] = []
        masked_text = _mask_inactive_lines(text, self._compute_inactive_ranges(text, diagnostics))
        substitutions = self._collect_substitutions(masked_text, diagnostics)
        pieces, consumed_offset = [], 0
        for start, end, value in substitutions:
            pieces += [masked_text[consumed_offset:start], value]
            consumed_offset = end
        table = scan_text("".join(pieces) + masked_text[consumed_offset:], with_trivia, tab_stop)
        if substitutions:
            _restore_source_offsets(table, substitutions)
        table.text = text
        table.diagnostics = sorted(diagnostics[:MAX_DIAGNOSTICS] + table.diagnostics)
        return table

    def inactive_ranges(self, text: str) -> list[OffsetRange]:
        """Return the offset ranges of the lines of `text` that directives disable, excluding the directives."""
        return self._compute_inactive_ranges(text, [])

    def substituted_ranges(self, text: str) -> list[OffsetRange]:
        """Return the offset range of each `$symbol` in `text` that is replaced by its value."""
        masked_text = _mask_inactive_lines(text, self.inactive_ranges(text))
        return [(start, end) for start, end, _ in self._collect_substitutions(masked_text, [])]

    def _compute_inactive_ranges(self, text: str, diagnostics: list[SyntaxDiagnostic]) -> list[OffsetRange]:
        ranges: list[OffsetRange] = []
        conditional_stack: list[_Conditional] = []
        consumed_offset = 0
        for line in _LINE_PATTERN.finditer(text) if "#" in text else ():
            if not (line[2] or "").startswith("#"):
                continue
            if conditional_stack and not conditional_stack[-1].is_active and consumed_offset < line.start():
                ranges.append((consumed_offset, line.start()))
            consumed_offset = line.end()
            start, end = line.span(2)
            try:
                self._process_directive(TokenCursor(text[start + 1 : end]), (start, end), conditional_stack)
            except ParseError as error:
                diagnostics.append((start + 1 + error.offset, end, error.message[0].upper() + error.message[1:]))
        if conditional_stack and not conditional_stack[-1].is_active and consumed_offset < len(text):
            ranges.append((consumed_offset, len(text)))
        diagnostics += [
            (*conditional.directive_range, 'This "#if" has no "#end if;"') for conditional in conditional_stack
        ]
        return [] if self.keeps_all_lines else ranges

    def _process_directive(
        self, cursor: TokenCursor, directive_range: OffsetRange, conditional_stack: list[_Conditional]
    ) -> None:
        keyword = cursor.word
        if keyword not in ("if", "elsif", "else", "end"):
            cursor.raise_expected('"if", "elsif", "else" or "end if"')
        if keyword == "if":
            conditional_stack.append(
                _Conditional(directive_range, not conditional_stack or conditional_stack[-1].is_active)
            )
        elif not conditional_stack:
            raise ParseError(cursor.offset, f'no "#if" comes before this "#{keyword}"')
        conditional = conditional_stack[-1]
        if keyword == "end":
            conditional_stack.pop()
            cursor.expect_words("end", "if", ";")
        else:
            # If the condition cannot be evaluated, no alternative is selected.
            is_selectable, conditional.is_active, conditional.is_decided = not conditional.is_decided, False, True
            if conditional.has_else:
                raise ParseError(cursor.offset, f'"#{keyword}" cannot follow "#else"')
            cursor.consume_token()
            is_true = conditional.has_else = keyword == "else"
            if not is_true:
                is_true = ConditionEvaluator(cursor, self.symbols, self.undefined_is_false).evaluate_expression(
                    is_selectable
                )
                cursor.accept_word("then")
            conditional.is_active = is_selectable and is_true
            conditional.is_decided = is_true or not is_selectable
        if not cursor.is_at_end:
            cursor.raise_expected("the end of the line")

    def _collect_substitutions(self, text: str, diagnostics: list[SyntaxDiagnostic]) -> list[_Substitution]:
        """Return the substitutions in `text`. It is tokenized to skip dollar signs in comments and literals."""
        if "$" not in text:
            return []
        table = scan_text(text, False)
        substitutions = []
        for token in range(table.token_count - 1):
            start, end = table.starts[token], table.ends[token]
            if text[start] == "$":
                name = text[start + 1 : end]
                if name.lower() in self.symbols:
                    substitutions.append(_Substitution(start, end, self.symbols[name.lower()] or " "))
                else:
                    diagnostics.append((start, end, f'Unknown symbol "{name}"'))
        return substitutions


def _mask_inactive_lines(text: str, ranges: list[OffsetRange]) -> str:
    """Return `text` with the first non-blank character of each line in `ranges` replaced by `#`."""
    pieces, consumed_offset = [], 0
    for start, end in ranges:
        for line in _LINE_PATTERN.finditer(text, start, end):
            if line[2]:
                pieces += [text[consumed_offset : line.start(2)], "#"]
                consumed_offset = line.start(2) + 1
    return "".join(pieces) + text[consumed_offset:]


def _restore_source_offsets(table: TokenTable, substitutions: list[_Substitution]) -> None:
    """Convert the offsets in `table` from the substituted text to the original text."""
    value_starts, length_delta = [], 0
    for start, end, value in substitutions:
        value_starts.append(start + length_delta)
        length_delta += len(value) - (end - start)

    def get_source_offset(offset: int) -> int:
        index = bisect_left(value_starts, offset) - 1
        if index < 0:
            return offset
        _, end, value = substitutions[index]
        return end + max(0, offset - value_starts[index] - len(value))

    table.substituted_spellings = {
        token: table.get_spelling(token)
        for start, (_, _, value) in zip(value_starts, substitutions, strict=True)
        for token in range(max(0, table.count_tokens_before(start) - 1), table.count_tokens_before(start + len(value)))
    }
    for offsets in (table.starts, table.ends, table.trivia_starts, table.trivia_ends):
        for index in range(len(offsets)):
            offsets[index] = i32(get_source_offset(offsets[index]))
    table.diagnostics = [
        (get_source_offset(start), get_source_offset(end), message) for start, end, message in table.diagnostics
    ]


def parse_definitions(cursor: TokenCursor) -> dict[str, str]:
    """Parse a definition file, which has one `Symbol := value` per line. Raises ParseError."""
    symbols = {}
    while not cursor.is_at_end:
        line_end = cursor.line_end
        name = cursor.parse_name().lower()
        cursor.expect_words(":=")
        symbols[name] = parse_symbol_value(cursor, line_end)
        if cursor.offset < line_end:
            cursor.raise_expected("the end of the line")
    return symbols


def parse_symbol_value(cursor: TokenCursor, line_end: int) -> str:
    """Return the text of the tokens up to the next whitespace; "" if `cursor` is at or past `line_end`."""
    value, start = "", cursor.offset
    while cursor.offset == start + len(value) < line_end:
        value += cursor.consume_token()
    return value
