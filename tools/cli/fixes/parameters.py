"""The subcommands of `adalyze fix` that change a profile."""

from functools import partial
from typing import Any

import click

import adalyze
from adalyze.rewriting.verification.violations import Allowance
from adalyze.tools.cli.changes import create_allow_option
from adalyze.tools.cli.fixes import create_fix_command, refactor_declaration
from adalyze.tools.cli.workspace import Workspace


@create_fix_command
@click.argument("location")
@click.argument("declaration")
@click.option("--value", metavar="EXPRESSION", help="The argument for existing calls. Required without a default.")
@click.option("--before", metavar="PARAMETER", help="Insert before this parameter instead of at the end.")
def add_parameter(workspace: Workspace, location: str, **options: Any) -> adalyze.Change:
    """Add a parameter to a subprogram and its calls.

    LOCATION is FILE:LINE:COLUMN or a fully qualified name. DECLARATION is a parameter specification, such as 'Level :
    Natural := 0'.
    """
    return refactor_declaration(workspace, location, partial(adalyze.add_parameter, **options))


@create_fix_command
@click.argument("location")
@click.argument("parameter")
@create_allow_option(Allowance.dropped_effects)
def remove_parameter(workspace: Workspace, location: str, parameter: str, allow: tuple[str, ...]) -> adalyze.Change:
    """Remove an unused parameter and its arguments.

    LOCATION is FILE:LINE:COLUMN or a fully qualified name.
    """
    return refactor_declaration(
        workspace, location, partial(adalyze.remove_parameter, parameter=parameter, allow=allow)
    )


@create_fix_command
@click.argument("location")
@click.argument("order", nargs=-1, required=True)
@create_allow_option(Allowance.reordered_effects)
def reorder_parameters(
    workspace: Workspace, location: str, order: tuple[str, ...], allow: tuple[str, ...]
) -> adalyze.Change:
    """Reorder parameters and their arguments.

    LOCATION is FILE:LINE:COLUMN or a fully qualified name. ORDER lists all parameter names in the new order.
    """
    return refactor_declaration(workspace, location, partial(adalyze.reorder_parameters, order=order, allow=allow))
