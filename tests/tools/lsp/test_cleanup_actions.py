"""Tests of the code actions that sort, delete and move, and of completion that adds a with clause."""

import pytest
from editors import start_editor
from lsprotocol import types

pytestmark = pytest.mark.asyncio

FILES = {
    "app.gpr": "project App is end App;",
    "p.ads": "package P is\n   Limit : constant := 1;\n   Spare : constant := 2;\nend P;\n",
    "q.ads": "with System;\nwith P;\npackage Q is\n   X : Integer := P.Limit;\nprivate\n   Y : Integer;\nend Q;\n",
    "main.adb": "procedure Main is\n   N : Integer := Spa;\nbegin\n   null;\nend Main;\n",
}


def apply_text_edits(text, edits):
    line_starts = [0, *(offset + 1 for offset, character in enumerate(text) if character == "\n")]
    for edit in reversed(edits):
        start, end = (line_starts[point.line] + point.character for point in (edit.range.start, edit.range.end))
        text = text[:start] + edit.new_text + text[end:]
    return text


async def test_each_action_is_listed_and_resolved(tmp_path):
    async with start_editor(tmp_path, FILES | {"main.adb": "procedure Main is begin null; end Main;"}) as editor:
        editor.open_document("q.ads")
        for title, marked_text, replacements in [
            ("Sort with clauses", "System", [("with System;\nwith P;", "with P;\nwith System;")]),
            ("Safe delete", "X :", [("with P;\n", ""), ("   X : Integer := P.Limit;\n", "")]),
            ("Remove dead code", "Q is", [("   Y : Integer;\n", "")]),
            (
                "Move declaration to this package",
                "Limit",
                [("with P;\n", ""), ("X : Integer := P.", "Limit : constant := 1;\n   X : Integer := ")],
            ),
        ]:
            position = editor.find_position("q.ads", marked_text)
            context = types.CodeActionContext([], only=[types.CodeActionKind.Refactor])
            actions = await editor.request_feature(
                "codeAction", "q.ads", range=types.Range(position, position), context=context
            )
            [action] = [action for action in actions if action.title == title]
            documents = (await editor.send_request(types.CODE_ACTION_RESOLVE, action)).edit.document_changes
            [edits] = [document.edits for document in documents if document.text_document.uri.endswith("q.ads")]
            expected_text = FILES["q.ads"]
            for old_text, new_text in replacements:
                expected_text = expected_text.replace(old_text, new_text)
            assert apply_text_edits(FILES["q.ads"], edits) == expected_text


async def test_completion_adds_with_clause(tmp_path):
    async with start_editor(tmp_path, FILES) as editor:
        editor.open_document("main.adb")
        [item] = (await editor.request_feature("completion", "main.adb", "Spa^")).items
        assert (item.label, item.filter_text) == ("P.Spare", "Spare")
        assert apply_text_edits(FILES["main.adb"], item.additional_text_edits) == "with P;\n\n" + FILES["main.adb"]
