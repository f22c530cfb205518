"""Errors in the use of a substitute for a missing library: the bundled specs, an older GNAT, an installed project."""

import pytest
from findings import assert_marked_errors
from project_trees import create_fake_gnat, create_files, format_gpr

import adalyze
from adalyze.providers.alire.versions import get_minimum_major_version
from adalyze.providers.loading import load_project
from adalyze.providers.predefined import Runtime

WIDGETS = """
    package Widgets is
       type Widget is tagged null record;
       type Widget_Access is access Widget'Class;
       procedure Show (W : Widget) is null;
    end Widgets;
"""


@pytest.fixture
def gnat_directory(tmp_path, monkeypatch):
    runtime_root = create_fake_gnat(tmp_path / "gnat")
    create_files(runtime_root, {"adainclude/interfac.ads": "package Interfaces is end;"})
    create_files(tmp_path / "gnat/share/gpr", {"widgets.gpr": format_gpr("", "Widgets"), "widgets.ads": WIDGETS})
    monkeypatch.setenv("PATH", str(tmp_path / "gnat" / "bin"))
    return runtime_root


def check_crate(directory, dependency, source, project_prefix=""):
    manifest = f'name = "app"\n[[depends-on]]\n{dependency}'
    create_files(
        directory, {"alire.toml": manifest, "app.gpr": format_gpr("", "App", project_prefix), "main.adb": source}
    )
    context = adalyze.open_project(directory, print_errors=False)
    return adalyze.check(context.get_from_file(directory / "main.adb"), disable=["warnings"])


@pytest.mark.parametrize(
    "declarations, statement",
    [
        ("", "Widgets.Quit;"),
        ("use Widgets;", "Quit;"),
        ("W : Widgets.Widget_Access;", "W.Hide;"),
        ("W : Widgets.Widget;", "Widgets.Show (W, True);"),
        ("type Button is new Widgets.Widget with null record; B : Button;", "B.Hide;"),
        (
            "package P is type B is new Widgets.Widget with null record; "
            "overriding procedure Hide (X : B) is null; end;",
            "null;",
        ),
    ],
)
def test_error_in_installed_project_is_reported_only_if_it_replaces_no_crate(
    tmp_path, gnat_directory, declarations, statement
):
    source = f"with Widgets; procedure Main is {declarations} begin {statement} end;"
    assert check_crate(tmp_path / "app", 'widgets4 = "*"', source, 'with "widgets";') == []
    assert len(check_crate(tmp_path / "app", 'gnat = "*"', source, 'with "widgets";')) == 1


def test_error_unrelated_to_installed_project_is_reported(tmp_path, gnat_directory):
    source = "with Widgets; procedure Main is W : Widgets.Widget; begin W.Show; Quit; end;"
    (finding,) = check_crate(tmp_path / "app", 'widgets = "*"', source, 'with "widgets";')
    assert finding.message == '"Quit" is not declared'


@pytest.mark.parametrize("constraint, is_outdated", [(">=15", True), ("^14.2", False)])
def test_error_in_library_of_older_gnat_says_so(tmp_path, gnat_directory, constraint, is_outdated):
    source = "with Interfaces; use Interfaces; procedure Main is X : Integer_256; begin null; end;"
    (finding,) = check_crate(tmp_path / "app", f'gnat = "{constraint}"', source)
    expected = ["the crate requires GNAT 15 or later, but the library of GNAT 14.2.0 is used"] * is_outdated
    assert [note.message for note in finding.notes] == expected
    assert [error.partition("alire.toml: ")[2] for error in load_project(tmp_path / "app").errors] == expected


@pytest.mark.parametrize("constraint, error_count", [(">=15", 0), (">=14", 1)])
def test_expanded_name_that_older_gnat_lacks_is_no_error(tmp_path, gnat_directory, constraint, error_count):
    source = "with Interfaces; procedure Main is X : Interfaces.Integer_256; begin null; end;"
    assert len(check_crate(tmp_path / "app", f'gnat = "{constraint}"', source)) == error_count


@pytest.mark.parametrize(
    "declarations, error_count",
    [("", 1), ('for Target use "arm-eabi";', 0), ("for Target use Runtime_Build'Target;", 0)],
)
def test_interrupt_name_of_missing_runtime_is_no_error(tmp_path, monkeypatch, declarations, error_count):
    monkeypatch.setenv("PATH", "")
    source = "with Ada.Interrupts.Names; package P is X : constant := Ada.Interrupts.Names.Timer_Interrupt; end;"
    create_files(tmp_path, {"p.gpr": format_gpr(declarations, prefix='with "runtime_build";'), "p.ads": source})
    assert len(adalyze.check(adalyze.open_project(tmp_path, print_errors=False), disable=["warnings"])) == error_count


def test_missing_child_of_subprogram_is_one_error():
    main = "with Tool.Runner;  --! missing-unit\nprocedure Main is begin Tool.Runner.Run; end;"
    assert_marked_errors({"tool.adb": "procedure Tool is begin null; end;", "main.adb": main})


def test_predefined_unit_that_installed_gnat_lacks_says_so(tmp_path, gnat_directory):
    (finding,) = check_crate(tmp_path / "app", 'zlib = "*"', "with Interfaces.C; procedure Main is begin null; end;")
    assert "it is a predefined unit, but not in the library of GNAT 14.2.0" in finding.message


@pytest.mark.parametrize(
    "declarations, statement, has_note",
    [
        ("", "GNAT.OS_Lib.Reboot;", True),
        ("use GNAT.OS_Lib;", "Reboot;", True),
        ("", "GNAT.OS_Lib.OS_Exit (1, 2);", True),
        ("", "Reboot;", False),
    ],
)
def test_error_in_bundled_spec_says_so(tmp_path, monkeypatch, declarations, statement, has_note):
    monkeypatch.setenv("PATH", "")
    source = f"with GNAT.OS_Lib; procedure Main is {declarations} begin {statement} end;"
    (finding,) = check_crate(tmp_path, 'gnat = ">=15"', source)
    assert any("this bundled spec replaces GNAT's library" in note.message for note in finding.notes) == has_note


def test_error_in_child_of_bundled_unit_says_so():
    context = adalyze.AnalysisContext(unit_provider=Runtime())
    source = "package Ada.Strings.Unbounded.Extension is private X : Shared_Buffer; end;"
    (finding,) = adalyze.check(context.get_from_buffer("extension.ads", source), disable=["warnings"])
    assert "this bundled spec replaces GNAT's library" in finding.notes[0].message


@pytest.mark.parametrize(
    "constraint, expected",
    [
        ("*", 0),
        ("any", 0),
        ("^14.2", 14),
        ("13.1.0", 13),
        ("<13", 0),
        ("/=2020 & >=11", 11),
        ("(>=11 & <2000) | >=2021", 11),
        ("!(>=13)", 0),
    ],
)
def test_minimum_major_version(constraint, expected):
    assert get_minimum_major_version(constraint) == expected
