"""`adalyze index`."""

from collections.abc import Iterator
from typing import Any

import click

from adalyze.analysis.context import get_unit_table
from adalyze.tools.cli.indexes import CommandIndex, exit_on_source_errors
from adalyze.tools.cli.jobs import jobs_option
from adalyze.tools.cli.output import format_option, print_list, print_message
from adalyze.tools.cli.workspace import ProjectSet, Workspace, add_project_options

EXAMPLES = """\b
Examples:
  adalyze index
  adalyze index -P demo.gpr -j 4
"""


@click.command(epilog=EXAMPLES)
@add_project_options
@jobs_option
@format_option
def index(workspace: Workspace, jobs: int | None, output_format: str) -> None:
    """Build or update the index.

    Commands that use the index update it automatically. This command does so in advance.
    """
    indexes = {project_set: CommandIndex(project_set.context, jobs) for project_set in workspace.sets}
    print_list(_refresh_indexes(indexes), output_format, _format_summary, dict)
    exit_on_source_errors(indexes.values())


def _refresh_indexes(indexes: dict[ProjectSet, CommandIndex]) -> Iterator[dict[str, Any]]:
    for project_set, project_index in indexes.items():
        analysed_files = project_index.refresh()
        if project_index.problem:
            print_message(None, "warning", project_index.problem)
        files = get_unit_table(project_set.context).get_project_files()
        yield {
            "set": project_set.label,
            "files": len(files),
            "analysed": len(analysed_files),
            "path": None if project_index.problem else project_index.path,
        }


def _format_summary(data: dict[str, Any]) -> str:
    return f"{data['set']}: analysed {data['analysed']} of {data['files']} files"
