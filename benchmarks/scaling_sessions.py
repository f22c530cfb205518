"""The language server sessions that scaling.py measures.

The editor, the server and its checker are threads of the calling process, whose CPU time and memory cover all three.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from editing import VIEW_REQUESTS, Editor

from adalyze.analysis.editing.settings import Settings
from adalyze.tools.lsp.checker import CheckerProcess, _Checker
from adalyze.tools.lsp.startup import run_server

CAPABILITIES = {
    "textDocument": {
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        },
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}


class PipedEditor(Editor):
    """An editor that talks to a server of this process. `arguments` are those of a `GeneratedInput`."""

    def __init__(self, input_stream, output_stream, arguments):
        self.server = SimpleNamespace(stdin=input_stream, stdout=output_stream)
        self.request_count = 0
        self.arguments = arguments
        filename, line, column = arguments["CALL"].split(":")
        self.document = {"uri": Path(filename).resolve().as_uri()}
        self.call_position = {"line": int(line) - 1, "character": int(column) - 1}

    def request_feature(self, feature, **params):
        return self.send_request(f"textDocument/{feature}", {"textDocument": self.document, **params})


def edit_document(editor):
    """Open the largest file, type in it, and request completions and code actions, which need its findings."""
    position = editor.call_position
    empty_range = {"start": position, "end": position}
    text = Path(editor.arguments["FILE"]).read_text()
    editor.send_message(
        "textDocument/didOpen", {"textDocument": {**editor.document, "languageId": "ada", "version": 0, "text": text}}
    )
    assert editor.request_feature("definition", position=position)
    # This checks the first version at every size. Otherwise that would depend on the server's timers.
    editor.request_feature("codeAction", range=empty_range, context={"diagnostics": []})
    editor.send_message(
        "textDocument/didChange",
        {"textDocument": {**editor.document, "version": 1}, "contentChanges": [{"range": empty_range, "text": " "}]},
    )
    assert editor.request_feature("completion", position=position)["items"]
    editor.request_feature("completion", position=position | {"character": position["character"] - len("Targets.")})
    editor.request_feature("codeAction", range=empty_range, context={"diagnostics": []})


def request_views(editor):
    for feature in VIEW_REQUESTS:
        assert editor.request_feature(feature)
    assert editor.send_request("workspace/symbol", {"query": "Counter"})


def navigate_from_call(editor):
    position = editor.call_position
    for feature in ("definition", "hover", "documentHighlight"):
        assert editor.request_feature(feature, position=position)
    assert editor.request_feature("references", position=position, context={"includeDeclaration": True})
    assert editor.request_feature("signatureHelp", position=position | {"character": position["character"] + 6})
    (item,) = editor.request_feature("prepareCallHierarchy", position=position)
    assert editor.send_request("callHierarchy/incomingCalls", {"item": item})
    assert editor.request_feature("rename", position=position, newName="Fresh_Name")


SESSIONS = {"lsp-edit": edit_document, "lsp-views": request_views, "lsp-navigate": navigate_from_call}


def run_editor(editor, session):
    with editor.server.stdin:
        editor.send_request(
            "initialize", {"processId": None, "rootUri": Path.cwd().as_uri(), "capabilities": CAPABILITIES}
        )
        editor.send_message("initialized", {})
        session(editor)
        editor.send_request("shutdown", None)


def run_session(session, arguments):
    """Serve the requests of `session`, a function of an editor."""
    server_input, editor_output = os.pipe()
    editor_input, server_output = os.pipe()
    with (
        ThreadPoolExecutor(1) as pool,
        open(editor_input, "rb") as responses,
        open(server_input) as stdin,
        open(server_output, "w") as stdout,
        mock.patch.multiple(sys, stdin=stdin, stdout=stdout),
        mock.patch.object(CheckerProcess, "run_check", _Checker().handle_request),
    ):
        result = pool.submit(run_editor, PipedEditor(open(editor_output, "wb"), responses, arguments), session)
        run_server(Settings())
        result.result()
