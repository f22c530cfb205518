"""Source locations and diagnostics.

These are plain classes, because every query needs them and importing attrs would increase the startup time.
"""

from functools import total_ordering


@total_ordering
class Sloc:
    """A 1-based line and column. Columns count characters, with tabs expanded. `Sloc(0, 0)` is the null location."""

    __slots__ = __match_args__ = ("line", "column")

    def __init__(self, line: int, column: int) -> None:
        if line < 0 or column < 0:
            raise ValueError(f"line and column must not be negative: got line={line}, column={column}")
        self.line = line
        self.column = column

    def __bool__(self) -> bool:
        return bool(self.line or self.column)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sloc) and self.line == other.line and self.column == other.column

    def __lt__(self, other: Sloc) -> bool:
        if not isinstance(other, Sloc):
            return NotImplemented
        return (self.line, self.column) < (other.line, other.column)

    def __hash__(self) -> int:
        return hash((self.line, self.column))

    def __str__(self) -> str:
        return f"{self.line}:{self.column}"

    def __repr__(self) -> str:
        return f"<Sloc {self}>"


class SlocRange:
    """The source range from `start` (inclusive) to `end` (exclusive). `sloc in sloc_range` tests containment."""

    __slots__ = __match_args__ = ("start", "end")

    def __init__(self, start: Sloc, end: Sloc) -> None:
        self.start = start
        self.end = end

    def __bool__(self) -> bool:
        return bool(self.start or self.end)

    def __contains__(self, sloc: Sloc) -> bool:
        return self.start <= sloc < self.end

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SlocRange) and self.start == other.start and self.end == other.end

    def __hash__(self) -> int:
        return hash((self.start, self.end))

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"

    def __repr__(self) -> str:
        return f"<SlocRange {self}>"


NULL_SLOC_RANGE = SlocRange(Sloc(0, 0), Sloc(0, 0))


class Diagnostic:
    """An error in reading or parsing a source. `sloc_range` is false if it applies to the whole file."""

    __slots__ = __match_args__ = ("sloc_range", "message")

    def __init__(self, sloc_range: SlocRange, message: str) -> None:
        self.sloc_range = sloc_range
        self.message = message

    @property
    def as_text(self) -> str:
        """The message, prefixed by the source range if there is one."""
        return f"{self.sloc_range}: {self.message}" if self.sloc_range else self.message

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Diagnostic) and self.sloc_range == other.sloc_range and self.message == other.message

    def __hash__(self) -> int:
        return hash((self.sloc_range, self.message))

    def __str__(self) -> str:
        return self.as_text

    def __repr__(self) -> str:
        return f"<Diagnostic {self}>"
