"""Binding graph queries for the name at a cursor: references, implementations and calls."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from adalyze.analysis.editing import navigation
from adalyze.analysis.graph.kinds import CallKind, Namespace
from adalyze.analysis.queries import search, usage
from adalyze.analysis.queries.entry import get_node_program
from adalyze.analysis.queries.model import Entity, EntityKind
from adalyze.analysis.queries.resolution import find_defining_name
from adalyze.providers.ownership import divide_project_files
from adalyze.syntax.kinds import NodeKind
from adalyze.syntax.node import NULL_NODE, Node
from adalyze.syntax.wrapping import get_tree, unwrap, wrap
lazy from adalyze.analysis.graph.binding_graph import BindingGraph
lazy from adalyze.analysis.graph.definitions import Definition, Location


def _get_binding_graph(node: Node) -> BindingGraph:
    unit: Any = node.tree.unit
    graph: BindingGraph = unit.context.binding_graph
    return graph


def _get_node(location: Location) -> Node:
    return NULL_NODE if location.node is None else unwrap(location.node)


def get_defining_name(definition: Definition) -> Node:
    """Return the DefiningName of `definition`; NULL_NODE for an entity that has no declaration."""
    return _get_node(definition.name_location)


def find_definition(name: Node) -> Definition | None:
    """Return the first declaration of the entity that `name` denotes or defines."""
    declarations = navigation.find_declarations(name)
    return _get_binding_graph(name).definition_at(wrap(declarations[0])) if len(declarations) == 1 else None


@navigation.run_as_query
def find_references(name: Node, with_declarations: bool) -> list[Node]:
    """Return the project's references to the entity of `name`, except those through a differently named renaming."""
    definition = find_definition(name)
    if definition is None:
        return []
    defining_name = get_defining_name(definition)
    names = [defining_name, *(_get_node(reference.location) for reference in definition.references())]
    return [
        node
        for node in names
        if (node.symbol == defining_name.symbol or node.symbol == '"/="')
        and (with_declarations or not find_defining_name(node).is_present)
    ]


def find_shared_references(names: Sequence[Node], with_declarations: bool) -> list[Node]:
    """Like `find_references`, for one entity's `names` in several contexts. A shared source is read once."""
    names_by_provider = {name.tree.unit.context.unit_provider: name for name in names if name.is_present}
    divided_files = divide_project_files(list(names_by_provider)) if len(names_by_provider) > 1 else {}
    references: list[Node] = []
    for provider, name in names_by_provider.items():
        # Only the binding graph knows that "/=" refers to "=".
        if provider in divided_files and name.symbol not in ('"="', '"/="'):
            references += _find_references_in_files(name, divided_files[provider], with_declarations)
        else:
            references += find_references(name, with_declarations)
    return references


@navigation.run_as_query
def _find_references_in_files(name: Node, files: list[str], with_declarations: bool) -> list[Node]:
    program, context = get_node_program(name), name.tree.unit.context
    defining_name = search.find_first_declaration(name, program.get_tables(name.tree))
    if not defining_name.is_present:
        return []
    trees = dict.fromkeys([defining_name.tree, *(get_tree(context.get_from_file(file)) for file in files)])
    nodes = search.find_references(program, defining_name, list(trees))
    return [node for node in nodes if with_declarations or not find_defining_name(node).is_present]


@navigation.run_as_query
def find_occurrences(name: Node) -> list[tuple[Node, str]]:
    """Return the occurrences of `name` in its file, with their reference kinds ("completion" for a defining name)."""
    program = get_node_program(name)
    tables = program.get_tables(name.tree)
    defining_name = search.find_first_declaration(name, tables)
    names = search.find_references(program, defining_name, [name.tree]) if defining_name.is_present else []
    return [(node, usage.classify_reference(node, tables)) for node in names]


@navigation.run_as_query
def find_implementations(name: Node) -> list[Node]:
    """Return the body or full declaration of `name`, then those of its overriding subprograms or derived types.

    For a task entry, return its accept statements, which hold its actions (RM 9.5.2).
    """
    definition = find_definition(name)
    if definition is None:
        return []
    related_definitions = definition.descendants() if definition.namespace == Namespace.type else []
    related_definitions += definition.overriders() if definition.namespace == Namespace.subprogram else []
    last_parts = [
        part
        for candidate in (definition, *related_definitions)
        for part in navigation.find_all_parts(get_defining_name(candidate))[-1:]
    ]
    return [
        implementation
        for part in last_parts
        if part.decl.kind != NodeKind.ABSTRACT_SUBP_DECL
        for implementation in _find_accept_names(part) or [part.name]
    ]


def _find_accept_names(part: Entity) -> list[Node]:
    if part.kind != EntityKind.ENTRY:
        return []
    references = map(find_defining_name, find_references(part.name, True))
    return list(dict.fromkeys(name for name in references if name.parent.kind == NodeKind.ACCEPT_STMT_BODY))


class CallGroup(NamedTuple):
    """The calls to or from one `endpoint`, which is their caller or their callee."""

    endpoint: Definition
    #: The part of `endpoint` to display: for a caller, the part that contains `call_sites`.
    part: Entity
    call_sites: list[Node]


def find_calls(definition: Definition, incoming: bool) -> list[CallGroup]:
    """Return the calls to `definition` if `incoming`, otherwise those from it. Indirect calls are excluded."""
    sites_by_endpoint: dict[tuple[Definition, Entity], dict[Node, None]] = defaultdict(dict)
    for call in definition.incoming_calls() if incoming else definition.outgoing_calls():
        endpoint, call_site = call.caller if incoming else call.callee, _get_node(call.location)
        if call.kind != CallKind.indirect and (parts := navigation.find_all_parts(get_defining_name(endpoint))):
            enclosing_parts = [part for part in parts if incoming and part.decl.tree is call_site.tree]
            sites_by_endpoint[endpoint, (enclosing_parts or parts)[-1]][call_site] = None
    return [CallGroup(endpoint, part, list(call_sites)) for (endpoint, part), call_sites in sites_by_endpoint.items()]
