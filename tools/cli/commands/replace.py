"""`adalyze replace`."""

import click

import adalyze
from adalyze.rewriting.errors import Reason, raise_if_reasons
from adalyze.tools.cli.changes import check_option, create_allow_option, print_reasons, run_refactoring, write_option
from adalyze.tools.cli.output import format_option
from adalyze.tools.cli.patterns import add_constraint_options, combine_set_changes, files_argument, load_searched_units
from adalyze.tools.cli.workspace import Workspace, add_project_options

EXAMPLES = """\b
Examples:
  adalyze replace 'Ada.Text_IO.Put_Line ($X)' 'Logs.Info ($X)'
  adalyze replace '$X = False' 'not $X' --write
  adalyze replace 'Logs.Debug ($$_);' ''
"""


@click.command(epilog=EXAMPLES)
@click.argument("pattern")
@click.argument("template")
@files_argument
@click.option("--no-check", is_flag=True, help="Accept a result that parses, even if its names do not resolve.")
@create_allow_option()
@write_option
@check_option
@add_project_options
@add_constraint_options
@format_option
def replace(
    workspace: Workspace,
    pattern: adalyze.Pattern,
    template: str,
    files: tuple[str, ...],
    no_check: bool,
    allow: tuple[str, ...],
    write: bool,
    check: bool,
    output_format: str,
) -> None:
    """Replace the code that matches a pattern.

    PATTERN is as for search, and TEMPLATE is Ada text that may use its metavariables. Prints a diff; only --write
    modifies files. A match whose replacement would add an error or change the behavior of other code is skipped with a
    note. Exits with 1 if every match is skipped.
    """
    units_by_set = load_searched_units(workspace, files)

    def create_change() -> adalyze.Change:
        skipped: list[Reason] = []
        changes = {
            project_set: adalyze.replace(
                units, pattern, template, check=not no_check, allow=allow, on_skip=skipped.append
            )
            for project_set, units in units_by_set.items()
        }
        if not check and not any(changes.values()):
            raise_if_reasons(reason._replace(message=reason.message.removeprefix("skipped: ")) for reason in skipped)
        print_reasons(skipped, "note")
        return combine_set_changes(changes)

    run_refactoring(create_change, write, output_format, check)
