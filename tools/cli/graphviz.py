"""Graph output in Graphviz's DOT language."""

from collections.abc import Iterable, Mapping

import click

from adalyze.tools.cli.output import sanitize_text

graph_format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "dot"]),
    default="text",
    help="The output format.",
)


def _quote_id(text: str) -> str:
    return '"' + sanitize_text(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def print_dot(title: str, labels: Mapping[str, str], edges: Iterable[tuple[str, str, str]]) -> None:
    """Print a directed graph. `labels` maps node IDs to labels; `edges` are (source, target, label) tuples.

    An edge with a nonempty label is dashed.
    """
    print(f"digraph {title} {{\n  rankdir=LR;\n  node [shape=box];")
    for node_id, label in labels.items():
        print(f"  {_quote_id(node_id)}{f' [label={_quote_id(label)}]' * (label != node_id)};")
    for source, target, label in dict.fromkeys(edges):
        attributes = f" [label={_quote_id(label)}, style=dashed]" if label else ""
        print(f"  {_quote_id(source)} -> {_quote_id(target)}{attributes};")
    print("}")
