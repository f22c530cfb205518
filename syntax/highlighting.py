"""Syntax highlighting as HTML, for notebooks."""

from collections.abc import Iterable
from html import escape

from adalyze.lexer.token_kinds import RESERVED_WORDS
from adalyze.syntax.token import Token

# Mid-tone colors, which are legible on both light and dark backgrounds.
_KEYWORD_STYLE = "color:#a855f7;font-weight:bold"
_COMMENT_STYLE = "color:#808080;font-style:italic"
_STRING_STYLE = "color:#16a34a"
_NUMBER_STYLE = "color:#d97706"
_STYLES = {
    "Comment": _COMMENT_STYLE,
    "Prep_Line": _COMMENT_STYLE,
    "Integer": _NUMBER_STYLE,
    "Decimal": _NUMBER_STYLE,
    "Char": _STRING_STYLE,
}


def _get_style(token: Token) -> str | None:
    if token.text.lower() in RESERVED_WORDS and not token.is_identifier:
        return _KEYWORD_STYLE
    return _STRING_STYLE if "String" in token.kind else _STYLES.get(token.kind)


def format_html(title: str, tokens: Iterable[Token]) -> str:
    pieces: list[str] = []
    previous: Token | None = None
    for token in tokens:
        if previous is None:
            pieces.append(" " * (token.sloc_range.start.column - 1))
        else:
            # If trivia are disabled, the whitespace between two tokens belongs to neither.
            pair_text = Token.text_range(previous, token)
            pieces.append(escape(pair_text[len(previous.text) : len(pair_text) - len(token.text)]))
        style = _get_style(token)
        pieces.append(f'<span style="{style}">{escape(token.text)}</span>' if style else escape(token.text))
        previous = token
    return f"<div><small>{escape(title)}</small><pre>{''.join(pieces)}</pre></div>"
