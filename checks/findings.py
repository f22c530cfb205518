"""The results of a check. They reference no nodes, so they remain valid after a reload and can be pickled."""

from enum import StrEnum

import attrs

from adalyze.lexer.positions import SlocRange


class Severity(StrEnum):
    """The severity of a finding. An error is illegal Ada. A warning is legal, but probably unintended."""

    error = "error"
    warning = "warning"


class SuggestionKind(StrEnum):
    """The kind of edit that a suggestion makes."""

    with_clause = "with"
    use_clause = "use"
    use_type_clause = "use type"
    spelling = "spelling"


@attrs.frozen
class Suggestion:
    """A likely fix: replace the text at `sloc_range`, which is empty for an insertion, with `replacement`.

    `name` is the unit for a with clause, the package or type for a use clause, or the corrected spelling.
    """

    kind: SuggestionKind
    name: str
    sloc_range: SlocRange
    replacement: str

    @property
    def title(self) -> str:
        """A one-line description of the fix, suitable for a menu."""
        if self.kind == SuggestionKind.spelling:
            return f'Change to "{self.name}"'
        return f'Add "{" ".join(self.replacement.split())}"'


@attrs.frozen
class Edit:
    """Replaces `sloc_range` of a file with `text`. `start` and `end` are the same range, as offsets in `unit.text`."""

    filename: str
    sloc_range: SlocRange
    start: int
    end: int
    text: str


@attrs.frozen
class Fix:
    """The edits that correct a finding, all or none of which must be applied. `adalyze.fix_findings` verifies them."""

    title: str
    edits: tuple[Edit, ...]
    #: Whether the edits can change what the program does.
    is_unsafe: bool = False


@attrs.frozen
class Note:
    """A related location of a finding: a candidate, an earlier declaration or another use."""

    filename: str
    sloc_range: SlocRange
    message: str


@attrs.frozen
class Finding:
    """One error or warning. `sloc_range` is false if it applies to the whole file. `suggestions` has the best first."""

    filename: str
    sloc_range: SlocRange
    severity: Severity
    rule: str
    message: str
    suggestions: tuple[Suggestion, ...] = ()
    notes: tuple[Note, ...] = ()
    #: The text of the line on which the finding starts.
    source_line: str = ""
    #: Set only by `check(..., fixes=True)`.
    fix: Fix | None = None
    #: If not empty, identifies an error that several files can share: a missing unit or a dependency cycle.
    cause: str = ""

    def __str__(self) -> str:
        location = f":{self.sloc_range.start}" if self.sloc_range else ""
        return f"{self.filename}{location}: {self.severity}: {self.message} [{self.rule}]"
