"""The code actions that apply the suggestions and fixes of findings."""

import asyncio

from lsprotocol import types

from adalyze.tools.lsp.checker import LocatedFix
from adalyze.tools.lsp.diagnostics import DiagnosticsPublisher
from adalyze.tools.lsp.edits import create_workspace_edit
from adalyze.tools.lsp.server import Server, create_range, get_point


def _convert_fix(server: Server, fix: LocatedFix) -> types.WorkspaceEdit:
    edits: dict[str, list[types.TextEdit]] = {}
    for filename, span, text in fix.edits:
        edits.setdefault(filename, []).append(types.TextEdit(create_range(*span), text))
    return create_workspace_edit(server, edits)


async def find_quick_fixes(
    server: Server, publisher: DiagnosticsPublisher, params: types.CodeActionParams
) -> list[types.CodeAction]:
    context = params.context
    if context.trigger_kind == types.CodeActionTriggerKind.Automatic and not context.diagnostics and not context.only:
        # An editor asks after each keystroke, and asks again when it receives a diagnostic at the cursor.
        return []
    span = get_point(params.range.start), get_point(params.range.end)
    # Cancelling the request must not leave the worker's response partially read.
    findings = await asyncio.shield(publisher.find_fixes(server.get_filename(params.text_document.uri), span))
    return [
        types.CodeAction(
            title=fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[publisher.create_diagnostic(located)],
            is_preferred=len(located.fixes) == 1 and not fix.is_unsafe,
            edit=_convert_fix(server, fix),
        )
        for located in findings
        for fix in located.fixes
    ]
