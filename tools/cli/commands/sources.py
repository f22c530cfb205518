"""`adalyze sources`."""

import click

from adalyze.providers.project import SourceFilesMode
from adalyze.tools.cli.output import format_option, format_path, print_list
from adalyze.tools.cli.workspace import Workspace, add_project_options


@click.command(epilog="\b\nExample:\n  adalyze sources -P demo.gpr -X OS=linux")
@add_project_options
@click.option(
    "--mode",
    type=click.Choice([mode.value for mode in SourceFilesMode]),
    default=SourceFilesMode.whole_project.value,
    show_default=True,
    help='Which sources to list. "default" excludes externally built projects.',
)
@format_option
def sources(workspace: Workspace, mode: str, output_format: str) -> None:
    """List the Ada sources of the project tree."""
    files = workspace.project.source_files(
        SourceFilesMode(mode), [workspace.subproject] if workspace.subproject else []
    )
    workspace.require_sources(bool(files))
    print_list(map(format_path, files), output_format, str, str)
