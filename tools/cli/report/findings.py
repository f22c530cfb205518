"""The report of `adalyze check --format html`."""

from collections import Counter
from collections.abc import Iterable

from adalyze.checks.findings import Finding
from adalyze.tools.cli.output import Location
from adalyze.tools.cli.report.page import Annotation, print_report
from adalyze.tools.cli.tables import Table
lazy from adalyze.tools.cli.workspace import Workspace


def print_findings_report(findings: Iterable[Finding], workspace: Workspace) -> int:
    """Print the report of `findings`, and return their count."""
    located_findings = [
        (Location(finding.filename, finding.sloc_range.start.line, finding.sloc_range.start.column), finding)
        for finding in findings
    ]
    rule_counts = Counter((finding.rule, str(finding.severity)) for _, finding in located_findings)
    file_counts = Counter(Location(location.filename) for location, _ in located_findings)
    rows = [(location, finding.severity, finding.rule, finding.message) for location, finding in located_findings]
    tables = [
        Table("rules", ["rule", "severity", "findings"], [(*key, count) for key, count in rule_counts.most_common()]),
        Table("files", ["file", "findings"], file_counts.most_common()),
        Table("findings", ["location", "severity", "rule", "message"], rows),
    ]
    annotations = []
    for location, finding in located_findings:
        annotations.append(
            Annotation(location, finding.severity, f"{finding.severity}: {finding.message} [{finding.rule}]")
        )
        for note in finding.notes:
            note_location = Location(note.filename, note.sloc_range.start.line, note.sloc_range.start.column)
            annotations.append(Annotation(location, "note", f"{note_location}: {note.message}"))
    print_report("adalyze check", tables if rows else tables[-1:], annotations, workspace)
    return len(rows)
