"""The `adalyze` command."""

import gc
import pkgutil
from importlib import import_module
from typing import Any

import click

import adalyze
from adalyze.lexer import scanner
from adalyze.tools.cli import commands
from adalyze.tools.cli.failures import install_signal_handlers, report_failures
from adalyze.tools.cli.output import EXIT_INTERRUPTED, EXIT_USAGE_ERROR, print_error
from adalyze.tools.cli.streams import configure_streams

# Each module under commands/ defines a click command of the same name. Only the invoked one is imported.
COMMANDS = sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

EXAMPLES = """\b
Examples:
  adalyze xref src/main.adb:10:24       show the declaration of a name
  adalyze sources -P demo.gpr -X OS=linux
  adalyze dump src/main.adb:10:24       show the nodes at a location, with their properties

\b
Shell completion, for bash, zsh or fish:
  eval "$(_ADALYZE_COMPLETE=bash_source adalyze)"

Exit status: 0 for success, 1 for findings or a refused change, 2 for a usage error or an invalid project, 3 for
a command that could not finish.
"""


class _LazyCommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.commands.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except adalyze.AdalyzeError as error:
            print_error(str(error))
            ctx.exit(EXIT_USAGE_ERROR)
        except KeyboardInterrupt:
            ctx.exit(EXIT_INTERRUPTED)


@click.group(cls=_LazyCommandGroup, epilog=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(
    f"{adalyze.version} ({'interpreted' if scanner.__file__.endswith('.py') else 'compiled'})",
    message="adalyze %(version)s",
)
def cli() -> None:
    """Analyse Ada code. Without -P, a command uses the project in the current directory."""


def main() -> None:
    # Analysis allocates many long-lived objects, which each collection would traverse again.
    gc.set_threshold(50_000, 20, 10)
    with report_failures():
        configure_streams()
        install_signal_handlers()
        cli(prog_name="adalyze", max_content_width=120)
