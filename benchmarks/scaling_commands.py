"""The commands that scaling.py measures. Each runs in the calling process, in the directory of its input."""

import contextlib
import gc
import io
import os
import shlex
import tempfile
from functools import partial
from pathlib import Path

import click
from scaling_sessions import SESSIONS, run_session

import adalyze
from adalyze.tools.cli import cli

FILE_FIXES = ("unused-clauses", "missing-with", "expand-use", "named-arguments", "casing", "sort-with", "dead-code")
# The words in capitals are the placeholders of `GeneratedInput.arguments`.
COMMAND_LINES = {
    "xref": "xref -j1",
    "check": "check -j1",
    "check-bugs": "check -j1 --enable bugs",
    "check-lint": "check -j1 --enable lint",
    "check-fix": "check -j1 --fix",
    "metrics": "metrics -j1",
    "index": "index -j1",
    "refs": "refs -j1 ENTITY",
    "calls": "calls -j1",
    "deps": "deps",
    "cfg": "cfg Main",
    "layout": "layout TYPE",
    "sources": "sources",
    "project": "project",
    "tokens": "tokens FILE",
    "dump": "dump FILE",
    "dump-json": "dump --format json FILE",
    "dump-bind": "dump --bind FILE",
    "search": "search '$X + $Y'",
    "replace": "replace '$X := $Y;' '$X := ($Y);'",
    "rename": "rename ENTITY Fresh_Name",
    **{f"fix-{name}": f"fix {name}" for name in FILE_FIXES},
    "fix-add-parameter": "fix add-parameter Targets.Add 'Scale : Integer' --value 1",
    "fix-remove-parameter": "fix remove-parameter Targets.Add Spare",
    "fix-reorder-parameters": "fix reorder-parameters Targets.Add Right Left Spare",
    "fix-extract-subprogram": "fix extract-subprogram STATEMENTS Fresh_Name",
    "fix-extract-variable": "fix extract-variable EXPRESSION Fresh_Name",
    "fix-inline": "fix inline Targets.Limit",
    "fix-stub-body": "fix stub-body SPEC",
    "fix-safe-delete": "fix safe-delete UNUSED",
    "fix-move": "fix move Targets.Counter Destination",
}


class CommandError(Exception):
    """A command failed, was refused or exceeded its timeout."""


class OutputCounter(io.TextIOBase):
    """Discards its text, and counts the characters."""

    character_count = 0

    def write(self, text):
        self.character_count += len(text)
        return len(text)


def resolve_all_names(arguments):
    """Call `p_xref` on each identifier in a loop in Python, with the default collector thresholds."""
    context = adalyze.AnalysisContext()
    for file in sorted(Path().glob("*.ad?")):
        for name in context.get_from_file(file).root.findall(adalyze.Identifier):
            if name.p_xref() is None and name.parent.kind_name != "AttributeRef":
                raise CommandError(f"{name.full_sloc_image}{name.text} does not resolve")


def run_command_line(command_line, arguments):
    """Run adalyze with `command_line` and the collector thresholds of its entry point."""
    words = [arguments.get(word, word) for word in shlex.split(command_line)]
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000, 20, 10)
    errors = io.StringIO()
    with contextlib.redirect_stderr(errors):
        try:
            status = cli.main(words, "adalyze", standalone_mode=False)
        except SystemExit as exit_request:
            status = exit_request.code
        except click.ClickException as error:
            raise CommandError(error.format_message()) from None
        finally:
            gc.set_threshold(*thresholds)
    if status and (status, words[0]) != (1, "check"):
        raise CommandError(f"exit status {status}: {errors.getvalue().partition('\n')[0]}")


COMMANDS = {
    "p_xref": resolve_all_names,
    **{name: partial(run_command_line, command_line) for name, command_line in COMMAND_LINES.items()},
    **{name: partial(run_session, session) for name, session in SESSIONS.items()},
}


def run_command(command, generated_input):
    """Run `command` on `generated_input` with an empty cache, and return the length of its standard output."""
    with (
        tempfile.TemporaryDirectory() as cache_directory,
        contextlib.chdir(generated_input.directory),
        contextlib.redirect_stdout(OutputCounter()) as output,
    ):
        os.environ["XDG_CACHE_HOME"] = cache_directory
        COMMANDS[command](generated_input.arguments)
    return output.character_count
