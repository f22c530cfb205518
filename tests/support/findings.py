"""Assertions on Ada sources in which `--!` comments mark the expected findings: a rule and a message substring.

X := 1;  --! not-variable
Y := Z;  --! undeclared: part of the message
"""

import re

from contexts import create_context

import adalyze

_EXPECTATION_MARKER = re.compile(r"--! ([a-z-]+)(?:: (.*))?")


def check_sources(files, **options):
    """Return the context and the findings for `files`: the text of main.adb, or a mapping from filename to text."""
    context = create_context({"main.adb": files} if isinstance(files, str) else files)
    return context, adalyze.check(context, **options)


def assert_marked_findings(files, **options):
    """Assert that checking `files` reports exactly one finding for each `--!` marker, and return the findings."""
    context, findings = check_sources(files, **options)
    expected_findings = [
        (unit.filename, line_number, marker[1], marker[2] or "")
        for unit in sorted(unit for unit in context.units if unit.is_buffer)
        for line_number, line in enumerate(unit.text.split("\n"), 1)
        if (marker := _EXPECTATION_MARKER.search(line))
    ]
    listing = "\n".join(map(str, findings))
    assert [(finding.filename, finding.sloc_range.start.line, finding.rule) for finding in findings] == [
        expected[:3] for expected in expected_findings
    ], listing
    assert all(marker[3] in finding.message for marker, finding in zip(expected_findings, findings, strict=True)), (
        listing
    )
    return findings


def assert_marked_errors(files):
    return assert_marked_findings(files, disable=["warnings"])


def apply_suggestion(unit, suggestion):
    """Return the text of `unit` with `suggestion` applied."""
    lines = unit.text.splitlines(keepends=True)
    start, end = (
        len("".join(lines[: sloc.line - 1])) + sloc.column - 1
        for sloc in (suggestion.sloc_range.start, suggestion.sloc_range.end)
    )
    return unit.text[:start] + suggestion.replacement + unit.text[end:]
