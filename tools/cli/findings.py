"""The output formats of `adalyze check`."""

import os
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import adalyze
from adalyze.checks.findings import Finding
from adalyze.lexer.positions import SlocRange
from adalyze.tools.cli.output import Location, format_path, print_json, print_list, print_message, sanitize_text
lazy from adalyze.checks.documentation import collect_documentation
lazy from adalyze.checks.sarif import create_sarif_log
lazy from adalyze.checks.selection import Selection
lazy from adalyze.lexer.tokens import TokenTable
lazy from adalyze.syntax.wrapping import get_tree
lazy from adalyze.tools.cli.report.findings import print_findings_report
lazy from adalyze.tools.cli.workspace import Workspace

OUTPUT_FORMATS = ("text", "json", "sarif", "github", "html")
MAX_PRINTED_NOTES = 10

# The escapes of a workflow command's message, and those of its properties.
_GITHUB_MESSAGE_ESCAPES = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_GITHUB_PROPERTY_ESCAPES = {ord(character): f"%{ord(character):02X}" for character in "%\r\n:,"}


def print_findings(
    findings: Iterable[Finding], output_format: str, workspace: Workspace, selections: Sequence[Selection]
) -> int:
    """Print `findings`, and return their count."""
    if output_format == "html":
        return print_findings_report(findings, workspace)
    if output_format == "sarif":
        return _print_sarif(list(findings), workspace, selections)
    if output_format != "text":
        return print_list(findings, output_format, _format_annotation, _serialize_finding)
    return _print_excerpts(findings) if sys.stdout.isatty() else _print_lines(findings)


def _print_excerpts(findings: Iterable[Finding]) -> int:
    finding_count = 0
    for finding in findings:
        finding_count += 1
        message = f"{finding.message} [{finding.rule}]"
        print_message(_get_start_location(finding.filename, finding.sloc_range), finding.severity, message, sys.stdout)
        for location, text in _abbreviate_notes(finding):
            print_message(location, "note", text, sys.stdout)
    return finding_count


def _print_lines(findings: Iterable[Finding]) -> int:
    """Print `findings` in GNU format, with one write for each file: a run can have hundreds of thousands."""
    finding_count = 0
    for filename, group in groupby(findings, attrgetter("filename")):
        path, lines = format_path(filename), []
        for finding in group:
            finding_count += 1
            start, message = finding.sloc_range.start, finding.message
            location = f"{path}:{start.line}:{start.column}" if start.line else path
            message = message if message.isprintable() else sanitize_text(message)
            lines.append(f"{location}: {finding.severity!s}: {message} [{finding.rule}]\n")
            if finding.notes:
                lines += [f"{origin}: note: {sanitize_text(text)}\n" for origin, text in _abbreviate_notes(finding)]
        sys.stdout.write("".join(lines))
        sys.stdout.flush()
    return finding_count


def _abbreviate_notes(finding: Finding) -> list[tuple[Location, str]]:
    notes = [
        (_get_start_location(note.filename, note.sloc_range), note.message)
        for note in finding.notes[:MAX_PRINTED_NOTES]
    ]
    if (omitted_count := len(finding.notes) - len(notes)) > 0:
        notes[-1] = notes[-1][0], f"{notes[-1][1]} (and {omitted_count} more)"
    return notes


def _print_sarif(findings: list[Finding], workspace: Workspace, selections: Sequence[Selection]) -> int:
    def get_token_table(filename: str) -> TokenTable:
        contexts = [project_set.context for project_set in workspace.sets]
        owners = (
            context for context in contexts if len(contexts) == 1 or filename in context.unit_provider.source_files()
        )
        return get_tree(next(owners, contexts[0]).get_from_file(filename)).tokens

    rules = collect_documentation(instance.rule for selection in selections for instance in selection.instances)
    print_json(create_sarif_log(findings, rules, adalyze.version, Path.cwd(), cache(get_token_table)))
    return len(findings)


def _format_annotation(finding: Finding) -> str:
    """Return the GitHub Actions workflow command that annotates `finding`. Its path is relative to the repository."""
    start, end = finding.sloc_range.start, finding.sloc_range.end
    root = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
    path = Path(finding.filename)
    properties: dict[str, object] = {"file": (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()}
    if finding.sloc_range:
        properties |= {"line": start.line, "endLine": end.line}
        if start.line == end.line:  # GitHub ignores the columns of a longer range.
            properties |= {"col": start.column, "endColumn": end.column}
    properties["title"] = f"adalyze ({finding.rule})"
    lines = [finding.message, *(f"{location}: {text}" for location, text in _abbreviate_notes(finding))]
    message = "\n".join(map(sanitize_text, lines)).translate(_GITHUB_MESSAGE_ESCAPES)
    arguments = ",".join(f"{key}={str(value).translate(_GITHUB_PROPERTY_ESCAPES)}" for key, value in properties.items())
    return f"::{finding.severity} {arguments}::{message}"


def _get_start_location(filename: str, sloc_range: SlocRange) -> Location:
    return Location(filename, sloc_range.start.line, sloc_range.start.column)


def _serialize_range(filename: str, sloc_range: SlocRange) -> dict[str, Any]:
    return {
        **_get_start_location(filename, sloc_range).to_json(),
        "end_line": sloc_range.end.line,
        "end_column": sloc_range.end.column,
    }


def _serialize_finding(finding: Finding) -> dict[str, Any]:
    return {
        **_serialize_range(finding.filename, finding.sloc_range),
        "severity": finding.severity,
        "rule": finding.rule,
        "message": finding.message,
        "notes": [
            {**_serialize_range(note.filename, note.sloc_range), "message": note.message} for note in finding.notes
        ],
        "suggestions": [
            {
                "kind": suggestion.kind,
                "name": suggestion.name,
                **_serialize_range(finding.filename, suggestion.sloc_range),
                "text": suggestion.replacement,
            }
            for suggestion in finding.suggestions
        ],
    }
