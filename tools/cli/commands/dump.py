"""`adalyze dump`."""

import os
import re
from collections.abc import Iterator
from typing import Any

import click

from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.errors import PreconditionFailure, PropertyError
from adalyze.syntax import nodes
from adalyze.syntax.ada_node import AdaNode
from adalyze.tools.cli.output import (
    EXIT_FINDINGS,
    Location,
    format_option,
    print_diagnostics,
    print_list,
    sanitize_text,
)
from adalyze.tools.cli.workspace import Workspace, add_project_options, parse_location
lazy from adalyze.tools.cli.binding_annotations import annotate_source, collect_annotations

EXAMPLES = """\b
Examples:
  adalyze dump src/main.adb
  adalyze dump src/main.adb:10:24
  adalyze dump --bind src/main.adb
"""
MAX_LIST_ITEMS = 8
# A larger integer is shown as a based literal. Its conversion to decimal is quadratic, and Python limits it.
MAX_DECIMAL_BITS = 2048


@click.command(epilog=EXAMPLES)
@click.argument("file_or_location", metavar="FILE[:LINE:COLUMN]", type=click.Path(readable=False))
@add_project_options
@click.option("--all", "show_all", is_flag=True, help="Show all properties of all nodes at the location.")
@click.option("--bind", is_flag=True, help="Print the source, annotated with the binding of each name.")
@format_option
def dump(workspace: Workspace, file_or_location: str, show_all: bool, bind: bool, output_format: str) -> None:
    """Show the syntax tree of a file, or the nodes at a location.

    At a location, the nodes are listed innermost first, with their fields. Properties are shown up to the enclosing
    statement or declaration, except those common to all nodes and those that require an argument.
    """
    location = None if os.path.lexists(file_or_location) else parse_location(file_or_location)
    if bind:
        if location:
            raise click.UsageError(f"--bind requires a file, not the location {file_or_location}")
        _print_bindings(workspace.load_file_units(file_or_location)[0][1], output_format)
        return
    if location:
        nodes_by_set = workspace.lookup_nodes(location)
        has_several_sets = len(nodes_by_set) > 1
        node_data = (
            data | {"set": project_set.label} if has_several_sets else data
            for project_set, node in nodes_by_set
            for data in _iter_enclosing_nodes(node, show_all)
        )
        print_list(node_data, output_format, _format_node, dict)
        return
    unit = workspace.parse_file(file_or_location)
    if output_format == "json":
        print_list(_iter_node_rows(unit.root), output_format, str, dict)
    elif unit.root:
        unit.root.dump()
    if print_diagnostics(unit):
        raise SystemExit(EXIT_FINDINGS)


def _print_bindings(unit: AnalysisUnit, output_format: str) -> None:

    if output_format == "json":
        print_list(
            collect_annotations(unit),
            output_format,
            str,
            lambda annotation: Location.from_node(annotation.node).to_json() | {"note": annotation.text},
        )
    else:
        for line in re.split(r"\r\n?|\n", annotate_source(unit).rstrip("\r\n")):
            print(sanitize_text(line))
    if print_diagnostics(unit):
        raise SystemExit(EXIT_FINDINGS)


def _iter_node_rows(root: AdaNode | None) -> Iterator[dict[str, Any]]:
    """Yield the nodes of `root` in pre-order, with parent indexes. Nesting would exceed many JSON parsers' limits."""
    indexes: dict[AdaNode | None, int] = {}
    for node in [root, *root.findall(AdaNode)] if root else []:
        indexes[node] = len(indexes)
        parent = node.parent
        field_names = [name for name, _ in parent.iter_fields()] if parent and not parent.is_list_type else []
        yield {
            "kind": node.kind_name,
            "range": str(node.sloc_range),
            "parent": indexes.get(parent),
            "field": field_names[node.child_index] if field_names else None,
            "text": node.text if node.is_token_node else None,
        }


def _iter_enclosing_nodes(innermost: AdaNode, show_all: bool) -> Iterator[dict[str, Any]]:
    include_properties = True
    for node in innermost.parents():
        fields = {name: _serialize_value(child) for name, child in node.iter_fields()}
        properties = dict(_iter_properties(node, show_all)) if include_properties else {}
        yield {"node": repr(node), "kind": node.kind_name, "fields": fields, "properties": properties}
        include_properties = show_all or (
            include_properties and not isinstance(node, nodes.Stmt | nodes.BasicDecl | nodes.PragmaNode)
        )


def _iter_properties(node: AdaNode, show_all: bool) -> Iterator[tuple[str, Any]]:
    for name in dir(node):
        is_common = hasattr(AdaNode, name) and not (name == "p_xref" and isinstance(node, nodes.Name))
        if not name.startswith("p_") or (is_common and not show_all):
            continue
        member = getattr(type(node), name)
        is_method = not isinstance(member, property)
        if is_method and member.__code__.co_argcount - 1 > len(member.__defaults__ or ()):
            continue
        try:
            value = _serialize_value(member(node) if is_method else getattr(node, name))
        except PreconditionFailure:
            continue  # The property does not apply to this node.
        except PropertyError as error:
            value = f"PropertyError: {error}"
        yield name + "()" * is_method, value


def _serialize_value(value: object) -> Any:
    """Convert `value` to a JSON-serializable value."""
    if isinstance(value, list | Iterator):
        return [_serialize_value(item) for item in value]
    if isinstance(value, int) and value.bit_length() > MAX_DECIMAL_BITS:
        return f"{'-' * (value < 0)}16#{abs(value):X}#"
    return value if isinstance(value, bool | int | str | None) else repr(value)


def _format_node(data: dict[str, Any]) -> str:
    lines = [data["node"] + (f" [{data['set']}]" if "set" in data else "")]
    for name, value in (data["fields"] | data["properties"]).items():
        if isinstance(value, list):
            overflow = [f"... {len(value) - MAX_LIST_ITEMS} more"] if len(value) > MAX_LIST_ITEMS else []
            value = f"[{', '.join([*map(str, value[:MAX_LIST_ITEMS]), *overflow])}]"
        lines.append(f"  {name}: {value}")
    return "\n".join(map(sanitize_text, lines))
