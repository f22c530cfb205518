"""`adalyze xref`."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import batched
from typing import Any, NamedTuple
lazy from json import dumps, loads

import click

from adalyze.analysis.context import get_program
from adalyze.analysis.unit import AnalysisUnit
from adalyze.syntax.wrapping import get_tree
from adalyze.tools.cli.jobs import jobs_option, run_job
from adalyze.tools.cli.output import Location, format_option, format_path, print_message
from adalyze.tools.cli.project_sets import format_set_suffix, merge_results, print_merged_results
from adalyze.tools.cli.workspace import ProjectSet, Workspace, add_project_options, resolve_declaration
lazy from adalyze.analysis.queries.search import collect_cross_references, get_start_position

EXAMPLES = """\b
Examples:
  adalyze xref src/main.adb:10:24
  adalyze xref Shapes.Area
  adalyze xref --format json
"""
# The number of lines in one write to standard output.
BATCH_SIZE = 1000


class CrossReference(NamedTuple):
    name: str
    reference: Location
    declaration: Location

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "reference": self.reference.to_json(), "declaration": self.declaration.to_json()}


@click.command(epilog=EXAMPLES)
@click.argument("location", required=False, type=click.Path(readable=False))
@add_project_options
@jobs_option
@format_option
def xref(workspace: Workspace, location: str | None, jobs: int | None, output_format: str) -> None:
    """Show where a name is declared, or list all references.

    LOCATION is FILE:LINE:COLUMN or a fully qualified name. Exits with 1 if the name does not resolve. Without LOCATION,
    lists every reference in the project sources.
    """
    if location is None:
        lines = _iter_project_references(workspace, output_format, jobs)
        if output_format == "json":
            sys.stdout.write(f"[\n  {first_line}" if (first_line := next(lines, "")) else "[")
            sys.stdout.writelines(",\n  " + ",\n  ".join(batch) for batch in batched(lines, BATCH_SIZE, strict=False))
            print("\n]" if first_line else "]")
        else:
            sys.stdout.writelines("\n".join(batch) + "\n" for batch in batched(lines, BATCH_SIZE, strict=False))
        return
    references_by_set: dict[ProjectSet, dict[Location, CrossReference]] = {}
    for project_set, name in workspace.lookup_names(location):
        reference = CrossReference(name.text, Location.from_node(name), Location.from_node(resolve_declaration(name)))
        references_by_set.setdefault(project_set, {}).setdefault(reference.declaration, reference)
    results = merge_results(
        [(project_set, references.values()) for project_set, references in references_by_set.items()],
        lambda reference: reference.declaration,
    )
    print_merged_results(results, output_format, lambda reference: reference.declaration, CrossReference.to_json)


def _iter_project_references(workspace: Workspace, output_format: str, jobs: int | None) -> Iterator[str]:
    for line, labels in merge_results(
        [(project_set, _iter_set_references(project_set, output_format, jobs)) for project_set in workspace.sets]
    ):
        if labels and output_format == "json":
            yield dumps(loads(line) | {"sets": labels})
        else:
            yield line + format_set_suffix(labels)


def _iter_set_references(project_set: ProjectSet, output_format: str, jobs: int | None) -> Iterator[str]:
    for lines, warnings in run_job(
        project_set.context, partial(_format_unit_references, output_format), "Resolving", jobs=jobs
    ):
        for location, message in warnings:
            print_message(location, "warning", message)
        yield from lines


def _format_unit_references(output_format: str, unit: AnalysisUnit) -> tuple[list[str], list[tuple[Location, str]]]:
    """Return the references of `unit`, formatted as `output_format`, and its warnings."""

    references, failures = collect_cross_references(get_program(unit.context).get_tables(get_tree(unit)))
    warnings = [
        (Location.from_sloc(unit, diagnostic.sloc_range.start), diagnostic.message) for diagnostic in unit.diagnostics
    ]
    warnings += [
        (Location(unit.filename, *get_start_position(node)), f'"{node.text}" does not resolve: {reason}')
        for node, reason in failures
    ]
    file = format_path(unit.filename)
    names = {reference[3] for reference in references}
    paths = {tree: format_path(tree.filename) for tree in {name.tree for name in names}}
    locations = {name: Location(paths[name.tree], *get_start_position(name)) for name in names}
    if output_format == "json":
        return [
            dumps(CrossReference(text, Location(file, line, column), locations[name]).to_json())
            for line, column, text, name in references
        ], warnings
    formatted_locations = {name: str(location) for name, location in locations.items()}
    return [
        f"{file}:{line}:{column}: {text} -> {formatted_locations[name]}" for line, column, text, name in references
    ], warnings
