"""Workspaces: the members of a directory, and the owner of each source."""

import pickle

import pytest
from project_trees import SPEC, create_fake_gnat, create_files, format_gpr, format_relative_paths

import adalyze
from adalyze.providers import workspace as workspace_module
from adalyze.providers.loading import load_project, load_workspace


def collect_owned_files(directory):
    workspace = load_workspace(directory)
    return {
        workspace.label_of(provider): format_relative_paths(directory, provider.get_owned_files())
        for provider in workspace.create_unit_providers()
    }


@pytest.fixture
def library_and_clients(tmp_path):
    files = {f"{name}/{name}.gpr": format_gpr("", name.title(), 'with "lib";') for name in ("client", "server")}
    create_files(tmp_path, files | {"lib.gpr": format_gpr("", "Lib")}, "lib.ads client/config.ads server/config.ads")
    return tmp_path


def test_each_source_has_one_owner(library_and_clients):
    expected = {"Lib": "lib.ads", "Client": "client/config.ads", "Server": "server/config.ads"}
    assert collect_owned_files(library_and_clients) == expected
    assert load_workspace(library_and_clients).errors == []


def test_each_context_resolves_units_in_its_own_project(library_and_clients):
    contexts = adalyze.open_workspace(library_and_clients)
    providers = [pickle.loads(pickle.dumps(context.unit_provider)) for context in contexts]
    paths = [provider.find("config", SPEC) for provider in providers[1:]]
    assert format_relative_paths(library_and_clients, paths) == "client/config.ads server/config.ads"
    assert (
        providers[0].describe_missing_unit("Config")
        == "project Client has it, but it is not among the sources of this project"
    )


def test_alternative_providers_include_importing_members(library_and_clients):
    workspace = load_workspace(library_and_clients)
    library_provider = workspace.create_unit_providers()[0]
    assert list(map(workspace.label_of, library_provider.iter_alternative_providers())) == ["Lib", "Client", "Server"]


def test_subproject_selects_member(library_and_clients):
    workspace = load_workspace(library_and_clients)
    assert workspace.create_unit_provider("server").project_names == ["Server"]
    with pytest.raises(adalyze.InvalidProject, match='no project "x": expected one of Lib, Client, Server'):
        workspace.create_unit_provider("x")


def test_load_project_opens_only_root_project(library_and_clients):
    assert format_relative_paths(library_and_clients, load_project(library_and_clients).source_files()) == "lib.ads"


@pytest.mark.parametrize(
    "manifest, expected",
    [
        ("version: 1\nscenario: {A: b}", ["Lib"]),
        ("check: {}\nline_length: 100", ["Lib", "Client", "Server"]),
        ("projects: [server, 'cl*/*.gpr']", ["Server", "Client"]),
    ],
)
def test_manifest_selects_members(library_and_clients, manifest, expected):
    create_files(library_and_clients, {"adalyze.yaml": manifest})
    assert list(collect_owned_files(library_and_clients)) == expected


@pytest.mark.parametrize(
    "manifest, message",
    [
        ("projects: [none]", '1:12: "none" matches no project file or crate'),
        ("projects: ['**']\nsources: .", '2:10: "sources" cannot be combined with "projects"'),
        ("line_length: wide", '1:14: line_length must be a positive integer, not "wide"'),
    ],
)
def test_invalid_workspace_manifest(library_and_clients, manifest, message):
    create_files(library_and_clients, {"adalyze.yaml": manifest})
    with pytest.raises(adalyze.ProjectError, match=message):
        load_workspace(library_and_clients)


def test_imported_project_of_root_is_not_a_member(tmp_path):
    files = {"app.gpr": format_gpr("", "App", 'with "lib/lib";'), "lib/lib.gpr": format_gpr("", "Lib")}
    create_files(tmp_path, files | {".hidden/x.gpr": "invalid"}, "main.adb lib/lib.ads")
    assert collect_owned_files(tmp_path) == {"App": "lib/lib.ads main.adb"}


def test_main_program_is_owned_by_project_that_builds_it(tmp_path):
    files = {f"{name}.gpr": format_gpr(f'for Main use ("{name}");', name) for name in "ab"}
    create_files(tmp_path, files, "a.adb b.adb shared.ads")
    assert collect_owned_files(tmp_path) == {"a": "a.adb shared.ads", "b": "b.adb"}


def test_invalid_member_is_reported_and_skipped(library_and_clients):
    create_files(library_and_clients, {"server/server.gpr": format_gpr('X := external ("BOARD");', "Server")})
    errors = load_workspace(library_and_clients).errors
    assert "pass -X BOARD=VALUE" in errors[0] and errors[1].endswith("so its sources are not analysed")
    assert list(collect_owned_files(library_and_clients)) == ["Lib", "Client"]
    create_files(library_and_clients, {"lib.gpr": "invalid"})
    with pytest.raises(adalyze.InvalidProject, match="lib.gpr:1:1"):
        load_workspace(library_and_clients)


def test_sources_outside_every_project_form_a_member(tmp_path):
    files = {"tests/t.gpr": format_gpr("", "T"), "tests/t.ads": "package T is end;", "src/p.ads": "package P is end;"}
    create_files(tmp_path, files, "tests/windows/t.ads")
    assert collect_owned_files(tmp_path) == {"T": "tests/t.ads", tmp_path.name: "src/p.ads"}


def test_workspace_project_precedes_installed_project(tmp_path, monkeypatch):
    create_fake_gnat(tmp_path / "gnat")
    monkeypatch.setenv("PATH", str(tmp_path / "gnat" / "bin"))
    library = format_gpr("", "Lib")
    files = {"gnat/share/gpr/lib.gpr": library, "w/z/lib.gpr": library, "w/a/a.gpr": format_gpr("", "A", 'with "lib";')}
    create_files(tmp_path, files, "gnat/share/gpr/lib.ads w/z/lib.ads")
    assert format_relative_paths(tmp_path, load_workspace(tmp_path / "w").source_files()) == "w/z/lib.ads"


def test_crates_depend_on_workspace_crates_and_report_others_once(tmp_path):
    for name, dependency in (("lib", "zlib"), ("tests", "lib")):
        manifest = f'name = "{name}"\n[[depends-on]]\n{dependency} = "*"'
        project = format_gpr("", name, f'with "config/{name}_config.gpr";')
        create_files(tmp_path / name, {"alire.toml": manifest, f"{name}.gpr": project}, f"{name}.ads")
    assert collect_owned_files(tmp_path) == {"lib": "lib/lib.ads", "tests": "tests/tests.ads"}
    (error,) = load_workspace(tmp_path).errors
    assert "crate zlib is not fetched" in error


def test_too_many_project_files_are_refused(library_and_clients, monkeypatch):
    monkeypatch.setattr(workspace_module, "MAX_PROJECT_FILES", 2)
    with pytest.raises(adalyze.InvalidProject, match="3 project files exceed the limit of 2"):
        load_workspace(library_and_clients)


def test_unfetched_crate_of_invalid_member_is_reported_once(tmp_path):
    files = {
        "app/alire.toml": 'name = "app"\n[[depends-on]]\nzlib = "*"',
        "app/app.gpr": format_gpr('X := external ("BOARD");', "App", 'with "zlib";'),
        "tool/tool.gpr": format_gpr("", "Tool", 'with "zlib";'),
    }
    create_files(tmp_path, files, "tool/tool.ads")
    (error,) = (error for error in load_workspace(tmp_path).errors if "zlib" in error.partition(": ")[2])
    assert "crate zlib is not fetched" in error


def test_imported_sources_belong_to_importer_and_not_to_later_member_that_lists_them(tmp_path):
    files = {
        "app.gpr": format_gpr("", "App", 'with "lib/lib";'),
        "lib/lib.gpr": format_gpr("", "Lib"),
        "tests/tests.gpr": format_gpr('for Source_Dirs use (".", "../lib");', "Tests"),
    }
    create_files(tmp_path, files, "main.adb lib/lib.ads tests/test.adb")
    assert collect_owned_files(tmp_path) == {"App": "lib/lib.ads main.adb", "Tests": "tests/test.adb"}


def test_member_owns_its_sources_although_earlier_member_imports_it(tmp_path):
    for name, prefix in (("app", 'with "lib";'), ("lib", "")):
        files = {"alire.toml": f'name = "{name}"', f"{name}.gpr": format_gpr("", name, prefix)}
        create_files(tmp_path / name, files, f"{name}.ads")
    assert collect_owned_files(tmp_path) == {"app": "app/app.ads", "lib": "lib/lib.ads"}


@pytest.mark.parametrize("crate_directory", [".", "binaries"])
def test_crate_without_project_file_is_not_a_member(library_and_clients, crate_directory):
    create_files(library_and_clients / crate_directory, {"alire.toml": 'name = "binaries"'})
    assert list(collect_owned_files(library_and_clients)) == ["Lib", "Client", "Server"]
    assert load_workspace(library_and_clients).errors == []


@pytest.mark.parametrize("extension, directories", [("", '".", "../src"'), ('extends "../lib.gpr"', '"."')])
def test_sources_move_to_member_that_has_their_withed_units(tmp_path, extension, directories):
    files = {
        "lib.gpr": format_gpr('for Source_Dirs use ("src");', "Lib"),
        "src/lib.ads": "-- with Comment;\nwith Ada.Text_IO,\n  Config; package Lib is end;",
        "tests/tests.gpr": format_gpr(f"for Source_Dirs use ({directories});", "Tests", extension=extension),
    }
    create_files(tmp_path, files, "src/lib.adb tests/config.ads")
    assert collect_owned_files(tmp_path) == {"Tests": "src/lib.adb src/lib.ads tests/config.ads"}
    create_files(tmp_path, {"src/lib.ads": "with Absent; package Lib is end;"})
    assert collect_owned_files(tmp_path) == {"Lib": "src/lib.adb src/lib.ads", "Tests": "tests/config.ads"}


def test_missing_runtimes_are_reported_once(tmp_path):
    for name in ("a", "b", "c"):
        create_files(tmp_path / name, {"p.gpr": format_gpr(f'for Runtime ("Ada") use "light-{name}";')}, "x.ads")
    (error,) = load_workspace(tmp_path).errors
    assert '"light-a" is not installed' in error and error.endswith("so do 2 more projects")


def test_error_that_all_members_share_is_raised_once(tmp_path):
    files = {f"{name}.gpr": format_gpr("", name, 'with "shared";') for name in ("a", "b")}
    create_files(tmp_path, files | {"shared.gpr": format_gpr('X := external ("BOARD");', "Shared", "abstract")})
    with pytest.raises(adalyze.InvalidProject) as error:
        load_workspace(tmp_path)
    assert str(error.value).count("pass -X BOARD") == 1


def test_source_with_malformed_unit_name_is_no_error_of_the_directory(tmp_path):
    create_files(tmp_path, {"broken.ada": "separate () procedure is begin null; end;"})
    assert load_workspace(tmp_path).errors == []
