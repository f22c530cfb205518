"""Lookup of declarations by fully qualified name."""

from adalyze.analysis.context import get_standard_unit, get_unit_table
from adalyze.lexer.symbols import get_identifier_symbol
from adalyze.providers.base import AnalysisUnitKind, is_unit_name
from adalyze.syntax import fields
from adalyze.syntax.declared_names import get_declared_names
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import Node, find_nodes_with_symbol
from adalyze.syntax.wrapping import get_tree
lazy from adalyze.analysis.context import AnalysisContext


def find_defining_names(context: AnalysisContext, qualified_name: str) -> list[Node]:
    """Return the DefiningName nodes whose lexically qualified name is `qualified_name`."""
    parts = [part if part.startswith("'") else get_identifier_symbol(part) for part in qualified_name.split(".")]
    parts = parts[1:] if parts[0] == "standard" and len(parts) > 1 else parts
    prefixes = [".".join(parts[:length]) for length in range(1, len(parts) + 1)]
    files = [
        get_unit_table(context).locate_unit(name, kind)
        for name in prefixes
        if is_unit_name(name)
        for kind in AnalysisUnitKind
    ]
    units = [context.get_from_file(file) for file in dict.fromkeys(files) if file]
    matches: list[Node] = []
    for unit in (*units, get_standard_unit(context)):
        for token_node in find_nodes_with_symbol(get_tree(unit), parts[-1]):
            name = token_node.parent
            if name.kind == NodeKind.DOTTED_NAME and name.f_suffix == token_node:
                name = name.parent
            if name.kind == NodeKind.DEFINING_NAME and _get_qualified_symbols(name) in (parts, ["standard", *parts]):
                matches.append(name)
    return matches


def _get_reversed_symbols(name: Node) -> list[str]:
    """Return the symbols of the simple or dotted `name`, from last to first."""
    symbols = []
    while name.kind == NodeKind.DOTTED_NAME:
        symbols.append(name.symbol)
        name = name.f_prefix
    return [*symbols, name.symbol]


def _get_qualified_symbols(name: Node) -> list[str]:
    symbols = _get_reversed_symbols(name.f_name)
    last_name, node = name, name.parent
    while node.is_present:
        if node.kind == NodeKind.SUBUNIT:
            symbols += _get_reversed_symbols(node.f_name)
        elif node.is_basic_decl and node.get_field(fields.TYPE_DEF).kind != NodeKind.ENUM_TYPE_DEF:
            # Wrappers, such as a generic declaration, have the same name as the wrapped declaration.
            names = get_declared_names(node)
            if names and last_name not in names and node.kind != NodeKind.EXCEPTION_HANDLER:
                last_name = names[0]
                symbols += _get_reversed_symbols(last_name.f_name)
        node = node.parent
    return symbols[::-1]
