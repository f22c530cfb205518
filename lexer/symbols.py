"""Symbols: the canonical form of identifiers, character literals and operator symbols."""

import sys
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

_intern: Final = sys.intern

OPERATOR_SYMBOLS: Final = {
    f'"{operator}"': _intern(f'"{operator}"')
    for operator in "and or xor = /= < <= > >= + - & * / mod rem ** abs not".split()
}

# A word's key packs five bits for each of its last twelve characters. No reserved word is longer, and each letter has a
# distinct code, so the key of a word of at most that length identifies a reserved word exactly.
KEY_LENGTH: Final = 12
KEY_MASK: Final = (1 << 55) - 1
LAST_LETTER_CODE: Final = 26
UNDERSCORE_CODE: Final = 27


def _compute_key_code(character: str) -> int:
    if character.isalpha():
        return ord(character.lower()) - ord("a") + 1
    if character.isdigit():
        return UNDERSCORE_CODE + 1 + int(character) % 4
    return UNDERSCORE_CODE if character == "_" else 0


# For each ASCII character: its code in a key, or 0 if it cannot be part of an identifier.
KEY_CODES: Final = vec[u8]([_compute_key_code(chr(code)) for code in range(128)])


def compute_word_key(symbol: str) -> i64:
    key: i64 = 0
    for character in symbol:
        code: i64 = ord(character)
        key = (key & KEY_MASK) << 5 | (i64(KEY_CODES[code]) if code < 128 else code & 31)
    return key


def decode_brackets(spelling: str) -> str:
    """Replace each brackets sequence in `spelling`, such as `["03C0"]`, by the character that it encodes."""
    prefix, *encoded_parts = spelling.split('["')
    parts = [prefix]
    for part in encoded_parts:
        digits, closing, rest = part.partition('"]')
        parts.append(chr(int(digits, 16)) + rest if closing and is_character_code(digits) else '["' + part)
    return "".join(parts)


def is_character_code(digits: str) -> bool:
    """Whether `digits` is the content of a brackets sequence that encodes a Unicode code point."""
    return is_brackets_code(digits) and int(digits, 16) <= sys.maxunicode


def is_brackets_code(digits: str) -> bool:
    return len(digits) in (2, 4, 6, 8) and not digits.strip("0123456789abcdefABCDEF")


def get_identifier_symbol(spelling: str) -> str:
    if "[" in spelling:
        spelling = decode_brackets(spelling)
    if spelling.isascii():
        return _intern(spelling.lower())
    return _intern("".join([_fold_case(character) for character in spelling]))


def _fold_case(character: str) -> str:
    """Apply simple case folding (RM 2.3(5)), which preserves the length: a sharp s does not become "ss"."""
    for folded in (character.casefold(), character.lower()):
        if len(folded) == 1:
            return folded
    return character


def get_character_symbol(spelling: str) -> str:
    if spelling == '\'["""]\'':
        return "'\"'"
    return _intern(spelling if len(spelling) == 3 else decode_brackets(spelling))


def get_operator_symbol(spelling: str) -> str:
    """Return the symbol of the operator that the string literal `spelling` designates, or ""."""
    return OPERATOR_SYMBOLS.get(f'"{spelling[1:-1].lower()}"', "") if len(spelling) <= 5 else ""
