"""`adalyze rename`."""

import click

import adalyze
from adalyze.rewriting.verification.violations import Allowance
from adalyze.tools.cli.changes import create_allow_option, run_refactoring, write_option
from adalyze.tools.cli.output import format_option
from adalyze.tools.cli.workspace import Workspace, add_project_options

EXAMPLES = """\b
Examples:
  adalyze rename src/shapes.ads:12:13 Surface
  adalyze rename Shapes.Circles Discs --write
  adalyze rename Zip_Streams Zip.Streams
"""


@click.command(epilog=EXAMPLES)
@click.argument("location", type=click.Path(readable=False))
@click.argument("new_name")
@create_allow_option(Allowance.images)
@write_option
@add_project_options
@format_option
def rename(
    workspace: Workspace, location: str, new_name: str, allow: tuple[str, ...], write: bool, output_format: str
) -> None:
    """Rename an entity and all its references.

    LOCATION is FILE:LINE:COLUMN or a fully qualified name. Prints a diff; only --write modifies files. Exits with 1,
    and lists the conflicting locations, if the result would be illegal or its semantics could change.
    """
    names = workspace.select_rename_names(location)
    run_refactoring(
        lambda: adalyze.Change.combine(adalyze.rename(name, new_name, allow=allow) for name in names),
        write,
        output_format,
    )
