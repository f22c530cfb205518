"""Diagnostics for the open documents."""

import asyncio
import os
from contextlib import suppress

from lsprotocol import types

from adalyze.tools.lsp.checker import CheckerProcess, CheckRequest, CheckResponse, LocatedFinding, Span, select_findings
from adalyze.tools.lsp.progress import create_progress_token, report_progress
from adalyze.tools.lsp.protocol import is_gpr_file
from adalyze.tools.lsp.server import Server, create_range

# The delay between the last edit and a check, and the interval between polls for changes on disk.
_DEBOUNCE_SECONDS = 0.15
_POLL_INTERVAL_SECONDS = 2.0
_PROGRESS_DELAY_SECONDS = 1.0


class DiagnosticsPublisher:
    def __init__(self, server: Server) -> None:
        self.checker = CheckerProcess()
        self._server = server
        self._change_event = asyncio.Event()
        self._lock = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._load_count = 0
        self._last_edited_file: str | None = None
        self._changed_files: list[str] = []
        self._published: dict[str, tuple[int, list[LocatedFinding]]] = {}
        # The document version on which a check failed, by file name. That version is not retried.
        self._failed_versions: dict[str, int] = {}

    def schedule_checks(self, filename: str | None = None) -> None:
        """Schedule a check of the open documents, starting with `filename`."""
        self._last_edited_file = filename or self._last_edited_file
        self._change_event.set()
        if self._task is None or self._task.done():
            self._task = asyncio.ensure_future(self._run_check_loop())

    def record_file_change(self, filename: str) -> None:
        self._changed_files.append(filename)
        self.schedule_checks()

    def clear_diagnostics(self, filename: str, uri: str) -> None:
        self._published.pop(filename, None)
        self._failed_versions.pop(filename, None)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    async def _run_check_loop(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._change_event.wait(), _POLL_INTERVAL_SECONDS)
            while self._change_event.is_set():
                self._change_event.clear()
                await asyncio.sleep(_DEBOUNCE_SECONDS)
            for filename in sorted(self._server.buffers, key=lambda name: name != self._last_edited_file):
                if not self._change_event.is_set():
                    await self._publish_diagnostics(filename)

    async def _run_check(self, filename: str, fix_span: Span | None = None) -> list[LocatedFinding] | None:
        """Return the findings of `filename`; None if the check failed or a document was edited during it."""
        server = self._server
        async with self._lock:
            buffer = server.buffers.get(filename)
            if buffer is None or self._failed_versions.get(filename) == buffer.version:
                return None
            version, changed_files, self._changed_files = buffer.version, self._changed_files, []
            request = CheckRequest(
                server.get_directories(),
                server.settings,
                server.get_source_texts(),
                changed_files,
                server.encoding,
                filename,
                buffer.text if is_gpr_file(filename) else None,
                fix_span,
            )
            response = await self._wait_for_worker(request)
        if response is None:
            self._failed_versions[filename] = version
            server.window_log_message(types.LogMessageParams(types.MessageType.Error, f"Could not check {filename}"))
            return None
        is_current = server.buffers.get(filename) is buffer and buffer.version == version
        if not is_current or request.buffers != server.get_source_texts():
            return None
        if (request.directories, request.settings) == (server.get_directories(), server.settings):
            server.show_project_errors(response.project_errors)
        self._refresh_semantic_tokens(response.load_count)
        return response.findings

    async def _wait_for_worker(self, request: CheckRequest) -> CheckResponse | None:
        """Send `request` to the worker, and show progress if the response is slow."""
        response = asyncio.ensure_future(asyncio.to_thread(self.checker.run_check, request))

        async def show_progress() -> None:
            token = await create_progress_token(self._server)
            with report_progress(self._server, token, f"Checking {os.path.basename(request.filename)}"):
                await asyncio.wait([response])

        if not (await asyncio.wait([response], timeout=_PROGRESS_DELAY_SECONDS))[0]:
            # In its own task, so that a client's delay in creating the token does not delay the diagnostics.
            self._server.start_task(show_progress())
        return await response

    def _refresh_semantic_tokens(self, load_count: int) -> None:
        """Have the editor request its semantic tokens again after a project has been reloaded."""
        is_reload = 0 < self._load_count != load_count
        self._load_count = load_count
        if is_reload and self._server.get_client_capability("workspace.semantic_tokens.refresh_support"):
            self._server.workspace_semantic_tokens_refresh(None)

    async def find_fixes(self, filename: str, span: Span) -> list[LocatedFinding]:
        """Return the findings of `filename` that touch `span`, with their fixes."""
        buffer, (version, findings) = self._server.buffers.get(filename), self._published.get(filename, (None, []))
        if buffer and buffer.version == version and not select_findings(findings, span):
            return []
        return await self._run_check(filename, span) or []

    async def _publish_diagnostics(self, filename: str) -> None:
        """Check `filename`, and publish its findings if they have changed."""
        findings = await self._run_check(filename)
        if findings is None:
            return
        server, buffer = self._server, self._server.buffers[filename]
        if self._published.get(filename) != (buffer.version, findings):
            self._published[filename] = buffer.version, findings
            diagnostics = [self.create_diagnostic(located) for located in findings]
            server.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
            )

    def create_diagnostic(self, located: LocatedFinding) -> types.Diagnostic:
        finding = located.finding
        related_information = [
            types.DiagnosticRelatedInformation(
                types.Location(self._server.get_uri(note.filename), create_range(*span)), note.message
            )
            for note, span in zip(finding.notes, located.note_spans, strict=True)
            if os.path.isabs(note.filename)
        ]
        capabilities = self._server.get_client_capability("text_document.publish_diagnostics")
        is_unnecessary = capabilities and capabilities.tag_support and finding.rule.startswith("unused")
        return types.Diagnostic(
            range=create_range(*located.span),
            message=finding.message,
            severity=types.DiagnosticSeverity[finding.severity.title()],
            code=finding.rule,
            source="adalyze",
            tags=[types.DiagnosticTag.Unnecessary] if is_unnecessary else None,
            related_information=(related_information or None)
            if capabilities and capabilities.related_information
            else None,
        )
