"""The server's state and message dispatch.

One thread reads messages, and the event loop handles them in order. A cancellation is therefore received while its
request is running, and a long request can yield to pending messages.
"""

import asyncio
import logging
import os
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import redirect_stdout, suppress
from typing import Any

from lsprotocol import types
from pygls import io_, uris
from pygls.exceptions import JsonRpcContentModified, JsonRpcException, JsonRpcRequestCancelled
from pygls.lsp.server import LanguageServer

import adalyze
from adalyze.analysis.editing.navigation import find_name_at
from adalyze.analysis.editing.settings import Settings
from adalyze.analysis.editing.workspace import EditedWorkspace
from adalyze.analysis.unit import AnalysisUnit
from adalyze.lexer.errors import PropertyError
from adalyze.providers.files import is_same_file
from adalyze.providers.messages import limit_project_errors
from adalyze.syntax.node import Node
from adalyze.syntax.wrapping import get_tree
from adalyze.tools.lsp.positions import DocumentBuffer, Point, PositionEncoding, SourceText
from adalyze.tools.lsp.protocol import QueuedProtocol, is_gpr_file

Handler = Callable[[Any], Any]

# How long a request runs before it yields to the event loop.
_TIME_SLICE_SECONDS = 0.004


def create_request_error(message: str) -> JsonRpcException:
    """Create the RequestFailed error for a valid request that cannot be fulfilled. Editors show `message`."""
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)


def create_range(start: Point, end: Point) -> types.Range:
    return types.Range(types.Position(*start), types.Position(*end))


def get_point(position: types.Position) -> Point:
    return position.line, position.character


class Server(LanguageServer):
    protocol: QueuedProtocol

    def __init__(self, defaults: Settings) -> None:
        super().__init__("adalyze", adalyze.version, protocol_cls=QueuedProtocol)
        self.protocol.enqueue_message = self.enqueue_message
        #: `defaults` comes from the command line. The editor's settings override it.
        self.defaults = self.settings = defaults
        self.encoding = PositionEncoding()
        #: The open sources and GPR files, by path.
        self.buffers: dict[str, DocumentBuffer] = {}
        #: The paths of the editor's workspace folders.
        self.root_directories: list[str] = []
        self.edited_workspace = EditedWorkspace(self.raise_if_cancelled)
        self._background_tasks: set[asyncio.Task[None]] = set()
        self._reported_errors: list[str] = []
        self._message_queue: asyncio.Queue[Any] = asyncio.Queue()
        # One item per message read but not yet handled. A list is a counter that two threads can update atomically.
        self._pending_messages: list[None] = []
        self._cancelled_ids: dict[int | str, None] = {}

    def start_task(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Run `coroutine` independently of any message. It is cancelled at exit."""
        task = asyncio.ensure_future(coroutine)
        self._background_tasks.add(task)
        task.add_done_callback(self._background_tasks.discard)

    def register_query(self, method: str, options: Any = None) -> Callable[[Handler], Handler]:
        """Like `feature`, but a PropertyError, as from an illegal cycle, is logged and gives a null result."""

        def register_handler(handler: Handler) -> Handler:
            def handle_request(params: Any) -> Any:
                try:
                    return handler(params)
                except PropertyError as error:
                    return self.window_log_message(types.LogMessageParams(types.MessageType.Info, str(error)))

            self.feature(method, options)(handle_request)
            return handler

        return register_handler

    def serve_stdio(self, on_exit: Callable[[], None]) -> None:
        """Serve over standard input and output until the editor sends `exit` or disconnects; then call `on_exit`."""
        self.protocol.set_writer(io_.StdoutWriter(sys.stdout.buffer))
        with redirect_stdout(sys.stderr), suppress(BrokenPipeError):
            asyncio.run(self._run_event_loop(on_exit))

    async def _run_event_loop(self, on_exit: Callable[[], None]) -> None:
        try:
            await self._handle_messages()
        finally:
            on_exit()  # Must run before the event loop joins its threads.

    async def _handle_messages(self) -> None:
        self._loop = asyncio.get_running_loop()
        threading.Thread(target=self._read_messages, daemon=True).start()
        while (message := await self._message_queue.get()) is not None:
            self.protocol.dispatch_message(message)
            # An asynchronous handler starts here, before a later message can change the document.
            await asyncio.sleep(0)
            self._pending_messages.pop()

    def _read_messages(self) -> None:
        # Not sys.stdin, whose lock this thread would still hold at interpreter exit.
        stream = open(sys.stdin.fileno(), "rb", closefd=False)
        try:
            io_.run(
                threading.Event(), stream, self.protocol, logging.getLogger("pygls"), self.protocol.handle_read_error
            )
        finally:
            self.enqueue_message(None)

    def enqueue_message(self, message: Any) -> None:
        if getattr(message, "method", None) == types.CANCEL_REQUEST:
            self._cancelled_ids[message.params.id] = None
            if len(self._cancelled_ids) > 1000:
                del self._cancelled_ids[next(iter(self._cancelled_ids))]
        self._pending_messages.append(None)
        with suppress(RuntimeError):  # The event loop is closed.
            self._loop.call_soon_threadsafe(self._message_queue.put_nowait, message)

    def raise_if_cancelled(self) -> None:
        if self.protocol.msg_id in self._cancelled_ids:
            raise JsonRpcRequestCancelled()

    async def iter_cooperatively[Item](self, items: Iterable[Item]) -> AsyncIterator[Item]:
        """Yield `items`, and let the event loop handle pending messages after each time slice.

        Abort the request if it has been cancelled or if the project has changed.
        """
        revision = self.edited_workspace.revision
        deadline = time.monotonic() + _TIME_SLICE_SECONDS
        for item in items:
            yield item
            if time.monotonic() > deadline:
                await asyncio.sleep(0)
                while self._pending_messages:
                    await asyncio.sleep(0)
                self.raise_if_cancelled()
                if self.edited_workspace.revision != revision or self.edited_workspace.has_pending_changes:
                    raise JsonRpcContentModified()
                deadline = time.monotonic() + _TIME_SLICE_SECONDS

    def get_directories(self) -> list[str]:
        """Return the workspace directories or, if the editor has none, the directories of the open files."""
        return self.root_directories or list(dict.fromkeys(map(os.path.dirname, self.buffers))) or [os.getcwd()]

    def get_client_capability(self, capability: str) -> Any:
        """Return the client capability with the dotted path `capability`; None if the client does not declare it."""
        value: Any = self.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value

    def get_source_texts(self) -> dict[str, str]:
        return {filename: buffer.text for filename, buffer in self.buffers.items() if not is_gpr_file(filename)}

    def record_changes(self) -> None:
        self.edited_workspace.set_state(self.get_directories(), self.settings, self.get_source_texts())

    def synchronize_workspace(self) -> EditedWorkspace:
        """Apply pending changes and return the workspace. Every request calls this first."""
        self.raise_if_cancelled()
        self.record_changes()
        self.edited_workspace.apply_pending_changes()
        self.show_project_errors(self.edited_workspace.errors)
        return self.edited_workspace

    def show_project_errors(self, errors: list[str]) -> None:
        if errors and errors != self._reported_errors:
            self.window_show_message(
                types.ShowMessageParams(types.MessageType.Warning, "\n".join(limit_project_errors(errors)))
            )
        self._reported_errors = errors

    def get_filename(self, uri: str) -> str:
        """Return the path of `uri`. A non-file URI gets a virtual path in the root directory; no file is created."""
        path = uris.to_fs_path(uri)
        if path is None:
            directory = self.root_directories[0] if self.root_directories else os.curdir
            path = os.path.join(directory, uri.replace("/", "_").replace(":", "_"))
        return os.path.abspath(path)

    def get_uri(self, filename: str) -> str:
        """Return the URI of `filename`, preferring the editor's URI if the file is open under any path."""
        return buffer.uri if (buffer := self.find_buffer(filename)) else uris.from_fs_path(filename) or filename

    def find_buffer(self, filename: str) -> DocumentBuffer | None:
        if filename in self.buffers:
            return self.buffers[filename]
        name = os.path.basename(filename).lower()
        candidates = (path for path in self.buffers if os.path.basename(path).lower() == name)
        return next((self.buffers[path] for path in candidates if is_same_file(path, filename)), None)

    def load_unit(self, document: types.TextDocumentIdentifier) -> AnalysisUnit:
        return self.synchronize_workspace().load_unit(self.get_filename(document.uri))

    def resolve_position(self, params: Any) -> tuple[AnalysisUnit, int]:
        """Return the unit and the offset for the document and the position in `params`."""
        unit = self.load_unit(params.text_document)
        return unit, self.encoding.compute_offset(get_tree(unit), get_point(params.position))

    def find_name(self, params: Any) -> Node:
        return find_name_at(*self.resolve_position(params))

    def find_names_in_all_contexts(self, filename: str, offset: int) -> list[Node]:
        """Return the name at `offset` of `filename`, for each project or project set that contains the file."""
        contexts = self.edited_workspace.get_contexts(filename)
        return [find_name_at(context.get_from_file(filename), offset) for context in contexts]

    def compute_range(self, source: SourceText, start: int, end: int) -> types.Range:
        return create_range(self.encoding.compute_point(source, start), self.encoding.compute_point(source, end))

    def compute_node_range(self, node: Node) -> types.Range:
        return self.compute_range(node.tree, *node.span)

    def create_locations(self, nodes: Iterable[Node]) -> list[types.Location]:
        """Return the unique locations of `nodes`, except those in package Standard, which has no file."""
        unique_nodes = {(node.tree.filename, node.span): node for node in nodes if os.path.isabs(node.tree.filename)}
        return [
            types.Location(self.get_uri(node.tree.filename), self.compute_node_range(node))
            for node in unique_nodes.values()
        ]
