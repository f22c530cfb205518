"""Converts the library's changes to workspace edits. The editor applies them; the server writes no files."""

from collections.abc import Mapping, Sequence

from lsprotocol import types

from adalyze.tools.lsp.server import Server, create_request_error, get_point
lazy from adalyze.rewriting.change import Change


def convert_changes(server: Server, changes: Sequence[Change]) -> types.WorkspaceEdit:
    """Return the union of `changes`, which may repeat each other's edits but must not conflict."""
    edits: dict[str, dict[tuple[int, int, str], types.TextEdit]] = {}
    for change in changes:
        for file in change.file_changes:
            for start, end, text in file.edits:
                edit = types.TextEdit(server.compute_range(file.old_tree, start, end), text)
                edits.setdefault(file.filename, {})[start, end, text] = edit
    file_renames = {old: new for change in changes for old, new in change.file_renames.items()}
    sorted_edits = {
        filename: sorted(file_edits.values(), key=lambda edit: get_point(edit.range.start))
        for filename, file_edits in edits.items()
    }
    return create_workspace_edit(server, sorted_edits, file_renames)


def create_workspace_edit(
    server: Server, edits: Mapping[str, list[types.TextEdit]], file_renames: Mapping[str, str] = frozendict()
) -> types.WorkspaceEdit:
    """Return `edits`, by file name, and `file_renames` in a form that the client supports."""
    capabilities = server.get_client_capability("workspace.workspace_edit") or types.WorkspaceEditClientCapabilities()
    if file_renames and types.ResourceOperationKind.Rename not in (capabilities.resource_operations or ()):
        raise create_request_error("the editor does not support the required file renames: use the command line")
    if not (capabilities.document_changes or file_renames):
        return types.WorkspaceEdit({server.get_uri(filename): changes for filename, changes in edits.items()})

    def create_document_identifier(filename: str) -> types.OptionalVersionedTextDocumentIdentifier:
        buffer = server.find_buffer(filename)
        return types.OptionalVersionedTextDocumentIdentifier(
            server.get_uri(filename), buffer.version if buffer else None
        )

    return types.WorkspaceEdit(
        document_changes=[
            *(types.TextDocumentEdit(create_document_identifier(name), changes) for name, changes in edits.items()),
            *(types.RenameFile(server.get_uri(old), server.get_uri(new)) for old, new in file_renames.items()),
        ]
    )
