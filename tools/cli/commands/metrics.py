"""`adalyze metrics`."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import click

from adalyze.analysis.unit import AnalysisUnit
from adalyze.checks.metrics.measurement import FileMetrics, compute_coupling, measure_file
from adalyze.tools.cli.jobs import jobs_option, run_job
from adalyze.tools.cli.output import EXIT_FINDINGS, Location, format_path, print_json, print_message
from adalyze.tools.cli.tables import Table, format_table
from adalyze.tools.cli.workspace import Workspace, add_project_options
lazy from adalyze.tools.cli.report.page import Annotation, print_report

EXAMPLES = """\b
Examples:
  adalyze metrics
  adalyze metrics --table bodies --sort cyclomatic --limit 20
  adalyze metrics --format html > metrics.html
"""

# The numeric columns of each table.
_METRIC_NAMES = {
    "files": ("lines", "code_lines", "comment_lines", "blank_lines", "logical_lines"),
    "bodies": ("code_lines", "logical_lines", "cyclomatic", "essential", "nesting"),
    "units": ("fan_in", "fan_out"),
}
_ALL_METRIC_NAMES = list(dict.fromkeys(name for names in _METRIC_NAMES.values() for name in names))


class _Measurement(NamedTuple):
    metrics: FileMetrics
    errors: list[tuple[Location, str]]


@click.command(epilog=EXAMPLES)
@click.argument("files", nargs=-1, type=click.Path(readable=False))
@add_project_options
@click.option(
    "--table",
    "table_names",
    multiple=True,
    type=click.Choice(list(_METRIC_NAMES)),
    help="Show only this table. The default is all three.",
)
@click.option(
    "--sort",
    "sort_metric",
    type=click.Choice(_ALL_METRIC_NAMES),
    metavar="METRIC",
    help=f"Put the greatest values of this metric first: {', '.join(_ALL_METRIC_NAMES)}.",
)
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Show the first N rows of each table.")
@jobs_option
@click.option(
    "--format", "output_format", type=click.Choice(["text", "json", "html"]), default="text", help="The output format."
)
def metrics(
    workspace: Workspace,
    files: tuple[str, ...],
    table_names: tuple[str, ...],
    sort_metric: str | None,
    limit: int | None,
    jobs: int | None,
    output_format: str,
) -> None:
    """Measure lines, complexity, nesting and coupling.

    Measures FILES, or all project sources by default. Exits with 1 if a source cannot be read or parsed.
    """
    measurements = _measure_files(workspace, files, jobs)
    errors = [error for measurement in measurements for error in measurement.errors]
    for location, message in errors:
        print_message(location, "error", message)
    file_metrics = [measurement.metrics for measurement in measurements]
    records: dict[str, Sequence[Any]] = {
        "files": file_metrics,
        "bodies": [body for file in file_metrics for body in file.bodies],
        "units": compute_coupling(file_metrics),
    }
    records = {name: records[name] for name in table_names or records}
    for name in records:
        if sort_metric in _METRIC_NAMES[name]:
            records[name] = sorted(records[name], key=lambda record: -getattr(record, sort_metric))
        records[name] = records[name][:limit]
    totals = {"files": len(file_metrics)} | {
        name: sum(getattr(file, name) for file in file_metrics) for name in _METRIC_NAMES["files"]
    }
    if output_format == "json":
        print_json(
            {name: [_serialize_record(name, row) for row in rows] for name, rows in records.items()}
            | {"totals": totals}
        )
    else:
        tables = [_create_table(name, rows) for name, rows in records.items()]
        tables.append(Table("totals", list(totals), [list(totals.values())]))
        if output_format == "html":
            _print_html_report(workspace, tables, file_metrics)
        else:
            print("\n\n".join(format_table(table) for table in tables if table.rows))
    if errors:
        sys.exit(EXIT_FINDINGS)


def _measure_unit(unit: AnalysisUnit) -> _Measurement:
    errors = [(Location.from_sloc(unit, error.sloc_range.start), error.message) for error in unit.diagnostics]
    return _Measurement(measure_file(unit), errors)


def _measure_files(workspace: Workspace, files: Sequence[str], jobs: int | None) -> list[_Measurement]:
    """Measure each file once, in the first project set that contains it."""
    if files:
        results = [_measure_unit(workspace.load_file_units(file)[0][1]) for file in files]
    else:
        results = [
            result
            for project_set in workspace.sets
            for result in run_job(project_set.context, _measure_unit, "Measuring", jobs=jobs)
        ]
    by_filename = {result.metrics.filename: result for result in reversed(results)}
    return [by_filename[filename] for filename in sorted(by_filename)]


def _get_location(record: Any) -> Location:
    return Location(record.filename, getattr(record, "line", 0), getattr(record, "column", 0))


def _serialize_record(table_name: str, record: Any) -> dict[str, Any]:
    location = _get_location(record)
    return (
        ({} if table_name == "files" else {"name": record.name})
        | (location.to_json() if location.line else {"file": format_path(location.filename)})
        | {name: getattr(record, name) for name in _METRIC_NAMES[table_name]}
    )


def _create_table(table_name: str, records: Sequence[Any]) -> Table:
    """Create a table whose last column is the location, because its width varies most."""
    names = _METRIC_NAMES[table_name] + (() if table_name == "files" else ("name",))
    rows = [[*(getattr(record, name) for name in names), _get_location(record)] for record in records]
    return Table(table_name, [*names, "location"], rows)


def _print_html_report(workspace: Workspace, tables: list[Table], file_metrics: list[FileMetrics]) -> None:
    annotations = [
        Annotation(
            _get_location(body),
            "note",
            f"{body.name}: "
            + ", ".join(f"{name.replace('_', ' ')} {getattr(body, name)}" for name in _METRIC_NAMES["bodies"]),
        )
        for file in file_metrics
        for body in file.bodies
    ]
    print_report("adalyze metrics", [tables[-1], *tables[:-1]], annotations, workspace)
