"""`adalyze rule`."""

import click

from adalyze.checks.documentation import collect_documentation
from adalyze.checks.registry import load_builtin_rules
from adalyze.checks.selection import format_close_match
from adalyze.tools.cli.output import CommandError

EXAMPLES = """\b
Examples:
  adalyze rule unused-with
  adalyze rule recommended
"""


@click.command(epilog=EXAMPLES)
@click.argument("name")
def rule(name: str) -> None:
    """Explain a rule of `adalyze check`.

    Prints the description, example and parameters of the built-in rule NAME. For a group, lists its rules.
    """
    rules = collect_documentation(load_builtin_rules().values())
    key = name.lower().replace("_", "-")
    if documentation := next((entry for entry in rules if entry.name == key), None):
        click.echo(documentation.format_markdown())
    elif members := [entry for entry in rules if key in (*entry.groups, "all")]:
        width = max(len(member.name) for member in members)
        click.echo("\n".join(f"{member.name:{width}}  {member.description}" for member in members))
    else:
        suggestion = format_close_match(key, {known for entry in rules for known in (entry.name, *entry.groups)})
        raise CommandError(f'there is no rule "{name}": {suggestion or "`adalyze rule all` lists the rules"}')
