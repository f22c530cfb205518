"""`adalyze tokens`."""

from typing import Any

import click

from adalyze.syntax.token import Token
from adalyze.tools.cli.output import EXIT_FINDINGS, format_option, print_diagnostics, print_list
from adalyze.tools.cli.workspace import Workspace, add_project_options


@click.command(epilog="\b\nExample:\n  adalyze tokens src/main.adb --no-trivia")
@click.argument("file", type=click.Path(readable=False))
@add_project_options
@click.option("--trivia/--no-trivia", default=True, help="Whether to list white space and comments.")
@format_option
def tokens(workspace: Workspace, file: str, trivia: bool, output_format: str) -> None:
    """List the tokens and trivia of a file. Exits with 1 if it has syntax errors."""
    unit = workspace.parse_file(file)
    print_list(
        (token for token in unit.iter_tokens() if trivia or not token.is_trivia),
        output_format,
        _format_token,
        _serialize_token,
    )
    if print_diagnostics(unit):
        raise SystemExit(EXIT_FINDINGS)


def _format_token(token: Token) -> str:
    index = f"trivia {token.trivia_index}" if token.is_trivia else f"token {token.token_index}"
    return f"{token.sloc_range!s:15} {index:12} {token.kind:12} {token.text!r}"


def _serialize_token(token: Token) -> dict[str, Any]:
    sloc_range = token.sloc_range
    return {
        "kind": token.kind,
        "text": token.text,
        "token_index": token.token_index,
        "trivia_index": token.trivia_index,
        "line": sloc_range.start.line,
        "column": sloc_range.start.column,
        "end_line": sloc_range.end.line,
        "end_column": sloc_range.end.column,
    }
