"""Tables of results, and their layout as text."""

from collections.abc import Sequence
from typing import NamedTuple

from adalyze.tools.cli.output import Location


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[int | str | Location]]


def format_table(table: Table) -> str:
    """Return `table`, which has at least one row, in aligned columns. Numbers are aligned on the right."""
    lines = [table.headings, *([str(cell) for cell in row] for row in table.rows)]
    column_formats = [
        f"{'>' if isinstance(first_cell, int) else '<'}{max(map(len, column))}"
        for first_cell, column in zip(table.rows[0], zip(*lines, strict=True), strict=True)
    ]
    return "\n".join(
        [
            f"{table.title.title()}:",
            *(f"  {'  '.join(map(format, line, column_formats, strict=True))}".rstrip() for line in lines),
        ]
    )
