"""Builds a report from tables and annotated sources.

The page is an element tree, so the serializer escapes every text. Its content security policy allows only the embedded
script and style sheet.
"""

import base64
import hashlib
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from adalyze.analysis.sources import read_source_file
from adalyze.tools.cli.output import Location, format_path, sanitize_text
from adalyze.tools.cli.report.assets import SCRIPT, STYLE
from adalyze.tools.cli.tables import Table
lazy from adalyze.tools.cli.workspace import Workspace

_LINE_END = re.compile(r"\r\n?|\n")


class Annotation(NamedTuple):
    """A message to show below the source line at `location`. `severity` is "error", "warning" or "note"."""

    location: Location
    severity: str
    message: str


def print_report(title: str, tables: Sequence[Table], annotations: Iterable[Annotation], workspace: Workspace) -> None:
    """Print the report. Each source is decoded with the settings of its project."""

    def read_text(filename: str) -> str:
        provider = next((provider for provider, files in providers if filename in files), providers[0][0])
        return read_source_file(filename, provider.settings_for(filename).charset).decoded.text

    providers = [
        (entry.context.unit_provider, set(entry.context.unit_provider.source_files())) for entry in workspace.sets
    ]
    sys.stdout.write(create_report(title, tables, annotations, read_text))


def create_report(
    title: str, tables: Sequence[Table], annotations: Iterable[Annotation], read_text: Callable[[str], str]
) -> str:
    """Return the page in ASCII. It contains the text of each file that `tables` or `annotations` locate."""
    locations = [cell for table in tables for row in table.rows for cell in row if isinstance(cell, Location)]
    annotations_by_file: dict[str, list[Annotation]] = {location.filename: [] for location in locations}
    for annotation in annotations:
        annotations_by_file.setdefault(annotation.location.filename, []).append(annotation)
    file_ids = {filename: f"file-{index}" for index, filename in enumerate(sorted(annotations_by_file))}

    page = Element("html", lang="en")
    _add_head(page, title)
    body = SubElement(page, "body")
    _add_text(body, "h1", title)
    navigation = SubElement(body, "nav")
    for index, table in enumerate(tables):
        _add_text(navigation, "a", table.title.title(), href=f"#table-{index}")
        _add_text(body, "h2", table.title.title(), id=f"table-{index}")
        _add_table(body, table, file_ids)
    if file_ids:
        _add_text(navigation, "a", "Sources", href="#sources")
        _add_text(body, "h2", "Sources", id="sources")
    for filename, file_id in file_ids.items():
        source = SubElement(body, "details", id=file_id)
        _add_text(source, "summary", format_path(filename))
        _add_source_lines(source, file_id, read_text(filename), annotations_by_file[filename])
    SubElement(body, "script").text = SCRIPT
    return f"<!DOCTYPE html>\n{tostring(page, 'us-ascii', 'html').decode()}\n"


def _add_text(parent: Element, tag: str, text: str, css_class: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes | ({"class": css_class} if css_class else {}))
    element.text = sanitize_text(text)
    return element


def _format_hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _add_head(page: Element, title: str) -> None:
    head = SubElement(page, "head")
    SubElement(head, "meta", charset="utf-8")
    policy = f"default-src 'none'; script-src {_format_hash_source(SCRIPT)}; style-src {_format_hash_source(STYLE)}"
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": policy})
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add_text(head, "title", title)
    SubElement(head, "style").text = STYLE


def _add_table(parent: Element, table: Table, file_ids: dict[str, str]) -> None:
    if not table.rows:
        _add_text(parent, "p", "None.")
        return
    element = SubElement(SubElement(parent, "div", {"class": "table"}), "table")
    heading_row = SubElement(SubElement(element, "thead"), "tr")
    for heading, first_cell in zip(table.headings, table.rows[0], strict=True):
        heading_cell = _add_text(heading_row, "th", "", "number" * isinstance(first_cell, int), scope="col")
        _add_text(heading_cell, "button", heading.replace("_", " "))
    table_body = SubElement(element, "tbody")
    for row in table.rows:
        row_element = SubElement(table_body, "tr")
        for cell in row:
            if isinstance(cell, Location):
                fragment = file_ids[cell.filename] + (f"-{cell.line}" if cell.line else "")
                _add_text(SubElement(row_element, "td"), "a", str(cell), href=f"#{fragment}")
            else:
                _add_text(row_element, "td", str(cell), "number" * isinstance(cell, int))


def _add_source_lines(parent: Element, file_id: str, text: str, annotations: list[Annotation]) -> None:
    """Add one block for each annotated line, and one for each run of other lines, which keeps the page small."""
    annotations_by_line = defaultdict(list)
    for annotation in annotations:
        annotations_by_line[annotation.location.line].append(annotation)
    lines = _LINE_END.split(text.rstrip("\r\n"))
    lines += [""] * (max(annotations_by_line, default=0) - len(lines))
    boundaries = {0, 1, len(lines) + 1, *annotations_by_line, *(line + 1 for line in annotations_by_line)}
    for first_line, end_line in pairwise(sorted(boundaries)):
        if first_line:
            block = SubElement(parent, "div", {"class": "lines", "id": f"{file_id}-{first_line}"})
            SubElement(block, "pre").text = "\n".join(map(str, range(first_line, end_line)))
            # A parser drops the first line end of a pre element.
            SubElement(block, "pre").text = "".join(
                f"\n{sanitize_text(line)}" for line in lines[first_line - 1 : end_line - 1]
            )
        for _, severity, message in annotations_by_line.get(first_line, []):
            _add_text(parent, "p", message, f"annotation {severity}")
