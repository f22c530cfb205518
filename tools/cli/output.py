"""Command output: locations, lists as text or JSON, messages and progress bars."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TextIO
lazy from json import dumps

import click

from adalyze.analysis import sources
from adalyze.analysis.unit import AnalysisUnit
from adalyze.analysis.unit_table import STANDARD_FILE
from adalyze.lexer.positions import Sloc
from adalyze.lexer.tokens import TokenTable
from adalyze.syntax.ada_node import AdaNode
from adalyze.tools.cli.streams import TerminalStream, print_styled, sanitize_text as sanitize_text

PROGRAM_NAME = "adalyze"

EXIT_FINDINGS = 1
EXIT_USAGE_ERROR = 2
EXIT_FAILURE = 3
EXIT_INTERRUPTED = 130


format_option = click.option(
    "--format", "output_format", type=click.Choice(["text", "json"]), default="text", help="The output format."
)

_LOCATED_MESSAGE = re.compile(r"(.+?):(\d+):(\d+): (.*)")
_PROGRESS_BAR_WIDTH = 30
_COLORS = {"error": "red", "warning": "yellow", "note": "cyan"}


def format_path(filename: str) -> str:
    """Return `filename` relative to the current directory if it is inside it, otherwise unchanged."""
    return filename.removeprefix(os.path.join(os.getcwd(), "")) if os.path.isabs(filename) else filename


class Location(NamedTuple):
    """A source location. Formats as FILE:LINE:COLUMN, or as FILE if `line` is 0."""

    filename: str
    line: int = 0
    column: int = 0

    @classmethod
    def from_node(cls, node: AdaNode) -> Location:
        return cls.from_sloc(node.unit, node.sloc_range.start)

    @classmethod
    def from_sloc(cls, unit: AnalysisUnit, sloc: Sloc) -> Location:
        return cls(unit.filename, sloc.line, sloc.column)

    def __str__(self) -> str:
        return format_path(self.filename) + (f":{self.line}:{self.column}" if self.line else "")

    def to_json(self) -> dict[str, Any]:
        return {"file": format_path(self.filename), "line": self.line, "column": self.column}


def print_list[Item](
    items: Iterable[Item],
    output_format: str,
    format_item: Callable[[Item], object],
    serialize_item: Callable[[Item], object],
) -> int:
    """Print `items` incrementally, one per line or as a JSON array, and return their count."""
    item_count = 0
    if output_format == "json":
        for item in items:
            sys.stdout.write(f"{',' if item_count else '['}\n  {dumps(serialize_item(item))}")
            item_count += 1
        sys.stdout.write("\n]\n" if item_count else "[]\n")
    else:
        for item in items:
            sys.stdout.write(f"{format_item(item)}\n")
            item_count += 1
    return item_count


def print_json(data: object) -> None:
    print(dumps(data, indent=2))


def is_color_enabled(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_message(location: Location | None, severity: str, message: str, stream: TextIO | None = None) -> None:
    """Print `message` in GNU format to `stream`, which defaults to standard error.

    On a terminal, add colour, the source line at `location` and a caret.
    """
    stream = stream or sys.stderr
    is_terminal = stream.isatty()
    use_color = is_color_enabled(stream)

    def apply_style(text: str, color: str | None = None) -> str:
        text = sanitize_text(text) if is_terminal else text
        return click.style(text, fg=color, bold=True) if use_color else text

    color = _COLORS.get(severity)
    lines = [
        f"{apply_style(f'{location or PROGRAM_NAME}:')} {apply_style(f'{severity}:', color)} {sanitize_text(message)}"
    ]
    if is_terminal and location and location.line and (source := _read_source_line(location)):
        lines += [f"{location.line:5} | {source}", f"{'':5} | {apply_style('^'.rjust(location.column), color)}"]
    print_styled("\n".join(lines), stream)
    stream.flush()


def print_error(text: str, severity: str = "error") -> None:
    """Print the library error message `text`. Each of its lines may start with a location."""
    for line in text.splitlines():
        if match := _LOCATED_MESSAGE.fullmatch(line):
            print_message(Location(match[1], int(match[2]), int(match[3])), severity, match[4])
        else:
            print_message(None, severity, line)


def print_diagnostics(unit: AnalysisUnit, severity: str = "error") -> bool:
    """Print the diagnostics of `unit`, and return whether there are any."""
    diagnostics = unit.diagnostics
    for diagnostic in diagnostics:
        print_message(Location.from_sloc(unit, diagnostic.sloc_range.start), severity, diagnostic.message)
    return bool(diagnostics)


class CommandError(click.ClickException):
    """Ends a command with `message` and the exit status `status`, which defaults to that of a usage error."""

    def __init__(self, message: str, location: Location | None = None, status: int = EXIT_USAGE_ERROR) -> None:
        super().__init__(message)
        self.location = location
        self.exit_code = status  # type: ignore[misc]

    def show(self, file: Any = None) -> None:
        print_message(self.location, "error", self.message)


@lru_cache(maxsize=1)
def _load_line_table(filename: str) -> TokenTable:
    return TokenTable("" if filename == STANDARD_FILE else sources.read_source_file(filename, None).decoded.text)


def _read_source_line(location: Location) -> str:
    table = _load_line_table(location.filename)
    start, end = table.get_offset(location.line, 1), table.get_offset(location.line, len(table.text) * 8 + 1)
    return sanitize_text(table.text[start:end].expandtabs())


def iter_with_progress[Item](items: Sequence[Item], label: str) -> Iterator[Item]:
    """Yield `items`. If standard error is a terminal, show a progress bar titled `label`, and erase it at the end."""
    stream = sys.stderr
    if not isinstance(stream, TerminalStream) or os.environ.get("TERM") == "dumb":
        yield from items
        return
    max_length = (os.get_terminal_size(stream.fileno()).columns or 80) - 1
    try:
        for index, item in enumerate(items):
            bar = "#" * (_PROGRESS_BAR_WIDTH * index // len(items))
            stream.show_status(f"{label} [{bar:-<{_PROGRESS_BAR_WIDTH}}] {index}/{len(items)}"[:max_length])
            yield item
    finally:
        stream.show_status("")
