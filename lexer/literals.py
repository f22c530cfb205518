"""Scanning of literals. `start` is the offset of a literal's first character; `scan_*` returns the end offset."""

from typing import Final

from mypy_extensions import i64

from adalyze.lexer.symbols import is_brackets_code

END_OF_TEXT: Final = -1
LINE_FEED: Final = 10
CARRIAGE_RETURN: Final = 13


def get_code_point(text: str, offset: i64) -> i64:
    return ord(text[offset]) if offset < len(text) else END_OF_TEXT


def is_digit(code: i64) -> bool:
    return ord("0") <= code <= ord("9")


def is_line_end(code: i64) -> bool:
    return code == LINE_FEED or code == CARRIAGE_RETURN or code == END_OF_TEXT


def _get_digit_value(code: i64) -> i64:
    """Return the value of the extended digit `code`, or 16 if it is not a digit in any base."""
    if is_digit(code):
        return code - ord("0")
    return (code | 32) - ord("a") + 10 if ord("a") <= code | 32 <= ord("f") else 16


def _scan_numeral(text: str, offset: i64, base: i64) -> i64:
    while _get_digit_value(get_code_point(text, offset)) < base or get_code_point(text, offset) == ord("_"):
        offset += 1
    return offset


def _scan_mantissa(text: str, offset: i64, base: i64) -> i64:
    offset = _scan_numeral(text, offset, base)
    if get_code_point(text, offset) == ord(".") and _get_digit_value(get_code_point(text, offset + 1)) < base:
        return _scan_numeral(text, offset + 1, base)
    return offset


def scan_numeric_literal(text: str, start: i64) -> i64:
    """Return the end offset of the numeric literal at `start` (RM 2.4, with the colons of RM J.2(3)).

    A literal that only `check_numeric_literal` rejects is still one token.
    """
    offset = _scan_mantissa(text, start, 10)
    delimiter = get_code_point(text, offset)
    if delimiter == ord("#") or delimiter == ord(":"):
        closing_offset = _scan_mantissa(text, offset + 1, 16)
        if get_code_point(text, closing_offset) == delimiter and closing_offset > offset + 1:
            offset = closing_offset + 1
        elif delimiter == ord("#"):
            return closing_offset
    if get_code_point(text, offset) | 32 == ord("e"):
        sign = get_code_point(text, offset + 1)
        digits_offset = offset + 2 if sign == ord("+") or sign == ord("-") else offset + 1
        if is_digit(get_code_point(text, digits_offset)):
            return _scan_numeral(text, digits_offset, 10)
    return offset


def is_common_numeric_literal(text: bytes, start: i64, end: i64) -> bool:
    """Whether the literal from `start` to `end` is legal, and decimal or hexadecimal without an exponent."""
    is_hexadecimal = end - start > 4 and text[end - 1] == ord("#") and text[start : start + 3] == b"16#"
    if is_hexadecimal:
        start, end = start + 3, end - 1
    follows_digit = False
    for offset in range(start, end):
        code: i64 = text[offset]
        if is_digit(code) or (is_hexadecimal and ord("a") <= code | 32 <= ord("f")):
            follows_digit = True
        elif follows_digit and (code == ord("_") or code == ord(".")):
            follows_digit = False
        else:
            return False
    return follows_digit


def check_numeric_literal(spelling: str) -> str:
    """Return the diagnostic message for `spelling`, a token delimited by `scan_numeric_literal`; "" if it is legal."""
    parts = spelling.replace(":", "#").lower().split("#")
    if len(parts) == 2:
        return "Expected '#' to close the based literal"
    mantissa, exponent = (parts[1], parts[2][1:]) if len(parts) == 3 else parts[0].partition("e")[::2]
    numerals = [parts[0].partition("e")[0], *mantissa.split("."), exponent.lstrip("+-")]
    if any(numeral.startswith("_") or numeral.endswith("_") or "__" in numeral for numeral in numerals):
        return "Expected a digit on each side of an underscore"
    if len(parts) == 3:
        digits = parts[0].replace("_", "").lstrip("0")
        base = int(digits) if len(digits) <= 2 and digits.isdigit() else 0
        if not 2 <= base <= 16:
            return "Expected a base from 2 to 16"
        if any(int(digit, 16) >= base for digit in mantissa if digit not in "._"):
            return f"Expected digits of base {base}"
    return ""


def scan_brackets_encoding(text: str, start: i64) -> i64:
    """Return the end offset of a brackets-encoded character (GNAT), such as `["03C0"]`; `start` if there is none."""
    if get_code_point(text, start) == ord("[") and get_code_point(text, start + 1) == ord('"'):
        closing_offset: i64 = text.find('"]', start + 2, start + 12)
        if closing_offset >= 0 and is_brackets_code(text[start + 2 : closing_offset]):
            return closing_offset + 2
    return start


def scan_character_literal(text: str, start: i64) -> i64:
    """Return the end offset of the character literal at `start`; `start` if that tick does not open one."""
    if get_code_point(text, start + 2) == ord("'") and not is_line_end(get_code_point(text, start + 1)):
        return start + 3
    end = start + 6 if text.startswith('["""]', start + 1) else scan_brackets_encoding(text, start + 1)
    return end + 1 if end > start + 1 and get_code_point(text, end) == ord("'") else start


def find_closing_quote(text: str, start: i64) -> i64:
    """Return the offset of the closing `"`, or `%` (RM J.2(4)), of the string at `start`; else of the line end."""
    delimiter = get_code_point(text, start)
    offset = start + 1
    while True:
        code = get_code_point(text, offset)
        if code == delimiter:
            if get_code_point(text, offset + 1) != delimiter:
                return offset
            offset += 2
        elif code == ord("["):
            offset = max(scan_brackets_encoding(text, offset), offset + 1)
        elif is_line_end(code):
            return offset
        else:
            offset += 1


def find_chunk_end(text: str, offset: i64) -> i64:
    """Return the offset of the `{` or `"` that ends an interpolated string chunk; else of the line end."""
    while True:
        code = get_code_point(text, offset)
        if code == ord('"') or code == ord("{") or is_line_end(code):
            return offset
        offset += 2 if code == ord("\\") and not is_line_end(get_code_point(text, offset + 1)) else 1
