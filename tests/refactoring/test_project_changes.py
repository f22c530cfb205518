import shutil
import subprocess

import pytest
from commands import run_adalyze
from contexts import create_context, get_node_at, write_files
from refactorings import assert_refactors, get_first_refusal

import adalyze

MAIN = "procedure Main is begin null; end Main;\n"
SETTINGS = {
    "p.gpr": "project P is end P;",
    "settings.ads": "package Settings is Limit : constant := 10; end Settings;\n",
    "main.adb": "with Settings; procedure Main is X : Integer := Settings.Limit; begin null; end Main;\n",
}


def read_tree(directory):
    paths = (path for path in directory.rglob("*") if ".git" not in path.parts and not path.is_dir())
    return {str(path.relative_to(directory)): (path.is_symlink(), path.read_bytes()) for path in paths}


@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p1", "--binary"]])
@pytest.mark.parametrize(("subdirectory", "is_link"), [(".", False), (".", True), ("component", False)])
def test_diff_gives_same_tree_as_write(tmp_path, tool, subdirectory, is_link):
    if not shutil.which(tool[0]) or not shutil.which("git"):
        pytest.skip(f"requires git and {tool[0]}")
    patched, written = tmp_path / "patched" / subdirectory, tmp_path / "written"
    for directory in (patched, written):
        write_files(directory, SETTINGS)
        if is_link:
            (directory / "common").mkdir()
            (directory / "settings.ads").rename(directory / "common" / "settings.ads")
            (directory / "settings.ads").symlink_to("common/settings.ads")
    subprocess.run(["git", "init", "-q"], cwd=tmp_path / "patched", check=True)
    diff = run_adalyze(patched, "rename", "Settings", "Options").stdout_bytes
    subprocess.run(tool, input=diff, cwd=patched, check=True, capture_output=True)
    assert run_adalyze(written, "rename", "Settings", "Options", "--write").exit_code == 0
    assert "options.ads" in read_tree(written)
    assert read_tree(patched) == read_tree(written)


def test_write_refuses_after_searched_file_changes(tmp_path):
    write_files(tmp_path, SETTINGS | {"other.ads": "package Other is end Other;"})
    context = adalyze.open_project(tmp_path / "p.gpr")
    change = adalyze.rename(context.find_by_name("Settings.Limit")[0], "Maximum")
    (tmp_path / "other.ads").write_text("with Settings; package Other is Y : Integer := Settings.Limit; end Other;")
    with pytest.raises(adalyze.RefactoringError, match="other.ads: has changed since it was searched"):
        change.write()
    assert (tmp_path / "settings.ads").read_text() == SETTINGS["settings.ads"]


def test_extended_project_is_not_modified(tmp_path):
    write_files(tmp_path / "base", SETTINGS | {"extra.ads": "with Settings; package Extra is end Extra;"})
    extension = {
        "e.gpr": 'project E extends "base/p.gpr" is end E;',
        "own.ads": "with Settings; package Own is end Own;",
    }
    write_files(tmp_path, extension)
    original = read_tree(tmp_path / "base")
    result = run_adalyze(tmp_path, "rename", "-P", "e.gpr", "Settings.Limit", "Maximum", "--write")
    assert result.exit_code == 1 and "belongs to the extended project P" in result.stderr
    assert run_adalyze(tmp_path, "fix", "unused-clauses", "-P", "e.gpr", "--write").exit_code == 0
    assert (tmp_path / "own.ads").read_text() == "package Own is end Own;"
    assert read_tree(tmp_path / "base") == original


def test_only_owning_project_file_is_edited(tmp_path):
    files = {"both.gpr": 'aggregate project Both is for Project_Files use ("a/a.gpr", "b/b.gpr"); end Both;'}
    for name in "ab":
        project_text = f'project {name} is for Main use ("main.adb"); end {name};'
        files |= {f"{name}/{name}.gpr": project_text, f"{name}/main.adb": MAIN}
    write_files(tmp_path, files)
    assert run_adalyze(tmp_path, "rename", "-P", "both.gpr", "b/main.adb:1:11", "Server", "--write").exit_code == 0
    assert (tmp_path / "a/a.gpr").read_text() == files["a/a.gpr"]
    assert '("server.adb")' in (tmp_path / "b/b.gpr").read_text()


def test_configuration_pragmas_follow_unit(tmp_path):
    pragmas = 'pragma Source_File_Name_Project ({0}, Spec_File_Name => "{1}.ads");\n'
    pragmas += "pragma Restrictions (No_Dependence => {0}.A);"
    project_text = 'project P is package Builder is for Global_Configuration_Pragmas use "p.adc"; end Builder; end P;'
    write_files(tmp_path, SETTINGS | {"p.gpr": project_text, "p.adc": pragmas.format("Settings", "settings")})
    assert run_adalyze(tmp_path, "rename", "Settings", "Options", "--write").exit_code == 0
    assert (tmp_path / "p.adc").read_text() == pragmas.format("Options", "options")


def test_excluded_file_name_is_refused(tmp_path):
    write_files(tmp_path, SETTINGS | {"p.gpr": 'project P is for Excluded_Source_Files use ("options.ads"); end P;'})
    assert 'excludes the new file name "options.ads"' in run_adalyze(tmp_path, "rename", "Settings", "Options").stderr


@pytest.mark.parametrize("arguments", [("fix", "expand-use"), ("replace", "1", "2")])
def test_check_exits_with_1_only_for_a_change(tmp_path, arguments):
    write_files(
        tmp_path, SETTINGS | {"q.ads": "with Settings; use Settings; package Q is X : Integer := Limit + 1; end Q;"}
    )
    assert run_adalyze(tmp_path, *arguments, "--check").exit_code == 1
    assert run_adalyze(tmp_path, *arguments, "--write").exit_code == 0
    assert run_adalyze(tmp_path, *arguments, "--check").exit_code == 0


def test_root_unit_becomes_child(tmp_path):
    files = {
        "zip.ads": "package Zip is end Zip;",
        "{file}.ads": "package {unit} is X : Integer; end {unit};",
        "{file}-io.ads": "package {unit}.IO is Y : Integer := X; end {unit}.IO;",
        "main.adb": "with {unit}.IO; use {unit}; procedure Main is begin {unit}.X := IO.Y; end Main;",
    }

    def format_files(file, unit):
        return {name.format(file=file): text.format(unit=unit) for name, text in files.items()}

    write_files(tmp_path, format_files("zip_streams", "Zip_Streams"))
    assert run_adalyze(tmp_path, "rename", "zip_streams.ads:1:9", "Zip.Streams", "--write").exit_code == 0
    assert {path.name: path.read_text() for path in tmp_path.glob("*.ad?")} == format_files(
        "zip-streams", "Zip.Streams"
    )


def test_child_keeps_visibility_of_old_parent(tmp_path):
    files = {
        "zip.ads": "package Zip is Size : Integer; end Zip;",
        "zip-streams.ads": "package Zip.Streams is X : Integer := Size; end Zip.Streams;",
        "main.adb": "with Zip.Streams;\nprocedure Main is begin Zip.Size := Zip.Streams.X; end Main;",
    }
    context = create_context(files, tmp_path)
    adalyze.rename(context.find_by_name("Zip.Streams")[0], "Standard.Streams").write()
    assert (tmp_path / "streams.ads").read_text() == (
        "with Zip; use Zip;\n\npackage Streams is X : Integer := Size; end Streams;"
    )
    assert (tmp_path / "main.adb").read_text() == (
        "with Zip;\nwith Streams;\nprocedure Main is begin Zip.Size := Streams.X; end Main;"
    )


@pytest.mark.parametrize(
    ("name", "new_name", "reason"),
    [
        ("P", "Missing.P", 'there is no library package "Missing"'),
        ("P", "P.Inner", "cannot become its own descendant"),
        ("X", "Q.X", "is not a library unit"),
        ("P", "Q.P", "the result would have an error"),
    ],
)
def test_invalid_parent_is_refused(name, new_name, reason):
    files = {"p.ads": "package P is X : Integer; end P;", "q.ads": "with P; package Q is Y : Integer := P.X; end Q;"}
    assert reason in get_first_refusal(
        files, lambda context: adalyze.rename(get_node_at(context, "p.ads", name), new_name)
    )


@pytest.mark.parametrize(
    "declaration",
    [
        'V : Color := Color\'Value ("RED");',
        "V : Color; S : String := V'Image;",
        "type Tint is new Color; S : String := Tint'Image (Tint'First);",
        "package IO is new Ada.Text_IO.Enumeration_IO (Color);",
    ],
)
def test_literal_with_observed_spelling_needs_allowance(declaration):
    text = f"with Ada.Text_IO; package P is type Color is («Red|Crimson», Blue); {declaration} end P;"

    def rename_literal(context, **options):
        return adalyze.rename(get_node_at(context, "p.ads", "Red"), "Crimson", **options)

    assert get_first_refusal({"p.ads": text}, rename_literal).endswith("[images]")
    assert_refactors(
        {"p.ads": text}, lambda context: rename_literal(context, allow=["images"]), check_idempotence=False
    )


@pytest.mark.parametrize(
    ("refactoring", "reason"),
    [
        (lambda name: adalyze.remove_parameter(name, "B"), "this call evaluates the default"),
        (lambda name: adalyze.reorder_parameters(name, ["B", "A"]), "would be evaluated in another order"),
        (lambda name: adalyze.add_parameter(name, "C : out Integer := 1"), "cannot have a default"),
        (lambda name: adalyze.add_parameter(name, "C : Integer := 1"), "dependency contract would have to list C"),
    ],
)
def test_profile_change_respects_defaults_and_contracts(refactoring, reason):
    contract = " with Depends => (null => (A, B))" * ("contract" in reason)
    text = f"""procedure Main is
       Count : Integer := 0;
       function Next return Integer with Import;
       procedure Op (A : Integer; B : Integer := Next) is null{contract};
    begin Op (Count); end Main;"""
    assert reason in get_first_refusal(
        {"main.adb": text}, lambda context: refactoring(get_node_at(context, "main.adb", "Op"))
    )
