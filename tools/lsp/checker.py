"""Runs the checks in a worker process, so that they never delay a response to the editor.

The worker has its own copy of the project, and exits when its standard input is closed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from adalyze.analysis.editing.settings import Settings
from adalyze.analysis.editing.workspace import EditedWorkspace
from adalyze.syntax.wrapping import get_tree
from adalyze.tools.lsp.positions import Point, PositionEncoding
lazy from adalyze.analysis.context import AnalysisContext
lazy from adalyze.analysis.editing.project_files.loading import collect_errors
lazy from adalyze.analysis.editing.project_files.outline import ProjectText
lazy from adalyze.checks.findings import Finding, Severity
lazy from adalyze.checks.fix_verification import collect_verified_findings
lazy from adalyze.checks.runner import check
lazy from adalyze.lexer.positions import Sloc, SlocRange

Span = tuple[Point, Point]


class CheckRequest(NamedTuple):
    """A request to check `filename`. It carries the complete state, so a restarted worker can handle it."""

    directories: list[str]
    settings: Settings
    buffers: dict[str, str]
    changed_files: list[str]
    encoding: PositionEncoding
    filename: str
    #: The text of `filename` if it is a GPR file, which `buffers` omits.
    project_text: str | None = None
    #: If set, only the findings that touch this span are returned, with their fixes.
    fix_span: Span | None = None


class LocatedFix(NamedTuple):
    title: str
    #: The file name, the replaced span and the new text of each edit.
    edits: list[tuple[str, Span, str]]
    is_unsafe: bool = False


class LocatedFinding(NamedTuple):
    """A finding, with its ranges converted to the editor's position encoding."""

    finding: Finding
    span: Span
    note_spans: list[Span]
    fixes: Sequence[LocatedFix] = ()


class CheckResponse(NamedTuple):
    findings: list[LocatedFinding]
    project_errors: list[str]
    #: The number of times that the worker has loaded a project.
    load_count: int


class CheckerProcess:
    """The server's handle to the worker process. `run_check` blocks and is not thread-safe."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run_check(self, request: CheckRequest) -> CheckResponse | None:
        """Send `request` and return the response; None if the worker has exited. The next request restarts it."""
        # -P keeps the current directory, which is the project's, out of sys.path.
        command = [sys.executable, "-P", "-c", f"from {__name__} import run_worker; run_worker()"]
        process = self._process = self._process or subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert process.stdin and process.stdout
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            response: CheckResponse = pickle.load(process.stdout)
        except OSError, EOFError, pickle.UnpicklingError:
            self.stop_process()
            return None
        return response

    def stop_process(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.wait()


def run_worker() -> None:
    if sys.platform != "win32":
        os.nice(10)
    checker = _Checker()
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            pickle.dump(checker.handle_request(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()


class _Checker:
    def __init__(self) -> None:
        self._workspace = EditedWorkspace()
        # The findings of the workspace's current revision, by file name and project text.
        self._cached_findings: dict[tuple[str, str | None], list[LocatedFinding]] = {}

    def handle_request(self, request: CheckRequest) -> CheckResponse:
        workspace, revision = self._workspace, self._workspace.revision
        workspace.set_state(request.directories, request.settings, request.buffers)
        for filename in request.changed_files:
            workspace.record_file_change(filename)
        workspace.apply_pending_changes()
        if workspace.revision != revision:
            self._cached_findings.clear()
        findings = self._get_findings(request)
        if (span := request.fix_span) is not None:
            # Fixes are verified, which is slow, so they are computed only if a finding is selected.
            findings = select_findings(findings, span)
            if findings and request.project_text is None:
                findings = _check_source(workspace.get_contexts(request.filename)[0], request, span)
        return CheckResponse(findings, workspace.errors, workspace.load_count)

    def _get_findings(self, request: CheckRequest) -> list[LocatedFinding]:
        key = request.filename, request.project_text
        if key not in self._cached_findings:
            self._cached_findings[key] = (
                _check_source(self._workspace.get_contexts(request.filename)[0], request, None)
                if request.project_text is None
                else _check_project_file(self._workspace, request, request.project_text)
            )
        return self._cached_findings[key]


def select_findings(findings: list[LocatedFinding], span: Span) -> list[LocatedFinding]:
    return [located for located in findings if _is_overlapping(located.span, span)]


def _is_overlapping(first: Span, second: Span) -> bool:
    return first[0] <= second[1] and second[0] <= first[1]


def _check_source(context: AnalysisContext, request: CheckRequest, fix_span: Span | None) -> list[LocatedFinding]:
    """Return the findings of the file; with `fix_span`, only those that touch it, with their verified fixes."""

    def convert_range(filename: str, sloc_range: SlocRange) -> Span:
        tree = get_tree(context.get_from_file(filename))
        start, end = (tree.tokens.get_offset(sloc.line, sloc.column) for sloc in (sloc_range.start, sloc_range.end))
        return request.encoding.compute_point(tree, start), request.encoding.compute_point(tree, end)

    def locate_fixes(finding: Finding) -> list[LocatedFix]:
        filename = finding.filename
        fixes = [
            LocatedFix(item.title, [(filename, convert_range(filename, item.sloc_range), item.replacement)])
            for item in finding.suggestions
        ]
        if (fix := finding.fix) is not None:
            edits = [(edit.filename, convert_range(edit.filename, edit.sloc_range), edit.text) for edit in fix.edits]
            if all(edits != suggested.edits for suggested in fixes):
                fixes.insert(0, LocatedFix(fix.title + " (unsafe)" * fix.is_unsafe, edits, fix.is_unsafe))
        return fixes

    unit = context.get_from_file(request.filename)
    if fix_span is None:
        findings = check(unit)
    else:
        findings = collect_verified_findings(
            unit, lambda finding: _is_overlapping(convert_range(finding.filename, finding.sloc_range), fix_span)
        )
    return [
        LocatedFinding(
            finding,
            convert_range(finding.filename, finding.sloc_range),
            [convert_range(note.filename, note.sloc_range) for note in finding.notes],
            () if fix_span is None else locate_fixes(finding),
        )
        for finding in findings
    ]


def _check_project_file(workspace: EditedWorkspace, request: CheckRequest, text: str) -> list[LocatedFinding]:
    source = ProjectText(request.filename, text.removeprefix("\ufeff"))
    findings = []
    for line, column, message in collect_errors(workspace, request.filename, text):
        start = source.tokens.get_offset(line, column)
        token = source.tokens.count_tokens_before(start + 1) - 1
        end = max(start, int(source.tokens.ends[token])) if token >= 0 else start
        sloc_range = SlocRange(Sloc(line, column), Sloc(*source.tokens.get_line_column(end)))
        span = request.encoding.compute_point(source, start), request.encoding.compute_point(source, end)
        findings.append(
            LocatedFinding(Finding(request.filename, sloc_range, Severity.error, "project", message), span, [])
        )
    return findings
