"""The one internal diagnostic type. The resolver and the legality rules create it, and no code reads its message."""

from enum import StrEnum
from typing import final

from adalyze.analysis.core.model.entities import Entity, Type
from adalyze.syntax.node import Node


class DiagnosticCode(StrEnum):
    """The value of each member except CONSEQUENCE is the name of a rule of `adalyze check`."""

    UNDECLARED = "undeclared"
    MISSING_UNIT = "missing-unit"
    NO_COMPONENT = "no-component"
    NO_MATCH = "no-match"
    AMBIGUOUS = "ambiguous"
    TYPE_MISMATCH = "type-mismatch"
    WRONG_KIND = "wrong-kind"
    WRONG_END_NAME = "end-name"
    # Caused by an error in another complete context, where it is reported.
    CONSEQUENCE = "consequence"

    # The resolver does not report the following codes.
    SYNTAX = "syntax"
    DUPLICATE = "duplicate"
    COMPLETION = "completion"
    EXIT = "exit"
    JUMP = "jump"
    NOT_VARIABLE = "not-variable"
    CYCLE = "cycle"
    OVERRIDING = "overriding"
    RENAMING = "renaming"
    CHOICES = "choices"
    LIBRARY_UNIT = "library-unit"
    UNUSED_WITH = "unused-with"
    UNUSED_USE = "unused-use"
    UNUSED_DECLARATION = "unused-declaration"
    UNUSED_PARAMETER = "unused-parameter"
    HIDING = "hiding"


Cause = tuple[object, ...]


@final
class SuggestedEdit:
    """Replaces the text between the offsets `start` and `end` with `replacement`. `kind` is a SuggestionKind."""

    def __init__(self, kind: str, name: str, start: int, end: int, replacement: str) -> None:
        self.kind = kind
        self.name = name
        self.start = start
        self.end = end
        self.replacement = replacement
        self.used_name = ""  # The package or type, if the replacement has a use clause.
        self.uses_type = False


@final
class SemanticDiagnostic:
    def __init__(self, node: Node, code: DiagnosticCode, message: str) -> None:
        self.node = node
        self.code = code
        self.message = message
        self.expected: Type | None = None
        self.actual: Type | None = None  # For UNDECLARED, the type whose operator is not visible.
        self.candidates: list[tuple[Entity, str]] = []  # Each candidate with the reason for its rejection.
        self.notes: list[tuple[Node, str]] = []
        self.token_index = -1  # If not negative, the token to report instead of `node`.
        self.is_fallback = False  # Reported only if the file has no other error, which could have caused it.
        self.suggestions: list[SuggestedEdit] = []  # The best comes first.
        self.cause: Cause = ()  # Diagnostics with the same nonempty cause are one error.
        self.broader_cause: Cause = ()  # A cause whose correction also corrects this diagnostic.

    def copy(self) -> SemanticDiagnostic:
        """Return a copy that can be modified. The diagnostics in SemanticTables are shared by all queries."""
        result = SemanticDiagnostic(self.node, self.code, self.message)
        result.expected, result.actual, result.candidates = self.expected, self.actual, self.candidates
        result.notes, result.suggestions = list(self.notes), list(self.suggestions)
        result.token_index, result.is_fallback = self.token_index, self.is_fallback
        result.cause, result.broader_cause = self.cause, self.broader_cause
        return result

    def __repr__(self) -> str:
        return f"<SemanticDiagnostic {self.code} {self.node!r}: {self.message}>"
