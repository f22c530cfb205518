"""Converts the text of numeric, character and string literals to values (RM 2.4 to 2.6)."""

import re
from fractions import Fraction

from adalyze.analysis.core.static.arithmetic import NotStaticError, check_bit_count

_NUMBER_PATTERN = re.compile(r"(?:(\d+)[#:]([0-9a-f]*)\.?([0-9a-f]*)[#:]|(\d+)\.?(\d*))(?:e([+-]?\d+))?")
_BRACKETS_PATTERN = re.compile(r'\["([0-9A-Fa-f]{2,8})"\]')


def parse_numeric_literal(text: str) -> int | Fraction:
    match = _NUMBER_PATTERN.fullmatch(text.replace("_", "").lower())
    check_bit_count(len(text) * 4)
    try:
        if match is None:
            raise ValueError(text)
        base = int(match[1] or 10)
        if not 2 <= base <= 16:  # RM 2.4.2(6)
            raise ValueError(text)
        integer_part, fraction_part = (match[2], match[3]) if match[1] else (match[4], match[5])
        exponent = int(match[6] or 0) - len(fraction_part)
        check_bit_count(abs(exponent) * base.bit_length())
        value = int(integer_part + fraction_part, base) * Fraction(base) ** exponent
    except ValueError:
        raise NotStaticError(f"{text[:60]} is not a valid number") from None
    return value if "." in text or value.denominator != 1 else value.numerator


def _decode_brackets(text: str) -> str:
    return _BRACKETS_PATTERN.sub(lambda code: chr(min(int(code[1], 16), 0x10FFFF)), text)


def parse_string_literal(text: str) -> str:
    delimiter = text[0]
    return _decode_brackets(text[1:-1]).replace(delimiter * 2, delimiter)


def parse_character_literal(text: str) -> str:
    return _decode_brackets(text[1:-1])[:1] or "'"
