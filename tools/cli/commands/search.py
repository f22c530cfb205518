"""`adalyze search`."""

from typing import Any

import click

import adalyze
from adalyze.rewriting.patterns.searching import get_sequence_text
from adalyze.tools.cli.output import EXIT_FINDINGS, Location, format_option, sanitize_text
from adalyze.tools.cli.patterns import add_constraint_options, files_argument, load_searched_units
from adalyze.tools.cli.project_sets import merge_results, print_merged_results
from adalyze.tools.cli.workspace import Workspace, add_project_options

EXAMPLES = """\b
Examples:
  adalyze search 'Ada.Text_IO.Put_Line ($X)'
  adalyze search 'if $C then return True; else return False; end if;'
  adalyze search '$A = $B' --type A=Float src/main.adb
"""
# The N nested matches in a chain of N operators would otherwise print a quadratic amount of text.
MAX_EXCERPT_LENGTH = 300


@click.command(epilog=EXAMPLES)
@click.argument("pattern")
@files_argument
@click.option("--forbid", is_flag=True, help="Exit with 1 if there is a match.")
@add_project_options
@add_constraint_options
@format_option
def search(
    workspace: Workspace, pattern: adalyze.Pattern, files: tuple[str, ...], forbid: bool, output_format: str
) -> None:
    """List the code that matches a pattern.

    PATTERN is Ada text in which the metavariable $X matches one node and $$XS any number of list items. Put it in
    single quotes to prevent shell expansion. Without FILES, searches all project sources.
    """
    units_by_set = load_searched_units(workspace, files)
    groups = [(project_set, adalyze.search(units, pattern)) for project_set, units in units_by_set.items()]
    matches = merge_results(groups, lambda match: (match.node.unit.filename, match.sloc_range))
    if print_merged_results(matches, output_format, _format_match, _serialize_match) and forbid:
        raise click.exceptions.Exit(EXIT_FINDINGS)


def _format_match(match: adalyze.Match) -> str:
    text = get_sequence_text(match.nodes, MAX_EXCERPT_LENGTH + 1)
    excerpt = text[:MAX_EXCERPT_LENGTH].splitlines()[0]
    return f"{Location.from_node(match.node)}: {sanitize_text(excerpt)}{' ...' * (excerpt != text)}"


def _serialize_match(match: adalyze.Match) -> dict[str, Any]:
    end = match.sloc_range.end
    return Location.from_node(match.node).to_json() | {
        "end": {"line": end.line, "column": end.column},
        "text": match.text,
        "holes": {name: match.text_of(name) for name in match.captures},
    }
