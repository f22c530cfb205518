"""Runs the command line in the test process."""

import contextlib

from click.testing import CliRunner

from adalyze.tools.cli import cli


def run_adalyze(directory, *arguments):
    """Run adalyze with `arguments` in `directory`, and return click's Result. Unhandled exceptions propagate."""
    with contextlib.chdir(directory):
        return CliRunner().invoke(
            cli, [str(argument) for argument in arguments], prog_name="adalyze", catch_exceptions=False
        )
