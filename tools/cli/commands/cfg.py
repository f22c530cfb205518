"""`adalyze cfg`."""

from typing import Any

import click

from adalyze.analysis.flow.kinds import EdgeKind, StepKind
from adalyze.analysis.flow.public_graph import ControlFlowGraph, FlowStep
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.tools.cli.graphviz import graph_format_option, print_dot
from adalyze.tools.cli.output import CommandError, Location, print_json, sanitize_text
from adalyze.tools.cli.workspace import Workspace, add_project_options, parse_location

EXAMPLES = """\b
Examples:
  adalyze cfg Main
  adalyze cfg src/main.adb:10:4 --format dot | dot -Tsvg > main.svg
"""

_BODY_CLASSES = (
    nodes.SubpBody,
    nodes.ExprFunction,
    nodes.NullSubpDecl,
    nodes.EntryBody,
    nodes.TaskBody,
    nodes.PackageBody,
)
_MAX_LABEL_LENGTH = 60


@click.command(epilog=EXAMPLES)
@click.argument("location", type=click.Path(readable=False))
@add_project_options
@click.option("--no-exceptions", is_flag=True, help="Omit the exception edges of steps that can also complete.")
@graph_format_option
def cfg(workspace: Workspace, location: str, no_exceptions: bool, output_format: str) -> None:
    """Show the control-flow graph of a body.

    LOCATION is a fully qualified name, or FILE:LINE:COLUMN in a body or on the name of its declaration.
    """
    graph = ControlFlowGraph(_find_body(workspace, location))
    edges = {
        step: [
            edge
            for edge in step.successors
            if not no_exceptions
            or edge.kind != EdgeKind.exception
            or len(step.successors) == 1
            or step.kind == StepKind.dispatch
        ]
        for step in graph.steps
    }
    if output_format == "json":
        steps = [
            _serialize_step(step)
            | {"successors": [{"index": edge.target.index, "kind": edge.kind} for edge in step_edges]}
            for step, step_edges in edges.items()
        ]
        print_json(Location.from_node(graph.body).to_json() | {"steps": steps})
    elif output_format == "dot":
        print_dot(
            "cfg",
            {str(step.index): _format_label(step) for step in graph.steps},
            (
                (str(step.index), str(edge.target.index), "" if edge.kind == EdgeKind.next else edge.kind)
                for step, step_edges in edges.items()
                for edge in step_edges
            ),
        )
    else:
        for step, step_edges in edges.items():
            targets = ", ".join(
                f"{edge.target.index}" + f" ({edge.kind})" * (edge.kind != EdgeKind.next) for edge in step_edges
            )
            print(sanitize_text(f"{step.index} {_format_label(step)}{' -> ' * bool(targets)}{targets}"))


def _find_body(workspace: Workspace, text: str) -> AdaNode:
    if (location := parse_location(text)) is None:
        node: AdaNode = workspace.resolve_declarations(text)[0][1]
    else:
        node = workspace.lookup_nodes(location)[0][1]
    candidates = list(node.parent_chain)
    name = next((ancestor for ancestor in candidates if isinstance(ancestor, nodes.DefiningName)), None)
    if name is not None:
        parts: list[AdaNode] = [part.p_basic_decl for part in name.p_all_parts()]
        is_program_unit = name.p_basic_decl.p_is_subprogram
        candidates = parts if location is None or is_program_unit else parts + candidates
    body = next((candidate for candidate in candidates if isinstance(candidate, _BODY_CLASSES)), None)
    if body is None:
        message = "this location is not in a body" if name is None else f'no body found for "{name.text}"'
        raise CommandError(message, Location.from_node(node))
    return body


def _format_label(step: FlowStep) -> str:
    """Return the line number and the start of the text of `step`, or its kind if it has no text of its own."""
    if step.kind in (StepKind.entry, StepKind.exit, StepKind.exceptional_exit):
        return step.kind
    node = step.node
    if step.kind == StepKind.dispatch or (step.kind == StepKind.return_ and not step.evaluated_nodes):
        text = str(step.kind)
    else:
        # A compound statement or a handler is shown up to its first nested statement or declaration.
        nested = node.find((nodes.StmtList, nodes.DeclarativePart))
        end = node.sloc_range.end if nested is None else nested.sloc_range.start
        text, previous_end = "", node.sloc_range.start
        for token in node.tokens:
            if token.sloc_range.start >= end or len(text) > _MAX_LABEL_LENGTH:
                break
            if not token.is_trivia:
                text += " " * (token.sloc_range.start != previous_end) + token.text
                previous_end = token.sloc_range.end
    return f"line {node.sloc_range.start.line}: {text[:_MAX_LABEL_LENGTH]}{'...' * (len(text) > _MAX_LABEL_LENGTH)}"


def _serialize_step(step: FlowStep) -> dict[str, Any]:
    start = step.node.sloc_range.start
    return {
        "index": step.index,
        "kind": step.kind,
        "line": start.line,
        "column": start.column,
        "label": _format_label(step),
        "reachable": step.is_reachable,
        "reads": [name.text for name in step.reads],
        "writes": [name.text for name in step.writes],
    }
