"""Source selection in GPR projects, and the settings with which sources are read."""

import os

import pytest
from contexts import ROOT
from project_trees import BODY, SPEC, create_files, format_gpr, format_relative_paths, format_sources, load_gpr

import adalyze

ARCHITECTURES = ROOT / "projects" / "architectures"


def format_naming_package(declarations):
    return f"package Naming is {declarations} end Naming;"


@pytest.mark.parametrize(
    "declarations, expected",
    [
        ("", "top.ads"),
        ('for Source_Dirs use ("src/**");', "src/a.adb src/a.ads src/deep/b.ads src/deep/old/c.ads"),
        ('for Source_Dirs use ("src/**"); for Excluded_Source_Dirs use ("src/deep/**");', "src/a.adb src/a.ads"),
        (
            'for Source_Dirs use ("src/**"); for Ignore_Source_Sub_Dirs use ("{new,ol?}");',
            "src/a.adb src/a.ads src/deep/b.ads",
        ),
        ('for Source_Dirs use ("other", "src");', "other/a.ads src/a.adb"),
        ('for Source_Dirs use ("src"); for Source_Files use ("a.ads");', "src/a.ads"),
        ('for Source_Dirs use ("src"); for Source_List_File use "list";', "src/a.adb"),
        ('for Source_Dirs use ("other", "src"); for Excluded_Source_Files use ("a.ads");', "src/a.adb"),
        ('for Source_Dirs use ("src"); for Excluded_Source_List_File use "list";', "src/a.ads"),
        ('for Languages use ("C");', ""),
        ("for Source_Dirs use ();", ""),
    ],
)
def test_source_selection_attributes(tmp_path, declarations, expected):
    files = "top.ads src/a.ads src/a.adb src/deep/b.ads src/deep/old/c.ads other/a.ads"
    non_source_files = (
        " src/a.ads~ src/.#a.ads src/#a.adb# src/os__unix.adb src/x.y.ads src/body.adb src/c.c src/dir.ads/x"
    )
    create_files(
        tmp_path, {"p.gpr": format_gpr(declarations), "list": "-- bodies\r\n\r\na.adb\r\n"}, files + non_source_files
    )
    assert format_sources(tmp_path) == expected
    assert load_gpr(tmp_path).errors == []


def test_naming_scheme_and_exceptions(tmp_path):
    scheme = """
        for Casing use "MixedCase"; for Dot_Replacement use "."; for Separate_Suffix use ".sep";
        for Specification_Suffix ("Ada") use ".1.ada"; for Body_Suffix ("Ada") use ".ada";
        for Body ("Odd") use "both.txt" at 2; for Spec ("Odd") use "both.txt" at 1;
    """
    create_files(
        tmp_path,
        {"p.gpr": format_gpr(format_naming_package(scheme))},
        "A.B.1.ada A.B.ada A.B.C.sep both.txt Odd.ada plain.ads",
    )
    find = adalyze.ProjectFileProvider(tmp_path / "p.gpr").find
    paths = [find("a.b", SPEC), find("A.B", BODY), find("a.b.c", BODY), find("odd", SPEC), find("odd", BODY)]
    assert format_relative_paths(tmp_path, paths) == "A.B.1.ada A.B.ada A.B.C.sep both.txt both.txt"
    assert format_sources(tmp_path) == "A.B.1.ada A.B.C.sep A.B.ada both.txt"
    assert find("plain", SPEC) is None


@pytest.mark.skipif(os.name == "nt", reason="file names are case-insensitive")
def test_wrong_case_file_name_is_reported(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr("")}, "Main.adb")
    project = load_gpr(tmp_path)
    assert project.source_files() == []
    assert "Main.adb is not a source: its name is not in lower case" in project.errors[0]


def test_project_overrides_predefined_unit(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr("")}, "a-textio.ads s~child.ads")
    find = load_gpr(tmp_path).create_unit_provider().find
    assert (
        format_relative_paths(tmp_path, [find("Ada.Text_IO", SPEC), find("S.Child", SPEC)])
        == "a-textio.ads s~child.ads"
    )


def test_extension_replaces_excludes_and_inherits_naming(tmp_path):
    base = format_gpr(
        format_naming_package('for Body_Suffix ("Ada") use ".body"; for Spec ("Q") use "odd.txt";'), "Base"
    )
    extension = format_gpr('for Excluded_Source_Files use ("gone.ads");', extension='extends "base/base"')
    files = "base/a.ads base/a.body base/gone.ads base/odd.txt a.body q.ads"
    create_files(tmp_path, {"base/base.gpr": base, "p.gpr": extension}, files)
    assert format_sources(tmp_path) == "a.body base/a.ads base/odd.txt"


def test_extends_all_applies_imported_extensions(tmp_path):
    projects = {
        "low/low.gpr": format_gpr("", "Low"),
        "top/top.gpr": format_gpr("", "Top", 'with "../low/low";'),
        "fix/fix.gpr": format_gpr("", "Fix", extension='extends "../low/low"'),
        "p.gpr": format_gpr("", prefix='with "fix/fix";', extension='extends all "top/top"'),
    }
    create_files(tmp_path, projects, "low/l.ads low/l.adb fix/l.adb top/t.adb")
    assert format_sources(tmp_path) == "fix/l.adb low/l.ads top/t.adb"
    assert format_relative_paths(
        tmp_path, load_gpr(tmp_path).create_unit_provider("top").source_files()
    ) == format_sources(tmp_path)


def test_source_files_modes(tmp_path):
    projects = {
        "p.gpr": format_gpr("", prefix='with "a/a", "x/x";'),
        "a/a.gpr": format_gpr("", "A"),
        "x/x.gpr": format_gpr('for Externally_Built use "True";', "X"),
    }
    create_files(tmp_path, projects, "p.ads a/a.ads x/x.ads")
    get_source_files, modes = load_gpr(tmp_path).source_files, adalyze.SourceFilesMode
    assert format_relative_paths(tmp_path, get_source_files()) == "a/a.ads p.ads"
    assert format_relative_paths(tmp_path, get_source_files(modes.root_project)) == "p.ads"
    assert format_relative_paths(tmp_path, get_source_files(modes.whole_project)) == "a/a.ads p.ads x/x.ads"
    assert format_relative_paths(tmp_path, get_source_files(modes.root_project, ["A"])) == "a/a.ads"
    assert any(file.endswith("system.ads") for file in get_source_files(modes.whole_project_with_runtime))
    with pytest.raises(adalyze.InvalidProject, match='no project "b" in this tree: expected one of A, P, X'):
        get_source_files(projects=["b"])


def test_duplicate_unit_raises_project_error(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr('for Source_Dirs use ("**");')}, "x/a.ads y/a.ads")
    with pytest.raises(adalyze.ProjectError, match=r'the spec of unit "A" has two sources: .*x.a\.ads and .*y.a\.ads'):
        adalyze.open_project(tmp_path / "p.gpr")


def test_symlinks_and_symlink_cycles(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr('for Source_Dirs use ("src/**");')}, "src/real/a.ads outside/b.ads")
    links = {"alias": "real", "real/up": "..", "out": "../outside", "self.ads": "self.ads", "gone.ads": "nowhere"}
    for link, target in links.items():
        (tmp_path / "src" / link).symlink_to(target)
    assert format_sources(tmp_path) == "src/out/b.ads src/real/a.ads"


def test_refresh_detects_created_and_deleted_files(tmp_path):
    create_files(tmp_path, {"p.gpr": format_gpr("")}, "a.ads")
    provider = adalyze.UnitProvider.for_project(tmp_path / "p.gpr")
    (tmp_path / "a.ads").rename(tmp_path / "b.ads")
    provider.refresh()
    assert (provider.find("a", SPEC), provider.find("b", SPEC)) == (None, str(tmp_path / "b.ads"))


def test_aggregate_conflict_error_names_unit_and_both_files():
    with pytest.raises(adalyze.UnsupportedViewError, match=r'unit "Arch" has two sources: .*arch32.* and .*arch64'):
        adalyze.ProjectFileProvider(ARCHITECTURES / "architectures.gpr")


@pytest.mark.parametrize("project", ["main64", "MAIN64", "main64.gpr"])
def test_aggregate_subproject_selection(project):
    context = adalyze.open_project(ARCHITECTURES / "architectures.gpr", project=project)
    assert "2 ** 64" in context.get_from_provider("Arch", SPEC).text


def test_aggregate_is_partitioned_into_conflict_free_providers(tmp_path):
    projects = {f"{name}/{name}.gpr": format_gpr("", name) for name in "abc"}
    create_files(tmp_path, projects | {"p.gpr": format_gpr('for Project_Files use ("**/*.gpr");', prefix="aggregate")})
    create_files(tmp_path, {}, "a/u.ads b/u.ads c/v.ads")
    project = load_gpr(tmp_path)
    sources_by_label = {
        project.label_of(provider): format_relative_paths(tmp_path, provider.source_files())
        for provider in project.create_unit_providers()
    }
    assert sources_by_label == {"a, c": "a/u.ads c/v.ads", "b": "b/u.ads"}
    (tmp_path / "b" / "u.ads").unlink()
    assert (
        format_relative_paths(tmp_path, load_gpr(tmp_path).create_unit_provider().source_files()) == "a/u.ads c/v.ads"
    )


def test_aggregate_sets_externals_and_the_project_path(tmp_path):
    settings = 'for Project_Files use ("a.gpr"); for Project_Path use ("libs"); for External ("OS") use "unix";'
    projects = {
        "p.gpr": format_gpr(settings, prefix="aggregate"),
        "a.gpr": format_gpr('for Source_Dirs use (external ("OS"));', "A", 'with "lib";'),
        "libs/lib.gpr": format_gpr("", "Lib"),
    }
    create_files(tmp_path, projects, "unix/u.ads dos/d.ads libs/l.ads")
    assert format_sources(tmp_path) == "libs/l.ads unix/u.ads"
    assert format_sources(tmp_path, scenario_vars={"OS": "dos"}) == "dos/d.ads libs/l.ads"


def test_aggregation_cycle_raises_project_error(tmp_path):
    edges = (("p", "q"), ("q", "p"))
    create_files(
        tmp_path,
        {
            f"{name}.gpr": format_gpr(f'for Project_Files use ("{aggregated}.gpr");', name, "aggregate")
            for name, aggregated in edges
        },
    )
    with pytest.raises(adalyze.ProjectError, match=r"circular dependency: p \(p.gpr\) -> q \(q.gpr\) -> p"):
        load_gpr(tmp_path)


def test_per_file_switches(tmp_path):
    packages = """
        package Builder is
           for Default_Switches ("Ada") use ("-gnat83", "-gnati3");
           for Global_Compilation_Switches ("Ada") use ("-gnat95");
        end Builder;
        package Compiler is
           for Default_Switches ("Ada") use ("-gnataW8", "-gnatwi2");
           for Switches ("old*") use ("-gnati2");
           for Switches ("old_new.ads") use ("-gnat2022");
        end Compiler;
    """
    create_files(
        tmp_path, {"p.gpr": format_gpr(packages), "old.ads": "-- \u0159\n".encode("iso-8859-2")}, "a.ads old_new.ads"
    )
    project = load_gpr(tmp_path)
    settings_for = project.create_unit_provider().settings_for
    actual = [settings_for(str(tmp_path / name))[:2] for name in ("a.ads", "old.ads", "old_new.ads")]
    assert actual == [("utf-8", 95), ("iso-8859-2", 95), ("iso-8859-3", 2022)]
    assert project.default_charset() == "utf-8"
    assert project.create_context().get_from_file(tmp_path / "old.ads").text == "-- \u0159\n"


def test_configuration_pragmas_set_file_names_and_language_version(tmp_path):
    packages = """
        package Builder is for Global_Configuration_Pragmas use "global.adc"; end Builder;
        package Compiler is for Local_Configuration_Pragmas use "local.adc"; end Compiler;
    """
    pragmas = {
        "global.adc": 'pragma Ada_95; pragma Source_File_Name (A.B, Spec_File_Name => "ab.txt");',
        "local.adc": 'pragma Ada_2005; pragma Source_File_Name (Body_File_Name => "*.bdy", Dot_Replacement => "__");',
    }
    create_files(tmp_path, {"p.gpr": format_gpr(packages), **pragmas}, "ab.txt a__b.bdy")
    provider = load_gpr(tmp_path).create_unit_provider()
    assert (
        format_relative_paths(tmp_path, [provider.find("a.b", SPEC), provider.find("a.b", BODY)]) == "ab.txt a__b.bdy"
    )
    settings = provider.settings_for(str(tmp_path / "ab.txt"))
    assert (settings.language_version, format_relative_paths(tmp_path, settings.config_pragma_files)) == (
        2005,
        " ".join(pragmas),
    )


def test_configuration_project_sets_default_naming_scheme(tmp_path):
    configuration = format_gpr(format_naming_package('for Spec_Suffix ("Ada") use ".spec";'), "Auto", "configuration")
    create_files(tmp_path, {"p.gpr": format_gpr(""), "auto.cgpr": configuration}, "a.spec b.ads")
    assert format_sources(tmp_path, config_file=tmp_path / "auto.cgpr") == "a.spec"
