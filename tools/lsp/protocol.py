"""The JSON-RPC layer: the lifecycle rules of LSP 3.17, and responses to the malformed messages that pygls ignores."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol, lsp_method

#: The handlers for project files are registered under this prefix, followed by the method.
PROJECT_FILE_PREFIX = "gpr:"


def is_gpr_file(path_or_uri: str) -> bool:
    return path_or_uri.lower().endswith(".gpr")


class _MalformedMessage(NamedTuple):
    #: None if the message has no usable ID.
    id: int | str | None
    code: int
    reason: str


class QueuedProtocol(LanguageServerProtocol):
    """The reader thread passes each message to `enqueue_message`, and the event loop to `dispatch_message`."""

    enqueue_message: Callable[[object], None]
    _is_initialized = False
    _has_exited = False

    def handle_message(self, message: Any) -> None:
        if getattr(message, "jsonrpc", None) != self.VERSION and not isinstance(message, _MalformedMessage):
            request_id = message.get("id") if isinstance(message, dict) else getattr(message, "id", None)
            message = _MalformedMessage(request_id, types.ErrorCodes.InvalidRequest, "not a JSON-RPC 2.0 message")
        self.enqueue_message(message)

    def handle_read_error(self, error: Exception, error_type: object) -> None:
        if isinstance(error, json.JSONDecodeError | UnicodeDecodeError | RecursionError):
            self.enqueue_message(_MalformedMessage(None, types.ErrorCodes.ParseError, f"invalid JSON: {error}"))

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Deserialize `data`. Wrap a request with invalid parameters, to which pygls would send no response."""
        if "jsonrpc" in data and "method" in data:
            data.setdefault("params", None)  # JSON-RPC allows the omission, but pygls's generic message does not.
        try:
            return super().structure_message(data)  # type: ignore[no-untyped-call, unused-ignore]
        except JsonRpcException:
            if "id" not in data or "method" not in data:
                raise
            return _MalformedMessage(data["id"], types.ErrorCodes.InvalidParams, f"invalid params of {data['method']}")

    def dispatch_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if isinstance(message, _MalformedMessage):
            self._send_error(*message)
        elif refusal := self._find_lifecycle_error(method):
            if hasattr(message, "id"):  # A notification is dropped.
                self._send_error(message.id, *refusal)
        else:
            self._is_initialized |= method == types.INITIALIZE
            self._has_exited |= method == types.EXIT
            super().handle_message(message)

    def _find_lifecycle_error(self, method: str | None) -> tuple[int, str] | None:
        if method in (None, types.EXIT):
            return None
        if self._shutdown:
            return types.ErrorCodes.InvalidRequest, f"{method} follows shutdown"
        if method == types.INITIALIZE:
            return (types.ErrorCodes.InvalidRequest, "initialize was already sent") if self._is_initialized else None
        return (
            None if self._is_initialized else (types.ErrorCodes.ServerNotInitialized, f"{method} precedes initialize")
        )

    def _send_data(self, data: Any) -> None:
        """Discard `data` after exit. pygls would report the failed write by writing again, without end."""
        if not self._has_exited:
            super()._send_data(data)

    def _send_error(self, request_id: int | str | None, code: int, reason: str) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request_id, "error": {"code": code, "message": reason}})

    def _handle_request(self, msg_id: int | str, method_name: str, params: Any) -> None:
        """Route a request about a project file to its own handler. Without one, the result is null."""
        document = getattr(params, "text_document", None)
        if document is not None and is_gpr_file(document.uri) and method_name in self.fm.features:
            method_name = PROJECT_FILE_PREFIX + method_name
            if method_name not in self.fm.features:
                self._send_data({"jsonrpc": self.VERSION, "id": msg_id, "result": None})
                return
        super()._handle_request(msg_id, method_name, params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Any:
        """Call the handler without updating pygls's document store: see DocumentBuffer."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None
