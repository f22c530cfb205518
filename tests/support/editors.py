"""A test editor for the language server: pytest-lsp's client, with positions specified by source text."""

import asyncio
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from contexts import write_files
from lsprotocol import types
from pygls import uris
from pytest_lsp import ClientServerConfig, client_capabilities

TIMEOUT_SECONDS = 60


class Editor:
    def __init__(self, client, directory, codec):
        self.client, self.directory, self.codec = client, directory, codec
        self.texts, self.versions = {}, {}

    def get_uri(self, name):
        return uris.from_fs_path(str(self.directory / name))

    def get_text(self, name):
        return self.texts[name] if name in self.texts else (self.directory / name).read_bytes().decode()

    def get_document_identifier(self, name):
        return types.TextDocumentIdentifier(self.get_uri(name))

    def open_document(self, name, text=None):
        self.texts[name], self.versions[name] = self.get_text(name) if text is None else text, 0
        item = types.TextDocumentItem(self.get_uri(name), "ada", 0, self.texts[name])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def close_document(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.get_document_identifier(name)))

    def find_position(self, name, marked_text):
        """Return the position of `marked_text` in the file `name`: that of its `^` if any, otherwise its start."""
        before, _, after = marked_text.rpartition("^")
        text = self.get_text(name)
        *previous_lines, line = re.split("\r\n|\r|\n", text[: text.index(before + after) + len(before)])
        return types.Position(len(previous_lines), len(line.encode(self.codec)) // len("a".encode(self.codec)))

    def replace_text(self, name, old_text, new_text):
        edit_range = types.Range(self.find_position(name, old_text), self.find_position(name, old_text + "^"))
        self.texts[name] = self.texts[name].replace(old_text, new_text, 1)
        self.versions[name] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[name], self.get_uri(name))
        change = types.TextDocumentContentChangePartial(edit_range, new_text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def send_request(self, method, params):
        return await asyncio.wait_for(self.client.protocol.send_request_async(method, params), TIMEOUT_SECONDS)

    async def request_feature(self, feature, name, marked_text=None, **extra_params):
        method = f"textDocument/{feature}"
        position_params = {} if marked_text is None else {"position": self.find_position(name, marked_text)}
        return await self.send_request(
            method,
            types.METHOD_TO_TYPES[method][2](
                text_document=self.get_document_identifier(name), **position_params, **extra_params
            ),
        )

    def get_relative_path(self, uri):
        return uris.to_fs_path(uri).removeprefix(str(self.directory))[1:].replace("\\", "/")

    async def request_locations(self, feature, name, marked_text, **extra_params):
        """Request `feature`, and return each resulting location as "FILE:LINE"."""
        locations = await self.request_feature(feature, name, marked_text, **extra_params)
        return [f"{self.get_relative_path(location.uri)}:{location.range.start.line + 1}" for location in locations]

    async def wait_for_diagnostics(self, name, predicate):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while (diagnostics := self.client.diagnostics.get(self.get_uri(name))) is None or not predicate(
                diagnostics
            ):
                await asyncio.sleep(0.02)
        return diagnostics

    async def wait_for_locations(self, expected, *request_arguments):
        """Repeat the request until it returns `expected`. The server polls the file system only periodically."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while await self.request_locations(*request_arguments) != expected:
                await asyncio.sleep(0.02)


@asynccontextmanager
async def start_editor(
    directory, files, encoding="utf-16", options=None, capabilities=None, arguments=(), folders=()
) -> AsyncIterator[Editor]:
    write_files(directory, files)
    client = await ClientServerConfig([sys.executable, "-P", "-m", "adalyze", "lsp", *arguments]).start()
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    capabilities = capabilities or client_capabilities("visual-studio-code")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    root = uris.from_fs_path(str(directory))
    workspace_folders = [types.WorkspaceFolder(uris.from_fs_path(str(directory / name)), name) for name in folders]
    try:
        await client.initialize_session(
            types.InitializeParams(
                capabilities, root_uri=root, initialization_options=options, workspace_folders=workspace_folders
            )
        )
        yield Editor(client, directory, encoding if encoding == "utf-8" else f"{encoding}-le")
    finally:
        await asyncio.wait_for(client.shutdown_session(), TIMEOUT_SECONDS)
        await client.stop()
    assert client._server.returncode == 0
