"""The metavariables in the text of a pattern or template, and the errors that are located in that text."""

import re
from typing import NamedTuple

from adalyze.lexer.errors import AdalyzeError
from adalyze.lexer.scanner import scan_text
from adalyze.lexer.token_kinds import is_identifier
from adalyze.lexer.tokens import TokenTable

MAX_LENGTH = 10_000
MAX_METAVARIABLES = 50

_METAVARIABLE = re.compile(r"(\$+)(\w*)")
_NAME = re.compile(r"_|[^\W\d_]\w*")


class PatternError(AdalyzeError):
    """A pattern, template or restriction is invalid. The message has the location in its text and the cause."""


class PatternSource(NamedTuple):
    """The text of a pattern or template. `role` is used as the filename in error messages."""

    role: str
    text: str

    def create_error(self, offset: int, message: str) -> PatternError:
        line, column = TokenTable(self.text).get_line_column(min(offset, len(self.text)))
        return PatternError(f"<{self.role}>:{line}:{column}: {message}")


class Metavariable(NamedTuple):
    name: str  # In upper case; "_" for a wildcard, which captures nothing.
    is_sequence: bool
    start: int
    end: int

    def __str__(self) -> str:
        return ("$$" if self.is_sequence else "$") + self.name


def scan_metavariables(source: PatternSource) -> list[Metavariable]:
    """Return the metavariables of `source` in order. A `$` in a string, character literal or comment is literal."""
    if len(source.text) > MAX_LENGTH:
        raise source.create_error(MAX_LENGTH, f"the {source.role} is longer than {MAX_LENGTH:,} characters")
    tokens = scan_text(_METAVARIABLE.sub(lambda match: "H" * len(match[0]), source.text))
    metavariables: list[Metavariable] = []
    for match in _METAVARIABLE.finditer(source.text):
        token = tokens.count_tokens_before(match.start() + 1) - 1
        if token < 0 or not is_identifier(tokens.get_kind(token)) or tokens.ends[token] <= match.start():
            continue
        if len(match[1]) > 2 or not _NAME.fullmatch(match[2]):
            raise source.create_error(
                match.start(), "a metavariable must be $ or $$ followed by a name, as in $X or $$ARGS"
            )
        if (tokens.starts[token], tokens.ends[token]) != match.span():
            raise source.create_error(match.start(), "a metavariable cannot be part of an identifier")
        if len(metavariables) == MAX_METAVARIABLES:
            raise source.create_error(
                match.start(), f"the {source.role} has more than {MAX_METAVARIABLES} metavariables"
            )
        metavariables.append(Metavariable(match[2].upper(), len(match[1]) == 2, *match.span()))
    return metavariables
