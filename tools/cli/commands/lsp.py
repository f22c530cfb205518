"""`adalyze lsp`."""

import os
from importlib.util import find_spec

import click

from adalyze.tools.cli.output import CommandError
from adalyze.tools.cli.workspace import Workspace, add_project_options

EXAMPLES = """\b
Examples:
  adalyze lsp
  adalyze lsp -P demo.gpr -X OS=linux
"""


@click.command(epilog=EXAMPLES)
@add_project_options
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Ignored; some editors always pass it.")
def lsp(workspace: Workspace) -> None:
    """Run the language server.

    It communicates over standard input and output. Without -P, it uses the project in the editor's workspace folders.
    The editor's projectFile and scenarioVariables settings override -P and -X, which override .als.json.
    """
    if find_spec("pygls") is None:
        raise CommandError('the language server requires pygls: pip install "pygls>=3,<4"')
    from adalyze.analysis.editing.settings import Settings
    from adalyze.tools.lsp.startup import run_server

    path = os.path.abspath(workspace.path) if workspace.path else ""
    run_server(
        Settings(path, tuple(workspace.scenario.items()), workspace.subproject, workspace.target, workspace.runtime)
    )
