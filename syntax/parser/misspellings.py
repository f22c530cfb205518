"""Detects misspelled reserved words, which scan as identifiers and can invalidate a construct: `pakage Stacks is`."""

from mypy_extensions import i64

from adalyze.lexer.token_kinds import RESERVED_WORDS, TokenKind
from adalyze.lexer.tokens import TokenTable


def find_misspelled_keywords(tokens: TokenTable, error_position: i64) -> list[tuple[int, TokenKind]]:
    """Return (position, keyword) for each identifier at or just before `error_position` one edit from a keyword."""
    candidates: list[tuple[int, TokenKind]] = []
    for position in range(error_position, max(error_position - 3, -1), -1):
        if tokens.kinds[position] == TokenKind.IDENTIFIER:
            identifier = tokens.get_symbol(position)
            for keyword, kind in RESERVED_WORDS.items():
                # A single letter is far more likely to be an identifier than a truncated `in`, `or` or `at`.
                if _is_within_one_edit(identifier, keyword) and (len(identifier) > 1 or kind == TokenKind.IS):
                    candidates.append((position, kind))
    return candidates


def _is_within_one_edit(identifier: str, keyword: str) -> bool:
    """Whether `identifier` is within one deletion, insertion, substitution or transposition of `keyword`."""
    prefix_length = 0
    while prefix_length < min(len(identifier), len(keyword)) and identifier[prefix_length] == keyword[prefix_length]:
        prefix_length += 1
    identifier, keyword = identifier[prefix_length:], keyword[prefix_length:]
    return (
        identifier == keyword[1:]
        or identifier[1:] in (keyword, keyword[1:])
        or identifier == keyword[:2][::-1] + keyword[2:]
    )
