"""Tests of the refactorings' code actions, through the server."""

import ast
import asyncio

import pytest
from editors import start_editor
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import client_capabilities

FILES = {
    "p.gpr": "project P is end P;",
    "q.ads": "package Q is\n   procedure Put;\nend Q;\n",
    "main.adb": """procedure Main is
   Step : constant := 2;
   X : Integer := 1;
   procedure Add (First : Integer; Unused : Boolean) is
   begin
      X := X + First;
      return;
   end Add;
begin
   Add (Step, True);
end Main;
""",
}


async def list_actions(editor, filename, start, end):
    text_range = types.Range(types.Position(*start), types.Position(*end))
    context = types.CodeActionContext([], only=[types.CodeActionKind.Refactor])
    actions = await editor.request_feature("codeAction", filename, range=text_range, context=context)
    return {action.title: action for action in actions}


async def resolve_edits(editor, action):
    assert action.edit is None
    return (await editor.send_request(types.CODE_ACTION_RESOLVE, action)).edit.document_changes


def test_each_action_is_listed_and_resolved(tmp_path):
    async def run_scenario():
        async with start_editor(tmp_path, FILES) as editor:
            editor.open_document("main.adb")
            for title, start, end, expected_text in [
                ("Extract subprogram", (5, 0), (6, 0), "procedure Extracted (First : Integer) is"),
                ("Extract variable", (5, 11), (5, 20), "Extracted : constant Integer := X + First;"),
                ("Inline", (9, 9), (9, 9), "2"),
                ("Move parameter left", (3, 36), (3, 36), "True"),
                ("Move parameter right", (3, 18), (3, 18), "True"),
                ("Add parameter", (3, 14), (3, 14), "; Added : Boolean, Added => False"),
            ]:
                actions = await list_actions(editor, "main.adb", start, end)
                [document] = await resolve_edits(editor, actions[title])
                assert expected_text in "".join(edit.new_text for edit in document.edits)

            actions = await list_actions(editor, "main.adb", (3, 36), (3, 36))
            assert list(actions) == ["Remove parameter", "Move parameter left"]
            [document] = await resolve_edits(editor, actions["Remove parameter"])
            assert [edit.range.start.line for edit in document.edits] == [3, 9]

            editor.open_document("q.ads")
            actions = await list_actions(editor, "q.ads", (0, 8), (0, 8))
            creation, insertion = await resolve_edits(editor, actions["Generate missing bodies"])
            assert creation.uri == editor.get_uri("q.adb")
            assert insertion.edits[0].new_text.startswith("package body Q is")

            actions = await list_actions(editor, "main.adb", (5, 0), (7, 0))
            with pytest.raises(JsonRpcException, match="jumps out of the range"):
                await resolve_edits(editor, actions["Extract subprogram"])
            editor.replace_text("main.adb", "True", "False")
            with pytest.raises(JsonRpcException, match="has changed"):
                await resolve_edits(editor, actions["Extract subprogram"])

    asyncio.run(run_scenario())


def test_client_without_resolve_support_gets_a_command(tmp_path):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.text_document.code_action.resolve_support = None
    applied_edits = []

    def apply_edit(params):
        applied_edits.extend(params.edit.document_changes[0].edits)
        return types.ApplyWorkspaceEditResult(applied=True)

    async def run_scenario():
        async with start_editor(tmp_path, FILES, capabilities=capabilities) as editor:
            editor.client.feature(types.WORKSPACE_APPLY_EDIT)(apply_edit)
            editor.open_document("main.adb")
            command = (await list_actions(editor, "main.adb", (9, 9), (9, 9)))["Inline"].command
            # lsprotocol's client reads an action that has a command as a Command, and converts that field to a str.
            fields = ast.literal_eval(command)
            params = types.ExecuteCommandParams(fields["command"], fields["arguments"])
            await editor.send_request(types.WORKSPACE_EXECUTE_COMMAND, params)

    asyncio.run(run_scenario())
    assert [edit.new_text for edit in applied_edits] == ["", "2"]


@pytest.mark.asyncio
async def test_automatic_request_without_diagnostics_lists_only_refactorings(tmp_path):
    files = FILES | {"main.adb": "with Q;\nprocedure Main is begin null; end Main;\n"}
    text_range = types.Range(types.Position(0, 5), types.Position(0, 5))
    async with start_editor(tmp_path, files) as editor:
        editor.open_document("main.adb")
        kinds = {}
        for trigger_kind in types.CodeActionTriggerKind:
            context = types.CodeActionContext([], trigger_kind=trigger_kind)
            actions = await editor.request_feature("codeAction", "main.adb", range=text_range, context=context)
            kinds[trigger_kind.name] = {action.kind.partition(".")[0] for action in actions}
    assert kinds == {"Invoked": {"quickfix", "refactor"}, "Automatic": {"refactor"}}
