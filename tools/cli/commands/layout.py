"""`adalyze layout`."""

from typing import Any

import click

from adalyze.analysis.type_layout import TypeLayout, get_type_layout
from adalyze.syntax.nodes import BaseTypeDecl
from adalyze.tools.cli.output import CommandError, Location, format_option, print_json
from adalyze.tools.cli.tables import Table, format_table
from adalyze.tools.cli.workspace import Workspace, add_project_options

EXAMPLES = """\b
Examples:
  adalyze layout Shapes.Square
  adalyze layout src/shapes.ads:10:9 --format json
"""

_TYPE_ATTRIBUTES = ("size", "object_size", "alignment", "component_size")
_COMPONENT_ATTRIBUTES = ("position", "first_bit", "last_bit", "size")


@click.command(epilog=EXAMPLES)
@click.argument("location", type=click.Path(readable=False))
@add_project_options
@format_option
def layout(workspace: Workspace, location: str, output_format: str) -> None:
    """Show the size, alignment and component positions of a type.

    LOCATION is the FILE:LINE:COLUMN of a type declaration or of a reference to it, or a fully qualified name. The
    values are those that GNAT chooses. Alignments and positions are in bytes, and sizes are in bits.
    """
    name = workspace.resolve_declarations(location)[0][1]
    decl = name.p_basic_decl
    if not isinstance(decl, BaseTypeDecl):
        raise CommandError(f'{Location.from_node(name)}: "{name.text}" is not a type or a subtype')
    type_layout = get_type_layout(decl)
    if output_format == "json":
        print_json({"name": name.text} | Location.from_node(name).to_json() | _serialize_layout(type_layout))
    else:
        print("\n\n".join(format_table(table) for table in _create_tables(name.text, type_layout) if table.rows))


def _serialize_layout(type_layout: TypeLayout) -> dict[str, Any]:
    components = [
        {key: getattr(component, key) for key in ("name", *_COMPONENT_ATTRIBUTES)}
        for component in type_layout.components
    ]
    return {key: getattr(type_layout, key) for key in _TYPE_ATTRIBUTES} | {"components": components}


def _create_tables(name: str, type_layout: TypeLayout) -> list[Table]:
    attributes = {key: value for key in _TYPE_ATTRIBUTES if (value := getattr(type_layout, key)) is not None}
    rows = [
        [
            component.name,
            *("variable" if (value := getattr(component, key)) is None else value for key in _COMPONENT_ATTRIBUTES),
        ]
        for component in type_layout.components
    ]
    return [
        Table("type", ["name", *attributes], [[name, *attributes.values()]]),
        Table("components", ["name", *_COMPONENT_ATTRIBUTES], rows),
    ]
