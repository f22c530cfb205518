"""The request handler for code actions. Each row of `ACTION_PROVIDERS` contributes the actions of one kind."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from lsprotocol import types

from adalyze.tools.lsp import quick_fixes, refactoring_actions
from adalyze.tools.lsp.diagnostics import DiagnosticsPublisher
from adalyze.tools.lsp.server import Server

APPLY_EDIT_COMMAND = "adalyze.applyEdit"


class ActionProvider(NamedTuple):
    """`find_actions` returns complete actions whose kind is `kind` or starts with it. edits.py builds their edits."""

    kind: types.CodeActionKind
    find_actions: Callable[[Server, DiagnosticsPublisher, types.CodeActionParams], Awaitable[list[types.CodeAction]]]


ACTION_PROVIDERS = [
    ActionProvider(types.CodeActionKind.QuickFix, quick_fixes.find_quick_fixes),
    ActionProvider(types.CodeActionKind.Refactor, refactoring_actions.find_refactorings),
]


def _is_subkind(kind: str, base_kind: str) -> bool:
    return not base_kind or kind == base_kind or kind.startswith(base_kind + ".")


def _adapt_to_client(server: Server, actions: list[types.CodeAction]) -> list[types.CodeAction] | list[types.Command]:
    if server.get_client_capability("text_document.code_action.code_action_literal_support") is None:
        can_apply_edits = server.get_client_capability("workspace.apply_edit")
        return [
            types.Command(action.title, APPLY_EDIT_COMMAND, arguments=[action.edit])
            for action in actions
            if can_apply_edits
        ]
    if not server.get_client_capability("text_document.code_action.is_preferred_support"):
        for action in actions:
            action.is_preferred = None
    return actions


def register_features(server: Server, publisher: DiagnosticsPublisher) -> None:
    options = types.CodeActionOptions(list(dict.fromkeys(provider.kind for provider in ACTION_PROVIDERS)))
    refactoring_actions.register_features(server)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    async def handle_code_action(params: types.CodeActionParams) -> list[types.CodeAction] | list[types.Command]:
        requested_kinds = params.context.only or [types.CodeActionKind.Empty]
        actions = [
            action
            for provider in ACTION_PROVIDERS
            if any(_is_subkind(provider.kind, kind) or _is_subkind(kind, provider.kind) for kind in requested_kinds)
            for action in await provider.find_actions(server, publisher, params)
            if any(_is_subkind(action.kind or "", kind) for kind in requested_kinds)
        ]
        return _adapt_to_client(server, actions)

    @server.command(APPLY_EDIT_COMMAND)
    async def apply_edit(edit: types.WorkspaceEdit) -> Any:
        await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))
