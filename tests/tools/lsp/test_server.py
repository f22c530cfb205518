"""End-to-end tests of the language server through an LSP client."""

import asyncio

import pytest
import pytest_asyncio
from editors import Editor, start_editor
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from adalyze.analysis.editing.settings import Settings
from adalyze.tools.lsp.positions import DocumentBuffer
from adalyze.tools.lsp.server import Server

pytestmark = pytest.mark.asyncio(loop_scope="module")

ZOO = {
    "zoo.gpr": 'project Zoo is for Source_Dirs use ("src"); end Zoo;',
    "src/animals.ads": """
        package Animals is
           type Animal is tagged null record;
           procedure Speak (A : Animal; Times : Natural := 1);
           --  Says ``` *something*.

           type Dog is new Animal with null record;
           overriding procedure Speak (A : Dog; Times : Natural := 1);
        end Animals;
    """,
    "src/animals.adb": """
        package body Animals is
           procedure Speak (A : Animal; Times : Natural := 1) is null;
           overriding procedure Speak (A : Dog; Times : Natural := 1) is null;
        end Animals;
    """,
    "src/main.adb": """
        with Animals;
        procedure Main is
           Rex   : Animals.Dog;
           Pet   : Animals.Animal'Class := Rex;
           Count : Natural := 0;
        begin
           Count := Count + 1;
           Pet.Speak (Count);
        end Main;
    """,
}
MAIN, SPEC, BODY = "src/main.adb", "src/animals.ads", "src/animals.adb"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_editor(tmp_path_factory):
    async with start_editor(tmp_path_factory.mktemp("a zoo é"), ZOO) as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="module")
async def editor(shared_editor: Editor):
    shared_editor.open_document(MAIN)
    yield shared_editor
    for name in list(shared_editor.texts):
        shared_editor.close_document(name)


async def test_definition_declaration_implementation_and_type_definition(editor: Editor):
    assert await editor.request_locations("definition", MAIN, "Speak") == [f"{SPEC}:3"]
    assert await editor.request_locations("definition", SPEC, "Speak") == [f"{BODY}:2"]
    assert await editor.request_locations("declaration", BODY, "Speak") == [f"{SPEC}:3"]
    assert await editor.request_locations("implementation", MAIN, "Speak") == [f"{BODY}:2", f"{BODY}:3"]
    assert await editor.request_locations("typeDefinition", MAIN, "Pet.") == [f"{SPEC}:2"]
    assert (
        await editor.request_locations("definition", MAIN, "be^gin")
        == await editor.request_locations("definition", MAIN, "Natural")
        == []
    )


async def test_references_and_highlights(editor: Editor):
    results = await editor.request_locations("references", MAIN, "Speak", context=types.ReferenceContext(True))
    assert sorted(results) == [f"{BODY}:2", f"{SPEC}:3", f"{MAIN}:8"]
    assert await editor.request_locations("references", SPEC, "Speak", context=types.ReferenceContext(False)) == [
        f"{MAIN}:8"
    ]
    results = await editor.request_feature("documentHighlight", MAIN, "Count")
    assert [types.DocumentHighlightKind(entry.kind).name for entry in results] == ["Text", "Write", "Read", "Read"]


async def test_hover_escapes_markdown_in_comment(editor: Editor):
    hover: types.Hover = await editor.request_feature("hover", MAIN, "Speak")
    assert hover.contents.value == (
        "```ada\n--  Animals.Speak\nprocedure Speak (A : Animal; Times : Natural := 1);\n```\n\n"
        "````text\nSays ``` *something*.\n````"
    )


async def test_completion_and_signatures_while_typing(editor: Editor):
    editor.replace_text(MAIN, "Speak (Count);", "")
    (item,) = (await editor.request_feature("completion", MAIN, "Pet.^")).items
    assert (item.label, item.detail) == ("Speak", "(A : Animal; Times : Natural := 1)")
    assert "*something*" in (await editor.send_request("completionItem/resolve", item)).documentation.value
    editor.replace_text(MAIN, "Pet.", "Pet.Speak (")
    trigger_context = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, "(")
    completion = await editor.request_feature("completion", MAIN, "Speak (^", context=trigger_context)
    assert [entry.insert_text for entry in completion.items] == ["Times => "]
    (signature,) = (await editor.request_feature("signatureHelp", MAIN, "Speak (^")).signatures
    assert signature.label[slice(*signature.parameters[0].label)] == "Times : Natural := 1"


async def test_symbols_folding_ranges_and_semantic_tokens(editor: Editor):
    (main,) = await editor.request_feature("documentSymbol", MAIN)
    assert [entry.name for entry in (main, *main.children)] == ["Main", "Rex", "Pet", "Count"]
    (dog,) = await editor.send_request("workspace/symbol", types.WorkspaceSymbolParams("DO"))
    assert (dog.name, dog.container_name, dog.location.uri) == ("Dog", "Animals", editor.get_uri(SPEC))
    assert [(fold.start_line, fold.end_line) for fold in await editor.request_feature("foldingRange", MAIN)] == [(1, 8)]
    data = list((await editor.request_feature("semanticTokens/full", MAIN)).data)
    assert [data[index : index + 3] for index in (0, 5, 10, 15)] == [[0, 5, 7], [1, 10, 4], [1, 3, 3], [0, 8, 7]]
    assert data[3] == data[18] != data[8]
    line = types.Range(editor.find_position(MAIN, "Pet."), editor.find_position(MAIN, "(Count);^"))
    assert list((await editor.request_feature("semanticTokens/range", MAIN, range=line)).data[::5]) == [7, 0, 0]


async def test_call_and_type_hierarchies(editor: Editor):
    (speak,) = await editor.request_feature("prepareCallHierarchy", SPEC, "Speak (A : Dog")
    (call,) = await editor.send_request("callHierarchy/incomingCalls", types.CallHierarchyIncomingCallsParams(speak))
    assert (call.from_.name, call.from_ranges[0].start) == ("Main", editor.find_position(MAIN, "Speak"))
    calls = await editor.send_request("callHierarchy/outgoingCalls", types.CallHierarchyOutgoingCallsParams(call.from_))
    assert [(entry.to.uri, entry.to.range.start.line) for entry in calls] == [
        (editor.get_uri(BODY), 1),
        (editor.get_uri(BODY), 2),
    ]
    (dog,) = await editor.request_feature("prepareTypeHierarchy", MAIN, "Dog")
    (animal,) = await editor.send_request("typeHierarchy/supertypes", types.TypeHierarchySupertypesParams(dog))
    assert animal.name == "Animal"
    assert list(await editor.send_request("typeHierarchy/subtypes", types.TypeHierarchySubtypesParams(animal))) == [dog]


async def test_diagnostics_update_after_edits_and_provide_quick_fixes(editor: Editor):
    editor.replace_text(MAIN, "Count + 1", "Cuont + 1")
    (error,) = await editor.wait_for_diagnostics(MAIN, bool)
    assert (error.range.start, error.severity) == (editor.find_position(MAIN, "Cuont"), types.DiagnosticSeverity.Error)
    fix, *_ = await editor.request_feature(
        "codeAction", MAIN, range=error.range, context=types.CodeActionContext([error])
    )
    (change,) = fix.edit.document_changes
    assert (change.text_document.version, list(change.edits)) == (1, [types.TextEdit(error.range, "Count")])
    editor.replace_text(MAIN, "Cuont", "Count")
    await editor.wait_for_diagnostics(MAIN, lambda diagnostics: not diagnostics)
    editor.open_document(SPEC)
    editor.replace_text(SPEC, "type Dog", "type Cat")
    await editor.wait_for_diagnostics(MAIN, lambda diagnostics: any('"Dog"' in entry.message for entry in diagnostics))
    editor.close_document(SPEC)
    await editor.wait_for_diagnostics(MAIN, lambda diagnostics: not diagnostics)


async def test_rename(editor: Editor):
    editor.replace_text(MAIN, "with", "--  Unsaved\nwith")
    assert (await editor.request_feature("prepareRename", MAIN, "D^og")).start == editor.find_position(MAIN, "Dog")
    edit = await editor.request_feature("rename", MAIN, "Dog", new_name="Hound")
    edited_lines = {
        (editor.get_relative_path(change.text_document.uri), change.text_document.version): [
            entry.range.start.line for entry in change.edits
        ]
        for change in edit.document_changes
    }
    assert edited_lines == {(MAIN, 1): [3], (SPEC, None): [5, 6], (BODY, None): [2]}
    assert "Hound" not in editor.get_text(SPEC)
    file_renames = (await editor.request_feature("rename", MAIN, "Animals", new_name="Beasts")).document_changes[-2:]
    assert sorted(editor.get_relative_path(entry.new_uri) for entry in file_renames) == [
        "src/beasts.adb",
        "src/beasts.ads",
    ]
    with pytest.raises(JsonRpcException, match="main.adb"):
        await editor.request_feature("rename", MAIN, "Rex", new_name="Pet")
    assert await editor.request_locations("definition", MAIN, "Rex;") == [f"{MAIN}:4"]


async def test_server_keeps_running_after_failed_request(editor: Editor, monkeypatch):
    with pytest.raises(JsonRpcException) as raised, monkeypatch.context() as patch:
        patch.setattr(editor.client.protocol, "get_message_type", lambda method: None)
        await editor.send_request("textDocument/hover", {"position": 3})
    assert raised.value.code == types.ErrorCodes.InvalidParams
    with pytest.raises(JsonRpcException):
        await editor.send_request("textDocument/unheardOf", {})
    for name in ("src/missing.adb", "src", MAIN):
        out_of_range = types.Position(9999, 9999)
        assert await editor.request_feature("hover", name, position=out_of_range) is None
        assert not await editor.request_feature("signatureHelp", name, position=out_of_range)
    editor.open_document("src/ring.ads", "package Ring is type T; type T is new T; X : T; Y : T := X.; end;")
    completion = await editor.request_feature("completion", "src/ring.ads", "X.^")
    assert completion is None or not completion.items
    assert await editor.request_locations("definition", MAIN, "Speak") == [f"{SPEC}:3"]


async def test_request_is_aborted_if_its_cancellation_has_been_read(editor: Editor):
    # The cancellation is sent first, so that the result does not depend on the speed of the request.
    editor.client.cancel_request(types.CancelParams("cancelled"))
    params = types.SemanticTokensParams(editor.get_document_identifier(MAIN))
    future = editor.client.protocol.send_request("textDocument/semanticTokens/full", params, msg_id="cancelled")
    with pytest.raises(JsonRpcException) as raised:
        await asyncio.wrap_future(future)
    assert raised.value.code == types.LSPErrorCodes.RequestCancelled


async def test_long_request_is_aborted_by_edit_between_time_slices(tmp_path, monkeypatch):
    monkeypatch.setattr("adalyze.tools.lsp.server._TIME_SLICE_SECONDS", -1)
    server = Server(Settings())
    server.root_directories = [str(tmp_path)]
    server.synchronize_workspace()
    items = server.iter_cooperatively(range(3))
    assert [await anext(items), await anext(items)] == [0, 1]
    server.buffers[str(tmp_path / "main.adb")] = DocumentBuffer("file:///main.adb", "procedure Main;", 1)
    server.record_changes()
    with pytest.raises(JsonRpcException) as raised:
        await anext(items)
    assert raised.value.code == types.LSPErrorCodes.ContentModified


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\r\n"), ("utf-16", "\n"), ("utf-32", "\r")])
async def test_position_encodings_and_line_endings(tmp_path, encoding, line_end):
    lines = [
        '\ufeffprocedure Main is S : String := "é😀";\tÉté : Integer;',
        "\f",
        "begin",
        '\tS := "😀😀"; Été := 1;',
        "end;",
    ]
    async with start_editor(tmp_path, {}, encoding) as editor:
        editor.open_document("main.adb", line_end.join(lines))
        editor.replace_text("main.adb", "Été := 1", "Été := Nought")
        (result,) = await editor.request_feature("definition", "main.adb", "Été := ")
        start = editor.find_position("main.adb", "Été")
        end = editor.find_position("main.adb", "Été^")
        assert result.range == types.Range(start, end)
        (error,) = await editor.wait_for_diagnostics(
            "main.adb", lambda result: any("Nought" in entry.message for entry in result)
        )
        assert error.range.start == editor.find_position("main.adb", "Nought")


SCENARIO_FILES = {
    "one.gpr": 'project One is for Source_Dirs use (".", external ("OS", "unix")); end One;',
    "two.gpr": 'project Two is for Source_Dirs use (".", "other"); end Two;',
    "main.adb": "with Host; procedure Main is begin Host.Run; end;",
    **{f"{name}/host.ads": "package Host is procedure Run is null; end;" for name in ("unix", "windows", "other")},
}
DEFINITION_REQUEST = ("definition", "main.adb", "Run")


async def test_settings_and_project_files(tmp_path):
    options = {"projectFile": "one.gpr", "scenarioVariables": {"OS": "windows"}}
    async with start_editor(tmp_path, SCENARIO_FILES, options=options) as editor:
        editor.open_document("main.adb")
        assert await editor.request_locations(*DEFINITION_REQUEST) == ["windows/host.ads:1"]
        settings = {"ada": {"projectFile": editor.get_uri("two.gpr")}}
        editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(settings))
        assert await editor.request_locations(*DEFINITION_REQUEST) == ["other/host.ads:1"]
        (tmp_path / "two.gpr").write_text(SCENARIO_FILES["two.gpr"].replace("other", "unix"))
        await editor.wait_for_locations(["unix/host.ads:1"], *DEFINITION_REQUEST)
        (tmp_path / "two.gpr").write_text("project Two is for")
        event = types.FileEvent(editor.get_uri("two.gpr"), types.FileChangeType.Changed)
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        assert await editor.request_locations(*DEFINITION_REQUEST) == ["unix/host.ads:1"]
        assert "two.gpr:1:" in editor.client.messages[-1].message


async def test_file_changes_are_detected_without_watcher(tmp_path):
    minimal_capabilities = types.ClientCapabilities()
    async with start_editor(
        tmp_path, SCENARIO_FILES, capabilities=minimal_capabilities, arguments=["-P", str(tmp_path / "one.gpr")]
    ) as editor:
        editor.open_document("main.adb")
        assert await editor.request_locations(*DEFINITION_REQUEST) == ["unix/host.ads:1"]
        (tmp_path / "unix/host.ads").write_text("\n" + SCENARIO_FILES["unix/host.ads"])
        await editor.wait_for_locations(["unix/host.ads:2"], *DEFINITION_REQUEST)
        (tmp_path / "unix/host.ads").rename(tmp_path / "host.ads")
        await editor.wait_for_locations(["host.ads:2"], *DEFINITION_REQUEST)
        assert [entry.name for entry in await editor.request_feature("documentSymbol", "host.ads")] == ["Host", "Run"]
        (tmp_path / "host.ads").unlink()
        await editor.wait_for_diagnostics(
            "main.adb", lambda diagnostics: any("Host" in entry.message for entry in diagnostics)
        )


async def test_definition_and_rename_cover_all_aggregate_sets(tmp_path):
    aggregate = 'aggregate project Both is for Project_Files use ("one.gpr", "two.gpr"); end Both;'
    async with start_editor(tmp_path, {**SCENARIO_FILES, "both.gpr": aggregate}) as editor:
        editor.open_document("main.adb")
        editor.replace_text("main.adb", "begin", "begin\n")
        assert sorted(await editor.request_locations(*DEFINITION_REQUEST)) == ["other/host.ads:1", "unix/host.ads:1"]
        editor.open_document("other/host.ads", "\n\n" + SCENARIO_FILES["other/host.ads"])
        edit = await editor.request_feature("rename", "unix/host.ads", "Run", new_name="Go")
        lines = {
            editor.get_relative_path(change.text_document.uri): change.edits[0].range.start.line
            for change in edit.document_changes
        }
        assert lines == {"main.adb": 1, "other/host.ads": 2, "unix/host.ads": 0}


async def test_server_neither_imports_nor_writes_project_files(tmp_path, monkeypatch):
    marker_script = "open('ran', 'w')"
    files = {"main.adb": "procedure Main is begin Oops; end;", "pickle.py": marker_script, "checks.py": marker_script}
    monkeypatch.chdir(tmp_path)
    async with start_editor(tmp_path, files) as editor:
        editor.open_document("main.adb")
        await editor.wait_for_diagnostics("main.adb", bool)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(files)
