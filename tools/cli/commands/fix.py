"""`adalyze fix`."""

import pkgutil
from importlib import import_module

import click

from adalyze.tools.cli import fixes

EXAMPLES = """\b
Examples:
  adalyze fix unused-clauses --write
  adalyze fix expand-use --package Ada.Text_IO src/main.adb
  adalyze fix add-parameter Logs.Info 'Level : Natural := 0'
"""


@click.group(epilog=EXAMPLES)
def fix() -> None:
    """Apply a built-in refactoring.

    Each prints a diff; only --write modifies files. Code that cannot be changed safely is skipped with a note, or the
    change is refused with exit status 1.
    """


for _module in pkgutil.iter_modules(fixes.__path__, f"{fixes.__name__}."):
    for _member in vars(import_module(_module.name)).values():
        if isinstance(_member, click.Command):
            fix.add_command(_member)
