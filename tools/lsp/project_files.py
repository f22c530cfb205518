"""Request handlers for GPR project files: definition, hover and completion."""

from typing import Any

from lsprotocol import types

from adalyze.analysis.editing.project_files.assistance import complete_name, describe_declaration
from adalyze.analysis.editing.project_files.loading import load_views
from adalyze.analysis.editing.project_files.lookup import ProjectFiles, find_token_at
from adalyze.analysis.editing.project_files.outline import ProjectText
from adalyze.tools.lsp.assistance import MAX_DOCUMENTED_OVERLOADS, create_markup
from adalyze.tools.lsp.kinds import get_completion_kind
from adalyze.tools.lsp.protocol import PROJECT_FILE_PREFIX
from adalyze.tools.lsp.server import Server, get_point


def _resolve_position(server: Server, params: Any) -> tuple[ProjectFiles, ProjectText, int]:
    filename = server.get_filename(params.text_document.uri)
    views, _ = load_views(server.synchronize_workspace(), filename)
    files = ProjectFiles(views, {name: buffer.text for name, buffer in server.buffers.items()})
    source = files.load_source(filename)
    return files, source, server.encoding.compute_offset(source, get_point(params.position))


def register_features(server: Server) -> None:
    def handle_definition(params: types.DefinitionParams) -> list[types.Location]:
        files, source, offset = _resolve_position(server, params)
        return [
            types.Location(server.get_uri(item.source.filename), server.compute_range(item.source, *item.name_span))
            for item in files.resolve_name(source, find_token_at(source, offset))
        ]

    for method in (types.TEXT_DOCUMENT_DEFINITION, types.TEXT_DOCUMENT_DECLARATION):
        server.feature(PROJECT_FILE_PREFIX + method)(lambda params: handle_definition(params))

    @server.feature(PROJECT_FILE_PREFIX + types.TEXT_DOCUMENT_HOVER)
    def handle_hover(params: types.HoverParams) -> types.Hover | None:
        files, source, offset = _resolve_position(server, params)
        token = find_token_at(source, offset)
        declarations = files.resolve_name(source, token)[:MAX_DOCUMENTED_OVERLOADS]
        if not declarations:
            return None
        descriptions = [describe_declaration(files, declaration) for declaration in declarations]
        # The declarations of one name share their value.
        descriptions[:-1] = [description._replace(comment="") for description in descriptions[:-1]]
        token_range = server.compute_range(source, int(source.tokens.starts[token]), int(source.tokens.ends[token]))
        return types.Hover(create_markup(server, "hover.content_format", descriptions), token_range)

    @server.feature(PROJECT_FILE_PREFIX + types.TEXT_DOCUMENT_COMPLETION)
    def handle_completion(params: types.CompletionParams) -> types.CompletionList:
        proposals = complete_name(*_resolve_position(server, params))
        items = [
            types.CompletionItem(item.label, kind=get_completion_kind(server, item.category)) for item in proposals
        ]
        return types.CompletionList(False, items)
