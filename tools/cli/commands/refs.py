"""`adalyze refs`."""

from typing import Any

import click

from adalyze.analysis.graph.kinds import ReferenceKind
from adalyze.analysis.index.project_index import IndexedReference
from adalyze.tools.cli.indexes import create_indexed_declaration, exit_on_source_errors
from adalyze.tools.cli.jobs import jobs_option
from adalyze.tools.cli.output import Location, format_option
from adalyze.tools.cli.project_sets import merge_results, print_merged_results
from adalyze.tools.cli.workspace import Workspace, add_project_options
from adalyze.tools.cli.workspace_indexes import create_reference_indexes

EXAMPLES = """\b
Examples:
  adalyze refs src/shapes.ads:11:7
  adalyze refs Shapes.Square.Side --kind write
"""


@click.command(epilog=EXAMPLES)
@click.argument("location", type=click.Path(readable=False))
@add_project_options
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice([kind.value for kind in ReferenceKind]),
    metavar="KIND",
    help=f"List only references of this kind: {', '.join(ReferenceKind)}.",
)
@jobs_option
@format_option
def refs(workspace: Workspace, location: str, kinds: tuple[str, ...], jobs: int | None, output_format: str) -> None:
    """List the references to an entity.

    LOCATION is the FILE:LINE:COLUMN of a declaration or a reference, or a fully qualified name. The references are the
    names in the project sources that `xref` resolves to the entity's first declaration.
    """
    declarations = workspace.resolve_declarations(location)
    indexes = create_reference_indexes([project_set for project_set, _ in declarations], jobs)
    groups = [
        (project_set, indexes[project_set].references(create_indexed_declaration(name)))
        for project_set, name in declarations
    ]
    references = sorted(result for result in merge_results(groups) if result[0].kind in kinds or not kinds)
    print_merged_results(references, output_format, _get_location, _serialize_reference)
    exit_on_source_errors(indexes.values())


def _get_location(reference: IndexedReference) -> Location:
    return Location(reference.filename, reference.line, reference.column)


def _serialize_reference(reference: IndexedReference) -> dict[str, Any]:
    return _get_location(reference).to_json() | {"name": reference.name, "kind": reference.kind}
