"""The providers that need no project file, and the predefined library."""

import os

import pytest
from project_trees import (
    BODY,
    SPEC,
    create_fake_gnat,
    create_files,
    format_gpr,
    format_relative_paths,
    format_sources,
    load_gpr,
)

import adalyze
from adalyze.providers.krunch import get_predefined_stems
from adalyze.providers.predefined import find_runtime, is_bundled


@pytest.mark.parametrize(
    "name, stem",
    [
        ("ada.text_io", "a-textio"),
        ("ada.tags", "a-tags"),
        ("ada.strings.unbounded", "a-strunb"),
        ("ada.containers.indefinite_ordered_maps", "a-ciorma"),
        ("ada.wide_text_io.text_streams", "a-wttest"),
        ("ada.strings.wide_wide_fixed", "a-stzfix"),
        ("ada.long_long_long_integer_text_io", "a-llltio"),
        ("interfaces", "interfac"),
        ("interfaces.c.strings", "i-cstrin"),
        ("gnat.os_lib", "g-os_lib"),
        ("system.arith_128", "s-arit128"),
        ("unchecked_conversion", "unchconv"),
    ],
)
def test_krunched_file_names(name, stem):
    assert get_predefined_stems(name)[0] == stem


def test_naming_convention_provider(tmp_path):
    create_files(
        tmp_path, {}, "one/a~b.ads two/a~b.ads two/p-q.adb two/LOUD.ADS two/a-textio.ads two/p__q.1.ada two/p.ads~"
    )
    provider = adalyze.NamingConventionProvider([tmp_path / "one", tmp_path / "two"])
    paths = [
        provider.find(*unit_key) for unit_key in (("A.B", SPEC), ("P.Q", BODY), ("loud", SPEC), ("Ada.Text_IO", SPEC))
    ]
    assert format_relative_paths(tmp_path, paths).lower() == "one/a~b.ads two/p-q.adb two/loud.ads two/a-textio.ads"
    assert provider.find("p", SPEC) is None
    custom_provider = adalyze.NamingConventionProvider([tmp_path / "two"], ".1.ada", ".2.ada", "__")
    assert (
        format_relative_paths(tmp_path, [custom_provider.find("p.q", SPEC), *custom_provider.source_files()])
        == "two/p__q.1.ada two/p__q.1.ada"
    )


@pytest.mark.parametrize("name", ["", "a..b", "../secret", "a b", "1a", "a__b", "a_"])
def test_invalid_unit_name(name):
    with pytest.raises(adalyze.InvalidUnitNameError):
        adalyze.NamingConventionProvider().find(name, SPEC)


MULTI_UNIT_SOURCE = """
    with Ada.Text_IO; private package P.Q is end P.Q;
    generic with procedure Formal; package G is end G;
    generic function F return Integer;
    procedure Main is procedure Inner is null; begin null; end Main;
    separate (P.Q) task body T is begin null; end T;
    package I is new G (Main);
    procedure J is new K;
    package R renames P.Q;
    function S return Integer renames F;
    generic package H renames G;
"""


def test_auto_provider_finds_units_by_file_content(tmp_path):
    create_files(tmp_path, {"all.txt": MULTI_UNIT_SOURCE, "main.ads": "package Other is end Other;"})
    provider = adalyze.UnitProvider.auto([tmp_path / "all.txt", tmp_path / "main.ads", tmp_path / "missing"])
    unit_keys = [(name, SPEC) for name in "p.q g f i j r s h".split()] + [("main", BODY), ("p.q.t", BODY)]
    assert {unit_key: provider.find(*unit_key) for unit_key in unit_keys} == dict.fromkeys(
        unit_keys, str(tmp_path / "all.txt")
    )
    assert [provider.find(name, SPEC) for name in ("main", "formal", "inner")] == [None] * 3
    assert provider.find("other", SPEC) == str(tmp_path / "main.ads")


@pytest.mark.parametrize(
    "pattern, expected", [("**/*.ad[sb]", "A.ADS x/b.adb x/y/c.ads"), ("*.ads", "A.ADS"), ("*/y/*", "x/y/c.ads")]
)
def test_directory_pattern_provider(tmp_path, pattern, expected):
    create_files(tmp_path, {}, "A.ADS x/b.adb x/y/c.ads x/y/c.ads~ x/.#b.adb .git/d.ads")
    assert (
        format_relative_paths(tmp_path, adalyze.DirectoryPatternProvider([tmp_path], pattern).source_files())
        == expected
    )


def test_runtime_falls_back_to_bundled_specs_without_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    runtime = find_runtime()
    assert is_bundled(runtime.find("Ada.Text_IO", SPEC)) and runtime.fallback_reason is None
    assert runtime.find("Ada.Text_IO", BODY) is None


def test_installed_compiler_provides_runtime_and_project_directories(tmp_path, monkeypatch):
    runtime_root = create_fake_gnat(tmp_path / "gnat")
    monkeypatch.setenv("PATH", str(tmp_path / "gnat" / "bin"))
    assert format_relative_paths(runtime_root, [find_runtime().find("Ada.Text_IO", SPEC)]) == "adainclude/a-textio.ads"
    assert find_runtime().find("A.Tags", SPEC) is None
    projects = {
        "gnat/share/gpr/lib.gpr": format_gpr("", "Lib"),
        "p.gpr": format_gpr("for Source_Dirs use (P'Target);", "P", 'with "lib";'),
    }
    create_files(tmp_path, projects, "gnat/share/gpr/l.ads x86_64-linux/t.ads")
    assert format_sources(tmp_path) == "gnat/share/gpr/l.ads x86_64-linux/t.ads"


def test_target_and_runtime_select_predefined_library(tmp_path, monkeypatch):
    native = create_fake_gnat(tmp_path / "native", runtimes=("", "rts-sjlj"))
    create_fake_gnat(tmp_path / "cross", "arm-eabi", "arm-eabi-gnatls", ())
    (tmp_path / "cross/lib/gcc/arm-eabi/14.2.0").mkdir(parents=True)
    light = tmp_path / "cross/arm-eabi/lib/gnat/light"
    create_files(light, {"ada_source_path": "gnat\n"}, "gnat/system.ads")
    monkeypatch.setenv("PATH", os.pathsep.join(str(tmp_path / name / "bin") for name in ("native", "cross")))
    assert find_runtime(runtime="sjlj").directory == str(native / "rts-sjlj")
    create_files(tmp_path, {"p.gpr": format_gpr('for Target use "arm-elf"; for Runtime ("Ada") use "light";')})
    assert load_gpr(tmp_path).runtime.find("System", SPEC) == str(light / "gnat" / "system.ads")
    fallback_project = load_gpr(tmp_path, runtime="embedded")
    assert fallback_project.runtime.is_bundled and 'runtime "embedded" is not installed' in fallback_project.errors[0]
