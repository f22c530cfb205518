"""Request handlers for go-to, references, highlights, and the call and type hierarchies."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from lsprotocol import types

from adalyze.analysis.editing import descriptions, navigation, searches
from adalyze.analysis.queries import usage
from adalyze.analysis.queries.categories import get_category
from adalyze.analysis.queries.model import Entity
from adalyze.syntax.node import Node
from adalyze.tools.lsp.kinds import get_symbol_kind
from adalyze.tools.lsp.progress import report_progress
from adalyze.tools.lsp.server import Server, get_point
lazy from adalyze.analysis.graph.definitions import Definition

_TARGET_FINDERS: dict[str, Callable[[Node], list[Node]]] = {
    types.TEXT_DOCUMENT_DEFINITION: navigation.find_definitions,
    types.TEXT_DOCUMENT_DECLARATION: navigation.find_declarations,
    types.TEXT_DOCUMENT_TYPE_DEFINITION: navigation.find_type_definitions,
}
_HIGHLIGHT_KINDS = {
    usage.READ: types.DocumentHighlightKind.Read,
    usage.WRITE: types.DocumentHighlightKind.Write,
}


def _create_hierarchy_item[Item: (types.CallHierarchyItem, types.TypeHierarchyItem)](
    server: Server, item_class: type[Item], definition: Definition, part: Entity
) -> Item:
    """Create an `item_class` for `part`. Its data is the URI of `definition`, which remains valid after edits."""
    return item_class(
        name=descriptions.collapse_whitespace(part.name.text),
        kind=get_symbol_kind(server, get_category(part.decl)),
        uri=server.get_uri(part.name.tree.filename),
        range=server.compute_node_range(part.decl),
        selection_range=server.compute_node_range(part.name),
        detail=definition.qualified_name,
        data=definition.uri,
    )


def _create_hierarchy_items[Item: (types.CallHierarchyItem, types.TypeHierarchyItem)](
    server: Server, item_class: type[Item], definitions: Iterable[Definition], part_index: int
) -> list[Item]:
    definition_parts = (
        (candidate, navigation.find_all_parts(searches.get_defining_name(candidate)))
        for candidate in definitions
        if os.path.isabs(candidate.name_location.filename)
    )
    items = (
        _create_hierarchy_item(server, item_class, definition, parts[part_index])
        for definition, parts in definition_parts
        if parts
    )
    return list({_get_item_key(item): item for item in items}.values())


def _find_item_definitions(server: Server, item: types.CallHierarchyItem | types.TypeHierarchyItem) -> list[Definition]:
    """Return the definition of `item` in each context that has its file, that of the file's owner first."""
    contexts = server.synchronize_workspace().get_contexts(server.get_filename(item.uri))
    return list(filter(None, (context.binding_graph.definition_for(str(item.data)) for context in contexts)))


def _get_item_key(item: types.CallHierarchyItem | types.TypeHierarchyItem) -> tuple[str, tuple[int, int]]:
    return item.uri, get_point(item.selection_range.start)


def _find_names(server: Server, params: Any) -> list[Node]:
    unit, offset = server.resolve_position(params)
    return server.find_names_in_all_contexts(unit.filename, offset)


def _search_all_projects(
    server: Server, params: Any, search: Callable[[list[Node]], Iterable[Node]]
) -> list[types.Location]:
    """Run `search` on the name at the position in `params` in each context that has it, or else its declaration."""
    with report_progress(server, params.work_done_token, "Searching"):
        names = _find_names(server, params)
        searched_contexts = {name.tree.unit.context for name in names if name.is_present}
        declarations = {
            (node.tree.filename, node.span[1]) for name in names for node in navigation.find_declarations(name)
        }
        for filename, offset in sorted(declarations):
            for project in server.edited_workspace.projects:
                other_contexts = (
                    context for context in project.find_contexts(filename) if context not in searched_contexts
                )
                names += [
                    navigation.find_name_at(context.get_from_file(filename), offset) for context in other_contexts
                ]
        return server.create_locations(search(names))


def register_features(server: Server) -> None:
    def create_location_handler(find_targets: Callable[[Node], list[Node]]) -> Callable[[Any], list[types.Location]]:
        return lambda params: server.create_locations(
            node for name in _find_names(server, params) for node in find_targets(name)
        )

    for method, find_targets in _TARGET_FINDERS.items():
        server.register_query(method)(create_location_handler(find_targets))

    @server.register_query(types.TEXT_DOCUMENT_IMPLEMENTATION, types.ImplementationOptions(work_done_progress=True))
    def handle_implementation(params: types.ImplementationParams) -> list[types.Location]:
        return _search_all_projects(
            server, params, lambda names: (node for name in names for node in searches.find_implementations(name))
        )

    @server.register_query(types.TEXT_DOCUMENT_REFERENCES, types.ReferenceOptions(work_done_progress=True))
    def handle_references(params: types.ReferenceParams) -> list[types.Location]:
        with_declarations = params.context.include_declaration
        return _search_all_projects(
            server, params, lambda names: searches.find_shared_references(names, with_declarations)
        )

    @server.register_query(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    def handle_highlights(params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
        return [
            types.DocumentHighlight(
                server.compute_node_range(node), _HIGHLIGHT_KINDS.get(kind, types.DocumentHighlightKind.Text)
            )
            for node, kind in searches.find_occurrences(server.find_name(params))
        ]

    def find_hierarchy_roots(params: Any, *namespaces: str) -> list[Definition]:
        definition = searches.find_definition(server.find_name(params))
        return [definition] if definition and definition.namespace in namespaces else []

    @server.register_query(types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
    def handle_prepare_call_hierarchy(params: types.CallHierarchyPrepareParams) -> list[types.CallHierarchyItem] | None:
        return (
            _create_hierarchy_items(
                server, types.CallHierarchyItem, find_hierarchy_roots(params, "subprogram", "package"), -1
            )
            or None
        )

    @server.register_query(types.CALL_HIERARCHY_INCOMING_CALLS)
    def handle_incoming_calls(params: types.CallHierarchyIncomingCallsParams) -> list[types.CallHierarchyIncomingCall]:
        calls = (
            types.CallHierarchyIncomingCall(
                _create_hierarchy_item(server, types.CallHierarchyItem, endpoint, part),
                list(map(server.compute_node_range, call_sites)),
            )
            for definition in _find_item_definitions(server, params.item)
            for endpoint, part, call_sites in searches.find_calls(definition, incoming=True)
        )
        return list({_get_item_key(call.from_): call for call in calls}.values())

    @server.register_query(types.CALL_HIERARCHY_OUTGOING_CALLS)
    def handle_outgoing_calls(params: types.CallHierarchyOutgoingCallsParams) -> list[types.CallHierarchyOutgoingCall]:
        # The protocol can represent only call sites in the item's file.
        return [
            types.CallHierarchyOutgoingCall(
                _create_hierarchy_item(server, types.CallHierarchyItem, endpoint, part),
                [
                    server.compute_node_range(call_site)
                    for call_site in call_sites
                    if server.get_uri(call_site.tree.filename) == params.item.uri
                ],
            )
            for definition in _find_item_definitions(server, params.item)[:1]
            for endpoint, part, call_sites in searches.find_calls(definition, incoming=False)
        ]

    @server.register_query(types.TEXT_DOCUMENT_PREPARE_TYPE_HIERARCHY)
    def handle_prepare_type_hierarchy(params: types.TypeHierarchyPrepareParams) -> list[types.TypeHierarchyItem] | None:
        return _create_hierarchy_items(server, types.TypeHierarchyItem, find_hierarchy_roots(params, "type"), 0) or None

    @server.register_query(types.TYPE_HIERARCHY_SUPERTYPES)
    def handle_supertypes(params: types.TypeHierarchySupertypesParams) -> list[types.TypeHierarchyItem]:
        parents = (
            parent for definition in _find_item_definitions(server, params.item) for parent in definition.parents()
        )
        return _create_hierarchy_items(server, types.TypeHierarchyItem, parents, 0)

    @server.register_query(types.TYPE_HIERARCHY_SUBTYPES)
    def handle_subtypes(params: types.TypeHierarchySubtypesParams) -> list[types.TypeHierarchyItem]:
        derived_types = (
            derived_type
            for definition in _find_item_definitions(server, params.item)
            for derived_type in definition.descendants(True)
        )
        return _create_hierarchy_items(server, types.TypeHierarchyItem, derived_types, 0)
