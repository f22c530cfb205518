import json
import os
import shutil

import pytest
from contexts import write_files

from adalyze.analysis.editing.file_stamps import PollTimer
from adalyze.analysis.editing.navigation import find_definitions, find_name_at
from adalyze.analysis.editing.settings import Settings
from adalyze.analysis.editing.workspace import EditedWorkspace
from adalyze.providers.gpr.provider import TreeProvider

MAIN = "with Config; procedure Main is begin null; end;"
CONFIG = "package Config is end;"
SCENARIO_FILES = {
    "demo.gpr": 'project Demo is for Source_Dirs use (".", external ("OS", "a")); end Demo;',
    **{f"{name}/config.ads": CONFIG for name in "abc"},
}


@pytest.fixture(autouse=True)
def poll_on_every_update(monkeypatch):
    monkeypatch.setattr(PollTimer, "is_due", True)


def open_workspace(directory, files, settings=None):
    write_files(directory, files | {"main.adb": MAIN})
    # With an old modification time, any later change is detectable whatever the resolution of the clock.
    for path in (directory, *directory.rglob("*")):
        os.utime(path, (1, 1))
    workspace = EditedWorkspace()
    workspace.set_state([str(directory)], settings or Settings(), {str(directory / "main.adb"): MAIN})
    return workspace


def find_config_directory(workspace, directory):
    workspace.apply_pending_changes()
    names = find_definitions(find_name_at(workspace.load_unit(str(directory / "main.adb")), MAIN.index("Config")))
    return os.path.basename(os.path.dirname(names[0].tree.filename)) if names else None


@pytest.mark.parametrize(
    ("files", "changes"),
    [
        (
            {"demo.gpr": 'with "b/other.gpr"; project Demo is end Demo;'},
            {"b/other.gpr": "project Other is end Other;", "b/config.ads": CONFIG},
        ),
        (
            {**SCENARIO_FILES, "demo.gpr": 'with "x/other.gpr"; project Demo is end Demo;', "x/other.gpr": "project"},
            {"x/other.gpr": 'project Other is for Source_Dirs use ("../b"); end Other;'},
        ),
        (
            {"demo.gpr": 'project Demo is for Source_Dirs use (".", "b"); end Demo;', "b/README": ""},
            {"b/config.ads": CONFIG},
        ),
        (
            {
                "demo.gpr": 'project Demo is for Source_Dirs use ("**"); for Source_List_File use "list"; end Demo;',
                "list": "main.adb",
                "b/config.ads": CONFIG,
            },
            {"list": "main.adb\nconfig.ads"},
        ),
        (SCENARIO_FILES, {".als.json": json.dumps({"scenarioVariables": {"OS": "b"}})}),
        ({"b/empty/README": ""}, {"b/config.ads": CONFIG}),
    ],
    ids=[
        "import created",
        "import repaired",
        "first source of a directory",
        "source list",
        "settings file",
        "no project",
    ],
)
def test_changed_input_is_detected_without_notification(tmp_path, files, changes):
    workspace = open_workspace(tmp_path, files)
    assert find_config_directory(workspace, tmp_path) != "b"
    write_files(tmp_path, changes)
    assert find_config_directory(workspace, tmp_path) == "b"


@pytest.mark.parametrize(
    "project", [SCENARIO_FILES["demo.gpr"], "project", 'with "missing"; project Demo is end Demo;']
)
def test_unchanged_project_is_not_reloaded(tmp_path, project):
    workspace = open_workspace(tmp_path, SCENARIO_FILES | {"demo.gpr": project})
    find_config_directory(workspace, tmp_path)
    find_config_directory(workspace, tmp_path)
    assert (workspace.revision, workspace.load_count) == (1, 1)


@pytest.mark.parametrize("initial_files", [{}, {"tools/b/b.gpr": "project"}], ids=["created", "repaired"])
def test_new_member_is_detected_without_notification(tmp_path, initial_files):
    workspace = open_workspace(tmp_path, {"demo.gpr": "project Demo is end Demo;"} | initial_files)
    workspace.apply_pending_changes()
    write_files(tmp_path, {"tools/b/b.gpr": "project B is end B;", "tools/b/config.ads": CONFIG})
    workspace.apply_pending_changes()
    assert str(tmp_path / "tools/b/config.ads") in workspace.list_project_files()


def test_new_file_refreshes_only_members_that_search_its_directory(tmp_path, monkeypatch):
    files = {f"{name}/{name}.gpr": f"project {name} is end {name};" for name in "ab"}
    workspace = open_workspace(tmp_path, files | {"demo.gpr": "project Demo is end Demo;", "a/config.ads": CONFIG})
    workspace.apply_pending_changes()
    refreshed_projects, refresh = [], TreeProvider.refresh
    monkeypatch.setattr(
        TreeProvider, "refresh", lambda self: (refreshed_projects.append(self.project.name), refresh(self))
    )
    write_files(tmp_path, {"b/config.ads": CONFIG})
    workspace.apply_pending_changes()
    assert refreshed_projects == ["b"]
    assert str(tmp_path / "b/config.ads") in workspace.list_project_files()


def test_recreated_source_directory_is_detected(tmp_path):
    workspace = open_workspace(tmp_path, SCENARIO_FILES)
    assert find_config_directory(workspace, tmp_path) == "a"
    shutil.rmtree(tmp_path / "a")
    assert find_config_directory(workspace, tmp_path) is None
    write_files(tmp_path, {"a/config.ads": CONFIG})
    assert find_config_directory(workspace, tmp_path) == "a"


def test_editor_settings_override_settings_file(tmp_path):
    settings_file = json.dumps({"projectFile": "demo.gpr", "scenarioVariables": {"OS": "b"}})
    files = SCENARIO_FILES | {".als.json": settings_file, "default.gpr": "project Default is end Default;"}
    assert find_config_directory(open_workspace(tmp_path, files, Settings(scenario=(("OS", "c"),))), tmp_path) == "c"


@pytest.mark.parametrize(
    ("text", "message"), [("{\n,", ".als.json:2:1: invalid JSON"), ('{"projectFile": 3}', "must be a path, not 3")]
)
def test_invalid_settings_file_is_reported(tmp_path, text, message):
    workspace = open_workspace(tmp_path, SCENARIO_FILES | {".als.json": text})
    assert find_config_directory(workspace, tmp_path) == "a"
    assert message in workspace.errors[0]
