"""`adalyze deps`."""

import click

from adalyze.analysis.graph import dependencies
from adalyze.analysis.graph.dependencies import Part, UnitGraph
from adalyze.analysis.unit import AnalysisUnit
from adalyze.tools.cli.graphviz import graph_format_option, print_dot
from adalyze.tools.cli.jobs import run_job
from adalyze.tools.cli.output import EXIT_FINDINGS, format_path, print_diagnostics, print_json, print_list
from adalyze.tools.cli.project_sets import format_set_suffix, merge_results
from adalyze.tools.cli.workspace import Workspace, add_project_options

EXAMPLES = """\b
Examples:
  adalyze deps
  adalyze deps --cycles
  adalyze deps --format dot | dot -Tsvg > units.svg
"""


@click.command(epilog=EXAMPLES)
@add_project_options
@click.option("--order", "list_mode", flag_value="order", help="List only the units, each after its dependencies.")
@click.option(
    "--cycles", "list_mode", flag_value="cycles", help="List only the cycles, and exit with 1 if there is one."
)
@graph_format_option
def deps(workspace: Workspace, list_mode: str | None, output_format: str) -> None:
    """Show the unit dependencies in topological order, and their cycles.

    A unit's specification, body and subunits form one node. Exits with 1 if there is an illegal cycle, which is one
    that consists only of specifications.
    """
    parts = {
        project_set: [
            part for parts in run_job(project_set.context, _read_dependencies, "Reading", jobs=1) for part in parts
        ]
        for project_set in workspace.sets
    }
    graph = UnitGraph(part for per_set in parts.values() for part in per_set)
    order = graph.order()
    # Cycles are computed separately for each set of an aggregate project.
    graphs = [(project_set, UnitGraph(per_set) if len(parts) > 1 else graph) for project_set, per_set in parts.items()]
    cycles, illegal_cycles = (
        [
            cycle
            for cycle, _ in merge_results(
                [(project_set, per_set.cycles(through_bodies=through_bodies)) for project_set, per_set in graphs], tuple
            )
        ]
        for through_bodies in (True, False)
    )
    edges_by_set = [
        (project_set, [(name, dependency) for name in per_set.depends_on for dependency in per_set.depends_on[name]])
        for project_set, per_set in graphs
    ]
    labels_by_edge = dict(merge_results(edges_by_set))
    if output_format == "dot":
        node_names = [name for cycle in cycles for name in cycle] if list_mode == "cycles" else order
        node_name_set = set(node_names)
        edges = (
            (name, dependency, "" if kind == "spec" else kind)
            for name in node_names
            for dependency, kind in graph.depends_on[name].items()
            if dependency in node_name_set or not list_mode
        )
        print_dot("units", {name: name for name in node_names}, edges)
    elif list_mode == "order":
        print_list(order, output_format, str, str)
    elif list_mode == "cycles":
        print_list(cycles, output_format, " ".join, list)
    elif output_format == "json":
        units = [
            {"name": name, "files": list(map(format_path, graph.files[name])), "depends_on": graph.depends_on[name]}
            | (
                {"sets": set_specific}
                if (set_specific := _collect_set_specific_dependencies(name, graph, labels_by_edge))
                else {}
            )
            for name in order
        ]
        print_json({"units": units, "order": order, "cycles": cycles, "illegal_cycles": illegal_cycles})
    else:
        for name in order:
            dependency_labels = [
                dependency
                + " (limited)" * (kind == "limited")
                + format_set_suffix(labels_by_edge.get((name, dependency), []))
                for dependency, kind in graph.depends_on[name].items()
            ]
            print(f"{name}: {', '.join(dependency_labels)}".rstrip())
        for cycle in cycles:
            if cycle not in illegal_cycles:
                print("cycle through bodies:", *cycle)
        for cycle in illegal_cycles:
            print("illegal cycle:", *cycle)
    if illegal_cycles or (cycles and list_mode == "cycles"):
        raise SystemExit(EXIT_FINDINGS)


def _collect_set_specific_dependencies(
    name: str, graph: UnitGraph, labels_by_edge: dict[tuple[str, str], list[str]]
) -> dict[str, list[str]]:
    return {
        dependency: labels_by_edge[name, dependency]
        for dependency in graph.depends_on[name]
        if labels_by_edge.get((name, dependency))
    }


def _read_dependencies(unit: AnalysisUnit) -> list[Part]:
    print_diagnostics(unit, "warning")
    return dependencies.read_unit_dependencies(unit)
