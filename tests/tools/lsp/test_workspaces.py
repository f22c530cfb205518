"""End-to-end tests of workspace folders, project files and edits in the language server."""

import pytest
from editors import start_editor
from lsprotocol import types
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio

LIBRARY = {
    "lib/lib.gpr": "project Lib is end Lib;",
    "lib/limits.ads": "package Limits is Maximum : constant := 8; end;",
}


def create_client_files(name):
    return {
        f"{name}/{name}.gpr": f'with "../lib/lib.gpr"; project {name} is end {name};',
        f"{name}/user.ads": "with Limits; package User is X : Integer := Limits.Maximum; end;",
    }


@pytest.mark.parametrize("folders", [("one", "two"), ()])
async def test_references_and_rename_span_projects(tmp_path, folders):
    files = LIBRARY | create_client_files("one") | create_client_files("two")
    expected_files = ["lib/limits.ads", "one/user.ads", "two/user.ads"]
    async with start_editor(tmp_path, files, folders=folders) as editor:
        editor.open_document("two/user.ads", "\n" + files["two/user.ads"])
        request = ("references", "one/user.ads", "Maximum")
        locations = await editor.request_locations(*request, context=types.ReferenceContext(True))
        assert sorted(locations) == ["lib/limits.ads:1", "one/user.ads:1", "two/user.ads:2"]
        edit = await editor.request_feature("rename", "one/user.ads", "Maximum", new_name="Bound")
        lines = {
            editor.get_relative_path(change.text_document.uri): [item.range.start.line for item in change.edits]
            for change in edit.document_changes
        }
        assert lines == dict(zip(expected_files, [[0], [0], [1]], strict=True))


async def test_hierarchies_span_projects(tmp_path):
    library = "package Base is type Root is tagged null record; function Size return Integer is (1);\n"
    files = LIBRARY | {"lib/base.ads": library + "function Twice return Integer is (2 * Size); end;"}
    for name in ("one", "two"):
        declarations = (
            f"type T_{name} is new Base.Root with null record; function F_{name} return Integer is (Base.Size);"
        )
        files |= create_client_files(name) | {f"{name}/user.ads": f"with Base; package User is {declarations} end;"}
    async with start_editor(tmp_path, files) as editor:
        (item,) = await editor.request_feature("prepareCallHierarchy", "lib/base.ads", "Size")
        calls = await editor.send_request("callHierarchy/incomingCalls", types.CallHierarchyIncomingCallsParams(item))
        assert sorted(call.from_.name for call in calls) == ["F_one", "F_two", "Twice"]
        (item,) = await editor.request_feature("prepareTypeHierarchy", "lib/base.ads", "Root")
        subtypes = await editor.send_request("typeHierarchy/subtypes", types.TypeHierarchySubtypesParams(item))
        assert sorted(subtype.name for subtype in subtypes) == ["T_one", "T_two"]


async def test_replaced_workspace_folder_is_served(tmp_path):
    async with start_editor(
        tmp_path, LIBRARY | create_client_files("one") | {"other/a.ads": ""}, folders=["other"]
    ) as editor:
        assert await editor.request_locations("definition", "one/user.ads", "Maximum") == []
        added, removed = ([types.WorkspaceFolder(editor.get_uri(name), name)] for name in ("one", "other"))
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        editor.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
        assert await editor.request_locations("definition", "one/user.ads", "Maximum") == ["lib/limits.ads:1"]


async def test_rename_uses_editor_columns_and_never_omits_current_file(tmp_path):
    files = {
        "demo.gpr": 'project Demo is package Compiler is for Switches ("Ada") use ("-gnati1"); end Compiler; end Demo;',
        "limits.ads": LIBRARY["lib/limits.ads"],
        "user.ads": 'with Limits; package User is S : String := "Größe"; X : Integer := Limits.Maximum; end;',
        "examples/example.ads": "with Limits; package Example is X : Integer := Limits.Maximum; end;",
    }
    async with start_editor(tmp_path, files) as editor:
        edit = await editor.request_feature("rename", "limits.ads", "Maximum", new_name="Bound")
        starts = {change.text_document.uri: change.edits[0].range.start for change in edit.document_changes}
        assert starts[editor.get_uri("user.ads")] == editor.find_position("user.ads", "Maximum")
        editor.open_document("examples/example.ads")
        with pytest.raises(JsonRpcException, match="example.ads"):
            await editor.request_feature("rename", "examples/example.ads", "Maximum", new_name="Bound")


async def test_project_file_features(tmp_path):
    text = 'with "lib/lib.gpr";\nproject Demo is\n   for Object_Dir use Lib.Directory;\nend Demo;\n'
    files = {"demo.gpr": text, "lib/lib.gpr": 'abstract project Lib is\n   Directory := "o" & "bj";\nend Lib;'}
    async with start_editor(tmp_path, files) as editor:
        editor.open_document("demo.gpr")
        assert await editor.request_locations("definition", "demo.gpr", "Directory") == ["lib/lib.gpr:2"]
        assert 'Value: "obj"' in (await editor.request_feature("hover", "demo.gpr", "Directory")).contents.value
        assert await editor.request_feature("foldingRange", "demo.gpr") is None
        editor.replace_text("demo.gpr", "Directory", "")
        assert [item.label for item in (await editor.request_feature("completion", "demo.gpr", "Lib.^")).items] == [
            "Directory"
        ]
        (error,) = await editor.wait_for_diagnostics("demo.gpr", bool)
        assert error.range.start == editor.find_position("demo.gpr", "Lib.^")


async def test_fix_of_finding_is_quick_fix(tmp_path):
    async with start_editor(
        tmp_path, LIBRARY | {"lib/main.adb": "with Limits;\nprocedure Main is begin null; end;"}
    ) as editor:
        editor.open_document("lib/main.adb")
        (warning,) = await editor.wait_for_diagnostics("lib/main.adb", bool)

        async def request_actions(kind):
            context = types.CodeActionContext([], only=[kind])
            return await editor.request_feature("codeAction", "lib/main.adb", range=warning.range, context=context)

        (action,) = await request_actions("quickfix")
        (edit,) = action.edit.document_changes[0].edits
        assert (edit.range.start, edit.new_text) == (types.Position(0, 0), "")
        assert not await request_actions("source")


async def test_fix_that_fails_verification_is_not_offered(tmp_path):
    rules = """
        check:
          custom_rules:
            plus-zero: {pattern: $X + 0, message: needless addition, fix: $X}
            times-one: {pattern: $X * 1, message: needless product, fix: Missing ($X)}
    """
    main = "procedure Main (X, Y : in out Integer) is begin\nX := X + 0;\nY := Y * 1;\nend Main;"
    async with start_editor(tmp_path, {"adalyze.yaml": rules, "main.adb": main}) as editor:
        editor.open_document("main.adb")
        context, action_counts = types.CodeActionContext([], only=["quickfix"]), {}
        for diagnostic in await editor.wait_for_diagnostics("main.adb", bool):
            actions = await editor.request_feature("codeAction", "main.adb", range=diagnostic.range, context=context)
            action_counts[diagnostic.code] = len(actions or ())
        assert action_counts == {"plus-zero": 1, "times-one": 0}
