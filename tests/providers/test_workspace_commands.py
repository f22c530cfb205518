"""The commands, run in a workspace."""

import contextlib
import re

import pytest
from commands import run_adalyze
from project_trees import create_files, format_gpr

from adalyze.tools.cli.workspace import Workspace
from adalyze.tools.cli.workspace_indexes import create_reference_indexes


@pytest.fixture
def workspace_directory(tmp_path):
    files = {"lib.gpr": format_gpr("", "Lib"), "lib.ads": "package Lib is procedure Start is null; end Lib;"}
    for name in ("client", "server"):
        files[f"{name}/{name}.gpr"] = format_gpr("", name, 'with "lib";')
        files[f"{name}/config.ads"] = f"package Config is procedure Load_{name} is null; end Config;"
        files[f"{name}/main.adb"] = f"with Config, Lib; procedure Main is begin\nLib.Start; Config.Load_{name}; end;"
    create_files(tmp_path, files)
    return tmp_path


def test_check_analyses_each_file_in_its_own_project(workspace_directory):
    result = run_adalyze(workspace_directory, "check")
    assert (result.exit_code, result.output) == (0, "")


@pytest.mark.parametrize("location", ["Lib.Start", "lib.ads:1:26", "server/main.adb:2:5"])
def test_references_span_members(workspace_directory, location):
    lines = run_adalyze(workspace_directory, "refs", location).stdout.splitlines()
    assert sorted(line.split()[0] for line in lines) == ["client/main.adb:2:5", "server/main.adb:2:5"]


@pytest.mark.parametrize("command", ["check", "sources", "xref"])
def test_command_without_sources_exits_with_2(tmp_path, command):
    create_files(tmp_path, {"p.gpr": format_gpr("")})
    result = run_adalyze(tmp_path, command)
    assert (result.exit_code, "no Ada sources found in p.gpr" in result.stderr) == (2, True)


def test_project_command_lists_search_path(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr(""), "adalyze.yaml": "project_path: libs"})
    assert run_adalyze(tmp_path, "project", "--search-path").stdout.splitlines()[0] == "libs"


@pytest.mark.parametrize("arguments", [["refs", "Config"], ["rename", "Config", "Settings"]])
def test_qualified_name_of_unrelated_declarations_is_refused(workspace_directory, arguments):
    result = run_adalyze(workspace_directory, *arguments)
    assert result.exit_code == 2
    assert "several projects: specify one of client/config.ads:1:9, server/config.ads:1:9" in result.stderr


def collect_renamed_files(directory, *arguments):
    result = run_adalyze(directory, "rename", *arguments)
    assert result.exit_code == 0, result.stderr
    return sorted(re.findall(r"(?m)^\+\+\+ b/(\S+)", result.stdout))


@pytest.mark.parametrize("location", ["Lib.Start", "lib.ads:1:26", "server/main.adb:2:5"])
def test_rename_spans_members(workspace_directory, location):
    assert collect_renamed_files(workspace_directory, location, "Run") == [
        "client/main.adb",
        "lib.ads",
        "server/main.adb",
    ]


def test_rename_is_refused_for_conflict_in_another_member(workspace_directory):
    main = "with Lib; use Lib; procedure Main is procedure Run is null; begin\nStart; end;"
    create_files(workspace_directory, {"server/main.adb": main})
    result = run_adalyze(workspace_directory, "rename", "client/main.adb:2:5", "Run")
    assert (result.exit_code, result.stderr.partition(": ")[0]) == (1, "server/main.adb:2:1")


def test_rename_covers_other_scenarios_of_other_members(workspace_directory):
    declarations = 'type T is ("posix", "windows"); OS : T := external ("OS", "posix"); for Source_Dirs use (".", OS);'
    files = {"server/server.gpr": format_gpr(declarations, "Server", 'with "lib";')}
    for system in ("posix", "windows"):
        files[f"server/{system}/boot.adb"] = "with Lib; procedure Boot is begin Lib.Start; end;"
    create_files(workspace_directory, files)
    assert "server/windows/boot.adb" in collect_renamed_files(workspace_directory, "lib.ads:1:26", "Run")


def test_rename_follows_overriding_through_chain_of_members(tmp_path):
    files = {"both/both.gpr": format_gpr("", "Both", 'with "left", "right";')}
    for name in ("left", "right"):
        files[f"{name}/{name}.gpr"] = format_gpr("", name)
        files[f"{name}/{name}.ads"] = f"package {name} is type T is interface;\nprocedure Run (X : T) is null; end;"
    files["both/both.ads"] = """with Left, Right;
        package Both is type T is new Left.T and Right.T with null record; procedure Run (X : T) is null; end;"""
    files["user/user.gpr"] = format_gpr("", "User", 'with "right";')
    files["user/user.adb"] = "with Right; procedure User (X : Right.T'Class) is begin X.Run; end;"
    create_files(tmp_path, files)
    expected = ["both/both.ads", "left/left.ads", "right/right.ads", "user/user.adb"]
    assert collect_renamed_files(tmp_path, "left/left.ads:2:11", "Start") == expected


def test_list_of_overloads_is_limited(tmp_path):
    declarations = "".join(f"procedure Put (X{index} : Integer);\n" for index in range(25))
    create_files(tmp_path, {"p.ads": f"package P is\n{declarations}end P;"})
    message = run_adalyze(tmp_path, "refs", "P.Put").stderr
    assert message.count("p.ads:") == 10 and message.rstrip().endswith("p.ads:11:11 and 15 more")


def test_only_project_command_prints_all_warnings(tmp_path):
    imports = "".join(f'with "missing_{index}";\n' for index in range(30))
    create_files(tmp_path, {"p.gpr": format_gpr("", prefix=imports)}, "a.ads")
    lines = run_adalyze(tmp_path, "sources").stderr.splitlines()
    assert len(lines) == 21 and '10 more warnings about the projects (see "adalyze project")' in lines[-1]
    assert len(run_adalyze(tmp_path, "project").stderr.splitlines()) == 30


def test_shared_source_is_searched_for_references_to_variant_that_its_owner_lacks(tmp_path):
    files = {"common/user.ads": "with Board; package User is\nX : Integer := Board.Size; end;"}
    for name in ("first", "second"):
        files[f"{name}/{name}.gpr"] = format_gpr('for Source_Dirs use (".", "../common");', name)
        files[f"{name}/board.ads"] = "package Board is\nSize : Integer; end;"
    create_files(tmp_path, files)
    for name in ("first", "second"):
        assert run_adalyze(tmp_path, "refs", f"{name}/board.ads:2:1").stdout.split() == ["common/user.ads:2:22"]


def test_shared_source_is_indexed_once(workspace_directory, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    with contextlib.chdir(workspace_directory):
        indexes = create_reference_indexes(Workspace(None, {}, None, None, None).sets, 1)
        files = [file for index in indexes.values() for file in index.refresh()]
    assert len(files) == len(set(files)) == 5


@pytest.mark.parametrize("location", ["Lib.Start", "lib.ads:1:26"])
def test_rename_starts_in_one_member(workspace_directory, location):
    with contextlib.chdir(workspace_directory):
        assert len(Workspace(None, {}, None, None, None).select_rename_names(location)) == 1
