import doctest
import json

import pytest
from commands import run_adalyze
from contexts import EXAMPLE, ROOT, write_files
from project_trees import format_gpr

import adalyze


def read_directory(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes().decode("latin-1") for path in files}


def substitute_name(files, name):
    """Substitute `name` for `@`, and `name` in lower case for `%`, in the paths and texts of `files`."""
    return {
        file.replace("%", name.lower()): text.replace("@", name).replace("%", name.lower())
        for file, text in files.items()
    }


def assert_rename_round_trip(directory, files, full_name, **options):
    write_files(directory, substitute_name(files, "Old"))
    context = adalyze.open_project(directory / "p.gpr" if "p.gpr" in files else directory, **options)
    for old_name, new_name in ("Old", "Fresh"), ("Fresh", "Old"):
        adalyze.rename(context.find_by_name(full_name.replace("@", old_name))[0], new_name).write()
        assert read_directory(directory) == substitute_name(files, new_name)


def create_unit_hierarchy(spec_suffix=".ads", body_suffix=".adb", dot_replacement="-"):
    return {
        f"%{spec_suffix}": "package @ is procedure Q; end @;",
        f"%{body_suffix}": "package body @ is procedure Q is separate; end @;",
        f"%{dot_replacement}q{body_suffix}": "separate (@) procedure Q is begin null; end Q;",
        f"%{dot_replacement}child{spec_suffix}": "package @.Child is X : Integer; end @.Child;",
        f"main{body_suffix}": "with @.Child; pragma Elaborate (@); procedure Main is begin @.Child.X := 1; end Main;",
    }


NAMING_PACKAGE = (
    'package Naming is for Spec_Suffix ("Ada") use ".1.ada"; for Body_Suffix ("Ada") use ".2.ada"; {} end Naming;'
)
UNIT_RENAME_CASES = {
    "directory": create_unit_hierarchy(),
    "project": create_unit_hierarchy() | {"p.gpr": format_gpr("")},
    "naming scheme": create_unit_hierarchy(".1.ada", ".2.ada", "__")
    | {"p.gpr": format_gpr(NAMING_PACKAGE.format('for Dot_Replacement use "__";'))},
    "listed files": {"%.ads": "package @ is end @;", "p.gpr": format_gpr('for Source_Files use ("%.ads");')},
    "list file": {"%.ads": "package @ is end @;", "p.gpr": format_gpr('for Source_List_File use "l";'), "l": "%.ads\n"},
    "main": {
        "%.adb": "procedure @ is begin null; end @;",
        "p.gpr": format_gpr('for Main use ("%"); package Builder is for Executable ("%.adb") use "old"; end Builder;'),
    },
    "naming exception": {
        "odd.txt": "package @ is end @;",
        "p.gpr": format_gpr('package Naming is for Spec ("@") use "odd.txt"; end Naming;'),
    },
    "a file that is not named after its unit": {"all.ada": "package @ is end @; with @; package Q is end Q;"},
}


@pytest.mark.parametrize("files", UNIT_RENAME_CASES.values(), ids=UNIT_RENAME_CASES)
def test_unit_rename_renames_files(tmp_path, files):
    assert_rename_round_trip(tmp_path, files, "@")


def test_stub_rename_renames_subunit_file(tmp_path):
    files = {
        "m.adb": "procedure M is procedure @ is separate; begin @; end M;",
        "m-%.adb": "separate (M) procedure @ is begin null; end @;",
    }
    assert_rename_round_trip(tmp_path, files, "M.@")


def test_applied_unit_rename_resolves_and_can_be_written(tmp_path):
    write_files(tmp_path, substitute_name(UNIT_RENAME_CASES["project"], "Old"))
    context = adalyze.open_project(tmp_path)
    change = adalyze.rename(context.find_by_name("Old")[0], "Fresh")
    change.apply()
    target = context.get_from_file(tmp_path / "main.adb").root.find(adalyze.AssignStmt).f_dest.p_xref()
    assert target.unit.filename == str(tmp_path / "fresh-child.ads")
    assert read_directory(tmp_path) == substitute_name(UNIT_RENAME_CASES["project"], "Old")
    change.write()
    assert read_directory(tmp_path) == substitute_name(UNIT_RENAME_CASES["project"], "Fresh")


VARIANT_SOURCES = {
    "common/main.adb": "with Arch; procedure Main is X : Integer := Arch.@; begin null; end Main;",
    "a/arch.ads": "package Arch is @ : constant := 32; end Arch;",
    "b/arch.ads": "package Arch is @ : constant := 64; Twice : constant := 2 * @; end Arch;",
}
AGGREGATE_PROJECT = VARIANT_SOURCES | {
    "p.gpr": format_gpr('for Project_Files use ("a.gpr", "b.gpr");', prefix="aggregate"),
    "a.gpr": format_gpr('for Source_Dirs use ("common", "a");', "A"),
    "b.gpr": format_gpr('for Source_Dirs use ("common", "b");', "B"),
}


def test_rename_covers_all_aggregate_subprojects(tmp_path):
    assert_rename_round_trip(tmp_path, AGGREGATE_PROJECT, "Arch.@", project="a")


def test_rename_covers_other_scenarios(tmp_path):
    scenario = 'type T is ("a", "b"); V : T := external ("V", "a"); for Source_Dirs use ("common", V);'
    assert_rename_round_trip(tmp_path, VARIANT_SOURCES | {"p.gpr": format_gpr(scenario)}, "Arch.@")


def test_rename_refuses_conflict_in_other_subproject(tmp_path):
    write_files(tmp_path, substitute_name(AGGREGATE_PROJECT, "Old"))
    result = run_adalyze(tmp_path, "rename", "-P", "p.gpr", "a/arch.ads:1:17", "Twice", "--write")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "arch.ads:1:39: error: " in result.stderr
    assert read_directory(tmp_path) == substitute_name(AGGREGATE_PROJECT, "Old")


def test_rename_refuses_reference_in_inactive_preprocessor_branch(tmp_path):
    switches = 'package Compiler is for Default_Switches ("Ada") use ("-gnateDFast=False"); end Compiler;'
    text = "procedure M is\n A, B : Integer;\nbegin\n#if Fast then\n A := 1;\n#end if;\n B := A;\nend M;\n"
    write_files(tmp_path, {"p.gpr": format_gpr(switches), "m.adb": text})
    context = adalyze.open_project(tmp_path)
    with pytest.raises(adalyze.RefactoringError, match="m.adb:5:2: .*preprocessor"):
        adalyze.rename(context.find_by_name("M.A")[0], "N")
    adalyze.rename(context.find_by_name("M.B")[0], "N").write()
    assert read_directory(tmp_path)["m.adb"] == text.replace("B", "N")


def test_non_ascii_name_is_written_in_compiler_charset(tmp_path):
    write_files(tmp_path, {"p.gpr": format_gpr(""), "q.ads": "package Q is X : Integer; end Q;"})
    name = adalyze.open_project(tmp_path).find_by_name("Q.X")[0]
    with pytest.raises(adalyze.RefactoringError, match="cannot represent"):
        adalyze.rename(name, "Δ")
    adalyze.rename(name, "Größe").write()
    assert read_directory(tmp_path)["q.ads"] == "package Q is Größe : Integer; end Q;"


def test_rename_command_requires_write_flag(tmp_path):
    write_files(tmp_path, substitute_name(AGGREGATE_PROJECT, "Old"))
    arguments = "rename", "-P", "p.gpr", "main.adb:1:50", "Fresh"
    dry_run = run_adalyze(tmp_path, *arguments)
    assert (dry_run.exit_code, dry_run.stdout.count("diff --git")) == (0, 3)
    assert json.loads(run_adalyze(tmp_path, *arguments, "--format", "json").stdout)[0]["edits"] == [
        {"start": {"line": 1, "column": 17}, "end": {"line": 1, "column": 20}, "text": "Fresh"}
    ]
    assert read_directory(tmp_path) == substitute_name(AGGREGATE_PROJECT, "Old")
    assert run_adalyze(tmp_path, *arguments, "--write").stdout == dry_run.stdout
    assert read_directory(tmp_path) == substitute_name(AGGREGATE_PROJECT, "Fresh")


def test_refactoring_page_doctests(monkeypatch):
    monkeypatch.chdir(EXAMPLE)
    page_path = str(ROOT / "docs" / "refactoring.md")
    result = doctest.testfile(page_path, module_relative=False, optionflags=doctest.ELLIPSIS)
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize("cache", ["settings/cache/builds/shapes_1.0.0_ab/cd", "app/alire/cache/pins/shapes"])
def test_cached_alire_crate_is_not_modified(tmp_path, monkeypatch, cache):
    monkeypatch.setenv("ALIRE_SETTINGS_DIR", str(tmp_path / "settings"))
    monkeypatch.setenv("GPR_PROJECT_PATH", str(tmp_path / cache))
    files = {
        f"{cache}/shapes.gpr": format_gpr("", "Shapes"),
        f"{cache}/shapes.ads": "with Ada.Calendar; package Shapes is Area : Integer; end Shapes;",
        "app/app.gpr": format_gpr("", "App", 'with "shapes";'),
        "app/app.ads": "with Shapes; package App is Area : Integer := Shapes.Area; end App;",
    }
    write_files(tmp_path, files)
    assert run_adalyze(tmp_path / "app", "rename", "Shapes.Area", "Surface", "--write").exit_code == 1
    assert run_adalyze(tmp_path / "app", "fix", "unused-clauses", "--write").exit_code == 0
    assert read_directory(tmp_path) == files
