"""Shared code of the commands that change sources. They print a diff, and modify files only with `--write`."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import Any

import click

from adalyze.rewriting.change import Change
from adalyze.rewriting.errors import Reason, RefactoringError
from adalyze.rewriting.patches import get_patch_root
from adalyze.rewriting.verification.violations import Allowance
from adalyze.tools.cli.output import (
    EXIT_FINDINGS,
    Location,
    format_path,
    is_color_enabled,
    print_list,
    print_message,
    sanitize_text,
)
from adalyze.tools.cli.streams import print_styled

write_option = click.option("--write", is_flag=True, help="Also write the changes to the files, all or none.")
check_option = click.option("--check", is_flag=True, help="Exit with 1 if there is a change.")
_COLORS = {"+": "green", "-": "red", "@": "cyan"}


def create_allow_option(*kinds: Allowance) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Return the option --allow, for `kinds` or else for every kind."""
    return click.option(
        "--allow",
        multiple=True,
        type=click.Choice([kind.value for kind in kinds or Allowance]),
        help="Accept this kind of change in behavior. May be repeated.",
    )


def run_refactoring(
    create_change: Callable[[], Change], write: bool, output_format: str = "text", check: bool = False
) -> Change:
    """Call `create_change`, write the change if `write` is true, and print it.

    A RefactoringError ends the command with exit status 1, and so does any change if `check` is true.
    """
    try:
        change = create_change()
        output = _serialize_change(change) if output_format == "json" else change.diff_bytes()
        terminal_text = change.diff() if isinstance(output, bytes) and sys.stdout.isatty() else None
        root = get_patch_root(change.file_changes)
        if write:
            change.write()
    except RefactoringError as error:
        print_reasons(error.reasons, "error")
        raise click.exceptions.Exit(EXIT_FINDINGS) from None
    if not isinstance(output, bytes):
        print_list(output, output_format, str, lambda file: file)
    elif terminal_text is not None:
        for line in map(sanitize_text, terminal_text.splitlines()):
            is_colored = is_color_enabled(sys.stdout)
            print_styled(click.style(line, fg=_COLORS.get(line[:1])) if is_colored else line, sys.stdout)
    else:
        click.echo(output, nl=False)
    if not change:
        print_message(None, "note", "nothing to change")
    elif isinstance(output, bytes) and not write and root != os.path.realpath(os.curdir):
        print_message(None, "note", f"a file is outside the current directory, so the diff applies in {root}")
    elif not write and sys.stdout.isatty():
        print_message(None, "note", "no file has been changed; use --write to apply the diff")
    if check and change:
        raise click.exceptions.Exit(EXIT_FINDINGS)
    return change


def print_reasons(reasons: Iterable[Reason], severity: str) -> None:
    for reason in dict.fromkeys(reasons):
        print_message(Location(reason.filename, reason.line, reason.column), severity, reason.message)


def _serialize_change(change: Change) -> list[dict[str, Any]]:
    def serialize_position(line: int, column: int) -> dict[str, int]:
        return {"line": line, "column": column}

    return [
        {
            "file": format_path(file.filename),
            "new_file": format_path(file.new_filename),
            "edits": [
                {
                    "start": serialize_position(*file.old_tree.tokens.get_line_column(start)),
                    "end": serialize_position(*file.old_tree.tokens.get_line_column(end)),
                    "text": text,
                }
                for start, end, text in file.edits
            ],
        }
        for file in change.file_changes
    ]
