"""Notification handlers for settings, document synchronization and watched files."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from lsprotocol import types
from pygls import uris
from pygls.exceptions import JsonRpcException

from adalyze.analysis.editing.project import PROJECT_FILE_SUFFIXES
from adalyze.analysis.editing.settings import SETTINGS_SECTION, parse_settings
from adalyze.lexer.encoding import BYTE_ORDER_MARK
from adalyze.tools.lsp.diagnostics import DiagnosticsPublisher
from adalyze.tools.lsp.positions import DocumentBuffer, PositionEncoding
from adalyze.tools.lsp.progress import create_progress_token, report_progress
from adalyze.tools.lsp.protocol import is_gpr_file
from adalyze.tools.lsp.server import Server, get_point

_WATCHED_FILES_GLOB = "**/*.{ads,adb,ada,adc,gpr,yaml,toml,json}"


def _apply_settings(server: Server, data: Any) -> None:
    try:
        settings = parse_settings(data)
    except ValueError as error:
        return server.window_show_message(types.ShowMessageParams(types.MessageType.Error, str(error)))
    if settings is not None:
        server.settings = server.defaults.override_with(settings)


def _get_paths(directory_uris: Iterable[str | None]) -> list[str]:
    paths = (uris.to_fs_path(uri) for uri in directory_uris if uri)
    return [os.path.abspath(path) for path in paths if path]


def register_features(server: Server, publisher: DiagnosticsPublisher) -> None:
    def propagate_changes(filename: str | None = None) -> None:
        files_with_bom = (name for name, buffer in server.buffers.items() if buffer.text.startswith(BYTE_ORDER_MARK))
        server.encoding.files_with_bom = set(files_with_bom)
        server.encoding.open_files = set(server.buffers)
        server.record_changes()
        publisher.schedule_checks(filename)

    def record_file_change(uri: str) -> None:
        server.edited_workspace.record_file_change(server.get_filename(uri))
        publisher.record_file_change(server.get_filename(uri))

    async def pull_settings() -> None:
        if server.get_client_capability("workspace.configuration"):
            request_params = types.ConfigurationParams([types.ConfigurationItem(section=SETTINGS_SECTION)])
            with suppress(JsonRpcException):
                for settings in await server.workspace_configuration_async(request_params):
                    _apply_settings(server, settings)
                propagate_changes()

    async def load_projects() -> None:
        """Load the projects before the first request needs them."""
        if server.root_directories:
            with report_progress(server, await create_progress_token(server), "Loading the project"):
                server.synchronize_workspace()

    @server.feature(types.INITIALIZE)
    def handle_initialize(params: types.InitializeParams) -> None:
        server.encoding = PositionEncoding(server.workspace.position_encoding or "utf-16")
        server.root_directories = _get_paths(folder.uri for folder in params.workspace_folders or ()) or _get_paths(
            [server.workspace.root_uri]
        )
        _apply_settings(server, params.initialization_options)

    @server.feature(types.INITIALIZED)
    async def handle_initialized(params: types.InitializedParams) -> None:
        if server.get_client_capability("workspace.did_change_watched_files.dynamic_registration"):
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED_FILES_GLOB)])
            registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))
        if server.settings == server.defaults:
            await pull_settings()
        server.start_task(load_projects())

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def handle_folder_change(params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed_directories = _get_paths(folder.uri for folder in params.event.removed)
        remaining_directories = [path for path in server.root_directories if path not in removed_directories]
        server.root_directories = remaining_directories + _get_paths(folder.uri for folder in params.event.added)
        propagate_changes()
        server.start_task(load_projects())

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def handle_configuration_change(params: types.DidChangeConfigurationParams) -> None:
        _apply_settings(server, params.settings)
        propagate_changes()
        if not params.settings:
            await pull_settings()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def handle_watched_files_change(params: types.DidChangeWatchedFilesParams) -> None:
        for change in params.changes:
            record_file_change(change.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def handle_open(params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        filename = server.get_filename(document.uri)
        if is_gpr_file(filename) or not os.path.basename(filename).lower().endswith(PROJECT_FILE_SUFFIXES):
            server.buffers[filename] = DocumentBuffer(document.uri, document.text, document.version)
            propagate_changes(filename)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def handle_change(params: types.DidChangeTextDocumentParams) -> None:
        filename = server.get_filename(params.text_document.uri)
        if buffer := server.buffers.get(filename):
            for change in params.content_changes:
                if isinstance(change, types.TextDocumentContentChangePartial):
                    buffer.apply_edit(
                        get_point(change.range.start), get_point(change.range.end), change.text, server.encoding
                    )
                else:
                    buffer.set_text(change.text)
            buffer.version = params.text_document.version
            propagate_changes(filename)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def handle_save(params: types.DidSaveTextDocumentParams) -> None:
        record_file_change(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def handle_close(params: types.DidCloseTextDocumentParams) -> None:
        filename = server.get_filename(params.text_document.uri)
        if buffer := server.buffers.pop(filename, None):
            publisher.clear_diagnostics(filename, buffer.uri)
            propagate_changes()
