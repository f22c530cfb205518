"""`adalyze calls`."""

from collections import defaultdict
from typing import Any

import click

from adalyze.analysis.graph.kinds import CallKind
from adalyze.analysis.index.project_index import IndexedCall, IndexedDeclaration
from adalyze.tools.cli.graphviz import graph_format_option, print_dot
from adalyze.tools.cli.indexes import CommandIndex, exit_on_source_errors
from adalyze.tools.cli.jobs import jobs_option
from adalyze.tools.cli.output import CommandError, Location
from adalyze.tools.cli.project_sets import merge_results, print_merged_results
from adalyze.tools.cli.workspace import ProjectSet, Workspace, add_project_options

EXAMPLES = """\b
Examples:
  adalyze calls Main
  adalyze calls src/shapes.ads:14:24 --callers --transitive
  adalyze calls --format dot | dot -Tsvg > calls.svg
"""


@click.command(epilog=EXAMPLES)
@click.argument("location", required=False, type=click.Path(readable=False))
@add_project_options
@click.option("--callers", is_flag=True, help="Show only the callers of LOCATION.")
@click.option("--callees", is_flag=True, help="Show only the callees of LOCATION.")
@click.option("--transitive", is_flag=True, help="Include transitive callers and callees.")
@jobs_option
@graph_format_option
def calls(
    workspace: Workspace,
    location: str | None,
    callers: bool,
    callees: bool,
    transitive: bool,
    jobs: int | None,
    output_format: str,
) -> None:
    """Show the call graph, or the calls to and from one subprogram.

    LOCATION is FILE:LINE:COLUMN or a fully qualified name. The graph follows dispatching calls, generics, renamings and
    'Access.
    """
    calls_by_set: dict[ProjectSet, set[IndexedCall]] = defaultdict(set)
    indexes = {project_set: CommandIndex(project_set.context, jobs) for project_set in workspace.sets}
    if location is None:
        if callers or callees or transitive:
            raise CommandError("--callers, --callees and --transitive require a LOCATION")
        calls_by_set = {project_set: set(indexes[project_set].calls()) for project_set in workspace.sets}
    else:
        for project_set, name in workspace.resolve_declarations(location):
            all_calls = indexes[project_set].calls()
            if callers or not callees:
                calls_by_set[project_set].update(
                    _collect_reachable_calls(all_calls, Location.from_node(name), "callee", "caller", transitive)
                )
            if callees or not callers:
                calls_by_set[project_set].update(
                    _collect_reachable_calls(all_calls, Location.from_node(name), "caller", "callee", transitive)
                )
    results = sorted(merge_results(list(calls_by_set.items())))
    if output_format == "dot":
        sorted_calls = [call for call, _ in results]
        labels = {
            str(_get_location(endpoint)): endpoint.name
            for call in sorted_calls
            for endpoint in (call.caller, call.callee)
        }
        print_dot(
            "calls",
            labels,
            (
                (str(_get_location(edge.caller)), str(_get_location(edge.callee)), _get_edge_label(edge))
                for edge in sorted_calls
            ),
        )
    else:
        print_merged_results(results, output_format, _format_call, _serialize_call)
    exit_on_source_errors(indexes[project_set] for project_set in calls_by_set)


def _collect_reachable_calls(
    all_calls: list[IndexedCall], start: Location, source_role: str, target_role: str, transitive: bool
) -> list[IndexedCall]:
    """Return the calls whose `source_role` endpoint is at `start`; if `transitive`, continue from `target_role`."""
    calls_by_endpoint = defaultdict(list)
    for call in all_calls:
        calls_by_endpoint[_get_location(getattr(call, source_role))].append(call)
    reachable_calls: list[IndexedCall] = calls_by_endpoint.pop(start, [])
    for call in reachable_calls if transitive else []:
        reachable_calls += calls_by_endpoint.pop(_get_location(getattr(call, target_role)), [])
    return reachable_calls


def _get_location(item: IndexedCall | IndexedDeclaration) -> Location:
    return Location(item.filename, item.line, item.column)


def _get_edge_label(call: IndexedCall) -> str:
    return "" if call.kind == CallKind.call else call.kind


def _format_call(call: IndexedCall) -> str:
    kind_suffix = f" [{call.kind}]" if _get_edge_label(call) else ""
    return (
        f"{_get_location(call)}: {call.caller.name} -> {call.callee.name} ({_get_location(call.callee)}){kind_suffix}"
    )


def _serialize_call(call: IndexedCall) -> dict[str, Any]:
    endpoints = {"caller": call.caller, "callee": call.callee}
    endpoint_data = {
        role: {"name": endpoint.name} | _get_location(endpoint).to_json() for role, endpoint in endpoints.items()
    }
    return _get_location(call).to_json() | {"kind": call.kind} | endpoint_data
