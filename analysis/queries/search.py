"""Finds the references to one declaration. Only names with the same symbol, where it could be visible, are resolved.

A declaration is identified by the DefiningName of its first part, regardless of generic instance or derived type.
"""

from adalyze.analysis.queries.entry import Query
from adalyze.analysis.queries.model import (
    Program,
    SemanticTables,
    find_enclosing_unit,
    get_compilation_units,
    get_unit_item,
    get_unit_name,
    is_body_unit,
)
from adalyze.analysis.queries.resolution import find_cross_reference
from adalyze.analysis.queries.visibility import get_defining_names
from adalyze.lexer.errors import PropertyEvaluationError
from adalyze.syntax import fields, node_classes
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node, contains_symbol, find_nodes_with_symbol, get_root
from adalyze.syntax.tree import Tree


def find_occurrences(tree: Tree, symbol: str) -> list[Node]:
    """Return the nodes of `tree` that could denote an entity named `symbol`, in source order.

    A declaration of "=" also declares "/=" (RM 6.6(6)).
    """
    if not symbol.startswith('"'):
        return find_nodes_with_symbol(tree, symbol) if contains_symbol(tree, symbol) else []
    occurrences = find_nodes_with_symbol(tree, symbol)
    return (
        sorted(occurrences + find_nodes_with_symbol(tree, '"/="'), key=_get_first_token)
        if symbol == '"="'
        else occurrences
    )


def _get_first_token(node: Node) -> int:
    return node.first


def find_confining_body_name(name: Node) -> str:
    """Return the name of the body or subunit to which, with its subunits, `name` is local; "" if there is none."""
    unit = find_enclosing_unit(name)
    if not is_body_unit(unit):
        return ""
    # A library subprogram may have no other declaration, in which case its profile is visible to clients.
    spec = get_unit_item(unit).get_field(fields.SUBP_SPEC)
    return "" if spec.is_present and spec.first <= name.first <= spec.last else get_unit_name(unit)


def contains_subunit_of(tree: Tree, body_name: str) -> bool:
    """Return whether `tree` contains a direct or nested subunit of the body `body_name`."""
    for unit in get_compilation_units(tree):
        if unit.f_body.kind == NodeKind.SUBUNIT and get_unit_name(unit).startswith(body_name + "."):
            return True
    return False


def filter_trees_in_scope(name: Node, trees: list[Tree]) -> list[Tree]:
    """Return the `trees` that could contain a reference to the defining name `name`."""
    body_name = find_confining_body_name(name)
    return [tree for tree in trees if tree is name.tree or contains_subunit_of(tree, body_name)] if body_name else trees


def find_first_declaration(node: Node, tables: SemanticTables, imprecise_fallback: bool = False) -> Node:
    """Return the first declaration of the entity that `node` denotes; NULL_NODE if it has none or resolution fails."""
    try:
        with Query(tables.program):
            entity = find_cross_reference(node, tables, imprecise_fallback)
    except PropertyEvaluationError:
        return NULL_NODE
    return NULL_NODE if entity is None else entity.name


def find_references(program: Program, name: Node, trees: list[Tree]) -> list[Node]:
    """Return the single-token nodes of `trees` that resolve to the first declaration `name`, in the order of `trees`.

    The identifier of `name` itself is included.
    """
    matches: list[Node] = []
    for tree in filter_trees_in_scope(name, trees):
        matches.extend(
            [
                node
                for node in find_occurrences(tree, name.symbol)
                if find_first_declaration(node, program.get_tables(tree)) == name
            ]
        )
    return matches


def find_renaming_name(node: Node) -> Node:
    """Return the defining name of the renaming whose renamed name ends with `node`, or NULL_NODE."""
    name = (
        node.parent
        if node.parent.get_field(fields.SUFFIX) == node and node.parent.kind == NodeKind.DOTTED_NAME
        else node
    )
    if name.parent.kind != NodeKind.RENAMING_CLAUSE:
        return NULL_NODE
    names = get_defining_names(name.parent.parent)
    return names[0] if names else NULL_NODE


def get_start_position(node: Node) -> tuple[int, int]:
    """Return the line and column of the first token of `node`."""
    tokens = node.tree.tokens
    return tokens.get_line_column(int(tokens.starts[node.first]))


def collect_cross_references(tables: SemanticTables) -> tuple[list[tuple[int, int, str, Node]], list[tuple[Node, str]]]:
    """Return the references in the file of `tables`, and the names whose resolution raised an error.

    A reference is (line, column, text, first declaration). A failure is (node, message).
    """
    cross_references: list[tuple[int, int, str, Node]] = []
    failures: list[tuple[Node, str]] = []
    for node in get_root(tables.tree).find_descendants(node_classes.BASE_ID):
        try:
            with Query(tables.program):
                entity = find_cross_reference(node, tables) if node.symbol else None
        except PropertyEvaluationError as error:
            failures.append((node, str(error)))
            continue
        if entity is not None and (entity.name.last != node.first or entity.name.tree is not node.tree):
            line, column = get_start_position(node)
            cross_references.append((line, column, node.text, entity.name))
    return cross_references, failures
