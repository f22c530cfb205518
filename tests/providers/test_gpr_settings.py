"""The switches, toolchain attributes and file system properties that affect a project's sources."""

import os
import pickle
import sys

import pytest
from project_trees import (
    SPEC,
    create_fake_gnat,
    create_files,
    format_gpr,
    format_relative_paths,
    format_sources,
    load_gpr,
)

import adalyze
from adalyze.providers.gpr.switch_options import GPROptions, UsageError
from adalyze.providers.loading import load_project


def format_compiler_package(switches, index="Ada"):
    return f'package Compiler is for Switches ("{index}") use ({switches}); end Compiler;'


@pytest.mark.parametrize(
    "switches, expected",
    [
        ('"-g"', 90),
        ('"-gnaty"', 79),
        ('"-gnatg"', 79),
        ('"-gnaty3aL5M120b"', 120),
        ('"-gnatyg", "-gnatyM100"', 100),
        ('"-gnatyy", "-gnaty-m"', 90),
        ('"-gnatyM100", "-gnatyN"', 90),
    ],
)
def test_line_length_from_switches_or_manifest(tmp_path, switches, expected):
    create_files(tmp_path, {"p.gpr": format_gpr(format_compiler_package(switches)), "adalyze.yaml": "line_length: 90"})
    provider = load_project(tmp_path / "p.gpr").create_unit_provider()
    assert provider.settings_for(str(tmp_path / "a.ads")).max_line_length == expected


def test_switches_of_body_apply_to_spec_and_subunits_but_not_children(tmp_path):
    files = {
        "p.gpr": format_gpr(format_compiler_package('"-gnat95"', "a.adb")),
        "a-b.adb": "with X; separate (A) procedure B is procedure C is separate; begin null; end;",
        "a-b-c.adb": "separate (A.B) procedure C is begin null; end;",
        "a-child.adb": "procedure A.Child is procedure C is separate; begin null; end;",
    }
    create_files(tmp_path, files, "a.ads a.adb")
    provider = load_gpr(tmp_path).create_unit_provider()
    ada_95_files = [file for file in provider.source_files() if provider.settings_for(file).language_version == 95]
    assert format_relative_paths(tmp_path, ada_95_files) == "a-b-c.adb a-b.adb a.adb a.ads"


@pytest.mark.parametrize(
    "switches, variable", [('"-I../include"', ""), ('"-I-", "-I", "../include"', ""), ('"-g"', "include")]
)
def test_include_directories_provide_read_only_units(tmp_path, monkeypatch, switches, variable):
    monkeypatch.setenv("ADA_INCLUDE_PATH", variable and str(tmp_path / variable))
    create_files(
        tmp_path,
        {"p.gpr": format_gpr('for Object_Dir use "obj";' + format_compiler_package(switches))},
        "include/a.ads",
    )
    provider = load_gpr(tmp_path).create_unit_provider()
    path = str(tmp_path / "include" / "a.ads")
    assert (provider.find("a", SPEC), provider.is_read_only(path), provider.source_files()) == (path, True, [])


def test_target_and_runtime_come_from_imported_project(tmp_path, monkeypatch):
    runtime_root = create_fake_gnat(tmp_path / "gnat", "arm-eabi", "arm-eabi-gnatls", ["rts-light"])
    monkeypatch.setenv("PATH", str(tmp_path / "gnat" / "bin"))
    declarations = 'for Target use Bsp\'Target; for Runtime ("Ada") use Bsp\'Runtime ("Ada");'
    files = {
        "bsp.gpr": format_gpr('for Target use "arm-eabi"; for Runtime ("Ada") use "light";', "Bsp", "abstract"),
        "p.gpr": format_gpr(declarations, prefix='with "bsp";'),
    }
    create_files(tmp_path, files)
    assert load_gpr(tmp_path).runtime.directory == str(runtime_root / "rts-light")


def test_all_missing_externals_are_reported_together(tmp_path):
    declarations = 'A := external ("A_1"); case A is when "x" => V := "1"; end case; B := V & external ("B_1");'
    files = {"q.gpr": format_gpr('C := external ("C_1");', "Q"), "p.gpr": format_gpr(declarations, prefix='with "q";')}
    create_files(tmp_path, files)
    with pytest.raises(adalyze.InvalidProject) as raised:
        load_gpr(tmp_path)
    assert [line.split('"')[1] for line in str(raised.value).splitlines()] == ["C_1", "A_1", "B_1"]


def test_file_as_list_is_relative_to_project_and_is_an_input(tmp_path):
    declarations = 'for Source_Files use File_As_List ("list.txt") & File_As_List ("absent.txt");'
    create_files(tmp_path, {"p.gpr": format_gpr(declarations), "list.txt": b"a.ads\r\nb.ads\r\n"}, "a.ads b.ads c.ads")
    assert format_sources(tmp_path) == "a.ads b.ads"
    assert {str(tmp_path / "list.txt"), str(tmp_path / "absent.txt")} <= set(load_gpr(tmp_path).get_input_paths())


def test_package_check_is_exposed(tmp_path):
    package = 'package Check is for Default_Switches ("Ada") use ("-rules", "+RGoto_Statements"); end Check;'
    create_files(tmp_path, {"p.gpr": format_gpr(package)})
    attributes = load_gpr(tmp_path).get_check_attributes()
    assert {name: value.strings for name, value in attributes.items()} == {
        "default_switches": ("-rules", "+RGoto_Statements")
    }


def test_pickle_omits_process_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("UNRELATED", "unrelated value")
    create_files(tmp_path, {"p.gpr": format_gpr("")}, "a.ads")
    data = pickle.dumps(load_gpr(tmp_path).create_unit_provider())
    assert b"unrelated value" not in data
    assert pickle.loads(data).find("a", SPEC) == str(tmp_path / "a.ads")


def test_missing_project_message_abbreviates_search_path(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr("", prefix='with "gone";')})
    project = load_gpr(tmp_path, project_path=[str(tmp_path / name) for name in "abc"])
    assert f"searched in {tmp_path}, {tmp_path / 'a'} and " in project.errors[0]
    assert str(tmp_path / "c") in project.search_path and str(tmp_path / "c") not in project.errors[0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems require file names to be Unicode")
@pytest.mark.parametrize("directory_encoding", ["latin-1", "utf-8"])
def test_latin_1_project_finds_non_ascii_directory(tmp_path, directory_encoding):
    directory = os.fsdecode("données".encode(directory_encoding))
    create_files(
        tmp_path, {"p.gpr": format_gpr('for Source_Dirs use ("données");').encode("latin-1")}, f"{directory}/a.ads"
    )
    assert format_sources(tmp_path) == f"{directory}/a.ads"


def test_file_names_ignore_case_on_case_insensitive_file_system(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr('for Excluded_Source_Files use ("OLD.ads");')}, "Main.ADB old.ads")
    if not (tmp_path / "P.GPR").exists():
        assert format_sources(tmp_path) == "old.ads"
        (tmp_path / "P.GPR").hardlink_to(tmp_path / "p.gpr")  # This is how such a file system is detected.
    assert format_sources(tmp_path) == "Main.ADB"


@pytest.mark.parametrize("excluded, expected", [("", "a-b.sep a.adb"), ('"a-b.sep"', "a.adb")])
def test_separate_suffix_takes_precedence_over_body_suffix(tmp_path, excluded, expected):
    declarations = (
        f'for Excluded_Source_Files use ({excluded}); package Naming is for Separate_Suffix use ".sep"; end Naming;'
    )
    create_files(tmp_path, {"p.gpr": format_gpr(declarations)}, "a.adb a-b.adb a-b.sep")
    assert (format_sources(tmp_path), load_gpr(tmp_path).errors) == (expected, [])


@pytest.mark.parametrize("pragma, expected", [("Source_File_Name", ""), ("Source_File_Name_Project", "a.txt")])
def test_only_project_form_of_pragma_lists_a_source(tmp_path, pragma, expected):
    package = 'package Builder is for Global_Configuration_Pragmas use "p.adc"; end Builder;'
    create_files(
        tmp_path, {"p.gpr": format_gpr(package), "p.adc": f'pragma {pragma} (A, Spec_File_Name => "a.txt");'}, "a.txt"
    )
    assert format_sources(tmp_path) == expected
    assert load_gpr(tmp_path).create_unit_provider().get_project_files() == [str(tmp_path / "a.txt")]


def test_project_loads_from_switches(tmp_path):
    files = {
        "p.gpr": format_gpr('for Source_Dirs use (external ("D"));', prefix='with "q";'),
        "lib/q.gpr": format_gpr("", "Q"),
    }
    create_files(tmp_path, files, "d/a.ads lib/q.ads")
    options = GPROptions()
    options.add_switch(GPROptions.Option.P, "other.gpr")
    with pytest.raises(UsageError, match='switch P is already set to "other.gpr"'):
        options.add_switch(GPROptions.Option.P, "p.gpr")
    with pytest.raises(UsageError, match='needs NAME=VALUE, not "D"'):
        options.add_switch(GPROptions.Option.X, "D")
    options.add_switch(GPROptions.Option.P, str(tmp_path / "p.gpr"), override=True)
    options.add_switch(GPROptions.Option.X, "D=d")
    options.add_switch(GPROptions.Option.AP, str(tmp_path / "lib"))
    assert format_relative_paths(tmp_path, adalyze.GPRProject(options).source_files()) == "d/a.ads lib/q.ads"


def test_bytes_arguments_and_context_charset(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr('for Source_Dirs use (external ("D"));'), "d/a.ads": b"-- \xa4"})
    provider = adalyze.UnitProvider.for_project(bytes(tmp_path / "p.gpr"), b"p", {b"D": b"d"})
    assert format_relative_paths(tmp_path, provider.source_files()) == "d/a.ads"
    context = load_gpr(tmp_path, scenario_vars={"D": "d"}).create_context("", charset="iso-8859-15")
    assert context.get_from_provider("a", SPEC).text == "-- \u20ac"


def test_unit_keys_are_listed_only_if_file_names_determine_them(tmp_path):
    create_files(tmp_path, {"a/p.gpr": format_gpr(""), "b/adalyze.yaml": "naming: {}"}, "a/p-q.ads b/p-q.ads c/p-q.ads")
    providers = [load_project(tmp_path / name).create_unit_provider() for name in "abc"]
    assert [provider.list_unit_keys() for provider in providers] == [[("p.q", SPEC)], [("p.q", SPEC)], None]


@pytest.mark.parametrize(
    "switches, expected", [('"-gnatX0"', True), ('"-gnatX"', False), ('"-gnatX0", "-gnat12"', False)]
)
def test_switch_allows_all_extensions(tmp_path, switches, expected):
    create_files(tmp_path, {"p.gpr": format_gpr(format_compiler_package(switches))}, "a.ads")
    provider = load_gpr(tmp_path).create_unit_provider()
    assert provider.settings_for(str(tmp_path / "a.ads")).allows_all_extensions == expected
